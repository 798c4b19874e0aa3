//! The flags that bound a search or a check. No answer depends on them.

use std::time::Duration;

use clap::Args;
use strategic::{AnyGame, SolverBuilder, Verifier};

use crate::interrupt;
use crate::search::Search;

/// What bounds a search.
#[derive(Args)]
pub struct Limits {
    /// Search on at most N threads [default: all]
    #[arg(long, value_name = "N", value_parser = super::positive, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Give up on a game after this long, with exit code 3: 500ms, 60s, 2m, 1.5h
    #[arg(long, value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// Keep to this much memory, by forgetting or else with exit code 3: 64M, 4G
    /// [default: half of the machine's or the container's]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    memory: Option<usize>,
}

impl Limits {
    pub fn builder(&self) -> SolverBuilder {
        let builder =
            SolverBuilder::new().threads(self.threads.unwrap_or(0)).cancel_by(interrupt::cancel());
        let builder = self.memory.into_iter().fold(builder, SolverBuilder::memory);
        self.timeout.into_iter().fold(builder, SolverBuilder::timeout)
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    /// The solver for `game`, whose time starts now.
    pub fn solver<'g>(&self, game: &'g AnyGame) -> Search<'g> {
        Search::new(&self.builder(), game)
    }
}

/// What bounds the checker.
#[derive(Args)]
pub struct Budget {
    /// The moves that the checker may generate beyond those in proportion to the proof's size
    /// [default: 2000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
}

impl Budget {
    pub fn verifier(&self) -> Verifier {
        self.budget.into_iter().fold(strategic::internal::alone(Verifier::new()), Verifier::budget)
    }
}

/// What the checker may spend, and what it may take on trust.
#[derive(Args)]
pub struct Checking {
    #[command(flatten)]
    budget: Budget,

    /// Let a proof rest on the `parts` and `canonical` of the script that it embeds
    #[arg(long)]
    trust_hooks: bool,
}

impl Checking {
    pub fn verifier(&self) -> Verifier {
        let verifier = self.budget.verifier();
        if self.trust_hooks { verifier.trust_hooks() } else { verifier }
    }
}

/// Reads the value of `--timeout`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const MEND: &str = "write a time like 500ms, 60s, 2m or 1.5h";
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let seconds = match text[number.len()..].to_lowercase().as_str() {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(MEND),
    };
    let number = number.trim_end().parse::<f64>().ok().filter(|number| *number >= 0.0);
    // A time too long to hold is one that never runs out.
    Ok(Duration::try_from_secs_f64(number.ok_or(MEND)? * seconds).unwrap_or(Duration::MAX))
}

/// Reads the value of `--memory`, in bytes.
pub fn size(text: &str) -> Result<usize, &'static str> {
    const MEND: &str = "write a size of at least 1M, like 64M or 1.5G";
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_lowercase();
    let power = match unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit) {
        "" => 0,
        "k" => 1,
        "m" => 2,
        "g" => 3,
        "t" => 4,
        _ => return Err(MEND),
    };
    let bytes = number.trim_end().parse::<f64>().map_err(|_| MEND)? * 1024_f64.powi(power);
    if bytes >= f64::from(1 << 20) { Ok(bytes as usize) } else { Err(MEND) }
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
