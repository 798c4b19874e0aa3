//! Values of games with cycles, by working back from their ends. Endless play is worth 0.
//!
//! The ends are taken by falling magnitude. A position is settled at +m by its first child that is
//! settled at −m, and at −m by its last child, if all are positive and that one is +m. Nothing
//! smaller has been seen by then, so these are the values, and what is never settled is a draw.
//! Following the child that settled a position leads to an end, since that child was settled first.
//!
//! A move with points lies on no cycle. So the strongly connected components are settled one by one,
//! and a move out of a component counts as a move to an end.

use std::cmp::Reverse;
use std::collections::VecDeque;

use strategic_core::game::{Position, Rules, named_cycle, plus_points};
use strategic_core::limits::cycle_with_points;
use strategic_core::{Error, Result, Score};

use super::region::{Components, Region};
use crate::Limits;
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
    solved: Solved,
    is_flipped: bool,
}

#[derive(Default)]
struct Solved {
    verdicts: Vec<Verdict>,
    turns: u32,
}

impl<P: Position> Retrograde<P> {
    pub(super) fn new(is_flipped: bool) -> Self {
        Self { numbers: Table::default(), solved: Solved::default(), is_flipped }
    }

    pub(super) fn look_up(&self, game: &dyn Rules<P>, at: &P) -> Option<Verdict> {
        let number = (!self.numbers.is_empty()).then(|| self.numbers.get(&class(game, at)))??;
        Some(self.solved.verdicts[*number as usize])
    }

    /// Solves a position that is not solved yet, unless over `most` moves can follow it.
    pub(super) fn solve(
        &mut self,
        game: &dyn Rules<P>,
        limits: &Limits,
        at: &P,
        most: u64,
    ) -> Result<Option<Verdict>> {
        let (old, meter) = (self.numbers.len(), Meter::new(limits));
        let is_solved =
            self.explore(game, limits, &meter, at, most).and_then(|(region, is_whole)| {
                let components = region.components(&meter)?;
                if let Some(moves) = region.cycle_with_points(&components) {
                    return Err(self.refusal(game, at, &region, moves));
                }
                if is_whole {
                    self.solved.settle(&region, &components, &meter)?;
                }
                Ok(is_whole)
            });
        if is_solved != Ok(true) {
            self.numbers.retain(|_, number| (*number as usize) < old);
            self.numbers.shrink_to_fit();
            self.solved.verdicts.truncate(old);
        }
        Ok(is_solved?.then(|| self.solved.verdicts[old]))
    }

    /// Numbers what can follow a new position, breadth first, and says whether that is all of it. Each
    /// end gets its score as its value.
    fn explore(
        &mut self,
        game: &dyn Rules<P>,
        limits: &Limits,
        meter: &Meter,
        at: &P,
        most: u64,
    ) -> Result<(Region, bool)> {
        let (old, sign) = (self.numbers.len() as u32, if self.is_flipped { -1 } else { 1 });
        let (mut region, mut queue) = (Region::new(old), VecDeque::from([at.clone()]));
        self.numbers.insert(class(game, at), old);
        while let Some(at) = queue.pop_front() {
            limits.count_stored(1);
            meter.tick()?;
            let moves = meter.options(game, &at, |_, child, points| {
                if region.targets.len() as u64 >= most {
                    return Err(Stop::Enough);
                }
                let fresh = self.numbers.len() as u32;
                let number = *self.numbers.entry(class(game, &child)).or_insert(fresh);
                queue.extend((number == fresh).then_some(child));
                region.add_move(number, sign * points.get());
                Ok(())
            });
            game.check_fault()?;
            let value = match moves {
                Ok(0) => sign * game.score(&at).get(),
                Ok(_) => 0,
                Err(Stop::Enough) => return Ok((region, false)),
                Err(Stop::Failed(error)) => return Err(error),
            };
            self.solved.verdicts.push(Verdict { value, turn: 0 });
            region.end_position();
        }
        Ok((region, true))
    }

    /// The error that names a cycle. A move is found again by its points and the class that it leads
    /// to, since another position of the same class may have its moves in another order.
    #[cold]
    fn refusal(
        &self,
        game: &dyn Rules<P>,
        start: &P,
        region: &Region,
        [lead, round]: [Vec<usize>; 2],
    ) -> Error {
        let mut at = start.clone();
        let steps = lead.iter().chain(&round).map_while(|&mv| {
            let found = game.try_options(&at, |rank, child, points| {
                let points = if self.is_flipped { -points } else { points };
                let is_it = points.get() == region.points(mv)
                    && self.numbers.get(&class(game, &child)) == Some(&region.targets[mv]);
                if is_it { Err((rank, child)) } else { Ok(()) }
            });
            let ((rank, child), mut label) = (found.err()?, String::new());
            game.spell(&at, rank, &mut label);
            Some((game.show(&std::mem::replace(&mut at, child)), label))
        });
        named_cycle(cycle_with_points(), &mut steps.skip(lead.len()))
    }
}

/// Why the listing of a position's moves has stopped.
enum Stop {
    Enough,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn class<P: Clone>(game: &dyn Rules<P>, at: &P) -> Class<P> {
    Class::by(at, |key| game.canonical(at, key))
}

impl Solved {
    /// Gives each of a region's positions its verdict.
    fn settle(&mut self, region: &Region, components: &Components, meter: &Meter) -> Result<()> {
        let Self { verdicts, turns } = self;
        let positions = region.positions();
        // How many children of each position are not yet known to be positive. 0 once it is settled.
        let mut open = Vec::from_iter(positions.clone().map(|it| region.moves(it).len() as u32));
        // Each move, as its child and its parent. Then the children whose values are known.
        let (mut moves, mut known, mut queue) = (Vec::new(), Vec::new(), VecDeque::new());
        for members in components.members.chunk_by(|&a, &b| components.of(a) == components.of(b)) {
            let is_inside = |position| components.of(position) == components.of(members[0]);
            moves.clear();
            known.clear();
            for &parent in members {
                meter.tick()?;
                if region.moves(parent).is_empty() {
                    known.push((parent, verdicts[parent as usize].value));
                }
                for mv in region.moves(parent) {
                    let (target, points) = (region.targets[mv], Score::new(region.points(mv)));
                    // A move with points gets a child of its own, which is worth that much less.
                    let child =
                        if points == Score::DRAW { target } else { positions.end + mv as u32 };
                    if !is_inside(target) {
                        let value = Score::new(verdicts[target as usize].value);
                        known.push((child, plus_points(value, -points)?.get()));
                    }
                    moves.push((child, parent));
                }
            }
            moves.sort_unstable();
            known.sort_unstable_by_key(|&(number, value)| (Reverse(value.abs()), number));
            known.dedup();
            for alike in known.chunk_by(|a, b| a.1.abs() == b.1.abs()).filter(|it| it[0].1 != 0) {
                queue.extend(alike.iter().copied());
                while let Some((child, value)) = queue.pop_front() {
                    meter.tick()?;
                    if is_inside(child) {
                        *turns += 1;
                        verdicts[child as usize] = Verdict { value, turn: *turns };
                    }
                    let into_child = &moves[moves.partition_point(|&(to, _)| to < child)..];
                    for &(_, parent) in into_child.iter().take_while(|&&(to, _)| to == child) {
                        let open = &mut open[(parent - positions.start) as usize];
                        if *open > 0 {
                            *open = if value < 0 { 0 } else { *open - 1 };
                            queue.extend((*open == 0).then_some((parent, -value)));
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
