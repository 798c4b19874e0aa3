//! The classes that a finished search leaves to the next one.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::classes::Classes;

/// A table, with what identifies the meaning of its keys.
type Legacy = (Arc<str>, Classes);

/// The latest table. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Inheritance(Arc<Mutex<Option<Legacy>>>);

impl Inheritance {
    /// The table, if its keys are these. Any other is dropped, to free its memory.
    pub(super) fn take(&self, keys: &str) -> Option<Classes> {
        let left = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        left.filter(|(own, _)| **own == *keys).map(|(_, classes)| classes)
    }

    pub(super) fn leave(&self, keys: Arc<str>, classes: Classes) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((keys, classes));
    }
}

impl fmt::Debug for Inheritance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inheritance").finish_non_exhaustive()
    }
}
