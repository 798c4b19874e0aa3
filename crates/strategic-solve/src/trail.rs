//! The line of play that a depth-first search is on. It takes next to no memory however long it is,
//! and notices if it goes round in a circle or on for too long.

use std::cell::Cell;

use strategic_core::limits::{check_play, cycle};
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Result};

use crate::team::{Halt, Searched};

/// The most moves that a search has on its stack, at a kilobyte or two each.
const SEGMENT: usize = 2048;

/// A line of play, at each of whose positions `P` a question `Q` is asked.
///
/// A search that meets a cycle goes round it for ever, so it is enough to compare each position
/// with the one at the last depth that was a power of two (Brent's method).
pub(crate) struct Trail<'t, P, Q = ()> {
    depth: usize,
    landmark: Option<&'t P>,
    segment: Option<&'t Segment<P, Q>>,
}

/// The part of a line of play that is on the stack.
struct Segment<P, Q> {
    /// The depth at which it starts.
    start: usize,
    is_full: Cell<bool>,
    /// Once it is full, the question halfway down it.
    first: Cell<Option<Task<P, Q>>>,
}

/// A question that must be answered before the search can go on, with its trail.
struct Task<P, Q> {
    position: P,
    question: Q,
    depth: usize,
    landmark: Option<P>,
}

impl<'t, P: Clone + Eq, Q: Copy> Trail<'t, P, Q> {
    /// The start of a walk that cannot be begun again, and so has all of its line on the stack.
    pub(crate) const START: Self = Self { depth: 0, landmark: None, segment: None };

    /// Answers a question by `search`, which recurses through [`enter`](Self::enter) and keeps its
    /// answers in a table.
    ///
    /// A search that fills its stack is unwound. The question halfway down is answered first, and
    /// the search is then begun again, and finds that answer in its table. Each such restart follows
    /// half a stack of new work, so it at most triples the time.
    #[inline]
    pub(crate) fn search<A, E>(
        at: &P,
        question: Q,
        mut search: impl FnMut(&P, Q, &Trail<'_, P, Q>) -> Result<A, E>,
    ) -> Result<A, E> {
        let mut tasks: Vec<Task<P, Q>> = Vec::new();
        loop {
            let (at, question, depth, landmark) = match tasks.last() {
                Some(task) => (&task.position, task.question, task.depth, task.landmark.as_ref()),
                None => (at, question, 0, None),
            };
            let segment =
                Segment { start: depth, is_full: Cell::new(false), first: Cell::new(None) };
            let answer = search(at, question, &Trail { depth, landmark, segment: Some(&segment) });
            match segment.first.take() {
                Some(task) => tasks.push(task),
                None if answer.is_err() || tasks.pop().is_none() => return answer,
                None => {}
            }
        }
    }

    /// Runs `search` with the trail one move longer, at `position`. It must pass on every error.
    #[inline]
    pub(crate) fn enter<A, E: From<Halt>>(
        &self,
        position: &P,
        question: Q,
        search: impl FnOnce(&Trail<'_, P, Q>) -> Result<A, E>,
    ) -> Result<A, E> {
        let trail = self.to(position)?;
        let height = self.segment.map_or(0, |segment| self.depth - segment.start);
        let answer =
            if height == SEGMENT { Err(self.unwind().into()) } else { deep(|| search(&trail)) };
        if height == SEGMENT / 2 {
            self.leave_half(position, question);
        }
        answer
    }

    #[cold]
    fn unwind(&self) -> Halt {
        self.segment.inspect(|segment| segment.is_full.set(true));
        Halt::Failed(Error::new(ErrorKind::Limit, "the stack is full"))
    }

    #[cold]
    fn leave_half(&self, position: &P, question: Q) {
        if let Some(segment) = self.segment.filter(|segment| segment.is_full.get()) {
            let (position, landmark) = (position.clone(), self.landmark.cloned());
            segment.first.set(Some(Task { position, question, depth: self.depth, landmark }));
        }
    }

    /// How many moves lead here.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The trail one move longer, at `position`.
    #[inline]
    pub(crate) fn to<'u>(&self, position: &'u P) -> Searched<Trail<'u, P, Q>>
    where
        't: 'u,
    {
        check_play(self.depth)?;
        if self.landmark == Some(position) {
            return Err(Halt::Cycle);
        }
        let depth = self.depth + 1;
        let landmark = if depth.is_power_of_two() { Some(position) } else { self.landmark };
        Ok(Trail { depth, landmark, segment: self.segment })
    }
}

/// The same as a [`Trail`], for a walk that is shown its positions in preorder.
pub(crate) struct Landmarks<P>(Vec<P>);

impl<P: Clone + Eq> Landmarks<P> {
    pub(crate) const START: Self = Self(Vec::new());

    /// Moves on to `position`, which `length` moves lead to, at least one.
    pub(crate) fn reach(&mut self, length: usize, position: &P) -> Result<()> {
        check_play(length)?;
        self.0.truncate(length.next_power_of_two().ilog2() as usize);
        if self.0.last() == Some(position) {
            return Err(cycle());
        }
        if length.is_power_of_two() {
            self.0.push(position.clone());
        }
        Ok(())
    }
}
