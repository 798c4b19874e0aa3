//! The dictionary that minimax threads through, and three of them.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

/// A dictionary as a value: [`insert`](Self::insert) takes one and returns the next.
///
/// **Law:** `get` gives what was last inserted for the key, or `None`. Forgetting costs time and
/// changes no answer.
pub trait Memory<K, V>: Sized {
    /// The memory that holds nothing.
    fn empty() -> Self;
    /// The value of `key`, if it is remembered.
    fn get(&self, key: &K) -> Option<V>;
    /// This memory with one entry more.
    #[must_use]
    fn insert(self, key: K, value: V) -> Self;
    /// How much it holds.
    fn stats(&self) -> Stats;
}

/// How much a [`Memory`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    size: usize,
    depth: Option<usize>,
}

impl Stats {
    /// Those of a memory with `size` entries.
    pub fn new(size: usize) -> Self {
        Self { size, depth: None }
    }

    /// Adds the depth of a tree: the most entries that one look-up meets.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// The number of entries.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The depth, if the memory tells it.
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "size {}", self.size)?;
        self.depth.map_or(Ok(()), |depth| write!(f, ", depth {depth}"))
    }
}

/// A persistent ordered map, on `im::OrdMap`. A clone takes constant time, shares its entries, and
/// stays as it was whatever is inserted later.
#[derive(Clone)]
pub struct Persistent<K, V>(im::OrdMap<K, V>);

impl<K: Ord + Clone, V: Clone> Memory<K, V> for Persistent<K, V> {
    fn empty() -> Self {
        Self(im::OrdMap::new())
    }

    fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    fn insert(mut self, key: K, value: V) -> Self {
        self.0.insert(key, value);
        self
    }

    fn stats(&self) -> Stats {
        Stats::new(self.0.len())
    }
}

impl<K: Ord + fmt::Debug, V: fmt::Debug> fmt::Debug for Persistent<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Persistent").field(&self.0).finish()
    }
}

/// A hash table, changed in place. A clone copies every entry.
#[derive(Clone, Debug)]
pub struct Hashed<K, V>(HashMap<K, V>);

impl<K: Eq + Hash, V: Clone> Memory<K, V> for Hashed<K, V> {
    fn empty() -> Self {
        Self(HashMap::new())
    }

    fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    fn insert(mut self, key: K, value: V) -> Self {
        self.0.insert(key, value);
        self
    }

    fn stats(&self) -> Stats {
        Stats::new(self.0.len())
    }
}

/// Remembers nothing, so that a search with it is plain minimax.
pub struct Forgetful<K, V>(PhantomData<fn(K) -> V>);

impl<K, V> Memory<K, V> for Forgetful<K, V> {
    fn empty() -> Self {
        Self(PhantomData)
    }

    fn get(&self, _: &K) -> Option<V> {
        None
    }

    fn insert(self, _: K, _: V) -> Self {
        self
    }

    fn stats(&self) -> Stats {
        Stats::new(0)
    }
}

impl<K, V> Clone for Forgetful<K, V> {
    fn clone(&self) -> Self {
        Self::empty()
    }
}

impl<K, V> fmt::Debug for Forgetful<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Forgetful")
    }
}
