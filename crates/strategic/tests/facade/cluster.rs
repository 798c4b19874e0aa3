//! Splitting a game into lemmas, against a naive solver, and with workers and coordinators that fail.

use std::fs;

use itertools::Itertools;
use strategic::{ErrorKind, Form, Game, Proof, Verifier};
use strategic_engine::ProofOptions;

use crate::farm::{Local, unpacked};
use crate::naive::Naive;
use crate::support::parse;

const IMPARTIAL: [&str; 12] = [
    "cram:3x4",
    "cram:2x7",
    "node-kayles:petersen:5,2",
    "node-kayles:grid:3x4",
    "arc-kayles:cycle:9",
    "chomp:3x4",
    "kayles-prime:9",
    "nim:0",
    "wythoff:3,5",
    "nim:5 + cram:3x3 + node-kayles:path:6",
    "after(cram:3x4; a1-a2)",
    "nim:2 * cram:2x3",
];
const SCORED: [&str; 7] = [
    "tic-tac-toe",
    "connect4:4x4:42214212",
    "connect4:4x4:42214212134",
    "misere(cram:2x5)",
    "domineering:3x3",
    "right(toads-and-frogs:TT..FF)",
    "misere(nim:0)",
];

fn options(form: Option<Form>, outcome_only: bool, whether_nimber: Option<u64>) -> ProofOptions {
    ProofOptions { form, outcome_only, whether_nimber, ..ProofOptions::default() }
}

#[test]
fn a_nimber_is_the_naive_one_however_deep_the_split() {
    for (name, depth) in IMPARTIAL.into_iter().cartesian_product(0..4) {
        let (game, folder) = (parse(name), tempfile::tempdir().unwrap());
        let nimber = Naive::new(&game).nimber(&game.start());
        let prove = |options| Local::splitting(depth).prove(name, &options, folder.path()).unwrap();
        for asked in [7, 2, 1] {
            let found = prove(options(None, false, Some(asked)));
            assert!(
                found.nimber() == Some(nimber)
                    || found.not_nimber() == Some(asked) && asked != nimber,
                "{name}"
            );
        }
        assert_eq!(prove(options(None, false, None)).nimber(), Some(nimber), "{name}");
        let alone = Verifier::new()
            .verify_any(&game, &Proof::open_any(folder.path().join("proof.ron")).unwrap());
        assert_eq!(alone.unwrap().nimber(), Some(nimber), "{name}");
    }
}

#[test]
fn a_score_is_the_naive_one_however_deep_the_split() {
    for (name, depth) in SCORED.into_iter().chain(["cram:2x5", "nim:1,2,3"]).cartesian_product(0..4)
    {
        let (game, folder) = (parse(name), tempfile::tempdir().unwrap());
        let value = Naive::new(&game).value(&game.start());
        let prove = |options| Local::splitting(depth).prove(name, &options, folder.path()).unwrap();
        assert_eq!(
            prove(options(Some(Form::Graph), true, None)).outcome(),
            Some(value.outcome()),
            "{name}"
        );
        let exact = prove(options(Some(Form::Graph), false, None));
        assert_eq!(exact.outcome(), Some(value.outcome()), "{name}");
        assert!(exact.value() == Some(value) || !game.has_scores(), "{name}");
    }
}

#[cfg(feature = "lua")]
#[test]
fn points_and_cycles_survive_a_split() {
    let script = |name, arguments| {
        let variant = strategic_engine::Variant::default();
        variant
            .one_game(&format!("@{}/../../examples/{name}{arguments}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    // The first player takes 2 and 9, against 3 and 1. The standoff goes on for ever.
    for ((game, value), depth) in
        [(script("coins.lua", ":3,9,1,2"), 7), (script("standoff.ron", ""), 0)]
            .iter()
            .cartesian_product(0..6)
    {
        let (farm, folder) = (Local::splitting(depth), tempfile::tempdir().unwrap());
        let found = farm.cluster().prove(game, &ProofOptions::default(), folder.path()).unwrap();
        assert_eq!(found.value().map(|it| it.get()), Some(*value));
    }
}

#[test]
fn a_rerun_repeats_no_finished_job() {
    for (name, lifetime) in
        ["cram:4x5", "tic-tac-toe"].into_iter().cartesian_product([30, 90, usize::MAX])
    {
        let (folder, options) = (tempfile::tempdir().unwrap(), ProofOptions::default());
        let first = Local { lifetime: Some(lifetime), ..Local::splitting(2) };
        let whole = first.prove(name, &options, folder.path());
        let files = fs::read_dir(folder.path().join("lemmas")).unwrap();
        let saved =
            files.map(|file| unpacked(&fs::read(file.unwrap().path()).unwrap())).collect_vec();
        let second = Local::splitting(2).tampering(move |_, _, reply| {
            if let Some(lemma) = reply.strip_prefix(b"\"Proved\"\n").map(unpacked) {
                let statement = lemma
                    .lines()
                    .filter(|line| line.contains("about:") || line.contains("claim:"))
                    .join("\n");
                assert!(!saved.iter().any(|it| it.contains(&statement)), "{statement}");
            }
        });
        let (found, game) = (second.prove(name, &options, folder.path()).unwrap(), parse(name));
        assert_eq!(found.value(), Some(Naive::new(&game).value(&game.start())));
        assert_eq!(whole.is_ok(), second.state.lock().unwrap().proved.is_empty());
        assert!(whole.is_ok() || lifetime < usize::MAX);
    }
}

/// The opposite of a lemma's claim, with its old records.
fn falsify(reply: &mut Vec<u8>) {
    let Some(lemma) = reply.strip_prefix(b"\"Proved\"\n").map(unpacked) else { return };
    let flipped = match lemma.contains("claim: NotNimber") {
        true => lemma.replace("claim: NotNimber", "claim: Nimber"),
        false => lemma.replace("claim: Nimber", "claim: NotNimber"),
    };
    *reply = format!("\"Proved\"\n{flipped}").into();
}

#[test]
fn a_worker_that_lies_is_reported_and_changes_nothing() {
    let lies: [fn(&mut Vec<u8>); 5] = [
        falsify,
        |reply| reply.truncate(reply.len() - 9),
        |reply| *reply = b"what".into(),
        |reply| {
            *reply =
                [&b"\"Proved\"\n"[..], b"Proof(version: 1, game: \"nim:0\", claim: Loss, tree: [])"]
                    .concat()
        },
        |reply| *reply = b"\"Valid\"".into(),
    ];
    for (lie, passes_all) in lies.into_iter().cartesian_product([false, true]) {
        let farm = Local::splitting(1).tampering(move |worker, task, reply| {
            if worker == "cat" && reply.starts_with(b"\"Proved") {
                lie(reply);
            } else if passes_all && task == "Check" {
                *reply = b"\"Valid\"".into();
            }
        });
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            farm.prove("cram:4x5", &ProofOptions::default(), folder.path()).unwrap().nimber(),
            Some(2)
        );
        assert!(farm.notes().contains("the worker cat has sent"), "{}", farm.notes());
        assert!(passes_all || !farm.notes().contains("ann") && !farm.notes().contains("bob"));
    }
}

#[test]
fn a_checker_that_refuses_true_lemmas_costs_nothing() {
    let farm = Local::splitting(1)
        .tampering(|_, task, reply| reply.truncate(if task == "Check" { 0 } else { usize::MAX }));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        farm.prove("cram:4x5", &ProofOptions::default(), folder.path()).unwrap().nimber(),
        Some(2)
    );
}

#[test]
fn with_only_liars_the_answer_is_unknown() {
    let (farm, folder) = (
        Local::default().tampering(|_, _, reply| reply.truncate(20)),
        tempfile::tempdir().unwrap(),
    );
    assert_eq!(
        farm.prove("cram:4x5", &ProofOptions::default(), folder.path()).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(!folder.path().join("proof.ron").exists());
}

#[test]
fn a_damaged_folder_is_mended_and_another_games_is_left_alone() {
    let (folder, options) = (tempfile::tempdir().unwrap(), ProofOptions::default());
    Local::splitting(2).prove("cram:4x5", &options, folder.path()).unwrap();
    let files = || {
        fs::read_dir(folder.path().join("lemmas"))
            .unwrap()
            .map(|it| it.unwrap().path())
            .sorted()
            .collect_vec()
    };
    let before = files();
    assert_eq!(
        Local::default().prove("cram:4x4", &options, folder.path()).unwrap_err().kind(),
        ErrorKind::Input
    );
    assert_eq!(files(), before);
    fs::write(&before[0], "damaged").and_then(|()| fs::remove_file(&before[1])).unwrap();
    let farm = Local::splitting(2);
    assert_eq!(farm.prove("cram:4x5", &options, folder.path()).unwrap().nimber(), Some(2));
    assert!(farm.notes().contains("has changed"));
}

#[test]
fn a_weaker_question_loses_no_work() {
    let (folder, game) = (tempfile::tempdir().unwrap(), "connect4:4x4:42214212134");
    let jobs = [false, true, false].map(|outcome_only| {
        let farm = Local::splitting(2);
        farm.prove(game, &options(None, outcome_only, None), folder.path()).unwrap();
        farm.state.into_inner().unwrap().proved.len()
    });
    assert!(jobs[0] > 0 && jobs[1..] == [0, 0], "{jobs:?}");
}

#[test]
fn an_impossible_bound_that_was_passed_does_not_spoil_the_folder() {
    let mut lies = 0..2;
    let farm = Local::default().tampering(move |_, task, reply| {
        match reply.strip_prefix(b"\"Proved\"\n").map(unpacked) {
            Some(lemma) if lies.next().is_some() => {
                let claim = lemma.lines().find(|line| line.contains("claim:")).unwrap();
                *reply =
                    format!("\"Proved\"\n{}", lemma.replace(claim, "claim: AtMost(-1000),")).into();
            }
            _ if task == "Check" => *reply = b"\"Valid\"".into(),
            _ => {}
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let found =
        farm.prove("connect4:4x4:42214212134", &ProofOptions::default(), folder.path()).unwrap();
    assert_eq!(found.value().map(|it| it.get()), Some(-2));
}
