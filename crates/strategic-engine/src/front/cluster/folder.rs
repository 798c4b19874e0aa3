//! The folder of a proof that is being made.
//!
//! Invariant: a lemma is saved whole or not at all, and only once it has been checked. The lemmas are all the state
//! that there is.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use strategic_proof::format::{Digest, Header};
use strategic_proof::header_of;
use strategic_proof::lemmas::{EXTENSION, FOLDER, Lemmas};

use crate::words::short;
use crate::{AnyProof, Error, ErrorKind, Monitor, Result, Watchdog, save, unwritable};

pub(super) struct Folder {
    proof: PathBuf,
    /// Where the proof is until it has been checked.
    pub(super) draft: PathBuf,
    pub(super) lemmas: Lemmas,
    game: String,
    _lock: Option<File>,
}

fn unusable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        let error = Error::new(ErrorKind::Io, format!("cannot use this folder: {error}"));
        error.with_help("check its path and the permissions").in_file(path.display())
    }
}

impl Folder {
    /// Makes the folder if there is none.
    pub(super) fn open(path: &Path, game: String) -> Result<Self> {
        let proof = path.join(super::Cluster::PROOF);
        fs::create_dir_all(path.join(FOLDER)).map_err(unusable(path))?;
        // A shared disk may have no locks.
        let lock = File::open(path).ok();
        if lock.as_ref().is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock))) {
            let error = Error::new(ErrorKind::Io, "another run is using this folder");
            return Err(error.with_help("wait for it, or name another").in_file(path.display()));
        }
        let folder = Self {
            lemmas: Lemmas::beside(&proof),
            draft: path.join(".unchecked.ron"),
            proof,
            game,
            _lock: lock,
        };
        if folder.proof.exists() {
            folder.refuse_stranger(AnyProof::open_any(&folder.proof)?.game())?;
        }
        Ok(folder)
    }

    fn refuse_stranger(&self, game: &str) -> Result<()> {
        if game == self.game {
            return Ok(());
        }
        let error =
            Error::new(ErrorKind::Input, format!("this folder holds work on `{}`", short(game)));
        Err(error.with_help("name another folder").in_file(self.proof.with_file_name("").display()))
    }

    /// The lemmas that are there with all that they cite, those cited first.
    pub(super) fn stored(
        &self,
        monitor: &dyn Monitor,
        watchdog: &Watchdog,
    ) -> Result<Vec<(Digest, Header)>> {
        let (path, mut found) = (self.proof.with_file_name(FOLDER), Vec::new());
        for entry in fs::read_dir(&path).map_err(unusable(&path))? {
            watchdog.check()?;
            let Some(digest) =
                named(&entry.map_err(unusable(&path))?.file_name().to_string_lossy())
            else {
                continue;
            };
            match self.lemmas.with(digest, |lemma| Ok(header_of(lemma).clone())) {
                Ok(header) => self
                    .refuse_stranger(&header.game)
                    .map(|()| found.push((digest, Header { game: String::new(), ..header })))?,
                Err(error) if error.kind() == ErrorKind::InvalidProof => {
                    monitor.note(&format!("{error}; its work is done again"), None)
                }
                Err(error) => return Err(error),
            }
        }
        found.sort_by_key(|it| it.0);
        let (mut whole, mut digests) = (Vec::new(), HashSet::new());
        loop {
            let is_whole = |it: &mut (Digest, Header)| {
                it.1.lemmas.iter().all(|cited| digests.contains(&cited.digest))
                    && digests.insert(it.0)
            };
            let before = whole.len();
            whole.extend(found.extract_if(.., is_whole));
            if whole.len() == before {
                return Ok(whole);
            }
        }
    }

    pub(super) fn save(&self, lemma: &[u8]) -> Result<Digest> {
        let digest = Digest::of(lemma);
        save(&self.lemmas.path(digest), |file| file.write_all(lemma).map_err(|it| unwritable(&it)))
            .map(|()| digest)
    }

    pub(super) fn remove(&self, digest: Digest) -> Result<()> {
        let path = self.lemmas.path(digest);
        fs::remove_file(&path)
            .or_else(|it| if path.exists() { Err(unusable(&path)(it)) } else { Ok(()) })
    }

    /// Makes the draft the proof. Of the `known` lemmas, those that it does not rest on are removed, unless an earlier
    /// proof might.
    pub(super) fn finish(
        &self,
        draft: &AnyProof,
        known: impl Iterator<Item = Digest>,
    ) -> Result<()> {
        let used = self.lemmas.behind(header_of(draft), &Watchdog::default())?;
        let (used, is_first) =
            (HashSet::<Digest>::from_iter(used.into_iter().map(|it| it.1)), !self.proof.exists());
        fs::rename(&self.draft, &self.proof).map_err(unusable(&self.proof))?;
        known
            .filter(|digest| is_first && !used.contains(digest))
            .try_for_each(|digest| self.remove(digest))
    }
}

fn named(file: &str) -> Option<Digest> {
    file.strip_suffix(EXTENSION)?.parse().ok()
}
