//! What searches start from: facts from proofs of other games with the same rules, and the nimbers of
//! heaps that earlier searches have computed.

use std::collections::BTreeSet;
use std::sync::Arc;

use hashbrown::HashMap;
use strategic_core::game::{AnyPosition, Erased, Identity};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Key, Result};
use strategic_proof::check::Observer;

use crate::heaps::Sequences;
use crate::nimber::{Inheritance, KnownFacts};

/// What earlier proofs and searches have established.
#[derive(Clone, Debug, Default)]
pub struct Reused {
    rules: BTreeSet<Arc<str>>,
    facts: HashMap<Arc<str>, KnownFacts>,
    /// Clones share these.
    pub(crate) sequences: Sequences,
    pub(crate) inheritance: Option<Inheritance>,
}

struct Collector<'c> {
    game: &'c Erased,
    facts: &'c mut HashMap<Arc<str>, KnownFacts>,
    key: Key,
}

impl Observer<AnyPosition> for Collector<'_> {
    fn admitted(&mut self, part: &AnyPosition, nimber: u64, has: bool) {
        self.key.clear();
        if let Some(Identity { keys, .. }) = self.game.search_key(part, &mut self.key) {
            self.facts.entry(Arc::clone(keys)).or_default().add(&self.key, nimber, has);
        }
    }
}

impl Reused {
    /// Adds the facts that `verify` shows its observer, as it checks a proof of `game`.
    pub fn add(
        mut self,
        game: &Erased,
        verify: impl FnOnce(&mut dyn Observer<AnyPosition>) -> Result<()>,
    ) -> Result<Self> {
        verify(&mut Collector { game, facts: &mut self.facts, key: Key::new() })?;
        self.rules.extend(game.identities().into_iter().map(|identity| identity.rules.clone()));
        Ok(self)
    }

    /// From now on, each nimber search hands its classes on to the next one whose keys mean the same.
    #[must_use]
    pub fn handing_on(self) -> Self {
        Self { inheritance: Some(Inheritance::default()), ..self }
    }

    /// Whether some proof has these rules, and the facts that serve their search.
    pub(crate) fn of(&self, identity: &Identity) -> (bool, Option<&KnownFacts>) {
        (self.rules.contains(&identity.rules), self.facts.get(&identity.keys))
    }

    /// The error for a game whose rules no proof has: the user has surely named the wrong file.
    pub(crate) fn refusal(&self) -> Option<Error> {
        let cause = format!(
            "the proof to reuse is about normal-play `{}`, and this game has other rules or another convention",
            clipped(self.rules.first()?)
        );
        Some(Error::new(ErrorKind::Input, cause).with_help("leave the proof out"))
    }
}
