//! A bad proof for each reason to reject the `values` form.

use strategic_core::ErrorKind;
use strategic_core::partizan::{PartizanGame, Side};
use strategic_proof::Proof;
use strategic_proof::check::{Terms, Trust, Verified, check};

use crate::games::Take;
use crate::support::{assert_refused, edited, verdict};

/// Heaps from which Left takes one counter, and Right two. Heaps of 0, 1 and 2 are worth 0, 1 and {1|0}.
struct Heaps;

impl PartizanGame for Heaps {
    type Position = Vec<u8>;
    type Move = usize;

    fn start(&self) -> Vec<u8> {
        vec![2, 1]
    }

    fn moves(&self, at: &Vec<u8>, side: Side) -> impl Iterator<Item = usize> {
        (0..at.len()).filter(move |&heap| at[heap] > side as u8)
    }

    fn play(&self, at: &Vec<u8>, side: Side, &heap: &usize) -> Vec<u8> {
        let mut next = at.clone();
        next[heap] -= 1 + side as u8;
        next
    }

    fn parts(&self, at: &Vec<u8>, parts: &mut Vec<Vec<u8>>) {
        parts.extend(at.iter().filter(|&&heap| heap > 0).map(|&heap| vec![heap]));
    }
}

/// {1|0} + 1 = {2|1}.
const PROOF: &str = r#"Proof(version: 2, game: "unnamed", claim: Win, values: [
Form(1, [0], []),
Form(2, [1], [0]),
Is(1, Start, 0, 2),
Is(2, Left("0"), 0, 1),
Form(3, [1], []),
Sum(1, 1, 3),
Form(4, [3], [1]),
Sum(2, 1, 4),
Value(4),
])"#;

fn within(budget: u64, text: &str) -> strategic_core::Result<Verified> {
    let game = Heaps.starting(Side::Left);
    check(&game, &text.parse::<Proof>()?, &Terms { budget, ..Terms::of(&game) }, &mut ())
}

#[track_caller]
fn rejects(old: &str, new: &str, cause: &str, line: u64) {
    assert_refused(
        &within(1000, &edited(PROOF, old, new)).unwrap_err(),
        ErrorKind::InvalidProof,
        cause,
        line,
    );
}

#[test]
fn the_proof_holds_in_any_layout() {
    for text in [
        PROOF.to_owned(),
        PROOF.replace(", ", " ,\t"),
        PROOF.replace("Value(4)", "Form(5, [-1], [-3]), Value(-5)"),
    ] {
        let verified = within(1000, &text).unwrap();
        assert_eq!(verified.canonical_form().unwrap().to_string(), "{2|1}");
        assert_eq!(verified.trusted(), [Trust::Moves, Trust::Parts]);
    }
    assert_eq!(within(1, PROOF).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_header_that_does_not_fit() {
    rejects("version: 2", "version: 1", "version 1 has no `values`", 1);
    rejects("Win", "Nimber(1)", "goes with the claim `Win` or `Loss`", 1);
    rejects("Win", "Loss", "gives the first player a win", 10);
    let error = verdict(&Take(4), edited(PROOF, "unnamed", "take:4")).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "not partizan", 1);
}

#[test]
fn a_form_that_is_not_defined_before() {
    rejects("Form(2,", "Form(3,", "must be 2 and not 3", 3);
    rejects("Form(2, [1]", "Form(2, [2]", "no earlier record is form 2", 3);
    rejects("Value(4)", "Value(-9223372036854775808)", "no earlier record is form -9", 10);
}

#[test]
fn a_sum_that_is_wrong_or_missing() {
    rejects("Sum(1, 1, 3)", "Sum(1, 1, 1)", "does not equal form 1", 7);
    rejects("Sum(2, 1, 4)", "Sum(2, 1, 3)", "does not equal form 3", 9);
    rejects("Sum(1, 1, 3),", "", "the sum of forms 1 and 1", 9);
    rejects("Sum(2, 1, 4),", "", "the sum of forms 2 and 1", 10);
}

#[test]
fn a_part_that_is_not_there() {
    rejects("Is(2,", "Is(3,", "depth 3", 5);
    rejects("Is(1, Start", "Is(1, Left(\"0\")", "must be `Start` at depth 1", 4);
    rejects("Left(\"0\")", "Start", "must be `Start` at depth 1", 5);
    rejects("Left(\"0\")", "Left(\"1\")", "`1` is not a legal move", 5);
    rejects("Left(\"0\")", "Right(\"0\")", "there is no part 0", 5);
    rejects("Start, 0", "Start, 2", "there is no part 2", 4);
}

#[test]
fn a_part_whose_value_is_wrong_or_missing() {
    rejects("0, 1),", "0, -1),", "does not equal form -1", 5);
    rejects("Start, 0, 2", "Start, 0, 1", "does not equal form 1", 4);
    rejects("Is(2, Left(\"0\"), 0, 1),", "", "that Left leaves by `0` is not shown", 4);
    rejects(
        "Is(1, Start, 0, 2),\nIs(2, Left(\"0\"), 0, 1),",
        "Is(1, Start, 1, 1),\n",
        "a part of the start",
        10,
    );
}

#[test]
fn a_value_that_is_wrong_or_not_canonical() {
    rejects("Value(4)", "Value(3)", "form 3 does not equal that", 10);
    rejects("Value(4)", "Form(5, [3, 1], [1]), Value(5)", "Left's option 1 is dominated", 10);
    rejects(
        "Value(4)",
        "Form(5, [-1], []), Form(6, [5], []), Form(7, [3], [6]), Value(7)",
        "option -1 is reversible",
        10,
    );
    rejects("Value(4),", "", "just one `Value`", 11);
    rejects("Value(4)", "Value(4), Value(4)", "just one `Value`", 10);
}
