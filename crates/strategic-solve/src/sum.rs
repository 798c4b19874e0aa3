//! The nimbers of a sum from a separate search for each operand, which suits operands of
//! different types.

use strategic_core::game::{Numbered, Sum, SumPosition};
use strategic_core::{Game, Result};

use crate::facts::Facts;
use crate::oracle::{NimberOracle, Oracle, has_cheap_question};

type OracleOf<'g, G> = Oracle<'g, <G as Game>::Position, <G as Game>::Move>;

struct SumOracle<'g, G: Game> {
    operands: &'g [G],
    oracles: Vec<Box<dyn NimberOracle<G::Position, G::Move> + 'g>>,
}

/// The oracle for `sum` that asks `oracle_of` each operand. `None` if one has no nimbers, which the
/// sum reports as a fault.
pub(crate) fn sum_oracle<'g, G: Game>(
    sum: &'g Sum<G>,
    oracle_of: impl Fn(&'g G) -> OracleOf<'g, G>,
) -> Option<OracleOf<'g, Sum<G>>> {
    let operands = sum.operands();
    let nimbers = operands.iter().map(|operand| match oracle_of(operand) {
        Oracle::Nimbers(oracle) => Some(oracle),
        Oracle::Scores(_) => None,
    });
    Some(Oracle::Nimbers(Box::new(SumOracle {
        operands,
        oracles: nimbers.collect::<Option<_>>()?,
    })))
}

impl<G: Game> SumOracle<'_, G> {
    /// The heaviest operand with its position, and the nimber of all the others. An operand counts
    /// as light if a question would find its nimber anyway.
    fn split<'p>(&self, at: &'p SumPosition<G::Position>) -> Result<(usize, &'p G::Position, u64)> {
        let heaviest = at.operands().max_by_key(|&(i, at)| {
            (has_cheap_question(&self.operands[i], at), self.operands[i].weight(at))
        });
        let (heaviest, position) = heaviest.expect("a sum has an operand");
        let mut others = at.operands().filter(|&(i, _)| i != heaviest);
        let rest =
            others.try_fold(0, |sum, (i, at)| self.oracles[i].nimber(at).map(|n| sum ^ n))?;
        Ok((heaviest, position, rest))
    }
}

impl<G: Game> NimberOracle<SumPosition<G::Position>, Numbered<G::Move>> for SumOracle<'_, G> {
    fn nimber(&self, at: &SumPosition<G::Position>) -> Result<u64> {
        let (heaviest, position, rest) = self.split(at)?;
        Ok(self.oracles[heaviest].nimber(position)? ^ rest)
    }

    fn has(&self, at: &SumPosition<G::Position>, nimber: u64) -> Result<bool> {
        let (heaviest, position, rest) = self.split(at)?;
        self.oracles[heaviest].has(position, nimber ^ rest)
    }

    fn prove(
        &self,
        at: &SumPosition<G::Position>,
        refuted: Option<u64>,
        facts: &mut Facts<'_>,
    ) -> Result<()> {
        let spare =
            |nimber: u64| self.split(at).map(|(heaviest, _, rest)| (heaviest, nimber ^ rest));
        let spared = refuted.map(spare).transpose()?;
        at.operands().try_for_each(|(i, at)| {
            let refuted = spared.filter(|&(heaviest, _)| i == heaviest).map(|(_, nimber)| nimber);
            facts.in_operand(i, |facts| self.oracles[i].prove(at, refuted, facts))
        })
    }

    fn refutation(
        &self,
        at: &SumPosition<G::Position>,
        nimber: u64,
    ) -> Result<Option<Numbered<G::Move>>> {
        let (heaviest, position, rest) = self.split(at)?;
        let mv = self.oracles[heaviest].refutation(position, nimber ^ rest)?;
        Ok(mv.map(|mv| Numbered::new(heaviest, mv)))
    }

    fn move_to(
        &self,
        at: &SumPosition<G::Position>,
        nimber: u64,
    ) -> Result<Option<Numbered<G::Move>>> {
        let change = self.nimber(at)? ^ nimber;
        for (i, at) in at.operands() {
            let own = self.oracles[i].nimber(at)?;
            if own ^ change < own {
                return Ok(self.oracles[i]
                    .move_to(at, own ^ change)?
                    .map(|mv| Numbered::new(i, mv)));
            }
        }
        Ok(None)
    }
}
