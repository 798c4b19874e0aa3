//! Tests the hooks of a partizan game against values that are found without them.
//!
//! The positions are solved depth first until the budget is spent, so the first breach is a small one.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use strategic_core::game::AnyPosition;
use strategic_core::partizan::{AnyPartizan, PartizanGame, Side, Sign, Turn};
use strategic_core::stack::deep;
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Key, Result, Watchdog};
use strategic_values::{Calculator, Form, Forms};

/// Fails if a hook of any game in the sum is found to break its law.
pub(super) fn examine(turn: &Turn, budget: usize, watchdog: &Watchdog) -> Result<()> {
    let (forms, components) = (Forms::default(), turn.components());
    for component in
        components.iter().filter(|it| it.game.impartial().is_none() && !it.game.is_literal())
    {
        let (calculator, budget_left) =
            (Calculator::new(&forms, watchdog.clone()), budget / components.len());
        let (values, path, by_key) = Default::default();
        Tester { game: &component.game, calculator, watchdog, budget_left, values, path, by_key }
            .value(&component.at)?;
    }
    Ok(())
}

struct Tester<'t> {
    game: &'t AnyPartizan,
    calculator: Calculator<'t>,
    watchdog: &'t Watchdog,
    budget_left: usize,
    values: HashMap<AnyPosition, Form>,
    path: HashSet<AnyPosition>,
    /// The first position with each key, and the value that it gives the key.
    by_key: HashMap<Key, (AnyPosition, Form)>,
}

impl Tester<'_> {
    /// `None` once the budget is spent.
    fn value(&mut self, at: &AnyPosition) -> Result<Option<Form>> {
        if let Some(&value) = self.values.get(at) {
            return Ok(Some(value));
        }
        if !self.path.insert(at.clone()) {
            return Err(self.breach("moves", at, "some moves lead back to it".into()));
        }
        let (game, mut options) = (self.game, [Vec::new(), Vec::new()]);
        for side in Side::BOTH {
            for mv in game.moves(at, side) {
                self.watchdog.check()?;
                let Some(left) = self.budget_left.checked_sub(1) else { return Ok(None) };
                self.budget_left = left;
                let Some(value) = deep(|| self.value(&game.play(at, side, &mv)))? else {
                    return Ok(None);
                };
                options[side as usize].push(value);
            }
        }
        self.path.remove(at);
        let value = self.calculator.form([&options[0], &options[1]])?;
        self.values.insert(at.clone(), value);
        self.key(at, value)?;
        Side::BOTH
            .into_iter()
            .try_for_each(|side| self.hints(at, side, &options[side as usize], value))?;
        self.parts(at, value)
    }

    fn key(&mut self, at: &AnyPosition, value: Form) -> Result<()> {
        let mut key = Key::new();
        let Some(sign) = self.game.canonical(at, &mut key) else { return Ok(()) };
        let own = self.calculator.negative_if(sign == Sign::Minus, value)?;
        let (other, known) = self.by_key.entry(key).or_insert((at.clone(), own)).clone();
        if known == own {
            return Ok(());
        }
        Err(self.breach(
            "canonical",
            at,
            format!("it has the key of {}, but another value", self.name(&other)),
        ))
    }

    fn hints(&mut self, at: &AnyPosition, side: Side, options: &[Form], value: Form) -> Result<()> {
        let (moves, mut listed) = (self.game.moves(at, side).collect_vec(), Vec::new());
        for mv in self.game.candidates(at, side).take(2 * moves.len() + 1) {
            let illegal = || {
                self.breach(
                    "candidates",
                    at,
                    format!("`{}` is not legal for {side}", clipped(&mv.to_string())),
                )
            };
            listed.push(options[moves.iter().position(|legal| *legal == mv).ok_or_else(illegal)?]);
        }
        for (mv, &option) in
            moves.iter().zip(options).filter(|(_, option)| !listed.contains(option))
        {
            let are_better =
                listed.iter().map(|&better| self.calculator.prefers(side, better, option));
            if !are_better.process_results(|mut each| each.any(|is_better| is_better))? {
                let cause = format!("none is as good for {side} as `{}`", clipped(&mv.to_string()));
                return Err(self.breach("candidates", at, cause));
            }
        }
        let Some([second, first]) = self.game.lead(at, side) else { return Ok(()) };
        let own = &mut self.calculator;
        let [as_second, as_first] = [own.moves_for(side, second)?, own.moves_for(side, first)?];
        if own.prefers(side, value, as_second)? && !own.prefers(side, as_first, value)? {
            return Ok(());
        }
        Err(self.breach("lead", at, format!("{side} cannot spare {second} and {first} moves")))
    }

    fn parts(&mut self, at: &AnyPosition, value: Form) -> Result<Option<Form>> {
        let (mut parts, mut sum) = (Vec::new(), Form::ZERO);
        self.game.parts(at, &mut parts);
        for part in &parts {
            // A part may be the same game as a position whose options are still being solved.
            if self.path.contains(part) {
                return Ok(Some(value));
            }
            let Some(own) = deep(|| self.value(part))? else { return Ok(None) };
            sum = self.calculator.sum(sum, own)?;
        }
        if sum == value {
            return Ok(Some(value));
        }
        let (value, sum) = (self.calculator.export(value)?, self.calculator.export(sum)?);
        Err(self.breach(
            "parts",
            at,
            format!("its value is {value:.60}, but its parts add up to {sum:.60}"),
        ))
    }

    fn name(&self, at: &AnyPosition) -> String {
        self.game
            .show(at)
            .map_or_else(|| "a position".into(), |text| format!("`{}`", clipped(&text)))
    }

    fn breach(&self, hook: &str, at: &AnyPosition, cause: String) -> Error {
        Error::new(
            ErrorKind::BrokenLaw,
            format!("`{hook}` breaks its law at {}: {cause}", self.name(at)),
        )
    }
}
