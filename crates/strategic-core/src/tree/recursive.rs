//! Recursion with sharing.

use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use super::Strategic;
use super::machine::Identity;
use super::machine::Node;
use crate::stack::Link;

type Call<'a, K, T, L> = dyn Fn(K) -> Strategic<'a, T, L> + Send + Sync + 'a;

/// The function that [`recursive`] is defining. Call it as `recur(key)`.
///
/// It is not `Copy`, so each `move` closure that calls it needs its own clone: write
/// `let recur = recur.clone();` before the closure. Cloning is cheap.
pub struct Recur<'a, K, T, L = ()>(Link<Arc<Call<'a, K, T, L>>>);

/// Defines a recursive program. The result is `body(recur, key)`, where calling `recur(k)` gives
/// the same program for the key `k`.
///
/// Each key is evaluated once, however many plays reach it. So the key must include everything that
/// the program depends on: for a game, the position and whose turn it is. No key may lead back to
/// itself.
///
/// The work is shared only where `recur(k)` is the last step of the body. If another step follows,
/// as in `recur(k).map(f)`, the key is evaluated again for each path that reaches it. Adding steps
/// after the whole `recursive(…)` does not affect the sharing.
pub fn recursive<'a, K, T, L, F>(key: K, body: F) -> Strategic<'a, T, L>
where
    K: Clone + Eq + Hash + Send + Sync + 'a,
    T: 'a,
    L: 'a,
    F: Fn(Recur<'a, K, T, L>, K) -> Strategic<'a, T, L> + Send + Sync + 'a,
{
    call(Arc::new(Definition { body, numbers: Mutex::default() }), key)
}

/// The table holds numbers instead of trees. Trees point to the table, so storing them in it would
/// make a reference cycle that is never freed.
struct Definition<K, F> {
    body: F,
    numbers: Mutex<HashMap<K, usize>>,
}

fn call<'a, K, T, L, F>(definition: Arc<Definition<K, F>>, key: K) -> Strategic<'a, T, L>
where
    K: Clone + Eq + Hash + Send + Sync + 'a,
    T: 'a,
    L: 'a,
    F: Fn(Recur<'a, K, T, L>, K) -> Strategic<'a, T, L> + Send + Sync + 'a,
{
    let identity = {
        let mut numbers = definition.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = numbers.len();
        Identity::within(&definition, *numbers.entry(key.clone()).or_insert(fresh))
    };
    let unfold = move || {
        let own = Arc::clone(&definition);
        let recur = Recur(Link::new(Arc::new(move |key| call(Arc::clone(&own), key))));
        (definition.body)(recur, key.clone())
    };
    Node::Defer(Some(identity), Box::new(unfold)).into_tree()
}

impl<'a, K, T, L> Recur<'a, K, T, L> {
    /// Returns a closure that calls a clone of this function, for use in
    /// `tree.and_then(recur.to_fn())`.
    pub fn to_fn(&self) -> impl Fn(K) -> Strategic<'a, T, L> + Send + Sync + use<'a, K, T, L> {
        let recur = self.clone();
        move |key| (*recur)(key)
    }
}

impl<'a, K, T, L> Deref for Recur<'a, K, T, L> {
    type Target = dyn Fn(K) -> Strategic<'a, T, L> + Send + Sync + 'a;

    fn deref(&self) -> &Self::Target {
        &**self.0
    }
}

impl<K, T, L> Clone for Recur<'_, K, T, L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, T, L> fmt::Debug for Recur<'_, K, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recur").finish_non_exhaustive()
    }
}
