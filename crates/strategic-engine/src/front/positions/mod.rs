//! Every position that a game can reach, with its value, from one search.

mod writer;

use std::collections::VecDeque;

use hashbrown::HashSet;
pub use writer::Writer;

use crate::json::Line;
use crate::{
    Answer, AnyGame, AnyPosition, Error, ErrorKind, Game, Outcome, Result, Session, Side, Viewable,
    words,
};

/// The most positions that are listed or passed over.
const MAX_POSITIONS: usize = 50_000_000;

/// Which positions to give.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// The mover's outcome, if only one is wanted.
    pub only: Option<Outcome>,
    /// How many at most.
    pub limit: usize,
}

/// How far a list of positions has got.
#[derive(Default)]
pub struct Frontier {
    seen: HashSet<AnyPosition>,
    /// The positions whose moves are still to be made, each with whether the second player makes them.
    waiting: VecDeque<(AnyPosition, bool)>,
    /// How many moves of the first of those have been made.
    made: usize,
}

/// A position, and what it is worth to the player to move.
pub struct Valued<'p> {
    /// The position.
    pub at: &'p AnyPosition,
    /// Whether the second player is to move, on the shortest play that leads there.
    is_second: bool,
    /// What it is worth.
    pub answer: Answer,
}

impl Valued<'_> {
    /// Who is to move, if the sides differ.
    pub fn mover(&self, game: &AnyGame) -> Option<&'static str> {
        match game.partizan(self.at) {
            Some(turn) => Some(if turn.mover == Side::Left { "left" } else { "right" }),
            None => {
                game.convention().players.map(|_| if self.is_second { "second" } else { "first" })
            }
        }
    }

    /// The position as JSON.
    pub fn json(&self, game: &AnyGame) -> Line {
        let line = Line::new().position("position", &game.view(self.at));
        let line =
            self.mover(game).into_iter().fold(line, |line, mover| line.field("mover", mover));
        let Answer { outcome, value, nimber, .. } = &self.answer;
        line.text("outcome", outcome).field("value", value).field("nimber", nimber)
    }
}

impl Session {
    /// Fails if a game has no list of positions.
    pub fn check_positions(game: &AnyGame) -> Result<()> {
        words::refuse_puzzle(game, "list of positions")
    }

    /// Gives `visit` the start, then the positions one move away, and so on. Each comes once, as soon as it
    /// is met, so that a limit spares the rest. Another call with the same frontier goes on with the list.
    pub fn for_each_position(
        &self,
        Frontier { seen, waiting, made }: &mut Frontier,
        Wanted { only, mut limit }: Wanted,
        visit: &mut dyn FnMut(&Valued<'_>) -> Result<()>,
    ) -> Result<()> {
        let (game, watchdog) = (self.game(), self.watchdog());
        Self::check_positions(game)?;
        let is_new = seen.is_empty();
        // Whether more are wanted.
        let mut meet = |at: AnyPosition, is_second, waiting: &mut VecDeque<_>| {
            watchdog.check()?;
            if seen.insert(at.clone()) {
                check_count(seen.len())?;
                // The outcome may cost far less than the value.
                if only.is_none() || only == Some(self.outcome_at(&at)?) {
                    visit(&Valued { at: &at, is_second, answer: self.evaluate(&at)? })?;
                    limit -= 1;
                }
                waiting.push_back((at, is_second));
            }
            Ok::<_, Error>(limit > 0)
        };
        let mut is_wanted = !is_new || meet(game.start(), false, waiting)?;
        while is_wanted && let Some((at, is_second)) = waiting.front().cloned() {
            let mut moves = game.moves(&at).skip(*made);
            while is_wanted && let Some(mv) = moves.next() {
                (is_wanted, *made) = (meet(game.play(&at, &mv), !is_second, waiting)?, *made + 1);
            }
            if is_wanted {
                (_, *made) = (waiting.pop_front(), 0);
            }
        }
        strategic_core::game::check_fault(game)
    }
}

fn check_count(count: usize) -> Result<()> {
    if count <= MAX_POSITIONS {
        return Ok(());
    }
    let most = words::number(&(MAX_POSITIONS as u64).into());
    let cause = format!("the game has over {most} positions, which is the limit");
    Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"))
}
