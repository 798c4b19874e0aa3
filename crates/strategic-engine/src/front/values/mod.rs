//! What is said of a partizan value.

mod thermograph;

use std::cmp::Ordering;

use strategic_core::partizan::Side;
use strategic_values::{Calculator, Forms, MAX_TEXT, Thermograph};

use crate::json::Line;
use crate::{Canonical, Dyadic, OutcomeClass, Result, Watchdog};

/// A value, with all that is worked out from it by default.
#[derive(Clone, Debug)]
pub struct Valuation {
    /// The canonical form.
    pub value: Canonical,
    /// Who wins.
    pub class: OutcomeClass,
    /// It gives the temperature, the mean and the stops.
    pub thermograph: Thermograph,
}

/// Whether an argument is a value, such as `{1|0} + ^*`, and not a game. A word that is neither is taken
/// for a game, so that a slip in a name gets advice.
pub fn is_expression(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
    let word = &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())];
    !text.starts_with('@')
        && ["", "tiny", "miny"]
            .iter()
            .any(|it| word.trim_start_matches('v').eq_ignore_ascii_case(it))
}

/// Arithmetic that keeps to a watchdog's limits.
pub struct Arithmetic(pub Watchdog);

impl Arithmetic {
    fn with<T>(&self, work: impl FnOnce(&mut Calculator<'_>) -> Result<T>) -> Result<T> {
        work(&mut Calculator::new(&Forms::default(), self.0.clone()))
    }

    /// The value of an expression.
    pub fn parse(&self, text: &str) -> Result<Canonical> {
        self.with(|own| own.parse(text).and_then(|form| own.export(form)))
    }

    /// One value plus another, or minus that.
    pub fn sum(&self, one: &Canonical, other: &Canonical, is_minus: bool) -> Result<Canonical> {
        self.with(|own| {
            let (one, other) = (own.import(one)?, own.import(other)?);
            let other = own.negative_if(is_minus, other)?;
            own.sum(one, other).and_then(|sum| own.export(sum))
        })
    }

    /// The value of the game in which Left and Right have these options.
    pub fn of_options(&self, options: [&[Canonical]; 2]) -> Result<Canonical> {
        self.with(|own| {
            let [left, right] = options
                .map(|side| side.iter().map(|it| own.import(it)).collect::<Result<Vec<_>>>());
            own.form([&left?, &right?]).and_then(|form| own.export(form))
        })
    }

    /// A value's class and its thermograph.
    pub fn valuation(&self, value: Canonical) -> Result<Valuation> {
        let thermograph =
            self.with(|own| own.import(&value).and_then(|form| own.thermograph(form)))?;
        Ok(Valuation { class: value.class(), value, thermograph })
    }

    /// `<`, `>`, `=`, or `||` if the two are confused.
    pub fn compare(&self, one: &Canonical, other: &Canonical) -> Result<&'static str> {
        let order = self.with(|own| {
            let (one, other) = (own.import(one)?, own.import(other)?);
            own.compare(one, other)
        })?;
        Ok(match order {
            Some(Ordering::Less) => "<",
            Some(Ordering::Greater) => ">",
            Some(Ordering::Equal) => "=",
            None => "||",
        })
    }

    /// [`Canonical::cooled`].
    pub fn cooled(&self, value: &Canonical, by: &Dyadic) -> Result<Canonical> {
        self.with(|own| {
            own.import(value)
                .and_then(|form| own.cooled(form, by))
                .and_then(|form| own.export(form))
        })
    }

    /// [`Canonical::reduced`].
    pub fn reduced(&self, value: &Canonical) -> Result<Canonical> {
        self.with(|own| {
            own.import(value).and_then(|form| own.reduced(form)).and_then(|form| own.export(form))
        })
    }

    /// [`Canonical::atomic_weight`].
    pub fn atomic_weight(&self, value: &Canonical) -> Result<Option<Canonical>> {
        self.with(|own| {
            let weight = own.import(value).and_then(|form| own.atomic_weight(form))?;
            weight.map(|weight| own.export(weight)).transpose()
        })
    }
}

/// A value for people. One that would fill the screen is clipped.
pub fn in_words(value: &Canonical) -> String {
    match format!("{value:.2000}") {
        text if text.ends_with('…') => {
            format!("{text} (clipped; the JSON has up to {MAX_TEXT} characters)")
        }
        text => text,
    }
}

/// Who wins a game of this class.
pub fn winner(class: OutcomeClass) -> &'static str {
    match class {
        OutcomeClass::Left => "Left wins, whoever starts",
        OutcomeClass::Right => "Right wins, whoever starts",
        OutcomeClass::Next => "the first player wins",
        OutcomeClass::Previous => "the second player wins",
    }
}

/// Adds the fields `canonical` and `class`, which are null without a value.
pub fn add_canonical(line: Line, value: Option<&Canonical>) -> Line {
    let line = line.field("canonical", value.map(ToString::to_string));
    line.field("class", value.map(|value| value.class().to_string()))
}

impl Valuation {
    /// The left stop and the right stop.
    pub fn stops(&self) -> [&Dyadic; 2] {
        Side::BOTH.map(|side| &self.thermograph.wall(side)[0].1)
    }

    /// Adds the fields of a valuation to a line of JSON. They are null if there is none.
    pub fn add_to(valuation: Option<&Self>, line: Line) -> Line {
        let number = |number: fn(&Thermograph) -> &Dyadic| {
            valuation.map(|it| number(&it.thermograph).to_string())
        };
        add_canonical(line, valuation.map(|it| &it.value))
            .field("temperature", number(Thermograph::temperature))
            .field("mean", number(Thermograph::mean))
            .field("stops", valuation.map(|it| it.stops().map(ToString::to_string)))
    }
}
