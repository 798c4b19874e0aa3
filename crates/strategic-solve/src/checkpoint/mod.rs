//! Saves a search's tables as it goes, so that a rerun starts from them.
//!
//! Invariant: the file is only ever replaced whole, so a kill leaves the last one. Each table has a
//! section of its own, and saving one keeps the others. A table holds only what is true, so a section
//! may be of any moment, and may lack anything.

pub mod file;

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use strategic_core::system::{Instant, save_once, update};

use file::{Visit, Writer};
use strategic_core::{ErrorKind, Result, Watchdog};

const CHUNK: usize = 1 << 20;
/// The least time between two saves. They also take at most a tenth of the time.
const PAUSE: Duration = Duration::from_millis(100);
/// A save that takes no longer than this is also made on the way out, once the search must stop.
const QUICK: Duration = Duration::from_millis(400);

/// The sections of a game's searches are `search 0`, `search 1`, and so on.
pub(crate) const SEARCH: &str = "search";
/// Those for the operands of a sum that is built in Rust. Such a sum may also have been saved as one
/// search, under other keys, and the two must not be taken for each other.
pub(crate) const OPERAND: &str = "operand";

/// The checkpoint of one game.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    game: String,
    watchdog: Watchdog,
    opened: Instant,
    /// When the last save ended, and how long it took.
    last: Mutex<(Instant, Duration)>,
    /// How many positions had been stored at the last save after a question.
    saved: AtomicU64,
    sections: AtomicU32,
    /// Whether the file had a section of a [`SEARCH`] when it was opened.
    pub(crate) has_search: bool,
    /// Whether a section was loaded only in part, so that a save would lose the rest.
    is_ahead: AtomicBool,
}

impl Checkpoint {
    /// Checks the file, or makes it if there is none or it is empty.
    pub fn open(path: &Path, game: String, watchdog: &Watchdog) -> Result<Arc<Self>> {
        let (now, (saved, sections, is_ahead)) = (Instant::now(), Default::default());
        let (path, watchdog, last) =
            (path.to_owned(), watchdog.clone(), Mutex::new((now, Duration::ZERO)));
        let (game, mut has_search) = (file::fitted(game), false);
        let own =
            Self { path, game, watchdog, opened: now, last, saved, sections, has_search, is_ahead };
        save_once(&own.path, &mut |output| Writer::new(output, &own.game)?.finish())?;
        own.read(&mut |name, _| {
            has_search |= name.starts_with(SEARCH.as_bytes());
            own.watchdog.check()
        })?;
        Ok(Arc::new(Self { has_search, ..own }))
    }

    fn read(&self, visit: Visit<'_>) -> Result<()> {
        file::read(File::open(&self.path).map(BufReader::new), &self.game, visit).map_err(|error| {
            if error.kind() == ErrorKind::Limit {
                error
            } else {
                error.in_file(self.path.display())
            }
        })
    }

    /// The section of the next search. A game's searches are always made in the same order.
    pub(crate) fn next_section(self: &Arc<Self>, kind: &str) -> Section {
        self.section(&format!("{kind} {}", self.sections.fetch_add(1, Relaxed)))
    }

    pub(crate) fn section(self: &Arc<Self>, name: &str) -> Section {
        Section { checkpoint: Arc::clone(self), prefix: format!("{name}/") }
    }
}

/// The part of a checkpoint that one search keeps. It has lists of records, each with a name.
pub(crate) struct Section {
    checkpoint: Arc<Checkpoint>,
    prefix: String,
}

/// Where a section's lists are written.
pub(crate) struct Lists<'l, 'w> {
    writer: &'l mut Writer<'w>,
    prefix: &'l str,
    watchdog: Option<&'l Watchdog>,
}

impl Lists<'_, '_> {
    pub(crate) fn write<const N: usize>(
        &mut self,
        list: &str,
        mut records: impl Iterator<Item = [u8; N]>,
    ) -> Result<()> {
        let (name, mut chunk) = (format!("{}{list}", self.prefix), Vec::<[u8; N]>::new());
        loop {
            chunk.clear();
            chunk.extend(records.by_ref().take(CHUNK / N));
            if chunk.is_empty() {
                return Ok(());
            }
            self.watchdog.map_or(Ok(()), Watchdog::check)?;
            self.writer.chunk(name.as_bytes(), chunk.as_flattened())?;
        }
    }
}

impl Section {
    /// Shows `visit` the name of a list and some of its records, until it has seen them all.
    pub(crate) fn load(&self, visit: &mut dyn FnMut(&[u8], &[u8])) {
        let Checkpoint { watchdog, is_ahead, .. } = &*self.checkpoint;
        let loaded = self.checkpoint.read(&mut |name, bytes| {
            name.strip_prefix(self.prefix.as_bytes())
                .into_iter()
                .for_each(|list| visit(list, bytes));
            watchdog.check()
        });
        // Any other failure is met again by the next save, which reports it.
        is_ahead.fetch_or(loaded.is_err_and(|error| error.kind() == ErrorKind::Limit), Relaxed);
    }

    /// Saves in the midst of a search, if it is time.
    pub(crate) fn keep_up(&self, write: &dyn Fn(&mut Lists<'_, '_>) -> Result<()>) -> Result<()> {
        let Checkpoint { opened, watchdog, .. } = &*self.checkpoint;
        let pause =
            |took: Duration| PAUSE.max(took * 10).max((opened.elapsed() / 20).min(PAUSE * 3000));
        self.save(&|since, took| since >= pause(took), Some(watchdog), write)
    }

    /// Saves after a question that began at `asked` has ended, with `stored` positions so far. A save
    /// that would take longer than the question did is made only if there are a quarter more positions
    /// than at the last one, so that many quick questions do not each wait for the disk.
    pub(crate) fn conclude(
        &self,
        asked: Instant,
        stored: u64,
        write: &dyn Fn(&mut Lists<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let saved = &self.checkpoint.saved;
        let has_grown = stored > saved.load(Relaxed) / 4 * 5 + 1024;
        let is_worth = |_, took: Duration| took <= QUICK && (has_grown || asked.elapsed() >= took);
        self.save(&is_worth, None, &|lists| write(lists).map(|()| saved.store(stored, Relaxed)))
    }

    fn save(
        &self,
        is_due: &dyn Fn(Duration, Duration) -> bool,
        watchdog: Option<&Watchdog>,
        write: &dyn Fn(&mut Lists<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let (checkpoint, prefix) = (&*self.checkpoint, self.prefix.as_str());
        // If another thread is saving, this one can go on searching.
        let Ok(mut last) = checkpoint.last.try_lock() else { return Ok(()) };
        if !is_due(last.0.elapsed(), last.1) || checkpoint.is_ahead.load(Relaxed) {
            return Ok(());
        }
        let start = Instant::now();
        let saved = update(&checkpoint.path, &mut |output| {
            let mut writer = Writer::new(output, &checkpoint.game)?;
            if checkpoint.path.exists() {
                checkpoint.read(&mut |name, bytes| {
                    watchdog.map_or(Ok(()), Watchdog::check)?;
                    if name.starts_with(prefix.as_bytes()) {
                        Ok(())
                    } else {
                        writer.chunk(name, bytes)
                    }
                })?;
            }
            write(&mut Lists { writer: &mut writer, prefix, watchdog })?;
            writer.finish()
        });
        *last = (
            Instant::now(),
            start.elapsed().max(if saved.is_ok() { Duration::ZERO } else { last.1 }),
        );
        saved
    }
}
