//! The subset construction. This is all that is compiled for each puzzle.

use std::any::Any;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::known::{Known, Look, Numbering};
use super::rules::not_legal;
use super::{HiddenGame, MAX_STATES, Next, Poll, Reply, Rules, Set, Split, Verdict};
use crate::Result;
use crate::game::AnyMove;
use crate::limits::{MAX_MOVES, check_moves};

pub(super) struct Numbered<G: HiddenGame> {
    game: G,
    numbering: Arc<Numbering<G::State>>,
    start: Set,
    /// The same as states.
    first: Vec<G::State>,
    /// What is wrong with the start.
    flaw: Option<String>,
}

impl<G: HiddenGame> Numbered<G> {
    pub(super) fn new(game: G) -> Self {
        let numbering = Arc::new(Numbering::new());
        let numbers =
            game.states().take(MAX_STATES + 1).map(|it| numbering.number(it)).collect_vec();
        let flaw = match numbers.len() {
            0 => Some("the puzzle has no state to start in".to_owned()),
            1..=MAX_STATES => None,
            _ => Some(format!("the puzzle starts in over {MAX_STATES} states, which is the limit")),
        };
        let start = Set::from_iter(0..numbers.iter().max().map_or(0, |last| last + 1));
        Self { game, first: numbering.states(&start), numbering, start, flaw }
    }

    fn whole(&self, set: &Set) -> Known<G::State> {
        Known::new(&self.numbering, set, set.len())
    }
}

fn own<S: 'static>(known: &dyn Any) -> &Known<S> {
    known.downcast_ref().expect("a set of one puzzle was given to another")
}

impl<G: HiddenGame> Rules for Numbered<G> {
    fn start(&self) -> &Set {
        &self.start
    }

    fn known(&self, set: &Set, size: usize) -> Box<dyn Any> {
        Box::new(Known::new(&self.numbering, set, size))
    }

    fn look(&self, known: &dyn Any) -> Look {
        own::<G::State>(known).look()
    }

    fn list<'a>(
        &'a self,
        known: &'a dyn Any,
        only_distinct: bool,
    ) -> Option<Box<dyn Iterator<Item = AnyMove> + 'a>> {
        Some(match only_distinct {
            _ if self.flaw.is_some() => return None,
            true => Box::new(self.game.distinct(own(known))?.map(AnyMove::new)),
            false => Box::new(self.game.actions(own(known)).map(AnyMove::new)),
        })
    }

    fn split(&self, set: &Set, action: &AnyMove, poll: Poll<'_>) -> Result<Split> {
        let (action, mut seen) = (action.get(), HashMap::<G::Observation, Vec<u32>>::new());
        let (mut won, mut lost) = (Vec::new(), Vec::new());
        for (state, &number) in self.numbering.states(set).iter().zip(set.iter()) {
            poll()?;
            let mut results = 0;
            for next in self.game.step(state, action) {
                results += 1;
                check_moves(results)?;
                match next {
                    Next::Seen(observation, next) => {
                        let next =
                            if next == *state { number } else { self.numbering.number(next) };
                        seen.entry(observation).or_default().push(next);
                    }
                    Next::Won => won.push(number),
                    Next::Lost => lost.push(number),
                }
            }
            won.extend((results == 0).then_some(number));
        }
        let seen =
            seen.into_iter().map(|(it, states)| (Reply::Seen(it.to_string().into()), states));
        Ok(merged(seen.chain([(Reply::Won, won), (Reply::Lost, lost)]).collect()))
    }

    fn column(
        &self,
        action: &AnyMove,
        verdicts: &mut Vec<Verdict>,
        poll: Poll<'_>,
    ) -> Result<bool> {
        let (action, mut by_value, mut by_text) = (action.get(), HashMap::new(), HashMap::new());
        verdicts.clear();
        for state in &self.first {
            poll()?;
            let mut results = self.game.step(state, action).into_iter();
            verdicts.push(match results.next() {
                None | Some(Next::Won) => Verdict::WON,
                Some(Next::Lost) => Verdict::LOST,
                Some(Next::Seen(_, next)) if next != *state => return Ok(false),
                Some(Next::Seen(observation, _)) => {
                    let Some(fresh) = Verdict::seen(by_text.len()) else { return Ok(false) };
                    let named =
                        |it: &G::Observation| *by_text.entry(it.to_string()).or_insert(fresh);
                    *by_value.entry(observation).or_insert_with_key(named)
                }
            });
            if results.next().is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn index(&self, actions: &[AnyMove]) -> Box<dyn Any + Send + Sync> {
        let actions = actions.iter().map(|action| action.get::<G::Action>().clone());
        Box::new(HashMap::<G::Action, u32>::from_iter(actions.zip(0..)))
    }

    fn distinct_ranks(&self, set: &Set, index: &dyn Any) -> Result<Option<Vec<u32>>> {
        let index: &HashMap<G::Action, u32> = index.downcast_ref().expect("it is this puzzle's");
        let rank = |action: G::Action| {
            index.get(&action).copied().ok_or_else(|| not_legal(&action.to_string()))
        };
        let known = self.whole(set);
        let ranks = self.game.distinct(&known).map(|it| it.take(MAX_MOVES + 1).map(rank).collect());
        let ranks: Option<Vec<u32>> = ranks.transpose()?;
        check_moves(ranks.as_ref().map_or(0, Vec::len)).map(|()| ranks)
    }

    fn is_done(&self, known: &dyn Any) -> bool {
        self.flaw.is_none() && self.game.done(own(known))
    }

    fn show(&self, state: u32) -> Option<String> {
        self.game.show(&self.numbering.states(&[state])[0])
    }

    fn declared_capacity(&self, rounds: u32) -> Option<u64> {
        self.game.capacity(rounds)
    }

    fn is_monotone(&self) -> bool {
        self.game.is_monotone()
    }

    fn read(&self, set: &Set, text: &str) -> Option<AnyMove> {
        self.flaw.is_none().then(|| self.game.read(&self.whole(set), text).map(AnyMove::new))?
    }

    fn fault(&self) -> Option<String> {
        self.game.fault().or_else(|| self.flaw.clone())
    }
}

/// Replies that read the same become one, and those that fit no state are dropped.
fn merged(mut replies: Vec<(Reply, Vec<u32>)>) -> Split {
    replies.retain(|(_, states)| !states.is_empty());
    replies.sort_unstable();
    replies
        .dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1.append(&mut later.1)).is_some());
    let set = |(reply, mut states): (Reply, Vec<u32>)| {
        states.sort_unstable();
        states.dedup();
        (reply, states.into())
    };
    Split(replies.into_iter().map(set).collect())
}
