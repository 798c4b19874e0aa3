//! A memo table that takes isomorphic positions for one where the game can tell.

use hashbrown::HashMap;
use strategic_core::{Game, Key};

/// What a position is remembered by. Either way it is compared whole, never by a hash.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Class<P> {
    Keyed(Key),
    Alone(P),
}

impl<P: Clone> Class<P> {
    pub(crate) fn of<G: Game<Position = P>>(game: &G, at: &P) -> Self {
        let mut key = Key::new();
        if game.canonical(at, &mut key) { Self::Keyed(key) } else { Self::Alone(at.clone()) }
    }
}

pub(crate) type Table<P, V> = HashMap<Class<P>, V>;
