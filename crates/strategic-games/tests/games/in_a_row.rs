//! Connect Four and the m,n,k-game: their rules against a reading of their drawings, and their hints.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use strategic_core::{Game, Score};
use strategic_games::{Connect4, Mnk};

use crate::hints::check_laws;
use crate::support::seeded;

/// Whether a drawing has `k` like marks in a row.
fn has_line(drawing: &str, k: i64) -> bool {
    let rows = drawing.split('/').map(str::as_bytes).collect_vec();
    let mark = |row: i64, column: i64| rows.get(row as usize)?.get(column as usize).copied();
    let steps = [(0, 1), (1, 0), (1, 1), (1, -1)];
    iproduct!(0..rows.len() as i64, 0..rows[0].len() as i64, steps, *b"XO").any(
        |(row, column, (down, across), player)| {
            (0..k).all(|i| mark(row + i * down, column + i * across) == Some(player))
        },
    )
}

/// Plays the picked moves, and checks that the game ends just when a line or a full board says so.
fn check_ends<G: Game>(game: &G, k: i64, picks: &[usize], loss: impl Fn(usize) -> i64) {
    let mut at = game.start();
    for pick in picks {
        let (drawing, moves) = (game.show(&at).unwrap(), game.moves(&at).collect_vec());
        let (room, is_lost) = (drawing.matches('.').count(), has_line(&drawing, k));
        assert_eq!(moves.is_empty(), is_lost || room == 0, "{drawing}");
        if moves.is_empty() {
            assert_eq!(game.score(&at).get(), if is_lost { loss(room) } else { 0 }, "{drawing}");
            return;
        }
        at = game.play(&at, &moves[pick % moves.len()]);
    }
    panic!("the game has more moves than cells");
}

/// Checks the laws from a position with about `room` empty cells. The moves to it are picked from
/// those that leave no win in one move, since a search looks at no others.
fn check_ending<G: Game>(game: G, picks: &[usize], room: usize) {
    let is_over = |at: &G::Position| game.moves(at).next().is_none();
    let (mut at, mut played) = (game.start(), Vec::new());
    let cells = game.show(&at).unwrap().matches('.').count();
    for pick in &picks[..cells.saturating_sub(room)] {
        let options = game.moves(&at).map(|mv| (game.play(&at, &mv), mv));
        let mut options = options.filter(|(next, _)| !is_over(next)).collect_vec();
        let is_quiet = |at: &G::Position| game.moves(at).all(|mv| !is_over(&game.play(at, &mv)));
        if options.iter().any(|(next, _)| is_quiet(next)) {
            options.retain(|(next, _)| is_quiet(next));
        }
        if options.is_empty() {
            return;
        }
        let (next, mv) = options.swap_remove(pick % options.len());
        played.push(mv.to_string());
        at = next;
    }
    check_laws(&game.after(played).unwrap());
}

fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..5040_usize, 129)
}

#[test]
fn whole_small_games_keep_the_laws() {
    // The numbers of positions are from John Tromp's table, and the well-known one of tic-tac-toe.
    let (value, positions, _) = check_laws(&Connect4::<u64>::new(4, 4).unwrap());
    assert_eq!((value, positions), (Score::DRAW, 161_029));
    assert_eq!(check_laws(&Mnk::<u64>::tic_tac_toe()), (Score::DRAW, 5478, 765));
    for (columns, rows) in [(1, 1), (1, 9), (9, 1), (2, 6), (5, 2), (4, 3)] {
        check_laws(&Connect4::<u64>::new(columns, rows).unwrap());
    }
    for (rows, columns, k) in iproduct!(1..=2, 1..=4, 1..=5) {
        check_laws(&Mnk::<u64>::new(rows, columns, k).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_line_or_a_full_board_ends_the_game(a in 1..=11_u64, b in 1..=10_u64, k in 1..7_u64, picks in picks()) {
        let pons = |room: usize| -((room as i64 + 2) / 2);
        check_ends(&Connect4::<u128>::new(a, b).unwrap(), 4, &picks, pons);
        check_ends(&Mnk::<u128>::new(a, b, k).unwrap(), k as i64, &picks, |_| -1);
        if let Ok(narrow) = Connect4::<u64>::new(a, b) {
            check_ends(&narrow, 4, &picks, pons);
        }
    }

    #[test]
    fn connect_four_keeps_the_laws(columns in 4..=8_u64, rows in 4..=7_u64, picks in picks()) {
        check_ending(Connect4::<u64>::new(columns, rows).unwrap(), &picks, 13);
        check_ending(Connect4::<u128>::new(columns + 1, rows).unwrap(), &picks, 10);
    }

    #[test]
    fn mnk_keeps_the_laws(rows in 3..=6_u64, columns in 3..=6_u64, k in 3..=5_u64, picks in picks()) {
        check_ending(Mnk::<u64>::new(rows, columns, k).unwrap(), &picks, 7);
    }
}
