//! Puzzles of hidden information: one player acts without seeing the state.
//!
//! A [`HiddenGame`] gives the rules for one state. All else here works on *sets* of states: those that the
//! player still thinks possible.

mod known;
mod numbered;
mod puzzle;
mod rules;
mod table;
mod tree;

use std::fmt::Display;
use std::hash::Hash;

pub use known::Known;
pub use puzzle::{
    Phase, Puzzle, PuzzleMove, PuzzlePosition, Situation, is_read, move_of, read_move,
};
pub use rules::{Actions, Poll, Reply, Rules, Set, Split};
pub use table::{Table, Verdict};
pub use tree::{Decision, DecisionTree, Decisions, Line};

/// The most states that a puzzle may start in.
pub const MAX_STATES: usize = 1 << 20;
/// The most rounds that are searched or allowed.
pub const MAX_ROUNDS: u32 = 100_000;
/// Stands for any number of rounds.
pub const ENDLESS: u32 = u32::MAX;
/// [`HiddenGame::capacity`] is asked only about so many rounds or fewer.
pub const MAX_COUNTED: u32 = 64;

/// The rounds that are left after one of so many.
pub fn one_less(rounds: u32) -> u32 {
    if rounds == ENDLESS { ENDLESS } else { rounds - 1 }
}

/// One thing that an action can lead to in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next<O, S> {
    /// The player makes this observation, and this is then the state.
    Seen(O, S),
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

/// A [`step`](HiddenGame::step) with one result can return it alone.
impl<O, S> IntoIterator for Next<O, S> {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

/// The rules of a puzzle in which one player acts without seeing the state.
///
/// In each round the player takes an action, and an adversary picks one of its results. A win must be
/// sure, whatever the state and the adversary's picks. [`states`](Self::states),
/// [`actions`](Self::actions) and [`step`](Self::step) are all that is needed, with
/// [`done`](Self::done) if the goal is to know something. Each must give the same answers every time.
pub trait HiddenGame: Send + Sync + 'static {
    /// All that decides how the puzzle can go on.
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    /// What the player does. Its `Display` text names it in proofs.
    type Action: Clone + Eq + Hash + Display + Send + Sync + 'static;
    /// What the player sees. Two that have the same `Display` text are the same observation.
    type Observation: Eq + Hash + Display;

    /// The states that it may start in. There must be at least one.
    fn states(&self) -> impl Iterator<Item = Self::State>;

    /// The legal actions, for a player who knows that the state is one of these.
    fn actions(&self, known: &Known<Self::State>) -> impl Iterator<Item = Self::Action>;

    /// Each result that the adversary may pick. With none, the player has won.
    fn step(
        &self,
        state: &Self::State,
        action: &Self::Action,
    ) -> impl IntoIterator<Item = Next<Self::Observation, Self::State>>;

    /// Whether the player has won by knowing this much, with no further round.
    fn done(&self, _known: &Known<Self::State>) -> bool {
        false
    }

    /// The puzzle's name in the header of a proof. It should tell apart puzzles whose rules differ.
    fn name(&self) -> String {
        "unnamed".to_owned()
    }

    /// A state as a short text.
    fn show(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The actions up to symmetry, the most promising first, or `None` for all of them.
    ///
    /// **Law:** they are legal, and one of them wins in as few rounds as any action does.
    fn distinct(&self, _known: &Known<Self::State>) -> Option<impl Iterator<Item = Self::Action>> {
        None::<std::iter::Empty<_>>
    }

    /// A counting bound, for a puzzle with too many actions to list. Of other puzzles it is worked out.
    ///
    /// **Law:** no set of more states than this can be won in so many rounds.
    fn capacity(&self, _rounds: u32) -> Option<u64> {
        None
    }

    /// Whether it never hurts to know more.
    ///
    /// **Law:** if so, each subset of a set can be won in as few rounds as the set.
    fn is_monotone(&self) -> bool {
        false
    }

    /// The action with this text, for a puzzle with too many actions to go through. It is one of the rules.
    ///
    /// **Law:** it is legal, and the text of each action reads as that action.
    fn read(&self, _known: &Known<Self::State>, _text: &str) -> Option<Self::Action> {
        None
    }

    /// Why the rules have failed, if they have, as in [`Game::fault`](crate::Game::fault).
    fn fault(&self) -> Option<String> {
        None
    }

    /// The [`Game`](crate::Game) on sets of states, which a solver and the checker take.
    fn puzzle(self) -> Puzzle
    where
        Self: Sized,
    {
        Puzzle::new(self)
    }
}
