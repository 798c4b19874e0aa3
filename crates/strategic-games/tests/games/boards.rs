//! Cram and Chomp against naive statements of their rules, on sets of (row, column) pairs.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::Index;
use strategic_core::Game;
use strategic_games::board::Board;
use strategic_games::chomp::{Edge, Lines, Shape};
use strategic_games::view::{View, Viewable};
use strategic_games::{Chomp, Cram};

use crate::rules::{follow, picks};
use crate::support::{labels, seeded};

type Cell = (usize, usize);

fn name((row, column): Cell) -> String {
    let mut letters = (1..=3).flat_map(|n| (0..n).map(|_| 'a'..='z').multi_cartesian_product());
    let letters = match column {
        ..26 => char::from(b'a' + column as u8).to_string(),
        _ => String::from_iter(letters.nth(column).unwrap()),
    };
    format!("{letters}{}", row + 1)
}

/// The cells that the position's view shows as in play, row by row.
fn cells<G: Viewable>(game: &G, at: &G::Position) -> Vec<Cell> {
    let (View::Board(rows) | View::Bar(rows)) = game.view(at) else { panic!("not a board") };
    let free = |(row, text): (usize, &String)| {
        text.chars().positions(|c| c == '.').map(|column| (row, column)).collect_vec()
    };
    rows.iter().enumerate().flat_map(free).collect()
}

fn cram<const W: usize>((rows, columns): (usize, usize), free: &[Cell]) -> Cram<W> {
    let board = Board::new(rows as u64, columns as u64).unwrap();
    Cram::new(board.keeping(|row, column| free.binary_search(&(row, column)).is_ok())).unwrap()
}

/// One of the sizes, and its free cells.
fn boards(sizes: &'static [(usize, usize)]) -> impl Strategy<Value = ((usize, usize), Vec<Cell>)> {
    (prop::sample::select(sizes), 0.4..0.9).prop_flat_map(|((rows, columns), density)| {
        prop::collection::vec(prop::bool::weighted(density), rows * columns).prop_map(move |free| {
            let free = free.iter().positions(|&free| free).map(|i| (i / columns, i % columns));
            ((rows, columns), free.collect())
        })
    })
}

const NARROW: &[(usize, usize)] = &[(0, 3), (3, 0), (1, 64), (64, 1), (2, 32), (5, 6), (8, 8)];
const WIDE: &[(usize, usize)] = &[(1, 130), (130, 1), (3, 63), (3, 64), (2, 127), (13, 13)];

fn follow_cram<const W: usize>(size: (usize, usize), free: &[Cell], picks: &[Index]) {
    let options = |free: &Vec<Cell>| {
        let pairs = iproduct!([(0, 1), (1, 0)], free).map(|(d, &a)| [a, (a.0 + d.0, a.1 + d.1)]);
        let cover = |pair: [Cell; 2]| {
            (pair.map(name).join("-"), free.iter().copied().filter(|c| !pair.contains(c)).collect())
        };
        pairs.filter(|pair| free.contains(&pair[1])).map(cover).collect()
    };
    let game = cram::<W>(size, free);
    follow(&game, free.to_vec(), options, |at| cells(&game, at), picks);
}

/// The parts, in just the words of their documentation.
fn check_parts<const W: usize>(size: (usize, usize), free: &[Cell]) {
    let near = |set: &[Cell], a: Cell| {
        set.iter().copied().filter(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1).collect_vec()
    };
    let is_later_twin = |&cell: &Cell| match near(free, cell)[..] {
        [hub] => near(free, hub).into_iter().any(|twin| twin < cell && near(free, twin) == [hub]),
        _ => false,
    };
    let mut rest = free.iter().copied().filter(|cell| !is_later_twin(cell)).collect_vec();
    let mut expected = Vec::new();
    while !rest.is_empty() {
        let (mut region, mut done) = (vec![rest.remove(0)], 0);
        while let Some(&cell) = region.get(done) {
            region.extend(near(&rest, cell));
            rest.retain(|cell| !region[done..].contains(cell));
            done += 1;
        }
        expected.extend((region.len() > 1).then(|| region.into_iter().sorted().collect_vec()));
    }
    let (game, mut parts) = (cram::<W>(size, free), Vec::new());
    game.parts(&game.start(), &mut parts);
    assert_eq!(parts.iter().map(|part| cells(&game, part)).collect_vec(), expected);
    for part in parts {
        let mut again = Vec::new();
        game.parts(&part, &mut again);
        assert_eq!(again, [part]);
    }
}

fn follow_chomp<S: Shape>(rows: usize, columns: usize, picks: &[Index]) {
    let options = |left: &Vec<Cell>| {
        let eat = |&(row, column): &Cell| {
            let spared = left.iter().copied().filter(|&(r, c)| r < row || c < column);
            (name((row, column)), spared.collect())
        };
        let order = |&&(row, column): &&Cell| if rows > columns { column } else { row };
        left[1..].iter().sorted_by_key(order).map(eat).collect()
    };
    let game = Chomp::<S>::new(rows as u64, columns as u64).unwrap();
    follow(&game, iproduct!(0..rows, 0..columns).collect(), options, |at| cells(&game, at), picks);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn cram_covers_two_cells((size, free) in boards(NARROW), picks in picks(8)) {
        follow_cram::<1>(size, &free, &picks);
        check_parts::<1>(size, &free);
    }

    #[test]
    fn cram_reaches_across_words((size, free) in boards(WIDE), picks in picks(1)) {
        follow_cram::<4>(size, &free, &picks);
        check_parts::<4>(size, &free);
    }

    #[test]
    fn chomp_eats_a_corner(rows in 1..=9_usize, columns in 1..=9_usize, picks in picks(12)) {
        follow_chomp::<Edge>(rows, columns, &picks);
        follow_chomp::<Lines>(rows, columns, &picks);
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn chomp_fills_each_shape(picks in picks(3)) {
        for (rows, columns) in [(1, 29), (29, 1), (15, 15)] {
            follow_chomp::<Edge>(rows, columns, &picks);
        }
        follow_chomp::<Lines>(32, 32, &picks[..1]);
        follow_chomp::<Lines>(200, 2, &picks);
    }
}

#[test]
fn columns_past_z_take_more_letters() {
    let game = Cram::<16>::new(Board::new(1, 1024).unwrap()).unwrap();
    let labels = labels(&game, &game.start());
    let expected = ["z1-aa1", "az1-ba1", "zz1-aaa1", "ami1-amj1"];
    assert_eq!([25, 51, 701, 1022].map(|i| &labels[i]), expected);
}

#[test]
fn boards_are_shown_as_drawings() {
    let cram = cram::<1>((2, 3), &[(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)]);
    let cram = cram.after(["b1-b2"]).unwrap();
    assert_eq!(cram.show(&cram.start()).unwrap(), ".##/.#.");
    let chomp = Chomp::<Edge>::new(3, 4).unwrap().after(["c2"]).unwrap();
    assert_eq!(chomp.show(&chomp.start()).unwrap(), "..../..##/..##");
}

#[test]
fn a_board_too_large_for_the_type_is_refused() {
    let error = Cram::<1>::new(Board::new(5, 13).unwrap()).unwrap_err();
    assert_eq!(error.help(), Some("use `Cram<2>`"));
    assert_eq!(Chomp::<Edge>::new(15, 16).unwrap_err().help(), Some("use `Chomp<Lines>`"));
}
