//! The values in `fixtures/expected`, none of which comes from this code.

use itertools::Itertools;
use serde::Deserialize;
use strategic::{AnyGame, ErrorKind, Goal, Outcome, Player, Solver, Strategy, verify};
use strategic_engine::{View, Viewable};

use crate::support::{parse, plays_of, read_fixture, rows};

/// A line of `listt.jsonl`.
#[derive(Deserialize)]
struct Listed {
    game: String,
    index: String,
    plays: Vec<Vec<Vec<u64>>>,
}

/// Each play as its positions: heaps, or standing skittles.
fn positions(game: &AnyGame, strategy: &Strategy<'_, AnyGame>) -> Vec<Vec<Vec<u64>>> {
    let numbers = |view| match view {
        View::Heaps(heaps) | View::Rows { sizes: heaps, .. } => heaps,
        View::Skittles { runs, .. } => runs.iter().flat_map(|&(at, n)| at..at + n).collect(),
        other => panic!("{other:?} is neither heaps nor skittles"),
    };
    let plays = strategy.plays().map(Result::unwrap);
    plays.map(|play| play.iter().map(|it| numbers(game.view(it.position()))).collect()).collect()
}

#[test]
fn winning_strategies_come_as_list_t_prints_them() {
    let text = read_fixture("expected/listt.jsonl");
    let lines = text.lines().map(|line| serde_json::from_str::<Listed>(line).unwrap());
    let mut compared = 0;
    for (name, lines) in &lines.chunk_by(|line| line.game.clone()) {
        let game = parse(&name);
        let solver = Solver::new(&game);
        let mut strategies = solver.strategies(Player::First, Goal::Win).iter();
        for line in lines {
            let strategy = strategies.next().unwrap().unwrap();
            assert_eq!(strategy.index().unwrap().to_string(), line.index, "{name}");
            assert_eq!(positions(&game, &strategy), line.plays, "{name}, number {}", line.index);
            compared += 1;
        }
        assert_eq!(strategies.next().is_some(), name == "kayles-prime:13", "{name}");
    }
    assert_eq!(compared, 36);
}

#[test]
fn the_counts_hold() {
    for [name, expected @ ..] in rows::<5>("expected/counts.tsv") {
        let game = parse(&name);
        let solver = Solver::new(&game);
        let count = |goal| solver.strategies(Player::First, goal).count().unwrap().to_string();
        let outcome = solver.solve().unwrap().outcome().to_string();
        let plays = solver.count_plays().unwrap().to_string();
        assert_eq!([outcome, count(Goal::Win), plays, count(Goal::Any)], expected, "{name}");
    }
}

#[test]
fn the_outcomes_hold() {
    for [name, outcome] in rows("expected/outcomes.tsv") {
        let found = Solver::new(&parse(&name)).solve_outcome().unwrap().outcome();
        assert_eq!(found.to_string(), outcome, "{name}");
    }
}

#[test]
fn counting_to_20_is_a_win_and_to_21_a_loss() {
    let outcome = |name| Solver::new(&parse(name)).solve().unwrap().outcome();
    assert_eq!(outcome("counting:1,2,3,5,7:20"), Outcome::Win);
    assert_eq!(outcome("counting:1,2,3,5,7:21"), Outcome::Loss);
}

#[test]
fn the_nimbers_hold() {
    for [name, nimber] in rows("expected/nimbers.tsv") {
        // Kayles' is Node Kayles on a path.
        let as_path = name.replace("kayles-prime:", "node-kayles:path:");
        for name in [name, as_path].into_iter().unique().filter(|name| !name.ends_with("path:0")) {
            let found = Solver::new(&parse(&name)).solve().unwrap().nimber();
            assert_eq!(found, Some(nimber.parse().unwrap()), "{name}");
        }
    }
}

#[test]
fn the_first_strategies_open_as_is_known() {
    for (name, opening, count) in [("nim:2,3,5", "h3=1", 20), ("kayles-prime:13", "7", 72)] {
        let game = parse(name);
        let solver = Solver::new(&game);
        let first = solver.strategies(Player::First, Goal::Win).get(0).unwrap();
        let plays = plays_of(&first).unwrap();
        assert_eq!(plays.len(), count);
        assert!(plays.iter().all(|play| play[0] == opening));
    }
}

#[test]
fn the_last_strategy_of_kayles_13_exists_and_the_next_does_not() {
    const LAST: u64 = 7_213_895_789_838_335;
    let game = parse("kayles-prime:13");
    let solver = Solver::new(&game);
    let strategies = solver.strategies(Player::First, Goal::Win);
    let last = strategies.get(LAST).unwrap();
    assert_eq!(last.index().unwrap(), LAST);
    assert_eq!(verify(&game, &last.proof().unwrap()).unwrap().outcome(), Outcome::Win);
    assert_eq!(strategies.iter_from(LAST - 1).count(), 2);

    assert!(strategies.nth(LAST + 1).unwrap().is_none());
    let error = strategies.get(LAST + 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.cause().ends_with("the first player has 7213895789838336"), "{error}");
}

#[test]
fn kayles_25_is_counted() {
    let game = parse("kayles-prime:25");
    let solver = Solver::new(&game);
    assert_eq!(solver.count_plays().unwrap(), 65_040_796_800);
    let winning = solver.strategies(Player::First, Goal::Win).count().unwrap();
    assert!(winning.is_exact());
    assert_eq!(winning.to_string().len(), 52_836);
}

#[test]
fn kayles_1000_has_nimber_4() {
    assert_eq!(Solver::new(&parse("kayles-prime:1000")).solve().unwrap().nimber(), Some(4));
}
