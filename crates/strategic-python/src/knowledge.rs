//! Knowledge about numbered worlds. A fact passes as a list with an item for each world.
//!
//! The package checks that all the arguments of a call are about the same worlds.

use pyo3::prelude::*;
use strategic_knowledge::{self as own, Agent, Fact};

fn truths(fact: &Fact<usize>) -> Vec<bool> {
    fact.iter().map(|(_, &holds)| holds).collect()
}

#[pyclass(frozen)]
pub struct Worlds(own::Worlds<usize>);

#[pymethods]
impl Worlds {
    #[new]
    fn new(count: usize) -> Self {
        Self(own::Worlds::new(0..count))
    }

    /// Knowing a fact's value. Equal values have equal numbers.
    fn about(&self, numbers: Vec<usize>) -> Knowledge {
        Knowledge(own::about(&self.0.fact(|&world| numbers[world])))
    }

    fn is_true(&self, truths: Vec<bool>) -> Knowledge {
        Knowledge(own::is_true(&self.0.fact(|&world| truths[world])))
    }
}

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Knowledge(own::Knowledge<usize>);

#[pymethods]
impl Knowledge {
    fn both(&self, other: &Self) -> Self {
        Self(self.0.and(&other.0))
    }

    fn implies(&self, other: &Self) -> Vec<bool> {
        truths(&own::implies(&self.0, &other.0))
    }

    fn possible(&self, world: usize) -> Vec<usize> {
        self.0.possible(&world).copied().collect()
    }
}

#[pyclass]
pub struct Model(own::Model<usize>);

#[pymethods]
impl Model {
    /// Each agent is their knowledge and their goal.
    #[new]
    fn new(worlds: &Worlds, agents: Vec<(Knowledge, Knowledge)>) -> Self {
        Self(own::Model::new(
            &worlds.0,
            agents.into_iter().map(|(knowledge, goal)| Agent::new(knowledge.0, goal.0)),
        ))
    }

    fn knowledge(&self, agent: usize) -> Knowledge {
        Knowledge(self.0.agent(agent).knowledge().clone())
    }

    fn worlds(&self) -> Vec<usize> {
        self.0.worlds().copied().collect()
    }

    fn announce(&mut self, news: &Knowledge) {
        self.0.announce(&news.0);
    }

    fn announce_to(&mut self, group: Vec<usize>, news: &Knowledge) {
        self.0.announce_to(group, &news.0);
    }

    fn common(&self, group: Vec<usize>, goal: &Knowledge) -> Vec<bool> {
        truths(&self.0.common(group, &goal.0))
    }

    fn distributed(&self, group: Vec<usize>) -> Knowledge {
        Knowledge(self.0.distributed(group))
    }

    fn votes(&self) -> Vec<Vec<bool>> {
        self.0.votes().iter().map(|(_, votes)| votes.clone()).collect()
    }

    /// Holds rounds of votes in this world until one tells nobody anything, and gives each one's votes.
    fn rounds(&mut self, py: Python<'_>, world: usize) -> PyResult<Vec<Vec<bool>>> {
        let rounds = self.0.rounds(&world).map_err(crate::failure::exception)?;
        rounds.map(|votes| py.check_signals().map(|()| votes)).collect()
    }
}
