//! The one place where notation becomes a concrete game.
//!
//! [`AnyGame`] hides a game's types behind dynamic dispatch, so that counting, listing and the
//! tree and graph forms are compiled once. Searches do not pay for that: each game hands out an
//! oracle that was compiled for it (`native`).

mod about;
mod checker;
mod erased;
mod native;
mod reuse;
mod value;

use std::any::Any;
use std::cell::LazyCell;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use checker::check_natively;
use erased::{Erased, Moves};
use native::{Atomic, Native, Scored};
use reuse::Kinship;
pub(crate) use reuse::{Refusal, Reused};
use strategic_core::game::{Sequence, Sum};
use strategic_core::{Heaps, Key, Watchdog};
use strategic_games::convention::Convention;
use strategic_games::file_game::{FileGame, Format};
use strategic_games::notation::{self, Expr, Files, Visitor};
use strategic_games::view::{View, Viewable};
use strategic_solve::{Limits, Oracle, Room, refuse_cycles};
pub use value::{AnyMove, AnyPosition};

use crate::{Error, ErrorKind, Game, Result, Score, Trust};

/// What the moves of `after` may take in untrusted text. A few bytes can make one of them dear.
const AFTER_TIME: Duration = Duration::from_secs(10);
const AFTER_MEMORY: usize = 512 << 20;

/// Any game that the notation can name, such as `nim:2,3,5` or `misere(kayles-prime:9 + nim:3)`.
///
/// It is a [`Game`] like any other, and is solved as fast as by the command. It displays as its
/// canonical spelling, which parses back and names no file.
///
/// ```
/// use strategic::AnyGame;
///
/// let game: AnyGame = "Kayles' 13".parse()?;
/// assert_eq!(game.to_string(), "kayles-prime:13");
/// # Ok::<(), strategic::Error>(())
/// ```
#[derive(Clone)]
pub struct AnyGame {
    rules: Arc<dyn Erased>,
    is_misere: bool,
    convention: Convention,
    simple_shapes: Option<Arc<[(u64, u64)]>>,
    file_games: Arc<[FileGame]>,
}

impl AnyGame {
    /// Like `parse`, but the notation may name files, as in `@game.lua` or
    /// `node-kayles:@cubic.g6`. There is a game for each graph of a file of graphs.
    pub fn load(notation: &str) -> Result<Vec<Self>> {
        notation::parse(notation, Files::Read)?.into_iter().map(Self::build).collect()
    }

    /// The parsed game that `game` is, or is a later position of.
    pub(crate) fn within(game: &impl Game) -> Option<&Self> {
        game.as_any()?.downcast_ref()
    }

    pub(crate) fn build(expr: Expr) -> Result<Self> {
        Self::build_within(expr, &|| Ok(()))
    }

    /// `patience` is asked while each move of an `after` is sought.
    fn build_within(expr: Expr, patience: &dyn Fn() -> Result<()>) -> Result<Self> {
        let build = |expr| Self::build_within(expr, patience);
        let (is_misere, simple_shapes) = (expr.is_misere(), expr.simple_shapes().map(Arc::from));
        let (convention, file_games) = (expr.convention(), Arc::<[_]>::from(expr.file_games()));
        let operands = |exprs: Vec<Expr>| -> Result<_> {
            let mut games = exprs.into_iter().map(build).collect::<Result<Vec<_>>>()?;
            Ok((games.remove(0), games))
        };
        let rules = match expr {
            Expr::Atom(atom) => {
                // Nothing may rest on nimbers that a listed game plainly has not.
                let listed = file_games.iter().filter(|game| game.format() != Format::Lua);
                let mut impartial = listed.filter(|game| game.impartial());
                impartial
                    .try_for_each(|game| refuse_cycles(game, &Watchdog::default(), u64::MAX))?;
                atom.visit(Erase)
            }
            Expr::Sum(exprs) => {
                operands(exprs).map(|(first, rest)| erase(Sum::new(first, rest)))?
            }
            Expr::Sequence(exprs) => operands(exprs).map(|(first, rest)| {
                let game = Sequence::new(first, rest);
                let kinship = Kinship::only(&game.name());
                erase(Atomic(game, kinship))
            })?,
            Expr::Misere(inner) => erase(build(*inner)?.misere()),
            Expr::After(inner, moves) => {
                let start = build(*inner)?.after::<&str>([])?;
                erase(moves.into_iter().try_fold(start, |game, (label, place)| {
                    game.and_move_within(&label, patience).map_err(|error| error.at(place))
                })?)
            }
        };
        Ok(Self { rules, is_misere, convention, simple_shapes, file_games })
    }

    /// What the game's payoffs are multiplied by to make them [`Score`]s. It is 1, but for a `.efg`
    /// file with fractions.
    pub fn score_scale(&self) -> u64 {
        self.file_games.first().map_or(1, |game| game.traits().scale)
    }

    pub(crate) fn file_games(&self) -> &[FileGame] {
        &self.file_games
    }

    pub(crate) fn has_script(&self) -> bool {
        self.file_games.iter().any(|game| game.format() == Format::Lua)
    }

    /// Whether a script in it is what this would trust.
    pub(crate) fn is_scripted(&self, trust: Trust) -> bool {
        self.file_games.iter().any(|game| match trust {
            Trust::Parts => game.traits().has_parts,
            Trust::Symmetry => game.traits().has_canonical,
            _ => false,
        })
    }

    /// This game's own search, for a `G` that has this game's positions and moves.
    pub(crate) fn oracle_as<G: Game>(
        &self,
        limits: &Limits,
        reused: &Reused,
    ) -> Oracle<'_, G::Position, G::Move> {
        native::convert(self.rules.oracle(limits, reused))
    }
}

fn erase(game: impl Native + 'static) -> Arc<dyn Erased> {
    Arc::new(game)
}

struct Erase;

impl Visitor for Erase {
    type Output = Arc<dyn Erased>;

    fn visit<G: Viewable + 'static>(self, game: G) -> Self::Output {
        let kinship = Kinship::of_atom(&game.name());
        erase(Atomic(game, kinship))
    }

    fn visit_scored<G: Viewable + 'static>(self, game: G) -> Self::Output {
        erase(Scored(game))
    }
}

/// Reads the notation, but no file: `@FILE` is an error, a script runs in a sandbox, and the moves
/// of `after` get ten seconds, so untrusted text is safe to parse. See [`AnyGame::load`].
impl FromStr for AnyGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let expr = notation::parse(text, Files::Refuse)?.pop();
        let expr = expr.ok_or_else(|| Error::new(ErrorKind::Input, "no game is named"))?;
        let begun = LazyCell::new(|| (Instant::now(), Room::new(AFTER_MEMORY)));
        Self::build_within(expr, &|| {
            if begun.0.elapsed() <= AFTER_TIME && begun.1.check().is_ok() {
                return Ok(());
            }
            let cause = format!(
                "the moves of `after` take over {AFTER_TIME:?} or {} MiB, which is the limit",
                AFTER_MEMORY >> 20
            );
            Err(Error::new(ErrorKind::Limit, cause)
                .with_help("write the position itself as the game"))
        })
    }
}

impl Game for AnyGame {
    type Position = AnyPosition;
    type Move = AnyMove;

    fn start(&self) -> AnyPosition {
        self.rules.start()
    }

    fn moves(&self, at: &AnyPosition) -> impl Iterator<Item = AnyMove> {
        Moves::new((&*self.rules, at.clone()), |(rules, at)| rules.moves(at))
    }

    fn play(&self, at: &AnyPosition, mv: &AnyMove) -> AnyPosition {
        self.rules.play(at, mv)
    }

    fn score(&self, at: &AnyPosition) -> Score {
        self.rules.score(at)
    }

    fn name(&self) -> String {
        self.rules.name()
    }

    fn show(&self, at: &AnyPosition) -> Option<String> {
        self.rules.show(at)
    }

    fn impartial(&self) -> bool {
        self.rules.impartial()
    }

    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> bool {
        self.rules.canonical(at, key)
    }

    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>) {
        self.rules.parts(at, parts);
    }

    fn heaps(&self, at: &AnyPosition) -> Option<Heaps<'_>> {
        self.rules.heaps(at)
    }

    fn heap_move(&self, at: &AnyPosition, heap: usize, leaves: [u64; 2]) -> Option<AnyMove> {
        self.rules.heap_move(at, heap, leaves)
    }

    fn weight(&self, at: &AnyPosition) -> u32 {
        self.rules.weight(at)
    }

    fn max_score(&self) -> Option<Score> {
        self.rules.max_score()
    }

    fn bounds(&self, at: &AnyPosition) -> Option<RangeInclusive<Score>> {
        self.rules.bounds(at)
    }

    fn candidates(&self, at: &AnyPosition) -> impl Iterator<Item = AnyMove> {
        Moves::new((&*self.rules, at.clone()), |(rules, at)| rules.candidates(at))
    }

    fn fault(&self) -> Option<String> {
        self.rules.fault()
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

#[doc(hidden)]
impl Viewable for AnyGame {
    fn view(&self, at: &AnyPosition) -> View {
        self.rules.view(at)
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.name()).finish()
    }
}
