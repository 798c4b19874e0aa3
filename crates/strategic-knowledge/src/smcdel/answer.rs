//! A query's answer, read off its diagram.

use oxidd::bcdd::BCDDFunction as Bdd;
use oxidd::{BooleanFunction, BooleanFunctionQuant};
use strategic_core::{Error, ErrorKind};

use super::MAX_WORLDS;
use super::formula::{Atom, File, Query, Question};
use super::symbolic::{Stop, Translated, Translator};

/// The most atoms in all the worlds of one answer.
const MAX_LISTED: usize = 50 * MAX_WORLDS;

/// The answer to a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// To `VALID?` or `TRUE?`.
    Truth(bool),
    /// To `WHERE?`: each world as its true atoms, ascending. The worlds are in lexicographic order.
    Worlds(Vec<Vec<u32>>),
}

pub(super) fn answer(
    translator: &Translator<'_>,
    file: &File,
    query: &Query,
) -> Translated<Answer> {
    let (law, holds) = (translator.law(), || translator.translate(query.formula));
    Ok(match &query.question {
        Question::Valid => Answer::Truth(law.imp(&holds()?)?.valid()),
        Question::Where => {
            let mut list = List::new(translator, &file.atoms);
            list.add_all(law.and(&holds()?)?, 0)?;
            list.worlds.sort_unstable();
            Answer::Worlds(list.worlds)
        }
        Question::True(atoms, _) => {
            let mut values = vec![false; file.secrets + file.atoms.len()];
            atoms.iter().for_each(|atom| values[file.secrets + atom] = true);
            let world = || (0..).zip(values.iter().copied());
            if !law.eval(world()) {
                let error = Error::new(ErrorKind::Input, "this world breaks the law");
                return Err(Stop(error.with_help("`WHERE? Top` lists the worlds")));
            }
            Answer::Truth(holds()?.eval(world()))
        }
    })
}

struct List<'a> {
    translator: &'a Translator<'a>,
    names: &'a [u32],
    /// The true atoms among those that are decided.
    world: Vec<u32>,
    worlds: Vec<Vec<u32>>,
    listed: usize,
}

impl<'a> List<'a> {
    fn new(translator: &'a Translator<'a>, names: &'a [u32]) -> Self {
        Self { translator, names, world: Vec::new(), worlds: Vec::new(), listed: 0 }
    }

    /// Adds the worlds of `set`, which depends on no atom before `atom`.
    fn add_all(&mut self, set: Bdd, atom: Atom) -> Translated<()> {
        if !set.satisfiable() {
            return Ok(());
        }
        let Some(&name) = self.names.get(atom) else { return self.add() };
        let variable = self.translator.atom(atom);
        self.add_all(set.restrict(&variable.not()?)?, atom + 1)?;
        self.world.push(name);
        self.add_all(set.restrict(variable)?, atom + 1)?;
        self.world.pop();
        Ok(())
    }

    fn add(&mut self) -> Translated<()> {
        self.listed += self.world.len();
        if self.worlds.len() == MAX_WORLDS || self.listed > MAX_LISTED {
            let cause = format!(
                "the answer has over {MAX_WORLDS} worlds or {MAX_LISTED} atoms, which is the limit"
            );
            let help = "narrow the formula, or ask with `VALID?` or `TRUE?`";
            return Err(Stop(Error::new(ErrorKind::Limit, cause).with_help(help)));
        }
        self.worlds.push(self.world.clone());
        self.translator.deadline.poll(self.worlds.len() as u64).map_err(Stop)
    }
}
