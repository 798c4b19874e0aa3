//! Splits the question "does the mover get at least v?", and asks it of the start until the value is known.

use itertools::Itertools;
use strategic_core::game::spelling::spell_all;
use strategic_core::game::{end_score, move_points};
use strategic_proof::format::{Citation, Claim, Leg, Mover};

use super::{Choice, Goal, Joint, MAX_MOVES, Plan, Question, ROOT, Shape, chance_of_failing};
use crate::{Game, Result, Score};

/// No question is about a larger score.
const MOST: i64 = (1 << 62) - 2;

impl Plan<'_> {
    pub(super) fn shape_by_moves(&mut self, class: usize) -> Result<Shape> {
        let (game, at, route) =
            (self.game, self.classes[class].at.clone(), self.route(class).clone());
        let moves = spell_all(game.moves(&at).take(MAX_MOVES + 1)).collect_vec();
        if moves.len() > MAX_MOVES || moves.is_empty() && class != ROOT {
            return Ok(Shape::Whole);
        }
        let (candidates, mut ranked) =
            (game.candidates(&at).take(MAX_MOVES).collect_vec(), Vec::new());
        for (label, mv) in moves {
            let option =
                self.class(game.play(&at, &mv), [&route[..], &[Leg::Move(label.clone())]].concat());
            let place = candidates.iter().position(|it| *it == mv);
            let choice =
                Choice { label, points: move_points(game, &at, &mv)?.get(), parts: vec![option] };
            ranked.push(((place.is_none(), self.classes[option].weight, place), choice));
        }
        Ok(Shape::Options(ranked.into_iter().sorted_by_key(|it| it.0).map(|it| it.1).collect()))
    }

    /// The least that a move is proved to get, with its lemma.
    fn floor(&self, choice: &Choice) -> Option<(i64, &Citation)> {
        let bound = |fact: &Citation| {
            if let Claim::AtMost(it) = fact.claim { Some(choice.points - it.get()) } else { None }
        };
        self.classes[choice.parts[0]]
            .facts
            .iter()
            .filter_map(|it| Some((bound(it)?, it)))
            .max_by_key(|it| it.0)
    }

    /// The most, likewise.
    fn ceiling(&self, choice: &Choice) -> Option<(i64, &Citation)> {
        let bound = |fact: &Citation| {
            if let Claim::AtLeast(it) = fact.claim { Some(choice.points - it.get()) } else { None }
        };
        self.classes[choice.parts[0]]
            .facts
            .iter()
            .filter_map(|it| Some((bound(it)?, it)))
            .min_by_key(|it| it.0)
    }

    /// The least and the most that the mover is proved to get.
    fn bounds(&self, choices: &[Choice]) -> (i64, i64) {
        let low = choices.iter().filter_map(|it| Some(self.floor(it)?.0)).max();
        let high = choices.iter().map(|it| self.ceiling(it).map_or(i64::MAX, |it| it.0)).max();
        (low.unwrap_or(i64::MIN), high.unwrap_or(i64::MAX))
    }

    /// The joint for a claim that those bounds prove.
    fn join(&self, choices: &[Choice], claim: Claim) -> Joint {
        let mut joint = Joint::new(claim);
        for (list, (owner, _)) in claim.obligations().into_iter().enumerate() {
            if list > 0 {
                joint.start_second_list();
            }
            let mover = Mover::starting(owner);
            let lemmas = choices.iter().filter_map(|it| {
                Some((it, if mover == Mover::S { self.floor(it)? } else { self.ceiling(it)? }))
            });
            let lemmas = if mover == Mover::S {
                Vec::from_iter(lemmas.max_by_key(|it| it.1.0))
            } else {
                lemmas.collect()
            };
            lemmas
                .into_iter()
                .for_each(|(choice, (_, lemma))| joint.add_move(mover, &choice.label, lemma));
        }
        joint
    }

    pub(super) fn pursue_bound(
        &mut self,
        choices: &[Choice],
        least: i64,
        chance: f64,
    ) -> Option<Joint> {
        let (low, high) = self.bounds(choices);
        if low >= least || high < least {
            let claim = if low >= least {
                Claim::AtLeast(Score::new(least))
            } else {
                Claim::AtMost(Score::new(least - 1))
            };
            return Some(self.join(choices, claim));
        }
        let open = choices
            .iter()
            .filter(|it| self.ceiling(it).is_none_or(|it| it.0 >= least))
            .collect_vec();
        for (earlier, choice) in open.iter().enumerate() {
            let question = Question::Reaches((choice.points - least + 1).clamp(-MOST, MOST + 1));
            let chance = chance * chance_of_failing(earlier, choices.len() - open.len());
            self.pursue(Goal { class: choice.parts[0], question }, chance);
        }
        None
    }

    pub(super) fn pursue_value(&mut self) -> Result<()> {
        let (game, Shape::Options(choices)) = (self.game, self.classes[ROOT].shape.clone()) else {
            unreachable!("the start is split")
        };
        let (low, high) = match choices.is_empty() {
            true => end_score(game, &game.start()).map(|it| (it.get(), it.get()))?,
            false => self.bounds(&choices),
        };
        let is_plain = game.max_score().is_none()
            && !game.declares_points()
            && (low, high) != (0, 0)
            && low >= -1
            && high <= 1;
        let claim = match (self.is_outcome_only || is_plain && low == high, low, high) {
            (true, 1.., _) => Claim::Win,
            (true, _, ..0) => Claim::Loss,
            _ if low == high => Claim::exactly(Score::new(low)),
            _ => {
                let most = game.max_score().map_or(MOST, |it| it.get().min(MOST));
                self.pursue_bound(&choices, next_question(low, high, most), 1.0);
                return Ok(());
            }
        };
        self.joints.push((ROOT, self.join(&choices, claim)));
        Ok(())
    }
}

/// What to ask of a value within these proved bounds, whose size is at most `most`. The questions settle who wins
/// first, and then move away from 0 by doubling. The last may only prove what `most` says.
fn next_question(low: i64, high: i64, most: i64) -> i64 {
    let (from, to) = (low.max(-most), high.min(most));
    match (from, to) {
        _ if from >= to && low < from => from,
        _ if from >= to => to + 1,
        (..1, 1..) => 1,
        (1.., _) => (2 * from).min(from.midpoint(to) + 1),
        _ => (2 * to).max((from + to).div_euclid(2) + 1),
    }
}
