//! Opening and saving. A file is either whole and new, or as it was.

use std::fs;
use std::path::PathBuf;

use strategic_core::system::save;
use strategic_core::{Error, ErrorKind, Outcome};
use strategic_proof::Proof;
use strategic_proof::check::{Terms, check};
use strategic_proof::format::Form;
use tempfile::TempDir;

use crate::games::Take;
use crate::support::{TAKE_4, edited};

/// A folder with one file in it.
fn folder_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.ron");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn contents(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

fn take_4() -> Proof {
    TAKE_4.parse().unwrap()
}

#[test]
fn a_save_replaces_the_file_and_may_be_onto_its_own_source() {
    let (folder, path) = folder_with(&"old".repeat(1000));
    take_4().save(&path).unwrap();
    let opened = Proof::open(&path).unwrap();
    assert_eq!(
        (opened.game(), opened.claim(), opened.form()),
        ("take:4", Outcome::Win, Form::Tree)
    );
    opened.save(&path).unwrap();
    assert_eq!(contents(&folder), [TAKE_4]);
}

#[test]
fn a_failed_save_leaves_the_file_whole_and_no_draft() {
    let (folder, path) = folder_with("precious");
    for target in [path, folder.path().join("new.ron")] {
        let failure = Error::new(ErrorKind::Limit, "out of time");
        let result = save::<()>(&target, |output| {
            output.write_all(&[b'x'; 100_000]).unwrap();
            Err(failure.clone())
        });
        assert_eq!(result, Err(failure));
        assert_eq!(contents(&folder), ["precious"]);
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_work() {
    let (folder, file) = folder_with("precious");
    for target in
        [folder.path().join("missing/new.ron"), file.join("new.ron"), folder.path().into()]
    {
        let error = save::<()>(&target, |_| panic!("the work has begun")).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::Io, target.to_str()));
    }
    assert_eq!(contents(&folder), ["precious"]);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = folder_with("old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let link = folder.path().join("link.ron");
    symlink(&path, &link).unwrap();
    take_4().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), TAKE_4);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn errors_name_the_file() {
    let (folder, path) = folder_with(&edited(TAKE_4, "(1, S,", "(1, P,"));
    let error =
        check(&Take(4), &Proof::open(&path).unwrap(), &Terms::of(&Take(4)), &mut ()).unwrap_err();
    assert_eq!((error.file(), error.place().map(|at| at.line())), (path.to_str(), Some(6)));
    for unreadable in [folder.path().join("missing.ron"), folder.path().into()] {
        let error = Proof::open(&unreadable).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::Io, unreadable.to_str()));
    }
}

#[test]
fn a_false_claim_is_not_confirmed_by_a_file_put_in_its_place() {
    let (_folder, path) = folder_with(&edited(TAKE_4, "Win", "Loss"));
    let opened = Proof::open(&path).unwrap();
    fs::write(&path, TAKE_4).unwrap();
    let error = check(&Take(4), &opened, &Terms::of(&Take(4)), &mut ()).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Io, path.to_str()));
}
