//! A query's answer, read off its diagram.

use hashbrown::HashMap;
use oxidd::bcdd::BCDDFunction as Bdd;
use oxidd::{BooleanFunction, Function, Manager};
use strategic_core::{Error, ErrorKind, Watchdog};

use super::MAX_WORLDS;
use super::formula::{Atom, File, Query, Question};
use super::symbolic::{Stop, Translated, Translator};

/// The most atoms in all the worlds of one answer.
const MAX_LISTED: usize = 50 * MAX_WORLDS;

/// The answer to a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The answer to `VALID?` or `TRUE?`.
    Truth(bool),
    /// The answer to `WHERE?`. Each world is a list of its true atoms in ascending order, and the
    /// worlds are in lexicographic order.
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
            Answer::Worlds(Diagram::new(translator, &law.and(&holds()?)?).worlds(&file.atoms)?)
        }
        Question::True(atoms, _) => {
            let mut values = vec![false; file.atoms.len()];
            atoms.iter().for_each(|&atom| values[atom] = true);
            let world = || (0..).zip(translator.order.iter().map(|&(atom, _)| values[atom]));
            if !law.eval(world()) {
                let error = Error::new(ErrorKind::Input, "this world breaks the law");
                return Err(Stop(error.with_help("`WHERE? Top` lists the worlds")));
            }
            Answer::Truth(holds()?.eval(world()))
        }
    })
}

/// A set of worlds, copied out of its diagram. Node 0 is no world, and node 1 is all of them.
struct Diagram {
    nodes: Vec<Node>,
    root: usize,
    watchdog: Watchdog,
}

#[derive(Clone, Copy)]
struct Node {
    /// The atom that this node tests. For nodes 0 and 1, this is the number of atoms.
    atom: Atom,
    /// The next node if the atom is false, and the next node if it is true.
    next: [usize; 2],
    /// How many assignments to this atom and the later ones satisfy the node, up to `u64::MAX`.
    worlds: u64,
}

impl Diagram {
    fn new(translator: &Translator<'_>, set: &Bdd) -> Self {
        let atom = translator.order.last().map_or(0, |&(last, _)| last + 1);
        let nodes = [0, 1].map(|worlds| Node { atom, next: [0; 2], worlds }).into();
        let mut diagram = Self { nodes, root: 0, watchdog: translator.watchdog.clone() };
        diagram.root = diagram.copy(translator, set, &mut HashMap::new());
        diagram
    }

    fn copy(
        &mut self,
        translator: &Translator<'_>,
        set: &Bdd,
        copied: &mut HashMap<Bdd, usize>,
    ) -> usize {
        let Some((if_true, if_false)) = set.cofactors() else { return usize::from(set.valid()) };
        if let Some(&node) = copied.get(set) {
            return node;
        }
        let level = set.with_manager_shared(|manager, edge| manager.get_node(edge).level());
        let (atom, _) = translator.order[level as usize];
        let next = [if_false, if_true].map(|next| self.copy(translator, &next, copied));
        let worlds = self.count(next[0], atom + 1).saturating_add(self.count(next[1], atom + 1));
        self.nodes.push(Node { atom, next, worlds });
        copied.insert(set.clone(), self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// How many assignments to `first` and the later atoms satisfy a node.
    fn count(&self, node: usize, first: Atom) -> u64 {
        let Node { atom, worlds, .. } = self.nodes[node];
        worlds.saturating_mul(2_u64.saturating_pow((atom - first) as u32))
    }

    fn worlds(&self, names: &[u32]) -> Translated<Vec<Vec<u32>>> {
        let too_many = |what: String| {
            let error = Error::new(
                ErrorKind::Limit,
                format!("the answer has over {what}, which is the limit"),
            );
            Stop(error.with_help("narrow the formula, or ask with `VALID?` or `TRUE?`"))
        };
        if self.count(self.root, 0) > MAX_WORLDS as u64 {
            return Err(too_many(format!("{MAX_WORLDS} worlds")));
        }
        let (mut worlds, mut world, mut listed) = (Vec::new(), Vec::new(), 0);
        // A node, the next atom, how much of `world` is kept, and an atom to add to that.
        let mut ahead = vec![(self.root, 0, 0, None)];
        while let Some((node, atom, kept, added)) = ahead.pop() {
            world.truncate(kept);
            world.extend(added);
            match names.get(atom) {
                _ if node == 0 => {}
                Some(&name) => {
                    let next = if self.nodes[node].atom == atom {
                        self.nodes[node].next
                    } else {
                        [node; 2]
                    };
                    ahead.extend([
                        (next[0], atom + 1, world.len(), None),
                        (next[1], atom + 1, world.len(), Some(name)),
                    ]);
                }
                None if listed + world.len() > MAX_LISTED => {
                    return Err(too_many(format!("{MAX_LISTED} atoms")));
                }
                None => {
                    listed += world.len();
                    worlds.push(world.clone());
                    self.watchdog.poll(worlds.len() as u64).map_err(Stop)?;
                }
            }
        }
        worlds.sort_unstable();
        Ok(worlds)
    }
}
