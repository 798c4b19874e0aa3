use std::num::NonZero;

use itertools::iproduct;
use strategic_core::game::{Same, rules_of};
use strategic_core::{Cancel, Game, Score, Watchdog};

use super::{Array, Dense, Direction, Entry};
use crate::Limits;

/// Two heaps, from either of which a move takes from 1 to `reach`.
#[derive(Clone, Default)]
struct TwoHeaps {
    start: [usize; 2],
    reach: usize,
    takes_most_first: bool,
    /// A position whose moves leave it as it is.
    stuck: Option<[usize; 2]>,
    /// A position at which the search is cancelled.
    trap: Option<([usize; 2], Cancel)>,
}

impl Game for TwoHeaps {
    type Position = [usize; 2];
    /// Twice the number taken, plus the heap.
    type Move = usize;

    fn start(&self) -> [usize; 2] {
        self.start
    }

    fn moves(&self, at: &[usize; 2]) -> impl Iterator<Item = usize> {
        self.trap.iter().filter(|(trap, _)| trap == at).for_each(|(_, cancel)| cancel.cancel());
        (0..2).flat_map(move |heap| {
            let most = at[heap].min(self.reach);
            (0..most).map(move |i| 2 * if self.takes_most_first { most - i } else { i + 1 } + heap)
        })
    }

    fn play(&self, at: &[usize; 2], mv: &usize) -> [usize; 2] {
        let mut next = *at;
        next[mv % 2] -= if self.stuck == Some(*at) { 0 } else { mv / 2 };
        next
    }

    fn score(&self, _: &[usize; 2]) -> Score {
        Score::LOSS
    }

    fn impartial(&self) -> bool {
        true
    }

    fn dense_size(&self) -> Option<usize> {
        Some(self.dense_index(&self.start) + 1)
    }

    fn dense_index(&self, at: &[usize; 2]) -> usize {
        at[0] * (self.start[1] + 1) + at[1]
    }
}

fn two_heaps(start: [usize; 2], reach: usize, takes_most_first: bool) -> TwoHeaps {
    TwoHeaps { start, reach, takes_most_first, ..TwoHeaps::default() }
}

fn limits(threads: usize) -> Limits {
    Limits::new(Watchdog::default(), NonZero::new(threads))
}

fn solve(game: &TwoHeaps, limits: &Limits) -> (Dense, strategic_core::Result<u64>) {
    let dense = Dense::new(game.dense_size().unwrap(), limits);
    let nimber = dense.nimber(&*rules_of(game, Same), limits, &game.start);
    (dense, nimber)
}

/// Compares each entry with the sum of two of Bachet's games, and counts those that are unknown.
fn check_entries(game: &TwoHeaps, dense: &Dense) -> usize {
    let (array, mut unknown) = (dense.array.lock().unwrap(), 0);
    for (a, b) in iproduct!(0..=game.start[0], 0..=game.start[1]) {
        match array.as_ref().unwrap().read(game.dense_index(&[a, b])).unwrap() {
            Entry::Nimber(nimber) => {
                assert_eq!(nimber as usize, (a % (game.reach + 1)) ^ (b % (game.reach + 1)));
            }
            Entry::Unknown => unknown += 1,
            Entry::Claimed => panic!("{a},{b} is still claimed"),
        }
    }
    unknown
}

#[test]
fn every_entry_is_right_on_any_number_of_threads_and_in_either_direction() {
    // Wide with large nimbers, deeper than the stack, and one long chain.
    let games = [([300, 40], 300), ([5000, 30], 2), ([150_000, 0], 3)];
    for ((start, reach), takes_most_first, threads) in iproduct!(games, [false, true], [1, 2, 5]) {
        let game = two_heaps(start, reach, takes_most_first);
        let (dense, nimber) = solve(&game, &limits(threads));
        assert_eq!(nimber.unwrap() as usize, (start[0] % (reach + 1)) ^ (start[1] % (reach + 1)));
        assert_eq!(check_entries(&game, &dense), 0);
        let is_backward = dense.direction.get() == Some(&Direction::Backward);
        assert_eq!(is_backward, threads > 1 && reach == 300 && !takes_most_first);
    }
}

#[test]
fn a_cycle_is_found_after_the_helpers_have_started() {
    for (takes_most_first, threads) in iproduct!([false, true], [1, 3]) {
        let game = two_heaps([150, 100], 150, takes_most_first);
        let game = TwoHeaps { stuck: Some([140, 90]), ..game };
        let error = solve(&game, &limits(threads)).1.unwrap_err();
        assert!(crate::limits::is_cycle(&error), "{error}");
    }
}

#[test]
fn a_cancelled_pass_leaves_no_claim_and_the_next_repeats_nothing() {
    let (game, cancel) = (two_heaps([200, 200], 200, true), Cancel::new());
    let trapped = TwoHeaps { trap: Some(([100, 100], cancel.clone())), ..game.clone() };
    let watchdog = Watchdog::new(None, Some(cancel), None);
    let (dense, nimber) = solve(&trapped, &Limits { watchdog, ..limits(3) });
    assert!(nimber.unwrap_err().cause().contains("interrupted"));
    let unknown = check_entries(&game, &dense);
    assert!(0 < unknown && unknown < 201 * 201, "{unknown}");

    let limits = limits(1);
    assert_eq!(dense.nimber(&*rules_of(&game, Same), &limits, &game.start).unwrap(), 0);
    assert_eq!((check_entries(&game, &dense), limits.stored()), (0, unknown as u64));
}

#[test]
fn an_oversize_nimber_is_not_taken_for_a_claim() {
    let array = Array::new(4, None).unwrap();
    assert!(array.claim(3) && !array.claim(3));
    for (index, nimber) in [65_533, 65_534, 2_000_000].into_iter().enumerate() {
        assert!(array.write(index, nimber).unwrap() && !array.write(index, nimber).unwrap());
        assert!(!array.claim(index));
        array.release(index);
        assert!(matches!(array.read(index), Ok(Entry::Nimber(read)) if read == nimber));
    }
    assert!(matches!(array.read(3), Ok(Entry::Claimed)));
    array.release(3);
    assert!(matches!(array.read(3), Ok(Entry::Unknown)));
}
