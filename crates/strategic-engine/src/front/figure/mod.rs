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

pub(crate) use artist::{Artist, action};
use strategic_core::game::check_fault;

use crate::{AnyGame, Game, Output, Result, Viewable, words};

/// A language for figures.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Format {
    Svg,
    Tikz,
}

/// The figure of a game's start.
pub struct Drawing {
    figure: shape::Figure,
    title: String,
}

impl Drawing {
    /// Lays the start out.
    pub fn of(game: &AnyGame) -> Result<Self> {
        let view = game.view(&game.start());
        check_fault(game)?;
        Ok(Self { figure: Artist::default().figure(&view, &view), title: words::caption(game) })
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
