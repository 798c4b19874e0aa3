//! Sums, negatives and `right(G)`, of games that are partizan or impartial.

use std::sync::Arc;

use strategic_core::Game;
use strategic_core::game::AnyPosition;
use strategic_core::partizan::{AnyPartizan, PartizanGame, Side};
use strategic_games::view::View;
use strategic_games::{Atom, Sides};

const PLAYERS: [&str; 2] = ["Left", "Right"];

/// The game from its start, without a turn.
#[inline]
fn operand(atom: &Atom) -> (AnyPartizan, Sides) {
    match atom.game.partizan(&atom.game.start()).zip(atom.sides.clone()) {
        Some((turn, sides)) => (turn.game.variant(turn.at, false, atom.game.name()), sides),
        None => {
            let sides = Sides::new(Arc::clone(&atom.picture), PLAYERS);
            (AnyPartizan::of_impartial(atom.game.clone()), sides)
        }
    }
}

#[inline]
fn compound(game: AnyPartizan, sides: Sides, first: Side, operands: &[Atom]) -> Atom {
    let mut atom = Atom::by_turns(game, sides, first);
    if operands.iter().any(|operand| operand.game.has_script()) {
        atom.game = atom.game.scripted();
    }
    Atom { remark: operands.iter().find_map(|operand| operand.remark), ..atom }
}

#[inline]
pub(crate) fn sum(operands: &[Atom]) -> Atom {
    let (games, each): (Vec<_>, Vec<_>) = operands.iter().map(operand).unzip();
    let players =
        if each.iter().all(|it| it.players == each[0].players) { each[0].players } else { PLAYERS };
    let each = Arc::<[Sides]>::from(each);
    let own = Arc::clone(&each);
    let picture = move |at: &AnyPosition| {
        View::Sum(
            each.iter()
                .zip(at.get::<Vec<AnyPosition>>())
                .map(|(own, at)| (own.picture)(at))
                .collect(),
        )
    };
    compound(
        AnyPartizan::sum(games),
        Sides { picture: Arc::new(picture), players, operands: own },
        Side::Left,
        operands,
    )
}

/// The picture stays as it is, so Left plays the pieces that were Right's.
#[inline]
pub(crate) fn negative(atom: &Atom) -> Atom {
    let (game, inner) = operand(atom);
    let Sides { picture, players: [left, right], .. } = inner.clone();
    let players = if [left, right] == PLAYERS { PLAYERS } else { [right, left] };
    let sides = Sides { picture, players, operands: [inner].into() };
    compound(game.negated(), sides, Side::Left, std::slice::from_ref(atom))
}

#[inline]
pub(crate) fn right(atom: &Atom) -> Atom {
    let (game, sides) = operand(atom);
    compound(game, sides, Side::Right, std::slice::from_ref(atom))
}
