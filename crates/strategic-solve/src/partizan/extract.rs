//! Writes a proof in the `values` form. It goes through every option, not just the candidates, and spells
//! out each sum that the arithmetic had found by a theorem.

use hashbrown::{HashMap, HashSet};
use strategic_core::Result;
use strategic_core::partizan::Side;
use strategic_core::stack::deep;
use strategic_proof::format::{Statement, Step, Writer};
use strategic_values::Form;

use super::worker::{Part, Worker, check_depth};
use crate::team::Searched;

struct Extractor<'s, 'e, 'w> {
    worker: Worker<'s>,
    writer: &'e mut Writer<'w>,
    /// What has been written: each form and its negative by name, the sums, and the parts.
    names: HashMap<Form, i64>,
    count: u64,
    sums: HashSet<[Form; 2]>,
    parts: HashSet<u128>,
}

pub(super) fn prove(worker: Worker<'_>, writer: &mut Writer<'_>) -> Searched<()> {
    let (names, (count, sums, parts)) = (HashMap::from_iter([(Form::ZERO, 0)]), Default::default());
    let mut extractor = Extractor { worker, writer, names, count, sums, parts };
    let mut sum = Form::ZERO;
    for i in extractor.worker.split_all() {
        let part = extractor.worker.parts[i];
        extractor.part(part, 1, &|_| Step::Start, i)?;
        let value = extractor.worker.value_in_sum(part)?;
        sum = extractor.sum(sum, value, 0)?;
    }
    let value = Statement::Value(extractor.name(sum, 0)?);
    Ok(extractor.writer.statement(&value)?)
}

impl Extractor<'_, '_, '_> {
    /// The form's name, once it has been written.
    fn name(&mut self, form: Form, depth: usize) -> Result<i64> {
        if let Some(&name) = self.names.get(&form) {
            return Ok(name);
        }
        check_depth(depth).and_then(|()| self.worker.meter.tick())?;
        let mut names = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for &option in self.worker.calculator.forms.options(form, side)? {
                names[side as usize].push(deep(|| self.name(option, depth + 1))?);
            }
        }
        let ([left, right], negative) = (names, self.worker.calculator.negative(form)?);
        self.count += 1;
        self.names.extend([(negative, -(self.count as i64)), (form, self.count as i64)]);
        self.writer.statement(&Statement::Form(self.count, left, right)).map(|()| self.count as i64)
    }

    /// The sum, once it has been written.
    fn sum(&mut self, a: Form, b: Form, depth: usize) -> Result<Form> {
        if a != Form::ZERO && b != Form::ZERO && !self.sums.contains(&[a.min(b), a.max(b)]) {
            check_depth(depth).and_then(|()| self.worker.meter.tick())?;
            for (moved, other) in [(a, b), (b, a)] {
                for side in Side::BOTH {
                    for &option in self.worker.calculator.forms.options(moved, side)? {
                        deep(|| self.sum(option, other, depth + 1))?;
                    }
                }
            }
            let sum = self.worker.calculator.sum(a, b)?;
            let statement = Statement::Sum(self.name(a, 0)?, self.name(b, 0)?, self.name(sum, 0)?);
            self.writer.statement(&statement)?;
            let [c, d] = [self.worker.calculator.negative(a)?, self.worker.calculator.negative(b)?];
            self.sums.extend([[a.min(b), a.max(b)], [c.min(d), c.max(d)]]);
        }
        self.worker.calculator.sum(a, b)
    }

    /// Writes the value of part `number` of the position after a step, unless that has been written.
    fn part(
        &mut self,
        part: Part,
        depth: usize,
        step: &dyn Fn(&Worker<'_>) -> Step,
        number: usize,
    ) -> Searched<()> {
        if !self.parts.insert(part.fingerprint) {
            return Ok(());
        }
        check_depth(depth)?;
        let value = self.worker.value(part)?;
        let statement = Statement::Is(depth, step(&self.worker), number, self.name(value, 0)?);
        self.writer.statement(&statement)?;
        for side in Side::BOTH {
            let mark = self.worker.mark(&part);
            deep(|| self.options(&part, side, depth))?;
            self.worker.rewind(&part, mark);
        }
        Ok(())
    }

    fn options(&mut self, whole: &Part, side: Side, depth: usize) -> Searched<()> {
        let (parts, moves) = self.worker.expand(whole, side, false)?;
        self.writer.needs.moves(moves as usize);
        let (mut sum, mut first) = (Form::ZERO, parts.start);
        for i in parts {
            let part = self.worker.parts[i];
            if part.option != self.worker.parts[first].option {
                (sum, first) = (Form::ZERO, i);
            }
            let step = |worker: &Worker<'_>| {
                let label = worker.walker(whole).label(whole.place, side, part.option);
                if side == Side::Left { Step::Left(label) } else { Step::Right(label) }
            };
            self.part(part, depth + 1, &step, i - first)?;
            let value = self.worker.value(part)?;
            sum = self.sum(sum, value, 0)?;
        }
        Ok(())
    }
}
