//! Positions as data for drawing and for JSON, so that what draws them names no game.

use std::sync::Arc;

use strategic_core::Game;
use strategic_core::game::AnyPosition;
use strategic_graph::Graph;

/// What a position looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    /// The size of each heap, the empty ones too.
    Heaps(Vec<u64>),
    /// The same for heaps that can split, which are drawn as rows.
    Rows {
        /// The size of each.
        sizes: Vec<u64>,
        /// Whether they are of skittles, and not of counters.
        are_skittles: bool,
    },
    /// A row of skittles, numbered from 1.
    Skittles {
        /// How many stood at first.
        row: u64,
        /// Each run that still stands, from the left: its first skittle and its length.
        runs: Vec<(u64, u64)>,
    },
    /// The labels of the vertices that are left, and the whole graph.
    Vertices(Vec<String>, Arc<Graph>),
    /// Each row of a board for dominoes, from the first: `.` is a cell that is still in play, and `#` one
    /// that is not.
    Board(Vec<String>),
    /// The same for a bar of chocolate, whose first square is poisoned.
    Bar(Vec<String>),
    /// Each row of a board that the players mark, from the first: `X` is the first player's cell,
    /// `O` the second's, and `.` is empty.
    Marks(Vec<String>),
    /// The same for an upright rack, from its top row. Its columns are numbered from 1.
    Rack(Vec<String>),
    /// Each row of a board with pieces that both sides may have from the start. A letter is a piece, `.` is
    /// empty, and `#` is out of play.
    Pieces(Vec<String>),
    /// A mark for each vertex of a graph: `X` or `O` if Left or Right has coloured it, `x` or `o` if only
    /// that side may, `.` if both may, and `#` if neither.
    Coloured(String, Arc<Graph>),
    /// Every edge of a Hackenbush picture, the fallen ones too.
    Branches(Vec<Branch>),
    /// Numbers to choose from.
    Cards {
        /// The position as text.
        text: String,
        /// What to write over the cards.
        heading: String,
        /// Each number, with `X` or `O` if the first player or the second holds it, and otherwise `.`.
        cards: Vec<(u64, char)>,
    },
    /// A position with no picture.
    Text(String),
    /// The same for a game that a front end has made, with the front end's own object for the position.
    Guest {
        /// The position as text.
        text: String,
        /// What it is to the front end.
        object: AnyPosition,
    },
    /// Each operand of a sum.
    Sum(Vec<View>),
    /// The operand of a sequence that is being played.
    Sequence {
        /// Which one it is, from 0.
        operand: usize,
        /// Its position.
        view: Box<View>,
    },
}

impl View {
    /// Cards that nobody holds. If there are very many, there are none.
    pub(crate) fn choices(
        text: String,
        heading: String,
        numbers: impl Iterator<Item = u64>,
    ) -> Self {
        const MAX_CARDS: usize = 90;
        let cards = Vec::from_iter(numbers.take(MAX_CARDS + 1).map(|number| (number, '.')));
        Self::Cards {
            text,
            heading,
            cards: if cards.len() > MAX_CARDS { Vec::new() } else { cards },
        }
    }
}

/// An edge in Hackenbush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Its vertices. Vertex 0 is the ground.
    pub ends: [u64; 2],
    /// `L` for blue, `R` for red, or `E` for green.
    pub colour: char,
    /// Whether it is still there.
    pub stands: bool,
}

/// A game whose positions can be drawn.
pub trait Viewable: Game {
    /// What the position looks like.
    fn view(&self, at: &Self::Position) -> View;
}
