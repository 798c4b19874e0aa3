//! Proofs of exact scores: what the prover claims, and real proofs changed at random.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use strategic::{ErrorKind, Form, Game, Prover, Score, Solver, verify};

use crate::games::{Edge, Table, dags};
use crate::mutations::{mutated, mutation};
use crate::naive::Naive;
use crate::support::{seeded, text_of};

/// A game with a hint of its highest score.
struct Capped(Table, Option<i64>);

impl Game for Capped {
    type Position = usize;
    type Move = Edge;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, at: &usize) -> impl Iterator<Item = Edge> {
        self.0.moves(at)
    }

    fn play(&self, at: &usize, mv: &Edge) -> usize {
        self.0.play(at, mv)
    }

    fn score(&self, at: &usize) -> Score {
        self.0.score(at)
    }

    fn max_score(&self) -> Option<Score> {
        self.1.map(Score::new)
    }
}

/// The line of the claim.
const CLAIM: usize = 3;

#[test]
fn the_exact_score_is_claimed_in_a_game_with_scores() {
    for (value, max_score, claim, bare) in [
        (1, None, "Win", "Win"),
        (-1, None, "Loss", "Loss"),
        (1, Some(1), "Win", "Win"),
        (0, Some(1), "Draw", "Draw"),
        (0, Some(9), "Draw", "Draw"),
        (1, Some(2), "Score(1)", "Win"),
        (-1, Some(2), "Score(-1)", "Loss"),
        (2, None, "Score(2)", "Win"),
        (-2, None, "Score(-2)", "Loss"),
    ] {
        let game = Table { scores: vec![0, -value], ..Table::new(&[&[("a", 1)], &[]]) };
        let game = Capped(game, max_score);
        let solver = Solver::new(&game);
        for (prover, claim) in [(solver.prover(), claim), (solver.prover().outcome_only(), bare)] {
            let proof = prover.proof().unwrap();
            assert_eq!(text_of(&proof).lines().nth(CLAIM), Some(&*format!("    claim: {claim},")));
            let exact = (!matches!(claim, "Win" | "Loss")).then_some(Score::new(value));
            assert_eq!(proof.claimed_value(), exact);
            assert_eq!(verify(&game, &proof).unwrap().value(), exact);
        }
    }
}

/// Each player in turn takes a long way or a short one, and the first gets `value` either way.
fn detours(value: i64) -> Table {
    let moves: [&[_]; 5] = [&[("a", 1), ("b", 4)], &[("c", 2), ("d", 3)], &[("e", 4)], &[], &[]];
    Table { scores: vec![0, 0, 0, value, -value], ..Table::new(&moves) }
}

/// The moves of each list.
fn lists(prover: Prover<'_, Table>) -> String {
    let text = text_of(&prover.proof().unwrap());
    let moves = |list: &str| list.lines().filter_map(|line| line.split('"').nth(1)).join("");
    text.split_once("tree:").unwrap().1.split("second:").map(moves).join(" ")
}

#[test]
fn nth_numbers_the_winners_tree_and_smallest_shrinks_both() {
    for (value, number_one) in [(4, "b aceb"), (0, "b aceb"), (-4, "aced adb")] {
        let game = detours(value);
        let solver = Solver::new(&game);
        assert_eq!(lists(solver.prover()), "aced aceb");
        assert_eq!(lists(solver.prover().nth(1)), number_one);
        assert_eq!(lists(solver.prover().smallest()), "b adb");
    }
    let error = Solver::new(&detours(-4)).prover().nth(2).proof().unwrap_err();
    let cause = "there is no strategy for a score of 4 with the number 2: the second player has 2";
    assert_eq!(error.cause(), cause);
}

#[test]
fn a_changed_proof_is_accepted_only_for_the_true_score() {
    let mut runner = TestRunner::new(seeded(1));
    let (mut rejected, mut accepted) = (BTreeSet::new(), BTreeSet::new());
    for form in [Form::Tree, Form::Graph].repeat(100) {
        let game = Capped(dags(-3..=3_i64).new_tree(&mut runner).unwrap().current(), Some(3));
        let truth = Naive::new(&game).value(&0);
        let text = text_of(&Solver::new(&game).prover().form(form).proof().unwrap());
        for _ in 0..20 {
            let mutations = vec(mutation(), 1..=3).new_tree(&mut runner).unwrap().current();
            let changed = mutated(&text, &[game.name()], &mutations);
            match changed.parse().and_then(|proof| verify(&game, &proof)) {
                Ok(verified) => {
                    assert_eq!(verified.outcome(), truth.outcome(), "{:?}\n{changed}", game.0);
                    let is_exact =
                        !changed.contains("claim: Win") && !changed.contains("claim: Loss");
                    let value = is_exact.then_some(truth);
                    assert_eq!(verified.value(), value, "{:?}\n{changed}", game.0);
                    accepted.extend(verified.value());
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::InvalidProof, "{error}\n{changed}");
                    // Only an error of syntax comes with help, and that would test nothing.
                    if let ([(change, ..)], None) = (&mutations[..], error.help()) {
                        rejected.insert(*change);
                    }
                }
            }
        }
    }
    assert_eq!((rejected.len(), accepted.len()), (7, 7), "{rejected:?}, {accepted:?}");
}
