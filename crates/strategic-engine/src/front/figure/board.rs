//! Boards, with the coordinates that their moves are spelled in. A cell's place is its number, row by row.

use itertools::Itertools;

use super::action::{Action, Panel};
use super::shape::{Figure, Ink, Outline, Point, Shape, Style};
use crate::front::picture::drawing::letters;

const PITCH: i32 = 42;
const MARGIN: i32 = 26;
const SQUARE: Outline = Outline::Tile([38, 38]);
const STONE: Outline = Outline::Disc(15);
const FREE: Style = Style { width: 1, layer: 2, ..Style::hollow(Ink::Paper, Ink::Soft) };

fn columns(rows: &[String]) -> usize {
    rows.first().map_or(0, String::len)
}

fn cells(rows: &[String]) -> impl Iterator<Item = (usize, char)> {
    rows.iter().flat_map(|row| row.chars()).enumerate()
}

fn centre(cell: usize, columns: usize) -> Point {
    [cell % columns, cell / columns].map(|it| MARGIN + it as i32 * PITCH + PITCH / 2)
}

fn stone(letter: char, at: Point) -> Shape {
    let ink = if matches!(letter, 'X' | 'T') { Ink::Blue } else { Ink::Red };
    Shape::new(STONE, Style { font_size: 18, ..Style::solid(ink) }, at).saying(letter)
}

/// The coordinates, and the shapes that `draw` gives for each cell.
fn grid(rows: &[String], draw: impl Fn(usize, char, Point) -> Vec<Shape>) -> Figure {
    let width = columns(rows);
    let names =
        (0..width).map(|column| Shape::note(letters(column), [centre(column, width)[0], 12]));
    let numbers = (0..rows.len()).map(|row| Shape::note(row + 1, [12, centre(row, 1)[1]]));
    let shapes = cells(rows).flat_map(|(cell, symbol)| {
        draw(cell, symbol, centre(cell, width)).into_iter().map(move |shape| shape.spot(cell))
    });
    let size = [width, rows.len()].map(|it| MARGIN + it as i32 * PITCH + 2);
    Figure { size, shapes: names.chain(numbers).chain(shapes).collect() }
}

/// `.` is free, `#` is covered, and a letter is a piece.
pub fn board(rows: &[String]) -> Figure {
    grid(rows, |_, symbol, at| match symbol {
        '.' => vec![Shape::new(SQUARE, FREE, at)],
        '#' => vec![Shape::new(SQUARE, Style { width: 1, ..Style::solid(Ink::Covered) }, at)],
        _ => vec![Shape::new(SQUARE, FREE, at), stone(symbol, at)],
    })
}

pub fn bar(rows: &[String]) -> Figure {
    let chocolate = Style::solid(Ink::Chocolate);
    let mut figure = grid(rows, |cell, symbol, at| match symbol {
        '.' if cell == 0 => vec![
            Shape::new(SQUARE, Style { font_size: 10, ..Style::solid(Ink::Green) }, at)
                .saying("poison"),
        ],
        '.' => vec![Shape::new(SQUARE, chocolate, at)],
        _ => vec![Shape::new(SQUARE, Style::GONE, at)],
    });
    // The poison is never a move.
    figure.shapes.iter_mut().for_each(|shape| shape.spot = shape.spot.filter(|spot| spot[1] > 0));
    figure
}

/// Each hole's place is its column.
pub fn rack(rows: &[String]) -> Figure {
    let width = columns(rows);
    let at = |cell| centre(cell, width).map(|it| it - MARGIN + 6);
    let frame = [width, rows.len()].map(|it| it as i32 * PITCH + 8);
    let mut shapes =
        vec![Shape::new(Outline::Tile(frame), Style::TRAY, frame.map(|it| it / 2 + 2))];
    shapes.extend((0..width).map(|column| Shape::note(column + 1, [at(column)[0], frame[1] + 16])));
    shapes.extend(cells(rows).map(|(cell, symbol)| {
        let hole =
            if symbol == '.' { Shape::new(STONE, FREE, at(cell)) } else { stone(symbol, at(cell)) };
        Shape { outline: Outline::Disc(17), ..hole }.spot(cell % width)
    }));
    Figure { size: [frame[0] + 4, frame[1] + 28], shapes }
}

/// The cells in a label such as `a1-b1/c2`.
fn named_cells(rows: &[String], label: &str) -> Option<Vec<usize>> {
    let cell = |name: &str| {
        let (column, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let column = (0..columns(rows)).find(|&it| letters(it) == column)?;
        Some(row.parse::<usize>().ok()?.checked_sub(1)? * columns(rows) + column)
    };
    label.split(['-', '/']).map(cell).collect()
}

pub fn cover(panel: Panel<'_>, rows: &[String], label: &str) -> Option<Action> {
    let picks = named_cells(rows, label)?;
    let [a, b] = [panel.top(*picks.first()?)?.at, panel.top(*picks.get(1)?)?.at];
    let outline = Outline::Tile([0, 1].map(|axis| (a[axis] - b[axis]).abs() + 39));
    let at = [0, 1].map(|axis| (a[axis] + b[axis]) / 2);
    let domino = Style { layer: 4, ..Style::solid(Ink::Mover) };
    let marks = vec![
        Shape::new(outline, Style { is_sheer: true, ..domino }, at),
        Shape::new(outline, Style { width: 3, layer: 6, ..Style::stroked(Ink::Black, 0) }, at),
    ];
    let action = panel.action(&picks, marks, "Click the two cells of a domino.")?;
    Some(Action { trace: Some(Shape::new(outline, domino, at)), ..action })
}

pub fn bite(panel: Panel<'_>, rows: &[String], label: &str) -> Option<Action> {
    let (first, width) = (*named_cells(rows, label)?.first()?, columns(rows));
    let is_eaten = |&(cell, symbol): &(usize, char)| {
        symbol == '.' && cell / width >= first / width && cell % width >= first % width
    };
    let marks = panel.crossed(cells(rows).filter(is_eaten).map(|(cell, _)| cell));
    panel.action(&[first], marks, "Click a square to eat it, and all below it and to its right.")
}

/// Each cell that a move changes, with what it holds afterwards.
fn changes(before: &[String], after: &[String]) -> Vec<(usize, char)> {
    cells(before)
        .zip(cells(after))
        .filter(|(old, new)| old != new)
        .map(|(_, new)| new)
        .collect_vec()
}

/// A move places a piece or moves one, and may burn a cell.
pub fn place(panel: Panel<'_>, before: &[String], after: &[String], label: &str) -> Option<Action> {
    let (picks, changes) = (named_cells(before, label)?, changes(before, after));
    let square = |cell| panel.shapes(cell).next();
    let to = square(changes.iter().find(|(_, symbol)| symbol.is_alphabetic())?.0)?.at;
    let mut marks = vec![Shape::new(Outline::Disc(17), Style::MARK, to)];
    let from = square(picks[0])?.at;
    if from != to {
        marks.push(Shape::new(
            Outline::Arrow([to[0] - from[0], to[1] - from[1]]),
            Style::MARK,
            from,
        ));
    }
    for (cell, _) in changes.into_iter().filter(|&(_, symbol)| symbol == '#') {
        marks.extend(square(cell)?.crossed());
    }
    let hint = match picks.len() {
        1 if from == to => "Click an empty cell.",
        1 => "Click the piece that is to move.",
        2 => "Click a piece, and then the cell that it moves to.",
        _ => "Click a piece, then the cell that it moves to, and then the cell that it shoots at.",
    };
    Some(Action { is_ordered: true, ..panel.action(&picks, marks, hint)? })
}

pub fn drop_stone(panel: Panel<'_>, before: &[String], after: &[String]) -> Option<Action> {
    let (cell, width) = (changes(before, after).first()?.0, columns(before));
    let hole = panel.shapes(cell % width).nth(cell / width)?;
    panel.action(&[cell % width], vec![hole.ringed()], "Click a column.")
}
