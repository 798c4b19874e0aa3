//! The `tree` and `plays` formats: a move a line, with the drawings in one column.

use std::collections::HashSet;

use strategic_proof::format::{Link, Mover};
use unicode_width::UnicodeWidthStr;

use super::outline::{Ending, Entry, Outline, lead};
use super::strategies::StrategyProof;
use crate::words::{self, padded};
use crate::{Output, Result};

/// Replies nested deeper than this are indented no further. Each line also gives the move's number.
const MAX_INDENT: usize = 12;

/// Each record once. P's replies branch, and S's answer stands under the reply.
pub fn write_tree(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    write_title(proof, out)?;
    for outline in &proof.outlines {
        writeln!(out, "\n{}.", proof.roles(outline))?;
        let seen: HashSet<u64> = outline.entries.iter().filter_map(seen_node).collect();
        let columns = Columns::fitting(
            branches(outline)
                .zip(&outline.entries)
                .map(|(guide, entry)| (entry.depth, guide + &caption(entry))),
        );
        for (index, (guide, entry)) in branches(outline).zip(&outline.entries).enumerate() {
            let before = &outline.entries[entry.parent];
            let mut row =
                columns.row(proof, entry.depth, &(guide + &caption(entry)), entry, before);
            if let Some(end) = outline.is_end(index).then(|| proof.end(entry, entry.lead)).flatten()
            {
                row.extend(["   ", &end]);
            }
            match entry.link {
                Some(Link::See(node)) => writeln!(out, "{row}  → see ({node})"),
                Some(Link::Node(node) | Link::Bound(node, _)) if seen.contains(&node) => {
                    writeln!(out, "{row}  ({node})")
                }
                None if entry.depth == 0 && seen.contains(&0) => writeln!(out, "{row}  (0)"),
                _ => writeln!(out, "{row}"),
            }?;
        }
    }
    Ok(())
}

/// Each play in full.
pub fn write_plays(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    write_title(proof, out)?;
    for outline in &proof.outlines {
        writeln!(out, "\n{}.", proof.roles(outline))?;
        let columns =
            Columns::fitting(outline.entries.iter().map(|entry| (entry.depth, caption(entry))));
        let (start, mut plays) = (&outline.entries[0], 0);
        outline.for_each_play(|play, ending| {
            plays += 1;
            writeln!(out, "\nPlay {plays}")?;
            let mut before = start;
            for (number, &entry) in [start].iter().chain(play).enumerate() {
                writeln!(out, "{}", columns.row(proof, number, &caption(entry), entry, before))?;
                before = entry;
            }
            let result = match ending {
                Ending::NoMove => proof.result(before, lead(play)),
                Ending::Cycle if lead(play) != 0 => Some(format!(
                    "The position has repeated: in endless play S scores {}",
                    lead(play)
                )),
                Ending::Cycle => {
                    Some("The position has repeated: endless play is a draw".to_owned())
                }
            };
            result.map_or(Ok(()), |result| writeln!(out, "{:1$}  {result}.", "", columns.number))
        })?;
        writeln!(out, "\n{}", words::counted(plays, "play", "plays"))?;
    }
    Ok(())
}

fn write_title(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    writeln!(out, "{}", proof.title())?;
    proof.legend().map_or(Ok(()), |legend| writeln!(out, "{legend}"))
}

fn seen_node(entry: &Entry) -> Option<u64> {
    if let Some(Link::See(node)) = entry.link { Some(node) } else { None }
}

fn caption(entry: &Entry) -> String {
    match entry.depth {
        0 => "start".to_owned(),
        _ => entry.caption(),
    }
}

/// The lines of the tree to the left of each entry.
fn branches(outline: &Outline) -> impl Iterator<Item = String> {
    // Each reply on the way to the entry: its depth, and whether another follows it.
    let mut replies: Vec<(usize, bool)> = Vec::new();
    outline.entries.iter().enumerate().map(move |(index, entry)| {
        replies.truncate(replies.partition_point(|&(depth, _)| depth < entry.depth));
        let is_reply = entry.depth > 0 && entry.mover == Mover::P;
        if is_reply {
            replies.push((entry.depth, outline.next_move(index).is_some()));
        }
        let Some((&(_, goes_on), outer)) = replies.split_last() else { return String::new() };
        let trunk = |goes_on| if goes_on { "│  " } else { "   " };
        let own = match (is_reply, goes_on) {
            (true, true) => "├─ ",
            (true, false) => "└─ ",
            (false, _) => trunk(goes_on),
        };
        outer.iter().take(MAX_INDENT - 1).map(|&(_, goes_on)| trunk(goes_on)).chain([own]).collect()
    })
}

/// The widths of the move's number and of its caption.
struct Columns {
    number: usize,
    caption: usize,
}

impl Columns {
    fn fitting(rows: impl Iterator<Item = (usize, String)>) -> Self {
        let (depth, caption) = rows.fold((0, 0), |(deepest, widest), (depth, caption)| {
            (depth.max(deepest), caption.width().max(widest))
        });
        Self { number: depth.to_string().len().max(2), caption }
    }

    fn row(
        &self,
        proof: &StrategyProof,
        number: usize,
        caption: &str,
        entry: &Entry,
        before: &Entry,
    ) -> String {
        let number = if number == 0 { String::new() } else { number.to_string() };
        let mut row = format!("{number:>0$}  {1}", self.number, padded(caption, self.caption));
        for cell in proof.picture(entry, Some(before)).into_iter().chain(proof.text(entry)) {
            row.extend(["   ", &cell]);
        }
        row.truncate(row.trim_end().len());
        row
    }
}
