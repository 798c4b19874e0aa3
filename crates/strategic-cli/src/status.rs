//! The exit codes.

use strategic_engine::{Error, ErrorKind};

/// How a command ended. Worse is greater, so the status of several games or files is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    Limit,
    BadInput,
    InvalidProof,
}

impl Status {
    pub fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidProof | ErrorKind::BrokenLaw => Self::InvalidProof,
            ErrorKind::Limit => Self::Limit,
            _ => Self::BadInput,
        }
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Done => 0,
            Status::InvalidProof => 1,
            Status::BadInput => 2,
            Status::Limit => 3,
        }
    }
}
