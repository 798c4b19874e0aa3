//! A figure as a `tikzpicture`, which needs no library.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::shape::{Figure, Ink, Outline, Point, Shape, Stroke};
use crate::front::text::caption::ascii;
use crate::front::text::sheet::typewritten;
use crate::{Output, Result};

/// Points to a pixel, unless the figure would then be wider or higher than TeX can measure.
const SCALE: f64 = 0.5;
const MAX_POINTS: f64 = 4000.0;

fn name(ink: Ink) -> String {
    ink.row().map_or("black".to_owned(), |(name, ..)| format!("strategic{name}"))
}

/// How much smaller a text must be, where some of its characters are written like `<U+540D>`.
fn shrinking(text: &str) -> f64 {
    let spelled =
        text.chars().filter(|&symbol| typewritten(&symbol.to_string()).contains("<U+")).count();
    (text.width() as f64 / (text.chars().count() + 7 * spelled).max(1) as f64).min(1.0)
}

pub fn write(figure: &Figure, title: &str, out: &mut Output<'_>) -> Result<()> {
    let scale = SCALE.min(MAX_POINTS / f64::from(figure.size[0].max(figure.size[1])));
    let length = |pixels: f64| format!("{:.2}pt", pixels * scale);
    writeln!(out, "% {}\n% It needs \\usepackage{{tikz}}.", ascii(title))?;
    writeln!(out, r"\begin{{tikzpicture}}[line cap=round, line join=round, inner sep=0pt]")?;
    let inks = figure.shapes.iter().flat_map(|Shape { style, text, .. }| {
        [style.fill, style.line, text.as_ref().map(|_| style.lettering)]
    });
    for (name, light, _) in inks.flatten().unique().filter_map(Ink::row) {
        writeln!(out, r"\definecolor{{strategic{name}}}{{HTML}}{{{light}}}")?;
    }
    for Shape { outline, style, at, text, .. } in
        figure.shapes.iter().sorted_by_key(|it| it.style.layer)
    {
        let point = |[x, y]: Point| {
            format!("({},{})", length((at[0] + x).into()), length((-at[1] - y).into()))
        };
        let stroke = |stroke| match stroke {
            Stroke::Move(to) => point(to),
            Stroke::Line(to) => format!("-- {}", point(to)),
            Stroke::Curve([a, b, to]) => {
                format!(".. controls {} and {} .. {}", point(a), point(b), point(to))
            }
            Stroke::Close => "-- cycle".to_owned(),
        };
        let path = match *outline {
            Outline::Disc(radius) => {
                format!("{} circle[radius={}]", point([0, 0]), length(radius.into()))
            }
            Outline::Tile(size) => {
                let [low, high] = [-2, 2].map(|half| point(size.map(|it| it / half)));
                format!("[rounded corners={}] {low} rectangle {high}", length(5.0))
            }
            _ => outline.strokes().into_iter().map(stroke).join(" "),
        };
        if !path.is_empty() {
            let dash = length((2 + style.width).into());
            let options = [
                style.fill.map(|ink| format!("fill={}", name(ink))),
                style.line.map(|ink| {
                    format!("draw={}, line width={}", name(ink), length(style.width.into()))
                }),
                style.is_dashed.then(|| format!("dash pattern=on {dash} off {dash}")),
            ];
            writeln!(out, r"\path[{}] {path};", options.iter().flatten().join(", "))?;
        }
        if let Some(text) = text {
            // TeX's typewriter font is narrower than the one that the figure allows for.
            let size = f64::from(style.font_size) * scale * 0.11 * shrinking(text);
            let anchor =
                if *outline == (Outline::Words { is_centred: false }) { "mid west" } else { "mid" };
            let (ink, text) = (name(style.lettering), typewritten(text).replace(' ', r"\ "));
            let options = format!(
                r"anchor={anchor}, text={ink}, scale={size:.3}, font=\fontsize{{10}}{{10}}\selectfont"
            );
            writeln!(out, r"\node[{options}] at {} {{{text}}};", point([0, 0]))?;
        }
    }
    writeln!(out, r"\end{{tikzpicture}}")
}
