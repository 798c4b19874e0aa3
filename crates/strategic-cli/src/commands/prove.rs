//! `prove`: writes a proof of who wins, and by how much.

use clap::{Args, ValueEnum};
use strategic::internal::{self, printable};
use strategic::{AnyGame, Count, Error, ErrorKind, Form, Game, Outcome, Proved, Result, Score};

use crate::args::{self, GameArgs, Limits, Reuse, Target};
use crate::json::Line;
use crate::output::{Output, note};
use crate::search::Search;
use crate::status::Status;
use crate::value::Value;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  strategic prove nim:2,3,5 -o nim.ron
  strategic prove nim:1,2
  strategic prove kayles-prime:13 --smallest -o smallest.ron
  strategic prove kayles-prime:20 --form graph -o kayles.ron --json
  strategic prove cram:4x5 --form nimbers -o cram.ron.zst
  strategic prove cram:4x6 --form nimbers --reuse cram.ron.zst -o wider.ron";

/// Write a proof of who wins, and in a game with scores of the exact score
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |flag| flag.help(
    "Write to FILE.ron, or compressed to FILE.ron.zst; a failure leaves the file as it was \
     [default: standard output]"
)))]
pub struct Prove {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    target: Target,

    /// The proof's form; nimbers also proves the nimber of an impartial game
    /// [default: a tree of up to 10,000 plays, or else the most compact]
    #[arg(long, value_enum, ignore_case = true)]
    form: Option<FormName>,

    /// Prove only who wins, and not the exact score
    #[arg(long)]
    outcome_only: bool,

    /// Write the tree of the winner's strategy number K; in a draw, the first player's [default: 0]
    #[arg(long, value_name = "K", value_parser = args::index, allow_negative_numbers = true)]
    nth: Option<Count>,

    /// Write the tree with the fewest records, for each player who has one
    #[arg(long, conflicts_with = "nth")]
    smallest: bool,

    #[command(flatten)]
    reuse: Reuse,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    Tree,
    Graph,
    Nimbers,
}

impl From<FormName> for Form {
    fn from(name: FormName) -> Self {
        match name {
            FormName::Tree => Self::Tree,
            FormName::Graph => Self::Graph,
            FormName::Nimbers => Self::Nimbers,
        }
    }
}

impl Prove {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let file = self.target.file();
        if out.is_json() && file.is_none() {
            let cause = "the proof and the JSON cannot both go to standard output";
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("add `-o FILE` for the proof, or leave out `--json`"));
        }
        if file.is_some() && file == self.reuse.checkpoint() {
            let error = Error::new(ErrorKind::Input, "the proof would replace the checkpoint");
            return Err(error.with_help("give `-o` another file"));
        }
        let game = self.game.variant.one_game(&self.game.notation())?;
        let builder = match self.reuse.add_to(self.limits.builder()) {
            Ok(builder) => builder,
            Err(report) => return Ok(report.print()),
        };
        let solver = Search::new(&builder, &game);
        let mut prover = solver.prover();
        if let Some(form) = self.form {
            prover = prover.form(form.into());
        }
        if let Some(index) = &self.nth {
            prover = prover.nth(index.clone());
        }
        if self.outcome_only {
            prover = prover.outcome_only();
        }
        if self.smallest {
            prover = prover.smallest();
        }
        let proved = match file {
            Some(file) => prover.save(file),
            None => prover.write(&mut *out),
        };
        self.advise(&game, &proved);
        let proved = proved?;
        let Some(file) = file else {
            out.send()?;
            note(summary(&game, &proved, "standard output"));
            return Ok(Status::Done);
        };
        let file = file.display().to_string();
        if out.is_json() {
            let line = Line::new().text("game", &game).text("outcome", proved.outcome());
            let line = line.field("value", proved.value().map(Value::of(&game)));
            let line = line.text("form", proved.form()).text("records", proved.records());
            line.field("file", file).write(out)?;
        } else {
            writeln!(out, "{}", summary(&game, &proved, &printable(&file)))?;
        }
        Ok(Status::Done)
    }

    fn advise(&self, game: &AnyGame, proved: &Result<Proved>) {
        if proved.as_ref().is_ok_and(|proved| proved.form() == Form::Nimbers)
            && internal::has_scripted_hooks(game)
        {
            note(
                "note: where it rests on the script's hooks, `verify` needs `--trust-hooks`; `--form graph` rests on none",
            );
        }
        // An exact score needs the loser's strategy too, through every play that passes over the win.
        let is_costly = match proved {
            Ok(proved) => proved.records() > 100_000 && proved.outcome() != Outcome::Draw,
            Err(error) => error.kind() == ErrorKind::Limit,
        };
        if is_costly && !self.outcome_only && game.max_score() != Some(Score::WIN) {
            note("note: `--outcome-only` proves just who wins, which can take far less");
        }
    }
}

fn summary(game: &AnyGame, proved: &Proved, target: &str) -> String {
    let conclusion = words::conclusion(game, proved.outcome(), proved.value());
    let records = words::counted(proved.records(), "record", "records");
    format!("{conclusion}\nWrote a {} proof of {records} to {target}", proved.form())
}
