//! What a caller may watch of a check. It cannot change the verdict.

use strategic_core::game::{AnyPosition, Position};
use strategic_core::hidden::DecisionTree;
use strategic_core::{Player, Score};

use crate::format::{Entry, Fact, Record};

/// Is shown each record as it is accepted. The proof may yet be rejected.
pub trait Observer<P> {
    /// A move in `owner`'s strategy, the position that it reaches, and what S gains by it.
    fn record(&mut self, _owner: Player, _record: &Record, _reached: &P, _gain: Score) {}

    /// A fact and its part, in the file's order. It has not been checked yet.
    fn stated(&mut self, _fact: &Fact, _part: &P) {}

    /// A fact that has been checked: `part` has this nimber, or has not.
    fn admitted(&mut self, _part: &P, _nimber: u64, _has: bool) {}

    /// A `Values` or a `Period` that has been checked.
    fn heaps(&mut self, _entry: &Entry<'_>) {}

    /// A decision tree that has been checked.
    fn decided(&mut self, _tree: DecisionTree) {}
}

impl<P> Observer<P> for () {}

/// Boxes each position for an observer of a parsed game, if there is one.
pub(super) struct Boxing<'o>(pub(super) Option<&'o mut dyn Observer<AnyPosition>>);

impl<P: Position> Observer<P> for Boxing<'_> {
    fn record(&mut self, owner: Player, record: &Record, reached: &P, gain: Score) {
        if let Some(observer) = &mut self.0 {
            observer.record(owner, record, &AnyPosition::new(reached.clone()), gain);
        }
    }

    fn stated(&mut self, fact: &Fact, part: &P) {
        if let Some(observer) = &mut self.0 {
            observer.stated(fact, &AnyPosition::new(part.clone()));
        }
    }

    fn admitted(&mut self, part: &P, nimber: u64, has: bool) {
        if let Some(observer) = &mut self.0 {
            observer.admitted(&AnyPosition::new(part.clone()), nimber, has);
        }
    }

    fn heaps(&mut self, entry: &Entry<'_>) {
        if let Some(observer) = &mut self.0 {
            observer.heaps(entry);
        }
    }

    fn decided(&mut self, tree: DecisionTree) {
        if let Some(observer) = &mut self.0 {
            observer.decided(tree);
        }
    }
}
