//! A template and its variables: the games of a table.

use std::fmt;

use itertools::Itertools;
use strategic_scripts::Sources;

use super::range::Variable;
use super::template::Template;
use crate::{AnyGame, Error, ErrorKind, Monitor, Result, Variant, words};

/// The most terms in a table. One with two variables may be held whole, so it has fewer.
const MAX_TERMS: u64 = 10_000_000;
const MAX_GRID: u64 = 1_000_000;

/// How many terms are read before any search, besides the last. More would delay the first row.
const READ_AHEAD: usize = 20_000;

/// The games that a template names. There is at least one, and there are not too many.
pub struct Family {
    template: Template,
    variant: Variant,
    pub(super) variables: Vec<Variable>,
}

/// A value for each variable. It displays as `m = 2, n = 3`.
pub struct Point<'f> {
    variables: &'f [Variable],
    pub(super) values: Vec<i128>,
}

impl Point<'_> {
    /// Each variable's name and value.
    pub(super) fn named(&self) -> impl Iterator<Item = (&str, i128)> {
        self.variables.iter().map(|it| &*it.name).zip(self.values.iter().copied())
    }
}

impl fmt::Display for Point<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.named().map(|(name, value)| format!("{name} = {value}")).join(", "))
    }
}

impl Family {
    /// The family of a template such as `cram:{m}x{n}` over ranges such as `m=2..3` and `n=1..12`.
    pub fn new(template: &str, ranges: &[String], variant: Variant) -> Result<Self> {
        let refuse = |cause: String, help| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let (variables, are_named): (Vec<_>, Vec<_>) =
            ranges.iter().map(|range| Variable::parse(range)).collect::<Result<_>>()?;
        let names = variables.iter().map(|it| &*it.name).collect_vec();
        if let Some(name) = names.iter().duplicates().next() {
            return refuse(
                format!("`{name}` is given two ranges"),
                "name each variable, as in `m=1..4 n=3,5,8`",
            );
        }
        let template = Template::new(template.trim(), &names, are_named.contains(&true))?;
        let most = if variables.len() == 2 { MAX_GRID } else { MAX_TERMS };
        if variables.iter().map(Variable::len).fold(1, u128::saturating_mul) > most.into() {
            let cause = format!(
                "the range has over {} terms, which is the limit",
                words::number(&most.into())
            );
            return refuse(cause, "use a shorter range");
        }
        Ok(Self { template, variant, variables })
    }

    /// The terms. The last variable changes fastest.
    pub(super) fn points(&self) -> impl Iterator<Item = Point<'_>> {
        let values = self.variables.iter().map(Variable::values).multi_cartesian_product();
        values.map(|values| Point { variables: &self.variables, values })
    }

    /// The last term, and then the last in this point's row.
    pub(super) fn ends(&self, point: &Point<'_>) -> impl Iterator<Item = Point<'_>> {
        let last = self.variables.iter().map(Variable::last).collect_vec();
        let mut in_row = point.values.clone();
        in_row.last_mut().into_iter().zip(last.last()).for_each(|(own, last)| *own = *last);
        [last, in_row]
            .into_iter()
            .dedup()
            .map(|values| Point { variables: &self.variables, values })
    }

    /// The same family, whose games share a script's positions where they can. They must not be proved.
    #[must_use]
    pub fn sharing(self) -> Self {
        Self { variant: Variant { sources: Sources::shared(), ..self.variant }, ..self }
    }

    /// The template, with the variant spelled out.
    pub(super) fn name(&self) -> String {
        self.variant.spell(self.template.text())
    }

    pub(super) fn term(&self, point: &Point<'_>) -> Result<AnyGame> {
        self.variant.one_game(&self.template.fill(&point.values)?)
    }

    /// The first game, or else a term that cannot be read, with its error. Many terms are read here, so
    /// that a mistake is found before hours of search.
    pub fn read_ahead(&self, monitor: &dyn Monitor) -> Result<AnyGame, (Point<'_>, Error)> {
        let _watching = monitor.working(self.template.text());
        let last = Point {
            variables: &self.variables,
            values: self.variables.iter().map(Variable::last).collect(),
        };
        let points = self.points().take(READ_AHEAD).chain([last]);
        let mut games = points.map(|point| self.term(&point).map_err(|error| (point, error)));
        let first = games.next().expect("there is a term")?;
        games.try_for_each(|game| game.map(drop)).map(|()| first)
    }
}
