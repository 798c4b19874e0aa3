//! Users' text files, read as they were saved.
//!
//! The text that comes out has no byte-order mark and no NUL, and its lines end in `\n` alone.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::note_input;
use crate::{Error, ErrorKind, Place, Result, Watchdog};

/// The most bytes that a text file may have.
pub const MAX_BYTES: u64 = 256 << 20;

/// The advice for a file in any other encoding.
pub const SAVE_AS_UTF8: &str = "save the file as UTF-8 text";

/// How many bytes are read between two looks at the memory.
const CHUNK: u64 = 4 << 20;

const BOM: char = '\u{feff}';

/// The text of a file, or of standard input if the path is `-`. Errors name the file.
pub fn read_text(path: &Path, watchdog: &Watchdog) -> Result<String> {
    let bytes = open(path).and_then(|file| read_at_most(file, MAX_BYTES, watchdog));
    bytes.and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(name(path)))
}

/// A text that is read a line at a time, and so may be endless.
///
/// Bytes that are not text become U+FFFD, so that one in a comment does no harm. The caller must
/// refuse that character wherever the text has a meaning.
pub struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    /// How many lines have been read.
    count: u64,
}

impl Lines {
    /// The lines of a file, or of standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(open(path)?)
    }

    /// The lines of any input.
    pub fn new(input: Box<dyn Read + Send>) -> Result<Self> {
        let mut input = BufReader::new(input);
        refuse_signature(input.fill_buf().map_err(unreadable)?)?;
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Ok(Self { input: BufReader::new(Box::new(decoded)), count: 0 })
    }

    /// Appends the next line to `text`, and returns what it has appended. Lines that end in a bare CR
    /// come together.
    pub fn append_line<'t>(&mut self, text: &'t mut String) -> Result<Option<&'t str>> {
        let (mut bytes, start) = (Vec::new(), text.len());
        let room = MAX_BYTES.saturating_sub(start as u64);
        self.input.by_ref().take(room + 1).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > room {
            return Err(too_large());
        }
        tidy_onto(&String::from_utf8_lossy(&bytes), text);
        refuse_nul(&text[start..], self.count)?;
        self.count += 1;
        Ok((!bytes.is_empty()).then_some(&text[start..]))
    }

    /// Appends all the lines that are left.
    pub fn append_rest(mut self, text: &mut String, watchdog: &Watchdog) -> Result<()> {
        let mut checked = 0;
        while self.append_line(text)?.is_some() {
            if text.len() as u64 > checked + CHUNK {
                checked = text.len() as u64;
                watchdog.check_memory()?;
            }
        }
        Ok(())
    }
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The text in these bytes: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    refuse_signature(bytes)?;
    let (text, is_damaged) = encoding(bytes).decode_with_bom_removal(bytes);
    let text = tidy(&text);
    refuse_nul(&text, 0)?;
    if !is_damaged {
        return Ok(text);
    }
    let encoding = encoding(bytes);
    // In UTF-8 a well-formed U+FFFD may stand before the damage.
    let offset = match bytes.utf8_chunks().next() {
        Some(chunk) if encoding == UTF_8 => tidy(chunk.valid()).len(),
        _ => text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0),
    };
    let cause = format!("the text is not valid {}", encoding.name());
    Err(not_text(cause).at(Place::in_text(&text, offset)))
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    note_input(path);
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        let error = Error::new(ErrorKind::Io, "this is a directory, not a file");
        return Err(error.with_help("name a file inside it"));
    }
    Ok(Box::new(File::open(path).map_err(unreadable)?))
}

/// A pipe or a device has no length, and may have no end.
fn read_at_most(mut reader: impl Read, limit: u64, watchdog: &Watchdog) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        let length = reader.by_ref().take(CHUNK).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        if (length as u64) < CHUNK {
            return Ok(bytes);
        }
        watchdog.check_memory()?;
    }
}

fn unreadable(error: io::Error) -> Error {
    let (cause, help) = match error.kind() {
        io::ErrorKind::NotFound => ("there is no such file".to_owned(), "check the path"),
        _ => (format!("the file cannot be read: {error}"), "check the path and its permissions"),
    };
    Error::new(ErrorKind::Io, cause).with_help(help)
}

fn too_large() -> Error {
    let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Error::new(ErrorKind::Input, cause).with_help("split it into smaller files")
}

fn not_text(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, cause).with_help(SAVE_AS_UTF8)
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}

/// Fails if the text, which comes after so many lines, has a NUL.
fn refuse_nul(text: &str, lines_before: u64) -> Result<()> {
    let Some(offset) = text.find('\0') else { return Ok(()) };
    let cause = "the file has a NUL byte, so it is binary, or UTF-16 without a byte-order mark";
    let place = Place::in_text(&text[..offset], offset);
    Err(not_text(cause).at(Place::new(lines_before + place.line(), place.column())))
}

/// Names the files that are most often taken for text.
fn refuse_signature(bytes: &[u8]) -> Result<()> {
    let (cause, help) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("the text is UTF-32", SAVE_AS_UTF8),
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            ("the file is compressed", "unpack it first")
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            ("the file is an archive or an office document", "unpack it, or save it as text or CSV")
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Input, cause).with_help(help))
}

fn tidy(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    tidy_onto(text, &mut clean);
    clean
}

/// Joining files leaves byte-order marks at the starts of lines, and DOS ends a file with Ctrl-Z.
fn tidy_onto(text: &str, clean: &mut String) {
    let text = text.trim_end_matches('\x1a');
    for line in text.split_inclusive('\n') {
        let line = line.trim_start_matches(BOM);
        // Python's csv module ends lines with two CRs and an LF on Windows.
        let (body, end) = match line.strip_suffix('\n') {
            Some(body) => (body.trim_end_matches('\r'), "\n"),
            None => (line, ""),
        };
        clean.extend(itertools::intersperse(body.split('\r'), "\n"));
        clean.push_str(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    fn refusal(bytes: &[u8]) -> String {
        decode(bytes).unwrap_err().to_string()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for bytes in [
            "\u{feff}é 1\r\n\r\n2\r\n".into(),
            "é 1\r\r2\r".into(),
            "é 1\r\r\n\r\r\n2\r\r\n".into(),
            "\u{feff}é 1\n\n\u{feff}2\n\x1a".into(),
            utf16("\u{feff}é 1\r\n\r\n2\r\n", u16::to_le_bytes),
            utf16("\u{feff}é 1\n\n2\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "é 1\n\n2\n");
        }
    }

    #[test]
    fn damage_is_placed() {
        let latin = b"\xef\xbb\xbf\xef\xbf\xbd\r\ncaf\xe9";
        assert!(refusal(latin).starts_with("line 2, column 4: the text is not valid UTF-8; save"));
        assert!(
            refusal(b"\xff\xfea\0b")
                .starts_with("line 1, column 2: the text is not valid UTF-16LE")
        );
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert!(refusal(&utf16("1 2", bytes)).contains("UTF-16 without a byte-order mark"));
        }
        assert!(refusal(b"\xff\xfe\0\0a\0\0\0").contains("UTF-32"));
        assert!(refusal(b"\x1f\x8b\x08\0").contains("compressed"));
    }

    #[test]
    fn a_missing_file_and_a_directory_are_named() {
        let directory = tempfile::tempdir().unwrap();
        for path in [directory.path(), &directory.path().join("missing.txt")] {
            let error = read_text(path, &Watchdog::default()).unwrap_err();
            assert_eq!((error.kind(), error.file()), (ErrorKind::Io, path.to_str()));
        }
    }

    #[test]
    fn large_and_endless_input_is_refused() {
        let watchdog = Watchdog::default();
        assert_eq!(read_at_most(io::repeat(b'a'), 9, &watchdog), Err(too_large()));
        assert_eq!(read_at_most(&b"abc"[..], 3, &watchdog).unwrap(), b"abc");
    }
}
