//! How threads share the actions at one set.
//!
//! The first actions are tried alone, since one of them usually wins if any does. Once they have failed for long
//! enough, idle cores take the others too. Nothing here can change an answer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use strategic_core::system::Instant;

use crate::limits::Limits;
use crate::team::{Halt, Searched};

/// Far longer than it takes to start a thread.
const WORTH_SHARING: Duration = Duration::from_millis(1);

pub(super) struct Crew {
    idle: AtomicIsize,
}

/// A set whose actions are shared.
pub(super) struct Fork<'f> {
    is_settled: AtomicBool,
    above: Within<'f>,
}

/// The innermost fork that some work is for.
pub(super) type Within<'f> = Option<&'f Fork<'f>>;

/// Halts work that another thread has made pointless.
pub(super) fn go_on(within: Within<'_>) -> Searched<()> {
    let mut forks = std::iter::successors(within, |fork| fork.above);
    if forks.any(|fork| fork.is_settled.load(Relaxed)) { Err(Halt::Dismissed) } else { Ok(()) }
}

type Test<'t> = &'t (dyn Fn(usize, Within<'_>) -> Searched<bool> + Sync);

impl Crew {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { idle: AtomicIsize::new(limits.threads.get() as isize - 1) }
    }

    /// Whether any of so many tests passes.
    pub(super) fn any(&self, count: usize, within: Within<'_>, test: Test<'_>) -> Searched<bool> {
        let start = Instant::now();
        for next in 0..count {
            let wanted = (count - next - 1) as isize;
            if next > 0
                && wanted > 0
                && self.idle.load(Relaxed) > 0
                && start.elapsed() > WORTH_SHARING
            {
                let take = |idle: isize| (idle > 0).then(|| idle - idle.min(wanted));
                if let Ok(idle) = self.idle.fetch_update(Relaxed, Relaxed, take) {
                    return self.shared(idle.min(wanted), next..count, within, test);
                }
            }
            if test(next, within)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shared(
        &self,
        helpers: isize,
        tests: std::ops::Range<usize>,
        above: Within<'_>,
        test: Test<'_>,
    ) -> Searched<bool> {
        let fork = Fork { is_settled: AtomicBool::new(false), above };
        let (next, answer) = (AtomicUsize::new(tests.start), Mutex::new(Ok(false)));
        let work = || {
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&it| it < tests.end);
            let mut results =
                taken.map(|it| go_on(Some(&fork)).and_then(|()| test(it, Some(&fork))));
            if let Some(result) = results.find(|result| !matches!(result, Ok(false)))
                && !fork.is_settled.swap(true, Relaxed)
            {
                *answer.lock().expect("only one thread locks it") = result;
            }
            self.idle.fetch_add(1, Relaxed);
        };
        crate::team::on_threads(helpers as usize + 1, &work);
        // This thread's core was idle while it waited for the others.
        self.idle.fetch_sub(1, Relaxed);
        answer.into_inner().expect("only one thread locks it")
    }
}
