//! Games in which play can go on for ever: they are solved and proved, unless they are declared
//! impartial. What needs every play to end is refused.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use strategic::{ErrorKind, Form, Game, Goal, Outcome, Player, Result, Score, Solver, verify};

use crate::games::Table;
use crate::support::{GOALS, PLAYERS, plays_of, seeded};

/// The answer, unless the game was refused for its cycle.
#[track_caller]
fn answered<T>(result: Result<T>) -> Option<T> {
    let error = match result {
        Ok(answer) => return Some(answer),
        Err(error) => error,
    };
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    assert!(error.cause().contains("leads back to itself"), "{error}");
    None
}

/// The value at the start, if the game is called a draw after more moves than it has positions.
fn value_iteration(game: &Table) -> Score {
    let mut values = vec![Score::DRAW; game.moves.len()];
    for _ in 0..=game.moves.len() {
        let best = |at: usize| game.moves[at].iter().map(|&(_, to)| -values[to]).max();
        values = (0..values.len()).map(|at| best(at).unwrap_or(game.score(&at))).collect();
    }
    values[0]
}

fn ring(length: usize, impartial: bool) -> Table {
    let moves = (1..=length).map(|next| vec![("on", next % length)]).collect();
    Table { moves, impartial, ..Table::default() }
}

#[test]
fn a_ring_is_a_draw_that_has_no_counts_lists_or_trees() {
    for (length, impartial) in iproduct!([1, 2, 3, 1000], [false, true]) {
        let game = ring(length, impartial);
        let solver = Solver::new(&game);
        let draw = (!impartial).then_some(Outcome::Draw);
        assert_eq!(answered(solver.solve()).map(|solution| solution.outcome()), draw);
        assert_eq!(answered(solver.solve_outcome()).map(|solution| solution.outcome()), draw);
        let proof = answered(solver.prover().proof());
        assert_eq!(proof.map(|proof| verify(&game, &proof).unwrap().outcome()), draw);
        assert_eq!(answered(solver.count_plays()), None);
        assert!(answered(solver.prover().form(Form::Tree).proof()).is_none());
        for (player, goal) in iproduct!(PLAYERS, [Goal::NotLose, Goal::Any]) {
            let strategies = || solver.strategies(player, goal);
            assert_eq!(answered(strategies().count()), None);
            assert!(answered(strategies().smallest()).is_none());
            assert!(answered(strategies().samples(0)).is_none());
            assert_eq!(answered(strategies().get(0).and_then(|first| plays_of(&first))), None);
        }
    }
}

/// At position 2, S can end the game or go back to position 1, which is lost for P too.
fn detour(moves: [(&'static str, usize); 2]) -> Table {
    Table { weights: vec![0, 1], ..Table::new(&[&[("in", 1)], &[("on", 2)], &moves, &[]]) }
}

#[test]
fn a_graph_proof_does_not_take_a_move_back_for_a_win() {
    for moves in [[("end", 3), ("back", 1)], [("back", 1), ("end", 3)]] {
        let game = detour(moves);
        let proof = Solver::new(&game).prover().form(Form::Graph).proof().unwrap();
        assert_eq!(verify(&game, &proof).unwrap().outcome(), Outcome::Win);
    }
}

#[test]
fn a_first_strategy_that_goes_round_is_refused() {
    let game = detour([("back", 1), ("end", 3)]);
    let solver = Solver::new(&game);
    let first = solver.strategies(Player::First, Goal::Win).get(0);
    assert_eq!(answered(first.and_then(|first| plays_of(&first))), None);
    assert!(answered(solver.prover().form(Form::Tree).proof()).is_none());
}

fn graphs() -> impl Strategy<Value = Table> {
    let targets = (2..8_usize).prop_flat_map(|order| vec(vec(0..order, 0..4), order));
    (targets, vec(0..3_u32, 8), any::<bool>()).prop_map(|(targets, weights, impartial)| {
        let label = |targets: Vec<usize>| targets.into_iter().map(|to| ("m", to)).collect_vec();
        let moves = targets.into_iter().map(label).collect();
        Table { moves, weights, impartial, ..Table::default() }
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn scores_are_found_and_proved_whatever_was_asked_before(
        game in graphs(),
        scores in vec(-3..4_i64, 8),
        earlier in vec(0..8_usize, 0..4),
    ) {
        let game = Table { scores, impartial: false, ..game };
        let (solver, truth) = (Solver::new(&game), value_iteration(&game));
        for at in earlier.into_iter().filter(|&at| at < game.moves.len()) {
            solver.solve_at(&at).unwrap();
        }
        prop_assert_eq!(solver.solve().unwrap().value(), Some(truth));
        for prover in [solver.prover().form(Form::Graph), solver.prover()] {
            let verified = verify(&game, &prover.proof().unwrap()).unwrap();
            prop_assert_eq!(verified.outcome(), truth.outcome());
            prop_assert!(verified.value().map_or(truth.get().abs() == 1, |value| value == truth));
        }
    }

    #[test]
    fn any_answer_is_right_and_any_proof_verifies(game in graphs()) {
        let (solver, truth) = (Solver::new(&game), value_iteration(&game).outcome());
        for solution in [solver.solve_outcome(), solver.solve()].into_iter().filter_map(answered) {
            prop_assert_eq!(solution.outcome(), truth);
        }
        let proofs = [Form::Graph, Form::Tree].map(|form| solver.prover().form(form).proof());
        for proof in proofs.into_iter().filter_map(answered) {
            prop_assert_eq!(verify(&game, &proof).unwrap().outcome(), truth);
        }
        for (player, goal) in iproduct!(PLAYERS, GOALS) {
            for strategy in solver.strategies(player, goal).iter().take(3).filter_map(answered) {
                prop_assert!(answered(plays_of(&strategy)).is_none_or(|plays| !plays.is_empty()));
            }
        }
    }
}
