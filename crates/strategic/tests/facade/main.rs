//! The solver, the strategies and the proofs, through the supported API alone.

mod agreement;
mod games;
mod naive;
mod support;

mod compounds;
mod cycles;
mod expected;
mod faults;
mod heaps;
mod limits;
mod node_kayles;
mod proofs;
mod strategies;
mod user_games;
