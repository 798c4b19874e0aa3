//! Proofs that are folders, with each way that one can be wrong.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use strategic::{AnyGame, ErrorKind, Outcome, Proof, Result, Trust, Verified, Verifier};
use strategic_engine::ProofOptions;
use strategic_proof::check::follow;
use strategic_proof::format::{Claim, Digest};
use strategic_proof::lemmas::Lemmas;
use strategic_proof::{from_lemma, header_of};

use crate::farm::{Local, unpacked};
use crate::naive::Naive;
use crate::support::{fixture_path, parse, seeded};

fn verify(folder: &Path) -> Result<Verified<Option<Outcome>>> {
    let proof = Proof::open_any(folder.join("proof.ron"))?;
    Verifier::new().verify_any(&proof.game().parse::<AnyGame>()?, &proof)
}

/// Saves a lemma under its digest, and gives that.
fn store(folder: &Path, text: &str) -> String {
    let digest = Digest::of(text.as_bytes()).to_string();
    fs::create_dir_all(folder.join("lemmas")).unwrap();
    fs::write(folder.join(format!("lemmas/{digest}.ron.zst")), text).unwrap();
    digest
}

/// The verdict on a proof about `nim:1,1`, in which `DIGEST` stands for the lemma.
fn verdict(proof: &str, lemma: &str, then: impl FnOnce(&Path, &Path)) -> Result<Option<Outcome>> {
    let (folder, text) = (tempfile::tempdir().unwrap(), |rest| {
        format!("Proof(version: 2, game: \"nim:1,1\", {rest})")
    });
    let digest = store(
        folder.path(),
        &if lemma.starts_with("Proof") { lemma.to_owned() } else { text(lemma) },
    );
    fs::write(folder.path().join("proof.ron"), text(proof).replace("DIGEST", &digest)).unwrap();
    then(folder.path(), &folder.path().join(format!("lemmas/{digest}.ron.zst")));
    verify(folder.path()).map(|it| it.outcome())
}

const PROOF: &str = r#"claim: Loss, lemmas: [([Move("h1=0")], AtLeast(1), "DIGEST")],
    graph: [(1, P, "h1=0", Lemma(0)), (1, P, "h2=0", Node(1)), (2, S, "h1=0", Node(2))]"#;
const LEMMA: &str = r#"about: [Move("h1=0")], claim: AtLeast(1), graph: [(1, S, "h2=0", Node(1))]"#;

#[track_caller]
fn assert_refused(verdict: Result<Option<Outcome>>, phrase: &str) {
    let error = verdict.unwrap_err();
    assert!(
        error.kind() == ErrorKind::InvalidProof && error.to_string().contains(phrase),
        "{error}"
    );
}

#[test]
fn a_lemma_must_be_true_and_be_what_it_is_cited_for() {
    assert_eq!(verdict(PROOF, LEMMA, |_, _| ()), Ok(Some(Outcome::Loss)));
    let other_game = format!("Proof(version: 2, game: \"nim:2,1\", {LEMMA})");
    let changes = [
        // In the proof, and in the lemma.
        (("", ""), (r#"(1, S, "h2=0", Node(1))"#, ""), "S is given no move"),
        (("", ""), ("AtLeast(1)", "AtLeast(0)"), "another game, position or claim"),
        (
            ("", ""),
            (r#"about: [Move("h1=0")], claim: AtLeast(1)"#, "claim: Win"),
            "another game, position or claim",
        ),
        (("", ""), (r#"[Move("h1=0")]"#, r#"[Move("h2=0")]"#), "another game, position or claim"),
        (("", ""), (LEMMA, &other_game), "another game, position or claim"),
        (("AtLeast(1)", "AtLeast(0)"), ("AtLeast(1)", "AtLeast(0)"), "but S needs 1"),
        (
            ("AtLeast(1)", "AtMost(1)"),
            ("AtLeast(1)", "AtMost(1)"),
            "bounds the other player's score",
        ),
        ((r#"[Move("h1=0")]"#, r#"[Move("h2=0")]"#), ("", ""), "lemma 0 is about another position"),
        ((r#"[Move("h1=0")]"#, r#"[Move("h3=0")]"#), ("", ""), "in a route of the header"),
        ((r#"[Move("h1=0")]"#, "[Part(7)]"), ("", ""), "there is no part 7"),
        (("Lemma(0)", "Lemma(1)"), ("", ""), "there is no lemma 1"),
        (
            ("Lemma(0))", r#"Lemma(0)), (2, S, "h2=0", Node(3))"#),
            ("", ""),
            "whose moves are elsewhere",
        ),
        (("AtLeast(1)", "Nimber(1)"), ("", ""), "a lemma claims"),
        (("claim: Loss", "claim: AtMost(-1)"), ("", ""), "only a lemma claims"),
        (("lemmas: [", r#"lemmas: [([], AtMost(0), "DIGEST"), "#), ("", ""), "cited twice"),
        (("DIGEST", "../DIGEST"), ("", ""), "64 hexadecimal digits"),
    ];
    for ((a, b), (c, d), phrase) in changes {
        assert_refused(verdict(&PROOF.replace(a, b), &LEMMA.replace(c, d), |_, _| ()), phrase);
    }
}

#[test]
fn a_lemma_must_be_there_unchanged_and_inside_the_folder() {
    assert_refused(verdict(PROOF, LEMMA, |_, lemma| fs::remove_file(lemma).unwrap()), "is missing");
    let append = |_: &Path, lemma: &Path| {
        fs::write(lemma, fs::read_to_string(lemma).unwrap() + " ").unwrap()
    };
    assert_refused(verdict(PROOF, LEMMA, append), "has changed");
    // It cites itself, by the only name that it can have.
    let circle = |_: &Path, lemma: &Path| {
        let name = &lemma.file_name().unwrap().to_str().unwrap()[..64];
        let cited = format!(r#"lemmas: [([Move("h1=0")], AtLeast(1), "{name}")], graph"#);
        fs::write(lemma, fs::read_to_string(lemma).unwrap().replace("graph", &cited)).unwrap();
    };
    assert_refused(verdict(PROOF, LEMMA, circle), "has changed");
    #[cfg(unix)]
    for is_folder in [false, true] {
        let outside = tempfile::tempdir().unwrap();
        let link = |folder: &Path, lemma: &Path| {
            let (own, moved) = (
                if is_folder { folder.join("lemmas") } else { lemma.to_owned() },
                outside.path().join("it"),
            );
            fs::rename(&own, &moved).and_then(|()| std::os::unix::fs::symlink(moved, own)).unwrap();
        };
        assert_refused(verdict(PROOF, LEMMA, link), "no link");
    }
}

#[test]
fn a_lemma_is_no_proof_of_the_game_and_a_stream_has_none() {
    let check = |folder: &Path, lemma: &Path| {
        assert_eq!(Proof::open_any(lemma).unwrap_err().kind(), ErrorKind::Input);
        let proof: Proof = fs::read_to_string(folder.join("proof.ron")).unwrap().parse().unwrap();
        assert_eq!(
            strategic::verify(&parse("nim:1,1"), &proof).unwrap_err().kind(),
            ErrorKind::Input
        );
    };
    assert!(verdict(PROOF, LEMMA, check).is_ok());
}

#[test]
fn a_nimber_too_large_for_a_fact_is_not_cut_short() {
    let (folder, large) = (tempfile::tempdir().unwrap(), (1_u64 << 63) + 1);
    let head = format!("Proof(version: 2, game: \"nim:{large}\",");
    let digest = store(
        folder.path(),
        &format!("{head} about: [Part(0)], claim: Nimber({large}), nimbers: [])"),
    );
    let proof = format!(
        "{head} claim: Nimber(1), lemmas: [([Part(0)], Nimber({large}), \"{digest}\")], nimbers: [])"
    );
    fs::write(folder.path().join("proof.ron"), proof).unwrap();
    assert!(verify(folder.path()).is_err());
}

#[test]
fn the_frozen_folders_verify_with_all_that_their_lemmas_trust() {
    let [cram, connect4] = ["cram", "connect4"]
        .map(|name| verify(&fixture_path("frozen/lemmas-2").join(name)).unwrap());
    assert_eq!((cram.nimber(), connect4.value().map(|it| it.get())), (Some(2), Some(-2)));
    assert!(cram.trusted().contains(&Trust::Symmetry) && connect4.trusted() == [Trust::Moves]);
}

/// One word or number of a text changed, or its line dropped.
fn mutated(text: &str, (place, other, small): (Index, Index, i8)) -> String {
    const SWAPS: [[&str; 2]; 6] = [
        ["Has", "Not"],
        ["Nimber", "NotNimber"],
        ["AtLeast", "AtMost"],
        ["S", "P"],
        ["Win", "Loss"],
        ["Draw", "Win"],
    ];
    let (head, body) = text.split_at(text.find("    about").or(text.find("    claim")).unwrap());
    let is_inside = |c: char| c.is_alphanumeric() || c == '-' || c == '"';
    let mut words = body
        .chars()
        .chunk_by(|&c| is_inside(c))
        .into_iter()
        .map(|(_, it)| it.collect::<String>())
        .collect_vec();
    let at = *place.get(&words.iter().positions(|word| word.starts_with(is_inside)).collect_vec());
    let alike = words
        .iter()
        .filter(|it| it.starts_with('"') && (it.len() > 60) == (words[at].len() > 60))
        .cloned()
        .collect_vec();
    words[at] = match SWAPS.iter().find(|pair| pair.contains(&&*words[at])) {
        _ if small == 3 => "DROP".to_owned(),
        Some(&[one, two]) => if words[at] == one { two } else { one }.to_owned(),
        None if words[at].starts_with('"') => other.get(&alike).clone(),
        None => small.to_string(),
    };
    head.to_owned() + &words.concat().lines().filter(|line| !line.contains("DROP")).join("\n")
}

/// Puts a changed file into a bundle, and mends all that cite it, so that no digest gives the change away. If
/// `is_told`, they cite its new claim too.
fn replace(files: &mut BTreeMap<String, String>, name: &str, text: String, is_told: bool) {
    let claim = |text: &str| Some(text.split_once("claim: ")?.1.split_once(",\n")?.0.to_owned());
    let (old, new) = (
        files.remove(name).unwrap(),
        if name.is_empty() { String::new() } else { Digest::of(text.as_bytes()).to_string() },
    );
    let claims = claim(&old).zip(claim(&text)).filter(|_| is_told).unwrap_or_default();
    files.insert(new.clone(), text);
    while name != new
        && let Some((citer, text)) = files.iter().find(|it| it.1.contains(name))
    {
        let text = text
            .replace(&format!("{}, \"{name}", claims.0), &format!("{}, \"{new}", claims.1))
            .replace(name, &new);
        replace(files, &citer.clone(), text, false);
    }
}

#[test]
fn no_mutated_folder_with_a_false_claim_verifies() {
    let mutants = std::env::var("STRATEGIC_MUTANTS").map_or(150, |it| it.parse().unwrap());
    let (mut runner, mut accepted) = (TestRunner::new(seeded(1)), 0);
    let change = (any::<Index>(), (any::<Index>(), any::<Index>(), -1..4_i8), any::<bool>());
    let names = [
        "cram:3x4",
        "node-kayles:grid:3x3",
        "nim:2 + cram:2x3",
        "connect4:4x4:42214212134",
        "misere(cram:2x3)",
    ];
    for name in names {
        let (game, folder) = (parse(name), tempfile::tempdir().unwrap());
        let (mut naive, root) = (Naive::new(&game), folder.path().join("proof.ron"));
        Local::splitting(2).prove(name, &ProofOptions::default(), folder.path()).unwrap();
        let mut original = BTreeMap::from([(String::new(), fs::read_to_string(&root).unwrap())]);
        for file in fs::read_dir(folder.path().join("lemmas")).unwrap() {
            let bytes = fs::read(file.unwrap().path()).unwrap();
            original.insert(Digest::of(&bytes).to_string(), unpacked(&bytes));
        }
        for _ in 0..mutants {
            let mut files = original.clone();
            for (file, mutation, is_told) in
                prop::collection::vec(change.clone(), 1..3).new_tree(&mut runner).unwrap().current()
            {
                let name = file.get(&files.keys().cloned().collect_vec()).clone();
                if files[&name].contains("    claim") {
                    let text = mutated(&files[&name], mutation);
                    if !text.contains(&name) || name.is_empty() {
                        replace(&mut files, &name, text, is_told);
                    }
                }
            }
            files
                .iter()
                .filter(|it| !it.0.is_empty() && !original.contains_key(it.0))
                .for_each(|it| drop(store(folder.path(), it.1)));
            fs::write(&root, &files[""]).unwrap();
            if verify(folder.path()).is_err() {
                continue;
            }
            accepted += 1;
            let (lemmas, top) =
                (Lemmas::beside(&root), from_lemma(files[""].clone().into()).unwrap());
            let behind = lemmas.behind(header_of(&top), &Default::default()).unwrap();
            let headers = behind
                .into_iter()
                .map(|(_, it)| lemmas.with(it, |lemma| Ok(header_of(lemma).clone())).unwrap());
            for header in headers.chain([header_of(&top).clone()]) {
                let at = follow(&game, &header.about.unwrap_or_default(), header.parts).unwrap();
                let is_true = match header.claim {
                    Claim::Nimber(nimber) => naive.nimber(&at) == nimber,
                    Claim::NotNimber(nimber) => naive.nimber(&at) != nimber,
                    Claim::AtLeast(bound) => naive.value(&at) >= bound,
                    Claim::AtMost(bound) => naive.value(&at) <= bound,
                    Claim::Score(value) => naive.value(&at) == value,
                    claim => claim.outcome() == Some(naive.value(&at).outcome()),
                };
                assert!(is_true, "{files:#?}");
            }
        }
    }
    assert!(0 < accepted && accepted < mutants * names.len() / 2, "{accepted}");
}
