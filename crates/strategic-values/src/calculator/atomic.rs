//! Atomic weight: about how many ups an all-small game is worth (Winning Ways, chapter 8).

use std::cmp::Ordering;

use hashbrown::HashMap;
use strategic_core::Result;
use strategic_core::partizan::Side;

use super::Calculator;
use crate::{Dyadic, Form};

impl Calculator<'_> {
    /// The atomic weight, or `None` unless the form is all-small.
    pub fn atomic_weight(&mut self, form: Form) -> Result<Option<Form>> {
        self.weigh(form, &mut HashMap::new())
    }

    fn weigh(&mut self, form: Form, known: &mut HashMap<Form, Form>) -> Result<Option<Form>> {
        let node = self.forms.node(form);
        if node.stops != [Form::ZERO; 2] || known.contains_key(&form) {
            return Ok(known.get(&form).copied());
        }
        if let Some(nus) = &node.nus {
            return self.number(Dyadic::new(nus.ups.clone(), 0)).map(Some);
        }
        let (two, mut options) = (self.number(2.into())?, [Vec::new(), Vec::new()]);
        for side in Side::BOTH {
            for &option in self.forms.options(form, side)? {
                let Some(weight) = self.step(|own| own.weigh(option, known))? else {
                    return Ok(None);
                };
                options[side as usize].push(self.favour(!side, weight, two)?);
            }
        }
        let mut weight = self.form([&options[0], &options[1]])?;
        // Where several integers fit, the remote star chooses among them.
        if self.forms.is_number(weight) && self.forms.number(weight).is_integer() {
            let remote = self.nimber((node.nimber | 1).saturating_add(1))?;
            weight = match self.compare(form, remote)? {
                Some(Ordering::Greater) => self.best_integer(Side::Left, &options[1])?,
                Some(Ordering::Less) => self.best_integer(Side::Right, &options[0])?,
                _ => Form::ZERO,
            };
        }
        Ok(Some(*known.entry(form).or_insert(weight)))
    }

    /// The best integer for `side` that is not as good for it as any of `limits`.
    fn best_integer(&mut self, side: Side, limits: &[Form]) -> Result<Form> {
        let (is_right, mut each) = (side == Side::Right, Vec::new());
        for &limit in limits {
            let limit = self.negative_if(is_right, limit)?;
            let floor = self.forms.number(self.forms.node(limit).stops[0]).floor();
            let is_reached = self.is_at_most(limit, self.number(floor.clone())?)?;
            each.push(&floor - &i64::from(is_reached).into());
        }
        let best = self
            .number(each.into_iter().min().expect("an all-small form has options on both sides"))?;
        self.negative_if(is_right, best)
    }
}
