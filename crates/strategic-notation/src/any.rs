//! A game of the notation, whatever its type.
//!
//! What builds one is `#[inline]`, so that only a program that parses games compiles them.

use std::cell::LazyCell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use strategic_core::game::{
    AnyMove, AnyPosition, Erased, Sequence, SequencePosition, Sum, SumPosition,
};
use strategic_core::system::{Instant, MemoryLimit};
use strategic_core::{Count, Error, ErrorKind, Game, Player, Result, Score};
use strategic_games::view::{View, Viewable};
use strategic_games::{Atom, Convention, Picture};
use strategic_scripts::FileGame;

use crate::expr::Expr;
use crate::limits::Files;
use crate::parser::parse;

/// What the moves of `after` may take in untrusted text. A few bytes can make one of them slow.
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
    atom: Atom,
    file_games: Vec<FileGame>,
}

impl AnyGame {
    /// Like `parse`, but the notation may name files, as in `@game.lua` or
    /// `node-kayles:@cubic.g6`. There is a game for each graph of a file of graphs.
    #[inline]
    pub fn load(notation: &str) -> Result<Vec<Self>> {
        parse(notation, Files::Read)?.into_iter().map(Self::build).collect()
    }

    /// The game that `expr` stands for.
    #[doc(hidden)]
    #[inline]
    pub fn build(expr: Expr) -> Result<Self> {
        Self::build_within(expr, &|| Ok(()))
    }

    /// `check_limits` is asked while each move of an `after` is sought.
    #[inline]
    fn build_within(expr: Expr, check_limits: &dyn Fn() -> Result<()>) -> Result<Self> {
        let mut file_games = Vec::new();
        Ok(Self { atom: build(expr, &mut file_games, check_limits)?, file_games })
    }

    /// What the game's payoffs are multiplied by to make them [`Score`]s. It is 1, but for a `.efg`
    /// file with fractions.
    pub fn score_scale(&self) -> u64 {
        self.file_games.first().map_or(1, |game| game.traits().scale)
    }
}

/// What front ends ask about a game. It is no part of the supported API.
#[doc(hidden)]
impl AnyGame {
    /// The users' own games within it.
    pub fn file_games(&self) -> &[FileGame] {
        &self.file_games
    }

    /// What to say beside its name, where that could be taken for another game's.
    pub fn remark(&self) -> Option<&'static str> {
        self.atom.remark
    }

    /// The game's name for people, with `@FILE` in place of rules that came from a file.
    pub fn caption(&self) -> String {
        let named = self.file_games().iter().filter_map(|file| Some((file.name(), file.origin()?)));
        named.fold(self.name(), |caption, (rules, origin)| caption.replacen(&rules, origin, 1))
    }

    /// How the game is won, and who starts it.
    pub fn convention(&self) -> Convention {
        self.atom.convention
    }

    /// Whether a score can say more than who has won.
    pub fn has_scores(&self) -> bool {
        self.max_score() != Some(Score::WIN)
    }

    /// Whether a `nimbers` proof of the game may assume that a script's hooks are correct.
    pub fn has_scripted_hooks(&self) -> bool {
        self.file_games.iter().map(FileGame::traits).any(|it| it.has_parts || it.has_canonical)
    }

    /// Whether the game is a simple game or a product of them.
    pub fn is_simple(&self) -> bool {
        self.atom.simple_shapes.is_some()
    }

    /// For a simple game or a product of them, how many plays each of `player`'s strategies has.
    pub fn plays_per_strategy(&self, player: Player) -> Option<Count> {
        let opponent = |&(a, b): &(u64, u64)| if player == Player::First { b } else { a };
        let product = self.atom.simple_shapes.as_deref()?.iter().map(opponent).product();
        Some(strategic_core::count::from_big(product))
    }
}

/// The game that `expr` stands for. The users' own games within it are added to `files`.
#[inline]
fn build(
    expr: Expr,
    files: &mut Vec<FileGame>,
    check_limits: &dyn Fn() -> Result<()>,
) -> Result<Atom> {
    let convention = expr.convention();
    let mut all = |exprs: Vec<Expr>| -> Result<Vec<Atom>> {
        exprs.into_iter().map(|expr| build(expr, files, check_limits)).collect()
    };
    let (game, operands, picture, simple_shapes): (_, _, Picture, _) = match expr {
        Expr::Atom(leaf) => {
            files.extend(leaf.file);
            return Ok(leaf.atom);
        }
        Expr::Sum(exprs) => {
            let operands = all(exprs)?;
            let (first, rest, pictures) = split(&operands);
            let picture = move |at: &AnyPosition| {
                let operands = at.get::<SumPosition<AnyPosition>>().operands();
                View::Sum(operands.map(|(i, at)| pictures[i](at)).collect())
            };
            (Erased::of_sum(&Sum::new(first, rest)), operands, Arc::new(picture), None)
        }
        Expr::Sequence(exprs) => {
            let operands = all(exprs)?;
            let (first, rest, pictures) = split(&operands);
            let picture = move |at: &AnyPosition| {
                let at = at.get::<SequencePosition<AnyPosition>>();
                let view = Box::new(pictures[at.operand()](at.inner()));
                View::Sequence { operand: at.operand(), view }
            };
            // The product is associative, so brackets are dropped.
            let shapes: Option<Vec<_>> =
                operands.iter().map(|it| it.simple_shapes.clone()).collect();
            let shapes = shapes.map(|shapes| shapes.concat().into());
            (Erased::of_sequence(&Sequence::new(first, rest)), operands, Arc::new(picture), shapes)
        }
        Expr::Misere(inner) => {
            let inner = build(*inner, files, check_limits)?;
            let game = Erased::of_misere(&inner.game);
            return Ok(Atom { game, convention, simple_shapes: None, ..inner });
        }
        Expr::After(inner, moves) => {
            let inner = build(*inner, files, check_limits)?;
            let start = inner.game.clone().after::<&str>([])?;
            let game =
                Erased::of_after(moves.into_iter().try_fold(start, |game, (label, place)| {
                    game.and_move_within(&label, check_limits).map_err(|error| error.at(place))
                })?);
            return Ok(Atom { game, convention, simple_shapes: None, ..inner });
        }
    };
    let remark = operands.iter().find_map(|operand| operand.remark);
    Ok(Atom { game, picture, convention, remark, simple_shapes })
}

/// The first operand's rules, those of the others, and the picture of each.
fn split(operands: &[Atom]) -> (Erased, Vec<Erased>, Vec<Picture>) {
    let (mut games, pictures): (Vec<_>, _) =
        operands.iter().map(|it| (it.game.clone(), it.picture.clone())).unzip();
    (games.remove(0), games, pictures)
}

/// Reads the notation, but no file: `@FILE` is an error, a script runs in a sandbox, and the moves
/// of `after` get ten seconds, so untrusted text is safe to parse. See [`AnyGame::load`].
impl FromStr for AnyGame {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        let expr = parse(text, Files::Refuse)?.pop();
        let expr = expr.ok_or_else(|| Error::new(ErrorKind::Input, "no game is named"))?;
        let begun = LazyCell::new(|| (Instant::now(), MemoryLimit::new(AFTER_MEMORY)));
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
    const HAS_ERASED: bool = true;

    strategic_core::forward!(self => self.atom.game; start name moving ending unchanged);
}

#[doc(hidden)]
impl Viewable for AnyGame {
    fn view(&self, at: &AnyPosition) -> View {
        (self.atom.picture)(at)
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
