//! A row of caps, and its notation: `WWB`, or with counts `998W 2B`.

use std::fmt;
use std::str::FromStr;

use strategic_core::{Error, ErrorKind, Place, Result};

/// The most sages in a row.
pub const MAX_SAGES: usize = 1_000_000;

const HELP: &str = "write a W or a B for each sage, like `WWB`, or with counts, like `998W 2B`";

/// The colour of a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cap {
    /// `W`.
    White,
    /// `B`.
    Black,
}

impl Cap {
    /// The cap's letter in a row: `W` or `B`.
    pub fn letter(self) -> char {
        if self == Self::White { 'W' } else { 'B' }
    }
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::White { "white" } else { "black" })
    }
}

/// The caps of one sage or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    caps: Vec<Cap>,
    whites: usize,
}

impl Row {
    /// Each sage's cap.
    pub fn caps(&self) -> &[Cap] {
        &self.caps
    }

    /// The number of white caps.
    pub fn whites(&self) -> usize {
        self.whites
    }
}

impl FromStr for Row {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |offset: usize, cause: String| {
            Error::new(ErrorKind::Input, cause).with_help(HELP).at(Place::in_text(text, offset))
        };
        // A count whose letter has not been read yet, and the offset where the count starts.
        let (mut caps, mut count) = (Vec::new(), None::<(usize, usize)>);
        for (offset, c) in text.char_indices() {
            let cap = match (c.to_ascii_uppercase(), c.to_digit(10)) {
                ('W', _) => Cap::White,
                ('B', _) => Cap::Black,
                (_, Some(digit)) => {
                    let (_, count) = count.get_or_insert((offset, 0));
                    *count = (*count * 10 + digit as usize).min(MAX_SAGES + 1);
                    continue;
                }
                _ if c == ',' || c.is_whitespace() => match count {
                    Some(_) => break,
                    None => continue,
                },
                _ => return Err(refuse(offset, format!("`{c}` is not a cap"))),
            };
            let (start, count) = count.take().unwrap_or((offset, 1));
            if caps.len() + count > MAX_SAGES {
                let cause = format!("the row has over {MAX_SAGES} sages, which is the limit");
                return Err(refuse(start, cause).with_help("use a shorter row"));
            }
            caps.resize(caps.len() + count, cap);
        }
        if let Some((start, _)) = count {
            return Err(refuse(start, "a count needs its cap right after it".to_owned()));
        }
        if caps.is_empty() {
            return Err(Error::new(ErrorKind::Input, "the row is empty").with_help(HELP));
        }
        Ok(Self { whites: caps.iter().filter(|&&cap| cap == Cap::White).count(), caps })
    }
}
