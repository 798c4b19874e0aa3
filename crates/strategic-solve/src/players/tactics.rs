//! What can be seen without a search: wins at hand, and moves that leave the opponent one.
//!
//! A win is at hand if the move ends the game, or if every reply does. The second kind is the only
//! one that misère play has.

use std::time::Duration;

use strategic_core::game::{check_fault, heap_options, plus_points, single_heaps};
use strategic_core::{Game, HeapRules, Result, Score, Watchdog};

use super::game_over;
use crate::meter::watched;

/// The most moves of one position that are looked at.
const MAX_SEEN: usize = 100_000;
/// Past so many moves, a position of heaps is known by its heaps.
const MAX_HEAP_MOVES: usize = 1024;

/// How long a player whose time is up may still look for a safe move.
const LAST_LOOK: Duration = Duration::from_millis(500);

/// A win that is at hand. A greater one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QuickWin {
    pub(super) score: Score,
    /// Whether the move itself ends the game.
    pub(super) is_immediate: bool,
}

/// How near a move brings its maker's defeat. A smaller one is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Danger {
    loses_now: bool,
    /// The opponent's wins in one move. Of two threats it is natural to block one.
    immediate: usize,
    /// The opponent's other wins at hand.
    next: usize,
}

pub(super) struct Tactics<'t, G> {
    pub(super) game: &'t G,
    pub(super) watchdog: &'t Watchdog,
}

impl<G: Game> Tactics<'_, G> {
    /// The moves that may matter to a quick end. Of large heaps, those are the moves that leave a
    /// heap of at most 2, or take as little as they can.
    pub(super) fn shortlist(&self, at: &G::Position) -> Result<Vec<G::Move>> {
        let game = self.game;
        let large =
            single_heaps(game.heaps(at)).filter(|_| game.moves(at).nth(MAX_HEAP_MOVES).is_some());
        let mut moves = Vec::new();
        for (number, &heap) in large.iter().flat_map(|heaps| heaps.as_slice()).enumerate() {
            let is_nim = heap.rules() == HeapRules::Nim;
            let least = (is_nim && heap.size() > 3).then(|| [0, heap.size() - 1]);
            let options =
                heap_options(heap, 2).take(if is_nim { 3 } else { MAX_SEEN }).chain(least);
            for leaves in watched(options, self.watchdog) {
                moves.extend(game.heap_move(at, number, leaves?));
            }
        }
        Ok(if moves.is_empty() { game.moves(at).take(MAX_SEEN).collect() } else { moves })
    }

    /// What a move gets its maker, if it ends the game.
    fn end(&self, at: &G::Position, mv: &G::Move) -> Result<Option<Score>> {
        let (game, next) = (self.game, self.game.play(at, mv));
        let is_over = game.moves(&next).next().is_none();
        is_over.then(|| plus_points(-game.score(&next), game.points(at, mv))).transpose()
    }

    fn quick_win(&self, at: &G::Position, mv: &G::Move) -> Result<Option<QuickWin>> {
        let (game, mut least) = (self.game, None::<Score>);
        let (next, points) = (game.play(at, mv), game.points(at, mv));
        for (seen, reply) in watched(game.moves(&next), self.watchdog).enumerate() {
            let won =
                self.end(&next, &reply?)?.map(|lost| plus_points(-lost, points)).transpose()?;
            let Some(won) = won.filter(|&score| score > Score::DRAW && seen < MAX_SEEN) else {
                return Ok(None);
            };
            least = Some(least.map_or(won, |least| least.min(won)));
        }
        let score = least.map_or_else(|| plus_points(-game.score(&next), points), Ok)?;
        Ok((score > Score::DRAW).then_some(QuickWin { score, is_immediate: least.is_none() }))
    }

    /// The wins at hand, each with its move.
    fn quick_wins(&self, at: &G::Position) -> Result<Vec<(G::Move, QuickWin)>> {
        let mut wins = Vec::new();
        for mv in watched(self.shortlist(at)?, self.watchdog) {
            let mv = mv?;
            wins.extend(self.quick_win(at, &mv)?.map(|win| (mv, win)));
        }
        Ok(wins)
    }

    /// The first of the best wins at hand.
    pub(super) fn best_quick_win(&self, at: &G::Position) -> Result<Option<(G::Move, QuickWin)>> {
        Ok(self.quick_wins(at)?.into_iter().rev().max_by_key(|&(_, win)| win))
    }

    pub(super) fn danger(&self, at: &G::Position, mv: &G::Move) -> Result<Danger> {
        let next = self.game.play(at, mv);
        let loses_now = self.end(at, mv)?.is_some_and(|score| score < Score::DRAW);
        let wins = self.quick_wins(&next)?;
        let immediate = wins.iter().filter(|(_, win)| win.is_immediate).count();
        Ok(Danger { loses_now, immediate, next: wins.len() - immediate })
    }
}

/// A move for when no search can finish: a win at hand, or else one that leaves the opponent none,
/// as far as a short look can tell.
pub fn cautious_move<G: Game>(game: &G, at: &G::Position) -> Result<G::Move> {
    const MAX_TRIED: usize = 256;
    if let Some(mv) = crate::hidden::likely_move(game, at) {
        return check_fault(game).map(|()| mv);
    }
    let tactics = Tactics { game, watchdog: &Watchdog::after(LAST_LOOK) };
    let safest = || {
        let mut tried = Vec::new();
        for mv in game.candidates(at).take(MAX_TRIED).chain(game.moves(at).take(MAX_TRIED)) {
            match tactics.danger(at, &mv) {
                Ok(danger) if danger != Danger::default() => tried.push((danger, mv)),
                // A move that there was no time to try is likelier to be safe than those that are not.
                _ => return Some(mv),
            }
        }
        tried.into_iter().min_by_key(|&(danger, _)| danger).map(|(_, mv)| mv)
    };
    let found = tactics.best_quick_win(at).ok().flatten().map(|(mv, _)| mv).or_else(safest);
    check_fault(game).and(found.ok_or_else(game_over))
}
