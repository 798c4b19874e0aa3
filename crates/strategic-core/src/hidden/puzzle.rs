//! A puzzle as a [`Game`]: the first player takes actions, and the second picks the replies.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Either;

use super::numbered::Numbered;
use super::{ENDLESS, HiddenGame, Known, MAX_ROUNDS, Reply, Rules, Set, Split, one_less};
use crate::game::AnyMove;
use crate::{Error, ErrorKind, Game, Result, Score};

/// A [`HiddenGame`] as a [`Game`] on the sets of states that the player thinks possible.
///
/// The first player takes one action for all the states, and the second picks an observation that fits some of them.
/// So the first player's strategies are just those that act on what is known. A play scores 1 if that player wins,
/// and otherwise 0: a puzzle with no sure win is a draw, and never a loss.
#[derive(Clone)]
pub struct Puzzle {
    rules: Arc<dyn Rules>,
    start: PuzzlePosition,
    name: Arc<str>,
    /// A limit that a step has passed.
    fault: Arc<OnceLock<String>>,
}

/// A position of a [`Puzzle`]. It means something only to the puzzle that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzlePosition {
    known: Set,
    /// The rounds that the player may still begin.
    left: u32,
    phase: Phase,
}

/// Where in a round a position is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum Phase {
    Acting,
    /// The adversary is to pick one of these.
    Answering(Arc<Split>),
    Won,
    Lost,
}

/// A move of a [`Puzzle`]: an action, an observation, `won` or `lost`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleMove(Either<AnyMove, Reply>);

impl PuzzleMove {
    /// The action, if it is one, and `A` is the puzzle's type of action.
    pub fn action<A: Any>(&self) -> Option<&A> {
        self.0.as_ref().left()?.find()
    }

    #[doc(hidden)]
    pub fn acting(action: AnyMove) -> Self {
        Self(Either::Left(action))
    }

    #[doc(hidden)]
    pub fn answering(reply: Reply) -> Self {
        Self(Either::Right(reply))
    }

    #[doc(hidden)]
    pub fn any_action(&self) -> Option<&AnyMove> {
        self.0.as_ref().left()
    }
}

impl fmt::Display for PuzzleMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A position of a puzzle, as searches and the checker see it.
#[derive(Clone)]
#[expect(missing_docs)]
pub struct Situation {
    pub rules: Arc<dyn Rules>,
    pub known: Set,
    /// The rounds that the player may still begin. It may be [`ENDLESS`].
    pub left: u32,
    pub phase: Phase,
}

impl Situation {
    /// Fails unless the player is to act, or has run out of rounds or is done.
    pub fn check_acting(&self) -> Result<()> {
        let (cause, help) = match self.phase {
            Phase::Acting => return Ok(()),
            Phase::Answering(_) => ("the last action has no observation", "give that too"),
            Phase::Won | Phase::Lost => ("the puzzle is over", "leave out the last round"),
        };
        Err(Error::new(ErrorKind::Input, cause).with_help(help))
    }

    /// The puzzle that starts here.
    pub fn puzzle(self, name: &str) -> Puzzle {
        let Self { rules, known, left, phase } = self;
        let start = PuzzlePosition { known, left, phase };
        Puzzle { rules, start, name: name.into(), fault: Arc::default() }
    }
}

/// A puzzle's move as one of a game that wraps the puzzle, unless the wrapper has a type of its own for moves.
pub fn move_of<M: Any + Clone>(mv: PuzzleMove) -> Option<M> {
    let hidden = AnyMove::new(mv);
    hidden.find().or((&hidden as &dyn Any).downcast_ref()).cloned()
}

/// The action that a puzzle reads this text as, if the game is one that has too many to go through.
pub fn read_move<G: Game>(game: &G, at: &G::Position, text: &str) -> Option<G::Move> {
    let Situation { rules, known, phase, .. } = game.hidden(at)?;
    game.moves(at).next().filter(|_| phase == Phase::Acting)?;
    move_of(PuzzleMove::acting(rules.read(&known, text)?))
}

/// Whether the game reads its own moves here, so that none need be looked for.
pub fn is_read<G: Game>(game: &G, at: &G::Position) -> bool {
    game.moves(at).next().and_then(|first| read_move(game, at, &first.to_string())).is_some()
}

impl Puzzle {
    pub(super) fn new(game: impl HiddenGame) -> Self {
        let (name, rules) = (game.name(), Arc::new(Numbered::new(game)));
        let known = Arc::clone(rules.start());
        Situation { rules, known, left: ENDLESS, phase: Phase::Acting }.puzzle(&name)
    }

    /// The same puzzle, which must be won in so many rounds. Only then can its strategies be counted and listed.
    ///
    /// # Panics
    /// If `rounds` is over 100,000.
    #[must_use]
    pub fn within(mut self, rounds: u32) -> Self {
        assert!(rounds <= MAX_ROUNDS, "a puzzle may be given at most {MAX_ROUNDS} rounds");
        self.start.left = self.start.left.min(rounds);
        Self { name: format!("within({}; {rounds})", self.name).into(), ..self }
    }

    /// The states that the player thinks possible at a position, if `S` is the puzzle's type of state.
    pub fn known<S: Any + Clone>(&self, at: &PuzzlePosition) -> Option<Vec<S>> {
        let known = self.rules.known(&at.known, at.known.len());
        Some(known.downcast_ref::<Known<S>>()?.states().to_vec())
    }
}

impl Game for Puzzle {
    type Position = PuzzlePosition;
    type Move = PuzzleMove;

    fn start(&self) -> PuzzlePosition {
        self.start.clone()
    }

    fn moves(&self, at: &PuzzlePosition) -> impl Iterator<Item = PuzzleMove> {
        let is_acting = at.phase == Phase::Acting && at.left > 0 && !self.rules.done(&at.known);
        let actions = is_acting.then(|| self.rules.actions(&at.known)).into_iter().flatten();
        let replies = if let Phase::Answering(split) = &at.phase { &split.0[..] } else { &[] };
        let replies = replies.iter().map(|(reply, _)| PuzzleMove::answering(reply.clone()));
        actions.map(PuzzleMove::acting).chain(replies)
    }

    fn play(&self, at: &PuzzlePosition, mv: &PuzzleMove) -> PuzzlePosition {
        match (&mv.0, &at.phase) {
            (Either::Left(action), _) => {
                let split =
                    self.rules.split(&at.known, action, &mut || Ok(())).unwrap_or_else(|error| {
                        self.fault.get_or_init(|| error.cause().to_owned());
                        Split(Vec::new())
                    });
                let phase = Phase::Answering(Arc::new(split));
                PuzzlePosition { known: Arc::clone(&at.known), left: one_less(at.left), phase }
            }
            (Either::Right(reply), Phase::Answering(split)) => {
                let place =
                    split.0.binary_search_by(|it| it.0.cmp(reply)).expect("the reply is legal");
                let phase = match reply {
                    Reply::Seen(_) => Phase::Acting,
                    Reply::Won => Phase::Won,
                    Reply::Lost => Phase::Lost,
                };
                PuzzlePosition { known: Arc::clone(&split.0[place].1), left: at.left, phase }
            }
            (Either::Right(_), _) => panic!("a reply is legal only after an action"),
        }
    }

    /// Every action has a reply, so each play ends at the first player's turn.
    fn score(&self, at: &PuzzlePosition) -> Score {
        let is_won =
            at.phase == Phase::Won || at.phase == Phase::Acting && self.rules.done(&at.known);
        if is_won { Score::WIN } else { Score::DRAW }
    }

    fn name(&self) -> String {
        self.name.to_string()
    }

    fn show(&self, at: &PuzzlePosition) -> Option<String> {
        Some(self.rules.describe(&at.known))
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }

    fn fault(&self) -> Option<String> {
        self.rules.fault().or_else(|| self.fault.get().cloned())
    }

    fn hidden(&self, at: &PuzzlePosition) -> Option<Situation> {
        let PuzzlePosition { known, left, phase } = at.clone();
        Some(Situation { rules: Arc::clone(&self.rules), known, left, phase })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.name).finish()
    }
}
