//! The top of the game's tree: what is proved of it, and which questions are still open.
//!
//! A position that has been split is settled by a *joint*: a lemma of one step, which cites those about its
//! options. Nothing here searches, and nothing is trusted, since the checker reads every joint.

mod joint;
mod nimbers;
mod scores;

use std::rc::Rc;

use hashbrown::HashMap;
use joint::Joint;
use strategic_core::Key;
use strategic_proof::check::follow;
use strategic_proof::format::{Citation, Digest, Header, Leg, Route};
use strategic_proof::packed;

use super::folder::Folder;
use super::job::{self, Question};
use crate::{AnyGame, AnyPosition, Error, ErrorKind, Form, Game, ProofOptions, Result, save};

/// A position with more moves is not split. The checker's budget allows so many for each step of a route.
const MAX_MOVES: usize = 1024;
/// A question is not asked if it is less likely than this to be needed.
const MIN_CHANCE: f64 = 1.0 / 256.0;
/// The class of the start, which is merged with no other.
const ROOT: usize = 0;

/// A question about a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Goal {
    pub(super) class: usize,
    pub(super) question: Question,
}

/// Positions that the checker takes for the same.
struct Class {
    at: AnyPosition,
    route: Route,
    weight: u32,
    facts: Vec<Citation>,
    shape: Shape,
}

#[derive(PartialEq, Eq, Hash)]
enum Name {
    Key(Vec<u64>),
    Position(AnyPosition),
}

#[derive(Clone)]
enum Shape {
    Unsplit,
    /// It cannot be split.
    Whole,
    /// It has these parts, the heaviest last.
    Sum(Rc<[usize]>),
    /// It has these options, the likeliest to settle a question first.
    Options(Rc<[Choice]>),
}

struct Choice {
    label: String,
    points: i64,
    /// What it leaves, the heaviest last. In a graph that is one position.
    parts: Vec<usize>,
}

pub(super) struct Plan<'p> {
    game: &'p AnyGame,
    form: Form,
    /// In the `nimbers` form, what is asked of the start.
    question: Question,
    is_outcome_only: bool,
    classes: Vec<Class>,
    numbers: HashMap<Name, usize>,
    /// The rest is for one look at the tree: how likely each question met is to be needed, the classes on the way
    /// to the present one, and the joints that can now be written.
    chances: HashMap<Goal, f64>,
    path: Vec<usize>,
    joints: Vec<(usize, Joint)>,
    cyclic: Vec<usize>,
}

/// The chance that none of so many more options will settle a question, when so many have failed to. It is
/// Laplace's rule of succession.
fn chance_of_failing(more: usize, failed: usize) -> f64 {
    (failed + 1) as f64 / (failed + 1 + more) as f64
}

impl<'p> Plan<'p> {
    pub(super) fn new(game: &'p AnyGame, options: &ProofOptions) -> Result<Self> {
        let refusal =
            |cause: &str| Error::new(ErrorKind::Input, cause).with_help("use `strategic prove`");
        if game.is_puzzle() {
            return Err(refusal("the proof of a puzzle cannot be split into lemmas"));
        }
        let has_nimbers = game.impartial() || options.whether_nimber.is_some();
        let form = options.form.unwrap_or(if has_nimbers { Form::Nimbers } else { Form::Graph });
        if options.nth.is_some() || options.smallest || !matches!(form, Form::Nimbers | Form::Graph)
        {
            return Err(refusal(
                "only a proof in the `nimbers` or the `graph` form can be split into lemmas",
            ));
        }
        if form == Form::Nimbers && !game.impartial() {
            let cause = "this game has no nimber: only an impartial game in normal play has one";
            return Err(Error::new(ErrorKind::Input, cause).with_help("use the graph form"));
        }
        let question = match options.whether_nimber {
            Some(_) if form == Form::Graph => {
                let cause = "a graph holds a strategy, which proves no claim about a nimber";
                return Err(Error::new(ErrorKind::Input, cause).with_help("use the nimbers form"));
            }
            Some(nimber) => Question::Is(nimber),
            None if options.outcome_only && options.form.is_none() => Question::Is(0),
            None => Question::Nimber,
        };
        let is_outcome_only = options.outcome_only || !game.has_scores();
        let root = Class {
            at: game.start(),
            route: Route::new(),
            weight: 0,
            facts: Vec::new(),
            shape: Shape::Unsplit,
        };
        let (numbers, chances, path, joints, cyclic) = Default::default();
        let mut plan = Self {
            game,
            form,
            question,
            is_outcome_only,
            classes: vec![root],
            numbers,
            chances,
            path,
            joints,
            cyclic,
        };
        if plan.split(ROOT)? {
            Ok(plan)
        } else {
            Err(refusal(&format!(
                "the start has over {MAX_MOVES} moves or parts, which is the limit for a cluster"
            )))
        }
    }

    pub(super) fn route(&self, class: usize) -> &Route {
        &self.classes[class].route
    }

    /// All the lemmas that it knows.
    pub(super) fn lemmas(&self) -> impl Iterator<Item = Digest> {
        self.classes.iter().flat_map(|class| &class.facts).map(|fact| fact.digest)
    }

    pub(super) fn learn(&mut self, class: usize, fact: Citation) {
        self.classes[class].facts.push(fact);
    }

    /// Learns a lemma from an earlier run, and splits again what was split on the way to it.
    pub(super) fn recall(
        &mut self,
        digest: Digest,
        Header { parts, about, claim, form, .. }: Header,
    ) -> Result<()> {
        let revision = if self.form == Form::Nimbers { self.game.parts_revision() } else { 1 };
        let Some(route) = about.filter(|_| (form, parts) == (self.form, revision)) else {
            return Ok(());
        };
        for length in 1..=route.len() {
            let way = &route[..length];
            if form == Form::Graph || matches!(way[length - 1], Leg::Part(_)) {
                let class = self.class(follow(self.game, way, parts)?, way.to_vec());
                if length < route.len() {
                    self.split(class)?;
                } else {
                    self.learn(class, Citation { route: route.clone(), claim, digest });
                }
            }
        }
        Ok(())
    }

    /// The class of a position, which is made if there is none. A graph rests on the moves alone, and so has no keys.
    fn class(&mut self, at: AnyPosition, route: Route) -> usize {
        let mut key = Key::new();
        let has_key = self.form == Form::Nimbers && self.game.canonical(&at, &mut key);
        let name =
            if has_key { Name::Key(key.words().to_vec()) } else { Name::Position(at.clone()) };
        *self.numbers.entry(name).or_insert_with(|| {
            self.classes.push(Class {
                weight: self.game.weight(&at),
                at,
                route,
                facts: Vec::new(),
                shape: Shape::Unsplit,
            });
            self.classes.len() - 1
        })
    }

    /// From now on, questions about the class are put to its options. Says whether that can be done.
    pub(super) fn split(&mut self, class: usize) -> Result<bool> {
        if matches!(self.classes[class].shape, Shape::Unsplit) {
            self.classes[class].shape = if self.form == Form::Nimbers {
                self.shape_by_parts(class)
            } else {
                self.shape_by_moves(class)?
            };
            strategic_core::game::check_fault(self.game)?;
        }
        Ok(!matches!(self.classes[class].shape, Shape::Whole))
    }

    /// Writes every joint that can be written. Gives the questions that are then open, the likeliest to be needed
    /// first, or `None` once the proof itself is written. If none is open, some lemma or some hook is wrong.
    pub(super) fn wanted(&mut self, folder: &Folder) -> Result<Option<Vec<(Goal, f64)>>> {
        loop {
            self.chances.clear();
            match self.form {
                Form::Nimbers => self.pursue(Goal { class: ROOT, question: self.question }, 1.0),
                _ => self.pursue_value()?,
            }
            if self.joints.is_empty() && self.cyclic.is_empty() {
                break;
            }
            self.cyclic.drain(..).for_each(|class| self.classes[class].shape = Shape::Whole);
            for (class, joint) in std::mem::take(&mut self.joints) {
                let route = self.route(class).clone();
                if class == ROOT {
                    let header = job::header(self.game, None, joint.claim);
                    return save(&folder.draft, |file| joint.write(header, file)).map(|()| None);
                }
                let (claim, mut lemma) = (joint.claim, Vec::new());
                packed(&mut lemma, |file| {
                    joint.write(job::header(self.game, Some(route.clone()), claim), file)
                })?;
                self.learn(class, Citation { route, claim, digest: folder.save(&lemma)? });
            }
        }
        let is_leaf =
            |goal: &Goal| matches!(self.classes[goal.class].shape, Shape::Unsplit | Shape::Whole);
        let mut wanted = Vec::from_iter(self.chances.drain().filter(|it| is_leaf(&it.0)));
        wanted.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(Some(wanted))
    }

    /// A lemma that answers the question. One that gives a nimber comes first.
    fn answer(&self, Goal { class, question }: Goal) -> Option<&Citation> {
        let facts = || self.classes[class].facts.iter();
        let among = |question: Question| facts().find(|fact| question.is_answered_by(fact.claim));
        among(Question::Nimber).or_else(|| among(question))
    }

    /// Notes that an open question is so likely to be needed, and if its class is split, goes on to its options.
    fn pursue(&mut self, goal: Goal, chance: f64) {
        let before = self.chances.get(&goal).copied();
        if chance < MIN_CHANCE || self.answer(goal).is_some() {
            return;
        }
        if self.path.contains(&goal.class) {
            // A cycle has no joint, but the search of a position on it has an answer.
            return self.cyclic.push(goal.class);
        }
        // A slightly better chance is not worth going through the options again.
        if before.is_some_and(|before| chance < before * 1.25)
            || self.joints.iter().any(|it| it.0 == goal.class)
        {
            return;
        }
        self.chances.insert(goal, chance);
        self.path.push(goal.class);
        let joint = match (self.classes[goal.class].shape.clone(), goal.question) {
            (Shape::Unsplit | Shape::Whole, _) => None,
            (Shape::Options(choices), Question::Reaches(least)) => {
                self.pursue_bound(&choices, least, chance)
            }
            (Shape::Options(choices), question) => self.pursue_mex(&choices, question, chance),
            (Shape::Sum(parts), question) => self.pursue_parts(&parts, question, chance),
        };
        self.path.pop();
        self.joints.extend(joint.map(|joint| (goal.class, joint)));
    }
}
