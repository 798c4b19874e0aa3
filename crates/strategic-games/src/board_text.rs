//! The arguments of games on boards: `ROWSxCOLUMNS`, or a drawing such as `..#/...`.

use strategic_core::Result;
use strategic_core::cursor::{Cursor, is_in_word, like};

use crate::board::{BLOCKED, Board, FREE};

/// What errors call the two numbers of a size.
pub(crate) const SIDES: [&str; 2] = ["the number of rows", "the number of columns"];
pub(crate) const DRAWING: &str =
    "draw it like `..#/...`: `.` is free, `#` is blocked, and `/` separates the rows";

fn is_cell(c: char) -> bool {
    c == FREE || c == BLOCKED
}

/// Reads a board's size, or its drawing.
pub(crate) fn board(cursor: &mut Cursor<'_>, example: &str) -> Result<Board> {
    if cursor.at_number() {
        let [rows, columns] = cursor.tuple(SIDES, example)?;
        Board::new(rows, columns)
    } else if cursor.rest().starts_with(is_cell) {
        drawing(cursor)
    } else {
        let help = format!("{}, or {DRAWING}", like(example));
        Err(cursor.expected("a board's size or a drawing").with_help(help))
    }
}

fn drawing(cursor: &mut Cursor<'_>) -> Result<Board> {
    let rows = rows(cursor, ".#", DRAWING)?;
    let board = Board::new(rows.len() as u64, rows[0].len() as u64)?;
    Ok(board.keeping(|row, column| char::from(rows[row].as_bytes()[column]) == FREE))
}

/// The rows of a drawing in these ASCII symbols, the last of which fills out a short row.
pub(crate) fn rows<'t>(cursor: &mut Cursor<'t>, symbols: &str, help: &str) -> Result<Vec<&'t str>> {
    let is_cell = |c| symbols.contains(c);
    let mut rows: Vec<&str> = Vec::new();
    loop {
        let (start, row) = (cursor.offset(), cursor.peek_while(is_cell));
        let next = cursor.rest()[row.len()..].chars().next();
        if let Some(symbol) = next.filter(|&c| is_in_word(c) && c != '/' && c != '|') {
            let cause = format!("`{symbol}` is not a cell");
            return Err(cursor.error(start + row.len(), cause).with_help(help));
        }
        if row.is_empty() {
            return Err(cursor.expected("a row of cells").with_help(help));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let (number, length, first) = (rows.len() + 1, row.len(), first.len());
            let cause = format!("row {number} is {length} long, and row 1 is {first} long");
            return Err(cursor.error(start, cause).with_help(format!(
                "fill out the short rows with `{}`",
                &symbols[symbols.len() - 1..]
            )));
        }
        rows.push(cursor.take(row.len()));
        if !cursor.eat("/") && !cursor.eat("|") {
            break;
        }
    }
    if cursor.rest().starts_with(is_cell) {
        let error =
            cursor.error(cursor.offset(), "a space in a drawing might or might not end a row");
        return Err(error.with_help("put `/` between rows, and nothing between cells"));
    }
    Ok(rows)
}
