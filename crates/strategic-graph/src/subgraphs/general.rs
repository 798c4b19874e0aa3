//! Colour refinement for any graph.

use smallvec::{SmallVec, smallvec};

use super::labelling::Refine;
use strategic_core::Bits;

/// Set in the colour of every vertex that has not been singled out. Other colours never change.
const FREE: u32 = 1 << 31;

type PerVertex<T> = SmallVec<[T; 32]>;

pub(super) struct General {
    /// Each vertex's neighbours, ascending, one vertex after another.
    neighbours: SmallVec<[u16; 256]>,
    /// Where each vertex's start, and where the last one's end.
    starts: PerVertex<u32>,
}

impl General {
    /// The subgraph that `set` induces, with its vertices numbered in order.
    pub(super) fn induced<const W: usize>(whole: &[Bits<W>], set: Bits<W>) -> Self {
        let mut numbers = [[0; 64]; W];
        let numbers = numbers.as_flattened_mut();
        (0..).zip(set.iter()).for_each(|(number, vertex)| numbers[vertex] = number);
        let mut graph = Self { neighbours: SmallVec::new(), starts: smallvec![0] };
        for vertex in set.iter() {
            graph.neighbours.extend((whole[vertex] & set).iter().map(|other| numbers[other]));
            graph.starts.push(graph.neighbours.len() as u32);
        }
        graph
    }

    #[inline]
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let range = self.starts[vertex] as usize..self.starts[vertex + 1] as usize;
        self.neighbours[range].iter().map(|&other| usize::from(other))
    }

    fn round(&self, colours: &mut PerVertex<u32>) {
        let old = colours.clone();
        for (vertex, colour) in
            colours.iter_mut().enumerate().filter(|(_, colour)| **colour >= FREE)
        {
            let around =
                self.neighbours(vertex).fold(0_u32, |sum, other| sum.wrapping_add(old[other]));
            let mixed = colour.wrapping_mul(5).wrapping_add(around).wrapping_mul(0x9E37_79B1);
            *colour = mixed ^ mixed >> 15 | FREE;
        }
    }
}

/// How many colours are lower than each.
fn ranks(colours: &[u32]) -> PerVertex<u16> {
    if colours.len() <= 64 {
        let below = |own: &u32| colours.iter().map(|other| u32::from(other < own)).sum::<u32>();
        return colours.iter().map(|own| below(own) as u16).collect();
    }
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    colours.iter().map(|own| sorted.partition_point(|other| other < own) as u16).collect()
}

impl Refine for General {
    type Colours = PerVertex<u32>;
    type Ranks = PerVertex<u16>;

    #[inline]
    fn order(&self) -> usize {
        self.starts.len() - 1
    }

    fn uniform(&self) -> Self::Colours {
        smallvec![FREE | 0x2B1D_5C47; self.order()]
    }

    fn single_out(colours: &mut Self::Colours, vertex: usize, earlier: usize) {
        colours[vertex] = 1_000_003 * (earlier as u32 + 1);
    }

    /// Goes on until all colours differ, or no more of them do than before.
    fn refine(&self, colours: &mut Self::Colours) -> (Self::Ranks, u64) {
        // The ranks' sum is the number of pairs of vertices whose colours differ.
        let (mut pairs, all_pairs) = (0, self.order() * (self.order() - 1) / 2);
        let mut work = 0;
        self.round(colours);
        loop {
            self.round(colours);
            work += (self.neighbours.len() + 8 * self.order()) as u64;
            let ranks = ranks(colours);
            let before =
                std::mem::replace(&mut pairs, ranks.iter().map(|&rank| usize::from(rank)).sum());
            if pairs == all_pairs || pairs <= before {
                return (ranks, work);
            }
        }
    }

    fn are_twins(&self, u: usize, v: usize) -> bool {
        self.neighbours(u)
            .filter(|&other| other != v)
            .eq(self.neighbours(v).filter(|&other| other != u))
    }
}
