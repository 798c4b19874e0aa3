//! A figure as SVG. The page builds its elements from the same attributes.

use itertools::Itertools;

use super::shape::{Figure, Ink, Outline, PALETTE, Point, Stroke, Style};
use crate::front::text::svg::escaped;
use crate::{Output, Result};

pub type Attributes = Vec<(&'static str, String)>;

/// What the root element says for all shapes.
pub const SHARED: [(&str, &str); 4] = [
    ("font-family", "'DejaVu Sans Mono', Menlo, Consolas, monospace"),
    ("font-weight", "bold"),
    ("stroke-linecap", "round"),
    ("stroke-linejoin", "round"),
];

fn colour(ink: Option<Ink>) -> String {
    match ink.map(Ink::row) {
        None => "none".to_owned(),
        Some(None) => "currentColor".to_owned(),
        Some(Some((_, light, _))) => format!("#{light}"),
    }
}

/// The CSS that gives each ink its dark colour.
pub fn dark_inks() -> String {
    let rules = PALETTE.iter().cartesian_product(["fill", "stroke"]);
    rules
        .map(|((_, light, dark), part)| format!("[{part}=\"#{light}\"]{{{part}:#{dark}}}"))
        .join("")
}

/// The element of an outline around (0, 0), unless it is only text.
pub fn element(outline: Outline, style: Style) -> Option<(&'static str, Attributes)> {
    let point = |[x, y]: Point| format!("{x} {y}");
    let stroke = |stroke| match stroke {
        Stroke::Move(to) => format!("M{}", point(to)),
        Stroke::Line(to) => format!("L{}", point(to)),
        Stroke::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Stroke::Close => "Z".to_owned(),
    };
    let (tag, mut attributes) = match outline {
        Outline::Words { .. } => return None,
        Outline::Disc(radius) => ("circle", vec![("r", radius.to_string())]),
        Outline::Tile([width, height]) => {
            let lengths = [
                ("x", -width / 2),
                ("y", -height / 2),
                ("width", width),
                ("height", height),
                ("rx", 5),
            ];
            ("rect", lengths.map(|(name, length)| (name, length.to_string())).into())
        }
        _ => ("path", vec![("d", outline.strokes().into_iter().map(stroke).join(""))]),
    };
    attributes.extend([("fill", colour(style.fill)), ("stroke", colour(style.line))]);
    attributes.push(("stroke-width", style.width.to_string()));
    attributes.extend(style.is_sheer.then(|| ("fill-opacity", "0.8".to_owned())));
    attributes
        .extend(style.is_dashed.then(|| ("stroke-dasharray", format!("{0} {0}", 2 + style.width))));
    Some((tag, attributes))
}

/// The attributes of a shape's text.
pub fn lettering(outline: Outline, style: Style) -> Attributes {
    let anchor = if outline == (Outline::Words { is_centred: false }) { "start" } else { "middle" };
    vec![
        ("y", (i32::from(style.font_size) * 35 / 100).to_string()),
        ("font-size", style.font_size.to_string()),
        ("text-anchor", anchor.to_owned()),
        ("fill", colour(Some(style.lettering))),
    ]
}

/// Writes a whole file, on a ground of its own. The title is printable.
pub fn write(figure: &Figure, title: &str, out: &mut Output<'_>) -> Result<()> {
    fn spelled<'a>(
        attributes: impl IntoIterator<Item = (&'a str, impl std::fmt::Display)>,
    ) -> String {
        attributes.into_iter().map(|(name, value)| format!(" {name}=\"{value}\"")).join("")
    }
    let [width, height] = figure.size;
    let size = format!("width=\"{width}\" height=\"{height}\"");
    let root = format!(
        "{size} viewBox=\"0 0 {width} {height}\" xml:space=\"preserve\"{}",
        spelled(SHARED)
    );
    writeln!(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" {root}>")?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    writeln!(out, "<style>@media (prefers-color-scheme: dark){{{}}}</style>", dark_inks())?;
    writeln!(out, "<rect {size} fill=\"{}\"/>", colour(Some(Ink::Paper)))?;
    for shape in figure.shapes.iter().sorted_by_key(|shape| shape.style.layer) {
        write!(out, "<g transform=\"translate({} {})\">", shape.at[0], shape.at[1])?;
        if let Some((tag, attributes)) = element(shape.outline, shape.style) {
            write!(out, "<{tag}{}/>", spelled(attributes))?;
        }
        if let Some(text) = &shape.text {
            write!(
                out,
                "<text{}>{}</text>",
                spelled(lettering(shape.outline, shape.style)),
                escaped(text)
            )?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}
