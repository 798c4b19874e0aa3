//! What the searches' tables have in common.

use hashbrown::HashMap;
use strategic_core::{Game, Key};

/// What a position is remembered by. Either way it is compared whole, never by a hash.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Class<P> {
    /// All the positions with this key.
    Keyed(Key),
    /// One that has none.
    Alone(P),
}

impl<P: Clone> Class<P> {
    /// That of a position.
    pub fn of<G: Game<Position = P>>(game: &G, at: &P) -> Self {
        let mut key = Key::new();
        if game.canonical(at, &mut key) { Self::Keyed(key) } else { Self::Alone(at.clone()) }
    }
}

/// A memo table that takes isomorphic positions for one where the game can tell.
pub(crate) type Table<P, V> = HashMap<Class<P>, V>;

/// 128 bits that stand for a key too long to store.
#[inline]
pub(crate) fn fingerprint(key: &Key) -> u128 {
    twox_hash::XxHash3_128::oneshot(bytemuck::cast_slice(key.words()))
}

/// Starts loading what is seldom in the processor's caches.
#[inline]
pub(crate) fn prefetch<T>(thing: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "waiting for memory was a third of a search's time")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(thing).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = thing;
}
