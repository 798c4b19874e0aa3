//! `hats`: the sages' votes, day by day.

use clap::Args;
use itertools::Itertools;
use serde::Serialize;
use strategic_engine::words::{counted, number};
use strategic_engine::{Error, ErrorKind, Output, Result, json};
use strategic_knowledge::hats::{self, Cap, Row, Votes};

use crate::args;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic hats WWW
  strategic hats BWW --explain
  strategic hats BBW --days 3 --json
  strategic hats WWW --no-announcement
  strategic hats 998W 2B

Each sage sees only the others' caps, and all are told whether some cap is white.
Each day all vote at once on whether they know their own colour, and then learn the votes.";

/// The most caps, and the most days in a row with the same votes, that are printed one by one.
const MAX_LETTERS: usize = 64;
const MAX_RUN: usize = 12;

/// Say which of the sages in black and white caps know their own colour, day by day
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hats {
    /// A W or a B for each sage, such as WWB; a count may come before a letter, as in 998W 2B
    #[arg(id = "row", value_name = "ROW", required = true)]
    words: Vec<String>,

    /// Give this many days [default: until nothing more is learnt]
    #[arg(long, value_name = "N", value_parser = args::positive, allow_negative_numbers = true)]
    days: Option<usize>,

    /// Do not tell the sages whether a cap is white
    #[arg(long)]
    no_announcement: bool,

    /// Give the reasoning of the first sage of each colour
    #[arg(long)]
    explain: bool,

    /// Give the reasoning of this sage, from 1
    #[arg(long, value_name = "K", value_parser = args::positive, allow_negative_numbers = true)]
    sage: Option<usize>,
}

#[derive(Serialize)]
struct Reasoning {
    sage: usize,
    cap: String,
    steps: Vec<String>,
}

impl Hats {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let row: Row = self.words.join(" ").parse()?;
        let hats = hats::Hats { row: &row, is_announced: !self.no_announcement };
        let days = self.days.unwrap_or_else(|| hats.last_day());
        let reason = |sage: usize| {
            let cap = row.caps()[sage - 1];
            Reasoning { sage, cap: cap.to_string(), steps: hats::explain(hats, cap, days) }
        };
        let reasoning = self.explained(row.caps())?.into_iter().map(reason).collect_vec();
        if out.is_json() {
            write_json(hats, days, &reasoning, out)?;
            return Ok(Status::Done);
        }
        write_days(hats, days, out)?;
        for Reasoning { sage, cap, steps } in reasoning {
            writeln!(out, "\nSage {sage}, in a {cap} cap:")?;
            steps.iter().try_for_each(|step| writeln!(out, "  {step}"))?;
        }
        Ok(Status::Done)
    }

    /// The sages whose reasoning is wanted, from 1.
    fn explained(&self, caps: &[Cap]) -> Result<Vec<usize>> {
        match self.sage {
            Some(sage) if sage > caps.len() => {
                let error = Error::new(ErrorKind::Input, format!("there is no sage {sage}"));
                Err(error.with_help(format!("give `--sage` a number from 1 to {}", caps.len())))
            }
            Some(sage) => Ok(vec![sage]),
            None if self.explain => Ok((1..=caps.len()).unique_by(|sage| caps[sage - 1]).collect()),
            None => Ok(Vec::new()),
        }
    }
}

/// The votes of the first `days`, each with the number of days in a row that have them.
fn runs(hats: hats::Hats<'_>, days: usize) -> Vec<(usize, Votes)> {
    let distinct = days.min(hats.last_day());
    let votes = hats.endless_days().take(distinct).map(|day| day.votes);
    let mut runs = votes.dedup_with_count().collect_vec();
    runs.iter_mut().rev().take(1).for_each(|(length, _)| *length += days - distinct);
    runs
}

fn write_json(
    hats: hats::Hats<'_>,
    days: usize,
    reasoning: &[Reasoning],
    out: &mut Output<'_>,
) -> Result<()> {
    let caps = hats.row.caps();
    write!(out, "{{\"row\":\"{}\",\"days\":[", String::from_iter(caps.iter().map(|c| c.letter())))?;
    let mut comma = "";
    for (length, votes) in runs(hats, days) {
        let day = caps.iter().map(|&cap| votes.of(cap)).join(",");
        (0..length)
            .try_for_each(|_| write!(out, "{}[{day}]", std::mem::replace(&mut comma, ",")))?;
    }
    write!(out, "]")?;
    if !reasoning.is_empty() {
        write!(out, ",\"reasoning\":{}", json::encode(reasoning))?;
    }
    writeln!(out, "}}")
}

fn write_days(hats: hats::Hats<'_>, days: usize, out: &mut Output<'_>) -> Result<()> {
    let (caps, whites) = (hats.row.caps(), hats.row.whites());
    let told = match (hats.is_announced, whites) {
        (false, _) => "nothing",
        (true, 0) => "that no cap is white",
        (true, _) => "that some cap is white",
    };
    let (sages, day) =
        (counted(caps.len() as u64, "sage", "sages"), |n: usize| number(&(n as u64).into()));
    writeln!(out, "{sages}, {} in white, told {told} (T: I know my colour)", day(whites))?;
    let letters = |letter: &dyn Fn(Cap) -> char| match caps.len() {
        ..=MAX_LETTERS => caps.iter().map(|&cap| letter(cap)).chain("  ".chars()).collect(),
        _ => String::new(),
    };
    let mut lines = vec![("caps".to_owned(), letters(&Cap::letter))];
    lines.retain(|(_, caps)| !caps.is_empty());
    let mut past = 0;
    for (length, votes) in runs(hats, days) {
        let who = match votes {
            Votes::Nobody => "nobody knows".to_owned(),
            Votes::Only(cap) => format!("those in {cap} know"),
            Votes::Everybody => "all know".to_owned(),
        };
        let text = letters(&|cap| if votes.of(cap) { 'T' } else { 'F' }) + &who;
        if length > MAX_RUN {
            lines.push((format!("days {} to {}", day(past + 1), day(past + length)), text));
        } else {
            lines.extend(
                (past + 1..=past + length).map(|n| (format!("day {}", day(n)), text.clone())),
            );
        }
        past += length;
    }
    let width = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    lines
        .iter()
        .try_for_each(|(name, text)| writeln!(out, "{name:width$}  {}", text.trim_end()))?;
    if hats
        .endless_days()
        .next()
        .is_some_and(|day| day.votes == Votes::Nobody && !day.is_informative())
    {
        writeln!(out, "These votes rule out no world, so nobody ever learns.")?;
    }
    Ok(())
}
