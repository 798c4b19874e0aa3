//! The rules of magic sum, counting and Domineering.

use std::collections::HashSet;

use strategic_core::{Game, Score};
use strategic_games::board::Board;
use strategic_games::{Counting, Domineering, MagicSum, Mnk};

use crate::support::labels;

#[test]
fn magic_sum_is_tic_tac_toe_on_the_magic_square() {
    // 2 7 6 / 9 5 1 / 4 3 8
    let cell_of =
        |number: u8| ["c2", "a1", "b3", "a3", "b2", "c1", "b1", "c3", "a2"][number as usize - 1];
    let board = Mnk::<u64>::tic_tac_toe();
    let (mut open, mut seen) = (vec![(MagicSum.start(), board.start())], HashSet::new());
    while let Some((hands, marks)) = open.pop() {
        if !seen.insert((hands, marks)) {
            continue;
        }
        assert_eq!(MagicSum.moves(&hands).count(), board.moves(&marks).count());
        if MagicSum.moves(&hands).next().is_none() {
            assert_eq!(MagicSum.score(&hands), board.score(&marks));
        }
        for number in MagicSum.moves(&hands) {
            let cell = board.moves(&marks).find(|cell| cell.to_string() == cell_of(number));
            open.push((MagicSum.play(&hands, &number), board.play(&marks, &cell.unwrap())));
        }
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn magic_sum_shows_the_first_players_numbers_first() {
    let shown = |moves: &[&str]| {
        let game = MagicSum.after(moves).unwrap();
        game.show(&game.start()).unwrap()
    };
    assert_eq!([shown(&[]), shown(&["5"]), shown(&["5", "8", "2"])], ["- / -", "5 / -", "2,5 / 8"]);
}

#[test]
fn counting_may_pass_the_target_and_that_loses() {
    let game = Counting::new([7, 1, 7], 3).unwrap();
    assert_eq!(labels(&game, &2), ["1", "7"]);
    for total in [3, 9] {
        assert_eq!((game.moves(&total).count(), game.score(&total)), (0, Score::WIN));
    }
    assert!(Counting::new([], 3).is_err() && Counting::new([0, 1], 3).is_err());
}

#[test]
fn vertical_starts_and_the_moves_go_row_by_row() {
    let board = || Board::new(3, 3).unwrap().keeping(|row, column| (row, column) != (0, 2));
    let game = Domineering::<1>::new(board()).unwrap();
    assert_eq!(labels(&game, &game.start()), ["a1-a2", "b1-b2", "a2-a3", "b2-b3", "c2-c3"]);
    let game = Domineering::<2>::new(board()).unwrap().after(["a1-a2"]).unwrap();
    assert_eq!(labels(&game, &game.start()), ["b2-c2", "a3-b3", "b3-c3"]);
    assert_eq!(game.show(&game.start()).unwrap(), "#.#/#../...");
    assert!(Domineering::<1>::new(Board::new(2, 9).unwrap()).is_err());
}
