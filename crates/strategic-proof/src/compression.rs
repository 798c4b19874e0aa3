//! Proofs in zstd.
//!
//! Invariant: what is unpacked stays in proportion to what has been read, and so does the work.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use strategic_core::system::save;
use strategic_core::{Error, ErrorKind, Result};

const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

/// Fast enough to keep up with the prover.
const LEVEL: i32 = 1;

/// A window of 128 MiB, the most that the `zstd` command itself reads unasked.
const MAX_WINDOW_LOG: u32 = 27;

/// A stream may unpack to `FREE_BYTES`, and to `MAX_RATIO` more for each of its bytes.
const FREE_BYTES: u64 = 64 << 20;
const MAX_RATIO: u64 = 1024;

/// [`save`] for a proof, which is compressed if `path` ends in `.zst`.
pub fn save_proof<R>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<R>) -> Result<R> {
    let name = path.as_os_str().as_encoded_bytes();
    let is_packed = name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".zst"));
    save(path, |output| if is_packed { packed(output, write) } else { write(output) })
}

/// Lets `write` fill one frame, with a checksum.
fn packed<R>(output: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<R>) -> Result<R> {
    let unwritable = |error| Error::new(ErrorKind::Io, format!("cannot write the proof: {error}"));
    let mut encoder = zstd::Encoder::new(output, LEVEL).map_err(unwritable)?;
    encoder.include_checksum(true).map_err(unwritable)?;
    let result = write(&mut encoder)?;
    encoder.finish().map(|_| result).map_err(unwritable)
}

/// The bytes of `input`, unpacked if they are zstd. An error in reading them may hold an [`Error`].
pub(crate) fn unpacked<'r>(mut input: impl Read + 'r) -> io::Result<Box<dyn Read + 'r>> {
    let mut head = Vec::new();
    input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut head)?;
    // `pzstd` starts with one of the sixteen skippable frames.
    let is_zstd = head == MAGIC || matches!(head[..], [0x50..=0x5F, 0x2A, 0x4D, 0x18]);
    let input = Cursor::new(head).chain(input);
    if !is_zstd {
        return Ok(Box::new(input));
    }
    let mut decoder = zstd::Decoder::new(Counted { input, bytes: 0, has_failed: false })?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    Ok(Box::new(Unpacked { decoder, bytes: 0 }))
}

/// The [`Error`] within a failure to read, or else one of kind `Io` that begins with `context`.
pub(crate) fn read_error(error: io::Error, context: &str) -> Error {
    error
        .downcast()
        .unwrap_or_else(|error| Error::new(ErrorKind::Io, format!("{context}: {error}")))
}

struct Counted<R> {
    input: R,
    bytes: u64,
    /// Whether the last read failed, which is no fault of the proof's.
    has_failed: bool,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer);
        self.has_failed = length.is_err();
        length.inspect(|&length| self.bytes += length as u64)
    }
}

struct Unpacked<R> {
    decoder: zstd::Decoder<'static, io::BufReader<Counted<R>>>,
    bytes: u64,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer);
        let packed = self.decoder.get_ref().get_ref();
        let length = length.map_err(|error| {
            if packed.has_failed {
                return error;
            }
            let cause = "the compressed proof is damaged, or its zstd window is over 128 MiB";
            let damaged = Error::new(ErrorKind::InvalidProof, cause);
            io::Error::other(damaged.with_help("restore the file, or prove the game again"))
        })?;
        self.bytes += length as u64;
        if self.bytes.saturating_sub(FREE_BYTES) / MAX_RATIO > packed.bytes {
            let cause = format!("the proof unpacks past the limit of {MAX_RATIO} times its size");
            let limit = Error::new(ErrorKind::Limit, cause);
            return Err(io::Error::other(limit.with_help("unpack it with `zstd -d` first")));
        }
        Ok(length)
    }
}
