//! The player that moves at random.

use std::fmt;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use strategic_core::{Game, Result};

use super::{Choice, Contestant, game_over};
use strategic_core::game::all_moves;

/// Draws each move uniformly. The same seed gives the same moves. It fails at a position with too
/// many moves to list.
pub struct Random<'g, G> {
    game: &'g G,
    random: ChaCha8Rng,
}

impl<'g, G: Game> Random<'g, G> {
    /// The player of `game` with this seed.
    pub fn new(game: &'g G, seed: u64) -> Self {
        Self { game, random: ChaCha8Rng::seed_from_u64(seed) }
    }
}

impl<G: Game> Contestant<G> for Random<'_, G> {
    fn choose(&mut self, at: &G::Position, _: &[G::Move]) -> Result<Choice<G::Move>> {
        let mut moves = all_moves(self.game, at)?;
        // The moves are so few beside 2^64 that the remainder's bias is below 10^-12.
        let drawn = self.random.next_u64().checked_rem(moves.len() as u64).ok_or_else(game_over)?;
        Ok(Choice::Move(moves.swap_remove(drawn as usize)))
    }
}

impl<G> fmt::Debug for Random<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").finish_non_exhaustive()
    }
}
