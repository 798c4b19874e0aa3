//! How threads share a search.
//!
//! All run the same search on the same store, and each announces the questions near the root that
//! it is working on. A thread passes over an option that another has taken and comes back to it at
//! the end (after Weill's ABDADA), and gives up a question as soon as another has answered it.
//! Nothing here can change an answer.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use foldhash::fast::FixedState;
use strategic_core::{Cancel, Error};

/// A search is run alone for this many polls, so that small ones start no thread.
const POLLS_ALONE: u32 = 100;

/// Why a thread stops short of an answer.
pub(crate) enum Halt {
    Failed(Error),
    /// Another thread has answered the question at this depth.
    Overtaken(usize),
    /// Another thread has ended the whole search.
    Dismissed,
    /// The search has turned out to be worth more threads.
    WantsHelp,
    /// A table must grow, which it can only while nobody searches.
    MustGrow,
    /// The search's own order of moves has led it round a cycle or down a very long play. The game's
    /// order may avoid that.
    Astray,
    /// It is time for the search's own order of moves, or for an attempt at retrograde analysis.
    NewMethod,
    /// The line of play has come back to a position.
    Cycle,
}

pub(crate) type Searched<T> = Result<T, Halt>;

/// The error of a search that has ended, and that nothing resumes.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Failed(error) => error,
            Halt::Cycle => strategic_core::limits::cycle(),
            _ => unreachable!("the first thread to end has an answer or an error"),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Runs `work` on so many threads at once. What the system refuses a thread for is left to the others.
pub(crate) fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
}

/// Runs `lead` on this thread. It is given a call that starts `help` on the rest of so many threads.
/// The helpers are told to stop when `lead` ends, by an answer or a panic.
pub(crate) fn with_helpers<R>(
    threads: usize,
    help: &(dyn Fn(&Cancel) + Sync),
    lead: impl FnOnce(&dyn Fn()) -> R,
) -> R {
    struct Dismiss<'c>(&'c Cancel);
    impl Drop for Dismiss<'_> {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }
    let dismissal = Cancel::new();
    let help = || help(&dismissal);
    std::thread::scope(|scope| {
        let _dismiss = Dismiss(&dismissal);
        let spawn = |_| drop(std::thread::Builder::new().spawn_scoped(scope, help));
        lead(&|| (1..threads).for_each(spawn))
    })
}

/// What the threads of one search share besides the store.
pub(crate) struct Team {
    /// A tag for each question that is being worked on, where it has not been overwritten.
    board: Box<[AtomicU32]>,
    is_done: AtomicBool,
    /// Questions deeper than this are too small to be worth announcing.
    shared_depth: usize,
}

impl Team {
    /// Runs `search` on so many threads, and gives what the first to end does.
    pub(crate) fn search<R: Send>(
        threads: usize,
        shared_depth: usize,
        search: &(dyn Fn(&Self) -> Searched<R> + Sync),
    ) -> Searched<R> {
        let board = (0..1 << 12).map(|_| AtomicU32::new(0)).collect();
        let team = Self { board, is_done: AtomicBool::new(false), shared_depth };
        let search = || search(&team);
        std::thread::scope(|scope| {
            // A thread that the system refuses is only help that does not come.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, search).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            helpers.into_iter().fold(search(), |answer, helper| {
                let theirs = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if matches!(answer, Err(Halt::Dismissed)) { theirs } else { answer }
            })
        })
    }

    /// Where a question is announced, and its tag.
    fn notice(
        &self,
        part: &impl Hash,
        slot: Option<impl Hash>,
        question: impl Hash,
    ) -> (&AtomicU32, u32) {
        let hash = FixedState::default().hash_one((slot.is_none().then_some(part), slot, question));
        (&self.board[hash as usize % self.board.len()], (hash >> 32) as u32 | 1)
    }
}

/// One thread's place in a search. A question `Q` is about a position `P`, which has a slot `S` in
/// the store if it has a key.
pub(crate) enum Member<'t, P, S, Q> {
    Alone,
    /// Alone for so many more polls.
    Scouting(u32),
    /// With the questions that it has announced, from the root down.
    In(&'t Team, Vec<(P, Option<S>, Q)>),
}

impl<P: Clone + Hash, S: Copy + Hash, Q: Copy + Hash> Member<'_, P, S, Q> {
    pub(crate) const SCOUT: Self = Self::Scouting(POLLS_ALONE);

    /// Halts the thread if its work has become pointless.
    pub(crate) fn poll(&mut self, is_answered: impl Fn(&P, Option<S>, Q) -> bool) -> Searched<()> {
        match self {
            Self::Alone => {}
            Self::Scouting(left) => *left = left.checked_sub(1).ok_or(Halt::WantsHelp)?,
            Self::In(team, _) if team.is_done.load(Relaxed) => return Err(Halt::Dismissed),
            Self::In(_, questions) => {
                let is_answered =
                    |&(ref part, slot, question): &_| is_answered(part, slot, question);
                if let Some(depth) = questions.iter().position(is_answered) {
                    return Err(Halt::Overtaken(depth));
                }
            }
        }
        Ok(())
    }

    /// Whether to leave a question to the thread that has it. It is the `rank`-th that this
    /// position needs; the first is likeliest to settle the position, so all work on that.
    #[inline]
    pub(crate) fn is_taken(&self, part: &P, slot: Option<S>, question: Q, rank: usize) -> bool {
        rank > 1 && self.is_announced(part, slot, question)
    }

    /// Whether some thread has announced a question, at a depth where this one would too.
    #[inline]
    pub(crate) fn is_announced(&self, part: &P, slot: Option<S>, question: Q) -> bool {
        match self {
            Self::In(team, questions) if questions.len() < team.shared_depth => {
                let (notice, tag) = team.notice(part, slot, question);
                notice.load(Relaxed) == tag
            }
            _ => false,
        }
    }

    /// Starts on a question. Returns its depth if it was announced.
    #[inline]
    pub(crate) fn enter(&mut self, part: &P, slot: Option<S>, question: Q) -> Option<usize> {
        match self {
            Self::In(team, questions) if questions.len() < team.shared_depth => {
                let (notice, tag) = team.notice(part, slot, question);
                notice.store(tag, Relaxed);
                questions.push((part.clone(), slot, question));
                Some(questions.len() - 1)
            }
            _ => None,
        }
    }

    /// Ends what [`enter`](Self::enter) began. `None` if the answer is in the store already.
    #[inline]
    pub(crate) fn leave<A>(
        &mut self,
        depth: Option<usize>,
        answer: Searched<A>,
    ) -> Searched<Option<A>> {
        if let (Self::In(team, questions), Some(_)) = (self, depth)
            && let Some((part, slot, question)) = questions.pop()
        {
            team.notice(&part, slot, question).0.store(0, Relaxed);
        }
        match answer {
            Err(Halt::Overtaken(at)) if Some(at) == depth => Ok(None),
            answer => answer.map(Some),
        }
    }
}

/// The first thread to end, by an answer, an error or a panic, dismisses the others.
impl<P, S, Q> Drop for Member<'_, P, S, Q> {
    fn drop(&mut self) {
        if let Self::In(team, _) = self {
            team.is_done.store(true, Relaxed);
        }
    }
}
