//! A proof file that has not been checked yet.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use strategic_core::{Error, ErrorKind, Outcome, Result, Score};

use crate::compression::{read_error, save_proof, unpacked};
use crate::format::{Claim, Claimed, Form, Header, Reader};

/// A proof as it is written down: in a file or in memory, as plain RON or compressed with zstd.
///
/// Only its header has been read. What it claims is not to be believed until `verify` accepts it.
///
/// `O` is what it says of who wins. A plain `Proof` always claims an [`Outcome`], and an
/// [`AnyProof`] need not.
#[derive(Clone)]
pub struct Proof<O = Outcome> {
    source: Source,
    header: Header,
    /// What follows from the header's claim.
    outcome: O,
    file: Option<String>,
}

/// A proof of any claim, even one that leaves open who wins, such as "the nimber is not 3".
pub type AnyProof = Proof<Option<Outcome>>;

#[derive(Clone)]
enum Source {
    /// Read again for each use, so that a large proof is never held whole.
    File(PathBuf),
    Memory(Arc<Vec<u8>>),
}

fn unreadable(error: io::Error) -> Error {
    read_error(error, "cannot read the proof")
}

impl Source {
    fn open(&self) -> Result<Box<dyn Read + '_>> {
        match self {
            Self::File(path) => File::open(path).and_then(unpacked),
            Self::Memory(bytes) => unpacked(bytes.as_slice()),
        }
        .map_err(unreadable)
    }
}

/// The proof that a [`Writer`](crate::format::Writer) has left in `bytes`.
pub fn from_written<O: Claimed>(bytes: Vec<u8>) -> Result<Proof<O>> {
    Proof::new(Source::Memory(Arc::new(bytes)))
}

/// The lemma in `bytes`. What its methods say of the first player is about the mover at its own position.
pub fn from_lemma(bytes: Vec<u8>) -> Result<AnyProof> {
    let source = Source::Memory(Arc::new(bytes));
    let (header, _) = Reader::new(source.open()?)?;
    Ok(Proof { source, header, outcome: None, file: None })
}

/// All that comes before a proof's records.
pub fn header_of<O>(proof: &Proof<O>) -> &Header {
    &proof.header
}

/// The size of a proof as it is stored: compressed, if it is.
pub fn stored_bytes<O>(proof: &Proof<O>) -> u64 {
    match &proof.source {
        Source::File(path) => path.metadata().map_or(0, |file| file.len()),
        Source::Memory(bytes) => bytes.len() as u64,
    }
}

impl Proof {
    /// The proof in a file. It is read as it is needed, so the file must stay in place.
    ///
    /// A proof that does not say who wins is refused, here and in [`read`](Self::read) and `parse`.
    /// [`open_any`](Proof::open_any) takes it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::of_file(path.as_ref())
    }

    /// The proof in a stream, which is read into memory, up to 4 GiB.
    pub fn read(input: impl Read) -> Result<Self> {
        Self::of_stream(input)
    }
}

impl AnyProof {
    /// The same as [`open`](Proof::open), for a proof of any claim.
    pub fn open_any(path: impl AsRef<Path>) -> Result<Self> {
        Self::of_file(path.as_ref())
    }

    /// The same as [`read`](Proof::read), for a proof of any claim.
    pub fn read_any(input: impl Read) -> Result<Self> {
        Self::of_stream(input)
    }
}

impl<O: Claimed> Proof<O> {
    fn new(source: Source) -> Result<Self> {
        let (header, _) = Reader::new(source.open()?)?;
        if header.about.is_some() {
            let error = Error::new(
                ErrorKind::Input,
                "this is a lemma, which is about a later position than the start",
            );
            return Err(error.with_help("use the proof that is beside the folder of lemmas"));
        }
        let outcome = O::of(header.claim).ok_or_else(|| {
            let cause = format!("the claim `{}` does not say who wins", header.claim);
            Error::new(ErrorKind::Input, cause)
                .with_help("use `Proof::open_any` or `Proof::read_any`")
        })?;
        Ok(Self { source, header, outcome, file: None })
    }

    fn of_file(path: &Path) -> Result<Self> {
        let proof = if path.is_file() {
            Self::new(Source::File(path.to_owned()))
        } else {
            // A pipe can be read only once.
            File::open(path)
                .map_err(|error| unreadable(error).with_help("check the path"))
                .and_then(Self::of_stream)
        };
        let file = path.display().to_string();
        proof.map_err(|error| error.in_file(&file)).map(|proof| Self { file: Some(file), ..proof })
    }

    fn of_stream(input: impl Read) -> Result<Self> {
        const MAX_BYTES: u64 = 4 << 30;
        let mut input = Recording { input: input.take(MAX_BYTES), bytes: Vec::new() };
        // The header first, so that an endless stream of something else is refused at once.
        Reader::new(unpacked(&mut input).map_err(unreadable)?)?;
        let Recording { mut input, mut bytes } = input;
        input.read_to_end(&mut bytes).map_err(unreadable)?;
        if input.limit() == 0 {
            return Err(Error::new(
                ErrorKind::Limit,
                "the proof is past the limit of 4 GiB for a stream",
            )
            .with_help("save it as a file"));
        }
        from_written(bytes)
    }
}

impl<O> Proof<O> {
    /// The name of the game that it is about.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// The outcome that it claims for the first player.
    pub fn claim(&self) -> O
    where
        O: Copy,
    {
        self.outcome
    }

    /// The exact score that it claims for the first player, if it has a strategy for each player.
    pub fn claimed_value(&self) -> Option<Score> {
        self.header.claim.value(false)
    }

    /// The nimber that it claims the game has, if it claims one.
    pub fn claimed_nimber(&self) -> Option<u64> {
        if let Claim::Nimber(nimber) = self.header.claim { Some(nimber) } else { None }
    }

    /// The nimber that it claims the game does not have, if that is its claim.
    pub fn claimed_not_nimber(&self) -> Option<u64> {
        if let Claim::NotNimber(nimber) = self.header.claim { Some(nimber) } else { None }
    }

    /// The fewest rounds in which it claims that a puzzle is sure to be won, if it claims a number.
    pub fn claimed_rounds(&self) -> Option<u32> {
        self.header.claim.rounds()
    }

    /// How it is laid out.
    pub fn form(&self) -> Form {
        self.header.form
    }

    /// The revision of the game's parts that its facts count by.
    #[doc(hidden)]
    pub fn parts_revision(&self) -> u32 {
        self.header.parts
    }

    /// Copies it to `output` as plain RON.
    pub fn write(&self, mut output: impl Write) -> Result<()> {
        io::copy(&mut self.source.open()?, &mut output)
            .map(drop)
            .map_err(|error| read_error(error, "cannot copy the proof"))
    }

    /// Copies it to a file, compressed if `path` ends in `.zst`. It is written beside the target
    /// and then renamed, so a failure leaves an existing file as it was. Its lemmas, if it has any, are not copied.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_proof(path.as_ref(), |output| self.write(output))
    }

    /// Where its file is, unless it is in memory.
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }

    /// Reads it from the top. Errors name its file.
    pub(crate) fn with_reader<R>(
        &self,
        work: impl FnOnce(Header, Reader<'_>) -> Result<R>,
    ) -> Result<R> {
        let result = self.source.open().and_then(Reader::new).and_then(|(header, reader)| {
            // A caller reads the claim from `self`, so that must be the one that is checked.
            if header != self.header {
                let error = Error::new(ErrorKind::Io, "the file has changed since it was opened");
                return Err(error.with_help("open it again"));
            }
            work(header, reader)
        });
        match &self.file {
            Some(file) => result.map_err(|error| error.in_file(file)),
            None => result,
        }
    }
}

impl FromStr for Proof {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        from_written(text.into())
    }
}

/// The proof as plain RON, for a snapshot or a message. If its file can no longer be read, the text
/// is a RON comment that says why; [`write`](Proof::write) returns that error.
impl<O> fmt::Display for Proof<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        let read = self.source.open().and_then(|bytes| {
            let read = encoding_rs_io::DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(bytes)
                .read_to_string(&mut text);
            read.map_err(|error| read_error(error, "cannot read the proof"))
        });
        match read {
            Ok(_) => f.write_str(&text),
            Err(error) => writeln!(f, "// {error}"),
        }
    }
}

impl<O> fmt::Debug for Proof<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { game, claim, form, .. } = &self.header;
        let mut proof = f.debug_struct("Proof");
        proof.field("game", game).field("claim", claim).field("form", form).finish_non_exhaustive()
    }
}

/// A stream that keeps what has been read from it.
struct Recording<R> {
    input: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}
