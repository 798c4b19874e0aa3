//! A proof in the `theorem` or the `values` form: the start, and a paragraph on why the claim holds.

use itertools::Itertools;
use strategic_proof::format::Theorem;

use super::dot::{self, quoted};
use super::facts::drawn;
use crate::values::{in_words, winner};
use crate::words::{counted, wrapped};
use crate::{AnyGame, Canonical, Game, Output, Result};

const WIDTH: usize = 80;

/// What the theorem says.
pub fn of_theorem(theorem: Theorem) -> String {
    match theorem {
        Theorem::Bouton => {
            "By Bouton's theorem, the player to move loses misère Nim just when the XOR of \
            the heaps is 0 and some heap is above 1, or the XOR is 1 and no heap is above 1."
                .to_owned()
        }
        Theorem::Wythoff => {
            "By Wythoff's theorem, the player to move loses just when the smaller heap is \
            kφ rounded down, where k is the difference of the heaps and φ is the golden ratio."
                .to_owned()
        }
        Theorem::MiserePeriod(start, period) => format!(
            "In misère play, the outcomes of single heaps have period {period} from heap {start}. An \
             outcome depends only on as many before it as the largest move takes. That many in a row \
             repeat, so all later ones do."
        ),
    }
}

/// What the proof shows. The value is known only if it has been checked.
pub fn of_values(value: Option<&Canonical>, records: u64) -> String {
    let value =
        value.map(|it| format!("The value is {}, so {}. ", in_words(it), winner(it.class())));
    format!(
        "{}The proof has {}. They give each part a form, which equals the game of the values of its options.",
        value.unwrap_or_default(),
        counted(records, "record", "records")
    )
}

pub fn write_text(title: &str, text: &str, out: &mut Output<'_>) -> Result<()> {
    writeln!(out, "{title}\n\n{}", lines(text).iter().join("\n"))
}

/// A box for the start, and a note beside it.
pub fn write_dot(
    title: &str,
    game: Option<&AnyGame>,
    text: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    dot::open(title, out)?;
    let start = ["start".to_owned()].into_iter().chain(drawn(game, &game.map(Game::start)));
    writeln!(out, "  start [label={}];", quoted(start))?;
    writeln!(out, "  theorem [shape=note, label={}];", quoted(lines(text)))?;
    writeln!(out, "  start -> theorem;\n}}")
}

fn lines(text: &str) -> Vec<String> {
    wrapped(text.split(' '), " ", WIDTH)
}
