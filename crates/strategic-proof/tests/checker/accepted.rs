//! Good proofs that the solver would not write in just this way.

use strategic_core::{Game, Outcome, Player};
use strategic_proof::check::{Observer, Terms, Trust, check, read_unchecked};
use strategic_proof::format::{Form, Record};

use crate::games::{Take, edges};
use crate::support::{SECOND, TAKE_4, edited, proof, verdict};

#[track_caller]
fn accepts(game: impl Game, claim: &str, form: &str, lines: &[&str]) {
    let verified = verdict(&game, proof(&game, claim, form, lines)).unwrap();
    assert_eq!(verified.outcome().to_string(), claim.to_lowercase());
    assert_eq!(verified.form().to_string(), form);
    assert_eq!(verified.records(), lines.iter().filter(|&&line| line != SECOND).count() as u64);
}

#[test]
fn a_win_says_what_it_rests_on_and_settles_no_nimber() {
    let verified = verdict(&Take(4), TAKE_4).unwrap();
    assert_eq!((verified.outcome(), verified.form()), (Outcome::Win, Form::Tree));
    assert_eq!((verified.records(), verified.nimber()), (5, None));
    assert_eq!(verified.trusted(), [Trust::Moves]);
}

#[test]
fn a_loss_settles_the_nimber_of_an_impartial_game_only() {
    fn nimber(game: impl Game) -> Option<u64> {
        verdict(&game, proof(&game, "Loss", "tree", &[])).unwrap().nimber()
    }
    assert_eq!((nimber(Take(0)), nimber(edges(&[], &[]))), (Some(0), None));
}

#[test]
fn a_game_that_is_over_needs_no_record() {
    accepts(edges(&[], &[7]), "Win", "graph", &[]);
    accepts(edges(&[], &[0]), "Draw", "tree", &[SECOND]);
}

#[test]
fn replies_come_in_any_order_with_or_without_their_positions() {
    let lines = [r#"(1, P, "2")"#, r#"(2, S, "1", "0")"#, r#"(1, P, "1", "2")"#, r#"(2, S, "2")"#];
    accepts(Take(3), "Loss", "tree", &lines);
}

#[test]
fn moves_that_read_alike_are_told_apart() {
    let game = edges(&[(0, "a", 1), (0, "a", 2), (1, "b", 1), (1, "b", 3), (2, "b", 3)], &[]);
    let lines = [r#"(1, P, "a#2")"#, r#"(2, S, "b")"#, r#"(1, P, "a")"#, r#"(2, S, "b#2")"#];
    accepts(game, "Loss", "tree", &lines);
}

#[test]
fn nodes_take_any_numbers_and_need_not_be_shared() {
    let lines = |last| {
        let first = r#"(1, P, "1", Node(18446744073709551615), "2")"#;
        [first, r#"(2, S, "2", Node(5))"#, r#"(1, P, "2", Node(1))"#, last]
    };
    accepts(Take(3), "Loss", "graph", &lines(r#"(2, S, "1", See(5), "0")"#));
    accepts(Take(3), "Loss", "graph", &lines(r#"(2, S, "1", Node(4))"#));
}

#[test]
fn a_draw_may_go_round_a_cycle() {
    // Whoever steps off the ring leaves the other a win.
    let game = edges(&[(0, "out", 1), (0, "off", 2), (1, "back", 0), (1, "off", 2)], &[0, 0, 1]);
    let lines = [
        r#"(1, S, "out", Node(1))"#,
        r#"(2, P, "back", See(0))"#,
        r#"(2, P, "off", Node(2))"#,
        SECOND,
        r#"(1, P, "out", Node(1))"#,
        r#"(2, S, "back", See(0))"#,
        r#"(1, P, "off", Node(2))"#,
    ];
    accepts(game, "Draw", "graph", &lines);
}

#[test]
fn an_observer_sees_each_record_with_its_position() {
    struct Seen(Vec<(Player, usize, u64)>);
    impl Observer<u64> for Seen {
        fn record(
            &mut self,
            owner: Player,
            record: &Record,
            reached: &u64,
            _: strategic_core::Score,
        ) {
            self.0.push((owner, record.depth, *reached));
        }
    }
    let mut seen = Seen(Vec::new());
    check(&Take(4), &TAKE_4.parse().unwrap(), &Terms::of(&Take(4)), &mut seen).unwrap();
    let expected = [(1, 3), (2, 2), (3, 0), (2, 1), (3, 0)];
    assert_eq!(seen.0, expected.map(|(depth, reached)| (Player::First, depth, reached)));
}

#[test]
fn without_rules_only_syntax_and_depths_are_checked() {
    let labels = |text: String| {
        let mut labels = String::new();
        read_unchecked(&text.parse()?, |_, record| labels += &record.label).map(|()| labels)
    };
    assert_eq!(labels(edited(TAKE_4, r#"(1, S, "1""#, r#"(1, S, "9""#)).unwrap(), "91221");
    let error = labels(edited(TAKE_4, r#"(2, P, "1""#, r#"(3, P, "1""#)).unwrap_err();
    assert_eq!(error.place().unwrap().line(), 7);
}
