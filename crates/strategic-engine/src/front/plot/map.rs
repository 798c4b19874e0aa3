//! Games or positions that are named by two numbers, as a map of who wins each.

use std::collections::HashSet;

use super::Labels;
use super::axis::{Axis, DIGIT};
use crate::{Outcome, Output, Result};

/// One place on the map.
pub(crate) struct Spot {
    /// Its number across, and its number up.
    pub(crate) at: [i128; 2],
    /// The mover's outcome, unless that is unknown.
    pub(crate) outcome: Option<Outcome>,
    /// What to write on it, if there is room.
    pub(crate) label: String,
}

/// The most that the squares take together, and that one takes, either way.
const SIDE: f64 = 600.0;
const SQUARE: f64 = 44.0;
const TOP: f64 = 96.0;

/// The classes, in the order of drawing. Losses come last, so that none is hidden where squares overlap.
const KINDS: [(Option<Outcome>, &str, &str); 4] = [
    (Some(Outcome::Win), "win", "the mover wins"),
    (Some(Outcome::Draw), "draw", "a draw"),
    (None, "unknown", "unknown"),
    (Some(Outcome::Loss), "loss", "the mover loses"),
];

/// The axis of one coordinate, and the side of a square along it.
fn axis(spots: &[Spot], which: usize, most: f64) -> (Axis, f64) {
    let mut axis = Axis::spanning(spots.iter().map(|spot| spot.at[which]));
    let stride =
        spots.iter().fold(0, |stride, spot| num_integer::gcd(stride, spot.at[which] - axis.least));
    let squares = ((axis.most - axis.least) / stride.max(1) + 1) as f64;
    let side = most.min(SIDE / squares);
    (axis.from, axis.to) = (side / 2.0, side * (squares - 0.5));
    (axis, side)
}

/// In a map of puzzles, a win is a sure win and a draw is none.
pub(crate) fn write(
    labels: &Labels<'_>,
    (spots, are_puzzles): (&[Spot], bool),
    out: &mut Output<'_>,
) -> Result<()> {
    let longest = spots.iter().map(|spot| spot.label.chars().count()).max().unwrap_or(0) as f64;
    let ((mut x, wide), (mut y, high)) =
        (axis(spots, 0, SQUARE.max(DIGIT * (longest + 1.0))), axis(spots, 1, SQUARE));
    let (left, bottom) = (52.0 + y.label_width(), TOP + y.to + high / 2.0);
    (x.from, x.to, y.from, y.to) = (left + x.from, left + x.to, bottom - y.from, bottom - y.to);
    let words = (9.5 * labels.title.chars().count() as f64)
        .max(6.6 * labels.subtitle.chars().count() as f64);
    let width = (x.to + (wide + x.label_width()) / 2.0 + 16.0).max(words.max(480.0) + 32.0);
    labels.begin(&format!("Who wins {}", labels.title), [width, bottom + 56.0], [&x, &y], out)?;
    writeln!(
        out,
        r#"<path class="axis" fill="none" d="M{left:.1} {TOP}V{bottom:.1}H{:.1}"/>"#,
        x.to + wide / 2.0
    )?;
    x.write_ticks(bottom, out)?;
    for tick in y.ticks(((y.from - y.to) / 24.0).max(2.0) as i128) {
        let (end, base) = (left - 8.0, y.place(tick) + 4.0);
        writeln!(out, r#"<text x="{end:.1}" y="{base:.1}" text-anchor="end">{tick}</text>"#)?;
    }
    let has_labels = high >= 14.0 && wide >= DIGIT * longest + 4.0;
    let size = [wide, high].map(|side| if side > 6.0 { side - 1.0 } else { side.max(1.5) });
    let mut key = 22.0;
    for (outcome, class, meaning) in KINDS {
        let meaning = match outcome.filter(|_| are_puzzles) {
            Some(Outcome::Win) => "a sure win",
            Some(_) => "no sure win",
            None => meaning,
        };
        // One mark for each pixel bounds the size of the file.
        let mut drawn = HashSet::new();
        for spot in spots.iter().filter(|spot| spot.outcome == outcome) {
            let at = [x.place(spot.at[0]), y.place(spot.at[1])];
            if drawn.insert(at.map(|it| it as u16)) {
                mark(class, at, size, out)?;
                if has_labels && !spot.label.is_empty() {
                    let (label, base) = (super::escaped(&spot.label), at[1] + 4.0);
                    writeln!(
                        out,
                        r#"<text class="on-{class}" x="{:.1}" y="{base:.1}" text-anchor="middle">{label}</text>"#,
                        at[0]
                    )?;
                }
            }
        }
        if !drawn.is_empty() {
            writeln!(out, r#"<g class="key">"#)?;
            mark(class, [key, 70.0], [12.0; 2], out)?;
            writeln!(out, r#"<text x="{}" y="74">{meaning}</text></g>"#, key + 12.0)?;
            key += 40.0 + 6.6 * meaning.len() as f64;
        }
    }
    writeln!(out, "</svg>")
}

/// A square with that centre, or a cross for what is unknown.
fn mark(class: &str, [x, y]: [f64; 2], [wide, high]: [f64; 2], out: &mut Output<'_>) -> Result<()> {
    if class == "unknown" {
        return writeln!(out, r#"<path class="unknown" d="M{x:.1} {y:.1}m-4-4l8 8m0-8l-8 8"/>"#);
    }
    let (x, y) = (x - wide / 2.0, y - high / 2.0);
    writeln!(
        out,
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{wide:.1}" height="{high:.1}"/>"#
    )
}
