//! `compare`: the order of two partizan games.

use clap::Args;
use strategic_engine::json::Line;
use strategic_engine::values::{Arithmetic, is_expression};
use strategic_engine::words::{caption, short};
use strategic_engine::{AnyGame, Canonical, Output, Result, Variant};

use crate::args::{Limits, unshielded};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic compare domineering:2x2 '+-1'
  strategic compare '^' '*'
  strategic compare clobber:XXO 'neg(clobber:OOX) + nim:1' --json";

/// Say which of two partizan games is better for Left
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// A game such as domineering:3x2, or a value such as '{1|0} + ^*'
    #[arg(value_name = "G", allow_negative_numbers = true)]
    one: String,

    /// Another
    #[arg(value_name = "H", allow_negative_numbers = true)]
    other: String,

    #[command(flatten)]
    limits: Limits,
}

enum Operand<'t> {
    Value(&'t str, Canonical),
    Game(Box<AnyGame>),
}

impl Compare {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let arithmetic = || Arithmetic(self.limits.builder().watchdog());
        let variant = Variant { watchdog: self.limits.reading(), ..Variant::default() };
        // Both are read before either is searched, so that a slip is found at once.
        let [one, other] = [&self.one, &self.other].map(|text| match unshielded(text) {
            text if is_expression(text) => {
                arithmetic().parse(text).map(|value| Operand::Value(text.trim(), value))
            }
            text => variant.one_game(text).map(|game| Operand::Game(game.into())),
        });
        let operands = [one?, other?];
        let value = |operand: &Operand<'_>| match operand {
            Operand::Value(_, value) => Ok(value.clone()),
            Operand::Game(game) => self.limits.search(game).canonical_form(),
        };
        let (one, other) = (value(&operands[0])?, value(&operands[1])?);
        let order = arithmetic().compare(&one, &other)?;
        let names = operands.map(|operand| match operand {
            Operand::Value(text, _) if out.is_json() => text.to_owned(),
            Operand::Value(text, _) => short(text),
            Operand::Game(game) if out.is_json() => game.to_string(),
            Operand::Game(game) => caption(&game),
        });
        let meaning = match order {
            "<" => "the first is better for Right",
            ">" => "the first is better for Left",
            "=" => "they are equal in every sum",
            _ => "they are confused: whoever starts wins their difference",
        };
        match out.is_json() {
            true => Line::new().field("games", names).field("order", order).write(out),
            false => writeln!(out, "{} {order} {} ({meaning})", names[0], names[1]),
        }
        .map(|()| Status::Done)
    }
}
