//! No false claim gets through, from a forger who knows the rules or from random damage.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use strategic_core::{ErrorKind, Game, Score};
use strategic_proof::format::Mover;

use crate::games::{Edges, Take};
use crate::support::{SECOND, TAKE_4, proof, verdict};

const POSITIONS: u8 = 6;
const EXACT: [&str; 5] = ["Score(-2)", "Score(-1)", "Draw", "Score(1)", "Score(2)"];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The value at the start, working back from the ends. Endless play scores 0.
fn retrograde(game: &Edges) -> Score {
    let mut values = vec![Score::DRAW; POSITIONS.into()];
    for _ in 0..=POSITIONS {
        let value = |at| {
            let reached = game.moves(&at).map(|mv| -values[usize::from(game.play(&at, &mv))]);
            reached.max().unwrap_or_else(|| game.score(&at))
        };
        values = (0..POSITIONS).map(value).collect();
    }
    values[0]
}

/// Writes any strategy as a graph, and now and then drops a move or points at the wrong node.
struct Forger<'f> {
    game: &'f Edges,
    dice: &'f mut dyn Iterator<Item = usize>,
    nodes: Vec<(u8, Mover)>,
    lines: Vec<String>,
}

impl Forger<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.dice.next().unwrap_or(0) % sides
    }

    fn write(&mut self, at: u8, mover: Mover, depth: usize) {
        self.nodes.push((at, mover));
        let mut moves: Vec<_> = self.game.moves(&at).collect();
        if mover == Mover::S && !moves.is_empty() {
            moves = vec![moves.swap_remove(self.roll(moves.len()))];
        }
        for mv in moves {
            let to = self.game.play(&at, &mv);
            let known = match self.roll(16) {
                1 => continue,
                2 => Some(self.roll(self.nodes.len() + 1)),
                3 => self.nodes.iter().position(|node| node.0 == to),
                _ => self.nodes.iter().position(|&node| node == (to, mover.other())),
            };
            let link = known.map_or(format!("Node({})", self.nodes.len()), |n| format!("See({n})"));
            self.lines.push(format!("({depth}, {mover}, \"{mv}\", {link})"));
            if known.is_none() {
                self.write(to, mover.other(), depth + 1);
            }
        }
    }
}

fn games() -> impl Strategy<Value = Edges> {
    let targets = vec(vec(0..POSITIONS, 0..3), usize::from(POSITIONS));
    (targets, vec(-2..=2_i64, usize::from(POSITIONS))).prop_map(|(targets, scores)| {
        let moves = (0..).zip(targets).flat_map(|(from, targets)| {
            ["a", "b"].into_iter().zip(targets).map(move |(label, to)| (from, label, to))
        });
        Edges { moves: moves.collect(), scores }
    })
}

#[test]
fn a_forged_graph_is_accepted_only_for_the_true_claim() {
    let accepted = std::cell::RefCell::new(Vec::new());
    let cases = (games(), vec(0..1024_usize, 64));
    let result = TestRunner::new(seeded(3000)).run(&cases, |(game, dice)| {
        let mut dice = dice.into_iter();
        let [first, second] = [Mover::S, Mover::P].map(|mover| {
            let mut forger = Forger { game: &game, dice: &mut dice, nodes: vec![], lines: vec![] };
            forger.write(0, mover, 1);
            forger.lines
        });
        let both = [&first[..], &[SECOND.to_owned()], &second[..]].concat();
        let exact = EXACT.map(|claim| (claim, &both));
        for (claim, lines) in [("Win", &first), ("Loss", &second)].into_iter().chain(exact) {
            let lines: Vec<_> = lines.iter().map(String::as_str).collect();
            let text = proof(&game, claim, "graph", &lines);
            if let Ok(verified) = verdict(&game, &text) {
                let truth = retrograde(&game);
                prop_assert_eq!(verified.outcome(), truth.outcome(), "{}", text);
                prop_assert_eq!(
                    verified.value(),
                    EXACT.contains(&claim).then_some(truth),
                    "{}",
                    text
                );
                accepted.borrow_mut().extend(text.contains("See").then_some(claim));
            }
        }
        Ok(())
    });
    result.unwrap();
    for claim in ["Win", "Loss"].into_iter().chain(EXACT) {
        assert!(accepted.borrow().contains(&claim), "no {claim} with a `See` was tried");
    }
}

const SCRAPS: [&str; 20] = [
    "", "\"", "\\", "r#", "#", "/*", "*/", "//", "(", ")", "[", "]", ",", "\n", "'", "é", "0", "P",
    "Loss", "Draw",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn random_damage_gets_a_place_or_changes_nothing(
        edits in vec((any::<Index>(), 0..4_usize, select(&SCRAPS[..])), 1..4),
    ) {
        let mut bytes = TAKE_4.as_bytes().to_vec();
        for (index, length, scrap) in edits {
            let start = index.index(bytes.len() - length);
            bytes.splice(start..start + length, scrap.bytes());
        }
        match verdict(&Take(4), bytes) {
            Ok(verified) => prop_assert_eq!(Ok(verified), verdict(&Take(4), TAKE_4)),
            Err(error) => {
                let is_later = error.cause().contains("format version");
                prop_assert!(error.kind() == ErrorKind::InvalidProof || is_later, "{}", error);
                prop_assert!(error.place().is_some(), "{}", error);
            }
        }
    }
}
