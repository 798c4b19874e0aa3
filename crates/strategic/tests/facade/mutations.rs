//! Real proofs of every form, changed at random. Whatever is still accepted is true.
//!
//! `just fuzz` sets `STRATEGIC_MUTANTS`, the number of mutants of each proof.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use strategic::{
    AnyGame, AnyPosition, ErrorKind, Form, Game, Outcome, Proof, Result, Solver, Verifier,
};
use strategic_proof::check::Observer;

use crate::naive::Naive;
use crate::support::{parse, seeded, text_of};

/// The line of the claim, after that of the game. The records start two later, and two lines close
/// the proof.
const CLAIM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A depth, a node, a part, a nimber, or anything in a `Values` or a `Period`.
    Number,
    /// A move or a witness becomes another of the proof's.
    Label,
    /// `Has` for `Not`, `See` for `Node` or `S` for `P`, or the reverse.
    Kind,
    /// A record, and perhaps all that is under it.
    Drop,
    Repeat,
    /// Another game of the same family.
    Game,
    Swap,
    Claim,
}

/// A change, the records that it is about, and which of their fields or values.
type Mutation = (Change, Index, Index, u64);

pub fn mutation() -> impl Strategy<Value = Mutation> {
    use Change::{Claim, Drop, Game, Kind, Label, Number, Repeat, Swap};
    let changes = [Number, Number, Number, Label, Kind, Drop, Repeat, Swap, Claim, Game];
    (prop::sample::select(changes.to_vec()), any::<Index>(), any::<Index>(), 0..8_u64)
}

/// A line cut so that the odd pieces are its labels.
fn pieces(line: &str) -> Vec<String> {
    line.split('"').map(str::to_owned).collect()
}

/// A proof after these changes. `family` has the names of the games that it may come to name.
pub fn mutated(text: &str, family: &[String], mutations: &[Mutation]) -> String {
    let mut lines = text.lines().map(str::to_owned).collect_vec();
    mutations.iter().for_each(|&mutation| mutate(&mut lines, family, mutation));
    lines.join("\n")
}

fn mutate(lines: &mut Vec<String>, family: &[String], (change, first, second, small): Mutation) {
    let is_record = |line: &String| line.starts_with("      ");
    let records = lines.iter().positions(is_record).collect_vec();
    if change == Change::Game {
        return lines[CLAIM - 1] = format!("    game: {:?},", first.get(family));
    }
    if change == Change::Claim || records.is_empty() {
        let claims =
            ["Win", "Loss", "Draw", "Score(1)", "Score(-1)", "Score(2)", "Score(-2)", "Score(3)"];
        let is_nimbers = lines[CLAIM].contains("Nimber");
        let not = if lines[CLAIM].contains("Not") { "Not" } else { "" };
        let claim = if is_nimbers {
            format!("{not}Nimber({small})")
        } else {
            claims[small as usize].to_owned()
        };
        return lines[CLAIM] = format!("    claim: {claim},");
    }
    let [i, j] = [first, second].map(|index| *index.get(&records));
    let indent = |line: &String| line.len() - line.trim_start().len();
    let under =
        lines[i + 1..].iter().take_while(|line| small % 2 == 0 && indent(line) > indent(&lines[i]));
    let subtree = i..=i + under.count();
    let label = pieces(&lines[j]).into_iter().nth(1).unwrap_or_default();
    let mut own = pieces(&lines[i]);
    match change {
        Change::Drop => return drop(lines.drain(subtree)),
        Change::Repeat => {
            let (copy, place) = (lines[subtree].to_vec(), if small < 4 { j } else { i });
            return drop(lines.splice(place..place, copy));
        }
        Change::Kind if small < 6 && own.get(2).is_some_and(|link| link.contains("Bound")) => {
            let (link, _) = own[2].rsplit_once(", ").unwrap();
            own[2] =
                format!("{})),", link.replace("Bound", if small < 3 { "See" } else { "Node" }));
        }
        Change::Kind if own[0].trim_start().starts_with('(') => {
            let [a, b] = if small < 6 && own[2].contains('(') {
                ["See(", "Node("]
            } else {
                [" S, ", " P, "]
            };
            let [from, to] = if lines[i].contains(a) { [a, b] } else { [b, a] };
            return lines[i] = lines[i].replacen(from, to, 1);
        }
        Change::Swap => {
            let before = i - usize::from(is_record(&lines[i - 1]));
            return lines.swap(i, if small < 4 { j } else { before });
        }
        Change::Label if own.len() > 1 => {
            let which = 1 + 2 * (small as usize % (own.len() / 2));
            own[which] = label;
        }
        Change::Kind if own.len() == 3 => {
            let witness = format!(", \"{label}\"),");
            return lines[i] = lines[i].replace("Has(", "Not(").replace("),", &witness);
        }
        Change::Kind if own.len() == 5 => {
            own.truncate(3);
            own[0] = own[0].replace("Not(", "Has(");
            own[2] = format!("{}),", own[2].trim_end_matches(", "));
        }
        _ => {
            let outside = 2 * (small as usize / 2 % own.len().div_ceil(2));
            let piece = own[outside].clone();
            let runs = piece.chars().chunk_by(char::is_ascii_digit);
            let mut runs = runs.into_iter().map(|(_, run)| String::from_iter(run)).collect_vec();
            let mut numbers = runs.iter_mut().skip(1).step_by(2).collect_vec();
            if !numbers.is_empty() {
                let number = second.get_mut(&mut numbers);
                let old: u64 = number.parse().unwrap();
                **number = (if small % 2 == 0 { old + 1 } else { old.abs_diff(1) }).to_string();
            }
            own[outside] = runs.concat();
        }
    }
    lines[i] = own.join("\"");
}

/// Holds each fact to the model as it is admitted, even in a proof that then fails.
struct Audit<'g>(Naive<'g, AnyGame>);

impl Observer<AnyPosition> for Audit<'_> {
    fn admitted(&mut self, part: &AnyPosition, nimber: u64, has: bool) {
        assert_eq!(self.0.nimber(part) == nimber, has);
    }
}

/// Mutates the first game's proof. A mutant is checked by the rules of the game that it names.
#[track_caller]
fn accepts_only_the_truth(form: Form, family: &[&str]) {
    let game = parse(family[0]);
    survives_mutation(&text_of(&Solver::new(&game).prover().form(form).proof().unwrap()), family);
}

#[track_caller]
fn survives_mutation(text: &str, family: &[&str]) {
    let family = family.iter().map(|notation| parse(notation)).collect_vec();
    let mut audits = family.iter().map(|game| Audit(Naive::new(game))).collect_vec();
    let mut check = |text: &str| -> Result<()> {
        let proof = Proof::read_any(text.as_bytes())?;
        let number = family.iter().position(|game| game.name() == proof.game()).unwrap();
        let (game, audit) = (&family[number], &mut audits[number]);
        let verified = Verifier::new().replay(game, &proof, audit)?;
        if let Some(nimber) = verified.nimber() {
            assert_eq!(nimber, audit.0.nimber(&game.start()), "{text}");
            assert_eq!(verified.outcome() == Some(Outcome::Loss), nimber == 0, "{text}");
        } else if let Some(nimber) = verified.not_nimber() {
            assert_ne!(nimber, audit.0.nimber(&game.start()), "{text}");
            assert_eq!(verified.outcome(), (nimber == 0).then_some(Outcome::Win), "{text}");
        } else {
            let truth = audit.0.value(&game.start());
            assert_eq!(verified.outcome(), Some(truth.outcome()), "{text}");
            assert!(verified.value().is_none_or(|value| value == truth), "{text}");
        }
        Ok(())
    };
    check(text).unwrap();

    let names = family.iter().map(Game::name).collect_vec();
    let mutants = std::env::var("STRATEGIC_MUTANTS").map_or(200, |count| count.parse().unwrap());
    let (mut runner, mut rejected) = (TestRunner::new(seeded(1)), BTreeSet::new());
    for _ in 0..mutants {
        let mutations = prop::collection::vec(mutation(), 1..=3).new_tree(&mut runner);
        let mutations = mutations.unwrap().current();
        let changed = mutated(text, &names, &mutations);
        let Err(error) = check(&changed) else { continue };
        assert_eq!(error.kind(), ErrorKind::InvalidProof, "{error}\n{changed}");
        // An error of syntax comes with help, and shows nothing of the checker.
        if let ([(change, ..)], None) = (&mutations[..], error.help()) {
            rejected.insert(*change);
        }
    }
    assert!(rejected.len() >= 4, "{:?}: {rejected:?}", family[0]);
}

#[test]
fn trees_and_graphs() {
    for form in [Form::Tree, Form::Graph] {
        for family in [
            ["nim:1,2,4", "nim:1,2,3", "misere(nim:1,2,4)"],
            ["misere(kayles-prime:9)", "kayles-prime:9", "misere(kayles-prime:8)"],
            [
                "after(tic-tac-toe; b2; a1; c1; a3)",
                "after(tic-tac-toe; b2; a1; c1; b1)",
                "after(misere(tic-tac-toe); b2; a1; c1; a3)",
            ],
            [
                "connect4:4x4:3144433431",
                "connect4:4x4:3144433432",
                "misere(connect4:4x4:3144433431)",
            ],
            ["domineering:3x4", "domineering:4x3", "cram:3x4"],
        ] {
            accepts_only_the_truth(form, &family);
        }
    }
}

#[test]
fn facts_about_graphs_boards_and_compounds() {
    for family in [
        ["node-kayles:grid:3x4", "node-kayles:grid:4x3"],
        ["node-kayles:petersen:7,2", "node-kayles:petersen:7,1"],
        ["cram:3x4", "misere(cram:3x4)"],
        ["nim:3 + cram:2x4 + kayles:4", "nim:2 + cram:2x4 + kayles:4"],
        ["nim:1,2 * node-kayles:cycle:6", "nim:1,2 * node-kayles:path:6"],
        ["after(cram:3x4; a1-b1)", "after(cram:3x4; a1-a2)"],
    ] {
        accepts_only_the_truth(Form::Nimbers, &family);
    }
}

#[test]
fn facts_that_rule_out_a_nimber() {
    for (nimber, family) in [
        (0, ["cram:3x4", "cram:2x4"]),
        (2, ["node-kayles:grid:3x5", "node-kayles:grid:5x3"]),
        (3, ["nim:3 + cram:3x4", "nim:2 + cram:3x4"]),
    ] {
        let game = parse(family[0]);
        let proof = Solver::new(&game).prover().whether_nimber(nimber).proof().unwrap();
        assert_eq!(proof.claimed_not_nimber(), Some(nimber), "{game}");
        survives_mutation(&proof.to_string(), &family);
    }
}

#[test]
fn values_and_periods_of_heaps() {
    for family in [
        ["kayles:14", "kayles-prime:14"],
        ["grundy:20", "grundy:19"],
        ["subtraction:1,3,4:3000", "subtraction:1,3,4:3001"],
        ["octal:0.33:2000", "octal:0.333:2000"],
    ] {
        accepts_only_the_truth(Form::Nimbers, &family);
    }
}
