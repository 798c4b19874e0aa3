//! Sums and negatives.

use strategic_core::Result;
use strategic_core::partizan::Side;

use super::{Calculator, Options};
use crate::Form;
use crate::forms::{MAX_EXPANDED, too_wide};

/// Up to this nimber, it is quicker to try all its options in a sum than to rule them out.
const NARROW: u64 = 15;

impl Calculator<'_> {
    /// The form with the sides swapped throughout.
    #[inline]
    pub fn negative(&mut self, form: Form) -> Result<Form> {
        self.forms.known_negative(form).map_or_else(|| self.negate(form), Ok)
    }

    /// [`negative`](Self::negative) if asked, and otherwise the form itself.
    #[inline]
    pub fn negative_if(&mut self, is_negated: bool, form: Form) -> Result<Form> {
        if is_negated { self.negative(form) } else { Ok(form) }
    }

    fn negate(&mut self, form: Form) -> Result<Form> {
        let negative = self.step(|own| {
            if let Some(nus) = &own.forms.node(form).nus {
                return own.forms.nus(nus.negated());
            }
            let [left, right] = own.map_options(form, |own, _, option| own.negative(option))?;
            own.forms.canonical([&right, &left])
        })?;
        self.forms.learn_negative(form, negative);
        Ok(negative)
    }

    /// The disjunctive sum.
    #[inline]
    pub fn sum(&mut self, a: Form, b: Form) -> Result<Form> {
        match (a, b) {
            (Form::ZERO, form) | (form, Form::ZERO) => Ok(form),
            _ => self.forms.known_sum(a, b).map_or_else(|| self.add(a, b), Ok),
        }
    }

    fn add(&mut self, a: Form, b: Form) -> Result<Form> {
        let forms = self.forms;
        let sum = self.step(|own| {
            if let (Some(a), Some(b)) = (&forms.node(a).nus, &forms.node(b).nus) {
                return forms.nus(a.plus(b));
            }
            let negatives = forms.known_negative(a).zip(forms.known_negative(b));
            match negatives.and_then(|(a, b)| forms.known_sum(a, b)) {
                Some(negative) => own.negative(negative),
                None if forms.is_number(a) => own.translate(b, a),
                None if forms.is_number(b) => own.translate(a, b),
                None => own.add_by_options(a, b),
            }
        })?;
        forms.learn_sum(a, b, sum);
        Ok(sum)
    }

    /// By the translation theorem, a number is added to each option, and the result is still canonical.
    fn translate(&mut self, form: Form, number: Form) -> Result<Form> {
        let [left, right] = self.map_options(form, |own, _, option| own.sum(option, number))?;
        self.forms.canonical([&left, &right])
    }

    fn add_by_options(&mut self, a: Form, b: Form) -> Result<Form> {
        let mut options = [Options::new(), Options::new()];
        for (moved, other) in [(a, b), (b, a)] {
            let nus = self.forms.node(moved).nus.as_ref();
            if let Some(nus) = nus.filter(|nus| *nus.ups.magnitude() > MAX_EXPANDED.into()) {
                return Err(too_wide(nus));
            }
            let is_wide = nus.is_some_and(|nus| {
                nus.ups == 0.into() && nus.nimber > self.forms.node(other).nimber.max(NARROW)
            });
            for side in Side::BOTH {
                if is_wide && self.is_more_urgent_than_nimbers(side, other)? {
                    continue;
                }
                for &option in self.forms.options(moved, side)? {
                    let sum = self.sum(option, other)?;
                    self.add_option(side, &mut options[side as usize], sum)?;
                }
            }
        }
        self.form_of_undominated([&options[0], &options[1]])
    }

    /// Whether `side` has a move in the form whose incentive is at least every nimber but 0. In a sum, that
    /// move dominates all the moves in a nimber.
    fn is_more_urgent_than_nimbers(&mut self, side: Side, form: Form) -> Result<bool> {
        let negative = self.negative(form)?;
        'options: for &option in self.forms.options(form, side)? {
            let incentive = self.sum(option, negative)?;
            // All nimbers past those within the incentive compare with it alike.
            for nimber in 1..=(self.forms.node(incentive).nimber | 1).saturating_add(1) {
                let nimber = self.nimber(nimber)?;
                if !self.step(|own| own.prefers(side, incentive, nimber))? {
                    continue 'options;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
