//! The search for the fewest rounds, and the uniform strategies, against naive programs.

use std::collections::BTreeMap;
use std::time::Duration;

use proptest::prelude::*;
use strategic::hidden::{DecisionTree, HiddenGame, Known, Next};
use strategic::knowledge::{Questions, Worlds, about, is_true};
use strategic::{
    ErrorKind, Form, Game, Goal, Laws, Outcome, Player, Solver, SolverBuilder, Trust, verify,
};

use crate::puzzles::{Random, States, puzzles};
use crate::support::{parse, seeded, text_of};

/// The rounds that a tree takes, by the rules alone.
fn replayed(game: &Random, known: &States, tree: &DecisionTree) -> u32 {
    let Some(action) = tree.action() else {
        assert!(game.is_done(known));
        return 0;
    };
    let action = *action.action::<usize>().unwrap();
    let (parts, can_lose) = game.after(known, action);
    assert!(!can_lose && !game.is_done(known) && game.legal(|| known.clone()).contains(&action));
    let branches = BTreeMap::from_iter(tree.branches());
    1 + parts
        .iter()
        .map(|(seen, part)| replayed(game, part, &branches[&*seen.to_string()]))
        .max()
        .unwrap_or(0)
}

/// An action for each history of observations that those actions allow.
type Plan = BTreeMap<Vec<u8>, usize>;

/// Every plan of so many rounds, made by giving an action to one history at a time.
fn plans(game: &Random, rounds: usize, plan: Plan, mut open: Vec<(Vec<u8>, States)>) -> Vec<Plan> {
    let Some((history, known)) = open.pop() else { return vec![plan] };
    let actions = game.legal(|| known.clone());
    if history.len() == rounds || game.is_done(&known) || actions.is_empty() {
        return plans(game, rounds, plan, open);
    }
    let extended = |action| {
        let (mut plan, mut open) = (plan.clone(), open.clone());
        plan.insert(history.clone(), action);
        open.extend(
            game.after(&known, action)
                .0
                .into_iter()
                .map(|(seen, part)| ([&history[..], &[seen]].concat(), part)),
        );
        plans(game, rounds, plan, open)
    };
    actions.into_iter().flat_map(extended).collect()
}

/// Whether a plan wins every run from one true state. `known` serves only for `done`.
fn wins_from(game: &Random, plan: &Plan, history: &[u8], known: &States, state: u8) -> bool {
    let Some(&action) = plan.get(history) else { return game.is_done(known) };
    game.steps[usize::from(state)][action].iter().all(|next| match *next {
        Next::Seen(seen, to) => wins_from(
            game,
            plan,
            &[history, &[seen]].concat(),
            &game.after(known, action).0[&seen],
            to,
        ),
        end => end == Next::Won,
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_puzzles_agree_with_a_naive_subset_construction(game in puzzles(7, 4), limit in 0..5_u32) {
        let (expected, puzzle) = (game.naive_rounds(), game.clone().puzzle());
        for (puzzle, expected) in [(puzzle.clone(), expected), (puzzle.within(limit), expected.filter(|&it| it <= limit))] {
            let solver = Solver::new(&puzzle);
            let quick = verify(&puzzle, &solver.prover().outcome_only().proof().unwrap()).unwrap();
            prop_assert_eq!((quick.sure_win(), quick.rounds()), (Some(expected.is_some()), None));
            prop_assert_eq!(solver.fewest_rounds().unwrap().map(|it| it.rounds()), expected);
            prop_assert_eq!(solver.solve().unwrap().outcome(), expected.map_or(Outcome::Draw, |_| Outcome::Win));
            prop_assert_eq!(solver.decision_tree().unwrap().map(|it| replayed(&game, &game.first(), &it)), expected);
            let verified = verify(&puzzle, &Solver::new(&puzzle).prover().proof().unwrap()).unwrap();
            prop_assert_eq!((verified.sure_win(), verified.rounds()), (Some(expected.is_some()), expected));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_strategies_are_the_choices_of_an_action_for_each_history(game in puzzles(4, 3), rounds in 0..3_usize) {
        let (start, puzzle) = (game.first(), game.clone().puzzle().within(rounds as u32));
        let all = plans(&game, rounds, Plan::new(), vec![(Vec::new(), start.clone())]);
        let winning = all.iter().filter(|plan| start.iter().all(|&state| wins_from(&game, plan, &[], &start, state))).count();
        let solver = Solver::new(&puzzle);
        prop_assert_eq!(solver.strategies(Player::First, Goal::Any).count().unwrap(), all.len() as u64);
        prop_assert_eq!(solver.strategies(Player::First, Goal::Win).count().unwrap(), winning as u64);
        prop_assert_eq!(solver.strategies(Player::First, Goal::Win).iter().count(), winning);
        for form in [Form::Tree, Form::Graph] {
            prop_assert_eq!(verify(&puzzle, &solver.prover().form(form).proof().unwrap()).unwrap().sure_win(), Some(winning > 0));
        }
        prop_assert!(Laws::new().check(&game.puzzle()).unwrap().is_whole());
    }
}

#[test]
fn threads_change_no_proof() {
    for name in ["mastermind:3x7", "hunt:2:grid:2x5"] {
        let game = parse(name);
        let [alone, shared] = [1, 4].map(|threads| {
            SolverBuilder::new().threads(threads).build(&game).prover().proof().unwrap()
        });
        let tree = |text: String| text.split_once("second").unwrap().0.to_owned();
        assert_eq!(tree(text_of(&alone)), tree(text_of(&shared)));
        verify(&game, &shared).unwrap();
    }
}

/// The state counts up for ever, so no set comes back.
struct Runaway;

impl HiddenGame for Runaway {
    type State = u64;
    type Action = u8;
    type Observation = u8;

    fn states(&self) -> impl Iterator<Item = u64> {
        0..2
    }

    fn actions(&self, _: &Known<u64>) -> impl Iterator<Item = u8> {
        1..3
    }

    fn step(&self, state: &u64, &action: &u8) -> impl IntoIterator<Item = Next<u8, u64>> {
        Next::Seen(0, state + u64::from(action))
    }
}

#[test]
fn a_search_with_no_end_is_unknown_and_no_loss() {
    let puzzle = Runaway.puzzle();
    let solver = SolverBuilder::new().timeout(Duration::from_millis(100)).build(&puzzle);
    assert_eq!(solver.fewest_rounds().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Solver::new(&puzzle.clone().within(20)).fewest_rounds(), Ok(None));
}

#[test]
fn what_a_puzzle_lacks_is_an_error() {
    let (puzzle, nim) = (parse("coins:3"), parse("nim:1"));
    assert_eq!(
        Solver::new(&puzzle).strategies(Player::First, Goal::Win).count().unwrap_err().kind(),
        ErrorKind::Input
    );
    assert_eq!(Solver::new(&nim).fewest_rounds().unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(
        Solver::new(&nim).prover().form(Form::Rounds).proof().unwrap_err().kind(),
        ErrorKind::Input
    );
    let empty = Questions::new(&about(&Worlds::new(0..0).fact(|&it| it))).puzzle();
    assert_eq!(Solver::new(&empty).fewest_rounds().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_puzzle_goes_on_from_what_has_been_seen() {
    let later = parse("coins:12").after(["1-4 v 5-8", "neither"]).unwrap();
    let solver = Solver::new(&later);
    assert_eq!(solver.fewest_rounds().unwrap().unwrap().rounds(), 2);
    assert_eq!(verify(&later, &solver.prover().proof().unwrap()).unwrap().rounds(), Some(2));
    // Ten coins are left after a balance, and 20 states need three more weighings.
    let hasty = parse("after(coins:12; 1 v 2)");
    let found = Solver::new(&hasty).fewest_rounds().unwrap().unwrap();
    assert_eq!((found.rounds(), found.best_move().unwrap().to_string()), (3, "neither".to_owned()));
}

#[test]
fn the_fewest_questions_are_those_of_a_binary_search() {
    for size in 1..=20_u32 {
        let numbers = Worlds::new(0..size);
        let below = |questions: Questions<u32>, bound| {
            questions.ask(bound, &numbers.fact(|&it| it < bound))
        };
        let rounds = |goal| {
            Solver::new(&(0..size).fold(Questions::new(&goal), below).puzzle())
                .fewest_rounds()
                .unwrap()
                .map(|it| it.rounds())
        };
        assert_eq!(rounds(about(&numbers.fact(|&it| it))), Some(size.next_power_of_two().ilog2()));
        assert_eq!(
            rounds(about(&numbers.fact(|&it| it / 3))),
            Some(size.div_ceil(3).next_power_of_two().ilog2())
        );
        assert_eq!(rounds(is_true(&numbers.fact(|&it| it < 9))), (size <= 9).then_some(0));
    }
}

/// Without the rule about subsets, the adversary would need each of the 2^40 sets that hold the twins.
#[test]
fn two_worlds_that_no_question_tells_apart_are_a_short_proof() {
    let numbers = Worlds::new(0..42);
    let equal =
        |questions: Questions<i32>, guess| questions.ask(guess, &numbers.fact(|&it| it == guess));
    for (goal, trust) in
        [(numbers.fact(|&it| it), Trust::Subsets), (numbers.fact(|&it| it % 7), Trust::Monotone)]
    {
        let puzzle = (0..40).fold(Questions::new(&about(&goal)), equal).puzzle();
        let verified = verify(&puzzle, &Solver::new(&puzzle).prover().proof().unwrap()).unwrap();
        assert_eq!(
            (verified.sure_win(), verified.records(), verified.trusted()),
            (Some(false), 1, &[Trust::Moves, trust][..])
        );
    }
}
