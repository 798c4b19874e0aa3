//! Searches that start from the facts of another proof.

use strategic::{AnyGame, ErrorKind, Form, Proof, Solver, SolverBuilder, verify};

use crate::support::{parse, text_of};

fn proof_of(game: &AnyGame) -> Proof {
    Solver::new(game).prover().form(Form::Nimbers).proof().unwrap()
}

fn reusing(name: &str) -> SolverBuilder {
    let game = parse(name);
    SolverBuilder::new().reuse(&game, &proof_of(&game)).unwrap()
}

#[test]
fn reused_facts_are_restated_in_the_new_proof() {
    // Published values: OEIS A316632, and Schneider's for Cram.
    let cases = [
        ("node-kayles:grid:3x7", "node-kayles:grid:3x8", 2),
        ("node-kayles:queens:5", "node-kayles:grid:3x5", 3),
        ("nim:3 + cram:4x4", "cram:4x5", 2),
        ("cram:4x4", "nim:3 + cram:4x5", 1),
        ("nim:1,2", "nim:2,4", 6),
    ];
    for (old, new, nimber) in cases {
        let game = parse(new);
        let solver = reusing(old).build(&game);
        assert_eq!(solver.solve().unwrap().nimber(), Some(nimber), "{new}");
        let proof = solver.prover().form(Form::Nimbers).proof().unwrap();
        assert_eq!(verify(&game, &proof).unwrap().nimber(), Some(nimber), "{new}");
    }
}

#[test]
fn other_rules_or_another_convention_are_refused() {
    for name in ["node-kayles:grid:3x3", "misere(cram:3x3)", "domineering:3x3"] {
        let error = reusing("cram:3x3").build(&parse(name)).solve().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.cause().contains("other rules"), "{error}");
    }
}

#[test]
fn only_a_valid_nimbers_proof_is_reused() {
    let game = parse("cram:4x5");
    let forged = text_of(&proof_of(&game)).replace("Nimber(2)", "Nimber(1)").parse().unwrap();
    let reuse = |proof: &Proof| SolverBuilder::new().reuse(&game, proof).unwrap_err().kind();
    assert_eq!(reuse(&forged), ErrorKind::InvalidProof);
    let graph = Solver::new(&game).prover().form(Form::Graph).proof().unwrap();
    assert_eq!(reuse(&graph), ErrorKind::Input);
}
