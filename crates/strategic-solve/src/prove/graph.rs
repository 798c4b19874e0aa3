//! The `graph` form: a strategy that looks only at the position, with each position written once.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use strategic_core::game::spelling;
use strategic_core::{Game, Player, Result, Score};
use strategic_proof::format::{Link, Mover, Record, Writer};

use super::contradiction;
use crate::limits::{check_moves, check_play};
use crate::{Analysis, Step};

/// The node number of each position written so far, by whose turn it is there.
type Nodes<G> = HashMap<(<G as Game>::Position, Mover), u64>;

/// How many of S's moves are looked through for one that leads to a known node.
const LOOKAHEAD: usize = 1024;

pub(super) fn write<G: Game>(
    analysis: &Analysis<'_, G>,
    owner: Player,
    least: Score,
    writer: &mut Writer<'_>,
) -> Result<()> {
    let mut nodes = Nodes::<G>::new();
    // The moves still to be written, the next one last, each with its depth and mover.
    let mut ahead = Vec::new();
    let mut entered = Some((analysis.game.start(), Mover::starting(owner), 0));
    nodes.insert((analysis.game.start(), Mover::starting(owner)), 0);
    for written in 0.. {
        analysis.limits.deadline.poll(written)?;
        if let Some((at, mover, depth)) = entered.take() {
            check_play(depth)?;
            let steps = match mover {
                Mover::S => Vec::from_iter(choose(analysis, &at, least, &nodes)?),
                Mover::P => analysis.options(&at)?,
            };
            ahead.extend(steps.into_iter().rev().map(|step| (depth + 1, mover, step)));
        }
        let Some((depth, mover, step)) = ahead.pop() else { break };
        let fresh = nodes.len() as u64;
        let link = match nodes.entry((step.position().clone(), mover.other())) {
            Entry::Occupied(known) => Link::See(*known.get()),
            Entry::Vacant(new) => {
                entered = Some((step.position().clone(), mover.other(), depth));
                Link::Node(*new.insert(fresh))
            }
        };
        let label = step.label().to_owned();
        writer.record(&Record { depth, mover, label, link: Some(link), position: None })?;
    }
    Ok(())
}

/// S's move: one to a node that is proved already, which costs nothing more, or else the first
/// that gets `least`. `None` if the game is over.
fn choose<G: Game>(
    Analysis { game, oracle, .. }: &Analysis<'_, G>,
    at: &G::Position,
    least: Score,
    nodes: &Nodes<G>,
) -> Result<Option<Step<G>>> {
    let step = |(i, mv): (usize, G::Move)| {
        Step::new(*game, at, spelling::spell(game.moves(at).take(i), &mv), mv)
    };
    let mut near = game.moves(at).take(LOOKAHEAD).enumerate();
    if let Some(found) = near.find(|(_, mv)| nodes.contains_key(&(game.play(at, mv), Mover::P))) {
        return Ok(Some(step(found)));
    }
    for (i, mv) in game.moves(at).enumerate() {
        check_moves(i + 1)?;
        if oracle.concedes(&game.play(at, &mv), least)? {
            return Ok(Some(step((i, mv))));
        }
    }
    game.moves(at).next().map_or(Ok(None), |_| Err(contradiction()))
}
