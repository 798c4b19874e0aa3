//! Formulas as binary decision diagrams, after van Benthem, van Eijck, Gattinger and Su.
//!
//! A set of worlds is a function of the atoms. An agent knows f where the law implies f for all
//! values of the atoms that it does not observe. A public announcement strengthens the law.
//!
//! Any other announcement adds a *secret*: a new variable, equal by law to the news, which just those
//! who are told observe. So `[?! f] g` translates g once, and not once for each answer. The secrets
//! come first in the order of the variables, and then the atoms, ascending.

use std::cell::Cell;

use itertools::Itertools;
use oxidd::bcdd::{BCDDFunction as Bdd, BCDDManagerRef};
use oxidd::util::OutOfMemory;
use oxidd::{BooleanFunction, BooleanFunctionQuant, BooleanOperator, Manager, ManagerRef};
use strategic_core::{Deadline, Error, ErrorKind};

use super::formula::{Agent, Atom, Connective, File, Formula, Id, Mood, Sharing};

const CACHE_ENTRIES: usize = 1 << 20;
/// Dead nodes are collected once there are so many nodes, and then whenever their number has doubled.
const FIRST_COLLECTION: usize = 1 << 20;

/// Why a translation stops.
pub(super) struct Stop(pub(super) Error);

pub(super) type Translated<T = Bdd> = Result<T, Stop>;

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        let cause = "the decision diagrams have outgrown the memory limit: the answer is unknown";
        Self(Error::new(ErrorKind::Limit, cause).with_help("give related atoms nearby numbers"))
    }
}

/// A model after some announcements.
#[derive(Clone)]
struct Structure {
    law: Bdd,
    /// For each agent, the conjunction of the variables that it does not observe.
    hidden: Vec<Bdd>,
    secrets: usize,
}

pub(super) struct Translator<'f> {
    file: &'f File,
    manager: BCDDManagerRef,
    top: Bdd,
    /// The secrets, and then the atoms.
    variables: Vec<Bdd>,
    start: Structure,
    pub(super) deadline: Deadline,
    next_collection: Cell<usize>,
    capacity: usize,
}

impl<'f> Translator<'f> {
    /// The translator for a file, with room for `capacity` nodes.
    pub(super) fn new(file: &'f File, capacity: usize, deadline: Deadline) -> Translated<Self> {
        let manager = oxidd::bcdd::new_manager(capacity, CACHE_ENTRIES.min(capacity), 1);
        let (top, variables) = manager.with_manager_exclusive(|manager| {
            let numbers = manager.add_vars((file.secrets + file.atoms.len()) as u32);
            (Bdd::t(manager), numbers.map(|number| Bdd::var(manager, number)).try_collect())
        });
        let start = Structure { law: top.clone(), hidden: Vec::new(), secrets: 0 };
        let next_collection = Cell::new(FIRST_COLLECTION.min(capacity / 2));
        let variables = variables.map_err(|full: OutOfMemory| Stop::from(full))?;
        let mut own =
            Self { file, manager, top, variables, start, deadline, next_collection, capacity };
        own.start.law = own.translate(file.law)?;
        let atoms = own.cube(&(0..file.atoms.len()).collect_vec())?;
        for observed in &file.observed {
            own.start.hidden.push(atoms.exists(&own.cube(observed)?)?);
        }
        Ok(own)
    }

    pub(super) fn law(&self) -> &Bdd {
        &self.start.law
    }

    /// Where a formula holds in the original model. Outside the law it is as SMCDEL has it, which
    /// only a quantifier can tell.
    pub(super) fn translate(&self, formula: Id) -> Translated {
        self.holds(&self.start, formula)
    }

    /// The function that is this atom.
    pub(super) fn atom(&self, atom: Atom) -> &Bdd {
        &self.variables[self.file.secrets + atom]
    }

    fn cube(&self, atoms: &[Atom]) -> Translated {
        let mut from_last = atoms.iter().sorted().rev();
        Ok(from_last.try_fold(self.top.clone(), |cube, &atom| self.atom(atom).and(&cube))?)
    }

    pub(super) fn poll(&self) -> Translated<()> {
        self.manager.with_manager_shared(|manager| {
            if manager.approx_num_inner_nodes() > self.next_collection.get() {
                manager.gc();
                let live = manager.num_inner_nodes();
                let next = (2 * live).max(FIRST_COLLECTION);
                self.next_collection.set(next.min(live.midpoint(self.capacity)));
            }
        });
        self.deadline.check().map_err(Stop)
    }

    fn holds(&self, model: &Structure, formula: Id) -> Translated {
        // An operation on diagrams recurses once for each variable.
        stacker::maybe_grow(super::STACK / 4, super::STACK, || {
            let holds = match &self.file.formulas[formula] {
                Formula::Constant(true) => return Ok(self.top.clone()),
                Formula::Constant(false) => self.top.not()?,
                Formula::Atom(atom) => return Ok(self.atom(*atom).clone()),
                Formula::Not(inner) => self.holds(model, *inner)?.not()?,
                Formula::Join(connective, operands) => self.join(model, *connective, operands)?,
                Formula::Forall(atoms, inner) => {
                    self.holds(model, *inner)?.forall(&self.cube(atoms)?)?
                }
                Formula::Knows(sharing, group, mood, inner) => {
                    let inner = self.holds(model, *inner)?;
                    let known = |fact: &Bdd| match sharing {
                        Sharing::Distributed => self.distributed(model, group, fact),
                        Sharing::Common => self.common(model, group, fact),
                    };
                    match mood {
                        Mood::That => known(&inner)?,
                        Mood::Whether => known(&inner)?.or(&known(&inner.not()?)?)?,
                    }
                }
                Formula::Announce { group, mood, news, then } => self.announce(
                    model,
                    group.as_deref(),
                    *mood,
                    &self.holds(model, *news)?,
                    *then,
                )?,
            };
            self.poll().map(|()| holds)
        })
    }

    fn join(&self, model: &Structure, connective: Connective, operands: &[Id]) -> Translated {
        let mut joined = self.holds(model, operands[0])?;
        let mut none = joined.not()?;
        for &operand in &operands[1..] {
            let next = self.holds(model, operand)?;
            joined = match connective {
                Connective::And => joined.and(&next)?,
                Connective::Or => joined.or(&next)?,
                Connective::Xor => joined.xor(&next)?,
                Connective::Implies => joined.imp(&next)?,
                Connective::Iff => joined.equiv(&next)?,
                Connective::OneOf => {
                    let one = next.ite(&none, &joined)?;
                    none = none.and(&next.not()?)?;
                    one
                }
            };
            self.poll()?;
        }
        Ok(joined)
    }

    fn distributed(&self, model: &Structure, group: &[Agent], fact: &Bdd) -> Translated {
        let mut hidden = model.hidden[group[0]].clone();
        for &agent in &group[1..] {
            let observed = hidden.exists(&model.hidden[agent])?;
            hidden = hidden.exists(&observed)?;
        }
        Ok(model.law.apply_forall(BooleanOperator::Imp, fact, &hidden)?)
    }

    fn common(&self, model: &Structure, group: &[Agent], fact: &Bdd) -> Translated {
        let mut known = fact.clone();
        loop {
            let mut next = known.clone();
            for &agent in group {
                next = next.and(&self.distributed(model, &[agent], &next)?)?;
                self.poll()?;
            }
            if next == known {
                return Ok(known);
            }
            known = next;
        }
    }

    fn announce(
        &self,
        model: &Structure,
        group: Option<&[Agent]>,
        mood: Mood,
        news: &Bdd,
        then: Id,
    ) -> Translated {
        let mut model = model.clone();
        if group.is_none() && mood == Mood::That {
            model.law = model.law.and(news)?;
            return Ok(news.imp(&self.holds(&model, then)?)?);
        }
        let secret = &self.variables[model.secrets];
        model.secrets += 1;
        model.law = model.law.and(&secret.equiv(news)?)?;
        for (agent, hidden) in model.hidden.iter_mut().enumerate() {
            if group.is_some_and(|group| !group.contains(&agent)) {
                *hidden = hidden.and(secret)?;
            }
        }
        let then = self.holds(&model, then)?;
        let otherwise = match mood {
            Mood::That => self.top.clone(),
            Mood::Whether => then.restrict(&secret.not()?)?,
        };
        Ok(news.ite(&then.restrict(secret)?, &otherwise)?)
    }
}
