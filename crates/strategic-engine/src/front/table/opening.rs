//! The first player's opening, read from a proof as it is checked.
//!
//! A strategy records it. The `nimbers` form does not, but to prove a nimber above 0 it must give
//! the nimbers of the parts that some winning move leaves.

use std::collections::{HashMap, HashSet};

use strategic_core::game::spelling::readable;
use strategic_core::game::{Premise, parts_of, single_heaps};
use strategic_proof::check::Observer;
use strategic_proof::format::Record;
use strategic_solve::Class;

use crate::front::session::answer::opening_label;
use crate::{AnyGame, AnyMove, AnyPosition, Form, Game, Player, Score, Solver};

/// How many of the first moves are looked at in the `nimbers` form.
const MAX_MOVES: usize = 10_000;

pub struct Opening<'g> {
    game: &'g AnyGame,
    recorded: Option<String>,
    /// Each move with the parts that it leaves.
    options: Vec<(AnyMove, Vec<AnyPosition>)>,
    /// Those parts' nimbers, as far as the checker has accepted them.
    nimbers: HashMap<Class<AnyPosition>, Option<u64>>,
    /// Those parts' weights. A fact about a part of any other weight is skipped without making its key.
    weights: HashSet<u32>,
}

impl<'g> Opening<'g> {
    pub fn new(game: &'g AnyGame, form: Form, revision: u32) -> Self {
        let start = game.start();
        let needs_facts = form == Form::Nimbers && single_heaps(game.heaps(&start)).is_none();
        let option = |mv| {
            let parts = parts_of(game, revision, &game.play(&start, &mv));
            (mv, parts)
        };
        let moves = game.moves(&start).take(if needs_facts { MAX_MOVES } else { 0 });
        let options: Vec<_> = moves.map(option).collect();
        let parts = || options.iter().flat_map(|(_, parts)| parts);
        let nimbers = parts().map(|part| (Class::of(game, part), None)).collect();
        let weights = parts().map(|part| game.weight(part)).collect();
        Self { game, recorded: None, options, nimbers, weights }
    }

    /// A move that achieves what the verified proof claims. The claim must be more than "a loss".
    pub fn into_move(self) -> Option<String> {
        let Self { game, recorded: None, .. } = self else { return self.recorded };
        // It is asked only about heaps, which theorems answer with no search.
        let solver = Solver::new(game);
        let heaps = game.heaps(&game.start());
        if single_heaps(heaps.clone()).is_some() || Premise::of(heaps).is_some() {
            return solver.solve_outcome().ok()?.best_move().map(AnyMove::to_string);
        }
        let solve_heaps =
            |at: &AnyPosition| single_heaps(game.heaps(at)).and_then(|_| solver.solve_at(at).ok());
        let nimber =
            |part| self.nimbers[&Class::of(game, part)].or_else(|| solve_heaps(part)?.nimber());
        let mut options = self.options.iter();
        let winning = options.find(|(_, parts)| {
            parts.iter().try_fold(0, |sum, it| Some(sum ^ nimber(it)?)) == Some(0)
        });
        winning.map(|(mv, _)| opening_label(game, mv))
    }
}

impl Observer<AnyPosition> for Opening<'_> {
    fn record(&mut self, owner: Player, record: &Record, _reached: &AnyPosition, _gain: Score) {
        if owner == Player::First && record.depth == 1 {
            self.recorded = Some(readable(&record.label).to_owned());
        }
    }

    fn admitted(&mut self, part: &AnyPosition, nimber: u64, has: bool) {
        if has && self.weights.contains(&self.game.weight(part)) {
            self.nimbers
                .entry(Class::of(self.game, part))
                .and_modify(|known| *known = Some(nimber));
        }
    }
}
