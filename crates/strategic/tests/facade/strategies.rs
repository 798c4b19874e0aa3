//! Strategies as values: their order, samples, moves after a history, and proofs.

use itertools::{Itertools, iproduct};
use strategic::{AnyGame, AnyMove, Count, ErrorKind, Game, Goal, Outcome, Player, Solver, verify};

use crate::agreement::{counts, lists};
use crate::naive::Naive;
use crate::support::{GOALS, PLAYERS, parse, plays_of};

const SMALL: [&str; 12] = [
    "nim:0",
    "nim:1,2",
    "nim:1,2,2",
    "nim:2,3,3",
    "nim:1,2,3",
    "kayles-prime:6",
    "kayles-prime:9",
    "misere(nim:1,2,2)",
    "misere(kayles-prime:7)",
    "simple:2,2 * simple:2,2",
    "nim:2 + kayles-prime:3",
    "node-kayles:complete:200",
];

fn history(game: &AnyGame, labels: &[&str]) -> Vec<AnyMove> {
    let mut at = game.start();
    let mut find = |label: &str| {
        let mv = game.moves(&at).find(|mv| mv.to_string() == label).unwrap();
        at = game.play(&at, &mv);
        mv
    };
    labels.iter().map(|label| find(label)).collect()
}

#[test]
fn they_are_counted_and_listed_as_by_the_naive_model() {
    for game in SMALL.map(parse) {
        counts(&game);
        lists(&game);
    }
}

#[test]
fn each_plays_by_move_after_what_its_plays_say() {
    for (game, player, goal) in iproduct!(SMALL.map(parse), PLAYERS, GOALS) {
        let solver = Solver::new(&game);
        for strategy in solver.strategies(player, goal).samples(1).unwrap().take(3) {
            let strategy = strategy.unwrap();
            assert_eq!(strategy.player(), player);
            for play in strategy.plays() {
                let moves = play.unwrap().iter().map(|step| step.mv().clone()).collect_vec();
                for length in (usize::from(player == Player::Second)..moves.len()).step_by(2) {
                    let mv = strategy.move_after(&moves[..length]).unwrap();
                    assert_eq!(mv.as_ref(), Some(&moves[length]), "{game}");
                }
                assert_eq!(strategy.move_after(&moves).unwrap(), None, "{game}");
            }
        }
    }
}

#[test]
fn a_history_outside_the_strategy_is_refused_with_the_play() {
    let game = parse("nim:1,2");
    let solver = Solver::new(&game);
    let strategy = solver.strategies(Player::First, Goal::Win).get(0).unwrap();
    let [to_one, empty_first, empty_second] =
        history(&game, &["h2=1", "h1=0", "h2=0"]).try_into().unwrap();
    let cases: [(&[&AnyMove], &str, &[&str]); 5] = [
        (&[&to_one], "the opponent's turn", &["h2=1"]),
        (&[&empty_first], "`h1=0` is not", &[]),
        (&[&to_one, &to_one], "`h2=1` is not", &["h2=1"]),
        (&[&to_one, &empty_first, &empty_first], "`h1=0` is not", &["h2=1", "h1=0"]),
        (
            &[&to_one, &empty_first, &empty_second, &empty_second],
            "`h2=0` is not",
            &["h2=1", "h1=0", "h2=0"],
        ),
    ];
    for (moves, cause, play) in cases {
        let error = strategy.move_after(&moves.iter().copied().cloned().collect_vec()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(error.play().unwrap(), play);
    }
}

#[test]
fn samples_are_uniform_and_follow_their_seed() {
    // Its four openings have 4, 2, 2 and 4 strategies, so a uniform choice of move would show.
    let game = parse("kayles-prime:6");
    let expected = Naive::new(&game).strategies(Player::First, Goal::Win);
    let solver = Solver::new(&game);
    let draw = |seed| {
        let samples = solver.strategies(Player::First, Goal::Win).samples(seed).unwrap();
        let index = |sample: strategic::Strategy<'_, AnyGame>| {
            let index = sample.index().unwrap().to_u128().unwrap() as usize;
            assert_eq!(plays_of(&sample).unwrap(), expected[index]);
            index
        };
        samples.take(200 * expected.len()).map(Result::unwrap).map(index).collect_vec()
    };
    assert_eq!(draw(7), draw(7));
    assert_ne!(draw(7), draw(8));
    let tally = draw(7).into_iter().counts();
    assert_eq!(tally.len(), 12);
    let chi_squared: f64 = tally.values().map(|&n| (n as f64 - 200.0).powi(2) / 200.0).sum();
    // The 99.9th percentile for 11 degrees of freedom.
    assert!(chi_squared < 31.3, "{tally:?}");
}

#[test]
fn a_loser_has_no_sample_and_no_smallest() {
    let game = parse("nim:1,2,3");
    let solver = Solver::new(&game);
    let strategies = solver.strategies(Player::First, Goal::Win);
    assert!(strategies.samples(0).unwrap().next().is_none());
    assert!(strategies.smallest().unwrap().is_none());
    assert!(strategies.get(0).unwrap_err().cause().ends_with("the first player has 0"));
}

#[test]
fn an_index_past_every_machine_integer_finds_its_strategy_again() {
    let game = parse("kayles-prime:15");
    let solver = Solver::new(&game);
    let strategies = || solver.strategies(Player::First, Goal::Win);
    let mut chosen = strategies().samples(3).unwrap().take(3).map(Result::unwrap).collect_vec();
    assert!(chosen.iter().all(|sample| sample.index().unwrap().to_u128().is_none()));
    chosen.extend(strategies().smallest().unwrap());
    for strategy in chosen {
        let index: Count = strategy.index().unwrap().to_string().parse().unwrap();
        assert_eq!(plays_of(&strategies().get(index).unwrap()), plays_of(&strategy));
    }
}

#[test]
fn every_winning_strategy_is_a_proof() {
    for (name, player, outcome, count) in [
        ("kayles-prime:6", Player::First, Outcome::Win, 12),
        ("kayles-prime:4", Player::Second, Outcome::Loss, 4),
        ("nim:0", Player::Second, Outcome::Loss, 1),
    ] {
        let game = parse(name);
        let solver = Solver::new(&game);
        let strategies = solver.strategies(player, Goal::Win).iter();
        let verdict = |proof| verify(&game, &proof).unwrap().outcome();
        let verdicts = strategies.map(|strategy| verdict(strategy.unwrap().proof().unwrap()));
        assert_eq!(verdicts.collect_vec(), vec![outcome; count], "{name}");
    }
}

#[test]
fn a_strategy_that_need_not_win_is_no_proof() {
    let game = parse("nim:1,2");
    let solver = Solver::new(&game);
    for goal in [Goal::NotLose, Goal::Any] {
        let strategy = solver.strategies(Player::First, goal).get(0).unwrap();
        assert_eq!(strategy.proof().unwrap_err().kind(), ErrorKind::Input);
    }
}
