//! The one type of game for all three formats.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use strategic_core::text::quoted;
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use strategic_core::game::refuse_cycles;
use strategic_core::system::read as file;

use crate::hook_use::HookUse;
#[cfg(feature = "lua")]
use crate::lua;
use crate::rules::{Edge, Read, Request, Rules, Traits};
use crate::{efg, ron_graph};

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
    /// Where the arguments start in the name.
    rules_length: usize,
    title: Arc<str>,
    /// How it was named, if by a path.
    origin: Option<Arc<str>>,
}

impl FileGame {
    /// The game in a file.
    #[inline]
    pub fn load(path: &Path, request: &Request) -> Result<Self> {
        let (text, name) = (file::read_text(path, request.watchdog)?, file::name(path));
        let format = Format::of(path, &text).ok_or_else(|| {
            let error = Error::new(ErrorKind::Input, "this is not a `.lua`, `.ron` or `.efg` game");
            let help = "to play Node Kayles on a file's graph, write `node-kayles:@FILE`";
            error.with_help(help).in_file(&name)
        })?;
        let origin = format!("@{}", path.display());
        Ok(Self { origin: Some(origin.into()), ..Self::read(format, &text, request, &name)? })
    }

    /// The game with these rules. Errors name them as `file`.
    #[inline]
    pub fn read(format: Format, text: &str, request: &Request, file: &str) -> Result<Self> {
        let (arguments, watchdog) = (request.arguments, &request.watchdog.restarted());
        let refuse =
            |cause: &str, help: &str| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let read = match format {
            #[cfg(feature = "lua")]
            Format::Lua => lua::read(text, arguments, file),
            #[cfg(not(feature = "lua"))]
            Format::Lua => {
                refuse("this program was built without Lua", "turn on the feature `lua`")
            }
            _ if !arguments.is_empty() => refuse("only a script takes numbers", "leave them out"),
            Format::Ron => ron_graph::read(text, watchdog),
            Format::Efg => efg::read(text, request.ignores_payoffs, watchdog),
        };
        let Read { rules, traits, source } = read.map_err(|error| error.in_file(file))?;
        let (mut name, title) = (quoted(&source), title(format, &source).into());
        drop(source);
        name.insert_str(0, &format!("{}:", format.name()));
        let rules_length = name.len();
        name.push_str(&suffix(arguments));
        let game =
            Self { rules, traits, format, name: name.into(), rules_length, title, origin: None };
        if format != Format::Lua && traits.is_impartial {
            // Nothing may rest on nimbers that a listed game plainly does not have.
            refuse_cycles(&game, watchdog, u64::MAX).map_err(|error| error.in_file(file))?;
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

    /// Its name in two pieces: the rules, and then the arguments with their colon.
    pub fn split_name(&self) -> (&str, &str) {
        self.name.split_at(self.rules_length)
    }

    /// What its author calls it, which may be empty, and may be a lie.
    pub fn title(&self) -> &str {
        &self.title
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
