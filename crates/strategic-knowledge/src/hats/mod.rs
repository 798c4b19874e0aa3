//! The sages and their caps, for any number of sages.
//!
//! By symmetry, all rows with k white caps are treated as one world. A sage who sees s white caps
//! knows that there are s or s + 1. So the counts that anyone considers possible, at any depth of
//! "he thinks that she thinks", form an interval around the true count. For a count strictly inside
//! the interval, both of every sage's candidates are still possible, and nobody knows their colour.
//! So each day needs to look only at the two ends of the interval.
//!
//! When the white and the black sages vote differently, the votes do break the symmetry. But that
//! happens only at an end of the interval, and the neighbouring count would give different votes.
//! So such votes rule out everything except the true world.

mod days;
mod explain;
mod row;

pub use days::{Day, Hats, Votes};
pub use explain::explain;
pub use row::{Cap, MAX_SAGES, Row};
