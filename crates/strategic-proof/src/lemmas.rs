//! The files that a proof rests on, in the folder `lemmas` beside it.
//!
//! Invariant: a lemma is used only as the bytes that have its digest. A file holds the digests of those that it
//! cites, so a cycle of lemmas would need a file that holds its own digest, or one that is made from it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use hashbrown::HashMap;
use strategic_core::{Error, ErrorKind, Outcome, Result, Watchdog};

use crate::check::Verified;
use crate::format::{Citation, Claim, Digest, Header, Route};
use crate::{AnyProof, Proof, from_lemma, header_of, stored_bytes};

/// The name of the folder.
pub const FOLDER: &str = "lemmas";
/// What follows the digest in the name of a file.
pub const EXTENSION: &str = ".ron.zst";
const MAX_BYTES: u64 = 4 << 30;

/// Checks one file, and takes the lemmas that it cites as true. It is also given the size of the largest.
pub type CheckFile<'c> = &'c (dyn Fn(&AnyProof, u64) -> Result<Verified<Option<Outcome>>> + Sync);

/// A folder of lemmas.
pub struct Lemmas(PathBuf);

fn refusal(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidProof, cause)
}

impl Lemmas {
    /// Those of the proof at this path.
    pub fn beside(proof: &Path) -> Self {
        Self(proof.with_file_name(FOLDER))
    }

    /// Where a lemma is kept.
    pub fn path(&self, digest: Digest) -> PathBuf {
        self.0.join(format!("{digest}{EXTENSION}"))
    }

    /// What `work` makes of a lemma. Errors name its file.
    pub fn with<R>(&self, digest: Digest, work: impl FnOnce(&AnyProof) -> Result<R>) -> Result<R> {
        let path = self.path(digest);
        let bytes = self.read(&path).and_then(|bytes| match Digest::of(&bytes) == digest {
            true => Ok(bytes),
            false => Err(refusal("this lemma has changed: its digest is not its name")),
        });
        bytes
            .and_then(from_lemma)
            .and_then(|lemma| work(&lemma))
            .map_err(|error| error.in_file(path.display()))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => refusal("this lemma is missing"),
            _ => Error::new(ErrorKind::Io, format!("cannot read this lemma: {error}")),
        };
        let [folder, file] =
            [&self.0, path].map(|path| fs::symlink_metadata(path).map_err(unreadable));
        if !(folder?.is_dir() && file.as_ref().map_err(Error::clone)?.is_file()) {
            return Err(refusal("a lemma must be a plain file in a plain folder, and no link"));
        }
        if file?.len() > MAX_BYTES {
            return Err(Error::new(ErrorKind::Limit, "this lemma is past the limit of 4 GiB"));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(unreadable)?;
        Ok(bytes)
    }

    /// Every lemma that a header rests on with its size, the largest first. Each says just what it is cited for.
    pub fn behind(&self, root: &Header, watchdog: &Watchdog) -> Result<Vec<(u64, Digest)>> {
        // A route may be long, so only a digest of what each file must say is kept.
        let said =
            |route: &Route, claim: Claim| Digest::of(format!("{route:?} {claim}").as_bytes());
        let irrelevant = |digest| {
            refusal("this lemma is about another game, position or claim than it is cited for")
                .in_file(self.path(digest).display())
        };
        let (mut cited, mut waiting, mut sizes) = (HashMap::new(), Vec::new(), Vec::new());
        let mut citations = root.lemmas.clone();
        loop {
            for Citation { route, claim, digest } in citations {
                let wanted = said(&route, claim);
                match cited.insert(digest, wanted) {
                    None => waiting.push(digest),
                    Some(earlier) if earlier != wanted => return Err(irrelevant(digest)),
                    Some(_) => {}
                }
            }
            let Some(digest) = waiting.pop() else { break };
            watchdog.check()?;
            let (size, own) =
                self.with(digest, |lemma| Ok((stored_bytes(lemma), header_of(lemma).clone())))?;
            let has_same_rules =
                (&own.game, own.parts, own.form) == (&root.game, root.parts, root.form);
            if !has_same_rules
                || own.about.map(|route| said(&route, own.claim)) != Some(cited[&digest])
            {
                return Err(irrelevant(digest));
            }
            sizes.push((size, digest));
            citations = own.lemmas;
        }
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        Ok(sizes)
    }
}

/// Checks all the lemmas behind a proof whose own file is `verified`, on so many threads, of which this is one.
pub fn check_all<O>(
    (proof, verified): (&Proof<O>, Verified<O>),
    threads: usize,
    watchdog: &Watchdog,
    check: CheckFile<'_>,
) -> Result<Verified<O>> {
    let lemmas = proof.path().map(Lemmas::beside).ok_or_else(|| {
        let error = Error::new(
            ErrorKind::Input,
            "this proof rests on lemmas, and a stream has no folder of them",
        );
        error.with_help("name its file")
    })?;
    let shares = lemmas.check_each(&lemmas.behind(header_of(proof), watchdog)?, threads, check)?;
    Ok(shares.into_iter().fold(verified, Verified::resting_on))
}

impl Lemmas {
    /// What each thread has checked, if it has checked anything.
    fn check_each(
        &self,
        digests: &[(u64, Digest)],
        threads: usize,
        check: CheckFile<'_>,
    ) -> Result<Vec<Verified<Option<Outcome>>>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut share = None;
            while let Some(&(_, digest)) = digests.get(next.fetch_add(1, Relaxed)) {
                let verified = self
                    .with(digest, |lemma| check(lemma, digests[0].0))
                    .inspect_err(|_| next.store(digests.len(), Relaxed))?;
                share = Some(share.into_iter().fold(verified, Verified::resting_on));
            }
            Ok(share)
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others = Vec::from_iter((1..threads.min(digests.len())).map_while(spawn));
            let own = work();
            let others = others
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain([own]).filter_map(Result::transpose).collect()
        })
    }
}
