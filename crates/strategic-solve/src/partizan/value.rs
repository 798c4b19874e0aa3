//! The search for values. A part's value is the canonical form of its options, and each option is a sum
//! of parts.

use strategic_core::partizan::Side;
use strategic_values::{Form, Options};

use super::worker::{Member, Part, Worker};
use crate::table::{lightest_first, work};
use crate::team::Searched;

impl Worker<'_> {
    /// The value of all the operands, and of `known` too.
    pub(super) fn value_of_all(&mut self, known: Form) -> Searched<Form> {
        self.split_all().try_fold(known, |sum, i| {
            let value = self.value_in_sum(self.parts[i])?;
            Ok(self.calculator.sum(sum, value)?)
        })
    }

    /// Stores the value of each part of each operand, the lightest first.
    pub(super) fn find_values(&mut self) -> Searched<()> {
        self.split_all();
        let weights = self.parts.iter().map(|part| self.walker(part).weight(part.place)).collect();
        lightest_first(weights).try_for_each(|i| self.value_of_key(self.parts[i]).map(drop))
    }

    /// A part's value in its own game.
    #[inline]
    pub(super) fn value(&mut self, part: Part) -> Searched<Form> {
        let value = self.value_of_key(part)?;
        Ok(self.calculator.negative_if(part.is_minus, value)?)
    }

    /// What a part adds to the sum.
    #[inline]
    pub(super) fn value_in_sum(&mut self, part: Part) -> Searched<Form> {
        let value = self.value_of_key(part)?;
        Ok(self.calculator.negative_if(part.is_minus != part.is_negated, value)?)
    }

    #[inline]
    fn value_of_key(&mut self, part: Part) -> Searched<Form> {
        self.memory.value(part.fingerprint).map_or_else(|| self.search_value(part), Ok)
    }

    #[inline(never)]
    fn search_value(&mut self, part: Part) -> Searched<Form> {
        let before = self.work();
        let found = self.descend(part.fingerprint, |own| {
            // The sides are those of the key.
            let [left, right] = Side::BOTH.map(|side| side.swapped_if(part.is_minus));
            let left = own.within(&part, |own| own.options(&part, left))?;
            let right = own.within(&part, |own| own.options(&part, right))?;
            Ok(own.calculator.form_of_undominated([&left, &right])?)
        })?;
        let Some(value) = found else { return self.value_of_key(part) };
        self.memory.learn_value(part.fingerprint, value, work(self.work() - before))?;
        Ok(value)
    }

    /// The undominated values of `side`'s options, as the part's key has them.
    #[inline]
    fn options(&mut self, whole: &Part, side: Side) -> Searched<Options> {
        let (mut parts, moves) = self.expand(whole, side, true)?;
        if matches!(self.member, Member::In(..)) {
            // Those that another thread has taken are left until the end.
            for i in parts.clone() {
                if !self.member.is_announced(&(), Some(self.parts[i].fingerprint), ()) {
                    self.value_of_key(self.parts[i])?;
                }
            }
        }
        let (mut options, side) = (Options::new(), side.swapped_if(whole.is_minus));
        for option in 0..moves {
            let mut sum = Form::ZERO;
            while !parts.is_empty() && self.parts[parts.start].option == option {
                let part = self.parts[parts.start];
                let value = self.value_of_key(part)?;
                let value = self.calculator.negative_if(part.is_minus != whole.is_minus, value)?;
                (sum, parts.start) = (self.calculator.sum(sum, value)?, parts.start + 1);
            }
            self.calculator.add_option(side, &mut options, sum)?;
        }
        Ok(options)
    }
}
