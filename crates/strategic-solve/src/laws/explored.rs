//! Some of a game's positions, solved from its moves and scores alone.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::game::{plus_points, spelling};
use strategic_core::{Game, Result, Score, Watchdog};

use crate::meter::watched;

/// A position with more moves than this is left unsolved.
pub(super) const MAX_WIDTH: usize = 10_000;

/// What is true of a position all of whose plays have been followed to their ends.
#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub(super) value: Score,
    pub(super) nimber: usize,
    /// The length of its longest play.
    pub(super) height: usize,
    /// Equal for just those positions whose trees are isomorphic, scores and points included.
    pub(super) shape: usize,
}

pub(super) struct Entry<G: Game> {
    pub(super) position: G::Position,
    /// The entry that it was first reached from, and the rank of that move. A part may have none.
    parent: Option<(usize, usize)>,
    /// `None` until its moves are listed, and if they are too many.
    pub(super) children: Option<Vec<usize>>,
    /// Those of its moves.
    pub(super) points: Vec<Score>,
    pub(super) truth: Option<Truth>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    OnPath,
    /// Solved, or else it leads to a cycle or to a position that is too wide.
    Done,
}

/// A position's score if it is an end, and the shape and points of each move, in ascending order.
type Shape = (Option<Score>, Vec<(usize, Score)>);

pub(super) struct Explored<'g, G: Game> {
    pub(super) game: &'g G,
    pub(super) watchdog: Watchdog,
    pub(super) entries: Vec<Entry<G>>,
    numbers: HashMap<G::Position, usize>,
    shapes: HashMap<Shape, usize>,
    /// How many more moves may be made.
    pub(super) budget_left: usize,
    /// An entry that leads back to itself.
    pub(super) cycle: Option<usize>,
}

impl<'g, G: Game> Explored<'g, G> {
    pub(super) fn new(game: &'g G, watchdog: Watchdog) -> Self {
        let (entries, numbers, shapes, budget_left, cycle) = Default::default();
        let mut explored = Self { game, watchdog, entries, numbers, shapes, budget_left, cycle };
        explored.number(game.start(), None);
        explored
    }

    pub(super) fn number(
        &mut self,
        position: G::Position,
        parent: Option<(usize, usize)>,
    ) -> usize {
        *self.numbers.entry(position).or_insert_with_key(|position| {
            let (position, state, points) = (position.clone(), State::Waiting, Vec::new());
            self.entries.push(Entry {
                position,
                parent,
                children: None,
                points,
                truth: None,
                state,
            });
            self.entries.len() - 1
        })
    }

    /// An entry's children, which are listed now if there is budget left.
    pub(super) fn children(&mut self, entry: usize) -> Result<Option<&[usize]>> {
        if self.entries[entry].children.is_none() && self.budget_left > 0 {
            self.watchdog.check()?;
            let (game, at) = (self.game, self.entries[entry].position.clone());
            let moves = game.moves(&at).take(MAX_WIDTH + 1).collect_vec();
            self.budget_left = self.budget_left.saturating_sub(moves.len() + 1);
            if moves.len() > MAX_WIDTH {
                self.entries[entry].state = State::Done;
                return Ok(None);
            }
            let watchdog = self.watchdog.clone();
            let child = |(rank, mv)| self.number(game.play(&at, mv), Some((entry, rank)));
            let children =
                watched(moves.iter().enumerate(), &watchdog).map_ok(child).try_collect()?;
            self.entries[entry].children = Some(children);
            self.entries[entry].points = moves.iter().map(|mv| game.points(&at, mv)).collect();
        }
        Ok(self.entries[entry].children.as_deref())
    }

    /// Solves what lies below an entry, depth first, until the budget runs out.
    pub(super) fn solve(&mut self, root: usize) -> Result<Option<Truth>> {
        let mut path =
            Vec::from_iter((self.entries[root].state == State::Waiting).then_some((root, 0)));
        while let Some(&(entry, next)) = path.last() {
            let child = self.children(entry)?.map(|children| children.get(next).copied());
            match child {
                None if self.entries[entry].state != State::Done => break,
                None | Some(None) => {
                    self.settle(entry)?;
                    path.pop();
                }
                Some(Some(child)) => {
                    self.entries[entry].state = State::OnPath;
                    *path.last_mut().expect("it has this entry") = (entry, next + 1);
                    match self.entries[child].state {
                        State::Waiting => path.push((child, 0)),
                        State::OnPath => self.cycle = self.cycle.or(Some(child)),
                        State::Done => {}
                    }
                }
            }
        }
        path.into_iter().for_each(|(entry, _)| self.entries[entry].state = State::Waiting);
        Ok(self.entries[root].truth)
    }

    /// What each move of a solved entry gets its maker.
    pub(super) fn worths(&self, entry: usize) -> Result<Vec<Score>> {
        let Entry { children, points, .. } = &self.entries[entry];
        let replies = children.iter().flatten().filter_map(|&child| self.entries[child].truth);
        replies.zip(points).map(|(reply, &points)| plus_points(-reply.value, points)).collect()
    }

    fn settle(&mut self, entry: usize) -> Result<()> {
        self.entries[entry].state = State::Done;
        let Entry { position, children, points, .. } = &self.entries[entry];
        let truth = |&child: &usize| self.entries[child].truth;
        let below = children.as_ref().and_then(|all| all.iter().map(truth).collect());
        let Some(below): Option<Vec<Truth>> = below else { return Ok(()) };
        let end = below.is_empty().then(|| self.game.score(position));
        let nimbers = below.iter().map(|truth| truth.nimber).sorted();
        let shapes = below.iter().map(|truth| truth.shape).zip(points.iter().copied());
        let (shapes, fresh) = (shapes.sorted().collect(), self.shapes.len());
        self.entries[entry].truth = Some(Truth {
            value: self.worths(entry)?.into_iter().max().or(end).unwrap_or(Score::LOSS),
            nimber: nimbers.fold(0, |mex, nimber| mex + usize::from(nimber == mex)),
            height: below.iter().map(|truth| truth.height + 1).max().unwrap_or(0),
            shape: *self.shapes.entry((end, shapes)).or_insert(fresh),
        });
        Ok(())
    }

    /// The labels of some moves from the start to an entry, if any are known.
    pub(super) fn play_to(&self, entry: usize) -> Option<Vec<String>> {
        let steps = std::iter::successors(self.entries[entry].parent, |&(parent, _)| {
            self.entries[parent].parent
        });
        let steps = steps.collect_vec();
        let label = |&(parent, rank): &(usize, usize)| {
            let moves = spelling::spell_all(self.game.moves(&self.entries[parent].position));
            moves.map(|(label, _)| label).nth(rank)
        };
        let is_from_start = steps.last().map_or(entry, |&(first, _)| first) == 0;
        is_from_start.then(|| steps.iter().rev().map(label).collect()).flatten()
    }
}
