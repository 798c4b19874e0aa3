//! The layout of a checkpoint file.
//!
//! ```text
//! file  = "strategic checkpoint 1\n" chunk("game", its name) chunk* chunk("end", checksum)
//! chunk = u32 name u32 bytes        each u32 is the little-endian length of what follows it
//! ```
//!
//! The checksum is the XXH3-128 of all the names and bytes before it, with their lengths.

use std::io::{self, BufRead, Read, Write};

use strategic_core::text::{clipped, contrasted};
use strategic_core::{Error, ErrorKind, Result};
use twox_hash::XxHash3_128;

const MAGIC: &str = "strategic checkpoint ";
/// What a search's keys mean is part of the format.
const VERSION: u32 = 1;
const GAME: &[u8] = b"game";
const END: &[u8] = b"end";
/// The most bytes in a name, or in a chunk.
const MAX_PIECE: u32 = 64 << 20;

fn refusal(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, cause)
        .with_help("name another file, or delete this one to start afresh")
}

fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => refusal("the checkpoint is damaged: it is cut short"),
        _ => Error::new(ErrorKind::Io, format!("cannot read the checkpoint: {error}")),
    }
}

/// Is shown a chunk's name and its bytes.
pub type Visit<'v> = &'v mut dyn FnMut(&[u8], &[u8]) -> Result<()>;

/// Shows `visit` each chunk's name and bytes. Only at the end is it known that they are whole.
pub fn read(input: io::Result<impl BufRead>, game: &str, visit: Visit<'_>) -> Result<()> {
    let (mut input, mut line) = (input.map_err(unreadable)?, Vec::new());
    input.by_ref().take(64).read_until(b'\n', &mut line).map_err(unreadable)?;
    let version = str::from_utf8(&line)
        .ok()
        .and_then(|line| line.strip_prefix(MAGIC)?.strip_suffix('\n')?.parse().ok());
    match version {
        Some(VERSION) => {}
        None | Some(0) => return Err(refusal("this is not a checkpoint, or it is damaged")),
        Some(later) => {
            let cause = format!(
                "the checkpoint is in format version {later}, and this program reads up to {VERSION}"
            );
            return Err(Error::new(ErrorKind::Input, cause).with_help("upgrade strategic"));
        }
    }
    let (mut hasher, mut name, mut bytes, mut other) =
        (XxHash3_128::new(), Vec::new(), Vec::new(), None);
    for number in 0_u64.. {
        let checksum = hasher.finish_128().to_le_bytes();
        for piece in [&mut name, &mut bytes] {
            read_piece(&mut input, piece)?;
            add(&mut hasher, piece);
        }
        match (number, name.as_slice()) {
            (0, GAME) => {
                other =
                    (bytes != game.as_bytes()).then(|| String::from_utf8_lossy(&bytes).into_owned())
            }
            (1.., END) if bytes == checksum && input.fill_buf().map_err(unreadable)?.is_empty() => {
                break;
            }
            (0, _) | (_, END) => return Err(refusal("the checkpoint is damaged")),
            _ if other.is_some() => {}
            _ => visit(&name, &bytes)?,
        }
    }
    other.map_or(Ok(()), |other| {
        let [other, game] = contrasted(&other, game);
        Err(refusal(format!("the checkpoint is of `{other}`, not `{game}`")))
    })
}

/// A game's name, or if that is too long for a chunk, its start and its checksum.
pub(super) fn fitted(game: String) -> String {
    if game.len() <= MAX_PIECE as usize {
        return game;
    }
    format!("{} {:032x}", clipped(&game), XxHash3_128::oneshot(game.as_bytes()))
}

fn read_piece(input: &mut impl Read, piece: &mut Vec<u8>) -> Result<()> {
    let mut length = [0; 4];
    input.read_exact(&mut length).map_err(unreadable)?;
    let length = u32::from_le_bytes(length);
    if length > MAX_PIECE {
        return Err(refusal("the checkpoint is damaged"));
    }
    piece.clear();
    let read = input.take(length.into()).read_to_end(piece).map_err(unreadable)?;
    if read == length as usize {
        Ok(())
    } else {
        Err(unreadable(io::ErrorKind::UnexpectedEof.into()))
    }
}

fn add(hasher: &mut XxHash3_128, piece: &[u8]) {
    hasher.write(&(piece.len() as u32).to_le_bytes());
    hasher.write(piece);
}

pub(super) struct Writer<'w> {
    output: &'w mut dyn Write,
    hasher: XxHash3_128,
}

fn unwritable(error: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the checkpoint: {error}"))
        .with_help("check the free space")
}

impl<'w> Writer<'w> {
    pub(super) fn new(output: &'w mut dyn Write, game: &str) -> Result<Self> {
        writeln!(output, "{MAGIC}{VERSION}").map_err(unwritable)?;
        let mut writer = Self { output, hasher: XxHash3_128::new() };
        writer.chunk(GAME, game.as_bytes()).map(|()| writer)
    }

    pub(super) fn chunk(&mut self, name: &[u8], bytes: &[u8]) -> Result<()> {
        for piece in [name, bytes] {
            add(&mut self.hasher, piece);
            self.output.write_all(&(piece.len() as u32).to_le_bytes()).map_err(unwritable)?;
            self.output.write_all(piece).map_err(unwritable)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.chunk(END, &self.hasher.finish_128().to_le_bytes())
    }
}
