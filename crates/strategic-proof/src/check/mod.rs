//! The checker. It treats the file as hostile, and takes from the game only its rules.

mod budget;
mod reason;
mod strategy;

use std::fmt;

use budget::Budget;
pub use budget::DEFAULT_BUDGET;
use reason::Reason;
use strategic_core::game::check_fault;
use strategic_core::text::clipped;
use strategic_core::{Game, Outcome, Player, Result};

use crate::Proof;
use crate::format::{Form, Header, Reader, Record};

/// Something that a verified proof rests on, besides the checker itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trust {
    /// The game's moves and scores: its rules. Every proof rests on these.
    Moves,
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moves => "moves",
        })
    }
}

/// What a valid proof has established.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    outcome: Outcome,
    nimber: Option<u64>,
    form: Form,
    records: u64,
    trusted: Vec<Trust>,
}

impl Verified {
    /// The outcome for the first player.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The game's nimber, if the proof settles it: a loss in an impartial game proves nimber 0.
    pub fn nimber(&self) -> Option<u64> {
        self.nimber
    }

    /// The proof's form.
    pub fn form(&self) -> Form {
        self.form
    }

    /// How many records were checked.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// What the result rests on.
    pub fn trusted(&self) -> &[Trust] {
        &self.trusted
    }
}

/// Is shown each record as it is accepted. The proof may yet be rejected.
pub trait Observer<P> {
    /// A move in `owner`'s strategy, and the position that it reaches.
    fn record(&mut self, _owner: Player, _record: &Record, _reached: &P) {}
}

impl<P> Observer<P> for () {}

/// Checks that `proof` proves its claim about `game`, within `budget`.
pub fn check<G: Game>(
    game: &G,
    proof: &Proof,
    budget: u64,
    observer: &mut impl Observer<G::Position>,
) -> Result<Verified> {
    proof.with_reader(|header, reader| {
        let verdict = check_lists(game, &header, reader, Budget::new(budget), observer);
        // Rules that failed may have said anything, for the proof or against it.
        check_fault(game)?;
        verdict
    })
}

fn check_lists<G: Game>(
    game: &G,
    header: &Header,
    mut reader: Reader<'_>,
    mut budget: Budget,
    observer: &mut impl Observer<G::Position>,
) -> Result<Verified> {
    let name = game.name();
    if header.game != name {
        let (proved, given) = (clipped(&header.game).into_owned(), clipped(&name).into_owned());
        return Err(Reason::OtherGame { proved, given }.at(reader.game_place()));
    }
    if header.form == Form::Nimbers {
        let cause = "the nimbers form cannot be checked";
        return Err(strategic_core::Error::new(strategic_core::ErrorKind::Input, cause));
    }
    for (i, (owner, least)) in header.claim.obligations().into_iter().enumerate() {
        if i > 0 && !reader.enter_second_list()? {
            return Err(Reason::NoSecondStrategy.at(reader.place()));
        }
        strategy::check(game, owner, least, &mut reader, &mut budget, observer)?;
    }
    reader.finish()?;
    let outcome = header.claim.outcome();
    Ok(Verified {
        outcome,
        nimber: (game.impartial() && outcome == Outcome::Loss).then_some(0),
        form: header.form,
        records: budget.records(),
        trusted: vec![Trust::Moves],
    })
}

/// Shows `visit` each record of a proof whose rules are not at hand. Only the syntax is checked,
/// and that depths do not jump.
pub fn read_unchecked(proof: &Proof, mut visit: impl FnMut(Player, &Record)) -> Result<()> {
    proof.with_reader(|header, mut reader| {
        let mut budget = Budget::new(DEFAULT_BUDGET);
        for (i, (owner, _)) in header.claim.obligations().into_iter().enumerate() {
            if i > 0 && !reader.enter_second_list()? {
                return Err(Reason::NoSecondStrategy.at(reader.place()));
            }
            let mut deepest = 1;
            while let Some((record, place)) = reader.record()? {
                budget.read_record()?;
                if !(1..=deepest).contains(&record.depth) {
                    return Err(Reason::Depth { found: record.depth, deepest }.at(place));
                }
                deepest = record.depth + 1;
                visit(owner, &record);
            }
        }
        reader.finish()
    })
}
