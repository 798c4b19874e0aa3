//! Hackenbush. An edge's place is its number, from 0.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use super::action::{Action, Panel};
use super::layout::Place;
use super::route::{Route, bounds};
use super::shape::{Figure, Ink, Outline, Point, Shape, Style, rounded};
use crate::Branch;

const ACROSS: f64 = 70.0;
const UP: f64 = 66.0;
/// Edges go round each other only in a picture of at most this many.
const MAX_ROUTED: usize = 150;

/// A whole picture, laid out once for all its positions.
pub struct Plan {
    size: Point,
    ground: i32,
    /// Each edge's two ends, its curve from the first, and the place of its number.
    edges: Vec<([Point; 2], Outline, Point)>,
}

/// A place for each vertex: as high as its distance from the ground, and over the middle of those that it bears.
fn places(edges: &[Branch]) -> HashMap<u64, Place> {
    let mut neighbours =
        edges.iter().flat_map(|&Branch { ends: [a, b], .. }| [(a, b), (b, a)]).into_group_map();
    // The vertices from the ground up, each with its height and the index of the one that bears it.
    let (mut tree, mut queue) = (vec![(0, 0.0, 0)], VecDeque::from([0]));
    let mut unreached = edges.iter().flat_map(|edge| edge.ends);
    loop {
        let (bearer, above) = match queue.pop_front() {
            Some(bearer) => (bearer, neighbours.remove(&tree[bearer].0).unwrap_or_default()),
            None => match unreached.next() {
                Some(vertex) => (0, vec![vertex]),
                None => break,
            },
        };
        for vertex in above {
            if tree.iter().all(|known| known.0 != vertex) {
                queue.push_back(tree.len());
                tree.push((vertex, tree[bearer].1 + UP, bearer));
            }
        }
    }
    let mut widths = vec![0.0; tree.len()];
    for (i, &(vertex, _, bearer)) in tree.iter().enumerate().skip(1).rev() {
        // Loops and parallel edges need room at the sides.
        let ends = edges
            .iter()
            .filter(|edge| edge.ends.contains(&vertex))
            .map(|edge| edge.ends[0] ^ edge.ends[1]);
        let crowd = ends
            .counts()
            .into_iter()
            .map(|(ends, count)| if ends == 0 { 2.2 } else { 0.6 * count as f64 });
        widths[i] =
            crowd.fold(f64::max(widths[i], ACROSS), |width, needed| width.max(needed * ACROSS));
        widths[bearer] += widths[i];
    }
    let borne = |i| (1..tree.len()).filter(|&j| tree[j].2 == i).map(|j| widths[j]).sum::<f64>();
    let (mut free, mut places) = (vec![0.0; tree.len()], HashMap::new());
    for (i, &(vertex, height, bearer)) in tree.iter().enumerate().skip(1) {
        let middle = free[bearer] + widths[i] / 2.0;
        free[bearer] += widths[i];
        free[i] = middle - borne(i) / 2.0;
        places.insert(vertex, [middle, -height]);
    }
    places
}

impl Plan {
    pub fn new(edges: &[Branch]) -> Self {
        let places = places(edges);
        let mut obstacles = places.values().copied().collect_vec();
        let right = obstacles.iter().map(|it| it[0] + ACROSS).fold(ACROSS / 2.0, f64::max);
        let mut drawn = Vec::new();
        for (i, edge) in edges.iter().enumerate() {
            let [low, high] = [edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1])];
            let earlier = edges[..i].iter().filter(|it| it.ends == edge.ends).count() as f64;
            let to = places.get(&high).copied().unwrap_or([right + earlier * ACROSS, 0.0]);
            let from = places.get(&low).copied().unwrap_or([to[0], 0.0]);
            let (outline, middle) = if low == high {
                // A vertex's loops point to the right and to the left in turn, each pair further out.
                let reach = 70.0 + 40.0 * (earlier / 2.0).floor();
                let out = if earlier % 2.0 == 0.0 { reach } else { -reach };
                let (far, aside) = if high == 0 {
                    ([0.0, -80.0], [42.0, 0.0])
                } else {
                    ([out, 0.0], [0.0, 0.55 * reach])
                };
                let control =
                    |side: f64| rounded([0, 1].map(|axis| far[axis] + side * aside[axis]));
                (
                    Outline::Curve([control(-1.0), control(1.0), [0, 0]]),
                    [0, 1].map(|axis| from[axis] + 0.75 * far[axis]),
                )
            } else {
                let in_the_way = if edges.len() <= MAX_ROUTED { &obstacles[..] } else { &[] };
                let route = Route::between(from, to, in_the_way, 26.0);
                (route.outline().1, route.at(0.5))
            };
            obstacles.push(middle);
            drawn.push(([from, to], outline, middle));
        }
        let all = drawn
            .iter()
            .flat_map(|&([from, to], _, middle)| [from, to, middle])
            .chain([[ACROSS / 2.0, 0.0]]);
        let (corner, size) = bounds(all, [40.0, 24.0]);
        let moved = |place| [0, 1].map(|axis| rounded(place)[axis] - corner[axis]);
        let edges =
            drawn.iter().map(|&(ends, outline, middle)| (ends.map(moved), outline, moved(middle)));
        Self { size, ground: -corner[1], edges: edges.collect() }
    }

    pub fn figure(&self, edges: &[Branch]) -> Figure {
        let across = [self.size[0] - 8, 0];
        let ground = Shape::new(
            Outline::Curve([[0, 0], across, across]),
            Style::stroked(Ink::Soft, 3),
            [4, self.ground],
        );
        let mut shapes = vec![ground];
        for (place, (edge, &(ends, outline, middle))) in edges.iter().zip(&self.edges).enumerate() {
            let ink = match edge.colour {
                'L' => Ink::Blue,
                'R' => Ink::Red,
                _ => Ink::Green,
            };
            // Red is dashed too, for readers who cannot tell it from green.
            let (line, number) = match edge.stands {
                true => (
                    Style { is_dashed: ink == Ink::Red, ..Style::stroked(ink, 4) },
                    Style::solid(ink),
                ),
                false => (
                    Style { is_dashed: true, layer: 1, ..Style::stroked(Ink::Faint, 1) },
                    Style::GONE,
                ),
            };
            shapes.push(Shape::new(outline, line, ends[0]).spot(place));
            let font_size = if edges.len() < 100 { 14 } else { 10 };
            shapes.push(
                Shape::new(Outline::Disc(12), Style { font_size, ..number }, middle)
                    .saying(place + 1)
                    .spot(place),
            );
        }
        let joints = edges
            .iter()
            .zip(&self.edges)
            .filter(|(edge, _)| edge.stands)
            .flat_map(|(_, drawn)| drawn.0);
        shapes.extend(joints.unique().map(|at| Shape::new(Outline::Disc(4), Style::STANDING, at)));
        Figure { size: self.size, shapes }
    }
}

/// A move is an edge's number, from 1.
pub fn cut(panel: Panel<'_>, before: &[Branch], after: &[Branch], label: &str) -> Option<Action> {
    let fallen = before.iter().zip(after).positions(|(old, new)| old.stands != new.stands);
    let place = label.parse::<usize>().ok()?.checked_sub(1)?;
    panel.action(&[place], panel.crossed(fallen), "Click an edge's number to cut it.")
}
