//! Colour refinement for small graphs of degree at most four, in fixed arrays.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;

use super::cpu::Cpu;
use super::labelling::Refine;
use strategic_core::Bits;

pub(super) const DEGREE: usize = 4;
const LANES: usize = 64;
/// The last lane stands for a missing neighbour.
pub(super) const MAX_ORDER: usize = LANES - 1;
const NOBODY: u8 = MAX_ORDER as u8;

/// Set in the colour of every vertex that has not been singled out. Other colours never change.
const FREE: u16 = 1 << 15;
const MIXER: u16 = 0x9E3B;

/// A graph of degree at most four.
#[derive(Debug)]
pub(super) struct Stencil {
    /// Each vertex's neighbours, padded with the whole graph's order.
    lists: Vec<[u16; DEGREE]>,
    cpu: Cpu,
    #[cfg(target_arch = "x86_64")]
    tables: Option<avx512::Tables>,
}

impl Stencil {
    /// For lists of neighbours that are padded with the vertex itself.
    pub(super) fn new(cpu: Cpu, lists: &[[u16; DEGREE]]) -> Self {
        let order = lists.len() as u16;
        let padded = |(vertex, list): (u16, &[u16; DEGREE])| {
            list.map(|other| if other == vertex { order } else { other })
        };
        let lists: Vec<_> = (0..).zip(lists).map(padded).collect();
        Self {
            #[cfg(target_arch = "x86_64")]
            tables: if let Cpu::Avx512(cpu) = cpu { cpu.tables(&lists) } else { None },
            cpu,
            lists,
        }
    }

    /// The k-th neighbour of each member of `set`, with the members numbered in order.
    #[inline]
    fn neighbours<const W: usize>(&self, set: Bits<W>) -> [[u8; LANES]; DEGREE] {
        #[cfg(target_arch = "x86_64")]
        if let Some(tables) = &self.tables {
            return tables.neighbours(set);
        }
        let mut numbers = [[NOBODY; 64]; W];
        let numbers = numbers.as_flattened_mut();
        (0..).zip(set.iter()).for_each(|(number, vertex)| numbers[vertex] = number);
        let mut neighbours = [[NOBODY; LANES]; DEGREE];
        for (i, vertex) in (0..LANES).zip(set.iter()) {
            for (list, other) in neighbours.iter_mut().zip(self.lists[vertex]) {
                list[i] = numbers.get(usize::from(other)).copied().unwrap_or(NOBODY);
            }
        }
        neighbours
    }
}

pub(super) struct Sparse {
    neighbours: [[u8; LANES]; DEGREE],
    order: usize,
    cpu: Cpu,
}

impl Sparse {
    /// The subgraph that `set` induces, which has at most [`MAX_ORDER`] vertices.
    #[inline]
    pub(super) fn induced<const W: usize>(stencil: &Stencil, set: Bits<W>) -> Self {
        Self { neighbours: stencil.neighbours(set), order: set.len() as usize, cpu: stencil.cpu }
    }

    #[inline]
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.neighbours.iter().map(move |list| usize::from(list[vertex % LANES]) % LANES)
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

impl Refine for Sparse {
    type Colours = [u16; LANES];
    type Ranks = [u16; LANES];

    #[inline]
    fn order(&self) -> usize {
        self.order
    }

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

    #[inline]
    fn refine(&self, colours: &mut Self::Colours) -> (Self::Ranks, u64) {
        let work = (self.rounds() * self.order * DEGREE) as u64;
        match self.cpu {
            Cpu::Portable => {}
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(cpu) => return (cpu.refine(self, colours), work),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => return (cpu.refine(self, colours), work),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(cpu) => return (cpu.refine(self, colours), work),
        }
        for _ in 0..self.rounds() {
            let old = *colours;
            for (vertex, colour) in colours[..self.order].iter_mut().enumerate() {
                let around =
                    self.neighbours(vertex).fold(0_u16, |sum, other| sum.wrapping_add(old[other]));
                let mixed = colour.wrapping_mul(5).wrapping_add(around).wrapping_mul(MIXER);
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
        (ranks, work)
    }

    #[inline]
    fn are_twins(&self, u: usize, v: usize) -> bool {
        (self.row(u) ^ self.row(v)) & !(1 << u | 1 << v) == 0
    }
}
