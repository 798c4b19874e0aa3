//! Every game and combinator of the notation, described for people.
//!
//! The parser takes its names and its examples from here, so what is listed is what is read.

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
pub const GAMES: &[Entry] = &[NIM, KAYLES_PRIME, NODE_KAYLES, CRAM, SIMPLE];

/// The ways to make one game from others.
pub const COMBINATORS: &[Entry] = &[SUM, SEQUENCE, MISERE, AFTER];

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
    rules: "Skittles 1 to N stand in a row. Knock down a standing one and its standing \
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

pub(crate) const CRAM: Entry = Entry {
    name: "cram",
    aliases: &[],
    notation: "cram:ROWSxCOLUMNS",
    rules: "Cover two free cells that share a side with a domino. The board may be a drawing, as \
            in cram:..#/..., where . is free and # is blocked.",
    example_move: "a1-b1",
    example: "cram:3x4",
};

pub(crate) const SIMPLE: Entry = Entry {
    name: "simple",
    aliases: &[],
    notation: "simple:A,B",
    rules: "The mover picks one of A, the opponent one of B, and no move is left.",
    example_move: "2",
    example: "simple:2,3",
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
    rules: "The end of the whole game is flipped: a player with no move wins.",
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
