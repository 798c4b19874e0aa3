//! `prove`: writes a proof of who wins, and by how much.

use clap::Args;
use strategic_engine::cluster::Cluster;
use strategic_engine::json::Line;
use strategic_engine::words::Findings;
use strategic_engine::{
    AnyGame, Count, Error, ErrorKind, Form, Game, Outcome, Output, ProofOptions,
};
use strategic_engine::{Canonical, Proved, Result, printable, values, words};

use crate::args::{self, GameArgs, Limits, Reuse, Target};
use crate::progress::note;
use crate::search::Search;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic prove nim:2,3,5 -o nim.ron
  strategic prove nim:1,2
  strategic prove kayles-prime:13 --smallest -o smallest.ron
  strategic prove kayles-prime:20 --form graph -o kayles.ron --json
  strategic prove cram:4x5 --form nimbers -o cram.ron.zst
  strategic prove cram:4x6 --form nimbers --reuse cram.ron.zst -o wider.ron
  strategic prove cram:4x5 --is-nimber 1 -o not-1.ron
  strategic prove domineering:3x4 --form values -o value.ron
  strategic prove coins:12 -o coins.ron";

/// Write a proof of who wins, and of the exact score if the game has scores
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

    /// The proof's form; nimbers also proves the nimber of an impartial game, and values the value of a
    /// partizan one; a puzzle of hidden information gets rounds
    /// [default: tree if that has at most 10,000 plays, or else the most compact form]
    #[arg(long, value_parser = args::one_of(ProofOptions::FORMS), ignore_case = true)]
    form: Option<Form>,

    /// Prove only who wins, and not the exact score, the nimber or the fewest rounds
    #[arg(long)]
    outcome_only: bool,

    /// Write the tree of the winner's strategy number K; in a draw, the first player's [default: 0]
    #[arg(long, value_name = "K", value_parser = args::index, allow_negative_numbers = true)]
    nth: Option<Count>,

    /// Write the smallest tree: choose each strategy in the proof to have the fewest records
    #[arg(long, conflicts_with = "nth")]
    smallest: bool,

    /// Prove that the nimber is N, or else only that it is not
    #[arg(long, value_name = "N", value_parser = args::nimber, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["outcome_only", "nth", "smallest"])]
    is_nimber: Option<u64>,

    #[command(flatten)]
    reuse: Reuse,

    #[command(flatten)]
    pub limits: Limits,
}

impl Prove {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let file = self.target.file();
        self.target.check_apart("proof", out.is_json())?;
        let game = self.game.one_game(self.limits.reading())?;
        let builder = match self.reuse.add_to(self.limits.builder()) {
            Ok(builder) => builder,
            Err(report) => return Ok(report.print()),
        };
        let options = self.options();
        let search = Search::new(&builder, &game);
        let proved = match file {
            Some(file) => search.save_proof(&options, file),
            None => search.write_proof(&options, out),
        };
        self.advise(&game, &proved);
        let proved = proved?;
        let value = (proved.form() == Form::Values).then(|| search.canonical_form()).transpose()?;
        let Some(file) = file else {
            out.send()?;
            note(self.summary(&game, &proved, value.as_ref(), "standard output"));
            return Ok(Status::Done);
        };
        let file = file.display().to_string();
        if out.is_json() {
            let line = self.line(&game, findings(&proved));
            let line =
                value.iter().fold(line, |line, value| values::add_canonical(line, Some(value)));
            let line = line.text("form", proved.form()).text("records", proved.records());
            line.field("file", file).write(out)?;
        } else {
            writeln!(out, "{}", self.summary(&game, &proved, value.as_ref(), &printable(&file)))?;
        }
        Ok(Status::Done)
    }

    fn options(&self) -> ProofOptions {
        let Self { form, outcome_only, smallest, is_nimber: whether_nimber, .. } = *self;
        ProofOptions { form, nth: self.nth.clone(), outcome_only, smallest, whether_nimber }
    }

    /// Writes a folder of lemmas, and says what the checker has found there.
    pub fn run_on(&self, cluster: Cluster<'_>, out: &mut Output<'_>) -> Result<Status> {
        self.reuse.refuse_on_cluster()?;
        let folder = self.target.file().ok_or_else(|| {
            Error::new(
                ErrorKind::Input,
                "a cluster writes a folder, which cannot go to standard output",
            )
            .with_help("name one with `-o`")
        })?;
        let game = self.game.one_game(self.limits.reading())?;
        let found = cluster.prove(&game, &self.options(), folder)?;
        let (file, form) = (folder.join(Cluster::PROOF).display().to_string(), found.form());
        words::needs_trust(&game, form)
            .into_iter()
            .for_each(|needs| note(format_args!("note: {needs}")));
        if out.is_json() {
            let line = self.line(&game, Findings::from(&found)).field("nimber", found.nimber());
            line.text("form", form)
                .text("records", found.records())
                .field("file", file)
                .write(out)?;
        } else {
            let records = words::counted(found.records(), "record", "records");
            writeln!(out, "{}", words::conclusion(&game, Findings::from(&found)))?;
            writeln!(out, "Wrote and checked a {form} proof of {records}: {}", printable(&file))?;
        }
        Ok(Status::Done)
    }

    /// The first fields of the JSON.
    fn line(&self, game: &AnyGame, found: Findings) -> Line {
        let line = Line::new().game(game).findings(game, found);
        self.is_nimber
            .into_iter()
            .fold(line, |line, asked| line.field("is_nimber", found.nimber == Some(asked)))
    }

    fn advise(&self, game: &AnyGame, proved: &Result<Proved<Option<Outcome>>>) {
        if let Ok(proved) = proved {
            let trust = words::needs_trust(game, proved.form());
            let way_out = if self.is_nimber.is_none() && proved.form() == Form::Nimbers {
                "; with `--form graph` it would not"
            } else {
                ""
            };
            let trust = trust.map(|needs| format!("{needs}{way_out}"));
            for needs in trust.into_iter().chain(words::needs_budget(proved)) {
                note(format_args!("note: {needs}"));
            }
        }
        // An exact score needs the loser's strategy too, which must answer every move of the winner.
        let is_costly = match proved {
            Ok(proved) => proved.records() > 100_000 && proved.outcome() != Some(Outcome::Draw),
            Err(error) => error.kind() == ErrorKind::Limit,
        };
        if is_costly && !self.outcome_only && game.has_scores() {
            note("note: `--outcome-only` proves just who wins, which can be much quicker");
        }
    }

    fn summary(
        &self,
        game: &AnyGame,
        proved: &Proved<Option<Outcome>>,
        value: Option<&Canonical>,
        target: &str,
    ) -> String {
        let mut findings = findings(proved);
        if self.is_nimber.is_none() {
            (findings.nimber, findings.not_nimber) = (None, None);
        }
        let mut conclusion = words::conclusion(game, findings);
        conclusion.extend(value.map(|value| format!("; value {}", values::in_words(value))));
        let records = words::counted(proved.records(), "record", "records");
        // A loss is nimber 0.
        let lacks_nimber = game.impartial()
            && matches!(proved.form(), Form::Tree | Form::Graph)
            && proved.outcome() == Some(Outcome::Win);
        let scope = if lacks_nimber {
            "\nIt proves who wins; `--form nimbers` proves the nimber too"
        } else {
            ""
        };
        format!("{conclusion}\nWrote a {} proof of {records} to {target}{scope}", proved.form())
    }
}

fn findings(proved: &Proved<Option<Outcome>>) -> Findings {
    let (outcome, value, rounds) = (proved.outcome(), proved.value(), proved.rounds());
    Findings { outcome, value, nimber: proved.nimber(), not_nimber: proved.not_nimber(), rounds }
}
