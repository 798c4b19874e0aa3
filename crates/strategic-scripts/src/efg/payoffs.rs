//! Exact payoffs, and the scores that stand for them.
//!
//! Where it fits, a score is the payoff times the least common denominator of them all. Otherwise it
//! is the payoff's rank by size, with its sign. Only their order matters to the play.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};
use strategic_core::{Result, Score, Watchdog};

use crate::explicit::MAX_SCORE;

pub(super) type Payoff = Ratio<BigInt>;

/// The most digits in a payoff, and the largest exponent. Every float is within them.
pub(super) const MAX_DIGITS: usize = 400;

/// The payoff in a word like `-2`, `0.25`, `1e2` or `1/3`.
pub(super) fn parse(word: &str) -> Option<Payoff> {
    match word.split_once('/') {
        None => decimal(word),
        Some((above, below)) => Some(decimal(above)? / decimal(below).filter(|it| !it.is_zero())?),
    }
}

fn decimal(text: &str) -> Option<Payoff> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent =
        exponent.parse::<i32>().ok().filter(|it| it.unsigned_abs() <= MAX_DIGITS as u32)?;
    if digits.len() > MAX_DIGITS || digits.contains('_') || fraction.starts_with(['+', '-']) {
        return None;
    }
    let (digits, exponent): (BigInt, _) =
        (format!("{whole}{fraction}").parse().ok()?, exponent - fraction.len() as i32);
    let power = BigInt::from(10).pow(exponent.unsigned_abs());
    Some(if exponent < 0 { Payoff::new(digits, power) } else { (digits * power).into() })
}

/// Whether a sum of payoffs is still short enough to compute with.
pub(super) fn is_short(payoff: &Payoff) -> bool {
    payoff.numer().bits().max(payoff.denom().bits()) <= 8192
}

/// The scores of some payoffs, and the way back.
pub(super) struct Scores {
    pub(super) scores: Vec<Score>,
    /// What the payoffs were multiplied by, unless they were ranked.
    pub(super) scale: Option<u64>,
    pub(super) payoff: Box<dyn Fn(Score) -> String + Send + Sync>,
}

impl Scores {
    pub(super) fn of(payoffs: &[Payoff], watchdog: &Watchdog) -> Result<Self> {
        Self::scaled(payoffs).map_or_else(|| Self::ranked(payoffs, watchdog), Ok)
    }

    fn scaled(payoffs: &[Payoff]) -> Option<Self> {
        let fitted = |number: BigInt| number.to_i64().filter(|it| it.unsigned_abs() <= MAX_SCORE);
        let scale =
            payoffs.iter().try_fold(1, |scale, it| fitted(it.denom().lcm(&scale.into())))?;
        let score = |it: &Payoff| fitted(it.numer() * (scale / it.denom())).map(Score::new);
        Some(Self {
            scores: payoffs.iter().map(score).collect::<Option<_>>()?,
            scale: Some(scale as u64),
            payoff: Box::new(move |score| {
                Payoff::new(score.get().into(), scale.into()).to_string()
            }),
        })
    }

    fn ranked(payoffs: &[Payoff], watchdog: &Watchdog) -> Result<Self> {
        // Sizes are compared as floats first, which is much faster, and mostly enough.
        let rough = |it: &Payoff| {
            Some(it.numer().to_f64()?.abs() / it.denom().to_f64()?).filter(|it| it.is_normal())
        };
        let mut order: Vec<_> = payoffs.iter().map(rough).zip(0..).collect();
        order.sort_unstable_by(|&(x, i), &(y, j)| match x.zip(y) {
            Some((x, y)) if (x - y).abs() > 1e-12 * x => x.total_cmp(&y),
            _ => {
                let (a, b): (&Payoff, &Payoff) = (&payoffs[i], &payoffs[j]);
                (a.numer().abs() * b.denom()).cmp(&(b.numer().abs() * a.denom()))
            }
        });
        let (mut sizes, mut scores) = (vec![Payoff::zero()], vec![Score::DRAW; payoffs.len()]);
        for (_, i) in order {
            watchdog.poll(i as u64)?;
            let (size, last) = (payoffs[i].abs(), &sizes[sizes.len() - 1]);
            if (size.numer(), size.denom()) != (last.numer(), last.denom()) {
                sizes.push(size);
            }
            let rank = sizes.len() as i64 - 1;
            scores[i] = Score::new(if payoffs[i].is_negative() { -rank } else { rank });
        }
        let payoff = move |score: Score| {
            let size = &sizes[(score.get().unsigned_abs() as usize).min(sizes.len() - 1)];
            format!("{}{size}", if score < Score::DRAW { "-" } else { "" })
        };
        Ok(Self { scores, scale: None, payoff: Box::new(payoff) })
    }
}

/// The pairs of payoffs so far. A large tree has few that differ, so each spelling is read once.
pub(super) struct Pairs<'t> {
    /// Number 0 is no payoff.
    pub(super) pairs: Vec<[Payoff; 2]>,
    pub(super) spelled: HashMap<[&'t str; 2], usize>,
}

impl Default for Pairs<'_> {
    fn default() -> Self {
        Self { pairs: vec![[Payoff::zero(), Payoff::zero()]], spelled: HashMap::new() }
    }
}

impl Pairs<'_> {
    pub(super) fn push(&mut self, pair: [Payoff; 2]) -> usize {
        self.pairs.push(pair);
        self.pairs.len() - 1
    }

    /// The sum of two pairs, unless it is too long.
    pub(super) fn add(&mut self, a: usize, b: usize) -> Option<usize> {
        if a == 0 || b == 0 {
            return Some(a + b);
        }
        let sum = [0, 1].map(|player| &self.pairs[a][player] + &self.pairs[b][player]);
        sum.iter().all(is_short).then(|| self.push(sum))
    }
}
