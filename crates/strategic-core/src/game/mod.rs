//! The [`Game`] trait, its hooks, and the ways to make one game from others.

mod after;
mod bouton;
mod checks;
mod coding;
mod cycle;
mod either;
mod erased;
mod forward;
mod heaps;
mod key;
mod misere;
mod operands;
mod premise;
mod score;
mod sequence;
pub mod spelling;
mod sum;
mod wythoff;

use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;

pub use after::After;
pub use bouton::MisereNim;
pub use checks::{all_moves, check_fault, end_score, move_points, plus_points};
pub use coding::{Coding, Position, Same};
pub use cycle::{named_cycle, refuse_cycles};
pub use either::Either;
pub use erased::{AnyMove, AnyPosition, Boxed, ByPosition, Erased, Identity, Pack, Packed, Shape};
pub use erased::{ByStartRank, Children, DenseMarks, MoveNumbers, Question, Rules, rules_of};
pub use erased::{includes, is_bounded};
pub use heaps::{Heap, HeapRules, Heaps, count_heap_options, heap_options, single_heaps};
pub use key::Key;
pub use misere::Misere;
pub use operands::{Numbered, parts_of};
pub use premise::{MisereHeap, Premise};
pub use score::{Outcome, Player, Score};
pub use sequence::{Sequence, SequencePosition};
pub use sum::{Sum, SumPosition};
pub use wythoff::WythoffPair;

use crate::Result;
use crate::hidden::Situation;
use crate::partizan::Turn;

/// Asks [`Game::revised_parts`] for the game's latest revision, whichever that is.
pub const LATEST_PARTS: u32 = u32::MAX;

/// The rules of a two-player game of perfect information.
///
/// Players alternate (an extra turn is a forced pass), and every value is that of the player
/// to move. [`start`](Self::start), [`moves`](Self::moves) and [`play`](Self::play) are all that
/// solving, counting, proving and checking need. The other methods are hooks: each has a
/// default, and a law that the answers rely on.
pub trait Game: Send + Sync {
    /// All that decides how the game can go on.
    type Position: Clone + Eq + Hash + Send + Sync + 'static;
    /// A move. Its `Display` text names it in proofs.
    type Move: Clone + Eq + Display + Send + Sync + 'static;

    /// Whether a parsed game is among the operands. Its rules may then be a stranger's, so a check
    /// gets limits on its time and memory. It is a constant so that a program with no such game
    /// compiles nothing for one.
    #[doc(hidden)]
    const HAS_ERASED: bool = false;

    /// The position in which the first player moves.
    fn start(&self) -> Self::Position;

    /// The legal moves, the same each time and in the same order. None once the game is over.
    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after one of the legal moves.
    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// The score of the player to move, where there is no move. By default that player loses.
    fn score(&self, _at: &Self::Position) -> Score {
        Score::LOSS
    }

    /// What the player who makes a legal move collects by it. By default that is nothing.
    ///
    /// A position's value is then the points that its mover will collect, less the opponent's, plus
    /// the [`score`](Self::score) at the end. So the points so far need not be in the position.
    /// Endless play adds nothing to them, and a cycle with points on any move is an error.
    fn points(&self, _at: &Self::Position, _mv: &Self::Move) -> Score {
        Score::DRAW
    }

    /// Whether a file says that its moves may have points. Of any other game, that is known only once
    /// such a move has been seen.
    #[doc(hidden)]
    fn declares_points(&self) -> bool {
        false
    }

    /// The game's name in the header of a proof. It should tell apart games whose rules differ.
    fn name(&self) -> String {
        "unnamed".to_owned()
    }

    /// A position as one line of text, which a proof then writes beside each move.
    fn show(&self, _at: &Self::Position) -> Option<String> {
        None
    }

    /// Whether the game has nimbers: both players have the same moves, every play ends, no move
    /// has points, and every end is a loss for the player to move.
    fn impartial(&self) -> bool {
        false
    }

    /// Appends an exact key for the position and returns `true`, or returns `false` for none.
    ///
    /// **Law:** positions with equal keys have isomorphic game graphs, with the same scores, points
    /// and repeated moves. A key is never a hash.
    fn canonical(&self, _at: &Self::Position, _key: &mut Key) -> bool {
        false
    }

    /// Appends the independent parts of a position of an [impartial](Self::impartial) game.
    ///
    /// **Law:** the parts' nimbers XOR to the position's, and no part has a longer play than
    /// the position. So a part of nimber 0 may be left out, and a part may be replaced by a
    /// simpler one of the same nimber.
    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        parts.push(at.clone());
    }

    /// The latest revision of the game's parts. Revision 1 is [`parts`](Self::parts), which stored
    /// proofs rely on. All built-in games share one series of numbers, so a sum needs only one too.
    #[doc(hidden)]
    fn parts_revision(&self) -> u32 {
        1
    }

    /// The parts under the last of the game's revisions that is not later than `revision`. The law is
    /// that of [`parts`](Self::parts).
    #[doc(hidden)]
    fn revised_parts(&self, _revision: u32, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        self.parts(at, parts);
    }

    /// A hint for games that can split all of a position's options faster than one by one: appends
    /// the parts of each, with the number of its move from 0, and returns the number of moves.
    ///
    /// **Law:** each option's parts keep the law of [`parts`](Self::parts). They may come in any order.
    /// The checker never asks, so proofs are quickest if they are the same as `parts` gives.
    fn option_parts(
        &self,
        _at: &Self::Position,
        _parts: &mut Vec<(u32, Self::Position)>,
    ) -> Option<usize> {
        None
    }

    /// The heaps that the position is the sum of, if it is a position of heap games. Theorems
    /// about heaps then take the place of search.
    ///
    /// **Law:** the position's moves lead to just the positions that the heaps' rules allow, and
    /// the game ends as [`Heaps::is_misere`] says.
    fn heaps(&self, _at: &Self::Position) -> Option<Heaps<'_>> {
        None
    }

    /// The move that turns heap number `heap` of [`heaps`](Self::heaps) into the heaps `leaves`
    /// (0 stands for none, and the first is the smaller). Without it a winning move is found by
    /// trying each, which is slow for huge heaps. Under [`HeapRules::Wythoff`], `leaves` are the
    /// first heap and the second, whichever is smaller.
    fn heap_move(
        &self,
        _at: &Self::Position,
        _heap: usize,
        _leaves: [u64; 2],
    ) -> Option<Self::Move> {
        None
    }

    /// A hint at how hard a position is to solve, such as its number of free cells. Lighter
    /// positions are tried first. It changes no answer, and the checker never asks.
    fn weight(&self, _at: &Self::Position) -> u32 {
        0
    }

    /// A hint that the positions can be numbered densely, and that a search would visit most of
    /// them anyway: how many numbers [`dense_index`](Self::dense_index) needs. Nimbers are then
    /// computed into an array. The checker never asks.
    fn dense_size(&self) -> Option<usize> {
        None
    }

    /// The position's number, where [`dense_size`](Self::dense_size) is `Some`.
    ///
    /// **Law:** it is below that size, and positions with the same number have the same nimber.
    fn dense_index(&self, _at: &Self::Position) -> usize {
        0
    }

    /// A hint that no play from any position gets either player more than this, points included, which
    /// spares the search for anything better. The checker never asks.
    fn max_score(&self) -> Option<Score> {
        self.impartial().then_some(Score::WIN)
    }

    /// A hint of what the position is worth, as far as that can be told without search. It is
    /// asked of finished games too. The checker never asks.
    ///
    /// **Law:** the position's value is in the range.
    fn bounds(&self, _at: &Self::Position) -> Option<RangeInclusive<Score>> {
        None
    }

    /// A hint of which moves a search for the value must try, the likeliest first. The checker
    /// never asks.
    ///
    /// **Law:** they are legal, and unless the game is over a best move is among them.
    fn candidates(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.moves(at)
    }

    /// Why the rules have failed, if they have.
    ///
    /// **Law:** once `Some`, always `Some`. Rules that can fail (a script, say) report it here
    /// and return anything from the other methods; no answer is then given but this one.
    fn fault(&self) -> Option<String> {
        None
    }

    /// The position as one of a partizan game, if this game is that one played by turns.
    #[doc(hidden)]
    fn partizan(&self, _at: &Self::Position) -> Option<Turn> {
        None
    }

    /// The position as one of a puzzle of hidden information, if this game is that puzzle.
    #[doc(hidden)]
    fn hidden(&self, _at: &Self::Position) -> Option<Situation> {
        None
    }

    /// Tells a solver how the game is put together, so that each operand gets its own search.
    #[doc(hidden)]
    fn plan<'g, S: Planner<'g>>(&'g self, planner: &S) -> S::Search<Self::Position, Self::Move>
    where
        Self: Sized,
    {
        planner.whole(self)
    }

    /// The parsed game whose rules and positions this game has. The checker is faster on that.
    #[doc(hidden)]
    fn erased(&self) -> Option<&Erased> {
        None
    }

    /// The sequential compound `self * next`: when `self` has no move left, the player to move
    /// starts `next`. Both must be [impartial](Self::impartial).
    fn then<H: Game>(self, next: H) -> Sequence<Either<Self, H>>
    where
        Self: Sized,
    {
        Sequence::new(Either::Left(self), [Either::Right(next)])
    }

    /// The disjunctive sum `self + other`: a move is a move in either. Both must be
    /// [impartial](Self::impartial).
    fn plus<H: Game>(self, other: H) -> Sum<Either<Self, H>>
    where
        Self: Sized,
    {
        Sum::new(Either::Left(self), [Either::Right(other)])
    }

    /// The same moves with the end flipped: every score is negated, and so are points.
    fn misere(self) -> Misere<Self>
    where
        Self: Sized,
    {
        Misere::new(self)
    }

    /// The game that starts after these moves, each spelled as in a proof.
    fn after<S: AsRef<str>>(self, moves: impl IntoIterator<Item = S>) -> Result<After<Self>>
    where
        Self: Sized,
    {
        After::new(self, moves)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for &G {
    type Position = G::Position;
    type Move = G::Move;
    const HAS_ERASED: bool = G::HAS_ERASED;

    crate::forward!(self => **self; start name moving ending unchanged combinators);
}

/// Chooses the searches for a game, as [`Game::plan`] takes it apart.
pub trait Planner<'g> {
    /// A search that is asked about positions `P`, and answers with moves `M`.
    type Search<P: 'static, M: 'static>;

    /// One search for a game that is not taken apart any further.
    fn whole<G: Game>(&self, game: &'g G) -> Self::Search<G::Position, G::Move>;

    /// The searches for a parsed game, which are compiled already.
    fn erased(&self, game: &'g Erased) -> Self::Search<AnyPosition, AnyMove>;

    /// The searches for a sum.
    fn sum<G: Game>(
        &self,
        sum: &'g Sum<G>,
    ) -> Self::Search<SumPosition<G::Position>, Numbered<G::Move>>;

    /// The planner for the same games in misère play.
    fn misere(&self) -> Self;

    /// The same search for a wrapper with positions `Q` and moves `N`.
    fn wrap<P: 'static, M: 'static, Q: 'static, N: 'static>(
        search: Self::Search<P, M>,
        position: fn(&Q) -> &P,
        mv: fn(M) -> N,
    ) -> Self::Search<Q, N>;
}
