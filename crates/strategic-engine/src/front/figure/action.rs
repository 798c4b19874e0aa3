//! How a move is made on a figure, and how it is shown there.

use super::shape::{Figure, Shape, Spot};

/// One way to make a move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gesture {
    /// What is clicked.
    pub picks: Vec<Spot>,
    /// What is drawn over the position before the move, to show it.
    pub marks: Vec<Shape>,
}

#[derive(Default)]
pub struct Action {
    /// A move that the figure cannot show has none.
    pub gestures: Vec<Gesture>,
    /// Whether the picks must come in their order.
    pub is_ordered: bool,
    /// A sentence on what to click.
    pub hint: &'static str,
    /// What the move does, as in `takes 2 from heap 1`, if its label does not say.
    pub gloss: String,
    /// Whether the pieces get new places, so that the marks do not fit the position after the move.
    pub rearranges: bool,
    /// What the move leaves that the position does not record, such as a domino. It lies on the first pick.
    pub trace: Option<Shape>,
}

/// The shapes of one game within a figure.
#[derive(Clone, Copy)]
pub(super) struct Panel<'f> {
    pub figure: &'f Figure,
    pub game: u32,
}

impl<'f> Panel<'f> {
    fn spot(self, place: usize) -> Spot {
        [self.game, place as u32]
    }

    /// The shapes of a place, from the bottom.
    pub fn shapes(self, place: usize) -> impl DoubleEndedIterator<Item = &'f Shape> {
        self.figure.shapes.iter().filter(move |shape| shape.spot == Some(self.spot(place)))
    }

    pub fn top(self, place: usize) -> Option<&'f Shape> {
        self.shapes(place).next_back()
    }

    /// The marks of a move that takes these places.
    pub fn crossed(self, places: impl IntoIterator<Item = usize>) -> Vec<Shape> {
        places.into_iter().filter_map(|place| self.top(place)).flat_map(Shape::crossed).collect()
    }

    /// `None` unless all the picks are drawn.
    pub fn gesture(self, picks: &[usize], marks: Vec<Shape>) -> Option<Gesture> {
        let picks = picks.iter().map(|&place| self.top(place)?.spot).collect::<Option<_>>()?;
        Some(Gesture { picks, marks })
    }

    /// The action that has just this gesture.
    pub fn action(self, picks: &[usize], marks: Vec<Shape>, hint: &'static str) -> Option<Action> {
        Some(Action { gestures: vec![self.gesture(picks, marks)?], hint, ..Action::default() })
    }
}
