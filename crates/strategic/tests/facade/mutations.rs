//! Real proofs in the `nimbers` form, changed at random. Whatever is still accepted is true.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use strategic::internal::{Observer, replay};
use strategic::{AnyGame, AnyPosition, ErrorKind, Form, Game, Proof, Result, Solver, Verifier};

use crate::naive::Naive;
use crate::support::{parse, seeded, text_of};

/// The line of the claim. The records start two later, and two lines close the proof.
const CLAIM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    /// A depth, a part, a nimber, or anything in a `Values` or a `Period`.
    Number,
    /// A move or a witness becomes another of the proof's.
    Label,
    /// `Has` for `Not`, or the reverse.
    Kind,
    Drop,
    Swap,
    Claim,
}

/// A change, the records that it is about, and which of their fields or values.
type Mutation = (Change, Index, Index, u64);

fn mutation() -> impl Strategy<Value = Mutation> {
    use Change::{Claim, Drop, Kind, Label, Number, Swap};
    let changes = [Number, Number, Number, Label, Kind, Drop, Swap, Claim];
    (prop::sample::select(changes.to_vec()), any::<Index>(), any::<Index>(), 0..8_u64)
}

/// A line cut so that the odd pieces are its labels.
fn pieces(line: &str) -> Vec<String> {
    line.split('"').map(str::to_owned).collect()
}

fn mutate(lines: &mut Vec<String>, (change, first, second, small): Mutation) {
    let records = lines.len() - CLAIM - 4;
    if change == Change::Claim || records == 0 {
        return lines[CLAIM] = format!("    claim: Nimber({small}),");
    }
    let [i, j] = [first, second].map(|index| CLAIM + 2 + index.index(records));
    let label = pieces(&lines[j]).into_iter().nth(1).unwrap_or_default();
    let mut own = pieces(&lines[i]);
    match change {
        Change::Drop => return drop(lines.remove(i)),
        Change::Swap => return lines.swap(i, if small < 4 { j } else { (i - 1).max(CLAIM + 2) }),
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

#[track_caller]
fn accepts_only_the_truth(notation: &str) {
    let game = parse(notation);
    let text = text_of(&Solver::new(&game).prover().form(Form::Nimbers).proof().unwrap());
    let mut audit = Audit(Naive::new(&game));
    let truth = audit.0.nimber(&game.start());
    let mut verdict = |text: &str| -> Result<_> {
        Ok(replay(&Verifier::new(), &game, &text.parse::<Proof>()?, &mut audit)?.nimber())
    };
    assert_eq!(verdict(&text), Ok(Some(truth)));

    let (mut runner, mut rejected) = (TestRunner::new(seeded(1)), BTreeSet::new());
    for _ in 0..600 {
        let mutations = prop::collection::vec(mutation(), 1..=3).new_tree(&mut runner);
        let mutations = mutations.unwrap().current();
        let mut lines = text.lines().map(str::to_owned).collect_vec();
        mutations.iter().for_each(|&mutation| mutate(&mut lines, mutation));
        let changed = lines.join("\n");
        match verdict(&changed) {
            Ok(nimber) => assert_eq!(nimber, Some(truth), "{changed}"),
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::InvalidProof, "{error}\n{changed}");
                // Only an error of syntax comes with help, and that would test nothing.
                assert_eq!(error.help(), None, "{error}\n{changed}");
                if let [(change, ..)] = mutations[..] {
                    rejected.insert(change);
                }
            }
        }
    }
    assert!(rejected.len() >= 5, "{notation}: {rejected:?}");
}

#[test]
fn facts_about_graphs_and_boards() {
    ["node-kayles:grid:3x4", "node-kayles:petersen:7,2", "cram:3x4"]
        .into_iter()
        .for_each(accepts_only_the_truth);
}

#[test]
fn facts_about_compounds() {
    ["nim:3 + cram:2x4 + kayles:4", "nim:1,2 * node-kayles:cycle:6", "after(cram:3x4; a1-b1)"]
        .into_iter()
        .for_each(accepts_only_the_truth);
}

#[test]
fn values_and_periods_of_heaps() {
    ["kayles:14", "grundy:20", "subtraction:1,3,4:3000", "octal:0.33:2000"]
        .into_iter()
        .for_each(accepts_only_the_truth);
}
