//! A table as a scatter plot in SVG.
//!
//! Invariant: the picture needs no other file, and brings its own background, so it reads on any
//! page. An unknown term has a row of its own above the axis, where it cannot be mistaken for a value.

use std::collections::HashSet;

use crate::front::text::svg::escaped;
use crate::{Output, Result};

/// A term's n, and its number unless that is unknown.
pub type Point = (u64, Option<i128>);

pub struct Labels<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub quantity: &'a str,
}

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 450.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const UNKNOWN_ROW: f64 = 80.0;
/// A generous width for a character of a tick's label.
const DIGIT: f64 = 8.0;
/// Up to this many terms, each has a tooltip.
const FEW: usize = 1000;

const STYLE: &str = "\
.paper{fill:#fff}text{fill:#24292f}.grid{stroke:#d8dee4}.axis{stroke:#57606a}\
.known{fill:#0b62c4}.unknown{stroke:#b54700;stroke-width:2}
@media (prefers-color-scheme:dark){\
.paper{fill:#0d1117}text{fill:#e6edf3}.grid{stroke:#30363d}.axis{stroke:#9198a1}\
.known{fill:#58a6ff}.unknown{stroke:#ffa657}}";

/// The whole numbers from `least` to `most`, laid out between two coordinates.
struct Axis {
    least: i128,
    most: i128,
    from: f64,
    to: f64,
}

impl Axis {
    fn place(&self, number: i128) -> f64 {
        let share = match self.most - self.least {
            0 => 0.5,
            span => (number - self.least) as f64 / span as f64,
        };
        self.from + share * (self.to - self.from)
    }

    /// The multiples of the least round step that gives at most `gaps` gaps.
    fn ticks(&self, gaps: i128) -> impl Iterator<Item = i128> {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let step = steps.find(|step| step * gaps >= self.most - self.least).unwrap_or(1);
        let first = -(-self.least).div_euclid(step);
        (first..=self.most.div_euclid(step)).map(move |multiple| multiple * step)
    }

    /// The width of its longest label.
    fn label_width(&self) -> f64 {
        self.least.to_string().len().max(self.most.to_string().len()) as f64 * DIGIT
    }
}

/// Draws `points`, which are in the order of n.
pub fn write(labels: &Labels<'_>, points: &[Point], out: &mut Output<'_>) -> Result<()> {
    let numbers = || points.iter().filter_map(|&(_, number)| number);
    let has_unknown = numbers().count() < points.len();
    let (least, most) = (numbers().fold(0, i128::min), numbers().fold(1, i128::max));
    let y = Axis { least, most, from: BOTTOM - 12.0, to: if has_unknown { 112.0 } else { 80.0 } };
    let left = 44.0 + y.label_width().max(if has_unknown { 4.0 * DIGIT } else { 0.0 });
    let n = |point: Option<&Point>| point.map_or(0, |&(n, _)| n.into());
    let mut x = Axis { least: n(points.first()), most: n(points.last()), from: 0.0, to: 0.0 };
    let inset = (x.label_width() / 2.0).max(16.0);
    (x.from, x.to) = (left + inset, WIDTH - 24.0 - inset);

    let (title, subtitle) = (escaped(labels.title), escaped(labels.subtitle));
    let quantity = escaped(labels.quantity);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" role="img">
<title>The {quantity} of {title} for n from {} to {}</title>
<style>{STYLE}</style>
<rect class="paper" width="{WIDTH}" height="{HEIGHT}"/>
<text x="16" y="30" font-size="16" font-weight="bold">{title}</text>
<text x="16" y="50">{subtitle}</text>
<text transform="translate(24 {:.1}) rotate(-90)" text-anchor="middle">{quantity}</text>
<text x="{:.1}" y="{}" text-anchor="middle" font-style="italic">n</text>"#,
        x.least,
        x.most,
        (y.from + y.to) / 2.0,
        (x.from + x.to) / 2.0,
        HEIGHT - 14.0,
    )?;
    let rows = y.ticks(8).map(|tick| (tick.to_string(), y.place(tick)));
    for (label, at) in rows.chain(has_unknown.then(|| ("unknown".to_owned(), UNKNOWN_ROW))) {
        writeln!(out, r#"<path class="grid" d="M{left} {at:.1}H{}"/>"#, WIDTH - 24.0)?;
        let (end, base) = (left - 8.0, at + 4.0);
        writeln!(out, r#"<text x="{end}" y="{base:.1}" text-anchor="end">{label}</text>"#)?;
    }
    writeln!(out, r#"<path class="axis" d="M{left} {BOTTOM}H{}"/>"#, WIDTH - 24.0)?;
    for tick in x.ticks(((x.to - x.from) / (x.label_width() + 24.0)).max(2.0) as i128) {
        let (at, base) = (x.place(tick), BOTTOM + 20.0);
        writeln!(out, r#"<path class="axis" d="M{at:.1} {BOTTOM}v5"/>"#)?;
        writeln!(out, r#"<text x="{at:.1}" y="{base}" text-anchor="middle">{tick}</text>"#)?;
    }
    write_marks(points, &x, &y, out)?;
    writeln!(out, "</svg>")
}

fn write_marks(points: &[Point], x: &Axis, y: &Axis, out: &mut Output<'_>) -> Result<()> {
    let radius = (WIDTH / 3.0 / points.len() as f64).clamp(1.2, 4.0);
    let mut drawn = HashSet::new();
    for &(n, number) in points {
        let (x, y) = (x.place(n.into()), number.map_or(UNKNOWN_ROW, |number| y.place(number)));
        // One mark for each pixel bounds the size of the file.
        if !drawn.insert((x as u16, y as u16)) && points.len() > FEW {
            continue;
        }
        let tip = match number {
            _ if points.len() > FEW => String::new(),
            Some(number) => format!("<title>n = {n}: {number}</title>"),
            None => format!("<title>n = {n}: unknown</title>"),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_lie_on_the_axis() {
        let ticks = |least, most| Vec::from_iter(Axis { least, most, from: 0.0, to: 1.0 }.ticks(4));
        assert_eq!(ticks(-1, 1), [-1, 0, 1]);
        assert_eq!(ticks(7, 7), [7]);
        assert_eq!(ticks(1, 12), [5, 10]);
        assert_eq!(ticks(-19, 21), [-10, 0, 10, 20]);
        assert_eq!(ticks(0, u64::MAX.into()), [0, 5, 10, 15].map(|it| it * 10_i128.pow(18)));
    }
}
