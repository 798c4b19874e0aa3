//! The records of the `values` form. A form is named by its number, and its negative by minus that.

use std::fmt;

use serde::Deserialize;

use super::line::Rest;

/// One record of the `values` form.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Record")]
pub enum Statement {
    /// `Form(i, left, right)`: form i has these options. Form 0 has none, and needs no record.
    Form(u64, Vec<i64>, Vec<i64>),
    /// `Sum(a, b, c)`: form a plus form b equals form c.
    Sum(i64, i64, i64),
    /// `Is(depth, step, part, form)`: that part of the position after the step equals the form.
    Is(usize, Step, usize, i64),
    /// `Value(form)`: the game equals this form, which is canonical. It is the last record.
    Value(i64),
}

/// How an `Is` gets from its parent's part to a position.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Step {
    /// At depth 1 there is no parent, and the position is the game's start.
    Start,
    /// By Left's move with this label.
    Left(String),
    /// By Right's.
    Right(String),
}

/// As a file spells it.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(depth, step, part, form) => {
                let spelled = |label| ron::to_string(label).expect("a string takes any text");
                match step {
                    Step::Start => write!(f, "Is({depth}, Start, {part}, {form})"),
                    Step::Left(label) => {
                        write!(f, "Is({depth}, Left({}), {part}, {form})", spelled(label))
                    }
                    Step::Right(label) => {
                        write!(f, "Is({depth}, Right({}), {part}, {form})", spelled(label))
                    }
                }
            }
            _ => write!(f, "{self:?}"),
        }
    }
}

impl Statement {
    /// The record that `text` starts with, if that is laid out just as the writer does it. It comes with
    /// the number of spaces before it, and of bytes in all. Anything else is left to ron.
    #[inline]
    pub(super) fn read_line(text: &[u8]) -> Option<(Self, usize, usize)> {
        let (mut rest, spaces) = Rest::of_line(text)?;
        let next = |rest: &mut Rest<'_>| rest.take(b", ").and_then(|()| rest.signed());
        let statement = if rest.take(b"Sum(").is_some() {
            Self::Sum(rest.signed()?, next(&mut rest)?, next(&mut rest)?)
        } else if rest.take(b"Form(").is_some() {
            Self::Form(rest.number()?, list(&mut rest)?, list(&mut rest)?)
        } else {
            rest.take(b"Is(")?;
            let (depth, mut label) = (rest.number()?.try_into().ok()?, String::new());
            let is_left = rest.take(b", Left(").is_some();
            if !is_left {
                rest.take(b", Right(")?;
            }
            rest.string(&mut label).and_then(|()| rest.take(b"), "))?;
            let step = if is_left { Step::Left(label) } else { Step::Right(label) };
            Self::Is(depth, step, rest.number()?.try_into().ok()?, next(&mut rest)?)
        };
        rest.take(b"),")?;
        Some((statement, spaces, text.len() - rest.0.len()))
    }
}

fn list(rest: &mut Rest<'_>) -> Option<Vec<i64>> {
    rest.take(b", [")?;
    let mut forms = Vec::new();
    while rest.take(b"]").is_none() {
        if !forms.is_empty() {
            rest.take(b", ")?;
        }
        forms.push(rest.signed()?);
    }
    Some(forms)
}
