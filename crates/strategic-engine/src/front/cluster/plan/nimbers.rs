//! Splits a question about a nimber, as the search itself does: all of a sum's parts but the heaviest are solved,
//! and their XOR is folded into the question put to that one.

use itertools::Itertools;
use strategic_core::game::spelling::spell_all;
use strategic_proof::format::{Claim, Leg, Route};
use strategic_solve::has_cheap_question;

use super::{
    Choice, Class, Goal, Joint, MAX_MOVES, Plan, Question, ROOT, Shape, chance_of_failing,
};
use crate::{AnyPosition, Game};

/// A value is tried before those at most this far below it.
const NEAR: u64 = 3;

/// Whether some option has a value.
enum Reach<'c> {
    By(&'c Choice),
    None,
    /// These might, and all the others do not.
    Open(Vec<&'c Choice>),
}

impl Plan<'_> {
    fn parts(&self, at: &AnyPosition) -> Vec<AnyPosition> {
        let mut parts = Vec::new();
        self.game.revised_parts(self.game.parts_revision(), at, &mut parts);
        parts
    }

    /// The classes of the parts of the position at the end of a route, the heaviest last.
    fn classes_of(&mut self, parts: Vec<AnyPosition>, route: &Route) -> Vec<usize> {
        let each = parts
            .into_iter()
            .enumerate()
            .map(|(number, part)| self.class(part, [&route[..], &[Leg::Part(number)]].concat()));
        let mut classes = each.collect_vec();
        classes.sort_by_cached_key(|&it| {
            (has_cheap_question(self.game, &self.classes[it].at), self.classes[it].weight, it)
        });
        classes
    }

    pub(super) fn shape_by_parts(&mut self, class: usize) -> Shape {
        let (game, Class { at, route, .. }) = (self.game, &self.classes[class]);
        let (at, mut route, parts) = (at.clone(), route.clone(), self.parts(at));
        let part = match &parts[..] {
            _ if parts.len() > MAX_MOVES || class != ROOT && !has_cheap_question(game, &at) => {
                return Shape::Whole;
            }
            [only] if class != ROOT => only.clone(),
            _ => return Shape::Sum(self.classes_of(parts, &route).into()),
        };
        route.extend((part != at).then_some(Leg::Part(0)));
        let moves = spell_all(game.moves(&part).take(MAX_MOVES + 1)).collect_vec();
        if moves.len() > MAX_MOVES {
            return Shape::Whole;
        }
        let choices = moves.into_iter().map(|(label, mv)| {
            let route = [&route[..], &[Leg::Move(label.clone())]].concat();
            Choice {
                label,
                points: 0,
                parts: self.classes_of(self.parts(&game.play(&part, &mv)), &route),
            }
        });
        let mut choices = choices.unique_by(|choice| choice.parts.clone()).collect_vec();
        choices.sort_by_key(|choice| choice.parts.last().map(|&it| self.classes[it].weight));
        Shape::Options(choices.into())
    }

    /// The XOR of the parts whose nimbers are proved, and the other parts.
    fn solved(&self, parts: &[usize]) -> (u64, Vec<usize>) {
        let (mut sum, mut open) = (0, Vec::new());
        for &class in parts {
            match self
                .answer(Goal { class, question: Question::Nimber })
                .and_then(|it| it.claim.nimber())
            {
                Some((nimber, _)) => sum ^= nimber,
                None => open.push(class),
            }
        }
        (sum, open)
    }

    /// Whether a sum has this value, if that is proved.
    fn is(&self, parts: &[usize], value: u64) -> Option<bool> {
        match self.solved(parts) {
            (sum, open) if open.is_empty() => Some(sum == value),
            (sum, open) if open.len() == 1 => self
                .answer(Goal { class: open[0], question: Question::Is(sum ^ value) })
                .map(|_| false),
            _ => None,
        }
    }

    /// Cites what proves that.
    fn cite_sum(&self, joint: &mut Joint, parts: &[usize], value: u64) {
        let question = Question::Is(self.solved(parts).0 ^ value);
        for &class in parts {
            joint.cite(self.answer(Goal { class, question }).expect("the sum is settled"));
        }
    }

    /// Pursues whether a sum has a value, or with `None` its nimber.
    fn pursue_sum(&mut self, parts: &[usize], value: Option<u64>, chance: f64) {
        let (sum, open) = self.solved(parts);
        if let (Some(value), &[class]) = (value, &open[..]) {
            return self.pursue(Goal { class, question: Question::Is(sum ^ value) }, chance);
        }
        for &class in open.iter().rev().skip(value.iter().len()) {
            self.pursue(Goal { class, question: Question::Nimber }, chance);
        }
    }

    pub(super) fn pursue_parts(
        &mut self,
        parts: &[usize],
        question: Question,
        chance: f64,
    ) -> Option<Joint> {
        let (asked, (sum, open)) = (
            if let Question::Is(value) = question { Some(value) } else { None },
            self.solved(parts),
        );
        let (value, has) = match asked {
            Some(value) if self.is(parts, value) == Some(false) => (value, false),
            _ if open.is_empty() => (sum, true),
            _ => {
                self.pursue_sum(parts, asked, chance);
                return None;
            }
        };
        let mut joint = Joint::new(Claim::about_nimber(value, has));
        self.cite_sum(&mut joint, parts, value);
        Some(joint)
    }

    fn reach<'c>(&self, choices: &'c [Choice], value: u64) -> Reach<'c> {
        let mut open = Vec::new();
        for choice in choices {
            match self.is(&choice.parts, value) {
                Some(true) => return Reach::By(choice),
                Some(false) => {}
                None => open.push(choice),
            }
        }
        if open.is_empty() { Reach::None } else { Reach::Open(open) }
    }

    /// Pursues whether some option has a value. Returns the chance that none has.
    fn pursue_reach(&mut self, choices: &[Choice], value: u64, chance: f64) -> f64 {
        let Reach::Open(open) = self.reach(choices, value) else { return 1.0 };
        let failed = choices.len() - open.len();
        for (earlier, choice) in open.iter().enumerate() {
            self.pursue_sum(
                &choice.parts,
                Some(value),
                chance * chance_of_failing(earlier, failed),
            );
        }
        chance_of_failing(open.len(), failed)
    }

    pub(super) fn pursue_mex(
        &mut self,
        choices: &[Choice],
        question: Question,
        chance: f64,
    ) -> Option<Joint> {
        if let Question::Is(value) = question
            && let Reach::By(witness) = self.reach(choices, value)
        {
            let mut joint = Joint::new(Claim::NotNimber(value));
            self.cite_sum(&mut joint, &witness.parts, value);
            joint.add_fact(Some(&witness.label));
            return Some(joint);
        }
        let witness = |value| {
            if let Reach::By(choice) = self.reach(choices, value) { Some(choice) } else { None }
        };
        let witnesses = (0..).map_while(witness).collect_vec();
        let least = witnesses.len() as u64;
        if matches!(self.reach(choices, least), Reach::None) {
            let mut joint = Joint::new(Claim::Nimber(least));
            (0..)
                .zip(witnesses)
                .for_each(|(value, it)| self.cite_sum(&mut joint, &it.parts, value));
            choices.iter().for_each(|it| self.cite_sum(&mut joint, &it.parts, least));
            joint.add_fact(None);
            return Some(joint);
        }
        match question {
            Question::Is(value) if value <= least + NEAR => {
                let chance = chance * self.pursue_reach(choices, value, chance);
                for lower in least..value {
                    self.pursue_reach(choices, lower, chance / (lower - least + 1) as f64);
                }
            }
            _ => drop(self.pursue_reach(choices, least, chance)),
        }
        None
    }
}
