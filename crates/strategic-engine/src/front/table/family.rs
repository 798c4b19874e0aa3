//! A template and a range: the games of a table.

use std::ops::RangeInclusive;

use crate::words::{self, short};
use crate::{AnyGame, Error, ErrorKind, Monitor, Result, Variant};

const VARIABLE: &str = "{n}";

/// The most terms in a table.
const MAX_TERMS: u64 = 10_000_000;

/// How many terms are read before any search, besides the last. More would delay the first row.
const READ_AHEAD: usize = 20_000;

/// The games that a template names over a range that is neither empty nor too long.
pub struct Family {
    template: String,
    variant: Variant,
    range: RangeInclusive<u64>,
}

impl Family {
    /// The family of a template such as `cram:3x{n}` over a range such as `1..12`.
    pub fn new(template: &str, range: &str, variant: Variant) -> Result<Self> {
        if !template.contains(VARIABLE) {
            let cause = format!("the template `{}` has no `{VARIABLE}`", short(template));
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("put `{n}` where the number goes, as in `'cram:3x{n}'`"));
        }
        Ok(Self {
            template: template.trim().to_owned(),
            variant,
            range: parse_range(range.trim())?,
        })
    }

    /// The values of n.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.range.clone()
    }

    /// The template, with the variant spelled out.
    pub(crate) fn name(&self) -> String {
        self.variant.spell(&self.template)
    }

    pub(crate) fn term(&self, n: u64) -> Result<AnyGame> {
        self.variant.one_game(&self.template.replace(VARIABLE, &n.to_string()))
    }

    /// The first game, or else the n and the error of a term that cannot be read. Many terms are
    /// read here, so that a mistake is found before hours of search.
    pub fn read_ahead(&self, monitor: &dyn Monitor) -> Result<AnyGame, (u64, Error)> {
        let _watching = monitor.working(&self.template);
        let read = |n| self.term(n).map_err(|error| (n, error));
        let first = read(*self.range.start())?;
        let mut others = self.range().take(READ_AHEAD).chain([*self.range.end()]).skip(1);
        others.try_for_each(|n| read(n).map(drop)).map(|()| first)
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let last = last.strip_prefix('=').unwrap_or(last);
    let (Ok(first), Ok(last)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>()) else {
        let cause = format!("expected a range of whole numbers, found `{}`", short(text));
        let help = format!("write it like `1..12`, with both ends from 0 to {}", u64::MAX);
        return Err(Error::new(ErrorKind::Input, cause).with_help(help));
    };
    if first > last {
        let cause = format!("the range `{first}..{last}` runs backwards");
        return Err(
            Error::new(ErrorKind::Input, cause).with_help(format!("write it as `{last}..{first}`"))
        );
    }
    if last - first >= MAX_TERMS {
        let most = words::number(&MAX_TERMS.into());
        let cause = format!("the range has over {most} terms, which is the limit");
        return Err(Error::new(ErrorKind::Input, cause).with_help("use a shorter range"));
    }
    Ok(first..=last)
}
