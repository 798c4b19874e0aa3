//! Rules that fail: once they have, every question gets the fault and nothing else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::{Itertools, iproduct};
use strategic::{ErrorKind, Form, Game, Goal, Player, Proof, Result, Score, Solver, verify};

use crate::support::{plays_of, text_of};

const FAULT: &str = "the script ran out of fuel";

/// What failed rules go on to say.
#[derive(Clone, Copy, Debug)]
enum Garbage {
    /// There is no move, and a move ends the game.
    Over,
    /// The moves are as before, but change nothing.
    Stuck,
}

/// Take 1 or 2 from 4. The rules fail once they have been called `fuel` times.
struct Fragile {
    calls: AtomicU64,
    fuel: u64,
    garbage: Garbage,
    impartial: bool,
}

impl Fragile {
    fn works(&self) -> bool {
        self.calls.fetch_add(1, Relaxed) < self.fuel
    }
}

impl Game for Fragile {
    type Position = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        if self.works() { 4 } else { 0 }
    }

    fn moves(&self, &left: &u8) -> impl Iterator<Item = u8> {
        match (self.works(), self.garbage) {
            (false, Garbage::Over) => 1..1,
            _ => 1..left.min(2) + 1,
        }
    }

    fn play(&self, &left: &u8, taken: &u8) -> u8 {
        match (self.works(), self.garbage) {
            (true, _) => left - taken,
            (false, Garbage::Over) => 0,
            (false, Garbage::Stuck) => left,
        }
    }

    fn score(&self, _: &u8) -> Score {
        if self.works() { Score::LOSS } else { Score::WIN }
    }

    fn show(&self, left: &u8) -> Option<String> {
        self.works().then(|| left.to_string())
    }

    fn impartial(&self) -> bool {
        self.impartial
    }

    fn fault(&self) -> Option<String> {
        (self.calls.load(Relaxed) > self.fuel).then(|| FAULT.to_owned())
    }
}

/// Lets the rules fail at each call in turn that `question` makes.
#[track_caller]
fn reports_the_fault<T>(question: impl Fn(&Fragile, &Solver<'_, Fragile>) -> Result<T>) {
    for (garbage, impartial) in iproduct!([Garbage::Over, Garbage::Stuck], [false, true]) {
        for fuel in 0.. {
            let game = Fragile { calls: 0.into(), fuel, garbage, impartial };
            let result = question(&game, &Solver::new(&game)).map(drop);
            if game.fault().is_none() {
                assert!(fuel > 0 && result.is_ok(), "{result:?}");
                break;
            }
            let error = result.as_ref().err().map(|error| (error.kind(), error.cause()));
            assert_eq!(error, Some((ErrorKind::Input, FAULT)), "{fuel} calls, {garbage:?}");
        }
    }
}

#[test]
fn searches_report_it() {
    reports_the_fault(|_, solver| solver.solve());
    reports_the_fault(|_, solver| solver.solve_outcome());
    reports_the_fault(|_, solver| solver.options(&4));
}

#[test]
fn counts_report_it() {
    reports_the_fault(|_, solver| solver.count_plays());
    for (player, goal) in iproduct!(crate::support::PLAYERS, crate::support::GOALS) {
        reports_the_fault(|_, solver| solver.strategies(player, goal).count());
    }
}

#[test]
fn strategies_report_it() {
    for goal in [Goal::Win, Goal::Any] {
        let first = Player::First;
        reports_the_fault(|_, solver| solver.strategies(first, goal).nth(99).map(drop));
        reports_the_fault(|_, solver| solver.strategies(first, goal).smallest().map(drop));
        reports_the_fault(|_, solver| {
            solver.strategies(first, goal).samples(0)?.next().unwrap().map(drop)
        });
        reports_the_fault(|_, solver| solver.strategies(first, goal).get(0)?.move_after(&[1, 2]));
        reports_the_fault(|_, solver| {
            let strategies = solver.strategies(first, goal).iter();
            strategies.map(|strategy| plays_of(&strategy?)).try_collect::<_, Vec<_>, _>()
        });
    }
}

#[test]
fn proving_reports_it() {
    reports_the_fault(|_, solver| solver.prover().proof());
    reports_the_fault(|_, solver| solver.prover().form(Form::Graph).proof());
    reports_the_fault(|_, solver| solver.prover().smallest().proof());
    reports_the_fault(|_, solver| solver.strategies(Player::First, Goal::Win).get(0)?.proof());
}

#[test]
fn checking_reports_it() {
    let sound =
        Fragile { calls: 0.into(), fuel: u64::MAX, garbage: Garbage::Over, impartial: false };
    for form in [Form::Tree, Form::Graph] {
        let text = text_of(&Solver::new(&sound).prover().form(form).proof().unwrap());
        reports_the_fault(|game, _| verify(game, &text.parse::<Proof>()?));
    }
}

#[test]
fn what_was_learnt_before_it_is_not_reported() {
    let game = Fragile { calls: 0.into(), fuel: 1 << 20, garbage: Garbage::Over, impartial: true };
    let solver = Solver::new(&game);
    let strategies = solver.strategies(Player::First, Goal::Win);
    let first = strategies.get(0).unwrap();
    plays_of(&first).unwrap();
    game.calls.store(1 << 21, Relaxed);
    for result in [
        solver.solve_at(&4).map(drop),
        strategies.nth(0).map(drop),
        plays_of(&first).map(drop),
        first.move_after(&[]).map(drop),
        first.proof().map(drop),
    ] {
        assert_eq!(result.unwrap_err().cause(), FAULT);
    }
}

#[test]
fn minimax_and_matches_report_it() {
    use strategic::minimax::{Hashed, Memory, minimax, minimax_by_move, minimax_by_position};
    use strategic::players::{Match, Random};

    reports_the_fault(|game, _| minimax(game, &4));
    reports_the_fault(|game, _| minimax_by_position(game, &4, Hashed::empty()));
    reports_the_fault(|game, _| minimax_by_move(game, &4, Hashed::empty()));
    reports_the_fault(|game, solver| {
        Match::new(game).run(&mut Random::new(game, 0), &mut solver.player())
    });
}
