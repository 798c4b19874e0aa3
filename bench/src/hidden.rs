//! A puzzle of hidden information, proved and checked, against a naive search in Python.

use crate::Target::AtLeast;
use crate::own_games::PYTHON;
use crate::run::{Result, in_turn};
use crate::{STRATEGIC, agree, row, seconds};

const WORK: &str = "mastermind:4x6, `prove` and `verify` against a naive search";
const ROUNDS: &str = "\"rounds\":";

pub fn against_python(wants: &impl Fn(&str) -> bool) -> Result<()> {
    if !wants(WORK) {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let proof = format!("{}/proof.ron", folder.path().display());
    let runs = in_turn(&[
        format!("{STRATEGIC} prove mastermind:4x6 -o {proof} --threads 1 --json"),
        format!("{STRATEGIC} verify {proof} --json"),
        format!("{PYTHON} bench/games/mastermind.py"),
    ])?;
    agree(
        WORK,
        runs.iter().zip([ROUNDS, ROUNDS, "rounds"]).map(|(run, marker)| run.word_after(marker)),
    )?;
    let (ours, theirs) = (runs[0].cpu + runs[1].cpu, runs[2].cpu);
    row(WORK, &seconds(ours), &seconds(theirs), theirs / ours, "×", AtLeast(20.0));
    Ok(())
}
