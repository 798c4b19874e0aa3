//! Puzzles in the format of Malvin Gattinger's model checker SMCDEL, solved with binary decision
//! diagrams.

mod answer;
mod formula;
mod grammar;
mod limits;
mod parser;
mod symbolic;
mod tokens;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

pub use answer::Answer;
use formula::{File, Question};
use limits::STACK;
pub use limits::{MAX_ATOMS, MAX_DEPTH, MAX_SECRETS, MAX_WORLDS};
use strategic_core::system::MemoryLimit;
use strategic_core::{Error, ErrorKind, Place, Result, Watchdog};
use symbolic::{Stop, Translator};

/// The memory for one node, including its share of the lookup tables.
const NODE_BYTES: usize = 48;
const DEFAULT_MEMORY: usize = 1 << 30;

/// A model and its queries, in SMCDEL's format. Make one with `text.parse()`.
///
/// [`timeout`](Self::timeout) and [`memory`](Self::memory) set limits. A limit can make a query
/// fail, but never changes its answer.
#[derive(Clone)]
pub struct Puzzle {
    text: Arc<str>,
    file: Arc<File>,
    timeout: Option<Duration>,
    memory: Option<usize>,
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let file = Arc::new(parser::parse(text)?);
        Ok(Self { text: text.into(), file, timeout: None, memory: None })
    }
}

impl Puzzle {
    /// Gives up on any queries that are still unanswered this long after [`answers`](Self::answers)
    /// is called. An operation on diagrams cannot be interrupted, so one that has already started
    /// runs to its end on a background thread.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up on a query whose diagrams need more than about `bytes`. The default is 1 GiB, or half
    /// of the machine's or the container's memory if that is less.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Each query as it was written, on one line and without comments.
    pub fn queries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.file.queries.iter().map(|query| query.text.as_str())
    }

    /// The answer to each query. Every query starts from the original model, and one that fails
    /// does not stop the rest. A `TRUE?` query about a world that breaks the law gives an `Input`
    /// error, and reaching a limit gives a `Limit` error.
    pub fn answers(&self) -> impl Iterator<Item = Result<Answer>> + '_ {
        // An operation on diagrams cannot be interrupted, so it runs on a thread that we can
        // abandon.
        let watchdog = self.timeout.map_or_else(Watchdog::default, Watchdog::after);
        let (sender, answers) = mpsc::sync_channel(0);
        let (file, capacity) = (Arc::clone(&self.file), self.capacity());
        let own = watchdog.clone();
        let worker = std::thread::Builder::new().stack_size(STACK);
        // If the system refuses the thread, the channel closes, and each query says so.
        drop(worker.spawn(move || answer_all(&file, capacity, own, &sender)));
        let mut is_late = false;
        self.file.queries.iter().map(move |query| {
            wait(&answers, &watchdog).map_err(|error| {
                // Finding a place takes a pass over the text, so only the first late query has one.
                let is_time = error.reason() == Some(strategic_core::Reason::Time);
                if std::mem::replace(&mut is_late, is_time) && is_time {
                    return error;
                }
                let offset = match query.question {
                    Question::True(_, world) if error.kind() == ErrorKind::Input => world,
                    _ => query.offset,
                };
                error.at(Place::in_text(&self.text, offset))
            })
        })
    }

    /// The most nodes to allow. oxidd aborts if it is refused memory, so the system must be able to
    /// supply all of theirs, and as much again for threads and for tables that are growing.
    fn capacity(&self) -> usize {
        let most =
            self.memory.unwrap_or_else(|| DEFAULT_MEMORY.min(MemoryLimit::default().limit()));
        let is_granted = |bytes: usize| {
            Vec::<u8>::new()
                .try_reserve_exact(bytes.saturating_mul(2).saturating_add(3 * STACK))
                .is_ok()
        };
        let halves = std::iter::successors(Some(most), |&bytes| (bytes > 0).then_some(bytes / 2));
        let mut granted = halves.filter(|&bytes| is_granted(bytes));
        (granted.next().unwrap_or(0) / NODE_BYTES).clamp(1 << 10, 1 << 30)
    }
}

fn answer_all(file: &File, capacity: usize, watchdog: Watchdog, out: &SyncSender<Result<Answer>>) {
    let translator = Translator::new(file, capacity, watchdog).map_err(|Stop(error)| error);
    for query in &file.queries {
        let answer = translator.as_ref().map_err(Error::clone).and_then(|translator| {
            answer::answer(translator, file, query).map_err(|Stop(error)| error)
        });
        if let (Ok(translator), Err(ErrorKind::Limit)) =
            (&translator, answer.as_ref().map_err(Error::kind))
        {
            translator.collect();
        }
        if out.send(answer).is_err() {
            return;
        }
    }
}

fn wait(answers: &Receiver<Result<Answer>>, watchdog: &Watchdog) -> Result<Answer> {
    loop {
        // After a timeout, a late answer must not be mistaken for the answer to the next query.
        watchdog.check()?;
        match answers.recv_timeout(Duration::from_millis(50)) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                let cause =
                    "there is not enough memory for the decision diagrams: the answer is unknown";
                return Err(Error::new(ErrorKind::Limit, cause)
                    .because(strategic_core::Reason::Memory)
                    .with_help("allow more memory"));
            }
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queries: Vec<&str> = self.queries().collect();
        f.debug_struct("Puzzle").field("queries", &queries).finish_non_exhaustive()
    }
}
