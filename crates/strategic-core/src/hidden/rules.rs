//! A puzzle as searches and the checker see it: on sets of numbered states, with its types hidden.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::known::Look;
use super::{MAX_COUNTED, Verdict};
use crate::game::{AnyMove, spelling};
use crate::limits::check_moves;
use crate::text::clipped;
use crate::{Error, ErrorKind, Result};

/// The numbers of some states, ascending.
pub type Set = Arc<[u32]>;

/// Is called before each step, and before each action is listed. An error ends the work.
pub type Poll<'p> = &'p mut dyn FnMut() -> Result<()>;

/// What the adversary can say to an action.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Reply {
    /// The text of an observation.
    Seen(Arc<str>),
    Won,
    Lost,
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Seen(text) => text,
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

/// Each possible reply to one action, in ascending order, with the states that fit it. After an observation those
/// are the next states, and after a win or a loss the ones in which the action was taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Split(pub Vec<(Reply, Set)>);

impl Split {
    /// Whether the action can lose.
    pub fn can_lose(&self) -> bool {
        matches!(self.0.last(), Some((Reply::Lost, _)))
    }

    /// What the player knows after an observation, if it is possible.
    pub fn part(&self, observation: &str) -> Option<&Set> {
        let reply = Reply::Seen(observation.into());
        self.0.binary_search_by(|it| it.0.cmp(&reply)).ok().map(|place| &self.0[place].1)
    }

    /// Each observation, with what the player then knows.
    pub fn parts(&self) -> impl Iterator<Item = (&str, &Set)> {
        self.0.iter().map_while(|(reply, set)| match reply {
            Reply::Seen(text) => Some((&**text, set)),
            _ => None,
        })
    }
}

type Listing<'a> = Option<Box<dyn Iterator<Item = AnyMove> + 'a>>;

/// The methods without a comment are those of [`HiddenGame`](super::HiddenGame).
#[expect(missing_docs, private_interfaces)]
pub trait Rules: Send + Sync {
    /// The states that it may start in, which are the first numbers.
    fn start(&self) -> &Set;

    /// The first `size` states of a set, as the game's own [`Known`](super::Known).
    fn known(&self, set: &Set, size: usize) -> Box<dyn Any>;

    /// How much has been read of such a `Known`.
    fn look(&self, known: &dyn Any) -> Look;

    /// The actions, or else the distinct ones if the game gives those.
    fn list<'a>(&'a self, known: &'a dyn Any, only_distinct: bool) -> Listing<'a>;

    /// What an action leads to from each state of a set.
    fn split(&self, set: &Set, action: &AnyMove, poll: Poll<'_>) -> Result<Split>;

    /// Writes an action's verdict on each state of the start, unless some state moves or has several results.
    fn column(&self, action: &AnyMove, verdicts: &mut Vec<Verdict>, poll: Poll<'_>)
    -> Result<bool>;

    /// What [`distinct_ranks`](Self::distinct_ranks) needs to find these actions.
    fn index(&self, actions: &[AnyMove]) -> Box<dyn Any + Send + Sync>;

    /// The place in an index of each distinct action, if the game gives those.
    fn distinct_ranks(&self, set: &Set, index: &dyn Any) -> Result<Option<Vec<u32>>>;

    fn is_done(&self, known: &dyn Any) -> bool;
    fn show(&self, state: u32) -> Option<String>;
    fn declared_capacity(&self, rounds: u32) -> Option<u64>;
    fn is_monotone(&self) -> bool;
    fn read(&self, set: &Set, text: &str) -> Option<AnyMove>;
    fn fault(&self) -> Option<String>;
}

self_cell::self_cell! {
    /// The actions for one set, each made when it is asked for.
    pub struct Actions<'r> {
        owner: (&'r dyn Rules, Box<dyn Any>),
        #[covariant]
        dependent: Listing,
    }
}

impl Iterator for Actions<'_> {
    type Item = AnyMove;

    fn next(&mut self) -> Option<AnyMove> {
        self.with_dependent_mut(|_, actions| actions.as_mut()?.next())
    }
}

impl Actions<'_> {
    /// Whether those so far would be the same for every set.
    pub(super) fn are_fixed(&self) -> bool {
        let (rules, known) = self.borrow_owner();
        rules.look(&**known) == Look::Nothing
    }
}

/// The error for an action that `distinct` gives and `actions` does not.
pub(super) fn not_legal(action: &str) -> Error {
    let cause = format!("`distinct` breaks its law: `{}` is not a legal action", clipped(action));
    Error::new(ErrorKind::BrokenLaw, cause)
}

impl dyn Rules {
    fn listed(&self, set: &Set, only_distinct: bool) -> Actions<'_> {
        let owner = (self, self.known(set, set.len()));
        Actions::new(owner, |(rules, known)| rules.list(&**known, only_distinct))
    }

    /// The legal actions.
    pub fn actions(&self, set: &Set) -> Actions<'_> {
        self.listed(set, false)
    }

    /// The actions up to symmetry, if the game gives them.
    pub fn distinct(&self, set: &Set) -> Option<Actions<'_>> {
        Some(self.listed(set, true)).filter(|actions| actions.borrow_dependent().is_some())
    }

    /// Whether a set is won with no further round.
    pub fn done(&self, set: &Set) -> bool {
        self.is_done(&*self.known(set, set.len()))
    }

    /// The game's own counting bound.
    pub fn capacity(&self, rounds: u32) -> Option<u64> {
        (rounds <= MAX_COUNTED).then(|| self.declared_capacity(rounds))?
    }

    /// What `work` makes of the legal actions, unless it takes too many of them or `poll` fails.
    fn scan<R>(
        &self,
        set: &Set,
        poll: Poll<'_>,
        work: impl FnOnce(&mut dyn Iterator<Item = AnyMove>) -> R,
    ) -> Result<R> {
        let checked = |(count, action)| check_moves(count).and_then(|()| poll()).map(|()| action);
        (1..).zip(self.actions(set)).map(checked).process_results(|mut actions| work(&mut actions))
    }

    /// The legal action with this label.
    pub fn find(&self, set: &Set, label: &str, poll: Poll<'_>) -> Result<Option<AnyMove>> {
        match self.read(set, label) {
            None => self.scan(set, poll, |actions| spelling::find(actions, label)),
            found => Ok(found),
        }
    }

    /// The label of an action. Only `distinct` can have given one that is not legal.
    pub fn label(&self, set: &Set, action: &AnyMove, poll: Poll<'_>) -> Result<String> {
        let text = action.to_string();
        if self.read(set, &text).is_some_and(|found| found == *action) {
            return Ok(text);
        }
        let mut is_legal = false;
        let label = self.scan(set, poll, |actions| {
            let actions = actions.inspect(|it| is_legal = it == action);
            spelling::spell(actions.take_while(|it| it != action), action)
        })?;
        if is_legal { Ok(label) } else { Err(not_legal(&text)) }
    }

    /// A set as one line. It depends on no number that the order of a search decides.
    pub fn describe(&self, set: &Set) -> String {
        const MAX_LISTED: usize = 24;
        let count = format!("{} state{}", set.len(), if set.len() == 1 { "" } else { "s" });
        let listed = || set.iter().map(|&state| self.show(state)).collect::<Option<Vec<_>>>();
        let Some(mut texts) = (set.len() <= MAX_LISTED).then(listed).flatten() else {
            return count;
        };
        texts[set.partition_point(|&state| (state as usize) < self.start().len())..].sort();
        if set.len() == 1 { texts.remove(0) } else { format!("{count}: {}", texts.join(", ")) }
    }
}
