//! Nim as a user would write it, with no hooks: five heaps of 15 in one `u64`. It prints the nimber.

use strategic::{Game, SolverBuilder};

struct Nim;

impl Game for Nim {
    type Position = u64;
    /// The heap in the high four bits, and its new size in the low.
    type Move = u8;

    fn start(&self) -> u64 {
        0xF_FFFF
    }

    fn moves(&self, at: &u64) -> impl Iterator<Item = u8> {
        (0..5).flat_map(move |heap| {
            (0..(at >> (4 * heap)) as u8 & 15).map(move |size| heap << 4 | size)
        })
    }

    fn play(&self, at: &u64, mv: &u8) -> u64 {
        let shift = 4 * (mv >> 4);
        at & !(15 << shift) | u64::from(mv & 15) << shift
    }

    fn impartial(&self) -> bool {
        true
    }
}

fn main() -> strategic::Result<()> {
    let solution = SolverBuilder::new().threads(1).build(&Nim).solve()?;
    println!("nimber {}", solution.nimber().expect("the game is impartial"));
    Ok(())
}
