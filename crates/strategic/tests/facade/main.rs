//! The solver, the strategies and the proofs, through the supported API alone.

mod agreement;
mod games;
mod kept;
mod naive;
mod support;
mod threads;

mod arc_kayles;
mod checkpoints;
mod classics;
mod compounds;
mod cycles;
mod dense;
mod edits;
mod expected;
mod faults;
mod frozen;
mod heaps;
mod hookless;
mod is_nimber;
mod laws;
mod limits;
mod minimax;
mod mutations;
mod node_kayles;
mod periods;
mod players;
mod points;
mod proofs;
mod reuse;
mod scores;
mod snapshots;
mod strategies;
mod theorems;
mod user_games;
mod wrappers;
