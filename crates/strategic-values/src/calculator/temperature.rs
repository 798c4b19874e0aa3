//! Thermographs and cooling.

use std::rc::Rc;

use hashbrown::HashMap;
use strategic_core::partizan::Side;
use strategic_core::{Error, ErrorKind, Result};

use super::Calculator;
use crate::{Dyadic, Form, Thermograph};

type Thermographs = HashMap<Form, Rc<Thermograph>>;

impl Calculator<'_> {
    /// The form's thermograph.
    pub fn thermograph(&mut self, form: Form) -> Result<Thermograph> {
        self.thermograph_among(form, &mut Thermographs::new()).map(Rc::unwrap_or_clone)
    }

    fn thermograph_among(
        &mut self,
        form: Form,
        known: &mut Thermographs,
    ) -> Result<Rc<Thermograph>> {
        if let Some(thermograph) = known.get(&form) {
            return Ok(Rc::clone(thermograph));
        }
        let thermograph = self.step(|own| {
            if let Some(nus) = &own.forms.node(form).nus {
                let temperature =
                    if nus.is_number() { -nus.number.unit() } else { Dyadic::default() };
                return Ok(Thermograph::mast(nus.number.clone(), temperature));
            }
            let [left, right] = Side::BOTH.map(|side| {
                let options = own.forms.options(form, side)?.iter();
                options
                    .map(|&option| own.thermograph_among(option, known))
                    .collect::<Result<Vec<_>>>()
            });
            Ok(Thermograph::of_options(&left?, &right?))
        })?;
        Ok(Rc::clone(known.entry(form).or_insert(Rc::new(thermograph))))
    }

    /// The form with a tax of `by` on each move.
    pub fn cooled(&mut self, form: Form, by: &Dyadic) -> Result<Form> {
        if *by < Dyadic::default() {
            let error =
                Error::new(ErrorKind::Input, "a game cannot be cooled by a negative number");
            return Err(error.with_help("cool it by 0 or more"));
        }
        let tax = self.number(by.clone())?;
        self.cool(form, tax, &mut Default::default())
    }

    fn cool(
        &mut self,
        form: Form,
        tax: Form,
        known: &mut (HashMap<Form, Form>, Thermographs),
    ) -> Result<Form> {
        if let Some(&cooled) = known.0.get(&form) {
            return Ok(cooled);
        }
        let cooled = self.step(|own| {
            let thermograph = own.thermograph_among(form, &mut known.1)?;
            if own.forms.number(tax) > thermograph.temperature() {
                return own.number(thermograph.mean().clone());
            }
            if tax == Form::ZERO {
                return Ok(form);
            }
            let [left, right] = own.map_options(form, |own, side, option| {
                let cooled = own.cool(option, tax, known)?;
                own.favour(!side, cooled, tax)
            })?;
            own.form([&left, &right])
        })?;
        Ok(*known.0.entry(form).or_insert(cooled))
    }
}
