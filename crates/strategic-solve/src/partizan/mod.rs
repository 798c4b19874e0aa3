//! The searches of partizan games: for the value, and for who wins alone. They share one table.
//!
//! They see a game only through its walkers, so they are compiled once for all games.

mod extract;
mod oracle;
mod outcome;
mod table;
mod value;
mod worker;

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use strategic_core::game::{AnyMove, AnyPosition, Erased};
use strategic_core::partizan::{AnyPartizan, Component, PartizanGame, Side, Turn, Walkers};
use strategic_core::{Game, Result};
use strategic_proof::format::Writer;
use strategic_values::{Calculator, Form, Forms, Value};
use table::Table;
use worker::{Member, Operand, Worker, fingerprint};

use crate::limits::Limits;
use crate::oracle::NimberOracle;
use crate::team::{Halt, Searched, Team};

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 12;
/// The work that the first round of a race gets.
const FIRST_ROUND: u64 = 1 << 12;

pub(crate) type Nimbers = Box<dyn NimberOracle<AnyPosition, AnyMove>>;
type NimbersOf = fn(&Erased, &Limits) -> Option<Nimbers>;

pub(crate) struct PartizanSearch {
    forms: Forms,
    table: Table,
    limits: Limits,
    /// Each game that has been met in a sum, by its identity.
    games: Mutex<HashMap<usize, Arc<Rules>>>,
    nimbers_of: Option<NimbersOf>,
}

/// One game of a sum.
struct Rules {
    /// It is kept so that no other game gets its identity.
    game: AnyPartizan,
    /// Odd factors that tell its fingerprints from those of other games: for parts without a key, and with
    /// one. Seeds would not do, since XXH3 gives short inputs that differ as their seeds do the same hash.
    salts: [u128; 2],
    walkers: Box<dyn Walkers>,
    nimbers: Option<Nimbers>,
}

/// A position as a sum: the value of what needs no search here, and the rest.
struct Sum {
    known: Form,
    operands: Vec<Operand>,
}

impl PartizanSearch {
    /// The search for a game, if it is partizan.
    pub(crate) fn of<G: Game>(game: &G, limits: &Limits) -> Option<Arc<Self>> {
        game.partizan(&game.start())?;
        let limits = game.erased().into_iter().fold(limits.clone(), Limits::suited_to);
        // Only a program that parses games compiles their searches.
        let nimbers_of =
            if G::HAS_ERASED { Some(crate::plan::operand_nimbers as NimbersOf) } else { None };
        Some(Self::new(limits, nimbers_of))
    }

    fn new(limits: Limits, nimbers_of: Option<NimbersOf>) -> Arc<Self> {
        let (forms, table, games) = Default::default();
        Arc::new(Self { forms, table, limits, games, nimbers_of })
    }

    fn calculator(&self) -> Calculator<'_> {
        Calculator::new(&self.forms, self.limits.watchdog.clone())
    }

    fn operand(&self, Component { game, at, is_negated }: Component) -> Operand {
        let mut games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        let number = games.len() as u64;
        let rules = games.entry(game.identity()).or_insert_with(|| {
            let nimbers =
                game.impartial().zip(self.nimbers_of).and_then(|(game, of)| of(game, &self.limits));
            let salts = [0, 1].map(|has_key| fingerprint(&[number, has_key]) | 1);
            Arc::new(Rules { walkers: game.walkers(), game, salts, nimbers })
        });
        Operand { rules: Arc::clone(rules), at, is_negated }
    }

    fn sum(&self, turn: &Turn) -> Result<Sum> {
        let (mut calculator, mut sum) =
            (self.calculator(), Sum { known: Form::ZERO, operands: Vec::new() });
        for operand in turn.components().into_iter().map(|component| self.operand(component)) {
            self.limits.watchdog.check()?;
            let value = match &operand.rules.nimbers {
                Some(nimbers) => calculator.nimber(nimbers.nimber(&operand.at)?)?,
                None if operand.rules.game.is_literal() => calculator.import(operand.at.get())?,
                None => {
                    sum.operands.push(operand);
                    continue;
                }
            };
            let value = calculator.negative_if(operand.is_negated, value)?;
            sum.known = calculator.sum(sum.known, value)?;
        }
        self.table.begin_question();
        Ok(sum)
    }

    /// Answers a question alone if that is quick, and otherwise with all the threads allowed. `None` if a
    /// thread has done `most` work first.
    fn ask<A: Send>(
        &self,
        operands: &[Operand],
        most: u64,
        question: &(dyn Fn(&mut Worker<'_>) -> Searched<A> + Sync),
    ) -> Result<Option<A>> {
        let run = |member: Member<'_>| question(&mut Worker::new(self, operands, member, most));
        let threads = self.limits.threads.get();
        let mut answer = run(if threads == 1 { Member::Alone } else { Member::SCOUT });
        if matches!(answer, Err(Halt::WantsHelp)) {
            answer = Team::search(threads, SHARED_DEPTH, &|team| run(Member::In(team, Vec::new())));
        }
        if matches!(answer, Err(Halt::NewMethod)) { Ok(None) } else { Ok(Some(answer?)) }
    }

    /// The position's value.
    pub(crate) fn value(&self, turn: &Turn) -> Result<Value> {
        let Sum { known, operands } = self.sum(turn)?;
        let value = self.ask(&operands, u64::MAX, &|worker| worker.value_of_all(known))?;
        self.calculator().export(value.expect("it may do any amount of work"))
    }

    /// Whether the mover wins. `None` if that takes more than about `most` work.
    ///
    /// In a sum, the values of the parts may be far cheaper than a search of the whole, or far more costly.
    /// So the two take turns, with ever more work, and each keeps what it has found.
    fn wins(&self, turn: &Turn, most: u64) -> Result<Option<bool>> {
        let (Sum { known, operands }, side): (_, Side) = (self.sum(turn)?, turn.mover);
        let is_race = Worker::new(self, &operands, Member::Alone, 0).suits_values();
        let mut round = if is_race { most.min(FIRST_ROUND) } else { most };
        loop {
            if is_race {
                self.ask(&operands, round / 2, &|worker| worker.find_values())?;
            }
            let answer =
                self.ask(&operands, round, &|worker| worker.wins_start(known, side, is_race))?;
            if answer.is_some() || round == most {
                return Ok(answer);
            }
            round = most.min(round.saturating_mul(2));
        }
    }

    /// Writes the records that prove the position's value.
    pub(crate) fn prove(&self, turn: &Turn, writer: &mut Writer<'_>) -> Result<()> {
        let operands =
            Vec::from_iter(turn.components().into_iter().map(|component| self.operand(component)));
        Ok(extract::prove(Worker::new(self, &operands, Member::Alone, u64::MAX), writer)?)
    }
}
