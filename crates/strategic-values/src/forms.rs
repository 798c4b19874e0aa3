//! Canonical forms, each stored once, so that equal values have equal numbers. Threads share them.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable};
use smallvec::SmallVec;
use strategic_core::partizan::Side;
use strategic_core::{Error, ErrorKind, Result};

use crate::nus::Nus;

/// The largest nimber whose options are listed, and the most ups that are added to a form one by one.
pub(crate) const MAX_EXPANDED: u64 = 4096;
const MAX_FORMS: usize = 1 << 30;
const SHARDS: usize = 64;

type Shards<T> = Box<[Shard<T>; SHARDS]>;

/// The number of a canonical form in some [`Forms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(u32);

impl Form {
    /// The value 0.
    pub const ZERO: Self = Self(0);

    /// Its number, which is below 2^31.
    #[inline]
    pub fn index(self) -> u32 {
        self.0
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// Left's options and then Right's, each in ascending order of their numbers.
#[derive(PartialEq, Hash)]
struct Sides {
    all: SmallVec<[Form; 4]>,
    left: u32,
}

impl Sides {
    fn new([left, right]: [&[Form]; 2]) -> Self {
        let mut all = SmallVec::with_capacity(left.len() + right.len());
        all.extend_from_slice(left);
        all.extend_from_slice(right);
        all[..left.len()].sort_unstable();
        all[left.len()..].sort_unstable();
        Self { all, left: left.len() as u32 }
    }

    #[inline]
    fn of(&self, side: Side) -> &[Form] {
        let (left, right) = self.all.split_at(self.left as usize);
        if side == Side::Left { left } else { right }
    }
}

pub(crate) struct Node {
    /// The [coarse](crate::Dyadic::coarse) images of the stops.
    pub(crate) coarse: [i32; 2],
    /// The left stop and the right stop.
    pub(crate) stops: [Form; 2],
    pub(crate) nus: Option<Box<Nus>>,
    /// Those of a number-up-star are made when they are first needed.
    sides: OnceLock<Sides>,
    /// The most moves that it takes to reach a number-up-star.
    pub(crate) depth: u32,
    /// 0 until it is known.
    negative: AtomicU32,
    /// The largest nimber in any number-up-star within it.
    pub(crate) nimber: u64,
}

impl Node {
    #[inline]
    pub(crate) fn is_number(&self) -> bool {
        self.nus.as_ref().is_some_and(|nus| nus.is_number())
    }
}

/// On a cache line of its own, so that threads do not fight over a neighbour's lock.
#[derive(Default)]
#[repr(align(64))]
struct Shard<T>(Mutex<T>);

impl<T> Shard<T> {
    fn of(shards: &[Self; SHARDS], hash: u64) -> MutexGuard<'_, T> {
        shards[(hash >> 32) as usize % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A store of canonical forms, and of the sums that have been found of them. It only grows.
pub struct Forms {
    nodes: boxcar::Vec<Node>,
    /// Each form, with the low half of its hash.
    numbers: Shards<HashTable<(u32, Form)>>,
    sums: Shards<HashMap<[Form; 2], Form, FixedState>>,
}

fn hash(thing: impl Hash) -> u64 {
    FixedState::default().hash_one(thing)
}

/// The hash by which a table places a form.
fn spread(low: u32) -> u64 {
    u64::from(low).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Default for Forms {
    fn default() -> Self {
        fn shards<T: Default>() -> Box<[T; SHARDS]> {
            Box::new(std::array::from_fn(|_| T::default()))
        }
        let forms = Self { nodes: boxcar::Vec::new(), numbers: shards(), sums: shards() };
        assert_eq!(forms.nus(Nus::default()), Ok(Form::ZERO));
        forms
    }
}

impl Forms {
    #[inline]
    pub(crate) fn node(&self, form: Form) -> &Node {
        &self.nodes[form.0 as usize]
    }

    /// `side`'s options in the canonical form. It fails for a nimber that has too many to list.
    #[inline]
    pub fn options(&self, form: Form, side: Side) -> Result<&[Form]> {
        let node = self.node(form);
        node.sides.get().map_or_else(|| self.expand(node), Ok).map(|sides| sides.of(side))
    }

    /// Whether the form is a number.
    #[inline]
    pub fn is_number(&self, form: Form) -> bool {
        self.node(form).is_number()
    }

    /// The left stop and the right stop, in 4096ths. Each is rounded down, and brought within an `i32`.
    #[inline]
    pub fn coarse_stops(&self, form: Form) -> [i32; 2] {
        self.node(form).coarse
    }

    #[cold]
    fn expand<'n>(&self, node: &'n Node) -> Result<&'n Sides> {
        let nus = node.nus.as_ref().expect("any other form is made with its options");
        let [left, right] = Side::BOTH.map(|side| {
            let options = Vec::from_iter(nus.options(side).take(MAX_EXPANDED as usize + 1));
            if options.len() as u64 > MAX_EXPANDED {
                return Err(too_wide(nus));
            }
            options.into_iter().map(|option| self.nus(option)).collect::<Result<Vec<_>>>()
        });
        let sides = Sides::new([&left?, &right?]);
        Ok(node.sides.get_or_init(|| sides))
    }

    pub(crate) fn nus(&self, nus: Nus) -> Result<Form> {
        let (hash, is_it) = (hash(&nus), |node: &Node| node.nus.as_deref() == Some(&nus));
        if let Some(form) = self.find(hash, is_it) {
            return Ok(form);
        }
        let stop = (!nus.is_number()).then(|| self.nus(nus.number.clone().into())).transpose()?;
        self.insert(hash, is_it, |own| Node {
            coarse: [nus.number.coarse(); 2],
            stops: [stop.unwrap_or(own); 2],
            nus: Some(Box::new(nus.clone())),
            sides: OnceLock::new(),
            depth: 0,
            negative: 0.into(),
            nimber: nus.nimber,
        })
    }

    /// The stored form that has just these options, unless it is a number-up-star.
    pub(crate) fn find_options(&self, options: [&[Form]; 2]) -> Option<Form> {
        let sides = Sides::new(options);
        self.find(hash(&sides), |node| node.sides.get() == Some(&sides))
    }

    /// The form with these options. It must be canonical, and no number.
    pub(crate) fn canonical(&self, options: [&[Form]; 2]) -> Result<Form> {
        let stops = Side::BOTH.map(|side| self.stop(side, options[side as usize]));
        let stops =
            stops.map(|stop| stop.expect("a form that is no number has options on both sides"));
        let nuses = |options: &[Form]| {
            options.iter().map(|&it| self.node(it).nus.as_deref()).collect::<Option<Vec<_>>>()
        };
        if stops[0] == stops[1]
            && let [Some(left), Some(right)] = options.map(nuses)
            && let Some(nus) = Nus::with_options(&left, &right)
        {
            return self.nus(nus);
        }
        let sides = Sides::new(options);
        let within = || sides.all.iter().map(|&option| self.node(option));
        let is_it = |node: &Node| node.sides.get() == Some(&sides);
        self.insert(hash(&sides), is_it, |_| Node {
            coarse: stops.map(|stop| self.node(stop).coarse[0]),
            stops,
            nus: None,
            sides: Sides::new(options).into(),
            depth: within().map(|node| node.depth + 1).fold(0, u32::max),
            negative: 0.into(),
            nimber: within().map(|node| node.nimber).fold(0, u64::max),
        })
    }

    /// The best of the other side's stops among `side`'s options.
    pub(crate) fn stop(&self, side: Side, options: &[Form]) -> Option<Form> {
        let stops = options.iter().map(|&option| self.node(option).stops[!side as usize]);
        stops.reduce(
            |best, stop| {
                if self.is_below(best, stop) == (side == Side::Left) { stop } else { best }
            },
        )
    }

    /// Whether one number is less than another.
    #[inline]
    pub(crate) fn is_below(&self, one: Form, other: Form) -> bool {
        let [a, b] = [one, other].map(|number| self.node(number));
        a.coarse[0] < b.coarse[0] || one != other && a.coarse[0] == b.coarse[0] && a.nus < b.nus
    }

    pub(crate) fn number(&self, number: Form) -> &crate::Dyadic {
        &self.node(number).nus.as_ref().expect("it is a number").number
    }

    fn find(&self, hash: u64, is_it: impl Fn(&Node) -> bool) -> Option<Form> {
        let matches = |&(own, form): &(u32, Form)| own == hash as u32 && is_it(self.node(form));
        Shard::of(&self.numbers, hash).find(spread(hash as u32), matches).map(|&(_, form)| form)
    }

    fn insert(
        &self,
        hash: u64,
        is_it: impl Fn(&Node) -> bool,
        make: impl FnOnce(Form) -> Node,
    ) -> Result<Form> {
        if self.nodes.count() >= MAX_FORMS {
            let cause =
                format!("the work needs over {MAX_FORMS} canonical forms, which is the limit");
            return Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"));
        }
        let matches = |&(own, form): &(u32, Form)| own == hash as u32 && is_it(self.node(form));
        let push =
            || (hash as u32, Form(self.nodes.push_with(|index| make(Form(index as u32))) as u32));
        let mut shard = Shard::of(&self.numbers, hash);
        Ok(shard
            .entry(spread(hash as u32), matches, |&(own, _)| spread(own))
            .or_insert_with(push)
            .get()
            .1)
    }

    #[inline]
    pub(crate) fn known_negative(&self, form: Form) -> Option<Form> {
        let negative = Form(self.node(form).negative.load(Acquire));
        (negative != Form::ZERO || form == Form::ZERO).then_some(negative)
    }

    pub(crate) fn learn_negative(&self, form: Form, negative: Form) {
        self.node(form).negative.store(negative.0, Release);
        self.node(negative).negative.store(form.0, Release);
    }

    #[inline]
    pub(crate) fn known_sum(&self, a: Form, b: Form) -> Option<Form> {
        let pair = [a.min(b), a.max(b)];
        Shard::of(&self.sums, hash(pair)).get(&pair).copied()
    }

    pub(crate) fn learn_sum(&self, a: Form, b: Form, sum: Form) {
        let pair = [a.min(b), a.max(b)];
        Shard::of(&self.sums, hash(pair)).insert(pair, sum);
    }
}

pub(crate) fn too_wide(nus: &Nus) -> Error {
    let cause = format!(
        "`{}` would have to be written out, and the limit for that is {MAX_EXPANDED} ups, or `*{MAX_EXPANDED}`",
        strategic_core::text::clipped(&nus.to_string())
    );
    Error::new(ErrorKind::Limit, cause).with_help("use a smaller game")
}
