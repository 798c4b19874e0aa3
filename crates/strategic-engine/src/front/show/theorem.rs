//! A proof in the `theorem` form: the start, and the theorem in words.

use itertools::Itertools;
use strategic_proof::format::Theorem;

use super::dot::{self, quoted};
use super::facts::drawn;
use crate::words::wrapped;
use crate::{AnyGame, Game, Output, Result};

const WIDTH: usize = 80;

/// What the theorem says.
pub fn statement(theorem: Theorem) -> String {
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

pub fn write_text(title: &str, theorem: Theorem, out: &mut Output<'_>) -> Result<()> {
    writeln!(out, "{title}\n\n{}", lines(theorem).iter().join("\n"))
}

/// A box for the start, and a note beside it.
pub fn write_dot(
    title: &str,
    game: Option<&AnyGame>,
    theorem: Theorem,
    out: &mut Output<'_>,
) -> Result<()> {
    dot::open(title, out)?;
    let start = ["start".to_owned()].into_iter().chain(drawn(game, &game.map(Game::start)));
    writeln!(out, "  start [label={}];", quoted(start))?;
    writeln!(out, "  theorem [shape=note, label={}];", quoted(lines(theorem)))?;
    writeln!(out, "  start -> theorem;\n}}")
}

fn lines(theorem: Theorem) -> Vec<String> {
    wrapped(statement(theorem).split(' '), " ", WIDTH)
}
