//! Games that igs does not ship, written for its library as a user of it would.
//!
//! `igs-peer METHOD grid ROWS COLUMNS` or `igs-peer METHOD nim` prints the nimber.

use igs::dbs::{NimbersProvider, NimbersStorer};
use igs::game::{DecomposableGame, Game, SimpleGame};
use igs::moves::DifficultEvaluator;
use igs::solver::dedicated::{SolverForDecomposableGame, SolverForSimpleGame};
use igs::solver::{self, Solver};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Table<P>(FxHashMap<P, u8>);

impl<P: Eq + std::hash::Hash> NimbersProvider<P> for Table<P> {
    fn get_nimber(&self, position: &P) -> Option<u8> {
        self.0.get(position).copied()
    }
}

impl<P: Eq + std::hash::Hash> NimbersStorer<P> for Table<P> {
    fn store_nimber(&mut self, position: P, nimber: u8) {
        self.0.insert(position, nimber);
    }
}

/// Node Kayles on a grid, on `u128` vertex sets.
struct Grid {
    closed: Vec<u128>,
    central_first: Vec<usize>,
}

impl Grid {
    fn new(rows: usize, columns: usize) -> Self {
        let vertices = 0..rows * columns;
        let distance = |u: usize, v: usize| {
            (u / columns).abs_diff(v / columns) + (u % columns).abs_diff(v % columns)
        };
        let closed = |v| vertices.clone().filter(|&u| distance(u, v) <= 1).map(|u| 1 << u).sum();
        let mut central_first: Vec<usize> = vertices.clone().collect();
        central_first.sort_by_key(|&v| {
            (2 * (v / columns)).abs_diff(rows - 1) + (2 * (v % columns)).abs_diff(columns - 1)
        });
        Self { closed: vertices.clone().map(closed).collect(), central_first }
    }
}

struct Moves<'g>(&'g Grid, u128, std::slice::Iter<'g, usize>);

impl Iterator for Moves<'_> {
    type Item = u128;

    fn next(&mut self) -> Option<u128> {
        self.2.find(|&&v| self.1 >> v & 1 == 1).map(|&v| self.1 & !self.0.closed[v])
    }
}

struct Components<'g>(&'g Grid, u128);

impl Iterator for Components<'_> {
    type Item = u128;

    fn next(&mut self) -> Option<u128> {
        let before = self.1;
        let mut frontier = before & before.wrapping_neg();
        self.1 ^= frontier;
        while frontier != 0 {
            let reached = self.0.closed[frontier.trailing_zeros() as usize] & self.1;
            self.1 ^= reached;
            frontier = frontier & (frontier - 1) | reached;
        }
        (before != 0).then_some(before ^ self.1)
    }
}

impl Game for Grid {
    type Position = u128;
    type NimberSet = u128;

    fn moves_count(&self, position: &u128) -> u16 {
        position.count_ones() as u16
    }

    fn initial_position(&self) -> u128 {
        u128::MAX >> (128 - self.closed.len())
    }
}

impl DecomposableGame for Grid {
    type DecomposablePosition = u128;
    type Successors<'s> = Moves<'s>;
    type HeuristicallyOrderedSuccessors<'s> = Moves<'s>;
    type Components<'s> = Components<'s>;

    fn successors(&self, position: &u128) -> Moves<'_> {
        Moves(self, *position, self.central_first.iter())
    }

    fn successors_in_heuristic_ordered(&self, position: &u128) -> Moves<'_> {
        self.successors(position)
    }

    fn decompose(&self, position: &u128) -> Components<'_> {
        Components(self, *position)
    }

    fn solver_with_stats<'s, S: 's + igs::stats::StatsCollector>(
        &'s self,
        _: S,
    ) -> Box<dyn SolverForDecomposableGame<Game = Self, StatsCollector = S> + 's> {
        unreachable!("`main` chooses the method")
    }
}

struct SmallFirst;

impl DifficultEvaluator for SmallFirst {
    type Game = Grid;
    type PositionDifficult = u32;

    fn difficult_of(&self, _: &Grid, position: &u128) -> u32 {
        position.count_ones()
    }
}

/// Five heaps of 15, four bits each.
struct Nim;

struct Takes {
    position: u64,
    shift: u32,
    size: u64,
}

impl Iterator for Takes {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        while self.size == self.position >> self.shift & 15 {
            if self.shift == 16 {
                return None;
            }
            (self.shift, self.size) = (self.shift + 4, 0);
        }
        self.size += 1;
        Some(self.position & !(15 << self.shift) | (self.size - 1) << self.shift)
    }
}

impl Game for Nim {
    type Position = u64;
    type NimberSet = u128;

    fn moves_count(&self, position: &u64) -> u16 {
        (0..5).map(|heap| (position >> (4 * heap) & 15) as u16).sum()
    }

    fn initial_position(&self) -> u64 {
        0xF_FFFF
    }
}

impl SimpleGame for Nim {
    type Successors<'s> = Takes;
    type HeuristicallyOrderedSuccessors<'s> = Takes;

    fn successors(&self, position: &u64) -> Takes {
        Takes { position: *position, shift: 0, size: 0 }
    }

    fn successors_in_heuristic_ordered(&self, position: &u64) -> Takes {
        self.successors(position)
    }

    fn solver_with_stats<'s, S: 's + igs::stats::StatsCollector>(
        &'s self,
        _: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        unreachable!("`main` chooses the method")
    }
}

fn grid(method: &str, game: &Grid) -> u8 {
    use solver::{br::BRDecomposableGameSolver, lvb::LVBDecomposableGameSolver};
    let mut solver = Solver::new(game, Table::default(), (), SmallFirst, ());
    match method {
        "lvb" => solver.nimber_of_initial_lvb(),
        _ => solver.nimber_of_initial_br_aspset(),
    }
}

fn nim(method: &str) -> u8 {
    use solver::{br::BRSimpleGameSolver, def::DefSimpleGameSolver, lvb::LVBSimpleGameSolver};
    let mut solver = Solver::new(&Nim, Table::default(), (), (), ());
    match method {
        "def" => solver.nimber_of_initial_def(),
        "lvb" => solver.nimber_of_initial_lvb(),
        _ => solver.nimber_of_initial_br_aspset(),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let nimber = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [method, "grid", rows, columns] => {
            grid(method, &Grid::new(rows.parse()?, columns.parse()?))
        }
        [method, "nim"] => nim(method),
        _ => return Err("usage: igs-peer METHOD (grid ROWS COLUMNS | nim)".into()),
    };
    println!("nimber {nimber}");
    Ok(())
}
