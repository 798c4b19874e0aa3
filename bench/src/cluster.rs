//! Two workers of `strategic-cluster`, against the plain command on one thread.

use crate::Target::{AtLeast, AtMost};
use crate::run::{Result, in_turn};
use crate::{OURS, STRATEGIC, agree, row, seconds};

const CLUSTER: &str = "bench/target/python/bin/strategic-cluster";
const TABLE: &str = "table node-kayles:petersen:29,{n} 3,4,5,8,9,12 --json";
const HARD: &str = "prove node-kayles:petersen:45,2 --form nimbers --json";

pub fn on_two_workers(wants: &impl Fn(&str) -> bool) -> Result<()> {
    if wants("cluster table") {
        let runs = in_turn(&[
            format!("{CLUSTER} {TABLE} --workers 2"),
            format!("{STRATEGIC} {TABLE} --threads 1"),
        ])?;
        agree(TABLE, runs.iter().map(|run| run.word_after(OURS)))?;
        let [ours, alone] = [runs[0].wall, runs[1].wall];
        row(
            "a table, two workers against one thread (wall time)",
            &seconds(ours),
            &seconds(alone),
            alone / ours,
            "×",
            AtLeast(1.8),
        );
    }
    if wants("cluster prove") {
        // Each is too long to be run twice, which would find the folder full.
        let folder = tempfile::tempdir()?;
        let path = folder.path().display();
        let runs = in_turn(&[
            format!("{CLUSTER} {HARD} -o {path}/split --workers 2"),
            format!("{STRATEGIC} {HARD} -o {path}/whole.ron.zst --threads 1"),
        ])?;
        agree(HARD, runs.iter().map(|run| run.word_after(OURS)))?;
        let [ours, alone] = [runs[0].cpu, runs[1].cpu];
        row(
            "a proof, the CPU of two workers against `prove`",
            &seconds(ours),
            &seconds(alone),
            ours / alone,
            "×",
            AtMost(3.0),
        );
    }
    Ok(())
}
