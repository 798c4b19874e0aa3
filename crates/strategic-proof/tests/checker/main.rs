//! The format and the checker, on proofs written by hand about games of the tests' own.

mod games;
mod support;

mod accepted;
mod budget;
mod compressed;
mod damaged;
mod fact_layout;
mod facts;
mod files;
mod heaps;
mod layout;
mod points;
mod rejected;
mod scores;
mod soundness;
mod values;
