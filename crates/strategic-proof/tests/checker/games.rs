//! Small games whose outcomes can be seen at a glance.

use strategic_core::game::heap_options;
use strategic_core::{Game, Heap, HeapRules, Heaps, Key, Score};

/// Take 1 or 2 from a heap. The mover loses at the multiples of 3.
pub struct Take(pub u64);

impl Game for Take {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.0
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
        1..=left.min(2)
    }

    fn play(&self, left: &u64, taken: &u64) -> u64 {
        left - taken
    }

    fn name(&self) -> String {
        format!("take:{}", self.0)
    }

    fn show(&self, left: &u64) -> Option<String> {
        Some(left.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn weight(&self, _: &u64) -> u32 {
        panic!("the checker must ask for no hint")
    }

    fn max_score(&self) -> Option<Score> {
        panic!("the checker must ask for no hint")
    }
}

/// A game given by its moves as `(from, label, to)`, which starts at position 0.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    pub moves: Vec<(u8, &'static str, u8)>,
    /// Each position's score, where it is an end. A missing one is a loss.
    pub scores: Vec<i64>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Edge(&'static str, u8);

impl std::fmt::Display for Edge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

pub fn edges(moves: &[(u8, &'static str, u8)], scores: &[i64]) -> Edges {
    Edges { moves: moves.to_vec(), scores: scores.to_vec() }
}

impl Game for Edges {
    type Position = u8;
    type Move = Edge;

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, at: &u8) -> impl Iterator<Item = Edge> {
        self.moves.iter().filter(move |mv| mv.0 == *at).map(|&(_, label, to)| Edge(label, to))
    }

    fn play(&self, _: &u8, mv: &Edge) -> u8 {
        mv.1
    }

    fn score(&self, &at: &u8) -> Score {
        self.scores.get(usize::from(at)).map_or(Score::LOSS, |&score| Score::new(score))
    }
}

/// A play of `length` moves, each one of `1..=width`.
pub struct Wide {
    pub width: u64,
    pub length: u64,
}

impl Game for Wide {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.length
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
        1..=if left > 0 { self.width } else { 0 }
    }

    fn play(&self, left: &u64, _: &u64) -> u64 {
        left - 1
    }
}

/// Any game, declared impartial and with no other hook.
pub struct Impartial<G>(pub G);

impl<G: Game> Game for Impartial<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn start(&self) -> G::Position {
        self.0.start()
    }

    fn moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(at)
    }

    fn play(&self, at: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(at, mv)
    }

    fn score(&self, at: &G::Position) -> Score {
        self.0.score(at)
    }

    fn impartial(&self) -> bool {
        true
    }
}

/// Heaps named `a`, `b`, …, with the hooks that are named in `hooks`. The move `b2` leaves 2 in
/// heap b, and `b2+1` also a new heap of 1. A part keeps its heap's name.
pub struct Piles {
    pub rules: HeapRules<'static>,
    pub sizes: Vec<u64>,
    pub hooks: &'static str,
}

pub fn nim(sizes: &[u64], hooks: &'static str) -> Piles {
    Piles { rules: HeapRules::Nim, sizes: sizes.to_vec(), hooks }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Leave(u8, [u64; 2]);

impl std::fmt::Display for Leave {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let &Self(heap, [smaller, larger]) = self;
        write!(f, "{}{larger}", char::from(b'a' + heap))?;
        if smaller > 0 { write!(f, "+{smaller}") } else { Ok(()) }
    }
}

impl Game for Piles {
    type Position = Vec<u64>;
    type Move = Leave;

    fn start(&self) -> Vec<u64> {
        self.sizes.clone()
    }

    fn moves(&self, at: &Vec<u64>) -> impl Iterator<Item = Leave> {
        at.iter().zip(0..).flat_map(|(&size, heap)| {
            heap_options(Heap::new(self.rules, size), u64::MAX).map(move |left| Leave(heap, left))
        })
    }

    fn play(&self, at: &Vec<u64>, &Leave(heap, [smaller, larger]): &Leave) -> Vec<u64> {
        let mut next = at.clone();
        next[usize::from(heap)] = larger;
        next.extend((smaller > 0).then_some(smaller));
        next
    }

    fn impartial(&self) -> bool {
        true
    }

    fn parts(&self, at: &Vec<u64>, parts: &mut Vec<Vec<u64>>) {
        if !self.hooks.contains("parts") {
            return parts.push(at.clone());
        }
        let alone = |i| (0..at.len()).map(|j| if i == j { at[i] } else { 0 }).collect();
        parts.extend((0..at.len()).filter(|&i| at[i] > 0).map(alone));
    }

    fn canonical(&self, at: &Vec<u64>, key: &mut Key) -> bool {
        let mut sizes = at.clone();
        sizes.sort_unstable();
        key.extend(sizes);
        self.hooks.contains("keys")
    }

    fn heaps(&self, at: &Vec<u64>) -> Option<Heaps<'_>> {
        let heaps: Heaps<'_> = at.iter().map(|&size| Heap::new(self.rules, size)).collect();
        let heaps = if self.hooks.contains("misere") { heaps.misere() } else { heaps };
        self.hooks.contains("heaps").then_some(heaps)
    }

    fn heap_move(&self, _: &Vec<u64>, _: usize, _: [u64; 2]) -> Option<Leave> {
        panic!("the checker must ask for no hint")
    }

    fn weight(&self, _: &Vec<u64>) -> u32 {
        panic!("the checker must ask for no hint")
    }

    fn dense_size(&self) -> Option<usize> {
        panic!("the checker must ask for no hint")
    }
}
