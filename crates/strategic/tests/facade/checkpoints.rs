//! A search that is stopped goes on from its checkpoint, and a bad checkpoint is refused.

use std::fs;
use std::path::Path;

use strategic::{AnyGame, Cancel, ErrorKind, Score, SolverBuilder};
use strategic_engine::Session;

use crate::support::parse;

/// The value and the nimber.
type Answer = (Option<Score>, Option<u64>);

/// The answer, and the positions that it took.
fn solve(builder: SolverBuilder, game: &AnyGame) -> strategic::Result<(Answer, u64)> {
    let session = Session::new(&builder.threads(1), game.clone());
    let solution = session.solver().solve()?;
    Ok(((solution.value(), solution.nimber()), session.positions_stored()))
}

fn saving(path: &Path) -> SolverBuilder {
    SolverBuilder::new().checkpoint(path)
}

/// Stops a search once it has stored half of `work`, and then finishes it from its checkpoint.
fn stop_and_resume(game: &AnyGame, work: u64) -> (Answer, u64) {
    let folder = tempfile::tempdir().unwrap();
    let (path, cancel) = (folder.path().join("checkpoint"), Cancel::new());
    let halfway = saving(&path).cancel_by(cancel.clone()).on_progress(move |progress| {
        if progress.positions() > work / 2 {
            cancel.cancel();
        }
    });
    // On a fast machine the search may end before it is next asked.
    if let Err(error) = solve(halfway, game) {
        assert!(error.kind() == ErrorKind::Limit && error.known().is_some(), "{error}");
    }
    solve(saving(&path), game).unwrap()
}

#[test]
fn every_kind_of_table_is_resumed_and_little_is_repeated() {
    let games = [
        "cram:5x7",
        "cram:3x11 + node-kayles:grid:7x8",
        "connect4:5x5",
        "misere(cram:5x6)",
        "chomp:8x9",
        "octal:0.6:100000",
    ];
    for name in games {
        let game = parse(name);
        let (answer, work) = solve(SolverBuilder::new(), &game).unwrap();
        // The last fifth of the positions, and a thousand more, need not be saved.
        assert!(work > 8000, "{name} stores only {work} positions");
        // The last save is also left out if the one before it was slow, as it may be on a busy disk.
        let repeats_little = |_| {
            let (resumed, rest) = stop_and_resume(&game, work);
            assert_eq!(resumed, answer, "{name}");
            rest <= work * 3 / 4
        };
        assert!((0..5).any(repeats_little), "{name}");
    }
}

#[test]
fn any_damage_and_any_other_game_are_refused_and_the_file_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let (game, path) = (parse("cram:4x6"), folder.path().join("checkpoint"));
    solve(saving(&path), &game).unwrap();
    let whole = fs::read(&path).unwrap();
    let refusal = |bytes: &[u8], game: &AnyGame| {
        fs::write(&path, bytes).unwrap();
        let error = solve(saving(&path), game).unwrap_err();
        assert_eq!((error.kind(), fs::read(&path).unwrap()), (ErrorKind::Input, bytes.to_vec()));
        error.cause().to_owned()
    };
    assert!(refusal(&whole, &parse("misere(cram:4x6)")).contains("is of `cram:4x6`"));
    assert!(refusal(&[&whole[..], b"\n"].concat(), &game).contains("damaged"));
    assert!(refusal(b"strategic checkpoint 2\n", &game).contains("format version 2"));
    for place in
        (1..whole.len()).filter(|place| place % 997 == 0 || *place < 70 || whole.len() - place < 30)
    {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x40;
        assert!(refusal(&flipped, &game).contains("damaged"), "{place}");
        assert!(refusal(&whole[..place], &game).contains("damaged"), "{place}");
    }
}
