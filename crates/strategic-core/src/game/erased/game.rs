//! A game of any type, with how it was put together.

use std::sync::Arc;

use super::adapter::rules_of;
use super::rules::{Moves, Rules};
use super::value::{AnyMove, AnyPosition, Boxed};
use crate::Bits;
use crate::game::{After, Coding, Game, Key, Planner, Position, Same, Sequence, Sum, SumPosition};

/// A game's rules, under the type of position that its searches use. Each type costs a compilation
/// of the searches, and a boxed position costs an allocation for each move.
#[derive(Clone)]
#[expect(missing_docs)]
pub enum ByPosition {
    Words1(Arc<dyn Rules<Bits<1>>>),
    Words2(Arc<dyn Rules<Bits<2>>>),
    Words4(Arc<dyn Rules<Bits<4>>>),
    /// These two are for games without nimbers: only the search for scores is compiled for them.
    Words5(Arc<dyn Rules<Bits<5>>>),
    Words9(Arc<dyn Rules<Bits<9>>>),
    Boxed(Arc<dyn Rules<AnyPosition>>),
}

macro_rules! conversions {
    ($($variant:ident($position:ty)),*) => {$(
        impl From<Arc<dyn Rules<$position>>> for ByPosition {
            fn from(rules: Arc<dyn Rules<$position>>) -> Self {
                Self::$variant(rules)
            }
        }
    )*};
}

conversions!(
    Words1(Bits<1>),
    Words2(Bits<2>),
    Words4(Bits<4>),
    Words5(Bits<5>),
    Words9(Bits<9>),
    Boxed(AnyPosition)
);

/// Identifies the rules of a nimber search, so that a proof's facts go only to searches of the same
/// game.
#[derive(Clone, Debug)]
pub struct Identity {
    /// Games with the same rules have the same text here, whatever their start.
    pub rules: Arc<str>,
    /// Games whose keys mean the same have the same text here.
    pub keys: Arc<str>,
}

impl Identity {
    /// For a game that shares its rules with no game of another name.
    pub fn only(name: &str) -> Self {
        let name = Arc::<str>::from(name);
        Self { rules: Arc::clone(&name), keys: name }
    }
}

/// Which positions a game's rules serve for, besides those that play from its start can reach.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// Games with the same text here write their positions and their moves in the same way, and give
    /// each position the same options.
    pub(super) kind: Arc<str>,
    pub(super) sizes: [u64; 2],
}

/// How an [`Erased`] game is searched.
pub enum Shape {
    /// By one search.
    Whole(Identity),
    /// By a search for each operand.
    Sum(Sum<Erased>),
    /// As this game, with the end flipped.
    Misere(Erased),
    /// As this game, from a later position.
    After(Erased),
}

/// A game whose types are hidden.
#[derive(Clone)]
pub struct Erased {
    rules: ByPosition,
    shape: Arc<Shape>,
    has_script: bool,
    extent: Option<Arc<Extent>>,
}

impl Erased {
    /// Hides a game. Its searches use the positions that `coding` gives.
    pub fn new<G: Game + 'static, P: Position>(
        game: G,
        coding: impl Coding<G::Position, P>,
        identity: Identity,
    ) -> Self
    where
        ByPosition: From<Arc<dyn Rules<P>>>,
    {
        let shape = Arc::new(Shape::Whole(identity));
        Self { rules: rules_of(game, coding).into(), shape, has_script: false, extent: None }
    }

    /// Marks a game as [a script](Self::has_script).
    #[must_use]
    pub fn scripted(self) -> Self {
        Self { has_script: true, ..self }
    }

    /// Says that it has the positions of every game of the same `kind` in which neither size is larger.
    #[must_use]
    pub fn extending(self, kind: &str, sizes: [u64; 2]) -> Self {
        Self { extent: Some(Arc::new(Extent { kind: kind.into(), sizes })), ..self }
    }

    pub(super) fn extent(&self) -> Option<&Extent> {
        self.extent.as_deref()
    }

    fn compound(rules: Arc<dyn Rules<AnyPosition>>, shape: Shape, operands: &[Self]) -> Self {
        let has_script = operands.iter().any(Self::has_script);
        Self { rules: rules.into(), shape: Arc::new(shape), has_script, extent: None }
    }

    /// Hides a sum.
    #[inline]
    pub fn of_sum(sum: &Sum<Self>) -> Self {
        Self::compound(rules_of(sum.clone(), Boxed), Shape::Sum(sum.clone()), sum.operands())
    }

    /// Hides a sequence.
    #[inline]
    pub fn of_sequence(sequence: &Sequence<Self>) -> Self {
        let shape = Shape::Whole(Identity::only(&sequence.name()));
        Self::compound(rules_of(sequence.clone(), Boxed), shape, sequence.operands())
    }

    /// Hides this game in misère play.
    #[inline]
    pub fn of_misere(game: &Self) -> Self {
        let rules = rules_of(game.clone().misere(), Same);
        Self::compound(rules, Shape::Misere(game.clone()), std::slice::from_ref(game))
    }

    /// Hides a game that starts after some moves.
    #[inline]
    pub fn of_after(after: After<Self>) -> Self {
        let game = after.inner().clone();
        Self::compound(rules_of(after, Same), Shape::After(game.clone()), &[game])
    }

    /// Its rules. Those of a game from a later position are the whole game's, which are faster.
    pub fn rules(&self) -> &ByPosition {
        if let Shape::After(game) = &*self.shape { game.rules() } else { &self.rules }
    }

    /// How it is searched.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether a script is in it. Only then can its rules fail. It also answers one thread at a time,
    /// and any one call may be slow.
    pub fn has_script(&self) -> bool {
        self.has_script
    }

    fn list(&self, at: &AnyPosition, only_candidates: bool) -> Moves<'_> {
        match &self.rules {
            ByPosition::Words1(rules) => rules.listed(at.get(), only_candidates),
            ByPosition::Words2(rules) => rules.listed(at.get(), only_candidates),
            ByPosition::Words4(rules) => rules.listed(at.get(), only_candidates),
            ByPosition::Words5(rules) => rules.listed(at.get(), only_candidates),
            ByPosition::Words9(rules) => rules.listed(at.get(), only_candidates),
            ByPosition::Boxed(rules) => rules.listed(at, only_candidates),
        }
    }

    /// The identity of each of its nimber searches.
    pub fn identities(&self) -> Vec<&Identity> {
        match self.shape() {
            Shape::Whole(identity) => Vec::from_iter(self.impartial().then_some(identity)),
            Shape::Sum(sum) => sum.operands().iter().flat_map(Self::identities).collect(),
            Shape::Misere(_) => Vec::new(),
            Shape::After(game) => game.identities(),
        }
    }

    /// Writes a part's key as the nimber search that has the part would, and identifies that search.
    pub fn search_key(&self, part: &AnyPosition, key: &mut Key) -> Option<&Identity> {
        match self.shape() {
            Shape::Whole(identity) => self.canonical(part, key).then_some(identity),
            Shape::Sum(sum) => {
                let (operand, part) = part.get::<SumPosition<AnyPosition>>().operands().next()?;
                sum.operands()[operand].search_key(part, key)
            }
            Shape::Misere(_) => None,
            Shape::After(game) => game.search_key(part, key),
        }
    }
}

#[deny(clippy::missing_trait_methods)]
impl Game for Erased {
    type Position = AnyPosition;
    type Move = AnyMove;
    const HAS_ERASED: bool = true;

    crate::forward!(self, AnyPosition, AnyMove => match (&self.rules) {
        ByPosition::Words1(rules) => (rules, Boxed, Same),
        ByPosition::Words2(rules) => (rules, Boxed, Same),
        ByPosition::Words4(rules) => (rules, Boxed, Same),
        ByPosition::Words5(rules) => (rules, Boxed, Same),
        ByPosition::Words9(rules) => (rules, Boxed, Same),
        ByPosition::Boxed(rules) => (rules, Same, Same),
    }; start name moving ending combinators);

    fn moves(&self, at: &AnyPosition) -> impl Iterator<Item = AnyMove> {
        self.list(at, false)
    }

    fn candidates(&self, at: &AnyPosition) -> impl Iterator<Item = AnyMove> {
        self.list(at, true)
    }

    fn plan<'g, S: Planner<'g>>(&'g self, planner: &S) -> S::Search<AnyPosition, AnyMove> {
        planner.erased(self)
    }

    fn erased(&self) -> Option<&Erased> {
        Some(self)
    }
}
