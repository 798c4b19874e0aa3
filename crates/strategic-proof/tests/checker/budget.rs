//! Each bound on the checker's work. Past one, a proof is neither accepted nor rejected.

use strategic_core::{Cancel, ErrorKind, Game};
use strategic_proof::check::{Observer, Terms, check};
use strategic_proof::format::Fact;

use crate::games::{Take, Wide, edges};
use crate::support::{nimbers, proof, verdict, verdict_within};

/// `needed` is the least budget that does not stop the check.
#[track_caller]
fn needs(game: &impl Game, text: &str, needed: u64) {
    let error = verdict_within(game, text, needed - 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.cause().contains(&format!("budget of {}", needed - 1)), "{error}");
    assert_eq!(verdict_within(game, text, needed).map(drop), Ok(()));
}

fn tree(game: &impl Game, claim: &str, records: impl Iterator<Item = String>) -> String {
    let records: Vec<_> = records.collect();
    proof(game, claim, "tree", &records.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The first moves of a play in which both players always choose `label`.
fn play(length: u64, label: u64) -> impl Iterator<Item = String> {
    (1..=length).map(move |i| format!("({i}, {}, \"{label}\")", if i % 2 == 1 { "S" } else { "P" }))
}

#[test]
fn moves_at_one_position() {
    let game = Wide { width: u64::MAX, length: 1 };
    needs(&game, &tree(&game, "Win", play(1, 500)), 500);
}

#[test]
fn records() {
    let game = Wide { width: 1, length: 33 };
    needs(&game, &tree(&game, "Win", play(33, 1)), 3);
}

#[test]
fn moves_beyond_those_that_the_records_pay_for() {
    // Each of P's two moves leaves S to find the last of 5,000.
    let mut moves = vec![(0, "a", 1), (0, "b", 1)];
    moves.extend([(1, "no", 2); 4999].into_iter().chain([(1, "yes", 2)]));
    let game = edges(&moves, &[]);
    let lines = [r#"(1, P, "a")"#, r#"(2, S, "yes")"#, r#"(1, P, "b")"#, r#"(2, S, "yes")"#];
    needs(&game, &proof(&game, "Loss", "tree", &lines), 2 + 2 * 5000 - 4 * 1024);
}

#[test]
fn replies_awaited_at_once() {
    // P's first reply is followed at each of its 10 turns, and the other 99 are left waiting.
    let game = Wide { width: 100, length: 21 };
    let text = tree(&game, "Win", play(21, 1));
    let kind = |budget| verdict_within(&game, &text, budget).unwrap_err().kind();
    assert_eq!(
        (kind(9 * 99 + 99), kind(9 * 99 + 100)),
        (ErrorKind::Limit, ErrorKind::InvalidProof)
    );
}

#[test]
fn a_small_file_about_a_huge_game_meets_the_default_budget() {
    let game = Wide { width: u64::MAX, length: 1 };
    for text in [tree(&game, "Loss", play(0, 0)), tree(&game, "Win", play(1, u64::MAX))] {
        assert_eq!(verdict(&game, text).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_cancelled_check_accepts_nothing() {
    let (game, terms) = (Take(3), Terms::of(&Take(3)));
    let facts = [r#"Has(1, "", 0, 0)"#, r#"Has(2, "1", 0, 2)"#, r#"Has(3, "1", 0, 1)"#];
    let facts = [&facts[..], &[r#"Has(4, "1", 0, 0)"#]].concat();
    let proof = nimbers(&game, 0, &facts).parse().unwrap();
    assert!(check(&game, &proof, &terms, &mut ()).is_ok());

    /// Cancels after the last record, when only the facts are left to check.
    struct Late(Cancel);
    impl<P> Observer<P> for Late {
        fn stated(&mut self, fact: &Fact, _: &P) {
            if fact.depth == 4 {
                self.0.cancel();
            }
        }
    }
    assert!(check(&game, &proof, &terms, &mut Late(terms.cancel.clone())).is_err());
    assert_eq!(check(&game, &proof, &terms, &mut ()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_cancelled_check_stops_among_endless_moves() {
    let game = Wide { width: u64::MAX, length: 1 };
    let terms = Terms { budget: u64::MAX, ..Terms::of(&game) };
    terms.cancel.cancel();
    let proof = proof(&game, "Loss", "tree", &[]).parse().unwrap();
    assert_eq!(check(&game, &proof, &terms, &mut ()).unwrap_err().kind(), ErrorKind::Limit);
}
