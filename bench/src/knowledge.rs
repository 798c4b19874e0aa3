//! The knowledge puzzles, each against a time of its own.

use crate::Target::AtMost;
use crate::run::{Result, in_turn};
use crate::{STRATEGIC, row};

const SUM_AND_PRODUCT: &str = "target/release/examples/sum_and_product";

/// The worlds in which the father's announcement and all but one of `count` rounds can happen.
fn muddy_children(count: usize) -> String {
    let joined = |items: Vec<String>| items.join(", ");
    let atoms =
        |but: usize| joined((1..=count).filter(|&i| i != but).map(|i| i.to_string()).collect());
    let observed: String = (1..=count).map(|i| format!("c{i}: {}\n", atoms(i))).collect();
    let nobody = joined((1..=count).map(|i| format!("~ c{i} knows whether {i}")).collect());
    let (all, rounds) = (atoms(0), format!("<! AND ({nobody})>\n").repeat(count - 1));
    format!("VARS {all}\nLAW Top\nOBS {observed}WHERE? <! OR ({all})>\n{rounds}Top\n")
}

pub fn puzzles() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, muddy_children(40))?;
    let all_muddy = (1..=40).map(|i| i.to_string()).collect::<Vec<_>>().join(",");
    let puzzles = [
        (
            "`hats`, 1,000 white caps, as JSON",
            format!("{STRATEGIC} hats 1000W --json"),
            format!("false],[{}true]]}}", "true,".repeat(999)),
            1000.0,
        ),
        ("sum and product", SUM_AND_PRODUCT.to_owned(), "4 and 13".to_owned(), 50.0),
        (
            "`know`, 40 muddy children",
            format!("{STRATEGIC} know {} --json", file.path().display()),
            format!("\"answer\":[[{all_muddy}]]"),
            100.0,
        ),
    ];
    for (work, line, answer, milliseconds) in puzzles {
        let run = in_turn(&[line])?.remove(0);
        if !run.output.contains(&answer) {
            return Err(format!("{work}: the answer is wrong").into());
        }
        row(&format!("{work} (wall time)"), "", "", run.wall * 1e3, " ms", AtMost(milliseconds));
    }
    Ok(())
}
