//! Colour refinement for small graphs of degree at most four, in fixed arrays.

use super::certificate::Adjacency;
use super::labelling::Refine;
use crate::bits::Bits;
use crate::graph::Graph;

const DEGREE: usize = 4;
const LANES: usize = 64;
/// The last lane stands for a missing neighbour.
pub(super) const MAX_ORDER: usize = LANES - 1;
const NOBODY: u8 = MAX_ORDER as u8;

/// Set in the colour of every vertex that has not been singled out. Other colours never change.
const FREE: u16 = 1 << 15;

/// Each of a host's vertices' neighbours, padded with the host's order.
#[derive(Debug)]
pub(super) struct Stencil(Vec<[u16; DEGREE]>);

impl Stencil {
    pub(super) fn of(graph: &Graph) -> Option<Self> {
        let padded = |vertex| {
            let neighbours: &[usize] = graph.neighbours(vertex);
            let nth = |k| neighbours.get(k).copied().unwrap_or(graph.order()) as u16;
            (neighbours.len() <= DEGREE).then(|| std::array::from_fn(nth))
        };
        (0..graph.order()).map(padded).collect::<Option<_>>().map(Self)
    }
}

pub(super) struct Sparse {
    order: usize,
    neighbours: [[u8; LANES]; DEGREE],
}

impl Sparse {
    /// The subgraph that `set` induces, with its vertices numbered in order.
    #[inline]
    pub(super) fn induced<const W: usize>(stencil: &Stencil, set: Bits<W>) -> Self {
        let mut numbers = [[NOBODY; 64]; W];
        let numbers = numbers.as_flattened_mut();
        let mut members = [0; LANES];
        let mut order = 0;
        for (member, vertex) in members.iter_mut().zip(set.iter()) {
            (*member, numbers[vertex]) = (vertex as u16, order as u8);
            order += 1;
        }
        let mut neighbours = [[NOBODY; LANES]; DEGREE];
        for (i, &vertex) in members[..order].iter().enumerate() {
            for (list, other) in neighbours.iter_mut().zip(stencil.0[usize::from(vertex)]) {
                list[i] = numbers.get(usize::from(other)).copied().unwrap_or(NOBODY);
            }
        }
        Self { order, neighbours }
    }

    /// The vertex's neighbours as a set.
    #[inline]
    fn row(&self, vertex: usize) -> u64 {
        self.neighbours(vertex).fold(0, |row, other| row | 1 << other) & !(1 << NOBODY)
    }

    /// Enough to tell most vertices apart. Too few would cost time, never exactness.
    fn rounds(&self) -> usize {
        3 + self.order / 5
    }
}

impl Adjacency for Sparse {
    #[inline]
    fn order(&self) -> usize {
        self.order
    }

    #[inline]
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.neighbours.iter().map(move |list| usize::from(list[vertex % LANES]) % LANES)
    }
}

impl Refine for Sparse {
    type Colours = [u16; LANES];
    type Ranks = [u16; LANES];

    #[inline]
    fn uniform(&self) -> Self::Colours {
        std::array::from_fn(
            |lane| if (lane as u16) < self.order as u16 { FREE | 0x2B1D } else { 0 },
        )
    }

    #[inline]
    fn single_out(colours: &mut Self::Colours, vertex: usize, earlier: usize) {
        colours[vertex] = 509 * (earlier as u16 + 1);
    }

    fn refine(&self, colours: &mut Self::Colours) -> (Self::Ranks, u64) {
        for _ in 0..self.rounds() {
            let old = *colours;
            for (vertex, colour) in colours[..self.order].iter_mut().enumerate() {
                let around =
                    self.neighbours(vertex).fold(0_u16, |sum, other| sum.wrapping_add(old[other]));
                let mixed = colour.wrapping_mul(5).wrapping_add(around).wrapping_mul(0x9E3B);
                *colour = if *colour < FREE { *colour } else { mixed ^ mixed >> 7 | FREE };
            }
        }
        let mut ranks = [0; LANES];
        for &other in &colours[..self.order] {
            ranks
                .iter_mut()
                .zip(&*colours)
                .for_each(|(rank, &own)| *rank += u16::from(other < own));
        }
        (ranks, (self.rounds() * self.order * DEGREE) as u64)
    }

    #[inline]
    fn are_twins(&self, u: usize, v: usize) -> bool {
        (self.row(u) ^ self.row(v)) & !(1 << u | 1 << v) == 0
    }
}
