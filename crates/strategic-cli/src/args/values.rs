//! Readers of the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strategic_engine::{Count, Player};

/// The values of `--player`.
pub(super) const PLAYERS: &[(&str, Player)] =
    &[("first", Player::First), ("second", Player::Second)];

/// Reads one of these names, which the help lists.
pub fn one_of<T: Copy + Send + Sync>(
    names: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|(name, _)| name))
        .try_map(|name| named(names, &name).ok_or("write it in plain letters"))
}

/// The value that has this name, in upper or lower case.
pub(super) fn named<T: Copy>(names: &[(&str, T)], name: &str) -> Option<T> {
    names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

/// Reads the value of `--nth`, which may be far past any machine integer.
pub fn index(text: &str) -> Result<Count, &'static str> {
    text.parse().map_err(|_| "write a whole number from 0, of at most a million digits")
}

/// Reads the value of `--is-nimber`.
pub fn nimber(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("write a whole number from 0 to {}", u64::MAX))
}

/// Reads a number of threads or of strategies.
pub fn positive(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("write a whole number from 1 to {}", usize::MAX))
}

/// Reads the value of `--timeout`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const ADVICE: &str = "write a time like 500ms, 60s, 2m or 1.5h";
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let seconds = match text[number.len()..].to_lowercase().as_str() {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(ADVICE),
    };
    let number = number.trim_end().parse::<f64>().ok().filter(|number| *number >= 0.0);
    // A time too long for a `Duration` never runs out.
    Ok(Duration::try_from_secs_f64(number.ok_or(ADVICE)? * seconds).unwrap_or(Duration::MAX))
}

/// Reads the value of `--memory`, in bytes.
pub fn size(text: &str) -> Result<usize, &'static str> {
    const ADVICE: &str = "write a size of at least 1M, like 64M or 1.5G";
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_lowercase();
    let power = match unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit) {
        "" => 0,
        "k" => 1,
        "m" => 2,
        "g" => 3,
        "t" => 4,
        _ => return Err(ADVICE),
    };
    let bytes = number.trim_end().parse::<f64>().map_err(|_| ADVICE)? * 1024_f64.powi(power);
    if bytes >= f64::from(1 << 20) { Ok(bytes as usize) } else { Err(ADVICE) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        for text in ["1.5G", "1536m", "1.5 GiB", "1572864KB", "1610612736"] {
            assert_eq!(size(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "G", "64", "-1G", "nan", "4 pages", "1,5G"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_take_a_unit_or_are_seconds() {
        let times = [("500ms", 500), ("60s", 60_000), ("2m", 120_000), ("1.5h", 5_400_000)];
        for (text, millis) in times.into_iter().chain([("7", 7000), (".5 S", 500), ("0", 0)]) {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        assert_eq!(duration("1e300h"), Ok(Duration::MAX));
        for text in ["", "s", "-1s", "nan", "inf", "5 weeks", "1m30s", "1,5s"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
