//! Past a limit the answer is an error of kind `Limit`, never a guess.

use std::time::Duration;

use strategic::{ErrorKind, Form, Game, Goal, Outcome, Player, Result, Solver, SolverBuilder};

use crate::games::Chain;
use crate::support::{parse, plays_of, text_of};

#[track_caller]
fn assert_limit<T>(result: Result<T>, cause: &str) {
    let error = result.map(drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

fn gives_up<G: Game>(game: &G, timeout: Duration) {
    let solver = || SolverBuilder::new().timeout(timeout).build(game);
    assert_limit(solver().solve(), "time limit");
    assert_limit(solver().solve_outcome(), "time limit");
    assert_limit(solver().count_plays(), "time limit");
    assert_limit(solver().prover().proof(), "time limit");
    assert_limit(solver().prover().form(Form::Graph).proof(), "time limit");
    for player in [Player::First, Player::Second] {
        assert_limit(solver().strategies(player, Goal::Win).count(), "time limit");
        assert_limit(solver().strategies(player, Goal::Win).nth(0), "time limit");
        assert_limit(solver().strategies(player, Goal::Win).smallest(), "time limit");
    }
}

#[test]
fn a_zero_timeout_answers_nothing() {
    for name in ["nim:0", "nim:1,2,3", "misere(nim:1)", "kayles-prime:13", "nim:1 + simple:2,2"] {
        gives_up(&parse(name), Duration::ZERO);
    }
    gives_up(&Chain { length: 2, impartial: false }, Duration::ZERO);
}

#[test]
fn a_timeout_stops_a_search_that_no_machine_could_finish() {
    for name in ["node-kayles:grid:30x29", "misere(node-kayles:grid:30x29)"] {
        gives_up(&parse(name), Duration::from_millis(5));
    }
}

#[test]
fn limits_that_are_not_reached_change_nothing() {
    let game = parse("node-kayles:grid:3x5");
    let tree = |solver: Solver<'_, _>| text_of(&solver.prover().proof().unwrap());
    for threads in [0, 1, 3] {
        let solver = SolverBuilder::new().threads(threads).timeout(Duration::MAX).build(&game);
        assert_eq!(solver.solve().unwrap().nimber(), Some(3));
        assert_eq!(tree(solver), tree(Solver::new(&game)));
    }
}

#[test]
fn a_position_with_too_many_moves_is_not_listed() {
    let game = parse("nim:9223372036854775807,9223372036854775807");
    let solver = Solver::new(&game);
    assert_limit(solver.count_plays(), "a position has over");
    assert_limit(solver.prover().form(Form::Tree).proof(), "a position has over");
    assert_eq!(solver.prover().proof().unwrap().form(), Form::Nimbers);
}

#[test]
fn a_game_whose_every_play_is_too_long_has_only_a_proof_of_its_nimber() {
    for name in ["subtraction:1:4000001", "octal:0.33:9000000", "subtraction:1,2:5000000,4000001"] {
        let game = parse(name);
        let solver = Solver::new(&game);
        assert_limit(solver.count_plays(), "a play has over");
        assert_limit(solver.prover().form(Form::Tree).proof(), "a play has over");
        assert_limit(solver.prover().form(Form::Graph).proof(), "a play has over");
        assert_eq!(solver.prover().proof().unwrap().form(), Form::Nimbers);
        let misere = parse(&format!("misere({name} + nim:1)"));
        assert_limit(Solver::new(&misere).solve(), "a play has over");
    }
}

#[test]
fn a_huge_heap_with_a_short_strategy_is_listed() {
    let game = parse("nim:9223372036854775807");
    let solver = Solver::new(&game);
    let first = solver.strategies(Player::First, Goal::Win).get(0).unwrap();
    assert_eq!(plays_of(&first).unwrap(), [["h1=0"]]);
    assert_eq!(strategic::verify(&game, &first.proof().unwrap()).unwrap().records(), 1);
}

#[test]
fn a_count_too_long_to_be_exact_is_approximate_and_cannot_be_sampled() {
    // Three factors give A × C^B × E^(B×D) strategies: 7 × 10^(2000 × 1000).
    let game = parse("simple:7,2000 * simple:1,1000 * simple:10,1");
    let solver = Solver::new(&game);
    let strategies = solver.strategies(Player::First, Goal::Any);
    let count = strategies.count().unwrap();
    assert_eq!((count.is_exact(), count.to_string().as_str()), (false, "7.00000e2000000"));
    assert_limit(strategies.samples(0), "exact number");
    assert_eq!(strategies.nth(count).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn the_deepest_compound_has_the_moves_of_its_heaps() {
    let game = parse(&format!("{}nim:2000{}", "nim:0 * (".repeat(64), " + nim:1)".repeat(64)));
    assert_eq!(game.moves(&game.start()).count(), 2064);
}

#[test]
fn the_search_for_a_move_of_after_can_be_given_up() {
    let looks = std::cell::Cell::new(0);
    let patience = || match looks.replace(looks.get() + 1) {
        ..3 => Ok(()),
        _ => Err(strategic::Error::new(ErrorKind::Limit, "enough")),
    };
    let start = parse("nim:9000000000").after::<&str>([]).unwrap();
    assert_limit(start.and_move_within("none", &patience), "enough");
}

/// A search keeps 2,048 moves on its stack, and these plays are several times as long.
#[test]
fn plays_longer_than_the_stack_are_solved_rightly() {
    for threads in [1, 2] {
        let solve =
            |name: &str| SolverBuilder::new().threads(threads).build(&parse(name)).solve().unwrap();
        for size in 9000..9004 {
            // Whoever starts 1 more than a multiple of 4 from the target must reach it.
            assert_eq!(
                solve(&format!("counting:1,2,3:{size}")).outcome() == Outcome::Loss,
                size % 4 == 1
            );
            // The empty heap has the nimber 1 of what follows it, and each other the mex of the two below.
            let mut nimbers = vec![1_u64, 0];
            for heap in 2..=size {
                nimbers.push((0..).find(|value| !nimbers[heap - 2..].contains(value)).unwrap());
            }
            assert_eq!(
                solve(&format!("subtraction:1,2:{size} * nim:1")).nimber(),
                Some(nimbers[size])
            );
        }
    }
    let ring = String::from_iter(
        (0..7001).map(|n| format!("'{n}': (moves: [('on', '{}')]),", (n + 1) % 7001)),
    );
    let ring =
        format!("ron:{:?}", format!("(start: '0', positions: {{{ring}}})").replace('\'', "\""));
    assert_eq!(Solver::new(&parse(&ring)).solve().unwrap().outcome(), Outcome::Draw);
}

#[test]
fn a_sum_of_many_games_has_the_nimber_and_the_proof_of_its_operands() {
    // Cram on 2x3 has nimber 1, and on 4x5 nimber 2 (Lemoine and Viennot).
    let game = parse(&format!("{}cram:4x5 + nim:4", "cram:2x3 + ".repeat(41)));
    let solver = Solver::new(&game);
    let best = solver.solve().unwrap();
    assert_eq!((best.nimber(), best.best_move().unwrap().to_string()), (Some(7), "43:h1=3".into()));
    let proof = solver.prover().form(Form::Nimbers).proof().unwrap();
    assert_eq!(strategic::verify(&game, &proof).unwrap().nimber(), Some(7));
}
