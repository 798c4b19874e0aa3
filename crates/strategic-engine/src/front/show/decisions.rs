//! A proof in the `rounds` form. Its decision tree is shown as any strategy is, with the observations as P's moves.

use std::sync::Arc;

use hashbrown::HashMap;
use strategic_core::hidden::{DecisionTree, Line, PuzzleMove};
use strategic_proof::check::{Observer, read_unchecked_rounds};
use strategic_proof::format::{Link, Mover, Record, Round};

use super::outline::Outlines;
use crate::words::counted;
use crate::{AnyGame, AnyMove, AnyPosition, AnyProof, Game, Player, Result, Score, Watchdog};

/// The tree that a check has found, if the proof has one.
#[derive(Default)]
pub(crate) struct Decided(pub(crate) Option<DecisionTree>);

impl Observer<AnyPosition> for Decided {
    fn decided(&mut self, tree: DecisionTree) {
        self.0 = Some(tree);
    }
}

fn record(depth: usize, label: String, link: Option<Link>) -> Record {
    Record {
        depth,
        mover: if depth % 2 == 1 { Mover::S } else { Mover::P },
        label,
        link,
        position: None,
    }
}

/// The plays of a tree that has been checked.
pub(super) fn outlines(
    game: &AnyGame,
    proof: &AnyProof,
    tree: &DecisionTree,
    watchdog: &Watchdog,
) -> Result<Outlines> {
    let (mut outlines, mut nodes) = (Outlines::for_proof(proof), HashMap::new());
    let mut path = vec![game.start()];
    let mut add = |record: Record, mv| {
        path.truncate(record.depth);
        path.push(game.play(&path[record.depth - 1], &AnyMove::new(mv)));
        outlines.record(Player::First, &record, &path[record.depth], Score::DRAW);
    };
    for Line { round, reply, known, decision, is_repeat, .. } in tree.lines() {
        watchdog.check()?;
        let fresh = nodes.len() as u64;
        let node = decision.map(|_| *nodes.entry(Arc::clone(known)).or_insert(fresh));
        if let Some(reply) = reply {
            let link = node.map(if is_repeat { Link::See } else { Link::Node });
            add(
                record(2 * round - 2, reply.to_string(), link),
                PuzzleMove::answering(reply.clone()),
            );
        }
        if let Some(decision) = decision.filter(|_| !is_repeat) {
            add(
                record(2 * round - 1, decision.label.clone(), None),
                PuzzleMove::acting(decision.action.clone()),
            );
        }
    }
    Ok(outlines)
}

/// The same without the rules. Only the observations that are given an action are then known.
pub(super) fn unchecked_outlines(proof: &AnyProof) -> Result<Outlines> {
    let mut outlines = Outlines::for_proof(proof);
    read_unchecked_rounds(proof, |round| {
        if let Round::Act(round, observation, action) = round {
            let records =
                [record(2 * round - 2, observation, None), record(2 * round - 1, action, None)];
            records
                .iter()
                .filter(|it| it.depth > 0)
                .for_each(|it| outlines.recorded(Player::First, it));
        }
    })?;
    Ok(outlines)
}

/// What a proof that there is no sure win shows.
pub(super) fn summary(proof: &AnyProof) -> Result<String> {
    Ok(format!(
        "The proof is an adversary, with {}. Whatever action the player takes, it can lose, or the adversary has an \
         observation after which the player is still not sure to win.",
        counted(read_unchecked_rounds(proof, drop)?, "record", "records")
    ))
}
