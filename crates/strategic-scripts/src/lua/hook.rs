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
}

impl Hook {
    /// Those of a script that has `moves`, and those of one that has `left` and `right` in its place.
    pub(super) const BY_TURNS: [Self; 5] =
        [Self::Moves, Self::Score, Self::Parts, Self::Canonical, Self::Show];
    pub(super) const PARTIZAN: [Self; 5] =
        [Self::Left, Self::Right, Self::Parts, Self::Canonical, Self::Show];

    /// Whether it gives moves. A script must have each such hook of its kind.
    pub(super) fn is_moves(self) -> bool {
        matches!(self, Self::Moves | Self::Left | Self::Right)
    }

    pub(super) fn name(self) -> &'static str {
        ["moves", "score", "parts", "canonical", "show", "left", "right"][self as usize]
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
