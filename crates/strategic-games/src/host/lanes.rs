//! The components of many sets at once, one set to a lane, in loops that become vector
//! instructions. It suits graphs whose edges join v to v + d for only a few steps d.

use std::array::from_fn;

use super::lattice::Lattice;
use crate::bits::Bits;

pub(super) const LANES: usize = 16;

/// Word `w` of each lane's set is in row `w`.
#[derive(Clone, Copy)]
struct Lanes<const W: usize>([[u64; LANES]; W]);

impl<const W: usize> Lanes<W> {
    #[inline(always)]
    fn new(word: impl Fn(usize, usize) -> u64) -> Self {
        let mut rows = [[0; LANES]; W];
        for (w, row) in rows.iter_mut().enumerate() {
            for (lane, own) in row.iter_mut().enumerate() {
                *own = word(w, lane);
            }
        }
        Self(rows)
    }

    #[inline(always)]
    fn raised(&self, step: u32, w: usize, lane: usize) -> u64 {
        self.0[w][lane] << step | if w == 0 { 0 } else { self.0[w - 1][lane] >> (64 - step) }
    }

    #[inline(always)]
    fn lowered(&self, step: u32, w: usize, lane: usize) -> u64 {
        self.0[w][lane] >> step | if w + 1 == W { 0 } else { self.0[w + 1][lane] << (64 - step) }
    }

    /// Each set with its neighbours along edges from `lower` to `step` higher.
    #[inline(always)]
    fn spread(&self, step: u32, lower: &Self) -> Self {
        let rising = Self::new(|w, lane| self.0[w][lane] & lower.0[w][lane]);
        Self::new(|w, lane| {
            self.0[w][lane]
                | rising.raised(step, w, lane)
                | self.lowered(step, w, lane) & lower.0[w][lane]
        })
    }

    /// Each set's least member alone.
    #[inline(always)]
    fn least(&self) -> Self {
        Self::new(|w, lane| {
            let is_first = (0..w).all(|lower| self.0[lower][lane] == 0);
            if is_first { self.0[w][lane] & self.0[w][lane].wrapping_neg() } else { 0 }
        })
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        Self::new(|w, lane| self.0[w][lane] & !other.0[w][lane])
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    /// Appends the sets that are not empty, numbered from `first`.
    #[inline(always)]
    fn append_to(&self, first: u32, out: &mut Vec<(u32, Bits<W>)>) {
        let start = out.len();
        out.extend_from_slice(&[(0, Bits::EMPTY); LANES]);
        let (room, mut count) = (&mut out[start..start + LANES], 0);
        for lane in 0..LANES {
            let set = Bits::from_words(from_fn(|w| self.0[w][lane]));
            room[count % LANES] = (first + lane as u32, set);
            count += usize::from(!set.is_empty());
        }
        out.truncate(start + count);
    }
}

/// Appends each component that has an edge of each set, once `reduce`d, with the set's number
/// counted from `first`. Returns each set's isolated vertices.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512dq+avx512bw+bmi1+bmi2",
    "x86_64+avx2+bmi1+bmi2"
))]
pub(super) fn components<const W: usize, const K: usize, R: Fn(Bits<W>) -> Bits<W>>(
    lattice: &Lattice<W, K>,
    sets: &mut [Bits<W>; LANES],
    reduce: R,
    first: u32,
    out: &mut Vec<(u32, Bits<W>)>,
) {
    for set in sets.iter_mut() {
        *set = reduce(*set);
    }
    let all = Lanes::<W>::new(|w, lane| sets[lane].words()[w]);
    let mut links = [(0, all); K];
    let mut rest = Lanes::<W>::new(|_, _| 0);
    for (link, &(step, lower)) in links.iter_mut().zip(lattice.steps()) {
        let lower =
            Lanes::new(|w, lane| lower.words()[w] & all.0[w][lane] & all.lowered(step, w, lane));
        rest =
            Lanes::new(|w, lane| rest.0[w][lane] | lower.0[w][lane] | lower.raised(step, w, lane));
        *link = (step, lower);
    }
    for (lane, set) in sets.iter_mut().enumerate() {
        *set = *set - Bits::from_words(from_fn(|w| rest.0[w][lane]));
    }
    while !rest.is_empty() {
        let mut component = rest.least();
        loop {
            let mut before = component;
            for _ in 0..3 {
                before = component;
                for (step, lower) in &links {
                    component = component.spread(*step, lower);
                }
            }
            if component.without(&before).is_empty() {
                break;
            }
        }
        component.append_to(first, out);
        rest = rest.without(&component);
    }
}
