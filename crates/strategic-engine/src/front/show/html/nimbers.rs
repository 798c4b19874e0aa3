//! The reasons of a `nimbers` proof.
//!
//! The file names a move only where it leads to a new fact. Here every move is played again, and the parts
//! that it leaves are looked up among the facts, as the checker did.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::game::spelling::{find, readable, spell_all};
use strategic_core::game::{parts_of, single_heaps};
use strategic_solve::Class;

use super::reasons::{Groups, Line, MAX_AT_ONCE, Part, Reason, Source, family, left_out};
use crate::show::facts::Facts;
use crate::words::short;
use crate::{AnyGame, AnyPosition, Game, Solver, Viewable};

pub const TERMS: &str = "The nimber of a position is the least number that is not the nimber of any position one \
    move away. The player to move loses just when it is 0. If a position falls into separate parts, its nimber \
    is the XOR of theirs, which is their sum in binary with no carrying.";

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Claim {
    Start,
    Fact(usize),
    /// Heaps with their nimber, which the proof lists or a theorem gives.
    Heaps(AnyPosition, u64),
}

pub struct Nimbers<'n> {
    facts: &'n Facts,
    family: Vec<(Option<usize>, usize)>,
    /// The rules, with a solver that is asked only about heaps.
    rules: Option<(&'n AnyGame, &'n Solver<'n, AnyGame>)>,
    by_class: HashMap<Class<AnyPosition>, Vec<usize>>,
    /// The first heaps of each class that were asked about, with their nimber.
    heaps: HashMap<Class<AnyPosition>, Option<(AnyPosition, u64)>>,
}

/// What is known of a part: its nimber or a nimber that it lacks, and the claim that says so.
type Known = (u64, Claim);

impl<'n> Nimbers<'n> {
    pub fn new(facts: &'n Facts, rules: Option<(&'n AnyGame, &'n Solver<'n, AnyGame>)>) -> Self {
        let mut by_class: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (_, part)) in facts.facts.iter().enumerate() {
            let Some(((game, _), part)) = rules.zip(part.as_ref()) else { break };
            by_class.entry(Class::of(game, part)).or_default().push(index);
        }
        let family = family(facts.facts.iter().map(|(fact, _)| fact.depth));
        Self { facts, family, rules, by_class, heaps: HashMap::new() }
    }

    /// The claim to begin with. A start that is its own only part needs no claim of its own.
    pub fn first(&mut self) -> Claim {
        let Some((game, _)) = self.rules else { return Claim::Start };
        let (start, lacked) = (game.start(), (!self.facts.has).then_some(self.facts.claim));
        let is_whole = parts_of(game, self.facts.revision, &start) == [start.clone()];
        let known = self.known(&start, lacked, usize::MAX).filter(|_| is_whole);
        known.map_or(Claim::Start, |(_, claim)| claim)
    }

    /// Whether the facts give this position nimber 0.
    pub fn is_lost(&mut self, at: &AnyPosition) -> bool {
        let parts =
            self.rules.map(|(game, _)| parts_of(game, self.facts.revision, at)).unwrap_or_default();
        parts.iter().try_fold(0, |sum, part| Some(sum ^ self.known(part, None, usize::MAX)?.0))
            == Some(0)
    }

    /// A part's nimber or, with `lacked`, that it lacks that one. Only the facts before `end` count.
    fn known(&mut self, part: &AnyPosition, lacked: Option<u64>, end: usize) -> Option<Known> {
        let ((game, solver), facts) = (self.rules?, &self.facts.facts);
        let class = Class::of(game, part);
        let says_it = |&index: &usize| {
            let fact = &facts[index].0;
            index < end && fact.witness().map(|_| fact.nimber) == lacked
        };
        let found = self.by_class.get(&class).into_iter().flatten().copied().filter(says_it);
        if let Some(index) = found.min_by_key(|&index| facts[index].1.as_ref() != Some(part)) {
            return Some((facts[index].0.nimber, Claim::Fact(index)));
        }
        single_heaps(game.heaps(part)).filter(|_| lacked.is_none())?;
        let solve =
            || Some((part.clone(), strategic_solve::evaluate(&solver.0, part).ok()?.nimber()?));
        let (first, nimber) = self.heaps.entry(class).or_insert_with(solve).clone()?;
        Some((nimber, Claim::Heaps(first, nimber)))
    }

    fn position(&self, claim: &Claim) -> Option<AnyPosition> {
        match claim {
            Claim::Start => self.rules.map(|(game, _)| game.start()),
            Claim::Fact(index) => self.facts.facts[*index].1.clone(),
            Claim::Heaps(at, _) => Some(at.clone()),
        }
    }

    pub fn explain(&mut self, claim: &Claim) -> Reason<Claim> {
        let facts = self.facts;
        let (nimber, witness, index) = match *claim {
            Claim::Start => (facts.claim, None, None),
            Claim::Fact(index) => {
                (facts.facts[index].0.nimber, facts.facts[index].0.witness(), Some(index))
            }
            Claim::Heaps(_, nimber) => (nimber, None, None),
        };
        let has = witness.is_none() && (facts.has || *claim != Claim::Start);
        let at = self.position(claim);
        let is_start = *claim == Claim::Start || at == self.position(&Claim::Start) && at.is_some();
        let subject = if is_start { "The start" } else { "This part" };
        let says =
            format!("{subject} {} nimber {nimber}.", if has { "has" } else { "does not have" });
        let Some(((game, _), at)) = self.rules.zip(at) else {
            return self.as_recorded(index, says);
        };
        let (because, groups) = match witness {
            _ if *claim == Claim::Start => {
                let because = match parts_of(game, facts.revision, &at).len() {
                    0 => "It has no part that matters.",
                    1 => "It has the same nimber as its one part.",
                    _ => "Its nimber is the XOR of the nimbers of its parts.",
                };
                let because = because.to_owned();
                (
                    because,
                    vec![(
                        "Its parts".to_owned(),
                        vec![self.line(game, None, &at, nimber, None).1],
                    )],
                )
            }
            Some(label) => {
                let because = format!(
                    "One move reaches nimber {nimber}, and a position never has the same nimber as one that is a \
                     move away. So the other moves do not matter."
                );
                let next = find(game.moves(&at), label).map(|mv| game.play(&at, &mv));
                let line = next.map(|next| self.line(game, Some(label), &next, nimber, index).1);
                (because, vec![("That move".to_owned(), Vec::from_iter(line))])
            }
            None => self.all_moves(game, &at, nimber, index),
        };
        Reason { view: Some(game.view(&at)), claim: says, because, groups }
    }

    fn all_moves(
        &mut self,
        game: &AnyGame,
        at: &AnyPosition,
        nimber: u64,
        index: Option<usize>,
    ) -> (String, Groups<Claim>) {
        let moves = spell_all(game.moves(at).take(MAX_AT_ONCE + 1)).collect_vec();
        let mut because = match nimber {
            _ if moves.is_empty() => "There is no move, so no nimber is reached.".to_owned(),
            0 => "No move reaches nimber 0.".to_owned(),
            _ => format!(
                "No move reaches nimber {nimber}, and some move reaches each smaller nimber."
            ),
        };
        if index.is_none() {
            because += " The proof gives the nimbers of heaps by a list or by a theorem, and not move by move.";
        }
        if moves.len() > MAX_AT_ONCE {
            because += &format!(" Only the first {MAX_AT_ONCE} moves are shown.");
        }
        let line = |(label, mv): &(String, _)| {
            self.line(game, Some(label), &game.play(at, mv), nimber, index)
        };
        let lines = moves
            .iter()
            .take(MAX_AT_ONCE)
            .map(line)
            .sorted_by_key(|line| line.0.unwrap_or(u64::MAX));
        let (mut smaller, mut others, mut last) = (Vec::new(), Vec::new(), None);
        for (reached, line) in lines {
            let is_witness = reached.is_some_and(|it| it < nimber)
                && std::mem::replace(&mut last, reached) != reached;
            if is_witness { &mut smaller } else { &mut others }.push(line);
        }
        let rest = if smaller.is_empty() { "Every move" } else { "Every other move" };
        (
            because,
            vec![("A move to each smaller nimber".to_owned(), smaller), (rest.to_owned(), others)],
        )
    }

    /// The nimber of a position, if the facts give it, and its line. Otherwise they rule out `nimber`.
    /// `above` is the fact whose part the move is made in.
    fn line(
        &mut self,
        game: &AnyGame,
        label: Option<&str>,
        at: &AnyPosition,
        nimber: u64,
        above: Option<usize>,
    ) -> (Option<u64>, Line<Claim>) {
        let parts = parts_of(game, self.facts.revision, at);
        let end = above.map_or(usize::MAX, |index| self.family[index].1);
        let known = parts.iter().map(|part| self.known(part, None, end)).collect_vec();
        let nimbers = known.iter().flatten().map(|known| known.0).collect_vec();
        let sum = nimbers.iter().fold(0, |sum, it| sum ^ it);
        let (reached, lacked) = ((nimbers.len() == parts.len()).then_some(sum), nimber ^ sum);
        let verb = if label.is_some() {
            ["reaches", "does not reach"]
        } else {
            ["The start has", "The start does not have"]
        };
        let says = match (reached, parts.len()) {
            (Some(_), 0 | 1) => format!("{} nimber {sum}.", verb[0]),
            (Some(_), _) => format!(
                "{} nimber {sum}, which is {}.",
                verb[0],
                short(&nimbers.iter().join(" XOR "))
            ),
            (None, 1) => format!("{} nimber {nimber}.", verb[1]),
            (None, _) => format!(
                "{} nimber {nimber}, since one part would need nimber {lacked} for that.",
                verb[1]
            ),
        };
        let count = |at| game.moves(at).take(MAX_AT_ONCE).count();
        let says = says + left_out(count(at), parts.iter().map(count).sum());
        let part = |(part, known): (&AnyPosition, Option<Known>)| {
            let worth = known
                .as_ref()
                .map_or(format!("not nimber {lacked}"), |it| format!("nimber {}", it.0));
            let claim = known.or_else(|| self.known(part, Some(lacked), end)).map(|known| known.1);
            let is_earlier = matches!(claim, Some(Claim::Fact(index))
                if self.family[index].0 != above || self.facts.facts[index].0.label != label.unwrap_or(""));
            let is_symmetric =
                claim.as_ref().is_some_and(|it| self.position(it).as_ref() != Some(part));
            Part {
                view: Some(game.view(part)),
                worth,
                claim,
                source: Source { is_earlier, is_symmetric, is_swapped: false },
            }
        };
        let step = label.map(|label| (readable(label).to_owned(), Some(game.view(at))));
        (reached, Line { step, says, parts: parts.iter().zip(known).map(part).collect() })
    }

    /// Without the rules, a reason is just the facts that are listed under it.
    fn as_recorded(&self, above: Option<usize>, claim: String) -> Reason<Claim> {
        let first = above.map_or(0, |index| index + 1);
        let below = std::iter::successors(Some(first), |&index| Some(self.family.get(index)?.1));
        let below =
            below.take_while(|&index| self.family.get(index).is_some_and(|it| it.0 == above));
        let line = |index: usize| {
            let fact = &self.facts.facts[index].0;
            let worth = format!(
                "{}nimber {}",
                if fact.witness().is_some() { "not " } else { "" },
                fact.nimber
            );
            let part = Part {
                view: None,
                worth,
                claim: Some(Claim::Fact(index)),
                source: Source::default(),
            };
            let step = above.map(|_| (readable(&fact.label).to_owned(), None));
            let says = format!(
                "{} part {}.",
                if above.is_some() { "leaves" } else { "The start has" },
                fact.part
            );
            Line { step, says, parts: vec![part] }
        };
        let because =
            "The rules are not built in, so only the moves that the proof names are shown."
                .to_owned();
        let groups =
            vec![("What the proof lists".to_owned(), below.take(MAX_AT_ONCE).map(line).collect())];
        Reason { view: None, claim, because, groups }
    }
}
