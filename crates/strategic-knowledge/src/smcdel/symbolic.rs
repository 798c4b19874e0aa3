//! Formulas as binary decision diagrams, after van Benthem, van Eijck, Gattinger and Su.
//!
//! A set of worlds is a function of the atoms. An agent knows f where the law implies f for all
//! values of the atoms that it does not observe. A public announcement strengthens the law.
//!
//! Any other announcement adds a *secret*: a new variable that the law makes equal to the news, and
//! that only the agents who are told can observe. So `[?! f] g` translates g once, and not once for
//! each answer. The atoms are in ascending order, and each secret is next to the atoms that it is
//! about.

use std::cell::Cell;

use itertools::Itertools;
use oxidd::bcdd::{BCDDFunction as Bdd, BCDDManagerRef};
use oxidd::util::OutOfMemory;
use oxidd::{BooleanFunction, BooleanFunctionQuant, BooleanOperator, Manager, ManagerRef};
use strategic_core::{Error, ErrorKind, Watchdog};

use super::formula::{Agent, Atom, Connective, File, Formula, Id, Mood, Secret, Sharing};

const CACHE_ENTRIES: usize = 1 << 20;
/// Dead nodes are first collected when there are this many nodes, and then whenever the number of
/// nodes has doubled.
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
}

impl Structure {
    /// Makes `secret` stand for `news`, and hides it from those outside the group, if there is one.
    fn confide(&mut self, group: Option<&[Agent]>, secret: &Bdd, news: &Bdd) -> Translated<()> {
        self.law = self.law.and(&secret.equiv(news)?)?;
        for (agent, hidden) in self.hidden.iter_mut().enumerate() {
            if group.is_some_and(|group| !group.contains(&agent)) {
                *hidden = hidden.and(secret)?;
            }
        }
        Ok(())
    }
}

pub(super) struct Translator<'f> {
    file: &'f File,
    manager: BCDDManagerRef,
    top: Bdd,
    /// Each atom and each secret, in their order.
    pub(super) order: Vec<(Atom, Option<Secret>)>,
    variables: Vec<Bdd>,
    start: Structure,
    pub(super) watchdog: Watchdog,
    next_collection: Cell<usize>,
    capacity: usize,
}

impl<'f> Translator<'f> {
    /// The translator for a file, which can hold up to `capacity` nodes.
    pub(super) fn new(file: &'f File, capacity: usize, watchdog: Watchdog) -> Translated<Self> {
        let manager = oxidd::bcdd::new_manager(capacity, CACHE_ENTRIES.min(capacity), 1);
        let secrets = file.secrets.iter().map(|&secret| (secret.anchor, Some(secret)));
        let order = (0..file.atoms.len()).map(|atom| (atom, None)).merge(secrets).collect_vec();
        let (top, variables) = manager.with_manager_exclusive(|manager| {
            let numbers = manager.add_vars(order.len() as u32);
            (Bdd::t(manager), numbers.map(|number| Bdd::var(manager, number)).try_collect())
        });
        let start = Structure { law: top.clone(), hidden: Vec::new() };
        let next_collection = Cell::new(FIRST_COLLECTION.min(capacity / 2));
        let variables = variables.map_err(|full: OutOfMemory| Stop::from(full))?;
        let mut own = Self {
            file,
            manager,
            top,
            order,
            variables,
            start,
            watchdog,
            next_collection,
            capacity,
        };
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

    /// The worlds in which a formula holds in the original model. For assignments that break the
    /// law, the result agrees with SMCDEL's; only a quantifier can observe those.
    pub(super) fn translate(&self, formula: Id) -> Translated {
        self.holds(&self.start, formula)
    }

    fn variable(&self, atom: Atom, secret: Option<Secret>) -> &Bdd {
        &self.variables[self.order.partition_point(|&other| other < (atom, secret))]
    }

    fn cube(&self, atoms: &[Atom]) -> Translated {
        let mut from_last = atoms.iter().sorted().rev();
        Ok(from_last
            .try_fold(self.top.clone(), |cube, &atom| self.variable(atom, None).and(&cube))?)
    }

    /// Frees the nodes that nothing refers to.
    pub(super) fn collect(&self) {
        // `gc` does nothing while oxidd's own thread is collecting. This lock waits for that thread.
        self.manager.with_manager_exclusive(|_| ());
        let live = self.manager.with_manager_shared(|manager| {
            manager.gc();
            manager.num_inner_nodes()
        });
        // That thread hands back what it freed only after it has released the lock.
        for _ in 0..100 {
            let held = self.manager.with_manager_shared(|manager| manager.approx_num_inner_nodes());
            if held <= live.midpoint(self.capacity) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let next = (2 * live).max(FIRST_COLLECTION);
        self.next_collection.set(next.min(live.midpoint(self.capacity)));
    }

    fn poll(&self) -> Translated<()> {
        let nodes = self.manager.with_manager_shared(|manager| manager.approx_num_inner_nodes());
        if nodes > self.next_collection.get() {
            self.collect();
        }
        self.watchdog.check().map_err(Stop)
    }

    fn holds(&self, model: &Structure, formula: Id) -> Translated {
        // An operation on diagrams recurses once for each variable.
        stacker::maybe_grow(super::limits::STACK / 4, super::limits::STACK, || {
            let holds = match &self.file.formulas[formula] {
                Formula::Constant(true) => return Ok(self.top.clone()),
                Formula::Constant(false) => self.top.not()?,
                Formula::Atom(atom) => return Ok(self.variable(*atom, None).clone()),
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
                Formula::Announce { group, secret, mood, news, then } => {
                    let (news, mut model) = (self.holds(model, *news)?, model.clone());
                    match secret {
                        None => {
                            model.law = model.law.and(&news)?;
                            news.imp(&self.holds(&model, *then)?)?
                        }
                        Some(secret) => {
                            let secret = self.variable(secret.anchor, Some(*secret));
                            model.confide(group.as_deref(), secret, &news)?;
                            let then = self.holds(&model, *then)?;
                            let otherwise = match mood {
                                Mood::That => self.top.clone(),
                                Mood::Whether => then.restrict(&secret.not()?)?,
                            };
                            news.ite(&then.restrict(secret)?, &otherwise)?
                        }
                    }
                }
            };
            self.poll().map(|()| holds)
        })
    }

    /// Joins the two halves recursively. Joining one operand at a time would take quadratic time
    /// for atoms in ascending order.
    fn join(&self, model: &Structure, connective: Connective, operands: &[Id]) -> Translated {
        let (left, right) = match (operands, connective) {
            (&[only], _) => return self.holds(model, only),
            (_, Connective::OneOf) => return Ok(self.none_and_one(model, operands)?.1),
            (_, Connective::Implies) => {
                let implies =
                    |premise: Bdd, &next: &Id| Ok(premise.imp(&self.holds(model, next)?)?);
                return operands[1..].iter().try_fold(self.holds(model, operands[0])?, implies);
            }
            _ => operands.split_at(operands.len() / 2),
        };
        let (left, right) =
            (self.join(model, connective, left)?, self.join(model, connective, right)?);
        self.poll()?;
        Ok(match connective {
            Connective::And => left.and(&right),
            Connective::Or => left.or(&right),
            Connective::Xor => left.xor(&right),
            _ => left.equiv(&right),
        }?)
    }

    /// Where none of the operands holds, and where exactly one does.
    fn none_and_one(&self, model: &Structure, operands: &[Id]) -> Translated<(Bdd, Bdd)> {
        if let &[only] = operands {
            let holds = self.holds(model, only)?;
            return Ok((holds.not()?, holds));
        }
        let (left, right) = operands.split_at(operands.len() / 2);
        let (left, right) = (self.none_and_one(model, left)?, self.none_and_one(model, right)?);
        self.poll()?;
        Ok((left.0.and(&right.0)?, left.0.ite(&right.1, &left.1.and(&right.0)?)?))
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
}
