//! What the admitted facts say of a position, as the sum of its parts.

use strategic_core::Cancel;
use strategic_core::game::{Position, Rules};

use super::facts::{Facts, Found};
use super::heaps::HeapValues;
use super::{Trust, Trusted};

/// All that has been shown so far.
pub(super) struct Shown<'g, P: Position> {
    game: &'g dyn Rules<P>,
    /// Which revision of the game's parts the proof uses.
    pub(super) revision: u32,
    pub(super) facts: Facts<P>,
    pub(super) heaps: HeapValues,
    /// What it rests on. Keys and the `heaps` hook are used only once they are here.
    pub(super) trusted: Trusted,
    parts: Vec<P>,
    /// Once this is used nothing is known, so that no fact follows and the check ends.
    cancel: Cancel,
}

/// What is known of a sum.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Is(u64),
    /// The XOR of all parts but one, and the `Not`s of that one.
    AllBut(u64, Found),
    Unknown,
}

impl<'g, P: Position> Shown<'g, P> {
    pub(super) fn new(game: &'g dyn Rules<P>, revision: u32, cancel: Cancel) -> Self {
        let (facts, heaps) = (Facts::new(), HeapValues::default());
        Self { game, revision, facts, heaps, trusted: Trusted::MOVES, parts: Vec::new(), cancel }
    }

    #[inline]
    pub(super) fn value(&mut self, position: &P) -> Value {
        let Self { game, revision, facts, heaps, trusted, parts, cancel } = self;
        if cancel.is_cancelled() {
            return Value::Unknown;
        }
        parts.clear();
        game.revised_parts(*revision, position, parts);
        if !trusted.has(Trust::Parts) && parts[..] != *std::slice::from_ref(position) {
            *trusted = trusted.with(Trust::Parts);
        }
        let (mut sum, mut open) = (0, None);
        for part in parts.iter() {
            let found = facts.find(*game, part, trusted.has(Trust::Symmetry));
            let nimber = found.and_then(Found::nimber).or_else(|| {
                let own = trusted.has(Trust::Heaps).then(|| game.heaps(part))??;
                heaps.nimber(own, trusted)
            });
            match nimber {
                _ if cancel.is_cancelled() => return Value::Unknown,
                Some(nimber) => sum ^= nimber,
                None if found.is_some() && open.is_none() => open = found,
                None => return Value::Unknown,
            }
        }
        open.map_or(Value::Is(sum), |found| Value::AllBut(sum, found))
    }

    /// Whether a sum of this value is shown not to have this nimber.
    #[inline]
    pub(super) fn differs(&self, value: Value, nimber: u64) -> bool {
        match value {
            Value::Is(own) => own != nimber,
            Value::AllBut(rest, open) => self.facts.rules_out(open, rest ^ nimber),
            Value::Unknown => false,
        }
    }
}
