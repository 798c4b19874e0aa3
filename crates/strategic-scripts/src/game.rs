//! The one type of game for all three formats.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use strategic_core::text::quoted;
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score, Watchdog};

use strategic_core::game::refuse_cycles;
use strategic_core::system::read as file;

use crate::hook_use::HookUse;
#[cfg(feature = "lua")]
use crate::lua;
use crate::rules::{Edge, Read, Rules, Traits};
use crate::{efg, ron_graph};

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
    #[inline]
    pub fn load(path: &Path, arguments: &[u64]) -> Result<Self> {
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
    #[inline]
    pub fn read(format: Format, text: &str, arguments: &[u64], file: &str) -> Result<Self> {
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
        let game = Self { rules, traits, format, name, origin: None };
        if format != Format::Lua && traits.is_impartial {
            // Nothing may rest on nimbers that a listed game plainly does not have.
            refuse_cycles(&game, &Watchdog::default(), u64::MAX)
                .map_err(|error| error.in_file(file))?;
        }
        Ok(game)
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
        HookUse { canonical: self.traits.has_canonical, parts: false }.note();
        self.rules.write_key(at, key);
        true
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        HookUse { parts: self.traits.has_parts, canonical: false }.note();
        self.rules.parts(at, parts);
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
