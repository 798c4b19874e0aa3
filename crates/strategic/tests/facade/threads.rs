//! Searches that are long enough for their threads to share the work.

use strategic::{Form, SolverBuilder, verify};

use crate::support::parse;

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
