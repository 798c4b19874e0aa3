//! Heaps, skittles and boards drawn on one line.
//!
//! Invariant: all the positions that a [`Frame`] has been shown are drawn in the same width, and a
//! counter, a skittle or a cell keeps its column. So a play can be followed down the page.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::View;
use crate::words::padded;

/// The widest drawing of one game, and of a whole position. Anything wider is given as text.
const MAX_PART: u64 = 64;
const MAX_WIDTH: usize = 100;

const COUNTER: char = '●';
const SKITTLE: char = '▲';
const CELL: char = '■';
const TAKEN: char = '×';
const GONE: char = '·';
const EMPTY: char = '·';
/// Stands for an operand that is not drawn.
const BLANK: &str = "…";

/// The columns that a game's positions are drawn in.
#[derive(Clone, Default)]
pub enum Frame {
    #[default]
    Blank,
    /// The largest size of each heap.
    Heaps(Vec<u64>),
    /// Heaps that split, so that no counter could keep its column.
    Splitting,
    Row(u64),
    Board {
        rows: usize,
        columns: usize,
    },
    /// A board that the players mark, or a rack.
    Marks {
        rows: usize,
        columns: usize,
        is_rack: bool,
    },
    Sum(Vec<Frame>),
    Sequence(BTreeMap<usize, Frame>),
}

impl Frame {
    /// The frame that holds all of these positions of one game, if they can be drawn.
    pub fn around(views: impl Iterator<Item = View>) -> Option<Self> {
        let mut frame = Self::Blank;
        for view in views {
            frame.widen(&view);
            // The start fixes the size of any other frame, and a large graph is slow to view.
            if !matches!(frame, Self::Heaps(_) | Self::Sum(_) | Self::Sequence(_)) {
                break;
            }
        }
        (!frame.symbols().is_empty() && frame.width() <= MAX_WIDTH).then_some(frame)
    }

    fn widen(&mut self, view: &View) {
        match (&mut *self, view) {
            (Self::Heaps(largest), View::Heaps(heaps) | View::Rows { sizes: heaps, .. })
                if largest.len() != heaps.len() =>
            {
                *self = Self::Splitting;
            }
            (Self::Heaps(largest), View::Heaps(heaps) | View::Rows { sizes: heaps, .. }) => {
                largest.iter_mut().zip(heaps).for_each(|(most, &size)| *most = size.max(*most));
            }
            (Self::Sum(frames), View::Sum(views)) => {
                frames.iter_mut().zip(views).for_each(|(frame, view)| frame.widen(view));
            }
            (Self::Sequence(frames), View::Sequence { operand, view }) => {
                frames.entry(*operand).or_default().widen(view);
            }
            (Self::Blank, View::Heaps(heaps) | View::Rows { sizes: heaps, .. }) => {
                *self = Self::Heaps(heaps.clone())
            }
            (Self::Blank, View::Skittles { row, .. }) => *self = Self::Row(*row),
            (Self::Blank, View::Board(rows) | View::Bar(rows)) if !rows.is_empty() => {
                *self = Self::Board { rows: rows.len(), columns: rows[0].len() };
            }
            (Self::Blank, View::Marks(rows) | View::Rack(rows)) if !rows.is_empty() => {
                let is_rack = matches!(view, View::Rack(_));
                *self = Self::Marks { rows: rows.len(), columns: rows[0].len(), is_rack };
            }
            (Self::Blank, View::Sum(views)) => {
                *self = Self::Sum(vec![Self::Blank; views.len()]);
                self.widen(view);
            }
            (Self::Blank, View::Sequence { .. }) => {
                *self = Self::Sequence(BTreeMap::new());
                self.widen(view);
            }
            _ => {}
        }
    }

    /// The width of heaps, a row or a board, if they are small enough to draw.
    fn part_width(&self) -> Option<usize> {
        let width = match self {
            Self::Heaps(heaps) => {
                let gaps = heaps.len().saturating_sub(1) as u64;
                heaps.iter().map(|&size| size.max(1)).fold(gaps, u64::saturating_add)
            }
            Self::Row(row) => *row.max(&1),
            Self::Board { rows, columns } | Self::Marks { rows, columns, .. } => {
                (rows * (columns + 1) - 1) as u64
            }
            _ => return None,
        };
        (width <= MAX_PART).then_some(width as usize)
    }

    fn width(&self) -> usize {
        match self {
            Self::Sum(frames) => frames.iter().map(|frame| frame.width() + 3).sum::<usize>() - 3,
            Self::Sequence(frames) => {
                let width =
                    |(operand, frame): (_, &Self)| operand_tag(operand).len() + frame.width();
                frames.iter().map(width).max().unwrap_or(0)
            }
            _ => self.part_width().unwrap_or(1),
        }
    }

    fn symbols(&self) -> Vec<(char, &'static str)> {
        match self {
            Self::Sum(frames) => frames.iter().flat_map(Self::symbols).unique().collect(),
            Self::Sequence(frames) => frames.values().flat_map(Self::symbols).unique().collect(),
            _ if self.part_width().is_none() => Vec::new(),
            Self::Row(_) => vec![(SKITTLE, "a skittle")],
            Self::Board { .. } => vec![(CELL, "a cell, with / between rows")],
            Self::Marks { is_rack: false, .. } => {
                vec![(EMPTY, "an empty cell, with / between rows")]
            }
            Self::Marks { .. } => vec![(EMPTY, "an empty cell, with / between rows, from the top")],
            _ => vec![(COUNTER, "a counter")],
        }
    }

    /// What the symbols mean.
    pub fn legend(&self) -> String {
        let changes = match self {
            Self::Marks { .. } => "X O played by this move   x o played earlier".to_owned(),
            _ => format!("{TAKEN} taken by this move   {GONE} taken earlier"),
        };
        let symbols = self.symbols().into_iter();
        symbols.map(|(symbol, meaning)| format!("{symbol} {meaning}")).chain([changes]).join("   ")
    }

    /// Draws a position, and marks what has been taken since the one `before`.
    pub fn draw(&self, view: &View, before: Option<&View>) -> String {
        match (self, view) {
            (Self::Sum(frames), View::Sum(views)) => {
                let before =
                    |i| if let Some(View::Sum(views)) = before { views.get(i) } else { None };
                let operands = frames.iter().zip(views).enumerate();
                operands.map(|(i, (frame, view))| frame.draw(view, before(i))).join(" + ")
            }
            (Self::Sequence(frames), View::Sequence { operand, view }) => {
                let before = match before {
                    Some(View::Sequence { operand: then, view }) if then == operand => {
                        Some(&**view)
                    }
                    _ => None,
                };
                let inner = frames.get(operand).unwrap_or(&Self::Blank).draw(view, before);
                padded(&(operand_tag(operand) + &inner), self.width())
            }
            _ if self.part_width().is_none() => BLANK.to_owned(),
            (Self::Heaps(largest), _) => {
                let heap = |(heap, &size)| cells(size, COUNTER, heap, view, before);
                largest.iter().enumerate().map(heap).join(" ")
            }
            (Self::Row(row), _) => cells(*row, SKITTLE, 0, view, before),
            (&Self::Board { rows, columns }, _) => {
                (0..rows).map(|row| cells(columns as u64, CELL, row, view, before)).join("/")
            }
            (Self::Marks { .. }, _) => marks(view, before),
            _ => BLANK.to_owned(),
        }
    }
}

/// The players' marks, with only a new one as a capital.
fn marks(view: &View, before: Option<&View>) -> String {
    let line = |view: &View| match view {
        View::Marks(rows) | View::Rack(rows) => rows.join("/"),
        _ => String::new(),
    };
    let mark = |(now, then): (char, char)| match now {
        '.' => EMPTY,
        _ if now == then => now.to_ascii_lowercase(),
        _ => now,
    };
    line(view).chars().zip(line(before.unwrap_or(view)).chars()).map(mark).collect()
}

fn operand_tag(operand: &usize) -> String {
    format!("{}: ", operand + 1)
}

/// One heap, or a row of skittles or of a board.
fn cells(length: u64, symbol: char, heap: usize, view: &View, before: Option<&View>) -> String {
    let cell = |number| match before {
        _ if stands(view, heap, number) => symbol,
        Some(before) if stands(before, heap, number) => TAKEN,
        _ => GONE,
    };
    if length == 0 { "-".to_owned() } else { (1..=length).map(cell).collect() }
}

/// Whether the counter, the skittle or the cell of that number, from 1, is there.
fn stands(view: &View, heap: usize, number: u64) -> bool {
    match view {
        View::Heaps(heaps) | View::Rows { sizes: heaps, .. } => {
            heaps.get(heap).is_some_and(|&size| number <= size)
        }
        View::Skittles { runs, .. } => {
            runs.iter().any(|&(first, length)| (first..first + length).contains(&number))
        }
        View::Board(rows) | View::Bar(rows) => {
            rows.get(heap).is_some_and(|row| row.as_bytes().get(number as usize - 1) == Some(&b'.'))
        }
        _ => false,
    }
}

/// The skittles that fell between two positions of a row, or none for any other game.
pub fn fallen(before: &View, after: &View) -> Vec<u64> {
    let (View::Skittles { runs: then, .. }, View::Skittles { runs: now, .. }) = (before, after)
    else {
        return Vec::new();
    };
    // Each run that stands lies within one that stood, so the gaps are found without a count.
    let mut fallen = Vec::new();
    for &(first, length) in then {
        let (mut next, end) = (first, first + length);
        for &(start, length) in now.iter().filter(|run| (first..end).contains(&run.0)) {
            fallen.extend(next..start);
            next = start + length;
        }
        fallen.extend(next..end);
    }
    fallen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_drawn_row_by_row() {
        let [before, after] =
            [["..#", "..."], [".##", ".#."]].map(|rows| View::Board(rows.map(Into::into).into()));
        let frame = Frame::around([after.clone()].into_iter()).unwrap();
        assert_eq!(frame.draw(&after, Some(&before)), "■×·/■×■");
        assert_eq!(frame.width(), 7);
        assert!(Frame::around([View::Board(Vec::new())].into_iter()).is_none());
    }

    #[test]
    fn only_the_new_mark_is_a_capital() {
        let [before, after] =
            [["...", "XO."], ["X..", "XO."]].map(|rows| View::Rack(rows.map(Into::into).into()));
        let frame = Frame::around([before.clone()].into_iter()).unwrap();
        assert_eq!(frame.draw(&after, Some(&before)), "X··/xo·");
        assert_eq!(frame.draw(&before, None), "···/xo·");
    }

    #[test]
    fn heaps_that_split_are_not_drawn() {
        let heaps = |second: &[u64]| [View::Heaps(vec![5]), View::Heaps(second.to_vec())];
        assert!(Frame::around(heaps(&[3]).into_iter()).is_some());
        assert!(Frame::around(heaps(&[1, 3]).into_iter()).is_none());
    }
}
