//! `strategic._native`: the engine as Python can call it.
//!
//! It takes and gives plain data. The package in `python/` has the public names, and `_native.pyi` there
//! describes this module.
#![cfg(feature = "extension")]

mod cluster;
mod convert;
mod exit;
mod failure;
mod guest;
mod knowledge;
mod limits;
mod positions;
mod program;
mod proof;
mod puzzle;
mod rules;
mod search;
mod strategies;
mod table;
mod value;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command `strategic`, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| strategic_cli::run(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    use super::{
        cluster::{cluster_command, cluster_prove, work},
        command,
        exit::stop_others,
        knowledge::{Knowledge, Model, Worlds},
        limits::Limits,
        positions::{Picture, Positions},
        program::{Fold, Program, ProgramPlays, Recur},
        proof::Proof,
        puzzle::{Decisions, decision_tree, solve_puzzle},
        rules::{Rules, graph_name, quoted},
        search::Search,
        strategies::{Plays, Strategies},
        table::{Rows, plot},
        value::{Value, is_expression},
    };
}
