//! Words such as `-1,2` and `-{1|0}`, which clap takes for flags although no flag starts so.

use std::ffi::OsString;

use clap::{Arg, Command};
use strategic_engine::values::is_expression;

/// Puts a space before each positional word that starts like a negative number, if the command
/// allows such words. clap then passes the word on, and the notation's parser says what is wrong.
pub fn shield_negatives(mut words: Vec<OsString>, cli: impl Fn() -> Command) -> Vec<OsString> {
    let is_number = |word: &OsString| matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9', ..]);
    let is_value = |word: &OsString| {
        word.to_str().is_some_and(|it| {
            it.len() > 1
                && it.strip_prefix('-').is_some_and(|it| !it.starts_with('-') && is_expression(it))
        })
    };
    if !words.iter().any(|word| is_number(word) || is_value(word)) {
        return words;
    }
    let cli = cli();
    let named = (1..words.len()).find_map(|i| Some((i, cli.find_subcommand(&words[i])?)));
    let Some((start, command)) = named else { return words };
    if !command.get_positionals().any(Arg::is_allow_negative_numbers_set) {
        return words;
    }
    let takes_values = matches!(command.get_name(), "value" | "compare");
    let is_negative = |word: &OsString| is_number(word) || takes_values && is_value(word);
    for i in start + 1..words.len() {
        if is_negative(&words[i]) && !command.get_arguments().any(|it| awaits(it, &words[i - 1])) {
            words[i] = [" ".into(), words[i].clone()].into_iter().collect::<OsString>();
        }
    }
    words
}

/// The word as it was typed.
pub fn unshielded(word: &str) -> &str {
    word.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(word)
}

/// Whether `word` is this flag, and the next word therefore its value.
fn awaits(flag: &Arg, word: &OsString) -> bool {
    let long = flag.get_long().map(|long| format!("--{long}"));
    let mut names = long.into_iter().chain(flag.get_short().map(|short| format!("-{short}")));
    flag.get_action().takes_values() && names.any(|name| *word == *name)
}
