//! Writing a file so that it is either whole and new, or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, ErrorKind, Result};

/// The drafts being written, for [`abandon_saves`].
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the drafts of all saves in progress, for a process that is about to exit at once.
pub fn abandon_saves() {
    for draft in drafts().drain(..) {
        // Nothing more can be done about one that will not go.
        let _ = fs::remove_file(draft);
    }
}

/// Lets `write` fill a draft beside `path`, and renames that to `path` if all goes well.
///
/// The draft is made first, so a path that cannot be written is refused before any search.
pub fn save<R>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<R>) -> Result<R> {
    let (mut write, mut result) = (Some(write), None);
    save_with(path, &mut |output| {
        result = write.take().map(|write| write(output)).transpose()?;
        Ok(())
    })?;
    Ok(result.expect("a save that succeeds has written"))
}

/// [`save`], compiled once.
fn save_with(path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
    let unwritable = |error: io::Error| {
        let (reason, help) = match error.kind() {
            io::ErrorKind::NotFound => {
                ("its folder does not exist".to_owned(), "make the folder, or check the path")
            }
            kind => (kind.to_string(), "check the path, the permissions and the free space"),
        };
        Error::new(ErrorKind::Io, format!("cannot write it: {reason}"))
            .with_help(help)
            .in_file(path.display())
    };
    let mut fill = |file: &File| {
        let mut output = BufWriter::new(file);
        write(&mut output).map_err(|error| match error.kind() {
            ErrorKind::Io => error.in_file(path.display()),
            _ => error,
        })?;
        output.flush().map_err(unwritable)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe has nothing to lose, and must not be replaced.
        return fill(&File::options().write(true).open(path).map_err(unwritable)?);
    }
    if existing.is_some() {
        // Renaming would get round a file's write protection.
        File::options().write(true).open(path).map_err(unwritable)?;
    }
    // A link keeps pointing where it did.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let draft = tempfile::Builder::new()
        .prefix(".strategic-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
        .map_err(unwritable)?;
    let draft_path = draft.path().to_owned();
    drafts().push(draft_path.clone());
    let saved = fill(draft.as_file()).and_then(|()| {
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions()).map_err(unwritable)?;
        }
        draft.as_file().sync_all().map_err(unwritable)?;
        draft.persist(&target).map(drop).map_err(|failure| unwritable(failure.error))
    });
    drafts().retain(|other| *other != draft_path);
    saved
}
