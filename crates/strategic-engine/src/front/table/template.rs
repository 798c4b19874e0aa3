//! A game with holes, such as `chomp:{m}x{2*n+1}`.
//!
//! Braces also occur in scripts, values and graph6. So they make a hole only around arithmetic that has a
//! variable, and no name that is not one.

use std::fmt::Write;
use std::ops::Range;

use strategic_core::cursor::Cursor;

use crate::words::short;
use crate::{Error, ErrorKind, Result};

/// The most characters in a hole. It bounds the depth of the brackets.
const LONGEST: usize = 200;

pub(super) struct Template {
    text: String,
    /// Each hole's place, with its braces.
    holes: Vec<(Range<usize>, Formula)>,
}

enum Formula {
    Number(i128),
    /// The variable with this index.
    Variable(usize),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
}

impl Formula {
    fn sum(cursor: &mut Cursor<'_>, names: &[&str]) -> Option<Self> {
        let mut terms = vec![Self::product(cursor, names)?];
        while cursor.eat("+") || cursor.rest().starts_with('-') {
            terms.push(Self::product(cursor, names)?);
        }
        Some(Self::Sum(terms))
    }

    fn product(cursor: &mut Cursor<'_>, names: &[&str]) -> Option<Self> {
        let mut factors = Vec::new();
        while factors.is_empty() || cursor.eat("*") {
            factors.extend(cursor.eat("-").then_some(Self::Number(-1)));
            factors.push(if cursor.eat("(") {
                Self::sum(cursor, names).filter(|_| cursor.eat(")"))?
            } else {
                let word = cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
                let variable = names.iter().position(|name| *name == word).map(Self::Variable);
                variable.or(word.parse().ok().map(Self::Number))?
            });
        }
        Some(Self::Product(factors))
    }

    fn has(&self, variable: usize) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(own) => *own == variable,
            Self::Sum(parts) | Self::Product(parts) => parts.iter().any(|part| part.has(variable)),
        }
    }

    /// `None` if it overflows.
    fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(index) => Some(values[*index]),
            Self::Sum(terms) => {
                terms.iter().try_fold(0_i128, |sum, it| sum.checked_add(it.value(values)?))
            }
            Self::Product(factors) => factors
                .iter()
                .try_fold(1_i128, |product, it| product.checked_mul(it.value(values)?)),
        }
    }
}

impl Template {
    /// Without `has_arithmetic`, a hole is just a name in braces.
    pub(super) fn new(text: &str, names: &[&str], has_arithmetic: bool) -> Result<Self> {
        let hole = |(start, _)| {
            let length = text[start..].bytes().take(LONGEST).position(|byte| byte == b'}')?;
            let inside = Some(&text[start + 1..start + length])
                .filter(|it| has_arithmetic || names.contains(it))?;
            let mut cursor = Cursor::new(inside);
            let formula = Formula::sum(&mut cursor, names).filter(|_| cursor.rest().is_empty())?;
            (0..names.len()).any(|i| formula.has(i)).then_some((start..start + length + 1, formula))
        };
        let holes: Vec<_> = text.match_indices('{').filter_map(hole).collect();
        match (0..names.len()).find(|&i| !holes.iter().any(|(_, formula)| formula.has(i))) {
            None => Ok(Self { text: text.to_owned(), holes }),
            Some(unused) => {
                let name = names[unused];
                let cause = format!("the template `{}` has no `{{{name}}}`", short(text));
                let naming = if has_arithmetic {
                    ""
                } else {
                    "; for arithmetic or another name, write `n=1..12`"
                };
                Err(Error::new(ErrorKind::Input, cause).with_help(format!(
                    "put `{{{name}}}` where the number goes, as in `'cram:3x{{{name}}}'`{naming}"
                )))
            }
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The game for these values of the variables.
    pub(super) fn fill(&self, values: &[i128]) -> Result<String> {
        let (mut game, mut done) = (String::new(), 0);
        for (place, formula) in &self.holes {
            let value = formula.value(values).ok_or_else(|| {
                let cause = format!("`{}` is too large", &self.text[place.clone()]);
                Error::new(ErrorKind::Input, cause).with_help("use smaller numbers")
            })?;
            let _ = write!(game, "{}{value}", &self.text[done..place.start]);
            done = place.end;
        }
        Ok(game + &self.text[done..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_arithmetic_on_variables_is_replaced() {
        let fill = |text| Template::new(text, &["m", "n"], true).and_then(|it| it.fill(&[3, 5]));
        assert_eq!(fill("{m}x{ 2*(n-1) - m*-m }").unwrap(), "3x17");
        assert_eq!(
            fill("{1} {k} {m+k} {m,n} {m+} {{m-n}|{n}} {m").unwrap(),
            "{1} {k} {m+k} {m,n} {m+} {-2|5} {m"
        );
        assert!(fill("{m}").unwrap_err().cause().ends_with("has no `{n}`"));
        assert!(
            fill(&format!("{{m}}{{n*{}}}", i128::MAX)).unwrap_err().cause().ends_with("too large")
        );
        let bare = Template::new("{n} {n+1} { n }", &["n"], false).unwrap();
        assert_eq!(bare.fill(&[5]).unwrap(), "5 {n+1} { n }");
    }
}
