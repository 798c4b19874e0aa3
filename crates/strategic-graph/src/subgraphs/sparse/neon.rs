//! The same refinement as the portable one, with eight vertices to a register.
//!
//! NEON looks up sixteen bytes at once in a table of 64. So the colours are split into a table of their low
//! bytes and one of their high bytes.
//!
//! Nothing here reads or writes through a pointer: the only `unsafe` is the call into code that
//! needs the processor's features.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{FREE, LANES, MIXER, Sparse};
use crate::subgraphs::cpu::Neon;

impl Neon {
    #[inline]
    #[expect(unsafe_code, reason = "one instruction does sixteen of the portable code's look-ups")]
    pub(super) fn refine(self, graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
        // SAFETY: `self` comes only from `available`, which found the feature that the callee enables.
        unsafe { refine(graph, colours) }
    }
}

/// A missing neighbour is the last lane, whose colour is 0.
#[target_feature(enable = "neon")]
fn refine(graph: &Sparse, colours: &mut [u16; LANES]) -> [u16; LANES] {
    let (free, pairs) = (vdupq_n_u16(FREE), graph.order.div_ceil(16));
    let lists = graph.neighbours.map(cast::<_, [uint8x16_t; 4]>);
    let mut now: [[uint16x8_t; 2]; 4] = cast(*colours);
    for _ in 0..graph.rounds() {
        let bytes: [[uint8x16_t; 2]; 4] = cast(now);
        let [a, b, c, d] = bytes.map(|[first, second]| vuzp1q_u8(first, second));
        let lows = uint8x16x4_t(a, b, c, d);
        let [a, b, c, d] = bytes.map(|[first, second]| vuzp2q_u8(first, second));
        let highs = uint8x16x4_t(a, b, c, d);
        for (i, pair) in now.iter_mut().enumerate().take(pairs) {
            let mut sums = pair.map(|colours| vmulq_n_u16(colours, 5));
            for list in &lists {
                let (low, high) = (vqtbl4q_u8(lows, list[i]), vqtbl4q_u8(highs, list[i]));
                sums[0] = vaddq_u16(sums[0], vreinterpretq_u16_u8(vzip1q_u8(low, high)));
                sums[1] = vaddq_u16(sums[1], vreinterpretq_u16_u8(vzip2q_u8(low, high)));
            }
            for (colours, sum) in pair.iter_mut().zip(sums) {
                let mixed = vmulq_n_u16(sum, MIXER);
                let new = vorrq_u16(veorq_u16(mixed, vshrq_n_u16::<7>(mixed)), free);
                *colours = vbslq_u16(vcgeq_u16(*colours, free), new, *colours);
            }
        }
    }
    *colours = cast(now);
    let mut ranks = [vdupq_n_u16(0); 8];
    for &other in &colours[..graph.order] {
        for (ranks, &own) in ranks.iter_mut().zip(now.as_flattened()).take(2 * pairs) {
            *ranks = vsubq_u16(*ranks, vcgtq_u16(own, vdupq_n_u16(other)));
        }
    }
    cast(ranks)
}
