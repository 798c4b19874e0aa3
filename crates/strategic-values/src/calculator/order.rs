//! The partial order: G ≤ H unless some left option of G is at least H, or some right option of H is at
//! most G. Stops settle most comparisons at once.

use std::cmp::Ordering;

use strategic_core::Result;
use strategic_core::partizan::Side;

use super::Calculator;
use crate::Form;
use crate::nus::Nus;

const MAX_LINES: usize = 1 << 21;

/// Recent answers. A line holds both forms and, in its lowest bit, the answer. Lines are overwritten freely.
#[derive(Default)]
pub(super) struct Comparisons {
    /// None, or a power of two.
    lines: Vec<u64>,
    until_growth: usize,
}

impl Comparisons {
    #[inline]
    fn place(&self, pair: u64) -> usize {
        (pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize & self.lines.len().wrapping_sub(1)
    }

    #[inline]
    fn get(&self, pair: u64) -> Option<bool> {
        self.lines
            .get(self.place(pair))
            .filter(|&&line| line & !1 == pair)
            .map(|line| line & 1 == 1)
    }

    #[inline]
    fn insert(&mut self, pair: u64, answer: bool) {
        if self.until_growth == 0 {
            // Each old line is copied to both places where it might belong.
            self.lines.resize(self.lines.len().max(64), 0);
            self.lines.extend_from_within(..);
            let size = self.lines.len();
            self.until_growth = if size < MAX_LINES { size / 2 } else { usize::MAX };
        }
        self.until_growth -= 1;
        let place = self.place(pair);
        self.lines[place] = pair | u64::from(answer);
    }
}

/// Whether a form with the first stops is at most one with the second, if the stops settle that.
#[inline]
pub(super) fn by_stops(
    [left, right]: [i32; 2],
    [other_left, other_right]: [i32; 2],
) -> Option<bool> {
    if left > other_left || right > other_right {
        Some(false)
    } else {
        (left < other_right).then_some(true)
    }
}

impl Calculator<'_> {
    /// Whether `one` ≤ `other`.
    #[inline]
    pub fn is_at_most(&mut self, one: Form, other: Form) -> Result<bool> {
        if one == other {
            return Ok(true);
        }
        let pair = u64::from(one.index()) << 32 | u64::from(other.index()) << 1;
        let known = by_stops(self.forms.node(one).coarse, self.forms.node(other).coarse);
        match known.or_else(|| self.comparisons.get(pair)) {
            Some(answer) => Ok(answer),
            None => self.work_out(one, other, pair),
        }
    }

    /// Whether `better` is at least as good for `side` as `worse`.
    #[inline]
    pub fn prefers(&mut self, side: Side, better: Form, worse: Form) -> Result<bool> {
        let (low, high) = if side == Side::Left { (worse, better) } else { (better, worse) };
        self.is_at_most(low, high)
    }

    /// Whether the form is at least as good for `side` as so many free moves, which must be under 2^18.
    #[inline]
    pub fn is_ahead_by(&mut self, side: Side, form: Form, moves: i32) -> Result<bool> {
        let (own, integer) =
            (self.forms.node(form), 4096 * if side == Side::Left { moves } else { -moves });
        let pair = [[integer; 2], own.coarse];
        match by_stops(pair[side as usize], pair[!side as usize]) {
            Some(answer) => Ok(answer),
            None if own.is_number() && self.forms.number(form).is_integer() => Ok(true),
            None => {
                self.moves_for(side, moves).and_then(|integer| self.prefers(side, form, integer))
            }
        }
    }

    /// How two forms compare, or `None` if they are confused.
    pub fn compare(&mut self, one: Form, other: Form) -> Result<Option<Ordering>> {
        Ok(match (self.is_at_most(one, other)?, self.is_at_most(other, one)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    #[inline(never)]
    fn work_out(&mut self, one: Form, other: Form, pair: u64) -> Result<bool> {
        let answer = self.step(|own| {
            if let (Some(one), Some(other)) = (&own.forms.node(one).nus, &own.forms.node(other).nus)
            {
                return Ok(one.is_at_most(other));
            }
            let (one, other) = (own.near(one, other)?, own.near(other, one)?);
            Ok(!own.has_option_past(Side::Left, one, other)?
                && !own.has_option_past(Side::Right, other, one)?)
        })?;
        self.comparisons.insert(pair, answer);
        Ok(answer)
    }

    /// Whether `side` has an option of `form` that is at least as good for it as `mark`. They are not both
    /// numbers, so by the number avoidance theorem a number's options need not be tried.
    #[inline]
    fn has_option_past(&mut self, side: Side, form: Form, mark: Form) -> Result<bool> {
        if !self.forms.is_number(form) {
            for &option in self.forms.options(form, side)? {
                if self.prefers(side, option, mark)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A form that compares with `rival` as `form` does. All nimbers past those within the rival are alike
    /// to it, so a huge one is replaced by the first of them.
    #[inline]
    fn near(&self, form: Form, rival: Form) -> Result<Form> {
        let remote = (self.forms.node(rival).nimber | 1).saturating_add(1);
        match &self.forms.node(form).nus {
            Some(nus) if nus.nimber > remote => {
                self.forms.nus(Nus { nimber: remote, ..Nus::clone(nus) })
            }
            _ => Ok(form),
        }
    }
}
