//! Players and matches.

use std::collections::HashSet;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use strategic::players::{Choice, Contestant, Ending, Human, Match, Random};
use strategic::{AnyGame, AnyPosition, ErrorKind, Game, Goal, Player, Score, Solver};

use crate::games::{Edge, Table, dags};
use crate::naive::Naive;
use crate::support::{parse, seeded};

fn played<G: Game>(contest: &Match<'_, G>) -> String {
    contest.moves().iter().join(" ")
}

fn perfect_move<G: Game>(game: &G) -> String {
    Solver::new(game).player().move_at(&game.start()).unwrap().unwrap().to_string()
}

/// The least that the perfect player in `seat` gets, over every line of the opponent's play.
fn worst_case(game: &AnyGame, seat: Player) -> Score {
    let solver = Solver::new(game);
    let (mut perfect, mut seen, mut ends) = (solver.player(), HashSet::new(), Vec::new());
    let mut open = vec![(game.start(), seat == Player::First)];
    while let Some((at, is_own)) = open.pop() {
        let moves: Vec<_> = match is_own {
            true => perfect.move_at(&at).unwrap().into_iter().collect(),
            false => game.moves(&at).collect(),
        };
        if moves.is_empty() {
            ends.push(if is_own { game.score(&at) } else { -game.score(&at) });
        }
        let next = moves.iter().map(|mv| (game.play(&at, mv), !is_own));
        open.extend(next.filter(|turn| seen.insert(turn.clone())));
    }
    ends.into_iter().min().unwrap()
}

#[test]
fn the_perfect_player_gets_its_due_against_every_line() {
    assert_eq!(worst_case(&parse("magic-sum"), Player::First), Score::DRAW);
    assert_eq!(worst_case(&parse("magic-sum"), Player::Second), Score::DRAW);
    assert_eq!(worst_case(&parse("nim:2,3,5"), Player::First), Score::WIN);
    assert_eq!(worst_case(&parse("misere(nim:2,3,5)"), Player::First), Score::WIN);
    assert_eq!(worst_case(&parse("counting:1,2,3,5,7:21"), Player::Second), Score::WIN);
}

#[test]
fn it_wins_at_once_and_blocks_when_lost() {
    let cases = [
        // 3,5 wins too, but later.
        ("wythoff:5,5", "0,0"),
        ("after(tic-tac-toe; b2; b1; c3; c2)", "a1"),
        // After b1 the second player is lost, with or without the block.
        ("after(tic-tac-toe; b2; b1; c3)", "a1"),
        ("nim:4,4", "h1=1"),
        ("nim:4000000000000000000,4000000000000000000", "h1=1"),
        ("misere(nim:4000000000000000000)", "h1=1"),
        // Emptying a heap, or leaving 1 of it, lets the opponent leave a single counter.
        ("misere(nim:4,4)", "h1=2"),
    ];
    for (game, mv) in cases {
        assert_eq!(perfect_move(&parse(game)), mv, "{game}");
    }
}

#[test]
fn a_lost_misere_player_does_not_end_the_game_itself() {
    let game = Table::new(&[&[("now", 3), ("later", 1)], &[("on", 2)], &[("on", 3)], &[]]);
    assert_eq!(perfect_move(&game), "now");
    assert_eq!(perfect_move(&game.misere()), "later");
}

#[test]
fn huge_heaps_are_played_and_checked_without_a_list_of_moves() {
    let game = parse("nim:4000000000000000000,3000000000000000000");
    let solver = Solver::new(&game);
    let mut human = Human::new(&game, &b"H2 2000000000000000000\nh1=0\n"[..], Vec::new());
    let mut contest = Match::new(&game);
    let ending = contest.run(&mut solver.player(), &mut human).unwrap();
    assert_eq!(ending.winner(), Some(Player::First));
    let moves = "h1=3000000000000000000 h2=2000000000000000000 h1=2000000000000000000 h1=0 h2=0";
    assert_eq!(played(&contest), moves);
}

#[test]
fn a_winning_strategy_beats_random_players_whose_seeds_fix_their_moves() {
    let game = parse("nim:2,3,5");
    let solver = Solver::new(&game);
    let mut strategy = solver.strategies(Player::First, Goal::Win).get(0).unwrap();
    let mut play = |seed| {
        let mut contest = Match::new(&game);
        let ending = contest.run(&mut strategy, &mut Random::new(&game, seed));
        assert_eq!(ending, Ok(Ending::Scored(Score::WIN)));
        played(&contest)
    };
    assert_eq!(play(7), play(7));
    assert_eq!((0..200).map(play).unique().count(), strategy.plays().count());
    let seated_wrongly = Match::new(&game).run(&mut Random::new(&game, 0), &mut strategy);
    assert_eq!(seated_wrongly.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn an_illegal_move_is_refused_and_the_match_can_go_on() {
    let game = parse("nim:2,2");
    let opening = game.moves(&game.start()).next().unwrap();
    let stubborn = |_: &AnyPosition| opening.clone();
    let mut contest = Match::new(&game);
    let error = contest.run(&mut { stubborn }, &mut { stubborn }).unwrap_err();
    assert_eq!(error.to_string(), "`h1=0` is not a legal move (after the play h1=0)");
    let solver = Solver::new(&game);
    let ending = contest.run(&mut solver.player(), &mut solver.player()).unwrap();
    assert_eq!((ending.winner(), ending.score()), (Some(Player::Second), Some(Score::LOSS)));
    assert!(contest.play(opening).unwrap_err().cause().contains("over"));
}

#[test]
fn endless_play_is_a_draw() {
    let game = Table::new(&[&[("on", 1)], &[("on", 2)], &[("on", 0), ("off", 3)], &[]]);
    let onward = |at: &usize| -> Edge { game.moves(at).next().unwrap() };
    let mut contest = Match::new(&game);
    let ending = contest.run(&mut { onward }, &mut { onward }).unwrap();
    assert_eq!((ending, ending.score()), (Ending::Repetition, Some(Score::DRAW)));
    assert_eq!(contest.moves().len(), 13);
    assert!(contest.undo().is_some());
    assert_eq!(contest.ending(), Ok(None));
}

#[test]
fn a_human_is_asked_again_and_can_get_a_hint_undo_and_stop() {
    let game = parse("nim:2,2,1");
    let (solver, mut screen) = (Solver::new(&game), Vec::new());
    let input = "undo\nh9=0\nHINT\nh1 1\nundo\nh3 = 0\n";
    let mut human = Human::new(&game, input.as_bytes(), &mut screen).hints(solver.player());
    let mut contest = Match::new(&game);
    let ending = contest.run(&mut human, &mut solver.player()).unwrap();
    assert_eq!((ending, ending.score()), (Ending::Stopped(Player::First), None));
    assert_eq!(played(&contest), "h3=0 h1=1");
    assert_eq!(human.choose(&game.start(), &[]), Ok(Choice::Stop));
    drop(human);
    let screen = String::from_utf8(screen).unwrap();
    let said = ["2,2,1\nMoves:  h1=0", "no move to take back", "`h9=0` is not", "Hint: h3=0"];
    assert!(said.iter().all(|phrase| screen.contains(phrase)), "{screen}");
}

/// The score of the player who makes the move, if that ends the game.
fn ends_with(game: &Table, at: usize, mv: &Edge) -> Option<Score> {
    let next = game.play(&at, mv);
    game.moves[next].is_empty().then(|| -game.score(&next))
}

fn wins_in_one(game: &Table, at: usize) -> bool {
    game.moves(&at).any(|mv| ends_with(game, at, &mv) > Some(Score::DRAW))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn among_the_best_moves_it_takes_a_win_in_one_or_blocks_one(
        game in prop_oneof![dags(-1..=1_i64), dags(-4..=4_i64)],
    ) {
        let (solver, mut naive) = (Solver::new(&game), Naive::new(&game));
        let mut perfect = solver.player();
        for at in 0..game.moves.len() {
            let Some(mv) = perfect.move_at(&at).unwrap() else { continue };
            let value = naive.value(&at);
            let best = game.moves(&at).filter(|mv| -naive.value(&game.play(&at, mv)) == value);
            let best = best.collect_vec();
            prop_assert!(best.contains(&mv));
            let ends = |mv: &Edge| ends_with(&game, at, mv).is_some();
            let blocks = |mv: &Edge| !ends(mv) && !wins_in_one(&game, game.play(&at, mv));
            prop_assert!(value <= Score::DRAW || ends(&mv) || !best.iter().any(ends));
            prop_assert!(value >= Score::DRAW || blocks(&mv) || !best.iter().any(blocks));
        }
    }

    #[test]
    fn in_games_with_cycles_it_gets_the_value_and_does_not_go_round_for_ever(
        targets in vec(vec(0..12_usize, 0..4), 12),
        seed: u64,
    ) {
        let moves = targets.iter().map(|to| to.iter().map(|&to| ("m", to)).collect()).collect();
        let game = Table { moves, ..Table::default() };
        let value = Solver::new(&game).solve().unwrap().value();
        let (first, second) = (Solver::new(&game), Solver::new(&game));
        let ending = Match::new(&game).run(&mut first.player(), &mut second.player()).unwrap();
        prop_assert_eq!(ending.score(), value);
        let (solver, mut random) = (Solver::new(&game), Random::new(&game, seed));
        let ending = Match::new(&game).run(&mut solver.player(), &mut random).unwrap();
        prop_assert!(ending.score() >= value);
    }
}
