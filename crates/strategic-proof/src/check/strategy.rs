//! Checks one strategy, in the `tree` or the `graph` form.
//!
//! Invariant: `path` holds the positions of one play from the start, each reached by a legal move
//! from the one before. A position leaves it only once S has been given one move there, or P all
//! of them, or the game has ended well enough for S. So by induction S gets at least `least` from
//! every position that has left, and the last to leave is the start. A `See` may lean on a node
//! that has left. It may lean on one still on the path only if endless play, which scores 0, is
//! good enough.

use hashbrown::HashMap;
use strategic_core::game::{end_score, spelling};
use strategic_core::text::clipped;
use strategic_core::{Error, Game, Place, Player, Result, Score};

use super::{Budget, Observer, Rejection};
use crate::format::{Link, Mover, Reader, Record};

/// A position on the path.
struct Frame<G: Game> {
    position: G::Position,
    to_move: Mover,
    duty: Duty<G::Move>,
    /// Its number in the `graph` form.
    node: Option<u64>,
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
    /// Nothing: it is shown at another node.
    Elsewhere,
}

struct Node<P> {
    position: P,
    to_move: Mover,
    on_path: bool,
}

struct Check<'c, G: Game> {
    game: &'c G,
    least: Score,
    budget: &'c mut Budget,
    path: Vec<Frame<G>>,
    nodes: HashMap<u64, Node<G::Position>>,
    replies_due: usize,
}

/// Checks that the reader's present list is a strategy by which `owner` gets at least `least`.
pub(super) fn check<G: Game>(
    game: &G,
    start: &G::Position,
    owner: Player,
    least: Score,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
    observer: &mut dyn Observer<G::Position>,
) -> Result<()> {
    let mut check =
        Check { game, least, budget, path: Vec::new(), nodes: HashMap::new(), replies_due: 0 };
    let place = reader.place();
    let start = check.enter(
        start.clone(),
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
        let entered = check.replay(&record).and_then(|reached| {
            observer.record(owner, &record, &reached);
            check.enter(reached, record.mover.other(), record.link, record.label, &place)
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

    /// Makes a record's move from the end of the path, and strikes it off what is due there.
    fn replay(&mut self, record: &Record) -> Result<G::Position> {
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
        Ok(reached)
    }

    /// Puts a position on the path, with what is due there.
    fn enter(
        &mut self,
        position: G::Position,
        to_move: Mover,
        link: Option<Link>,
        label: String,
        place: &Place,
    ) -> Result<()> {
        let mut node = None;
        if let Some(Link::Node(number)) = link {
            let new = Node { position: position.clone(), to_move, on_path: true };
            if self.nodes.insert(number, new).is_some() {
                return Err(Rejection::RepeatedNode(number).into());
            }
            node = Some(number);
        }
        let duty = match (link, to_move) {
            (Some(Link::See(number)), _) => self.see(number, &position, to_move)?,
            (_, Mover::S) => Duty::Move,
            (_, Mover::P) => Duty::Replies(self.replies(&position)?),
        };
        let place = (place.line(), place.column());
        self.path.push(Frame { position, to_move, duty, node, label, place });
        Ok(())
    }

    fn see(
        &self,
        number: u64,
        position: &G::Position,
        to_move: Mover,
    ) -> Result<Duty<G::Move>, Rejection> {
        let node = self.nodes.get(&number).ok_or(Rejection::UnknownNode(number))?;
        if node.position != *position || node.to_move != to_move {
            return Err(Rejection::OtherNode(number));
        }
        if node.on_path && self.least > Score::DRAW {
            return Err(Rejection::Cycle { node: number, least: self.least });
        }
        Ok(Duty::Elsewhere)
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
            if let Some(node) = frame.node.and_then(|number| self.nodes.get_mut(&number)) {
                node.on_path = false;
            }
            self.path.pop();
        }
        Ok(())
    }

    fn settled(&self, frame: &Frame<G>) -> Result<()> {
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
        if score >= self.least {
            Ok(())
        } else {
            Err(Rejection::BadEnd { score, least: self.least }.into())
        }
    }
}
