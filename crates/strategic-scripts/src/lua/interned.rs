//! A script's answers, checked and kept: each position and each label once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use mlua::Value;
use strategic_core::Score;

use super::value::{self, Checked, described, field, items};
use crate::rules::Edge;

/// The most that is kept of what a script has said.
const MAX_KEPT: usize = 4 << 30;
/// The most bytes of positions and labels in one answer. A small one may name a large table often.
const MAX_ANSWER: usize = 32 << 20;
/// The most bytes in a label.
const MAX_LABEL: usize = 1 << 16;

/// What the script has said of a position.
#[derive(Default)]
pub(super) struct Said {
    pub(super) moves: Option<Arc<[Edge]>>,
    pub(super) score: Option<Score>,
    pub(super) parts: Option<Arc<[u32]>>,
    pub(super) canonical: Option<u32>,
    pub(super) text: Option<Arc<str>>,
}

/// The positions and labels so far.
#[derive(Default)]
pub(super) struct Interned {
    pub(super) positions: Vec<(Arc<[u8]>, Said)>,
    numbers: HashMap<Arc<[u8]>, u32>,
    labels: HashSet<Arc<str>>,
    bytes: usize,
    /// The bytes that have been read of the present answer.
    pub(super) answer: usize,
    buffer: Vec<u8>,
}

impl Interned {
    fn keep(&mut self, bytes: usize) -> Checked<()> {
        self.bytes += bytes;
        match self.bytes {
            ..=MAX_KEPT => Ok(()),
            _ => {
                Err(format!("the script's answers fill {} GiB, which is the limit", MAX_KEPT >> 30))
            }
        }
    }

    fn count(&mut self, bytes: usize) -> Checked<()> {
        self.answer += bytes;
        match self.answer {
            ..=MAX_ANSWER => Ok(()),
            _ => Err(format!("the answer has over {} MiB, which is the limit", MAX_ANSWER >> 20)),
        }
    }

    pub(super) fn position(&mut self, position: &Value) -> Checked<u32> {
        value::encode(position, &mut self.buffer)?;
        self.count(self.buffer.len())?;
        if let Some(&number) = self.numbers.get(self.buffer.as_slice()) {
            return Ok(number);
        }
        self.keep(self.buffer.len() + 2 * size_of::<(Arc<[u8]>, Said)>())?;
        let (bytes, number) = (Arc::from(self.buffer.as_slice()), self.positions.len() as u32);
        self.positions.push((Arc::clone(&bytes), Said::default()));
        self.numbers.insert(bytes, number);
        Ok(number)
    }

    pub(super) fn text(&mut self, what: &str, value: &Value) -> Checked<Arc<str>> {
        let text = match (value, value::integer(value)) {
            (_, Some(integer)) => integer.to_string(),
            (Value::String(string), _) if string.as_bytes().len() > MAX_LABEL => {
                return Err(format!("{what} has over {MAX_LABEL} bytes, which is the limit"));
            }
            (Value::String(string), _) => {
                string.to_str().map_err(|_| format!("{what} is not UTF-8"))?.to_owned()
            }
            _ => {
                return Err(format!(
                    "{what} must be a string or an integer, not {}",
                    described(value)
                ));
            }
        };
        self.count(text.len())?;
        if let Some(known) = self.labels.get(text.as_str()) {
            return Ok(Arc::clone(known));
        }
        self.keep(text.len() + 64)?;
        let text = Arc::from(text);
        self.labels.insert(Arc::clone(&text));
        Ok(text)
    }

    pub(super) fn list<T>(
        &mut self,
        what: &str,
        list: &Value,
        read: fn(&mut Self, u32, Value) -> Checked<T>,
    ) -> Checked<Arc<[T]>> {
        let found =
            if list.is_table() { "a table with other keys".to_owned() } else { described(list) };
        let items = list.as_table().and_then(items);
        let items =
            items.ok_or_else(|| format!("it must return an array of {what}, not {found}"))?;
        self.keep(items.len() * size_of::<T>())?;
        (0..).zip(items).map(|(rank, item)| read(self, rank, item)).collect()
    }

    pub(super) fn edge(&mut self, rank: u32, item: Value) -> Checked<Edge> {
        let mut read = || {
            let item = item.as_table().ok_or("it must be a table like `{move = \"a\", to = 4}`")?;
            let label = self.text("`move`", &field(item, "move"))?;
            Ok(Edge { rank, label, to: self.position(&field(item, "to"))? })
        };
        read().map_err(|cause: String| format!("in move {}, {cause}", rank + 1))
    }
}
