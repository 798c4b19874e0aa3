//! The arguments that several commands share.

mod game;
mod layout;
mod limits;
mod negative;
mod reuse;
mod target;
mod values;

pub use game::{GameArgs, VariantArgs};
pub use layout::{EXTENSIONS, Layout};
pub use limits::{Bounds, Budget, Checking, Limits};
pub use negative::{shield_negatives, unshielded};
pub use reuse::Reuse;
pub use target::Target;
pub use values::{duration, index, nimber, one_of, positive, size};
