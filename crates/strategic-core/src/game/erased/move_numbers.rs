//! A small number for each move, so that a search can learn which moves are good wherever they occur.
//!
//! A move is only `Eq` and `Display`. Its number comes from its text, so that every thread has the same.
//! Two moves with one number cost time, and change no answer.

use std::any::Any;
use std::fmt::{self, Display, Write};

/// The moves that one thread has met in one game.
#[derive(Default)]
pub struct MoveNumbers(Option<Box<dyn Any + Send>>);

impl MoveNumbers {
    /// Every number is below this.
    pub const COUNT: usize = 4096;

    pub(super) fn of<M: Send + 'static>(&mut self) -> &mut Met<M> {
        let met = self.0.get_or_insert_with(|| Box::new(Met::<M> { moves: Vec::new(), next: 0 }));
        met.downcast_mut().expect("they are the moves of one game")
    }
}

/// Comparing moves is quicker than spelling them, until so many have been met.
const MAX_COMPARED: usize = 256;

pub(super) struct Met<M> {
    moves: Vec<(M, u16)>,
    /// Moves mostly come in the same order, so each is looked for after the last.
    next: usize,
}

impl<M: Eq + Display> Met<M> {
    #[inline]
    pub(super) fn number(&mut self, mv: M) -> u16 {
        if self.moves.len() == MAX_COMPARED {
            return by_text(&mv);
        }
        let (before, after) = self.moves.split_at(self.next);
        let is_it = |(known, _): &(M, u16)| *known == mv;
        let later = after.iter().position(is_it).map(|place| self.next + place);
        let place = later.or_else(|| before.iter().position(is_it)).unwrap_or_else(|| {
            let number = by_text(&mv);
            self.moves.push((mv, number));
            self.moves.len() - 1
        });
        self.next = place + 1;
        self.moves[place].1
    }
}

fn by_text(mv: &dyn Display) -> u16 {
    struct Digest(u64);
    impl Write for Digest {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let mix = |all: u64, byte| {
                (all.rotate_left(29) ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            };
            self.0 = text.bytes().fold(self.0, mix);
            Ok(())
        }
    }
    let mut digest = Digest(0);
    write!(digest, "{mv}").expect("a move's `Display` does not fail");
    (digest.0 >> (u64::BITS - MoveNumbers::COUNT.ilog2())) as u16
}
