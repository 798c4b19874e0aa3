//! The functions of a script, and how the answer of each is written as bytes.

use super::bytes::Head;
use crate::arguments::{Argument, Arguments, Board};

/// An answer is the values that its comment lists, one after another. One that is no position is
/// written whole only if it is no table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hook {
    /// For each move: `move`, the position `to`, and if the script may have them, `points` and `again`.
    Moves,
    /// One value.
    Score,
    /// Positions.
    Parts,
    /// One position.
    Canonical,
    /// One value.
    Show,
    /// The same as `Moves`, for one side of a partizan game.
    Left,
    Right,
    /// One position. It is given an array of a state and an action, which become its two arguments.
    Step,
    /// The same as `Parts`. Only the sandbox is asked for these and the two below.
    States,
    Actions,
    Distinct,
    /// One value.
    Done,
    Capacity,
}

impl Hook {
    /// Those of a script that has `moves`, of one that has `left` and `right` in its place, and of a puzzle.
    pub(super) const BY_TURNS: &[Self] =
        &[Self::Moves, Self::Score, Self::Parts, Self::Canonical, Self::Show];
    pub(super) const PARTIZAN: &[Self] =
        &[Self::Left, Self::Right, Self::Parts, Self::Canonical, Self::Show];
    pub(super) const HIDDEN: &[Self] = &[
        Self::States,
        Self::Actions,
        Self::Step,
        Self::Done,
        Self::Show,
        Self::Distinct,
        Self::Capacity,
    ];

    /// Whether every script of its kind must have it.
    pub(super) fn is_needed(self) -> bool {
        matches!(
            self,
            Self::Moves | Self::Left | Self::Right | Self::States | Self::Actions | Self::Step
        )
    }

    pub(super) fn name(self) -> &'static str {
        [
            "moves",
            "score",
            "parts",
            "canonical",
            "show",
            "left",
            "right",
            "step",
            "states",
            "actions",
            "distinct",
            "done",
            "capacity",
        ][self as usize]
    }
}

/// What a script is given, as values: `graph` or nil, and then its `...`.
pub(super) fn given(Arguments { values, graph }: &Arguments) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut put = |heads: &[Head<'_>]| heads.iter().for_each(|head| head.write(&mut bytes));
    match graph {
        None => put(&[Head::Nil]),
        Some(Board { labels, neighbours, .. }) => {
            put(&[Head::Record(3), Head::String(b"labels"), Head::Array(labels.len())]);
            labels.iter().for_each(|label| put(&[Head::String(label.as_bytes())]));
            put(&[Head::String(b"neighbours"), Head::Array(neighbours.len())]);
            for near in neighbours {
                put(&[Head::Array(near.len())]);
                near.iter().for_each(|&vertex| put(&[Head::Integer(vertex as i64 + 1)]));
            }
            put(&[Head::String(b"order"), Head::Integer(labels.len() as i64), Head::Array(0)]);
        }
    }
    values.iter().for_each(|value| match value {
        &Argument::Integer(integer) => put(&[Head::Integer(integer)]),
        Argument::Text(text) => put(&[Head::String(text.as_bytes())]),
    });
    bytes
}
