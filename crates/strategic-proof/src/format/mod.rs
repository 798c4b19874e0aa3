//! What a proof file says: a header, then flat lists of records.
//!
//! The types here are the file's own words. Nothing in them has been checked.

mod claim;
mod entry;
mod header;
mod lemma;
mod line;
mod needs;
mod reader;
mod record;
mod rounds;
mod scanner;
mod theorem;
mod values;
mod writer;

pub use claim::{Claim, Claimed};
pub use entry::{Entry, Fact, Rules};
use header::SECOND_LIST;
pub use header::{Form, Header, VERSION};
pub use lemma::{Citation, Digest, Leg, Route};
pub use needs::Needs;
pub use reader::Reader;
pub use record::{Link, Mover, Record};
pub use rounds::Round;
pub use theorem::Theorem;
pub use values::{Statement, Step};
pub use writer::Writer;
