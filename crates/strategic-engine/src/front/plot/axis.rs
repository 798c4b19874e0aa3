//! An axis of a plot.

use itertools::Itertools;

use crate::{Output, Result};

/// A generous width for a character of a label.
pub(super) const DIGIT: f64 = 8.0;

/// The whole numbers from `least` to `most`, laid out between two coordinates.
pub(super) struct Axis {
    pub(super) least: i128,
    pub(super) most: i128,
    pub(super) from: f64,
    pub(super) to: f64,
}

impl Axis {
    /// The axis that just holds these numbers. It has no place yet.
    pub(super) fn spanning(numbers: impl Iterator<Item = i128>) -> Self {
        let (least, most) = numbers.minmax().into_option().unwrap_or_default();
        Self { least, most, from: 0.0, to: 0.0 }
    }

    /// Marks round numbers under a level line at that height.
    pub(super) fn write_ticks(&self, height: f64, out: &mut Output<'_>) -> Result<()> {
        for tick in
            self.ticks(((self.to - self.from) / (self.label_width() + 24.0)).max(2.0) as i128)
        {
            let (at, base) = (self.place(tick), height + 20.0);
            writeln!(out, r#"<path class="axis" d="M{at:.1} {height:.1}v5"/>"#)?;
            writeln!(out, r#"<text x="{at:.1}" y="{base:.1}" text-anchor="middle">{tick}</text>"#)?;
        }
        Ok(())
    }

    pub(super) fn place(&self, number: i128) -> f64 {
        let share = match self.most - self.least {
            0 => 0.5,
            span => (number - self.least) as f64 / span as f64,
        };
        self.from + share * (self.to - self.from)
    }

    /// The multiples of the least round step that gives at most `gaps` gaps.
    pub(super) fn ticks(&self, gaps: i128) -> impl Iterator<Item = i128> {
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let step = steps.find(|step| step * gaps >= self.most - self.least).unwrap_or(1);
        let first = -(-self.least).div_euclid(step);
        (first..=self.most.div_euclid(step)).map(move |multiple| multiple * step)
    }

    /// The width of its longest label.
    pub(super) fn label_width(&self) -> f64 {
        self.least.to_string().len().max(self.most.to_string().len()) as f64 * DIGIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_lie_on_the_axis() {
        let ticks = |least, most| Vec::from_iter(Axis { least, most, from: 0.0, to: 1.0 }.ticks(4));
        assert_eq!(ticks(-1, 1), [-1, 0, 1]);
        assert_eq!(ticks(7, 7), [7]);
        assert_eq!(ticks(1, 12), [5, 10]);
        assert_eq!(ticks(-19, 21), [-10, 0, 10, 20]);
        assert_eq!(ticks(0, u64::MAX.into()), [0, 5, 10, 15].map(|it| it * 10_i128.pow(18)));
    }
}
