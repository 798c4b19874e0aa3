//! The counting game. A position is the total so far.

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use crate::atom::{Atom, Sharing};
use crate::convention::Convention;
use crate::entry::{Entry, Syntax, either};
use crate::heap::{self, check_size};
use crate::view::{View, Viewable};
use strategic_core::game::Packed;

pub(crate) const ENTRY: Entry = Entry {
    name: "counting",
    aliases: &[],
    notation: "counting:N,N,...:TARGET",
    rules: "Add one of the listed numbers to a total that starts at 0. Whoever brings it to the \
            target or more loses.",
    notes: "",
    example_move: "5",
    example: "counting:1,2,3,5,7:21",
    syntax: Syntax::Text(|cursor, example| {
        let (steps, start) = (cursor.amounts("add", example)?, cursor.offset());
        let [target] = cursor.tuple(["the target"], example)?;
        let game = Counting::new(steps, target).map_err(|error| cursor.locate(start, error))?;
        let rules = format!(
            "Add {} to a total that starts at 0. Whoever brings it to {target} or more ends the game.",
            either(&game.steps)
        );
        let atom = Atom::new(game, Packed::<1>, Sharing::Name("counting"));
        Ok(Atom { rules: rules.into(), ..atom.with(CONVENTION) })
    }),
};

const CONVENTION: Convention = Convention {
    name: "last move loses",
    meaning: "the total must stay below the target",
    flipped: "whoever reaches the target wins",
    without_nimbers: Some("the counting game"),
    ..Convention::NORMAL
};

/// The most moves that a play may have.
const MAX_PLAY: u64 = 1_000_000;

/// Add one of some numbers to a total that starts at 0. Whoever brings it to the target or past it
/// loses. The moves ascend.
///
/// Such a move is legal, so the player who then has no move has won, and there are no nimbers.
#[derive(Clone, Debug)]
pub struct Counting {
    steps: Arc<[u64]>,
    target: u64,
}

impl Counting {
    /// The game with those numbers to add, in any order. No number is above 2^63 − 1, and the
    /// least must reach the target in a million moves.
    pub fn new(steps: impl IntoIterator<Item = u64>, target: u64) -> Result<Self> {
        let steps: Arc<[u64]> = steps.into_iter().sorted().dedup().collect();
        steps.iter().chain([&target]).try_for_each(|&number| check_size(number))?;
        let Some(&least @ 1..) = steps.first() else {
            return Err(Error::new(ErrorKind::Input, "a move must add at least 1")
                .with_help("give numbers from 1, as in `counting:1,2,3:21`"));
        };
        let longest = target.div_ceil(least);
        if longest > MAX_PLAY {
            let cause = format!("a play can have {longest} moves, and the limit is {MAX_PLAY}");
            return Err(Error::new(ErrorKind::Input, cause)
                .because(strategic_core::Reason::GameSize)
                .with_help("use a smaller target"));
        }
        Ok(Self { steps, target })
    }
}

impl Game for Counting {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn moves(&self, &total: &u64) -> impl Iterator<Item = u64> {
        let steps = if total < self.target { &self.steps[..] } else { &[] };
        steps.iter().copied()
    }

    fn play(&self, total: &u64, step: &u64) -> u64 {
        total + step
    }

    fn score(&self, _: &u64) -> Score {
        Score::WIN
    }

    fn name(&self) -> String {
        format!("counting:{}:{}", self.steps.iter().join(","), self.target)
    }

    fn show(&self, total: &u64) -> Option<String> {
        Some(total.to_string())
    }

    /// What is left to count, which is the same for every end.
    fn canonical(&self, &total: &u64, key: &mut Key) -> bool {
        key.push(self.target.saturating_sub(total));
        true
    }

    fn weight(&self, &total: &u64) -> u32 {
        heap::weight([self.target.saturating_sub(total)].into_iter())
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }
}

impl Viewable for Counting {
    fn view(&self, total: &u64) -> View {
        let heading = format!("total {total}, target {}", self.target);
        View::choices(total.to_string(), heading, self.moves(total))
    }
}
