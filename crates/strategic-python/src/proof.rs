//! Proofs: reading, saving, checking and showing them.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use strategic_engine::show::{Format, Shown};
use strategic_engine::{AnyGame, AnyProof, Outcome, Verifier, check_proof, rules_of};

use crate::convert::written;
use crate::failure::exception;
use crate::limits::Limits;
use crate::rules::Rules;
use crate::value::Value;

/// The outcome, the score as text, the nimber that the game has and one that it lacks, the value, the number
/// of records, what was trusted, and of a puzzle whether a win is sure and in how few rounds.
pub type Verified = (
    Option<String>,
    Option<String>,
    Option<u64>,
    Option<u64>,
    Option<Value>,
    u64,
    Vec<String>,
    (Option<bool>, Option<u32>),
);

pub fn verified(game: &AnyGame, found: &strategic_engine::Verified<Option<Outcome>>) -> Verified {
    (
        found.outcome().filter(|_| !game.is_puzzle()).map(|it| it.to_string()),
        found.value().filter(|_| !game.is_puzzle()).map(|score| game.payoff(score)),
        found.nimber(),
        found.not_nimber(),
        found.canonical_form().cloned().map(Value),
        found.records(),
        found.trusted().iter().map(ToString::to_string).collect(),
        (found.sure_win(), found.rounds()),
    )
}

#[pyclass(frozen)]
pub struct Proof(pub AnyProof);

/// What a check may spend and trust.
type Terms = (Option<u64>, bool);

fn verifier((budget, trusts_hooks): Terms, limits: &Limits) -> Verifier {
    let verifier = budget
        .into_iter()
        .fold(Verifier::new(), Verifier::budget)
        .within(limits.builder().watchdog());
    if trusts_hooks { verifier.trust_hooks() } else { verifier }
}

#[pymethods]
impl Proof {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        AnyProof::read_any(bytes).map(Self).map_err(exception)
    }

    /// The proof in a file, which is read again for each use.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| AnyProof::open_any(path)).map(Self).map_err(exception)
    }

    /// The game's name, the form, and the outcome that is claimed.
    fn header(&self) -> (String, String, Option<String>) {
        (
            self.0.game().to_owned(),
            self.0.form().to_string(),
            self.0.claim().map(|it| it.to_string()),
        )
    }

    /// Its size as it is stored, in bytes.
    fn size(&self) -> u64 {
        strategic_proof::stored_bytes(&self.0)
    }

    /// The proof as plain RON.
    fn bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut bytes = Vec::new();
        py.detach(|| self.0.write(&mut bytes)).map_err(exception).map(|()| PyBytes::new(py, &bytes))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(exception)
    }

    /// Checks it against `rules`, or else against those that it names.
    fn verify(
        &self,
        py: Python<'_>,
        rules: Option<&Rules>,
        limits: &Limits,
        terms: Terms,
    ) -> PyResult<Verified> {
        let limits = rules.map_or(limits, |rules| &rules.limits);
        limits.run(py, || {
            let game = rules.map_or_else(
                || rules_of(&self.0, &limits.builder().watchdog()),
                |it| Ok(it.game.clone()),
            )?;
            let found = check_proof(&verifier(terms, limits), &game, &self.0)?;
            Ok(verified(&game, &found))
        })
    }

    /// Checks it in the same way, and gives its page.
    fn html(
        &self,
        py: Python<'_>,
        rules: Option<&Rules>,
        limits: &Limits,
        terms: Terms,
    ) -> PyResult<String> {
        let limits = rules.map_or(limits, |rules| &rules.limits);
        limits.run(py, || {
            let (verifier, watchdog) = (verifier(terms, limits), limits.builder().watchdog());
            let shown = match rules {
                Some(rules) => Shown::against(Some(rules.game.clone()), self.0.clone(), &verifier),
                None => Shown::read(self.0.clone(), &verifier, &watchdog),
            }?;
            written(|out| {
                out.watchdog = watchdog;
                shown.write(Format::Html, out)
            })
        })
    }
}
