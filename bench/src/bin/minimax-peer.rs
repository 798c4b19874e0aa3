//! The `minimax` crate on Connect Four and the m,n,k-game, searched to the last cell.
//!
//! `minimax-peer connect4 COLUMNS ROWS` or `minimax-peer mnk ROWS COLUMNS` prints the outcome of
//! four in a row. Both use one bitboard, column by column, with an empty bit above each column.

use std::marker::PhantomData;

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

struct Layout {
    height: u32,
    cells: u64,
    bottom: u64,
    /// Each move's column or cell, from the middle outwards.
    central_first: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Position {
    layout: &'static Layout,
    /// The stones of the player who has just moved.
    last: u64,
    all: u64,
}

/// Four in a row, where stones fall or stay.
struct Four<const FALLS: bool>;

impl<const FALLS: bool> Game for Four<FALLS> {
    type S = Position;
    /// The number of a bit.
    type M = u8;

    fn generate_moves(at: &Position, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(at).or_else(|| {
            let open = if FALLS { at.all + at.layout.bottom } else { !at.all };
            let cells = at.layout.central_first.iter().map(|cells| cells & open);
            moves.extend(cells.filter(|&cell| cell != 0).map(|cell| cell.trailing_zeros() as u8));
            None
        })
    }

    fn apply(at: &mut Position, mv: u8) -> Option<Position> {
        let all = at.all | 1 << mv;
        Some(Position { last: all ^ at.last, all, ..*at })
    }

    fn get_winner(at: &Position) -> Option<Winner> {
        let height = at.layout.height;
        let has_four = [1, height, height + 1, height + 2].into_iter().any(|step| {
            let pairs = at.last & at.last >> step;
            pairs & pairs >> (2 * step) != 0
        });
        let is_full = at.all == at.layout.cells;
        has_four.then_some(Winner::PlayerJustMoved).or(is_full.then_some(Winner::Draw))
    }

    fn zobrist_hash(at: &Position) -> u64 {
        let key = if FALLS { at.last + at.all } else { at.last << 32 ^ at.all };
        let mixed = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }

    fn table_index(mv: u8) -> u16 {
        mv.into()
    }

    fn max_table_index() -> u16 {
        63
    }
}

/// Knows nothing of a game that has not ended.
struct Level<G>(PhantomData<G>);

impl<G: Game> Evaluator for Level<G> {
    type G = G;

    fn evaluate(&self, _: &G::S) -> Evaluation {
        0
    }
}

fn solve<const FALLS: bool>(width: u32, height: u32) -> Evaluation {
    assert!(width * (height + 1) <= if FALLS { 64 } else { 32 }, "the board is too large");
    let column = |x: u32| ((1 << height) - 1) << (x * (height + 1));
    let off_centre = |place: u32, length: u32| (2 * place + 1).abs_diff(length).pow(2);
    let mut moves: Vec<(u32, u64)> = Vec::new();
    for x in 0..width {
        if FALLS {
            moves.push((off_centre(x, width), column(x)));
        } else {
            let cell =
                |y| (off_centre(x, width) + off_centre(y, height), 1 << (x * (height + 1) + y));
            moves.extend((0..height).map(cell));
        }
    }
    moves.sort_unstable();
    let layout = Box::leak(Box::new(Layout {
        height,
        cells: (0..width).map(column).sum(),
        bottom: (0..width).map(|x| 1 << (x * (height + 1))).sum(),
        central_first: moves.into_iter().map(|(_, cells)| cells).collect(),
    }));
    let options = IterativeOptions::new().with_table_byte_size(256 << 20);
    let options = options.with_mtdf().with_double_step_increment();
    let options = if FALLS { options.with_countermoves() } else { options };
    let mut search = IterativeSearch::new(Level::<Four<FALLS>>(PhantomData), options);
    search.set_max_depth((width * height) as u8);
    search.choose_move(&Position { layout, last: 0, all: 0 });
    search.root_value()
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let size = |i: usize| words[i].parse().expect("a size is a number");
    let value = match words[0].as_str() {
        "connect4" => solve::<true>(size(1), size(2)),
        _ => solve::<false>(size(2), size(1)),
    };
    println!("outcome {}", ["loss", "draw", "win"][(value.signum() + 1) as usize]);
}
