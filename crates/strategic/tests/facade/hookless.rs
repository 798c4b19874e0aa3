//! Games with only the required methods, large enough for the search to order their moves itself.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use strategic::{Form, Game, Outcome, Solver, SolverBuilder, verify};

#[path = "../../examples/hookless_games/games.rs"]
mod games;

use games::{Clobber, Domineering, Hex, InARow};

#[track_caller]
fn has_outcome(game: &impl Game, outcome: Outcome) {
    for threads in [1, 2] {
        let solver = SolverBuilder::new().threads(threads).build(game);
        let solution = solver.solve().unwrap();
        assert_eq!(solution.outcome(), outcome);
        let reached = game.play(&game.start(), solution.best_move().unwrap());
        assert_eq!(Solver::new(game).solve_outcome_at(&reached).unwrap().outcome(), -outcome);
    }
}

/// Tromp's table for Connect Four; Breuker, Uiterwijk and van den Herik's for Domineering; and in Hex, the
/// player whose edges are nearer wins.
#[test]
fn the_outcomes_are_the_published_ones() {
    has_outcome(&InARow::new(4, 5, true), Outcome::Draw);
    has_outcome(&Domineering(5, 5), Outcome::Loss);
    has_outcome(&Hex::new(3, 4), Outcome::Win);
    has_outcome(&Hex::new(4, 3), Outcome::Loss);
}

#[test]
fn a_graph_proof_verifies() {
    let game = Clobber(3, 5);
    let proof = Solver::new(&game).prover().form(Form::Graph).proof().unwrap();
    has_outcome(&game, verify(&game, &proof).unwrap().outcome());
}

/// Counts the moves that are made.
struct Counted<G>(G, AtomicU64);

impl<G: Game> Game for Counted<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn start(&self) -> G::Position {
        self.0.start()
    }
    fn moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(at)
    }
    fn play(&self, at: &G::Position, mv: &G::Move) -> G::Position {
        self.1.fetch_add(1, Relaxed);
        self.0.play(at, mv)
    }
}

#[test]
fn a_game_whose_positions_are_integers_resumes_from_a_checkpoint() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [cold, resumed] = [(); 2].map(|()| {
        let game = Counted(Domineering(5, 5), AtomicU64::new(0));
        let solution = SolverBuilder::new().threads(1).checkpoint(&file).build(&game).solve();
        assert_eq!(solution.unwrap().outcome(), Outcome::Loss);
        game.1.into_inner()
    });
    // On a slow disk the last of the work is not worth another save, so some of it may be done again.
    assert!(cold > 2 * resumed, "{cold} and {resumed}");
}

/// Nim on a position whose hash leaves out all but one heap.
#[derive(Clone, PartialEq, Eq)]
struct Heaps([u8; 3]);

impl Hash for Heaps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0[0].hash(state);
    }
}

impl Game for Heaps {
    type Position = Self;
    type Move = u16;

    fn start(&self) -> Self {
        self.clone()
    }
    fn moves(&self, at: &Self) -> impl Iterator<Item = u16> {
        (0..)
            .zip(at.0)
            .flat_map(|(heap, size)| (0..size).map(move |to| u16::from_be_bytes([heap, to])))
    }
    fn play(&self, at: &Self, mv: &u16) -> Self {
        let ([heap, to], mut next) = (mv.to_be_bytes(), at.clone());
        next.0[usize::from(heap)] = to;
        next
    }
    fn impartial(&self) -> bool {
        true
    }
}

#[test]
fn a_lossy_hash_changes_no_answer() {
    assert_eq!(Solver::new(&Heaps([40, 9, 12])).solve().unwrap().nimber(), Some(40 ^ 9 ^ 12));
    assert_eq!(
        Solver::new(&Heaps([29, 12, 17]).misere()).solve().unwrap().outcome(),
        Outcome::Loss
    );
}

/// The first move wins by a long way round. The second leaves fewer replies, and never ends.
struct Trap;

impl Game for Trap {
    type Position = (u64, Heaps);
    type Move = u16;

    fn start(&self) -> Self::Position {
        (0, Heaps([29, 12, 17]))
    }
    fn moves(&self, (steps, heaps): &Self::Position) -> impl Iterator<Item = u16> {
        let count = [2, 0, 1][(*steps).min(2) as usize];
        heaps.moves(heaps).filter(move |_| count == 0).chain(0..count)
    }
    fn play(&self, (steps, heaps): &Self::Position, &mv: &u16) -> Self::Position {
        match steps {
            1 => (1, heaps.play(heaps, &mv)),
            _ => (steps + 1 + u64::from(mv), heaps.clone()),
        }
    }
}

#[test]
fn a_game_that_its_own_order_solves_is_not_lost_to_an_endless_line() {
    assert_eq!(Solver::new(&Trap).solve_outcome().unwrap().outcome(), Outcome::Win);
}
