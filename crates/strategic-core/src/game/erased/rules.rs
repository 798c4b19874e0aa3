//! [`Game`](crate::Game) as a trait object.

use std::fmt::{Display, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::AtomicU16;

use super::move_numbers::MoveNumbers;
use super::value::{AnyMove, AnyPosition};
use crate::game::checks::check_end;
use crate::game::{Heaps, Key, Score, spelling};
use crate::{Result, Watchdog};

pub(super) type BoxedMoves<'a> = Box<dyn FnMut() -> Option<AnyMove> + 'a>;

/// Lists moves one at a time, since a position may have too many to hold.
pub trait ListMoves: Send + Sync {
    /// The moves, or just the candidates, at a position from [`Rules::unpacked`].
    fn list<'a>(&'a self, at: &'a AnyPosition, only_candidates: bool) -> BoxedMoves<'a>;
}

/// Plays move number `n` of a game's start at another position, and gives its rank there. `None`
/// unless it is legal there, and comes after none but earlier moves of the start.
pub type ByStartRank<'a, P> = Box<dyn Fn(&P, usize) -> Option<(usize, P)> + 'a>;

/// Gives the nimber of an option with this dense index, or `None` to leave the option unmarked. It is
/// lent the stack of [`DenseMarks::large`].
pub type SolveOption<'a, P> = &'a mut dyn FnMut(P, usize, &mut Vec<u32>) -> Result<Option<u32>>;

/// The rules of a game with positions `P`. The methods without a comment are those of
/// [`Game`](crate::Game), and the others are loops over a position's moves.
#[expect(missing_docs)]
pub trait Rules<P>: ListMoves {
    fn start(&self) -> P;
    fn name(&self) -> String;
    fn play(&self, at: &P, mv: &AnyMove) -> P;
    fn show(&self, at: &P) -> Option<String>;
    fn canonical(&self, at: &P, key: &mut Key) -> bool;
    fn heap_move(&self, at: &P, heap: usize, leaves: [u64; 2]) -> Option<AnyMove>;
    fn weight(&self, at: &P) -> u32;
    fn max_score(&self) -> Option<Score>;
    fn fault(&self) -> Option<String>;
    fn score(&self, at: &P) -> Score;
    fn points(&self, at: &P, mv: &AnyMove) -> Score;
    fn declares_points(&self) -> bool;
    fn impartial(&self) -> bool;
    fn parts(&self, at: &P, parts: &mut Vec<P>);
    fn parts_revision(&self) -> u32;
    fn revised_parts(&self, revision: u32, at: &P, parts: &mut Vec<P>);
    fn option_parts(&self, at: &P, parts: &mut Vec<(u32, P)>) -> Option<usize>;
    fn heaps(&self, at: &P) -> Option<Heaps<'_>>;
    fn bounds(&self, at: &P) -> Option<RangeInclusive<Score>>;
    fn partizan(&self, at: &P) -> Option<crate::partizan::Turn>;
    fn hidden(&self, at: &P) -> Option<crate::hidden::Situation>;
    fn dense_size(&self) -> Option<usize>;
    fn dense_index(&self, at: &P) -> usize;

    /// Whether the game declares points, or one of the loops here has met some.
    fn has_points(&self) -> bool;

    /// Fails if the rules have failed, or a loop here has met points that the game may not have.
    fn check_fault(&self) -> Result<()>;

    /// The position in the game's own type.
    fn unpacked(&self, at: &P) -> AnyPosition;

    /// Shows `visit` each move, until it breaks.
    fn each_move(&self, at: &P, visit: &mut dyn FnMut(&dyn Display) -> ControlFlow<()>);

    /// Shows `visit` the position after each move, with the move's points, until it breaks.
    fn each_option(&self, at: &P, visit: &mut dyn FnMut(P, Score) -> ControlFlow<()>);

    /// Appends the positions after the first moves, at most so many, and says whether there are more.
    fn append_options(&self, at: &P, most: usize, options: &mut Vec<P>) -> bool;

    /// Whether the game gives a hint here at the order of moves: a weight, or other candidates than
    /// its first moves.
    fn has_order(&self, at: &P) -> bool;

    /// Finds the first `count` moves of `start` at other positions, by comparing moves.
    fn by_start_rank(&self, start: &P, count: usize) -> ByStartRank<'_, P>;

    /// The least and the most that a position can be worth, as far as that is plain without search,
    /// and its number of moves, up to 255.
    fn glance(&self, at: &P, max_score: i64, is_flipped: bool) -> (i64, i64, u8);

    /// Gives `children` each candidate's position that a glance does not settle, and returns the
    /// best bound that the others give. It stops at one that answers the question with yes. `None` if
    /// `children` stops it.
    fn children(
        &self,
        at: &P,
        question: &mut Question,
        children: &mut dyn Children<P>,
    ) -> Option<i64>;

    /// The same without a glance at any, and with its move's number in place of each one's weight.
    fn numbered_children(
        &self,
        at: &P,
        question: &mut Question,
        numbers: &mut MoveNumbers,
        children: &mut dyn Children<P>,
    ) -> Option<i64>;

    /// Marks the nimber of each option, and returns the number of moves. An option's nimber is its
    /// entry less one. For an entry of 0 or `u16::MAX`, `solve` is given the option and its index.
    fn mark_options(
        &self,
        at: &P,
        entries: &[AtomicU16],
        marks: &mut DenseMarks<'_>,
        watchdog: &Watchdog,
        solve: SolveOption<'_, P>,
    ) -> Result<usize>;
}

/// "Does the mover get at least `least`?", for [`Rules::children`].
pub struct Question {
    /// The score that is asked about.
    pub least: i64,
    /// No play gets either player more than this.
    pub max_score: i64,
    /// Whether it is about the game in misère play.
    pub is_flipped: bool,
    /// How many more moves are made before [`Children::poll`] is called.
    pub until_poll: u64,
}

/// Where [`Rules::children`] puts the positions that need a search.
pub trait Children<P> {
    /// Takes a position with its key, if it has one. Its rank is its weight, and then its move's place.
    /// The move's points are as the question counts them.
    fn push(&mut self, child: P, key: Option<&Key>, rank: u64, points: i64);

    /// After so many moves at this position: how many more until the next call, or `None` to stop.
    fn poll(&mut self, moves: u64) -> Option<u64>;
}

/// The nimbers of one position's options, for [`Rules::mark_options`].
pub struct DenseMarks<'m> {
    /// `u8::MAX` for each small one. Setting a bit would have to wait for the bit set before it.
    pub small: [u8; 256],
    /// The larger ones are pushed on this stack, which is lent to the search of an option.
    pub large: &'m mut Vec<u32>,
}

impl DenseMarks<'_> {
    /// Notes that an option has this nimber.
    #[inline(always)]
    pub fn mark(&mut self, nimber: u32) {
        match self.small.get_mut(nimber as usize) {
            Some(mark) => *mark = u8::MAX,
            None => self.large.push(nimber),
        }
    }
}

self_cell::self_cell! {
    /// A trait object cannot borrow for two lifetimes, so this keeps its own copy of the position.
    pub struct Moves<'g> {
        owner: (&'g dyn ListMoves, AnyPosition),
        #[covariant]
        dependent: BoxedMoves,
    }
}

impl Iterator for Moves<'_> {
    type Item = AnyMove;

    fn next(&mut self) -> Option<AnyMove> {
        self.with_dependent_mut(|_, next| next())
    }
}

fn listed(rules: &dyn ListMoves, at: AnyPosition, only_candidates: bool) -> Moves<'_> {
    Moves::new((rules, at), |(rules, at)| rules.list(at, only_candidates))
}

impl<P> dyn Rules<P> + '_ {
    /// [`Game::moves`](crate::Game::moves).
    pub fn moves(&self, at: &P) -> Moves<'_> {
        self.listed(at, false)
    }

    /// The moves, or just the [candidates](crate::Game::candidates).
    pub fn listed(&self, at: &P, only_candidates: bool) -> Moves<'_> {
        listed(self, self.unpacked(at), only_candidates)
    }

    /// [`end_score`](crate::game::end_score).
    pub fn end_score(&self, at: &P) -> Result<Score> {
        check_end(self.score(at), self.impartial())
    }

    /// Shows `visit` each option with its move's number and points, up to an error, and returns how
    /// many there are.
    #[inline]
    pub fn try_options<E>(
        &self,
        at: &P,
        mut visit: impl FnMut(usize, P, Score) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut count, mut failure) = (0, None);
        self.each_option(at, &mut |option, points| {
            count += 1;
            visit(count - 1, option, points).map_or_else(
                |error| {
                    failure = Some(error);
                    ControlFlow::Break(())
                },
                ControlFlow::Continue,
            )
        });
        failure.map_or(Ok(count), Err)
    }

    /// The position after move number `rank`.
    pub fn option(&self, at: &P, rank: usize) -> Option<P> {
        self.try_options(at, |number, option, _| if number == rank { Err(option) } else { Ok(()) })
            .err()
    }

    /// Puts the label of move number `rank` into `label`, which saves allocating one.
    pub fn spell(&self, at: &P, rank: usize, label: &mut String) {
        label.clear();
        let mut earlier = 0..rank;
        self.each_move(at, &mut |mv| match earlier.next() {
            Some(_) => ControlFlow::Continue(()),
            None => {
                write!(label, "{mv}").expect("a move's `Display` does not fail");
                ControlFlow::Break(())
            }
        });
        let (mut earlier, mut is_plain) = (0..rank, !label.contains('#'));
        self.each_move(at, &mut |mv| {
            let is_earlier = earlier.next().is_some();
            is_plain &= !(is_earlier && spelling::reads_as(mv, label));
            if is_earlier && is_plain { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !is_plain {
            *label = spelling::spell(self.moves(at).take(rank).map(|mv| mv.to_string()), label);
        }
    }
}
