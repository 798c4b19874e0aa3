//! A proof about a later position than the start.

use std::io::Write;

use strategic_core::{Game, Result};
use strategic_proof::format::{Header, Writer};

use super::{MAX_RECORDS, graph};
use crate::Analysis;
use crate::facts::Facts;

/// Writes the lemma with this header, whose claim the search has found to be true at that position.
pub fn write_lemma<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
    header: &Header,
    output: &mut dyn Write,
) -> Result<()> {
    analysis.answer(|| {
        let mut writer = Writer::new(output, header, MAX_RECORDS);
        if let Some((nimber, has)) = header.claim.nimber() {
            let mut facts = Facts::new(writer);
            analysis.nimbers()?.prove(at, (!has).then_some(nimber), &mut facts)?;
            return facts.finish().map(drop);
        }
        for (owner, least) in header.claim.obligations() {
            let plan = graph::Plan::new(analysis, at, owner, least)?;
            plan.write(
                analysis.game.declares_points() || plan.has_points,
                &analysis.limits.watchdog,
                &mut writer,
            )?;
        }
        writer.finish().map(drop)
    })
}
