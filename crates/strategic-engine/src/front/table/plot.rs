//! A plot of terms that a front end has kept.

use crate::front::plot::map::{self, Spot};
use crate::front::plot::{Labels, scatter};
use crate::words::short;
use crate::{Error, ErrorKind, Outcome, Output, Result};

/// A term: its variables, its outcome unless that is unknown, and its number if it has one.
pub type Plotted = (Vec<i128>, Option<Outcome>, Option<i128>);

/// Writes SVG: dots for one variable, and a map for two. `quantity` says what the numbers are.
pub fn plot(
    title: &str,
    names: &[String],
    quantity: &str,
    terms: &[Plotted],
    out: &mut Output<'_>,
) -> Result<()> {
    let (title, names) = (&short(title), Vec::from_iter(names.iter().map(|name| short(name))));
    let is_whole = !terms.is_empty() && terms.iter().all(|term| term.0.len() == names.len());
    match &names[..] {
        [across] if is_whole => {
            let points = Vec::from_iter(terms.iter().map(|(at, _, number)| (at[0], *number)));
            scatter::write(&Labels { title, subtitle: "", axes: [across, quantity] }, &points, out)
        }
        [up, across] if is_whole => {
            let spot = |(at, outcome, number): &Plotted| Spot {
                at: [at[1], at[0]],
                outcome: *outcome,
                label: number.map(|it| it.to_string()).unwrap_or_default(),
            };
            let labels = Labels {
                title,
                subtitle: &format!("Each number is the {quantity}."),
                axes: [across, up],
            };
            map::write(
                &labels,
                (
                    &Vec::from_iter(terms.iter().map(spot)),
                    matches!(quantity, "rounds" | "sure win"),
                ),
                out,
            )
        }
        _ => Err(Error::new(ErrorKind::Input, "a plot has one variable or two, and some terms")),
    }
}
