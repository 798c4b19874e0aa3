//! Reads a proof as a stream: the header, then one record at a time.

use std::io::Read;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};

use super::entry::Written;
use super::record::RecordOf;
use super::scanner::{Scanner, damaged};
use super::{
    Entry, Fact, Form, Header, Link, Record, Round, SECOND_LIST, Statement, Theorem, VERSION,
};

const NO_PROOF: &str = "this is not a proof: one starts with `Proof(`";

/// A proof file, read up to some point in one of its lists.
pub struct Reader<'r> {
    scanner: Scanner<'r>,
    options: ron::Options,
    form: Form,
    version: u64,
    parts: u32,
    game_place: Place,
    /// The latest fact, whose memory serves for the next.
    fact: Fact,
}

impl<'r> Reader<'r> {
    /// Reads the header, and stops before the first record.
    pub fn new(input: impl Read + 'r) -> Result<(Header, Self)> {
        let options = ron::Options::default();
        let mut reader = Self {
            scanner: Scanner::new(input),
            options,
            form: Form::Tree,
            version: VERSION,
            parts: 1,
            game_place: Place::new(1, 1),
            fact: Fact::default(),
        };
        let header = reader.header()?;
        (reader.form, reader.version, reader.parts) = (header.form, header.version, header.parts);
        Ok((header, reader))
    }

    /// Where it has read to.
    pub fn place(&self) -> Place {
        self.scanner.place()
    }

    /// Whether the proof's version is one in which moves may have points.
    pub fn allows_points(&self) -> bool {
        self.version >= Header::WITH_POINTS
    }

    /// The revision of the game's parts that the header names.
    pub fn parts_revision(&self) -> u32 {
        self.parts
    }

    /// Where the header names the game.
    pub fn game_place(&self) -> Place {
        self.game_place.clone()
    }

    /// The next record of the present list with its place, or `None` at the list's end.
    pub fn record(&mut self) -> Result<Option<(Record, Place)>> {
        match self.item(RecordOf(self.form))? {
            Some((Record { link: Some(Link::Bound(..)), .. }, place)) if !self.allows_points() => {
                Err(damaged("a proof of version 1 has no `Bound`", place))
            }
            record => Ok(record),
        }
    }

    /// The same as [`record`](Self::record), for the `nimbers` form.
    pub fn entry(&mut self) -> Result<Option<(Entry<'_>, Place)>> {
        if let Some((spaces, length)) = self.fact.read_line(self.scanner.buffered()) {
            let line = self.scanner.pass_line(length);
            return Ok(Some((Entry::Fact(&self.fact), Place::new(line, spaces as u64 + 1))));
        }
        let item = self.item(PhantomData::<Written>)?;
        Ok(item.map(|(written, place)| (written.into_entry(&mut self.fact), place)))
    }

    /// The same for the `values` form.
    pub fn statement(&mut self) -> Result<Option<(Statement, Place)>> {
        let Some((statement, spaces, length)) = Statement::read_line(self.scanner.buffered())
        else {
            return self.item(PhantomData);
        };
        Ok(Some((statement, Place::new(self.scanner.pass_line(length), spaces as u64 + 1))))
    }

    /// The same for the `rounds` form.
    pub fn round(&mut self) -> Result<Option<(Round, Place)>> {
        self.item(PhantomData)
    }

    /// The one record of the `theorem` form. It reads to the list's end.
    pub fn theorem(&mut self) -> Result<(Theorem, Place)> {
        match self.item(PhantomData)? {
            Some(theorem) if self.scanner.accept(b']')? => Ok(theorem),
            _ => Err(damaged("the list `theorem` must name just one theorem", self.place())),
        }
    }

    /// After the first list's end, enters the second if there is one.
    pub fn enter_second_list(&mut self) -> Result<bool> {
        if !self.scanner.accept(b',')? || self.scanner.skip()? == Some(b')') {
            return Ok(false);
        }
        let (name, place) = self.scanner.name()?;
        if name != SECOND_LIST {
            return Err(damaged(format!("expected `{SECOND_LIST}` or `)`"), place));
        }
        self.scanner.expect(b':')?;
        self.scanner.expect(b'[')?;
        Ok(true)
    }

    /// After the last list's end, reads to the end of the file.
    pub fn finish(&mut self) -> Result<()> {
        self.scanner.accept(b',')?;
        self.scanner.expect(b')')?;
        match self.scanner.skip()? {
            None => Ok(()),
            Some(_) => Err(damaged("there is text after the proof", self.place())),
        }
    }

    fn header(&mut self) -> Result<Header> {
        // No extension of RON that an attribute turns on changes what a proof says.
        while self.scanner.accept(b'#')? {
            if !self.scanner.accept(b'!')? {
                return Err(damaged(NO_PROOF, self.place()));
            }
            self.scanner.expect(b'[')?;
            self.scanner.value()?;
            self.scanner.expect(b']')?;
        }
        let (name, place) = self.scanner.name()?;
        if !matches!(name.as_str(), "Proof" | "") || !self.scanner.accept(b'(')? {
            let cause = match (name.as_str(), self.scanner.skip()?) {
                ("" | "P", Some(0)) => {
                    "this is not a proof, or it is in UTF-16 without a byte order mark"
                }
                ("", Some(b'`')) => "it is still in the fence of a Markdown page",
                (name, _) if name != "Proof" && name.eq_ignore_ascii_case("Proof") => {
                    "the case of its letters has changed, and in RON that matters"
                }
                _ => NO_PROOF,
            };
            return Err(damaged(cause, place));
        }
        let (mut version, mut game, mut parts, mut claim) = (None::<u64>, None, None, None);
        let (mut about, mut lemmas) = (None, None);
        loop {
            let (name, place) = self.scanner.name()?;
            self.scanner.expect(b':')?;
            if let Some(form) = Form::ALL.into_iter().find(|form| form.name() == name) {
                let lacks =
                    |field| damaged(format!("`{field}` must come before `{name}`"), place.clone());
                let version = version.ok_or_else(|| lacks("version"))?;
                let game = game.ok_or_else(|| lacks("game"))?;
                let claim = claim.ok_or_else(|| lacks("claim"))?;
                let (parts, lemmas) = (parts.unwrap_or(1), lemmas.unwrap_or_default());
                let header = Header { version, game, parts, about, claim, lemmas, form };
                if let Some(cause) = header.conflict() {
                    return Err(damaged(cause, place));
                }
                self.scanner.expect(b'[')?;
                return Ok(header);
            }
            let is_repeated = match name.as_str() {
                "version" => version.replace(self.version()?).is_some(),
                "game" => {
                    self.game_place = place.clone();
                    self.scanner.is_in_name = true;
                    let name = self.field()?;
                    self.scanner.is_in_name = false;
                    game.replace(name).is_some()
                }
                "parts" => parts.replace(self.field()?).is_some(),
                "claim" => claim.replace(self.field()?).is_some(),
                "about" => about.replace(self.field()?).is_some(),
                "lemmas" => lemmas.replace(self.field()?).is_some(),
                SECOND_LIST => {
                    let cause = format!(
                        "the first player's strategy, a `tree` or a `graph`, must come before `{name}`"
                    );
                    return Err(damaged(cause, place));
                }
                _ => {
                    return Err(damaged(
                        format!("a proof has no field `{}`", clipped(&name)),
                        place,
                    ));
                }
            };
            if is_repeated {
                return Err(damaged(format!("`{name}` is given twice"), place));
            }
            self.scanner.expect(b',')?;
        }
    }

    fn version(&mut self) -> Result<u64> {
        match self.value(PhantomData)? {
            (0, place) => Err(damaged("there is no version 0", place)),
            (version @ ..=VERSION, _) => Ok(version),
            (version, place) => {
                let cause = format!(
                    "the proof is in format version {version}, and this program reads up to {VERSION}"
                );
                Err(Error::new(ErrorKind::Input, cause).with_help("upgrade strategic").at(place))
            }
        }
    }

    fn field<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.value(PhantomData).map(|(value, _)| value)
    }

    fn item<T>(
        &mut self,
        seed: impl for<'de> DeserializeSeed<'de, Value = T>,
    ) -> Result<Option<(T, Place)>> {
        if self.scanner.accept(b']')? {
            return Ok(None);
        }
        let item = self.value(seed)?;
        if self.scanner.skip()? != Some(b']') {
            self.scanner.expect(b',')?;
        }
        Ok(Some(item))
    }

    fn value<T>(
        &mut self,
        seed: impl for<'de> DeserializeSeed<'de, Value = T>,
    ) -> Result<(T, Place)> {
        let (text, start) = self.scanner.value()?;
        match self.options.from_bytes_seed(text, seed) {
            Ok(value) => Ok((value, start)),
            Err(error) => {
                let (line, column) = (error.span.start.line as u64, error.span.start.col as u64);
                let column =
                    if line <= 1 { start.column() + column.saturating_sub(1) } else { column };
                let place = Place::new(start.line() + line.saturating_sub(1), column);
                let cause = match error.code {
                    ron::Error::TrailingCharacters => "expected `,`".to_owned(),
                    ron::Error::ExpectedString
                        if String::from_utf8_lossy(text).contains(['“', '”']) =>
                    {
                        "its quotation marks have become curly".to_owned()
                    }
                    code => code.to_string(),
                };
                Err(damaged(cause.chars().take(200).collect::<String>(), place))
            }
        }
    }
}
