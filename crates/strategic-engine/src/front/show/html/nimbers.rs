//! A `nimbers` proof for the page: each fact with its part, and with the moves that prove it.
//!
//! The file names such a move, a witness, only for a `Not`. A `Has` needs a move to each smaller
//! nimber, and those are found here from the facts that the checker has accepted.

use std::collections::HashMap;

use serde::Serialize;
use strategic_core::game::spelling::spell_all;
use strategic_core::game::{parts_of, single_heaps};
use strategic_solve::Class;

use super::pictures::Pictures;
use crate::show::facts::{Facts, origin};
use crate::words::{self, cut};
use crate::{AnyGame, AnyPosition, Game, Solver, Viewable, printable};

/// The most moves of one part that are looked through for witnesses.
const MAX_MOVES: usize = 10_000;

/// A part: its picture, its nimber, and the entry that proves that, or 0 if a theorem does. If the entry
/// is a `Not`, the part does not have that nimber.
#[derive(Serialize)]
struct Part(usize, String, usize);

/// A move, the nimber that it reaches, and the parts that it leaves.
#[derive(Serialize)]
struct Witness(String, String, Vec<Part>);

/// A list for each field. Entry 0 is the start, and the facts follow in preorder.
#[derive(Default, Serialize)]
pub struct Page {
    label: Vec<String>,
    end: Vec<usize>,
    picture: Vec<usize>,
    nimber: Vec<String>,
    /// For a `Not`, the move that the file names.
    refuted: Vec<Option<String>>,
    witnesses: Vec<Vec<Witness>>,
    /// Whether the start has its nimber. Otherwise the proof is that it has not.
    has: bool,
    /// The parts of the start.
    parts: Vec<Part>,
    heaps: Vec<String>,
}

struct Values<'a> {
    game: &'a AnyGame,
    revision: u32,
    /// It is asked only about heaps, whose nimbers the proof lists.
    solver: Solver<'a, AnyGame>,
    /// The nimber and the entry of each `Has`.
    proved: HashMap<Class<AnyPosition>, (u64, usize)>,
    found: HashMap<AnyPosition, Option<(u64, usize)>>,
}

impl Page {
    pub fn new(game: Option<&AnyGame>, facts: &Facts, pictures: &mut Pictures) -> Self {
        let (mut page, mut open) =
            (Self { heaps: facts.heaps.clone(), has: facts.has, ..Self::default() }, vec![0]);
        let mut values = game.map(|game| Values::new(game, facts));
        let start = game.map(Game::start);
        let rest = facts.facts.iter().map(|(fact, part)| (Some(fact), part));
        for (entry, (fact, part)) in [(None, &start)].into_iter().chain(rest).enumerate() {
            let (nimber, refuted) =
                fact.map_or((facts.claim, None), |fact| (fact.nimber, fact.witness()));
            if let Some(fact) = fact {
                open.drain(fact.depth..).for_each(|closed: usize| page.end[closed] = entry);
                open.push(entry);
            }
            page.label.push(fact.map_or_else(String::new, origin));
            page.end.push(facts.facts.len() + 1);
            page.picture.push(picture(game.zip(part.as_ref()), pictures));
            page.nimber.push(nimber.to_string());
            page.refuted.push(refuted.map(|label| printable(label).into_owned()));
            let known = values.as_mut().zip(part.as_ref()).filter(|_| entry > 0 || facts.has);
            page.witnesses.push(known.map_or_else(Vec::new, |(values, part)| {
                values.witnesses(part, nimber, refuted, pictures)
            }));
        }
        if let Some((values, start)) = values.as_mut().zip(start.as_ref()) {
            let parts = values.parts(start).or_else(|| values.refuted_parts(start, facts));
            let parts = parts.unwrap_or_default();
            page.parts = values.drawn(parts, pictures);
        }
        page
    }
}

pub fn picture(part: Option<(&AnyGame, &AnyPosition)>, pictures: &mut Pictures) -> usize {
    let caption =
        part.and_then(|(game, part)| words::position(game, part)).map(|text| cut(&text, 160));
    pictures.number(part.map(|(game, part)| game.view(part)).as_ref(), caption)
}

/// A part, its nimber and its entry.
type Valued = (AnyPosition, u64, usize);

impl<'a> Values<'a> {
    fn new(game: &'a AnyGame, facts: &Facts) -> Self {
        let has =
            facts.facts.iter().enumerate().rev().filter(|(_, (fact, _))| fact.witness().is_none());
        let proved = has.filter_map(|(i, (fact, part))| {
            Some((Class::of(game, part.as_ref()?), (fact.nimber, i + 1)))
        });
        let (revision, solver) = (facts.revision, Solver::new(game));
        Self { game, revision, solver, proved: proved.collect(), found: HashMap::new() }
    }

    /// A position's parts, if the proof gives each a nimber.
    fn parts(&mut self, at: &AnyPosition) -> Option<Vec<Valued>> {
        parts_of(self.game, self.revision, at).into_iter().map(|part| self.valued(part)).collect()
    }

    /// The parts of a start that is shown not to have the claim, where one of them has only a `Not`.
    fn refuted_parts(&mut self, start: &AnyPosition, facts: &Facts) -> Option<Vec<Valued>> {
        let mut parts = parts_of(self.game, self.revision, start);
        let mut valued: Vec<_> = parts.iter().map(|part| self.valued(part.clone())).collect();
        let nimber = valued.iter().flatten().fold(facts.claim, |sum, (_, nimber, _)| sum ^ nimber);
        let open = valued.iter().position(Option::is_none)?;
        let class = Class::of(self.game, &parts[open]);
        let entry = facts.facts.iter().position(|(fact, part)| {
            fact.nimber == nimber
                && part.as_ref().is_some_and(|part| Class::of(self.game, part) == class)
        })?;
        valued[open] = Some((parts.swap_remove(open), nimber, entry + 1));
        valued.into_iter().collect()
    }

    fn valued(&mut self, part: AnyPosition) -> Option<Valued> {
        let found = self.found.entry(part.clone()).or_insert_with(|| {
            let as_heaps = || {
                single_heaps(self.game.heaps(&part))
                    .and_then(|_| self.solver.solve_at(&part).ok()?.nimber())
            };
            self.proved
                .get(&Class::of(self.game, &part))
                .copied()
                .or_else(|| Some((as_heaps()?, 0)))
        });
        found.map(|(nimber, entry)| (part, nimber, entry))
    }

    fn drawn(&self, parts: Vec<Valued>, pictures: &mut Pictures) -> Vec<Part> {
        let part = |(part, nimber, entry): Valued| {
            Part(picture(Some((self.game, &part)), pictures), nimber.to_string(), entry)
        };
        parts.into_iter().map(part).collect()
    }

    /// The move `refuting`, or else the first move to each nimber below `nimber`, ascending.
    fn witnesses(
        &mut self,
        at: &AnyPosition,
        nimber: u64,
        refuting: Option<&str>,
        pictures: &mut Pictures,
    ) -> Vec<Witness> {
        const MAX_WITNESSES: u64 = 64;
        let (game, mut found) = (self.game, std::collections::BTreeMap::new());
        let wanted =
            if refuting.is_some() { nimber..nimber + 1 } else { 0..nimber.min(MAX_WITNESSES) };
        let moves = spell_all(game.moves(at).take(MAX_MOVES));
        for (label, mv) in moves.filter(|(label, _)| refuting.is_none_or(|named| named == label)) {
            if found.len() as u64 == wanted.end - wanted.start {
                break;
            }
            let Some(parts) = self.parts(&game.play(at, &mv)) else { continue };
            let reached = parts.iter().fold(0, |sum, (_, nimber, _)| sum ^ nimber);
            if wanted.contains(&reached) {
                found.entry(reached).or_insert((label, parts));
            }
        }
        let witness = |(reached, (label, parts)): (u64, (String, _))| {
            Witness(
                printable(&label).into_owned(),
                reached.to_string(),
                self.drawn(parts, pictures),
            )
        };
        found.into_iter().map(witness).collect()
    }
}
