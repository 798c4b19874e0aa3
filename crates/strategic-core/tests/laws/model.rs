//! Random programs, each with two readings: as a `Strategic`, and naively as a list of lists.
//!
//! A program takes a number and gives numbers, so that `and_then` really depends on its result.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::tree::{
    Event, Forest, choose, defer, each_of, either_of, guard, log, logged, pure, recursive, respond,
    viable,
};
use strategic_core::{Count, Strategic, Watchdog};

pub type Tree = Strategic<'static, u32, u32>;
/// A strategy's events in preorder.
pub type Events = Vec<Event<u32, u32>>;
/// Each play's history and result.
pub type Plays<T = u32> = Vec<(Vec<u32>, T)>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub enum Program {
    Pure(u32),
    Choose(u32),
    Respond(u32),
    /// Fails on a multiple.
    Guard(u32),
    Log(u32),
    Either(Vec<Program>),
    Each(Vec<Program>),
    /// One subtree, cloned into two places of a choice or of a response.
    Twice(bool, Box<Program>),
    Then(Box<Program>, Box<Program>),
    /// Goes on with one subtree that was built beforehand, whatever the result.
    ThenShared(Box<Program>, Box<Program>),
    Filter(Box<Program>, u32),
    Note(Box<Program>),
    Defer(Box<Program>),
    /// So many rounds by `recursive`, the results cut down so that keys repeat. With `true`, more
    /// is grafted onto each call.
    Repeat(u32, bool, Box<Program>),
}

use Program::*;

fn mix(x: u32, y: u32) -> u32 {
    (x * 7 + y) % 101
}

pub fn program() -> impl Strategy<Value = Program> {
    let leaf = prop_oneof![
        2 => (0..9_u32).prop_map(Pure),
        6 => (1..4_u32).prop_map(Choose),
        4 => (1..4_u32).prop_map(Respond),
        1 => prop_oneof![Just(Choose(0)), Just(Respond(0))],
        1 => (2..6_u32).prop_map(Guard),
        3 => (0..9_u32).prop_map(Log),
    ];
    leaf.prop_recursive(5, 96, 2, |inner| {
        let boxed = || inner.clone().prop_map(Box::new);
        prop_oneof![
            3 => vec(inner.clone(), 0..4).prop_map(Either),
            3 => vec(inner.clone(), 0..4).prop_map(Each),
            2 => (any::<bool>(), boxed()).prop_map(|(s, p)| Twice(s, p)),
            5 => (boxed(), boxed()).prop_map(|(p, q)| Then(p, q)),
            1 => (boxed(), boxed()).prop_map(|(p, q)| ThenShared(p, q)),
            1 => (boxed(), 2..8_u32).prop_map(|(p, n)| Filter(p, n)),
            2 => boxed().prop_map(Note),
            1 => boxed().prop_map(Defer),
            2 => (1..4_u32, any::<bool>(), boxed()).prop_map(|(n, more, p)| Repeat(n, more, p)),
        ]
    })
}

impl Program {
    pub fn build(&self, x: u32) -> Tree {
        let all = |programs: &[Program]| programs.iter().map(|p| p.build(x)).collect();
        match self.clone() {
            Pure(n) => pure(mix(x, n)),
            Choose(n) => choose((0..n).map(|i| mix(x, i))),
            Respond(n) => respond((0..n).map(|i| mix(x, i))),
            Guard(n) => guard(!x.is_multiple_of(n)).map(move |()| x),
            Log(n) => log(mix(x, n)).map(move |()| x),
            Either(programs) => either_of(all(&programs)),
            Each(programs) => each_of(all(&programs)),
            Twice(by_s, p) => {
                let tree = p.build(x);
                let trees = vec![logged(x, tree.clone()), tree];
                if by_s { either_of(trees) } else { each_of(trees) }
            }
            Then(p, q) => p.build(x).and_then(move |y| q.build(y)),
            ThenShared(p, q) => {
                let second = q.build(x);
                p.build(x).and_then(move |_| second.clone())
            }
            Filter(p, n) => p.build(x).guard(move |y| !y.is_multiple_of(n)),
            Note(p) => p.build(x).log(|&y| y),
            Defer(p) => defer(move || p.build(x)),
            Repeat(rounds, more, p) => recursive((rounds, x), move |recur, (rounds, x)| {
                if rounds == 0 {
                    return pure(x);
                }
                let tree = p.build(x).and_then(move |y| recur((rounds - 1, y % 2)));
                if more { tree.map(move |y| mix(y, rounds)) } else { tree }
            }),
        }
    }

    /// The tree with nothing shared or deferred, if it and its lists are small.
    pub fn model(&self, x: u32) -> Option<Model> {
        let all = |programs: &[Program]| programs.iter().map(|p| p.model(x)).collect::<Option<_>>();
        let leaves = |n| (0..n).map(|i| Model::Leaf(mix(x, i))).collect();
        let unless_multiple = |y: u32, n| {
            Some(if y.is_multiple_of(n) { Model::Choice(Vec::new()) } else { Model::Leaf(y) })
        };
        let model = match self {
            Pure(n) => Model::Leaf(mix(x, *n)),
            Choose(n) => Model::Choice(leaves(*n)),
            Respond(n) => Model::Response(leaves(*n)),
            Guard(n) => unless_multiple(x, *n)?,
            Log(n) => Model::Entry(mix(x, *n), Model::Leaf(x).into()),
            Either(programs) => Model::Choice(all(programs)?),
            Each(programs) => Model::Response(all(programs)?),
            Twice(by_s, p) => {
                let models = vec![Model::Entry(x, p.model(x)?.into()), p.model(x)?];
                if *by_s { Model::Choice(models) } else { Model::Response(models) }
            }
            Then(p, q) => p.model(x)?.graft(&|y| q.model(y))?,
            ThenShared(p, q) => p.model(x)?.graft(&|_| q.model(x))?,
            Filter(p, n) => p.model(x)?.graft(&|y| unless_multiple(y, *n))?,
            Note(p) => p.model(x)?.graft(&|y| Some(Model::Entry(y, Model::Leaf(y).into())))?,
            Defer(p) => p.model(x)?,
            Repeat(0, ..) => Model::Leaf(x),
            Repeat(rounds, more, p) => {
                let rest = Repeat(rounds - 1, *more, p.clone());
                let model = p.model(x)?.graft(&|y| rest.model(y % 2))?;
                model.graft(&|y| Some(Model::Leaf(if *more { mix(y, *rounds) } else { y })))?
            }
        };
        (model.leaves() <= 100 && model.most_strategies() <= 300).then_some(model)
    }
}

/// A tree as plain data.
#[derive(Clone, Debug)]
pub enum Model {
    Leaf(u32),
    Choice(Vec<Model>),
    Response(Vec<Model>),
    Entry(u32, Box<Model>),
}

impl Model {
    fn graft(&self, next: &dyn Fn(u32) -> Option<Model>) -> Option<Model> {
        let all = |models: &[Model]| models.iter().map(|m| m.graft(next)).collect::<Option<_>>();
        Some(match self {
            Self::Leaf(x) => next(*x)?,
            Self::Choice(models) => Self::Choice(all(models)?),
            Self::Response(models) => Self::Response(all(models)?),
            Self::Entry(entry, rest) => Self::Entry(*entry, rest.graft(next)?.into()),
        })
    }

    pub fn leaves(&self) -> u64 {
        match self {
            Self::Leaf(_) => 1,
            Self::Choice(models) | Self::Response(models) => models.iter().map(Self::leaves).sum(),
            Self::Entry(_, rest) => rest.leaves(),
        }
    }

    /// No subtree has more strategies than this.
    fn most_strategies(&self) -> u64 {
        let all = |models: &[Model]| models.iter().map(Self::most_strategies).collect_vec();
        match self {
            Self::Leaf(_) => 1,
            Self::Choice(models) => all(models).into_iter().fold(0, u64::saturating_add).max(1),
            Self::Response(models) => all(models).into_iter().fold(1, u64::saturating_mul),
            Self::Entry(_, rest) => rest.most_strategies(),
        }
    }

    /// Each strategy as a list: `leaf` and `entry` make the items, given the history so far.
    fn lists<X: Clone>(
        &self,
        history: &[u32],
        leaf: fn(&[u32], u32) -> X,
        entry: fn(&[u32], u32) -> Option<X>,
    ) -> Vec<Vec<X>> {
        let then = |heads: Vec<Vec<X>>, tails: Vec<Vec<X>>| {
            heads.into_iter().cartesian_product(tails).map(|(h, t)| [h, t].concat()).collect()
        };
        match self {
            Self::Leaf(x) => vec![vec![leaf(history, *x)]],
            Self::Choice(models) => {
                models.iter().flat_map(|m| m.lists(history, leaf, entry)).collect()
            }
            Self::Response(models) => {
                models.iter().map(|m| m.lists(history, leaf, entry)).fold(vec![Vec::new()], then)
            }
            Self::Entry(x, rest) => then(
                vec![entry(history, *x).into_iter().collect()],
                rest.lists(&[history, &[*x]].concat(), leaf, entry),
            ),
        }
    }

    pub fn plays(&self) -> Vec<Plays> {
        self.lists(&[], |history, value| (history.to_vec(), value), |_, _| None)
    }

    pub fn events(&self) -> Vec<Events> {
        self.lists(
            &[],
            |history, value| Event::End { depth: history.len(), value },
            |history, entry| Some(Event::Entry { depth: history.len(), entry }),
        )
    }

    /// The same tree, with every subtree that has a strategy promised to.
    pub fn promised(&self) -> Tree {
        let all = |models: &[Model]| models.iter().map(Self::promised).collect();
        let tree = match self {
            Self::Leaf(x) => pure(*x),
            Self::Choice(models) => either_of(all(models)),
            Self::Response(models) => each_of(all(models)),
            Self::Entry(entry, rest) => logged(*entry, rest.promised()),
        };
        if self.plays().is_empty() { tree } else { viable(tree) }
    }
}

/// A program that is small enough to list, with its model.
pub fn modelled() -> impl Strategy<Value = (Program, Model)> {
    program().prop_filter_map("too large to list", |p| p.model(1).map(|model| (p, model)))
}

pub fn unlimited<'a, T, L>(tree: &Strategic<'a, T, L>) -> Forest<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    Forest::new(tree, Watchdog::default(), u64::MAX)
}

pub fn plays_of<T: Clone>(strategy: &strategic_core::tree::Strategy<'_, T, u32>) -> Plays<T> {
    strategy.plays().map(|play| (play.history().to_vec(), play.into_value())).collect()
}

/// All that can be seen of a tree's first 300 strategies, and its count.
pub fn observe<T: Clone + Send + Sync + 'static>(
    tree: &Strategic<'static, T, u32>,
) -> (Count, Vec<Plays<T>>) {
    (tree.count(), tree.strategies().take(300).map(|strategy| plays_of(&strategy)).collect())
}
