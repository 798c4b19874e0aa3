//! Where a graph's vertices go. The same graph always gets the same places, whatever its name.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use itertools::Itertools;

use crate::Graph;

pub type Place = [f64; 2];

/// A place for each vertex. No two are closer than 1.
pub fn places(graph: &Graph) -> Vec<Place> {
    let places = path(graph)
        .or_else(|| lattice(graph))
        .or_else(|| two_rows(graph))
        .or_else(|| two_rings(graph))
        .or_else(|| dense(graph))
        .unwrap_or_else(|| spread(by_stress(&distances(graph))));
    let nearest =
        places.iter().array_combinations().map(|[a, b]| apart(*a, *b)).fold(f64::MAX, f64::min);
    let unit = if places.len() < 2 { 1.0 } else { nearest.max(0.1) };
    places.into_iter().map(|place| place.map(|it| it / unit)).collect()
}

pub fn apart(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn are_joined(graph: &Graph, a: usize, b: usize) -> bool {
    graph.neighbours(a).binary_search(&b).is_ok()
}

/// A long path winds to and fro.
fn path(graph: &Graph) -> Option<Vec<Place>> {
    let width = graph.order().isqrt().max(7);
    let place = |vertex: usize| {
        let (row, along) = (vertex / width, vertex % width);
        [if row % 2 == 0 { along } else { width - 1 - along } as f64, row as f64]
    };
    graph.edges().all(|(a, b)| b == a + 1).then(|| (0..graph.order()).map(place).collect())
}

/// A board, numbered row by row, on which cells that share a side are joined. Other edges may run along its
/// rows, columns and diagonals.
fn lattice(graph: &Graph) -> Option<Vec<Place>> {
    let order = graph.order();
    let fits = |&width: &usize| {
        let is_straight = |(a, b): (usize, usize)| {
            let (down, across) = (b / width - a / width, (a % width).abs_diff(b % width));
            down == 0 || across == 0 || down == across
        };
        (0..order - width).all(|cell| are_joined(graph, cell, cell + width))
            && (0..order).all(|cell| cell % width == 0 || are_joined(graph, cell - 1, cell))
            && graph.edges().all(is_straight)
    };
    let width = (2..=order / 2).filter(|width| order.is_multiple_of(*width)).find(fits)?;
    Some((0..order).map(|cell| [(cell % width) as f64, (cell / width) as f64]).collect())
}

/// A complete bipartite graph that is no star.
fn two_rows(graph: &Graph) -> Option<Vec<Place>> {
    let (order, first) = (graph.order(), *graph.neighbours(0).first()?);
    let is_complete = graph.edges().all(|(a, b)| a < first && first <= b)
        && graph.edges().count() == first * (order - first);
    let place = |vertex: usize| match vertex.checked_sub(first) {
        None => [vertex as f64 - first as f64 / 2.0, 0.0],
        Some(later) => [later as f64 - (order - first) as f64 / 2.0, 1.0 + order as f64 / 8.0],
    };
    (is_complete && first.min(order - first) > 1).then(|| (0..order).map(place).collect())
}

fn ring(count: usize, radius: f64) -> impl Iterator<Item = Place> {
    (0..count)
        .map(move |i| (TAU * i as f64 / count as f64).sin_cos())
        .map(move |(x, y)| [radius * x, -radius * y])
}

/// A cycle with a spoke from each vertex to an inner one, as in a Petersen graph.
fn two_rings(graph: &Graph) -> Option<Vec<Place>> {
    let half = graph.order() / 2;
    let is_outer = |vertex: usize| {
        let around = [(vertex + 1) % half, (vertex + half - 1) % half, vertex + half];
        graph.neighbours(vertex).iter().copied().eq(around.into_iter().sorted())
    };
    let inner = (half as f64 / TAU * 1.3).max(1.1);
    (half > 2 && graph.order() == 2 * half && (0..half).all(is_outer))
        .then(|| ring(half, inner + 1.1).chain(ring(half, inner)).collect())
}

/// Where most pairs are joined, distances say little, and on a circle no edge meets a third vertex.
fn dense(graph: &Graph) -> Option<Vec<Place>> {
    let order = graph.order();
    (3 * graph.edges().count() > order * (order - 1)).then(|| ring(order, order as f64).collect())
}

/// The distances along edges. Vertices that no path joins are as far apart as the farthest that one does.
fn distances(graph: &Graph) -> Vec<Vec<f64>> {
    let from = |source: usize| {
        let (mut row, mut queue, mut reached) =
            (vec![None; graph.order()], VecDeque::from([(source, 0)]), 1);
        row[source] = Some(0_u32);
        while let Some((vertex, distance)) = queue.pop_front().filter(|_| reached < row.len()) {
            for &next in graph.neighbours(vertex) {
                if row[next].is_none() {
                    (row[next], reached) = (Some(distance + 1), reached + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        row
    };
    let rows = (0..graph.order()).map(from).collect_vec();
    let farthest = rows.iter().flatten().flatten().fold(2, |most, &it| most.max(it));
    rows.iter().map(|row| row.iter().map(|it| it.unwrap_or(farthest).into()).collect()).collect()
}

/// So many rounds of quadratic work take well under a second.
fn rounds(order: usize) -> usize {
    (10_000_000 / (order * order)).clamp(10, 200)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Classical scaling: the two main axes of the distances, by power iteration.
fn main_axes(distances: &[Vec<f64>]) -> Vec<Place> {
    let order = distances.len();
    let (mut axes, mut places) =
        (vec![vec![(order as f64).sqrt().recip(); order]], vec![[0.0; 2]; order]);
    for number in 0..2 {
        let phase = number as f64 + 1.0;
        let mut axis =
            (1..=order).map(|i| (phase * 12.9898 * (i as f64).powf(1.5)).sin()).collect_vec();
        let mut length = 1.0;
        for round in 0..rounds(order) {
            if round > 0 {
                let pull = |row: &[f64]| {
                    row.iter().zip(&axis).map(|(far, it)| -far * far * it).sum::<f64>()
                };
                axis = distances
                    .iter()
                    .zip(&axis)
                    .map(|(row, own)| (pull(row) + length * own) / 2.0)
                    .collect();
            }
            for other in &axes {
                let along = dot(&axis, other);
                axis.iter_mut().zip(other).for_each(|(own, other)| *own -= along * other);
            }
            length = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|it| *it /= length);
        }
        // A small nudge separates vertices that the axes cannot tell apart.
        for (i, place) in places.iter_mut().enumerate() {
            place[number] = axis[i] * (length / 2.0).sqrt() + (phase * (i + 1) as f64).sin() / 20.0;
        }
        axes.push(axis);
    }
    places
}

/// Stress majorisation: each vertex in turn moves to where its distances are nearest to those along edges.
fn by_stress(distances: &[Vec<f64>]) -> Vec<Place> {
    let mut places = main_axes(distances);
    for (_, (i, row)) in
        (0..rounds(distances.len())).cartesian_product(distances.iter().enumerate())
    {
        let (own, mut sum, mut total) = (places[i], [0.0; 2], 0.0);
        for (&other, &wanted) in places.iter().zip(row).filter(|(_, wanted)| **wanted > 0.0) {
            let (weight, stretch) =
                ((wanted * wanted).recip(), wanted / apart(own, other).max(1e-9));
            sum = [0, 1].map(|axis| {
                sum[axis] + weight * (other[axis] + stretch * (own[axis] - other[axis]))
            });
            total += weight;
        }
        places[i] = sum.map(|it| it / total);
    }
    places
}

/// Pushes apart the vertices that are much closer than an edge is long. A crowd makes room by growing.
fn spread(mut places: Vec<Place>) -> Vec<Place> {
    const WANTED: f64 = 0.8;
    for _ in 0..4 * rounds(places.len()) {
        let mut nearest = WANTED;
        for [i, j] in (0..places.len()).array_combinations() {
            let step =
                [0, 1].map(|axis| places[j][axis] - places[i][axis] + 1e-6 * (i + axis * j) as f64);
            let distance = (step[0] * step[0] + step[1] * step[1]).sqrt();
            if distance < WANTED {
                let push = step.map(|it| it * (WANTED - distance) / distance.max(1e-9) / 2.0);
                places[i] = [places[i][0] - push[0], places[i][1] - push[1]];
                places[j] = [places[j][0] + push[0], places[j][1] + push[1]];
                nearest = nearest.min(distance);
            }
        }
        if nearest > 0.9 * WANTED {
            break;
        }
        let growth = if nearest < WANTED / 2.0 { 1.08 } else { 1.01 };
        places.iter_mut().flatten().for_each(|it| *it *= growth);
    }
    places
}
