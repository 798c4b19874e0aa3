//! All that the threads of one search have learnt, and one thread's way to it.
//!
//! A thread holds the table of classes open for as long as it works. One that needs the table to
//! grow raises a flag, and the others let go of it at their next step.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use strategic_core::game::{Position, Rules};
use strategic_core::{Key, Result};

use super::classes::{self, Classes, Fingerprint, Full};
use super::keyless::Keyless;
use super::{Cache, Known, exhaustive};
use crate::Limits;
use crate::checkpoint::Lists;
use strategic_core::system::MemoryLimit;

/// A third of one of 32 shards goes at a time, so this is the whole table 32 times over. A search that
/// needs more is mostly finding the same things again, and may never end.
const MAX_CULLS: usize = 32 * 3 * 32;

/// The name of the classes in a checkpoint.
const LIST: &str = "classes";

pub(super) struct Store<P> {
    classes: RwLock<Box<Classes>>,
    /// How many threads are waiting to grow the classes.
    growers: AtomicUsize,
    keyless: RwLock<Keyless<P>>,
    limit: MemoryLimit,
    /// How often a shard has forgotten during the present question.
    culls: AtomicUsize,
}

/// Where a part's knowledge is kept: with its class, or if it has no key under the part itself.
pub(super) type Slot = Option<Fingerprint>;

/// A thread's own part of a [`Memory`], which outlives one question.
pub(super) struct Recent<P> {
    cache: Cache<P>,
    key: Key,
    /// Whether some part had no key. Such parts bypass the cache.
    has_keyless: bool,
    /// How many such parts were searched, and how many of those searches were of one seen before.
    keyless_searches: u64,
    repeats: u64,
}

/// One thread's view of a [`Store`]. A thread must not have two of the same store at once.
pub(super) struct Memory<'s, P> {
    store: &'s Store<P>,
    /// `None` only while it waits for growth.
    classes: Option<RwLockReadGuard<'s, Box<Classes>>>,
    recent: &'s mut Recent<P>,
    /// The positions stored, and not yet reported.
    pub(super) stored: u64,
}

impl<P: Position> Store<P> {
    pub(super) fn new(limit: MemoryLimit) -> Self {
        let (classes, growers, culls) = Default::default();
        Self { classes, growers, keyless: RwLock::new(Keyless::new()), limit, culls }
    }

    pub(super) fn begin_question(&self) {
        self.culls.store(0, Relaxed);
    }

    /// Fails if the tables are too small to be of use.
    pub(super) fn check_turnover(&self) -> Result<()> {
        if self.culls.load(Relaxed) > MAX_CULLS { Err(self.limit.exceeded()) } else { Ok(()) }
    }

    /// [`Memory::save`], for a thread that does not have the store open.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        save(&read(&self.classes), lists)
    }

    pub(super) fn open<'s>(&'s self, recent: &'s mut Recent<P>) -> Memory<'s, P> {
        Memory { store: self, classes: Some(read(&self.classes)), recent, stored: 0 }
    }
}

impl<P: Position> Recent<P> {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            cache: Cache::new(limits.memory.limit() / 16 / limits.threads),
            key: Key::new(),
            has_keyless: false,
            keyless_searches: 0,
            repeats: 0,
        }
    }
}

fn save(classes: &Classes, lists: &mut Lists<'_, '_>) -> Result<()> {
    lists.write(LIST, classes.records())
}

#[inline]
fn read<T>(lock: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    lock.read().unwrap_or_else(PoisonError::into_inner)
}

impl<P: Position> Memory<'_, P> {
    #[inline]
    fn classes(&self) -> &Classes {
        self.classes.as_ref().expect("the table is open between steps")
    }

    /// What this thread last knew of the part. It is cheap, and may be less than is known.
    #[inline]
    pub(super) fn recall(&self, part: &P) -> Known {
        self.recent.cache.get(part)
    }

    /// Shows `visit` each of `parts` with what is cheap to learn of it.
    #[inline]
    pub(super) fn recall_each<X>(&self, parts: &[(X, P)], mut visit: impl FnMut(usize, Known)) {
        let Recent { cache, has_keyless, .. } = &*self.recent;
        if *has_keyless {
            let keyless = read(&self.store.keyless);
            for (i, (_, part)) in parts.iter().enumerate() {
                visit(i, keyless.read(part).and(cache.get(part)));
            }
            return;
        }
        parts.iter().for_each(|(_, part)| cache.prefetch(part));
        parts.iter().enumerate().for_each(|(i, (_, part))| visit(i, cache.get(part)));
    }

    /// Keeps what is known of a part at hand for [`recall`](Self::recall).
    #[inline]
    pub(super) fn note(&mut self, part: &P, known: Known) {
        self.recent.cache.insert(part, known);
    }

    /// The part's slot, which takes its canonical key.
    #[inline]
    pub(super) fn slot(&mut self, game: &dyn Rules<P>, part: &P) -> Slot {
        self.recent.key.clear();
        let slot =
            game.canonical(part, &mut self.recent.key).then(|| Fingerprint::of(&self.recent.key));
        self.prefetch(slot);
        slot
    }

    #[inline]
    pub(super) fn prefetch(&mut self, slot: Slot) {
        match slot {
            Some(fingerprint) => self.classes().prefetch(fingerprint),
            None => self.recent.has_keyless = true,
        }
    }

    /// All that is known of a part.
    #[inline]
    pub(super) fn read(&self, slot: Slot, part: &P) -> Known {
        match slot {
            Some(fingerprint) => self.classes().read(fingerprint),
            None => read(&self.store.keyless).read(part),
        }
    }

    /// Like [`read`](Self::read), and keeps it at hand.
    #[inline]
    pub(super) fn fetch(&mut self, slot: Slot, part: &P) -> Known {
        let known = self.read(slot, part);
        if slot.is_some() && known != Known::NOTHING {
            self.note(part, known);
        }
        known
    }

    /// Adds to what is known of a part, which took so much work.
    #[inline]
    pub(super) fn learn(&mut self, slot: Slot, part: &P, news: Known, work: u8) {
        let Some(fingerprint) = slot else {
            let mut keyless = self.store.keyless.write().unwrap_or_else(PoisonError::into_inner);
            if keyless.free_a_slot(part, &self.store.limit) {
                self.store.culls.fetch_add(1, Relaxed);
            }
            let is_new = keyless.learn(part, news, work);
            self.recent.keyless_searches += 1;
            self.recent.repeats += u64::from(!is_new);
            return self.stored += u64::from(is_new);
        };
        self.note(part, news);
        self.learn_class(fingerprint, news, work);
    }

    #[inline]
    pub(super) fn learn_class(&mut self, fingerprint: Fingerprint, news: Known, work: u8) {
        self.give_way();
        loop {
            match self.classes().learn(fingerprint, news, work) {
                Ok(is_new) => return self.stored += u64::from(is_new),
                Err(Full) => self.grow(fingerprint),
            }
        }
    }

    /// Writes the classes. A part with no key has no spelling, so it is left out.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        save(self.classes(), lists)
    }

    pub(super) fn load(&mut self, list: &[u8], records: &[u8]) {
        classes::from_records(if list == LIST.as_bytes() { records } else { &[] })
            .for_each(|(class, known, work)| self.learn_class(class, known, work));
    }

    /// Whether parts without keys are often searched again, for one value after another. Nimbers
    /// are then high, proofs hold most positions, and it is quicker to solve each position once.
    #[inline]
    pub(super) fn is_repetitive(&self) -> bool {
        self.recent.keyless_searches > 4096
            && 3 * self.recent.repeats > self.recent.keyless_searches
    }

    /// The nimber of a part without a key, from those of all the positions that can follow it.
    pub(super) fn exhaust(
        &mut self,
        game: &dyn Rules<P>,
        limits: &Limits,
        part: &P,
    ) -> Result<u64> {
        let mut keyless = self.store.keyless.write().unwrap_or_else(PoisonError::into_inner);
        exhaustive::nimber(game, limits, &mut keyless, part)
    }

    /// Lets the table grow, if another thread is waiting for that.
    #[inline]
    pub(super) fn give_way(&mut self) {
        if self.store.growers.load(Relaxed) > 0 {
            self.classes = None;
            while self.store.growers.load(Relaxed) > 0 {
                std::thread::yield_now();
            }
            self.classes = Some(read(&self.store.classes));
        }
    }

    #[cold]
    fn grow(&mut self, fingerprint: Fingerprint) {
        self.classes = None;
        self.store.growers.fetch_add(1, Relaxed);
        let mut classes = self.store.classes.write().unwrap_or_else(PoisonError::into_inner);
        self.store
            .culls
            .fetch_add(classes.free_a_slot(fingerprint, &self.store.limit).into(), Relaxed);
        drop(classes);
        self.store.growers.fetch_sub(1, Relaxed);
        self.classes = Some(read(&self.store.classes));
    }
}
