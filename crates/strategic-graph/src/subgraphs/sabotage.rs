//! With the labelling search broken on purpose, matches are lost and nothing false is proved.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZero;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::{ErrorKind, Game, Key, Watchdog};
use strategic_proof::check::{Terms, check};
use strategic_proof::format::Form;
use strategic_solve::{Analysis, Limits, Reused};

use super::certificate;
use super::labelling::{Refine, write_key};
use super::{General, Subgraphs};
use crate::graph::Graph;
use strategic_core::Bits;

/// A refinement that ranks vertices by a hash of its seed, and calls any two of them twins.
struct Broken(General, u64);

impl Refine for Broken {
    type Colours = ();
    type Ranks = Vec<u16>;

    fn order(&self) -> usize {
        self.0.order()
    }

    fn uniform(&self) {}

    fn single_out((): &mut (), _: usize, _: usize) {}

    fn refine(&self, (): &mut ()) -> (Vec<u16>, u64) {
        let hash = |vertex| BuildHasherDefault::<DefaultHasher>::new().hash_one((self.1, vertex));
        ((0..self.order()).map(|vertex| (hash(vertex) % self.order() as u64) as u16).collect(), 1)
    }

    fn are_twins(&self, _: usize, _: usize) -> bool {
        true
    }
}

/// Node Kayles with keys from a broken search, or with no seed from the real one.
struct Sabotaged(Subgraphs<1>, Option<u64>);

impl Game for Sabotaged {
    type Position = Bits<1>;
    type Move = usize;

    fn start(&self) -> Bits<1> {
        self.0.vertices()
    }

    fn moves(&self, at: &Bits<1>) -> impl Iterator<Item = usize> {
        at.iter()
    }

    fn play(&self, at: &Bits<1>, &vertex: &usize) -> Bits<1> {
        *at - self.0.neighbours(vertex).with(vertex)
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &Bits<1>, key: &mut Key) -> bool {
        let graph = General::induced(&self.0.neighbours, *at);
        let certify = &|labels: &[u16], words: &mut _| {
            certificate::write(*at, |v| self.0.neighbours(v).iter(), labels, words)
        };
        match self.1 {
            _ if at.is_empty() => {}
            Some(seed) => write_key(&Broken(graph, seed), certify, key),
            None => write_key(&graph, certify, key),
        }
        true
    }
}

fn naive(game: &Sabotaged, at: Bits<1>, known: &mut HashMap<Bits<1>, u64>) -> u64 {
    if !known.contains_key(&at) {
        let reached: Vec<_> =
            game.moves(&at).map(|mv| naive(game, game.play(&at, &mv), known)).collect();
        known.insert(at, (0..).find(|value| !reached.contains(value)).unwrap());
    }
    known[&at]
}

fn proof_text(game: &Sabotaged) -> String {
    let limits = Limits::new(Watchdog::default(), NonZero::new(1));
    let analysis = Analysis::new(game, limits, &Reused::default());
    let mut bytes = Vec::new();
    analysis.prover().form(Form::Nimbers).write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_false_proof_verifies(
        edges in prop::collection::vec((0..10_usize, 0..10_usize), 6..20),
        seed: u64,
    ) {
        let graph = Graph::numbered(10, 0, edges).unwrap();
        let [broken, sound] = [Some(seed), None].map(|seed| Sabotaged(Subgraphs::new(&graph), seed));
        let truth = naive(&broken, broken.start(), &mut HashMap::new());
        let verify = |text: &str| check(&broken, &text.parse().unwrap(), &Terms::of(&broken), &mut ());
        let own = proof_text(&broken);
        prop_assert_eq!(verify(&own).unwrap().nimber(), Some(truth));
        for text in [own, proof_text(&sound)] {
            for lie in (0..5).filter(|&lie| lie != truth) {
                let forged = text
                    .replace(&format!("Nimber({truth})"), &format!("Nimber({lie})"))
                    .replace(&format!("Has(1, \"\", 0, {truth})"), &format!("Has(1, \"\", 0, {lie})"));
                prop_assert_eq!(verify(&forged).unwrap_err().kind(), ErrorKind::InvalidProof);
            }
        }
    }
}
