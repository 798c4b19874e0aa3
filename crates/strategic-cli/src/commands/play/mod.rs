//! `play`: a game at the terminal, between people and the engine.

mod players;
mod screen;

use std::io;

use clap::Args;
use players::{PlayerKind, Players};
use screen::Screen;
use strategic_engine::players::typed::{self, Request};
use strategic_engine::players::{Ending, Match, play_trusted};
use strategic_engine::{AnyGame, AnyMove, EnginePlayer, Error, ErrorKind, Monitor, Output, Result};
use strategic_engine::{Game, Player, Session, Watching};

use crate::args::{GameArgs, Limits};
use crate::status::Status;
use crate::{interrupt, search};

const EXAMPLES: &str = "\
Examples:
  strategic play nim:2,3,5
  strategic play magic-sum --first engine
  strategic play tic-tac-toe --first human --second human
  strategic play mastermind:3x4 --first engine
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
    first: Option<PlayerKind>,

    /// Who moves second [default: engine, or human after --first engine]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    second: Option<PlayerKind>,

    #[command(flatten)]
    limits: Limits,
}

/// Shows the progress line while the engine thinks.
struct Thinking {
    has_timeout: bool,
}

impl Monitor for Thinking {
    fn searching(&self, session: &Session) -> Watching {
        let watch = search::watch(session);
        if !self.has_timeout {
            watch.advise("  (--timeout limits a move)");
        }
        Box::new(watch)
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }
}

impl Play {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let game = self.game.one_game(self.limits.untimed())?;
        game.hidden(&game.start()).iter().try_for_each(|start| start.check_acting())?;
        let first = self.first.or(self.second.map(PlayerKind::other)).unwrap_or(PlayerKind::Human);
        let players = Players(first, self.second.unwrap_or(first.other()));
        let has_timeout = self.limits.has_timeout();
        let mut playing = Playing {
            game: &game,
            players,
            contest: Match::new(&game),
            labels: Vec::new(),
            engine: EnginePlayer::new(game.clone(), self.limits.builder(), has_timeout),
            thinking: Thinking { has_timeout },
            screen: Screen::new(&game, players, out),
        };
        playing.screen.start(playing.contest.position())?;
        let ending = playing.play()?;
        playing.screen.end(ending, &playing.labels).map(|()| Status::Done)
    }
}

/// A match in progress, with its players and its screen.
struct Playing<'g, 'o, 'w> {
    game: &'g AnyGame,
    players: Players,
    contest: Match<'g, AnyGame>,
    /// The label of each move of the match.
    labels: Vec<String>,
    engine: EnginePlayer,
    thinking: Thinking,
    screen: Screen<'g, 'o, 'w>,
}

impl Playing<'_, '_, '_> {
    fn play(&mut self) -> Result<Ending> {
        loop {
            if let Some(ending) = self.contest.ending()? {
                return Ok(ending);
            }
            let (mover, at) = (self.contest.mover(), self.contest.position().clone());
            let (mv, is_best) = match self.players.of(mover) {
                PlayerKind::Engine => self
                    .engine
                    .choose(mover, &at, &self.thinking)
                    .map(|(mv, best)| (mv, Some(best)))?,
                PlayerKind::Human => match self.ask()? {
                    Request::Move(mv) => (mv, None),
                    Request::Undo => {
                        self.undo()?;
                        continue;
                    }
                    _ => return Ok(Ending::Stopped(mover)),
                },
            };
            let (label, points) = (typed::label(self.game, &at, &mv), self.game.points(&at, &mv));
            play_trusted(&mut self.contest, mv)?;
            self.screen.moved(mover, (&label, points), is_best, &self.contest)?;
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
                Request::Hint => {
                    let lead = self.contest.lead();
                    let lead = if mover == Player::First { lead } else { -lead };
                    self.screen.hint(mover, self.engine.hint(mover, at, lead, &self.thinking)?)?
                }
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
        if self.players.are_alike() { 1 } else { 2 }
    }

    fn undo(&mut self) -> Result<()> {
        let labels = self.labels.split_off(self.labels.len() - self.undone());
        labels.iter().for_each(|_| drop(self.contest.undo()));
        self.screen.undone(&labels, self.contest.position())
    }
}
