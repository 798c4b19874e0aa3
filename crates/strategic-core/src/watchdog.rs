//! The moment at which long work gives up.

use std::time::{Duration, Instant};

use crate::{Error, ErrorKind, Result};

/// When to stop. The default never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<(Instant, Duration)>);

impl Deadline {
    /// The deadline that lies `timeout` from now.
    pub fn after(timeout: Duration) -> Self {
        Self(Instant::now().checked_add(timeout).map(|end| (end, timeout)))
    }

    /// Fails once the deadline has passed. It reads the clock, so hot loops use [`Self::poll`].
    pub fn check(&self) -> Result<()> {
        match self.0 {
            Some((end, timeout)) if Instant::now() >= end => {
                let cause =
                    format!("the time limit of {timeout:?} was reached: the answer is unknown");
                Err(Error::new(ErrorKind::Limit, cause).with_help("allow more time"))
            }
            _ => Ok(()),
        }
    }

    /// Checks the deadline at every 256th step.
    #[inline]
    pub fn poll(&self, step: u64) -> Result<()> {
        if step.is_multiple_of(256) { self.check() } else { Ok(()) }
    }
}
