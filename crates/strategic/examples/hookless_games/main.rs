//! Solves a game that has no hooks, and prints who wins.
//!
//! `hookless_games hex 4 5 2` solves Hex on 4 rows and 5 columns with 2 threads. With 0 threads it uses a
//! plain memoised search in place of the solver, for comparison.

mod games;

use std::collections::HashMap;

use foldhash::fast::FixedState;
use games::{Clobber, Domineering, Hex, InARow};
use strategic::{Game, Score, SolverBuilder};

/// Tries the moves in order, and stops at the first win.
fn plain<G: Game>(
    game: &G,
    at: &G::Position,
    memory: &mut HashMap<G::Position, i8, FixedState>,
) -> i8 {
    if let Some(&value) = memory.get(at) {
        return value;
    }
    let mut best = None;
    for mv in game.moves(at) {
        best = best.max(Some(-plain(game, &game.play(at, &mv), memory)));
        if best == Some(1) {
            break;
        }
    }
    let value = best.unwrap_or_else(|| game.score(at).get() as i8);
    memory.insert(at.clone(), value);
    value
}

fn value<G: Game>(game: &G, threads: u32) -> strategic::Result<Score> {
    if threads == 0 {
        return Ok(Score::new(plain(game, &game.start(), &mut HashMap::default()).into()));
    }
    let solver = SolverBuilder::new().threads(threads as usize).build(game);
    Ok(solver.solve()?.value().expect("the value was asked for"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const USAGE: &str = "give connect4, four, hex, domineering or clobber, and then the rows, the \
                         columns and the threads, for a board of up to 7 by 7";
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [name, rows, columns, threads] = &words[..] else { return Err(USAGE.into()) };
    let (rows @ 1..=7, columns @ 1..=7) = (rows.parse()?, columns.parse()?) else {
        return Err(USAGE.into());
    };
    let value = match (&name[..], threads.parse()?) {
        ("connect4", threads) => value(&InARow::new(rows, columns, true), threads),
        ("four", threads) => value(&InARow::new(rows, columns, false), threads),
        ("hex", threads) => value(&Hex::new(rows, columns), threads),
        ("domineering", threads) => value(&Domineering(rows, columns), threads),
        ("clobber", threads) => value(&Clobber(rows, columns), threads),
        _ => return Err(USAGE.into()),
    }?;
    println!("outcome {}", value.outcome());
    Ok(())
}
