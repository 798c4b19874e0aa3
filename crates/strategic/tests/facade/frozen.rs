//! What a release promised: its programs still run, and its files still open.

use std::collections::BTreeSet;
use std::fs;

use strategic::{ErrorKind, Game, Proof, SolverBuilder, Verifier};
use strategic_engine::{Session, catalog};

use crate::support::{fixture_path, parse, rows};

// Neither the formatter nor a new lint may ask for a change to it.
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../../../../fixtures/frozen/api.rs"]
mod api;

#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../../../../fixtures/frozen/api-partizan.rs"]
mod api_partizan;

#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../../../../fixtures/frozen/api-hidden.rs"]
mod api_hidden;

#[test]
fn the_program_that_uses_the_whole_api_passes() {
    api::main(tempfile::tempdir().unwrap().path()).unwrap();
    api_partizan::main().unwrap();
    api_hidden::main().unwrap();
}

#[test]
fn a_proof_of_every_game_and_in_every_form_verifies() {
    let (mut games, mut forms) = (String::new(), BTreeSet::new());
    let folders = ["frozen/proof-1", "frozen/proof-2"].map(fixture_path);
    for entry in folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
        let proof = Proof::open_any(entry.unwrap().path()).unwrap();
        games += &format!(" {}", proof.game());
        if cfg!(feature = "lua") || !proof.game().starts_with("lua:") {
            let verified = Verifier::new().trust_hooks().verify_any(&parse(proof.game()), &proof);
            forms.insert(verified.unwrap().form().to_string());
        }
    }
    assert_eq!(Vec::from_iter(forms), ["graph", "nimbers", "rounds", "theorem", "tree", "values"]);
    for entry in catalog::games() {
        assert!(games.contains(&format!(" {}", entry.name)), "freeze a proof of {}", entry.name);
    }
}

#[test]
fn a_proof_holds_only_under_its_own_revision_of_parts() {
    let text = fs::read_to_string(fixture_path("frozen/proof-2/cram-parts-2.nimbers.ron")).unwrap();
    let verdict = |revision: &str| {
        let proof = Proof::read(text.replace("parts: 2", revision).as_bytes()).unwrap();
        Verifier::new().verify_any(&parse(proof.game()), &proof).map(drop).map_err(|it| it.kind())
    };
    assert_eq!(verdict("parts: 2"), Ok(()));
    assert_eq!(verdict("parts: 1"), Err(ErrorKind::InvalidProof));
    assert_eq!(verdict("parts: 3"), Err(ErrorKind::Input));
}

/// A search that misread the keys would find nothing under them, and do all its work again.
#[test]
fn a_checkpoint_of_every_kind_of_table_spares_work() {
    let folder = tempfile::tempdir().unwrap();
    for [file, game, answer] in rows("frozen/checkpoint-1/answers.tsv") {
        if game.starts_with("lua:") && !cfg!(feature = "lua") {
            continue;
        }
        let (game, copy) = (parse(&game), folder.path().join(&file));
        fs::copy(fixture_path("frozen/checkpoint-1").join(&file), &copy).unwrap();
        let [cold, resumed] =
            [SolverBuilder::new(), SolverBuilder::new().checkpoint(copy)].map(|builder| {
                let session = Session::new(&builder.threads(1), game.clone());
                let solution = session.solver().solve().unwrap();
                let found = solution.nimber().map(|nimber| format!("nimber {nimber}"));
                assert_eq!(
                    found.unwrap_or_else(|| format!("value {}", solution.value().unwrap())),
                    answer
                );
                // A theorem may answer the start, but the nimbers of its options are in the array.
                if file.starts_with("array") {
                    let options = session.solver().options(&game.start()).unwrap();
                    session.solver().solve_at(options.last().unwrap().position()).unwrap();
                }
                session.positions_stored()
            });
        assert!(resumed < cold, "{file}: {resumed} of {cold}");
    }
}

/// Its keys are those of the whole sum, which a search for each operand would not find.
#[test]
fn a_checkpoint_of_a_sum_built_in_rust_spares_work() {
    let copy = tempfile::NamedTempFile::new().unwrap();
    fs::copy(fixture_path("frozen/checkpoint-1/nimbers-sum-in-rust"), &copy).unwrap();
    let saved = fs::read(&copy).unwrap();
    let sum = parse("cram:3x5").plus(parse("chomp:3x4"));
    let solution = SolverBuilder::new().threads(1).checkpoint(&copy).build(&sum).solve();
    assert_eq!(solution.unwrap().nimber(), Some(8));
    // Any position that was searched again, under whatever key, would have been added. A few are new, since
    // options are tried in another order than when the file was made.
    assert!(fs::read(&copy).unwrap().len() < saved.len() + saved.len() / 10);
}
