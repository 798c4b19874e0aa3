//! The two inner loops of the sparse-space method, for each instruction set.
//!
//! The vector forms are safe code that the compiler vectorises. All forms give the same answers.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use strategic_core::system::Simd;

use super::space::Code;

/// How many consecutive heaps are sieved at once.
pub(super) const LANES: usize = 16;
const WORDS: usize = 4;
/// How many indices one pass looks for.
pub(super) const PAGE: usize = 32 * WORDS;

/// A set of the indices of one page for each lane: index i is bit i % 32 of `[i / 32][lane]`.
pub(super) type Page = [[u32; LANES]; WORDS];

/// One heap of a split, with its value's index.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) heap: u32,
    pub(super) index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// The loops in an instruction set that this processor has: only `available` makes one.
#[derive(Clone, Copy, Debug)]
pub(in crate::heaps) struct Kernels(Instructions);

impl Kernels {
    /// All that can run here, from the scalar ones to the fastest.
    pub(in crate::heaps) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (Instructions::Scalar, true),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, Simd::Neon.is_allowed()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, Simd::Avx2.is_allowed() && is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx512,
                Simd::Avx512.is_allowed() && is_x86_feature_detected!("avx512bw"),
            ),
        ];
        sets.into_iter().filter_map(|(set, is_present)| is_present.then_some(Self(set)))
    }

    pub(in crate::heaps) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Scalar))
    }

    /// About how many splits the plain method visits in the time that `mark` spends on one lane.
    pub(super) fn cost(self, terms: usize) -> usize {
        if self.0 == Instructions::Scalar { terms.saturating_mul(2) } else { terms / 4 }
    }

    /// Pairs each term with the heap that completes it to each lane's total, where the last lane's
    /// total is the last heap of `codes`. Adds to `page` those XORs that lie in the page from `first`.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub(super) fn mark(self, page: &mut Page, first: u32, terms: &[Term], codes: &[Code]) {
        match self.0 {
            Instructions::Scalar => mark_scalar(page, first, terms, codes),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => mark_lanes(page, first, terms, codes),
            // SAFETY: `available` found AVX2 on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::mark(page, first, terms, codes) },
            // SAFETY: `available` found AVX-512BW on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::mark(page, first, terms, codes) },
        }
    }

    /// Whether `sum` is the XOR of a code of `smaller` and the one as far from the end of `larger`,
    /// which is as long.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub(super) fn find(self, sum: Code, smaller: &[Code], larger: &[Code]) -> bool {
        match self.0 {
            Instructions::Scalar => find_scalar(sum, smaller, larger),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => find_lanes(sum, smaller, larger),
            // SAFETY: `available` found AVX2 on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::find(sum, smaller, larger) },
            // SAFETY: `available` found AVX-512BW on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::find(sum, smaller, larger) },
        }
    }
}

/// The codes of the heaps that complete a term to each lane's total.
#[inline(always)]
fn partners<'c>(term: &Term, codes: &'c [Code]) -> &'c [Code] {
    &codes[codes.len() - LANES - term.heap as usize..][..LANES]
}

fn mark_scalar(page: &mut Page, first: u32, terms: &[Term], codes: &[Code]) {
    for term in terms {
        for (lane, &code) in partners(term, codes).iter().enumerate() {
            let index = (u32::from(code) ^ term.index ^ first) as usize;
            page[index / 32 % WORDS][lane] |= u32::from(index < PAGE) << (index % 32);
        }
    }
}

#[inline]
pub(super) fn find_scalar(sum: Code, smaller: &[Code], larger: &[Code]) -> bool {
    smaller.iter().zip(larger.iter().rev()).any(|(a, b)| a ^ b == sum)
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn mark_lanes(page: &mut Page, first: u32, terms: &[Term], codes: &[Code]) {
    let mut sets = *page;
    for term in terms {
        let partners = partners(term, codes);
        for (word, sets) in (first / 32..).zip(&mut sets) {
            for (set, &code) in sets.iter_mut().zip(partners) {
                let index = u32::from(code) ^ term.index;
                *set |= if index / 32 == word { 1 << (index % 32) } else { 0 };
            }
        }
    }
    *page = sets;
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn find_lanes(sum: Code, smaller: &[Code], larger: &[Code]) -> bool {
    const CHUNK: usize = 128;
    let ((smaller, smaller_rest), (larger_rest, larger)) =
        (smaller.as_chunks::<CHUNK>(), larger.as_rchunks::<CHUNK>());
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        let mut is_found = false;
        for i in 0..CHUNK {
            is_found |= smaller[i] ^ larger[CHUNK - 1 - i] == sum;
        }
        if is_found {
            return true;
        }
    }
    find_scalar(sum, smaller_rest, larger_rest)
}

/// A module with the vector loops compiled for one feature.
#[cfg(target_arch = "x86_64")]
macro_rules! compiled_for {
    ($module:ident, $feature:literal) => {
        mod $module {
            use super::{Code, Page, Term};

            #[target_feature(enable = $feature)]
            pub(super) fn mark(page: &mut Page, first: u32, terms: &[Term], codes: &[Code]) {
                super::mark_lanes(page, first, terms, codes);
            }

            #[target_feature(enable = $feature)]
            pub(super) fn find(sum: Code, smaller: &[Code], larger: &[Code]) -> bool {
                super::find_lanes(sum, smaller, larger)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
compiled_for!(avx2, "avx2");
#[cfg(target_arch = "x86_64")]
compiled_for!(avx512, "avx512bw");
