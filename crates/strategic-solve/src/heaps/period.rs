//! Periods of nim-sequences, and the theorems that prove them.
//!
//! Let G(n + p) = G(n) for every computed n from s, and let a move take at most t. Then it holds for
//! all n from s once this many values are known:
//!
//! - in an octal game, 2 max(s, 1) + 2p + t (Guy and Smith). From there on, the larger heap that a
//!   move leaves lies in the periodic part, and is still a heap after losing p.
//! - in a subtraction game, s + p + t, since each value depends only on the t before it.
//!
//! Both grow with s + p, so the one candidate is the longest suffix that also occurs earlier.

use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Period {
    /// The first heap of the periodic part.
    pub(super) start: u64,
    pub(super) length: u64,
}

impl Period {
    /// Of all that fit `values`, which are not empty, the one whose first round ends soonest, and
    /// among those the shortest. It takes linear time.
    pub(super) fn candidate<V: Eq>(values: &[V]) -> Self {
        // Knuth, Morris and Pratt's table of borders, for the values read backwards.
        let back = |i: usize| &values[values.len() - 1 - i];
        let mut borders = vec![0_u32; values.len()];
        let (mut border, mut longest, mut shift) = (0, 0, 1);
        for i in 1..values.len() {
            while border > 0 && back(i) != back(border) {
                border = borders[border - 1] as usize;
            }
            border += usize::from(back(i) == back(border));
            borders[i] = border as u32;
            if border > longest {
                (longest, shift) = (border, i + 1 - border);
            }
        }
        Self { start: (values.len() - longest - shift) as u64, length: shift as u64 }
    }

    /// How many values prove it. No number does for Grundy's game.
    pub(super) fn proof_length(self, rules: &Rules) -> u64 {
        match rules {
            Rules::Octal(code) => 2 * (self.start.max(1) + self.length) + code.len() as u64 - 1,
            Rules::Subtraction(set) => {
                (self.start + self.length).saturating_add(set.last().copied().unwrap_or(0))
            }
            Rules::Grundy => u64::MAX,
        }
    }

    /// The least heap with the same place in the period.
    #[inline]
    pub(super) fn reduce(self, heap: u64) -> u64 {
        if heap < self.start { heap } else { self.start + (heap - self.start) % self.length }
    }
}
