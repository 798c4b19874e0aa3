//! When one game's search can answer for another, which differs from it only in its start.

use super::game::{Erased, Shape};
use crate::Game;

/// Whether each position of `other` is one of `game` too, with the same moves.
pub fn includes(game: &Erased, other: &Erased) -> bool {
    if let (Some(own), Some(other)) = (game.extent(), other.extent()) {
        return own.kind == other.kind && own.sizes.iter().zip(other.sizes).all(|(&a, b)| a >= b);
    }
    match (game.shape(), other.shape()) {
        (Shape::After(game), _) => includes(game, other),
        (_, Shape::After(other)) => includes(game, other),
        (Shape::Misere(game), Shape::Misere(other)) => includes(game, other),
        (Shape::Sum(sum), Shape::Sum(other)) => {
            let (own, other) = (sum.operands(), other.operands());
            own.len() == other.len() && own.iter().zip(other).all(|(a, b)| includes(a, b))
        }
        // A script numbers its positions as it meets them, so its name does not settle their meaning.
        (Shape::Whole(_), Shape::Whole(_)) => !game.has_script() && game.name() == other.name(),
        _ => false,
    }
}

/// Whether a game with a larger start could include this one, where this one would not include that.
pub fn is_bounded(game: &Erased) -> bool {
    match game.shape() {
        Shape::Whole(_) => game.extent().is_some_and(|extent| extent.sizes != [0; 2]),
        Shape::Sum(sum) => sum.operands().iter().any(is_bounded),
        Shape::Misere(game) | Shape::After(game) => is_bounded(game),
    }
}
