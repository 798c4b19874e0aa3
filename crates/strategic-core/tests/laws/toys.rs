//! Small games with every hook, and naive solvers that use none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use strategic_core::game::spelling::spell_all;
use strategic_core::{Game, Heap, HeapRules, Heaps, Key, Score};

pub struct Nim(pub Vec<u64>);

pub fn nim(heaps: &[u64]) -> Nim {
    Nim(heaps.to_vec())
}

#[derive(Clone, PartialEq, Eq)]
pub struct Lower(usize, u64);

impl std::fmt::Display for Lower {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "h{}={}", self.0 + 1, self.1)
    }
}

impl Game for Nim {
    type Position = Vec<u64>;
    type Move = Lower;

    fn start(&self) -> Vec<u64> {
        self.0.clone()
    }

    fn moves(&self, at: &Vec<u64>) -> impl Iterator<Item = Lower> {
        (0..at.len()).flat_map(|i| (0..at[i]).map(move |size| Lower(i, size)))
    }

    fn play(&self, at: &Vec<u64>, &Lower(i, size): &Lower) -> Vec<u64> {
        [&at[..i], &[size], &at[i + 1..]].concat()
    }

    fn name(&self) -> String {
        format!("nim:{}", self.0.iter().join(","))
    }

    fn show(&self, at: &Vec<u64>) -> Option<String> {
        Some(at.iter().join(","))
    }

    fn impartial(&self) -> bool {
        true
    }

    /// Of no fixed length, so that keys which are merely joined would collide.
    fn canonical(&self, at: &Vec<u64>, key: &mut Key) -> bool {
        key.extend(at.iter().copied().filter(|&size| size > 0).sorted());
        true
    }

    fn parts(&self, at: &Vec<u64>, parts: &mut Vec<Vec<u64>>) {
        parts.extend(at.iter().filter(|&&size| size > 0).map(|&size| vec![size]));
    }

    fn heaps(&self, at: &Vec<u64>) -> Option<Heaps<'_>> {
        Some(at.iter().map(|&size| Heap::new(HeapRules::Nim, size)).collect())
    }

    fn heap_move(&self, _: &Vec<u64>, heap: usize, leaves: [u64; 2]) -> Option<Lower> {
        Some(Lower(heap, leaves[1]))
    }
}

/// Take one of the amounts from a pile. An amount may be listed twice. Its keys look like Nim's,
/// and its rules fail for good when they are asked about the pile `broken_at`.
pub struct Take {
    pile: u64,
    amounts: &'static [u64],
    broken_at: Option<u64>,
    failed: AtomicBool,
}

pub fn take(amounts: &'static [u64], pile: u64) -> Take {
    Take { pile, amounts, broken_at: None, failed: AtomicBool::new(false) }
}

pub fn broken(pile: u64, at: u64) -> Take {
    Take { broken_at: Some(at), ..take(&[1], pile) }
}

impl Game for Take {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.pile
    }

    fn moves(&self, &at: &u64) -> impl Iterator<Item = u64> {
        let failed = self.failed.fetch_or(self.broken_at == Some(at), Relaxed);
        let failed = failed || self.broken_at == Some(at);
        self.amounts.iter().copied().filter(move |&amount| amount <= at && !failed)
    }

    fn play(&self, at: &u64, amount: &u64) -> u64 {
        at - amount
    }

    fn name(&self) -> String {
        format!("take:{}", self.pile)
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, &at: &u64, key: &mut Key) -> bool {
        key.push(at);
        true
    }

    fn fault(&self) -> Option<String> {
        self.failed.load(Relaxed).then(|| "the script failed".to_owned())
    }
}

/// The first player names one of the labels, and gets its length in points. It has no hooks.
pub struct Pick(pub &'static [&'static str]);

impl Game for Pick {
    type Position = Option<&'static str>;
    type Move = &'static str;

    fn start(&self) -> Self::Position {
        None
    }

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().filter(|_| at.is_none())
    }

    fn play(&self, _: &Self::Position, label: &&'static str) -> Self::Position {
        Some(label)
    }

    fn score(&self, at: &Self::Position) -> Score {
        -Score::new(at.unwrap_or_default().len() as i64)
    }
}

pub fn options<G: Game>(game: &G, at: &G::Position) -> Vec<G::Position> {
    game.moves(at).map(|mv| game.play(at, &mv)).collect()
}

pub fn labels<G: Game>(game: &G) -> Vec<String> {
    spell_all(game.moves(&game.start())).map(|(label, _)| label).collect()
}

pub fn positions<G: Game>(game: &G) -> Vec<G::Position> {
    let mut found = vec![game.start()];
    let mut done = 0;
    while let Some(at) = found.get(done) {
        found = [found.clone(), options(game, at)].concat().into_iter().unique().collect();
        done += 1;
    }
    found
}

pub fn value<G: Game>(game: &G, at: &G::Position) -> Score {
    let best = options(game, at).iter().map(|next| -value(game, next)).max();
    best.unwrap_or_else(|| game.score(at))
}

pub fn nimber<G: Game>(game: &G, at: &G::Position) -> u64 {
    let reached = options(game, at).iter().map(|next| nimber(game, next)).collect_vec();
    (0..).find(|n| !reached.contains(n)).unwrap()
}

/// Equal for two positions just if their game trees are isomorphic, scores included.
pub fn tree_form<G: Game>(game: &G, at: &G::Position) -> String {
    match &options(game, at)[..] {
        [] => game.score(at).to_string(),
        all => format!("({})", all.iter().map(|next| tree_form(game, next)).sorted().join(" ")),
    }
}
