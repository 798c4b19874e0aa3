//! A user's game that numbers its positions, rightly and wrongly.

use std::time::Duration;

use strategic::{Error, ErrorKind, Game, Score, Solver, SolverBuilder};

/// One heap, of which a move takes from 1 to `reach`.
#[derive(Clone, Copy)]
struct Heap {
    size: usize,
    reach: usize,
    dense_size: usize,
    end: Score,
    /// Whether a move leaves the heap as it was.
    stuck: bool,
}

fn heap(size: usize, reach: usize) -> Heap {
    Heap { size, reach, dense_size: size + 1, end: Score::LOSS, stuck: false }
}

impl Game for Heap {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.size
    }

    fn moves(&self, &left: &usize) -> impl Iterator<Item = usize> {
        1..left.min(self.reach) + 1
    }

    fn play(&self, &left: &usize, taken: &usize) -> usize {
        if self.stuck { left } else { left - taken }
    }

    fn score(&self, _: &usize) -> Score {
        self.end
    }

    fn impartial(&self) -> bool {
        true
    }

    fn dense_size(&self) -> Option<usize> {
        Some(self.dense_size)
    }

    fn dense_index(&self, &left: &usize) -> usize {
        self.size - left
    }
}

#[track_caller]
fn assert_refused(error: Option<Error>, kind: ErrorKind, cause: &str) {
    let error = error.unwrap();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

/// Bachet's game: the nimber is the size modulo one more than the reach.
#[test]
fn large_nimbers_and_long_plays_are_right() {
    let around_256 = (254..260).flat_map(|size| [(size, 300), (2 * size, size)]);
    for (size, reach) in around_256.chain([(0, 1), (1500, 700), (200_000, 2)]) {
        let found = Solver::new(&heap(size, reach)).solve().unwrap().nimber();
        assert_eq!(found, Some((size % (reach + 1)) as u64), "{size}, {reach}");
    }
}

#[test]
fn broken_laws_are_errors() {
    for (game, cause) in [
        (Heap { dense_size: 5, ..heap(5, 2) }, "gives 5, which is not below the `dense_size` of 5"),
        (Heap { dense_size: 0, ..heap(5, 2) }, "gives 0, which is not below"),
        (Heap { end: Score::WIN, ..heap(5, 2) }, "an end that is not a loss"),
        (Heap { stuck: true, ..heap(5, 2) }, "leads back to itself"),
    ] {
        assert_refused(Solver::new(&game).solve().err(), ErrorKind::Input, cause);
    }
}

#[test]
fn limits_stop_the_pass() {
    for (game, cause) in [
        (Heap { dense_size: usize::MAX, ..heap(5, 2) }, "no memory"),
        (heap(3_000_000, 3_000_000), "a position has over"),
    ] {
        assert_refused(Solver::new(&game).solve().err(), ErrorKind::Limit, cause);
    }
    let endless = heap(1_000_000, 1_000_000);
    let solver = SolverBuilder::new().timeout(Duration::from_millis(20)).build(&endless);
    assert_refused(solver.solve().err(), ErrorKind::Limit, "time limit");
}
