//! The one way to write a file.
//!
//! Invariants: a file is either whole and new, or as it was. No [input](super::inputs) is replaced.
//! A link keeps pointing where it did, a stream is appended to, and finished work is never deleted.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::inputs::{is_input, note_input};
use crate::{Error, ErrorKind, Result};

type Fill<'f> = &'f mut dyn FnMut(&mut dyn Write) -> Result<()>;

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
    refuse_input(path)?;
    update(path, &mut |output| {
        result = write.take().map(|write| write(output)).transpose()?;
        // The work may have read more files.
        refuse_input(path)
    })?;
    Ok(result.expect("a save that succeeds has written"))
}

/// The same, but a new file is written in place, so that it can be watched and survives an
/// interruption.
pub fn save_growing<R>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<R>) -> Result<R> {
    match File::create_new(destination(path).0) {
        Ok(mut file) => write(&mut file).map_err(|error| about(path, error)),
        Err(_) => save(path, write),
    }
}

/// Fills a file that is missing or empty, and leaves any other as it is. Of several processes that
/// try at once, only one does so. The file then counts as an input, which only [`update`] replaces.
pub fn save_once(path: &Path, write: Fill<'_>) -> Result<()> {
    let is_empty = || fs::metadata(path).ok().is_none_or(|file| file.is_file() && file.len() == 0);
    if is_empty() {
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| unwritable(path, &error))?;
        // The wait is short: a file system may have no locks, and a user's script may hold this one.
        let is_held = || matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        (0..200)
            .take_while(|_| is_held())
            .for_each(|_| std::thread::sleep(Duration::from_millis(10)));
        if is_empty() {
            update(path, write)?;
        }
    }
    note_input(path);
    Ok(())
}

/// [`save`] for a file that the run both reads and writes.
pub fn update(path: &Path, write: Fill<'_>) -> Result<()> {
    let failed = |error: io::Error| unwritable(path, &error);
    let mut fill = |file: &File| {
        let mut output = BufWriter::new(file);
        write(&mut output).map_err(|error| about(path, error))?;
        output.flush().map_err(failed)
    };
    let ((target, descriptor), existing) = (destination(path), fs::metadata(path).ok());
    if descriptor.is_some() || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&stream(path, descriptor).map_err(failed)?);
    }
    if existing.is_some() || target.is_symlink() {
        // Renaming would get round a file's write protection, or replace a loop of links.
        File::options().write(true).open(path).map_err(failed)?;
    }
    let draft_in = |folder: &Path| {
        let create =
            |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        tempfile::Builder::new().prefix(".strategic-").make_in(folder, create)
    };
    let draft = match draft_in(folder_of(&target)) {
        // A file may be writable in a folder that is not.
        Err(_) if existing.is_some() => draft_in(&std::env::temp_dir()),
        draft => draft,
    };
    let draft = draft.map_err(failed)?;
    let draft_path = draft.path().to_owned();
    drafts().push(draft_path.clone());
    let filled = fill(draft.as_file());
    drafts().retain(|other| *other != draft_path);
    filled?;
    // Some file systems have no permissions.
    let _ = existing.map(|metadata| draft.as_file().set_permissions(metadata.permissions()));
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist(&target).map(drop).or_else(|failure| copy_over(failure.file, path))
}

/// For a file that cannot be renamed over, such as a mount. If this fails too, the draft is kept.
fn copy_over(mut draft: NamedTempFile, path: &Path) -> Result<()> {
    let copied = draft.rewind().and_then(|()| File::create(path)).and_then(|mut file| {
        io::copy(&mut draft, &mut file)?;
        file.sync_all()
    });
    copied.map_err(|error| {
        draft.disable_cleanup(true);
        let help = format!("the finished work is in {}", draft.path().display());
        unwritable(path, &error).with_help(help)
    })
}

/// Whether the path is a name for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || destination(path).1 == Some(1)
}

/// Where the links from `path` end, whether or not a file is there. If they lead to one of the
/// process's descriptors, as `/dev/stderr` does, they end there, and its number is given too.
fn destination(path: &Path) -> (PathBuf, Option<u32>) {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(folder_of(&path)).unwrap_or_default();
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            let number = path.file_name().and_then(|name| name.to_str()?.parse().ok());
            return (path, number);
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder.join(next);
    }
    (path, None)
}

/// Opens a descriptor, a pipe or a device. Standard output and standard error are shared and not
/// opened again, so that what the process prints later does not overwrite what is written now.
fn stream(path: &Path, descriptor: Option<u32>) -> io::Result<File> {
    #[cfg(unix)]
    use std::os::fd::AsFd;
    match descriptor {
        #[cfg(unix)]
        Some(1) => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        #[cfg(unix)]
        Some(2) => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ => File::options().append(true).open(path),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn refuse_input(path: &Path) -> Result<()> {
    if !is_input(path) {
        return Ok(());
    }
    let error =
        Error::new(ErrorKind::Input, "the output would replace a file that this command reads");
    Err(error.with_help("write the output to another file").in_file(path.display()))
}

fn about(path: &Path, error: Error) -> Error {
    if error.kind() == ErrorKind::Io { error.in_file(path.display()) } else { error }
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let (reason, help) = match error.kind() {
        io::ErrorKind::NotFound => {
            ("its folder does not exist".to_owned(), "make the folder, or check the path")
        }
        kind => (kind.to_string(), "check the path, the permissions and the free space"),
    };
    about(path, Error::new(ErrorKind::Io, format!("cannot write it: {reason}")).with_help(help))
}
