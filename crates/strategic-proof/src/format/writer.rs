//! Writes a proof as a stream, one record a line.

use std::fmt::Write as _;
use std::io::Write;

use strategic_core::{Error, ErrorKind, HeapRules, Result};

use super::{
    Citation, Header, Leg, Link, Needs, Record, Round, Rules, SECOND_LIST, Statement, Theorem,
};

/// Records deeper than this are indented no further, so that a file is linear in its records.
const MAX_INDENT: usize = 32;

/// The nimbers in one `Values` record.
const VALUES_PER_LINE: usize = 32;

/// A proof being written. It is well-formed once [`finish`](Self::finish) has returned.
pub struct Writer<'w> {
    output: &'w mut dyn Write,
    pending: String,
    max_records: u64,
    /// The writer counts the records and the heaps. Its user counts the moves.
    pub needs: Needs,
}

impl<'w> Writer<'w> {
    /// Starts with the header, and opens the first list. More than `max_records` are refused.
    pub fn new(output: &'w mut dyn Write, header: &Header, max_records: u64) -> Self {
        let mut writer =
            Self { output, pending: String::new(), max_records, needs: Needs::default() };
        writer.put(format_args!("Proof(\n    version: {},\n    game: ", header.version));
        writer.put_string(&header.game);
        if header.parts > 1 {
            writer.put(format_args!(",\n    parts: {}", header.parts));
        }
        if let Some(route) = &header.about {
            writer.pending.push_str(",\n    about: ");
            writer.put_route(route);
        }
        writer.put(format_args!(",\n    claim: {},\n", header.claim));
        if !header.lemmas.is_empty() {
            writer.pending.push_str("    lemmas: [\n");
            for Citation { route, claim, digest } in &header.lemmas {
                writer.pending.push_str("        (");
                writer.put_route(route);
                writer.put(format_args!(", {claim}, \"{digest}\"),\n"));
            }
            writer.pending.push_str("    ],\n");
        }
        writer.put(format_args!("    {}: [\n", header.form));
        writer
    }

    /// Adds a record to the present list.
    pub fn record(&mut self, record: &Record) -> Result<()> {
        self.indent(record.depth);
        self.put(format_args!("({}, {}, ", record.depth, record.mover));
        self.put_string(&record.label);
        match record.link {
            Some(Link::Node(node)) => self.put(format_args!(", Node({node})")),
            Some(Link::Bound(node, bound)) => self.put(format_args!(", Bound({node}, {bound})")),
            Some(Link::See(node)) => self.put(format_args!(", See({node})")),
            Some(Link::Lemma(number)) => self.put(format_args!(", Lemma({number})")),
            None => {}
        }
        if let Some(position) = &record.position {
            self.pending.push_str(", ");
            self.put_string(position);
        }
        self.pending.push(')');
        self.end_record()
    }

    /// Adds a fact about part number `part` of the position after `mv`: it has this nimber, or
    /// with a witness, it has not.
    pub fn fact(
        &mut self,
        depth: usize,
        mv: &str,
        part: usize,
        nimber: u64,
        witness: Option<&str>,
    ) -> Result<()> {
        self.indent(depth);
        self.pending.push_str(if witness.is_some() { "Not(" } else { "Has(" });
        self.put_number(depth as u64);
        self.pending.push_str(", ");
        self.put_string(mv);
        for number in [part as u64, nimber] {
            self.pending.push_str(", ");
            self.put_number(number);
        }
        if let Some(witness) = witness {
            self.pending.push_str(", ");
            self.put_string(witness);
        }
        self.pending.push(')');
        self.end_record()
    }

    /// Adds the nimbers of the heaps from `first` on, in as many records as it takes.
    pub fn values(&mut self, rules: HeapRules<'_>, first: u64, values: &[u32]) -> Result<()> {
        self.needs.heaps(rules, first, values);
        let rules = spelled(rules)?;
        // Each line repeats the rules, which must not come to outweigh the values.
        let per_line = VALUES_PER_LINE.max(rules.len());
        for (line, first) in values.chunks(per_line).zip((first..).step_by(per_line)) {
            self.indent(1);
            self.put(format_args!("Values({rules}, {first}, {line:?})"));
            self.end_record()?;
        }
        Ok(())
    }

    /// Adds that each heap from `start` on has the nimber of the heap `period` larger.
    pub fn period(&mut self, rules: HeapRules<'_>, start: u64, period: u64) -> Result<()> {
        let rules = spelled(rules)?;
        self.indent(1);
        self.put(format_args!("Period({rules}, {start}, {period})"));
        self.end_record()
    }

    /// Adds the record of the `theorem` form.
    pub fn theorem(&mut self, theorem: Theorem) -> Result<()> {
        self.indent(1);
        self.put(format_args!("{theorem}"));
        self.end_record()
    }

    /// Adds a record of the `values` form.
    pub fn statement(&mut self, statement: &Statement) -> Result<()> {
        self.indent(if let Statement::Is(depth, ..) = statement { *depth } else { 1 });
        self.put(format_args!("{statement}"));
        self.end_record()
    }

    /// Adds a record of the `rounds` form.
    pub fn round(&mut self, round: &Round) -> Result<()> {
        self.indent(round.depth());
        match round {
            Round::Only(depth, states) => self.put(format_args!("Only({depth}, {states:?}")),
            Round::Act(depth, first, second) | Round::Answer(depth, first, second) => {
                let name = if matches!(round, Round::Act(..)) { "Act" } else { "Answer" };
                self.put(format_args!("{name}({depth}, "));
                self.put_string(first);
                self.pending.push_str(", ");
                self.put_string(second);
            }
        }
        self.pending.push(')');
        self.end_record()
    }

    /// Closes the first list and opens the second.
    pub fn second_list(&mut self) {
        self.put(format_args!("    ],\n    {SECOND_LIST}: [\n"));
    }

    /// Ends the proof, and returns what checking it will take.
    pub fn finish(mut self) -> Result<Needs> {
        self.pending.push_str("    ],\n)\n");
        self.flush()?;
        Ok(self.needs)
    }

    fn end_record(&mut self) -> Result<()> {
        self.pending.push_str(",\n");
        self.needs.records += 1;
        if self.needs.records > self.max_records {
            let cause =
                format!("the proof has over {} records, which is the limit", self.max_records);
            return Err(Error::new(ErrorKind::Limit, cause)
                .because(strategic_core::Reason::ProofSize)
                .with_help("use a more compact form"));
        }
        if self.pending.len() >= 64 << 10 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let written = self.output.write_all(self.pending.as_bytes());
        self.pending.clear();
        written
            .map_err(|error| Error::new(ErrorKind::Io, format!("cannot write the proof: {error}")))
    }

    fn put(&mut self, text: std::fmt::Arguments<'_>) {
        self.pending.write_fmt(text).expect("a string takes any text");
    }

    fn indent(&mut self, depth: usize) {
        const SPACES: &str = match str::from_utf8(&[b' '; 6 + 2 * MAX_INDENT]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        self.pending.push_str(&SPACES[..6 + 2 * depth.min(MAX_INDENT)]);
    }

    fn put_route(&mut self, route: &[Leg]) {
        ron::ser::to_writer(&mut self.pending, route).expect("a string takes any text");
    }

    fn put_number(&mut self, number: u64) {
        match number {
            ..10 => self.pending.push(char::from(b'0' + number as u8)),
            _ => self.pending.push_str(itoa::Buffer::new().format(number)),
        }
    }

    fn put_string(&mut self, text: &str) {
        if text.bytes().all(|b| matches!(b, b' '..=b'~') && b != b'"' && b != b'\\') {
            self.pending.push('"');
            self.pending.push_str(text);
            self.pending.push('"');
        } else {
            ron::ser::to_writer(&mut self.pending, text).expect("a string takes any text");
        }
    }
}

fn spelled(rules: HeapRules<'_>) -> Result<String> {
    let unlisted =
        || Error::new(ErrorKind::Input, format!("a proof lists no values for {rules:?}"));
    Rules::of(rules).map(|rules| rules.to_string()).ok_or_else(unlisted)
}
