//! Games with no hooks, and games whose `impartial` is wrong.

use proptest::prelude::*;
use proptest::sample::select;
use strategic::{ErrorKind, Form, Game, Goal, Outcome, Player, Proof, Solver, verify};

use crate::agreement::{counts, lists, proves, solves};
use crate::games::{Chain, Table, dags};
use crate::naive::Naive;
use crate::support::{seeded, text_of};

const EXTREME: i64 = 1 << 62;

fn scores() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => -1..=1_i64,
        2 => -9..=9_i64,
        1 => -EXTREME..=EXTREME,
        1 => select(&[-EXTREME, EXTREME][..]),
    ]
}

fn agrees(game: &Table) {
    solves(game);
    counts(game);
    lists(game);
    proves(game);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn scored_games_agree_with_the_naive_model(game in dags(scores())) {
        agrees(&game);
        solves(&game.misere());
    }

    #[test]
    fn impartial_games_agree_with_the_naive_model(game in dags(Just(-1))) {
        agrees(&Table { impartial: true, ..game });
    }

    #[test]
    fn weights_change_no_answer_and_no_tree(
        game in dags(-1..=1_i64),
        weights in proptest::collection::vec(0..4_u32, 14),
    ) {
        let weighted = Table { weights, ..game.clone() };
        solves(&weighted);
        let tree = |game| text_of(&Solver::new(game).prover().form(Form::Tree).proof().unwrap());
        prop_assert_eq!(tree(&weighted), tree(&game));
    }

    /// Whatever strategies stand under whatever claim, only the true claim is accepted.
    #[test]
    fn no_strategy_proves_a_false_claim(game in dags(-1..=1_i64), seed: u64) {
        let truth = Naive::new(&game).value(&0).outcome();
        let solver = Solver::new(&game);
        let list = |player, seed| {
            let mut samples = solver.strategies(player, Goal::Any).samples(seed).unwrap();
            records(&samples.next().unwrap().unwrap())
        };
        let (first, second) = (list(Player::First, seed), list(Player::Second, !seed));
        for (claim, outcome, lists) in [
            ("Win", Outcome::Win, format!("tree: [{first}]")),
            ("Loss", Outcome::Loss, format!("tree: [{second}]")),
            ("Draw", Outcome::Draw, format!("tree: [{first}], second: [{second}]")),
        ] {
            let text = format!("Proof(version: 1, game: \"unnamed\", claim: {claim}, {lists})");
            match verify(&game, &text.parse().unwrap()) {
                Ok(verified) => prop_assert_eq!((verified.outcome(), truth), (outcome, outcome)),
                Err(error) => prop_assert!(error.cause().starts_with("the game ends"), "{}", error),
            }
        }
    }
}

/// Any strategy as the records of a tree.
fn records(strategy: &strategic::Strategy<'_, Table>) -> String {
    let (mut text, mut previous) = (String::new(), Vec::new());
    for play in crate::support::plays_of(strategy).unwrap() {
        let shared = play.iter().zip(&previous).take_while(|(a, b)| a == b).count();
        for (i, label) in play.iter().enumerate().skip(shared) {
            let is_own = (i % 2 == 0) == (strategy.player() == Player::First);
            text += &format!("({}, {}, {label:?}),", i + 1, if is_own { "S" } else { "P" });
        }
        previous = play;
    }
    text
}

fn survives_a_long_play(impartial: bool, form: Form) {
    const LENGTH: u64 = 50_000;
    let game = Chain { length: LENGTH, impartial };
    let solver = Solver::new(&game);
    assert_eq!(solver.solve().unwrap().outcome(), Outcome::Loss);
    assert_eq!(solver.strategies(Player::Second, Goal::Win).count().unwrap(), 1);
    let verified = verify(&game, &solver.prover().form(form).proof().unwrap()).unwrap();
    assert_eq!((verified.outcome(), verified.records()), (Outcome::Loss, LENGTH));
}

#[test]
fn a_long_play_is_solved_by_scores_and_proved_as_a_tree() {
    survives_a_long_play(false, Form::Tree);
}

#[test]
fn a_long_play_is_solved_by_nimbers_and_proved_as_a_graph() {
    survives_a_long_play(true, Form::Graph);
}

#[test]
fn an_impartial_game_with_an_end_that_is_no_loss_is_refused() {
    for score in [1, 0, -2] {
        let game =
            Table { scores: vec![-1, score], impartial: true, ..Table::new(&[&[("a", 1)], &[]]) };
        let solver = Solver::new(&game);
        let winning = solver.strategies(Player::First, Goal::Win);
        let proof = |claim, mover| -> Proof {
            let lists = format!("claim: {claim}, tree: [(1, {mover}, \"a\")]");
            format!("Proof(version: 1, game: \"unnamed\", {lists})").parse().unwrap()
        };
        for result in [
            solver.solve().map(drop),
            solver.solve_outcome().map(drop),
            winning.count().map(drop),
            winning.nth(0).map(drop),
            solver.prover().proof().map(drop),
            // With a score of 1 this is a loss, which would otherwise pass for nimber 0.
            verify(&game, &proof("Loss", "P")).map(drop),
            verify(&game, &proof("Win", "S")).map(drop),
        ] {
            let error = result.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Input, "{error}");
            assert!(error.cause().contains("declared impartial"), "{error}");
        }
    }
}
