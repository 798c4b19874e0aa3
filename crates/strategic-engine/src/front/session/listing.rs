//! One strategy with all its plays. It may have billions, so they are streamed.

use itertools::Itertools;
use strategic_core::game::spelling::readable;

use crate::front::picture::inline::fallen;
use crate::json::{Line, Plays};
use crate::words::{self, short};
use crate::{AnyGame, Count, Game, Output, Player, Result, Step, Strategy, View, Viewable};

/// A strategy that is ready to be written.
pub struct Listing<'a> {
    game: &'a AnyGame,
    strategy: Strategy<'a, AnyGame>,
    /// Its number among the strategies with the same goal, from 0.
    pub index: Count,
}

impl<'a> Listing<'a> {
    pub(super) fn new(game: &'a AnyGame, strategy: Strategy<'a, AnyGame>) -> Result<Self> {
        Ok(Self { game, index: strategy.index()?, strategy })
    }

    /// Writes `line`, with the plays as its last fields.
    pub fn write_json(&self, line: Line, out: &mut Output<'_>) -> Result<()> {
        line.write_with(self, out, |_| Ok(()))
    }

    /// Writes a heading that starts with `kind`, such as `Winning strategy`, and a line for each play.
    pub fn write_text(&self, kind: &str, out: &mut Output<'_>) -> Result<()> {
        let index = match self.index.to_string() {
            digits if digits.len() <= 100 => digits,
            _ => words::number(&self.index),
        };
        let mut plays = 0;
        self.for_each(|play| {
            if plays == 0 {
                let (player, opening) =
                    (self.strategy.player(), self.opening(play.first().copied()));
                let whose = if self.game.is_puzzle() {
                    String::new()
                } else {
                    format!(" of the {player} player")
                };
                writeln!(out, "\n{kind} {index}{whose} {opening}.")?;
            }
            plays += 1;
            write!(out, "{plays:>4}.")?;
            for step in play {
                write!(out, "  {}", short(readable(step.label())))?;
                if let Some(reached) = words::position(self.game, step.position()) {
                    write!(out, " [{}]", short(&reached))?;
                }
            }
            writeln!(out, "{}", if play.is_empty() { "  (no move)" } else { "" })
        })?;
        writeln!(out, "{}", words::counted(plays, "play", "plays"))
    }

    /// How the strategy begins, given the first move of its plays.
    fn opening(&self, first: Option<&Step<AnyGame>>) -> String {
        let Some(step) = first else { return "makes no move, since the game is over".to_owned() };
        if self.strategy.player() == Player::Second {
            return "answers each opening".to_owned();
        }
        let (label, reached) = (short(readable(step.label())), self.game.view(step.position()));
        let fallen = fallen(&self.game.view(&self.game.start()), &reached);
        match words::position(self.game, step.position()) {
            _ if !fallen.is_empty() => {
                format!("opens with {label}, knocking down {}", words::listed(fallen))
            }
            Some(text) if !self.game.is_puzzle() => {
                format!("opens with {label}, moving to {}", short(&text))
            }
            _ => format!("opens with {label}"),
        }
    }
}

impl Plays for Listing<'_> {
    type Step = Step<AnyGame>;

    fn for_each(&self, mut visit: impl FnMut(&[&Self::Step]) -> Result<()>) -> Result<()> {
        self.strategy.plays().try_for_each(|play| visit(&play?.iter().collect_vec()))
    }

    fn label<'s>(&self, step: &'s Self::Step) -> &'s str {
        readable(step.label())
    }

    fn view(&self, step: &Self::Step) -> Option<View> {
        Some(self.game.view(step.position()))
    }
}
