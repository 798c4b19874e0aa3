//! The components of sixteen sets at once, one set to a lane of AVX-512 registers. It suits graphs
//! whose edges join v to v + d for only a few steps d.
//!
//! Nothing here reads or writes through a pointer, so a caller needs only the processor's features.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::batch::LANES;
use super::lattice::Lattice;
use strategic_core::Bits;

/// Registers worked on side by side, so that one's latency hides behind the other's.
const GROUPS: usize = LANES / 8;

/// Eight sets. Word `w` of each is in register `w`.
type Group<const W: usize> = [__m512i; W];

/// `[body(0), body(1), …]`, as a loop that stays within its function's target features.
macro_rules! each {
    ($i:ident in $n:expr, $first:expr => $body:expr) => {{
        let mut all = [$first; $n];
        for $i in 0..$n {
            all[$i] = $body;
        }
        all
    }};
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2")]
fn raised<const W: usize>(sets: Group<W>, step: __m512i) -> Group<W> {
    each!(w in W, step => match w {
        0 => _mm512_sllv_epi64(sets[w], step),
        _ => _mm512_shldv_epi64(sets[w], sets[w - 1], step),
    })
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2")]
fn lowered<const W: usize>(sets: Group<W>, step: __m512i) -> Group<W> {
    each!(w in W, step => match sets.get(w + 1) {
        None => _mm512_srlv_epi64(sets[w], step),
        Some(&higher) => _mm512_shrdv_epi64(sets[w], higher, step),
    })
}

/// Each set with its neighbours along the edges from `lower` to `upper`, which is `step` higher.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2")]
fn spread<const W: usize>(
    sets: Group<W>,
    step: __m512i,
    [lower, upper]: [Group<W>; 2],
) -> Group<W> {
    let (up, down) = (raised(sets, step), lowered(sets, step));
    each!(w in W, step => {
        let reached = _mm512_or_si512(sets[w], _mm512_and_si512(up[w], upper[w]));
        _mm512_or_si512(reached, _mm512_and_si512(down[w], lower[w]))
    })
}

/// Each set's least member alone.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2")]
fn least<const W: usize>(sets: Group<W>) -> Group<W> {
    let (mut least, mut not_found) = (sets, u8::MAX);
    for word in &mut least {
        let negated = _mm512_sub_epi64(_mm512_setzero_si512(), *word);
        let is_zero = _mm512_testn_epi64_mask(*word, *word);
        *word = _mm512_maskz_and_epi64(not_found, *word, negated);
        not_found &= is_zero;
    }
    least
}

/// Which lanes differ, a bit each.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi2")]
fn differing<const W: usize>(a: [Group<W>; GROUPS], b: [Group<W>; GROUPS]) -> u32 {
    let mut lanes = 0;
    for g in 0..GROUPS {
        for w in 0..W {
            lanes |= u32::from(_mm512_cmpneq_epi64_mask(a[g][w], b[g][w])) << (8 * g);
        }
    }
    lanes
}

#[target_feature(enable = "avx512bw,avx512vbmi2,avx512vl,bmi1,bmi2,popcnt")]
pub(super) fn components<const W: usize, const K: usize>(
    lattice: &Lattice<W, K>,
    sets: &mut [Bits<W>; LANES],
    reduce: impl Fn(Bits<W>) -> Bits<W>,
    first: u32,
    out: &mut Vec<(u32, Bits<W>)>,
) {
    let zero = _mm512_setzero_si512();
    let none = [[zero; W]; GROUPS];
    let words = |groups: &[Group<W>; GROUPS]| each!(w in W, [0; LANES] => cast::<_, [u64; LANES]>(each!(g in GROUPS, zero => groups[g][w])));
    for set in sets.iter_mut() {
        *set = reduce(*set);
    }
    let all = each!(g in GROUPS, none[0] => each!(w in W, zero => {
        cast(each!(lane in 8, 0 => sets[8 * g + lane].words()[w]))
    }));
    let steps = each!(k in K, zero => _mm512_set1_epi64(lattice.steps()[k].0.into()));
    let mut rest = none;
    let edges = each!(k in K, [[none[0]; 2]; GROUPS] => each!(g in GROUPS, [none[0]; 2] => {
        let (above, whole) = (lowered(all[g], steps[k]), lattice.steps()[k].1);
        let lower = each!(w in W, zero => {
            let in_graph = _mm512_set1_epi64(whole.words()[w] as i64);
            _mm512_and_si512(_mm512_and_si512(all[g][w], above[w]), in_graph)
        });
        let upper = raised(lower, steps[k]);
        for w in 0..W {
            rest[g][w] = _mm512_or_si512(rest[g][w], _mm512_or_si512(lower[w], upper[w]));
        }
        [lower, upper]
    }));
    let joined = words(&rest);
    for (lane, set) in sets.iter_mut().enumerate() {
        *set = *set - Bits::from_words(each!(w in W, 0 => joined[w][lane]));
    }
    while let busy @ 1.. = differing(rest, none) {
        let mut component = each!(g in GROUPS, none[0] => least(rest[g]));
        let mut before = none;
        while differing(component, before) != 0 {
            // Several steps to a test: its outcome is hard to predict, and they are cheap.
            for _ in 0..3 {
                before = component;
                for k in 0..K {
                    for g in 0..GROUPS {
                        component[g] = spread(component[g], steps[k], edges[k][g]);
                    }
                }
            }
        }
        let (found, mut lanes) = (words(&component), busy);
        out.extend((0..busy.count_ones()).map(|_| {
            let lane = lanes.trailing_zeros() as usize % LANES;
            lanes &= lanes - 1;
            (first + lane as u32, Bits::from_words(each!(w in W, 0 => found[w][lane])))
        }));
        for g in 0..GROUPS {
            rest[g] = each!(w in W, zero => _mm512_xor_si512(rest[g][w], component[g][w]));
        }
    }
}
