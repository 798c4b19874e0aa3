//! The one way to draw a position outside a terminal. A game's [`View`](crate::View) becomes a list of
//! shapes, which `draw` writes as SVG or TikZ, and which the page builds its pictures from.
//!
//! Invariant: what is too large to draw is given in words, and all text is printable.

mod action;
mod artist;
mod board;
mod branches;
mod graph;
mod heaps;
mod layout;
mod route;
pub(crate) mod shape;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tikz;
mod tree;

pub(crate) use artist::{Artist, action};
use strategic_core::game::check_fault;

use crate::{AnyGame, Game, Output, Player, Result, Step, View, Viewable, words};

/// A language for figures.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Format {
    Svg,
    Tikz,
}

/// A figure with its title.
pub struct Drawing {
    figure: shape::Figure,
    title: String,
}

impl Drawing {
    /// Lays the start out.
    pub fn of(game: &AnyGame) -> Result<Self> {
        let drawing = Self::of_position(&game.view(&game.start()));
        check_fault(game).map(|()| Self { title: words::caption(game), ..drawing })
    }

    /// Lays any position out.
    pub fn of_position(view: &View) -> Self {
        Self { figure: Artist::default().figure(view, view), title: "a position".to_owned() }
    }

    /// Lays out the first plays of a strategy, as a tree.
    pub fn of_strategy(
        game: &AnyGame,
        player: Player,
        plays: &mut dyn Iterator<Item = Result<Vec<Step<AnyGame>>>>,
    ) -> Result<Self> {
        let plays: Vec<_> = plays.take(tree::MAX_PLAYS + 1).collect::<Result<_>>()?;
        let (figure, title) = (tree::figure(game, player, &plays), words::caption(game));
        check_fault(game).map(|()| Self { figure, title: format!("a strategy for {title}") })
    }

    /// The width and the height, in the pixels of SVG.
    pub fn size(&self) -> [i32; 2] {
        self.figure.size
    }

    /// Writes it in `format`.
    pub fn write(&self, format: Format, out: &mut Output<'_>) -> Result<()> {
        match format {
            Format::Svg => svg::write(&self.figure, &self.title, out),
            Format::Tikz => tikz::write(&self.figure, &self.title, out),
        }
    }
}
