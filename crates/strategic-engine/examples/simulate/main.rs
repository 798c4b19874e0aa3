//! How long a proof would take on many workers: `simulate GAME WORKERS SLICE_IN_SECONDS [outcome]`.
//!
//! The real coordinator runs on a simulated clock. Each job that it hands out is really done, here, and takes as
//! long on that clock as it really took. Each question starts with cold tables. Only a worker that goes on with the
//! question that it has just handed back has its own. The recorded jobs are then replayed on other numbers of workers.

mod recording;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use recording::{LATENCY, Recording};
use strategic_engine::cluster::{Cluster, Ended, Farm, Worker};
use strategic_engine::{Monitor, ProofOptions, Result, Session, Watching};

struct Simulation {
    workers: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    now: Duration,
    /// The jobs that are running, by when they end and by their numbers in the recording.
    running: BTreeMap<(Duration, usize), Ended>,
    /// For each worker that has handed a question back, that job without its time, and its tables.
    begun: BTreeMap<String, (String, Worker)>,
    recording: Recording,
    work: Duration,
    /// When the last reply was really handed over.
    last_reply: Option<Instant>,
}

impl Farm for Simulation {
    fn workers(&self) -> Result<Vec<String>> {
        Ok((0..self.workers).map(|number| number.to_string()).collect())
    }

    fn submit(&self, ticket: u64, worker: &str, job: &[u8]) -> Result<()> {
        let (state, text) = (&mut *self.state.lock().unwrap(), String::from_utf8_lossy(job));
        let question = text.split(",\"time\"").next().unwrap_or_default().to_owned();
        let mut own =
            state.begun.remove(worker).filter(|it| it.0 == question).unwrap_or_default().1;
        let (start, reply) = (Instant::now(), own.run(job, None, 1));
        if reply.starts_with(b"\"Unfinished") {
            state.begun.insert(worker.to_owned(), (question, own));
        }
        let time = start.elapsed();
        let number = state.recording.add(job, &reply, time);
        let ended = Ended { ticket, worker: worker.to_owned(), reply };
        state.running.insert((state.now + time + LATENCY, number), ended);
        state.work += time;
        Ok(())
    }

    fn next(&self) -> Result<Option<Ended>> {
        let state = &mut *self.state.lock().unwrap();
        let ((end, number), ended) =
            state.running.pop_first().expect("the coordinator waits only for a job");
        (state.now, state.last_reply) = (end, Some(Instant::now()));
        state.recording.note_read(number);
        eprint!("\r{end:.1?} simulated, after {:.0?} of work ", state.work);
        Ok(Some(ended))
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
    let simulation = Simulation { workers: workers.parse()?, state: Mutex::default() };
    let slice = Duration::try_from_secs_f64(slice.parse()?)?;
    let cluster = Cluster {
        farm: &simulation,
        monitor: &simulation,
        memory: None,
        threads: None,
        timeout: None,
        slice,
    };
    let (folder, start) = (tempfile::tempdir()?, Instant::now());
    let options = ProofOptions { outcome_only: !rest.is_empty(), ..ProofOptions::default() };
    let verified = cluster.prove(&game.parse()?, &options, folder.path())?;
    let State { now, recording, work, last_reply, .. } = simulation.state.into_inner()?;
    let check = last_reply.unwrap_or(start).elapsed();
    let own = start.elapsed() - work - check;
    let jobs = recording.len();
    println!(
        "\n{game} on {workers} workers: {now:.1?} for {jobs} jobs, which are {work:.1?} of work"
    );
    println!(
        "not simulated: {own:.1?} in the coordinator, and {check:.1?} to check {} records here",
        verified.records()
    );
    for workers in [8, 64, 512] {
        let (time, work) = recording.replay(workers);
        println!("replayed on {workers} workers: {time:.1?}, for {work:.1?} of work");
    }
    Ok(())
}
