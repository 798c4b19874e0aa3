//! The same refinement as the portable one, with sixteen vertices to a register.
//!
//! AVX2 looks up only bytes, in tables of sixteen. So the colours are split into their low and high bytes,
//! and each neighbour is looked up in every table, of which all but one give 0.
//!
//! Nothing here reads or writes through a pointer: the only `unsafe` is the call into code that
//! needs the processor's features.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{DEGREE, FREE, LANES, MIXER, Sparse};
use crate::subgraphs::cpu::Avx2;

impl Avx2 {
    #[inline]
    #[expect(unsafe_code, reason = "it refines about three times as fast")]
    pub(super) fn refine(self, graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
        // SAFETY: `self` comes only from `available`, which found the features that the callee enables.
        unsafe {
            match graph.order {
                ..=16 => refine::<1>(graph, colours),
                17..=32 => refine::<2>(graph, colours),
                33..=48 => refine::<3>(graph, colours),
                _ => refine::<4>(graph, colours),
            }
        }
    }
}

/// Refines in `N` registers. A missing neighbour is in no table, or is the last lane, whose colour is 0.
#[target_feature(enable = "avx2")]
fn refine<const N: usize>(graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
    let (zero, free) = (_mm256_setzero_si256(), _mm256_set1_epi16(FREE as i16));
    let low_then_high: __m256i =
        cast([[0_u8, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]; 2]);
    // For each 32 vertices, list of neighbours and table: the places there, or a set sign bit.
    let mut places = [[[zero; N]; DEGREE]; 2];
    for (half, places) in places.iter_mut().enumerate().take(N.div_ceil(2)) {
        for (list, places) in graph.neighbours.iter().zip(places) {
            // In this order, interleaving the low and high bytes puts the vertices back in theirs.
            let others =
                _mm256_permute4x64_epi64::<0b11_01_10_00>(cast::<_, [__m256i; 2]>(*list)[half]);
            for (table, places) in places.iter_mut().enumerate() {
                let within = _mm256_xor_si256(others, _mm256_set1_epi8(16 * table as i8));
                *places = _mm256_adds_epu8(within, _mm256_set1_epi8(0x70));
            }
        }
    }
    let mut now: [__m256i; 4] = cast(*colours);
    for _ in 0..graph.rounds() {
        let mut tables = [[zero; 2]; N];
        for (table, &colours) in tables.iter_mut().zip(&now) {
            let bytes = _mm256_shuffle_epi8(colours, low_then_high);
            *table = [
                _mm256_permute4x64_epi64::<0b10_00_10_00>(bytes),
                _mm256_permute4x64_epi64::<0b11_01_11_01>(bytes),
            ];
        }
        let mut sums = [zero; 4];
        for (places, sums) in places.iter().zip(sums.as_chunks_mut().0).take(N.div_ceil(2)) {
            for places in places {
                let (mut low, mut high) = (zero, zero);
                for (&places, &[lows, highs]) in places.iter().zip(&tables) {
                    low = _mm256_or_si256(low, _mm256_shuffle_epi8(lows, places));
                    high = _mm256_or_si256(high, _mm256_shuffle_epi8(highs, places));
                }
                let [first, second] = *sums;
                *sums = [
                    _mm256_add_epi16(first, _mm256_unpacklo_epi8(low, high)),
                    _mm256_add_epi16(second, _mm256_unpackhi_epi8(low, high)),
                ];
            }
        }
        for (colours, &around) in now.iter_mut().zip(&sums).take(N) {
            let own = _mm256_add_epi16(*colours, _mm256_slli_epi16::<2>(*colours));
            let mixed =
                _mm256_mullo_epi16(_mm256_add_epi16(own, around), _mm256_set1_epi16(MIXER as i16));
            let new = _mm256_or_si256(_mm256_xor_si256(mixed, _mm256_srli_epi16::<7>(mixed)), free);
            *colours = _mm256_blendv_epi8(*colours, new, _mm256_srai_epi16::<15>(*colours));
        }
    }
    *colours = cast(now);
    // With the sign bits flipped, the signed comparison is the unsigned one.
    let mut ranks = [zero; 4];
    for colours in &mut now {
        *colours = _mm256_xor_si256(*colours, free);
    }
    for &other in &cast::<_, [i16; LANES]>(now)[..graph.order] {
        for (ranks, &own) in ranks.iter_mut().zip(&now).take(N) {
            *ranks = _mm256_sub_epi16(*ranks, _mm256_cmpgt_epi16(own, _mm256_set1_epi16(other)));
        }
    }
    cast(ranks)
}
