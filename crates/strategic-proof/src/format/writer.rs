//! Writes a proof as a stream, one record a line.

use std::fmt::Write as _;
use std::io::Write;

use strategic_core::{Error, ErrorKind, Result};

use super::{Header, Link, Record, SECOND_LIST, VERSION};

/// Records deeper than this are indented no further, so that a file is linear in its records.
const MAX_INDENT: usize = 32;

/// A proof being written. It is well-formed once [`finish`](Self::finish) has returned.
pub struct Writer<'w> {
    output: &'w mut dyn Write,
    pending: String,
    records: u64,
    max_records: u64,
}

impl<'w> Writer<'w> {
    /// Starts with the header, and opens the first list. More than `max_records` are refused.
    pub fn new(output: &'w mut dyn Write, header: &Header, max_records: u64) -> Self {
        let mut writer = Self { output, pending: String::new(), records: 0, max_records };
        writer.put(format_args!("Proof(\n    version: {VERSION},\n    game: "));
        writer.put_string(&header.game);
        writer.put(format_args!(",\n    claim: {:?},\n    {}: [\n", header.claim, header.form));
        writer
    }

    /// Adds a record to the present list.
    pub fn record(&mut self, record: &Record) -> Result<()> {
        let indent = 6 + 2 * record.depth.min(MAX_INDENT);
        self.put(format_args!("{:indent$}({}, {}, ", "", record.depth, record.mover));
        self.put_string(&record.label);
        match record.link {
            Some(Link::Node(node)) => self.put(format_args!(", Node({node})")),
            Some(Link::See(node)) => self.put(format_args!(", See({node})")),
            None => {}
        }
        if let Some(position) = &record.position {
            self.pending.push_str(", ");
            self.put_string(position);
        }
        self.pending.push(')');
        self.end_record()
    }

    /// Closes the first list and opens the second.
    pub fn second_list(&mut self) {
        self.put(format_args!("    ],\n    {SECOND_LIST}: [\n"));
    }

    /// Ends the proof, and returns its number of records.
    pub fn finish(mut self) -> Result<u64> {
        self.pending.push_str("    ],\n)\n");
        self.flush()?;
        Ok(self.records)
    }

    fn end_record(&mut self) -> Result<()> {
        self.pending.push_str(",\n");
        self.records += 1;
        if self.records > self.max_records {
            let cause =
                format!("the proof has over {} records, which is the limit", self.max_records);
            return Err(Error::new(ErrorKind::Limit, cause).with_help("use a more compact form"));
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

    fn put_string(&mut self, text: &str) {
        if text.bytes().all(|b| matches!(b, b' '..=b'~') && b != b'"' && b != b'\\') {
            self.pending.extend(["\"", text, "\""]);
        } else {
            ron::ser::to_writer(&mut self.pending, text).expect("a string takes any text");
        }
    }
}
