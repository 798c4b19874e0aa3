//! The hooks of the games that have no nimbers, at every position of small ones, against a solver
//! that uses no hook.

use std::collections::HashMap;

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::{Game, Key, Score};
use strategic_games::board::Board;
use strategic_games::{Counting, Domineering, MagicSum};

use crate::support::seeded;

struct Naive<'g, G: Game> {
    game: &'g G,
    /// Each position's value, and a number that is equal for just those with isomorphic trees.
    known: HashMap<G::Position, (Score, usize)>,
    trees: HashMap<(Score, Vec<usize>), usize>,
}

impl<G: Game> Naive<'_, G> {
    fn facts(&mut self, at: &G::Position) -> (Score, usize) {
        if let Some(&facts) = self.known.get(at) {
            return facts;
        }
        let game = self.game;
        let next = game.moves(at).map(|mv| self.facts(&game.play(at, &mv))).collect_vec();
        let value = next.iter().map(|&(value, _)| -value).max().unwrap_or_else(|| game.score(at));
        let (subtrees, fresh) = (next.iter().map(|f| f.1).sorted().collect(), self.trees.len());
        let facts = (value, *self.trees.entry((value, subtrees)).or_insert(fresh));
        self.known.insert(at.clone(), facts);
        facts
    }
}

/// Checks every law at every position, and returns the value and the numbers of positions and keys.
pub fn check_laws<G: Game>(game: &G) -> (Score, usize, usize) {
    assert!(!game.impartial());
    let mut naive = Naive { game, known: HashMap::new(), trees: HashMap::new() };
    let (value, _) = naive.facts(&game.start());
    let mut tree_of_key = HashMap::new();
    for (at, &(value, tree)) in &naive.known {
        let context = || format!("{} at {}", game.name(), game.show(at).unwrap());
        assert!(value.max(-value) <= game.max_score().unwrap(), "{}", context());
        assert!(game.bounds(at).is_none_or(|range| range.contains(&value)), "{}", context());
        let moves = game.moves(at).collect_vec();
        assert!(game.candidates(at).all(|mv| moves.contains(&mv)), "{}", context());
        let best = game.candidates(at).map(|mv| -naive.known[&game.play(at, &mv)].0).max();
        assert_eq!(best, (!moves.is_empty()).then_some(value), "{}", context());
        let mut key = Key::new();
        if game.canonical(at, &mut key) {
            assert_eq!(*tree_of_key.entry(key).or_insert(tree), tree, "{}", context());
        }
    }
    (value, naive.known.len(), tree_of_key.len())
}

/// A board of that size whose free cells are those of `cells`, an 8x8 square with its corner at
/// `corner`.
fn drawn([rows, columns]: [u64; 2], corner: [usize; 2], cells: u64) -> Board {
    Board::new(rows, columns).unwrap().keeping(|row, column| {
        let (row, column) = (row.wrapping_sub(corner[0]), column.wrapping_sub(corner[1]));
        row < 8 && column < 8 && cells >> (8 * row + column) & 1 == 1
    })
}

/// The cells that a random walk within five rows visits, up to `most` of them.
fn regions(most: u32) -> impl Strategy<Value = u64> {
    (0..40_u32, prop::collection::vec(0..4_u8, 80)).prop_map(move |(start, steps)| {
        let (mut row, mut column, mut cells) = (start / 8, start % 8, 0_u64);
        for step in steps {
            cells |= u64::from(cells.count_ones() < most) << (8 * row + column);
            match step {
                0 => row = row.saturating_sub(1),
                1 => row = (row + 1).min(4),
                2 => column = column.saturating_sub(1),
                _ => column = (column + 1).min(7),
            }
        }
        cells
    })
}

#[test]
fn magic_sum_keeps_the_laws() {
    assert_eq!(check_laws(&MagicSum), (Score::DRAW, 5478, 0));
}

#[test]
fn counting_keeps_the_laws() {
    // The totals are 0 to 27, and the last seven are ends.
    assert_eq!(check_laws(&Counting::new([1, 2, 3, 5, 7], 21).unwrap()), (Score::LOSS, 28, 22));
}

#[test]
fn a_domineering_key_merges_flips_and_turns() {
    let key = |cells, moves: &[&str]| {
        let game = Domineering::<1>::new(drawn([8, 8], [0, 0], cells)).unwrap();
        let (game, mut key) = (game.after(moves).unwrap(), Key::new());
        assert!(game.canonical(&game.start(), &mut key) && key.words().len() == 1);
        key
    };
    // An L of three rows: flipped, shifted, beside a dead cell, and on its side for Horizontal.
    let upright = key(0x03_01_01, &[]);
    for cells in [0x03_02_02, 0x01_01_03, 0x02_02_03, 0xc0_80_80 << 40, 0x10_00_03_01_01] {
        assert_eq!(key(cells, &[]), upright);
    }
    assert_eq!(key(0x81_87, &["h1-h2"]), upright);
    assert_ne!(key(0x01_07, &[]), upright);
}

#[test]
fn a_wide_domineering_key_merges_flips() {
    let openings = |rows, columns| {
        let game = Domineering::<16>::new(Board::new(rows, columns).unwrap()).unwrap();
        let (start, mut keys) = (game.start(), Vec::new());
        for mv in game.moves(&start) {
            keys.push(Key::new());
            assert!(game.canonical(&game.play(&start, &mv), keys.last_mut().unwrap()));
        }
        keys.iter().unique().count() as u64
    };
    for (rows, columns) in [(9, 9), (11, 11), (3, 131), (70, 2), (32, 32)] {
        assert_eq!(openings(rows, columns), rows / 2 * columns.div_ceil(2));
    }
}

#[test]
fn domineering_keeps_the_laws_on_rectangles() {
    for (rows, columns) in itertools::iproduct!(0..=8, 0..=8).filter(|(r, c)| r * c <= 21) {
        check_laws(&Domineering::<1>::new(Board::new(rows, columns).unwrap()).unwrap());
    }
    for (rows, columns) in [(2, 9), (9, 2), (1, 20), (20, 1)] {
        check_laws(&Domineering::<2>::new(Board::new(rows, columns).unwrap()).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn domineering_keeps_the_laws(first in regions(12), second in regions(10)) {
        check_laws(&Domineering::<1>::new(drawn([8, 8], [0, 0], first | second << 24)).unwrap());
    }

    #[test]
    fn a_drawing_is_the_same_game_in_every_width(cells in regions(14), left in 0..120_usize) {
        let narrow = check_laws(&Domineering::<1>::new(drawn([5, 8], [0, 0], cells)).unwrap());
        let wide = [
            check_laws(&Domineering::<2>::new(drawn([8, 16], [2, left % 9], cells)).unwrap()),
            check_laws(&Domineering::<16>::new(drawn([8, 128], [3, left], cells)).unwrap()),
        ];
        prop_assert!(wide.iter().all(|wide| (wide.0, wide.1) == (narrow.0, narrow.1)));
    }
}
