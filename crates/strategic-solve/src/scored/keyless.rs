//! What a search has learnt of positions without keys.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use strategic_core::game::Position;

use super::bounds::Bounds;
use super::hashed::Hashed;
use crate::flat::{Digest, FACT_BITS, Flat};
use crate::lease::{Lease, Shared};
use crate::limits::Limits;
use crate::table::{Full, work};

/// A fact is two fields: `low` and `-high`, each as [`BIAS`] more. 0 is no bound.
const BITS: u32 = FACT_BITS / 2;
const BIAS: i64 = 1 << (BITS - 1);
const FIELD: u64 = (1 << BITS) - 1;

pub(super) struct Keyless<P> {
    small: Shared<Flat<P>>,
    /// Bounds too large for a field, and whether there has been one.
    large: Hashed<P>,
    has_large: AtomicBool,
    limits: Limits,
}

/// One thread's way to a [`Keyless`].
pub(super) struct Whole<'s, P> {
    pub(super) small: Lease<'s, Flat<P>>,
    all: &'s Keyless<P>,
}

impl<P: Position> Keyless<P> {
    pub(super) fn new(limits: &Limits) -> Self {
        let (small, has_large) = Default::default();
        Self { small, large: Hashed::new(&limits.memory), has_large, limits: limits.clone() }
    }

    pub(super) fn open(&self) -> Whole<'_, P> {
        Whole { small: self.small.lease(), all: self }
    }
}

impl<P: Position> Whole<'_, P> {
    #[inline]
    pub(super) fn read(&self, digest: Digest, at: &P) -> Bounds {
        let fact = self.small.read(digest, at);
        let decode = |code: u64| if code == 0 { -Bounds::INFINITY } else { code as i64 - BIAS };
        let small = Bounds { low: decode(fact >> BITS), high: -decode(fact & FIELD) };
        if self.all.has_large.load(Relaxed) { small.and(self.all.large.read(at)) } else { small }
    }

    /// Stores an answer to "at least `least`?" that took so many nodes to find. Returns whether the
    /// position is new.
    #[inline]
    pub(super) fn learn(
        &mut self,
        digest: Digest,
        at: &P,
        bound: i64,
        least: i64,
        nodes: u64,
    ) -> bool {
        if bound.abs() >= BIAS {
            self.all.has_large.store(true, Relaxed);
            return self.all.large.learn(at, Bounds::from_answer(bound, least), nodes);
        }
        let (code, shift) = if bound >= least { (BIAS + bound, BITS) } else { (BIAS - bound, 0) };
        let field = FIELD << shift;
        let add = |fact: u64| fact & !field | (fact & field).max((code as u64) << shift);
        loop {
            match self.small.learn(digest, at, work(nodes), add) {
                Ok(is_new) => return is_new,
                Err(Full) => self.small.alter(|small| small.make_room(digest, &self.all.limits)),
            };
        }
    }
}
