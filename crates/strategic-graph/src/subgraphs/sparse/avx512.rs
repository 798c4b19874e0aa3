//! The same steps as the portable ones, with every vertex in a lane of one or two registers.
//!
//! Nothing here reads or writes through a pointer: the only `unsafe` is the call into code that
//! needs the processor's features.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{DEGREE, FREE, LANES, MIXER, NOBODY, Sparse};
use crate::subgraphs::cpu::Avx512;
use strategic_core::Bits;

/// The whole graph's vertices must leave the last of 128 lanes free, to stand for a missing neighbour.
const MISSING: u8 = 127;

/// A whole graph's k-th neighbours, for its first 64 vertices and for the rest.
#[derive(Debug)]
pub(super) struct Tables(Avx512, [[__m512i; 2]; DEGREE]);

#[expect(unsafe_code, reason = "it makes a canonical key about three times as fast")]
impl Avx512 {
    pub(super) fn tables(self, stencil: &[[u16; DEGREE]]) -> Option<Tables> {
        let lane = |k: usize, vertex: usize| match stencil.get(vertex) {
            Some(list) if usize::from(list[k]) < stencil.len() => list[k] as u8,
            _ => MISSING,
        };
        let table = |k| cast::<[u8; 128], _>(std::array::from_fn(|vertex| lane(k, vertex)));
        (stencil.len() <= MISSING.into()).then(|| Tables(self, std::array::from_fn(table)))
    }

    #[inline]
    pub(super) fn refine(self, graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
        // SAFETY: `self` comes only from `available`, which found the features that the callee enables.
        unsafe {
            if graph.order < 32 { refine::<1>(graph, colours) } else { refine::<2>(graph, colours) }
        }
    }
}

#[expect(unsafe_code, reason = "it makes a canonical key about three times as fast")]
impl Tables {
    #[inline]
    pub(super) fn neighbours<const W: usize>(&self, set: Bits<W>) -> [[u8; LANES]; DEGREE] {
        let (Self(_, tables), words) = (self, set.words());
        // SAFETY: `self` holds an `Avx512`, so the features that the callee enables were found.
        unsafe { neighbours(tables, words[0], words.get(1).copied().unwrap_or(0)) }
    }
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2")]
fn neighbours(tables: &[[__m512i; 2]; DEGREE], low: u64, high: u64) -> [[u8; LANES]; DEGREE] {
    const COUNTING: [u8; LANES] = {
        let (mut lanes, mut i) = ([0; LANES], 0);
        while i < LANES {
            lanes[i] = i as u8;
            i += 1;
        }
        lanes
    };
    let from = |first: u32| _mm512_add_epi8(cast(COUNTING), _mm512_set1_epi8(first as i8));
    let (missing, nobody) = (_mm512_set1_epi8(MISSING as i8), _mm512_set1_epi8(NOBODY as i8));
    // Each graph vertex's number in the set, and each number's whole vertex.
    let low_numbers = _mm512_mask_expand_epi8(nobody, low, from(0));
    let high_numbers = _mm512_mask_expand_epi8(nobody, high, from(low.count_ones()));
    let members = _mm512_mask_expand_epi8(
        _mm512_mask_compress_epi8(missing, low, from(0)),
        u64::MAX << low.count_ones(),
        _mm512_mask_compress_epi8(missing, high, from(64)),
    );
    let mut lists = [[0; LANES]; DEGREE];
    for (list, &[low_table, high_table]) in lists.iter_mut().zip(tables) {
        let others = _mm512_permutex2var_epi8(low_table, members, high_table);
        *list = cast(_mm512_permutex2var_epi8(low_numbers, others, high_numbers));
    }
    lists
}

/// Refines in `N` registers. With one, `NOBODY` wraps round to lane 31, which is then no vertex.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2")]
fn refine<const N: usize>(graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
    let free = _mm512_set1_epi16(FREE as i16);
    let mut now: [__m512i; 2] = cast(*colours);
    let is_free = [_mm512_movepi16_mask(now[0]), _mm512_movepi16_mask(now[1])];
    for _ in 0..graph.rounds() {
        let old = now;
        for half in 0..N {
            let theirs = |k: usize| {
                let others =
                    _mm512_cvtepu8_epi16(cast::<_, [__m256i; 2]>(graph.neighbours[k])[half]);
                match N {
                    1 => _mm512_permutexvar_epi16(others, old[0]),
                    _ => _mm512_permutex2var_epi16(old[0], others, old[1]),
                }
            };
            let own = _mm512_add_epi16(old[half], _mm512_slli_epi16::<2>(old[half]));
            let first = _mm512_add_epi16(_mm512_add_epi16(own, theirs(0)), theirs(1));
            let sum = _mm512_add_epi16(first, _mm512_add_epi16(theirs(2), theirs(3)));
            let mixed = _mm512_mullo_epi16(sum, _mm512_set1_epi16(MIXER as i16));
            let new = _mm512_or_si512(_mm512_xor_si512(mixed, _mm512_srli_epi16::<7>(mixed)), free);
            now[half] = _mm512_mask_blend_epi16(is_free[half], old[half], new);
        }
    }
    *colours = cast(now);
    let mut ranks = [_mm512_setzero_si512(); 2];
    for &other in &colours[..graph.order] {
        for half in 0..N {
            let is_above = _mm512_cmpgt_epu16_mask(now[half], _mm512_set1_epi16(other as i16));
            ranks[half] = _mm512_sub_epi16(ranks[half], _mm512_movm_epi16(is_above));
        }
    }
    cast(ranks)
}
