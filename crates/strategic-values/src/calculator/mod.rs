//! One thread's arithmetic on [`Forms`]. Every operation keeps to a watchdog, and none overflows the stack.

mod atomic;
mod canonical;
mod order;
mod reduced;
mod sum;
mod temperature;

use hashbrown::HashMap;
use order::Comparisons;
use smallvec::SmallVec;
use strategic_core::partizan::Side;
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Result, Watchdog};

use crate::nus::Nus;
use crate::{Dyadic, Form, Forms};

/// One side's options.
pub type Options = SmallVec<[Form; 12]>;

/// Adds, compares and simplifies forms.
pub struct Calculator<'f> {
    /// The store that it works on.
    pub forms: &'f Forms,
    comparisons: Comparisons,
    /// How forms compare with the one that is being simplified.
    rivals: HashMap<(Form, Side), bool>,
    watchdog: Watchdog,
    steps: u64,
    max_steps: u64,
}

impl<'f> Calculator<'f> {
    /// A calculator that gives up at the watchdog's limits.
    pub fn new(forms: &'f Forms, watchdog: Watchdog) -> Self {
        let (comparisons, rivals) = Default::default();
        Self { forms, comparisons, rivals, watchdog, steps: 0, max_steps: u64::MAX }
    }

    /// The same calculator, which also gives up after about so many steps.
    #[must_use]
    pub fn within(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// The work done so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The nimber `*n`.
    pub fn nimber(&self, nimber: u64) -> Result<Form> {
        self.forms.nus(Nus { nimber, ..Nus::default() })
    }

    /// The integer that gives `side` so many free moves.
    pub fn moves_for(&self, side: Side, count: i32) -> Result<Form> {
        self.number(i64::from(if side == Side::Left { count } else { -count }).into())
    }

    pub(crate) fn number(&self, number: Dyadic) -> Result<Form> {
        self.forms.nus(number.into())
    }

    /// Does one step of a recursion.
    #[inline]
    pub(crate) fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.steps.is_multiple_of(1024) {
            self.poll()?;
        }
        deep(|| work(self))
    }

    #[cold]
    fn poll(&self) -> Result<()> {
        if self.steps <= self.max_steps {
            return self.watchdog.check();
        }
        let cause = format!(
            "the value takes over {} steps to work out, which is the limit",
            self.max_steps
        );
        Err(Error::new(ErrorKind::Limit, cause).with_help("write it as a sum of several games"))
    }

    /// What `change` makes of each option of each side.
    fn map_options(
        &mut self,
        form: Form,
        mut change: impl FnMut(&mut Self, Side, Form) -> Result<Form>,
    ) -> Result<[Options; 2]> {
        let mut changed = [Options::new(), Options::new()];
        for side in Side::BOTH {
            for &option in self.forms.options(form, side)? {
                changed[side as usize].push(change(self, side, option)?);
            }
        }
        Ok(changed)
    }

    /// Adds `number` for Left, and subtracts it for Right.
    fn favour(&mut self, side: Side, form: Form, number: Form) -> Result<Form> {
        let number = if side == Side::Left { number } else { self.negative(number)? };
        self.sum(form, number)
    }
}
