//! Searches that are long enough for their threads to share the work.

use strategic::{Cancel, ErrorKind, Form, Game, SolverBuilder, verify};

use crate::naive::Naive;
use crate::support::{parse, text_of};

#[test]
fn threads_change_neither_the_nimber_nor_the_best_move() {
    // Published values: Schneider's for Cram, and OEIS A316632.
    for (name, nimber) in [("cram:4x7", 3), ("node-kayles:grid:3x16", 3)] {
        let game = parse(name);
        let [alone, together] =
            [1, 100_000].map(|threads| SolverBuilder::new().threads(threads).build(&game));
        let solution = together.solve().unwrap();
        assert_eq!(solution.nimber(), Some(nimber), "{name}");
        assert_eq!(solution, alone.solve().unwrap(), "{name}");
        let proof = together.prover().form(Form::Nimbers).proof().unwrap();
        assert_eq!(verify(&game, &proof).unwrap().nimber(), Some(nimber), "{name}");
    }
}

#[test]
fn threads_agree_with_the_naive_solver_in_misere_play() {
    for name in ["misere(cram:4x5)", "misere(node-kayles:grid:4x6)", "misere(chomp:7x9)"] {
        let game = parse(name);
        let value = Naive::new(&game).value(&game.start());
        let [alone, together] = [1, 3].map(|threads| {
            let solver = SolverBuilder::new().threads(threads).build(&game);
            solver.solve().unwrap()
        });
        assert_eq!(together.value(), Some(value), "{name}");
        assert_eq!(together, alone, "{name}");
    }
}

#[test]
fn threads_agree_with_the_naive_solver_in_a_dense_pass_and_write_the_same_proof() {
    for name in ["chomp:7x9", "chomp:3x36", "wythoff:70,100"] {
        let game = parse(name);
        let nimber = Naive::new(&game).nimber(&game.start());
        let [alone, together] = [1, 3].map(|threads| {
            let solver = SolverBuilder::new().threads(threads).build(&game);
            (solver.solve().unwrap(), solver.prover().form(Form::Nimbers).proof().unwrap())
        });
        assert_eq!(together.0.nimber(), Some(nimber), "{name}");
        assert_eq!(together.0, alone.0, "{name}");
        assert!(text_of(&together.1) == text_of(&alone.1), "{name}");
        assert_eq!(verify(&game, &together.1).unwrap().nimber(), Some(nimber), "{name}");
    }
}

#[test]
fn a_dense_pass_that_is_stopped_on_several_threads_leaves_a_true_checkpoint() {
    let (folder, game, cancel) =
        (tempfile::tempdir().unwrap(), parse("chomp:10x11"), Cancel::new());
    let saving =
        |threads| SolverBuilder::new().threads(threads).checkpoint(folder.path().join("file"));
    let stopping = saving(3).cancel_by(cancel.clone()).on_progress(move |progress| {
        if progress.positions() > 50_000 {
            cancel.cancel();
        }
    });
    // On a fast machine the pass may end before it is next asked.
    if let Err(error) = stopping.build(&game).solve() {
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    let fresh = SolverBuilder::new().threads(1).build(&game).solve().unwrap();
    assert_eq!(saving(2).build(&game).solve().unwrap(), fresh);
}
