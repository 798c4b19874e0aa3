//! The `graph` form: a strategy that looks only at the position, with each position written once.

use std::hash::Hash;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use strategic_core::game::spelling;
use strategic_core::{Game, Player, Result, Score};
use strategic_proof::format::{Link, Mover, Record, Writer};

use super::MAX_RECORDS;
use crate::facts::contradiction;
use crate::limits::check_every_play;
use crate::meter::watched;
use crate::oracle::Oracle;
use crate::{Analysis, Step};
use strategic_core::limits::{check_play, cycle};

/// The positions written so far.
struct Nodes<P> {
    /// Each one's number, by whose turn it is there.
    numbers: HashMap<(P, Mover), u64>,
    /// The nodes of the present play, which are not proved yet. Their numbers ascend.
    path: Vec<u64>,
}

impl<P: Eq + Hash> Nodes<P> {
    fn is_open(&self, node: u64) -> bool {
        self.path.binary_search(&node).is_ok()
    }

    fn is_proved(&self, at: P, to_move: Mover) -> bool {
        self.numbers.get(&(at, to_move)).is_some_and(|&node| !self.is_open(node))
    }
}

/// How many of S's moves are looked through for one that leads to a known node.
const LOOKAHEAD: usize = 1024;

/// A record before it is written. Its mover follows from its depth.
struct Planned {
    depth: u32,
    /// The number of its label.
    label: u32,
    /// How many moves the checker goes through to find it, unless it lists them all anyway.
    sought: u32,
    link: Link,
}

/// A list of records, held back until it is known to need no second attempt.
#[derive(Default)]
struct Plan {
    records: Vec<Planned>,
    labels: HashMap<String, u32>,
}

pub(super) fn write<G: Game>(
    analysis: &Analysis<'_, G>,
    owner: Player,
    least: Score,
    writer: &mut Writer<'_>,
) -> Result<()> {
    check_every_play(analysis.game.heaps(&analysis.game.start()))?;
    let mut planned = plan(analysis, owner, least)?;
    if let (None, Oracle::Scores(scores)) = (&planned, &analysis.oracle) {
        scores.expect_cycles();
        planned = plan(analysis, owner, least)?;
    }
    let Plan { records, labels } = planned.ok_or_else(cycle)?;
    let mut spelled = vec![""; labels.len()];
    labels.iter().for_each(|(label, &number)| spelled[number as usize] = label);
    let first = Mover::starting(owner);
    for (written, Planned { depth, label, sought, link }) in (0..).zip(records) {
        analysis.limits.watchdog.poll(written)?;
        writer.record(&Record {
            depth: depth as usize,
            mover: if depth.is_multiple_of(2) { first.other() } else { first },
            label: spelled[label as usize].to_owned(),
            link: Some(link),
            position: None,
        })?;
        writer.needs.moves(sought as usize);
    }
    Ok(())
}

/// The strategy's records, or one more than a proof may have. `None` if it must bring the game to
/// an end and goes round a cycle instead, which a search that never met the cycle may advise.
fn plan<G: Game>(analysis: &Analysis<'_, G>, owner: Player, least: Score) -> Result<Option<Plan>> {
    let mut plan = Plan::default();
    let mut nodes = Nodes { numbers: HashMap::new(), path: vec![0] };
    // The moves still to be written, the next one last, each with its depth and mover.
    let mut ahead = Vec::new();
    let mut entered = Some((analysis.game.start(), Mover::starting(owner), 0));
    nodes.numbers.insert((analysis.game.start(), Mover::starting(owner)), 0);
    for written in 0..=MAX_RECORDS {
        analysis.limits.watchdog.poll(written)?;
        if let Some((at, mover, depth)) = entered.take() {
            check_play(depth)?;
            let steps = match mover {
                Mover::S => Vec::from_iter(choose(analysis, &at, least, &nodes)?),
                Mover::P => analysis.options(&at)?,
            };
            ahead.extend(steps.into_iter().rev().map(|step| (depth + 1, mover, step)));
        }
        let Some((depth, mover, step)) = ahead.pop() else { break };
        nodes.path.truncate(depth);
        let fresh = nodes.numbers.len() as u64;
        let link = match nodes.numbers.entry((step.position().clone(), mover.other())) {
            Entry::Occupied(known) => Link::See(*known.get()),
            Entry::Vacant(new) => {
                entered = Some((step.position().clone(), mover.other(), depth));
                nodes.path.push(fresh);
                Link::Node(*new.insert(fresh))
            }
        };
        if least > Score::DRAW && matches!(link, Link::See(node) if nodes.is_open(node)) {
            return Ok(None);
        }
        let fresh = plan.labels.len() as u32;
        let label = *plan.labels.entry_ref(step.label()).or_insert(fresh);
        let sought = if mover == Mover::S { step.rank() as u32 + 1 } else { 1 };
        plan.records.push(Planned { depth: depth as u32, label, sought, link });
    }
    Ok(Some(plan))
}

/// S's move: one to a node that is proved already, which costs nothing more, or else one
/// that gets `least`. `None` if the game is over.
fn choose<G: Game>(
    Analysis { game, oracle, limits, .. }: &Analysis<'_, G>,
    at: &G::Position,
    least: Score,
    nodes: &Nodes<G::Position>,
) -> Result<Option<Step<G>>> {
    let step = |(i, mv): (usize, G::Move)| {
        Step::new(*game, at, i, spelling::spell(game.moves(at).take(i), &mv), mv)
    };
    let moves = || watched(game.moves(at).enumerate(), &limits.watchdog);
    for near in moves().take(LOOKAHEAD) {
        let (i, mv) = near?;
        if nodes.is_proved(game.play(at, &mv), Mover::P) {
            return Ok(Some(step((i, mv))));
        }
    }
    // The move that settled a search for scores is the cheapest to follow up.
    let advised = match oracle {
        Oracle::Scores(scores) => scores.move_reaching(at, least)?,
        Oracle::Nimbers(_) => None,
    };
    for ranked in moves() {
        let (i, mv) = ranked?;
        let is_good = match &advised {
            Some(advised) => mv == *advised,
            None => oracle.concedes(&game.play(at, &mv), least)?,
        };
        if is_good {
            return Ok(Some(step((i, mv))));
        }
    }
    game.moves(at).next().map_or(Ok(None), |_| Err(contradiction()))
}
