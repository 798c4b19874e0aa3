//! Facts that a search starts from.

use strategic_core::Key;

use super::Known;
use crate::classes::Fingerprint;

/// Facts about classes of parts, all under keys that mean the same.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownFacts(pub(super) Vec<(Fingerprint, Known)>);

impl KnownFacts {
    /// Adds that the parts with this key have this nimber, or have not.
    pub(crate) fn add(&mut self, key: &Key, nimber: u64, has: bool) {
        let known = if has { Known::exactly(nimber) } else { Some(Known::not(nimber)) };
        let known = known.filter(|&known| known != Known::NOTHING);
        self.0.extend(known.map(|known| (Fingerprint::of(key), known)));
    }
}
