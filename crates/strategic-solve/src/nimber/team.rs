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
use strategic_core::Error;

use super::worker::{Question, Searched};
use super::{Known, Memory, Slot};

/// Questions deeper than this are too small to be worth announcing.
const SHARED_DEPTH: usize = 12;
/// A search is run alone for this many polls, so that small ones start no thread.
const POLLS_ALONE: u32 = 100;

/// Why a thread stops short of an answer.
pub(super) enum Halt {
    Failed(Error),
    /// Another thread has answered the question at this depth.
    Overtaken(usize),
    /// Another thread has ended the whole search.
    Dismissed,
    /// The search has turned out to be worth more threads.
    WantsHelp,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What the threads of one search share besides the store.
pub(super) struct Team {
    /// A tag for each question that is being worked on, where it has not been overwritten.
    board: Box<[AtomicU32]>,
    is_done: AtomicBool,
}

impl Team {
    pub(super) fn new() -> Self {
        Self {
            board: (0..1 << 12).map(|_| AtomicU32::new(0)).collect(),
            is_done: AtomicBool::new(false),
        }
    }

    /// Where a question is announced, and its tag.
    fn notice(&self, part: &impl Hash, slot: Slot, question: Question) -> (&AtomicU32, u32) {
        let hash = FixedState::default().hash_one((slot, slot.is_none().then_some(part), question));
        (&self.board[hash as usize % self.board.len()], (hash >> 32) as u32 | 1)
    }
}

/// One thread's place in a search.
pub(super) enum Member<'t, P> {
    Alone,
    /// Alone for so many more polls.
    Scouting(u32),
    /// With the questions that it has announced, from the root down.
    In(&'t Team, Vec<(P, Slot, Question)>),
}

impl<P: Clone + Eq + Hash> Member<'_, P> {
    pub(super) const SCOUT: Self = Self::Scouting(POLLS_ALONE);

    /// Halts the thread if its work has become pointless.
    pub(super) fn poll(&mut self, memory: &Memory<'_, P>) -> Searched<()> {
        match self {
            Self::Alone => {}
            Self::Scouting(left) => *left = left.checked_sub(1).ok_or(Halt::WantsHelp)?,
            Self::In(team, _) if team.is_done.load(Relaxed) => return Err(Halt::Dismissed),
            Self::In(_, questions) => {
                let is_answered = |(part, slot, question): &(P, Slot, Question)| {
                    question.is_settled_by(memory.read(*slot, part))
                };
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
    pub(super) fn is_taken(&self, part: &P, slot: Slot, question: Question, rank: usize) -> bool {
        match self {
            Self::In(team, questions) if rank > 1 && questions.len() < SHARED_DEPTH => {
                let (notice, tag) = team.notice(part, slot, question);
                notice.load(Relaxed) == tag
            }
            _ => false,
        }
    }

    /// Starts on a question. Returns its depth if it was announced.
    #[inline]
    pub(super) fn enter(&mut self, part: &P, slot: Slot, question: Question) -> Option<usize> {
        match self {
            Self::In(team, questions) if questions.len() < SHARED_DEPTH => {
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
    pub(super) fn leave(
        &mut self,
        depth: Option<usize>,
        answer: Searched<Known>,
    ) -> Searched<Option<Known>> {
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
impl<P> Drop for Member<'_, P> {
    fn drop(&mut self) {
        if let Self::In(team, _) = self {
            team.is_done.store(true, Relaxed);
        }
    }
}
