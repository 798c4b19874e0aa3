//! Lines of JSON: one object each, with its fields in the order that they are given.

use std::fmt::Display;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::words::Findings;
use crate::{AnyGame, Error, ErrorKind, Outcome, Output, Result, Value, View};

/// The most skittles that one position may list.
const MAX_SKITTLES: u64 = 4_000_000;

/// An object being put together: its fields so far, without the braces.
#[derive(Default)]
#[must_use]
pub struct Line(Vec<String>);

/// One strategy's plays, which can be walked more than once and need never be held together.
pub(crate) trait Plays {
    /// A move in a play.
    type Step;

    fn for_each(&self, visit: impl FnMut(&[&Self::Step]) -> Result<()>) -> Result<()>;

    fn label<'s>(&self, step: &'s Self::Step) -> &'s str;

    /// The position after the move, if it is known.
    fn view(&self, step: &Self::Step) -> Option<View>;
}

impl Line {
    /// An object with no fields.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a field.
    pub fn field(mut self, name: &str, value: impl Serialize) -> Self {
        self.0.push(format!("\"{name}\":{}", encode(value)));
        self
    }

    /// Adds a string. Counts are strings too, since they may be too large for a reader's numbers.
    pub fn text(self, name: &str, value: impl Display) -> Self {
        self.field(name, value.to_string())
    }

    /// Adds the game's name, and what was read if it is on graphs from files.
    pub fn game(self, game: &AnyGame) -> Self {
        let (line, graphs) = (self.text("game", game), game.file_graphs());
        let Some(first) = graphs.first() else { return line };
        let line = line.field("vertices", graphs.iter().map(|graph| graph.vertices).sum::<usize>());
        let line = line.field("edges", graphs.iter().map(|graph| graph.edges).sum::<usize>());
        line.field("graph_format", first.format.name())
    }

    /// Adds the first player's outcome, or null if that is left open.
    pub fn outcome(self, outcome: Option<Outcome>) -> Self {
        self.field("outcome", outcome.map(|outcome| outcome.to_string()))
    }

    /// Adds what stands for the outcome in a puzzle: whether a win is sure, and the fewest rounds.
    pub fn sure_win(self, sure_win: Option<bool>, rounds: Option<u32>) -> Self {
        self.field("sure_win", sure_win).field("rounds", rounds)
    }

    /// Adds the outcome and the value, or for a puzzle what stands for them.
    pub fn findings(self, game: &AnyGame, found: Findings) -> Self {
        match game.is_puzzle() {
            true => self.sure_win(found.sure_win(), found.rounds),
            false => self.outcome(found.outcome).field("value", found.value.map(Value::of(game))),
        }
    }

    /// Adds a position, or null if it is too large to list.
    pub fn position(self, name: &str, view: &View) -> Self {
        self.field(name, Position::within_size(view))
    }

    /// Writes the object and ends the line.
    pub fn write(self, out: &mut Output<'_>) -> Result<()> {
        writeln!(out, "{{{}}}", self.0.join(","))?;
        out.send()
    }

    /// Writes the object, then streams the fields `moves` and `plays`. After those, `more` may
    /// write further fields, each with a comma before it.
    pub(crate) fn write_with<P: Plays>(
        self,
        plays: &P,
        out: &mut Output<'_>,
        more: impl FnOnce(&mut Output<'_>) -> Result<()>,
    ) -> Result<()> {
        write!(out, "{{{},\"moves\":", self.0.join(","))?;
        write_plays(plays, out, |step| Ok(encode(plays.label(step))))?;
        write!(out, ",\"plays\":")?;
        write_plays(plays, out, |step| {
            let view = plays.view(step);
            view.as_ref().map_or(Ok(()), check_size)?;
            Ok(encode(view.as_ref().map(Position)))
        })?;
        more(out)?;
        writeln!(out, "}}")?;
        out.send()
    }
}

/// A value as JSON.
pub fn encode(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}

/// A position as JSON, or null if it is too large to list.
pub fn position(view: &View) -> String {
    encode(Position::within_size(view))
}

fn write_plays<P: Plays>(
    plays: &P,
    out: &mut Output<'_>,
    item: impl Fn(&P::Step) -> Result<String>,
) -> Result<()> {
    let mut comma = "";
    write!(out, "[")?;
    plays.for_each(|play| {
        write!(out, "{}[", std::mem::replace(&mut comma, ","))?;
        for (i, step) in play.iter().enumerate() {
            write!(out, "{}{}", if i == 0 { "" } else { "," }, item(step)?)?;
        }
        write!(out, "]")
    })?;
    write!(out, "]")
}

fn check_size(view: &View) -> Result<()> {
    fn skittles(view: &View) -> u64 {
        match view {
            View::Skittles { runs, .. } => runs.iter().map(|&(_, length)| length).sum(),
            View::Sum(views) => views.iter().map(skittles).fold(0, u64::saturating_add),
            View::Sequence { view, .. } => skittles(view),
            _ => 0,
        }
    }
    if skittles(view) <= MAX_SKITTLES {
        return Ok(());
    }
    let cause =
        format!("a position has over {MAX_SKITTLES} skittles to list in JSON, which is the limit");
    Err(Error::new(ErrorKind::Limit, cause)
        .with_help("ask for text, which gives ranges, and not JSON"))
}

struct Position<'v>(&'v View);

impl<'v> Position<'v> {
    fn within_size(view: &'v View) -> Option<Self> {
        check_size(view).ok().map(|()| Self(view))
    }
}

impl Serialize for Position<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            View::Heaps(heaps) | View::Rows { sizes: heaps, .. } => heaps.serialize(serializer),
            View::Skittles { runs, .. } => serializer
                .collect_seq(runs.iter().flat_map(|&(first, length)| first..first + length)),
            View::Vertices(labels, _) => {
                serializer.collect_seq(labels.iter().map(|label| vertex(label)))
            }
            View::Board(rows)
            | View::Bar(rows)
            | View::Marks(rows)
            | View::Rack(rows)
            | View::Pieces(rows) => rows.serialize(serializer),
            View::Coloured(marks, graph) => {
                let with = |mark| {
                    Vec::from_iter(
                        marks.match_indices(mark).map(|(i, _)| vertex(&graph.labels()[i])),
                    )
                };
                serializer.collect_map([("left", with('X')), ("right", with('O'))])
            }
            View::Branches(edges) => serializer.collect_seq(
                (1..).zip(edges).filter(|(_, edge)| edge.stands).map(|(number, _)| number),
            ),
            View::Text(text) | View::Cards { text, .. } | View::Guest { text, .. } => {
                text.serialize(serializer)
            }
            View::Sum(views) => serializer.collect_seq(views.iter().map(Position)),
            View::Sequence { operand, view } => {
                let mut object = serializer.serialize_map(Some(2))?;
                object.serialize_entry("game", &(operand + 1))?;
                object.serialize_entry("position", &Position(view))?;
                object.end()
            }
        }
    }
}

/// A label is a number only if every reader of JSON would spell that number the same way again.
fn vertex(label: &str) -> serde_json::Value {
    let is_plain = |number: &i64| number.unsigned_abs() < 1 << 53 && number.to_string() == label;
    label.parse().ok().filter(is_plain).map_or_else(|| label.into(), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_skittles_are_refused_before_they_are_listed() {
        let row = |row| View::Skittles { row, runs: vec![(1, row)] };
        assert_eq!(check_size(&row(MAX_SKITTLES)), Ok(()));
        let sequence = View::Sequence { operand: 0, view: Box::new(row(MAX_SKITTLES + 1)) };
        for view in [sequence, View::Sum(vec![row(u64::MAX / 2); 3])] {
            assert_eq!(check_size(&view).unwrap_err().kind(), ErrorKind::Limit);
        }
    }

    #[test]
    fn only_plain_integers_become_numbers() {
        let labels = ["0", "-3", "007", "+1", "-0", "1.5", "9007199254740993", "a"];
        assert_eq!(
            encode(labels.map(vertex)),
            r#"[0,-3,"007","+1","-0","1.5","9007199254740993","a"]"#
        );
    }
}
