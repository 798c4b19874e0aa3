//! Simple games `<A,B>` and their product `<A,B> * <C,D> = <A × C^B, B × D>`.
//!
//! In a simple game S picks a strategy from A, and then P picks a play from B. A product is a
//! simple game again: S's second choice is a [`Table`] over P's first. It is associative, and has
//! the unit `<1,1>`, up to an [`Isomorphism`].

mod isomorphism;
mod set;
mod table;

use std::fmt;
use std::hash::Hash;
use std::ops::Mul;

use itertools::Itertools;

pub use isomorphism::{Isomorphism, associativity, left_unit, right_unit};
use set::Set;
pub use table::Table;

use crate::{Count, Strategic};

/// The simple game `<A,B>`: S picks one of its strategies `A`, then P one of its plays `B`.
///
/// `g * h` plays `g` and then `h`. Building it lists nothing, however many strategies it has, and
/// cloning is cheap. A game displays as its shape, such as `<4,2>`.
#[must_use]
pub struct Simple<A, B> {
    strategies: Set<A>,
    plays: Set<B>,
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
    /// The game with these strategies and plays, in this order. Both are sets, so a value that is
    /// given again is left out.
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

    /// [`choose`](crate::tree::choose) a strategy, then [`respond`](crate::tree::respond) with a
    /// play. It is as lazy as the game, but counting it lists the strategies, which
    /// [`shape`](Self::shape) does not.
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
    /// Those of `g * h` come in the order of `g.to_strategic() * h.to_strategic()`: by the first
    /// choice, then by table, the last entry varying fastest.
    pub fn strategies(&self) -> impl Iterator<Item = A> + use<A, B> {
        self.strategies.iter()
    }

    /// P's plays, each built when it is asked for. In a product the second varies fastest.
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

/// What happens in `g * h` when S's `strategy` meets P's `play`: the strategy and the play in `g`,
/// then those in `h`. Where a factor is a product itself, call it again on that pair.
///
/// `None` if the strategy has no answer to that play, which is then one of another game.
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
