//! Keys for positions that are plain integers, so that a game with no hooks can have a checkpoint.
//!
//! Of any other type only `Hash` could tell the contents, and that may leave some out.

use std::any::Any;

use strategic_core::{Bits, Game, Key};

/// The first word of each such key, which keeps them apart from those that the game gives itself.
const MARK: u64 = u64::from_be_bytes(*b"position");

/// The same game, but if the flag is set, a plain position that has no key is its own.
pub(crate) struct PlainKeys<G>(pub(crate) G, pub(crate) bool);

impl<G: Game> Game for PlainKeys<G> {
    type Position = G::Position;
    type Move = G::Move;

    strategic_core::forward!(self => self.0; start name moving_but_keys ending unchanged);

    fn canonical(&self, at: &G::Position, key: &mut Key) -> bool {
        self.0.canonical(at, key) || self.1 && write(at, key)
    }
}

/// Whether the position is plain: an integer, or a tuple, array or vector of one type of them. A
/// tuple may end in a `bool`.
#[inline]
pub(crate) fn write<P: Any>(at: &P, key: &mut Key) -> bool {
    let mut put = |words: &mut dyn Iterator<Item = u64>| {
        key.clear();
        key.extend([MARK].into_iter().chain(words));
        true
    };
    let at: &dyn Any = at;
    macro_rules! plain {
        (@ $type:ty, $pattern:pat => $($field:ident)*) => {
            if let Some(&$pattern) = at.downcast_ref::<$type>() {
                return put(&mut [$($field as u64),*].into_iter());
            }
        };
        (list $($type:ty),*) => {$(
            if let Some(list) = at.downcast_ref::<$type>() {
                return put(&mut list.iter().map(|&item| item as u64));
            }
        )*};
        ($($T:ident)*) => {$(
            plain!(@ $T, a => a);
            plain!(@ ($T, bool), (a, b) => a b);
            plain!(@ ($T, $T), (a, b) => a b);
            plain!(@ ($T, $T, bool), (a, b, c) => a b c);
            plain!(@ ($T, $T, $T), (a, b, c) => a b c);
            plain!(list [$T; 2], [$T; 3], [$T; 4], Vec<$T>);
        )*};
    }
    plain!(u8 u16 u32 u64 usize i8 i16 i32 i64);
    at.downcast_ref::<u128>()
        .is_some_and(|&at| put(&mut [at as u64, (at >> 64) as u64].into_iter()))
}

/// The position as a number, if it is an unsigned integer, or one word as a script's is.
#[inline(always)]
pub(crate) fn number<P: Any>(at: &P) -> Option<u64> {
    let at: &dyn Any = at;
    (at.downcast_ref::<u64>().copied())
        .or_else(|| at.downcast_ref::<usize>().map(|&at| at as u64))
        .or_else(|| at.downcast_ref::<u32>().map(|&at| at.into()))
        .or_else(|| at.downcast_ref::<u16>().map(|&at| at.into()))
        .or_else(|| at.downcast_ref::<Bits<1>>().map(|at| at.words()[0]))
}
