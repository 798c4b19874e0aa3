//! The files that a run has read, so that it replaces none of them.
//!
//! A file is known by its identity, so no other spelling of its path, no link and no redirection
//! gets round this. Only a command turns it on: a program may well read a proof and later replace it.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    /// A device and an inode.
    #[cfg(unix)]
    Inode(u64, u64),
    /// A path with no links in it. This still holds once a save has renamed another file to it.
    Path(PathBuf),
}

static INPUTS: Mutex<Option<BTreeSet<Identity>>> = Mutex::new(None);

fn inputs() -> MutexGuard<'static, Option<BTreeSet<Identity>>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, [`save`](super::save) refuses to replace a file that this process has read.
pub fn protect_inputs() {
    inputs().get_or_insert_default();
}

/// Counts a file among the inputs. The path `-` is standard input.
pub fn note_input(path: &Path) {
    let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    inputs().iter_mut().for_each(|inputs| inputs.extend(identities(path)));
}

pub(super) fn is_input(path: &Path) -> bool {
    inputs().as_ref().is_some_and(|inputs| identities(path).iter().any(|it| inputs.contains(it)))
}

/// None for a terminal, a pipe or a device, which have nothing to lose.
fn identities(path: &Path) -> Vec<Identity> {
    let Some(_metadata) = fs::metadata(path).ok().filter(Metadata::is_file) else {
        return Vec::new();
    };
    let mut identities = Vec::from_iter(fs::canonicalize(path).map(Identity::Path));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        identities.push(Identity::Inode(_metadata.dev(), _metadata.ino()));
    }
    identities
}
