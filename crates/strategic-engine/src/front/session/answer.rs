//! What a session finds out, as data.

use serde::Serialize;
use strategic_core::game::Erased;
use strategic_proof::format::Claim;
use strategic_solve::players::typed;

use crate::json::Line;
use crate::{AnyGame, AnyMove, Count, Error, ErrorKind, Game, Outcome, Solution, Value, words};

/// Who wins a game, according to a search or to a proof.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The first player's outcome.
    pub outcome: Outcome,
    /// The first player's exact score, if it is known.
    pub value: Option<Value>,
    /// The nimber, if there is one and it was asked for.
    pub nimber: Option<u64>,
    /// The label of a best move, unless the game is over.
    pub best_move: Option<String>,
    /// What every move is worth, if that was asked for.
    pub moves: Option<Vec<MoveValue>>,
    /// The move itself, if a search found it.
    pub found_move: Option<AnyMove>,
}

/// Whether a game has some nimber.
#[derive(Clone, Copy)]
pub struct NimberAnswer {
    /// The nimber that was asked about.
    pub nimber: u64,
    /// Whether the game has it.
    pub has: bool,
}

/// A move from the start, and what it is worth to the player who makes it.
#[derive(Clone, Debug)]
pub struct MoveValue {
    /// How the move is written.
    pub label: String,
    /// The position reached, as shortened text. The positions themselves may be too large to keep.
    pub reached: Option<String>,
    /// The mover's outcome.
    pub outcome: Outcome,
    /// The mover's exact score, if it is known.
    pub value: Option<Value>,
    /// The nimber of the position reached, if it has one and that was asked for.
    pub nimber: Option<u64>,
}

/// How many strategies one player has, and how many plays the game has.
pub struct Counts {
    /// All of the player's strategies.
    pub strategies: Count,
    /// Those that always win, unless the game's payoffs were ignored.
    pub winning: Option<Count>,
    /// Those that never lose, likewise. A puzzle has no such count.
    pub non_losing: Option<Count>,
    /// The game's complete plays.
    pub plays: Count,
}

impl Answer {
    pub(crate) fn of(game: &AnyGame, solution: &Solution<AnyMove>) -> Self {
        Self {
            outcome: solution.outcome(),
            value: solution.value().map(Value::of(game)),
            nimber: solution.nimber(),
            best_move: solution.best_move().map(|mv| opening_label(game, mv)),
            moves: None,
            found_move: solution.best_move().cloned(),
        }
    }

    /// The position after the best move that a search found, as text.
    pub fn reached(&self, game: &AnyGame) -> Option<String> {
        words::position(game, &game.play(&game.start(), self.found_move.as_ref()?))
    }

    /// The labels of the moves that win, if the moves were asked for.
    pub(crate) fn winning_moves(&self) -> Option<impl Iterator<Item = &str>> {
        let winning = self.moves.as_ref()?.iter().filter(|mv| mv.outcome == Outcome::Win);
        Some(winning.map(|mv| &*mv.label))
    }

    /// Adds its fields to a line of JSON.
    pub fn add_to(&self, line: Line) -> Line {
        #[derive(Serialize)]
        struct Row<'a> {
            r#move: &'a str,
            outcome: String,
            value: &'a Option<Value>,
            nimber: Option<u64>,
        }
        let line = line.text("outcome", self.outcome).field("value", &self.value);
        let line = line.field("nimber", self.nimber).field("best_move", &self.best_move);
        let Some(moves) = &self.moves else { return line };
        let rows = moves.iter().map(|mv| Row {
            r#move: &mv.label,
            outcome: mv.outcome.to_string(),
            value: &mv.value,
            nimber: mv.nimber,
        });
        line.field("moves", Vec::from_iter(rows))
    }

    /// Adds the same fields for a game that has no answer because of `error`.
    pub fn add_none(line: Line, error: &Error) -> Line {
        with_no_outcome(line, error).field("value", ()).field("nimber", ()).field("best_move", ())
    }
}

impl NimberAnswer {
    /// The first player's outcome, if that follows.
    pub fn outcome(self) -> Option<Outcome> {
        Claim::about_nimber(self.nimber, self.has).outcome()
    }

    /// Adds its fields to a line of JSON.
    pub fn add_to(self, line: Line) -> Line {
        let line = line.outcome(self.outcome()).field("nimber", self.has.then_some(self.nimber));
        line.field("is_nimber", self.has)
    }

    /// Adds the same fields for a game that has no answer because of `error`.
    pub fn add_none(line: Line, error: &Error) -> Line {
        with_no_outcome(line, error).field("nimber", ()).field("is_nimber", ())
    }
}

fn with_no_outcome(line: Line, error: &Error) -> Line {
    line.field("outcome", (error.kind() == ErrorKind::Limit).then_some("unknown"))
}

/// The label of a move from the start. Only in a user's own game can two moves read the same.
pub fn opening_label(game: &AnyGame, mv: &AnyMove) -> String {
    if game.file_games().is_empty() && !game.erased().is_some_and(Erased::has_script) {
        mv.to_string()
    } else {
        typed::label(game, &game.start(), mv)
    }
}
