//! The search of one operand of a long sum.
//!
//! A search's tables take some 20 KB even when they are empty. So this one is made when it is asked,
//! and is dropped again unless it has stored enough to be worth keeping.

use std::sync::{Arc, OnceLock};

use strategic_core::Result;
use strategic_core::game::{AnyMove, Position, Rules};

use crate::facts::Facts;
use crate::heaps::Sequences;
use crate::limits::Limits;
use crate::nimber::NimberSearch;
use crate::oracle::NimberOracle;

/// A search that has stored fewer positions is quick to do again.
const WORTH_KEEPING: u64 = 64;

pub(crate) struct Transient<'g, P> {
    game: Arc<dyn Rules<P> + 'g>,
    sequences: Sequences,
    limits: Limits,
    kept: OnceLock<Box<dyn NimberOracle<P, AnyMove> + 'g>>,
}

impl<'g, P: Position> Transient<'g, P> {
    pub(crate) fn new(game: Arc<dyn Rules<P> + 'g>, sequences: Sequences, limits: &Limits) -> Self {
        Self { game, sequences, limits: limits.clone(), kept: OnceLock::new() }
    }

    fn ask<A>(&self, question: impl FnOnce(&dyn NimberOracle<P, AnyMove>) -> A) -> A {
        if let Some(kept) = self.kept.get() {
            return question(&**kept);
        }
        let (search, before) = (self.search(), self.limits.stored());
        let answer = question(&*search);
        if self.limits.stored() >= before + WORTH_KEEPING {
            self.kept.get_or_init(|| search);
        }
        answer
    }

    fn search(&self) -> Box<dyn NimberOracle<P, AnyMove> + 'g> {
        Box::new(NimberSearch::new(Arc::clone(&self.game), self.sequences.clone(), &self.limits))
    }
}

impl<P: Position> NimberOracle<P, AnyMove> for Transient<'_, P> {
    fn nimber(&self, at: &P) -> Result<u64> {
        self.ask(|search| search.nimber(at))
    }

    fn has(&self, at: &P, nimber: u64) -> Result<bool> {
        self.ask(|search| search.has(at, nimber))
    }

    fn move_to(&self, at: &P, nimber: u64) -> Result<Option<AnyMove>> {
        self.ask(|search| search.move_to(at, nimber))
    }

    fn refutation(&self, at: &P, nimber: u64) -> Result<Option<AnyMove>> {
        self.ask(|search| search.refutation(at, nimber))
    }

    fn prove(&self, at: &P, refuted: Option<u64>, facts: &mut Facts<'_>) -> Result<()> {
        self.ask(|search| search.prove(at, refuted, facts))
    }
}
