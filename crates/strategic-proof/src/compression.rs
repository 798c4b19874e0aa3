//! Proofs in zstd.
//!
//! Invariant: what is unpacked stays in proportion to what has been read, and so does the work.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use strategic_core::system::save;
use strategic_core::{Error, ErrorKind, Result};

const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];
const SKIPPABLE: [u8; 4] = [0x50, 0x2A, 0x4D, 0x18];
const MAX_FRAME_HEADER: u64 = 18;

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

/// Lets `write` fill frames of zstd, each with a checksum.
pub fn packed<R>(
    output: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<R>,
) -> Result<R> {
    let unwritable = |error| Error::new(ErrorKind::Io, format!("cannot write the proof: {error}"));
    let encoder = frame(Counted { stream: output, bytes: 0, has_failed: false });
    let mut packer = Packer { encoder: Some(encoder.map_err(unwritable)?), bytes: 0 };
    let result = write(&mut packer)?;
    packer.encoder.map(Encoder::finish).transpose().map(|_| result).map_err(unwritable)
}

type Encoder<'w> = zstd::Encoder<'static, Counted<&'w mut dyn Write>>;

fn frame(output: Counted<&mut dyn Write>) -> io::Result<Encoder<'_>> {
    let mut encoder = zstd::Encoder::new(output, LEVEL)?;
    encoder.include_checksum(true).map(|()| encoder)
}

fn is_too_dense(unpacked: u64, packed: u64) -> bool {
    unpacked.saturating_sub(FREE_BYTES) / MAX_RATIO > packed
}

/// Compresses a proof, but no further than the reader allows: it pads one that packs too well.
struct Packer<'w> {
    /// `None` after a failure.
    encoder: Option<Encoder<'w>>,
    bytes: u64,
}

impl Write for Packer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const PADDING: u32 = 64 << 10;
        let mut encoder = self.encoder.take().ok_or(io::ErrorKind::Other)?;
        self.bytes += bytes.len() as u64;
        while is_too_dense(self.bytes, encoder.get_ref().bytes) {
            let mut output = encoder.finish()?;
            output.write_all([SKIPPABLE, PADDING.to_le_bytes()].as_flattened())?;
            output.write_all(&[0; PADDING as usize])?;
            encoder = frame(output)?;
        }
        self.encoder.insert(encoder).write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.as_mut().map_or(Ok(()), Write::flush)
    }
}

/// The size of the window that a frame's header asks for (RFC 8878, section 3.1.1.1).
fn window(head: &[u8]) -> Option<u64> {
    const SINGLE_SEGMENT: u8 = 0x20;
    match *head.strip_prefix(&MAGIC)? {
        [flags, size, ..] if flags & SINGLE_SEGMENT == 0 => {
            Some((8 + u64::from(size & 7)) << (7 + (size >> 3)))
        }
        _ => zstd::zstd_safe::get_frame_content_size(head).ok()?,
    }
}

/// The bytes of `input`, unpacked if they are zstd. An error in reading them may hold an [`Error`].
pub(crate) fn unpacked<'r>(mut input: impl Read + 'r) -> io::Result<Box<dyn Read + 'r>> {
    let mut head = Vec::new();
    input.by_ref().take(MAX_FRAME_HEADER).read_to_end(&mut head)?;
    // `pzstd` starts with one of the sixteen skippable frames.
    let is_zstd =
        head.starts_with(&MAGIC) || matches!(head[..], [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]);
    if window(&head).is_some_and(|bytes| bytes > 1 << MAX_WINDOW_LOG) {
        let limit =
            Error::new(ErrorKind::Limit, "the proof's zstd window is past the limit of 128 MiB");
        return Err(io::Error::other(limit.with_help("unpack it with `zstd -d --long=31` first")));
    }
    let input = Cursor::new(head).chain(input);
    if !is_zstd {
        return Ok(Box::new(input));
    }
    let mut decoder = zstd::Decoder::new(Counted { stream: input, bytes: 0, has_failed: false })?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    Ok(Box::new(Unpacked { decoder, bytes: 0 }))
}

/// The [`Error`] within a failure to read, or else one of kind `Io` that begins with `context`.
pub(crate) fn read_error(error: io::Error, context: &str) -> Error {
    error
        .downcast()
        .unwrap_or_else(|error| Error::new(ErrorKind::Io, format!("{context}: {error}")))
}

struct Counted<S> {
    stream: S,
    bytes: u64,
    /// Whether the last read failed, which is no fault of the proof's.
    has_failed: bool,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer);
        self.has_failed = length.is_err();
        length.inspect(|&length| self.bytes += length as u64)
    }
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect(|&length| self.bytes += length as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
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
            let cause = "the compressed proof is damaged";
            let damaged = Error::new(ErrorKind::InvalidProof, cause);
            io::Error::other(damaged.with_help("restore the file, or prove the game again"))
        })?;
        self.bytes += length as u64;
        if is_too_dense(self.bytes, packed.bytes) {
            let cause = format!("the proof unpacks past the limit of {MAX_RATIO} times its size");
            let limit = Error::new(ErrorKind::Limit, cause);
            return Err(io::Error::other(limit.with_help("unpack it with `zstd -d` first")));
        }
        Ok(length)
    }
}
