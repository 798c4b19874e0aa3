//! The nimbers of heaps: those that a proof lists, and those that a theorem gives.
//!
//! Invariant: each listed value has been checked as the mex of its heap's options, and a period is
//! kept only once the listed values meet the premise of the theorem that continues it for ever.

use hashbrown::HashMap;
use strategic_core::game::{heap_options, single_heaps};
use strategic_core::{Heap, HeapRules, Heaps, Result};

use super::{Budget, Rejection, Trust, Trusted};
use crate::format::Rules;

#[derive(Default)]
pub(super) struct HeapValues(HashMap<Rules, Sequence>);

#[derive(Default)]
struct Sequence {
    /// From heap 0.
    values: Vec<u32>,
    /// The OR of the values, which no XOR of them exceeds.
    bits: u32,
    /// The start and the length of a period, both within `values`.
    period: Option<(u64, u64)>,
}

impl HeapValues {
    /// Checks and keeps the nimbers of the heaps from `first` on.
    pub(super) fn list(
        &mut self,
        rules: &Rules,
        first: u64,
        values: &[u32],
        budget: &mut Budget,
    ) -> Result<()> {
        let (sequence, rules_length) = self.sequence(rules, budget)?;
        let next = sequence.values.len() as u64;
        if first > next {
            return Err(Rejection::HeapsSkipped { first, next }.into());
        }
        budget.keep(values.len())?;
        let mut reached = Vec::new();
        for (size, &listed) in (first..).zip(values) {
            let Sequence { values: known, bits, .. } = sequence;
            reached.clear();
            reached.resize(*bits as usize + 1, false);
            let (smaller, marks) = (known.as_slice(), reached.as_mut_slice());
            let options = heap_options(Heap::new(rules.as_heap_rules(), size), u64::MAX);
            let options = options.fold(0, |count, [a, b]| {
                marks[(smaller[a as usize] ^ smaller[b as usize]) as usize] = true;
                count + 1
            });
            budget.scan(options + rules_length + reached.len() as u64)?;
            let mex = reached.iter().take_while(|&&is_reached| is_reached).count() as u64;
            if mex != u64::from(listed) {
                return Err(Rejection::WrongValue { size, listed, mex }.into());
            }
            if size == known.len() as u64 {
                known.push(listed);
                *bits |= listed;
            }
        }
        Ok(())
    }

    /// Checks and keeps that each heap from `start` on has the nimber of the one `period` larger.
    pub(super) fn repeat(
        &mut self,
        rules: &Rules,
        start: u64,
        period: u64,
        budget: &mut Budget,
    ) -> Result<()> {
        let (sequence, _) = self.sequence(rules, budget)?;
        let (s, p) = (u128::from(start), u128::from(period));
        let needed = match rules {
            _ if period == 0 => return Err(Rejection::NoPeriod.into()),
            // Guy and Smith: in a larger heap every move leaves a heap of at least s + p, which
            // can be lowered by p without vanishing.
            Rules::Octal(code) => 2 * s.max(1) + 2 * p + code.len().saturating_sub(1) as u128,
            // A value depends only on as many before it as the largest move takes.
            Rules::Subtraction(set) => s + p + u128::from(set.last().copied().unwrap_or(0)),
            Rules::Grundy => return Err(Rejection::NoTheorem.into()),
        };
        let listed = sequence.values.len();
        if needed > listed as u128 {
            return Err(Rejection::TooFewValues { needed, listed }.into());
        }
        budget.scan(needed as u64)?;
        let (values, step) = (&sequence.values[..needed as usize], period as usize);
        match (start as usize..values.len() - step).find(|&i| values[i] != values[i + step]) {
            Some(size) => return Err(Rejection::NotPeriodic { size, later: size + step }.into()),
            None => sequence.period = Some((start, period)),
        }
        Ok(())
    }

    /// The nimber of a sum of heaps, if each is known. Only then is anything added to `trusted`.
    pub(super) fn nimber(&self, heaps: Heaps<'_>, trusted: &mut Trusted) -> Option<u64> {
        let heaps = single_heaps(Some(heaps)).filter(|heaps| !heaps.is_misere())?;
        let (mut sum, mut used) = (0, trusted.with(Trust::Heaps));
        for heap in heaps.as_slice().iter().filter(|heap| heap.size() > 0) {
            if heap.rules() == HeapRules::Nim {
                (sum, used) = (sum ^ heap.size(), used.with(Trust::Bouton));
                continue;
            }
            let Sequence { values, period, .. } = self.0.get(&Rules::of(heap.rules())?)?;
            let mut size = heap.size();
            if size >= values.len() as u64 {
                let (start, period) = (*period)?;
                (size, used) = (start + (size - start) % period, used.with(Trust::GuySmith));
            }
            sum ^= u64::from(values[size as usize]);
        }
        *trusted = used;
        Some(sum)
    }

    /// What is known under `rules`, and their length. Every move under them lowers its heap.
    fn sequence(&mut self, rules: &Rules, budget: &mut Budget) -> Result<(&mut Sequence, u64)> {
        let (is_valid, length) = match rules {
            Rules::Octal(code) => (code.iter().all(|&digit| digit < 8), code.len()),
            Rules::Subtraction(set) => {
                (set.first() != Some(&0) && set.is_sorted_by(|a, b| a < b), set.len())
            }
            Rules::Grundy => (true, 0),
        };
        if !is_valid {
            return Err(Rejection::BadRules.into());
        }
        if !self.0.contains_key(rules) {
            budget.keep(length + size_of::<(Rules, Sequence)>() / 8)?;
        }
        Ok((self.0.entry(rules.clone()).or_default(), length as u64))
    }
}
