//! The format and the checker, on proofs written by hand about games of the tests' own.

mod games;
mod support;

mod accepted;
mod budget;
mod damaged;
mod files;
mod layout;
mod rejected;
mod soundness;
