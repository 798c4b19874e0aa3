//! The worlds of a puzzle. They are numbered, and facts and knowledge are tables indexed by those
//! numbers.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// All the ways that things might be, as far as anyone can tell at the start. Cloning is cheap.
///
/// Facts and knowledge belong to the `Worlds` that they were made from, and to its clones.
/// Combining facts or knowledge from two different `Worlds` panics.
pub struct Worlds<W>(Arc<Numbered<W>>);

struct Numbered<W> {
    list: Vec<W>,
    numbers: HashTable<usize>,
}

fn hash(world: &impl Hash) -> u64 {
    FixedState::default().hash_one(world)
}

impl<W: Eq + Hash> Worlds<W> {
    /// The given worlds, in the given order. Duplicates are dropped.
    pub fn new(worlds: impl IntoIterator<Item = W>) -> Self {
        let (mut list, mut numbers) = (Vec::<W>::new(), HashTable::new());
        for world in worlds {
            let entry = numbers.entry(hash(&world), |&i| list[i] == world, |&i| hash(&list[i]));
            if let Entry::Vacant(entry) = entry {
                entry.insert(list.len());
                list.push(world);
            }
        }
        Self(Arc::new(Numbered { list, numbers }))
    }

    pub(crate) fn number(&self, world: &W) -> Option<usize> {
        self.0.numbers.find(hash(world), |&i| self.0.list[i] == *world).copied()
    }
}

impl<W> Worlds<W> {
    /// The number of worlds.
    pub fn len(&self) -> usize {
        self.0.list.len()
    }

    /// Whether there are no worlds.
    pub fn is_empty(&self) -> bool {
        self.0.list.is_empty()
    }

    /// The worlds, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &W> {
        self.0.list.iter()
    }

    #[track_caller]
    pub(crate) fn assert_same(&self, other: &Self) {
        assert!(Arc::ptr_eq(&self.0, &other.0), "these were made from different `Worlds`");
    }
}

impl<W> Clone for Worlds<W> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<W: fmt::Debug> fmt::Debug for Worlds<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
