//! The page's pictures, moves and texts, each written once.
//!
//! A picture is a set of shapes. The page gets only the start's in full, and any other as a change to one
//! that it has already.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::{EitherOrBoth, Itertools};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::front::figure::shape::{Figure, Outline, Point, Shape, Spot, Style};
use crate::front::figure::{Artist, action, svg};
use crate::words::cut;
use crate::{Result, View, Watchdog};

const MAX_LABEL: usize = 200;
/// One [`Allowance`]: about how many bytes may be added to the page, and how many shapes drawn, with repeats.
const MAX_BYTES: usize = 3 << 20;
const MAX_DRAWN: usize = 20_000_000;
/// About how many bytes a shape, a move and any other number take in the page.
const SHAPE_BYTES: usize = 24;
const MOVE_BYTES: usize = 80;
pub const NUMBER_BYTES: usize = 5;

/// Numbers things in the order in which they first come.
struct Numbering<T>(HashMap<T, u32>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Eq + Hash + Clone> Numbering<T> {
    fn number(&mut self, thing: &T) -> u32 {
        let fresh = self.0.len() as u32;
        self.0.get(thing).copied().unwrap_or_else(|| *self.0.entry(thing.clone()).or_insert(fresh))
    }

    /// The same, and if the thing is new its weight is added to the total.
    fn weighing(&mut self, thing: &T, weight: usize, total: &mut usize) -> u32 {
        let (before, number) = (self.0.len(), self.number(thing));
        *total += (self.0.len() - before) * weight;
        number
    }

    fn into_list(self) -> Vec<T> {
        self.0
            .into_iter()
            .sorted_unstable_by_key(|&(_, number)| number)
            .map(|(thing, _)| thing)
            .collect()
    }
}

/// A position with its figure.
pub struct Picture {
    view: View,
    figure: Figure,
    /// Ascending.
    shapes: Vec<u32>,
}

/// The new size, the shapes that go, and those that come.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Change(Point, Vec<u32>, Vec<u32>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Move {
    label: u32,
    gloss: u32,
    hint: u32,
    change: u32,
    /// The spots to click and the marks to show, for each way to make it.
    gestures: Vec<(Vec<u32>, Vec<u32>)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_ordered: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rearranges: bool,
    /// A shape that it leaves, and the one that this lies on.
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<[u32; 2]>,
}

pub struct Gallery {
    artist: Artist,
    watchdog: Watchdog,
    shapes: Numbering<Shape>,
    spots: Numbering<Spot>,
    changes: Numbering<Change>,
    moves: Numbering<Move>,
    texts: Numbering<Arc<str>>,
    drawn: usize,
    /// About how many bytes there are besides the shapes, with what callers have written themselves.
    pub bytes: usize,
}

/// What a part of the page may take, where it could go on almost for ever.
pub struct Allowance {
    bytes: usize,
    drawn: usize,
}

impl Gallery {
    pub fn new(watchdog: Watchdog) -> Self {
        let (artist, shapes, spots, changes, moves, texts) = Default::default();
        let mut gallery =
            Self { artist, watchdog, shapes, spots, changes, moves, texts, drawn: 0, bytes: 0 };
        gallery.text("");
        gallery
    }

    fn all_bytes(&self) -> usize {
        self.bytes + SHAPE_BYTES * self.shapes.0.len()
    }

    /// An allowance that starts now.
    pub fn allowance(&self) -> Allowance {
        Allowance { bytes: self.all_bytes() + MAX_BYTES, drawn: self.drawn + MAX_DRAWN }
    }

    pub fn is_within(&self, allowance: &Allowance) -> bool {
        self.all_bytes() < allowance.bytes && self.drawn < allowance.drawn
    }

    /// The number of a text, which must be printable. The empty text is 0.
    pub fn text(&mut self, text: &str) -> u32 {
        self.texts.0.get(text).copied().unwrap_or_else(|| {
            self.bytes += text.len();
            self.texts.number(&text.into())
        })
    }

    /// The picture of a position, if that is known. Counters keep the places that they have in `first`.
    pub fn picture(&mut self, view: Option<View>, first: Option<&Picture>) -> Result<Picture> {
        self.watchdog.check()?;
        let figure =
            view.as_ref().map(|view| self.artist.figure(view, first.map_or(view, |it| &it.view)));
        let (view, figure) =
            (view.unwrap_or(View::Text(String::new())), figure.unwrap_or_default());
        let shapes = figure
            .shapes
            .iter()
            .map(|shape| self.shapes.number(shape))
            .sorted_unstable()
            .dedup()
            .collect();
        self.drawn += figure.shapes.len();
        Ok(Picture { view, figure, shapes })
    }

    /// The number of the change from one picture, or from none, to another.
    pub fn change(&mut self, from: Option<&Picture>, to: &Picture) -> u32 {
        let mut change = Change(to.figure.size, Vec::new(), Vec::new());
        for shape in from.iter().flat_map(|it| &it.shapes).merge_join_by(&to.shapes, Ord::cmp) {
            match shape {
                EitherOrBoth::Left(&gone) => change.1.push(gone),
                EitherOrBoth::Right(&new) => change.2.push(new),
                EitherOrBoth::Both(..) => {}
            }
        }
        let numbers = 4 + change.1.len() + change.2.len();
        self.changes.weighing(&change, NUMBER_BYTES * numbers, &mut self.bytes)
    }

    /// The number of the move with this label between two pictures.
    pub fn step(&mut self, before: &Picture, after: &Picture, label: &str) -> u32 {
        let action = action(&before.figure, &before.view, &after.view, label);
        let trace =
            action.trace.as_ref().zip(action.gestures.first()).and_then(|(trace, gesture)| {
                let below = after
                    .figure
                    .shapes
                    .iter()
                    .find(|it| it.spot == gesture.picks.first().copied())?;
                Some([trace, below].map(|shape| self.shapes.number(shape)))
            });
        let gestures = action.gestures.iter().map(|gesture| {
            let picks = gesture.picks.iter().map(|spot| self.spots.number(spot)).collect();
            (picks, gesture.marks.iter().map(|mark| self.shapes.number(mark)).collect())
        });
        let step = Move {
            gestures: gestures.collect(),
            label: self.text(&cut(label, MAX_LABEL)),
            gloss: self.text(&action.gloss),
            hint: self.text(action.hint),
            change: self.change(Some(before), after),
            is_ordered: action.is_ordered,
            rearranges: action.rearranges,
            trace,
        };
        let numbers: usize =
            step.gestures.iter().map(|(picks, marks)| picks.len() + marks.len()).sum();
        self.moves.weighing(&step, MOVE_BYTES + NUMBER_BYTES * numbers, &mut self.bytes)
    }

    /// All that the page needs to draw, as `Gallery` in `page/types.js`.
    pub fn finish(mut self) -> impl Serialize {
        #[derive(Serialize)]
        struct Finished {
            shared: Json,
            looks: Vec<Json>,
            shapes: Vec<(u32, Point, Option<u32>, u32)>,
            changes: Vec<Change>,
            moves: Vec<Move>,
            texts: Vec<String>,
        }
        let object = |attributes: svg::Attributes| Json::from_iter(attributes);
        let look = |(outline, style): (Outline, Style)| {
            let element = svg::element(outline, style)
                .map(|(tag, attributes)| json!([tag, object(attributes)]));
            json!([element, object(svg::lettering(outline, style)), style.layer])
        };
        let mut looks = Numbering::default();
        let shapes = std::mem::take(&mut self.shapes).into_list().into_iter().map(|shape| {
            let spot = shape.spot.map(|spot| self.spots.number(&spot));
            (
                looks.number(&(shape.outline, shape.style)),
                shape.at,
                spot,
                shape.text.map_or(0, |it| self.text(&it)),
            )
        });
        Finished {
            shapes: shapes.collect(),
            shared: Json::from_iter(svg::SHARED),
            looks: looks.into_list().into_iter().map(look).collect(),
            changes: self.changes.into_list(),
            moves: self.moves.into_list(),
            texts: self.texts.into_list().iter().map(ToString::to_string).collect(),
        }
    }
}
