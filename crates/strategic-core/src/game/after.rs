//! A game from a later position.

use std::cell::Cell;
use std::fmt;

use itertools::Itertools;

use super::{Game, check_fault, spelling};
use crate::text::{clipped, quoted};
use crate::{Error, ErrorKind, Result};

/// The most moves tried in search of one by its spelling: a huge heap has too many to try all.
const MAX_TRIED: usize = 10_000_000;
/// So many are tried before the label is taken for a move in a heap.
const TRIED_FIRST: usize = 4096;

/// A game that starts after some moves of another; see [`Game::after`].
#[derive(Clone)]
pub struct After<G: Game> {
    game: G,
    start: G::Position,
    played: Vec<String>,
}

impl<G: Game> After<G> {
    pub(super) fn new(game: G, moves: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let start = Self { start: game.start(), game, played: Vec::new() };
        moves.into_iter().try_fold(start, |game, mv| game.and_move(mv.as_ref()))
    }

    /// The game after one move more, spelled as in a proof.
    pub fn and_move(self, label: &str) -> Result<Self> {
        self.and_move_within(label, &|| Ok(()))
    }

    /// The same, unless `check_limits` fails. It is asked at the first move tried, and now and then.
    #[doc(hidden)]
    pub fn and_move_within(
        mut self,
        label: &str,
        check_limits: &dyn Fn() -> Result<()>,
    ) -> Result<Self> {
        let (game, at) = (&self.game, &self.start);
        let (tried, mut lasts) = (Cell::new(0_usize), Ok(()));
        let mut scan = |most| {
            tried.set(0);
            let moves = game.moves(at).take(most).take_while(|_| {
                if tried.replace(tried.get() + 1).is_multiple_of(TRIED_FIRST) {
                    lasts = lasts.clone().and_then(|()| check_limits());
                }
                lasts.is_ok()
            });
            spelling::find_typed(moves, label)
        };
        let of_heap = || spelling::heap_moves(game, at, label).find(|mv| mv.to_string() == label);
        let by_text = || crate::hidden::read_move(game, at, label);
        let found = match scan(TRIED_FIRST) {
            None if tried.get() == TRIED_FIRST && !crate::hidden::is_read(game, at) => {
                of_heap().or_else(by_text).or_else(|| scan(MAX_TRIED))
            }
            found => found.or_else(by_text),
        };
        lasts.and(check_fault(&self.game))?;
        let mv = found.ok_or_else(|| self.refuse(label, tried.get()))?;
        self.start = self.game.play(&self.start, &mv);
        self.played.push(label.to_owned());
        Ok(self)
    }

    /// The game from its own start.
    pub fn inner(&self) -> &G {
        &self.game
    }

    fn refuse(&self, label: &str, tried: usize) -> Error {
        const SHOWN: usize = 8;
        let label = clipped(label);
        let error = match tried {
            0 => Error::new(ErrorKind::Input, format!("`{label}` comes after the game is over"))
                .with_help("leave it out"),
            MAX_TRIED => Error::new(
                ErrorKind::Limit,
                format!("`{label}` is not among the first {MAX_TRIED} moves, which is the limit"),
            )
            .with_help("write the position itself as the game"),
            _ => {
                let legal = spelling::spell_all(self.game.moves(&self.start).take(SHOWN));
                let legal = legal
                    .map(|(label, _)| clipped(spelling::readable(&label)).into_owned())
                    .join(", ");
                let more = if tried > SHOWN { ", …" } else { "" };
                Error::new(ErrorKind::Input, format!("`{label}` is not a legal move"))
                    .with_help(format!("the legal moves are {legal}{more}"))
            }
        };
        error.after_play(self.played.iter().cloned())
    }
}

impl<G: Game> Game for After<G> {
    type Position = G::Position;
    type Move = G::Move;
    const HAS_ERASED: bool = G::HAS_ERASED;

    crate::forward!(self => self.game; moving ending unchanged);

    fn start(&self) -> G::Position {
        self.start.clone()
    }

    fn name(&self) -> String {
        if self.played.is_empty() {
            return self.game.name();
        }
        let is_plain = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "=:,.-_#".contains(c))
        };
        let spell = |label: &String| if is_plain(label) { label.clone() } else { quoted(label) };
        format!("after({}; {})", self.game.name(), self.played.iter().map(spell).join("; "))
    }
}

impl<G: Game> fmt::Debug for After<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
