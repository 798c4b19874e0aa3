//! A whole game analysis in one `Strategic` program, with no `Game` and no solver. It prints the
//! plays of the first winning strategy for Nim 2,3,5 and for Kayles' with 13 skittles.

use strategic::{Strategic, choose, pure, recursive, respond};

/// Nim's heaps, or the skittles that stand.
type Position = Vec<u32>;
type Moves = fn(&Position) -> Vec<Position>;

/// The first player's winning strategies. Each play logs the position after every move.
fn win(moves: Moves, start: Position) -> Strategic<'static, (), Position> {
    recursive(start, move |win, p| {
        choose(moves(&p)).log(Vec::clone).and_then(move |a| {
            let replies = moves(&a);
            if replies.is_empty() {
                pure(())
            } else {
                respond(replies).log(Vec::clone).and_then(win.to_fn())
            }
        })
    })
}

/// Lower one heap.
fn nim(heaps: &Position) -> Vec<Position> {
    let lowered = |i: usize, size: u32| [&heaps[..i], &[size], &heaps[i + 1..]].concat();
    (0..heaps.len()).flat_map(|i| (0..heaps[i]).map(move |size| lowered(i, size))).collect()
}

/// Knock down a skittle and its neighbours.
fn kayles(row: &Position) -> Vec<Position> {
    let without = |hit: &u32| row.iter().copied().filter(|s| s.abs_diff(*hit) > 1).collect();
    row.iter().map(without).collect()
}

fn first_plays(moves: Moves, start: Position) -> Vec<Vec<Position>> {
    let first = win(moves, start).strategies().next();
    first.iter().flat_map(|strategy| strategy.plays()).map(|play| play.history().to_vec()).collect()
}

fn main() {
    let games: [(&str, Moves, Position); 2] =
        [("Nim 2,3,5", nim, vec![2, 3, 5]), ("Kayles' 13", kayles, (1..=13).collect())];
    for (name, moves, start) in games {
        println!("{name}, winning strategies: {}", win(moves, start.clone()).count());
        for play in first_plays(moves, start) {
            println!("  {play:?}");
        }
    }
}

#[test]
fn gives_the_plays_that_haskell_does() {
    let expected = |game: &str| {
        let lines = include_str!("../../../fixtures/expected/listt.jsonl").lines();
        let mut rows =
            lines.filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        rows.find(|row| row["game"] == game).unwrap()["plays"].take()
    };
    assert_eq!(serde_json::json!(first_plays(nim, vec![2, 3, 5])), expected("nim:2,3,5"));
    assert_eq!(
        serde_json::json!(first_plays(kayles, (1..=13).collect())),
        expected("kayles-prime:13")
    );
    assert_eq!(win(kayles, (1..=13).collect()).count(), 7_213_895_789_838_336);
}
