//! A position that is only text, and numbered cards.

use unicode_width::UnicodeWidthStr;

use super::action::{Action, Panel};
use super::shape::{Figure, Ink, Outline, Shape, Style, text_width};
use crate::words::cut;

const COLUMNS: usize = 34;
const MAX_LINES: usize = 24;
const LETTERS: Style = Style { lettering: Ink::Black, font_size: 20, ..Style::NOTE };

/// The text on a plate. Long lines are broken, and a long text is cut short.
pub fn figure(text: &str) -> Figure {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines().take(MAX_LINES + 1) {
        lines.push(String::new());
        for symbol in cut(line, COLUMNS * MAX_LINES).chars() {
            match lines.last_mut() {
                Some(last) if last.width() < COLUMNS => last.push(symbol),
                _ => lines.push(symbol.into()),
            }
        }
    }
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES - 1.., ["…".to_owned()]);
    }
    let width = text_width(lines.iter().map(|line| line.width()).max().unwrap_or(0), LETTERS);
    let size = [width + 40, lines.len().max(1) as i32 * 26 + 24];
    let plate = Shape::new(Outline::Tile(size), Style::TRAY, size.map(|it| it / 2));
    let line = |(row, line)| Shape { style: LETTERS, ..Shape::heading(line, [20, 25 + 26 * row]) };
    Figure { size, shapes: [plate].into_iter().chain((0..).zip(lines).map(line)).collect() }
}

/// A heading, and a card for each number. `X` or `O` holds a card, or nobody does.
pub fn cards(heading: &str, cards: &[(u64, char)]) -> Figure {
    let digits = cards.iter().map(|card| card.0.to_string().len()).max().unwrap_or(0);
    let pitch = text_width(digits, LETTERS).max(20) + 26;
    let columns = (440 / pitch).clamp(1, 9) as usize;
    let card = |(place, &(number, holder)): (usize, &(u64, char))| {
        let style = match holder {
            'X' => Style::solid(Ink::Blue),
            'O' => Style::solid(Ink::Red),
            _ => Style { lettering: Ink::Black, ..Style::hollow(Ink::Paper, Ink::Soft) },
        };
        let at = [(place % columns) as i32 * pitch + pitch / 2, (place / columns) as i32 * 62 + 64];
        Shape::new(Outline::Tile([pitch - 8, 54]), Style { font_size: 20, ..style }, at)
            .saying(number)
            .spot(place)
    };
    let style = Style { font_size: 17, ..LETTERS };
    let width =
        (text_width(heading.width(), style) + 8).max(cards.len().min(columns) as i32 * pitch);
    let heading = Shape { style, ..Shape::heading(heading, [4, 16]) };
    Figure {
        size: [width, cards.len().div_ceil(columns) as i32 * 62 + 34],
        shapes: [heading].into_iter().chain(cards.iter().enumerate().map(card)).collect(),
    }
}

/// A move is a card's number.
pub fn pick(panel: Panel<'_>, cards: &[(u64, char)], label: &str) -> Option<Action> {
    let place = cards.iter().position(|card| label.parse() == Ok(card.0))?;
    panel.action(&[place], vec![panel.top(place)?.ringed()], "Click a number.")
}
