//! The command, run as a user runs it.

mod count;
mod errors;
mod examples;
mod nimbers;
mod period;
mod prove;
mod show;
mod solve;
mod strategies;
#[cfg(unix)]
mod streams;
mod support;
mod verify;
