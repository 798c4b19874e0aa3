//! The gate that every answer passes on its way out.
//!
//! Rules that have failed may have said anything, so a search may end in a wrong value or in an
//! error about something else. A fault is sticky, so one look at the end catches both.

use strategic_core::game::check_fault;
use strategic_core::{Game, Result};

use crate::Analysis;

impl<G: Game> Analysis<'_, G> {
    /// What `work` gives, unless the time is up before it starts or the rules have failed by
    /// its end.
    pub(crate) fn answer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = self.limits.deadline.check().and_then(|()| work());
        check_fault(self.game).and(result)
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
