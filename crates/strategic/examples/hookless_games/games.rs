//! Games as a user would write them: bitboards, the required methods, and a score where there are
//! draws.

use strategic::{Game, Score};

/// The stones of the player to move, and of the other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stones {
    mine: u64,
    theirs: u64,
}

fn cells(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(cell)
    })
}

/// A bit for each cell, row by row, with a spare bit after each row.
fn board(rows: u32, columns: u32) -> u64 {
    (0..rows).map(|row| ((1 << columns) - 1) << (row * (columns + 1))).sum()
}

/// Four in a row. With gravity it is Connect Four.
pub struct InARow {
    board: u64,
    stride: u32,
    has_gravity: bool,
}

impl InARow {
    pub fn new(rows: u32, columns: u32, has_gravity: bool) -> Self {
        Self { board: board(rows, columns), stride: columns + 1, has_gravity }
    }

    fn has_line(&self, stones: u64) -> bool {
        [1, self.stride - 1, self.stride, self.stride + 1].into_iter().any(|step| {
            let pairs = stones & stones >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }
}

impl Game for InARow {
    type Position = Stones;
    type Move = u32;

    fn start(&self) -> Stones {
        Stones { mine: 0, theirs: 0 }
    }

    fn moves(&self, at: &Stones) -> impl Iterator<Item = u32> {
        let full = at.mine | at.theirs;
        let free = if self.has_line(at.theirs) { 0 } else { self.board & !full };
        let supported = full << self.stride | ((1 << self.stride) - 1);
        cells(if self.has_gravity { free & supported } else { free })
    }

    fn play(&self, at: &Stones, cell: &u32) -> Stones {
        Stones { mine: at.theirs, theirs: at.mine | 1 << cell }
    }

    fn score(&self, at: &Stones) -> Score {
        if self.has_line(at.theirs) { Score::LOSS } else { Score::DRAW }
    }
}

/// The first player joins the top to the bottom, and the second joins the sides.
pub struct Hex {
    board: u64,
    stride: u32,
    /// The two edges of each player.
    edges: [[u64; 2]; 2],
}

impl Hex {
    pub fn new(rows: u32, columns: u32) -> Self {
        let (stride, top) = (columns + 1, board(1, columns));
        let left: u64 = (0..rows).map(|row| 1 << (row * stride)).sum();
        let edges = [[top, top << ((rows - 1) * stride)], [left, left << (columns - 1)]];
        Self { board: board(rows, columns), stride, edges }
    }

    fn is_lost(&self, at: &Stones) -> bool {
        let [from, to] = self.edges[usize::from(at.mine.count_ones() == at.theirs.count_ones())];
        let (mut reached, mut before) = (at.theirs & from, 0);
        while reached != before {
            before = reached;
            for step in [1, self.stride - 1, self.stride] {
                reached |= (before << step | before >> step) & at.theirs;
            }
        }
        reached & to != 0
    }
}

impl Game for Hex {
    type Position = Stones;
    type Move = u32;

    fn start(&self) -> Stones {
        Stones { mine: 0, theirs: 0 }
    }

    fn moves(&self, at: &Stones) -> impl Iterator<Item = u32> {
        cells(if self.is_lost(at) { 0 } else { self.board & !(at.mine | at.theirs) })
    }

    fn play(&self, at: &Stones, cell: &u32) -> Stones {
        Stones { mine: at.theirs, theirs: at.mine | 1 << cell }
    }
}

/// The first player lays dominoes upright, and the second lays them flat.
pub struct Domineering(pub u32, pub u32);

impl Domineering {
    fn step(&self, is_first: bool) -> u32 {
        if is_first { self.1 + 1 } else { 1 }
    }
}

impl Game for Domineering {
    /// The free cells, and whether the first player moves.
    type Position = (u64, bool);
    type Move = u32;

    fn start(&self) -> (u64, bool) {
        (board(self.0, self.1), true)
    }

    fn moves(&self, &(free, is_first): &(u64, bool)) -> impl Iterator<Item = u32> {
        cells(free & free >> self.step(is_first))
    }

    fn play(&self, &(free, is_first): &(u64, bool), cell: &u32) -> (u64, bool) {
        (free & !((1 | 1 << self.step(is_first)) << cell), !is_first)
    }
}

/// A stone takes a neighbour of the other colour. The board starts as a chequerboard.
pub struct Clobber(pub u32, pub u32);

impl Game for Clobber {
    type Position = Stones;
    /// 64 times the cell that is left, plus the one that is taken.
    type Move = u32;

    fn start(&self) -> Stones {
        let (all, stride) = (board(self.0, self.1), self.1 + 1);
        let is_dark = |cell: &u32| (cell / stride + cell % stride).is_multiple_of(2);
        let mine = cells(all).filter(is_dark).map(|cell| 1 << cell).sum();
        Stones { mine, theirs: all & !mine }
    }

    fn moves(&self, at: &Stones) -> impl Iterator<Item = u32> {
        let stride = self.1 + 1;
        cells(at.mine).flat_map(move |from| {
            let stone = 1_u64 << from;
            let near = stone << 1 | stone >> 1 | stone << stride | stone >> stride;
            cells(near & at.theirs).map(move |to| 64 * from + to)
        })
    }

    fn play(&self, at: &Stones, mv: &u32) -> Stones {
        let (from, to) = (1 << (mv / 64), 1 << (mv % 64));
        Stones { mine: at.theirs ^ to, theirs: at.mine ^ from ^ to }
    }
}
