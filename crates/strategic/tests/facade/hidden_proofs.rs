//! No false claim about a puzzle verifies.

use proptest::prelude::*;
use strategic::hidden::{HiddenGame, Next};
use strategic::{ErrorKind, Game, Laws, Proof, Solver, Verified, verify};

use crate::puzzles::{Done, Random, puzzles};
use crate::support::{parse, seeded, text_of};

fn verdict(game: &impl Game, text: &str) -> strategic::Result<Verified> {
    verify(game, &text.parse::<Proof>()?)
}

#[track_caller]
fn assert_rejected(game: &impl Game, claim: &str, lists: &str, cause: &str) {
    let error = verdict(
        game,
        &format!("Proof(version: 2, game: {:?}, claim: {claim}, rounds: {lists})", game.name()),
    )
    .unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidProof && error.cause().contains(cause), "{error}");
}

/// Drops, repeats or moves a record, or changes one digit of it.
fn mutate(lines: &mut Vec<String>, (kind, place, other): (u8, usize, usize)) {
    let records =
        Vec::from_iter((0..lines.len()).filter(|&line| lines[line].starts_with("        ")));
    let Some(&line) = records.get(place % records.len().max(1)) else { return };
    match kind {
        0 => drop(lines.remove(line)),
        1 => lines.insert(records[other % records.len()], lines[line].clone()),
        2 => lines.swap(line, records[other % records.len()]),
        3 => lines.insert(line, format!("        Only({}, [{}]),", 1 + other % 2, other / 2 % 4)),
        _ => {
            let digits = Vec::from_iter(lines[line].match_indices(char::is_numeric).map(|it| it.0));
            let digit = digits[other % digits.len()];
            lines[line].replace_range(digit..=digit, &(other / 7 % 4).to_string());
        }
    }
}

fn mutants() -> u32 {
    std::env::var("STRATEGIC_MUTANTS").map_or(1000, |count| count.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(mutants()))]

    /// The records, the claim and the rules are each changed. A tree for other rules is a strategy that peeks.
    #[test]
    fn no_mutated_proof_with_a_false_claim_verifies(
        game in puzzles(5, 3),
        edits in prop::collection::vec((0..6_u8, 0..100_usize, 0..100_usize), 0..3),
        changes in prop::collection::vec((0..5_usize, 0..3_usize, 0..5_u8), 0..3),
    ) {
        let puzzle = game.clone().puzzle();
        let mut lines = Vec::from_iter(text_of(&Solver::new(&puzzle).prover().proof().unwrap()).lines().map(str::to_owned));
        edits.into_iter().for_each(|edit| mutate(&mut lines, edit));
        let mut changed = game.clone();
        for (state, action, kind) in changes {
            let state = state % game.steps.len();
            let next = [Next::Won, Next::Lost].get(usize::from(kind)).copied().unwrap_or(Next::Seen(kind % 3, state as u8));
            changed.steps[state][action % game.steps[0].len()] = vec![next];
        }
        let (truth, whole, changed) = (changed.naive_rounds(), lines[4..].join("\n"), changed.puzzle());
        let (tree, adversary) = whole.split_once("second:").map_or((whole.clone(), whole.clone()), |(a, b)| (format!("{a})"), format!("rounds:{b}")));
        let claims = (0..6).map(|it| format!("Rounds({it})")).chain(["SureWin".to_owned(), "NoSureWin".to_owned()]);
        for (claim, lists) in itertools::iproduct!(claims, [&whole, &tree, &adversary]) {
            if let Ok(found) = verdict(&changed, &format!("Proof(version: 2, game: \"unnamed\", claim: {claim}, {lists}")) {
                prop_assert_eq!(found.sure_win(), Some(truth.is_some()), "{} {}", claim, lists);
                prop_assert!(found.rounds().is_none() || found.rounds() == truth, "{} {}", claim, lists);
            }
        }
    }
}

#[test]
fn a_strategy_that_peeks_or_falls_short_is_rejected() {
    let codes = parse("mastermind:1x3");
    let honest = r#"[Act(1, "", "1"), Act(2, "0,0", "2"), Act(3, "0,0", "3")]"#;
    assert!(
        verdict(
            &codes,
            &format!(
                "Proof(version: 2, game: \"mastermind:1x3\", claim: SureWin, rounds: {honest})"
            )
        )
        .is_ok()
    );
    for (claim, lists, cause) in [
        (
            "SureWin",
            r#"[Act(1, "", "1"), Act(2, "0,0", "2"), Act(2, "0,0", "3")]"#,
            "is given no action",
        ),
        (
            "SureWin",
            r#"[Act(1, "", "1"), Act(2, "0,0", "2"), Act(3, "0,0", "3"), Act(2, "0,0", "3")]"#,
            "given two actions",
        ),
        (
            "SureWin",
            r#"[Act(1, "", "1"), Act(2, "2", "2"), Act(2, "3", "3")]"#,
            "no state that is possible",
        ),
        (
            "SureWin",
            r#"[Act(1, "", "1"), Act(1, "", "2"), Act(1, "", "3")]"#,
            "only the first record",
        ),
        ("SureWin", r#"[Act(1, "", "1"), Only(2, [1])]"#, "only `Act`"),
        ("SureWin", r#"[Act(1, "", "4")]"#, "not a legal action"),
        ("SureWin", r#"[Act(2, "", "1")]"#, "depth"),
        ("SureWin", "[]", "not won at the start"),
        ("Rounds(2)", &format!("{honest}, second: []"), "takes 3 rounds"),
        ("Rounds(3)", honest, "needs an adversary"),
        ("Rounds(4)", &format!("{honest}, second: []"), "no answer to `1`"),
        ("Rounds(4294967295)", &format!("{honest}, second: []"), "allows only"),
        ("NoSureWin", honest, "only `Act`"),
        ("Win", "[]", "go with a list `rounds`"),
    ] {
        assert_rejected(&codes, claim, lists, cause);
    }
    assert_rejected(&parse("within(mastermind:1x3; 2)"), "SureWin", honest, "may take only 2");
    assert_rejected(
        &parse("within(mastermind:1x3; 2)"),
        "Rounds(3)",
        &format!("{honest}, second: []"),
        "allows only 2",
    );
    assert_rejected(
        &parse("within(mastermind:1x3; 0)"),
        "NoSureWin",
        r#"[Answer(1, "1", "0,0")]"#,
        "no round left",
    );
    assert_rejected(
        &parse("coins:3"),
        "SureWin",
        r#"[Act(1, "", "1,2 v 3")]"#,
        "not a legal action",
    );
    assert_rejected(
        &parse("coins:3"),
        "SureWin",
        r#"[Act(1, "", "1 v 2"), Act(2, "left", "1 v 3"), Act(3, "left", "1 v 2")]"#,
        "won already",
    );
    assert_rejected(
        &parse("coins:3"),
        "NoSureWin",
        r#"[Answer(1, "1 v 2", "left"), Answer(2, "1 v 3", "left")]"#,
        "win by what is known",
    );
    assert_rejected(&parse("nim:1"), "NoSureWin", "[]", "no puzzle");
    let risky = Random {
        start: vec![0],
        steps: vec![vec![vec![Next::Won, Next::Lost]]],
        done: Done::Never,
        is_choosy: false,
    };
    assert_rejected(&risky.puzzle(), "SureWin", r#"[Act(1, "", "0")]"#, "can lose");
}

/// Four states, one action and one observation. `step` gives each state's next one.
fn funnel(step: fn(u8) -> u8, done: Done) -> Random {
    Random {
        start: vec![0, 1, 2, 3],
        steps: (0..4).map(|state| vec![vec![Next::Seen(0, step(state))]]).collect(),
        done,
        is_choosy: false,
    }
}

#[test]
fn the_counting_bound_is_not_used_where_its_premise_fails() {
    // The states merge, so one round leaves one state.
    assert_rejected(
        &funnel(|_| 0, Done::Sizes(2)).puzzle().within(1),
        "NoSureWin",
        "[]",
        "no answer",
    );
    // A large set can be done.
    assert_rejected(
        &funnel(|it| it, Done::Alike(1)).puzzle().within(1),
        "NoSureWin",
        "[]",
        "win by what is known",
    );
    // The start has only an action that tells little, and one of its parts has a better one.
    let seen =
        |state: u8| vec![vec![Next::Seen(state, state)], vec![Next::Seen(state.min(1), state)]];
    let choosy = Random {
        start: (0..7).collect(),
        steps: (0..7).map(seen).collect(),
        done: Done::Sizes(2),
        is_choosy: true,
    };
    assert_eq!(choosy.naive_rounds(), Some(2));
    assert_rejected(&choosy.puzzle().within(2), "NoSureWin", "[]", "no answer");
    // The bound is met exactly, or one action wins in many states.
    assert_rejected(&parse("within(mastermind:1x3; 3)"), "NoSureWin", "[]", "no answer");
    assert_rejected(&parse("within(coins:12; 3)"), "NoSureWin", "[]", "no answer");
    let easy = Random { steps: vec![vec![vec![Next::Won]]; 4], ..funnel(|it| it, Done::Never) };
    assert_rejected(&easy.puzzle().within(1), "NoSureWin", "[]", "no answer");
}

#[test]
fn a_subset_serves_only_where_its_premise_holds() {
    // Just the pairs are done, so the start is won and each of its states is not.
    let steps = (0..4).map(|state| vec![vec![Next::Seen(state / 2, state)]]).collect();
    let pairs = Random { steps, ..funnel(|it| it, Done::Sizes(4)) };
    assert_eq!(pairs.naive_rounds(), Some(1));
    assert_rejected(&pairs.puzzle(), "NoSureWin", "[Only(1, [0])]", "`Only` needs");
    // State 0 bans the winning action, and state 1 the other.
    let choosy = Random {
        start: vec![0, 1],
        steps: vec![vec![vec![Next::Lost], vec![Next::Won]]; 2],
        done: Done::Never,
        is_choosy: true,
    };
    assert_eq!(choosy.naive_rounds(), Some(1));
    assert_rejected(&choosy.puzzle(), "NoSureWin", "[Only(1, [1])]", "`Only` needs");
    for states in ["[]", "[0, 1, 2]", "[0, 0]", "[1, 0]", "[7]"] {
        assert_rejected(
            &parse("mastermind:1x3"),
            "NoSureWin",
            &format!("[Only(1, {states})]"),
            "`Only` must list",
        );
    }
    assert_rejected(&parse("mastermind:1x3"), "NoSureWin", "[Only(1, [0])]", "no answer");
}

#[test]
fn a_symmetry_spares_only_the_actions_that_are_alike() {
    let game = parse("within(mastermind:3x5; 4)");
    let text = text_of(&Solver::new(&game).prover().proof().unwrap());
    let last = text.rfind("        Answer(1,").unwrap();
    assert_eq!(verdict(&game, &text).unwrap().sure_win(), Some(false));
    assert!(
        verdict(&game, &format!("{}])", &text[..last])).unwrap_err().cause().contains("no answer")
    );
    assert_rejected(&parse("within(coins:13; 4)"), "NoSureWin", "[]", "no answer");
}

#[test]
fn a_false_claim_that_knowing_more_never_hurts_is_found() {
    struct Boastful(Random);
    impl HiddenGame for Boastful {
        type State = u8;
        type Action = usize;
        type Observation = u8;

        fn states(&self) -> impl Iterator<Item = u8> {
            self.0.states()
        }

        fn actions(&self, known: &strategic::hidden::Known<u8>) -> impl Iterator<Item = usize> {
            self.0.actions(known)
        }

        fn step(&self, state: &u8, action: &usize) -> impl IntoIterator<Item = Next<u8, u8>> {
            self.0.step(state, action)
        }

        fn done(&self, known: &strategic::hidden::Known<u8>) -> bool {
            known.len() == 2
        }

        fn is_monotone(&self) -> bool {
            true
        }
    }
    let steps = (0..4)
        .map(|state| vec![vec![Next::Seen(state / 2, state)], vec![Next::Seen(state, state)]])
        .collect();
    let error = Laws::new()
        .check(&Boastful(Random { steps, ..funnel(|it| it, Done::Never) }).puzzle())
        .unwrap_err();
    assert!(
        error.kind() == ErrorKind::BrokenLaw && error.cause().starts_with("`is_monotone`"),
        "{error}"
    );
}
