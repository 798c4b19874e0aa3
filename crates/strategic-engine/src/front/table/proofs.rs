//! A folder of proofs, with a file for each game.
//!
//! Invariant: a file gives an answer only once it has been verified against the term's own rules,
//! so neither its name nor its header is trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use strategic_core::game::spelling::readable;
use twox_hash::XxHash3_128;

use super::family::Point;
use super::opening::Opening;
use super::quantity::Quantity;
use crate::show::Decided;
use crate::words::{self, caption, cut};
use crate::{Answer, AnyGame, Error, ErrorKind, Game, Monitor, Outcome, Proof, ProofOptions};
use crate::{
    Canonical, Form, Reason, Result, RoundsAnswer, Score, Session, Value, Verifier, printable,
};

/// Where a table keeps its proofs, so that another run can check them instead of searching.
pub struct Proofs {
    folder: PathBuf,
    verifier: Verifier,
    has_proved: AtomicBool,
}

impl Proofs {
    /// Makes the folder if there is none.
    pub fn open(folder: &Path, verifier: Verifier) -> Result<Self> {
        fs::create_dir_all(folder)
            .map(|()| Self { folder: folder.to_owned(), verifier, has_proved: false.into() })
            .map_err(|error| {
                Error::new(ErrorKind::Io, format!("cannot make this folder: {error}"))
                    .with_help("check its path and the permissions")
                    .in_file(folder.display())
            })
    }

    /// Fails if another output has a name that a proof might be given.
    pub fn refuse_rival(&self, file: &Path) -> Result<()> {
        let folder = fs::canonicalize(Path::new(".").join(file).with_file_name("")).ok();
        if folder != fs::canonicalize(&self.folder).ok() || !file.to_string_lossy().contains(".ron")
        {
            return Ok(());
        }
        let error = Error::new(ErrorKind::Input, "a proof might be saved under this name too");
        Err(error.with_help("give the table another name or folder").in_file(file.display()))
    }

    /// The answer that the game's file proves. `None` if the game has to be proved.
    pub(super) fn answer(
        &self,
        game: &AnyGame,
        point: &Point<'_>,
        quantity: Quantity,
        monitor: &dyn Monitor,
    ) -> Result<Option<Answer>> {
        self.kept(game, &self.path(game, point, quantity), monitor, |path| {
            Ok(match self.read(path, game, quantity)? {
                Some(answer) if quantity.within(&answer).is_some() => Ok(answer),
                Some(_) => Err("it proves only who wins"),
                None => Err("it only rules out one nimber"),
            })
        })
    }

    /// The value that the game's file proves. `None` if the game has to be proved.
    pub(super) fn value(
        &self,
        game: &AnyGame,
        point: &Point<'_>,
        monitor: &dyn Monitor,
    ) -> Result<Option<Canonical>> {
        self.kept(game, &self.path(game, point, Quantity::Canonical), monitor, |path| {
            let verified = self.verifier.replay(game, &Proof::open_any(path)?, &mut ())?;
            let value =
                verified.canonical_form().cloned().or(verified.nimber().map(Canonical::nimber));
            Ok(value.ok_or("it does not prove the value"))
        })
    }

    /// The same for a puzzle.
    pub(super) fn rounds(
        &self,
        game: &AnyGame,
        point: &Point<'_>,
        quantity: Quantity,
        monitor: &dyn Monitor,
    ) -> Result<Option<RoundsAnswer>> {
        self.kept(game, &self.path(game, point, quantity), monitor, |path| {
            let (proof, mut tree) = (Proof::open_any(path)?, Decided::default());
            let verified = self.verifier.replay(game, &proof, &mut tree)?;
            let (sure_win, rounds) = (
                verified.sure_win() == Some(true),
                verified.rounds().filter(|_| quantity == Quantity::Rounds),
            );
            if proof.form() != Form::Rounds
                || sure_win && rounds.is_none() && quantity == Quantity::Rounds
            {
                return Ok(Err("it does not prove the rounds"));
            }
            let first = tree.0.as_ref().and_then(|tree| tree.lines().next()?.decision);
            let best_move = first.map(|decision| readable(&decision.label).to_owned());
            Ok(Ok(RoundsAnswer { sure_win, rounds, best_move, moves: None, found_move: None }))
        })
    }

    /// What `read` finds in a valid proof, or else why that is not enough.
    fn kept<T>(
        &self,
        game: &AnyGame,
        path: &Path,
        monitor: &dyn Monitor,
        read: impl FnOnce(&Path) -> Result<Result<T, &'static str>>,
    ) -> Result<Option<T>> {
        if !path.exists() {
            return Ok(None);
        }
        let _watching = monitor.working(&format!("checking {}", caption(game)));
        let (cause, reason) = match read(path) {
            Ok(Ok(found)) => return Ok(Some(found)),
            Ok(Err(lack)) => (lack.to_owned(), None),
            Err(error) if error.kind() == ErrorKind::InvalidProof => {
                (cut(error.cause(), 200), None)
            }
            Err(error) if error.kind() == ErrorKind::Limit => {
                ("checking it takes more than the budget allows".to_owned(), Some(Reason::Budget))
            }
            // What cannot be read may be a good proof, and must not be replaced.
            Err(error) => return Err(error),
        };
        let path = path.display().to_string();
        monitor.note(&format!("proving {} again: {cause}", printable(&path)), reason);
        Ok(None)
    }

    pub(super) fn prove(
        &self,
        session: &Session,
        options: &ProofOptions,
        path: &Path,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let proved = session.save_proof(options, path)?;
        // Hooks are the same for every term, so they are mentioned once.
        let is_first = !self.has_proved.swap(true, Ordering::Relaxed);
        let hooks = words::needs_trust(session.game(), proved.form()).filter(|_| is_first);
        for needs in hooks.map(str::to_owned).into_iter().chain(words::needs_budget(&proved)) {
            monitor.note(&format!("{}: {needs}", printable(&path.display().to_string())), None);
        }
        Ok(())
    }

    /// A proof is also found under the name without the variables. That of a value has a name of its own, so that a
    /// table of outcomes never replaces it.
    pub(super) fn path(&self, game: &AnyGame, point: &Point<'_>, quantity: Quantity) -> PathBuf {
        let name = game.name();
        let extension = if quantity == Quantity::Canonical { "values.ron" } else { "ron" };
        let term = String::from_iter(point.named().map(|(name, value)| format!("_{name}{value}")));
        let [with, without] = [&*term, ""]
            .map(|term| self.folder.join(file_name(&name, term)).with_extension(extension));
        if !with.exists() && without.exists() { without } else { with }
    }

    /// What a valid proof says, unless it leaves open who wins.
    fn read(&self, path: &Path, game: &AnyGame, quantity: Quantity) -> Result<Option<Answer>> {
        let proof = Proof::open_any(path)?;
        let mut opening = Opening::new(game, proof.form(), proof.parts_revision());
        let verified = self.verifier.replay(game, &proof, &mut opening)?;
        let Some(outcome) = verified.outcome() else { return Ok(None) };
        let is_plain = !game.has_scores();
        // Give the same row as a search would, even if the file proves more than is asked.
        let value = match outcome {
            Outcome::Win if is_plain => Some(Score::WIN),
            Outcome::Loss if is_plain => Some(Score::LOSS),
            Outcome::Draw => Some(Score::DRAW),
            _ => verified.value().filter(|_| quantity != Quantity::Outcome),
        };
        // A proof of a plain loss holds no move of the first player's, and all are equally good.
        let best_move = if outcome == Outcome::Loss && proof.claimed_value().is_none() {
            game.moves(&game.start()).next().map(|mv| mv.to_string())
        } else {
            opening.into_move()
        };
        let nimber = verified.nimber().filter(|_| quantity == Quantity::Nimber);
        Ok(Some(Answer {
            outcome,
            value: value.map(Value::of(game)),
            nimber,
            best_move,
            moves: None,
            found_move: None,
        }))
    }
}

/// A name that any file system takes, and that no other game has even where case is ignored.
///
/// A short game in plain characters is spelled out, with `_` for `:`. Any other is abridged, gets
/// `term`, and is told apart by a hash after `~`, which no plain name holds.
fn file_name(game: &str, term: &str) -> String {
    const LONGEST: usize = 64;
    let is_plain = |c: char| matches!(c, 'a'..='z' | '0'..='9' | ':' | ',' | '.' | '-');
    if game.len() <= LONGEST && game.chars().all(is_plain) {
        return format!("{}.ron", game.replace(':', "_"));
    }
    let words = game.split(|c| !is_plain(c) || c == ':').filter(|word| !word.is_empty());
    let mut stem = words.take(LONGEST).collect::<Vec<_>>().join("_");
    stem.truncate(LONGEST);
    stem.extend(term.chars().take(LONGEST));
    format!("{stem}~{:032x}.ron", XxHash3_128::oneshot(game.as_bytes()))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn names_are_safe_and_differ_even_without_case() {
        let long = |last| format!("nim:{}{last}", "1,".repeat(500));
        let games = [
            "cram:3x4",
            "cram_3x4",
            "cram:../..",
            "cram:..|..",
            "node-kayles:g6:Bg",
            "node-kayles:g6:BG",
            "node-kayles:g6:bg",
            "nim:1 + nim:2",
            "nim:1 * nim:2",
            "node-kayles:g6:A_:\"名前\",\"\\\0\"",
            &long(1),
            &long(2),
        ];
        let names = games.map(|game| file_name(game, "_n4"));
        assert_eq!(names[0], "cram_3x4.ron");
        assert!(names.iter().all_unique());
        let is_safe = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | ',' | '.' | '-' | '~');
        assert!(names.iter().all(|name| name.len() < 128 && name.chars().all(is_safe)));
    }
}
