use std::hash::BuildHasher;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::quality::FixedState;
use strategic_core::game::{Same, rules_of};
use strategic_core::{Game, Key, Score, Watchdog};

use super::ScoreSearch;
use crate::limits::Limits;
use crate::minimax::{Hashed, Memory, minimax, minimax_by_position};
use crate::oracle::ScoreOracle;

/// A random game in layers. Moves lead one or two layers on, so many lines of play meet.
#[derive(Clone, Copy, Debug)]
struct Layers {
    seed: u64,
    depth: u32,
    width: u32,
    /// One position in so many is an early end.
    ends: u64,
    max_score: i64,
    /// How many words a key has, if there are keys.
    key_words: usize,
    /// Whether to give hints, which plain minimax works out.
    has_hints: bool,
    /// The most points for a move.
    points: u64,
}

type Spot = (u32, u32);

impl Layers {
    fn random(&self, at: &Spot, salt: u32) -> u64 {
        FixedState::with_seed(self.seed).hash_one((at, salt))
    }

    fn hinted(&self, at: &Spot) -> Option<(Option<u32>, Score)> {
        let is_hinted =
            self.has_hints && at.0 + 3 >= self.depth && self.random(at, 102).is_multiple_of(2);
        is_hinted.then(|| minimax(self, at).unwrap())
    }
}

impl Game for Layers {
    type Position = Spot;
    type Move = u32;

    fn start(&self) -> Spot {
        (0, 0)
    }

    fn moves(&self, at: &Spot) -> impl Iterator<Item = u32> {
        let is_end =
            at.0 >= self.depth || at.0 > 2 && self.random(at, 100).is_multiple_of(self.ends);
        0..if is_end { 0 } else { [1, 2, 3, 3, 4, 4, 5, 15][self.random(at, 101) as usize % 8] }
    }

    fn play(&self, at: &Spot, &mv: &u32) -> Spot {
        let random = self.random(at, mv);
        (at.0 + 1 + u32::from(random >> 60 == 0), random as u32 % self.width)
    }

    fn score(&self, at: &Spot) -> Score {
        let scale = [self.max_score, 1, self.max_score / 3][self.random(at, 103) as usize % 3];
        Score::new(
            scale.checked_sub_unsigned(self.random(at, 104) % (2 * scale as u64 + 1)).unwrap(),
        )
    }

    fn points(&self, at: &Spot, &mv: &u32) -> Score {
        Score::new((self.random(at, 200 + mv) % (2 * self.points + 1)) as i64 - self.points as i64)
    }

    fn canonical(&self, at: &Spot, key: &mut Key) -> bool {
        key.extend(std::iter::repeat_n(u64::from(at.0) << 58 | u64::from(at.1), self.key_words));
        self.key_words > 0
    }

    fn weight(&self, at: &Spot) -> u32 {
        match (self.has_hints, self.key_words) {
            (true, _) => self.random(at, 105) as u32,
            // These keep the game's order, so that the search is as long on any number of threads.
            (false, 1 | 2) => 1,
            _ => 0,
        }
    }

    fn max_score(&self) -> Option<Score> {
        let points = i64::from(self.depth) * self.points as i64;
        self.has_hints.then(|| Score::new(self.max_score + points))
    }

    fn bounds(&self, at: &Spot) -> Option<RangeInclusive<Score>> {
        let value = self.hinted(at)?.1.get();
        let off = |salt, sign: i64| {
            (value + sign * (self.random(at, salt) % 3) as i64).clamp(-1 << 62, 1 << 62)
        };
        Some(Score::new(off(106, -1))..=Score::new(off(107, 1)))
    }

    fn candidates(&self, at: &Spot) -> impl Iterator<Item = u32> {
        let best = self.hinted(at).and_then(|(best, _)| best);
        self.moves(at).filter(move |&mv| best.is_none_or(|best| mv == best || mv % 2 == 0))
    }
}

fn limits(threads: usize, table_bytes: usize) -> Limits {
    Limits {
        memory: strategic_core::system::MemoryLimit::new(table_bytes),
        ..Limits::new(Watchdog::default(), NonZero::new(threads))
    }
}

/// Holds every kind of question to `truth`, and returns how many positions were stored.
fn check(game: &Layers, limits: &Limits, mut truth: impl FnMut(&Spot) -> Score) -> u64 {
    let (search, start) = (ScoreSearch::new(rules_of(game, Same), false, limits), game.start());
    let value = truth(&start);
    assert_eq!(search.value(&start).unwrap(), value, "{game:?}");
    let best = search.move_reaching(&start, value).unwrap().unwrap();
    let reply = truth(&game.play(&start, best.get()));
    assert_eq!(game.points(&start, best.get()).get() - reply.get(), value.get(), "{game:?}");
    for child in game.moves(&start).take(3).map(|mv| game.play(&start, &mv)) {
        let value = truth(&child);
        for least in [value.get() - 1, value.get(), value.get() + 1, 0] {
            let least = Score::new(least.clamp(-1 << 62, 1 << 62));
            assert_eq!(search.reaches(&child, least).unwrap(), value >= least, "{game:?}");
        }
    }
    limits.stored.load(Relaxed)
}

#[test]
fn small_games_agree_with_plain_minimax_whatever_the_keys_scores_points_hints_and_table() {
    for seed in 0..720 {
        let game = Layers {
            seed,
            depth: 6,
            width: [3, 12, 200][seed as usize % 3],
            ends: 6,
            max_score: [1, 5, 40, 1000, 1 << 62][seed as usize % 5],
            key_words: seed as usize / 3 % 3,
            has_hints: seed % 2 == 0,
            points: if seed % 5 == 4 { 0 } else { [0, 1, 0, 1 << 30][seed as usize / 180] },
        };
        for (threads, table_bytes) in [(1, 1 << 30), (2, 0)] {
            check(&game, &limits(threads, table_bytes), |at| minimax(&game, at).unwrap().1);
        }
    }
}

#[test]
fn large_games_agree_with_minimax_on_threads_and_in_tables_that_grow_or_forget() {
    let kinds =
        [(1, 20, 0), (2, 20, 0), (0, 20, 0), (1, 200, 0), (0, 1 << 40, 0), (0, 5, 2), (3, 5, 1000)];
    for (seed, (key_words, max_score, points)) in (0..).zip(kinds) {
        let game = Layers {
            seed,
            depth: 22,
            width: 40_000,
            ends: 50,
            max_score,
            key_words,
            has_hints: false,
            points,
        };
        let mut memory = Some(Hashed::empty());
        let mut truth = |at: &Spot| {
            let ((_, value), learnt) =
                minimax_by_position(&game, at, memory.take().unwrap()).unwrap();
            memory = Some(learnt);
            value
        };
        for (threads, table_bytes) in [(1, 1 << 30), (2, 1 << 30), (3, 1 << 21)] {
            let stored = check(&game, &limits(threads, table_bytes), &mut truth);
            // Enough to start the threads, and to outgrow the first table of that kind.
            assert!(stored > if matches!(key_words, 1 | 2) { 150_000 } else { 15_000 }, "{stored}");
        }
    }
}
