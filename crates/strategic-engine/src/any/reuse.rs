//! Facts from proofs of other games with the same rules.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use strategic_core::Key;
use strategic_core::text::clipped;
use strategic_proof::check::Observer;
use strategic_solve::prove::Facts;
use strategic_solve::{Lessons, NimberOracle};

use super::{AnyGame, AnyPosition};
use crate::{Error, ErrorKind, Form, Proof, Result, Verifier};

/// Which games one search's facts carry over to.
#[derive(Clone, Debug)]
pub(super) struct Kinship {
    /// Games with the same rules have the same text here.
    rules: Arc<str>,
    /// Games whose keys mean the same have the same text here.
    pub(super) keys: Arc<str>,
}

impl Kinship {
    /// For a game that is kin only to itself.
    pub(super) fn only(name: &str) -> Self {
        Self { rules: name.into(), keys: name.into() }
    }

    /// For the built-in game of that name.
    pub(super) fn of_atom(name: &str) -> Self {
        let (rules, shares_keys) = strategic_games::catalog::rules_of(name);
        Self { rules: rules.into(), keys: if shares_keys { rules } else { name }.into() }
    }
}

/// What the proofs given so far have established.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reused {
    rules: BTreeSet<Arc<str>>,
    lessons: HashMap<Arc<str>, Lessons>,
}

struct Collector<'c> {
    game: &'c AnyGame,
    reused: &'c mut Reused,
    key: Key,
}

impl Observer<AnyPosition> for Collector<'_> {
    fn admitted(&mut self, part: &AnyPosition, nimber: u64, has: bool) {
        self.key.clear();
        if let Some(kinship) = self.game.rules.search_key(part, &mut self.key) {
            self.reused
                .lessons
                .entry(kinship.keys.clone())
                .or_default()
                .add(&self.key, nimber, has);
        }
    }
}

impl Reused {
    /// Verifies a proof, and keeps its facts.
    pub(crate) fn add(mut self, game: &AnyGame, proof: &Proof) -> Result<Self> {
        if proof.form() != Form::Nimbers {
            let cause = format!("a proof in the {} form has no facts to reuse", proof.form());
            return Err(
                Error::new(ErrorKind::Input, cause).with_help("prove it in the nimbers form")
            );
        }
        let mut collector = Collector { game, reused: &mut self, key: Key::new() };
        // Facts serve only the same script, whose hooks a search would rest on too.
        Verifier::new().trust_hooks().replay(game, proof, &mut collector)?;
        self.rules.extend(game.rules.kinships().into_iter().map(|kinship| kinship.rules));
        Ok(self)
    }

    pub(super) fn lessons(&self, kinship: &Kinship) -> Option<&Lessons> {
        self.lessons.get(&kinship.keys)
    }

    /// The oracle that a game gets if proofs were given and none is of use to it: the user has
    /// surely named the wrong file.
    pub(crate) fn refusal(&self, game: Option<&AnyGame>) -> Option<Refusal> {
        let theirs = self.rules.first()?;
        let ours = game.map_or_else(Vec::new, |game| game.rules.kinships());
        (!ours.iter().any(|kinship| self.rules.contains(&kinship.rules))).then(|| {
            let cause = format!(
                "the proof to reuse is about normal-play `{}`, and this game has other rules or another convention",
                clipped(theirs)
            );
            Refusal(Error::new(ErrorKind::Input, cause).with_help("leave the proof out"))
        })
    }
}

/// Answers every question with an error.
pub(crate) struct Refusal(pub(crate) Error);

impl<P, M> NimberOracle<P, M> for Refusal {
    fn nimber(&self, _: &P) -> Result<u64> {
        Err(self.0.clone())
    }

    fn has(&self, _: &P, _: u64) -> Result<bool> {
        Err(self.0.clone())
    }

    fn prove(&self, _: &P, _: &mut Facts<'_>) -> Result<()> {
        Err(self.0.clone())
    }

    fn move_to(&self, _: &P, _: u64) -> Result<Option<M>> {
        Err(self.0.clone())
    }
}
