//! Partizan values against cgt's, their proofs, and the search for who wins.

use strategic_values::Value;

use crate::run::{Result, Run, in_turn};
use crate::{
    AtLeast, AtMost, OUR_OUTCOME, STRATEGIC, on_two_threads, race_threads, row, seconds, solve,
};

const CGT: &str = "bench/target/release/cgt-peer";

fn canonical(run: &Run) -> Result<Value> {
    let text =
        run.output.split_once("\"canonical\":\"").and_then(|(_, rest)| rest.split('"').next());
    Ok(text.ok_or("no value was printed")?.parse()?)
}

fn value(game: &str, threads: usize) -> String {
    format!("{STRATEGIC} value {game} --json --threads {threads}")
}

pub fn values(wants: &impl Fn(&str) -> bool) -> Result<()> {
    let games = [
        ("domineering:5x5", 25.0),
        ("domineering:3x9", 25.0),
        ("domineering:4x7", 25.0),
        ("snort:path:17", 10.0),
        ("toads-and-frogs:TTTTTT....FFFFFF", 10.0),
        ("amazons:X.../..../...O", 10.0),
    ];
    for (game, target) in games.into_iter().filter(|(game, _)| wants(&format!("{game} values cgt")))
    {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("proof.ron").display().to_string();
        let prove = format!("{STRATEGIC} prove {game} --form values --threads 1 -o {file}");
        let lines = [
            value(game, 1),
            format!("{CGT} {game}"),
            prove,
            format!("{STRATEGIC} verify {file} --json"),
        ];
        let [ours, theirs, _, verify] = &in_turn(&lines)?[..] else {
            unreachable!("one run a line")
        };
        if canonical(ours)? != theirs.output.parse()? || canonical(ours)? != canonical(verify)? {
            return Err(format!("{game}: the values differ").into());
        }
        let (work, time) = (format!("the value of {game}"), seconds(ours.cpu));
        row(&work, &time, &seconds(theirs.cpu), theirs.cpu / ours.cpu, "×", AtLeast(target));
        let work = format!("{game}, `verify` against `value`");
        row(&work, &seconds(verify.cpu), &time, verify.cpu / ours.cpu, "×", AtMost(2.0));
    }
    if wants("domineering:5x6 values threads") {
        let runs = in_turn(&[1, 2].map(|threads| value("domineering:5x6", threads)))?;
        on_two_threads("the value of domineering:5x6", &runs[0], &runs[1]);
    }
    if wants("values cgt atomic reduced") {
        // It fails at the first difference.
        println!("| {} | | | | | met |", in_turn(&[format!("{CGT} agree")])?[0].output.trim());
    }
    Ok(())
}

/// Each limit is a tenth of the time that MCGS 1.5 was seen to take, on another machine.
pub fn outcomes(wants: &impl Fn(&str) -> bool) -> Result<()> {
    let games = [
        ("clobber:4x5", 0.2),
        ("clobber:2x11", 0.4),
        ("clobber:1x40", 1.0),
        ("nogo:1x22", 0.5),
        ("nogo:4x4", 1.4),
    ];
    for (game, limit) in games.into_iter().filter(|(game, _)| wants(&format!("{game} outcomes"))) {
        row(
            &format!("who wins {game}"),
            "",
            "",
            in_turn(&[solve(game, 1)])?[0].cpu,
            " s",
            AtMost(limit),
        );
    }
    match "clobber:4x6" {
        game if wants(&format!("{game} outcomes threads")) => {
            race_threads(game, |threads| solve(game, threads), OUR_OUTCOME)
        }
        _ => Ok(()),
    }
}
