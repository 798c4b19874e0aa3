//! The gate that every answer passes on its way out.
//!
//! Rules that have failed may have said anything, so a search may end in a wrong value or in an
//! error about something else. A fault is sticky, so one look at the end catches both.

use strategic_core::game::check_fault;
use strategic_core::tree::endless;
use strategic_core::{Error, Game, Result};

use crate::limits::is_cycle;
use crate::{Analysis, refuse_cycles};

impl<G: Game> Analysis<'_, G> {
    /// What `work` gives, unless the time is up before it starts or the rules have failed by
    /// its end.
    pub(crate) fn answer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = self.limits.deadline.check().and_then(|()| work());
        check_fault(self.game).and(result).map_err(|error| self.naming_cycle(error))
    }

    /// The same error, but if it is about a cycle, with one that a short walk can find.
    #[cold]
    fn naming_cycle(&self, error: Error) -> Error {
        if error.cause() != endless().cause() {
            return error;
        }
        let named = refuse_cycles(self.game, self.limits.deadline, 1_000_000).err();
        named.filter(is_cycle).unwrap_or(error)
    }

    /// Each of `items` as an [`answer`](Self::answer), up to the first error.
    pub(crate) fn answers<T>(
        &self,
        items: impl Iterator<Item = Result<T>>,
    ) -> impl Iterator<Item = Result<T>> {
        let mut items = Some(items);
        std::iter::from_fn(move || {
            let rest = items.as_mut()?;
            self.answer(|| rest.next().transpose()).inspect_err(|_| items = None).transpose()
        })
    }
}
