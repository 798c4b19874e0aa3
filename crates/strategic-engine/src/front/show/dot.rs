//! The `dot` format, for Graphviz: a box for each position and an arrow for each move.

use itertools::Itertools;
use strategic_proof::format::Mover;

use super::strategies::StrategyProof;
use crate::{Output, Result};

/// Opens the graph, which a `}` must close.
pub fn open(title: &str, out: &mut Output<'_>) -> Result<()> {
    writeln!(out, "digraph proof {{")?;
    writeln!(out, "  label={}; labelloc=t; rankdir=LR;", quoted([title.to_owned()]))?;
    writeln!(out, "  graph [fontname=\"sans-serif\"];")?;
    writeln!(out, "  node [shape=box, style=rounded, fontname=monospace];")?;
    writeln!(out, "  edge [fontname=\"sans-serif\"];")
}

pub fn write(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    open(&proof.title(), out)?;
    for outline in &proof.outlines {
        let owner = outline.owner;
        writeln!(out, "  subgraph cluster_{owner} {{")?;
        writeln!(out, "    label={}; color=gray;", quoted([proof.roles(outline)]))?;
        for (index, entry) in outline.entries.iter().enumerate() {
            if entry.node == index {
                let lines = proof.picture(entry, None).into_iter().chain(proof.text(entry));
                let is_end = outline.is_end(index);
                // Plays with different points may share a node.
                let result = || match proof.has_points() {
                    true => proof.score(entry).map(|score| format!("the end adds {score} for S")),
                    false => proof.end(entry, 0),
                };
                let label = quoted(lines.chain(is_end.then(result).flatten()));
                let end = if is_end { ", peripheries=2" } else { "" };
                writeln!(out, "    {owner}{index} [label={label}{end}];")?;
            }
            if index > 0 {
                let (from, to) = (outline.entries[entry.parent].node, entry.node);
                let label = quoted([entry.caption()]);
                let style = if entry.mover == Mover::S { "bold" } else { "dashed" };
                writeln!(out, "    {owner}{from} -> {owner}{to} [label={label}, style={style}];")?;
            }
        }
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}

/// Printable lines as one string of DOT, in which Graphviz expands no escape and no entity.
pub fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| {
        line.trim_end().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.into_iter().map(escape).join("\\n"))
}
