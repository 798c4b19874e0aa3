//! The components of sixteen sets at once, for graphs whose edges join v to v + d for only a few steps d.
//!
//! Every loop does the same to each set, so the compiler puts them in the lanes of whatever vector
//! registers it may use.

use strategic_core::Bits;

use super::Subgraphs;
use super::grid::Grid;
use super::lattice::Lattice;
use super::parts::least_image;

const LANES: usize = 16;
/// So many parts are put in normal form at once.
const NARROW: usize = 8;

/// Word `w` of each set is in row `w`.
type Sets<const W: usize> = [[u64; LANES]; W];

/// The sets whose word `w` in `lane` is `body`. A closure might be compiled without the caller's features.
macro_rules! sets {
    ($w:ident, $lane:ident => $body:expr) => {{
        let mut all = [[0_u64; LANES]; W];
        for $w in 0..W {
            for $lane in 0..LANES {
                all[$w][$lane] = $body;
            }
        }
        all
    }};
}

/// Sets, each with the number of the set that it is part of.
type Numbered<const W: usize> = Vec<(u32, Bits<W>)>;

impl<const W: usize> Subgraphs<W> {
    /// Appends the [`revised_parts`](Self::revised_parts) of each of `sets` with the set's number, and shows
    /// `isolated` what is left over. Returns the number of sets, or `None` if this is no faster than one
    /// set at a time.
    #[inline]
    pub fn all_parts(
        &self,
        mut sets: impl Iterator<Item = Bits<W>>,
        reduce: impl Fn(Bits<W>) -> Bits<W>,
        mut isolated: impl FnMut(u32, Bits<W>),
        out: &mut Numbered<W>,
    ) -> Option<usize> {
        // Without wide registers, it gains only on the simplest graphs.
        let is_narrow = self.cpu.is_narrow();
        if const { W > 2 } || self.revision() == 1 || is_narrow && (W > 1 || self.lattice.is_none())
        {
            return None;
        }
        let (wide, start, mut first) = (self.wide_lattice.as_ref()?, out.len(), 0);
        self.cpu.run(
            #[inline(always)]
            || {
                loop {
                    let mut batch = [Bits::EMPTY; LANES];
                    let count =
                        batch.iter_mut().zip(&mut sets).map(|(lane, set)| *lane = set).count();
                    for set in &mut batch[..count] {
                        if self.has_mirror(*set) {
                            *set = Bits::EMPTY;
                        }
                    }
                    for set in &mut batch {
                        *set = reduce(*set);
                    }
                    let all = sets!(w, i => batch[i].words()[w]);
                    let joined = match &self.lattice {
                        Some(lattice) => joined(lattice, &all),
                        None => joined(wide, &all),
                    };
                    for (i, &set) in batch.iter().enumerate().take(count) {
                        isolated(first + i as u32, set - lane(&joined, i));
                    }
                    append(out, |i| first + i as u32, &joined);
                    first += count as u32;
                    if count < LANES {
                        break;
                    }
                }
                match &self.lattice {
                    Some(lattice) => split(lattice, out, start),
                    None => split(wide, out, start),
                }
                if let Some(grid) = &self.grid {
                    self.normalise(grid, out, start);
                }
            },
        );
        Some(first as usize)
    }

    /// Puts the components from `start` on in their normal forms.
    #[inline(always)]
    fn normalise(&self, grid: &Grid<W>, components: &mut Numbered<W>, start: usize) {
        let mut has_mirror = false;
        for chunk in components[start..].chunks_mut(NARROW) {
            let last = chunk.len() - 1;
            let sets: [_; NARROW] = std::array::from_fn(|i| chunk[i.min(last)].1);
            let [own, turned, flipped, both] = grid.images(sets);
            let mut least = own;
            for i in 0..NARROW {
                let may_have_mirror;
                (least[i], may_have_mirror) = least_image([own[i], turned[i], flipped[i], both[i]]);
                has_mirror |= may_have_mirror;
            }
            chunk.iter_mut().zip(least).for_each(|((_, component), least)| *component = least);
        }
        if has_mirror {
            let is_mirror = |(_, part): &mut (u32, Bits<W>)| self.normal_form(*part).is_none();
            components.extract_if(start.., is_mirror).for_each(drop);
        }
    }
}

/// A step is from 1 to 63.
#[inline(always)]
fn raised<const W: usize>(sets: &Sets<W>, step: u32) -> Sets<W> {
    sets!(w, i => sets[w][i] << step | if w == 0 { 0 } else { sets[w - 1][i] >> (64 - step) })
}

#[inline(always)]
fn lowered<const W: usize>(sets: &Sets<W>, step: u32) -> Sets<W> {
    sets!(w, i => sets[w][i] >> step | if w + 1 == W { 0 } else { sets[w + 1][i] << (64 - step) })
}

#[inline(always)]
fn differ<const W: usize>(one: &Sets<W>, other: &Sets<W>) -> bool {
    let mut differences = 0;
    for (one, other) in one.as_flattened().iter().zip(other.as_flattened()) {
        differences |= one ^ other;
    }
    differences != 0
}

#[inline(always)]
fn lane<const W: usize>(sets: &Sets<W>, lane: usize) -> Bits<W> {
    Bits::from_words(std::array::from_fn(|w| sets[w][lane]))
}

/// Appends the sets that are not empty.
#[inline(always)]
fn append<const W: usize>(out: &mut Numbered<W>, number: impl Fn(usize) -> u32, sets: &Sets<W>) {
    let mut end = out.len();
    out.resize(end + LANES, (0, Bits::EMPTY));
    let all = &mut out[..];
    for i in 0..LANES {
        all[end] = (number(i), lane(sets, i));
        end += usize::from(!lane(sets, i).is_empty());
    }
    out.truncate(end);
}

/// For each step, the lower ends of its edges within the sets.
#[inline(always)]
fn edges<const W: usize, const K: usize>(lattice: &Lattice<W, K>, all: &Sets<W>) -> [Sets<W>; K] {
    let mut edges = [[[0; LANES]; W]; K];
    for (lower, &(step, whole)) in edges.iter_mut().zip(lattice.steps()) {
        let above = lowered(all, step);
        *lower = sets!(w, i => all[w][i] & above[w][i] & whole.words()[w]);
    }
    edges
}

/// The vertices that have an edge.
#[inline(always)]
fn joined<const W: usize, const K: usize>(lattice: &Lattice<W, K>, all: &Sets<W>) -> Sets<W> {
    let mut joined = [[0; LANES]; W];
    for (lower, &(step, _)) in edges(lattice, all).iter().zip(lattice.steps()) {
        let upper = raised(lower, step);
        joined = sets!(w, i => joined[w][i] | lower[w][i] | upper[w][i]);
    }
    joined
}

/// Splits the sets from `start` on. Each keeps its first component, and its rest joins the end of the queue.
#[inline(always)]
fn split<const W: usize, const K: usize>(
    lattice: &Lattice<W, K>,
    queue: &mut Numbered<W>,
    mut start: usize,
) {
    while start < queue.len() {
        let end = queue.len();
        queue.resize(end + LANES, (0, Bits::EMPTY));
        let batch: &mut [_; LANES] = queue[start..].first_chunk_mut().expect("it has been padded");
        let all = sets!(w, i => batch[i].1.words()[w]);
        let numbers = batch.map(|(number, _)| number);
        let component = first_components(lattice, &all);
        for (i, (_, set)) in batch.iter_mut().enumerate() {
            *set = lane(&component, i);
        }
        queue.truncate(end);
        append(queue, |i| numbers[i], &sets!(w, i => all[w][i] ^ component[w][i]));
        start = end.min(start + LANES);
    }
}

#[inline(always)]
fn first_components<const W: usize, const K: usize>(
    lattice: &Lattice<W, K>,
    all: &Sets<W>,
) -> Sets<W> {
    let edges = edges(lattice, all);
    let mut component = sets!(w, i => {
        let is_first = w == 0 || all[..w].iter().all(|words| words[i] == 0);
        all[w][i] & all[w][i].wrapping_neg() & u64::from(is_first).wrapping_neg()
    });
    loop {
        let mut before = component;
        // Several steps to a test: its outcome is hard to predict, and they are cheap.
        for _ in 0..3 {
            before = component;
            for (k, (lower, &(step, _))) in edges.iter().zip(lattice.steps()).enumerate() {
                let from = sets!(w, i => component[w][i] & lower[w][i]);
                // The first step is 1. A carry then runs along a whole row of edges.
                let up = match k {
                    0 => sets!(w, i => {
                        let crossing = if w == 0 { 0 } else { from[w - 1][i] >> 63 };
                        from[w][i].wrapping_add(lower[w][i]) ^ lower[w][i] | crossing
                    }),
                    _ => raised(&from, step),
                };
                let down = lowered(&component, if k == 0 { 1 } else { step });
                component = sets!(w, i => component[w][i] | up[w][i] | down[w][i] & lower[w][i]);
            }
        }
        if !differ(&component, &before) {
            return component;
        }
    }
}
