//! Positions and moves whose types are hidden.

use std::any::Any;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A position of an [`AnyGame`](super::AnyGame). It means something only to the game that made
/// it, and another game may panic on it.
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn HiddenPosition>);

/// A move of an [`AnyGame`](super::AnyGame), which displays as it is spelled in proofs.
#[derive(Clone)]
pub struct AnyMove(Arc<dyn HiddenMove>);

trait Hidden: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Eq + Send + Sync> Hidden for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

trait HiddenPosition: Hidden {
    fn feed(&self, state: &mut dyn Hasher);
}

impl<T: Hidden + Hash> HiddenPosition for T {
    fn feed(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

trait HiddenMove: Hidden + Display {}

impl<T: Hidden + Display> HiddenMove for T {}

/// `outer` if that is a `T` already, and otherwise what it hides.
fn reveal<'a, T: Any>(outer: &'a dyn Any, inner: &'a dyn Any) -> &'a T {
    let revealed = inner.downcast_ref().or_else(|| outer.downcast_ref());
    revealed.expect("a position or move of one game was given to another")
}

impl AnyPosition {
    /// Hides a position, unless it is hidden already.
    pub(super) fn new<P: Any + Eq + Hash + Send + Sync>(position: P) -> Self {
        let hidden = (&position as &dyn Any).downcast_ref().cloned();
        hidden.unwrap_or_else(|| Self(Arc::new(position)))
    }

    pub(super) fn get<P: Any>(&self) -> &P {
        reveal(self, &*self.0)
    }
}

impl AnyMove {
    /// Hides a move, unless it is hidden already.
    pub(super) fn new<M: Any + Eq + Display + Send + Sync>(mv: M) -> Self {
        let hidden = (&mv as &dyn Any).downcast_ref().cloned();
        hidden.unwrap_or_else(|| Self(Arc::new(mv)))
    }

    pub(super) fn get<M: Any>(&self) -> &M {
        reveal(self, &*self.0)
    }
}

/// A position that is known to be an [`AnyPosition`], as the type that it hides.
pub(super) fn cast_position<P: Any>(at: &dyn Any) -> &P {
    at.downcast_ref::<AnyPosition>().expect("a parsed game has hidden positions").get()
}

/// A move as a type that is known to be [`AnyMove`].
pub(super) fn cast_move<M: Any + Clone>(mv: impl Any + Eq + Display + Send + Sync) -> M {
    (&AnyMove::new(mv) as &dyn Any).downcast_ref().cloned().expect("a parsed game has hidden moves")
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (*self.0).feed(state);
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyPosition").finish_non_exhaustive()
    }
}

impl PartialEq for AnyMove {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for AnyMove {}

/// A game's moves need not hash, but equal moves read the same.
impl Hash for AnyMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

impl Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyMove").field(&self.to_string()).finish()
    }
}
