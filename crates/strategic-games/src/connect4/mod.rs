//! Connect Four on bitboards; `rack` has their layout.

mod entry;
mod follow_up;
mod hints;
mod rack;

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use strategic_core::game::Pack;
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use crate::board::one_line;
use crate::stones::Drawing;
use crate::view::{View, Viewable};
use crate::word::{self, Word};
pub(crate) use entry::ENTRY;
use rack::Rack;

/// Connect Four on a rack that fits `W` with a spare row. The moves are the columns, from the left.
///
/// A win scores the more the sooner it comes, as in Pascal Pons's solver: 1 with the winner's last
/// stone that the rack has room for, 2 with the one before, and so on.
#[derive(Clone, Debug)]
pub struct Connect4<W> {
    rack: Rack<W>,
    /// Each column and its cells, from the middle outwards.
    central_first: Box<[(Column, W)]>,
    start: Stones<W>,
    /// The moves that lead to the start, unless that was drawn.
    played: Vec<Column>,
}

/// A position of [`Connect4`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stones<W> {
    /// The stones of the player to move.
    own: W,
    /// Both players'. The other fields follow from these two.
    all: W,
    /// The empty cells that would give the mover four, and the other player.
    own_threats: W,
    other_threats: W,
    /// The number of empty cells.
    empty: u32,
    /// Whether the last move made four.
    is_lost: bool,
}

impl<W: Word, const N: usize> Pack<N> for Stones<W> {
    #[inline]
    fn pack(&self) -> [u64; N] {
        let rest = u64::from(self.is_lost) << 32 | u64::from(self.empty);
        word::pack([self.own, self.all, self.own_threats, self.other_threats], rest)
    }

    #[inline]
    fn unpack(words: &[u64; N]) -> Self {
        let ([own, all, own_threats, other_threats], rest) = word::unpack(words);
        Self { own, all, own_threats, other_threats, empty: rest as u32, is_lost: rest >> 32 != 0 }
    }
}

/// A move of [`Connect4`]. It displays as its column, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(u32);

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

impl<W: Word> Connect4<W> {
    /// Whether a rack of this size fits.
    pub fn holds(columns: u64, rows: u64) -> bool {
        u128::from(columns) * (u128::from(rows) + 1) <= W::BITS.into()
    }

    /// The game from the empty rack.
    pub fn new(columns: u64, rows: u64) -> Result<Self> {
        if columns == 0 || rows == 0 {
            let error = Error::new(ErrorKind::Input, "a rack has at least one column and one row");
            return Err(error.with_help("write it like `connect4:7x6`"));
        }
        if !Self::holds(columns, rows) {
            let cause =
                format!("the rack is too large: columns × (rows + 1) is at most {}", W::BITS);
            return Err(Error::new(ErrorKind::Input, cause)
                .because(strategic_core::Reason::GameSize)
                .with_help("use a smaller rack"));
        }
        let rack = Rack::new(columns as u32, rows as u32);
        let order =
            (0..rack.columns).sorted_by_key(|column| (2 * column + 1).abs_diff(rack.columns));
        let (none, empty) = (W::ZERO, rack.columns * rack.rows);
        Ok(Self {
            rack,
            central_first: order.map(|column| (Column(column), rack.column(column))).collect(),
            start: Stones {
                own: none,
                all: none,
                own_threats: none,
                other_threats: none,
                empty,
                is_lost: false,
            },
            played: Vec::new(),
        })
    }

    /// The game that starts after one move more, in `column`, from 1.
    pub fn play_column(mut self, column: u64) -> Result<Self> {
        let (number, columns) = (self.played.len() + 1, self.rack.columns);
        let refuse = |reason: &str, help: String| {
            let cause = format!("move {number}, in column {column}, {reason}");
            Err(Error::new(ErrorKind::Input, cause).with_help(help))
        };
        if !(1..=columns.into()).contains(&column) {
            return refuse("is outside the rack", format!("the columns are 1 to {columns}"));
        }
        let (mv, legal) = (Column(column as u32 - 1), self.moves(&self.start).collect_vec());
        if legal.is_empty() {
            let end = if self.start.is_lost { "won" } else { "drawn" };
            let help = format!("it ends with move {}: leave out the rest", number - 1);
            return refuse(&format!("comes after the game is {end}"), help);
        }
        if !legal.contains(&mv) {
            let help = format!("the columns with room are {}", legal.iter().join(", "));
            return refuse("is in a full column", help);
        }
        self.start = self.play(&self.start, &mv);
        self.played.push(mv);
        Ok(self)
    }

    /// The game from a drawing of its rack. Whether some order of moves leads there is not asked.
    fn drawn(self, drawing: &Drawing<'_>) -> Result<Self> {
        let cell = |[row, column]: [u32; 2]| {
            self.rack.column(column) & self.rack.bottom << (self.rack.rows - 1 - row)
        };
        let mut start = self.start;
        start.is_lost = drawing.replay(|place| {
            start = self.take(&start, cell(place));
            start.is_lost
        })?;
        match drawing.cells('.').find(|&place| (cell(place) << 1 & start.all).any()) {
            None => Ok(Self { start, ..self }),
            Some([_, column]) => {
                let cause = format!("a stone in column {} has nothing under it", column + 1);
                Err(Error::new(ErrorKind::Input, cause).with_help("draw the top row first"))
            }
        }
    }

    /// The cells that the mover can take.
    #[inline]
    fn legal(&self, at: &Stones<W>) -> W {
        if at.is_lost { W::ZERO } else { self.rack.playable(at.all) }
    }

    /// The position after the mover takes `cell`.
    #[inline]
    fn take(&self, at: &Stones<W>, cell: W) -> Stones<W> {
        let all = at.all | cell;
        Stones {
            own: at.own ^ at.all,
            all,
            own_threats: at.other_threats & !cell,
            other_threats: self.rack.threats(at.own | cell) & (self.rack.cells ^ all),
            empty: at.empty - 1,
            is_lost: (at.own_threats & cell).any(),
        }
    }

    fn drawing(&self, at: &Stones<W>) -> Vec<String> {
        let first = if at.all.count().is_multiple_of(2) { at.own } else { at.own ^ at.all };
        let mark = |cell: W| match ((cell & at.all).any(), (cell & first).any()) {
            (false, _) => '.',
            (_, true) => 'X',
            (_, false) => 'O',
        };
        let row =
            |row: u32| (self.rack.bottom << row).members().map(|i| mark(W::ONE << i)).collect();
        (0..self.rack.rows).rev().map(row).collect()
    }
}

/// The score of a win by a move that is made with `empty` cells empty.
#[inline]
fn win(empty: u32) -> i64 {
    (i64::from(empty) + 1) >> 1
}

impl<W: Word> Game for Connect4<W> {
    type Position = Stones<W>;
    type Move = Column;

    fn start(&self) -> Stones<W> {
        self.start
    }

    #[inline]
    fn moves(&self, at: &Stones<W>) -> impl Iterator<Item = Column> {
        let legal = self.legal(at);
        (0..self.rack.columns).filter(move |&i| (legal & self.rack.column(i)).any()).map(Column)
    }

    #[inline]
    fn play(&self, at: &Stones<W>, mv: &Column) -> Stones<W> {
        self.take(at, (at.all + self.rack.bottom) & self.rack.column(mv.0))
    }

    #[inline]
    fn score(&self, at: &Stones<W>) -> Score {
        Score::new(if at.is_lost { -win(at.empty + 1) } else { 0 })
    }

    fn name(&self) -> String {
        if self.played.is_empty() && self.start.all.any() {
            return format!("connect4:{}", one_line(&self.drawing(&self.start)));
        }
        let Rack { columns, rows, .. } = self.rack;
        let played = self.played.iter().join(if columns > 9 { "," } else { "" });
        let colon = if played.is_empty() { "" } else { ":" };
        format!("connect4:{columns}x{rows}{colon}{played}")
    }

    fn show(&self, at: &Stones<W>) -> Option<String> {
        Some(one_line(&self.drawing(at)))
    }

    #[inline]
    fn canonical(&self, at: &Stones<W>, key: &mut Key) -> bool {
        self.key(at).write(key);
        true
    }

    #[inline]
    fn weight(&self, at: &Stones<W>) -> u32 {
        self.unpromising(at)
    }

    fn max_score(&self) -> Option<Score> {
        // The first win comes with the seventh stone.
        Some(Score::new(win((self.rack.columns * self.rack.rows).saturating_sub(6)).max(1)))
    }

    #[inline]
    fn bounds(&self, at: &Stones<W>) -> Option<RangeInclusive<Score>> {
        let (least, most) = self.range(at);
        Some(Score::new(least)..=Score::new(most))
    }

    #[inline]
    fn candidates(&self, at: &Stones<W>) -> impl Iterator<Item = Column> {
        let cells = self.worth_trying(at);
        self.central_first.iter().filter(move |(_, column)| (cells & *column).any()).map(|c| c.0)
    }
}

impl<W: Word> Viewable for Connect4<W> {
    fn view(&self, at: &Stones<W>) -> View {
        View::Rack(self.drawing(at))
    }
}
