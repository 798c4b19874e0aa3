//! Any [`Game`] as [`Rules`]. This is all that is compiled for each game.

use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Either::{Left, Right};

use super::rules::{
    BoxedMoves, ByStartRank, Children, DenseMarks, ListMoves, Question, Rules, SolveOption,
};
use super::value::{AnyMove, AnyPosition, BoxedMove};
use crate::game::{Coding, Game, HeapRules, Heaps, Key, MisereNim, Position};
use crate::limits::check_moves;
use crate::{Result, Watchdog};

/// How many moves the dense pass makes at one position between two looks at the limits.
const MOVES_PER_POLL: usize = 1024;

/// The rules of `game`, with its positions written by `coding`.
pub fn rules_of<'g, G: Game + 'g, P: Position>(
    game: G,
    coding: impl Coding<G::Position, P>,
) -> Arc<dyn Rules<P> + 'g> {
    let has_nim = |heaps: Heaps<'_>| heaps.as_slice().iter().any(|it| it.rules() == HeapRules::Nim);
    let may_be_nim = game.heaps(&game.start()).is_none_or(has_nim);
    Arc::new(Adapter { game, coding, may_be_nim, position: PhantomData })
}

struct Adapter<G, C, P> {
    game: G,
    coding: C,
    /// False if the game starts as heaps of other games, where asking for Bouton's rule wastes time.
    may_be_nim: bool,
    position: PhantomData<P>,
}

impl<G: Game, C: Coding<G::Position, P>, P: Position> ListMoves for Adapter<G, C, P> {
    fn list<'a>(&'a self, at: &'a AnyPosition, only_candidates: bool) -> BoxedMoves<'a> {
        let (game, at) = (&self.game, at.get());
        let mut moves =
            if only_candidates { Left(game.candidates(at)) } else { Right(game.moves(at)) };
        Box::new(move || moves.next().map(AnyMove::new))
    }
}

impl<G: Game, C: Coding<G::Position, P>, P: Position> Rules<P> for Adapter<G, C, P> {
    crate::forward!(self, P, AnyMove => match (()) {
        () => (&self.game, self.coding, BoxedMove),
    }; start name moving ending);

    fn unpacked(&self, at: &P) -> AnyPosition {
        let boxed = (at as &dyn Any).downcast_ref().cloned();
        boxed.unwrap_or_else(|| self.coding.decode(at, |at| AnyPosition::new(at.clone())))
    }

    fn each_move(&self, at: &P, visit: &mut dyn FnMut(&dyn Display) -> ControlFlow<()>) {
        self.coding.decode(at, |at| {
            for mv in self.game.moves(at) {
                if visit(&mv).is_break() {
                    break;
                }
            }
        });
    }

    fn each_option(&self, at: &P, visit: &mut dyn FnMut(P) -> ControlFlow<()>) {
        self.coding.decode(at, |at| {
            for mv in self.game.moves(at) {
                if visit(self.coding.encode(self.game.play(at, &mv))).is_break() {
                    break;
                }
            }
        });
    }

    fn by_start_rank(&self, start: &P, count: usize) -> ByStartRank<'_, P> {
        let Self { game, coding, .. } = self;
        assert!(game.impartial(), "only a proof of nimbers asks");
        let known: Vec<_> = coding.decode(start, |start| game.moves(start).take(count).collect());
        Box::new(move |at, number| {
            let (wanted, earlier) = known.get(..=number)?.split_last()?;
            let mut earlier = earlier.iter();
            coding.decode(at, |at| {
                for (rank, mv) in game.moves(at).enumerate() {
                    if mv == *wanted {
                        return Some((rank, coding.encode(game.play(at, &mv))));
                    }
                    earlier.find(|&known| *known == mv)?;
                }
                None
            })
        })
    }

    fn glance(&self, at: &P, max_score: i64, is_flipped: bool) -> (i64, i64) {
        self.coding.decode(at, |at| glance(&self.game, at, max_score, is_flipped, self.may_be_nim))
    }

    fn children(
        &self,
        at: &P,
        question: &mut Question,
        children: &mut dyn Children<P>,
    ) -> Option<i64> {
        let Self { game, coding, .. } = self;
        let Question { least, max_score, is_flipped, .. } = *question;
        coding.decode(at, |at| {
            let (mut best, mut count, mut key) = (i64::MIN, 0, Key::new());
            for mv in if is_flipped { Left(game.moves(at)) } else { Right(game.candidates(at)) } {
                count += 1;
                question.until_poll = match question.until_poll {
                    ..=1 => children.poll(count)?,
                    left => left - 1,
                };
                let child = game.play(at, &mv);
                match glance(game, &child, max_score, is_flipped, self.may_be_nim) {
                    (low, _) if -low < least => best = best.max(-low),
                    (_, high) if -high >= least => return Some(-high),
                    _ => {
                        key.clear();
                        let key = game.canonical(&child, &mut key).then_some(&key);
                        let rank = u64::from(game.weight(&child)) << 32 | count;
                        children.push(coding.encode(child), key, rank);
                    }
                }
            }
            Some(if count == 0 { score(game, at, is_flipped) } else { best })
        })
    }

    fn mark_options(
        &self,
        at: &P,
        entries: &[Cell<u16>],
        marks: &mut DenseMarks<'_>,
        watchdog: &Watchdog,
        solve: SolveOption<'_, P>,
    ) -> Result<usize> {
        /// It plays the move again, so that the loop never needs more of a position than its index.
        #[cold]
        #[inline(never)]
        fn replay<G: Game>(game: &G, at: &G::Position, mv: G::Move) -> G::Position {
            game.play(at, &mv)
        }
        let Self { game, coding, .. } = self;
        // For most games this is known when they are compiled, and the rest is left out.
        assert!(game.dense_size().is_some(), "only a dense game has entries");
        coding.decode(at, |at| {
            let mut moves = 0_usize;
            for mv in game.moves(at) {
                let index = game.dense_index(&game.play(at, &mv));
                let nimber = match entries.get(index).map_or(0, Cell::get) {
                    0 | u16::MAX => solve(coding.encode(replay(game, at, mv)), index, marks.large)?,
                    entry => u32::from(entry) - 1,
                };
                match marks.small.get_mut(nimber as usize) {
                    Some(mark) => *mark = u8::MAX,
                    None => marks.large.push(nimber),
                }
                moves += 1;
                if moves.is_multiple_of(MOVES_PER_POLL) {
                    check_moves(moves).and_then(|()| watchdog.check())?;
                }
            }
            check_moves(moves).map(|()| moves)
        })
    }
}

#[inline]
fn score<G: Game>(game: &G, at: &G::Position, is_flipped: bool) -> i64 {
    if is_flipped { -game.score(at) } else { game.score(at) }.get()
}

#[inline(always)]
fn glance<G: Game>(
    game: &G,
    at: &G::Position,
    max_score: i64,
    is_flipped: bool,
    may_be_nim: bool,
) -> (i64, i64) {
    if !is_flipped && let Some(range) = game.bounds(at) {
        (range.start().get().max(-max_score), range.end().get().min(max_score))
    } else if may_be_nim && let Some(nim) = MisereNim::of(game.heaps(at), is_flipped) {
        (nim.value().get(), nim.value().get())
    } else if game.moves(at).next().is_none() {
        let score = score(game, at, is_flipped);
        (score, score)
    } else {
        (-max_score, max_score)
    }
}
