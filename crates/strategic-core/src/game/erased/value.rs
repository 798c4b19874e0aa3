//! Positions and moves whose types are hidden.

use std::any::Any;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::game::{Coding, Position};

/// A position of an `AnyGame`. It means something only to the game that made
/// it, and another game may panic on it.
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn HiddenPosition>);

/// A move of an `AnyGame`, which displays as it is spelled in proofs.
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
    #[doc(hidden)]
    pub fn new<P: Any + Eq + Hash + Send + Sync>(position: P) -> Self {
        let hidden = (&position as &dyn Any).downcast_ref().cloned();
        hidden.unwrap_or_else(|| Self(Arc::new(position)))
    }

    /// What it hides.
    #[doc(hidden)]
    pub fn get<P: Any>(&self) -> &P {
        reveal(self, &*self.0)
    }
}

impl AnyMove {
    /// Hides a move, unless it is hidden already.
    #[doc(hidden)]
    pub fn new<M: Any + Eq + Display + Send + Sync>(mv: M) -> Self {
        let hidden = (&mv as &dyn Any).downcast_ref().cloned();
        hidden.unwrap_or_else(|| Self(Arc::new(mv)))
    }

    /// What it hides.
    #[doc(hidden)]
    pub fn get<M: Any>(&self) -> &M {
        reveal(self, &*self.0)
    }

    /// The same, if that is of this type.
    #[doc(hidden)]
    pub fn find<M: Any>(&self) -> Option<&M> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

/// The wrapper's positions are on the heap, whatever their type.
#[derive(Clone, Copy)]
pub struct Boxed;

impl<P: Position> Coding<P, AnyPosition> for Boxed {
    fn encode(self, position: P) -> AnyPosition {
        AnyPosition::new(position)
    }

    fn decode<R>(self, position: &AnyPosition, read: impl FnOnce(&P) -> R) -> R {
        read(position.get())
    }
}

/// The same for moves.
#[derive(Clone, Copy)]
pub(super) struct BoxedMove;

impl<M: Any + Eq + Display + Send + Sync> Coding<M, AnyMove> for BoxedMove {
    fn encode(self, mv: M) -> AnyMove {
        AnyMove::new(mv)
    }

    fn decode<R>(self, mv: &AnyMove, read: impl FnOnce(&M) -> R) -> R {
        read(mv.get())
    }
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
