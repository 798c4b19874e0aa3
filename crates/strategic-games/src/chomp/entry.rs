//! Chomp in the notation.

use strategic_core::cursor::Cursor;
use strategic_core::game::{Boxed, Packed};
use strategic_core::{Error, ErrorKind, Game, Result};

use super::{Chomp, Edge, Lines, Shape};
use crate::atom::{Atom, Sharing};
use crate::board::{self, BLOCKED, Board, FREE};
use crate::board_text::{self, SIDES};
use crate::entry::{Entry, Syntax};

pub(crate) const ENTRY: Entry = Entry {
    name: "chomp",
    aliases: &[],
    notation: "chomp:ROWSxCOLUMNS",
    rules: "Eat a square, and every square that is in no earlier row and no earlier column. The \
            poisoned square, a1, is not a move.",
    notes: "Write a bitten bar as chomp:rows:3,1 or chomp:.../.##.",
    example_move: "c2",
    example: "chomp:4x7",
    syntax: Syntax::Text(read),
};

/// Chomp on the faster shape, if that holds the bar.
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (start, sharing) = (cursor.offset(), Sharing::Name("chomp"));
    let ([rows, columns], lengths) = bar(cursor, example)?;
    cursor.count_vertices(board::count_cells(rows, columns)?, start)?;
    let bar = Board::new(rows, columns)?;
    let bar =
        bar.keeping(|row, column| lengths.get(row).is_none_or(|&length| length > column as u64));
    let is_small = rows.saturating_add(columns) <= Edge::MAX_SIDES as u64;
    let atom = match is_small {
        true => Atom::new(Chomp::<Edge>::new(rows, columns)?.bitten(bar), Packed::<1>, sharing),
        false => Atom::new(Chomp::<Lines>::new(rows, columns)?.bitten(bar), Boxed, sharing),
    };
    // A shape is written line by line, and its lines run along the longer side.
    let (lines, has_array) = (rows.min(columns), atom.game.dense_size().is_some());
    let kind = format!("chomp {lines} {:?}", [rows > columns, is_small, has_array]);
    Ok(atom.extending(&kind, [rows, columns]))
}

/// The size of the whole bar, and what is left of each row unless the bar is whole.
fn bar(cursor: &mut Cursor<'_>, example: &str) -> Result<([u64; 2], Vec<u64>)> {
    let refuse = |cause| {
        let help =
            "write it like `chomp:rows:3,1` or `chomp:.../.##`, with the poisoned square first";
        Err(Error::new(ErrorKind::Input, cause).with_help(help))
    };
    let (columns, lengths) = if cursor.choose([("rows", ())]).is_some() {
        cursor.eat(":");
        let lengths = cursor.numbers("the length of a row", "chomp:rows:6,4,1")?;
        (lengths[0], lengths)
    } else if cursor.rest().starts_with([FREE, BLOCKED]) {
        let rows = board_text::rows(cursor, ".#", board_text::DRAWING)?;
        if rows.iter().any(|row| row.trim_end_matches(BLOCKED).contains(BLOCKED)) {
            return refuse("a square is left after one that is eaten in its row");
        }
        (rows[0].len() as u64, rows.iter().map(|row| row.matches(FREE).count() as u64).collect())
    } else {
        return Ok((cursor.tuple(SIDES, example)?, Vec::new()));
    };
    match lengths[0] {
        0 => refuse("a bar of Chomp needs its poisoned square"),
        _ if !lengths.iter().rev().is_sorted() => refuse("a row is longer than the one before it"),
        _ => Ok(([lengths.len() as u64, columns], lengths)),
    }
}
