//! Tests a game's hooks against their laws, by a solver that uses none of them.
//!
//! A small game is solved whole. Of a large one, the endings of some seeded random plays are. The
//! positions are then examined from the shortest game up, so the first breach is the smallest found.

mod explored;
mod heaps;
mod hidden;
mod hooks;
mod partizan;

use std::time::Duration;

use explored::Explored;
use hooks::Tester;
use itertools::Itertools;
use strategic_core::game::{Same, check_fault, rules_of};
use strategic_core::searching::searching;
use strategic_core::{Error, ErrorKind, Game, Result, Score, Watchdog};

use crate::Limits;
use crate::scored::survey;

const DEFAULT_MOVES: usize = 300_000;
const PLAYS: usize = 32;

/// Tests a game against the laws of its hooks, with a bound on the work.
#[derive(Clone, Debug)]
#[must_use]
pub struct Laws {
    moves: usize,
    watchdog: Watchdog,
}

/// How far a game was found to keep the laws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    positions: u64,
    solved: u64,
    is_whole: bool,
}

impl Checked {
    /// The positions whose moves were tested.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Those of them that were solved, so that their keys, parts and hints were tested too.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// Whether every position of the game was solved.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }
}

impl Default for Laws {
    fn default() -> Self {
        Self::new()
    }
}

impl Laws {
    /// The test with a budget of 300,000 moves, and no time limit.
    pub fn new() -> Self {
        Self { moves: DEFAULT_MOVES, watchdog: Watchdog::default() }
    }

    /// Sets about how many moves are made.
    pub fn budget(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Gives up after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        self.within(Watchdog::after(timeout))
    }

    /// Gives up at this watchdog's limits.
    #[doc(hidden)]
    pub fn within(self, watchdog: Watchdog) -> Self {
        Self { watchdog, ..self }
    }

    /// Tests `game`. The result is the same each time.
    ///
    /// # Errors
    /// [`BrokenLaw`](ErrorKind::BrokenLaw), with the smallest counterexample that was found and the
    /// play that leads to it. A fault of the rules, and the time limit, are errors as usual.
    pub fn check<G: Game>(&self, game: &G) -> Result<Checked> {
        let mut explored = Explored::new(game, self.watchdog.restarted());
        let checked = searching(&Default::default(), || {
            let watchdog = &self.watchdog.restarted();
            if let Some(start) = game.hidden(&game.start()) {
                return hidden::examine(&start, self.moves, watchdog);
            }
            let turn = game.partizan(&game.start());
            turn.map_or(Ok(()), |turn| partizan::examine(&turn, self.moves, watchdog))?;
            explore(&mut explored, self.moves)
                .and_then(|()| examine(Tester::new(explored), self.moves))
        });
        check_fault(game).and(checked)
    }
}

/// Spends half the budget depth first, and a quarter on plays. The rest is left for parts.
fn explore<G: Game>(explored: &mut Explored<'_, G>, budget: usize) -> Result<()> {
    explored.budget_left = budget.div_ceil(2);
    let mut random = 0_u64;
    for _ in 0..if explored.solve(0)?.is_some() { 0 } else { PLAYS } {
        explored.budget_left = budget / 4 / PLAYS;
        let mut play = vec![0];
        for _ in 0..explored.budget_left {
            let Some(children @ [_, ..]) = explored.children(play[play.len() - 1])? else { break };
            // Knuth's linear congruential generator, whose high bits are good enough to pick a move.
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            play.push(children[(random >> 33) as usize % children.len()]);
        }
        for entry in play.into_iter().rev() {
            if explored.solve(entry)?.is_none() {
                break;
            }
        }
    }
    explored.budget_left = budget / 4;
    Ok(())
}

/// It relies on the game's keys, so it comes after they have been examined.
fn examine_cycles<G: Game>(game: &G, watchdog: &Watchdog, budget: usize) -> Result<()> {
    let limits = Limits { has_slow_rules: true, ..Limits::new(watchdog.clone(), None) };
    survey(&*rules_of(game, Same), &limits, &game.start(), budget as u64).map_err(|error| {
        match error.kind() {
            ErrorKind::Input => Error::new(
                ErrorKind::BrokenLaw,
                format!("`points` breaks its law: {}", error.cause()),
            ),
            _ => error,
        }
    })
}

fn examine<G: Game>(mut tester: Tester<'_, G>, budget: usize) -> Result<Checked> {
    let mut is_examined = Vec::new();
    // Solving a part may list further positions.
    loop {
        let entries = &tester.explored.entries;
        is_examined.resize(entries.len(), false);
        let size = |entry: usize| {
            let height = entries[entry].truth.map_or(usize::MAX, |truth| truth.height);
            Some((height, entries[entry].children.as_ref()?.len(), entry))
        };
        let waiting =
            (0..entries.len()).filter(|&entry| !is_examined[entry]).filter_map(size).sorted();
        if waiting.len() == 0 {
            let positions = is_examined.iter().filter(|&&is_examined| is_examined).count() as u64;
            let solved = entries.iter().filter(|entry| entry.truth.is_some()).count() as u64;
            if entries.iter().flat_map(|entry| &entry.points).any(|&points| points != Score::DRAW) {
                examine_cycles(tester.explored.game, &tester.explored.watchdog, budget)?;
            }
            return Ok(Checked { positions, solved, is_whole: solved == entries.len() as u64 });
        }
        for (_, _, entry) in waiting {
            tester.explored.watchdog.check()?;
            is_examined[entry] = true;
            if let Some((hook, breach)) = tester.examine(entry)? {
                let cause = format!("`{hook}` breaks its law at {}: {breach}", tester.name(entry));
                let error = Error::new(ErrorKind::BrokenLaw, cause);
                return Err(tester
                    .explored
                    .play_to(entry)
                    .into_iter()
                    .fold(error, Error::after_play));
            }
        }
    }
}
