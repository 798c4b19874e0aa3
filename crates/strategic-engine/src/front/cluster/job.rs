//! What goes to a worker and what comes back: a line of JSON, and then the bytes of a proof if there is one.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strategic_proof::format::{Claim, Form, Header, Route, VERSION};

use crate::table::{Finding, Found, Term, Wish};
use crate::values::Arithmetic;
use crate::{
    Answer, AnyGame, Error, ErrorKind, Game, MoveValue, NimberAnswer, Outcome, Reason, Result,
    RoundsAnswer, Score, Value, Verifier, Watchdog,
};

/// What is asked of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Question {
    Nimber,
    /// Whether it has this nimber.
    Is(u64),
    /// Whether the mover gets at least this.
    Reaches(i64),
}

impl Question {
    pub(super) fn is_answered_by(self, claim: Claim) -> bool {
        match (self, claim) {
            (Self::Nimber | Self::Is(_), Claim::Nimber(_)) => true,
            (Self::Is(asked), Claim::NotNimber(refuted)) => asked == refuted,
            (Self::Reaches(least), Claim::AtLeast(bound)) => bound.get() >= least,
            (Self::Reaches(least), Claim::AtMost(bound)) => bound.get() < least,
            _ => false,
        }
    }
}

/// The header of a file that cites nothing yet. With no route, it is the proof itself.
pub(super) fn header(game: &AnyGame, about: Option<Route>, claim: Claim) -> Header {
    let (form, parts) = match claim.nimber() {
        Some(_) => (Form::Nimbers, game.parts_revision()),
        None => (Form::Graph, 1),
    };
    Header { version: VERSION, game: game.name(), parts, about, claim, lemmas: Vec::new(), form }
}

/// The checker for a cluster's own lemmas. The rules are the user's, and a search would rest on the same hooks.
pub(super) fn verifier(watchdog: Watchdog) -> Verifier {
    Verifier::new().budget(1 << 40).trust_hooks().within(watchdog)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    /// In the notation. It names no file, so a worker needs no shared disk.
    pub(super) game: String,
    pub(super) memory: Option<usize>,
    pub(super) threads: Option<usize>,
    pub(super) task: Task,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    /// Answers a question with a lemma, if the search ends within the time.
    Ask { route: Route, question: Question, time: Duration },
    /// Checks the lemma that comes with the job.
    Check,
    /// Solves the whole game, and proves it if asked.
    Term { wish: Wish, timeout: Option<Duration>, has_proof: bool },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Proved,
    /// The time is up.
    Unfinished,
    Valid,
    /// With the positions that its search stored.
    Found(Box<Told>, u64),
    Failed(Failure),
}

pub(super) fn encode(line: &impl Serialize, proof: &[u8]) -> Vec<u8> {
    [crate::json::encode(line).as_bytes(), b"\n", proof].concat()
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    let mut halves = bytes.splitn(2, |&byte| byte == b'\n');
    let line = serde_json::from_slice(halves.next().unwrap_or_default()).map_err(|_| garbled())?;
    Ok((line, halves.next().unwrap_or_default()))
}

pub(super) fn garbled() -> Error {
    Error::new(ErrorKind::InvalidProof, "the message makes no sense")
        .with_help("install the same version of strategic on every machine")
}

/// An [`Error`].
#[derive(Serialize, Deserialize)]
pub(super) struct Failure {
    kind: usize,
    reason: Option<usize>,
    cause: String,
    help: Option<String>,
    known: Option<String>,
    play: Option<Vec<String>>,
}

const KINDS: [ErrorKind; 4] =
    [ErrorKind::Input, ErrorKind::Io, ErrorKind::InvalidProof, ErrorKind::Limit];
const REASONS: [Reason; 3] = [Reason::Time, Reason::Memory, Reason::ProofSize];

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self {
            kind: KINDS.iter().position(|&kind| kind == error.kind()).unwrap_or(0),
            reason: REASONS.iter().position(|&reason| Some(reason) == error.reason()),
            cause: error.cause().to_owned(),
            help: error.help().map(str::to_owned),
            known: error.known().map(str::to_owned),
            play: error.play().map(<[_]>::to_vec),
        }
    }
}

impl From<Failure> for Error {
    fn from(Failure { kind, reason, cause, help, known, play }: Failure) -> Self {
        let error = Self::new(KINDS.get(kind).copied().unwrap_or(ErrorKind::Input), cause);
        let error =
            reason.and_then(|it| REASONS.get(it).copied()).into_iter().fold(error, Self::because);
        let error =
            known.into_iter().fold(help.into_iter().fold(error, Self::with_help), Self::knowing);
        play.into_iter().fold(error, Self::after_play)
    }
}

/// A [`Finding`].
#[derive(Serialize, Deserialize)]
pub(super) enum Told {
    Solved(Said, Option<String>),
    /// A canonical form.
    Valued(String),
    Whether(u64, bool),
    Puzzle(RoundsAnswer),
}

impl From<Found> for Reply {
    fn from(Found { finding, stored }: Found) -> Self {
        let told = match finding {
            Finding::Term(Term::Solved(answer), reached) => Told::Solved(answer.into(), reached),
            Finding::Term(Term::Valued(valuation), _) => Told::Valued(valuation.value.to_string()),
            Finding::Term(Term::Puzzle(answer), _) => Told::Puzzle(answer),
            Finding::Whether(NimberAnswer { nimber, has }) => Told::Whether(nimber, has),
        };
        Self::Found(told.into(), stored)
    }
}

impl TryFrom<Reply> for Found {
    type Error = Error;

    fn try_from(reply: Reply) -> Result<Self> {
        let (told, stored) = match reply {
            Reply::Found(told, stored) => (told, stored),
            Reply::Failed(failure) => return Err(failure.into()),
            _ => return Err(garbled()),
        };
        let arithmetic = Arithmetic(Watchdog::default());
        let finding = match *told {
            Told::Solved(said, reached) => Finding::Term(Term::Solved(said.into()), reached),
            Told::Valued(text) => Finding::Term(
                Term::Valued(arithmetic.valuation(arithmetic.parse(&text)?)?.into()),
                None,
            ),
            Told::Puzzle(answer) => Finding::Term(Term::Puzzle(answer), None),
            Told::Whether(nimber, has) => Finding::Whether(NimberAnswer { nimber, has }),
        };
        Ok(Self { finding, stored })
    }
}

/// An [`Answer`].
#[derive(Serialize, Deserialize)]
pub(super) struct Said {
    worth: Worth,
    best_move: Option<String>,
    /// Each with its label, and the position that it reaches.
    moves: Option<Vec<(String, Option<String>, Worth)>>,
}

/// The sign of an outcome, a value and a nimber.
type Worth = (i64, Option<String>, Option<u64>);

impl From<Answer> for Said {
    fn from(answer: Answer) -> Self {
        let worth = |outcome, value: Option<Value>, nimber| {
            let sign = i64::from(outcome == Outcome::Win) - i64::from(outcome == Outcome::Loss);
            (sign, value.map(|it| it.0), nimber)
        };
        let each = |mv: MoveValue| (mv.label, mv.reached, worth(mv.outcome, mv.value, mv.nimber));
        Self {
            worth: worth(answer.outcome, answer.value, answer.nimber),
            best_move: answer.best_move,
            moves: answer.moves.map(|moves| moves.into_iter().map(each).collect()),
        }
    }
}

impl From<Said> for Answer {
    fn from(Said { worth: (sign, value, nimber), best_move, moves }: Said) -> Self {
        let outcome = |sign: i64| Score::new(sign.signum()).outcome();
        let each = |(label, reached, (sign, value, nimber)): (_, _, Worth)| MoveValue {
            label,
            reached,
            outcome: outcome(sign),
            value: value.map(Value),
            nimber,
        };
        let moves = moves.map(|moves| moves.into_iter().map(each).collect());
        Self {
            outcome: outcome(sign),
            value: value.map(Value),
            nimber,
            best_move,
            moves,
            found_move: None,
        }
    }
}
