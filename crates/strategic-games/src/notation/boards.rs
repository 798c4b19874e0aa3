//! The arguments of games on boards: `ROWSxCOLUMNS`, or a drawing such as `..#/...`.

use strategic_core::Result;

use super::Atom;
use super::cursor::{Cursor, is_in_word};
use super::graphs::count_vertices;
use super::parser::Parser;
use super::tokens::like;
use crate::board::{BLOCKED, Board, FREE, count_cells};

const SIDES: [&str; 2] = ["the number of rows", "the number of columns"];
const DRAWING: &str = "draw it like `..#/...`: `.` is free, `#` is blocked, and `/` parts the rows";

pub(super) fn cram(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let start = parser.cursor.offset();
    let board = parser.cursor.board(example)?;
    count_vertices(parser, board.cells(), start)?;
    Atom::cram(board)
}

pub(super) fn chomp(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let start = parser.cursor.offset();
    let [rows, columns] = parser.cursor.tuple(SIDES, example)?;
    count_vertices(parser, count_cells(rows, columns)?, start)?;
    Atom::chomp(rows, columns)
}

fn is_cell(c: char) -> bool {
    c == FREE || c == BLOCKED
}

impl Cursor<'_> {
    fn board(&mut self, example: &str) -> Result<Board> {
        if self.at_number() {
            let [rows, columns] = self.tuple(SIDES, example)?;
            Board::new(rows, columns)
        } else if self.rest().starts_with(is_cell) {
            self.drawing()
        } else {
            let help = format!("{}, or {DRAWING}", like(example));
            Err(self.expected("a board's size or a drawing").with_help(help))
        }
    }

    fn drawing(&mut self) -> Result<Board> {
        let mut rows: Vec<&str> = Vec::new();
        loop {
            let (start, row) = (self.offset(), self.peek_while(is_cell));
            let next = self.rest()[row.len()..].chars().next();
            if let Some(symbol) = next.filter(|&c| is_in_word(c) && c != '/' && c != '|') {
                let cause = format!("`{symbol}` is not a cell");
                return Err(self.error(start + row.len(), cause).with_help(DRAWING));
            }
            if row.is_empty() {
                return Err(self.expected("a row of cells").with_help(DRAWING));
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let (number, length, first) = (rows.len() + 1, row.len(), first.len());
                let cause = format!("row {number} is {length} long, and row 1 is {first} long");
                return Err(self.error(start, cause).with_help("fill out the short rows with `#`"));
            }
            rows.push(self.take(row.len()));
            if !self.eat("/") && !self.eat("|") {
                break;
            }
        }
        if self.rest().starts_with(is_cell) {
            let error =
                self.error(self.offset(), "a space in a drawing might or might not end a row");
            return Err(error.with_help("put `/` between rows, and nothing between cells"));
        }
        let board = Board::new(rows.len() as u64, rows[0].len() as u64)?;
        Ok(board.keeping(|row, column| char::from(rows[row].as_bytes()[column]) == FREE))
    }
}
