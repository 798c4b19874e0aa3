//! The type of simple games, and their product.

use std::fmt;
use std::hash::Hash;
use std::ops::Mul;

use itertools::Itertools;

use super::set::Set;
use super::table::Table;

use crate::{Count, Strategic};

/// The simple game `<A,B>`: S picks one of its strategies `A`, then P one of its plays `B`.
///
/// `g * h` plays `g` and then `h`. Building a product does not list its strategies, so it is fast
/// however many there are. Cloning is cheap. A game displays as its numbers of strategies and
/// plays, such as `<4,2>`.
#[must_use]
pub struct Simple<A, B> {
    strategies: Set<A>,
    pub(super) plays: Set<B>,
}

impl Simple<(), ()> {
    /// `<1,1>`, in which nobody has a choice: the unit of the product.
    pub fn unit() -> Self {
        Self::new([()], [()])
    }
}

impl<A, B> Simple<A, B>
where
    A: Clone + Send + Sync + 'static,
    B: Clone + Send + Sync + 'static,
{
    /// The game with these strategies and plays, in this order. Both are sets, so duplicates are
    /// dropped.
    pub fn new(strategies: impl IntoIterator<Item = A>, plays: impl IntoIterator<Item = B>) -> Self
    where
        A: Eq + Hash,
        B: Eq + Hash,
    {
        Self {
            strategies: Set::of(strategies.into_iter().unique().collect()),
            plays: Set::of(plays.into_iter().unique().collect()),
        }
    }

    /// The game as a program: S [`choose`](crate::tree::choose)s a strategy, and then P
    /// [`respond`](crate::tree::respond)s with a play. The program is lazy, but counting it goes
    /// through the strategies one by one. To count them quickly, use [`shape`](Self::shape).
    pub fn to_strategic(&self) -> Strategic<'static, (A, B)> {
        self.strategies.chosen() * self.plays.responded()
    }
}

impl<A, B> Simple<A, B> {
    /// The numbers of strategies and of plays, without listing either.
    pub fn shape(&self) -> (Count, Count) {
        (self.strategies.size(), self.plays.size())
    }

    /// S's strategies, each built when it is asked for.
    ///
    /// The strategies of `g * h` come in the same order as those of
    /// `g.to_strategic() * h.to_strategic()`: by the first choice, then by the table, with its last
    /// entry varying fastest.
    pub fn strategies(&self) -> impl Iterator<Item = A> + use<A, B> {
        self.strategies.iter()
    }

    /// P's plays, each built when it is asked for. In a product, the play of the second game varies
    /// fastest.
    pub fn plays(&self) -> impl Iterator<Item = B> + use<A, B> {
        self.plays.iter()
    }
}

/// The product `<A,B> * <C,D> = <A × C^B, B × D>`.
impl<A, B, C, D> Mul<Simple<C, D>> for Simple<A, B>
where
    A: 'static,
    B: 'static,
    C: 'static,
    D: 'static,
{
    type Output = Simple<(A, Table<B, C>), (B, D)>;

    fn mul(self, second: Simple<C, D>) -> Self::Output {
        Simple {
            strategies: self.strategies.pairs(second.strategies.tables_over(self.plays.clone())),
            plays: self.plays.pairs(second.plays),
        }
    }
}

/// What happens in `g * h` when S's `strategy` meets P's `play`. Returns the strategy and the play
/// in `g`, then those in `h`. If `g` or `h` is itself a product, call `play_out` again on its pair.
///
/// `None` if the strategy has no answer to that play, which means that the play belongs to a
/// different game.
pub fn play_out<A: Clone, B: Clone + PartialEq, C: Clone, D: Clone>(
    strategy: &(A, Table<B, C>),
    play: &(B, D),
) -> Option<((A, B), (C, D))> {
    let ((a, answers), (b, d)) = (strategy, play);
    Some(((a.clone(), b.clone()), (answers.apply(b)?.clone(), d.clone())))
}

impl<A, B> Clone for Simple<A, B> {
    fn clone(&self) -> Self {
        Self { strategies: self.strategies.clone(), plays: self.plays.clone() }
    }
}

impl<A, B> fmt::Display for Simple<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (strategies, plays) = self.shape();
        f.pad(&format!("<{strategies},{plays}>"))
    }
}

impl<A, B> fmt::Debug for Simple<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Simple{self}")
    }
}
