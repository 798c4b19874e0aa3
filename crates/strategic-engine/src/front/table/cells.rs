//! What a table says of one game, cell by cell.

use itertools::Itertools;

use super::quantity::Quantity;
use super::terms::Row;
use crate::front::text::sheet::{Cell, Sheet};
use crate::values::Valuation;
use crate::words::{caption, short};
use crate::{Answer, AnyGame, Error, ErrorKind, Game, Outcome, Output, Result, RoundsAnswer};

const UNKNOWN: &str = "unknown";

/// Which cells a game gets.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) quantity: Quantity,
    pub(super) has_moves: bool,
}

fn winning_moves(answer: &Answer, spell: impl Fn(&str) -> String) -> Option<Cell> {
    answer.winning_moves().map(|moves| Cell::Text(moves.map(spell).join(", ")))
}

/// The names of the fields of `solve`.
fn answer_names(has_moves: bool) -> Vec<&'static str> {
    let names = ["game", "outcome", "value", "nimber", "best_move"];
    names.into_iter().chain(has_moves.then_some("winning_moves")).collect()
}

fn answer_cells(answer: &Answer) -> Vec<Cell> {
    let best_move = Cell::Text(answer.best_move.clone().unwrap_or_default());
    let cells = [
        Cell::words(answer.outcome),
        Cell::number(answer.value.as_ref()),
        Cell::number(answer.nimber),
        best_move,
    ];
    cells.into_iter().chain(winning_moves(answer, str::to_owned)).collect()
}

fn best_moves(answer: &RoundsAnswer, spell: impl Fn(&str) -> String) -> Option<Cell> {
    answer.best_moves().map(|moves| Cell::Text(moves.map(spell).join("; ")))
}

fn filled(mut cells: Vec<Cell>, count: usize) -> Vec<Cell> {
    cells.resize(count, Cell::words(""));
    cells
}

impl Columns {
    /// The names of all the fields, for programs.
    pub(super) fn all_names(self) -> Vec<&'static str> {
        match self.quantity {
            Quantity::Canonical => {
                vec!["game", "canonical", "class", "temperature", "mean", "left_stop", "right_stop"]
            }
            Quantity::Rounds | Quantity::SureWin => ["game", "sure_win", "rounds", "best_move"]
                .into_iter()
                .chain(self.has_moves.then_some("best_moves"))
                .collect(),
            _ => answer_names(self.has_moves),
        }
    }

    pub(super) fn all(self, row: &Row<'_>) -> Vec<Cell> {
        let mut cells = vec![Cell::Text(row.game.name())];
        if let Some(answer) = row.solved() {
            cells.extend(answer_cells(answer));
        } else if let Some(answer) = row.puzzle() {
            let best_move = Cell::Text(answer.best_move.clone().unwrap_or_default());
            cells.extend([Cell::words(answer.sure_win), Cell::number(answer.rounds), best_move]);
            cells.extend(best_moves(answer, str::to_owned));
        } else if let Some(valuation @ Valuation { value, class, thermograph }) = row.valued() {
            let numbers = [thermograph.temperature(), thermograph.mean()]
                .into_iter()
                .chain(valuation.stops());
            cells.extend([Cell::Math(value.to_string()), Cell::words(class)]);
            cells.extend(numbers.map(|number| Cell::number(Some(number))));
        } else {
            cells.extend((self.quantity == Quantity::Canonical).then(|| Cell::words("")));
            cells.push(Cell::words(UNKNOWN));
        }
        filled(cells, self.all_names().len())
    }

    /// The names of the few columns that people are shown.
    pub(super) fn few_names(self) -> Vec<&'static str> {
        match self.quantity {
            Quantity::Canonical => vec!["class", "temperature", "value"],
            Quantity::Rounds | Quantity::SureWin => [self.quantity.name()]
                .into_iter()
                .chain(self.has_moves.then_some("best moves"))
                .collect(),
            _ => [self.quantity.name(), "winner"]
                .into_iter()
                .chain(self.has_moves.then_some("winning moves"))
                .collect(),
        }
    }

    pub(super) fn few(self, row: &Row<'_>) -> Vec<Cell> {
        let solved = row.solved().and_then(|answer| Some((answer, self.quantity.within(answer)?)));
        let cells = if let Some((answer, number)) = solved {
            let cells = [Cell::number(Some(number)), Cell::words(winner(answer.outcome))];
            cells.into_iter().chain(winning_moves(answer, short)).collect()
        } else if let Some(answer) = row.puzzle() {
            let term = match (self.quantity, answer.sure_win) {
                (Quantity::SureWin, sure_win) => Cell::words(if sure_win { "yes" } else { "no" }),
                (_, true) => Cell::number(answer.rounds),
                (_, false) => Cell::words("none"),
            };
            [term].into_iter().chain(best_moves(answer, short)).collect()
        } else if let Some(Valuation { value, class, thermograph }) = row.valued() {
            vec![
                Cell::words(class),
                Cell::number(Some(thermograph.temperature())),
                Cell::Math(format!("{value:.200}")),
            ]
        } else {
            vec![Cell::words(UNKNOWN)]
        };
        filled(cells, self.few_names().len())
    }

    /// The one cell of a term in a grid.
    pub(super) fn one(self, row: &Row<'_>) -> Cell {
        let mut cells = self.few(row);
        let is_last =
            row.answer.is_ok() && (self.has_moves || self.quantity == Quantity::Canonical);
        match cells.swap_remove(if is_last { cells.len() - 1 } else { 0 }) {
            Cell::Text(moves) if moves.is_empty() => Cell::words("none"),
            cell => cell,
        }
    }

    /// What that cell is.
    pub(super) fn meaning(self) -> &'static str {
        match (self.has_moves, self.quantity) {
            (true, Quantity::Rounds | Quantity::SureWin) => "the best first actions",
            (true, _) => "the first player's winning moves",
            (_, Quantity::Rounds) => "the fewest rounds that are sure to win",
            (_, Quantity::SureWin) => "whether there is a sure win",
            (_, quantity) => quantity.meaning(),
        }
    }
}

fn winner(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "first",
        Outcome::Loss => "second",
        _ => "draw",
    }
}

/// A table of games that follow no template.
#[derive(Clone, Copy)]
pub struct Batch {
    /// Its language.
    pub sheet: Sheet,
    /// Whether it lists the winning moves.
    pub has_moves: bool,
}

impl Batch {
    /// Writes the names of the columns.
    pub fn begin(self, out: &mut Output<'_>) -> Result<()> {
        let names = answer_names(self.has_moves).into_iter().map(Cell::words).collect_vec();
        self.sheet.begin("Each outcome and value is the first player's.", &names, out)
    }

    /// Writes the row of a game.
    pub fn add(self, game: &AnyGame, answer: &Answer, out: &mut Output<'_>) -> Result<()> {
        self.sheet.row(&[vec![self.name(game)], answer_cells(answer)].concat(), out)
    }

    /// Writes the row of a puzzle. Its rounds stand in the column of values.
    pub fn add_puzzle(
        self,
        game: &AnyGame,
        answer: &RoundsAnswer,
        out: &mut Output<'_>,
    ) -> Result<()> {
        let outcome = Cell::words(if answer.sure_win { "sure win" } else { "no sure win" });
        let best_move = Cell::Text(answer.best_move.clone().unwrap_or_default());
        let cells =
            [self.name(game), outcome, Cell::number(answer.rounds), Cell::words(""), best_move];
        self.sheet
            .row(&cells.into_iter().chain(best_moves(answer, str::to_owned)).collect_vec(), out)
    }

    /// Writes the row of a game that has no answer, or of text that is no game.
    pub fn add_failure(
        self,
        game: Result<&AnyGame, &str>,
        error: &Error,
        out: &mut Output<'_>,
    ) -> Result<()> {
        let name = game.map_or_else(|text| Cell::Text(text.to_owned()), |game| self.name(game));
        let outcome = Cell::words(if error.kind() == ErrorKind::Limit { UNKNOWN } else { "error" });
        self.sheet.row(&filled(vec![name, outcome], answer_names(self.has_moves).len()), out)
    }

    fn name(self, game: &AnyGame) -> Cell {
        Cell::Text(if self.sheet == Sheet::Csv { game.name() } else { caption(game) })
    }
}
