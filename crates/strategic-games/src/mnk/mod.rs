//! The m,n,k-game: k in a row. Cells are numbered from 0, row by row, and are a bit each.

mod lines;
mod symmetry;

use std::ops::RangeInclusive;

use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use crate::atom::{Atom, Sharing};
use crate::board::{Cell, one_line};
use crate::board_text::SIDES;
use crate::convention::Convention;
use crate::entry::{Entry, Syntax};
use crate::stones::Drawing;
use crate::view::{View, Viewable};
use crate::word::{self, Word};
use lines::{Lines, Side, WHOLE};
use strategic_core::cursor::Cursor;
use strategic_core::game::{Pack, Packed};
use symmetry::Symmetries;

pub(crate) const TIC_TAC_TOE: Entry = Entry {
    name: "tic-tac-toe",
    aliases: &["noughts-and-crosses"],
    notation: "tic-tac-toe[:DRAWING]",
    rules: "Mark an empty cell of a 3x3 board. A line is three of one mark, across, down or on a \
            diagonal. A full board is a draw.",
    notes: "The first to make a line wins. X starts. A later position is drawn as in \
            tic-tac-toe:XX./OO./... .",
    example_move: "b2",
    example: "tic-tac-toe",
    syntax: Syntax::Text(|cursor, _| {
        let (game, drawing) = (Mnk::<u64>::tic_tac_toe(), Drawing::read(cursor)?);
        if drawing.as_ref().is_some_and(|it| it.size() != [3, 3]) {
            let error = Error::new(ErrorKind::Input, "tic-tac-toe has 3 rows and 3 columns");
            return Err(error.with_help("write another board like `mnk:XO../..../....:3`"));
        }
        let game = game.marked(drawing.as_ref(), |marks| format!("tic-tac-toe:{marks}"))?;
        Ok(Atom::new(game, Packed::<5>, SHARING).with(convention(drawing)))
    }),
};

pub(crate) const ENTRY: Entry = Entry {
    name: "mnk",
    aliases: &[],
    notation: "mnk:ROWSxCOLUMNS:K",
    rules: "Tic-tac-toe on that board, where the last number is how many in a line win.",
    notes: "A drawing may stand in place of the size.",
    example_move: "b2",
    example: "mnk:4x4:3",
    syntax: Syntax::Text(read),
};

const SHARING: Sharing<'_> = Sharing::Name("mnk");

const CONVENTION: Convention = Convention {
    meaning: "the first to make a line wins",
    flipped: "the first to make a line loses",
    players: Some(["X", "O"]),
    ..Convention::WITH_DRAWS
};

fn convention(drawing: Option<Drawing<'_>>) -> Convention {
    CONVENTION.after(drawing.map_or(0, |it| it.stones()))
}

/// `(ROWS "x" COLUMNS | DRAWING) ":" K`
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let drawing = Drawing::read(cursor)?;
    let [rows, columns] = drawing
        .as_ref()
        .map_or_else(|| cursor.first_numbers(SIDES, example), |it| Ok(it.size()))?;
    let _ = cursor.eat(":") || cursor.eat(",");
    let [k] = cursor.tuple(["the length of a winning line"], example)?;
    let (drawn, name) = (drawing.as_ref(), |marks| format!("mnk:{marks}:{k}"));
    let atom = match Mnk::<u64>::holds(rows, columns) {
        true => {
            Atom::new(Mnk::<u64>::new(rows, columns, k)?.marked(drawn, name)?, Packed::<5>, SHARING)
        }
        false => Atom::new(
            Mnk::<u128>::new(rows, columns, k)?.marked(drawn, name)?,
            Packed::<9>,
            SHARING,
        ),
    };
    let rules = format!(
        "Mark an empty cell. A line is {k} of one mark, across, down or on a diagonal. A full board is a draw."
    );
    Ok(Atom { rules: rules.into(), ..atom.with(convention(drawing)) })
}

/// The players mark empty cells in turn, on a board that fits `W`. The first with `k` in a row, a
/// column or a diagonal wins, and a full board is a draw. The moves go row by row.
#[derive(Clone, Debug)]
pub struct Mnk<W> {
    name: String,
    columns: u32,
    cells: W,
    lines: Lines<W>,
    symmetries: Symmetries,
    start: Marks<W>,
}

/// A position of [`Mnk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks<W> {
    own: Side<W>,
    other: Side<W>,
    /// Whether the last move completed a line.
    is_lost: bool,
}

/// At most 512 lines add at most 2^20 each to a potential, so its top bit is free.
impl<W: Word, const N: usize> Pack<N> for Marks<W> {
    #[inline]
    fn pack(&self) -> [u64; N] {
        let Self { own, other, is_lost } = self;
        let rest =
            u64::from(*is_lost) << 63 | u64::from(own.potential) << 32 | u64::from(other.potential);
        word::pack([own.marks, own.threats, other.marks, other.threats], rest)
    }

    #[inline]
    fn unpack(words: &[u64; N]) -> Self {
        let ([marks, threats, other_marks, other_threats], rest) = word::unpack(words);
        Self {
            own: Side { marks, threats, potential: (rest << 1 >> 33) as u32 },
            other: Side { marks: other_marks, threats: other_threats, potential: rest as u32 },
            is_lost: rest >> 63 == 1,
        }
    }
}

impl<W: Word> Mnk<W> {
    /// Whether a board of this size fits.
    pub fn holds(rows: u64, columns: u64) -> bool {
        u128::from(rows) * u128::from(columns) <= W::BITS.into()
    }

    /// The game from the empty board.
    pub fn new(rows: u64, columns: u64, k: u64) -> Result<Self> {
        if rows == 0 || columns == 0 || k == 0 {
            let error = Error::new(ErrorKind::Input, "the rows, the columns and k are at least 1");
            return Err(error.with_help("write it like `mnk:4x4:3`"));
        }
        if !Self::holds(rows, columns) {
            let (cells, limit) = (u128::from(rows) * u128::from(columns), W::BITS);
            let cause = format!("the board has {cells} cells, and the limit is {limit}");
            return Err(Error::new(ErrorKind::Input, cause)
                .because(strategic_core::Reason::GameSize)
                .with_help("use a smaller board"));
        }
        Ok(Self::named(format!("mnk:{rows}x{columns}:{k}"), rows as u32, columns as u32, k))
    }

    /// Three in a row on three rows and columns, under its own name.
    pub fn tic_tac_toe() -> Self {
        Self::named("tic-tac-toe".to_owned(), 3, 3, 3)
    }

    fn named(name: String, rows: u32, columns: u32, k: u64) -> Self {
        let lines = Lines::new(rows, columns, k);
        Self {
            name,
            columns,
            cells: W::of(0..rows * columns),
            start: Marks { own: lines.unmarked(), other: lines.unmarked(), is_lost: false },
            lines,
            symmetries: Symmetries::new(rows, columns),
        }
    }

    /// The game from a drawing of its board, if that has any mark. `name` is given the drawing.
    fn marked(
        self,
        drawing: Option<&Drawing<'_>>,
        name: impl Fn(String) -> String,
    ) -> Result<Self> {
        let Some(drawing) = drawing.filter(|it| it.stones() > 0) else { return Ok(self) };
        let (mut start, columns) = (self.start, self.columns as u16);
        start.is_lost = drawing.replay(|[row, column]| {
            start =
                self.play(&start, &Cell { number: (row * self.columns + column) as u16, columns });
            start.is_lost
        })?;
        Ok(Self { name: name(one_line(&self.drawing(&start))), start, ..self })
    }

    /// The cells that the mover can mark.
    #[inline]
    fn legal(&self, at: &Marks<W>) -> W {
        if at.is_lost { W::ZERO } else { self.cells ^ at.own.marks ^ at.other.marks }
    }

    #[inline]
    fn moves_to(&self, cells: W) -> impl Iterator<Item = Cell> + use<W> {
        let columns = self.columns as u16;
        cells.members().map(move |number| Cell { number: number as u16, columns })
    }

    fn drawing(&self, at: &Marks<W>) -> Vec<String> {
        let (own, other) = (at.own.marks, at.other.marks);
        let [x, o] = if own.count() == other.count() { [own, other] } else { [other, own] };
        let mark = |cell: u32| match ((x >> cell & W::ONE).any(), (o >> cell & W::ONE).any()) {
            (true, _) => 'X',
            (_, true) => 'O',
            _ => '.',
        };
        let row = |first| (first..first + self.columns).map(mark).collect();
        (0..self.cells.count()).step_by(self.columns as usize).map(row).collect()
    }
}

impl<W: Word> Game for Mnk<W> {
    type Position = Marks<W>;
    type Move = Cell;

    fn start(&self) -> Marks<W> {
        self.start
    }

    #[inline]
    fn moves(&self, at: &Marks<W>) -> impl Iterator<Item = Cell> {
        self.moves_to(self.legal(at))
    }

    #[inline]
    fn play(&self, at: &Marks<W>, mv: &Cell) -> Marks<W> {
        let cell = u32::from(mv.number);
        let (other, own) = self.lines.mark(at.own, at.other, cell);
        Marks { own, other, is_lost: (at.own.threats >> cell & W::ONE).any() }
    }

    #[inline]
    fn score(&self, at: &Marks<W>) -> Score {
        if at.is_lost { Score::LOSS } else { Score::DRAW }
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, at: &Marks<W>) -> Option<String> {
        Some(one_line(&self.drawing(at)))
    }

    #[inline]
    fn canonical(&self, at: &Marks<W>, key: &mut Key) -> bool {
        self.symmetries.write(at.own.marks, at.other.marks, key)
    }

    /// Prefers the move that adds most to its maker's potential and takes most from the other's.
    #[inline]
    fn weight(&self, at: &Marks<W>) -> u32 {
        (1_u32 << 31) + at.own.potential - at.other.potential
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }

    /// By Erdős and Selfridge's theorem, a player can be kept from every line whose potential is
    /// below a half with the move, or below 1 without it.
    #[inline]
    fn bounds(&self, at: &Marks<W>) -> Option<RangeInclusive<Score>> {
        let Marks { own, other, is_lost } = at;
        Some(if *is_lost || !own.threats.any() && other.threats.count() > 1 {
            Score::LOSS..=Score::LOSS
        } else if own.threats.any() {
            Score::WIN..=Score::WIN
        } else {
            let least = if other.potential < WHOLE { Score::DRAW } else { Score::LOSS };
            least..=if own.potential < WHOLE / 2 { Score::DRAW } else { Score::WIN }
        })
    }

    #[inline]
    fn candidates(&self, at: &Marks<W>) -> impl Iterator<Item = Cell> {
        let legal = self.legal(at);
        let urgent = [at.own.threats, at.other.threats].into_iter().find(|cells| cells.any());
        let cells = urgent.unwrap_or_else(|| self.lines.undominated(at.own, at.other, legal));
        self.moves_to(cells & legal)
    }
}

impl<W: Word> Viewable for Mnk<W> {
    fn view(&self, at: &Marks<W>) -> View {
        View::Marks(self.drawing(at))
    }
}
