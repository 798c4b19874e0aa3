//! The reasons of a `values` proof that has been checked. Its records are read again, and every move is played.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::Key;
use strategic_core::game::spelling::{find, readable, spell_all};
use strategic_core::partizan::{Component, PartizanGame, Sign};
use strategic_games::Sides;
use strategic_proof::check::read_unchecked_values;
use strategic_proof::format::{Statement, Step};
use strategic_solve::Class;
use strategic_values::{Calculator, Form, Forms};

use super::reasons::{Line, MAX_AT_ONCE, Part, Reason, Source, family, left_out};
use crate::values::winner;
use crate::words::{cut, listed};
use crate::{
    AnyGame, AnyPosition, AnyProof, Error, ErrorKind, Game, Result, Side, Viewable, Watchdog,
};

pub const TERMS: &str = "A value {a|b} is a game in which Left can move to the value a, and Right to b. A positive \
    value is a win for Left, a negative one for Right, and 0 for whoever moves second. A number counts spare moves. \
    The value * (star) is {0|0}, ^ (up) is {0|*}, and v (down) is {*|0}. Separate parts add up.";

/// The start, or else a fact.
pub type Claim = Option<usize>;

/// An `Is`: a part of one of the games in the sum, and its value.
struct Fact {
    game: usize,
    part: AnyPosition,
    form: Form,
    is_minus: bool,
    depth: usize,
    step: Step,
}

pub struct Values<'v> {
    game: &'v AnyGame,
    components: Vec<(Component, Sides)>,
    calculator: Calculator<'v>,
    facts: Vec<Fact>,
    family: Vec<(Option<usize>, usize)>,
    /// The first fact about each class.
    by_class: HashMap<(usize, Class<AnyPosition>), usize>,
    texts: HashMap<Form, String>,
}

fn changed() -> Error {
    Error::new(ErrorKind::Io, "the proof has changed since it was checked")
}

impl<'v> Values<'v> {
    pub fn new(
        game: &'v AnyGame,
        proof: &AnyProof,
        store: &'v Forms,
        watchdog: &Watchdog,
    ) -> Result<Self> {
        let components = game.partizan(&game.start()).ok_or_else(changed)?.components();
        let components = components.into_iter().zip(game.sides_of_components()).collect();
        let (calculator, (facts, by_class, texts)) =
            (Calculator::new(store, watchdog.clone()), Default::default());
        let mut values =
            Self { game, components, calculator, facts, family: Vec::new(), by_class, texts };
        let (mut forms, mut path) = (vec![values.calculator.nimber(0)?], Vec::new());
        let first_parts = values.first_parts();
        read_unchecked_values(proof, |statement| {
            let mut named = |name: &i64| {
                let form = *forms.get(name.unsigned_abs() as usize).ok_or_else(changed)?;
                values.calculator.negative_if(*name < 0, form)
            };
            match statement {
                Statement::Form(_, left, right) => {
                    let [left, right] = [left, right]
                        .map(|it| it.iter().map(&mut named).collect::<Result<Vec<_>>>());
                    forms.push(values.calculator.form([&left?, &right?])?);
                }
                Statement::Is(depth, step, number, form) => {
                    let form = named(&form)?;
                    path.truncate(depth.saturating_sub(1));
                    let part = path.last().map_or(first_parts.get(number).cloned(), |&above| {
                        values.after(above, &step, number)
                    });
                    let (game, part) = part.ok_or_else(changed)?;
                    let (class, is_minus) = values.class(game, &part);
                    path.push(values.facts.len());
                    values.by_class.entry(class).or_insert(values.facts.len());
                    values.facts.push(Fact { game, part, form, is_minus, depth: path.len(), step });
                }
                Statement::Sum(..) | Statement::Value(_) => {}
            }
            watchdog.check()
        })?;
        Ok(Self { family: family(values.facts.iter().map(|fact| fact.depth)), ..values })
    }

    fn parts(&self, game: usize, at: &AnyPosition) -> Vec<(usize, AnyPosition)> {
        let mut parts = Vec::new();
        self.components[game].0.game.parts(at, &mut parts);
        parts.into_iter().map(|part| (game, part)).collect()
    }

    fn first_parts(&self) -> Vec<(usize, AnyPosition)> {
        self.components
            .iter()
            .enumerate()
            .flat_map(|(game, (own, _))| self.parts(game, &own.at))
            .collect()
    }

    /// The part of that number after a step from a fact's part.
    fn after(&self, above: usize, step: &Step, number: usize) -> Option<(usize, AnyPosition)> {
        let (side, label) = match step {
            Step::Left(label) => (Side::Left, label),
            Step::Right(label) => (Side::Right, label),
            Step::Start => return None,
        };
        let Fact { game, part, .. } = &self.facts[above];
        let rules = &self.components[*game].0.game;
        let next = rules.play(part, side, &find(rules.moves(part, side), label)?);
        self.parts(*game, &next).into_iter().nth(number)
    }

    /// A part's class, and whether its sides are swapped in that.
    fn class(&self, game: usize, part: &AnyPosition) -> ((usize, Class<AnyPosition>), bool) {
        let (rules, mut key) = (&self.components[game].0.game, Key::new());
        let sign = rules.canonical(part, &mut key);
        let class = if sign.is_some() { Class::Keyed(key) } else { Class::Alone(part.clone()) };
        ((rules.identity(), class), sign == Some(Sign::Minus))
    }

    fn text(&mut self, form: Form) -> Result<String> {
        if !self.texts.contains_key(&form) {
            self.texts.insert(form, format!("{:.100}", self.calculator.export(form)?));
        }
        Ok(self.texts[&form].clone())
    }

    /// The claim to begin with. A start that is its own only part needs no claim of its own.
    pub fn first(&self) -> Claim {
        let ([(own, _)], Some(fact)) = (&self.components[..], self.facts.first()) else {
            return None;
        };
        (!own.is_negated && fact.part == own.at && self.first_parts().len() == 1).then_some(0)
    }

    pub fn explain(&mut self, claim: &Claim) -> Result<Reason<Claim>> {
        let Some(index) = *claim else { return self.explain_start() };
        let Fact { game, form, ref part, .. } = self.facts[index];
        let (part, (Component { game: rules, .. }, sides)) =
            (part.clone(), self.components[game].clone());
        let (mut groups, mut options, mut is_cut) = (Vec::new(), Vec::new(), false);
        for side in Side::BOTH {
            let (mut lines, mut reached) = (Vec::new(), Vec::new());
            is_cut |= rules.moves(&part, side).nth(MAX_AT_ONCE).is_some();
            for (label, mv) in spell_all(rules.moves(&part, side).take(MAX_AT_ONCE)) {
                let next = rules.play(&part, side, &mv);
                let step = if side == Side::Left {
                    Step::Left(label.clone())
                } else {
                    Step::Right(label.clone())
                };
                let count = |at| {
                    Side::BOTH
                        .map(|side| rules.moves(at, side).take(MAX_AT_ONCE).count())
                        .iter()
                        .sum::<usize>()
                };
                let parts = self.parts(game, &next);
                let rest = left_out(count(&next), parts.iter().map(|(_, part)| count(part)).sum());
                let (form, sum, parts) = self.sum(parts, Some(index), &step)?;
                let step = Some((readable(&label).to_owned(), Some((sides.picture)(&next))));
                lines.push(Line { step, says: format!("reaches {sum}.{rest}"), parts });
                reached.push(self.text(form)?);
            }
            let name = sides.players[side as usize];
            groups.push((
                if name == side.to_string() {
                    format!("{side}'s moves")
                } else {
                    format!("{side}'s moves ({name})")
                },
                lines,
            ));
            options.push(reached.into_iter().unique().collect_vec());
        }
        let value = self.text(form)?;
        let because = if is_cut {
            format!("Only each side's first {MAX_AT_ONCE} moves are shown.")
        } else {
            derivation(&options, &value)
        };
        let claim = if *claim == self.first() {
            self.verdict(form)?
        } else {
            format!("This part has the value {value}.")
        };
        Ok(Reason { view: Some((sides.picture)(&part)), claim, because, groups })
    }

    fn verdict(&mut self, form: Form) -> Result<String> {
        Ok(format!(
            "The start has the value {}, so {}.",
            self.text(form)?,
            winner(self.calculator.export(form)?.class())
        ))
    }

    fn explain_start(&mut self) -> Result<Reason<Claim>> {
        let (form, sum, parts) = self.sum(self.first_parts(), None, &Step::Start)?;
        let line = Line { step: None, says: format!("They add up to {sum}."), parts };
        Ok(Reason {
            view: Some(self.game.view(&self.game.start())),
            claim: self.verdict(form)?,
            because: "Its value is the sum of the values of its parts.".to_owned(),
            groups: vec![("Its parts".to_owned(), vec![line])],
        })
    }

    /// The sum of the parts that a step from the fact `above` leaves, its text with the terms, and their cards.
    fn sum(
        &mut self,
        parts: Vec<(usize, AnyPosition)>,
        above: Claim,
        step: &Step,
    ) -> Result<(Form, String, Vec<Part<Claim>>)> {
        let (mut sum, mut terms, mut cards) = (self.calculator.nimber(0)?, Vec::new(), Vec::new());
        for (game, part) in parts {
            let (class, is_minus) = self.class(game, &part);
            let index = *self.by_class.get(&class).ok_or_else(changed)?;
            let fact = &self.facts[index];
            let source = Source {
                is_earlier: self.family[index].0 != above || fact.step != *step,
                is_symmetric: fact.part != part,
                is_swapped: fact.is_minus != is_minus,
            };
            let form = self.calculator.negative_if(source.is_swapped, fact.form)?;
            let is_negated = above.is_none() && self.components[game].0.is_negated;
            let counted = self.calculator.negative_if(is_negated, form)?;
            let (own, term) = (self.text(form)?, self.text(counted)?);
            let worth = if is_negated {
                format!("value {own}, negated to {term}")
            } else {
                format!("value {own}")
            };
            cards.push(Part {
                view: Some((self.components[game].1.picture)(&part)),
                worth,
                claim: Some(Some(index)),
                source,
            });
            terms.push(term);
            sum = self.calculator.sum(sum, counted)?;
        }
        let text = self.text(sum)?;
        Ok((
            sum,
            if terms.len() > 1 {
                format!("{text}, which is {}", cut(&terms.join(" + "), 200))
            } else {
                text
            },
            cards,
        ))
    }
}

/// How a value follows from those of Left's and Right's options.
fn derivation(options: &[Vec<String>], value: &str) -> String {
    let moves = Side::BOTH.map(|side| match &options[side as usize][..] {
        [] => format!("{side} has no move"),
        values => format!("{side} can move to {}", cut(&listed(values), 300)),
    });
    let whole = format!("{{{}|{}}}", options[0].join(","), options[1].join(","));
    let so = match whole.len() {
        _ if whole == value => format!("So it is {value}"),
        ..=120 => format!("So it is {whole}, and the simplest way to write that is {value}"),
        _ => format!("The simplest way to write that game is {value}"),
    };
    format!("{}. {}. {so}.", moves[0], moves[1])
}
