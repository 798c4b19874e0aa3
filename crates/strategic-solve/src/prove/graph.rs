//! The `graph` form: a strategy that looks only at the position, with each position written once.
//!
//! With points, a node's bound is what S needs when it is first reached. If another play needs more
//! there, the position is written once more, with its value as the bound.

use std::hash::Hash;

use hashbrown::HashMap;
use strategic_core::game::{plus_points, spelling};
use strategic_core::{Game, Player, Result, Score, Watchdog};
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
    /// Each one's latest number, by whose turn it is there.
    numbers: HashMap<(P, Mover), u64>,
    /// The least that S gets from each node on.
    bounds: Vec<Score>,
    /// The nodes of the present play, which are not proved yet. Their numbers ascend.
    path: Vec<u64>,
}

impl<P: Eq + Hash> Nodes<P> {
    fn is_open(&self, node: u64) -> bool {
        self.path.binary_search(&node).is_ok()
    }

    fn is_proved(&self, at: P, to_move: Mover, least: Score) -> bool {
        let is_enough = |&node: &u64| !self.is_open(node) && self.bounds[node as usize] >= least;
        self.numbers.get(&(at, to_move)).is_some_and(is_enough)
    }

    fn add(&mut self, at: P, to_move: Mover, bound: Score) -> u64 {
        let node = self.bounds.len() as u64;
        self.numbers.insert((at, to_move), node);
        self.bounds.push(bound);
        self.path.push(node);
        node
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
    node: u32,
    /// Whether it makes that node, and is no `See`.
    is_new: bool,
}

/// A list of records, held back until it is known to need no second attempt, and which version of the
/// format it needs.
pub(super) struct Plan {
    first: Mover,
    records: Vec<Planned>,
    labels: HashMap<String, u32>,
    bounds: Vec<Score>,
    pub(super) has_points: bool,
    has_cycle: bool,
}

impl Plan {
    pub(super) fn new<G: Game>(
        analysis: &Analysis<'_, G>,
        start: &G::Position,
        owner: Player,
        least: Score,
    ) -> Result<Self> {
        check_every_play(analysis.game.heaps(start))?;
        let mut planned = plan(analysis, start, owner, least)?;
        let is_doubtful = planned.as_ref().is_none_or(|plan| plan.has_points && plan.has_cycle);
        if let (true, Oracle::Scores(scores)) = (is_doubtful, &analysis.oracle) {
            // Retrograde analysis refuses a cycle with points, and avoids one that S must not go round.
            scores.expect_cycles();
            scores.value(start)?;
            planned = plan(analysis, start, owner, least)?;
        }
        planned.ok_or_else(cycle)
    }

    pub(super) fn write(
        &self,
        has_bounds: bool,
        watchdog: &Watchdog,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        let mut spelled = vec![""; self.labels.len()];
        self.labels.iter().for_each(|(label, &number)| spelled[number as usize] = label);
        for (written, &Planned { depth, label, sought, node, is_new }) in (0..).zip(&self.records) {
            watchdog.poll(written)?;
            writer.record(&Record {
                depth: depth as usize,
                mover: if depth.is_multiple_of(2) { self.first.other() } else { self.first },
                label: spelled[label as usize].to_owned(),
                link: Some(match (is_new, has_bounds) {
                    (true, true) => Link::Bound(node.into(), self.bounds[node as usize].get()),
                    (true, false) => Link::Node(node.into()),
                    (false, _) => Link::See(node.into()),
                }),
                position: None,
            })?;
            writer.needs.moves(sought as usize);
        }
        Ok(())
    }
}

/// The strategy's records, or one more than a proof may have. `None` if it must bring the game to
/// an end and goes round a cycle instead, which a search that never met the cycle may advise.
fn plan<G: Game>(
    analysis: &Analysis<'_, G>,
    start: &G::Position,
    owner: Player,
    least: Score,
) -> Result<Option<Plan>> {
    let (first, (mut records, mut labels)) = (Mover::starting(owner), (Vec::new(), HashMap::new()));
    let mut nodes = Nodes { numbers: HashMap::new(), bounds: Vec::new(), path: Vec::new() };
    let (mut has_points, mut has_cycle) = (false, false);
    // The moves still to be written, the next one last, each with its depth and mover.
    let mut ahead = Vec::new();
    let mut entered = Some((start.clone(), first, 0, least));
    nodes.add(start.clone(), first, least);
    for written in 0..=MAX_RECORDS {
        analysis.limits.watchdog.poll(written)?;
        if let Some((at, mover, depth, bound)) = entered.take() {
            check_play(depth)?;
            let steps = match mover {
                Mover::S => Vec::from_iter(choose(analysis, &at, bound, &nodes)?),
                Mover::P => analysis.options(&at)?,
            };
            ahead.extend(steps.into_iter().rev().map(|step| (depth + 1, mover, step)));
        }
        let Some((depth, mover, step)) = ahead.pop() else { break };
        nodes.path.truncate(depth);
        let for_s = |mover: Mover, score: Score| if mover == Mover::S { score } else { -score };
        let before = nodes.bounds[nodes.path[depth - 1] as usize];
        let need = plus_points(before, -for_s(mover, step.points()))?;
        has_points |= step.points() != Score::DRAW;
        let (at, to_move) = (step.position(), mover.other());
        let known = nodes.numbers.get(&(at.clone(), to_move)).copied();
        let (node, is_new) = match known {
            Some(node) if nodes.bounds[node as usize] >= need => (node, false),
            _ => {
                let value = known.map(|_| analysis.oracle.value(at)).transpose()?;
                let bound = value.map_or(need, |value| for_s(to_move, value));
                entered = Some((at.clone(), to_move, depth, bound));
                (nodes.add(at.clone(), to_move, bound), true)
            }
        };
        if !is_new && nodes.is_open(node) {
            has_cycle = true;
            if nodes.bounds[node as usize] > Score::DRAW {
                return Ok(None);
            }
        }
        let fresh = labels.len() as u32;
        let label = *labels.entry_ref(step.label()).or_insert(fresh);
        let sought = if mover == Mover::S { step.rank() as u32 + 1 } else { 1 };
        records.push(Planned { depth: depth as u32, label, sought, node: node as u32, is_new });
    }
    Ok(Some(Plan { first, records, labels, bounds: nodes.bounds, has_points, has_cycle }))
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
    let need = |mv: &G::Move| plus_points(least, -game.points(at, mv));
    for near in moves().take(LOOKAHEAD) {
        let (i, mv) = near?;
        if nodes.is_proved(game.play(at, &mv), Mover::P, need(&mv)?) {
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
            None => oracle.concedes(&game.play(at, &mv), need(&mv)?)?,
        };
        if is_good {
            return Ok(Some(step((i, mv))));
        }
    }
    game.moves(at).next().map_or(Ok(None), |_| Err(contradiction()))
}
