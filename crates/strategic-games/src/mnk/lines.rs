//! The winning lines of a board, and how far each player has got with them.
//!
//! A line is *live* for a player while the other has no mark on it.

use itertools::{Itertools, iproduct};

use crate::word::Word;

/// A potential of 1.
pub(super) const WHOLE: u32 = 1 << 20;

/// One player's marks, and what follows from them and the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Side<W> {
    pub(super) marks: W,
    /// The empty cells that would complete a line.
    pub(super) threats: W,
    /// The sum over the live lines of 2^−(empty cells), rounded up.
    pub(super) potential: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Lines<W> {
    /// The lines through each cell.
    through: Vec<Vec<W>>,
    unmarked: Side<W>,
}

#[inline]
fn potential<W: Word>(missing: W) -> u32 {
    WHOLE >> missing.count().min(WHOLE.ilog2())
}

impl<W: Word> Lines<W> {
    pub(super) fn new(rows: u32, columns: u32, k: u64) -> Self {
        let (height, width) = (i64::from(rows), i64::from(columns));
        let length = k.min(W::BITS.saturating_add(1).into()) as i64;
        let line = |(row, column, (down, across))| {
            let cells = (0..length).map(|i| (row + i * down, column + i * across));
            let number = |(row, column): (i64, i64)| {
                (row < height && (0..width).contains(&column))
                    .then(|| (row * width + column) as u32)
            };
            cells.map(number).collect::<Option<Vec<u32>>>().map(W::of)
        };
        let starts = iproduct!(0..height, 0..width, [(0, 1), (1, 0), (1, 1), (1, -1)]);
        let lines: Vec<W> = starts.filter_map(line).dedup().collect();
        let through =
            |cell| lines.iter().copied().filter(|&l| (l >> cell & W::ONE).any()).collect();
        Self {
            through: (0..rows * columns).map(through).collect(),
            unmarked: Side {
                marks: W::ZERO,
                threats: if k == 1 { W::of(0..rows * columns) } else { W::ZERO },
                potential: lines.iter().copied().map(potential).sum(),
            },
        }
    }

    /// Either side of the empty board.
    pub(super) fn unmarked(&self) -> Side<W> {
        self.unmarked
    }

    /// Both sides after `mover` marks `cell`.
    #[inline]
    pub(super) fn mark(
        &self,
        mut mover: Side<W>,
        mut other: Side<W>,
        cell: u32,
    ) -> (Side<W>, Side<W>) {
        let bit = W::ONE << cell;
        for &line in &self.through[cell as usize] {
            if !(line & mover.marks).any() {
                other.potential -= potential(line & !other.marks);
            }
            if !(line & other.marks).any() {
                let missing = line & !mover.marks ^ bit;
                mover.potential += potential(missing) - potential(missing | bit);
                if missing.count() == 1 {
                    mover.threats = mover.threats | missing;
                }
            }
        }
        mover.marks = mover.marks | bit;
        (mover.threats, other.threats) = (mover.threats & !bit, other.threats & !bit);
        (mover, other)
    }

    /// The `empty` cells, less each that is no better than one that is kept.
    ///
    /// If every live line through a, whoever's it is, passes through b too, then marking b leaves
    /// the game that marking a would, but with the mover's lines shorter and the other's fewer.
    pub(super) fn undominated(&self, own: Side<W>, other: Side<W>, empty: W) -> W {
        let is_live = |line: &&W| !(**line & own.marks).any() || !(**line & other.marks).any();
        empty.members().fold(empty, |kept, cell| {
            let rest = kept ^ W::ONE << cell;
            let lines = self.through[cell as usize].iter().filter(is_live);
            if lines.fold(rest, |common, &line| common & line).any() { rest } else { kept }
        })
    }
}
