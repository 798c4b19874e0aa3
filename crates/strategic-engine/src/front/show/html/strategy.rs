//! A strategy for the page.

use serde::Serialize;
use strategic_proof::format::Mover;

use super::gallery::{Gallery, Picture};
use crate::show::outline::{Outline, Reached};
use crate::show::strategies::StrategyProof;
use crate::{Game, Player, Result, Score, words};

const UNFINISHED: &str = "The page stops here, since all the plays would not fit in it. The command “strategic play” has no such limit";

/// A strategy's entries, a list for each field.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Strategy {
    roles: String,
    owner: String,
    prover_starts: bool,
    #[serde(rename = "move")]
    step: Vec<u32>,
    below: Vec<usize>,
    see: Vec<usize>,
    result: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gain: Vec<String>,
}

impl Strategy {
    pub fn new(
        proof: &StrategyProof,
        outline: &Outline,
        start: &Picture,
        gallery: &mut Gallery,
    ) -> Result<Self> {
        let mut strategy = Self {
            roles: roles(proof, outline),
            owner: outline.owner.to_string(),
            prover_starts: outline.entries[0].mover == Mover::P,
            ..Self::default()
        };
        // The pictures of the entries that have moves still to come.
        let mut open: Vec<Picture> = Vec::new();
        for (index, entry) in outline.entries.iter().enumerate() {
            let picture = gallery.picture(proof.view(entry), Some(start))?;
            strategy
                .step
                .push(open.last().map_or(0, |before| gallery.step(before, &picture, &entry.label)));
            if outline.next_move(index).is_none() {
                open.pop();
            }
            open.extend((entry.end > index + 1).then_some(picture));
            strategy.below.push(entry.end - index - 1);
            strategy.see.push(if entry.node == index { 0 } else { entry.node + 1 });
            let is_end = outline.is_end(index);
            if proof.has_points() {
                let score = is_end.then(|| proof.score(entry)).flatten().map_or(0, Score::get);
                strategy.gain.push((entry.gain.get() + score).to_string());
            }
            let result = match (&entry.reached, proof.game()) {
                _ if !is_end || proof.has_points() => None,
                (Reached::Played(at), Some(game)) if game.moves(at).next().is_some() => {
                    Some(UNFINISHED.to_owned())
                }
                _ => proof.result(entry, 0),
            };
            strategy.result.push(gallery.text(&result.unwrap_or_default()));
        }
        Ok(strategy)
    }
}

/// Who the reader is, and what the strategy achieves.
fn roles(proof: &StrategyProof, outline: &Outline) -> String {
    if proof.is_decision_tree() {
        return "You are P, and keep the secret: think of a state, and give the answer that it gives to each action. The \
                page plays S, and wins whichever you think of. Only the answers that fit your earlier ones are offered."
            .to_owned();
    }
    let names = proof.game().and_then(|game| game.convention().players);
    let role = |player: Player| match names.map(|names| names[usize::from(player != Player::First)])
    {
        Some(name) => format!("{name}, the {player} player"),
        None => format!("the {player} player"),
    };
    let (own, reader) = (role(outline.owner), role(words::opponent(outline.owner)));
    format!(
        "You are P: {reader}. The page plays S: {own}. S {}, whatever you do.",
        proof.goal(outline)
    )
}
