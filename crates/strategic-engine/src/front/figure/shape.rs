//! What a figure is made of. Lengths are in pixels, and y runs down.

use std::sync::Arc;

pub type Point = [i32; 2];

/// A colour of the palette.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ink {
    Paper,
    Black,
    Soft,
    Faint,
    Wash,
    Piece,
    Covered,
    Chocolate,
    Blue,
    Red,
    Green,
    PaleBlue,
    PaleRed,
    /// The colour of the player whose move is marked.
    Mover,
}

/// Each ink's name, and its colour on a light ground and on a dark one. No two have the same light colour.
pub const PALETTE: [(&str, &str, &str); 13] = [
    ("paper", "FFFFFF", "161B22"),
    ("black", "1C2128", "E6EDF3"),
    ("soft", "57606A", "9AA4AF"),
    ("faint", "B6BFC9", "4D5661"),
    ("wash", "EEF2F7", "232B36"),
    ("piece", "3D4753", "C3CCD6"),
    ("covered", "727C88", "7D8793"),
    ("chocolate", "8A5A36", "B07D52"),
    ("blue", "0B62C4", "58A6FF"),
    ("red", "C62828", "FF7B72"),
    ("green", "1A7F37", "56D364"),
    ("paleblue", "C5DEFB", "1C3D66"),
    ("palered", "FBD0CD", "5E2623"),
];

impl Ink {
    /// Its row of the palette, which the mover's ink does not have.
    pub fn row(self) -> Option<(&'static str, &'static str, &'static str)> {
        PALETTE.get(self as usize).copied()
    }
}

/// A shape's edge, around the point where the shape is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outline {
    /// The shape is only its text, which is centred or else starts there.
    Words {
        is_centred: bool,
    },
    /// A circle of this radius.
    Disc(i32),
    /// A rounded rectangle of this width and height.
    Tile(Point),
    Skittle,
    /// A cubic curve by two control points to its end.
    Curve([Point; 3]),
    Cross,
    Arrow(Point),
}

/// One step of a pen.
pub enum Stroke {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

impl Outline {
    /// How a pen draws it, unless it is a disc or a tile.
    pub fn strokes(self) -> Vec<Stroke> {
        use Stroke::{Close, Curve, Line, Move};
        match self {
            Self::Skittle => vec![
                Move([0, -38]),
                Curve([[9, -38], [10, -28], [5, -20]]),
                Curve([[4, -15], [14, -7], [14, 3]]),
                Curve([[14, 10], [11, 15], [8, 18]]),
                Line([-8, 18]),
                Curve([[-11, 15], [-14, 10], [-14, 3]]),
                Curve([[-14, -7], [-4, -15], [-5, -20]]),
                Curve([[-10, -28], [-9, -38], [0, -38]]),
                Close,
            ],
            Self::Curve(points) => vec![Move([0, 0]), Curve(points)],
            Self::Cross => vec![Move([-8, -8]), Line([8, 8]), Move([-8, 8]), Line([8, -8])],
            Self::Arrow(to) => {
                let [x, y] = to.map(f64::from);
                let at = |back: f64, aside: f64| {
                    let (back, aside) = (back / x.hypot(y), aside / x.hypot(y));
                    rounded([x - back * x - aside * y, y - back * y + aside * x])
                };
                let [tip, left, right] = [at(13.0, 0.0), at(20.0, 6.0), at(20.0, -6.0)];
                // It stops short of the letter on either piece.
                vec![
                    Move(at(x.hypot(y) - 12.0, 0.0)),
                    Line(tip),
                    Move(left),
                    Line(tip),
                    Line(right),
                ]
            }
            Self::Words { .. } | Self::Disc(_) | Self::Tile(_) => Vec::new(),
        }
    }
}

pub fn rounded(point: [f64; 2]) -> Point {
    point.map(|length| length.round() as i32)
}

/// How a shape is painted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    pub fill: Option<Ink>,
    /// Whether what lies beneath shows through the fill.
    pub is_sheer: bool,
    pub line: Option<Ink>,
    pub width: u8,
    pub is_dashed: bool,
    pub lettering: Ink,
    pub font_size: u8,
    /// A higher layer is drawn over a lower one.
    pub layer: u8,
}

impl Style {
    /// A coordinate, a name or a heading.
    pub const NOTE: Self = Self {
        fill: None,
        is_sheer: false,
        line: None,
        width: 2,
        is_dashed: false,
        lettering: Ink::Soft,
        font_size: 15,
        layer: 3,
    };
    /// A counter, a skittle or a vertex.
    pub const STANDING: Self = Self::solid(Ink::Piece);
    /// The place where one was.
    pub const GONE: Self =
        Self { is_dashed: true, width: 1, ..Self::hollow(Ink::Paper, Ink::Faint) };
    /// What pieces stand on.
    pub const TRAY: Self = Self { fill: Some(Ink::Wash), layer: 1, ..Self::NOTE };
    /// A mark of a move.
    pub const MARK: Self = Self { layer: 6, ..Self::stroked(Ink::Mover, 4) };

    pub const fn solid(ink: Ink) -> Self {
        Self { fill: Some(ink), line: Some(ink), lettering: Ink::Paper, ..Self::NOTE }
    }

    pub const fn hollow(fill: Ink, line: Ink) -> Self {
        Self { fill: Some(fill), line: Some(line), ..Self::NOTE }
    }

    pub const fn stroked(ink: Ink, width: u8) -> Self {
        Self { line: Some(ink), width, layer: 2, ..Self::NOTE }
    }
}

/// What a reader can point at: the number of a game within a sum, and of a place within that game.
pub type Spot = [u32; 2];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub outline: Outline,
    pub style: Style,
    pub at: Point,
    /// It is printable.
    pub text: Option<Arc<str>>,
    pub spot: Option<Spot>,
}

impl Shape {
    pub fn new(outline: Outline, style: Style, at: Point) -> Self {
        Self { outline, style, at, text: None, spot: None }
    }

    pub fn note(text: impl ToString, at: Point) -> Self {
        Self::new(Outline::Words { is_centred: true }, Style::NOTE, at).saying(text)
    }

    pub fn heading(text: impl ToString, at: Point) -> Self {
        Self { outline: Outline::Words { is_centred: false }, ..Self::note(text, at) }
    }

    pub fn saying(self, text: impl ToString) -> Self {
        Self { text: Some(text.to_string().into()), ..self }
    }

    /// The same shape as that place of its game.
    pub fn spot(self, place: usize) -> Self {
        Self { spot: Some([0, place as u32]), ..self }
    }

    /// The marks of a move that takes this shape away.
    pub fn crossed(&self) -> [Self; 2] {
        let veil = Style { is_sheer: true, layer: 5, ..Style::hollow(Ink::Paper, Ink::Mover) };
        [Self::new(self.outline, veil, self.at), Self::new(Outline::Cross, Style::MARK, self.at)]
    }

    /// The mark of a move that chooses this shape.
    pub fn ringed(&self) -> Self {
        Self::new(self.outline, Style::MARK, self.at)
    }
}

/// A drawing, from (0, 0) to its size.
#[derive(Default)]
pub struct Figure {
    pub size: Point,
    pub shapes: Vec<Shape>,
}

impl Figure {
    /// Adds another figure with its corner at `corner`. Its games are numbered from `first_game`.
    pub fn add(&mut self, other: Self, corner: Point, first_game: u32) {
        self.size = [0, 1].map(|axis| self.size[axis].max(corner[axis] + other.size[axis]));
        self.shapes.extend(other.shapes.into_iter().map(|shape| Shape {
            at: [shape.at[0] + corner[0], shape.at[1] + corner[1]],
            spot: shape.spot.map(|[game, place]| [game + first_game, place]),
            ..shape
        }));
    }
}

/// The width of so many characters. All text is set in a typewriter font, whose width is known.
pub fn text_width(columns: usize, style: Style) -> i32 {
    (columns as i32 * i32::from(style.font_size) * 61 + 99) / 100
}
