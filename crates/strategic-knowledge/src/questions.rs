//! From knowledge to a puzzle: which facts to ask about, in order to come to know something.

use std::fmt::{self, Display};
use std::hash::Hash;
use std::sync::Arc;

use itertools::Itertools;
use strategic_core::hidden::{HiddenGame, Known, Next};

use crate::{Fact, Knowledge};

/// Someone who wants some knowledge, and may ask for the value of one fact in each round.
///
/// It is a [`HiddenGame`] whose states are the numbers of the worlds. Its actions are the questions' names, and its
/// observations are the facts' values as text.
pub struct Questions<W> {
    goal: Knowledge<W>,
    /// The most worlds that may still be possible once the goal is reached, and whether any one of them will do.
    largest: usize,
    is_all_open: bool,
    questions: Vec<Question>,
}

/// One of the [`Questions`]. It displays as its name.
#[derive(Clone)]
pub struct Question {
    number: usize,
    name: Arc<str>,
    /// Each world's answer.
    answers: Arc<[Arc<str>]>,
}

impl Question {
    /// How many questions were added before it.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl<W> Questions<W> {
    /// Wants this knowledge, such as [`about`](crate::about) some fact, and has no question yet.
    pub fn new(goal: &Knowledge<W>) -> Self {
        let open =
            goal.classes.iter().zip(goal.open.values.iter()).filter(|(_, is_open)| **is_open);
        let largest = open.map(|(class, _)| class).counts().into_values().max().unwrap_or(0);
        let is_all_open = !goal.open.values.contains(&false);
        Self { goal: goal.clone(), largest, is_all_open, questions: Vec::new() }
    }

    /// Allows one more question. Values that display alike are the same answer.
    #[must_use]
    #[track_caller]
    pub fn ask<T: Display>(mut self, name: impl Display, fact: &Fact<W, T>) -> Self {
        let mut texts = hashbrown::HashSet::<Arc<str>>::new();
        let values = fact.over(self.goal.worlds()).iter();
        let answers =
            values.map(|value| Arc::clone(texts.get_or_insert(value.to_string().into()))).collect();
        self.questions.push(Question {
            number: self.questions.len(),
            name: name.to_string().into(),
            answers,
        });
        self
    }
}

impl<W: fmt::Debug + Send + Sync + 'static> HiddenGame for Questions<W> {
    type State = usize;
    type Action = Question;
    type Observation = Arc<str>;

    fn states(&self) -> impl Iterator<Item = usize> {
        0..self.goal.worlds().len()
    }

    fn actions(&self, _: &Known<usize>) -> impl Iterator<Item = Question> {
        self.questions.iter().cloned()
    }

    fn step(
        &self,
        &world: &usize,
        question: &Question,
    ) -> impl IntoIterator<Item = Next<Arc<str>, usize>> {
        Next::Seen(Arc::clone(&question.answers[world]), world)
    }

    /// It reads the worlds only where their number does not settle it, so that the counting bound applies.
    fn done(&self, known: &Known<usize>) -> bool {
        let class = |&world: &usize| self.goal.open.values[world].then(|| self.goal.classes[world]);
        let is_settled =
            || matches!(known.states().iter().map(class).all_equal_value(), Ok(Some(_)));
        known.len() <= self.largest && (known.len() == 1 && self.is_all_open || is_settled())
    }

    fn name(&self) -> String {
        "questions".to_owned()
    }

    fn show(&self, &world: &usize) -> Option<String> {
        self.goal.worlds().iter().nth(world).map(|world| format!("{world:?}"))
    }

    fn is_monotone(&self) -> bool {
        true
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Question {}

impl Hash for Question {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Question").field(&self.name).finish()
    }
}

impl<W> fmt::Debug for Questions<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.questions).finish()
    }
}
