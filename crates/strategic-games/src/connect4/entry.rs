//! Connect Four in the notation.

use strategic_core::Result;
use strategic_core::cursor::Cursor;
use strategic_core::game::Packed;

use super::Connect4;
use crate::atom::{Atom, Sharing};
use crate::board_text::SIDES;
use crate::convention::Convention;
use crate::entry::{Entry, Syntax};
use crate::stones::Drawing;
use crate::word::Word;

pub(crate) const ENTRY: Entry = Entry {
    name: "connect4",
    aliases: &["connect-4", "connect-four"],
    notation: "connect4:COLUMNSxROWS[:PLAYED]",
    rules: "Drop a stone into a column. The game ends at four in a line, and a full rack is a \
            draw.",
    notes: "The line wins, and scores the more the sooner it comes. X starts. Columns count from \
            1, and those already played may follow the size, with commas between if there are \
            over 9 columns. A position may also be drawn, with its top row first, as in \
            connect4:..../..O./.XXO.",
    example_move: "3",
    example: "connect4:5x4",
    syntax: Syntax::Text(read),
};

const CONVENTION: Convention = Convention {
    name: "scored play",
    meaning: "four in a line win, and sooner scores more",
    flipped: "four in a line lose, and sooner costs more",
    players: Some(["X", "O"]),
    ..Convention::WITH_DRAWS
};

/// `COLUMNS "x" ROWS [":"] [PLAYED] | DRAWING`
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (drawing, sharing) = (Drawing::read(cursor)?, Sharing::Name("connect4"));
    let size @ [columns, rows] = match drawing.as_ref().map(Drawing::size) {
        Some([rows, columns]) => [columns, rows],
        None => cursor.first_numbers([SIDES[1], SIDES[0]], example)?,
    };
    let (stones, atom) = if Connect4::<u64>::holds(columns, rows) {
        let game = started::<u64>(cursor, size, drawing)?;
        (game.start.all.count(), Atom::new(game, Packed::<5>, sharing))
    } else {
        let game = started::<u128>(cursor, size, drawing)?;
        (game.start.all.count(), Atom::new(game, Packed::<9>, sharing))
    };
    Ok(atom.with(CONVENTION.after(stones as usize)))
}

fn started<W: Word>(
    cursor: &mut Cursor<'_>,
    [columns, rows]: [u64; 2],
    drawing: Option<Drawing<'_>>,
) -> Result<Connect4<W>> {
    let game = Connect4::new(columns, rows)?;
    match drawing {
        Some(drawing) => game.drawn(&drawing),
        None => played(cursor, game, columns),
    }
}

/// The game after the columns played. Each is one digit, unless the list has commas or the rack
/// over 9 columns.
fn played<W: Word>(
    cursor: &mut Cursor<'_>,
    mut game: Connect4<W>,
    columns: u64,
) -> Result<Connect4<W>> {
    cursor.eat(":");
    let list = cursor.peek_while(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace());
    let is_digits = columns <= 9 && !list.contains(',');
    let example = if columns <= 9 { "connect4:7x6:4453" } else { "connect4:10x6:4,10,5" };
    let mut is_due = false;
    while is_due || cursor.at_number() {
        let start = cursor.offset();
        let column = match cursor.rest().bytes().next() {
            Some(digit @ b'0'..=b'9') if is_digits => {
                cursor.take(1);
                u64::from(digit - b'0')
            }
            _ => cursor.number("a column", example)?,
        };
        game = game.play_column(column).map_err(|error| match cursor.locate(start, error) {
            error if column > columns.max(9) => error.with_help(format!(
                "the columns are 1 to {columns}, with a comma between each two"
            )),
            error => error,
        })?;
        is_due = cursor.eat(",");
    }
    Ok(game)
}
