//! Nothing is lost on the way through `AnyGame`, a compound or a user's own wrapper.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use strategic::{AnyGame, Form, Game, Solver, SolverBuilder};
use strategic_games::Cram;
use strategic_games::board::Board;

use crate::support::parse;

#[test]
fn a_parsed_game_has_the_dense_hooks_of_its_rules() {
    let game = parse("after(wythoff:3,5; 3,4)");
    assert_eq!(game.dense_size(), Some(6 + 5 + 4 + 3));
    let start = game.start();
    let indices = game.moves(&start).map(|mv| game.dense_index(&game.play(&start, &mv)));
    // Of the ten options, only 3,2 and 2,3 are the same two heaps.
    assert_eq!(indices.unique().count(), 9);
}

#[test]
fn a_parsed_game_splits_its_options_as_its_rules_do() {
    fn numbers<G: Game>(game: &G) -> (Option<usize>, Vec<(u32, Option<String>)>) {
        let mut parts = Vec::new();
        let moves = game.option_parts(&game.start(), &mut parts);
        (moves, parts.iter().map(|(number, part)| (*number, game.show(part))).collect())
    }
    let rules = Cram::<1>::new(Board::new(2, 5).unwrap()).unwrap();
    assert_eq!(numbers(&parse("cram:2x5")), numbers(&rules));
}

/// Take 1 or 2 from 10. It notes whether the dense pass has asked for an index.
#[derive(Default)]
struct Take(AtomicBool);

impl Game for Take {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        10
    }

    fn moves(&self, &at: &u32) -> impl Iterator<Item = u32> {
        1..=at.min(2)
    }

    fn play(&self, at: &u32, taken: &u32) -> u32 {
        at - taken
    }

    fn impartial(&self) -> bool {
        true
    }

    fn dense_size(&self) -> Option<usize> {
        Some(11)
    }

    fn dense_index(&self, &at: &u32) -> usize {
        self.0.store(true, Relaxed);
        at as usize
    }
}

#[test]
fn each_operand_of_a_sum_built_in_rust_gets_its_own_search() {
    let take = Take::default();
    let sum = parse("nim:2").plus(&take);
    assert_eq!(Solver::new(&sum).solve().unwrap().nimber(), Some(2 ^ (10 % 3)));
    assert!(take.0.load(Relaxed));
}

#[test]
fn a_sum_built_in_rust_reuses_a_proof_of_its_operand() {
    let cram = parse("cram:3x4");
    let proof = Solver::new(&cram).prover().form(Form::Nimbers).proof().unwrap();
    let builder = SolverBuilder::new().reuse(&cram, &proof).unwrap();
    let sum = cram.clone().plus(parse("nim:2"));
    assert_eq!(builder.build(&sum).solve().unwrap().nimber(), Some(1 ^ 2));
}

/// Forwards the hooks that a user can see in the reference.
#[cfg_attr(not(feature = "lua"), allow(dead_code))]
struct Wrapper(AnyGame);

impl Game for Wrapper {
    type Position = <AnyGame as Game>::Position;
    type Move = <AnyGame as Game>::Move;

    fn start(&self) -> Self::Position {
        self.0.start()
    }

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.0.moves(at)
    }

    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position {
        self.0.play(at, mv)
    }

    fn impartial(&self) -> bool {
        self.0.impartial()
    }

    fn canonical(&self, at: &Self::Position, key: &mut strategic::hooks::Key) -> bool {
        self.0.canonical(at, key)
    }

    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        self.0.parts(at, parts);
    }
}

/// Take 1 or 2 from 4, which the first player wins. Each hook is false, and makes that a loss.
#[test]
#[cfg(feature = "lua")]
fn a_scripts_hooks_are_not_trusted_behind_a_wrapper() {
    use strategic::{ErrorKind, Outcome, Verifier, verify};

    let moves = "function(p) local t = {} for k = 1, math.min(p, 2) do t[k] = {move = k, to = p - k} end return t end";
    let by_keys = r#"Has(1, "", 0, 0), Has(2, "2", 0, 2), Has(3, "1", 0, 1), Has(4, "1", 0, 0)"#;
    let hooks = [
        ("parts = function() return {} end", ""),
        ("canonical = function(p) return p == 3 and 1 or p end", by_keys),
    ];
    for (hook, facts) in hooks {
        let script = format!("return {{start = 4, impartial = true, moves = {moves}, {hook}}}");
        let game = Wrapper(parse(&format!("lua:{script:?}")));
        let proof = format!(
            "Proof(version: 1, game: {:?}, claim: Nimber(0), nimbers: [{facts}])",
            game.name()
        )
        .parse()
        .unwrap();
        let trusting = Verifier::new().trust_hooks().verify(&game, &proof).unwrap();
        assert_eq!(trusting.outcome(), Outcome::Loss, "{hook}");
        assert_eq!(verify(&game, &proof).unwrap_err().kind(), ErrorKind::InvalidProof, "{hook}");
    }
    let built_in = Wrapper(parse("cram:3x3"));
    let proof = Solver::new(&built_in).prover().form(Form::Nimbers).proof().unwrap();
    assert_eq!(verify(&built_in, &proof).unwrap().nimber(), Some(0));
}
