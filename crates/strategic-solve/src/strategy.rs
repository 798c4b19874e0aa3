//! A player's strategies in a game, as values.

use std::fmt;

use num_bigint::BigUint;
use strategic_core::count::as_exact;
use strategic_core::text::clipped;
use strategic_core::tree::{Event, Forest, History, Selection, Walk};
use strategic_core::{Count, Error, ErrorKind, Game, Player, Result, Score};

use crate::Analysis;
use crate::step::Step;
use crate::trail::Landmarks;
use crate::unfold::Purpose;

/// What a strategy must achieve against every play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A win.
    Win,
    /// A win or a draw.
    NotLose,
    /// Nothing: every strategy counts.
    Any,
}

impl Goal {
    pub(crate) fn least(self) -> Option<Score> {
        match self {
            Self::Win => Some(Score::WIN),
            Self::NotLose => Some(Score::DRAW),
            Self::Any => None,
        }
    }
}

/// One player's reduced strategies that reach a [`Goal`], numbered from 0 in the order of the
/// game's moves.
pub struct Strategies<'a, G: Game> {
    analysis: &'a Analysis<'a, G>,
    player: Player,
    /// The least that each gets, if anything.
    least: Option<Score>,
    forest: Forest<'a, (), Step<G>>,
}

impl<'a, G: Game> Analysis<'a, G> {
    /// `player`'s strategies that reach `goal`. Nothing is searched until they are used.
    pub fn strategies(&'a self, player: Player, goal: Goal) -> Strategies<'a, G> {
        self.strategies_getting(player, goal.least())
    }

    /// The strategies by which `player` gets at least `least`, or all of them.
    pub(crate) fn strategies_getting(
        &'a self,
        player: Player,
        least: Option<Score>,
    ) -> Strategies<'a, G> {
        let forest = self.forest(player, least, Purpose::Listing);
        Strategies { analysis: self, player, least, forest }
    }
}

impl<'a, G: Game> Strategies<'a, G> {
    /// How many there are, without listing them.
    pub fn count(&self) -> Result<Count> {
        let forest = self.analysis.forest(self.player, self.least, Purpose::Counting);
        self.analysis.answer(|| forest.count())
    }

    /// Strategy number `index`, without listing those before it. `None` if there are not so many.
    pub fn nth(&self, index: impl Into<Count>) -> Result<Option<Strategy<'a, G>>> {
        let index = exact_index(&index.into())?;
        Ok(self.analysis.answer(|| self.forest.nth(index))?.map(self.wrapper()))
    }

    /// Strategy number `index`, like [`nth`](Self::nth), with an error that gives their number if
    /// there are not so many.
    pub fn get(&self, index: impl Into<Count>) -> Result<Strategy<'a, G>> {
        let index = index.into();
        if let Some(strategy) = self.nth(index.clone())? {
            return Ok(strategy);
        }
        let kind = match self.least {
            Some(Score::WIN) => "winning strategy".to_owned(),
            Some(Score::DRAW) => "non-losing strategy".to_owned(),
            Some(least) => format!("strategy for a score of {least} with the"),
            None => "strategy".to_owned(),
        };
        let (index, count) = (index.to_string(), self.count()?.to_string());
        let (index, count) = (clipped(&index), clipped(&count));
        let cause =
            format!("there is no {kind} number {index}: the {} player has {count}", self.player);
        Err(Error::new(ErrorKind::Input, cause).with_help("they are numbered from 0"))
    }

    /// The strategies in order, each found when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Result<Strategy<'a, G>>> + use<'a, G> {
        self.iter_from(0)
    }

    /// The strategies in order, from number `first` on.
    pub fn iter_from<I: Into<Count>>(
        &self,
        first: I,
    ) -> impl Iterator<Item = Result<Strategy<'a, G>>> + use<'a, G, I> {
        let (analysis, forest, wrap) = (self.analysis, self.forest.clone(), self.wrapper());
        let mut next = Some(exact_index(&first.into()));
        std::iter::from_fn(move || {
            let found = next.take()?.and_then(|index| {
                let selection = analysis.answer(|| forest.nth(index.clone()))?;
                next = selection.is_some().then(|| Ok(index + 1_u8));
                Ok(selection.map(&wrap))
            });
            found.transpose()
        })
    }

    /// The first of those whose tree has the fewest moves, and among those the fewest plays.
    pub fn smallest(&self) -> Result<Option<Strategy<'a, G>>> {
        Ok(self.analysis.answer(|| self.forest.smallest())?.map(self.wrapper()))
    }

    /// Strategies drawn uniformly and independently, without end unless there is none. The same
    /// seed gives the same ones. It fails if their number is too large to be exact.
    pub fn samples(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Strategy<'a, G>>> + use<'a, G>> {
        let (analysis, wrap) = (self.analysis, self.wrapper());
        let samples = analysis.answer(|| self.forest.samples(seed))?;
        Ok(analysis.answers(samples).map(move |selection| selection.map(&wrap)))
    }

    fn wrapper(&self) -> impl Fn(Selection<'a, (), Step<G>>) -> Strategy<'a, G> + use<'a, G> {
        let Self { analysis, player, least, .. } = *self;
        move |selection| Strategy { analysis, player, least, selection }
    }
}

fn exact_index(index: &Count) -> Result<BigUint> {
    as_exact(index)
        .cloned()
        .ok_or_else(|| Error::new(ErrorKind::Input, format!("the index {index} is not exact")))
}

/// A move for one player after every history that the player's own earlier moves allow.
pub struct Strategy<'a, G: Game> {
    pub(crate) analysis: &'a Analysis<'a, G>,
    pub(crate) player: Player,
    pub(crate) least: Option<Score>,
    selection: Selection<'a, (), Step<G>>,
}

impl<'a, G: Game> Strategy<'a, G> {
    /// Whose it is.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Its number among its [`Strategies`]. For the smallest strategy that takes an exact count.
    pub fn index(&self) -> Result<Count> {
        self.analysis.answer(|| self.selection.index())
    }

    /// Every way that the opponent can play against it, in order, each found when it is asked for.
    pub fn plays(&self) -> impl Iterator<Item = Result<History<Step<G>>>> + use<'a, G> {
        // `events` goes down each play first, and stops on one that has no end.
        let ends = self.events().filter(|event| !matches!(event, Ok(Event::Entry { .. })));
        let mut plays = self.selection.walk().plays();
        let plays =
            ends.map_while(move |end| end.and_then(|_| plays.next().transpose()).transpose());
        self.analysis.answers(plays).map(|play| play.map(|(history, ())| history))
    }

    /// Its move after `history`, which holds both players' moves from the start. `None` if the
    /// game is then over.
    ///
    /// # Errors
    /// If the history has a move that is illegal or not this strategy's, or ends at the
    /// opponent's turn.
    pub fn move_after(&self, history: &[G::Move]) -> Result<Option<G::Move>> {
        self.analysis.answer(|| self.follow(history))
    }

    fn follow(&self, history: &[G::Move]) -> Result<Option<G::Move>> {
        let mut walk = self.selection.walk();
        let mut matched = 0_usize;
        let refuse = |cause: String, length: usize| {
            let play = history[..length].iter().map(ToString::to_string);
            Err(Error::new(ErrorKind::Input, cause).after_play(play))
        };
        while let Some(event) = walk.next().transpose()? {
            let is_own_turn = matched.is_multiple_of(2) == (self.player == Player::First);
            match (event, history.get(matched)) {
                (Event::End { .. }, None) => return Ok(None),
                (Event::Entry { entry, .. }, None) if is_own_turn => {
                    return Ok(Some(entry.mv().clone()));
                }
                (Event::Entry { .. }, None) => {
                    return refuse("it is the opponent's turn".to_owned(), matched);
                }
                (Event::Entry { depth, entry }, Some(mv)) if depth == matched => {
                    if entry.mv() == mv { matched += 1 } else { walk.prune() }
                }
                _ => break,
            }
        }
        refuse(
            format!("`{}` is not a move of this strategy or a reply to it", history[matched]),
            matched,
        )
    }

    /// Its moves and the opponent's replies in preorder, up to an error if a play has no end.
    pub(crate) fn events(&self) -> impl Iterator<Item = Result<Event<(), Step<G>>>> + use<'a, G> {
        self.events_within(usize::MAX)
    }

    /// The same, but it stops at a limit once more than `plays` are known to be still to come.
    pub(crate) fn events_within(
        &self,
        plays: usize,
    ) -> impl Iterator<Item = Result<Event<(), Step<G>>>> + use<'a, G> {
        let mut walk: Option<Walk<'a, (), Step<G>>> = Some(self.selection.walk());
        let mut landmarks = Landmarks::START;
        std::iter::from_fn(move || {
            let event = walk.as_mut()?.next()?;
            let is_too_wide = walk.as_ref()?.waiting() > plays;
            let checked = event.and_then(|event| match &event {
                _ if is_too_wide => {
                    Err(Error::new(ErrorKind::Limit, "the strategy has too many plays"))
                }
                Event::Entry { depth, entry } => {
                    landmarks.reach(depth + 1, entry.position()).map(|()| event)
                }
                Event::End { .. } => Ok(event),
            });
            Some(checked.inspect_err(|_| walk = None))
        })
    }
}

impl<G: Game> Clone for Strategy<'_, G> {
    fn clone(&self) -> Self {
        Self { selection: self.selection.clone(), ..*self }
    }
}

impl<G: Game> fmt::Debug for Strategies<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategies")
            .field("player", &self.player)
            .field("least", &self.least)
            .finish_non_exhaustive()
    }
}

impl<G: Game> fmt::Debug for Strategy<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy")
            .field("player", &self.player)
            .field("least", &self.least)
            .finish_non_exhaustive()
    }
}
