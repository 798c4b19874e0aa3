//! The files and the texts of a family of games, each read once.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use strategic_core::Result;

use crate::game::{Format, Source};

/// The most that are kept. A game has at most half as many.
const MAX_KEPT: usize = 32;

/// A path, or the rules themselves with their format.
type Name = (Option<Format>, String);
type Kept = Mutex<HashMap<Name, Arc<Source>>>;

/// Where games get their rules. By default each game reads its own. Clones share what is kept.
#[derive(Clone, Default)]
pub struct Sources(Option<Arc<Kept>>);

impl Sources {
    /// Sources that are kept, so that games of one script can share their positions. Such games must not
    /// be proved or checked.
    pub fn shared() -> Self {
        Self(Some(Arc::default()))
    }

    /// The source of that name, which `read` gives if it is not kept.
    #[inline]
    pub fn get(
        &self,
        name: Name,
        read: impl FnOnce(String) -> Result<Source>,
    ) -> Result<Arc<Source>> {
        let Some(kept) = &self.0 else { return read(name.1).map(Arc::new) };
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(source) = kept.get(&name) {
            return Ok(Arc::clone(source));
        }
        if kept.len() == MAX_KEPT {
            kept.clear();
        }
        let source = Arc::new(read(name.1.clone())?.shared());
        kept.insert(name, Arc::clone(&source));
        Ok(source)
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sources").field("is_shared", &self.0.is_some()).finish()
    }
}
