//! Any [`Game`] as [`Rules`]. This is all that is compiled for each game.

use std::any::Any;
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use itertools::Either::{Left, Right};

use super::move_numbers::MoveNumbers;
use super::rules::{
    BoxedMoves, ByStartRank, Children, DenseMarks, ListMoves, Question, Rules, SolveOption,
};
use super::value::{AnyMove, AnyPosition, BoxedMove};
use crate::game::checks::{check_move, refuse_fault};
use crate::game::{Coding, Game, HeapRules, Heaps, Key, MisereNim, Position};
use crate::limits::check_moves;
use crate::{Result, Score, Watchdog};

/// How many moves the dense pass makes at one position between two looks at the limits.
const MOVES_PER_POLL: usize = 1024;

/// The rules of `game`, with its positions written by `coding`.
pub fn rules_of<'g, G: Game + 'g, P: Position>(
    game: G,
    coding: impl Coding<G::Position, P>,
) -> Arc<dyn Rules<P> + 'g> {
    let has_nim = |heaps: Heaps<'_>| heaps.as_slice().iter().any(|it| it.rules() == HeapRules::Nim);
    let may_be_nim = game.heaps(&game.start()).is_none_or(has_nim);
    Arc::new(Adapter { game, coding, may_be_nim, most_points: 0.into(), position: PhantomData })
}

struct Adapter<G, C, P> {
    game: G,
    coding: C,
    /// False if the game starts as heaps of other games, where asking for Bouton's rule wastes time.
    may_be_nim: bool,
    /// The size of the most points that a loop has met.
    most_points: AtomicU64,
    position: PhantomData<P>,
}

/// In a game that has no `points` of its own, the compiler removes all that these do about them.
impl<G: Game, C, P> Adapter<G, C, P> {
    #[inline(always)]
    fn note_points(&self, at: &G::Position, mv: &G::Move) -> Score {
        let points = self.game.points(at, mv);
        let size = points.get().unsigned_abs();
        if size > 0 && size > self.most_points.load(Relaxed) {
            self.most_points.fetch_max(size, Relaxed);
        }
        points
    }

    /// Gives `take` each candidate with its points and its place from 1, until it returns a bound that
    /// answers the question with yes. Otherwise returns the best that it has returned.
    #[inline(always)]
    fn each_candidate(
        &self,
        at: &G::Position,
        question: &mut Question,
        children: &mut dyn Children<P>,
        mut take: impl FnMut(&mut dyn Children<P>, G::Move, i64, u64) -> i64,
    ) -> Option<i64> {
        let (game, is_flipped) = (&self.game, question.is_flipped);
        let (mut best, mut count) = (i64::MIN, 0);
        for mv in if is_flipped { Left(game.moves(at)) } else { Right(game.candidates(at)) } {
            count += 1;
            question.until_poll = match question.until_poll {
                ..=1 => children.poll(count)?,
                left => left - 1,
            };
            let points = self.note_points(at, &mv).get();
            best = best.max(take(children, mv, if is_flipped { -points } else { points }, count));
            if best >= question.least {
                break;
            }
        }
        Some(if count == 0 { score(game, at, is_flipped) } else { best })
    }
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

    fn has_points(&self) -> bool {
        self.game.declares_points() || self.most_points.load(Relaxed) > 0
    }

    fn check_fault(&self) -> Result<()> {
        refuse_fault(self.game.fault())?;
        check_move(self.most_points.load(Relaxed), || self.game.impartial())
    }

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

    fn each_option(&self, at: &P, visit: &mut dyn FnMut(P, Score) -> ControlFlow<()>) {
        self.coding.decode(at, |at| {
            for mv in self.game.moves(at) {
                let option = self.coding.encode(self.game.play(at, &mv));
                if visit(option, self.note_points(at, &mv)).is_break() {
                    break;
                }
            }
        });
    }

    fn append_options(&self, at: &P, most: usize, options: &mut Vec<P>) -> bool {
        assert!(self.game.impartial(), "only a search for nimbers asks");
        self.coding.decode(at, |at| {
            let mut moves = self.game.moves(at);
            moves.by_ref().take(most).for_each(|mv| {
                self.note_points(at, &mv);
                options.push(self.coding.encode(self.game.play(at, &mv)));
            });
            moves.next().is_some()
        })
    }

    fn has_order(&self, at: &P) -> bool {
        const COMPARED: usize = 64;
        let game = &self.game;
        self.coding.decode(at, |at| {
            game.weight(at) > 0
                || !game.candidates(at).take(COMPARED).eq(game.moves(at).take(COMPARED))
        })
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

    fn glance(&self, at: &P, max_score: i64, is_flipped: bool) -> (i64, i64, u8) {
        self.coding.decode(at, |at| {
            let moves = self.game.moves(at).take(u8::MAX.into()).count() as u8;
            let (low, high) =
                glance(&self.game, at, max_score, is_flipped, self.may_be_nim, || moves == 0);
            (low, high, moves)
        })
    }

    fn children(
        &self,
        at: &P,
        question: &mut Question,
        children: &mut dyn Children<P>,
    ) -> Option<i64> {
        let (Self { game, coding, .. }, mut key) = (self, Key::new());
        let Question { least, max_score, is_flipped, .. } = *question;
        coding.decode(at, |at| {
            self.each_candidate(at, question, children, |children, mv, points, place| {
                let child = game.play(at, &mv);
                let is_over = || game.moves(&child).next().is_none();
                let (low, high) =
                    glance(game, &child, max_score, is_flipped, self.may_be_nim, is_over);
                match (points.saturating_sub(high), points.saturating_sub(low)) {
                    (_, at_most) if at_most < least => at_most,
                    (at_least, _) if at_least >= least => at_least,
                    _ => {
                        key.clear();
                        let key = game.canonical(&child, &mut key).then_some(&key);
                        let rank = u64::from(game.weight(&child)) << 32 | place;
                        children.push(coding.encode(child), key, rank, points);
                        i64::MIN
                    }
                }
            })
        })
    }

    fn numbered_children(
        &self,
        at: &P,
        question: &mut Question,
        numbers: &mut MoveNumbers,
        children: &mut dyn Children<P>,
    ) -> Option<i64> {
        let (Self { game, coding, .. }, mut key, met) = (self, Key::new(), numbers.of());
        coding.decode(at, |at| {
            self.each_candidate(at, question, children, |children, mv, points, place| {
                let child = game.play(at, &mv);
                key.clear();
                let key = game.canonical(&child, &mut key).then_some(&key);
                let rank = u64::from(met.number(mv)) << 32 | place;
                children.push(coding.encode(child), key, rank, points);
                i64::MIN
            })
        })
    }

    fn mark_options(
        &self,
        at: &P,
        entries: &[AtomicU16],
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
                self.note_points(at, &mv);
                let index = game.dense_index(&game.play(at, &mv));
                match entries.get(index).map_or(0, |entry| entry.load(Relaxed)) {
                    0 | u16::MAX => {
                        let option = coding.encode(replay(game, at, mv));
                        if let Some(nimber) = solve(option, index, marks.large)? {
                            marks.mark(nimber);
                        }
                    }
                    entry => marks.mark(u32::from(entry) - 1),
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
    is_over: impl FnOnce() -> bool,
) -> (i64, i64) {
    if !is_flipped && let Some(range) = game.bounds(at) {
        (range.start().get().max(-max_score), range.end().get().min(max_score))
    } else if may_be_nim && let Some(nim) = MisereNim::of(game.heaps(at), is_flipped) {
        (nim.value().get(), nim.value().get())
    } else if is_over() {
        let score = score(game, at, is_flipped);
        (score, score)
    } else {
        (-max_score, max_score)
    }
}
