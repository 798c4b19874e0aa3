use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;

use strategic_core::game::{Same, rules_of};
use strategic_core::{Game, Key, Watchdog};

use super::{KnownFacts, NimberSearch};
use crate::limits::Limits;
use crate::oracle::NimberOracle;
use strategic_core::system::MemoryLimit;

/// Nim with a byte for each heap, and no hook but perhaps a key.
struct Nim {
    is_keyed: bool,
}

impl Game for Nim {
    type Position = [u8; 4];
    type Move = u16;

    fn start(&self) -> [u8; 4] {
        [0; 4]
    }

    fn moves(&self, at: &[u8; 4]) -> impl Iterator<Item = u16> {
        (0..)
            .zip(at)
            .flat_map(|(heap, &size)| (0..size).map(move |size| u16::from_be_bytes([heap, size])))
    }

    fn play(&self, at: &[u8; 4], mv: &u16) -> [u8; 4] {
        let ([heap, size], mut next) = (mv.to_be_bytes(), *at);
        next[usize::from(heap)] = size;
        next
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &[u8; 4], key: &mut Key) -> bool {
        key.push(u32::from_be_bytes(*at).into());
        self.is_keyed
    }
}

fn limits(threads: usize) -> Limits {
    Limits::new(Watchdog::default(), NonZero::new(threads))
}

#[test]
fn nimbers_are_boutons_with_and_without_keys_on_any_number_of_threads() {
    // Large enough to start threads, to grow the tables, and to pass the values that a mask holds.
    for heaps in [[13, 15, 11, 7], [40, 37, 5, 0], [70, 33, 0, 1], [130, 90, 0, 0]] {
        for (is_keyed, threads) in [(false, 1), (false, 2), (true, 1), (true, 2), (true, 5)] {
            let (game, nim_sum) = (Nim { is_keyed }, heaps.iter().fold(0, |sum, size| sum ^ size));
            let search =
                NimberSearch::new(rules_of(&game, Same), Default::default(), &limits(threads));
            assert!(!search.has(&heaps, u64::from(nim_sum) + 1).unwrap());
            assert_eq!(search.nimber(&heaps).unwrap(), u64::from(nim_sum));
            let best = search.move_to(&heaps, 0).unwrap().unwrap();
            assert_eq!(game.play(&heaps, best.get()).iter().fold(0, |sum, size| sum ^ size), 0);
        }
    }
}

#[test]
fn a_table_that_forgets_gives_the_same_nimber_or_gives_up() {
    for threads in [1, 2] {
        let solve = |heaps, memory| {
            let limits = Limits { memory, ..limits(threads) };
            let nimber = NimberSearch::new(
                rules_of(Nim { is_keyed: true }, Same),
                Default::default(),
                &limits,
            )
            .nimber(&heaps);
            nimber.map(|nimber| (nimber, limits.stored.load(Relaxed)))
        };
        let [ample, cramped] = [MemoryLimit::default(), MemoryLimit::new(0)]
            .map(|memory| solve([16, 15, 17, 15], memory).unwrap());
        assert_eq!([ample.0, cramped.0], [1; 2]);
        assert!(cramped.1 > ample.1, "{ample:?} and {cramped:?}");
        if threads == 2 {
            assert!(
                solve([25; 4], MemoryLimit::new(0)).unwrap_err().cause().contains("memory limit")
            );
        }
    }
}

#[test]
fn what_is_known_is_not_searched() {
    let (game, heaps, limits) = (Nim { is_keyed: true }, [9, 9, 9, 3], limits(1));
    let (mut key, mut facts) = (Key::new(), KnownFacts::default());
    game.canonical(&heaps, &mut key);
    facts.add(&key, 10, true);
    let search =
        NimberSearch::new(rules_of(&game, Same), Default::default(), &limits).knowing(Some(&facts));
    assert_eq!((search.nimber(&heaps).unwrap(), limits.stored.load(Relaxed)), (10, 0));
}
