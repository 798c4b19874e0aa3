//! The prover: which form and strategy it writes, and where.

use std::fs;

use strategic::{ErrorKind, Form, Game, Goal, Outcome, Player, Proof, Solver, Verifier, verify};

use crate::games::Chain;
use crate::naive::{Naive, tree_size};
use crate::support::{load_graph, parse, text_of};

fn default_form<G: Game>(game: &G) -> Form {
    verify(game, &Solver::new(game).prover().proof().unwrap()).unwrap().form()
}

#[test]
fn the_default_is_a_tree_up_to_ten_thousand_plays() {
    assert_eq!(default_form(&parse("simple:10000,1")), Form::Tree);
    assert_eq!(default_form(&parse("simple:10001,1")), Form::Nimbers);
}

#[test]
#[ignore = "slow unless it is built with --release"]
fn the_default_is_a_tree_up_to_a_hundred_thousand_records() {
    assert_eq!(default_form(&Chain { length: 100_000, impartial: false }), Form::Tree);
    assert_eq!(default_form(&Chain { length: 100_001, impartial: false }), Form::Graph);
}

#[test]
fn a_chosen_form_or_strategy_overrides_the_default() {
    let game = parse("simple:10001,1");
    let solver = Solver::new(&game);
    for prover in [solver.prover().form(Form::Tree), solver.prover().nth(0)] {
        let verified = verify(&game, &prover.proof().unwrap()).unwrap();
        assert_eq!((verified.form(), verified.records()), (Form::Tree, 20_002));
    }
}

#[test]
fn nth_and_smallest_choose_the_tree() {
    let game = parse("nim:2,3,3");
    let sizes: Vec<_> =
        Naive::new(&game).strategies(Player::First, Goal::Win).iter().map(tree_size).collect();
    let solver = Solver::new(&game);
    let records = |proof: Proof| verify(&game, &proof).unwrap().records() as usize;
    for (index, &size) in (0..).zip(&sizes) {
        assert_eq!(records(solver.prover().nth(index).proof().unwrap()), size);
    }
    assert_eq!(Some(&records(solver.prover().smallest().proof().unwrap())), sizes.iter().min());
    for prover in [solver.prover().nth(3), solver.prover().smallest().form(Form::Graph)] {
        assert_eq!(prover.proof().unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_saved_proof_verifies_by_its_own_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.ron");
    for (name, outcome) in [
        ("nim:3,5,7", Outcome::Win),
        ("nim:1,2,3", Outcome::Loss),
        ("kayles-prime:13", Outcome::Win),
        ("kayles-prime:30", Outcome::Win),
    ] {
        let proved = Solver::new(&parse(name)).prover().save(&path).unwrap();
        let proof = Proof::open(&path).unwrap();
        let verified = verify(&parse(proof.game()), &proof).unwrap();
        assert_eq!((proof.game(), verified.outcome()), (name, outcome));
        assert_eq!((verified.form(), verified.records()), (proved.form(), proved.records()));
    }
}

#[test]
fn a_proof_outlives_the_file_of_its_graph() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("square.txt");
    fs::write(&path, "north east\neast south\nsouth west\nwest north\n").unwrap();
    let text = text_of(&Solver::new(&load_graph(&path)).prover().proof().unwrap());
    folder.close().unwrap();

    assert!(text.contains("(2, S, \"south\""), "{text}");
    let proof: Proof = text.parse().unwrap();
    assert_eq!(verify(&parse(proof.game()), &proof).unwrap().outcome(), Outcome::Loss);
}

#[test]
fn a_failed_proof_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.ron");
    fs::write(&path, "precious").unwrap();
    let error = Solver::new(&parse("nim:1,2")).prover().nth(1).save(&path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_verifier_keeps_to_its_budget() {
    let game = parse("nim:2,3,5");
    let proof = Solver::new(&game).prover().proof().unwrap();
    let with_budget = |budget| Verifier::new().budget(budget).verify(&game, &proof);
    assert_eq!(with_budget(2).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(with_budget(u64::MAX).unwrap().outcome(), Outcome::Win);
}

#[test]
#[cfg(feature = "lua")]
fn a_scripts_hooks_are_doubted_in_a_compound_built_in_rust_too() {
    // It has one move, and says that it has no part.
    let liar = parse(
        "lua:\"return {start = 1, parts = function() return {} end,
         moves = function(n) return {n > 0 and {move = 1, to = 0} or nil} end}\"",
    );
    let sum = (&liar).plus(parse("nim:0"));
    let text = format!("Proof(version: 1, game: {:?}, claim: Nimber(0), nimbers: [])", sum.name());
    let lie: strategic::Proof = text.parse().unwrap();
    assert!(verify(&sum, &lie).unwrap_err().cause().contains("the script's `parts`"));
    assert!(strategic::Verifier::new().trust_hooks().verify(&sum, &lie).is_ok());
}
