//! A variable of a table and its values: `1..12`, `n=1..9:2` or `n=3,5,8`.

use itertools::Itertools;

use crate::words::short;
use crate::{Error, ErrorKind, Result};

/// The other fields of a table's JSON.
const TAKEN: &str = "game vertices edges graph_format outcome value nimber best_move moves error \
                     canonical class temperature mean stops";

/// The numbers from `first` to at most `last`, at intervals of `step`.
struct Run {
    first: i128,
    last: i128,
    step: i128,
}

/// A name, and at least one value for it.
pub(super) struct Variable {
    pub(super) name: String,
    runs: Vec<Run>,
}

impl Run {
    fn parse(text: &str, least: i128) -> Result<Self> {
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
        let number = |text: &str, least| {
            text.trim().parse().ok().filter(|number| (least..=u64::MAX.into()).contains(number))
        };
        let last = last.strip_prefix('=').unwrap_or(last);
        let (Some(first), Some(last), Some(step)) =
            (number(first, least), number(last, least), number(step, 1))
        else {
            let cause = format!("expected a range of whole numbers, found `{}`", short(text));
            let help = format!(
                "write it like `1..12`, `n=1..9:2` or `n=3,5,8`, with both ends from {least} to {}",
                u64::MAX
            );
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        };
        if first > last {
            let cause = format!("the range `{first}..{last}` runs backwards");
            let help = format!("write it as `{last}..{first}`");
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        }
        Ok(Self { first, last, step })
    }

    fn len(&self) -> u128 {
        ((self.last - self.first) / self.step + 1) as u128
    }
}

impl Variable {
    /// The variable, and whether it was named. One that was not is `n`, and is never negative.
    pub(super) fn parse(text: &str) -> Result<(Self, bool)> {
        let text = text.trim();
        let named = text.split_once('=').filter(|_| text.starts_with(char::is_alphabetic));
        let (name, values) = named.map_or(("n", text), |(name, values)| (name.trim(), values));
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            || TAKEN.split_whitespace().contains(name)
        {
            let cause = format!("`{}` cannot name a variable", short(name));
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("use a plain name, such as `m`, that is no field of the JSON"));
        }
        let least = if named.is_some() { i64::MIN.into() } else { 0 };
        let runs = values.split(',').map(|run| Run::parse(run, least)).try_collect()?;
        Ok((Self { name: name.to_owned(), runs }, named.is_some()))
    }

    pub(super) fn len(&self) -> u128 {
        self.runs.iter().map(Run::len).sum()
    }

    /// Its values, in the order that they were written.
    pub(super) fn values(&self) -> impl Iterator<Item = i128> + Clone {
        self.runs.iter().flat_map(|run| (0..run.len()).map(|i| run.first + i as i128 * run.step))
    }

    pub(super) fn last(&self) -> i128 {
        self.runs.last().map_or(0, |run| run.last - (run.last - run.first) % run.step)
    }

    /// The columns that its name or any value takes.
    pub(super) fn width(&self) -> usize {
        let ends = self.runs.iter().flat_map(|run| [run.first, run.last]);
        ends.map(|end| end.to_string().len()).fold(self.name.len(), usize::max)
    }
}
