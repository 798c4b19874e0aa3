//! Words such as `-1,2`, which clap takes for flags although no flag starts with a digit.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Puts a space before each positional word that starts like a negative number, if the command
/// allows such words. clap then passes the word on, and the notation's parser says what is wrong.
pub fn shield_negatives(mut words: Vec<OsString>, cli: impl Fn() -> Command) -> Vec<OsString> {
    let is_negative = |word: &OsString| matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9', ..]);
    if !words.iter().any(is_negative) {
        return words;
    }
    let cli = cli();
    let named = (1..words.len()).find_map(|i| Some((i, cli.find_subcommand(&words[i])?)));
    let Some((start, command)) = named else { return words };
    if !command.get_positionals().any(Arg::is_allow_negative_numbers_set) {
        return words;
    }
    for i in start + 1..words.len() {
        if is_negative(&words[i]) && !command.get_arguments().any(|it| awaits(it, &words[i - 1])) {
            words[i] = [" ".into(), words[i].clone()].into_iter().collect::<OsString>();
        }
    }
    words
}

/// The word as it was typed.
pub(super) fn unshielded(word: &str) -> &str {
    word.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(word)
}

/// Whether `word` is this flag, and the next word therefore its value.
fn awaits(flag: &Arg, word: &OsString) -> bool {
    let long = flag.get_long().map(|long| format!("--{long}"));
    let mut names = long.into_iter().chain(flag.get_short().map(|short| format!("-{short}")));
    flag.get_action().takes_values() && names.any(|name| *word == *name)
}
