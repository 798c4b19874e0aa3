//! A script's answers, checked and kept: each position and each label once.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};
use strategic_core::Score;
use strategic_core::limits::MAX_POINTS;

use super::bytes::{Head, PASS, take};
use super::value::Checked;
use crate::explicit::MAX_SCORE;
use crate::label::{Label, Labels};
use crate::rules::Edge;

/// The most that is kept of what a script has said.
const MAX_KEPT: usize = 4 << 30;
/// The most bytes in a label.
const MAX_LABEL: usize = 1 << 16;
/// As many as the largest graph has. Each compound around the script keeps its own copy of them.
const MAX_PARTS: usize = 1024;

/// Integers from 0 up to this are small.
const MAX_SMALL: i64 = 1 << 20;

/// What the script has said of a position.
#[derive(Default)]
pub(super) struct Said {
    /// In a partizan game, these are Left's moves, and `right` has Right's.
    pub(super) moves: Option<Arc<[Edge]>>,
    pub(super) right: Option<Arc<[Edge]>>,
    pub(super) score: Option<Score>,
    pub(super) parts: Option<Arc<[u32]>>,
    pub(super) canonical: Option<u32>,
    pub(super) text: Option<Label>,
    /// Whether any of it came by the [quick](super::quick) way.
    pub(super) is_quick: bool,
}

/// What becomes of a move's `points` and `again`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Extras {
    /// The script's text has neither word, so they are not even looked for.
    #[default]
    Absent,
    /// The script is of format 1.
    Ignored,
    /// The script is impartial or partizan.
    Refused,
    Counted,
}

/// The positions and labels so far.
#[derive(Default)]
pub(super) struct Interned {
    pub(super) extras: Extras,
    /// Whether a move has had an extra that was ignored.
    pub(super) has_ignored: bool,
    pub(super) said: Vec<Said>,
    /// All the positions, one after another, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<u32>,
    numbers: HashTable<u32>,
    /// One more than the number of each position that is a small integer, or 0. This spares a hash.
    small: Vec<u32>,
    hasher: DefaultHashBuilder,
    labels: Labels,
    /// The bytes of the lists of moves, which can be forgotten, and of the rest.
    listed: usize,
    kept: usize,
    edges: Vec<Edge>,
}

#[inline]
fn bytes_of<'b>(bytes: &'b [u8], ends: &[u32], number: u32) -> &'b [u8] {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &bytes[start as usize..ends[number as usize] as usize]
}

impl Interned {
    #[inline]
    pub(super) fn bytes(&self, position: u32) -> &[u8] {
        bytes_of(&self.bytes, &self.ends, position)
    }

    fn keep(&mut self, bytes: usize) -> Checked<()> {
        self.kept += bytes;
        match self.listed + self.kept + self.labels.bytes {
            ..MAX_KEPT => Ok(()),
            _ => {
                Err(format!("the script's answers fill {} GiB, which is the limit", MAX_KEPT >> 30))
            }
        }
    }

    /// Forgets every list of moves if they take over so many bytes. Positions keep their numbers.
    #[inline]
    pub(super) fn keep_moves_within(&mut self, bytes: usize) {
        // Forgetting takes a pass over the positions, so it must be worth as much.
        if self.listed > bytes.clamp(1 << 20, MAX_KEPT / 2).max(16 * self.said.len()) {
            self.said.iter_mut().for_each(|said| (said.moves, said.right) = (None, None));
            self.listed = 0;
        }
    }

    #[inline]
    fn find(&self, position: &[u8]) -> Option<u32> {
        let hash = self.hasher.hash_one(position);
        self.numbers.find(hash, |&number| self.bytes(number) == position).copied()
    }

    #[inline]
    pub(super) fn position(&mut self, position: &[u8]) -> Checked<u32> {
        self.find(position).map_or_else(|| self.add(position), Ok)
    }

    /// Takes a position from an answer.
    #[inline(always)]
    fn next_position(&mut self, answer: &mut &[u8]) -> Checked<u32> {
        let mut rest = *answer;
        let Head::Integer(integer @ 0..MAX_SMALL) = Head::read(&mut rest) else {
            return self.position(take(answer));
        };
        let (index, all) = (integer as usize, std::mem::replace(answer, rest));
        if self.small.get(index).is_none_or(|&number| number == 0) {
            self.small.resize(self.small.len().max(index + 1), 0);
            self.small[index] = self.position(&all[..all.len() - rest.len()])? + 1;
        }
        Ok(self.small[index] - 1)
    }

    fn add(&mut self, position: &[u8]) -> Checked<u32> {
        self.keep(position.len() + size_of::<Said>() + 16)?;
        let Self { said, bytes, ends, numbers, hasher, .. } = self;
        let number = said.len() as u32;
        said.push(Said::default());
        bytes.extend_from_slice(position);
        ends.push(bytes.len() as u32);
        let hash = |&number: &u32| hasher.hash_one(bytes_of(bytes, ends, number));
        numbers.insert_unique(hash(&number), number, hash);
        Ok(number)
    }

    /// The position after the pass, if the player to move here must make one.
    #[inline]
    pub(super) fn after_pass(&self, position: u32) -> Option<u32> {
        self.find(self.bytes(position).strip_prefix(&[PASS])?)
    }

    #[inline(always)]
    pub(super) fn label(&mut self, what: &str, value: Head<'_>) -> Checked<Label> {
        match value {
            Head::Integer(integer) => Ok(Label::Integer(integer)),
            Head::String(text) if text.len() > MAX_LABEL => {
                Err(format!("{what} has over {MAX_LABEL} bytes, which is the limit"))
            }
            Head::String(text) => Ok(self
                .labels
                .intern(str::from_utf8(text).map_err(|_| format!("{what} is not UTF-8"))?)),
            other => {
                Err(format!("{what} must be a string or an integer, not {}", other.described()))
            }
        }
    }

    pub(super) fn score(&mut self, mut answer: &[u8]) -> Checked<Score> {
        match Head::read(&mut answer) {
            Head::Integer(score) if score.unsigned_abs() <= MAX_SCORE => Ok(Score::new(score)),
            other => {
                Err(format!("it must return an integer within ±2^62, not {}", other.described()))
            }
        }
    }

    pub(super) fn parts(&mut self, mut answer: &[u8]) -> Checked<Arc<[u32]>> {
        let mut parts = Vec::new();
        while !answer.is_empty() {
            if parts.len() == MAX_PARTS {
                return Err(format!("it returned over {MAX_PARTS} parts, which is the limit"));
            }
            parts.push(self.next_position(&mut answer)?);
        }
        self.keep(size_of_val(&parts[..])).map(|()| parts.into())
    }

    pub(super) fn moves(&mut self, mut answer: &[u8]) -> Checked<Arc<[Edge]>> {
        self.edges.clear();
        while !answer.is_empty() {
            let rank = self.edges.len() as u32;
            let edge =
                self.edge(rank, &mut answer).map_err(|it| format!("in move {}, {it}", rank + 1))?;
            self.edges.push(edge);
        }
        self.listed += size_of_val(&self.edges[..]) + 32;
        self.keep(0)?;
        Ok(self.edges.drain(..).collect())
    }

    #[inline(always)]
    fn edge(&mut self, rank: u32, answer: &mut &[u8]) -> Checked<Edge> {
        let (label, mut to) =
            (self.label("`move`", Head::read(answer))?, self.next_position(answer)?);
        let (points, again) = match self.extras {
            Extras::Absent => (0, false),
            _ => self.points_and_again(Head::read(answer), Head::read(answer))?,
        };
        if again {
            to = self.position(&[&[PASS], self.bytes(to)].concat())?;
        }
        Ok(Edge { rank, to, points: Score::new(points), label })
    }

    fn points_and_again(&mut self, points: Head<'_>, again: Head<'_>) -> Checked<(i64, bool)> {
        if self.extras == Extras::Ignored {
            self.has_ignored |= !matches!((points, again), (Head::Nil, Head::Nil));
            return Ok((0, false));
        }
        let points = match points {
            Head::Nil => 0,
            Head::Integer(points) if points.unsigned_abs() <= MAX_POINTS => points,
            other => {
                return Err(format!(
                    "`points` must be an integer within ±2^60, not {}",
                    other.described()
                ));
            }
        };
        let again = match again {
            Head::Nil => false,
            Head::Boolean(again) => again,
            other => {
                return Err(format!("`again` must be true or false, not {}", other.described()));
            }
        };
        if self.extras == Extras::Refused && (points != 0 || again) {
            return Err("an impartial or a partizan game has no `points` and no `again`".to_owned());
        }
        Ok((points, again))
    }
}
