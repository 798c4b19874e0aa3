//! How one file of a proof names a position, and another file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::Claim;

/// One step from the start of the game towards a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leg {
    /// Makes the move with this label.
    Move(String),
    /// Splits the position, and takes the part with this number, from 0.
    Part(usize),
}

/// The position that these steps reach.
pub type Route = Vec<Leg>;

/// `(route, claim, digest)`: the file with this digest proves this claim about this position.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "(Route, Claim, Digest)")]
pub struct Citation {
    /// The position.
    pub route: Route,
    /// What is claimed for its mover.
    pub claim: Claim,
    /// The file.
    pub digest: Digest,
}

impl From<(Route, Claim, Digest)> for Citation {
    fn from((route, claim, digest): (Route, Claim, Digest)) -> Self {
        Self { route, claim, digest }
    }
}

/// The SHA-256 of a file as it is stored. Its text is 64 hexadecimal digits, and so is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest([u8; 32]);

impl Digest {
    /// That of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self(hmac_sha256::Hash::hash(bytes))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Digest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() != 64 || !text.bytes().all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'f')) {
            return Err("a digest is 64 hexadecimal digits in lower case");
        }
        Ok(Self(std::array::from_fn(|i| {
            u8::from_str_radix(&text[2 * i..][..2], 16).expect("they are digits")
        })))
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
