//! Every game and combinator of the notation, described for people.
//!
//! The parser takes its names and its examples from here, so what is listed is what is read.

pub use strategic_games::Entry;
use strategic_games::Syntax;

/// The built-in games, and then the formats of users' own.
#[inline]
pub fn games() -> impl Iterator<Item = &'static Entry> {
    with_formats(strategic_games::GAMES)
}

pub(crate) fn with_formats(registry: &[Entry]) -> impl Iterator<Item = &Entry> {
    registry.iter().chain(&[LUA, RON, EFG])
}

/// The ways to make one game from others.
pub const COMBINATORS: &[Entry] = &[SUM, SEQUENCE, MISERE, AFTER, NEG, RIGHT, WITHIN, UNSEEN];

const LUA: Entry = Entry {
    name: "lua",
    aliases: &[],
    notation: "@FILE.lua[:N,N,...]",
    rules: "Your own game as a Lua script, which is given the numbers. Its canonical spelling holds \
            the script itself.",
    notes: "",
    example_move: "go",
    example: r#"lua:"return {start = 1, moves = function(p) return {p > 0 and {move = 'go', to = p - 1} or nil} end}""#,
    syntax: Syntax::Notation,
};

const RON: Entry = Entry {
    name: "ron",
    aliases: &[],
    notation: "@FILE.ron",
    rules: "Your own game as a graph of positions and moves in RON. Endless play is a draw.",
    notes: "",
    example_move: "go",
    example: r#"ron:"(start:\"a\",positions:{\"a\":(moves:[(\"go\",\"b\")]),\"b\":()})""#,
    syntax: Syntax::Notation,
};

const EFG: Entry = Entry {
    name: "efg",
    aliases: &[],
    notation: "@FILE.efg",
    rules: "A two-player constant-sum tree of perfect information, in Gambit's format.",
    notes: "",
    example_move: "go",
    example: r#"efg:"EFG 2 R \"\" { \"\" \"\" } p \"\" 1 1 \"\" { \"go\" } 0 t \"\" 0""#,
    syntax: Syntax::Notation,
};

pub(crate) const SUM: Entry = Entry {
    name: "+",
    aliases: &[],
    notation: "G + H",
    rules: "The games are played side by side, and a move is a move in any one of them. A move \
            in game 2 is written like 2:MOVE.",
    notes: "They must be impartial or partizan, and in normal play. If one is partizan, Left \
            starts.",
    example_move: "2:7",
    example: "nim:2,3 + kayles-prime:13",
    syntax: Syntax::Notation,
};

pub(crate) const SEQUENCE: Entry = Entry {
    name: "*",
    aliases: &["then"],
    notation: "G * H",
    rules: "The games are played one after another. When one has no move left, the player to \
            move starts the next.",
    notes: "They must be impartial, and in normal play. It binds tighter than +, and ( ) groups.",
    example_move: "1:2",
    example: "simple:2,3 * simple:2,2",
    syntax: Syntax::Notation,
};

pub(crate) const MISERE: Entry = Entry {
    name: "misere",
    aliases: &["misère"],
    notation: "misere(G)",
    rules: "The end of the whole game is flipped: whoever would have lost wins.",
    notes: "",
    example_move: "h1=0",
    example: "misere(nim:1,2,3)",
    syntax: Syntax::Notation,
};

pub(crate) const AFTER: Entry = Entry {
    name: "after",
    aliases: &[],
    notation: "after(G; MOVE; MOVE; ...)",
    rules: "The game starts from the position after those moves.",
    notes: "A move that holds ; or ) goes in double quotes.",
    example_move: "h2=0",
    example: "after(nim:2,3,5; h3=1; h1=0)",
    syntax: Syntax::Notation,
};

pub(crate) const NEG: Entry = Entry {
    name: "neg",
    aliases: &[],
    notation: "neg(G)",
    rules: "The negative of a partizan game: Left has Right's moves, and Right has Left's.",
    notes: "",
    example_move: "a1-b1",
    example: "neg(domineering:2x3)",
    syntax: Syntax::Notation,
};

pub(crate) const RIGHT: Entry = Entry {
    name: "right",
    aliases: &[],
    notation: "right(G)",
    rules: "The partizan game in which Right starts.",
    notes: "",
    example_move: "a1-b1",
    example: "right(domineering:2x3)",
    syntax: Syntax::Notation,
};

pub(crate) const WITHIN: Entry = Entry {
    name: "within",
    aliases: &[],
    notation: "within(G; ROUNDS)",
    rules: "The puzzle must be won in so many rounds.",
    notes: "Only then can its strategies be counted and listed.",
    example_move: "1 v 2",
    example: "within(coins:3; 2)",
    syntax: Syntax::Notation,
};

pub(crate) const UNSEEN: Entry = Entry {
    name: "unseen",
    aliases: &[],
    notation: "unseen(@FILE.efg[; second])",
    rules: "Win a Gambit tree by a pure strategy, seeing only your own information sets.",
    notes: "The tree must have perfect recall and no chance. The puzzle is that of the player who starts, unless `second` follows.",
    example_move: "go",
    example: r#"unseen(efg:"EFG 2 R \"\" { \"\" \"\" } p \"\" 1 1 \"\" { \"go\" } 0 t \"\" 1 \"\" { 1 -1 }")"#,
    syntax: Syntax::Notation,
};
