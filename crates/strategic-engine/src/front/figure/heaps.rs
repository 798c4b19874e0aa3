//! Heaps of counters, and rows of skittles.

use itertools::Itertools;

use super::action::{Action, Panel};
use super::shape::{Figure, Outline, Shape, Style, text_width};
use super::text;
use crate::words::listed;

/// A larger heap is given as a number, and so are more heaps.
const MAX_COUNTERS: u64 = 100;
const MAX_HEAPS: usize = 40;
const MAX_SKITTLES: u64 = 400;

const COUNTER: Outline = Outline::Disc(13);
const PITCH: i32 = 34;

/// How many pieces go on a line. A phone has room for a dozen or so.
fn per_line(most: u64) -> u64 {
    if most <= 13 { most.max(1) } else { 10 }
}

/// The place of a heap's counter. The place after the last is the heap as a whole.
fn place(heap: usize, counter: u64) -> usize {
    heap * (MAX_COUNTERS as usize + 1) + counter.min(MAX_COUNTERS) as usize
}

/// A line or more for each heap. Each counter keeps the place that it had when the heaps were `first`.
pub fn heaps(sizes: &[u64], first: &[u64]) -> Figure {
    if sizes.len() > MAX_HEAPS {
        return text::figure(&sizes.iter().join(", "));
    }
    let first =
        sizes.iter().enumerate().map(|(i, &size)| first.get(i).map_or(size, |&it| it.max(size)));
    let first = first.collect_vec();
    let drawn = first.iter().copied().filter(|&size| size <= MAX_COUNTERS).max().unwrap_or(0);
    let left = text_width(format!("h{}={drawn}", sizes.len()).len(), Style::NOTE) + 14;
    let (columns, mut figure) = (per_line(drawn), Figure { size: [left, 4], shapes: Vec::new() });
    for (heap, (&size, &slots)) in sizes.iter().zip(&first).enumerate() {
        let (top, is_drawn) = (figure.size[1], slots <= MAX_COUNTERS);
        let name =
            if is_drawn { format!("h{}={size}", heap + 1) } else { format!("h{}", heap + 1) };
        figure.shapes.push(Shape::heading(name, [4, top + PITCH / 2]));
        let (width, lines) = if is_drawn {
            figure.shapes.extend((0..slots).map(|counter| {
                let [x, y] =
                    [counter % columns, counter / columns].map(|it| it as i32 * PITCH + PITCH / 2);
                let style = if counter < size { Style::STANDING } else { Style::GONE };
                Shape::new(COUNTER, style, [left + x, top + y]).spot(place(heap, counter))
            }));
            (slots.min(columns) as i32 * PITCH, slots.div_ceil(columns).max(1) as i32)
        } else {
            let width = text_width(slots.to_string().len() + 3, Style::STANDING);
            let plate = Shape::new(
                Outline::Tile([width, 28]),
                Style::STANDING,
                [left + width / 2 + 4, top + PITCH / 2],
            );
            figure.shapes.push(plate.saying(size).spot(place(heap, MAX_COUNTERS)));
            (width + 8, 1)
        };
        figure.size = [figure.size[0].max(left + width + 4), top + lines * PITCH + 8];
    }
    figure
}

/// The heap that a label such as `h2=4,6` names, and the two heaps that it leaves, the smaller first.
fn read_label(label: &str) -> Option<(usize, [u64; 2])> {
    let (heap, leaves) = label.strip_prefix('h')?.split_once('=')?;
    let (smaller, larger) = leaves.split_once(',').unwrap_or(("0", leaves));
    Some((
        heap.parse::<usize>().ok()?.checked_sub(1)?,
        [smaller.parse().ok()?, larger.parse().ok()?],
    ))
}

/// A move is `h2=4`, or else all the new sizes.
pub fn take(panel: Panel<'_>, sizes: &[u64], label: &str) -> Option<Action> {
    let (left, hint) = match read_label(label) {
        Some((heap, [_, size])) => {
            (vec![(heap, size)], "Click a counter to take it and all after it in its heap.")
        }
        None => (
            label
                .split(',')
                .map(|size| size.parse().ok())
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .enumerate()
                .collect(),
            "Click a counter to take it and all after it. Then click it again, or click the marked counter of \
             the other heap to take as many there too.",
        ),
    };
    let taken = left.into_iter().filter_map(|(heap, left)| Some((heap, left..*sizes.get(heap)?)));
    let taken = taken.filter(|(_, counters)| !counters.is_empty()).collect_vec();
    let gloss = listed(
        taken.iter().map(|(heap, it)| format!("{} from heap {}", it.end - it.start, heap + 1)),
    );
    let (mut picks, mut marks) = (Vec::new(), Vec::new());
    for (heap, counters) in taken {
        if let Some(plate) = panel.top(place(heap, MAX_COUNTERS)) {
            picks.push(place(heap, MAX_COUNTERS));
            marks.push(plate.ringed());
        } else {
            picks.push(place(heap, counters.start));
            marks.extend(
                panel.crossed(counters.take(MAX_COUNTERS as usize).map(|it| place(heap, it))),
            );
        }
    }
    let is_drawn = marks.iter().any(|mark| mark.outline == Outline::Cross);
    let hint = if is_drawn { hint } else { "Click a heap, and then choose among its moves." };
    let action = panel.action(&picks, marks, hint).unwrap_or_default();
    Some(Action { gloss: format!("takes {gloss}"), ..action })
}

fn can_flow(sizes: &[u64]) -> bool {
    sizes.iter().all(|&size| size <= MAX_COUNTERS) && sizes.iter().sum::<u64>() <= MAX_SKITTLES
}

/// Heaps that can split, one after another like words. The lines are as long as for the `first` heaps.
pub fn rows(sizes: &[u64], first: &[u64], are_skittles: bool) -> Figure {
    if !can_flow(sizes) {
        return heaps(sizes, sizes);
    }
    let (outline, height, middle) =
        if are_skittles { (Outline::Skittle, 66, 43) } else { (COUNTER, 36, 18) };
    let most = first.iter().fold(first.len() as u64 - 1, |sum, &size| sum.saturating_add(size));
    let columns = most.clamp(2, 13) as i32;
    let (mut figure, [mut x, mut y]) =
        (Figure { size: [columns * PITCH + 12, 0], shapes: Vec::new() }, [4, 4]);
    for (heap, &size) in sizes.iter().enumerate().filter(|(_, size)| **size > 0) {
        for line in &(0..size).chunks(columns as usize) {
            let line = line.collect_vec();
            let width = line.len() as i32 * PITCH + 4;
            if x + width > figure.size[0] {
                [x, y] = [4, y + height + 30];
            }
            figure.shapes.push(Shape::new(
                Outline::Tile([width, height]),
                Style::TRAY,
                [x + width / 2, y + height / 2],
            ));
            let name = match size {
                _ if line[0] > 0 => format!("h{}…", heap + 1),
                1 => format!("h{}", heap + 1),
                _ => format!("h{}={size}", heap + 1),
            };
            figure.shapes.push(Shape::note(name, [x + width / 2, y + height + 12]));
            for (column, counter) in (0..).zip(line) {
                let at = [x + 2 + column * PITCH + PITCH / 2, y + middle];
                figure
                    .shapes
                    .push(Shape::new(outline, Style::STANDING, at).spot(place(heap, counter)));
            }
            x += width + 14;
        }
    }
    if x == 4 {
        figure.shapes.push(Shape::note("empty", [figure.size[0] / 2, height / 2]));
    }
    figure.size[1] = y + height + 26;
    figure
}

/// A row is the same from either end, so each move can be made in two places.
pub fn split(panel: Panel<'_>, sizes: &[u64], label: &str) -> Option<Action> {
    let (heap, [smaller, larger]) = read_label(label)?;
    let taken = sizes.get(heap)?.checked_sub(smaller + larger)?;
    let gloss = match (taken, smaller) {
        (0, _) => format!("splits heap {} into {smaller} and {larger}", heap + 1),
        (_, 0) => format!("takes {taken} from heap {}", heap + 1),
        _ => format!("takes {taken} from heap {} and leaves {smaller} and {larger}", heap + 1),
    };
    let gesture = |before: u64| {
        if taken > 0 {
            let ends = [before, before + taken - 1].map(|counter| place(heap, counter));
            let marks = panel.crossed((before..before + taken).map(|counter| place(heap, counter)));
            return panel.gesture(&ends[..taken.min(2) as usize], marks);
        }
        let last = place(heap, before.checked_sub(1)?);
        let [x, y] = panel.top(last)?.at;
        let cut = Outline::Curve([[0, 0], [0, 40], [0, 40]]);
        panel.gesture(&[last], vec![Shape::new(cut, Style::MARK, [x + PITCH / 2, y - 20])])
    };
    let sides = [smaller, larger].into_iter().dedup().filter(|_| can_flow(sizes));
    let hint = match taken {
        0 => "Click a counter to split its heap after it. The smaller heap is then listed first.",
        _ => {
            "Click the first and the last piece to take, or one piece twice. Where a heap splits, the \
              smaller heap is then listed first."
        }
    };
    let gestures = sides.filter_map(gesture).collect();
    Some(Action { gestures, hint, gloss, rearranges: true, ..Action::default() })
}

/// Numbered skittles, of which these runs stand.
pub fn skittles(row: u64, runs: &[(u64, u64)]) -> Figure {
    if row > MAX_SKITTLES {
        let runs = runs.iter().map(|&(first, length)| format!("{first}-{}", first + length - 1));
        return text::figure(&format!("skittles {}", { runs }.join(", ")));
    }
    let columns = per_line(row);
    let skittle = |number: u64| {
        let [x, y] = [(number - 1) % columns, (number - 1) / columns].map(|it| it as i32);
        let style = if stands(runs, number) { Style::STANDING } else { Style::GONE };
        let style = Style { font_size: if row < 100 { 15 } else { 12 }, ..style };
        Shape::new(Outline::Skittle, style, [x * PITCH + 20, y * 66 + 42])
            .saying(number)
            .spot(number as usize)
    };
    let size = [columns as i32 * PITCH + 6, row.div_ceil(columns).max(1) as i32 * 66];
    Figure { size, shapes: (1..=row).map(skittle).collect() }
}

fn stands(runs: &[(u64, u64)], number: u64) -> bool {
    runs.iter().any(|&(first, length)| (first..first + length).contains(&number))
}

/// A move is a skittle's number.
pub fn knock_down(panel: Panel<'_>, runs: &[(u64, u64)], label: &str) -> Option<Action> {
    let number: u64 = label.parse().ok()?;
    let fallen = (number.checked_sub(1)?..=number + 1).filter(|&it| stands(runs, it)).collect_vec();
    let marks = panel.crossed(fallen.iter().map(|&it| it as usize));
    let action = panel.action(&[number as usize], marks, "Click a skittle.").unwrap_or_default();
    Some(Action { gloss: format!("knocks down {}", listed(fallen)), ..action })
}
