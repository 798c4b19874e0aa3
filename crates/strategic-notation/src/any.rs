//! A game of the notation, whatever its type.
//!
//! What builds one is `#[inline]`, so that only a program that parses games compiles them.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use strategic_core::game::{
    AnyMove, AnyPosition, Erased, Sequence, SequencePosition, Sum, SumPosition, includes,
};
use strategic_core::system::{Instant, MemoryLimit};
use strategic_core::{Count, Error, ErrorKind, Game, Player, Result, Score, Watchdog};
use strategic_games::view::{View, Viewable};
use strategic_games::{Atom, Convention, Picture, Sides};
use strategic_graph::Reading;
use strategic_scripts::FileGame;

use crate::catalog::{AFTER, NEG, SEQUENCE, SUM, WITHIN};
use crate::expr::{Expr, Leaf};
use crate::limits::{Files, Options};
use crate::parser::parse_each;
use crate::partizan;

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
    origins: Origins,
}

/// What a game is made of.
#[derive(Clone, Default)]
struct Origins {
    games: Vec<FileGame>,
    graphs: Vec<Reading>,
    /// The first few different rules within it, each with the name of its game or its combinator.
    rules: Vec<(&'static str, Cow<'static, str>)>,
}

impl Origins {
    fn add_rules(&mut self, name: &'static str, rules: Cow<'static, str>) {
        const MAX_RULES: usize = 12;
        if self.rules.len() < MAX_RULES && self.rules.iter().all(|known| known.1 != rules) {
            self.rules.push((name, rules));
        }
    }

    fn add(&mut self, Leaf { atom, entry, file, graph }: Leaf) -> Atom {
        match entry {
            Some(entry) if atom.rules.is_empty() => self.add_rules(entry.name, entry.rules.into()),
            _ if atom.rules.is_empty() => {}
            _ => self.add_rules(entry.map_or("rules", |entry| entry.name), atom.rules.clone()),
        }
        if let Some(file) = &file {
            let rules = match file.title() {
                "" => "The rules are in the game's own file.".into(),
                title => format!(
                    "The game's own file says: “{}”",
                    String::from_iter(title.chars().take(300))
                )
                .into(),
            };
            self.add_rules(file.format().name(), rules);
        }
        self.games.extend(file.map(|game| *game));
        self.graphs.extend(graph.map(|reading| *reading));
        atom
    }
}

impl AnyGame {
    /// Like `parse`, but the notation may name files, as in `@game.lua` or
    /// `node-kayles:@cubic.g6`. There is a game for each graph of a file of graphs.
    #[inline]
    pub fn load(notation: &str) -> Result<Vec<Self>> {
        let memory = MemoryLimit::default();
        let watchdog = Watchdog::new(None, None, Some(Arc::new(move |_| memory.check())));
        let options =
            Options { files: Files::Read, watchdog: watchdog.clone(), ..Options::default() };
        let build = |expr| Self::build(expr?, &|| watchdog.check());
        parse_each(notation, options)?
            .map(|expr| watchdog.check().and_then(|()| build(expr)))
            .collect()
    }

    /// The game that `expr` stands for. `check_limits` is asked while each move of an `after` is
    /// sought.
    #[doc(hidden)]
    #[inline]
    pub fn build(expr: Expr, check_limits: &dyn Fn() -> Result<()>) -> Result<Self> {
        let mut origins = Origins::default();
        Ok(Self { atom: build(expr, &mut origins, check_limits)?, origins })
    }

    /// The game in untrusted text, as `parse` gives it, within the limits of a watchdog too.
    #[doc(hidden)]
    #[inline]
    pub fn untrusted(text: &str, watchdog: &Watchdog) -> Result<Self> {
        let expr =
            parse_each(text, Options { watchdog: watchdog.clone(), ..Options::default() })?.next();
        let expr = expr.ok_or_else(|| Error::new(ErrorKind::Input, "no game is named"))??;
        let begun = LazyCell::new(|| (Instant::now(), MemoryLimit::new(AFTER_MEMORY)));
        Self::build(expr, &|| {
            if begun.0.elapsed() <= AFTER_TIME && !begun.1.is_exceeded() {
                return watchdog.check();
            }
            let cause = format!(
                "the moves of `after` take over {AFTER_TIME:?} or {} MiB, which is the limit",
                AFTER_MEMORY >> 20
            );
            Err(Error::new(ErrorKind::Limit, cause)
                .with_help("write the position itself as the game"))
        })
    }

    /// What the game's payoffs are multiplied by to make them [`Score`]s. It is 1, but for a `.efg`
    /// file with fractions. Where no factor would fit, it is 1 too, and the scores only rank the
    /// payoffs; [`payoff`](Self::payoff) works in both cases.
    pub fn score_scale(&self) -> u64 {
        self.file_games().first().map_or(1, |game| game.traits().scale)
    }

    /// The payoff that a score stands for, as an integer or as a fraction such as `-1/6`.
    pub fn payoff(&self, score: Score) -> String {
        self.file_games().first().map_or_else(|| score.get().to_string(), |game| game.payoff(score))
    }
}

/// What front ends ask about a game. It is no part of the supported API.
#[doc(hidden)]
impl AnyGame {
    /// The users' own games within it.
    pub fn file_games(&self) -> &[FileGame] {
        &self.origins.games
    }

    /// What was read from each graph file that it names.
    pub fn file_graphs(&self) -> &[Reading] {
        &self.origins.graphs
    }

    /// Whether its scores mean anything. They do unless it was read without its payoffs.
    pub fn has_values(&self) -> bool {
        self.file_games().iter().all(|game| game.traits().has_values)
    }

    /// What to say beside its name, where that could be taken for another game's.
    pub fn remark(&self) -> Option<&'static str> {
        self.atom.remark
    }

    /// The rules within it, each in a sentence or two with its name. A file's may not be printable.
    pub fn rules(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.origins.rules.iter().map(|(name, rules)| (*name, &**rules))
    }

    /// How each component of a partizan game is drawn, and what its players are called.
    pub fn sides_of_components(&self) -> Vec<Sides> {
        self.atom.sides.as_ref().map(Sides::of_components).unwrap_or_default()
    }

    /// How the game is won, and who starts it.
    pub fn convention(&self) -> Convention {
        self.atom.convention
    }

    /// Whether it is a puzzle of hidden information.
    pub fn is_puzzle(&self) -> bool {
        self.atom.convention == Convention::HIDDEN
    }

    /// Whether a score can say more than who has won.
    pub fn has_scores(&self) -> bool {
        self.max_score() != Some(Score::WIN)
    }

    /// Whether a `nimbers`, `values` or `rounds` proof of the game may assume that a script's hooks are correct.
    pub fn has_scripted_hooks(&self) -> bool {
        self.file_games()
            .iter()
            .map(FileGame::traits)
            .any(|it| it.has_parts || it.has_canonical || it.has_shortcuts)
    }

    /// Whether each position of `other` is one of this game too, with the same moves.
    pub fn includes(&self, other: &Self) -> bool {
        includes(&self.atom.game, &other.atom.game)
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

/// The game that `expr` stands for. What it is made of is added to `files`.
#[inline]
fn build(expr: Expr, files: &mut Origins, check_limits: &dyn Fn() -> Result<()>) -> Result<Atom> {
    let is_partizan = expr.is_partizan();
    // The convention explains the other combinators.
    let combinator = match expr {
        Expr::Sum(_) => Some(SUM),
        Expr::Sequence(_) => Some(SEQUENCE),
        Expr::Neg(_) => Some(NEG),
        Expr::After(..) => Some(AFTER),
        Expr::Within(..) => Some(WITHIN),
        _ => None,
    };
    combinator.into_iter().for_each(|entry| files.add_rules(entry.notation, entry.rules.into()));
    let mut each = |exprs: Vec<Expr>| {
        exprs.into_iter().map(|expr| build(expr, files, check_limits)).collect::<Result<Vec<_>>>()
    };
    let mut all =
        |exprs| each(exprs).map(|atoms| atoms.into_iter().fold(Operands::new(), Operands::and));
    let (game, remark, picture, simple_shapes): (_, _, Picture, _) = match expr {
        Expr::Atom(leaf) => return Ok(files.add(*leaf)),
        Expr::Sum(exprs) if is_partizan => return each(exprs).map(|atoms| partizan::sum(&atoms)),
        Expr::Neg(inner) => {
            return build(*inner, files, check_limits).map(|it| partizan::negative(&it));
        }
        Expr::Right(inner) => {
            return build(*inner, files, check_limits).map(|it| partizan::right(&it));
        }
        Expr::Sum(exprs) => {
            let Operands { mut games, pictures, remark, .. } = all(exprs)?;
            let picture = move |at: &AnyPosition| {
                let operands = at.get::<SumPosition<AnyPosition>>().operands();
                View::Sum(operands.map(|(i, at)| pictures[i](at)).collect())
            };
            (Erased::of_sum(&Sum::new(games.remove(0), games)), remark, Arc::new(picture), None)
        }
        Expr::Sequence(exprs) => {
            let Operands { mut games, pictures, remark, shapes } = all(exprs)?;
            let picture = move |at: &AnyPosition| {
                let at = at.get::<SequencePosition<AnyPosition>>();
                let view = Box::new(pictures[at.operand()](at.inner()));
                View::Sequence { operand: at.operand(), view }
            };
            let sequence = Sequence::new(games.remove(0), games);
            (Erased::of_sequence(&sequence), remark, Arc::new(picture), shapes.map(Into::into))
        }
        Expr::Within(inner, rounds) => {
            let Atom { game, remark, .. } = build(*inner, files, check_limits)?;
            let start = game.hidden(&game.start()).expect("the parser has found it to be a puzzle");
            let atom = Atom::hidden(start.puzzle(&game.name()).within(rounds));
            return Ok(Atom {
                game: if game.has_script() { atom.game.scripted() } else { atom.game },
                remark,
                ..atom
            });
        }
        Expr::Misere(inner) if inner.is_puzzle() => {
            let error =
                Error::new(ErrorKind::Input, "a puzzle of hidden information has no misère play");
            return Err(error.with_help("leave that out"));
        }
        Expr::Misere(inner) => {
            let inner = build(*inner, files, check_limits)?;
            let (game, convention) = (Erased::of_misere(&inner.game), inner.convention.misere());
            return Ok(Atom { game, convention, simple_shapes: None, ..inner });
        }
        Expr::After(inner, moves) => {
            let inner = build(*inner, files, check_limits)?;
            let (start, convention) =
                (inner.game.clone().after::<&str>([])?, inner.convention.after(moves.len()));
            let game =
                Erased::of_after(moves.into_iter().try_fold(start, |game, (label, place)| {
                    game.and_move_within(&label, check_limits).map_err(|error| error.at(place))
                })?);
            return Ok(Atom { game, convention, simple_shapes: None, ..inner });
        }
    };
    let (rules, convention) = (Cow::default(), Convention::NORMAL);
    Ok(Atom { game, picture, sides: None, rules, convention, remark, simple_shapes })
}

/// What a compound keeps of its operands.
struct Operands {
    games: Vec<Erased>,
    pictures: Vec<Picture>,
    remark: Option<&'static str>,
    /// All their factors, if each is a product of simple games. The product is associative.
    shapes: Option<Vec<(u64, u64)>>,
}

impl Operands {
    fn new() -> Self {
        Self { games: Vec::new(), pictures: Vec::new(), remark: None, shapes: Some(Vec::new()) }
    }

    fn and(mut self, atom: Atom) -> Self {
        self.games.push(atom.game);
        self.pictures.push(atom.picture);
        let shapes = self.shapes.zip(atom.simple_shapes).map(|(mut all, own)| {
            all.extend_from_slice(&own);
            all
        });
        Self { remark: self.remark.or(atom.remark), shapes, ..self }
    }
}

/// Reads the notation, but no file: `@FILE` is an error, a script runs in a sandbox, and the moves
/// of `after` get ten seconds, so untrusted text is safe to parse. See [`AnyGame::load`].
impl FromStr for AnyGame {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        Self::untrusted(text, &Watchdog::default())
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
