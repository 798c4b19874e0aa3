//! Finds a move by its label, mostly without spelling any.
//!
//! In many games a position's moves are some of the start's, in the same order, and comparing
//! moves is much cheaper than spelling them. Whichever way it is found, a move is one that the rules
//! have just generated, so nothing here can make a false proof pass.

use hashbrown::HashMap;
use strategic_core::game::spelling;
use strategic_core::text::clipped;
use strategic_core::{Game, Result};

use super::{Budget, Reason};

/// No more moves are compared than one record pays for.
const MAX_KNOWN: usize = 1024;

/// A move, and its rank among its position's moves.
pub(super) type Ranked<G> = (usize, <G as Game>::Move);

pub(super) struct Labels<'g, G: Game> {
    game: &'g G,
    /// The start's first moves, as far as their texts are distinct and free of `#`.
    known: Vec<G::Move>,
    ranks: HashMap<String, usize>,
}

impl<'g, G: Game> Labels<'g, G> {
    pub(super) fn new(game: &'g G, start: &G::Position) -> Self {
        let spelled = spelling::spell_all(game.moves(start).take(MAX_KNOWN));
        let plain = spelled.take_while(|(label, _)| !label.contains('#')).enumerate();
        let (ranks, known) = plain.map(|(rank, (label, mv))| ((label, rank), mv)).unzip();
        Self { game, known, ranks }
    }

    /// The move at this position that has this label.
    #[inline]
    pub(super) fn find(
        &self,
        at: &G::Position,
        label: &str,
        budget: &mut Budget,
    ) -> Result<Ranked<G>> {
        if let Some(found) = self.find_known(at, label) {
            return Ok(found);
        }
        let mut tried = 0;
        let found = budget.draw(self.game.moves(at), |moves| {
            spelling::find(moves.inspect(|_| tried += 1), label)
        })?;
        let mv = found.ok_or_else(|| Reason::IllegalMove(clipped(label).into_owned()))?;
        Ok((tried - 1, mv))
    }

    /// The known move with this text, if only known moves come before it. Their texts are others,
    /// so its label is its text, given that equal moves have equal texts.
    #[inline]
    fn find_known(&self, at: &G::Position, label: &str) -> Option<Ranked<G>> {
        let (wanted, earlier) = self.known[..=*self.ranks.get(label)?].split_last()?;
        let mut earlier = earlier.iter();
        for (rank, mv) in self.game.moves(at).enumerate() {
            if mv == *wanted {
                return Some((rank, mv));
            }
            earlier.find(|&known| *known == mv)?;
        }
        None
    }
}

/// The label of the move of this rank.
pub(super) fn label<G: Game>(game: &G, at: &G::Position, rank: usize) -> String {
    let mv = game.moves(at).nth(rank);
    mv.map(|mv| spelling::spell(game.moves(at).take(rank), &mv)).unwrap_or_default()
}
