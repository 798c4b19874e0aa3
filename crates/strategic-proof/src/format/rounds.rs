//! The records of the `rounds` form. Each names a set of states by the way to it, and never lists one.

use serde::Deserialize;

/// One record of the `rounds` form. Its parent is the latest record of one depth less, or else the start.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Record")]
pub enum Round {
    /// `Act(depth, observation, action)`: after the parent's action and this observation, the player takes this action.
    /// At depth 1 the observation is empty.
    Act(usize, String, String),
    /// `Answer(depth, action, observation)`: the adversary meets this action at the parent's set with this observation.
    Answer(usize, String, String),
    /// `Only(depth, states)`: the adversary tells the player that the state is one of these, of the parent's set. They
    /// are numbered from 0 in the order of the puzzle's `states`.
    Only(usize, Vec<u32>),
}

impl Round {
    /// From 1.
    pub fn depth(&self) -> usize {
        let (Self::Act(depth, ..) | Self::Answer(depth, ..) | Self::Only(depth, _)) = self;
        *depth
    }
}
