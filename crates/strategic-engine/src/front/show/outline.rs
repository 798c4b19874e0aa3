//! A proof's records in memory, linked so that they can be walked without recursion.
//!
//! Invariant: the entries are in preorder, entry 0 is the start, and an entry's descendants are
//! those between it and its `end`. A `See` points to an earlier entry that is a node.

use std::collections::HashMap;

use strategic_proof::check::Observer;
use strategic_proof::format::{Link, Mover, Record};

use crate::words::short;
use crate::{AnyPosition, AnyProof, Outcome, Player, Result, Score};

/// What is known of a position.
pub enum Reached {
    /// It was reached by the rules.
    Played(AnyPosition),
    /// The proof's own text for it, unchecked.
    Recorded(Box<str>),
    Unknown,
}

/// A move and the position that it reaches, or the start.
pub struct Entry {
    pub depth: usize,
    pub mover: Mover,
    pub label: Box<str>,
    pub link: Option<Link>,
    pub reached: Reached,
    /// What S gains by the move, and by all of the play that is written down to here.
    pub gain: Score,
    pub lead: i128,
    pub parent: usize,
    /// The entry whose moves are made from this position: itself, but for a `See`.
    pub node: usize,
    /// The entry after its last descendant.
    pub end: usize,
}

/// One player's strategy.
pub struct Outline {
    pub owner: Player,
    /// The score that it guarantees its owner.
    pub least: Score,
    pub entries: Vec<Entry>,
}

/// How a play ends.
#[derive(Clone, Copy)]
pub enum Ending {
    NoMove,
    /// It has come back to an earlier position.
    Cycle,
}

/// What S gains by the moves of a play.
pub fn lead(play: &[&Entry]) -> i128 {
    play.iter().map(|entry| i128::from(entry.gain.get())).sum()
}

impl Entry {
    /// Who moves and how, with the points that the mover collects.
    pub fn caption(&self) -> String {
        let points = if self.mover == Mover::S { self.gain } else { -self.gain }.get();
        let points = if points == 0 { String::new() } else { format!(" ({points:+})") };
        format!("{} {}{points}", self.mover, short(&self.label))
    }
}

impl Outline {
    /// The entry of the first move from an entry's position.
    pub fn first_move(&self, index: usize) -> Option<usize> {
        let node = self.entries[index].node;
        (node + 1 < self.entries[node].end).then_some(node + 1)
    }

    /// Whether the plays through an entry end there.
    pub fn is_end(&self, index: usize) -> bool {
        self.first_move(index).is_none()
    }

    /// The entry of the next move from the position that this one is made from.
    pub fn next_move(&self, index: usize) -> Option<usize> {
        let Entry { parent, end, .. } = self.entries[index];
        (index > 0 && end < self.entries[parent].end).then_some(end)
    }

    /// Visits the entries of each play in turn, following every `See`.
    pub fn for_each_play(
        &self,
        mut visit: impl FnMut(&[&Entry], Ending) -> Result<()>,
    ) -> Result<()> {
        let (mut indices, mut play) = (Vec::new(), Vec::new());
        let mut is_on_play = vec![false; self.entries.len()];
        let mut index = 0;
        loop {
            let entry = &self.entries[index];
            play.push(entry);
            if is_on_play[entry.node] {
                visit(&play[1..], Ending::Cycle)?;
            } else if let Some(first) = self.first_move(index) {
                is_on_play[entry.node] = true;
                indices.push(std::mem::replace(&mut index, first));
                continue;
            } else {
                visit(&play[1..], Ending::NoMove)?;
            }
            index = loop {
                play.pop();
                if let Some(next) = self.next_move(index) {
                    break next;
                }
                let Some(earlier) = indices.pop() else { return Ok(()) };
                is_on_play[self.entries[earlier].node] = false;
                index = earlier;
            };
        }
    }
}

/// The outlines of a proof that is being read.
pub struct Outlines(Vec<Draft>);

struct Draft {
    outline: Outline,
    /// The entries whose `end` is not known yet, one for each depth.
    open: Vec<usize>,
    /// The entry of each node number.
    nodes: HashMap<u64, usize>,
}

impl Outlines {
    /// An outline with no move yet for each strategy that the proof's claim needs.
    pub fn for_proof(proof: &AnyProof) -> Self {
        Self(match (proof.claimed_value(), proof.claim()) {
            (Some(value), _) => {
                vec![Draft::new(Player::First, value), Draft::new(Player::Second, -value)]
            }
            (None, Some(Outcome::Win)) => vec![Draft::new(Player::First, Score::WIN)],
            (None, _) => vec![Draft::new(Player::Second, Score::WIN)],
        })
    }

    /// Adds a record that the rules have not checked.
    pub fn recorded(&mut self, owner: Player, record: &Record) {
        let text = record.position.as_deref();
        self.add(
            owner,
            record,
            text.map_or(Reached::Unknown, |text| Reached::Recorded(text.into())),
            Score::DRAW,
        );
    }

    /// The outlines, with the game's start if that is known.
    pub fn finish(self, start: Option<&AnyPosition>) -> Vec<Outline> {
        let finish = |mut draft: Draft| {
            draft.close_until(0);
            draft.outline.entries[0].reached =
                start.cloned().map_or(Reached::Unknown, Reached::Played);
            draft.outline
        };
        self.0.into_iter().map(finish).collect()
    }

    fn add(&mut self, owner: Player, record: &Record, reached: Reached, gain: Score) {
        if let Some(draft) = self.0.iter_mut().find(|draft| draft.outline.owner == owner) {
            draft.add(record, reached, gain);
        }
    }
}

impl Observer<AnyPosition> for Outlines {
    fn record(&mut self, owner: Player, record: &Record, reached: &AnyPosition, gain: Score) {
        self.add(owner, record, Reached::Played(reached.clone()), gain);
    }
}

impl Draft {
    fn new(owner: Player, least: Score) -> Self {
        let start = Entry {
            depth: 0,
            mover: Mover::starting(owner).other(),
            label: Box::default(),
            link: None,
            reached: Reached::Unknown,
            gain: Score::DRAW,
            lead: 0,
            parent: 0,
            node: 0,
            end: 1,
        };
        let outline = Outline { owner, least, entries: vec![start] };
        Self { outline, open: vec![0], nodes: HashMap::from([(0, 0)]) }
    }

    fn close_until(&mut self, depth: usize) {
        let end = self.outline.entries.len();
        self.open.drain(depth..).for_each(|index| self.outline.entries[index].end = end);
    }

    /// Checked or not, a proof is read only if its depths start at 1 and rise by at most 1.
    fn add(
        &mut self,
        &Record { depth, mover, ref label, link, .. }: &Record,
        reached: Reached,
        gain: Score,
    ) {
        self.close_until(depth);
        let (index, parent) = (self.outline.entries.len(), self.open[depth - 1]);
        let node = match link {
            // In an unchecked proof it may lead nowhere, and then the play ends.
            Some(Link::See(number)) => self.nodes.get(&number).copied().unwrap_or(index),
            Some(Link::Node(number) | Link::Bound(number, _)) => {
                self.nodes.insert(number, index);
                index
            }
            Some(Link::Lemma(_)) | None => index,
        };
        let label = strategic_core::game::spelling::readable(label).into();
        self.outline.entries.push(Entry {
            depth,
            mover,
            label,
            link,
            reached,
            gain,
            lead: self.outline.entries[parent].lead + i128::from(gain.get()),
            parent,
            node,
            end: 0,
        });
        self.open.push(index);
    }
}
