//! A game's name for people.
//!
//! Invariant: two games never get the same caption. Wherever part of the name is left out, a digest
//! stands for it, and the digest is one that the author of a proof cannot choose.

use hmac_sha256::Hash;
use strategic_core::text::quoted;
use strategic_scripts::{FileGame, Format};

use crate::{AnyGame, Game, printable};

/// The most characters in a caption, and in one with a user's own game.
const LONGEST: usize = 72;
const LONGEST_WITH_FILES: usize = 400;

/// Untrusted text, printable and cut to `length` characters.
pub fn cut(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// The game's name, with a file's name or its title in place of its rules. It is printable.
pub fn caption(game: &AnyGame) -> String {
    let (name, files) = (game.name(), game.file_games());
    let (mut caption, mut rest) = (String::new(), &name[..]);
    for file in files {
        let (rules, arguments) = file.split_name();
        // The search is for the start alone, since the rules may be very long.
        let mut starts = rest.match_indices(file.format().name()).map(|(start, _)| start);
        let Some(start) = starts.find(|&start| rest[start..].starts_with(rules)) else { continue };
        caption.extend([&rest[..start], &named(file)]);
        rest = &rest[start + rules.len() + arguments.len()..];
    }
    caption.push_str(rest);
    let longest = if files.is_empty() { LONGEST } else { LONGEST_WITH_FILES };
    if caption.chars().nth(longest).is_none() {
        return printable(&caption).into_owned();
    }
    let tail = caption.char_indices().nth_back(longest / 4).map_or(0, |(start, _)| start);
    format!("{}{} #{}", cut(&caption, longest / 2), printable(&caption[tail..]), digest(&name))
}

/// As in `@kayles.lua:13 #DIGEST`, or from a proof, `lua "Kayles: …":13 #DIGEST`.
fn named(file: &FileGame) -> String {
    let ((rules, arguments), format) = (file.split_name(), file.format());
    match (file.origin(), file.title()) {
        (Some(origin), _) if format != Format::Lua => origin.to_owned(),
        (Some(origin), _) => format!("{origin}{arguments} #{}", digest(rules)),
        (None, "") => format!("{}{arguments} #{}", format.name(), digest(rules)),
        (None, title) => {
            format!("{} {}{arguments} #{}", format.name(), quoted(&cut(title, 40)), digest(rules))
        }
    }
}

/// The first 64 bits of the text's SHA-256.
fn digest(text: &str) -> String {
    Hash::hash(text.as_bytes())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text as a b-file or a comment in LaTeX may hold it.
pub(crate) fn ascii(text: &str) -> String {
    let plain = text.replace('è', "e").replace('…', "...");
    plain.replace(|c: char| !c.is_ascii(), "?")
}
