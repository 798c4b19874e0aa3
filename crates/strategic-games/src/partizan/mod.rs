//! The games that are written as a [`PartizanGame`](strategic_core::partizan::PartizanGame). Stored proofs
//! rely on the order of each one's parts.

pub(crate) mod amazons;
pub(crate) mod clobber;
pub(crate) mod colouring;
pub(crate) mod hackenbush;
pub(crate) mod nogo;
mod pieces;
pub(crate) mod short;
pub(crate) mod toads_and_frogs;
