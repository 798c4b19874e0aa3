//! A solver that the progress line follows.

use std::ops::Deref;

use strategic::{AnyGame, Solver, SolverBuilder, internal};

use crate::interrupt::{self, Grace};
use crate::progress::{self, Watch};

pub struct Search<'g> {
    _watch: Watch,
    _grace: Grace,
    solver: Solver<'g, AnyGame>,
}

impl<'g> Search<'g> {
    /// The search of `game`, whose time starts now.
    pub fn new(builder: &SolverBuilder, game: &'g AnyGame) -> Self {
        let (_grace, solver) = (interrupt::grace(), builder.build(game));
        Self {
            _watch: progress::watch(internal::caption(game), Some(internal::stored(&solver))),
            _grace,
            solver,
        }
    }
}

impl<'g> Deref for Search<'g> {
    type Target = Solver<'g, AnyGame>;

    fn deref(&self) -> &Self::Target {
        &self.solver
    }
}
