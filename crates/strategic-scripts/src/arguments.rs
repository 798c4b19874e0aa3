//! What a script is given: `@FILE:-7,abba,"two words" on GRAPH`.

use std::fmt;
use std::sync::Arc;

use strategic_core::text::quoted;

/// One of the values of a script's `...`.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A whole number.
    Integer(i64),
    /// A word, or text in quotes.
    Text(String),
}

/// The graph that a script is played on.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its spelling in the notation.
    pub name: Arc<str>,
    /// Each vertex's label.
    pub labels: Vec<String>,
    /// Each vertex's neighbours, from 0.
    pub neighbours: Vec<Vec<usize>>,
}

/// All that follows a script in the notation. It displays as its canonical spelling.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// The values after the colon.
    pub values: Vec<Argument>,
    /// The graph after `on`.
    pub graph: Option<Board>,
}

impl Arguments {
    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty() && self.graph.is_none()
    }
}

impl fmt::Display for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |text: &str| {
            text.starts_with(char::is_alphabetic)
                && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        for (i, value) in self.values.iter().enumerate() {
            f.write_str(if i == 0 { ":" } else { "," })?;
            match value {
                Argument::Integer(integer) => write!(f, "{integer}"),
                Argument::Text(text) if is_word(text) => f.write_str(text),
                Argument::Text(text) => f.write_str(&quoted(text)),
            }?;
        }
        self.graph.iter().try_for_each(|graph| write!(f, " on {}", graph.name))
    }
}
