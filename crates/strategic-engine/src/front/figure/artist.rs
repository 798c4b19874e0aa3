//! From a [`View`] to its figure, and from a move to its action.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::action::{Action, Panel};
use super::shape::{Figure, Ink, Outline, Shape, Style, text_width};
use super::{board, branches, graph, heaps, text};
use crate::{Graph, View};

/// A sum of more games is given in words.
const MAX_GAMES: u32 = 24;
/// A sum's games go on a new line past this width.
const LINE: i32 = 480;

/// Draws positions. It remembers how it has laid out each graph.
#[derive(Default)]
pub struct Artist {
    graphs: Vec<(Arc<Graph>, graph::Plan)>,
    branches: HashMap<Vec<[u64; 2]>, branches::Plan>,
}

/// How many games a view shows side by side.
fn games(view: &View) -> u32 {
    match view {
        View::Sum(views) => views.iter().map(games).sum(),
        View::Sequence { view, .. } => games(view),
        _ => 1,
    }
}

impl Artist {
    /// The figure of a position. Counters keep the places that they had at the `first` position.
    pub fn figure(&mut self, view: &View, first: &View) -> Figure {
        match (view, first) {
            (View::Heaps(sizes), View::Heaps(first)) => heaps::heaps(sizes, first),
            (View::Rows { sizes, are_skittles }, View::Rows { sizes: first, .. }) => {
                heaps::rows(sizes, first, *are_skittles)
            }
            (View::Sum(_), _) if games(view) > MAX_GAMES => {
                text::figure(&format!("a sum of {} games", games(view)))
            }
            // A part of a sum has only one of its games.
            (View::Sum(views), View::Sum(first)) if views.len() == first.len() => {
                match &views[..] {
                    [only] => self.figure(only, &first[0]),
                    _ => self.sum(views, first),
                }
            }
            (View::Sequence { operand, view }, _) => {
                let first = match first {
                    View::Sequence { operand: own, view } if own == operand => view,
                    _ => view,
                };
                let heading = match operand {
                    0 => "game 1".to_owned(),
                    _ => format!("game {} (game {operand} is over)", operand + 1),
                };
                headed(&heading, self.figure(view, first))
            }
            (View::Heaps(_) | View::Rows { .. } | View::Sum(_), _) => self.figure(view, view),
            (View::Skittles { row, runs }, _) => heaps::skittles(*row, runs),
            (View::Vertices(left, whole), _) => self.plan(whole).figure(&graph::marks(left, whole)),
            (View::Coloured(marks, whole), _) => self.plan(whole).figure(marks.as_bytes()),
            (View::Board(rows) | View::Marks(rows) | View::Pieces(rows), _) => board::board(rows),
            (View::Bar(rows), _) => board::bar(rows),
            (View::Rack(rows), _) => board::rack(rows),
            (View::Branches(edges), _) => {
                let ends = edges.iter().map(|edge| edge.ends).collect();
                self.branches
                    .entry(ends)
                    .or_insert_with(|| branches::Plan::new(edges))
                    .figure(edges)
            }
            (View::Cards { heading, cards, .. }, _) => text::cards(heading, cards),
            (View::Text(text) | View::Guest { text, .. }, _) => text::figure(text),
        }
    }

    fn plan(&mut self, whole: &Arc<Graph>) -> &graph::Plan {
        let known = self.graphs.iter().position(|(known, _)| Arc::ptr_eq(known, whole));
        let place = known.unwrap_or_else(|| {
            self.graphs.push((Arc::clone(whole), graph::Plan::new(whole)));
            self.graphs.len() - 1
        });
        &self.graphs[place].1
    }

    fn sum(&mut self, views: &[View], first: &[View]) -> Figure {
        let (mut figure, mut corner, mut first_game) = (Figure::default(), [0, 0], 0);
        for (number, (view, first)) in (1..).zip(views.iter().zip(first)) {
            let mut framed = Figure::default();
            framed.add(headed(&format!("game {number}"), self.figure(view, first)), [8, 6], 0);
            framed.size = framed.size.map(|it| it + 10);
            let outline = Outline::Tile(framed.size.map(|it| it - 4));
            let style = Style { layer: 0, ..Style::stroked(Ink::Faint, 1) };
            framed.shapes.push(Shape::new(outline, style, framed.size.map(|it| it / 2)));
            if corner[0] > 0 && corner[0] + framed.size[0] > LINE {
                corner = [0, figure.size[1] + 6];
            }
            let width = framed.size[0];
            figure.add(framed, corner, first_game);
            (corner[0], first_game) = (corner[0] + width + 6, first_game + games(view));
        }
        figure
    }
}

fn headed(heading: &str, inner: Figure) -> Figure {
    let size = [text_width(heading.width(), Style::NOTE) + 8, 0];
    let mut figure = Figure { size, shapes: vec![Shape::heading(heading, [4, 12])] };
    figure.add(inner, [0, 26], 0);
    figure
}

/// How the move with this label is made on `figure`, which shows the position `before` it.
pub fn action(figure: &Figure, before: &View, after: &View, label: &str) -> Action {
    within(Panel { figure, game: 0 }, before, Some(after), label).unwrap_or_default()
}

/// `after` is `None` where the move has ended a game within a sequence.
fn within(panel: Panel<'_>, before: &View, after: Option<&View>, label: &str) -> Option<Action> {
    let in_game = |number: &str, action: Action| match &*action.gloss {
        "" => action,
        gloss => Action { gloss: format!("{gloss} in game {number}"), ..action },
    };
    match (before, after) {
        (View::Sum(views), _) => {
            let (number, label) = label.split_once(':')?;
            let operand =
                if views.len() == 1 { 0 } else { number.parse::<usize>().ok()?.checked_sub(1)? };
            let after = if let Some(View::Sum(views)) = after { views.get(operand) } else { None };
            let game = panel.game + views.get(..operand)?.iter().map(games).sum::<u32>();
            Some(in_game(
                number,
                within(Panel { game, ..panel }, views.get(operand)?, after, label)?,
            ))
        }
        (View::Sequence { operand, view }, Some(View::Sequence { operand: next, view: after }))
            if next == operand =>
        {
            within(panel, view, Some(after), label.split_once(':')?.1)
        }
        (View::Sequence { operand, view }, _) => {
            let action = within(panel, view, None, label.split_once(':')?.1).unwrap_or_default();
            let gloss = [action.gloss.clone(), format!("ends game {}", operand + 1)];
            let gloss = gloss.iter().filter(|it| !it.is_empty()).join(" and ");
            Some(Action { gloss, rearranges: true, trace: None, ..action })
        }
        (View::Heaps(sizes), _) => heaps::take(panel, sizes, label),
        (View::Rows { sizes, .. }, _) => heaps::split(panel, sizes, label),
        (View::Skittles { runs, .. }, _) => heaps::knock_down(panel, runs, label),
        (View::Vertices(left, whole), _) => {
            let after = if let Some(View::Vertices(left, _)) = after {
                Some(graph::marks(left, whole))
            } else {
                None
            };
            graph::remove(panel, whole, &graph::marks(left, whole), after.as_deref(), label)
        }
        (View::Coloured(_, whole), _) => graph::colour(panel, whole, label),
        (View::Board(rows), _) => board::cover(panel, rows, label),
        (View::Bar(rows), _) => board::bite(panel, rows, label),
        (
            View::Marks(rows) | View::Pieces(rows),
            Some(View::Marks(after) | View::Pieces(after)),
        ) => board::place(panel, rows, after, label),
        (View::Rack(rows), Some(View::Rack(after))) => board::drop_stone(panel, rows, after),
        (View::Branches(edges), Some(View::Branches(after))) => {
            branches::cut(panel, edges, after, label)
        }
        (View::Cards { cards, .. }, _) => {
            let rearranges = !matches!(after, Some(View::Cards { cards: later, .. }) if later.len() == cards.len());
            Some(Action { rearranges, ..text::pick(panel, cards, label)? })
        }
        _ => None,
    }
}
