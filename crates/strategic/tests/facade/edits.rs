//! Small changes to a proof: a record taken out is caught, and another choice is a local diff.

use std::collections::BTreeMap;

use itertools::Itertools;
use strategic::{AnyGame, ErrorKind, Goal, Player, Solver, Strategy, verify};

use crate::kept;
use crate::support::{parse, plays_of, read_fixture, record_lines, text_of};

/// Each line of a written proof, with the play that its record ends. Other lines have none.
fn lines_with_plays(text: &str) -> Vec<(&str, Vec<String>)> {
    let mut lines = text.lines().map(|line| (line, Vec::new())).collect_vec();
    let mut play = Vec::new();
    for (i, depth) in record_lines(text) {
        play.truncate(depth - 1);
        play.push(lines[i].0.split('"').nth(1).unwrap().to_owned());
        lines[i].1 = play.clone();
    }
    lines
}

#[test]
fn without_any_one_record_a_fixture_is_rejected_where_it_is_missing() {
    for kept in kept::list() {
        let (game, text) = (parse(&kept.game), read_fixture(&kept.fixture()));
        let lines = lines_with_plays(&text);
        for (gone, depth) in record_lines(&text) {
            let rest = lines.iter().enumerate().filter(|&(i, _)| i != gone);
            let proof = rest.map(|(_, (line, _))| line).join("\n").parse().unwrap();
            let error = verify(&game, &proof).unwrap_err();
            let context = format!("{} without line {}: {error}", kept.name, gone + 1);
            assert_eq!(error.kind(), ErrorKind::InvalidProof, "{context}");

            // It is noticed at the record that follows the gap, or else at the one above it that
            // is left unanswered. Either way the play passes through the latter.
            let (line, play) = (error.place().unwrap().line() as usize, error.play().unwrap());
            let above = &lines[gone].1[..depth - 1];
            assert!(play.starts_with(above), "{context}");
            let is_above = line <= gone && lines[line - 1].1 == above && play == above;
            assert!(line == gone + 1 || is_above, "{context}");
        }
    }
}

/// S's move after each history that ends at its turn.
fn choices(strategy: &Strategy<'_, AnyGame>) -> BTreeMap<Vec<String>, String> {
    let first_turn = usize::from(strategy.player() == Player::Second);
    let of_play = |play: Vec<String>| {
        (first_turn..play.len()).step_by(2).map(move |i| (play[..i].to_vec(), play[i].clone()))
    };
    plays_of(strategy).unwrap().into_iter().flat_map(of_play).collect()
}

/// Where a carry changes several choices at once, the diff is those choices' subtrees.
#[test]
fn neighbouring_strategies_differ_only_below_the_choice_that_changed() {
    for (name, player) in [
        ("nim:2,3,3", Player::First),
        ("kayles-prime:9", Player::First),
        ("kayles-prime:13", Player::First),
        ("kayles-prime:8", Player::Second),
    ] {
        let game = parse(name);
        let solver = Solver::new(&game);
        let strategies = solver.strategies(player, Goal::Win).iter().map(Result::unwrap);
        for (index, (old, new)) in strategies.take(40).tuple_windows().enumerate() {
            let before = choices(&old);
            let mut changed = choices(&new);
            changed.retain(|history, mv| before.get(history).is_some_and(|old| old != mv));
            assert!(changed.len() == 1 || (index > 0 && changed.len() > 1), "{name}, {index}");

            let is_below = |play: &[String]| {
                changed.keys().any(|at| play.len() > at.len() && play.starts_with(at))
            };
            let texts = [old, new].map(|strategy| text_of(&strategy.proof().unwrap()));
            let [old_rest, new_rest] = texts.each_ref().map(|text| {
                lines_with_plays(text).into_iter().filter(|(_, play)| !is_below(play)).collect_vec()
            });
            assert_ne!(texts[0], texts[1]);
            assert_eq!(old_rest, new_rest, "{name}, {index}");
        }
    }
}
