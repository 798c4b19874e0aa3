//! Finds the positions that a header names.

use strategic_core::game::spelling;
use strategic_core::text::clipped;
use strategic_core::{Cancel, Game, Result};

use super::{Budget, DEFAULT_BUDGET, Rejection};
use crate::format::Leg;

/// The position that a route reaches, under this revision of the game's parts.
pub fn follow<G: Game>(game: &G, route: &[Leg], revision: u32) -> Result<G::Position> {
    within(game, game.start(), route, revision, &mut Budget::new(DEFAULT_BUDGET, Cancel::new()))
}

pub(super) fn within<G: Game>(
    game: &G,
    start: G::Position,
    route: &[Leg],
    revision: u32,
    budget: &mut Budget,
) -> Result<G::Position> {
    route.iter().try_fold(start, |at, leg| {
        budget.read_leg()?;
        match *leg {
            Leg::Move(ref label) => {
                let mv = budget.draw(game.moves(&at), |moves| spelling::find(moves, label))?;
                Ok(game.play(
                    &at,
                    &mv.ok_or_else(|| Rejection::IllegalMove(clipped(label).into_owned()))?,
                ))
            }
            Leg::Part(_) if !game.impartial() => Err(Rejection::NotImpartial.into()),
            Leg::Part(part) => {
                let mut parts = Vec::new();
                game.revised_parts(revision, &at, &mut parts);
                let missing = Rejection::NoSuchPart { part, parts: parts.len() };
                Ok(parts.into_iter().nth(part).ok_or(missing)?)
            }
        }
    })
}
