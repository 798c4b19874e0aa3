//! `Has` and `Not`: good proofs, what each rests on, and a bad proof for each reason to reject one.

use strategic_core::{ErrorKind, Game, HeapRules};
use strategic_proof::check::{Observer, Terms, check};
use strategic_proof::format::Fact;

use crate::games::{Impartial, Piles, Take, Wide, edges, nim};
use crate::support::{assert_refused, nimbers, proof, rejection, trusted, verdict, verdict_within};

/// A heap of 3 has nimber 0, as the heaps of 1 and 2 each have a move to the heap of 0.
const TAKE_3: [&str; 4] = [
    r#"Has(1, "", 0, 0)"#,
    r#"Not(2, "1", 0, 0, "2")"#,
    r#"Has(3, "2", 0, 0)"#,
    r#"Not(2, "2", 0, 0, "1")"#,
];

const NONE: [&str; 0] = [];

#[track_caller]
fn rejects(game: impl Game, nimber: u64, lines: &[&str], expected: (&str, u64, &[&str])) {
    let (cause, line, play) = expected;
    assert_eq!(rejection(&game, nimber, lines, cause, line).play().unwrap(), play);
}

#[test]
fn a_game_without_hooks_rests_on_its_moves_alone() {
    assert_eq!(trusted(&Take(3), 0, &TAKE_3), "moves");
    let values = [r#"Has(1, "", 0, 2)"#, r#"Has(2, "2", 0, 0)"#, r#"Has(2, "1", 0, 1)"#];
    assert_eq!(trusted(&Take(2), 2, &values), "moves");
}

#[test]
fn true_facts_may_be_repeated_or_unneeded() {
    let extra = [r#"Has(2, "2", 0, 1)"#, r#"Not(2, "2", 0, 0, "1")"#];
    assert_eq!(trusted(&Take(3), 0, &[&TAKE_3[..], &extra, &TAKE_3].concat()), "moves");
}

#[test]
fn parts_and_keys_are_trusted_only_where_they_are_needed() {
    let (first, second) = (r#"Has(1, "", 0, 1)"#, r#"Has(1, "", 1, 1)"#);
    let all = nim(&[1, 1], "parts keys heaps");
    assert_eq!(trusted(&all, 0, &[first, second]), "moves parts");
    assert_eq!(trusted(&all, 0, &[first]), "moves parts symmetry");
    assert_eq!(trusted(&all, 0, &NONE), "moves parts heaps bouton");
    rejects(nim(&[1, 1], "parts"), 0, &[first], ("a part of the start is not shown", 3, &[]));

    let whole = [r#"Has(1, "", 0, 0)"#, r#"Has(2, "a0", 0, 1)"#, r#"Has(3, "b0", 0, 0)"#];
    let keyed = nim(&[1, 1], "keys");
    assert_eq!(trusted(&keyed, 0, &whole), "moves symmetry");
    assert_eq!(trusted(&keyed, 0, &[&whole[..], &[r#"Has(2, "b0", 0, 1)"#]].concat()), "moves");
}

#[test]
fn keys_and_heaps_may_both_be_needed() {
    // Keys would not do for the heap of 2, and the theorem leaves nothing for them.
    let lines = [r#"Has(1, "", 0, 1)"#];
    assert_eq!(
        trusted(&nim(&[1, 1, 2], "parts keys heaps"), 2, &lines),
        "moves parts heaps bouton"
    );
    let lines = [r#"Has(1, "", 0, 1)"#, r#"Not(1, "", 1, 1, "b1")"#];
    let trusts = trusted(&nim(&[1, 3], "parts keys heaps"), 2, &lines);
    assert_eq!(trusts, "moves parts symmetry heaps bouton");
}

#[test]
fn a_not_counts_for_the_nimber_that_the_other_parts_leave() {
    // In Kayles a row of 4 has nimber 1. Its option 1 + 2 has not, as the row of 2 has not 0.
    let kayles = Piles { rules: HeapRules::Octal(&[0, 7, 7]), ..nim(&[4], "parts") };
    let lines = [
        r#"Has(1, "", 0, 1)"#,
        r#"Has(2, "a2+1", 1, 1)"#,
        r#"Has(2, "a1+1", 0, 1)"#,
        r#"Not(2, "a2+1", 0, 0, "a0")"#,
        r#"Not(2, "a2", 0, 1, "a1")"#,
        r#"Has(3, "a1", 0, 1)"#,
        r#"Not(2, "a3", 0, 1, "a1")"#,
    ];
    assert_eq!(trusted(&kayles, 1, &lines), "moves parts");
    let mut other = lines;
    other[3] = r#"Not(2, "a2+1", 0, 1, "a1")"#;
    rejects(kayles, 1, &other, ("`a2+1` is not shown to lead to another", 2, &[]));
}

#[test]
fn nimbers_past_a_word_of_bits() {
    let heap = |size| format!(r#"Has(2, "a{size}", 0, {size})"#);
    let lines = |root: &str| [root.to_owned()].into_iter().chain((0..70).map(heap)).collect();
    let verify = |claim, lines: Vec<String>| {
        let game = nim(&[70], "");
        verdict(&game, nimbers(&game, claim, &lines))
    };
    assert_eq!(verify(70, lines(r#"Has(1, "", 0, 70)"#)).unwrap().nimber(), Some(70));
    for wrong in [71, u64::MAX] {
        let error = verify(wrong, lines(&format!(r#"Has(1, "", 0, {wrong})"#))).unwrap_err();
        assert_refused(&error, ErrorKind::InvalidProof, "no move is shown to lead to 70", 2);
    }
}

#[test]
fn a_not_of_a_high_nimber_rules_out_that_nimber_alone() {
    // Position k + 1 is a Nim heap of k. The start has a move to each heap below `size`, and one
    // to the heap of 66, which has not `size`.
    let label = |k: u8| &*k.to_string().leak();
    for (size, stated, is_valid) in
        [(62, 62, true), (63, 63, true), (64, 64, true), (64, 63, false)]
    {
        let heaps = (0..=66).flat_map(|k| (0..k).map(move |to| (k + 1, label(to), to + 1)));
        let start = (0..size).chain([66]).map(|to| (0, label(to), to + 1));
        let game = Impartial(edges(&heaps.chain(start).collect::<Vec<_>>(), &[]));
        let mut lines = vec![format!(r#"Has(1, "", 0, {size})"#)];
        lines.push(format!(r#"Not(2, "66", 0, {stated}, "{stated}")"#));
        lines.extend((0..=stated).map(|k| format!(r#"Has(3, "{k}", 0, {k})"#)));
        assert_eq!(verdict(&game, nimbers(&game, size.into(), &lines)).is_ok(), is_valid);
    }
}

#[test]
fn moves_with_one_text_are_told_apart() {
    let game = || Impartial(edges(&[(0, "a", 1), (0, "a", 2), (1, "b", 2)], &[]));
    let lines = [r#"Has(1, "", 0, 2)"#, r#"Has(2, "a#2", 0, 0)"#, r#"Has(2, "a", 0, 1)"#];
    assert_eq!(trusted(&game(), 2, &lines), "moves");
    rejects(game(), 2, &[lines[0], r#"Has(2, "a#2", 0, 1)"#], ("lead to 0", 3, &["a#2"]));
}

/// Moves are found by comparing them with the start's, which must not change what a label means.
#[test]
fn a_move_of_the_start_may_have_another_label_later() {
    // At 1 the start's move `a`, to the end at 2, comes after another of that text.
    let moves = [(0, "b", 1), (0, "a", 2), (1, "a", 3), (1, "a", 2), (3, "c", 2)];
    let lines = [
        r#"Has(1, "", 0, 1)"#,
        r#"Has(2, "b", 0, 2)"#,
        r#"Has(3, "a#2", 0, 0)"#,
        r#"Has(3, "a", 0, 1)"#,
    ];
    assert_eq!(trusted(&Impartial(edges(&moves, &[])), 1, &lines), "moves");
}

#[test]
fn facts_are_stated_in_preorder_and_admitted_in_postorder() {
    struct Log(Vec<String>);
    impl Observer<u64> for Log {
        fn stated(&mut self, fact: &Fact, part: &u64) {
            self.0.push(format!("{part}@{}", fact.depth));
        }
        fn admitted(&mut self, part: &u64, nimber: u64, has: bool) {
            self.0.push(format!("{part}{}{nimber}", if has { '=' } else { '≠' }));
        }
    }
    let (mut log, proof) = (Log(Vec::new()), nimbers(&Take(3), 0, &TAKE_3).parse().unwrap());
    check(&Take(3), &proof, &Terms::of(&Take(3)), &mut log).unwrap();
    assert_eq!(log.0.join(" "), "3@1 2@2 0@3 0=0 2≠0 1@2 1≠0 3=0");
}

#[test]
fn a_claim_of_a_nimber_goes_with_facts_and_only_with_them() {
    for (claim, form) in [("Nimber(0)", "tree"), ("Nimber(0)", "graph"), ("Loss", "nimbers")] {
        let error = verdict(&Take(0), proof(&Take(0), claim, form, &[])).unwrap_err();
        assert_refused(&error, ErrorKind::InvalidProof, "goes with a list `nimbers`", 1);
    }
}

#[test]
fn a_game_that_is_not_impartial() {
    rejection(&edges(&[], &[]), 0, &[r#"Has(1, "", 0, 0)"#], "not impartial", 1);
}

#[test]
fn an_end_that_is_no_loss() {
    let game = Impartial(edges(&[], &[1]));
    let error = verdict(&game, nimbers(&game, 0, &[r#"Has(1, "", 0, 0)"#])).unwrap_err();
    assert_refused(&error, ErrorKind::Input, "an end that is not a loss", 2);
}

#[test]
fn a_fact_about_no_part() {
    let root = TAKE_3[0];
    rejects(Take(3), 0, &[r#"Has(0, "", 0, 0)"#], ("must be from 1 to 1", 2, &[]));
    rejects(Take(3), 0, &[root, TAKE_3[2]], ("must be from 1 to 2", 3, &[]));
    rejects(Take(3), 0, &[r#"Has(1, "1", 0, 2)"#], ("its move must be \"\"", 2, &[]));
    rejects(Take(3), 0, &[root, r#"Has(2, "3", 0, 0)"#], ("`3` is not a legal move", 3, &[]));
    rejects(Take(3), 0, &[root, r#"Has(2, "1", 1, 2)"#], ("there is no part 1", 3, &[]));
}

#[test]
fn a_bad_witness() {
    let [root, not, end, _] = TAKE_3;
    let illegal = r#"Not(2, "2", 0, 0, "2")"#;
    rejects(Take(3), 0, &[root, illegal], ("`2` is not a legal move", 3, &["2"]));
    rejects(Take(3), 0, &[root, not], ("witness `2` is not shown to lead to nimber 0", 3, &["1"]));
    let wrong = r#"Not(2, "1", 0, 2, "2")"#;
    rejects(Take(3), 0, &[root, wrong, end], ("not shown to lead to nimber 2", 3, &["1"]));
}

#[test]
fn a_move_that_is_not_ruled_out() {
    rejects(
        Take(3),
        0,
        &TAKE_3[..3],
        ("nimber 0, but `2` is not shown to lead to another", 2, &[]),
    );
    let lines = [r#"Has(1, "", 0, 0)"#, r#"Has(2, "1", 0, 0)"#];
    rejects(Take(1), 0, &lines, ("`1` is not shown to lead to another", 2, &[]));
}

#[test]
fn a_smaller_nimber_that_no_move_reaches() {
    let lines = [r#"Has(1, "", 0, 2)"#, r#"Has(2, "1", 0, 0)"#];
    rejects(Take(1), 2, &lines, ("nimber 2, but no move is shown to lead to 1", 2, &[]));
}

#[test]
fn a_claim_that_the_facts_do_not_give() {
    rejects(Take(3), 1, &TAKE_3, ("nimber 1, but the start is shown to have nimber 0", 6, &[]));
    rejects(Take(3), 0, &NONE, ("the start is not shown", 2, &[]));
    let lines = [r#"Not(1, "", 0, 0, "1")"#, r#"Has(2, "1", 0, 0)"#];
    rejects(Take(1), 1, &lines, ("the start is not shown", 4, &[]));
}

#[test]
fn facts_cannot_rest_on_each_other() {
    // Each of these would follow from the other.
    let round = || Impartial(edges(&[(0, "on", 1), (1, "back", 0)], &[]));
    let lines = [r#"Has(1, "", 0, 0)"#, r#"Not(2, "on", 0, 0, "back")"#, r#"Has(3, "back", 0, 0)"#];
    rejects(round(), 0, &lines[..2], ("witness `back` is not shown", 3, &["on"]));
    rejects(round(), 0, &lines, ("`on` is not shown", 4, &["on", "back"]));
}

#[test]
fn a_fact_cannot_rest_on_a_later_one() {
    let lines = [TAKE_3[0], TAKE_3[3], TAKE_3[1], TAKE_3[2]];
    rejects(Take(3), 0, &lines, ("witness `1` is not shown", 3, &["2"]));
}

#[test]
fn the_budget_bounds_the_moves_of_a_fact() {
    let lines = [r#"Has(1, "", 0, 1)"#, r#"Has(2, "1", 0, 0)"#];
    let kind = |width, budget| {
        let game = Impartial(Wide { width, length: 1 });
        verdict_within(&game, nimbers(&game, 1, &lines), budget).err().map(|error| error.kind())
    };
    assert_eq!((kind(500, 499), kind(500, 500)), (Some(ErrorKind::Limit), None));
    assert_eq!(kind(u64::MAX, 100_000), Some(ErrorKind::Limit));
}
