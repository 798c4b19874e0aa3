//! A proof in the `nimbers` form, as a list of facts or for Graphviz.

use itertools::Itertools;
use strategic_proof::check::Observer;
use strategic_proof::format::{Entry, Fact, Rules};
use unicode_width::UnicodeWidthStr;

use super::dot::{self, quoted};
use crate::front::picture::inline::Frame;
use crate::words::{self, cut, padded, short};
use crate::{AnyGame, AnyPosition, Game, Output, Result, Viewable};

/// Facts nested deeper than this are indented no further. Each line also gives its depth.
const MAX_INDENT: usize = 12;

/// The records of a proof that is being read.
pub struct Facts {
    /// The nimber that the start has, or has not.
    pub claim: u64,
    pub has: bool,
    /// The revision of the game's parts that the facts count by.
    pub revision: u32,
    /// In preorder, each with its part if the rules are known.
    pub facts: Vec<(Fact, Option<AnyPosition>)>,
    /// A sentence for each `Values` and `Period`.
    pub heaps: Vec<String>,
}

impl Observer<AnyPosition> for Facts {
    fn stated(&mut self, fact: &Fact, part: &AnyPosition) {
        self.facts.push((fact.clone(), Some(part.clone())));
    }

    fn heaps(&mut self, entry: &Entry<'_>) {
        self.recorded(entry);
    }
}

impl Facts {
    pub fn new(claim: u64, has: bool, revision: u32) -> Self {
        Self { claim, has, revision, facts: Vec::new(), heaps: Vec::new() }
    }

    /// Adds a record without its part.
    pub fn recorded(&mut self, entry: &Entry<'_>) {
        let (rules, says) = match entry {
            Entry::Fact(fact) => return self.facts.push(((*fact).clone(), None)),
            Entry::Values(rules, first, values) => (
                rules,
                format!("has these nimbers from heap {first} on: {}", values.iter().join(" ")),
            ),
            Entry::Period(rules, start, period) => {
                (rules, format!("has period {period} from heap {start}"))
            }
        };
        let game = match rules {
            Rules::Octal(code) => format!(
                "The octal game {}.{}",
                code.first().unwrap_or(&0),
                code.iter().skip(1).join("")
            ),
            Rules::Subtraction(set) => format!("The subtraction game {}", set.iter().join(",")),
            Rules::Grundy => "Grundy's game".to_owned(),
        };
        self.heaps.push(format!("{} {says}", short(&game)));
    }

    /// Each fact once, under the fact that it helps to prove.
    pub fn write_tree(
        &self,
        title: &str,
        game: Option<&AnyGame>,
        out: &mut Output<'_>,
    ) -> Result<()> {
        writeln!(out, "{title}")?;
        if !self.heaps.is_empty() {
            writeln!(out, "\nThe nimbers of heaps:")?;
            self.heaps.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        if self.facts.is_empty() {
            return writeln!(out, "\nThe proof lists no facts about parts.");
        }
        writeln!(
            out,
            "\nEach indented line makes a move in the position above it, and gives a fact about one part that is left."
        )?;
        let caption = |fact: &Fact| {
            let indent = "  ".repeat((fact.depth - 1).min(MAX_INDENT));
            format!("{indent}{} {}", origin(fact), statement(fact))
        };
        let width = self.facts.iter().map(|(fact, _)| caption(fact).width()).max().unwrap_or(0);
        let deepest = self.facts.iter().map(|(fact, _)| fact.depth).max().unwrap_or(0);
        let digits = deepest.to_string().len().max(2);
        self.facts.iter().try_for_each(|(fact, part)| {
            let cells = [padded(&caption(fact), width)].into_iter().chain(drawn(game, part));
            writeln!(out, "{:>digits$}  {}", fact.depth, { cells }.join("   ").trim_end())
        })
    }

    /// A box for each fact, and an arrow to it from the fact that it helps to prove.
    pub fn write_dot(
        &self,
        title: &str,
        game: Option<&AnyGame>,
        out: &mut Output<'_>,
    ) -> Result<()> {
        dot::open(title, out)?;
        let start = drawn(game, &game.map(Game::start));
        writeln!(
            out,
            "  fact0 [label={}];",
            quoted(["start".to_owned()].into_iter().chain(start))
        )?;
        if !self.heaps.is_empty() {
            writeln!(out, "  heaps [shape=note, label={}];", quoted(self.heaps.iter().cloned()))?;
        }
        // Checked or not, a proof is read only if its depths start at 1 and rise by at most 1.
        let mut path = vec![0];
        for (number, (fact, part)) in (1_usize..).zip(&self.facts) {
            let label = quoted(drawn(game, part).into_iter().chain([statement(fact)]));
            let style = if fact.witness().is_some() { ", style=\"rounded,dashed\"" } else { "" };
            writeln!(out, "  fact{number} [label={label}{style}];")?;
            let (parent, label) = (path[fact.depth - 1], quoted([origin(fact)]));
            writeln!(out, "  fact{parent} -> fact{number} [label={label}];")?;
            path.truncate(fact.depth);
            path.push(number);
        }
        writeln!(out, "}}")
    }
}

/// Where a fact's part comes from.
pub fn origin(fact: &Fact) -> String {
    match fact.depth {
        1 => format!("part {}", fact.part),
        _ => format!("after {}, part {}", short(&fact.label), fact.part),
    }
}

fn statement(fact: &Fact) -> String {
    match fact.witness() {
        None => format!("has nimber {}", fact.nimber),
        Some(witness) => {
            format!("does not have nimber {}: the move {} reaches it", fact.nimber, short(witness))
        }
    }
}

/// A part's drawing and its text. Parts do not keep their places in the whole position, so each is
/// drawn in a frame of its own.
pub fn drawn(game: Option<&AnyGame>, part: &Option<AnyPosition>) -> Vec<String> {
    const LENGTH: usize = 160;
    let Some((game, part)) = game.zip(part.as_ref()) else { return Vec::new() };
    let view = game.view(part);
    let picture = Frame::around([view.clone()].into_iter()).map(|frame| frame.draw(&view, None));
    picture.into_iter().chain(words::position(game, part).map(|text| cut(&text, LENGTH))).collect()
}
