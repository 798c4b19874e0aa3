//! Does jobs, and keeps its tables from one to the next.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use strategic_proof::check::follow;
use strategic_proof::format::{Claim, Route};
use strategic_proof::{from_lemma, packed};
use strategic_solve::prove::write_lemma;
use strategic_solve::{evaluate, has_cheap_question, is_nimber, reaches};

use super::job::{self, Job, Question, Reply, Task};
use crate::table::{Finding, Wish};
use crate::{
    AnyGame, Error, ErrorKind, Game, Reason, Result, Score, Session, SolverBuilder, Watchdog,
};

/// One machine's part of a cluster.
#[derive(Default)]
pub struct Worker {
    /// The memory and the threads of the last job, with a builder whose memory counts from the first such job.
    limits: Option<((Option<usize>, usize), SolverBuilder)>,
    kept: Kept,
    /// When the present search must be handed back.
    deadline: Arc<Mutex<Option<Instant>>>,
}

#[derive(Default)]
enum Kept {
    #[default]
    Nothing,
    /// The search of one game, with its name.
    Session(String, Box<Session>),
    /// A builder that hands each term's classes on to the next.
    Terms(SolverBuilder),
}

impl Worker {
    /// The reply to a job. `memory` and `threads` are the worker's own, for a job that sets none.
    pub fn run(&mut self, job: &[u8], memory: Option<usize>, threads: usize) -> Vec<u8> {
        let mut proof = Vec::new();
        let reply = job::decode(job).and_then(|(job, lemma): (Job, _)| {
            let builder = self.builder((job.memory.or(memory), job.threads.unwrap_or(threads)));
            let has_tables = !matches!(self.kept, Kept::Nothing);
            match self.attempt(&job, lemma, &builder, &mut proof) {
                // The tables of earlier jobs may be what has filled the memory.
                Err(error) if error.reason() == Some(Reason::Memory) && has_tables => {
                    (self.kept, proof) = Default::default();
                    self.attempt(&job, lemma, &builder, &mut proof)
                }
                reply => reply,
            }
        });
        match reply {
            Ok(reply) => job::encode(&reply, &proof),
            Err(error) => {
                // A table may be full, or the game's rules may have failed for good.
                if error.kind() != ErrorKind::InvalidProof && error.reason() != Some(Reason::Time) {
                    self.kept = Kept::Nothing;
                }
                job::encode(&Reply::Failed(error.into()), &[])
            }
        }
    }

    fn builder(&mut self, limits: (Option<usize>, usize)) -> SolverBuilder {
        if let Some((_, builder)) = self.limits.as_ref().filter(|kept| kept.0 == limits) {
            return builder.clone();
        }
        self.kept = Kept::Nothing;
        let mut builder = limits
            .0
            .into_iter()
            .fold(SolverBuilder::new().threads(limits.1), SolverBuilder::memory);
        let deadline = Arc::clone(&self.deadline);
        builder.patrol = Some(Arc::new(move |_| {
            match *deadline.lock().unwrap_or_else(PoisonError::into_inner) {
                Some(deadline) if deadline <= Instant::now() => {
                    Err(Error::new(ErrorKind::Limit, "the slice is over").because(Reason::Time))
                }
                _ => Ok(()),
            }
        }));
        self.limits.insert((limits, builder)).1.clone()
    }

    fn attempt(
        &mut self,
        job: &Job,
        lemma: &[u8],
        builder: &SolverBuilder,
        proof: &mut Vec<u8>,
    ) -> Result<Reply> {
        let game = match &self.kept {
            Kept::Session(name, session) if *name == job.game => session.game().clone(),
            _ => AnyGame::untrusted(&job.game, &Watchdog::default())?,
        };
        match job.task {
            Task::Check => job::verifier(builder.watchdog())
                .verify_file(&game, &from_lemma(lemma.to_vec())?)
                .map(|_| Reply::Valid),
            Task::Ask { ref route, question, time } => {
                let session = match std::mem::take(&mut self.kept) {
                    Kept::Session(name, session) if name == job.game => session,
                    other => {
                        drop(other);
                        Box::new(Session::new(builder, game))
                    }
                };
                let reply = self.ask(&session, route, question, time, proof);
                self.kept = Kept::Session(job.game.clone(), session);
                reply
            }
            Task::Term { wish, timeout, has_proof } => {
                let builder = match std::mem::take(&mut self.kept) {
                    Kept::Terms(builder) => builder,
                    _ => builder.clone().handing_on(),
                };
                self.kept = Kept::Terms(builder.clone());
                let session =
                    Session::new(&timeout.into_iter().fold(builder, SolverBuilder::timeout), game);
                let found = wish.ask(&session)?;
                if let (true, Wish::Term(inquiry), Finding::Term(term, _)) =
                    (has_proof, wish, &found.finding)
                {
                    packed(proof, |output| {
                        session.write_proof(&inquiry.proof_of(session.game(), term), output)
                    })?;
                }
                Ok(found.into())
            }
        }
    }

    /// The time is for the search alone, since a proof that is given up would be lost whole.
    fn ask(
        &self,
        session: &Session,
        route: &Route,
        question: Question,
        time: Duration,
        proof: &mut Vec<u8>,
    ) -> Result<Reply> {
        let (game, analysis) = (session.game(), &session.solver().0);
        let at = &follow(game, route, game.parts_revision())?;
        let set_deadline =
            |deadline| *self.deadline.lock().unwrap_or_else(PoisonError::into_inner) = deadline;
        set_deadline(Instant::now().checked_add(time));
        let claim = match question {
            Question::Reaches(least) => reaches(analysis, at, Score::new(least)).map(|does| {
                if does {
                    Claim::AtLeast(Score::new(least))
                } else {
                    Claim::AtMost(Score::new(least - 1))
                }
            }),
            Question::Is(nimber) if has_cheap_question(game, at) || nimber == 0 => {
                is_nimber(analysis, at, nimber).map(|has| Claim::about_nimber(nimber, has))
            }
            Question::Nimber | Question::Is(_) => evaluate(analysis, at).and_then(|found| {
                let cause = "the heaps are too large to search for the nimber";
                found.nimber().map(Claim::Nimber).ok_or_else(|| Error::new(ErrorKind::Limit, cause))
            }),
        };
        set_deadline(None);
        match claim {
            Err(error) if error.reason() == Some(Reason::Time) => Ok(Reply::Unfinished),
            claim => {
                let header = job::header(game, Some(route.clone()), claim?);
                packed(proof, |output| write_lemma(analysis, at, &header, output))
                    .map(|()| Reply::Proved)
            }
        }
    }
}
