//! A thermograph in SVG, in black on white, as papers print it: values grow to the left, and the tax
//! upwards. Both axes have one scale, so a slanted wall is at 45 degrees.

use itertools::Itertools;
use strategic_core::partizan::Side;

use super::Valuation;
use crate::front::text::svg::escaped;
use crate::words::cut;
use crate::{Dyadic, Output, Result};

/// The most that the walls take across, and with the mast upwards.
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 300.0;
const MAST: f64 = 60.0;
const MARGIN: f64 = 40.0;
/// A generous width for a character of a label, and the height of a line.
const CHARACTER: f64 = 8.0;
const LINE: f64 = 16.0;

fn label(number: &Dyadic) -> String {
    cut(&number.to_string(), 24).replace('-', "−")
}

/// The numbers that get a label, with their places. Earlier ones go first where labels would touch.
fn ticks<'n>(
    numbers: impl Iterator<Item = &'n Dyadic>,
    place: impl Fn(&Dyadic) -> f64,
    size: impl Fn(&str) -> f64,
) -> Vec<(f64, String)> {
    let mut ticks: Vec<(f64, String)> = Vec::new();
    for (at, text) in numbers.map(|number| (place(number), label(number))) {
        if ticks.iter().all(|(other, own)| (at - other).abs() >= size(&text).midpoint(size(own))) {
            ticks.push((at, text));
        }
    }
    ticks
}

impl Valuation {
    /// Draws the thermograph. `title` must be printable.
    pub fn write_thermograph(&self, title: &str, out: &mut Output<'_>) -> Result<()> {
        let (graph, [left, right], zero) = (&self.thermograph, self.stops(), Dyadic::default());
        let walls = Side::BOTH.map(|side| graph.wall(side));
        let (mean, temperature) = (graph.mean(), graph.temperature().max(&zero));
        let extent = left - right;
        let share = |number: &Dyadic| if extent == zero { 0.0 } else { number.over(&extent) };
        let width =
            if extent == zero { 0.0 } else { WIDTH.min((HEIGHT - MAST) / share(temperature)) };
        let base = MARGIN + MAST + width * share(temperature);
        let corners = || walls.iter().copied().flatten();
        let y = |tax: &Dyadic| base - width * share(tax);
        let taxes =
            ticks([temperature, &zero].into_iter().chain(corners().map(|it| &it.0)), y, |_| LINE);
        let text_width = |text: &str| CHARACTER * (text.chars().count() + 1) as f64;
        let axis = 12.0 + taxes.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max);
        let margin = MARGIN.max(text_width(&label(left)).max(text_width(&label(right))) / 2.0);
        let x = |stop: &Dyadic| axis + margin + width * share(&(left - stop));
        let stops =
            ticks([left, right, mean].into_iter().chain(corners().map(|it| &it.1)), x, text_width);
        let (end, bottom) = (x(right) + margin, base + MARGIN);
        let size = format!(
            r#"viewBox="0 0 {0:.0} {bottom:.0}" width="{0:.0}" height="{bottom:.0}""#,
            end + 12.0
        );
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="serif" font-size="14">"#
        )?;
        let (temperature_text, mean_text) = (label(graph.temperature()), label(mean));
        writeln!(
            out,
            "<title>Thermograph of {}: temperature {temperature_text}, mean {mean_text}</title>",
            escaped(title)
        )?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        writeln!(out, r#"<g fill="none" stroke="black" stroke-linejoin="round">"#)?;
        let (top, mast) = (MARGIN / 2.0, x(mean));
        let marks = taxes.iter().map(|(y, _)| format!("M{axis:.1} {y:.1}h-4"));
        let marks = marks.chain(stops.iter().map(|(x, _)| format!("M{x:.1} {base:.1}v4"))).join("");
        writeln!(
            out,
            r#"<path stroke-width="0.75" d="M{axis:.1} {top}V{base:.1}H{end:.1}{marks}"/>"#
        )?;
        let guides = format!("M{axis:.1} {:.1}H{mast:.1}V{base:.1}", y(temperature));
        writeln!(
            out,
            r#"<path stroke="gray" stroke-width="0.75" stroke-dasharray="3 3" d="{guides}"/>"#
        )?;
        for wall in walls {
            let points = wall
                .iter()
                .map(|(tax, stop)| format!("{:.1},{:.1}", x(stop), y(tax)))
                .dedup()
                .join(" ");
            writeln!(out, r#"<polyline stroke-width="2" points="{points} {mast:.1},{top}"/>"#)?;
        }
        writeln!(out, "</g>")?;
        writeln!(
            out,
            r#"<text x="{:.1}" y="{}" font-style="italic">t</text>"#,
            axis + 6.0,
            top + 8.0
        )?;
        for (y, text) in taxes {
            writeln!(
                out,
                r#"<text x="{:.1}" y="{:.1}" text-anchor="end">{text}</text>"#,
                axis - 8.0,
                y + 4.0
            )?;
        }
        // The mean goes above the mast if the axis has no room for it.
        let has_room = stops.iter().any(|(_, text)| *text == mean_text);
        let stops = stops.into_iter().map(|(x, text)| (x, base + 20.0, text));
        for (x, y, text) in stops.chain((!has_room).then_some((mast, top - 6.0, mean_text))) {
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle">{text}</text>"#)?;
        }
        writeln!(out, "</svg>")
    }
}
