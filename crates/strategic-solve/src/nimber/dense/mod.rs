//! Nimbers in an array, each the mex of all its options, for games in which a search would visit
//! nearly every position.

mod array;
mod direction;
mod pass;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use array::{Array, Entry};
use direction::Direction;
use pass::{Pass, Role};
use strategic_core::game::{Position, Rules};
use strategic_core::limits::{MAX_MOVES, check_moves};
use strategic_core::system::Instant;
use strategic_core::{Cancel, Result};

use crate::Limits;
use crate::checkpoint::Section;
use crate::team::with_helpers;

pub(super) struct Dense {
    size: usize,
    /// `None` until it is needed. The lock is held for a whole question, which has all the threads.
    array: Mutex<Option<Array>>,
    /// Chosen at the first question that needs a pass.
    direction: OnceLock<Direction>,
    section: Option<Section>,
}

impl Dense {
    pub(super) fn new(size: usize, limits: &Limits) -> Self {
        let (array, direction) = Default::default();
        Self { size, array, direction, section: limits.next_section() }
    }

    pub(super) fn nimber<P: Position>(
        &self,
        game: &dyn Rules<P>,
        limits: &Limits,
        at: &P,
    ) -> Result<u64> {
        let section = self.section.as_ref();
        let mut array = self.array.lock().unwrap_or_else(PoisonError::into_inner);
        let array = match &mut *array {
            Some(array) => array,
            none => none.insert(Array::new(self.size, section)?),
        };
        let asked = section.map(|_| Instant::now());
        let nimber = self.answer(game, limits, array, at);
        if let Some((section, asked)) = section.zip(asked) {
            section.conclude(asked, limits.stored(), &|lists| array.save(lists))?;
        }
        // Rules that have failed may have returned anything, so their fault is the real cause.
        game.check_fault().and(nimber).map(u64::from)
    }

    fn answer<P: Position>(
        &self,
        game: &dyn Rules<P>,
        limits: &Limits,
        array: &Array,
        at: &P,
    ) -> Result<u32> {
        let index = game.dense_index(at);
        if let Entry::Nimber(nimber) = array.read(index)? {
            return Ok(nimber);
        }
        // The pass would find this out only after the first two million options.
        let mut moves = 0;
        game.each_move(at, &mut |_| {
            moves += 1;
            if moves > MAX_MOVES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        check_moves(moves)?;
        let direction = match self.direction.get() {
            Some(&direction) => direction,
            None => {
                Direction::choose(game, limits, at).map(|it| *self.direction.get_or_init(|| it))?
            }
        };
        let pass = |role: Role<'_>| Pass::new(game, limits, array, direction, role).run(at, index);
        // Whatever stops a helper will stop the lead too, if the answer depends on it.
        let help = |dismissal: &Cancel| drop(pass(Role::Helper(dismissal)));
        with_helpers(limits.threads.get(), &help, |call_helpers| {
            pass(Role::Lead { section: self.section.as_ref(), call_helpers: Some(call_helpers) })
        })
    }
}
