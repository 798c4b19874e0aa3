//! Agents, what they are told, and their rounds of votes.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use strategic_core::{Error, ErrorKind, Result};

use crate::{Fact, Knowledge, Worlds, about, common, implies, is_true};

/// Someone who has some knowledge, and a goal: the knowledge that they want. A sage knows the
/// colours of the other caps, and wants to know the colour of their own.
pub struct Agent<W> {
    knowledge: Knowledge<W>,
    goal: Knowledge<W>,
}

impl<W> Agent<W> {
    /// The agent who has `knowledge` and wants `goal`.
    #[track_caller]
    pub fn new(knowledge: Knowledge<W>, goal: Knowledge<W>) -> Self {
        knowledge.worlds().assert_same(goal.worlds());
        Self { knowledge, goal }
    }

    /// Everything that the agent knows.
    pub fn knowledge(&self) -> &Knowledge<W> {
        &self.knowledge
    }

    /// What the agent wants to know.
    pub fn goal(&self) -> &Knowledge<W> {
        &self.goal
    }

    /// The fact that the agent has reached their goal: what they know implies what they want to
    /// know.
    pub fn insight(&self) -> Fact<W> {
        implies(&self.knowledge, &self.goal)
    }

    /// The fact that the agent knows that `fact` holds.
    #[track_caller]
    pub fn knows(&self, fact: &Fact<W>) -> Fact<W> {
        implies(&self.knowledge, &is_true(fact))
    }

    /// The fact that the agent knows the value of `fact`.
    #[track_caller]
    pub fn knows_value<T: Eq + Hash>(&self, fact: &Fact<W, T>) -> Fact<W> {
        implies(&self.knowledge, &about(fact))
    }

    #[track_caller]
    fn learn(&mut self, news: &Knowledge<W>) {
        self.knowledge = self.knowledge.and(news);
    }
}

/// A group of agents, numbered from 0, and everything that they have been told. Each agent knows
/// the whole model, but not which world is the true one.
///
/// A method that takes an agent's number panics if there is no such agent.
pub struct Model<W> {
    agents: Vec<Agent<W>>,
    /// The worlds that no public announcement has ruled out.
    possible: Fact<W>,
}

impl<W> Model<W> {
    /// A model of these agents, before any announcement.
    #[track_caller]
    pub fn new(worlds: &Worlds<W>, agents: impl IntoIterator<Item = Agent<W>>) -> Self {
        let agents: Vec<Agent<W>> = agents.into_iter().collect();
        agents.iter().for_each(|agent| worlds.assert_same(agent.knowledge.worlds()));
        Self { agents, possible: worlds.fact(|_| true) }
    }

    /// The agent with that number, including what they have learnt so far.
    #[track_caller]
    pub fn agent(&self, number: usize) -> &Agent<W> {
        &self.agents[number]
    }

    /// All the agents.
    pub fn agents(&self) -> &[Agent<W>] {
        &self.agents
    }

    /// The worlds in which every public announcement so far was true.
    pub fn worlds(&self) -> impl Iterator<Item = &W> {
        self.possible.worlds()
    }

    /// The [remaining worlds](Self::worlds) in which `fact` holds.
    ///
    /// [`Fact::worlds`] also includes worlds that have been ruled out. In those, an agent may
    /// consider no world possible, and so "know" everything.
    #[track_caller]
    pub fn worlds_where<'f>(&'f self, fact: &'f Fact<W>) -> impl Iterator<Item = &'f W> {
        let worlds = self.possible.iter().zip(fact.over(&self.possible.worlds));
        worlds.filter_map(|((world, &is_possible), &holds)| (is_possible && holds).then_some(world))
    }

    /// Makes a public announcement: everyone learns `news`, and sees that everyone else does. Pass
    /// [`is_true`] to announce that a fact holds, or [`about`] to announce a fact's value.
    #[track_caller]
    pub fn announce(&mut self, news: &Knowledge<W>) {
        self.possible = self.possible.and(&news.open);
        self.agents.iter_mut().for_each(|agent| agent.learn(news));
    }

    /// Tells `news` only to the agents in `group`. The others see that the group is told something,
    /// but not what. If the group is told that a fact is true, the others still think it possible
    /// that the group was told that it is false.
    #[track_caller]
    pub fn announce_to(&mut self, group: impl IntoIterator<Item = usize>, news: &Knowledge<W>) {
        let classes = Fact::new(news.worlds(), news.classes.iter().copied());
        let heard = about(&classes.zip_with(&news.open, |&class, &is_open| (class, is_open)));
        group.into_iter().for_each(|number| self.agents[number].learn(&heard));
    }

    /// The fact that `goal` is [`common`] knowledge among the agents in `group`.
    #[track_caller]
    pub fn common(&self, group: impl IntoIterator<Item = usize>, goal: &Knowledge<W>) -> Fact<W> {
        common(group.into_iter().map(|number| &self.agents[number].knowledge), goal)
    }

    /// What the agents in `group` would know if they pooled their knowledge.
    #[track_caller]
    pub fn distributed(&self, group: impl IntoIterator<Item = usize>) -> Knowledge<W> {
        let pooled = |all: Knowledge<W>, number: usize| all.and(&self.agents[number].knowledge);
        group.into_iter().fold(is_true(&self.possible), pooled)
    }

    /// For each agent, whether they have [reached their goal](Agent::insight). Nobody is told these
    /// votes; [`round`](Self::round) announces them.
    pub fn votes(&self) -> Fact<W, Vec<bool>> {
        self.possible.worlds.list(self.agents.iter().map(Agent::insight))
    }

    /// Holds one round: all agents [vote](Self::votes) at the same time, and everyone learns the
    /// votes. Returns the votes.
    pub fn round(&mut self) -> Fact<W, Vec<bool>> {
        let votes = self.votes();
        self.announce(&about(&votes));
        votes
    }

    /// The votes of each round if `world` is the true one. The iterator ends with the first round
    /// that tells nobody anything new, because every later round would be the same.
    ///
    /// # Errors
    /// If `world` is not one of the worlds, or a public announcement has ruled it out.
    pub fn rounds(&mut self, world: &W) -> Result<Rounds<'_, W>>
    where
        W: Eq + Hash,
    {
        let cause = match self.possible.worlds.number(world) {
            Some(world) if self.possible.values[world] => {
                return Ok(Rounds { model: self, world, has_ended: false });
            }
            Some(_) => "a public announcement was false in the true world",
            None => "the true world is not one of the worlds",
        };
        Err(Error::new(ErrorKind::Input, cause).with_help("choose one of `Model::worlds`"))
    }
}

/// The iterator that [`Model::rounds`] returns. Each item is one round, with a vote for each agent.
#[must_use = "a round is held only when it is asked for"]
pub struct Rounds<'m, W> {
    model: &'m mut Model<W>,
    world: usize,
    has_ended: bool,
}

impl<W> Iterator for Rounds<'_, W> {
    type Item = Vec<bool>;

    fn next(&mut self) -> Option<Vec<bool>> {
        if self.has_ended {
            return None;
        }
        let votes = self.model.votes();
        let news = about(&votes);
        // Even votes that each agent could predict can be news: an agent may not have known that
        // the others could predict them. So stop only when the votes are common knowledge.
        self.has_ended = self.model.common(0..self.model.agents.len(), &news).values[self.world];
        self.model.announce(&news);
        Some(votes.values[self.world].clone())
    }
}

impl<W> FusedIterator for Rounds<'_, W> {}

impl<W> Clone for Agent<W> {
    fn clone(&self) -> Self {
        Self { knowledge: self.knowledge.clone(), goal: self.goal.clone() }
    }
}

impl<W> Clone for Model<W> {
    fn clone(&self) -> Self {
        Self { agents: self.agents.clone(), possible: self.possible.clone() }
    }
}

impl<W: fmt::Debug> fmt::Debug for Agent<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { knowledge, goal } = self;
        f.debug_struct("Agent").field("knowledge", knowledge).field("goal", goal).finish()
    }
}

impl<W: fmt::Debug> fmt::Debug for Model<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let worlds: Vec<&W> = self.worlds().collect();
        f.debug_struct("Model").field("worlds", &worlds).field("agents", &self.agents).finish()
    }
}

impl<W> fmt::Debug for Rounds<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rounds").field("has_ended", &self.has_ended).finish_non_exhaustive()
    }
}
