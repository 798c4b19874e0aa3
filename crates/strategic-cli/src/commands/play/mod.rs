//! `play`: a game at the terminal, between people and the engine.

mod drawing;
mod engine;
mod screen;

use std::io;

use clap::{Args, ValueEnum};
use engine::Engine;
use screen::Screen;
use strategic::internal::typed::{self, Request};
use strategic::players::{Ending, Match};
use strategic::{AnyGame, AnyMove, Error, ErrorKind, Player, Result, internal};

use crate::args::{GameArgs, Limits};
use crate::output::Output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic play nim:2,3,5
  strategic play magic-sum --first engine
  strategic play tic-tac-toe --first human --second human
  strategic play connect4:4x4 --first engine --second engine --timeout 2s --json

At your turn, type a move, hint, undo or quit.";

/// Play against the engine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |timeout| timeout.help(
    "Think at most this long about each move, then play one that may not be best: 500ms, 60s, 2m"
)))]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,

    /// Who moves first [default: human, or engine after --second human]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<Seat>,

    /// Who moves second [default: engine, or human after --first engine]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    second: Option<Seat>,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Seat {
    Human,
    Engine,
}

impl Seat {
    fn name(self) -> &'static str {
        if self == Self::Human { "human" } else { "engine" }
    }

    fn other(self) -> Self {
        if self == Self::Human { Self::Engine } else { Self::Human }
    }
}

/// Who plays first, and who second.
#[derive(Clone, Copy)]
struct Seats(Seat, Seat);

impl Seats {
    fn of(self, player: Player) -> Seat {
        if player == Player::First { self.0 } else { self.1 }
    }

    fn are_alike(self) -> bool {
        self.0 == self.1
    }
}

impl Play {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let game = self.game.variant.one_game(&self.game.notation())?;
        let first = self.first.or(self.second.map(Seat::other)).unwrap_or(Seat::Human);
        let seats = Seats(first, self.second.unwrap_or(first.other()));
        let mut table = Table {
            game: &game,
            seats,
            contest: Match::new(&game),
            labels: Vec::new(),
            engine: Engine::new(&game, &self.limits),
            screen: Screen::new(&game, seats, out),
        };
        table.screen.start(table.contest.position())?;
        let ending = table.play()?;
        table.screen.end(ending, &table.labels).map(|()| Status::Done)
    }
}

/// A match and all that is around it.
struct Table<'g, 'o, 'w> {
    game: &'g AnyGame,
    seats: Seats,
    contest: Match<'g, AnyGame>,
    /// The label of each move of the match.
    labels: Vec<String>,
    engine: Engine<'g>,
    screen: Screen<'g, 'o, 'w>,
}

impl Table<'_, '_, '_> {
    fn play(&mut self) -> Result<Ending> {
        loop {
            if let Some(ending) = self.contest.ending()? {
                return Ok(ending);
            }
            let (mover, at) = (self.contest.mover(), self.contest.position().clone());
            let (mv, is_best) = match self.seats.of(mover) {
                Seat::Engine => {
                    self.engine.choose(mover, &at).map(|(mv, best)| (mv, Some(best)))?
                }
                Seat::Human => match self.ask()? {
                    Request::Move(mv) => (mv, None),
                    Request::Undo => {
                        self.undo()?;
                        continue;
                    }
                    _ => return Ok(Ending::Stopped(mover)),
                },
            };
            let label = typed::label(self.game, &at, &mv);
            internal::play_trusted(&mut self.contest, mv)?;
            self.screen.moved(mover, &label, is_best, self.contest.position())?;
            self.labels.push(label);
        }
    }

    /// Asks until the answer is a legal move, an `undo` that can be done, or the end.
    fn ask(&mut self) -> Result<Request<AnyMove>> {
        let (mover, at) = (self.contest.mover(), self.contest.position());
        self.screen.menu(at)?;
        loop {
            self.screen.prompt(mover, at)?;
            let line = typed::read_line(&mut io::stdin().lock())?;
            self.screen.typed(line.as_deref())?;
            let Some(line) = line else { return Ok(Request::Quit) };
            match typed::understand(self.game, at, &line)? {
                Request::Hint => self.screen.hint(self.engine.hint(mover, at)?)?,
                Request::Help => self.screen.help(at)?,
                Request::Mistake(error) => {
                    self.screen.refused(&line, &error)?;
                    self.screen.menu(at)?;
                }
                Request::Undo if self.labels.len() < self.undone() => {
                    let error = Error::new(ErrorKind::Input, "there is no move to take back");
                    self.screen.refused(&line, &error)?;
                }
                request => return Ok(request),
            }
        }
    }

    /// How many moves `undo` takes back: those since a person last had the turn.
    fn undone(&self) -> usize {
        if self.seats.are_alike() { 1 } else { 2 }
    }

    fn undo(&mut self) -> Result<()> {
        let labels = self.labels.split_off(self.labels.len() - self.undone());
        labels.iter().for_each(|_| drop(self.contest.undo()));
        self.screen.undone(&labels, self.contest.position())
    }
}
