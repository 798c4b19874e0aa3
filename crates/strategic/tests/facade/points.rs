//! Games with points and extra turns, as Rust, RON and Lua, against a naive solver.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use strategic::players::{Ending, Match, Random};
use strategic::{AnyGame, ErrorKind, Form, Game, Goal, Laws, Player, Proof, Score, Solver};
use strategic::{SolverBuilder, minimax, verify};

use crate::mutations::{mutated, mutation};
use crate::support::{parse, seeded, text_of};

#[derive(Clone, Copy, Debug)]
struct Move {
    to: usize,
    points: i64,
    again: bool,
}

/// Each position's moves, and its score if it has none.
#[derive(Clone, Debug)]
struct Graph(Vec<(Vec<Move>, i64)>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cycles {
    None,
    Pointless,
    Any,
}

fn graphs(cycles: Cycles) -> impl Strategy<Value = Graph> {
    let points = prop_oneof![Just(0), -3..=3_i64];
    let position = (vec((0..64_usize, points, prop::bool::weighted(0.25)), 0..4), -2..=2_i64);
    vec(position, 2..10).prop_map(move |positions| {
        let size = positions.len();
        let moves = |at: usize, moves: &[(usize, i64, bool)]| {
            let is_free = |to: usize| cycles != Cycles::None && to.is_multiple_of(3);
            let kept = moves.iter().filter(|&&(to, ..)| is_free(to) || at + 1 < size);
            let target =
                |to| if is_free(to) { to / 3 % size } else { at + 1 + to % (size - at - 1) };
            kept.map(|&(to, points, again)| Move { to: target(to), points, again }).collect()
        };
        let mut graph =
            Graph(positions.iter().enumerate().map(|(at, it)| (moves(at, &it.0), it.1)).collect());
        let shape = graph.clone();
        for (at, (moves, _)) in graph.0.iter_mut().enumerate().filter(|_| cycles != Cycles::Any) {
            moves.iter_mut().filter(|mv| shape.reaches(mv.to, at)).for_each(|mv| mv.points = 0);
        }
        graph
    })
}

impl Graph {
    fn reaches(&self, from: usize, to: usize) -> bool {
        let step = |set: Vec<usize>, _| {
            let next = set.iter().flat_map(|&at| self.0[at].0.iter().map(|mv| mv.to));
            set.iter().copied().chain(next).unique().collect_vec()
        };
        self.0.iter().fold(vec![from], step).contains(&to)
    }

    fn has_cycle_with_points(&self) -> bool {
        let is_on_one =
            |at: usize| self.0[at].0.iter().any(|mv| mv.points != 0 && self.reaches(mv.to, at));
        (0..self.0.len()).any(|at| self.reaches(0, at) && is_on_one(at))
    }

    /// The value at the start. Each round settles the plays with one more move that has points. Within
    /// it, play that goes on for longer than there are positions counts as endless.
    fn value(&self, sign: i64) -> Score {
        let size = self.0.len();
        let mut earlier = vec![0; size];
        for _ in 0..=size {
            let mut values = vec![0; size];
            for _ in 0..=size {
                let worth = |&Move { to, points, again }: &Move| {
                    let next = if points == 0 { values[to] } else { earlier[to] };
                    sign * points + if again { next } else { -next }
                };
                let best = |(moves, score): &(Vec<Move>, i64)| {
                    moves.iter().map(worth).max().unwrap_or(sign * score)
                };
                values = self.0.iter().map(best).collect();
            }
            earlier = values;
        }
        Score::new(earlier[0])
    }

    /// How many of a player's strategies get at least `least` from here, in a game without cycles.
    fn count(&self, at: usize, is_own: bool, least: i64) -> u128 {
        let ((moves, score), sign) = (&self.0[at], if is_own { 1 } else { -1 });
        let counts =
            moves.iter().map(|mv| self.count(mv.to, is_own == mv.again, least - sign * mv.points));
        match (moves.is_empty(), is_own) {
            (true, _) => (sign * score >= least).into(),
            (false, true) => counts.sum(),
            (false, false) => counts.product(),
        }
    }

    fn as_files(&self) -> Vec<AnyGame> {
        let spelled = |position: &dyn Fn(usize, String, i64) -> String,
                       mv: &dyn Fn(usize, &Move) -> String| {
            let moves =
                |moves: &[Move]| moves.iter().enumerate().map(|(i, it)| mv(i, it)).join(",");
            self.0.iter().enumerate().map(|(at, it)| position(at, moves(&it.0), it.1)).join(",")
        };
        let ron = spelled(
            &|at, moves, score| format!(r#""{at}":(moves:[{moves}],score:{score})"#),
            &|i, mv| {
                format!(r#"(label:"{i}",to:"{}",points:{},again:{})"#, mv.to, mv.points, mv.again)
            },
        );
        let lua =
            spelled(&|at, moves, score| format!("[{at}]={{{{{moves}}},{score}}}"), &|i, mv| {
                format!("{{move={i},to={},points={},again={}}}", mv.to, mv.points, mv.again)
            });
        let ron = format!(r#"(format:2,start:"0",positions:{{{ron}}})"#);
        let lua = format!(
            "local t={{{lua}}} return {{format=2,start=0,moves=function(p) return t[p][1] end,score=function(p) return t[p][2] end}}"
        );
        let lua = cfg!(feature = "lua").then(|| format!("lua:{lua:?}"));
        [format!("ron:{ron:?}")].into_iter().chain(lua).map(|text| parse(&text)).collect()
    }
}

impl Game for Graph {
    /// A position, and whether a pass comes before it.
    type Position = (usize, bool);
    type Move = usize;

    fn start(&self) -> (usize, bool) {
        (0, false)
    }

    fn moves(&self, &(at, must_pass): &(usize, bool)) -> impl Iterator<Item = usize> {
        0..if must_pass { 1 } else { self.0[at].0.len() }
    }

    fn play(&self, &(at, must_pass): &(usize, bool), &mv: &usize) -> (usize, bool) {
        if must_pass { (at, false) } else { (self.0[at].0[mv].to, self.0[at].0[mv].again) }
    }

    fn points(&self, &(at, must_pass): &(usize, bool), &mv: &usize) -> Score {
        Score::new(if must_pass { 0 } else { self.0[at].0[mv].points })
    }

    fn score(&self, &(at, _): &(usize, bool)) -> Score {
        Score::new(self.0[at].1)
    }
}

fn solves_proves_and_plays(game: &impl Game, value: Score) {
    for threads in [1, 2] {
        let solver = SolverBuilder::new().threads(threads).build(game);
        assert_eq!(solver.solve_outcome().unwrap().outcome(), value.outcome());
        assert_eq!(solver.solve().unwrap().value(), Some(value));
        for prover in [solver.prover(), solver.prover().form(Form::Graph)] {
            let verified = verify(game, &prover.proof().unwrap()).unwrap();
            assert_eq!(verified.outcome(), value.outcome());
            assert!(verified.value().map_or(value.get().abs() == 1, |proved| proved == value));
        }
        let ending = Match::new(game).run(&mut solver.player(), &mut solver.player());
        assert_eq!(ending.unwrap().score(), Some(value));
        let ending = Match::new(game).run(&mut solver.player(), &mut Random::new(game, 1));
        assert!(ending.unwrap().score() >= Some(value));
    }
    Laws::new().check(game).unwrap();
}

fn counts(game: &impl Game, graph: &Graph) {
    let solver = Solver::new(game);
    for (player, (goal, least)) in
        iproduct!([Player::First, Player::Second], [(Goal::Win, 1), (Goal::NotLose, 0)])
    {
        let (strategies, count) =
            (solver.strategies(player, goal), graph.count(0, player == Player::First, least));
        assert_eq!(strategies.count().unwrap().to_string(), count.to_string());
        assert_eq!(strategies.iter().take(20).map(Result::unwrap).count() as u128, count.min(20));
    }
    assert_eq!(minimax::minimax(game, &game.start()).unwrap().1, graph.value(1));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn games_that_end_agree_with_the_naive_solver(graph in graphs(Cycles::None)) {
        solves_proves_and_plays(&graph, graph.value(1));
        counts(&graph, &graph);
        for file in graph.as_files() {
            solves_proves_and_plays(&file, graph.value(1));
            counts(&file, &graph);
        }
    }

    #[test]
    fn so_do_games_with_cycles_and_their_misere_forms(graph in graphs(Cycles::Pointless)) {
        solves_proves_and_plays(&graph, graph.value(1));
        assert_eq!(Solver::new(&(&graph).misere()).solve().unwrap().value(), Some(graph.value(-1)));
        for file in graph.as_files() {
            solves_proves_and_plays(&file, graph.value(1));
            solves_proves_and_plays(&parse(&format!("misere({file})")), graph.value(-1));
        }
    }

    #[test]
    fn a_cycle_with_points_is_refused_with_its_moves(graph in graphs(Cycles::Any)) {
        let breach = Laws::new().check(&graph).err().map(|error| error.kind());
        assert_eq!(breach, graph.has_cycle_with_points().then_some(ErrorKind::BrokenLaw));
        let files = graph.as_files();
        let values = files.iter().map(|file| Solver::new(file).solve().map(|it| it.value()));
        for value in values.chain([Solver::new(&graph).solve().map(|it| it.value())]) {
            match value {
                Ok(value) => assert_eq!((value, graph.has_cycle_with_points()), (Some(graph.value(1)), false)),
                Err(error) => {
                    assert!(graph.has_cycle_with_points() && error.kind() == ErrorKind::Input, "{error}");
                    assert!(error.cause().contains("for ever") && error.cause().contains("by the move"), "{error}");
                }
            }
        }
    }

    #[test]
    fn a_mutated_proof_that_verifies_is_true(
        graph in graphs(Cycles::Pointless),
        mutants in vec(vec(mutation(), 1..=3), 40),
    ) {
        let (game, value) = (&graph.as_files()[0], graph.value(1));
        let solver = Solver::new(game);
        for proof in [solver.prover().proof(), solver.prover().form(Form::Graph).proof()] {
            let text = text_of(&proof.unwrap());
            for mutations in &mutants {
                let changed = mutated(&text, &[game.name()], mutations);
                if let Ok(verified) = changed.parse().and_then(|proof: Proof| verify(game, &proof)) {
                    assert_eq!(verified.outcome(), value.outcome(), "{changed}");
                    assert!(verified.value().is_none_or(|proved| proved == value), "{changed}");
                }
            }
        }
    }
}

fn chain(points: &[i64], score: i64) -> Graph {
    let position = |(at, &points)| (vec![Move { to: at + 1, points, again: true }], 0);
    Graph(points.iter().enumerate().map(position).chain([(Vec::new(), score)]).collect())
}

#[test]
fn a_proof_is_of_version_2_only_if_it_needs_to_be() {
    for (form, (points, version)) in
        iproduct!([Form::Tree, Form::Graph], [(0, "version: 1"), (2, "version: 2")])
    {
        let proof = Solver::new(&chain(&[0, points], 1)).prover().form(form).proof().unwrap();
        assert!(text_of(&proof).contains(version));
    }
    let file = &chain(&[0], 1).as_files()[0];
    let old =
        text_of(&Solver::new(file).prover().proof().unwrap()).replace("version: 2", "version: 1");
    assert!(verify(file, &old.parse().unwrap()).unwrap_err().cause().contains("version 1"));
}

#[test]
fn totals_past_the_limit_are_an_error_and_no_answer() {
    const MOST: i64 = 1 << 60;
    let value =
        |points: &[i64], score| Solver::new(&chain(points, score)).solve().map(|it| it.value());
    assert_eq!(value(&[MOST - 3, 1], 2), Ok(Some(Score::new(MOST))));
    for (points, score) in
        [(&[MOST, 1][..], 0), (&[1], 1 << 62), (&[-MOST; 9], 0), (&[4 * MOST, -4 * MOST], 0)]
    {
        assert!(value(points, score).unwrap_err().cause().contains("2^60"), "{points:?}");
    }
}

#[test]
fn a_match_keeps_its_points_through_undo_and_endless_play() {
    let mv = |to, points| (vec![Move { to, points, again: false }], 0);
    let game = Graph(vec![mv(1, 3), mv(2, 1), mv(3, 0), mv(2, 0)]);
    let mut contest = Match::new(&game);
    assert_eq!(contest.run(&mut |_: &_| 0, &mut |_: &_| 0), Ok(Ending::Endless(Score::new(2))));
    while contest.moves().len() > 1 {
        contest.undo();
    }
    assert_eq!(contest.lead(), Score::new(3));

    let game = Graph(vec![mv(1, 3), mv(0, 3)]);
    let error = Match::new(&game).run(&mut |_: &_| 0, &mut |_: &_| 0).unwrap_err();
    assert!(error.cause().contains("for ever"), "{error}");
}

#[test]
fn an_impartial_game_with_points_is_refused() {
    struct Paid;
    impl Game for Paid {
        type Position = u8;
        type Move = u8;

        fn start(&self) -> u8 {
            5
        }
        fn moves(&self, &at: &u8) -> impl Iterator<Item = u8> {
            0..at
        }
        fn play(&self, _: &u8, &to: &u8) -> u8 {
            to
        }
        fn points(&self, &at: &u8, _: &u8) -> Score {
            Score::new((at == 2).into())
        }
        fn impartial(&self) -> bool {
            true
        }
    }
    assert!(Solver::new(&Paid).solve().unwrap_err().cause().contains("a move with points"));
    assert!(Laws::new().check(&Paid).unwrap_err().cause().contains("has points"));
}
