//! All that the threads of one search have learnt, and one thread's way to it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use strategic_core::game::{Position, Rules};
use strategic_core::{Key, Result};

use super::whole::Whole;
use super::{Cache, Inheritance, Known};
use crate::Limits;
use crate::checkpoint::Lists;
use crate::classes::{self, Classes, Fingerprint, MAX_CULLS};
use crate::flat;
use crate::lease::{Lease, Shared};
use crate::table::Full;

/// The name of the classes in a checkpoint.
const LIST: &str = "classes";

struct Tables<P> {
    classes: Classes,
    whole: Whole<P>,
    /// Where the classes go in the end, with what identifies their keys.
    heir: Option<(Inheritance, Arc<str>)>,
}

impl<P> Default for Tables<P> {
    fn default() -> Self {
        Self { classes: Classes::default(), whole: Whole::default(), heir: None }
    }
}

impl<P> Drop for Tables<P> {
    fn drop(&mut self) {
        if let Some((inheritance, keys)) = self.heir.take() {
            inheritance.leave(keys, std::mem::take(&mut self.classes));
        }
    }
}

pub(super) struct Store<P> {
    tables: Shared<Box<Tables<P>>>,
    limits: Limits,
    /// How many threads are in an exhaustive pass.
    pub(super) passes: AtomicUsize,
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
    /// How many parts with no key or a plain one were searched, and how many of those searches were
    /// of one seen before.
    keyless_searches: u64,
    repeats: u64,
    /// The highest nimber that they found.
    highest: u64,
}

/// One thread's view of a [`Store`]. A thread must not have two of the same store at once.
pub(super) struct Memory<'s, P> {
    store: &'s Store<P>,
    tables: Lease<'s, Box<Tables<P>>>,
    recent: &'s mut Recent<P>,
    /// The positions stored, and not yet reported.
    pub(super) stored: u64,
}

impl<P: Position> Store<P> {
    pub(super) fn new(limits: Limits) -> Self {
        let (tables, passes, culls) = Default::default();
        Self { tables, limits, passes, culls }
    }

    pub(super) fn inherit(&mut self, inheritance: &Inheritance, keys: &Arc<str>) {
        self.tables.lease().alter(|tables| {
            inheritance.take(keys).into_iter().for_each(|classes| tables.classes = classes);
            tables.heir = Some((inheritance.clone(), Arc::clone(keys)));
        });
    }

    pub(super) fn begin_question(&self) {
        self.culls.store(0, Relaxed);
    }

    /// Fails if the tables are too small to be of use.
    pub(super) fn check_turnover(&self) -> Result<()> {
        if self.culls.load(Relaxed) > MAX_CULLS {
            Err(self.limits.memory.exceeded())
        } else {
            Ok(())
        }
    }

    /// [`Memory::save`], for a thread that does not have the store open.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        save(&self.tables.lease().classes, lists)
    }

    pub(super) fn open<'s>(&'s self, recent: &'s mut Recent<P>) -> Memory<'s, P> {
        Memory { store: self, tables: self.tables.lease(), recent, stored: 0 }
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
            highest: 0,
        }
    }
}

fn save(classes: &Classes, lists: &mut Lists<'_, '_>) -> Result<()> {
    lists.write(LIST, classes.records())
}

impl<P: Position> Memory<'_, P> {
    #[inline]
    fn classes(&self) -> &Classes {
        &self.tables.classes
    }

    #[inline]
    pub(super) fn whole(&self) -> &Whole<P> {
        &self.tables.whole
    }

    /// Gets ready for an exhaustive pass from this position.
    pub(super) fn begin_pass(&mut self, at: &P) {
        if self.whole().would_index(at) {
            self.tables.alter(|tables| tables.whole.index(&self.store.limits));
        }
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
            parts.iter().for_each(|(_, part)| self.whole().prefetch(part));
            for (i, (_, part)) in parts.iter().enumerate() {
                visit(i, self.whole().read(part).and(cache.get(part)));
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
            None => self.whole().read(part),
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
        let is_new = match slot {
            Some(fingerprint) => {
                self.note(part, news);
                self.learn_class(fingerprint, news, work)
            }
            None => self.learn_whole(part, news, work),
        };
        self.stored += u64::from(is_new && slot.is_none());
        if self.is_plain(slot) {
            self.recent.keyless_searches += 1;
            self.recent.highest = self.recent.highest.max(news.nimber().unwrap_or(0));
            self.recent.repeats += u64::from(!is_new);
        }
    }

    /// Says whether the position is new.
    #[inline]
    pub(super) fn learn_whole(&mut self, part: &P, news: Known, work: u8) -> bool {
        loop {
            match self.tables.whole.learn(part, news, work) {
                Ok(is_new) => return is_new,
                Err(Full) => {
                    let limits = &self.store.limits;
                    if self.tables.alter(|tables| tables.whole.make_room(part, limits)) {
                        self.store.culls.fetch_add(32 / flat::SHARDS, Relaxed);
                    }
                }
            }
        }
    }

    /// Says whether the class is new.
    #[inline]
    pub(super) fn learn_class(&mut self, fingerprint: Fingerprint, news: Known, work: u8) -> bool {
        self.give_way();
        loop {
            match self.classes().learn(fingerprint, news, work) {
                Ok(is_new) => {
                    self.stored += u64::from(is_new);
                    return is_new;
                }
                Err(Full) => {
                    let limit = &self.store.limits.memory;
                    let has_forgotten =
                        self.tables.alter(|tables| tables.classes.free_a_slot(fingerprint, limit));
                    self.store.culls.fetch_add(has_forgotten.into(), Relaxed);
                }
            }
        }
    }

    /// Writes the classes. A part with no key has no spelling, so it is left out.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        save(self.classes(), lists)
    }

    pub(super) fn load(&mut self, list: &[u8], records: &[u8]) {
        let records = if list == LIST.as_bytes() { records } else { &[] };
        for (class, known, work) in classes::from_records(records) {
            self.learn_class(class, known, work);
        }
    }

    #[inline]
    pub(super) fn is_plain(&self, slot: Slot) -> bool {
        slot.is_none() || self.store.limits.has_plain_keys
    }

    /// Whether parts such as this are often searched again, for one value after another, or are
    /// `expected` to be. Nimbers are then high, proofs hold most positions, and it is quicker to solve
    /// each position once, unless the table is too small for them all.
    #[inline]
    pub(super) fn suits_a_pass(&self, slot: Slot, expected: bool) -> bool {
        let Recent { keyless_searches, repeats, highest, .. } = *self.recent;
        // The higher the nimbers, the more repeats are still to come.
        self.is_plain(slot)
            && (expected
                || keyless_searches > 4096 && highest.clamp(3, 16) * repeats > keyless_searches)
            && self.store.culls.load(Relaxed) == 0
    }

    /// Lets a table grow, if another thread is waiting for that.
    #[inline]
    pub(super) fn give_way(&mut self) {
        self.tables.give_way();
    }
}
