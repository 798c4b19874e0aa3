//! Users' text files, read as they were saved.
//!
//! The text that comes out has no byte-order mark and no NUL, and its lines end in `\n` alone.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, ErrorKind, Place, Result};
use encoding_rs::{Encoding, UTF_8};

/// The most bytes that a text file may have.
pub const MAX_BYTES: u64 = 256 << 20;

/// The advice for a file in any other encoding.
pub const SAVE_AS_UTF8: &str = "save the file as UTF-8 text";

const BOM: char = '\u{feff}';

/// The text of a file, or of standard input if the path is `-`. Errors name the file.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(name(path)))
}

/// Like [`read_text`], but bytes that are not text become U+FFFD, so that one in a comment does no
/// harm. The caller must refuse that character wherever the text has a meaning.
pub fn read_lossy(path: &Path) -> Result<String> {
    read_bytes(path)
        .and_then(|bytes| decode_lossy(&bytes).map(|(text, _)| text))
        .map_err(|error| error.in_file(name(path)))
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The text in these bytes: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, is_damaged) = decode_lossy(bytes)?;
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

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if is_standard_input(path) {
        return read_at_most(io::stdin().lock(), MAX_BYTES);
    }
    if path.is_dir() {
        let error = Error::new(ErrorKind::Io, "this is a directory, not a file");
        return Err(error.with_help("name a file inside it"));
    }
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
        return Err(too_large());
    }
    read_at_most(file, MAX_BYTES)
}

/// A pipe or a device has no length, and may have no end.
fn read_at_most(reader: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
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

/// The text, and whether any bytes had to be replaced.
fn decode_lossy(bytes: &[u8]) -> Result<(String, bool)> {
    refuse_signature(bytes)?;
    let (text, is_damaged) = encoding(bytes).decode_with_bom_removal(bytes);
    let text = tidy(&text);
    let Some(offset) = text.find('\0') else { return Ok((text, is_damaged)) };
    let cause = "the file has a NUL byte, so it is binary, or UTF-16 without a byte-order mark";
    let place = Place::in_text(&text[..offset], offset);
    Err(not_text(cause).at(Place::new(place.line(), place.column())))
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

/// Joining files leaves byte-order marks at the starts of lines, and DOS ends a file with Ctrl-Z.
fn tidy(text: &str) -> String {
    let text = text.trim_end_matches('\x1a');
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let line = line.trim_start_matches(BOM);
        // Python's csv module ends lines with two CRs and an LF on Windows.
        let (body, end) = match line.strip_suffix('\n') {
            Some(body) => (body.trim_end_matches('\r'), "\n"),
            None => (line, ""),
        };
        clean.extend(body.chars().map(|c| if c == '\r' { '\n' } else { c }));
        clean.push_str(end);
    }
    clean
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
            let error = read_text(path).unwrap_err();
            assert_eq!((error.kind(), error.file()), (ErrorKind::Io, path.to_str()));
        }
    }

    #[test]
    fn large_and_endless_input_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_BYTES + 1).unwrap();
        assert!(read_text(file.path()).unwrap_err().cause().contains("256 MiB"));
        assert_eq!(read_at_most(io::repeat(b'a'), 9), Err(too_large()));
        assert_eq!(read_at_most(&b"abc"[..], 3).unwrap(), b"abc");
    }
}
