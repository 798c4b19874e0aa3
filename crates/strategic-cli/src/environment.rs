//! The one setting that a dependency takes only from the environment.

use std::env;

/// oxidd reserves 1 GiB of stack for a thread that we give no work, so that `know` could not start
/// under `ulimit -v` of that size. Only the environment can tell it otherwise.
#[allow(unsafe_code)]
pub fn shrink_idle_stack() {
    // SAFETY: this is the first thing that `main` does, so no other thread can read the environment.
    unsafe { env::set_var("OXIDD_STACK_SIZE", "1048576") };
}
