//! The loops over a position's moves. They check the limits, so that their callers need not.
//!
//! One position may have millions of moves, each of which takes a megabyte or a second. So no search
//! goes through a position's moves in any other way.

use std::cell::Cell;
use std::time::Duration;

use strategic_core::game::Rules;
use strategic_core::limits::check_moves;
use strategic_core::searching::script_calls;
use strategic_core::system::Instant;
use strategic_core::{Error, Result, Score, Watchdog};

use crate::limits::Limits;

/// The moves, up to the first at which a limit is reached. It reads the clock at each, so the inner
/// loops of a search use a `Meter`.
pub fn watched<M>(
    moves: impl IntoIterator<Item = M>,
    watchdog: &Watchdog,
) -> impl Iterator<Item = Result<M>> {
    let checked = |(count, mv)| check_moves(count).and_then(|()| watchdog.check()).map(|()| mv);
    (1..).zip(moves).map(checked)
}

/// Checks the limits often enough for slow moves, and seldom enough for quick ones.
pub(crate) struct Meter<'l> {
    watchdog: &'l Watchdog,
    pace: Pace,
    until_check: Cell<u64>,
}

impl<'l> Meter<'l> {
    pub(crate) fn new(limits: &'l Limits) -> Self {
        let pace = Pace::new(limits);
        Self { watchdog: &limits.watchdog, until_check: Cell::new(pace.stride()), pace }
    }

    /// Counts work that is about as much as one move.
    #[inline]
    pub(crate) fn tick(&self) -> Result<()> {
        self.tick_by(1)
    }

    #[cold]
    fn check(&self) -> Result<()> {
        self.until_check.set(self.pace.next());
        if self.pace.may_skip() { Ok(()) } else { self.watchdog.check() }
    }

    /// How many moves may be made without a tick between them.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.pace.stride() as usize
    }

    /// Counts so many moves.
    #[inline]
    pub(crate) fn tick_by(&self, moves: usize) -> Result<()> {
        self.until_check.set(self.until_check.get().saturating_sub(moves as u64));
        if self.until_check.get() == 0 { self.check() } else { Ok(()) }
    }

    /// Shows `visit` each option with its move's number and points, and returns how many there are.
    #[inline]
    pub(crate) fn options<P, E: From<Error>>(
        &self,
        game: &dyn Rules<P>,
        at: &P,
        mut visit: impl FnMut(usize, P, Score) -> Result<(), E>,
    ) -> Result<usize, E> {
        game.try_options(at, |number, option, points| {
            check_moves(number + 1)?;
            self.tick()?;
            visit(number, option, points)
        })
    }
}

/// How many moves a search makes between two looks at the watchdog and at the other threads. A move
/// may cost nanoseconds, or with a huge graph or a script, milliseconds.
pub(crate) struct Pace {
    stride: Cell<u64>,
    longest: u64,
    last: Cell<Option<Instant>>,
    /// The calls of scripts at the last look, and the looks that have been skipped since.
    skipped: Cell<(u64, u32)>,
}

impl Pace {
    pub(crate) fn new(limits: &Limits) -> Self {
        let longest = if limits.has_slow_rules { 1 } else { 512 };
        Self {
            stride: Cell::new(longest.min(4)),
            longest,
            last: Cell::new(None),
            skipped: Cell::default(),
        }
    }

    /// The moves until the next look.
    pub(crate) fn stride(&self) -> u64 {
        self.stride.get()
    }

    /// With a script a look is due after each move, but most moves only repeat what it has said.
    #[inline]
    pub(crate) fn may_skip(&self) -> bool {
        if self.longest > 1 {
            return false;
        }
        let (calls, skipped) = self.skipped.get();
        let may_skip = calls == script_calls() && skipped < 64;
        self.skipped.set((script_calls(), if may_skip { skipped + 1 } else { 0 }));
        may_skip
    }

    /// The same, after a look now.
    pub(crate) fn next(&self) -> u64 {
        if self.longest > 1 {
            let (now, stride) = (Instant::now(), self.stride());
            let is_slow = self
                .last
                .replace(Some(now))
                .is_some_and(|last| now - last > Duration::from_millis(5));
            self.stride.set(if is_slow {
                stride.div_ceil(4)
            } else {
                self.longest.min(2 * stride)
            });
        }
        self.stride()
    }
}
