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

#[test]
fn every_kind_of_table_is_resumed_and_little_is_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let games = [
        "cram:5x5",
        "cram:4x5 + node-kayles:grid:4x7",
        "connect4:5x5",
        "misere(cram:4x5)",
        "chomp:7x8",
        "octal:0.6:100000",
    ];
    for (number, name) in games.into_iter().enumerate() {
        let (game, path) = (parse(name), folder.path().join(number.to_string()));
        let (answer, work) = solve(SolverBuilder::new(), &game).unwrap();

        let cancel = Cancel::new();
        let halfway = saving(&path).cancel_by(cancel.clone()).on_progress(move |progress| {
            if progress.positions() > work / 2 {
                cancel.cancel();
            }
        });
        // On a fast machine the search may end before it is next asked.
        if let Err(error) = solve(halfway, &game) {
            assert!(error.kind() == ErrorKind::Limit && error.known().is_some(), "{name}: {error}");
        }
        let (resumed, rest) = solve(saving(&path), &game).unwrap();
        assert_eq!(resumed, answer, "{name}");
        assert!(rest <= work * 3 / 4, "{name}: {rest} of {work}");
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
