//! The test of hooks: it passes the built-in games, and finds each kind of fault at its smallest.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use strategic::hooks::{Heap, HeapRules, Heaps, Key};
use strategic::{ErrorKind, Game, Laws, Score};

use crate::support::parse;

/// Take 1 or 2 from 40, so that a position's nimber is its remainder by 3. One hook is wrong from 7 up.
struct Flawed(&'static str, AtomicU32);

impl Flawed {
    fn fails(&self, hook: &str, at: u32) -> bool {
        self.0 == hook && at >= 7
    }

    fn flicker(&self, hook: &str, at: u32) -> u32 {
        if self.0 == hook && at == 7 { self.1.fetch_add(1, Relaxed) % 3 / 2 } else { 0 }
    }
}

impl Game for Flawed {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        40
    }

    fn moves(&self, &at: &u32) -> impl Iterator<Item = u32> {
        1 + self.flicker("moves", at)..=at.min(2)
    }

    fn play(&self, &at: &u32, taken: &u32) -> u32 {
        if self.0 == "impartial" && at == 7 { 7 } else { at - taken - self.flicker("play", at) }
    }

    fn show(&self, at: &u32) -> Option<String> {
        Some(at.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, &at: &u32, key: &mut Key) -> bool {
        // This keeps the nimber, but not the game.
        key.push(if self.fails("canonical", at) { at % 3 } else { at }.into());
        true
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        parts.push(at % if self.fails("parts", at) { 4 } else { 3 });
    }

    fn option_parts(&self, &at: &u32, _: &mut Vec<(u32, u32)>) -> Option<usize> {
        self.fails("option_parts", at).then_some(2)
    }

    fn heaps(&self, &at: &u32) -> Option<Heaps<'_>> {
        let set: &[u64] = if self.fails("heaps", at) { &[1, 2, 3] } else { &[1, 2] };
        Some([Heap::new(HeapRules::Subtraction(set), at.into())].into_iter().collect())
    }

    fn heap_move(&self, &at: &u32, _: usize, [_, left]: [u64; 2]) -> Option<u32> {
        let taken = Some(at - left as u32).filter(|&taken| taken <= 2)?;
        Some(if self.fails("heap_move", at) { 3 - taken } else { taken })
    }

    fn bounds(&self, &at: &u32) -> Option<RangeInclusive<Score>> {
        self.fails("bounds", at).then_some(Score::LOSS..=Score::DRAW)
    }

    fn candidates(&self, &at: &u32) -> impl Iterator<Item = u32> {
        1 + u32::from(self.fails("candidates", at))..=at.min(2)
    }

    fn dense_size(&self) -> Option<usize> {
        Some(3)
    }

    fn dense_index(&self, &at: &u32) -> usize {
        if self.fails("dense_index", at) { 0 } else { at as usize % 3 }
    }
}

#[test]
fn each_flaw_is_found_at_the_least_position_that_has_it() {
    let check = |flaw| Laws::new().check(&Flawed(flaw, AtomicU32::new(0)));
    let sound = check("").unwrap();
    assert_eq!((sound.positions(), sound.solved(), sound.is_whole()), (41, 41, true));
    for hook in [
        "moves",
        "play",
        "impartial",
        "canonical",
        "parts",
        "option_parts",
        "heaps",
        "heap_move",
        "bounds",
        "candidates",
        "dense_index",
    ] {
        let error = check(hook).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BrokenLaw);
        assert!(
            error.cause().starts_with(&format!("`{hook}` breaks its law at the position 7:")),
            "{error}"
        );
        let taken: u32 = error.play().unwrap().iter().map(|mv| mv.parse::<u32>().unwrap()).sum();
        assert_eq!(taken, 33);
    }
}

#[test]
fn the_heaps_of_the_built_in_games_are_tested_throughout() {
    for name in [
        "nim:3,4 + kayles:6 + grundy:7",
        "misere(kayles-prime:9 + nim:3)",
        "nim:2 * octal:4.3:6",
        "node-kayles:cycle:9",
    ] {
        assert!(Laws::new().check(&parse(name)).unwrap().is_whole(), "{name}");
    }
}

#[test]
fn the_built_in_games_keep_the_laws_near_their_ends() {
    for name in [
        "cram:6x6",
        "node-kayles:grid:4x9",
        "kayles:30 + chomp:3x4",
        "connect4:7x6",
        "misere(nim:9,9,9,9)",
        "nim:99999",
    ] {
        let checked = Laws::new().budget(4000).check(&parse(name)).unwrap();
        assert!(
            !checked.is_whole() && (checked.solved() > 20) != (name == "nim:99999"),
            "{name}: {checked:?}"
        );
    }
}
