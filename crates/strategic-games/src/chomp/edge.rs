//! A small bar as the path along its bitten edge, a bit for each step.
//!
//! The path starts at the last line: 0 is a step along a line, and 1 a step across to the line
//! before. So the line that has k lines after it, and length l, is the 1 at bit l + k.
//!
//! ```text
//! . . . .
//! . . # #     from bit 0:  1 0 0 1 0 0 1
//! # # # #
//! ```
//!
//! A shape's number is the colexicographic rank of its set of 1s: the sum of C(bit, k + 1). On a
//! square bar it is the lower of that and its transpose's, which halves the work.

use std::sync::OnceLock;

use strategic_core::game::Pack;

use super::shape::Shape;

/// The shape of a bar whose rows and columns are at most 30 together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge(u32);

impl Pack<1> for Edge {
    #[inline]
    fn pack(&self) -> [u64; 1] {
        self.0.pack()
    }

    #[inline]
    fn unpack(words: &[u64; 1]) -> Self {
        Self(u32::unpack(words))
    }
}

/// All the paths have as many 1s, so each half of one says by itself what it adds to the rank.
#[derive(Clone, Debug)]
pub struct Ranks {
    lines: usize,
    length: usize,
    low_steps: usize,
    /// For each low half and then each high half: what it adds to the rank and, 32 bits up, to the
    /// transpose's. It can take 512 KB, so it waits until it is needed.
    halves: OnceLock<Box<[u64]>>,
}

/// `BINOMIAL[n][k]` is C(n, k).
static BINOMIAL: [[u32; Edge::MAX_SIDES + 1]; Edge::MAX_SIDES + 1] = {
    let mut table = [[0; Edge::MAX_SIDES + 1]; Edge::MAX_SIDES + 1];
    let mut n = 0;
    while n <= Edge::MAX_SIDES {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

impl Ranks {
    #[cold]
    fn tabulate(&self) -> Box<[u64]> {
        let (low, steps) = (self.low_steps, self.lines + self.length);
        let lows = (0..1 << low).map(|half| self.added_by(half, 0..low, 0));
        let highs = (0..1_u32 << (steps - low)).map(|half| {
            let ones_before = self.lines.saturating_sub(half.count_ones() as usize).min(low);
            self.added_by(half << low, low..steps, ones_before)
        });
        lows.chain(highs).collect()
    }

    /// What some bits of a path add to both ranks. Bits that no path has may give anything.
    fn added_by(&self, path: u32, bits: std::ops::Range<usize>, mut ones: usize) -> u64 {
        let (mut own, mut transposed) = (0, 0);
        for bit in bits {
            if path >> bit & 1 == 1 {
                ones += 1;
                own += u64::from(BINOMIAL[bit][ones]);
            } else {
                // The transpose's path is this one backwards, with 0 and 1 exchanged.
                let zeros_left = self.length.saturating_sub(bit - ones);
                transposed += u64::from(BINOMIAL[self.lines + self.length - 1 - bit][zeros_left]);
            }
        }
        own | if self.lines == self.length { transposed } else { own } << 32
    }
}

impl Shape for Edge {
    type Numbering = Ranks;

    const MAX_SIDES: usize = 30;

    fn whole(lines: usize, length: usize) -> Self {
        Self(((1 << lines) - 1) << length)
    }

    #[inline]
    fn lengths(&self) -> impl Iterator<Item = u16> {
        // The lines that are eaten are the 1s that the path starts with.
        let mut path = self.0 >> self.0.trailing_ones();
        (0..).map_while(move |lines_after| {
            let bit = (path != 0).then(|| path.trailing_zeros())?;
            path &= path - 1;
            Some(bit as u16 - lines_after)
        })
    }

    /// A bite sorts the steps from the square's 0 to its line's 1, so that the 1s come first.
    #[inline]
    fn bites(&self, lines: usize) -> impl Iterator<Item = (u16, u16, Self)> {
        let path = self.0;
        let (mut line, mut length) = (0, 1);
        // The bit past the line's 1, and that past where the next bite puts it.
        let (mut end, mut new_end) = (2_u32 << path.ilog2(), 2_u32 << lines);
        let mut squares = !path & (end - 1);
        // The poisoned square is not a move.
        squares &= squares - 1;
        std::iter::from_fn(move || {
            if squares == 0 {
                end = 2 << (path & (end / 2 - 1)).checked_ilog2()?;
                (line, length, squares) = (line + 1, 0, !path & (end - 1));
                new_end = 1 << (lines - usize::from(line));
                if squares == 0 {
                    return None;
                }
            }
            let square = squares & squares.wrapping_neg();
            let bite = (line, length, Self(path & !(end - square) | (new_end - square)));
            (length, squares, new_end) = (length + 1, squares ^ square, 2 * new_end);
            Some(bite)
        })
    }

    fn numbering(lines: usize, length: usize) -> Option<(usize, Ranks)> {
        let ranks =
            Ranks { lines, length, low_steps: (lines + length) / 2, halves: OnceLock::new() };
        Some((BINOMIAL[lines + length][lines] as usize, ranks))
    }

    #[inline]
    fn index(&self, ranks: &Ranks) -> usize {
        let (halves, lows) = (ranks.halves.get_or_init(|| ranks.tabulate()), 1 << ranks.low_steps);
        let path = self.0 as usize;
        let both = halves[path & (lows - 1)] + halves[lows + (path >> ranks.low_steps)];
        (both as u32).min((both >> 32) as u32) as usize
    }
}
