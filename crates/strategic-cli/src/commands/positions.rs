//! `positions`: every position of a game, with its value.

use clap::Args;
use strategic_engine::positions::{Frontier, Wanted, Writer};
use strategic_engine::table::Format;
use strategic_engine::{Outcome, Output, Result, Session};

use crate::args::{EXTENSIONS, GameArgs, Layout, Limits, one_of, positive};
use crate::status::Status;

const OUTCOMES: &[(&str, Outcome)] =
    &[("win", Outcome::Win), ("loss", Outcome::Loss), ("draw", Outcome::Draw)];

const EXAMPLES: &str = "\
Examples:
  strategic positions nim:1,2
  strategic positions chomp:3x4 --only loss --format latex
  strategic positions wythoff:60,60 --only loss -o wythoff.svg
  strategic positions tic-tac-toe --limit 10 --json";

/// List every position that a game can reach, with its value
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Positions {
    #[command(flatten)]
    game: GameArgs,

    /// List only the positions with this outcome for the player to move
    #[arg(long, value_name = "OUTCOME", value_parser = one_of(OUTCOMES), ignore_case = true)]
    only: Option<Outcome>,

    /// Stop after listing N positions
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    limit: Option<usize>,

    #[command(flatten)]
    layout: Layout,

    #[command(flatten)]
    limits: Limits,
}

impl Positions {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        self.layout.check(out.is_json())?;
        self.layout.target.check_extension(EXTENSIONS)?;
        let game = self.game.variant(self.limits.reading()).one_game(&self.game.notation())?;
        Session::check_positions(&game)?;
        let wanted = Wanted { only: self.only, limit: self.limit.unwrap_or(usize::MAX) };
        self.layout.write(out, |format, out, mut json| {
            let mut writer = Writer::begin(out, format, &game)?;
            let listed = self.limits.search(&game).for_each_position(
                &mut Frontier::default(),
                wanted,
                &mut |position| {
                    writer.add(position)?;
                    json.as_mut().map_or(Ok(()), |out| position.json(&game).write(out))
                },
            );
            // A list that stops short is still true, but a plot would mislead.
            if listed.is_ok() || !matches!(format, Format::Svg | Format::Bfile) {
                writer.finish()?;
            }
            listed.map(|()| Status::Done)
        })
    }
}
