//! The components of sixteen sets at once, for graphs whose edges join v to v + d for only a few steps d.
//!
//! Every loop does the same to each set, so the compiler puts them in the lanes of whatever vector
//! registers it may use. AVX-512 has instructions for more than that, and its own code in `lanes.rs`.

use strategic_core::Bits;

use super::cpu::Cpu;
use super::lattice::Lattice;

pub(super) const LANES: usize = 16;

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

impl Cpu {
    /// Appends each component that has an edge of each set, once `reduce`d, with the set's number
    /// counted from `first`. Only its isolated vertices are left in each set.
    #[inline]
    #[cfg_attr(
        target_arch = "x86_64",
        expect(unsafe_code, reason = "it splits options at least twice as fast")
    )]
    pub(super) fn components<const W: usize, const K: usize>(
        self,
        lattice: &Lattice<W, K>,
        sets: &mut [Bits<W>; LANES],
        reduce: impl Fn(Bits<W>) -> Bits<W>,
        first: u32,
        out: &mut Vec<(u32, Bits<W>)>,
    ) {
        match self {
            Self::Portable => components(lattice, sets, reduce, first, out),
            // SAFETY: an `Avx2` comes only from `available`, which found the callee's features.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => unsafe { with_avx2(lattice, sets, reduce, first, out) },
            // SAFETY: so does an `Avx512`.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => unsafe {
                super::lanes::components(lattice, sets, reduce, first, out)
            },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<const W: usize, const K: usize>(
    lattice: &Lattice<W, K>,
    sets: &mut [Bits<W>; LANES],
    reduce: impl Fn(Bits<W>) -> Bits<W>,
    first: u32,
    out: &mut Vec<(u32, Bits<W>)>,
) {
    components(lattice, sets, reduce, first, out);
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

#[inline(always)]
fn components<const W: usize, const K: usize>(
    lattice: &Lattice<W, K>,
    sets: &mut [Bits<W>; LANES],
    reduce: impl Fn(Bits<W>) -> Bits<W>,
    first: u32,
    out: &mut Vec<(u32, Bits<W>)>,
) {
    for set in sets.iter_mut() {
        *set = reduce(*set);
    }
    let (all, none) = (sets!(w, i => sets[i].words()[w]), [[0; LANES]; W]);
    // For each step, the lower ends of its edges. Then the vertices with an edge that are in no component yet.
    let (mut edges, mut rest) = ([none; K], none);
    for (lower, &(step, whole)) in edges.iter_mut().zip(lattice.steps()) {
        let above = lowered(&all, step);
        *lower = sets!(w, i => all[w][i] & above[w][i] & whole.words()[w]);
        let upper = raised(lower, step);
        rest = sets!(w, i => rest[w][i] | lower[w][i] | upper[w][i]);
    }
    for (i, set) in sets.iter_mut().enumerate() {
        *set = *set - lane(&rest, i);
    }
    while differ(&rest, &none) {
        let mut component = sets!(w, i => {
            let is_first = w == 0 || rest[..w].iter().all(|words| words[i] == 0);
            rest[w][i] & rest[w][i].wrapping_neg() & u64::from(is_first).wrapping_neg()
        });
        let mut before = none;
        while differ(&component, &before) {
            // Several steps to a test: its outcome is hard to predict, and they are cheap.
            for _ in 0..3 {
                before = component;
                for (lower, &(step, _)) in edges.iter().zip(lattice.steps()) {
                    let up = raised(&sets!(w, i => component[w][i] & lower[w][i]), step);
                    let down = lowered(&component, step);
                    component =
                        sets!(w, i => component[w][i] | up[w][i] | down[w][i] & lower[w][i]);
                }
            }
        }
        let mut busy = 0_u32;
        for i in 0..LANES {
            busy |= u32::from(!lane(&component, i).is_empty()) << i;
        }
        out.extend((0..busy.count_ones()).map(|_| {
            let i = busy.trailing_zeros() as usize % LANES;
            busy &= busy - 1;
            (first + i as u32, lane(&component, i))
        }));
        rest = sets!(w, i => rest[w][i] ^ component[w][i]);
    }
}
