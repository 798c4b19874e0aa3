//! Answers who wins by a theorem where the position meets one's [`Premise`], and asks the search
//! everything else.

use std::sync::{Mutex, PoisonError};

use strategic_core::game::{MisereHeap, Premise, WythoffPair, single_heaps};
use strategic_core::limits::MAX_MOVES;
use strategic_core::{Game, Heaps, Result, Score};

use crate::facts::Facts;
use crate::heaps::MisereOutcomes;
use crate::limits::Limits;
use crate::meter::watched;
use crate::oracle::{NimberOracle, Oracle, ScoreOracle};

/// The most positions of Wythoff's game that are gone through for a nimber.
const MAX_PAIRS: u64 = 1 << 28;

/// A misère heap with no longer play is searched. Under large subtractions, a search meets few of
/// the smaller heaps, and the period needs them all.
const SHORT_PLAY: u64 = 4096;

struct Theorems<'g, G, S: ?Sized> {
    game: &'g G,
    limits: Limits,
    outcomes: Mutex<MisereOutcomes>,
    search: Box<S>,
}

/// The oracle that tries the theorems before `search`.
pub(crate) fn with_theorems<'g, G: Game>(
    game: &'g G,
    search: Oracle<'g, G::Position, G::Move>,
    limits: &Limits,
) -> Oracle<'g, G::Position, G::Move> {
    let (limits, outcomes) = (limits.clone(), Mutex::default());
    match search {
        // Such heaps have their nimbers already, and to look at them again would slow each question.
        Oracle::Nimbers(_) if single_heaps(game.heaps(&game.start())).is_some() => search,
        Oracle::Nimbers(search) => {
            Oracle::Nimbers(Box::new(Theorems { game, limits, outcomes, search }))
        }
        Oracle::Scores(search) => {
            Oracle::Scores(Box::new(Theorems { game, limits, outcomes, search }))
        }
    }
}

/// Whether these heaps are a win by Wythoff's theorem, and far too large to search for the nimber.
pub(crate) fn is_nimber_out_of_reach(heaps: Option<Heaps<'_>>) -> bool {
    matches!(Premise::of(heaps), Some(Premise::Wythoff(_, pair)) if pair.is_won() && is_wider(pair, MAX_PAIRS))
}

/// Whether play from this pair meets over `most` positions, up to their order, or has too many moves.
pub(crate) fn is_wider(WythoffPair([a, b]): WythoffPair, most: u64) -> bool {
    let (smaller, larger) = (a.min(b), a.max(b));
    smaller.saturating_mul(2).saturating_add(larger) > MAX_MOVES as u64
        || (smaller + 1) * (2 * larger + 2 - smaller) / 2 > most
}

/// The most moves in a play of this heap.
pub(crate) fn longest_play(heap: MisereHeap<'_>) -> u64 {
    heap.set.first().map_or(0, |least| heap.size / least)
}

impl<G: Game, S: ?Sized> Theorems<'_, G, S> {
    /// Whether the mover wins, if a theorem says. The search for scores knows Bouton's rule itself.
    fn is_won(&self, at: &G::Position) -> Result<Option<bool>> {
        match Premise::of(self.game.heaps(at)) {
            Some(Premise::Wythoff(_, pair)) => Ok(Some(pair.is_won())),
            Some(Premise::MisereHeap(_, heap)) if longest_play(heap) > SHORT_PLAY => {
                self.is_heap_won(heap)
            }
            _ => Ok(None),
        }
    }

    fn is_heap_won(&self, heap: MisereHeap<'_>) -> Result<Option<bool>> {
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner).is_won(heap, &self.limits)
    }

    /// A winning move, where a theorem says that there is one. `is_won` is asked about each option
    /// only if the game has no `heap_move`.
    fn winning_move(
        &self,
        at: &G::Position,
        is_won: &dyn Fn(&G::Position) -> Result<bool>,
    ) -> Result<Option<G::Move>> {
        let game = self.game;
        let leaves = match Premise::of(game.heaps(at)) {
            Some(Premise::Wythoff(number, pair)) => pair.winning_move().map(|left| (number, left)),
            Some(Premise::MisereHeap(number, heap)) => {
                self.lost_heap(heap)?.map(|left| (number, [0, left]))
            }
            _ => None,
        };
        if let Some(mv) = leaves.and_then(|(number, leaves)| game.heap_move(at, number, leaves)) {
            return Ok(Some(mv));
        }
        for mv in watched(game.moves(at), &self.limits.watchdog) {
            let mv = mv?;
            if !is_won(&game.play(at, &mv))? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The smallest lost heap that a move leaves.
    fn lost_heap(&self, heap: MisereHeap<'_>) -> Result<Option<u64>> {
        for size in
            watched(heap.set.iter().rev().map(|taken| heap.size - taken), &self.limits.watchdog)
        {
            let size = size?;
            if self.is_heap_won(MisereHeap { size, ..heap })? == Some(false) {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }
}

impl<'g, G: Game> NimberOracle<G::Position, G::Move>
    for Theorems<'g, G, dyn NimberOracle<G::Position, G::Move> + 'g>
{
    fn nimber(&self, at: &G::Position) -> Result<u64> {
        if self.is_won(at)? == Some(false) { Ok(0) } else { self.search.nimber(at) }
    }

    fn has(&self, at: &G::Position, nimber: u64) -> Result<bool> {
        match self.is_won(at)? {
            Some(false) => Ok(nimber == 0),
            Some(true) if nimber == 0 => Ok(false),
            _ => self.search.has(at, nimber),
        }
    }

    fn move_to(&self, at: &G::Position, nimber: u64) -> Result<Option<G::Move>> {
        match self.is_won(at)? {
            Some(true) if nimber == 0 => self.winning_move(at, &|at| Ok(!self.has(at, 0)?)),
            _ => self.search.move_to(at, nimber),
        }
    }

    fn refutation(&self, at: &G::Position, nimber: u64) -> Result<Option<G::Move>> {
        match self.is_won(at)? {
            Some(true) if nimber == 0 => self.move_to(at, 0),
            _ => self.search.refutation(at, nimber),
        }
    }

    fn prove(&self, at: &G::Position, refuted: Option<u64>, facts: &mut Facts<'_>) -> Result<()> {
        self.search.prove(at, refuted, facts)
    }

    fn so_far(&self, at: &G::Position) -> Option<String> {
        match self.is_won(at) {
            Ok(Some(true)) => Some("the first player wins, by Wythoff's theorem".to_owned()),
            Ok(Some(false)) => Some("the nimber is 0, by Wythoff's theorem".to_owned()),
            _ => self.search.so_far(at),
        }
    }
}

impl<'g, G: Game> ScoreOracle<G::Position, G::Move>
    for Theorems<'g, G, dyn ScoreOracle<G::Position, G::Move> + 'g>
{
    fn value(&self, at: &G::Position) -> Result<Score> {
        self.is_won(at)?.map_or_else(|| self.search.value(at), |is_won| Ok(plain(is_won)))
    }

    fn reaches(&self, at: &G::Position, least: Score) -> Result<bool> {
        match self.is_won(at)? {
            Some(is_won) => Ok(plain(is_won) >= least),
            None => self.search.reaches(at, least),
        }
    }

    fn move_reaching(&self, at: &G::Position, least: Score) -> Result<Option<G::Move>> {
        match self.is_won(at)? {
            Some(true) => self.winning_move(at, &|at| self.reaches(at, Score::WIN)),
            Some(false) => Ok(self.game.moves(at).next()),
            None => self.search.move_reaching(at, least),
        }
    }

    fn expect_cycles(&self) {
        self.search.expect_cycles();
    }

    fn so_far(&self, at: &G::Position) -> Option<String> {
        self.search.so_far(at)
    }
}

fn plain(is_won: bool) -> Score {
    if is_won { Score::WIN } else { Score::LOSS }
}
