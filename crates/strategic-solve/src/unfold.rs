//! A game as a [`Strategic`] program, with S's losing moves left out.
//!
//! Invariant: every position in the tree is one from which S still gets its goal. So every node
//! has a strategy, and says so: no fold walks into a dead end, or searches ahead for one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use strategic_core::game::{check_fault, move_points, plus_points, spelling};
use strategic_core::tree::{
    Forest, Recur, defer, each_of, either_of, fail, logged, pure, recursive, stop, viable,
};
use strategic_core::{Count, Game, Player, Result, Score, Strategic};

use crate::limits::{MAX_BRANCHES, check_every_play};
use crate::meter::watched;
use crate::table::Class;
use crate::{Analysis, Step};

pub(crate) type Tree<'a, G> = Strategic<'a, (), Step<G>>;

/// What a tree is unfolded for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Only its shape matters, so nothing is logged and isomorphic positions are one.
    Counting,
    Listing,
}

/// The recursion's key: a position, whose turn it is, and what S still needs.
struct Turn<P> {
    position: P,
    /// Stands for the position in comparisons, if present.
    class: Option<Class<P>>,
    s_moves: bool,
    /// The least that S must get from here on, if anything.
    least: Option<Score>,
}

impl<P> Turn<P> {
    fn identity(&self) -> (bool, Option<Score>, Result<&Class<P>, &P>) {
        (self.s_moves, self.least, self.class.as_ref().ok_or(&self.position))
    }

    /// What S still needs after a move with these points.
    fn least_after(&self, points: Score) -> Result<Option<Score>> {
        let cost = if self.s_moves { -points } else { points };
        self.least.map(|least| plus_points(least, cost)).transpose()
    }
}

impl<P: Eq> PartialEq for Turn<P> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<P: Eq> Eq for Turn<P> {}

impl<P: Hash> Hash for Turn<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

type Key<G> = Arc<Turn<<G as Game>::Position>>;

struct Unfolder<'a, G: Game> {
    analysis: &'a Analysis<'a, G>,
    purpose: Purpose,
}

impl<G: Game> Clone for Unfolder<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Unfolder<'_, G> {}

impl<'a, G: Game> Analysis<'a, G> {
    /// The strategies by which `player` gets at least `least`, or all of them.
    pub(crate) fn forest(
        &'a self,
        player: Player,
        least: Option<Score>,
        purpose: Purpose,
    ) -> Forest<'a, (), Step<G>> {
        let unfolder = Unfolder { analysis: self, purpose };
        let tree =
            defer(move || unfolder.root(player == Player::First, least).unwrap_or_else(stop));
        Forest::new(&tree, self.limits.watchdog.clone(), MAX_BRANCHES)
    }
}

/// The number of complete plays of the game.
pub fn count_plays<G: Game>(analysis: &Analysis<'_, G>) -> Result<Count> {
    analysis.answer(|| analysis.forest(Player::First, None, Purpose::Counting).count_plays())
}

impl<'a, G: Game> Unfolder<'a, G> {
    fn root(self, s_moves: bool, least: Option<Score>) -> Result<Tree<'a, G>> {
        let Analysis { game, oracle, .. } = self.analysis;
        check_fault(game).and_then(|()| self.analysis.refuse_endless())?;
        let start = game.start();
        let is_possible = match least {
            None => true,
            Some(least) if s_moves => oracle.reaches(&start, least)?,
            Some(least) => oracle.concedes(&start, least)?,
        };
        if !is_possible {
            return Ok(fail());
        }
        check_every_play(game.heaps(&start))?;
        Ok(recursive(self.key(start, s_moves, least), move |recur, turn| {
            self.position(&recur, turn).map_or_else(stop, viable)
        }))
    }

    fn key(self, position: G::Position, s_moves: bool, least: Option<Score>) -> Key<G> {
        let class =
            (self.purpose == Purpose::Counting).then(|| Class::of(self.analysis.game, &position));
        Arc::new(Turn { position, class, s_moves, least })
    }

    fn position(self, recur: &Recur<'a, Key<G>, (), Step<G>>, turn: Key<G>) -> Result<Tree<'a, G>> {
        let (game, at) = (self.analysis.game, &turn.position);
        if game.moves(at).next().is_none() {
            return check_fault(game).map(|()| pure(()));
        }
        if self.purpose == Purpose::Listing {
            if turn.s_moves {
                return self.choices(recur, &turn, 0, 1);
            }
            return self.replies(recur, &turn);
        }
        let mut branches = Vec::new();
        for mv in watched(game.moves(at), &self.analysis.limits.watchdog) {
            let mv = mv?;
            let (reached, least) =
                (game.play(at, &mv), turn.least_after(move_points(game, at, &mv)?)?);
            if !turn.s_moves || self.keeps_goal(&reached, least)? {
                branches.push(recur(self.key(reached, !turn.s_moves, least)));
            }
        }
        check_fault(game)?;
        Ok(if turn.s_moves { either_of(branches) } else { each_of(branches) })
    }

    /// All of P's moves. Each is played only when it is walked, since a position may be large.
    fn replies(self, recur: &Recur<'a, Key<G>, (), Step<G>>, turn: &Key<G>) -> Result<Tree<'a, G>> {
        let (game, watchdog) = (self.analysis.game, &self.analysis.limits.watchdog);
        let reply = |(rank, (label, mv)): (usize, (String, G::Move))| {
            let (recur, turn) = (recur.clone(), Arc::clone(turn));
            defer(move || {
                let step = || Step::new(game, &turn.position, rank, label.clone(), mv.clone());
                watchdog
                    .check()
                    .and_then(|()| self.follow(&recur, &turn, step()))
                    .unwrap_or_else(stop)
            })
        };
        let moves = watched(spelling::spell_all(game.moves(&turn.position)).enumerate(), watchdog);
        let replies = moves.map_ok(reply).collect::<Result<_>>()?;
        check_fault(game).map(|()| each_of(replies))
    }

    /// S's good moves from move number `first` on. Only `batch` of them are found now, and twice
    /// as many once more are needed: the first strategy then costs no search for a second.
    fn choices(
        self,
        recur: &Recur<'a, Key<G>, (), Step<G>>,
        turn: &Key<G>,
        first: usize,
        batch: usize,
    ) -> Result<Tree<'a, G>> {
        let (game, at) = (self.analysis.game, &turn.position);
        let mut branches = Vec::new();
        // One label is cheapest on its own, and many are cheapest all together.
        let mut labels = spelling::spell_all(game.moves(at)).enumerate();
        for ranked in
            watched(game.moves(at).enumerate(), &self.analysis.limits.watchdog).skip(first)
        {
            let (i, mv) = ranked?;
            if branches.len() == batch {
                let (recur, turn) = (recur.clone(), Arc::clone(turn));
                branches.push(defer(move || {
                    self.choices(&recur, &turn, i, 2 * batch).unwrap_or_else(stop)
                }));
                break;
            }
            let least = turn.least_after(move_points(game, at, &mv)?)?;
            if self.keeps_goal(&game.play(at, &mv), least)? {
                let label = match batch {
                    1 => spelling::spell(game.moves(at).take(i), &mv),
                    _ => labels
                        .find(|&(j, _)| j == i)
                        .map(|(_, (label, _))| label)
                        .unwrap_or_default(),
                };
                branches.push(self.follow(recur, turn, Step::new(game, at, i, label, mv))?);
            }
        }
        check_fault(game).map(|()| either_of(branches))
    }

    fn follow(
        self,
        recur: &Recur<'a, Key<G>, (), Step<G>>,
        turn: &Key<G>,
        step: Step<G>,
    ) -> Result<Tree<'a, G>> {
        let least = turn.least_after(step.points())?;
        let next = recur(self.key(step.position().clone(), !turn.s_moves, least));
        Ok(logged(step, next))
    }

    fn keeps_goal(self, reached: &G::Position, least: Option<Score>) -> Result<bool> {
        least.map_or(Ok(true), |least| self.analysis.oracle.concedes(reached, least))
    }
}
