//! Nim as a user would write it, with no hooks: five heaps of 15 in one `u64`. It prints the nimber.
//!
//! `hookless_nim 3 2` adds a sixth heap of 3, and uses 2 threads.

use strategic::{Game, SolverBuilder};

/// The start, with four bits for each heap.
struct Nim<const HEAPS: u8>(u64);

impl<const HEAPS: u8> Game for Nim<HEAPS> {
    type Position = u64;
    /// The heap in the high four bits, and its new size in the low.
    type Move = u8;

    fn start(&self) -> u64 {
        self.0
    }

    fn moves(&self, at: &u64) -> impl Iterator<Item = u8> {
        (0..HEAPS).flat_map(move |heap| {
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

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse());
    let (solver, five) = (|threads| SolverBuilder::new().threads(threads), 0xF_FFFF);
    let nimber = match numbers.collect::<Result<Vec<usize>, _>>()?[..] {
        [] => solver(1).build(&Nim::<5>(five)).solve()?.nimber(),
        [heap @ 0..=15, threads] => {
            solver(threads).build(&Nim::<6>((heap as u64) << 20 | five)).solve()?.nimber()
        }
        _ => return Err("give a sixth heap of up to 15 and the threads, or nothing".into()),
    };
    println!("nimber {}", nimber.expect("the game is impartial"));
    Ok(())
}
