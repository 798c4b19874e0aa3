//! A cluster of three workers in this thread, whose replies a test can change.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Mutex;

use serde_json::Value;
use strategic::{Error, ErrorKind, Outcome, Result, Verified};
use strategic_engine::cluster::{Cluster, Ended, Farm, Worker};
use strategic_engine::{Monitor, ProofOptions, Reason, Session, Watching};

use crate::support::parse;

/// Is given a worker's name, its task and its honest reply.
type Tamper = Box<dyn FnMut(&str, &Value, &mut Vec<u8>) + Send>;

#[derive(Default)]
pub struct Local {
    /// A question about a position after fewer moves is handed back the first five times, and so is split.
    pub depth: usize,
    pub tamper: Mutex<Option<Tamper>>,
    /// The coordinator dies once it has been given so many replies.
    pub lifetime: Option<usize>,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    worker: Worker,
    ended: VecDeque<Ended>,
    handed_back: BTreeSet<String>,
    replies: usize,
    /// The route and the question of each job that was answered with a lemma.
    pub proved: Vec<String>,
    pub notes: Vec<String>,
}

impl Local {
    pub fn splitting(depth: usize) -> Self {
        Self { depth, ..Self::default() }
    }

    pub fn tampering(
        self,
        tamper: impl FnMut(&str, &Value, &mut Vec<u8>) + Send + 'static,
    ) -> Self {
        Self { tamper: Mutex::new(Some(Box::new(tamper))), ..self }
    }

    pub fn cluster(&self) -> Cluster<'_> {
        Cluster {
            farm: self,
            monitor: self,
            memory: None,
            threads: None,
            timeout: None,
            slice: 100 * Cluster::SLICE,
        }
    }

    pub fn prove(
        &self,
        game: &str,
        options: &ProofOptions,
        folder: &Path,
    ) -> Result<Verified<Option<Outcome>>> {
        self.cluster().prove(&parse(game), options, folder)
    }

    pub fn notes(&self) -> String {
        self.state.lock().unwrap().notes.join("\n")
    }
}

impl Farm for Local {
    fn workers(&self) -> Result<Vec<String>> {
        Ok(["ann", "bob", "cat"].map(str::to_owned).into())
    }

    fn submit(&self, ticket: u64, worker: &str, job: &[u8]) -> Result<()> {
        let line: Value =
            serde_json::from_slice(job.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
        let (state, ask) = (&mut *self.state.lock().unwrap(), &line["task"]["Ask"]);
        let asked = format!("{} {}", ask["route"], ask["question"]);
        let is_shallow = ask.is_object() && asked.matches("{\"Move\"").count() < self.depth;
        let mut reply = match is_shallow
            && (0..5).any(|time| state.handed_back.insert(format!("{asked} {time}")))
        {
            true => br#""Unfinished""#.to_vec(),
            false => state.worker.run(job, None, 1),
        };
        state.proved.extend(reply.starts_with(b"\"Proved").then_some(asked));
        self.tamper
            .lock()
            .unwrap()
            .iter_mut()
            .for_each(|tamper| tamper(worker, &line["task"], &mut reply));
        state.ended.push_back(Ended { ticket, worker: worker.to_owned(), reply });
        Ok(())
    }

    fn next(&self) -> Result<Option<Ended>> {
        let state = &mut *self.state.lock().unwrap();
        state.replies += 1;
        match self.lifetime.is_some_and(|most| state.replies > most) {
            true => Err(Error::new(ErrorKind::Io, "killed")),
            false => {
                Ok(Some(state.ended.pop_front().expect("the coordinator waits only for a job")))
            }
        }
    }
}

impl Monitor for Local {
    fn searching(&self, _: &Session) -> Watching {
        Box::new(())
    }

    fn note(&self, text: &str, _: Option<Reason>) {
        self.state.lock().unwrap().notes.push(text.to_owned());
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

/// A proof or a lemma as plain text.
pub fn unpacked(bytes: &[u8]) -> String {
    strategic_proof::from_lemma(bytes.to_vec()).unwrap().to_string()
}
