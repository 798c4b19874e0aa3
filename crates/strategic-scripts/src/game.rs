//! The one type of game for all three formats.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
#[cfg(feature = "lua")]
use std::sync::{Mutex, PoisonError};

use strategic_core::hidden::Puzzle;
use strategic_core::text::quoted;
use strategic_core::{Error, ErrorKind, Game, Key, Player, Result, Score, Watchdog};

use strategic_core::game::refuse_cycles;
use strategic_core::system::read as file;

use crate::hook_use::HookUse;
#[cfg(feature = "lua")]
use crate::lua;
use crate::rules::{Edge, Read, Request, Rules, Traits};
use crate::{efg, ron_graph};

/// The language that a game is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// A script.
    Lua,
    /// A graph.
    Ron,
    /// Gambit's extensive form.
    Efg,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Lua, Self::Ron, Self::Efg];

    /// Its extension, and its name in the notation.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lua => "lua",
            Self::Ron => "ron",
            Self::Efg => "efg",
        }
    }

    /// The format that a file's extension says.
    pub fn named_by(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }

    /// That, or else the format that its text plainly has.
    fn of(path: &Path, text: &str) -> Option<Self> {
        let starts = |prefix: &str| text.trim_start().starts_with(prefix);
        Self::named_by(path).or(if starts("EFG") {
            Some(Self::Efg)
        } else if ["(", "//", "#!["].into_iter().any(starts) {
            Some(Self::Ron)
        } else {
            text.contains("return").then_some(Self::Lua)
        })
    }
}

/// A game from a file.
#[derive(Clone)]
pub struct FileGame {
    pub(crate) rules: Arc<dyn Rules>,
    start: u32,
    traits: Traits,
    format: Format,
    name: Arc<str>,
    /// Where the arguments start in the name.
    rules_length: usize,
    title: Arc<str>,
    /// How it was named, if by a path.
    origin: Option<Arc<str>>,
}

/// The rules of a game, as text.
pub struct Source {
    format: Format,
    text: String,
    /// How errors name it.
    file: String,
    origin: Option<Arc<str>>,
    /// Its earlier games, if it is a script whose games may share their positions.
    #[cfg(feature = "lua")]
    earlier: Mutex<Option<lua::SameRules>>,
}

impl Source {
    /// The text of a file.
    #[inline]
    pub fn load(path: &Path, watchdog: &Watchdog) -> Result<Self> {
        let (text, file) = (file::read_text(path, watchdog)?, file::name(path));
        let format = Format::of(path, &text).ok_or_else(|| {
            let error = Error::new(ErrorKind::Input, "this is not a `.lua`, `.ron` or `.efg` game");
            let help = "to play Node Kayles on a file's graph, write `node-kayles:@FILE`";
            error.with_help(help).in_file(&file)
        })?;
        Ok(Self {
            file,
            origin: Some(format!("@{}", path.display()).into()),
            ..Self::embedded(format, text)
        })
    }

    /// Text from the notation itself, which may be a stranger's.
    pub fn embedded(format: Format, text: String) -> Self {
        Self {
            format,
            text,
            file: format!("the embedded {} file", format.name()),
            origin: None,
            #[cfg(feature = "lua")]
            earlier: Mutex::default(),
        }
    }

    /// The same source, whose games share their positions where they differ only in their start.
    #[inline]
    pub(crate) fn shared(self) -> Self {
        #[cfg(feature = "lua")]
        if self.format == Format::Lua {
            return Self { earlier: Mutex::new(lua::SameRules::new(&self.text)), ..self };
        }
        self
    }

    /// The game with these rules.
    #[inline]
    pub fn game(&self, request: &Request) -> Result<FileGame> {
        let &Self { format, ref text, ref file, ref origin, .. } = self;
        let (arguments, watchdog) = (request.arguments, &request.watchdog.restarted());
        let refuse =
            |cause: &str, help: &str| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let read = match format {
            #[cfg(feature = "lua")]
            Format::Lua => {
                let mut earlier = self.earlier.lock().unwrap_or_else(PoisonError::into_inner);
                lua::read(text, arguments, (file, origin.is_some()), earlier.as_mut())
            }
            #[cfg(not(feature = "lua"))]
            Format::Lua => {
                refuse("this program was built without Lua", "turn on the feature `lua`")
            }
            _ if !arguments.is_empty() => refuse("only a script takes arguments", "leave them out"),
            Format::Ron => ron_graph::read(text, watchdog),
            Format::Efg => efg::read(text, &Request { watchdog, ..*request }),
        };
        let Read { rules, start, traits, source } = read.map_err(|error| error.in_file(file))?;
        let (mut name, title) = (quoted(&source), title(format, &source).into());
        drop(source);
        name.insert_str(0, &format!("{}:", format.name()));
        let (rules_length, origin) = (name.len(), origin.clone());
        name.push_str(&arguments.to_string());
        let game = FileGame {
            rules,
            start,
            traits,
            format,
            name: name.into(),
            rules_length,
            title,
            origin,
        };
        if format != Format::Lua && traits.is_impartial {
            // Nothing may rest on nimbers that a listed game plainly does not have.
            refuse_cycles(&game, watchdog, u64::MAX).map_err(|error| error.in_file(file))?;
        }
        Ok(game)
    }
}

impl FileGame {
    /// Its language.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What its file says of it.
    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// The same for games that share their positions, and different for any other game that exists at the
    /// same time.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.rules).addr()
    }

    /// `@FILE`, if it was named so.
    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    /// Its name in two pieces: the rules, and then all that a script is given.
    pub fn split_name(&self) -> (&str, &str) {
        self.name.split_at(self.rules_length)
    }

    /// What its author calls it, which may be empty, and may be a lie.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The game as a puzzle of hidden information under this name, if its traits say that it is one. Only a tree has
    /// a second player.
    pub fn puzzle(&self, player: Player, name: String) -> Result<Puzzle> {
        Arc::clone(&self.rules).puzzle(player, name)
    }

    /// The payoff that a score stands for, as an integer or a fraction.
    pub fn payoff(&self, score: Score) -> String {
        self.rules.payoff(score)
    }
}

/// A script's first comment, or a tree's title.
fn title(format: Format, source: &str) -> &str {
    let title = match format {
        Format::Lua => source.trim_start().strip_prefix("--").and_then(|it| it.lines().next()),
        Format::Efg => source.split('"').nth(1),
        Format::Ron => None,
    };
    title.unwrap_or("").trim_start_matches(['-', '[']).trim()
}

impl Game for FileGame {
    type Position = u32;
    type Move = Edge;

    fn start(&self) -> u32 {
        self.start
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

    fn points(&self, _: &u32, mv: &Edge) -> Score {
        mv.points
    }

    fn declares_points(&self) -> bool {
        self.traits.has_points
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
        HookUse { canonical: self.traits.has_canonical, ..HookUse::NONE }.note();
        self.rules.write_key(at, key);
        true
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        HookUse { parts: self.traits.has_parts, ..HookUse::NONE }.note();
        self.rules.parts(at, parts);
    }

    fn option_parts(&self, &at: &u32, parts: &mut Vec<(u32, u32)>) -> Option<usize> {
        let moves = (!self.traits.has_parts).then(|| self.rules.moves(at))?;
        parts.extend(moves.iter().map(|mv| (mv.rank, mv.to)));
        Some(moves.len())
    }

    fn max_score(&self) -> Option<Score> {
        self.traits.max_score
    }

    fn fault(&self) -> Option<String> {
        self.rules.fault()
    }
}

impl fmt::Debug for FileGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FileGame").field(&self.name).finish()
    }
}
