//! What can be seen without a search: wins at hand, and moves that leave the opponent one.
//!
//! A win is at hand if the move ends the game, or if every reply does. The second kind is the only
//! one that misère play has.

use std::cmp::Reverse;

use strategic_core::game::{check_fault, heap_options};
use strategic_core::{Game, HeapRules, Result, Score};

use super::game_over;

/// The most moves of one position that are looked at.
const MAX_SEEN: usize = 100_000;
/// Past so many moves, a position of heaps is known by its heaps.
const MAX_HEAP_MOVES: usize = 1024;

/// The moves that may matter to a quick end. Of large heaps, those are the moves that leave a heap
/// of at most 2, or take as little as they can.
pub(super) fn shortlist<G: Game>(game: &G, at: &G::Position) -> Vec<G::Move> {
    let large = game.heaps(at).filter(|_| game.moves(at).nth(MAX_HEAP_MOVES).is_some());
    let mut moves = Vec::new();
    for (number, &heap) in large.iter().flat_map(|heaps| heaps.as_slice()).enumerate() {
        let is_nim = heap.rules() == HeapRules::Nim;
        let least = (is_nim && heap.size() > 3).then(|| [0, heap.size() - 1]);
        let options = heap_options(heap, 2).take(if is_nim { 3 } else { MAX_SEEN }).chain(least);
        moves.extend(options.filter_map(|leaves| game.heap_move(at, number, leaves)));
    }
    if moves.is_empty() { game.moves(at).take(MAX_SEEN).collect() } else { moves }
}

/// A win that is at hand. A greater one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QuickWin {
    pub(super) score: Score,
    /// Whether the move itself ends the game.
    pub(super) is_immediate: bool,
}

fn end<G: Game>(game: &G, at: &G::Position) -> Option<Score> {
    game.moves(at).next().is_none().then(|| game.score(at))
}

fn quick_win<G: Game>(game: &G, at: &G::Position, mv: &G::Move) -> Option<QuickWin> {
    let next = game.play(at, mv);
    let mut least = None::<Score>;
    for (seen, reply) in game.moves(&next).enumerate() {
        let won = end(game, &game.play(&next, &reply));
        let won = won.filter(|&score| score > Score::DRAW && seen < MAX_SEEN)?;
        least = Some(least.map_or(won, |least| least.min(won)));
    }
    let score = least.unwrap_or_else(|| -game.score(&next));
    (score > Score::DRAW).then_some(QuickWin { score, is_immediate: least.is_none() })
}

/// The first of the best wins at hand.
pub(super) fn best_quick_win<G: Game>(game: &G, at: &G::Position) -> Option<(G::Move, QuickWin)> {
    let wins = shortlist(game, at).into_iter();
    wins.filter_map(|mv| quick_win(game, at, &mv).map(|win| (mv, win)))
        .min_by_key(|&(_, win)| Reverse(win))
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

pub(super) fn danger<G: Game>(game: &G, at: &G::Position, mv: &G::Move) -> Danger {
    let next = game.play(at, mv);
    let loses_now = end(game, &next).is_some_and(|score| score > Score::DRAW);
    let mut danger = Danger { loses_now, ..Danger::default() };
    for win in shortlist(game, &next).iter().filter_map(|reply| quick_win(game, &next, reply)) {
        *(if win.is_immediate { &mut danger.immediate } else { &mut danger.next }) += 1;
    }
    danger
}

/// A move for when no search can finish: a win at hand, or else one that leaves the opponent none.
pub fn cautious_move<G: Game>(game: &G, at: &G::Position) -> Result<G::Move> {
    const MAX_TRIED: usize = 256;
    let safest = || {
        let mut tried = Vec::new();
        for mv in game.candidates(at).take(MAX_TRIED).chain(game.moves(at).take(MAX_TRIED)) {
            match danger(game, at, &mv) {
                none if none == Danger::default() => return Some(mv),
                danger => tried.push((danger, mv)),
            }
        }
        tried.into_iter().min_by_key(|&(danger, _)| danger).map(|(_, mv)| mv)
    };
    let found = best_quick_win(game, at).map(|(mv, _)| mv).or_else(safest);
    check_fault(game).and(found.ok_or_else(game_over))
}
