//! The `nimbers` form: where searches write their facts.

use hashbrown::HashMap;
use strategic_core::{Error, ErrorKind, Heap, HeapRules, Result};
use strategic_proof::format::{Needs, Writer};

use crate::heaps::HeapValues;

/// A proof in the `nimbers` form, being written by one search or by one for each operand of a sum.
pub(crate) struct Facts<'w> {
    writer: Writer<'w>,
    /// What goes before each move of the operand being proved.
    prefix: String,
    /// How many of the start's parts belong to earlier operands.
    earlier_parts: usize,
    /// For each kind of heap, how many values are written, or `None` once a period is.
    covered: HashMap<String, Option<usize>>,
}

impl<'w> Facts<'w> {
    pub(crate) fn new(writer: Writer<'w>) -> Self {
        Self { writer, prefix: String::new(), earlier_parts: 0, covered: HashMap::new() }
    }

    pub(crate) fn needs(&mut self) -> &mut Needs {
        &mut self.writer.needs
    }

    pub(crate) fn finish(self) -> Result<Needs> {
        self.writer.finish()
    }

    /// Lets `prove` write the facts of operand number `operand` of a sum, from 0.
    pub(crate) fn in_operand(
        &mut self,
        operand: usize,
        prove: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let length = self.prefix.len();
        self.prefix += &format!("{}:", operand + 1);
        let proved = prove(self);
        self.prefix.truncate(length);
        proved
    }

    /// Moves on from an operand whose start has so many parts.
    pub(crate) fn pass_parts(&mut self, parts: usize) {
        self.earlier_parts += parts;
    }

    /// Writes that a part, reached by `mv` or one of the start's, has this nimber; or with a
    /// `witness` that it has not.
    pub(crate) fn fact(
        &mut self,
        depth: usize,
        mv: Option<&str>,
        part: usize,
        nimber: u64,
        witness: Option<&str>,
    ) -> Result<()> {
        let part = if mv.is_some() { part } else { self.earlier_parts + part };
        if self.prefix.is_empty() {
            return self.writer.fact(depth, mv.unwrap_or(""), part, nimber, witness);
        }
        let [mv, witness] =
            [mv, witness].map(|label| label.map(|label| [&self.prefix, label].concat()));
        self.writer.fact(depth, mv.as_deref().unwrap_or(""), part, nimber, witness.as_deref())
    }

    /// Writes whatever more the checker needs to know this heap's nimber.
    pub(crate) fn cover(&mut self, heap: Heap<'_>, heaps: &HeapValues) -> Result<()> {
        let rules = heap.rules();
        if rules == HeapRules::Nim {
            return Ok(());
        }
        let covered = self.covered.entry(format!("{rules:?}")).or_insert(Some(0));
        let Some(written) = covered.filter(|&written| written as u64 <= heap.size()) else {
            return Ok(());
        };
        let (values, period) = heaps.sequence(heap)?;
        self.writer.values(rules, written as u64, values.get(written..).unwrap_or_default())?;
        *covered = period.is_none().then_some(values.len());
        period.map_or(Ok(()), |(start, period)| self.writer.period(rules, start, period))
    }
}

/// The error for a search that promised a move and has none.
pub(crate) fn contradiction() -> Error {
    Error::new(ErrorKind::Input, "the game's rules and its hooks contradict each other")
        .with_help("check each hook against its law")
}
