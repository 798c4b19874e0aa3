//! A table as a scatter plot in SVG.
//!
//! An unknown term has a row of its own above the axis, where it cannot be mistaken for a value.

use std::collections::HashSet;

use super::Labels;
use super::axis::{Axis, DIGIT};
use crate::{Output, Result};

/// A term's n, and its number unless that is unknown.
pub(crate) type Point = (i128, Option<i128>);

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 450.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const UNKNOWN_ROW: f64 = 80.0;
/// Up to this many terms, each has a tooltip.
const FEW: usize = 1000;

/// Draws `points`.
pub(crate) fn write(labels: &Labels<'_>, points: &[Point], out: &mut Output<'_>) -> Result<()> {
    let numbers = || points.iter().filter_map(|&(_, number)| number);
    let has_unknown = numbers().count() < points.len();
    let (least, most) = (numbers().fold(0, i128::min), numbers().fold(1, i128::max));
    let y = Axis { least, most, from: BOTTOM - 12.0, to: if has_unknown { 112.0 } else { 80.0 } };
    let left = 44.0 + y.label_width().max(if has_unknown { 4.0 * DIGIT } else { 0.0 });
    let mut x = Axis::spanning(points.iter().map(|&(n, _)| n));
    let inset = (x.label_width() / 2.0).max(16.0);
    (x.from, x.to) = (left + inset, WIDTH - 24.0 - inset);

    let [name, quantity] = labels.axes;
    let about =
        format!("The {quantity} of {} for {name} from {} to {}", labels.title, x.least, x.most);
    labels.begin(&about, [WIDTH, HEIGHT], [&x, &y], out)?;
    let rows = y.ticks(8).map(|tick| (tick.to_string(), y.place(tick)));
    for (label, at) in rows.chain(has_unknown.then(|| ("unknown".to_owned(), UNKNOWN_ROW))) {
        writeln!(out, r#"<path class="grid" d="M{left} {at:.1}H{}"/>"#, WIDTH - 24.0)?;
        let (end, base) = (left - 8.0, at + 4.0);
        writeln!(out, r#"<text x="{end}" y="{base:.1}" text-anchor="end">{label}</text>"#)?;
    }
    writeln!(out, r#"<path class="axis" d="M{left} {BOTTOM}H{}"/>"#, WIDTH - 24.0)?;
    x.write_ticks(BOTTOM, out)?;
    write_marks(name, points, &x, &y, out)?;
    writeln!(out, "</svg>")
}

fn write_marks(
    name: &str,
    points: &[Point],
    x: &Axis,
    y: &Axis,
    out: &mut Output<'_>,
) -> Result<()> {
    let radius = (WIDTH / 3.0 / points.len() as f64).clamp(1.2, 4.0);
    let mut drawn = HashSet::new();
    for &(n, number) in points {
        let (x, y) = (x.place(n), number.map_or(UNKNOWN_ROW, |number| y.place(number)));
        // One mark for each pixel bounds the size of the file.
        if !drawn.insert((x as u16, y as u16)) && points.len() > FEW {
            continue;
        }
        let tip = match number {
            _ if points.len() > FEW => String::new(),
            Some(number) => format!("<title>{name} = {n}: {number}</title>"),
            None => format!("<title>{name} = {n}: unknown</title>"),
        };
        if number.is_some() {
            let shape = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#);
            writeln!(out, r#"<circle class="known" {shape}>{tip}</circle>"#)?;
        } else {
            writeln!(
                out,
                r#"<path class="unknown" d="M{x:.1} {y}m-4-4l8 8m0-8l-8 8">{tip}</path>"#
            )?;
        }
    }
    Ok(())
}
