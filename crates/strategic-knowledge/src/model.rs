//! Agents, what they are told, and their rounds of votes.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use strategic_core::{Error, ErrorKind, Result};

use crate::{Fact, Knowledge, Worlds, about, common, implies, is_true};

/// Someone who knows some things, and wants to know another.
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

    /// All that it knows.
    pub fn knowledge(&self) -> &Knowledge<W> {
        &self.knowledge
    }

    /// What it wants to know.
    pub fn goal(&self) -> &Knowledge<W> {
        &self.goal
    }

    /// The fact that what it knows implies what it wants to know.
    pub fn insight(&self) -> Fact<W> {
        implies(&self.knowledge, &self.goal)
    }

    /// The fact that it knows that `fact` holds.
    #[track_caller]
    pub fn knows(&self, fact: &Fact<W>) -> Fact<W> {
        implies(&self.knowledge, &is_true(fact))
    }

    /// The fact that it knows the value of `fact`.
    #[track_caller]
    pub fn knows_value<T: Eq + Hash>(&self, fact: &Fact<W, T>) -> Fact<W> {
        implies(&self.knowledge, &about(fact))
    }

    #[track_caller]
    fn learn(&mut self, news: &Knowledge<W>) {
        self.knowledge = self.knowledge.and(news);
    }
}

/// Some agents, numbered from 0, and all that they have been told. Each knows the whole model but
/// for which world is the true one. A number that is no agent's is a panic.
pub struct Model<W> {
    agents: Vec<Agent<W>>,
    /// The worlds that no public announcement has ruled out.
    possible: Fact<W>,
}

impl<W> Model<W> {
    /// These agents, before any announcement.
    #[track_caller]
    pub fn new(worlds: &Worlds<W>, agents: impl IntoIterator<Item = Agent<W>>) -> Self {
        let agents: Vec<Agent<W>> = agents.into_iter().collect();
        agents.iter().for_each(|agent| worlds.assert_same(agent.knowledge.worlds()));
        Self { agents, possible: worlds.fact(|_| true) }
    }

    /// The agent with that number, as it is now.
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

    /// Those of them in which `fact` holds. A fact also has a value in each world that is ruled out,
    /// where an agent who holds nothing possible "knows" everything.
    #[track_caller]
    pub fn worlds_where<'f>(&'f self, fact: &'f Fact<W>) -> impl Iterator<Item = &'f W> {
        let worlds = self.possible.iter().zip(fact.over(&self.possible.worlds));
        worlds.filter_map(|((world, &is_possible), &holds)| (is_possible && holds).then_some(world))
    }

    /// Tells everyone, in front of everyone: [`is_true`] that a fact holds, or [`about`] its value.
    #[track_caller]
    pub fn announce(&mut self, news: &Knowledge<W>) {
        self.possible = self.possible.and(&news.open);
        self.agents.iter_mut().for_each(|agent| agent.learn(news));
    }

    /// Tells only the agents in `group`. The others see that they are told, but not what: for all
    /// they know, the group has heard that a fact is false and not that it is true.
    #[track_caller]
    pub fn announce_to(&mut self, group: impl IntoIterator<Item = usize>, news: &Knowledge<W>) {
        let classes = Fact::new(news.worlds(), news.classes.iter().copied());
        let heard = about(&classes.zip_with(&news.open, |&class, &is_open| (class, is_open)));
        group.into_iter().for_each(|number| self.agents[number].learn(&heard));
    }

    /// The fact that it is [`common`] knowledge in `group` that they have `goal`.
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

    /// Each agent's [insight](Agent::insight).
    pub fn votes(&self) -> Fact<W, Vec<bool>> {
        self.possible.worlds.list(self.agents.iter().map(Agent::insight))
    }

    /// All vote at once, and everyone learns the votes. Returns them.
    pub fn round(&mut self) -> Fact<W, Vec<bool>> {
        let votes = self.votes();
        self.announce(&about(&votes));
        votes
    }

    /// The votes of each round if `world` is the true one, up to the first round that tells nobody
    /// anything. Every later one would repeat that.
    ///
    /// # Errors
    /// If it is not one of the worlds, or a public announcement has ruled it out.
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

/// The rounds of a [`Model`] in one world. Each item has a vote for each agent.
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
        // Votes that everyone could foresee may still teach what the others could not.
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
