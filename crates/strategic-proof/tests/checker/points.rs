//! Format 2: moves with points, and nodes with bounds.

use strategic_core::{ErrorKind, Game, Score};

use crate::support::{SECOND, assert_refused, proof, verdict};

/// Each position's moves, as their targets and points. A move is named by its place, and every end
/// scores 0.
struct Paid(&'static [&'static [(usize, i64)]]);

impl Game for Paid {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        0..self.0[at].len()
    }

    fn play(&self, &at: &usize, &mv: &usize) -> usize {
        self.0[at][mv].0
    }

    fn points(&self, &at: &usize, &mv: &usize) -> Score {
        Score::new(self.0[at][mv].1)
    }

    fn score(&self, _: &usize) -> Score {
        Score::DRAW
    }
}

/// The first player takes 1 or 2, and the second then takes 3.
const FORK: Paid = Paid(&[&[(1, 1), (1, 2)], &[(2, 3)], &[]]);

fn second_version(game: &Paid, claim: &str, form: &str, lines: &[&str]) -> String {
    proof(game, claim, form, lines).replace("version: 1", "version: 2")
}

#[track_caller]
fn rejects(game: &Paid, claim: &str, lines: &[&str], cause: &str, line: u64) {
    let error = verdict(game, second_version(game, claim, "graph", lines)).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, cause, line);
}

#[test]
fn a_tree_adds_up_the_points_of_each_play() {
    let lines = [
        r#"(1,S,"1")"#,
        r#"(2,P,"0")"#,
        SECOND,
        r#"(1,P,"0")"#,
        r#"(2,S,"0")"#,
        r#"(1,P,"1")"#,
        r#"(2,S,"0")"#,
    ];
    let claiming = |claim| verdict(&FORK, second_version(&FORK, claim, "tree", &lines));
    assert_eq!(claiming("Score(-1)").unwrap().value(), Some(Score::new(-1)));
    assert_refused(&claiming("Draw").unwrap_err(), ErrorKind::InvalidProof, "needs at least 1", 3);
    assert_refused(
        &claiming("Score(-2)").unwrap_err(),
        ErrorKind::InvalidProof,
        "needs at least 1",
        8,
    );

    let old = verdict(&FORK, proof(&FORK, "Score(-1)", "tree", &lines)).unwrap_err();
    assert_refused(&old, ErrorKind::InvalidProof, "version 1 does not count", 2);
}

#[test]
fn a_node_serves_each_play_that_needs_no_more_than_its_bound() {
    let lines = |link| [link, r#"(2,S,"0",Node(2))"#, r#"(1,P,"1",See(1))"#];
    let text = second_version(&FORK, "Loss", "graph", &lines(r#"(1,P,"0",Bound(1,3))"#));
    assert_eq!(verdict(&FORK, &text).unwrap().records(), 3);
    let old = verdict(&FORK, text.replace("version: 2", "version: 1")).unwrap_err();
    assert_refused(&old, ErrorKind::InvalidProof, "has no `Bound`", 2);

    rejects(
        &FORK,
        "Loss",
        &lines(r#"(1,P,"0",Node(1))"#),
        "at least 2 from there on, but S needs 3",
        4,
    );
    rejects(&FORK, "Loss", &lines(r#"(1,P,"0",Bound(1,1))"#), "but S needs 2", 2);
    rejects(&FORK, "Loss", &lines(r#"(1,P,"0",Bound(1,4))"#), "who needs at least 1", 3);
    for bound in
        [r#"(1,P,"0",Bound(1,9223372036854775807))"#, r#"(1,P,"0",Bound(1,-9223372036854775808))"#]
    {
        rejects(&FORK, "Loss", &lines(bound), "needs", if bound.contains('-') { 2 } else { 3 });
    }
}

#[test]
fn endless_play_keeps_the_points_so_far_and_adds_none() {
    let game = Paid(&[&[(1, 2)], &[(2, 0)], &[(1, 0)]]);
    let lines = |link| [link, r#"(2,P,"0",Node(2))"#, r#"(3,S,"0",See(1))"#];
    verdict(&game, second_version(&game, "Win", "graph", &lines(r#"(1,S,"0",Bound(1,0))"#)))
        .unwrap();
    rejects(&game, "Win", &lines(r#"(1,S,"0",Bound(1,1))"#), "can go on for ever", 4);
}

#[test]
fn no_move_on_a_cycle_has_points() {
    let round = [r#"(1,S,"0",Node(1))"#, r#"(2,P,"0",See(0))"#];
    rejects(&Paid(&[&[(1, 1)], &[(0, 0)]]), "Draw", &round, "is on a cycle", 2);
    rejects(&Paid(&[&[(1, 0)], &[(0, -1)]]), "Draw", &round, "is on a cycle", 3);
    // The second reply gets back to the start only by way of a node that has left the path.
    let game = Paid(&[&[(1, 0)], &[(2, 0), (4, -1)], &[(3, 0)], &[(0, 0)], &[(3, 0)]]);
    let lines = [
        r#"(1,S,"0",Node(1))"#,
        r#"(2,P,"0",Node(2))"#,
        r#"(3,S,"0",Node(3))"#,
        r#"(4,P,"0",See(0))"#,
        r#"(2,P,"1",Node(4))"#,
        r#"(3,S,"0",See(3))"#,
    ];
    rejects(&game, "Draw", &lines, "is on a cycle", 6);
}
