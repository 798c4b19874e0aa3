//! Each kept proof is the same in three places: the prover's output, its fixture, and its snapshot.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::IgnoredAny;
use strategic::{Proof, verify};

use crate::kept::{self, Kept};
use crate::support::{fixture_path, parse, read_fixture};

fn snapshot_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/facade/snapshots")
}

fn fixture_of(kept: &Kept) -> Option<String> {
    fs::read_to_string(fixture_path(&kept.fixture())).ok()
}

/// The text to hold against the snapshot: the prover's if that has changed, and otherwise the
/// fixture's, so that an edit by hand comes up for review too.
fn under_review(kept: &Kept) -> String {
    let written = kept.written();
    let accepted = fs::read_to_string(snapshot_folder().join(format!("{}.snap", kept.name)));
    let is_accepted = accepted.is_ok_and(|snapshot| snapshot.ends_with(&written));
    fixture_of(kept).filter(|_| is_accepted).unwrap_or(written)
}

/// `just proofs` runs this with the variable set.
#[test]
fn fixtures_are_as_the_prover_writes_them() {
    let mut list = kept::list();
    if std::env::var_os("STRATEGIC_WRITE_FIXTURES").is_some() {
        fs::create_dir_all(fixture_path("proofs")).unwrap();
        for kept in &list {
            fs::write(fixture_path(&kept.fixture()), kept.written()).unwrap();
        }
    }
    list.retain(|kept| fixture_of(kept) != Some(kept.written()));
    let stale = list.iter().map(Kept::fixture).collect_vec();
    assert!(stale.is_empty(), "the fixtures {stale:?} are stale or missing: run `just proofs`");
}

#[test]
fn snapshots_are_as_accepted() {
    let differs = |kept: &Kept| {
        let text = under_review(kept);
        // A mismatch panics, and the snapshots after it must still be compared.
        let compared = catch_unwind(|| {
            insta::with_settings!({ prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(kept.name.as_str(), text, &kept.game);
            });
        });
        compared.is_err()
    };
    let changed = kept::list().into_iter().filter(differs).map(|kept| kept.name).collect_vec();
    assert!(changed.is_empty(), "the snapshots {changed:?} have changed: run `just review`");
}

#[test]
fn every_fixture_and_snapshot_is_on_the_list() {
    let names = kept::list().into_iter().map(|kept| kept.name).collect_vec();
    let mut strays = Vec::new();
    for (folder, extension) in [(fixture_path("proofs"), "ron"), (snapshot_folder(), "snap")] {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let is_stray = |path: &PathBuf| {
            path.extension().is_some_and(|own| own == extension)
                && !names.iter().any(|name| path.file_stem() == Some(name.as_ref()))
        };
        strays.extend(paths.filter(is_stray));
    }
    assert!(strays.is_empty(), "{strays:?} are not in fixtures/proofs.ron: list or delete them");
}

#[test]
fn every_fixture_is_ron_and_verifies() {
    for kept in kept::list() {
        let proof = Proof::open(fixture_path(&kept.fixture()));
        let verified = proof.and_then(|proof| verify(&parse(&kept.game), &proof));
        let verified = verified.unwrap_or_else(|error| panic!("{error}"));
        let text = read_fixture(&kept.fixture());
        ron::from_str::<IgnoredAny>(&text).unwrap();
        assert_eq!(verified.records() as usize, crate::support::record_lines(&text).count());
    }
}
