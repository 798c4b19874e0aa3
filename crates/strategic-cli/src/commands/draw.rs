//! `draw`: a position as a figure for a paper or a slide.

use std::io::Write;

use clap::Args;
use strategic_engine::figure::{Drawing, Format};
use strategic_engine::json::Line;
use strategic_engine::{Output, Result, save};

use crate::args::{Bounds, GameArgs, Target, one_of};
use crate::status::Status;

const FORMATS: &[(&str, Format)] = &[("svg", Format::Svg), ("tikz", Format::Tikz)];
const EXTENSIONS: &[(&str, Format)] = &[("svg", Format::Svg), ("tex", Format::Tikz)];

const EXAMPLES: &str = "\
Examples:
  strategic draw node-kayles:petersen:5,2 -o petersen.svg
  strategic draw chomp:4x7 --after c2 -o chomp.tex
  strategic draw nim:2,3,5 --format tikz";

/// Draw a position, as SVG or as TikZ
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    #[command(flatten)]
    game: GameArgs,

    /// The language [default: tikz if the name after -o ends in .tex, or else svg]
    #[arg(long, value_parser = one_of(FORMATS), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    bounds: Bounds,
}

impl Draw {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        self.target.check_extension(EXTENSIONS)?;
        self.target.check_apart("drawing", out.is_json())?;
        let game = self.game.one_game(self.bounds.reading())?;
        let format = self.format.or(self.target.format(EXTENSIONS)).unwrap_or(Format::Svg);
        let drawing = Drawing::of(&game)?;
        let Some(file) = self.target.file() else {
            return drawing.write(format, out).map(|()| Status::Done);
        };
        save(file, |file: &mut dyn Write| {
            let mut file = Output::new(file, false);
            drawing.write(format, &mut file).and_then(|()| file.send())
        })?;
        if out.is_json() {
            let [width, height] = drawing.size();
            let line = Line::new()
                .game(&game)
                .text("format", if format == Format::Svg { "svg" } else { "tikz" });
            line.field("width", width).field("height", height).write(out)?;
        }
        Ok(Status::Done)
    }
}
