//! "Is the nimber n?": the answer, its cost and its proof.

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use strategic::{AnyGame, AnyProof, ErrorKind, Form, Game, Outcome, Proof, Solver, SolverBuilder};
use strategic::{Verifier, verify};
use strategic_engine::Session;

use crate::games::{Table, atoms, dags};
use crate::naive::Naive;
use crate::support::{parse, seeded};

/// Each question gets a new solver, so that no proof leans on an earlier search.
fn agrees<G: Game>(game: &G) {
    let truth = Naive::new(game).nimber(&game.start());
    for nimber in (0..=truth + 2).chain([40, 70, u64::MAX]) {
        let (has, about) = (nimber == truth, format!("{}: {nimber}", game.name()));
        assert_eq!(Solver::new(game).is_nimber(nimber), Ok(has), "{about}");
        let proof = Solver::new(game).prover().whether_nimber(nimber).proof().unwrap();
        let verified = Verifier::new().verify_any(game, &proof).expect(&about);
        let claim = (has.then_some(nimber), (!has).then_some(nimber));
        assert_eq!((verified.nimber(), verified.not_nimber()), claim, "{about}");
        let outcome = if truth == 0 { Outcome::Loss } else { Outcome::Win };
        assert_eq!(verified.outcome(), (has || nimber == 0).then_some(outcome), "{about}");
        assert_eq!(verified.value().is_some(), verified.outcome().is_some(), "{about}");
        let text = proof.to_string();
        assert!(text.contains(if has { "version: 1," } else { "version: 2," }), "{about}");
        if has {
            let denial = text.replace("version: 1", "version: 2").replace("Nimber(", "NotNimber(");
            assert_eq!(refusal(game, &denial), ErrorKind::InvalidProof, "{about}");
        } else {
            let denial =
                text.replace(&format!("NotNimber({nimber})"), &format!("NotNimber({truth})"));
            assert_eq!(refusal(game, &denial), ErrorKind::InvalidProof, "{about}");
        }
    }
}

fn refusal<G: Game>(game: &G, text: &str) -> ErrorKind {
    let proof = Proof::read_any(text.as_bytes());
    proof.and_then(|proof| Verifier::new().verify_any(game, &proof)).unwrap_err().kind()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn sums_and_sequences_agree_with_the_definition(a in atoms(), b in atoms()) {
        for name in [a.clone(), format!("{a} + {b}"), format!("{a} * {b}")] {
            agrees(&parse(&name));
        }
    }

    #[test]
    fn a_game_with_no_hints_agrees_with_the_definition(game in dags(Just(-1))) {
        agrees(&Table { impartial: true, ..game });
    }
}

#[test]
fn every_kind_of_search_agrees_with_the_definition() {
    for name in [
        "cram:3x4",
        "cram:..#..|..#..|..#..",
        "chomp:3x4",
        "wythoff:3,5",
        "wythoff:4,6 + nim:2",
        "wythoff:5,0",
        "kayles:9,4",
        "nim:0",
        "nim:2 + after(cram:3x4 + nim:1; 1:a1-b1) + chomp:2x2",
    ] {
        agrees(&parse(name));
    }
    agrees(&parse("nim:2").plus(parse("cram:3x4")));
}

/// How many positions a new search stores to answer `ask`.
fn cost<T>(game: &AnyGame, ask: impl Fn(&Solver<'_, AnyGame>) -> strategic::Result<T>) -> u64 {
    let session = Session::new(&SolverBuilder::new().threads(1), game.clone());
    ask(session.solver()).unwrap();
    session.positions_stored()
}

#[test]
fn ruling_out_a_nimber_takes_less_search_and_fewer_facts() {
    let game = parse("cram:5x6");
    let whole = cost(&game, |solver| solver.solve());
    assert!(2 * cost(&game, |solver| solver.is_nimber(1)) < whole);
    assert!(2 * cost(&game, |solver| solver.prover().whether_nimber(1).proof()) < whole);
    let solver = Solver::new(&game);
    let [not, has] = [1, 2].map(|n| solver.prover().whether_nimber(n).write(Vec::new()).unwrap());
    assert_eq!((not.not_nimber(), has.nimber()), (Some(1), Some(2)));
    assert!(2 * not.records() < has.records(), "{not:?} {has:?}");
}

#[test]
fn the_outcome_of_a_sum_is_found_and_proved_without_the_hardest_nimber() {
    let whole = cost(&parse("cram:5x6"), |solver| solver.solve());
    let long = format!("cram:5x6{}", " + nim:1".repeat(41));
    let nested = "after(cram:5x6 + nim:3; 2:h1=2) + nim:3";
    for name in ["cram:5x6 + nim:1", "chomp:1x40 + cram:5x6 + nim:38", nested, &long] {
        let game = parse(name);
        assert!(2 * cost(&game, |solver| solver.solve_outcome()) < whole, "{name}");
        assert!(2 * cost(&game, |solver| solver.prover().outcome_only().proof()) < whole, "{name}");
        let solver = Solver::new(&game);
        let winning = solver.solve_outcome().unwrap().best_move().unwrap().clone();
        let proof = solver.prover().outcome_only().proof().unwrap();
        assert_eq!(verify(&game, &proof).unwrap().outcome(), Outcome::Win, "{name}");
        assert_eq!(solver.is_nimber_at(&game.play(&game.start(), &winning), 0), Ok(true), "{name}");
    }
}

#[test]
fn a_proof_of_the_outcome_is_of_version_1_where_that_costs_no_more() {
    let claims = ["cram:2x3 + nim:3", "cram:4x6", "kayles:500", "chomp:5x9"].map(|name| {
        let proof = Solver::new(&parse(name)).prover().outcome_only().proof().unwrap();
        assert!(proof.to_string().contains("version: 1,"), "{name}");
        proof.form()
    });
    assert_eq!(claims, [Form::Tree, Form::Nimbers, Form::Nimbers, Form::Nimbers]);
    let proof = Solver::new(&parse("cram:4x5")).prover().outcome_only().form(Form::Nimbers).proof();
    assert_eq!(proof.unwrap().claimed_nimber(), Some(2));
}

fn denial(name: &str, nimber: u64) -> AnyProof {
    Solver::new(&parse(name)).prover().whether_nimber(nimber).proof().unwrap()
}

#[test]
fn a_plain_proof_always_has_an_outcome() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = denial("cram:4x5", 1);
    open.save(&file).unwrap();
    let text = open.to_string();
    let errors = [Proof::open(&file), Proof::read(text.as_bytes()), text.parse()];
    assert_eq!(errors.map(|it| it.unwrap_err().kind()), [ErrorKind::Input; 3]);
    assert_eq!(Proof::open_any(&file).unwrap().claim(), None);

    let won: Proof = denial("cram:4x5", 0).to_string().parse().unwrap();
    assert_eq!((won.claim(), won.claimed_nimber()), (Outcome::Win, None));
}

#[test]
fn a_denial_needs_version_2_an_impartial_game_and_its_facts() {
    let (game, text) = (parse("cram:3x4"), denial("cram:3x4", 0).to_string());
    let without_facts = text.lines().filter(|line| !line.starts_with("      ")).join("\n");
    for forged in
        [text.replace("version: 2", "version: 1"), text.replace("nimbers:", "tree:"), without_facts]
    {
        assert_eq!(refusal(&game, &forged), ErrorKind::InvalidProof, "{forged}");
    }
    let misere = text.replace("cram:3x4", "misere(cram:3x4)");
    assert_eq!(refusal(&game.misere(), &misere), ErrorKind::InvalidProof);
}

#[test]
fn a_denial_is_reused() {
    let game = parse("cram:5x6");
    let builder = SolverBuilder::new().threads(1).reuse(&game, &denial("cram:5x6", 1)).unwrap();
    let session = Session::new(&builder, game);
    assert_eq!((session.solver().is_nimber(1), session.positions_stored()), (Ok(false), 0));
}

#[test]
fn a_question_that_cannot_be_answered_is_an_error() {
    let hard = parse("node-kayles:queens:17");
    let solver = SolverBuilder::new().timeout(Duration::ZERO).build(&hard);
    assert_eq!(solver.is_nimber(1).unwrap_err().kind(), ErrorKind::Limit);
    for game in ["tic-tac-toe", "misere(nim:2)"].map(parse) {
        let solver = Solver::new(&game);
        assert_eq!(solver.is_nimber(0).unwrap_err().kind(), ErrorKind::Input);
        assert_eq!(solver.prover().whether_nimber(0).proof().unwrap_err().kind(), ErrorKind::Input);
    }
    let game = parse("nim:2");
    let solver = Solver::new(&game);
    for prover in [solver.prover().form(Form::Tree), solver.prover().smallest()] {
        assert_eq!(prover.whether_nimber(2).proof().unwrap_err().kind(), ErrorKind::Input);
    }
}
