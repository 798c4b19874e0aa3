//! The moves of the positions that one retrograde analysis adds, and which of them lie on cycles.

use std::collections::VecDeque;
use std::ops::Range;

use strategic_core::Result;

use crate::meter::Meter;

const UNSEEN: u32 = u32::MAX;

/// Positions with consecutive numbers, and their moves, which are numbered too. A move may lead to a
/// position outside.
pub(super) struct Region {
    first: u32,
    /// The number of each position's first move, and then the number of moves.
    starts: Vec<u32>,
    pub(super) targets: Vec<u32>,
    /// Those of the moves up to the last that has any.
    points: Vec<i64>,
}

/// The positions by strongly connected component. A move leads to the same one or to an earlier one.
pub(super) struct Components {
    pub(super) members: Vec<u32>,
    first: u32,
    numbers: Vec<u32>,
}

impl Components {
    /// `None` outside the region.
    pub(super) fn of(&self, position: u32) -> Option<u32> {
        self.numbers.get(position.checked_sub(self.first)? as usize).copied()
    }
}

impl Region {
    pub(super) fn new(first: u32) -> Self {
        Self { first, starts: vec![0], targets: Vec::new(), points: Vec::new() }
    }

    /// Adds a move to the next position.
    pub(super) fn add_move(&mut self, target: u32, points: i64) {
        if points != 0 {
            self.points.resize(self.targets.len(), 0);
            self.points.push(points);
        }
        self.targets.push(target);
    }

    pub(super) fn end_position(&mut self) {
        self.starts.push(self.targets.len() as u32);
    }

    pub(super) fn positions(&self) -> Range<u32> {
        self.first..self.first + self.starts.len() as u32 - 1
    }

    pub(super) fn moves(&self, position: u32) -> Range<usize> {
        let place = (position - self.first) as usize;
        self.starts[place] as usize..self.starts[place + 1] as usize
    }

    pub(super) fn points(&self, mv: usize) -> i64 {
        self.points.get(mv).copied().unwrap_or(0)
    }

    /// By Tarjan's algorithm, from the first position, which leads to all. Without points they are all
    /// put in one, which lets the analysis find the quickest win.
    pub(super) fn components(&self, meter: &Meter) -> Result<Components> {
        let (first, size) = (self.first, self.positions().len());
        if self.points.is_empty() || size == 0 {
            return Ok(Components {
                members: self.positions().collect(),
                first,
                numbers: vec![0; size],
            });
        }
        let mut all = Components { members: Vec::new(), first, numbers: vec![UNSEEN; size] };
        // The positions of unfinished components, and each one's place among those.
        let (mut open, mut places) = (vec![first], vec![UNSEEN; size]);
        places[0] = 0;
        // For each position on the path: its moves to come, its place, and the first that it leads to.
        let mut path = vec![(self.moves(first), 0, 0)];
        while let Some((moves, place, lowest)) = path.last_mut() {
            meter.tick()?;
            if let Some(mv) = moves.next() {
                let target = self.targets[mv];
                if all.of(target) == Some(UNSEEN) {
                    let known = &mut places[(target - first) as usize];
                    *lowest = (*known).min(*lowest);
                    if *known == UNSEEN {
                        *known = open.len() as u32;
                        open.push(target);
                        path.push((self.moves(target), *known, *known));
                    }
                }
                continue;
            }
            let (place, lowest, number) = (*place, *lowest, all.members.len() as u32);
            path.pop();
            match path.last_mut().filter(|_| lowest < place) {
                Some((_, _, parents)) => *parents = lowest.min(*parents),
                None => open.drain(place as usize..).for_each(|member| {
                    all.numbers[(member - first) as usize] = number;
                    all.members.push(member);
                }),
            }
        }
        Ok(all)
    }

    /// The moves that lead from the first position to a cycle with points, and the cycle's own.
    pub(super) fn cycle_with_points(&self, components: &Components) -> Option<[Vec<usize>; 2]> {
        let moves = self.positions().flat_map(|from| self.moves(from).map(move |mv| (from, mv)));
        let (from, mv) = moves.take(self.points.len()).find(|&(from, mv)| {
            self.points(mv) != 0 && components.of(from) == components.of(self.targets[mv])
        })?;
        Some([self.path(self.first, from), [vec![mv], self.path(self.targets[mv], from)].concat()])
    }

    /// The moves of a shortest way between two positions, where there is one.
    fn path(&self, from: u32, mut to: u32) -> Vec<usize> {
        let (mut arrivals, mut queue) = (hashbrown::HashMap::new(), VecDeque::from([from]));
        while let Some(position) = queue.pop_front().filter(|&position| position != to) {
            for mv in
                self.moves(position).filter(|&mv| self.positions().contains(&self.targets[mv]))
            {
                arrivals.entry(self.targets[mv]).or_insert_with(|| {
                    queue.push_back(self.targets[mv]);
                    (position, mv)
                });
            }
        }
        let mut path = VecDeque::new();
        while to != from {
            path.push_front(arrivals[&to].1);
            to = arrivals[&to].0;
        }
        path.into()
    }
}
