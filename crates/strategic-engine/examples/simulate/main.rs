//! How long a proof would take on many workers: `simulate GAME WORKERS SLICE_IN_SECONDS [outcome]`.
//!
//! The real coordinator runs on a simulated clock. Each job that it hands out is really done, on one core here, and takes as
//! long on that clock as it really took. Each question starts with cold tables. Only a worker that goes on with the
//! question that it has just handed back has its own. The recorded jobs are then replayed on other numbers of workers.

mod recording;

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use recording::{LATENCY, Recording};
use strategic_engine::cluster::{Cluster, Ended, Farm, Worker};
use strategic_engine::{Monitor, ProofOptions, Result, Session, Watching};

struct Simulation {
    workers: usize,
    state: Mutex<State>,
    has_changed: Condvar,
}

/// A job that has been handed out, with its number in the recording.
struct Order {
    number: usize,
    ticket: u64,
    worker: String,
    job: Vec<u8>,
}

#[derive(Default)]
struct State {
    now: Duration,
    waiting: VecDeque<Order>,
    /// For each job that is not yet really done, when it began on the clock, and when it really began.
    undone: BTreeMap<usize, (Duration, Option<Instant>)>,
    /// The others, by when they end, with their times.
    done: BTreeMap<(Duration, usize), (Ended, Duration)>,
    /// For each worker that has handed a question back, that job without its time, and its tables.
    begun: BTreeMap<String, (String, Worker)>,
    recording: Recording,
}

impl Simulation {
    /// Really does jobs, for ever.
    fn work(&self) {
        loop {
            let state =
                self.has_changed.wait_while(self.state.lock().unwrap(), |it| it.waiting.is_empty());
            let mut state = state.unwrap();
            let Order { number, ticket, worker, job } = state.waiting.pop_front().unwrap();
            let question =
                String::from_utf8_lossy(&job).split(",\"time\"").take(1).collect::<String>();
            let mut own =
                state.begun.remove(&worker).filter(|it| it.0 == question).unwrap_or_default().1;
            let start = *state.undone.get_mut(&number).unwrap().1.insert(Instant::now());
            drop(state);
            let (reply, time) = (own.run(&job, None, 1), start.elapsed());
            let mut state = self.state.lock().unwrap();
            if reply.starts_with(b"\"Unfinished") {
                state.begun.insert(worker.clone(), (question, own));
            }
            let end = state.undone.remove(&number).unwrap().0 + time + LATENCY;
            state.done.insert((end, number), (Ended { ticket, worker, reply }, time));
            self.has_changed.notify_all();
        }
    }
}

impl Farm for Simulation {
    fn workers(&self) -> Result<Vec<String>> {
        Ok((0..self.workers).map(|number| number.to_string()).collect())
    }

    fn submit(&self, ticket: u64, worker: &str, job: &[u8]) -> Result<()> {
        let state = &mut *self.state.lock().unwrap();
        let number = state.recording.add(job);
        state.undone.insert(number, (state.now, None));
        state.waiting.push_back(Order {
            number,
            ticket,
            worker: worker.to_owned(),
            job: job.to_owned(),
        });
        self.has_changed.notify_all();
        Ok(())
    }

    /// A reply is given once every job that is not yet really done has taken too long to come before it.
    fn next(&self) -> Result<Option<Ended>> {
        let mut state = self.state.lock().unwrap();
        loop {
            let at_least = |&(start, real): &(Duration, Option<Instant>)| {
                start + real.map_or(Duration::ZERO, |it| it.elapsed()) + LATENCY
            };
            let soonest = state.undone.values().map(at_least).min().unwrap_or(Duration::MAX);
            if let Some(first) = state.done.first_entry().filter(|it| it.key().0 <= soonest) {
                let ((end, number), (ended, time)) = first.remove_entry();
                state.now = end;
                state.recording.note_read(number, &ended.reply, time);
                eprint!("\r{end:.1?} simulated, after {} jobs ", state.recording.len());
                return Ok(Some(ended));
            }
            state = self.has_changed.wait_timeout(state, LATENCY).unwrap().0;
        }
    }

    fn observe(&self, open: &mut dyn Iterator<Item = String>) {
        self.state.lock().unwrap().recording.observe(open);
    }
}

impl Monitor for Simulation {
    fn searching(&self, _: &Session) -> Watching {
        Box::new(())
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [game, workers, slice, rest @ ..] = &words[..] else {
        return Err("give a game, a number of workers and a slice in seconds".into());
    };
    let (state, has_changed) = Default::default();
    let simulation =
        &*Box::leak(Box::new(Simulation { workers: workers.parse()?, state, has_changed }));
    (0..std::thread::available_parallelism()?.get())
        .for_each(|_| drop(std::thread::spawn(|| simulation.work())));
    let slice = Duration::try_from_secs_f64(slice.parse()?)?;
    let cluster = Cluster {
        farm: simulation,
        monitor: simulation,
        memory: None,
        threads: None,
        timeout: None,
        slice,
    };
    let folder = tempfile::tempdir()?;
    let options = ProofOptions { outcome_only: !rest.is_empty(), ..ProofOptions::default() };
    let verified = cluster.prove(&game.parse()?, &options, folder.path())?;
    let State { now, recording, .. } = &*simulation.state.lock().unwrap();
    let (jobs, records) = (recording.len(), verified.records());
    println!("\n{game} on {workers} workers: {now:.1?} for {jobs} jobs, and {records} records");
    for workers in [8, 64, 512] {
        let (time, work) = recording.replay(workers);
        println!("replayed on {workers} workers: {time:.1?}, for {work:.1?} of work");
    }
    Ok(())
}
