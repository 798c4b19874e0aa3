//! A game as a [`Strategic`] program, with S's losing moves left out.
//!
//! Invariant: every position in the tree is one from which S still gets its goal. So every node
//! has a strategy, and says so: no fold walks into a dead end, or searches ahead for one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use strategic_core::game::{check_fault, spelling};
use strategic_core::tree::{
    Forest, Recur, defer, each_of, either_of, fail, logged, pure, recursive, stop, viable,
};
use strategic_core::{Count, Game, Player, Result, Score, Strategic};

use crate::limits::{MAX_BRANCHES, check_every_play};
use crate::table::Class;
use crate::{Analysis, Step};
use strategic_core::game::all_moves;
use strategic_core::limits::check_moves;

pub(crate) type Tree<'a, G> = Strategic<'a, (), Step<G>>;

/// What a tree is unfolded for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Only its shape matters, so nothing is logged and isomorphic positions are one.
    Counting,
    Listing,
}

/// The recursion's key: a position and whose turn it is.
struct Turn<P> {
    position: P,
    /// Stands for the position in comparisons, if present.
    class: Option<Class<P>>,
    s_moves: bool,
}

impl<P> Turn<P> {
    fn identity(&self) -> (bool, Result<&Class<P>, &P>) {
        (self.s_moves, self.class.as_ref().ok_or(&self.position))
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
    /// The least that S must get, if anything.
    least: Option<Score>,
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
        let unfolder = Unfolder { analysis: self, least, purpose };
        let tree = defer(move || unfolder.root(player == Player::First).unwrap_or_else(stop));
        Forest::new(&tree, self.limits.watchdog.clone(), MAX_BRANCHES)
    }
}

/// The number of complete plays of the game.
pub fn count_plays<G: Game>(analysis: &Analysis<'_, G>) -> Result<Count> {
    analysis.answer(|| analysis.forest(Player::First, None, Purpose::Counting).count_plays())
}

impl<'a, G: Game> Unfolder<'a, G> {
    fn root(self, s_moves: bool) -> Result<Tree<'a, G>> {
        let Analysis { game, oracle, .. } = self.analysis;
        check_fault(game)?;
        let start = game.start();
        let is_possible = match self.least {
            None => true,
            Some(least) if s_moves => oracle.reaches(&start, least)?,
            Some(least) => oracle.concedes(&start, least)?,
        };
        if !is_possible {
            return Ok(fail());
        }
        check_every_play(game.heaps(&start))?;
        Ok(recursive(self.key(start, s_moves), move |recur, turn| {
            self.position(&recur, turn).map_or_else(stop, viable)
        }))
    }

    fn key(self, position: G::Position, s_moves: bool) -> Key<G> {
        let class =
            (self.purpose == Purpose::Counting).then(|| Class::of(self.analysis.game, &position));
        Arc::new(Turn { position, class, s_moves })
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
            let replies = self.analysis.options(at)?.into_iter();
            return Ok(each_of(replies.map(|step| self.follow(recur, step, true)).collect()));
        }
        let mut branches = Vec::new();
        for mv in all_moves(game, at)? {
            // One key of a large graph costs far more than a look at the clock.
            self.analysis.limits.watchdog.check()?;
            let reached = game.play(at, &mv);
            if !turn.s_moves || self.keeps_goal(&reached)? {
                branches.push(recur(self.key(reached, !turn.s_moves)));
            }
        }
        Ok(if turn.s_moves { either_of(branches) } else { each_of(branches) })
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
        for (i, mv) in game.moves(at).enumerate().skip(first) {
            if branches.len() == batch {
                let (recur, turn) = (recur.clone(), Arc::clone(turn));
                branches.push(defer(move || {
                    self.choices(&recur, &turn, i, 2 * batch).unwrap_or_else(stop)
                }));
                break;
            }
            check_moves(i + 1)?;
            self.analysis.limits.watchdog.check()?;
            if self.keeps_goal(&game.play(at, &mv))? {
                let label = match batch {
                    1 => spelling::spell(game.moves(at).take(i), &mv),
                    _ => labels
                        .find(|&(j, _)| j == i)
                        .map(|(_, (label, _))| label)
                        .unwrap_or_default(),
                };
                branches.push(self.follow(recur, Step::new(game, at, label, mv), false));
            }
        }
        check_fault(game).map(|()| either_of(branches))
    }

    fn follow(
        self,
        recur: &Recur<'a, Key<G>, (), Step<G>>,
        step: Step<G>,
        s_moves: bool,
    ) -> Tree<'a, G> {
        let next = recur(self.key(step.position().clone(), s_moves));
        logged(step, next)
    }

    fn keeps_goal(self, reached: &G::Position) -> Result<bool> {
        self.least.map_or(Ok(true), |least| self.analysis.oracle.concedes(reached, least))
    }
}
