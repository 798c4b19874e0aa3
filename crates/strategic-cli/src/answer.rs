//! What `solve` and `table` say about a game, as the fields of a line of JSON.

use strategic::{AnyGame, AnyMove, Error, ErrorKind, Outcome, Solution, internal};

use crate::json::Line;
use crate::value::Value;

/// A [`Solution`], whether it comes from a search or from a proof.
pub struct Answer {
    pub outcome: Outcome,
    pub value: Option<Value>,
    pub nimber: Option<u64>,
    pub best_move: Option<String>,
}

impl Answer {
    pub fn of(game: &AnyGame, solution: &Solution<AnyMove>) -> Self {
        Self {
            outcome: solution.outcome(),
            value: solution.value().map(Value::of(game)),
            nimber: solution.nimber(),
            best_move: solution.best_move().map(|mv| internal::opening_label(game, mv)),
        }
    }

    pub fn add_to(&self, line: Line) -> Line {
        let line = line.text("outcome", self.outcome).field("value", self.value);
        line.field("nimber", self.nimber).field("best_move", &self.best_move)
    }
}

/// Adds the same fields for a game that `error` has left without an answer.
pub fn add_none(line: Line, error: &Error) -> Line {
    let line = line.field("outcome", (error.kind() == ErrorKind::Limit).then_some("unknown"));
    line.field("value", ()).field("nimber", ()).field("best_move", ())
}
