//! The jobs of one run, with their times and what each had to wait for.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// The time that a job and its reply spend on their way.
pub const LATENCY: Duration = Duration::from_millis(10);

struct Job {
    time: Duration,
    /// How many replies the coordinator had read when the job's question became open. It waits for all of them.
    replies: usize,
    /// The last slice of the same question, or the job whose lemma it checks.
    follows: Option<usize>,
}

#[derive(Default)]
pub struct Recording {
    jobs: Vec<Job>,
    /// The jobs whose replies were read, in that order.
    read: Vec<usize>,
    /// For each open question, how many replies had been read when it became open.
    open: HashMap<String, usize>,
    /// The last job on each question, and the job that gave each lemma.
    slices: HashMap<String, usize>,
    provers: HashMap<u64, usize>,
    hasher: RandomState,
}

/// A message's line of JSON, and its lemma.
fn halves(message: &[u8]) -> (&[u8], &[u8]) {
    message.split_at(message.iter().position(|&byte| byte == b'\n').unwrap_or(0))
}

impl Recording {
    pub fn observe(&mut self, open: impl Iterator<Item = String>) {
        let since = |question| {
            let since = self.open.get(&question).copied().unwrap_or(self.read.len());
            (question, since)
        };
        self.open = open.map(since).collect();
    }

    /// Adds a job, and gives its number.
    pub fn add(&mut self, job: &[u8]) -> usize {
        let ((line, lemma), number) = (halves(job), self.jobs.len());
        let line: serde_json::Value = serde_json::from_slice(line).expect("a job is JSON");
        let (replies, follows) = match &line["task"]["Ask"] {
            serde_json::Value::Null => (0, Some(self.provers[&self.hasher.hash_one(lemma)])),
            ask => {
                let question = serde_json::json!([ask["route"], ask["question"]]).to_string();
                (self.open[&question], self.slices.insert(question, number))
            }
        };
        self.jobs.push(Job { time: Duration::ZERO, replies, follows });
        number
    }

    /// Notes that the coordinator has read a job's reply.
    pub fn note_read(&mut self, job: usize, reply: &[u8], time: Duration) {
        self.provers.insert(self.hasher.hash_one(halves(reply).1), job);
        self.jobs[job].time = time;
        self.read.push(job);
    }

    /// How many replies have been read.
    pub fn len(&self) -> usize {
        self.read.len()
    }

    /// The time and the work of the jobs whose replies were read, if so many workers take them in the same order.
    pub fn replay(&self, workers: usize) -> (Duration, Duration) {
        let mut free = BinaryHeap::from(vec![Reverse(Duration::ZERO); workers]);
        let (mut ends, mut order) = (vec![Duration::ZERO; self.jobs.len()], self.read.clone());
        order.sort_unstable();
        for &number in &order {
            let Job { time, replies, follows } = self.jobs[number];
            let Reverse(idle) = free.pop().expect("there is a worker");
            let awaited = self.read[..replies].iter().chain(&follows).map(|&job| ends[job]);
            ends[number] = awaited.fold(idle, Duration::max) + time + LATENCY;
            free.push(Reverse(ends[number]));
        }
        (
            ends.into_iter().max().unwrap_or_default(),
            order.iter().map(|&job| self.jobs[job].time).sum(),
        )
    }
}
