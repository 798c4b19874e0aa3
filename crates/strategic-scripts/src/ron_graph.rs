//! A game as a graph in RON: `(start: "a", positions: {"a": (moves: [("left", "b")]), "b": ()})`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use ron::extensions::Extensions;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strategic_core::limits::MAX_POINTS;
use strategic_core::text::{clipped, quoted};
use strategic_core::{Error, ErrorKind, Place, Result, Score, Watchdog};

use crate::explicit::{Explicit, MAX_SCORE, Name, Node};
use crate::label::Labels;
use crate::rules::{BEFORE_PASS, Edge, Read, Traits};

const HELP: &str =
    r#"write it like `(start: "a", positions: {"a": (moves: [("left", "b")]), "b": (score: 0)})`"#;

thread_local! {
    /// The limits of the reading that is going on, and the one that has ended it. A derived
    /// `Deserialize` takes no arguments.
    static LIMITS: RefCell<(Watchdog, Option<Error>)> = RefCell::default();
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Game {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    format: Option<u64>,
    start: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    impartial: Option<bool>,
    #[serde(deserialize_with = "distinct")]
    positions: BTreeMap<String, Position>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Position {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
}

/// `(LABEL, TO)`, or in format 2, `(label: LABEL, to: TO, points: 3, again: true)`.
#[derive(Deserialize, Serialize)]
#[serde(remote = "Self", deny_unknown_fields)]
struct Move {
    label: String,
    to: String,
    #[serde(default)]
    points: i64,
    #[serde(default)]
    again: bool,
}

impl Move {
    fn is_plain(&self) -> bool {
        self.points == 0 && !self.again
    }
}

impl Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self.is_plain() {
            true => (&self.label, &self.to).serialize(output),
            false => Self::serialize(self, output),
        }
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Move;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a move: its label, and the position that it leads to")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Move, A::Error> {
                let (label, to) = Deserialize::deserialize(SeqAccessDeserializer::new(pair))?;
                Ok(Move { label, to, points: 0, again: false })
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Move, A::Error> {
                Move::deserialize(MapAccessDeserializer::new(fields))
            }
        }
        input.deserialize_any(Either)
    }
}

/// ron lets the last of two equal keys win, which would lose a position silently.
fn distinct<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, Position>, D::Error> {
    struct Distinct;
    impl<'de> Visitor<'de> for Distinct {
        type Value = BTreeMap<String, Position>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from names to positions")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut positions = BTreeMap::new();
            while let Some(name) = map.next_key::<String>()? {
                let refuse =
                    |what| de::Error::custom(format!("the position `{}` {what}", clipped(&name)));
                let has_stopped = LIMITS.with_borrow_mut(|(watchdog, limit)| {
                    *limit = watchdog.poll(positions.len() as u64).err();
                    limit.is_some()
                });
                if has_stopped {
                    return Err(refuse("is past a limit"));
                }
                if positions.contains_key(&name) {
                    return Err(refuse("is listed twice"));
                }
                let position: Position = map.next_value()?;
                if position.score.is_some_and(|score| score.unsigned_abs() > MAX_SCORE) {
                    return Err(refuse("has a score beyond ±2^62, which is the limit"));
                }
                if position.moves.iter().flatten().any(|mv| mv.points.unsigned_abs() > MAX_POINTS) {
                    return Err(refuse("has a move with points beyond ±2^60, which is the limit"));
                }
                positions.insert(name, position);
            }
            Ok(positions)
        }
    }
    input.deserialize_map(Distinct)
}

#[inline] // So that only a program that parses games compiles the readers.
pub(super) fn read(text: &str, watchdog: &Watchdog) -> Result<Read> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    LIMITS.set((watchdog.clone(), None));
    let (game, (_, limit)) = (options.from_str(text), LIMITS.take());
    let game: Game = game.map_err(|error| limit.unwrap_or_else(|| malformed(text, &error)))?;
    let is_impartial = game.impartial == Some(true);
    if let Some(format) = game.format.filter(|format| !(1..=2).contains(format)) {
        let cause = format!("the graph is in format {format}, and this program reads 1 and 2");
        return Err(Error::new(ErrorKind::Input, cause).with_help("upgrade strategic"));
    }
    let has_points = game.format == Some(2) && !is_impartial;
    let others = game.positions.keys().filter(|&name| *name != game.start);
    let names = [&game.start].into_iter().chain(others).collect_vec();
    let numbers: HashMap<&String, u32> = names.iter().copied().zip(0..).collect();
    // Places are not kept, so an error about a name points to where that is last spelled.
    let refuse = |name: &str, cause: &str, help: &str| {
        let error =
            Error::new(ErrorKind::Input, format!("the position `{}` {cause}", clipped(name)));
        let place = text.rfind(&quoted(name)).map(|offset| Place::in_text(text, offset));
        place.into_iter().fold(error.with_help(help), Error::at)
    };
    let missing = |name: &str| refuse(name, "is not listed", "add it to `positions`");
    // The positions that a move with `again` leads to, each after a node of its own with a pass.
    let (mut labels, mut passes) = (Labels::default(), HashMap::new());
    let node = |(&name, number): (&&String, u64)| {
        watchdog.poll(number)?;
        let Position { moves, score } = game.positions.get(name).ok_or_else(|| missing(name))?;
        let edge = |(mv, rank): (&Move, u32)| {
            if !has_points && !mv.is_plain() {
                let help = if is_impartial { "leave out `impartial`" } else { "add `format: 2`" };
                return Err(refuse(name, "has a move with `points` or `again`", help));
            }
            let (to, fresh) = (*numbers.get(&mv.to).ok_or_else(|| missing(&mv.to))?, passes.len());
            let to = if mv.again {
                *passes.entry(to).or_insert((names.len() + fresh) as u32)
            } else {
                to
            };
            Ok(Edge { rank, to, points: Score::new(mv.points), label: labels.intern(&mv.label) })
        };
        let moves: Vec<_> = moves.iter().flatten().zip(0..).map(edge).collect::<Result<_>>()?;
        let score = score.map_or(Score::LOSS, Score::new);
        if is_impartial && moves.is_empty() && score != Score::LOSS {
            let cause = "is an end but not a loss, so the game is not impartial";
            return Err(refuse(name, cause, "leave out `impartial`"));
        }
        Ok(Node { name: Name::Text(name[..].into()), moves: moves.into(), score })
    };
    let mut nodes: Vec<_> = names.iter().zip(1..).map(node).try_collect()?;
    nodes.extend(passes.into_iter().sorted_by_key(|&(_, pass)| pass).map(|(to, _)| Node {
        name: Name::Text(format!("{}{BEFORE_PASS}", names[to as usize]).into()),
        moves: Edge::pass(to),
        score: Score::LOSS,
    }));
    let rules = Explicit { nodes, payoff: Box::new(|score| score.get().to_string()) };
    let traits = rules.traits();
    let source = options.to_string(&game).expect("strings and numbers can be written");
    Ok(Read {
        start: 0,
        rules: Arc::new(rules),
        traits: Traits { is_impartial, has_points, ..traits },
        source,
    })
}

fn malformed(text: &str, error: &ron::error::SpannedError) -> Error {
    if text.trim_start().starts_with("Proof") {
        let error = Error::new(ErrorKind::Input, "this is a proof, and not a game");
        return error.with_help("check it with `strategic verify`");
    }
    let ron::error::Position { line, col } = error.span.start;
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let before: usize = text[line_start..].chars().take(col - 1).map(char::len_utf8).sum();
    let cause: String = error.code.to_string().chars().take(200).collect();
    Error::new(ErrorKind::Input, cause)
        .with_help(HELP)
        .at(Place::in_text(text, line_start + before))
}
