//! Whole games, which go out ahead of the one that is waited for.

use std::collections::VecDeque;
use std::path::PathBuf;

use hashbrown::{HashMap, HashSet};

use super::job::{self, Reply, Task};
use super::pool::Pool;
use super::{Cluster, Ended};
use crate::table::{Finding, Found, Term, Wish};
use crate::{AnyProof, Error, ErrorKind, Result, Watchdog, check_proof};

/// The most games that have been taken up and not yet asked for.
const MAX_AHEAD: usize = 4096;

/// A game's name, and where its proof is to be saved, if it needs one.
type Order = (String, Option<PathBuf>);

/// The games of a table or a batch.
pub struct Queue<'q> {
    pool: Pool<'q, Order>,
    wish: Wish,
    ahead: Box<dyn Iterator<Item = Order> + Send + 'q>,
    waiting: VecDeque<Order>,
    /// The names of those that are waiting, running or done.
    taken: HashSet<String>,
    /// Each with its worker.
    done: HashMap<String, (String, Result<Found>)>,
    last_worker: String,
}

impl<'q> Queue<'q> {
    /// `ahead` gives the games in the order in which they will be asked for.
    pub fn new(
        cluster: Cluster<'q>,
        wish: Wish,
        ahead: impl Iterator<Item = Order> + Send + 'q,
    ) -> Self {
        let (waiting, taken, done, last_worker) = Default::default();
        Self {
            pool: Pool::new(cluster),
            wish,
            ahead: Box::new(ahead),
            waiting,
            taken,
            done,
            last_worker,
        }
    }

    /// What a worker says of a game, which nothing has checked, or the game's own error. The outer error is the cluster's.
    pub fn wait(&mut self, order: Order) -> Result<Result<Found>> {
        self.look_ahead()?;
        let name = order.0.clone();
        if self.taken.insert(name.clone()) {
            self.waiting.push_front(order);
        }
        loop {
            self.look_ahead()?;
            if let Some((worker, found)) = self.done.remove(&name) {
                self.taken.remove(&name);
                self.last_worker = worker;
                return Ok(found);
            }
            let Some((order, Ended { worker, reply, .. })) = self.pool.next(self.waiting.len())?
            else {
                continue;
            };
            match receive(&order, &reply) {
                Err(error) if error.kind() == ErrorKind::InvalidProof => {
                    self.pool.distrust(
                        &worker,
                        &format!("has sent a damaged reply: {}", error.cause()),
                    )?;
                    self.waiting.push_front(order);
                }
                found => {
                    if order.1.is_none() {
                        self.pool.confirm();
                    }
                    self.done.insert(order.0, (worker, found));
                }
            }
        }
    }

    /// The same for a term of a table.
    pub(crate) fn wait_for_term(&mut self, order: Order) -> Result<Result<Term>> {
        Ok(self.wait(order)?.and_then(|found| match found.finding {
            Finding::Term(term, _) => Ok(term),
            Finding::Whether(_) => Err(job::garbled()),
        }))
    }

    /// The term that `check` finds in the game's proof. That is made if there is none, or if it finds none there.
    pub(crate) fn wait_for_proof(
        &mut self,
        order: Order,
        check: impl Fn() -> Result<Option<Term>>,
    ) -> Result<Result<Term>> {
        self.look_ahead()?;
        if !self.taken.contains(&order.0)
            && let Some(term) = check()?
        {
            return Ok(Ok(term));
        }
        loop {
            if let Err(error) = self.wait(order.clone())? {
                return Ok(Err(error));
            }
            if let Some(term) = check()? {
                self.pool.confirm();
                return Ok(Ok(term));
            }
            self.pool.distrust(&self.last_worker, "has sent a proof that does not check")?;
        }
    }

    /// Takes up more games, and gives each idle worker one.
    fn look_ahead(&mut self) -> Result<()> {
        let room = MAX_AHEAD.saturating_sub(self.taken.len());
        self.waiting
            .extend(self.ahead.by_ref().take(room).filter(|it| self.taken.insert(it.0.clone())));
        for worker in self.pool.idle()? {
            let Some(order) = self.waiting.pop_front() else { break };
            let task = Task::Term {
                wish: self.wish,
                timeout: self.pool.cluster.timeout,
                has_proof: order.1.is_some(),
            };
            self.pool.submit(worker, (&order.0.clone(), task, &[]), order)?;
        }
        Ok(())
    }
}

/// Reads a reply, and saves its proof at once. One that would replace a file is checked first.
fn receive((name, path): &Order, reply: &[u8]) -> Result<Found> {
    let (reply, proof): (Reply, _) = job::decode(reply)?;
    let found = reply.try_into()?;
    if let Some(path) = path {
        let proof = AnyProof::read_any(proof)
            .map_err(|error| Error::new(ErrorKind::InvalidProof, error.cause()))?;
        if path.exists() {
            check_proof(&job::verifier(Watchdog::default()), &name.parse()?, &proof)?;
        }
        proof.save(path)?;
    }
    Ok(found)
}
