//! The comparisons with the naive model, for any small finite game.

use itertools::{Itertools, iproduct};
use serde::de::IgnoredAny;
use strategic::{Form, Game, Outcome, Player, Proof, Score, Solver, Trust, verify};

use crate::naive::{Naive, tree_size};
use crate::support::{GOALS, PLAYERS, parse, plays_of, text_of};

/// The most strategies, and the most plays of a game, that are listed in full.
const MAX_LISTED: u32 = 300;

/// The value, the nimber and the best move, at the start and after each first move.
pub fn solves<G: Game>(game: &G) {
    let (mut naive, start) = (Naive::new(game), game.start());
    let positions = [vec![start.clone()], naive.children(&start)].concat();
    // Each question is put to a solver that knows nothing, and to one that has answered the other.
    let (exact_first, outcome_first) = (Solver::new(game), Solver::new(game));
    for (i, at) in positions.iter().enumerate() {
        let context = format!("{}, position {i}", game.name());
        let value = naive.value(at);
        let nimber = game.impartial().then(|| naive.nimber(at));
        let mut worth = |mv: Option<&G::Move>| -> Score {
            assert_eq!(mv.is_some(), game.moves(at).next().is_some(), "{context}");
            let Some(mv) = mv else { return value };
            assert!(game.moves(at).contains(mv), "{context}: {mv} is illegal");
            -naive.value(&game.play(at, mv))
        };
        for (solver, exact) in [
            (&exact_first, true),
            (&exact_first, false),
            (&outcome_first, false),
            (&outcome_first, true),
        ] {
            let found = if exact { solver.solve_at(at) } else { solver.solve_outcome_at(at) };
            let found = found.unwrap();
            assert_eq!(found.outcome(), value.outcome(), "{context}");
            if exact {
                assert_eq!((found.value(), found.nimber()), (Some(value), nimber), "{context}");
                assert_eq!(worth(found.best_move()), value, "{context}");
            } else {
                assert!(found.value().is_none_or(|found| found == value), "{context}");
                assert_eq!(worth(found.best_move()).outcome(), value.outcome(), "{context}");
            }
        }
    }
}

/// The number of plays, and of each player's strategies for each goal.
pub fn counts<G: Game>(game: &G) {
    let (mut naive, solver, name) = (Naive::new(game), Solver::new(game), game.name());
    let plays = solver.count_plays().unwrap();
    assert_eq!(plays.to_string(), naive.count_plays(&game.start()).to_string(), "{name}");
    for (player, goal) in iproduct!(PLAYERS, GOALS) {
        let count = solver.strategies(player, goal).count().unwrap();
        let expected = naive.count(player, goal);
        assert_eq!(count.to_string(), expected.to_string(), "{name}, {player}, {goal:?}");
    }
}

/// The strategies in order, by index and the smallest, wherever they are few enough to list.
pub fn lists<G: Game>(game: &G) {
    let (mut naive, solver) = (Naive::new(game), Solver::new(game));
    for (player, goal) in iproduct!(PLAYERS, GOALS) {
        if naive.count(player, goal) > MAX_LISTED.into() {
            continue;
        }
        let context = format!("{}, {player}, {goal:?}", game.name());
        let expected = naive.strategies(player, goal);
        let strategies = solver.strategies(player, goal);
        let listed = strategies.iter().map(|strategy| plays_of(&strategy.unwrap()).unwrap());
        assert_eq!(listed.collect_vec(), expected, "{context}");

        // Backwards and afresh, so that no index is helped by those before it.
        let strategies = solver.strategies(player, goal);
        for index in (0..=expected.len()).rev().step_by(1 + expected.len() / 8) {
            let found = strategies.nth(index as u64).unwrap();
            let plays = found.map(|strategy| plays_of(&strategy).unwrap());
            assert_eq!(plays.as_ref(), expected.get(index), "{context}, number {index}");
        }

        let index = expected.iter().position_min_by_key(|plays| (tree_size(plays), plays.len()));
        let smallest = solver.strategies(player, goal).smallest().unwrap();
        let found = smallest.map(|it| (it.index().unwrap(), plays_of(&it).unwrap()));
        assert_eq!(found, index.map(|i| ((i as u64).into(), expected[i].clone())), "{context}");
    }
}

/// A proof of the right outcome, or score, in each form, which is RON and verifies. A tree is strategy 0.
pub fn proves<G: Game>(game: &G) -> Vec<Proof> {
    let (mut naive, solver) = (Naive::new(game), Solver::new(game));
    let value = naive.value(&game.start());
    let outcome = value.outcome();
    let is_exact = value.get().abs() != 1 || game.max_score() > Some(Score::WIN);
    let has_small_tree = naive.count_plays(&game.start()) < 100_000_u32.into();
    let forms = [Some(Form::Graph), has_small_tree.then_some(Form::Tree)];
    let prove = |form| {
        let mut bytes = Vec::new();
        let proved = solver.prover().form(form).write(&mut bytes);
        if form == Form::Graph && value.get().abs() == 1 << 62 {
            assert_eq!(proved.unwrap_err().kind(), strategic::ErrorKind::Limit);
            return None;
        }
        let proved = proved.unwrap();
        assert_eq!((proved.outcome(), proved.form()), (outcome, form), "{}", game.name());
        let proof = Proof::read(bytes.as_slice()).unwrap();
        let text = text_of(&proof);
        ron::from_str::<IgnoredAny>(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));

        let verified = verify(game, &proof).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((verified.outcome(), verified.form()), (outcome, form));
        assert_eq!(
            (verified.records(), verified.trusted()),
            (proved.records(), &[Trust::Moves][..])
        );
        let settled = (is_exact || game.impartial()).then_some(value);
        assert_eq!((verified.value(), proved.value()), (settled, settled), "{text}");
        let is_zero = game.impartial() && outcome == Outcome::Loss;
        assert_eq!(verified.nimber(), is_zero.then_some(0), "{}", game.name());
        if form == Form::Tree && outcome != Outcome::Draw {
            let winner = if outcome == Outcome::Win { Player::First } else { Player::Second };
            let first = solver.strategies(winner, strategic::Goal::Win).get(0).unwrap();
            let bare = solver.prover().form(form).outcome_only().proof().unwrap();
            assert_eq!(text_of(&first.proof().unwrap()), text_of(&bare));
            assert_eq!(text_of(&bare) != text, is_exact);
            let records = verify(game, &bare).unwrap().records();
            assert_eq!(tree_size(&plays_of(&first).unwrap()) as u64, records);
        }
        Some(proof)
    };
    if game.impartial() {
        let mut bytes = Vec::new();
        let proved = solver.prover().form(Form::Nimbers).write(&mut bytes).unwrap();
        let proof = Proof::read(bytes.as_slice()).unwrap();
        let text = text_of(&proof);
        ron::from_str::<IgnoredAny>(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let verified = verify(game, &proof).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(verified.nimber(), Some(naive.nimber(&game.start())), "{}", game.name());
        assert_eq!((verified.outcome(), verified.records()), (outcome, proved.records()));
    }
    forms.into_iter().flatten().filter_map(prove).collect()
}

#[test]
fn the_games_without_nimbers_agree() {
    let names = [
        "counting:1,2,5:7",
        "after(magic-sum; 5; 2; 4)",
        "after(tic-tac-toe; a1; b1; c3)",
        "mnk:2x3:2",
        "connect4:4x4:12341234",
        "connect4:4x2",
        "domineering:3x4",
        "domineering:..#....../...##..#.",
    ];
    for name in names.iter().flat_map(|name| [name.to_string(), format!("misere({name})")]) {
        let game = parse(&name);
        solves(&game);
        counts(&game);
        lists(&game);
        proves(&game);
    }
}
