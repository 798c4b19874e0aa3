//! Every game and combinator of the notation, described for people.
//!
//! The parser takes its names and its examples from here, so what is listed is what is read.

use crate::notation::{Files, parse};

/// A game or a combinator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name in the canonical spelling.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// How it is written, with capitals for what varies.
    pub notation: &'static str,
    /// Its rules, in a sentence or two.
    pub rules: &'static str,
    /// A legal first move of the example.
    pub example_move: &'static str,
    /// A game, in the canonical spelling.
    pub example: &'static str,
}

/// The built-in games. Unless the rules say otherwise, a player with no move loses.
pub const GAMES: &[Entry] = &[
    NIM,
    KAYLES_PRIME,
    NODE_KAYLES,
    OCTAL,
    KAYLES,
    SUBTRACTION,
    GRUNDY,
    WYTHOFF,
    CRAM,
    CHOMP,
    SIMPLE,
    COUNTING,
    MAGIC_SUM,
    TIC_TAC_TOE,
    MNK,
    CONNECT4,
    DOMINEERING,
    LUA,
    RON,
    EFG,
];

/// The ways to make one game from others.
pub const COMBINATORS: &[Entry] = &[SUM, SEQUENCE, MISERE, AFTER];

/// What to say beside a game's canonical spelling, where that could be taken for another game's.
pub fn remark(name: &str) -> Option<&'static str> {
    // The text rules out nearly every game, but only a parse tells a name from a label.
    let may_have = name.match_indices("kayles:").any(|(i, _)| !name[..i].ends_with('-'));
    let has = may_have && parse(name, Files::Refuse).ok()?.pop()?.has_classic_kayles();
    has.then_some("classic Kayles 0.77")
}

pub(crate) const NIM: Entry = Entry {
    name: "nim",
    aliases: &[],
    notation: "nim:HEAP,HEAP,...",
    rules: "Lower one heap to any smaller size. Empty heaps keep their place.",
    example_move: "h3=1",
    example: "nim:2,3,5",
};

pub(crate) const KAYLES_PRIME: Entry = Entry {
    name: "kayles-prime",
    aliases: &["kayles'"],
    notation: "kayles-prime:N",
    rules: "Numbered skittles stand in a row. Knock down a standing one and its standing \
            neighbours. This is Dawson's chess, the octal game 0.137.",
    example_move: "7",
    example: "kayles-prime:13",
};

pub(crate) const NODE_KAYLES: Entry = Entry {
    name: "node-kayles",
    aliases: &[],
    notation: "node-kayles:GRAPH",
    rules: "Remove a vertex and its neighbours. GRAPH is path:N, cycle:N, complete:N, grid:RxC, \
            petersen:N,K, queens:N, g6:TEXT, s6:TEXT, or @FILE for a graph6, sparse6, DIMACS or \
            edge-list file.",
    example_move: "12",
    example: "node-kayles:grid:3x10",
};

pub(crate) const OCTAL: Entry = Entry {
    name: "octal",
    aliases: &[],
    notation: "octal:CODE:HEAP,HEAP,...",
    rules: "Take from one heap. Digit k after the point says what taking k may leave of it, as a \
            sum of 1 (nothing), 2 (one heap) and 4 (two heaps). A code that starts with 4. also \
            lets a heap be split without taking any.",
    example_move: "h1=4,6",
    example: "octal:0.137:13,5",
};

pub(crate) const KAYLES: Entry = Entry {
    name: "kayles",
    aliases: &[],
    notation: "kayles:HEAP,HEAP,...",
    rules: "Knock down one skittle of a row, or two that are adjacent. This is the classic Kayles, \
            the octal game 0.77, and not Kayles', which is kayles-prime.",
    example_move: "h1=6,6",
    example: "kayles:13",
};

pub(crate) const SUBTRACTION: Entry = Entry {
    name: "subtraction",
    aliases: &[],
    notation: "subtraction:N,N,...:HEAP,HEAP,...",
    rules: "Take one of the listed numbers from one heap.",
    example_move: "h1=17",
    example: "subtraction:1,3,4:20",
};

pub(crate) const GRUNDY: Entry = Entry {
    name: "grundy",
    aliases: &["grundy's"],
    notation: "grundy:HEAP,HEAP,...",
    rules: "Split one heap into two of different sizes.",
    example_move: "h1=3,17",
    example: "grundy:20",
};

pub(crate) const WYTHOFF: Entry = Entry {
    name: "wythoff",
    aliases: &["wythoff's"],
    notation: "wythoff:HEAP,HEAP",
    rules: "Take any number from one heap, or the same number from both. A move is the new heaps.",
    example_move: "1,3",
    example: "wythoff:3,5",
};

pub(crate) const CRAM: Entry = Entry {
    name: "cram",
    aliases: &[],
    notation: "cram:ROWSxCOLUMNS",
    rules: "Cover two free cells that share a side with a domino. The board may be a drawing, as \
            in cram:..#/..., where . is free and # is blocked.",
    example_move: "a1-b1",
    example: "cram:3x4",
};

pub(crate) const CHOMP: Entry = Entry {
    name: "chomp",
    aliases: &[],
    notation: "chomp:ROWSxCOLUMNS",
    rules: "Eat a square, and every square that is in no earlier row and no earlier column. The \
            poisoned square, a1, is not a move.",
    example_move: "c2",
    example: "chomp:4x7",
};

pub(crate) const SIMPLE: Entry = Entry {
    name: "simple",
    aliases: &[],
    notation: "simple:A,B",
    rules: "The mover picks one of A, the opponent one of B, and no move is left.",
    example_move: "2",
    example: "simple:2,3",
};

pub(crate) const COUNTING: Entry = Entry {
    name: "counting",
    aliases: &[],
    notation: "counting:N,N,...:TARGET",
    rules: "Add one of the listed numbers to a total that starts at 0. Whoever brings it to the \
            target or more loses.",
    example_move: "5",
    example: "counting:1,2,3,5,7:21",
};

pub(crate) const MAGIC_SUM: Entry = Entry {
    name: "magic-sum",
    aliases: &[],
    notation: "magic-sum",
    rules: "Take an unused number from 1 to 9. Whoever holds three that sum to 15 wins, and if \
            nobody does it is a draw.",
    example_move: "5",
    example: "magic-sum",
};

pub(crate) const TIC_TAC_TOE: Entry = Entry {
    name: "tic-tac-toe",
    aliases: &["noughts-and-crosses"],
    notation: "tic-tac-toe",
    rules: "Mark an empty cell of a 3x3 board. Three in a row, a column or a diagonal win, and a \
            full board is a draw. X starts.",
    example_move: "b2",
    example: "tic-tac-toe",
};

pub(crate) const MNK: Entry = Entry {
    name: "mnk",
    aliases: &[],
    notation: "mnk:ROWSxCOLUMNS:K",
    rules: "Tic-tac-toe on that board, where the last number is how many in a line win.",
    example_move: "b2",
    example: "mnk:4x4:3",
};

pub(crate) const CONNECT4: Entry = Entry {
    name: "connect4",
    aliases: &["connect-4", "connect-four"],
    notation: "connect4:COLUMNSxROWS[:PLAYED]",
    rules: "Drop a stone into a column. Four in a line win, and score the more the sooner they \
            come; a full rack is a draw. X starts. Columns count from 1, and those already played \
            may follow the size, with commas between if there are over 9 columns.",
    example_move: "3",
    example: "connect4:5x4",
};

pub(crate) const DOMINEERING: Entry = Entry {
    name: "domineering",
    aliases: &[],
    notation: "domineering:ROWSxCOLUMNS",
    rules: "Vertical starts, and covers two free cells of a column with a domino. Horizontal \
            covers two of a row. The board may be a drawing, as in Cram.",
    example_move: "a1-a2",
    example: "domineering:5x5",
};

pub(crate) const LUA: Entry = Entry {
    name: "lua",
    aliases: &[],
    notation: "@FILE.lua[:N,N,...]",
    rules: "Your own game as a Lua script, which is given the numbers. Its canonical spelling holds \
            the script itself.",
    example_move: "go",
    example: r#"lua:"return {start = 1, moves = function(p) return {p > 0 and {move = 'go', to = p - 1} or nil} end}""#,
};

pub(crate) const RON: Entry = Entry {
    name: "ron",
    aliases: &[],
    notation: "@FILE.ron",
    rules: "Your own game as a graph of positions and moves in RON. Endless play is a draw.",
    example_move: "go",
    example: r#"ron:"(start:\"a\",positions:{\"a\":(moves:[(\"go\",\"b\")]),\"b\":()})""#,
};

pub(crate) const EFG: Entry = Entry {
    name: "efg",
    aliases: &[],
    notation: "@FILE.efg",
    rules: "A two-player constant-sum tree of perfect information, in Gambit's format.",
    example_move: "go",
    example: r#"efg:"EFG 2 R \"\" { \"\" \"\" } p \"\" 1 1 \"\" { \"go\" } 0 t \"\" 0""#,
};

const SUM: Entry = Entry {
    name: "+",
    aliases: &[],
    notation: "G + H",
    rules: "The sum of normal-play impartial games: move in any one of them.",
    example_move: "2:7",
    example: "nim:2,3 + kayles-prime:13",
};

const SEQUENCE: Entry = Entry {
    name: "*",
    aliases: &["then"],
    notation: "G * H",
    rules: "The sequence of normal-play impartial games: when G has no move left, the player to \
            move starts H. It binds tighter than +, and ( ) groups.",
    example_move: "1:2",
    example: "simple:2,3 * simple:2,2",
};

pub(crate) const MISERE: Entry = Entry {
    name: "misere",
    aliases: &["misère"],
    notation: "misere(G)",
    rules: "The end of the whole game is flipped: whoever would have lost wins.",
    example_move: "h1=0",
    example: "misere(nim:1,2,3)",
};

pub(crate) const AFTER: Entry = Entry {
    name: "after",
    aliases: &[],
    notation: "after(G; MOVE; MOVE; ...)",
    rules: "The position after those moves. A move that holds ; or ) goes in double quotes.",
    example_move: "h2=0",
    example: "after(nim:2,3,5; h3=1; h1=0)",
};

/// The part of a built-in game's canonical name that gives its rules and not its position, and
/// whether all games with those rules write keys that mean the same.
pub fn rules_of(name: &str) -> (&str, bool) {
    let (family, _) = name.split_once(':').unwrap_or((name, ""));
    match family {
        // Their keys are graphs, whatever graph or board they were found in.
        "node-kayles" | "cram" => (family, true),
        "octal" | "subtraction" => (name.rsplit_once(':').map_or(name, |(rules, _)| rules), false),
        "lua" | "ron" | "efg" => (name, false),
        _ => (family, false),
    }
}
