//! A guess at the logarithm of the work that it takes to solve a subgraph.
//!
//! A large graph is hard, and one that is long and thin is easier, since a few moves split it in two.
//! Its shape is read from the levels of a breadth-first search that starts at a far vertex: each level
//! separates those before it from those after.

use strategic_core::Bits;

use super::Subgraphs;

// These were fitted to the positions stored for boards and graphs other than those of the benchmarks.
const VERTEX: u32 = 48;
const EDGE: u32 = 30;
const CUT: u32 = 12;
const MEAN_WIDTH: u32 = 45;
const LEVEL_DISCOUNT: u32 = 15;
const SYMMETRY_DISCOUNT: u32 = 120;

impl<const W: usize> Subgraphs<W> {
    /// How hard the subgraph on `set` is likely to be. Only the shape of its first component counts.
    #[inline]
    pub fn weight(&self, set: Bits<W>) -> u32 {
        self.cpu.run(
            #[inline(always)]
            || match (&self.lattice, &self.wide_lattice) {
                (Some(lattice), _) => {
                    let within = lattice.within(set);
                    self.weigh(
                        set,
                        within.edges(),
                        #[inline(always)]
                        |level| within.around(level),
                    )
                }
                (_, Some(lattice)) => {
                    let within = lattice.within(set);
                    self.weigh(
                        set,
                        within.edges(),
                        #[inline(always)]
                        |level| within.around(level),
                    )
                }
                _ => {
                    let degrees = set.iter().map(|vertex| (self.neighbours[vertex] & set).len());
                    self.weigh(set, degrees.sum::<u32>() / 2, |level| {
                        level.iter().fold(Bits::EMPTY, |all, v| all | self.neighbours[v]) & set
                    })
                }
            },
        )
    }

    #[inline(always)]
    fn weigh(&self, set: Bits<W>, edges: u32, around: impl Fn(Bits<W>) -> Bits<W>) -> u32 {
        let (mut level, mut far, mut seen) = (set.least(), Bits::EMPTY, Bits::EMPTY);
        while !level.is_empty() {
            (far, seen) = (level, seen | level);
            level = around(level) - seen;
        }
        let (vertices, mut before, mut depth, mut squares) = (set.len(), 0_u32, 0, 0);
        // The best level to cut along is small, and has as much before it as after.
        let mut cut = 5 * vertices;
        (level, seen) = (far.least(), Bits::EMPTY);
        while !level.is_empty() {
            let width = level.len();
            cut = cut.min(4 * width + before.abs_diff(vertices - before - width));
            (before, depth, squares) = (before + width, depth + 1, squares + width * width);
            seen = seen | level;
            level = around(level) - seen;
        }
        let is_symmetric = self.grid.as_ref().filter(|_| vertices > 0).is_some_and(|grid| {
            let [own, others @ ..] = grid.images([set]);
            others.contains(&own)
        });
        let size = VERTEX * vertices + EDGE * edges;
        let shape = CUT * cut + MEAN_WIDTH * squares / vertices.max(1);
        let discount = LEVEL_DISCOUNT * depth + SYMMETRY_DISCOUNT * u32::from(is_symmetric);
        (size + shape).saturating_sub(discount)
    }
}
