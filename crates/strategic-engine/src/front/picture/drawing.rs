//! A position drawn on several lines, with the coordinates that its moves are spelled in.
//!
//! Invariant: what is too large to draw is given in numbers or cut short, so no position floods
//! the screen.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::words::{counted, cut, padded, short};
use crate::{AnyGame, AnyPosition, Branch, Graph, View, Viewable};

const WIDTH: usize = 76;
/// The most heaps, vertices or operands that get lines of their own.
const MAX_ROWS: usize = 40;
const MAX_COUNTERS: u64 = 24;
const MAX_SKITTLES: u64 = 200;
const MAX_LISTED: usize = 200;

/// The lines that show a position.
pub fn position(game: &AnyGame, at: &AnyPosition) -> Vec<String> {
    match game.view(at) {
        // The position of a simple game only counts the moves made.
        _ if game.is_simple() => Vec::new(),
        View::Vertices(labels, whole) if (1..=MAX_ROWS).contains(&labels.len()) => {
            graph(&labels, &whole)
        }
        view => draw(&view),
    }
}

fn draw(view: &View) -> Vec<String> {
    match view {
        View::Heaps(sizes) | View::Rows { sizes, .. } => heaps(sizes),
        View::Skittles { row, runs } => skittles(*row, runs),
        View::Vertices(labels, _) => {
            list("vertices left:", labels.iter().map(|label| short(label)))
        }
        View::Board(rows) | View::Bar(rows) => {
            board(rows, |cell| if cell == '.' { '□' } else { '·' })
        }
        View::Marks(rows) | View::Pieces(rows) => board(rows, mark),
        View::Coloured(marks, whole) => coloured(marks, whole),
        View::Branches(edges) => branches(edges),
        View::Rack(rows) => rack(rows),
        View::Text(text) | View::Cards { text, .. } | View::Guest { text, .. } => {
            text.lines().take(MAX_ROWS).map(|line| cut(line, 400)).collect()
        }
        View::Sum(views) => {
            let drawn = views.iter().enumerate().take(MAX_ROWS).map(|(i, view)| operand(i, view));
            drawn.flatten().chain(rest(views.len(), "game", "games")).collect()
        }
        View::Sequence { operand: number, view } => operand(*number, view),
    }
}

fn operand(number: usize, view: &View) -> Vec<String> {
    let lines = draw(view).into_iter().map(|line| format!("  {line}"));
    [format!("game {}", number + 1)].into_iter().chain(lines).collect()
}

/// The line that stands for the rows past [`MAX_ROWS`].
fn rest(rows: usize, one: &str, many: &str) -> Option<String> {
    (rows > MAX_ROWS).then(|| format!("… and {}", counted((rows - MAX_ROWS) as u64, one, many)))
}

fn heaps(sizes: &[u64]) -> Vec<String> {
    let shown = &sizes[..sizes.len().min(MAX_ROWS)];
    let name = digits(shown.len() as u64);
    let number = digits(shown.iter().copied().max().unwrap_or(0));
    let heap = |(heap, &size): (usize, &u64)| {
        let counters = "● ".repeat(size.min(MAX_COUNTERS) as usize);
        let more = if size > MAX_COUNTERS { "…" } else { "" };
        format!("h{heap:<name$}  {size:>number$}  {counters}{more}")
    };
    (1..).zip(shown).map(heap).chain(rest(sizes.len(), "heap", "heaps")).collect()
}

fn skittles(row: u64, runs: &[(u64, u64)]) -> Vec<String> {
    if row > MAX_SKITTLES {
        let run = |&(first, length): &(u64, u64)| match length {
            1 => first.to_string(),
            _ => format!("{first}-{}", first + length - 1),
        };
        return list("skittles standing:", runs.iter().map(run));
    }
    let stands = |n: u64| runs.iter().any(|&(first, length)| (first..first + length).contains(&n));
    let (numbers, width) = ((1..=row).collect_vec(), digits(row));
    let lines = |numbers: &[u64]| {
        let symbols = numbers.iter().map(|&n| if stands(n) { '▲' } else { '·' });
        [spaced(symbols, width), spaced(numbers, width)]
    };
    numbers.chunks(if row < 100 { 25 } else { 15 }).flat_map(lines).collect()
}

/// Each vertex that is left, with its neighbours.
fn graph(labels: &[String], whole: &Graph) -> Vec<String> {
    let width = labels.iter().map(|label| short(label).width()).max().unwrap_or(0);
    let vertex = |(number, label): (usize, &String)| {
        let neighbours = whole.neighbours(number).iter().map(|&other| &whole.labels()[other]);
        let left = neighbours.filter(|other| labels.contains(other));
        let left = left.map(|other| short(other)).join(" ");
        if left.is_empty() {
            short(label)
        } else {
            format!("{} – {left}", padded(&short(label), width))
        }
    };
    whole
        .labels()
        .iter()
        .enumerate()
        .filter(|(_, label)| labels.contains(label))
        .map(vertex)
        .collect()
}

/// Each vertex with its colour or who may give it one, and its neighbours.
fn coloured(marks: &str, whole: &Graph) -> Vec<String> {
    let name = |vertex: usize| short(&whole.labels()[vertex]);
    let width =
        (0..marks.len().min(MAX_ROWS)).map(|vertex| name(vertex).width()).max().unwrap_or(0);
    let line = |(vertex, mark)| {
        let state = match mark {
            'X' => "● blue",
            'O' => "○ red",
            'x' => "· blue only",
            'o' => "· red only",
            '.' => "· free",
            _ => "× neither",
        };
        let neighbours =
            whole.neighbours(vertex).iter().take(MAX_ROWS).map(|&other| name(other)).join(" ");
        let dash = if neighbours.is_empty() { "" } else { "–" };
        let line = format!("{}  {state:11} {dash} {neighbours}", padded(&name(vertex), width));
        cut(line.trim_end(), WIDTH)
    };
    marks
        .char_indices()
        .take(MAX_ROWS)
        .map(line)
        .chain(rest(marks.len(), "vertex", "vertices"))
        .collect()
}

/// Each edge that stands, with its number, from the last down to the ground.
fn branches(edges: &[Branch]) -> Vec<String> {
    let standing = (1..).zip(edges).filter(|(_, edge)| edge.stands).collect_vec();
    let (width, end) = (digits(edges.len() as u64), |vertex| {
        if vertex == 0 { "ground".to_owned() } else { format!("{vertex}") }
    });
    let line = |&(number, &Branch { ends: [a, b], colour, .. }): &(usize, &Branch)| {
        let colour = match colour {
            'L' => "┃ blue",
            'R' => "╎ red",
            _ => "║ green",
        };
        format!("{number:>width$}  {colour:7}  {} – {}", end(a), end(b))
    };
    let lines = standing.iter().take(MAX_ROWS).rev().map(line);
    rest(standing.len(), "edge", "edges")
        .into_iter()
        .chain(lines)
        .chain(["─".repeat(width + 5)])
        .collect()
}

fn mark(cell: char) -> char {
    if cell == '.' { '·' } else { cell }
}

/// Letters above the columns, and numbers beside the rows.
fn board(rows: &[String], symbol: impl Fn(char) -> char) -> Vec<String> {
    let Some(columns) = rows.first().map(String::len) else { return Vec::new() };
    let (margin, width) = (digits(rows.len() as u64), letters(columns.saturating_sub(1)).len());
    let heading = format!("{:margin$}  {}", "", spaced((0..columns).map(letters), width));
    let row = |(number, row): (usize, &String)| {
        format!("{number:>margin$}  {}", spaced(row.chars().map(&symbol), width))
    };
    [heading].into_iter().chain((1..).zip(rows).map(row)).collect()
}

fn rack(rows: &[String]) -> Vec<String> {
    let columns = rows.first().map_or(0, String::len);
    let width = digits(columns as u64);
    let row = |row: &String| format!("│ {} │", spaced(row.chars().map(mark), width));
    let floor = format!("└{}┘", "─".repeat(columns * (width + 1) + 1));
    rows.iter().map(row).chain([floor, format!("  {}", spaced(1..=columns, width))]).collect()
}

/// A column's name, given its number from 0: `a` to `z`, `aa`, `ab`, …
pub(crate) fn letters(column: usize) -> String {
    let before = if column >= 26 { letters(column / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'a' + (column % 26) as u8))
}

fn digits(number: u64) -> usize {
    number.to_string().len()
}

fn spaced(cells: impl IntoIterator<Item: std::fmt::Display>, width: usize) -> String {
    cells.into_iter().map(|cell| format!("{cell:>width$}")).join(" ")
}

fn list(heading: &str, items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let last = match items.len() {
        0 => Some("none".to_owned()),
        length => (length > MAX_LISTED).then(|| format!("… and {} more", length - MAX_LISTED)),
    };
    let items = items.take(MAX_LISTED).chain(last).collect_vec();
    wrapped([heading].into_iter().chain(items.iter().map(String::as_str)), " ")
}

/// The words in lines that fit the screen.
pub fn wrapped<'t>(words: impl Iterator<Item = &'t str>, gap: &str) -> Vec<String> {
    crate::words::wrapped(words, gap, WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_past_z_and_past_9_keep_their_cells_under_their_names() {
        let lines = draw(&View::Marks(vec![".".repeat(26) + "XO"]));
        assert!(lines[0].ends_with(" z aa ab") && lines[1].ends_with(" ·  X  O"), "{lines:?}");
        let lines = draw(&View::Rack(vec![".".repeat(9) + "X"]));
        assert!(lines[0].ends_with(" ·  X │") && lines[2].ends_with(" 9 10"), "{lines:?}");
        assert_eq!(lines[0].width(), lines[1].width());
    }

    #[test]
    fn what_is_huge_is_cut_short() {
        let runs = (0..10_000).map(|run| (3 * run + 1, 2)).collect();
        let views = [
            View::Heaps(vec![u64::MAX; 10_000]),
            View::Skittles { row: 30_000, runs },
            View::Vertices(vec!["v".to_owned(); 1024], Graph::new(Vec::new(), []).unwrap().into()),
            View::Sum(vec![View::Heaps(vec![1]); 1000]),
        ];
        for view in views {
            let lines = draw(&view);
            assert!(lines.len() <= 2 * MAX_ROWS + 1 && lines.concat().contains("… and"));
        }
    }
}
