//! Hands out the questions of one game until its proof is whole.
//!
//! Invariant: an answer is given only once the ordinary checker has accepted the folder here.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use hashbrown::{HashMap, HashSet};
use strategic_core::game::check_fault;
use strategic_proof::check::DEFAULT_BUDGET;
use strategic_proof::format::{Citation, Claim, Digest, Header};
use strategic_proof::{from_lemma, header_of};

use super::folder::Folder;
use super::job::{self, Reply, Task};
use super::plan::{Goal, Plan};
use super::pool::Pool;
use super::{Cluster, Ended};
use crate::{
    AnyGame, AnyProof, Error, ErrorKind, Game, Outcome, ProofOptions, Reason, Result, Verified,
    Watchdog, check_proof,
};

/// A question that has had so many slices, each twice as long as the last, is split even if no worker is idle.
const MAX_SLICES: u32 = 4;
/// A question that will be split unless it is easy gets a slice that is so many times as short.
const PROBE: u32 = 10;
/// A question keeps a worker usefully busy if its chance of being needed is this share of another's.
const RIVAL: f64 = 0.2;
/// How often the whole proof may be found wrong.
const MAX_ROUNDS: usize = 8;

enum Running {
    /// Whether it has a whole slice.
    Asking(Goal, bool),
    Checking(Unchecked),
}

struct Unchecked {
    goal: Goal,
    claim: Claim,
    lemma: Vec<u8>,
    prover: String,
}

struct Coordinator<'c> {
    game: &'c AnyGame,
    name: String,
    folder: &'c Folder,
    watchdog: &'c Watchdog,
    pool: Pool<'c, Running>,
    unchecked: VecDeque<Unchecked>,
    /// For each unfinished question, its slices so far and the worker that has its table.
    begun: HashMap<Goal, (u32, String)>,
    /// Who proved each lemma, and who checked it.
    authors: HashMap<Digest, [String; 2]>,
}

impl Cluster<'_> {
    /// Writes `proof.ron` and its lemmas into a folder, going on from those that are there, and verifies it.
    pub fn prove(
        self,
        game: &AnyGame,
        options: &ProofOptions,
        folder: &Path,
    ) -> Result<Verified<Option<Outcome>>> {
        let (name, watchdog) = (game.name(), &Watchdog::new(self.timeout, None, None));
        let mut plan = Plan::new(game, options)?;
        let folder = &Folder::open(folder, name.clone())?;
        let (unchecked, begun, authors) = Default::default();
        let mut own = Coordinator {
            game,
            name,
            folder,
            watchdog,
            pool: Pool::new(self),
            unchecked,
            begun,
            authors,
        };
        for _ in 0..MAX_ROUNDS {
            folder
                .stored(self.monitor, watchdog)?
                .into_iter()
                .try_for_each(|(digest, header)| plan.recall(digest, header))?;
            match own.run(&mut plan).and_then(|()| own.conclude(&plan)) {
                Err(error) if error.kind() == ErrorKind::InvalidProof && own.audit(&plan)? => {}
                verdict => return verdict,
            }
            plan = Plan::new(game, options)?;
            own.pool.forget_jobs();
            (own.unchecked, own.begun) = Default::default();
        }
        let cause = format!(
            "the workers have passed wrong lemmas in {MAX_ROUNDS} whole proofs: the answer is unknown"
        );
        Err(Error::new(ErrorKind::Limit, cause).with_help("use other workers"))
    }
}

impl Coordinator<'_> {
    fn run(&mut self, plan: &mut Plan<'_>) -> Result<()> {
        while let Some(wanted) = plan.wanted(self.folder)? {
            if wanted.is_empty() {
                let error = Error::new(
                    ErrorKind::InvalidProof,
                    "the game's rules and its hooks contradict each other",
                );
                return Err(error.with_help("check each hook against its law"));
            }
            let spell = |(goal, _): &(Goal, f64)| {
                crate::json::encode((plan.route(goal.class), goal.question))
            };
            self.pool.cluster.farm.observe(&mut wanted.iter().map(spell));
            let (running, Ended { worker, reply, .. }) = loop {
                self.watchdog.check()?;
                let waiting = self.hand_out(plan, &wanted)?;
                if let Some(ended) = self.pool.next(waiting)? {
                    break ended;
                }
            };
            let goal = running.goal();
            match (running, job::decode(&reply)) {
                (Running::Asking(..), Ok((Reply::Proved, lemma))) => match self
                    .claim(plan, goal, lemma)
                {
                    Ok(claim) => self.unchecked.push_back(Unchecked {
                        goal,
                        claim,
                        lemma: lemma.to_vec(),
                        prover: worker,
                    }),
                    Err(error) => self
                        .pool
                        .distrust(&worker, &format!("has sent a wrong proof: {}", error.cause()))?,
                },
                (Running::Asking(_, is_whole), Ok((Reply::Unfinished, _))) => {
                    let slices = self.begun.get(&goal).map_or(0, |it| it.0) + u32::from(is_whole);
                    self.begun.insert(goal, (slices, worker));
                    if slices >= MAX_SLICES || self.stands_out(goal, &wanted) {
                        plan.split(goal.class)?;
                    }
                }
                (Running::Checking(unchecked), Ok((Reply::Valid, _))) => {
                    self.accept(plan, unchecked, worker)?
                }
                (Running::Checking(unchecked), _) => self.judge(plan, unchecked, worker)?,
                (Running::Asking(..), Ok((Reply::Failed(failure), _))) => {
                    match Error::from(failure) {
                        error if error.kind() == ErrorKind::InvalidProof => {
                            self.pool.distrust(&worker, "cannot read its job")?
                        }
                        error
                            if matches!(
                                error.reason(),
                                Some(Reason::Memory | Reason::ProofSize)
                            ) && plan.split(goal.class)? => {}
                        error => {
                            return Err(
                                error.reworded(|cause| format!("on the worker {worker}, {cause}"))
                            );
                        }
                    }
                }
                (Running::Asking(..), _) => {
                    self.pool.distrust(&worker, "has sent a reply that makes no sense")?
                }
            }
        }
        Ok(())
    }

    /// Checks the whole folder, as `verify` would.
    fn conclude(&self, plan: &Plan<'_>) -> Result<Verified<Option<Outcome>>> {
        let (monitor, draft) = (self.pool.cluster.monitor, AnyProof::open_any(&self.folder.draft)?);
        let _watching = monitor.working("checking the whole proof");
        let verifier = job::verifier(self.watchdog.clone());
        let verified =
            match check_proof(&verifier.clone().budget(DEFAULT_BUDGET), self.game, &draft) {
                Err(error) if error.reason() == Some(Reason::Budget) => {
                    monitor.note(
                        "this proof is too costly for the default budget of `verify`",
                        error.reason(),
                    );
                    check_proof(&verifier, self.game, &draft)
                }
                verdict => verdict,
            }?;
        self.folder.finish(&draft, plan.lemmas()).map(|()| verified)
    }

    /// Checks each lemma here, removes those that are wrong, and says whether there were any.
    fn audit(&mut self, plan: &Plan<'_>) -> Result<bool> {
        let (verifier, mut faults, mut is_spoiled) =
            (job::verifier(self.watchdog.clone()), BTreeMap::new(), false);
        for digest in plan.lemmas() {
            let Err(error) =
                self.folder.lemmas.with(digest, |lemma| verifier.verify_file(self.game, lemma))
            else {
                continue;
            };
            self.watchdog
                .check()
                .and_then(|()| check_fault(self.game))
                .and_then(|()| self.folder.remove(digest))?;
            is_spoiled = true;
            match self.authors.remove(&digest) {
                Some([prover, checker]) => {
                    faults.entry(checker).or_insert_with(|| "has passed a wrong proof".to_owned());
                    faults.insert(prover, format!("has sent a wrong proof: {}", error.cause()));
                }
                None => self
                    .pool
                    .cluster
                    .monitor
                    .note(&format!("{error}; its work is done again"), None),
            }
        }
        for (worker, fault) in faults {
            self.pool.confirm();
            self.pool.distrust(&worker, &fault)?;
        }
        Ok(is_spoiled)
    }

    /// Gives each idle worker a job: a check, or else the likeliest question. Returns how many are left waiting.
    fn hand_out(&mut self, plan: &Plan<'_>, wanted: &[(Goal, f64)]) -> Result<usize> {
        let mut idle = self.pool.idle()?;
        let mut take = |is_best: &dyn Fn(&String) -> bool| {
            let place = idle.iter().position(is_best).or(idle.len().checked_sub(1))?;
            Some(idle.swap_remove(place))
        };
        while let Some(worker) =
            self.unchecked.front().and_then(|first| take(&|it| *it != first.prover))
        {
            let unchecked = self.unchecked.pop_front().expect("it has a front");
            self.pool.submit(
                worker,
                (&self.name, Task::Check, &unchecked.lemma.clone()),
                Running::Checking(unchecked),
            )?;
        }
        let taken = HashSet::<Goal>::from_iter(
            self.pool.running().map(Running::goal).chain(self.unchecked.iter().map(|it| it.goal)),
        );
        let mut waiting =
            wanted.iter().map(|it| it.0).filter(|goal| !taken.contains(goal)).peekable();
        while let Some(&goal) = waiting.peek() {
            let begun = self.begun.get(&goal);
            let Some(worker) = take(&|it| begun.is_some_and(|begun| begun.1 == *it)) else { break };
            let (slice, is_whole) =
                (self.pool.cluster.slice, begun.is_some() || !self.stands_out(goal, wanted));
            let time = if is_whole {
                slice.saturating_mul(1 << begun.map_or(0, |it| it.0.min(20)))
            } else {
                slice / PROBE
            };
            let task =
                Task::Ask { route: plan.route(goal.class).clone(), question: goal.question, time };
            self.pool.submit(worker, (&self.name, task, &[]), Running::Asking(goal, is_whole))?;
            waiting.next();
        }
        Ok(waiting.count() + self.unchecked.len())
    }

    /// Whether some workers would have nothing nearly as useful to do. Only then is splitting worth its cost.
    fn stands_out(&self, goal: Goal, wanted: &[(Goal, f64)]) -> bool {
        let rivals = |chance: f64| wanted.partition_point(|it| it.1 >= chance * RIVAL);
        wanted.iter().find(|it| it.0 == goal).is_some_and(|it| rivals(it.1) < self.pool.size)
    }

    /// What a lemma claims, if that answers the question that was asked.
    fn claim(&self, plan: &Plan<'_>, goal: Goal, lemma: &[u8]) -> Result<Claim> {
        let lemma = from_lemma(lemma.to_vec())?;
        let &Header { claim, .. } = header_of(&lemma);
        let expected = job::header(self.game, Some(plan.route(goal.class).clone()), claim);
        match *header_of(&lemma) == expected && goal.question.is_answered_by(claim) {
            true => Ok(claim),
            false => Err(Error::new(ErrorKind::InvalidProof, "it answers another question")),
        }
    }

    /// A worker has not passed a lemma. Checking it here shows who is at fault.
    fn judge(&mut self, plan: &mut Plan<'_>, unchecked: Unchecked, checker: String) -> Result<()> {
        let lemma = from_lemma(unchecked.lemma.clone())?;
        match job::verifier(self.watchdog.clone()).verify_file(self.game, &lemma) {
            Ok(_) => self.accept(plan, unchecked, checker),
            Err(error) => {
                self.watchdog.check().and_then(|()| check_fault(self.game))?;
                self.pool.distrust(
                    &unchecked.prover,
                    &format!("has sent a wrong proof: {}", error.cause()),
                )
            }
        }
    }

    fn accept(
        &mut self,
        plan: &mut Plan<'_>,
        Unchecked { goal, claim, lemma, prover }: Unchecked,
        checker: String,
    ) -> Result<()> {
        let digest = self.folder.save(&lemma)?;
        plan.learn(goal.class, Citation { route: plan.route(goal.class).clone(), claim, digest });
        self.authors.insert(digest, [prover, checker]);
        self.pool.confirm();
        Ok(())
    }
}

impl Running {
    fn goal(&self) -> Goal {
        let (Self::Asking(goal, _) | Self::Checking(Unchecked { goal, .. })) = self;
        *goal
    }
}
