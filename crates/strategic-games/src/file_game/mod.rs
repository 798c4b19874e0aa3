//! A user's own game, from a file: a Lua script, a graph in RON, or a Gambit tree.
//!
//! Its name holds the whole of its rules, so a proof of it needs no other file. All three formats are
//! one type of game, whose positions are numbers, so that the searches are compiled once for them.

mod efg;
mod explicit;
#[cfg(feature = "lua")]
mod lua;
mod ron_graph;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use strategic_core::text::quoted;
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use crate::convention::Convention;
use crate::file;
use crate::view::{View, Viewable};

/// The most bytes of rules. With every one escaped twice, they still fit the header of a proof.
pub const MAX_SOURCE: usize = 2 << 20;

/// The language that a game is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A script.
    Lua,
    /// A graph.
    Ron,
    /// Gambit's extensive form.
    Efg,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Lua, Self::Ron, Self::Efg];

    /// Its extension, and its name in the notation.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lua => "lua",
            Self::Ron => "ron",
            Self::Efg => "efg",
        }
    }

    /// The format that a file's name says, or else that its text plainly has.
    fn of(path: &Path, text: &str) -> Option<Self> {
        let extension = path.extension().unwrap_or_default();
        let named =
            Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()));
        let starts = |prefix: &str| text.trim_start().starts_with(prefix);
        named.or(if starts("EFG") {
            Some(Self::Efg)
        } else if ["(", "//", "#!["].into_iter().any(starts) {
            Some(Self::Ron)
        } else {
            text.contains("return").then_some(Self::Lua)
        })
    }
}

/// A move of a [`FileGame`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its place among its position's moves, which tells apart two with one label and one target.
    rank: u32,
    to: u32,
    label: Arc<str>,
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

/// The methods of [`Game`] that differ between the formats. The start is position 0.
trait Rules: Send + Sync {
    fn moves(&self, at: u32) -> Arc<[Edge]>;
    fn score(&self, at: u32) -> Score;
    fn show(&self, at: u32) -> String;
    fn write_key(&self, at: u32, key: &mut Key);

    fn parts(&self, at: u32, parts: &mut Vec<u32>) {
        parts.push(at);
    }

    fn fault(&self) -> Option<String> {
        None
    }
}

/// What a file says of its game as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    is_impartial: bool,
    /// Whether every end is a plain loss.
    is_normal: bool,
    max_score: Option<Score>,
    /// The file's numbers for the player who starts and the other, if it has any.
    players: Option<[&'static str; 2]>,
    /// What the file's payoffs are multiplied by to make them scores.
    pub scale: u64,
    /// Whether a script gives `parts`.
    pub has_parts: bool,
    /// Whether a script gives `canonical`.
    pub has_canonical: bool,
}

impl Traits {
    const NORMAL: Self = Self {
        is_impartial: false,
        is_normal: true,
        max_score: Some(Score::WIN),
        players: None,
        scale: 1,
        has_parts: false,
        has_canonical: false,
    };
}

/// What a reader gives.
struct Read {
    rules: Arc<dyn Rules>,
    traits: Traits,
    /// The text that the name holds. It is read as the same game, and as this text again.
    source: String,
}

/// A game from a file.
#[derive(Clone)]
pub struct FileGame {
    rules: Arc<dyn Rules>,
    traits: Traits,
    format: Format,
    name: Arc<str>,
    /// How it was named, if by a path.
    origin: Option<Arc<str>>,
}

impl FileGame {
    /// The game in a file. A script is given the `arguments`.
    pub(crate) fn load(path: &Path, arguments: &[u64]) -> Result<Self> {
        let (text, name) = (file::read_text(path)?, file::name(path));
        let format = Format::of(path, &text).ok_or_else(|| {
            let error = Error::new(ErrorKind::Input, "this is not a `.lua`, `.ron` or `.efg` game");
            let help = "to play Node Kayles on a file's graph, write `node-kayles:@FILE`";
            error.with_help(help).in_file(&name)
        })?;
        let origin = format!("@{}{}", path.display(), suffix(arguments));
        Ok(Self { origin: Some(origin.into()), ..Self::read(format, &text, arguments, &name)? })
    }

    /// The game with these rules. Errors name them as `file`.
    pub(crate) fn read(format: Format, text: &str, arguments: &[u64], file: &str) -> Result<Self> {
        let refuse =
            |cause: &str, help: &str| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let read = match format {
            _ if text.len() > MAX_SOURCE => {
                let cause =
                    format!("the rules are over {} MiB, which is the limit", MAX_SOURCE >> 20);
                refuse(&cause, "write a script that makes the moves, and does not list them")
            }
            #[cfg(feature = "lua")]
            Format::Lua => lua::read(text, arguments, file),
            #[cfg(not(feature = "lua"))]
            Format::Lua => {
                refuse("this program was built without Lua", "turn on the feature `lua`")
            }
            _ if !arguments.is_empty() => refuse("only a script takes numbers", "leave them out"),
            Format::Ron => ron_graph::read(text),
            Format::Efg => efg::read(text),
        };
        let Read { rules, traits, source } = read.map_err(|error| error.in_file(file))?;
        let name = format!("{}:{}{}", format.name(), quoted(&source), suffix(arguments)).into();
        Ok(Self { rules, traits, format, name, origin: None })
    }

    /// Its language.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What its file says of it.
    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// `@FILE`, if it was named so.
    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    pub(crate) fn convention(&self) -> Convention {
        let Traits { is_impartial, is_normal, players, .. } = self.traits;
        let convention = if is_normal { Convention::NORMAL } else { Convention::SCORED };
        let without_nimbers = (!is_impartial).then_some("a game that is not declared impartial");
        // Endless play is a draw.
        Convention { players, has_draws: !is_impartial, without_nimbers, ..convention }
    }
}

fn suffix(arguments: &[u64]) -> String {
    let spelled = arguments.iter().enumerate();
    spelled.map(|(i, number)| format!("{}{number}", if i == 0 { ':' } else { ',' })).collect()
}

impl Game for FileGame {
    type Position = u32;
    type Move = Edge;

    fn start(&self) -> u32 {
        0
    }

    fn moves(&self, &at: &u32) -> impl Iterator<Item = Edge> {
        let moves = self.rules.moves(at);
        (0..moves.len()).map(move |rank| moves[rank].clone())
    }

    fn play(&self, _: &u32, mv: &Edge) -> u32 {
        mv.to
    }

    fn score(&self, &at: &u32) -> Score {
        self.rules.score(at)
    }

    fn name(&self) -> String {
        self.name.to_string()
    }

    fn show(&self, &at: &u32) -> Option<String> {
        Some(self.rules.show(at))
    }

    fn impartial(&self) -> bool {
        self.traits.is_impartial
    }

    fn canonical(&self, &at: &u32, key: &mut Key) -> bool {
        self.rules.write_key(at, key);
        true
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        self.rules.parts(at, parts);
    }

    fn max_score(&self) -> Option<Score> {
        self.traits.max_score
    }

    fn fault(&self) -> Option<String> {
        self.rules.fault()
    }
}

impl Viewable for FileGame {
    fn view(&self, &at: &u32) -> View {
        View::Text(self.rules.show(at))
    }
}

impl fmt::Debug for FileGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FileGame").field(&self.name).finish()
    }
}
