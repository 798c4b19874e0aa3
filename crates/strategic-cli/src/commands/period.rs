//! `period`: where a heap game's nimbers start to repeat, once a theorem proves that they do.

use clap::Args;
use strategic_engine::catalog::parse_heap_rules;
use strategic_engine::json::Line;
use strategic_engine::words::{number, short};
use strategic_engine::{HeapRules, Output, Result};

use crate::args::Limits;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic period octal:0.137
  strategic period octal:0.6 --max 10000
  strategic period subtraction:1,3,4";

/// Find where a heap game's nimbers become periodic, if a theorem can prove it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Period {
    /// A heap game without its heaps, such as octal:0.16, kayles or subtraction:1,3,4
    #[arg(id = "rules", value_name = "RULES", required = true, allow_negative_numbers = true)]
    words: Vec<String>,

    /// Compute no heap larger than this
    #[arg(long, value_name = "N", default_value_t = 1 << 25, allow_negative_numbers = true)]
    max: u64,

    #[command(flatten)]
    limits: Limits,
}

impl Period {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let game = parse_heap_rules(&self.words.join(" "))?;
        let watch = crate::progress::watch(&game, None);
        let _grace = crate::interrupt::grace();
        let found = self.limits.builder().period(game.rules(), self.max)?;
        drop(watch);
        if out.is_json() {
            let decimal = |count: Option<u64>| count.map(|count| count.to_string());
            let line = Line::new().text("game", &game);
            let line = line.field("preperiod", decimal(found.preperiod()));
            line.field("period", decimal(found.period()))
                .text("heaps", found.heaps())
                .write(out)?;
            return Ok(Status::Done);
        }
        let number = |count: u64| number(&count.into());
        writeln!(out, "{} (normal play: a player with no move loses)", short(&game.to_string()))?;
        match found.preperiod().zip(found.period()) {
            Some((preperiod, period)) => {
                writeln!(out, "preperiod  {}\nperiod     {}", number(preperiod), number(period))?;
            }
            None if game.rules() == HeapRules::Grundy => {
                writeln!(out, "period     none proved: no theorem covers Grundy's game")?;
            }
            None => writeln!(out, "period     none proved; a larger `--max` may find one")?,
        }
        writeln!(out, "heaps      {} (0 to {})", number(found.heaps()), number(found.heaps() - 1))?;
        Ok(Status::Done)
    }
}
