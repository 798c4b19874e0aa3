//! Finds a move by its label, mostly without spelling any.
//!
//! In many games a position's moves are some of the start's, in the same order, and comparing
//! moves is much cheaper than spelling them. Whichever way it is found, a move is one that the rules
//! have just generated, so nothing here can make a false proof pass.

use hashbrown::HashMap;
use strategic_core::Result;
use strategic_core::game::{ByStartRank, Rules, spelling};
use strategic_core::text::clipped;

use super::budget::Budget;
use super::rejection::Rejection;

/// No more moves are compared than one record pays for.
const MAX_KNOWN: usize = 1024;

pub(super) struct Labels<'g, P> {
    game: &'g dyn Rules<P>,
    /// The ranks of the start's first moves, as far as their texts are distinct and free of `#`.
    ranks: HashMap<String, usize>,
    /// If only those moves come before one of them, then its label is its text, given that equal
    /// moves have equal texts.
    known: ByStartRank<'g, P>,
}

impl<'g, P> Labels<'g, P> {
    pub(super) fn new(game: &'g dyn Rules<P>, start: &P) -> Self {
        let spelled =
            spelling::spell_all(game.moves(start).take(MAX_KNOWN)).map(|(label, _)| label);
        let ranks: HashMap<_, _> =
            spelled.take_while(|label| !label.contains('#')).zip(0..).collect();
        Self { game, known: game.by_start_rank(start, ranks.len()), ranks }
    }

    /// The rank of the move at this position that has this label, and the position that it reaches.
    #[inline]
    pub(super) fn find(&self, at: &P, label: &str, budget: &mut Budget) -> Result<(usize, P)> {
        if let Some(found) = self.ranks.get(label).and_then(|&rank| (self.known)(at, rank)) {
            return Ok(found);
        }
        let mut tried = 0;
        let found = budget.draw(self.game.moves(at), |moves| {
            spelling::find(moves.inspect(|_| tried += 1), label)
        })?;
        let mv = found.ok_or_else(|| Rejection::IllegalMove(clipped(label).into_owned()))?;
        Ok((tried - 1, self.game.play(at, &mv)))
    }
}

/// The label of the move of this rank.
pub(super) fn label<P>(game: &dyn Rules<P>, at: &P, rank: usize) -> String {
    let mut label = String::new();
    game.spell(at, rank, &mut label);
    label
}
