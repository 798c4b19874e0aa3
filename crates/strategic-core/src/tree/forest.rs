//! All the strategies of one program, with folds that can fail.

use std::sync::{Arc, Mutex};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;

use super::Strategic;
use super::index::{Indexed, too_much_memory};
use super::total::{Counted, Policy};
use super::unfolding::{ROOT, Unfolding, panicked};
use crate::count::{EXACT_DIGITS, as_exact, from_big};
use crate::{Count, Error, ErrorKind, Result, Watchdog};

/// The memory limit for the counts that are needed to decode an index. Each node stores its own
/// count, so a chain of huge counts takes quadratic memory.
const MAX_COUNT_BYTES: u64 = 2_000_000_000;

/// A program that is being folded. Clones share the work done so far. Once one fold has failed,
/// every later fold fails too.
pub struct Forest<'a, T, L>(Arc<Mutex<Result<State<'a, T, L>>>>);

pub(super) struct State<'a, T, L> {
    pub(super) indexed: Indexed<'a, T, L>,
    /// Set before any strategy with [`Pick::Smallest`] is handed out.
    pub(super) smallest: Policy,
}

/// Which of a node's strategies is meant.
#[derive(Clone)]
pub(super) enum Pick {
    Index(BigUint),
    Smallest,
}

/// One strategy of a [`Forest`].
pub struct Selection<'a, T, L> {
    pub(super) forest: Forest<'a, T, L>,
    pub(super) pick: Pick,
}

impl<'a, T, L> Forest<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    /// Prepares to fold `tree`. A fold gives up when the watchdog says so, or after `max_edges`
    /// distinct edges.
    pub fn new(tree: &Strategic<'a, T, L>, watchdog: Watchdog, max_edges: u64) -> Self {
        let indexed = Indexed::new(Unfolding::new(tree, watchdog, max_edges));
        Self(Arc::new(Mutex::new(Ok(State { indexed, smallest: Policy::default() }))))
    }
}

impl<'a, T, L> Forest<'a, T, L> {
    pub(super) fn with<R>(
        &self,
        work: impl FnOnce(&mut State<'a, T, L>) -> Result<R>,
    ) -> Result<R> {
        let mut state = self.0.lock().map_err(|_| panicked())?;
        let result = work(state.as_mut().map_err(|error| error.clone())?);
        // A fold that failed or panicked has left nodes half made, so nothing more may be asked.
        result.inspect_err(|error| *state = Err(error.clone()))
    }

    /// The number of strategies.
    pub fn count(&self) -> Result<Count> {
        self.with(|state| state.indexed.count(Counted::Strategies))
    }

    /// The number of leaves.
    pub fn count_plays(&self) -> Result<Count> {
        self.with(|state| state.indexed.count(Counted::Plays))
    }

    /// Strategy number `index`, if there is one. It does not run parts of the program that only
    /// later strategies need, and fails if the stored counts exceed 2 GB.
    pub fn nth(&self, index: BigUint) -> Result<Option<Selection<'a, T, L>>> {
        self.nth_within(index, MAX_COUNT_BYTES)
    }

    pub(super) fn nth_within(
        &self,
        index: BigUint,
        max_bytes: u64,
    ) -> Result<Option<Selection<'a, T, L>>> {
        let exists = self.with(|State { indexed, .. }| {
            let root = indexed.graph.follow(ROOT)?;
            indexed.has(root, &index, max_bytes)
        })?;
        Ok(exists.then(|| Selection { forest: self.clone(), pick: Pick::Index(index) }))
    }

    /// The first strategy with the fewest log entries, and among those the fewest plays.
    pub fn smallest(&self) -> Result<Option<Selection<'a, T, L>>> {
        self.with(|state| {
            if !state.indexed.root_is_viable()? {
                return Ok(None);
            }
            state.smallest = state.indexed.smallest()?;
            Ok(Some(Selection { forest: self.clone(), pick: Pick::Smallest }))
        })
    }

    /// An endless iterator of independent uniform samples, or an empty one if there is no strategy.
    /// The same seed gives the same samples. It fails at once if the number of strategies is not
    /// exact, or if the counts of all nodes together would exceed 2 GB.
    pub fn samples(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Selection<'a, T, L>>> + use<'a, T, L>> {
        let (forest, count) = (self.clone(), self.count_for_samples()?);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        Ok(std::iter::from_fn(move || forest.nth(below(&count, &mut random)?).transpose()))
    }

    /// Counts every node exactly, unless an estimate shows that this would exceed a limit. In that
    /// case it returns an error, but the forest can still be used.
    fn count_for_samples(&self) -> Result<BigUint> {
        const PURPOSE: &str = "a uniform sample";
        if !self.with(|state| state.indexed.root_is_viable())? {
            return Ok(BigUint::ZERO);
        }
        let estimate = self.with(|state| state.indexed.estimate())?;
        if estimate.digits > f64::from(EXACT_DIGITS + 1) {
            return Err(inexact(PURPOSE));
        }
        if estimate.bytes > MAX_COUNT_BYTES as f64 {
            return Err(too_much_memory(PURPOSE, MAX_COUNT_BYTES));
        }
        let count = self.with(|State { indexed, .. }| {
            let root = indexed.graph.follow(ROOT)?;
            indexed.count_all(root)
        })?;
        as_exact(&from_big(BigUint::clone(&count))).cloned().ok_or_else(|| inexact(PURPOSE))
    }
}

fn inexact(purpose: &str) -> Error {
    let cause = format!(
        "{purpose} needs the exact number of strategies, which is past the limit of {EXACT_DIGITS} digits"
    );
    Error::new(ErrorKind::Limit, cause).with_help("take a strategy by its index")
}

/// A uniform number below `bound`, by rejection.
fn below(bound: &BigUint, random: &mut ChaCha8Rng) -> Option<BigUint> {
    let bits = std::num::NonZero::new(bound.bits())?.get();
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    loop {
        random.fill_bytes(&mut bytes);
        let drawn = BigUint::from_bytes_le(&bytes) >> (bits.next_multiple_of(8) - bits);
        if drawn < *bound {
            return Some(drawn);
        }
    }
}

impl<'a, T, L> Selection<'a, T, L> {
    /// The strategy's number, counting from 0.
    pub fn index(&self) -> Result<Count> {
        match &self.pick {
            Pick::Index(index) => Ok(from_big(index.clone())),
            Pick::Smallest => {
                if !self.forest.count()?.is_exact() {
                    return Err(inexact("the smallest strategy's index"));
                }
                self.forest.with(|state| state.indexed.rank(&mut state.smallest)).map(from_big)
            }
        }
    }
}

impl<T, L> Clone for Forest<'_, T, L> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T, L> Clone for Selection<'_, T, L> {
    fn clone(&self) -> Self {
        Self { forest: self.forest.clone(), pick: self.pick.clone() }
    }
}
