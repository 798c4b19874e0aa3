//! Values of games with cycles, by working back from their ends. Endless play is worth 0.
//!
//! The ends are taken by falling magnitude. A position is settled at +m by its first child that is
//! settled at −m, and at −m by its last child, if all are positive and that one is +m. Nothing
//! smaller has been seen by then, so these are the values, and what is never settled is a draw.
//! Following the child that settled a position leads to an end, since that child was settled first.

use std::cmp::Reverse;
use std::collections::VecDeque;

use strategic_core::game::Rules;
use strategic_core::{Error, ErrorKind, Result};

use crate::Limits;
use crate::limits::MAX_BRANCHES;
use crate::meter::Meter;
use crate::table::{Class, Table};

/// A position's value, and when it was settled.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) value: i64,
    pub(super) turn: u32,
}

/// Positions that have been solved, with all that can follow them.
pub(super) struct Retrograde<P> {
    numbers: Table<P, u32>,
    verdicts: Vec<Verdict>,
    turns: u32,
    is_flipped: bool,
}

/// The positions that one question adds, numbered after the old ones.
#[derive(Default)]
struct Region {
    /// Each move, as its child and its parent.
    moves: Vec<(u32, u32)>,
    /// How many children of each new position are not yet known to be positive. 0 once settled.
    open: Vec<u32>,
    /// The new ends, and the old positions that are reached, with their values.
    known: Vec<(u32, i64)>,
}

impl<P: Clone + Eq + std::hash::Hash> Retrograde<P> {
    pub(super) fn new(is_flipped: bool) -> Self {
        Self { numbers: Table::default(), verdicts: Vec::new(), turns: 0, is_flipped }
    }

    pub(super) fn solve(
        &mut self,
        game: &dyn Rules<P>,
        limits: &Limits,
        at: &P,
    ) -> Result<Verdict> {
        let old = self.verdicts.len();
        if let Some(&number) = self.numbers.get(&class(game, at)) {
            return Ok(self.verdicts[number as usize]);
        }
        let solved = self
            .explore(game, limits, at)
            .and_then(|region| settle(region, &mut self.verdicts, &mut self.turns, limits));
        if solved.is_err() {
            self.numbers.retain(|_, number| (*number as usize) < old);
            self.verdicts.truncate(old);
        }
        solved.map(|()| self.verdicts[old])
    }

    /// Numbers all that can follow a new position, breadth first.
    fn explore(&mut self, game: &dyn Rules<P>, limits: &Limits, at: &P) -> Result<Region> {
        let (old, meter) = (self.verdicts.len() as u32, Meter::new(limits));
        let (mut region, mut queue) = (Region::default(), VecDeque::from([at.clone()]));
        self.numbers.insert(class(game, at), old);
        while let Some(at) = queue.pop_front() {
            let parent = old + region.open.len() as u32;
            limits.count_stored(1);
            meter.tick()?;
            let moves = meter.options(game, &at, |_, child| {
                let fresh = self.numbers.len() as u32;
                let number = *self.numbers.entry(class(game, &child)).or_insert(fresh);
                if number == fresh {
                    queue.push_back(child);
                } else if number < old {
                    region.known.push((number, self.verdicts[number as usize].value));
                }
                region.moves.push((number, parent));
                Result::<()>::Ok(())
            })?;
            game.check_fault()?;
            region.open.push(moves as u32);
            if moves == 0 {
                let score = game.score(&at).get();
                region.known.push((parent, if self.is_flipped { -score } else { score }));
            }
            if region.moves.len().max(self.numbers.len()) as u64 > MAX_BRANCHES {
                let cause = format!(
                    "the game has a cycle and over {MAX_BRANCHES} moves in all, which is the limit"
                );
                return Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"));
            }
        }
        Ok(region)
    }
}

fn class<P: Clone>(game: &dyn Rules<P>, at: &P) -> Class<P> {
    Class::by(at, |key| game.canonical(at, key))
}

/// Appends the verdicts of a region's positions.
fn settle(
    region: Region,
    verdicts: &mut Vec<Verdict>,
    turns: &mut u32,
    limits: &Limits,
) -> Result<()> {
    let Region { mut moves, mut open, mut known } = region;
    let old = verdicts.len();
    verdicts.resize(old + open.len(), Verdict::default());
    moves.sort_unstable();
    known.sort_unstable_by_key(|&(number, value)| (Reverse(value.abs()), number));
    known.dedup();
    for alike in known.chunk_by(|a, b| a.1.abs() == b.1.abs()).filter(|alike| alike[0].1 != 0) {
        let mut queue = VecDeque::from_iter(alike.iter().copied());
        while let Some((child, value)) = queue.pop_front() {
            if child as usize >= old {
                *turns += 1;
                limits.watchdog.poll((*turns).into())?;
                verdicts[child as usize] = Verdict { value, turn: *turns };
            }
            let into_child = &moves[moves.partition_point(|&(to, _)| to < child)..];
            for &(_, parent) in into_child.iter().take_while(|&&(to, _)| to == child) {
                let open = &mut open[parent as usize - old];
                if *open > 0 {
                    *open = if value < 0 { 0 } else { *open - 1 };
                    queue.extend((*open == 0).then_some((parent, -value)));
                }
            }
        }
    }
    Ok(())
}
