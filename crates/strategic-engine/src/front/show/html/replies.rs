//! A strategy to play against, for a proof that lists none.
//!
//! Invariant: at each position that is kept, S has just moved, and wins. Either all of P's moves there have
//! their replies, or none has. The positions nearest the start come first, up to the limits.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::game::Erased;
use strategic_core::game::spelling::{spell, spell_all};
use strategic_proof::check::Observer;
use strategic_proof::format::{Link, Mover, Record};
use strategic_solve::{Analysis, Limits, Reused};

use super::gallery::{Gallery, NUMBER_BYTES, Picture};
use crate::show::outline::Outlines;
use crate::{
    AnyGame, AnyPosition, AnyProof, ErrorKind, Game, Outcome, Player, Result, Score, Solver,
    Viewable, Watchdog,
};

/// The most moves of P at one position.
const MAX_AT_ONCE: usize = 2_000;
/// The time for all the searches behind one page.
const MAX_TIME: Duration = Duration::from_secs(10);

/// A solver that keeps to the page's time, and to the user's limits.
pub fn solver<'g>(game: &'g AnyGame, watchdog: &Watchdog) -> Solver<'g, AnyGame> {
    let user = watchdog.clone();
    let own = Watchdog::new(Some(MAX_TIME), None, Some(Arc::new(move |_| user.check())));
    // A user's own rules answer one thread, even where they are only an operand.
    let threads = game.erased().is_some_and(Erased::has_script).then_some(NonZero::<usize>::MIN);
    Solver(Analysis::new(game, Limits::new(own, threads), &Reused::default()))
}

/// One of P's moves with the position that it reaches, and S's reply with its node, unless the game is over.
struct Round {
    label: String,
    reached: AnyPosition,
    reply: Option<(String, usize)>,
}

/// Whether the proof says that the player to move at a position loses.
pub type IsLost<'k> = &'k mut dyn FnMut(&AnyPosition) -> bool;

struct Replies<'r> {
    game: &'r AnyGame,
    solver: &'r Solver<'r, AnyGame>,
    is_lost: IsLost<'r>,
    nodes: Vec<AnyPosition>,
    numbers: HashMap<AnyPosition, usize>,
}

/// The winner's strategy, if the proof says who wins. Its pictures are drawn as it grows, to see when it fills
/// the gallery.
pub fn outlines<'r>(
    (game, proof): (&'r AnyGame, &AnyProof),
    solver: &'r Solver<'r, AnyGame>,
    is_lost: IsLost<'r>,
    (gallery, start): (&mut Gallery, &Picture),
    watchdog: &Watchdog,
) -> Result<Option<Outlines>> {
    let Some(outcome) = proof.claim() else { return Ok(None) };
    let mut replies = Replies { game, solver, is_lost, nodes: Vec::new(), numbers: HashMap::new() };
    let (mut opening, mut rounds, allowance) = (None, Vec::new(), gallery.allowance());
    let mut grow = || {
        if outcome == Outcome::Win {
            opening = replies.reply(&game.start())?;
        } else {
            replies.node(game.start());
        }
        while let Some(at) =
            replies.nodes.get(rounds.len()).cloned().filter(|_| gallery.is_within(&allowance))
        {
            solver.0.limits.watchdog.check()?;
            let found = replies.rounds(&at)?;
            let before = gallery.picture(Some(game.view(&at)), Some(start))?;
            for Round { label, reached, reply } in &found {
                let between = gallery.picture(Some(game.view(reached)), Some(start))?;
                gallery.step(&before, &between, label);
                if let Some((label, node)) = reply {
                    let after =
                        gallery.picture(Some(game.view(&replies.nodes[*node])), Some(start))?;
                    gallery.step(&between, &after, label);
                }
                gallery.bytes += 5 * NUMBER_BYTES;
            }
            rounds.push(found);
        }
        Ok::<(), crate::Error>(())
    };
    match grow() {
        Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
        _ => watchdog.check()?,
    }
    let owner = if outcome == Outcome::Win { Player::First } else { Player::Second };
    Ok(Some(in_preorder(Outlines::for_proof(proof), owner, opening, rounds, &replies.nodes)))
}

impl Replies<'_> {
    fn node(&mut self, at: AnyPosition) -> usize {
        *self.numbers.entry(at).or_insert_with_key(|at| {
            self.nodes.push(at.clone());
            self.nodes.len() - 1
        })
    }

    fn rounds(&mut self, at: &AnyPosition) -> Result<Vec<Round>> {
        let game = self.game;
        let moves = spell_all(game.moves(at).take(MAX_AT_ONCE + 1)).collect_vec();
        let round = |(label, mv): &(String, _)| {
            let reached = game.play(at, mv);
            Ok(Round { label: label.clone(), reply: self.reply(&reached)?, reached })
        };
        moves.iter().filter(|_| moves.len() <= MAX_AT_ONCE).map(round).collect()
    }

    /// A winning move: to a position that is kept already, or else to the lightest that the proof says is lost.
    /// Where the proof rests on a theorem and says nothing, a search finds one.
    fn reply(&mut self, at: &AnyPosition) -> Result<Option<(String, usize)>> {
        let game = self.game;
        let options =
            game.moves(at).take(MAX_AT_ONCE).map(|mv| (game.play(at, &mv), mv)).collect_vec();
        let known =
            options.iter().find(|(next, _)| self.numbers.contains_key(next)).or_else(|| {
                options
                    .iter()
                    .sorted_by_cached_key(|(next, _)| game.weight(next))
                    .find(|(next, _)| (self.is_lost)(next))
            });
        let mv = match known {
            Some((_, mv)) => mv.clone(),
            None => match self.solver.solve_outcome_at(at)?.best_move() {
                Some(mv) => mv.clone(),
                None => return Ok(None),
            },
        };
        let earlier = options.iter().map(|(_, other)| other).take_while(|&other| *other != mv);
        Ok(Some((spell(earlier, &&mv), self.node(game.play(at, &mv)))))
    }
}

/// The rounds as the records of a graph. Node 0 is where P first moves.
fn in_preorder(
    mut outlines: Outlines,
    owner: Player,
    opening: Option<(String, usize)>,
    mut rounds: Vec<Vec<Round>>,
    nodes: &[AnyPosition],
) -> Outlines {
    let mut add = |depth, mover, label, link, reached: &AnyPosition| {
        outlines.record(
            owner,
            &Record { depth, mover, label, link, position: None },
            reached,
            Score::DRAW,
        );
    };
    let mut take =
        |node: usize| rounds.get_mut(node).map(std::mem::take).unwrap_or_default().into_iter();
    let (mut is_written, first) = (vec![false; nodes.len()], usize::from(opening.is_some()));
    opening.into_iter().for_each(|(label, node)| add(1, Mover::S, label, None, &nodes[node]));
    let mut stack = vec![take(0)];
    while let Some(rest) = stack.last_mut() {
        let Some(Round { label, reached, reply }) = rest.next() else {
            stack.pop();
            continue;
        };
        let depth = first + 2 * stack.len();
        add(depth - 1, Mover::P, label, None, &reached);
        let Some((label, node)) = reply else { continue };
        let is_new = !std::mem::replace(&mut is_written[node], true);
        let link = if is_new { Link::Node(node as u64) } else { Link::See(node as u64) };
        add(depth, Mover::S, label, Some(link), &nodes[node]);
        stack.extend(is_new.then(|| take(node)));
    }
    outlines
}
