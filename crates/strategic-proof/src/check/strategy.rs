//! Checks one strategy, in the `tree` or the `graph` form.
//!
//! Invariant: `path` holds the positions of one play from the start, each reached by a legal move
//! from the one before. Each has a bound, and the bound plus what S gains by that move is at least the
//! bound before. A position leaves the path only once S has been given one move there, or P all of
//! them, or the game has ended well enough for S. So by induction S gets its bound from every position
//! that has left, and the last to leave is the start.
//!
//! A `See` may lean on any node whose bound is enough. If the node is *open*, which is to say that play
//! can get from it back to the path, the `See` closes a cycle. No move on a cycle may have points.
//! Endless play then adds 0, so that node's bound must be at most 0. The open nodes are those of the
//! unfinished components in Tarjan's algorithm.

use hashbrown::HashMap;
use strategic_core::game::{end_score, move_points, spelling};
use strategic_core::text::clipped;
use strategic_core::{Error, Game, Place, Player, Result, Score};

use super::{Budget, Observer, Premises, Rejection};
use crate::format::{Claim, Link, Mover, Reader, Record};

/// A position on the path.
struct Frame<G: Game> {
    position: G::Position,
    to_move: Mover,
    duty: Duty<G::Move>,
    /// The least that S gets from here on.
    bound: i128,
    /// Whether the move that reached it has points.
    has_points: bool,
    /// How many nodes were open before it, and the first of those that play can get back to. Only if
    /// there is one is the move that reached it on a cycle.
    open_before: usize,
    returns_to: usize,
    /// The move that reached it, and that record's line and column.
    label: String,
    place: (u64, u64),
}

/// What is still to be shown at a position.
enum Duty<M> {
    /// One move of S's.
    Move,
    /// These replies of P's, each with its rank among the moves.
    Replies(HashMap<String, (usize, M)>),
    /// Nothing: S has moved.
    Moved,
    /// Nothing: it is shown at another node, or by a lemma.
    Elsewhere,
}

struct Node<P> {
    position: P,
    to_move: Mover,
    bound: i128,
    /// Its place among the open nodes, while it is one.
    open: Option<usize>,
}

struct Check<'c, G: Game> {
    game: &'c G,
    lemmas: &'c [(G::Position, Claim)],
    least: Score,
    allows_points: bool,
    budget: &'c mut Budget,
    path: Vec<Frame<G>>,
    nodes: HashMap<u64, Node<G::Position>>,
    /// The numbers of the open nodes, in the order of the file.
    open: Vec<u64>,
    replies_due: usize,
}

/// Checks that the reader's present list is a strategy by which `owner` gets at least `least`.
pub(super) fn check<G: Game>(
    game: &G,
    Premises { start, lemmas }: &Premises<G::Position>,
    owner: Player,
    least: Score,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
    observer: &mut dyn Observer<G::Position>,
) -> Result<()> {
    let ((path, nodes, open), allows_points) = (Default::default(), reader.allows_points());
    let mut check =
        Check { game, lemmas, least, allows_points, budget, path, nodes, open, replies_due: 0 };
    let place = reader.place();
    let start = check.enter(
        start.clone(),
        Score::DRAW,
        Mover::starting(owner),
        Some(Link::Node(0)),
        String::new(),
        &place,
    );
    start.map_err(|error| check.locate(error, place))?;
    while let Some((record, place)) = reader.record()? {
        check.budget.read_record()?;
        if !(1..=check.path.len()).contains(&record.depth) {
            let reason = Rejection::Depth { found: record.depth, deepest: check.path.len() };
            return Err(check.locate(reason.into(), place));
        }
        check.leave_until(record.depth)?;
        let entered = check.replay(&record).and_then(|(reached, gain)| {
            observer.record(owner, &record, &reached, gain);
            check.enter(reached, gain, record.mover.other(), record.link, record.label, &place)
        });
        entered.map_err(|error| check.locate(error, place))?;
    }
    check.leave_until(0)
}

impl<G: Game> Check<'_, G> {
    /// Adds the place, and the play that leads there.
    fn locate(&self, error: Error, place: Place) -> Error {
        error.at(place).after_play(self.path.iter().skip(1).map(|frame| frame.label.clone()))
    }

    /// Makes a record's move from the end of the path, and strikes it off what is due there. Returns
    /// the position that it reaches, and what S gains by it.
    fn replay(&mut self, record: &Record) -> Result<(G::Position, Score)> {
        let from = self.path.last_mut().expect("depths start at 1");
        if record.mover != from.to_move {
            return Err(Rejection::OutOfTurn(from.to_move).into());
        }
        let label = || clipped(&record.label).into_owned();
        let mut find = || {
            self.budget
                .draw(self.game.moves(&from.position), |moves| spelling::find(moves, &record.label))
        };
        let mv = match &mut from.duty {
            Duty::Move => {
                from.duty = Duty::Moved;
                find()?.ok_or_else(|| Rejection::IllegalMove(label()))?
            }
            Duty::Replies(due) => match due.remove(&record.label) {
                Some((_, mv)) => {
                    self.replies_due -= 1;
                    mv
                }
                None if find()?.is_some() => return Err(Rejection::RepeatedReply(label()).into()),
                None => return Err(Rejection::IllegalMove(label()).into()),
            },
            Duty::Moved => return Err(Rejection::SecondMove(label()).into()),
            Duty::Elsewhere => return Err(Rejection::MoveAfterSee.into()),
        };
        let reached = self.game.play(&from.position, &mv);
        if let Some(written) = &record.position {
            let shown = self.game.show(&reached).ok_or(Rejection::NoPositionText)?;
            if shown != *written {
                let (written, reached) =
                    (clipped(written).into_owned(), clipped(&shown).into_owned());
                return Err(Rejection::WrongPosition { written, reached }.into());
            }
        }
        let points = move_points(self.game, &from.position, &mv)?;
        if points != Score::DRAW && !self.allows_points {
            return Err(Rejection::NeedsPoints.into());
        }
        Ok((reached, if record.mover == Mover::S { points } else { -points }))
    }

    /// Puts a position on the path, with what is due there.
    fn enter(
        &mut self,
        position: G::Position,
        gain: Score,
        to_move: Mover,
        link: Option<Link>,
        label: String,
        place: &Place,
    ) -> Result<()> {
        let before = self.path.last().map_or(self.least.get().into(), |frame| frame.bound);
        let (least, open_before) = (before - i128::from(gain.get()), self.open.len());
        let (bound, open) = match link {
            Some(Link::See(number)) => self.see(number, &position, to_move)?,
            Some(Link::Lemma(number)) => (self.lemma(number, &position, to_move, least)?, None),
            Some(Link::Bound(_, bound)) => (bound.into(), None),
            Some(Link::Node(_)) | None => (least, None),
        };
        if let Some(Link::See(node) | Link::Bound(node, _)) = link.filter(|_| bound < least) {
            return Err(Rejection::LowBound { node, bound, least }.into());
        }
        if let Some(number) = link.and_then(Link::new_node) {
            let new = Node { position: position.clone(), to_move, bound, open: Some(open_before) };
            if self.nodes.insert(number, new).is_some() {
                return Err(Rejection::RepeatedNode(number).into());
            }
            self.open.push(number);
        }
        let duty = match (link, to_move) {
            (Some(Link::See(_) | Link::Lemma(_)), _) => Duty::Elsewhere,
            (_, Mover::S) => Duty::Move,
            (_, Mover::P) => Duty::Replies(self.replies(&position)?),
        };
        self.path.push(Frame {
            position,
            to_move,
            duty,
            bound,
            has_points: gain != Score::DRAW,
            open_before,
            returns_to: open.unwrap_or(open_before),
            label,
            place: (place.line(), place.column()),
        });
        Ok(())
    }

    /// The node's bound, and its place if it is open.
    fn see(
        &self,
        number: u64,
        position: &G::Position,
        to_move: Mover,
    ) -> Result<(i128, Option<usize>), Rejection> {
        let node = self.nodes.get(&number).ok_or(Rejection::UnknownNode(number))?;
        if node.position != *position || node.to_move != to_move {
            return Err(Rejection::OtherNode(number));
        }
        if node.open.is_some() && node.bound > 0 {
            return Err(Rejection::Cycle { node: number, least: node.bound });
        }
        Ok((node.bound, node.open))
    }

    /// What a lemma gets S, if that is enough. Play never comes back from a lemma, so it closes no cycle.
    fn lemma(
        &self,
        lemma: usize,
        position: &G::Position,
        to_move: Mover,
        least: i128,
    ) -> Result<i128, Rejection> {
        let (about, claim) = self.lemmas.get(lemma).ok_or(Rejection::UnknownLemma(lemma))?;
        let bound = match (*claim, to_move) {
            (Claim::AtLeast(value), Mover::S) if about == position => value.get().into(),
            (Claim::AtMost(value), Mover::P) if about == position => (-value).get().into(),
            _ => return Err(Rejection::OtherLemma(lemma)),
        };
        if bound >= least { Ok(bound) } else { Err(Rejection::WeakLemma { lemma, bound, least }) }
    }

    fn replies(&mut self, position: &G::Position) -> Result<HashMap<String, (usize, G::Move)>> {
        // Counted before they are spelled, so that a huge heap is refused before it fills memory.
        self.replies_due += self.budget.draw(self.game.moves(position), |moves| moves.count())?;
        self.budget.hold(self.replies_due)?;
        let spelled = spelling::spell_all(self.game.moves(position)).enumerate();
        spelled
            .map(|(rank, (label, mv))| self.budget.go_on().map(|()| (label, (rank, mv))))
            .collect()
    }

    /// Takes positions off the path, if nothing is due there, until `length` are left.
    fn leave_until(&mut self, length: usize) -> Result<()> {
        while let Some(frame) = self.path.get(length..).and_then(<[_]>::last) {
            let (line, column) = frame.place;
            self.settled(frame).map_err(|error| self.locate(error, Place::new(line, column)))?;
            let Frame { open_before, returns_to, .. } = *frame;
            self.path.pop();
            match self.path.last_mut().filter(|_| returns_to < open_before) {
                Some(parent) => parent.returns_to = parent.returns_to.min(returns_to),
                None => self.open.drain(open_before..).for_each(|number| {
                    self.nodes.entry(number).and_modify(|node| node.open = None);
                }),
            }
        }
        Ok(())
    }

    fn settled(&self, frame: &Frame<G>) -> Result<()> {
        if frame.has_points && frame.returns_to < frame.open_before {
            return Err(Rejection::PointsOnCycle.into());
        }
        let is_over = || self.game.moves(&frame.position).next().is_none();
        let score = match &frame.duty {
            Duty::Moved | Duty::Elsewhere => return Ok(()),
            Duty::Move if is_over() => end_score(self.game, &frame.position)?,
            Duty::Move => return Err(Rejection::MissingMove.into()),
            Duty::Replies(due) => match due.iter().min_by_key(|(_, (rank, _))| rank) {
                Some((label, _)) => {
                    return Err(Rejection::MissingReply(clipped(label).into_owned()).into());
                }
                None if is_over() => -end_score(self.game, &frame.position)?,
                None => return Ok(()),
            },
        };
        if i128::from(score.get()) >= frame.bound {
            Ok(())
        } else {
            Err(Rejection::BadEnd { score, least: frame.bound }.into())
        }
    }
}
