//! The arguments of games on boards: `ROWSxCOLUMNS`, or a drawing such as `..#/...`.

use strategic_core::Result;

use super::Atom;
use super::cursor::{Cursor, is_in_word};
use super::graphs::count_vertices;
use super::parser::Parser;
use super::tokens::like;
use crate::board::{BLOCKED, Board, FREE, count_cells};
use crate::word::Word;
use crate::{Connect4, Mnk};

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

pub(super) fn domineering(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    Atom::domineering(parser.cursor.board(example)?)
}

/// `ROWS "x" COLUMNS ":" K`
pub(super) fn mnk(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let cursor = &mut parser.cursor;
    let [rows, columns] = cursor.first_numbers(SIDES, example)?;
    let _ = cursor.eat(":") || cursor.eat(",");
    let [k] = cursor.tuple(["the length of a winning line"], example)?;
    match Mnk::<u64>::holds(rows, columns) {
        true => Mnk::<u64>::new(rows, columns, k).map(Atom::from),
        false => Mnk::<u128>::new(rows, columns, k).map(Atom::from),
    }
}

/// `COLUMNS "x" ROWS [":"] [PLAYED]`
pub(super) fn connect4(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let cursor = &mut parser.cursor;
    let [columns, rows] = cursor.first_numbers([SIDES[1], SIDES[0]], example)?;
    match Connect4::<u64>::holds(columns, rows) {
        true => cursor.played(Connect4::<u64>::new(columns, rows)?, columns).map(Atom::from),
        false => cursor.played(Connect4::<u128>::new(columns, rows)?, columns).map(Atom::from),
    }
}

fn is_cell(c: char) -> bool {
    c == FREE || c == BLOCKED
}

impl Cursor<'_> {
    /// The game after the columns played. Each is one digit, unless the list has commas or the rack
    /// over 9 columns.
    fn played<W: Word>(&mut self, mut game: Connect4<W>, columns: u64) -> Result<Connect4<W>> {
        self.eat(":");
        let list = self.peek_while(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace());
        let is_digits = columns <= 9 && !list.contains(',');
        let example = if columns <= 9 { "connect4:7x6:4453" } else { "connect4:10x6:4,10,5" };
        let mut is_due = false;
        while is_due || self.at_number() {
            let start = self.offset();
            let column = match self.rest().bytes().next() {
                Some(digit @ b'0'..=b'9') if is_digits => {
                    self.take(1);
                    u64::from(digit - b'0')
                }
                _ => self.number("a column", example)?,
            };
            game = game.play_column(column).map_err(|error| match self.locate(start, error) {
                error if column > columns.max(9) => error.with_help(format!(
                    "the columns are 1 to {columns}, with a comma between each two"
                )),
                error => error,
            })?;
            is_due = self.eat(",");
        }
        Ok(game)
    }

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
