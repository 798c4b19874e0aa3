//! The sparse-space method of Gangolli and Plambeck, and of Flammenkamp, on several heaps at once.
//!
//! A split with a common value has a rare heap, so the few rare heaps give the least common value
//! that no move reaches. That is the heap's value unless a smaller rare value is missing too. A
//! sample of common heaps, the witnesses, reaches nearly all rare values, and only one that they
//! miss is looked for among all splits. The space and the witnesses decide the speed, never a value.

mod kernels;
mod space;

pub(super) use kernels::Kernels;
use kernels::{LANES, PAGE, Page, Term, find_scalar};
use space::{BLANK, Code, RARE, Space, VALUE_LIMIT};

use super::rules::Moves;

/// How many heaps of each common value are witnesses. They miss about e^-this of the rare values.
const WITNESSES: u8 = 6;

pub(super) struct Sieve {
    kernels: Kernels,
    space: Space,
    /// Heap n's code is at `LANES + n`. Heap 0, and `LANES` places at each end, are blank.
    codes: Vec<Code>,
    /// The first heap of the block whose options `pages` hold.
    block: usize,
    /// Every rare heap, ascending. With a common heap each reaches a common value.
    rare: Terms,
    /// Some common heaps, ascending. With a common heap each reaches a rare value.
    witnesses: Terms,
}

#[derive(Default)]
struct Terms {
    terms: Vec<Term>,
    /// What they reach from each heap of the block, for as many pages as have been needed.
    pages: Vec<Page>,
}

impl Sieve {
    /// A sieve that continues `values`, if the game has splits and its values have codes. `bound`
    /// is a power of two above every value.
    pub(super) fn new(
        moves: &Moves,
        values: &[u32],
        bound: usize,
        kernels: Kernels,
    ) -> Option<Self> {
        if moves.splits.is_empty() || values.len() <= moves.most || bound > VALUE_LIMIT as usize {
            return None;
        }
        let space = Space::sparsest(values, bound, &moves.splits);
        let mut codes = vec![BLANK; values.len() + 2 * LANES];
        let (mut rare, mut witnesses) = (Terms::default(), Terms::default());
        let mut taken = vec![0; bound];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            let code = space.code(value, heap);
            codes[LANES + heap] = code;
            if code & RARE != 0 {
                rare.push(heap, code);
            // A witness is under half of any later heap, so it is never paired with itself.
            } else if taken[usize::from(code)] < WITNESSES && heap < values.len() / 2 {
                taken[usize::from(code)] += 1;
                witnesses.push(heap, code);
            }
        }
        Some(Self { kernels, space, codes, block: values.len(), rare, witnesses })
    }

    /// Whether it is likely to beat the plain method, with all values below `bound`.
    pub(super) fn pays(&self, bound: usize) -> bool {
        let pages = bound.div_ceil(2 * PAGE);
        self.kernels.cost(self.rare.terms.len().saturating_mul(pages)) <= self.block / 2
    }

    /// About how many splits one heap costs for each splitting move.
    pub(super) fn work(&self) -> usize {
        self.rare.terms.len() + self.witnesses.terms.len()
    }

    /// Takes in the value of the next heap, unless it is too large to have a code.
    #[inline]
    pub(super) fn push(&mut self, value: u32) -> bool {
        let heap = self.codes.len() - 2 * LANES;
        let code = self.space.code(value, heap);
        self.codes[LANES + heap] = code;
        self.codes.push(BLANK);
        if code & RARE != 0 {
            self.rare.push(heap, code);
        }
        if heap + 1 == self.block + LANES {
            self.block = heap + 1;
            self.rare.pages.clear();
            self.witnesses.pages.clear();
        }
        value < VALUE_LIMIT
    }

    /// The value of the heap after `values`, all of which the sieve has taken in.
    #[inline]
    pub(super) fn mex(&mut self, moves: &Moves, values: &[u32]) -> u32 {
        let least_common = self.least_missing(0, u32::MAX, moves, values);
        self.least_missing(RARE, least_common, moves, values)
    }

    /// The least value of a class that no move reaches, or `cap` if that is less.
    #[inline(always)]
    fn least_missing(&mut self, class: Code, cap: u32, moves: &Moves, values: &[u32]) -> u32 {
        let heap = values.len();
        let mut first = 0;
        while self.space.value(first | class, heap) < cap {
            let mut unmarked = !self.marked(class, first, moves, heap);
            while unmarked != 0 {
                let code = class | first | unmarked.trailing_zeros() as Code;
                let value = self.space.value(code, heap);
                if value > cap {
                    return cap;
                }
                let is_left_whole = moves.whole.iter().any(|&taken| values[heap - taken] == value);
                if !is_left_whole && !self.is_unmarked_split(code, moves, heap) {
                    return value;
                }
                unmarked &= unmarked - 1;
            }
            first += PAGE as Code;
        }
        cap
    }

    /// The indices of a class, in the page from `first`, that the terms reach from `heap`.
    #[inline(always)]
    fn marked(&mut self, class: Code, first: Code, moves: &Moves, heap: usize) -> u128 {
        let (Terms { terms, pages }, takes) = match class {
            RARE => (&mut self.witnesses, &moves.splits[..1]),
            _ => (&mut self.rare, &moves.splits[..]),
        };
        let number = usize::from(first) / PAGE;
        if number == pages.len() {
            let mut page = Page::default();
            for taken in takes {
                let last_total = self.block + LANES - 1 - taken;
                let mut terms = &terms[..];
                if terms.last().is_some_and(|term| term.heap as usize >= last_total) {
                    terms = &terms[..terms.partition_point(|it| (it.heap as usize) < last_total)];
                }
                let codes = &self.codes[..=LANES + last_total];
                self.kernels.mark(&mut page, first.into(), terms, codes);
            }
            pages.push(page);
        }
        let words = pages[number].iter().rev();
        words.fold(0, |set, word| set << 32 | u128::from(word[heap - self.block]))
    }

    /// Whether a split that the terms may have missed has the value of `code`. For a common value
    /// they miss only the splits with a heap in the block itself.
    #[inline(always)]
    fn is_unmarked_split(&self, code: Code, moves: &Moves, heap: usize) -> bool {
        let (codes, sum) = (&self.codes[LANES..], code ^ RARE);
        moves.splits.iter().any(|&taken| {
            let total = heap - taken;
            let splits = |count: usize| (&codes[1..=count], &codes[total - count..total]);
            let count = moves.split_count(total);
            if code & RARE == 0 {
                let (smaller, larger) = splits(count.min(total.saturating_sub(self.block)));
                find_scalar(sum, smaller, larger)
            } else {
                let (smaller, larger) = splits(count);
                self.kernels.find(sum, smaller, larger)
            }
        })
    }
}

impl Terms {
    fn push(&mut self, heap: usize, code: Code) {
        self.terms.push(Term { heap: heap as u32, index: (code & !RARE).into() });
    }
}
