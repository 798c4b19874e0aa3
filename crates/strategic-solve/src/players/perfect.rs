//! The player that never gives up value.
//!
//! Among the moves that keep the value it ends a won game if it can, and puts off the end of a lost
//! one, since the opponent may yet go wrong.

use std::fmt;

use hashbrown::HashMap;
use strategic_core::game::plus_points;
use strategic_core::{Game, Result, Score};

use super::tactics::{Danger, Tactics};
use super::{Choice, Contestant, game_over};
use crate::Analysis;
use crate::oracle::Oracle;

/// Plays perfectly, by asking a solver.
///
/// Among the moves that keep the position's exact value, it takes one that wins at once, and when it
/// is lost one that leaves the opponent no win in one move. It wins a won game that has cycles too.
pub struct Perfect<'a, G: Game> {
    analysis: &'a Analysis<'a, G>,
    earlier: Turns<G::Position>,
}

impl<'a, G: Game> Analysis<'a, G> {
    /// The player that asks this search.
    pub fn player(&'a self) -> Perfect<'a, G> {
        Perfect { analysis: self, earlier: Turns::default() }
    }
}

impl<G: Game> Perfect<'_, G> {
    /// Its move at any position, or `None` if the game is over there.
    pub fn move_at(&mut self, at: &G::Position) -> Result<Option<G::Move>> {
        perfect_move(self.analysis, &mut self.earlier, at)
    }
}

impl<G: Game> Contestant<G> for Perfect<'_, G> {
    fn choose(&mut self, at: &G::Position, _: &[G::Move]) -> Result<Choice<G::Move>> {
        self.move_at(at)?.map(Choice::Move).ok_or_else(game_over)
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

impl<G: Game> fmt::Debug for Perfect<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perfect").field("game", &self.analysis.game.name()).finish_non_exhaustive()
    }
}

/// The turns that a player has had while winning, kept to notice that it is going in a circle.
pub struct Turns<P> {
    /// The position of each turn, and the one that its move reached.
    turns: Vec<(P, P)>,
    /// The last turn at each position.
    last: HashMap<P, usize>,
    has_circled: bool,
}

impl<P> Default for Turns<P> {
    fn default() -> Self {
        Self { turns: Vec::new(), last: HashMap::new(), has_circled: false }
    }
}

impl<P: Clone + Eq + std::hash::Hash> Turns<P> {
    /// Whether play has come round to `at`. A move taken back, or a new match, repeats a position
    /// too, but then some turn does not follow from the one before it.
    fn comes_round<G: Game<Position = P>>(&self, game: &G, at: &P) -> bool {
        let Some(&since) = self.last.get(at) else { return false };
        let turns = &self.turns[since..];
        let nexts = [at].into_iter().chain(turns.iter().rev().map(|(at, _)| at));
        turns.iter().rev().zip(nexts).all(|((_, left), next)| {
            game.moves(left)
                .take(strategic_core::limits::MAX_MOVES)
                .any(|mv| game.play(left, &mv) == *next)
        })
    }

    fn note(&mut self, at: &P, reached: P) {
        self.last.insert(at.clone(), self.turns.len());
        self.turns.push((at.clone(), reached));
    }
}

/// The move of a [`Perfect`] player whose earlier turns are `earlier`.
pub fn perfect_move<G: Game>(
    analysis: &Analysis<'_, G>,
    earlier: &mut Turns<G::Position>,
    at: &G::Position,
) -> Result<Option<G::Move>> {
    let Analysis { game, oracle, limits, .. } = analysis;
    analysis.answer(|| {
        let Some(first) = game.moves(at).next() else { return Ok(None) };
        if let (Oracle::Scores(scores), Some(_)) = (oracle, &analysis.rounds) {
            return scores.move_reaching(at, Score::DRAW);
        }
        let quick = match (Tactics { game, watchdog: &limits.watchdog }).best_quick_win(at)? {
            Some((mv, win)) if game.max_score() == Some(win.score) => return Ok(Some(mv)),
            quick => quick,
        };
        let value = oracle.value(at)?;
        if let Some((mv, _)) = quick.filter(|(_, win)| win.score >= value) {
            return Ok(Some(mv));
        }
        let keeping = match oracle {
            Oracle::Nimbers(nimbers) if value > Score::DRAW => nimbers.move_to(at, 0)?,
            Oracle::Nimbers(_) => None,
            // Heaps only shrink, and may have too many moves to follow.
            Oracle::Scores(scores) if value > Score::DRAW && game.heaps(at).is_none() => {
                earlier.has_circled = earlier.has_circled || earlier.comes_round(game, at);
                if earlier.has_circled {
                    scores.expect_cycles();
                }
                let mv = scores.move_reaching(at, value)?;
                mv.inspect(|mv| earlier.note(at, game.play(at, mv)))
            }
            Oracle::Scores(scores) => scores.move_reaching(at, value)?,
        };
        let keeping = keeping.unwrap_or(first);
        if value < Score::DRAW { resist(analysis, at, value, keeping) } else { Ok(keeping) }
            .map(Some)
    })
}

/// The least dangerous of the moves that keep a losing `value`, of which `keeping` is one.
fn resist<G: Game>(
    Analysis { game, oracle, limits, .. }: &Analysis<'_, G>,
    at: &G::Position,
    value: Score,
    keeping: G::Move,
) -> Result<G::Move> {
    let is_worst = game.max_score() == Some(-value);
    let tactics = Tactics { game, watchdog: &limits.watchdog };
    let mut best = (tactics.danger(at, &keeping)?, keeping);
    for mv in tactics.shortlist(at)? {
        if best.0 == Danger::default() {
            break;
        }
        let danger = tactics.danger(at, &mv)?;
        let need = plus_points(value, -game.points(at, &mv))?;
        if danger < best.0 && (is_worst || oracle.concedes(&game.play(at, &mv), need)?) {
            best = (danger, mv);
        }
    }
    Ok(best.1)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use strategic_core::Watchdog;

    use super::*;
    use crate::limits::Limits;
    use crate::oracle::ScoreOracle;
    use crate::players::{Ending, Match};

    /// A move names the position that it reaches. From 0, the way round by 1, 2 and 3 keeps the win,
    /// and the way by 4 ends the game.
    struct Roundabout;

    impl Game for Roundabout {
        type Position = u8;
        type Move = u8;

        fn start(&self) -> u8 {
            0
        }

        fn moves(&self, &at: &u8) -> impl Iterator<Item = u8> {
            let moves: &[u8] = [&[1, 4][..], &[2], &[3], &[0], &[5], &[6], &[]][usize::from(at)];
            moves.iter().copied()
        }

        fn play(&self, _: &u8, &to: &u8) -> u8 {
            to
        }
    }

    /// Goes round for as long as it may.
    struct Idle<'a>(&'a AtomicBool);

    impl ScoreOracle<u8, u8> for Idle<'_> {
        fn value(&self, _: &u8) -> Result<Score> {
            Ok(Score::WIN)
        }

        fn reaches(&self, _: &u8, least: Score) -> Result<bool> {
            Ok(least <= Score::WIN)
        }

        fn move_reaching(&self, at: &u8, _: Score) -> Result<Option<u8>> {
            let mut moves = Roundabout.moves(at);
            Ok(if self.0.load(Relaxed) { moves.last() } else { moves.next() })
        }

        fn expect_cycles(&self) {
            self.0.store(true, Relaxed);
        }
    }

    #[test]
    fn only_a_true_circle_makes_the_search_expect_cycles() {
        let is_told = AtomicBool::new(false);
        let oracle = Oracle::Scores(Box::new(Idle(&is_told)));
        let limits = Limits::new(Watchdog::default(), None);
        let analysis = Analysis {
            game: &Roundabout,
            subject: None,
            oracle,
            limits,
            partizan: None,
            rounds: None,
            refusal: None,
        };
        let mut perfect = analysis.player();
        for at in [0, 0, 2, 2, 5] {
            perfect.move_at(&at).unwrap();
        }
        assert!(!is_told.load(Relaxed));

        let mut contest = Match::new(&Roundabout);
        let ending = contest.run(&mut perfect, &mut |at: &u8| Roundabout.moves(at).next().unwrap());
        assert_eq!(ending, Ok(Ending::Scored(Score::WIN)));
        assert_eq!(contest.moves(), [1, 2, 3, 0, 4, 5, 6]);
    }
}
