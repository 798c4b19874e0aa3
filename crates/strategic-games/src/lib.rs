//! The built-in games: a module for each, with its rules and its entry in the registry.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search, proofs or files.

mod arc_kayles;
mod atom;
mod axis;
pub mod board;
mod board_text;
pub mod chomp;
mod connect4;
mod convention;
mod counting;
mod cram;
mod domineering;
mod entry;
mod grid;
mod heap;
mod heap_game;
mod hidden;
mod kayles_prime;
mod magic_sum;
mod mnk;
mod node_kayles;
mod on_graph;
mod partizan;
mod simple;
mod stones;
pub mod view;
mod word;
mod wythoff;

pub use arc_kayles::ArcKayles;
pub use atom::{Atom, Picture, Sharing, Sides};
pub use chomp::Chomp;
pub use connect4::Connect4;
pub use convention::Convention;
pub use counting::Counting;
pub use cram::Cram;
pub use domineering::Domineering;
pub use entry::{Entry, MAX_LETTERS, Syntax};
pub use heap_game::{HeapGame, OwnedRules, parse_heap_rules};
pub use kayles_prime::KaylesPrime;
pub use magic_sum::MagicSum;
pub use mnk::Mnk;
pub use node_kayles::NodeKayles;
pub use simple::SimpleGame;
pub use wythoff::Wythoff;

/// The registry. Unless its rules say otherwise, a player with no move loses a game.
///
/// It is a constant, and each entry's reader is a closure or `#[inline]`. So the games are compiled
/// only in a program that parses the notation, and there in the one function that names the registry.
pub const GAMES: &[Entry] = &[
    heap_game::NIM,
    kayles_prime::ENTRY,
    node_kayles::ENTRY,
    arc_kayles::ENTRY,
    heap_game::OCTAL,
    heap_game::KAYLES,
    heap_game::SUBTRACTION,
    heap_game::GRUNDY,
    wythoff::ENTRY,
    cram::ENTRY,
    chomp::ENTRY,
    simple::ENTRY,
    counting::ENTRY,
    magic_sum::ENTRY,
    mnk::TIC_TAC_TOE,
    mnk::ENTRY,
    connect4::ENTRY,
    domineering::ENTRY,
    partizan::clobber::ENTRY,
    partizan::nogo::ENTRY,
    partizan::amazons::ENTRY,
    partizan::toads_and_frogs::ENTRY,
    partizan::colouring::SNORT,
    partizan::colouring::COL,
    partizan::hackenbush::ENTRY,
    partizan::short::ENTRY,
    hidden::coins::ENTRY,
    hidden::codes::MASTERMIND,
    hidden::codes::BULLS_AND_COWS,
    hidden::wordle::ENTRY,
    hidden::hunt::ENTRY,
];
