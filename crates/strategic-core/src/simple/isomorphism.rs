//! The isomorphisms that make the product associative and `<1,1>` its unit.
//!
//! Each isomorphism matches the strategies of two games one to one, and also their plays. A
//! strategy and a play lead to the same choices in every factor as their images do.

use std::fmt;
use std::sync::Arc;

use super::{Simple, Table};
use crate::Strategic;

/// A one-to-one correspondence from a game `<A,B>` to a game `<C,D>`, of strategies and of plays.
#[must_use]
pub struct Isomorphism<A, B, C, D> {
    forth: Arrow<A, B, C, D>,
    back: Arrow<C, D, A, B>,
}

struct Arrow<A, B, C, D> {
    strategy: Arc<dyn Fn(A) -> Option<C> + Send + Sync>,
    play: fn(B) -> D,
}

impl<A, B, C, D> Arrow<A, B, C, D> {
    fn new(strategy: impl Fn(A) -> Option<C> + Send + Sync + 'static, play: fn(B) -> D) -> Self {
        Self { strategy: Arc::new(strategy), play }
    }
}

impl<A, B, C, D> Isomorphism<A, B, C, D> {
    /// The strategy that corresponds to `strategy`. `None` if `strategy` contains a table over the
    /// plays of some other game, and that table would have to be rearranged.
    pub fn strategy(&self, strategy: A) -> Option<C> {
        (self.forth.strategy)(strategy)
    }

    /// The play that corresponds to `play`.
    pub fn play(&self, play: B) -> D {
        (self.forth.play)(play)
    }

    /// The same correspondence in the other direction.
    pub fn inverse(&self) -> Isomorphism<C, D, A, B> {
        Isomorphism { forth: self.back.clone(), back: self.forth.clone() }
    }
}

/// The isomorphism from `Simple::unit() * game` to `game`.
#[expect(clippy::type_complexity, reason = "the types are the statement of the law")]
pub fn left_unit<A, B>(_game: &Simple<A, B>) -> Isomorphism<((), Table<(), A>), ((), B), A, B> {
    let only = |((), table): ((), Table<(), A>)| Some(table.over([()].into_iter())?.pop()?.1);
    Isomorphism {
        forth: Arrow::new(only, |((), b)| b),
        back: Arrow::new(|a| Some(((), Table::new([((), a)]))), |b| ((), b)),
    }
}

/// The isomorphism from `game * Simple::unit()` to `game`.
#[expect(clippy::type_complexity, reason = "the types are the statement of the law")]
pub fn right_unit<A, B>(game: &Simple<A, B>) -> Isomorphism<(A, Table<B, ()>), (B, ()), A, B>
where
    B: PartialEq + 'static,
{
    let (plays, domain) = (game.plays.clone(), game.plays.clone());
    let forth = move |(a, table): (A, Table<B, ()>)| table.over(domain.iter()).map(|_| a);
    let back = move |a| Some((a, Table::new(plays.iter().map(|b| (b, ())))));
    Isomorphism { forth: Arrow::new(forth, |(b, ())| b), back: Arrow::new(back, |b| (b, ())) }
}

/// The isomorphism from `(g * h) * k` to `g * (h * k)`. It maps the strategies `A × C^B × E^(B×D)`
/// to `A × (C × E^D)^B` by currying, and the play `((b, d), f)` to `(b, (d, f))`. It does not
/// preserve the order of the strategies.
#[expect(clippy::type_complexity, reason = "the types are the statement of the law")]
pub fn associativity<A, B, C, D, E, F>(
    g: &Simple<A, B>,
    h: &Simple<C, D>,
    _k: &Simple<E, F>,
) -> Isomorphism<
    ((A, Table<B, C>), Table<(B, D), E>),
    ((B, D), F),
    (A, Table<B, (C, Table<D, E>)>),
    (B, (D, F)),
>
where
    B: Clone + PartialEq + 'static,
    D: PartialEq + 'static,
{
    let (bs, ds) = (g.plays.clone(), h.plays.clone());
    let curry = move |((a, second), third): ((A, Table<B, C>), Table<(B, D), E>)| {
        let second = second.over(bs.iter())?;
        let mut third = third.over(bs.clone().pairs(ds.clone()).iter())?.into_iter();
        let mut row = || Table::new(ds.iter().zip(&mut third).map(|(d, (_, e))| (d, e)));
        Some((a, Table::new(second.into_iter().map(|(b, c)| (b, (c, row()))))))
    };
    let (bs, ds) = (g.plays.clone(), h.plays.clone());
    let uncurry = move |(a, rest): (A, Table<B, (C, Table<D, E>)>)| {
        let (mut second, mut third) = (Vec::new(), Vec::new());
        for (b, (c, row)) in rest.over(bs.iter())? {
            third.extend(row.over(ds.iter())?.into_iter().map(|(d, e)| ((b.clone(), d), e)));
            second.push((b, c));
        }
        Some(((a, Table::new(second)), Table::new(third)))
    };
    Isomorphism { forth: Arrow::new(curry, to_right), back: Arrow::new(uncurry, to_left) }
}

fn to_right<X, Y, Z>(((x, y), z): ((X, Y), Z)) -> (X, (Y, Z)) {
    (x, (y, z))
}

fn to_left<X, Y, Z>((x, (y, z)): (X, (Y, Z))) -> ((X, Y), Z) {
    ((x, y), z)
}

impl<'a, X, Y, Z, L> Strategic<'a, ((X, Y), Z), L>
where
    X: Clone + Send + Sync + 'a,
    Y: Clone + Send + Sync + 'a,
    Z: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    /// Regroups each result `((x, y), z)` as `(x, (y, z))`, which turns `(g * h) * k` into
    /// `g * (h * k)`, order included.
    pub fn associate_right(self) -> Strategic<'a, (X, (Y, Z)), L> {
        self.map(to_right)
    }
}

impl<'a, X, Y, Z, L> Strategic<'a, (X, (Y, Z)), L>
where
    X: Clone + Send + Sync + 'a,
    Y: Clone + Send + Sync + 'a,
    Z: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    /// Regroups each result `(x, (y, z))` as `((x, y), z)`: the inverse of
    /// [`associate_right`](Strategic::associate_right).
    pub fn associate_left(self) -> Strategic<'a, ((X, Y), Z), L> {
        self.map(to_left)
    }
}

impl<A, B, C, D> Clone for Arrow<A, B, C, D> {
    fn clone(&self) -> Self {
        Self { strategy: Arc::clone(&self.strategy), play: self.play }
    }
}

impl<A, B, C, D> Clone for Isomorphism<A, B, C, D> {
    fn clone(&self) -> Self {
        Self { forth: self.forth.clone(), back: self.back.clone() }
    }
}

impl<A, B, C, D> fmt::Debug for Isomorphism<A, B, C, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Isomorphism").finish_non_exhaustive()
    }
}
