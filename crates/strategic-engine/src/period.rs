//! The period of a heap game's nimbers.

use strategic_core::HeapRules;

use crate::{Periodicity, Result, SolverBuilder};

impl SolverBuilder {
    /// Computes the nimbers of single heaps under `rules` until they prove a period, or up to
    /// `max_heap`. The time limit starts with this call.
    ///
    /// Nim and malformed rules are an error of kind [`Input`](crate::ErrorKind::Input). No heap past
    /// 2<sup>26</sup> is computed, so a larger `max_heap` needs a period, or else the error is of
    /// kind [`Limit`](crate::ErrorKind::Limit).
    ///
    /// ```
    /// use strategic::{SolverBuilder, hooks::HeapRules};
    ///
    /// let kayles = HeapRules::Octal(&[0, 7, 7]);
    /// let found = SolverBuilder::new().period(kayles, 1000)?;
    /// assert_eq!((found.preperiod(), found.period()), (Some(71), Some(12)));
    /// assert_eq!(SolverBuilder::new().period(kayles, 60)?.period(), None);
    /// # Ok::<(), strategic::Error>(())
    /// ```
    pub fn period(&self, rules: HeapRules<'_>, max_heap: u64) -> Result<Periodicity> {
        strategic_solve::periodicity(rules, max_heap, &self.limits())
    }
}
