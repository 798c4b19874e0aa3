//! Partizan games, against published values and a solver that uses no hook and no arithmetic.

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use strategic::partizan::{AnyPartizan, PartizanGame, Side, Sign, Value};
use strategic::{
    AnyGame, ErrorKind, Form, Game, Laws, Outcome, Solver, SolverBuilder, hooks::Key, verify,
};

use crate::agreement::{counts, proves, solves};
use crate::games::node_kayles;
use crate::support::{parse, rows, seeded};

pub fn value_of(name: &str) -> Value {
    Solver::new(&parse(name)).canonical_form().unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The rows that take over a second without optimisation.
const SLOW: [&str; 7] = [
    "domineering:4x7",
    "domineering:5x6",
    "domineering:3x10",
    "domineering:3x9",
    "domineering:2x20",
    "domineering:4x6",
    "toads-and-frogs:TTTTTT....FFFFFF",
];

fn check_published(is_slow: bool) {
    for [game, canonical, temperature, mean, class] in rows("expected/values.tsv") {
        if SLOW.contains(&&*game) == is_slow {
            let value = value_of(&game);
            assert_eq!(value, canonical.parse().unwrap(), "{game}");
            let found = [
                value.temperature().to_string(),
                value.mean().to_string(),
                value.class().to_string(),
            ];
            assert_eq!(found, [temperature, mean, class], "{game}");
        }
    }
}

#[test]
fn values_are_as_published() {
    check_published(false);
}

#[test]
#[ignore = "slow"]
fn larger_values_are_as_published() {
    check_published(true);
}

fn boards(game: &'static str, symbols: &'static str, most: usize) -> impl Strategy<Value = String> {
    let cells = prop::collection::vec(prop::sample::select(symbols.chars().collect_vec()), most);
    (1..=3_usize, cells).prop_map(move |(rows, cells)| {
        let rows = if game == "toads-and-frogs" { 1 } else { rows };
        format!("{game}:{}", cells.chunks_exact(most / rows).map(String::from_iter).join("/"))
    })
}

/// A game of each kind, with about so many cells.
pub fn games(size: usize) -> impl Strategy<Value = String> {
    let on_graph = move |game| {
        node_kayles(1..size.min(9)).prop_map(move |name| name.replace("node-kayles", game))
    };
    let edges = prop::collection::vec(
        (any::<usize>(), any::<bool>(), prop::sample::select(&["L", "R", "E"][..])),
        1..size.min(8),
    );
    let hackenbush = edges.prop_map(|edges| {
        // Vertex i + 1 hangs from an earlier one, and may get a second edge to the ground.
        let edge = |(i, (from, is_tied, colour)): (usize, &(usize, bool, &str))| {
            format!(
                "{}-{}{colour}{}",
                from % (i + 1),
                i + 1,
                if *is_tied && i % 3 == 2 { format!(",{}-0E", i + 1) } else { String::new() }
            )
        };
        format!("hackenbush:{}", edges.iter().enumerate().map(edge).join(","))
    });
    prop_oneof![
        boards("domineering", "....#", size + 4),
        boards("clobber", "XXOO.", size),
        boards("nogo", "XO.....#", size)
            .prop_filter("a liberty", |name| name.parse::<AnyGame>().is_ok()),
        boards("amazons", "XO....#", size.min(6)),
        boards("toads-and-frogs", "TF.", size),
        on_graph("snort"),
        on_graph("col"),
        hackenbush,
    ]
}

fn sums() -> impl Strategy<Value = String> {
    let other = prop::sample::select(
        &["nim:2", "cram:2x2 + kayles:2", "short:\"-1/2^\"", "short:\"{2|1||0}\"", "short:\"-2\""]
            [..],
    );
    (games(5), games(4), other).prop_map(|(a, b, c)| format!("{a} + neg({b}) + ({c})"))
}

fn agrees(name: &str) {
    let value = value_of(name);
    for (side, game) in [(Side::Left, parse(name)), (Side::Right, parse(&format!("right({name})")))]
    {
        solves(&game);
        let outcome = Solver::new(&game).solve().unwrap().outcome();
        assert_eq!(value.class().is_won_by_starting(side), outcome == Outcome::Win, "{name}");
    }
    let proof = Solver::new(&parse(name)).prover().form(Form::Values).proof().unwrap();
    assert_eq!(verify(&parse(name), &proof).unwrap().canonical_form(), Some(&value));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_position_is_solved_and_its_hooks_keep_their_laws(name in games(10)) {
        agrees(&name);
        prop_assert_eq!(parse(&parse(&name).name()).name(), parse(&name).name());
        Laws::new().budget(20_000).check(&parse(&name)).unwrap();
    }

    #[test]
    fn a_sum_is_solved(name in sums()) {
        agrees(&name);
    }

    /// These are too large for the naive solver, so the two searches are held to each other.
    #[test]
    fn a_game_less_its_value_is_lost_by_whoever_starts(name in games(14)) {
        let difference = format!("{name} + short:\"{}\"", -value_of(&name));
        for name in [difference.clone(), format!("right({difference})")] {
            prop_assert_eq!(Solver::new(&parse(&name)).solve().unwrap().outcome(), Outcome::Loss);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn it_is_counted_and_proved_like_any_game(name in games(4)) {
        for name in [format!("misere({name})"), format!("right({name} + nim:1)")] {
            solves(&parse(&name));
            counts(&parse(&name));
            proves(&parse(&name));
        }
    }
}

#[test]
fn a_board_past_64_cells_has_the_value_of_what_is_on_it() {
    for (game, filler, rows) in [
        ("domineering", "#", &["..#.", "....", ".#.."][..]),
        ("clobber", ".", &["XOX", "OXO", "X.."]),
        ("clobber", ".", &["XOXXOXOOO"]),
        ("nogo", "#", &["..XXX.X..O.O"]),
        ("nogo", "#", &["X...", "O.XX"]),
        ("amazons", "#", &["#..X", "..O."]),
    ] {
        let value = value_of(&format!("{game}:{}", rows.join("/")));
        for (above, before) in [(0, 62), (0, 126), (7, 5), (20, 20)] {
            let blank = std::iter::repeat_n(filler.repeat(before + rows[0].len()), above);
            let drawing = blank.chain(rows.iter().map(|row| filler.repeat(before) + row)).join("/");
            assert_eq!(value_of(&format!("{game}:{drawing}")), value, "{game}:{drawing}");
        }
    }
    assert_eq!(
        value_of(&format!("toads-and-frogs:{}TT.F", "F".repeat(62))),
        "{1/2|0}".parse().unwrap()
    );
    assert_eq!(value_of("snort:star:80"), "+-80".parse().unwrap());
    assert_eq!(value_of("col:complete:70"), Value::default());
    assert_eq!(
        value_of(&format!("hackenbush:L{}", "R".repeat(70))),
        "1/1180591620717411303424".parse().unwrap()
    );
}

#[test]
fn a_sum_takes_impartial_games_and_values_of_any_size() {
    assert_eq!(
        value_of("domineering:2x1 + nim:9223372036854775807,1"),
        "1*9223372036854775806".parse().unwrap()
    );
    assert_eq!(
        value_of("after(domineering:2x3; a1-a2) + short:\"99999999999999999999\""),
        "99999999999999999999+-1".parse().unwrap()
    );
    assert_eq!(value_of("kayles:12 + nim:1"), Value::nimber(5));
    let solution =
        Solver::new(&parse("clobber:3x4 + short:\"-99999999999999999999\"")).solve().unwrap();
    assert_eq!(solution.outcome(), Outcome::Loss);
}

#[test]
fn games_whose_keys_are_alike_are_kept_apart() {
    assert_eq!(value_of("col:g6:CY + neg(snort:g6:@) + nim:2"), Value::nimber(3));
    let games = (1..8).flat_map(|n| [format!("col:path:{n}"), format!("snort:path:{n}")]);
    for [one, other] in games.array_combinations() {
        assert_eq!(value_of(&format!("{one} + {other}")), value_of(&one) + value_of(&other));
    }
}

#[test]
fn threads_change_no_answer() {
    let [value_game, outcome_game] = ["domineering:3x8", "nogo:3x4"].map(parse);
    let expected = Solver::new(&outcome_game).canonical_form().unwrap().class();
    for builder in [SolverBuilder::new().threads(1), SolverBuilder::new().threads(4)] {
        assert_eq!(builder.build(&value_game).canonical_form(), "{-1/2|-3||-13/4|-11/2}".parse());
        let outcome = builder.build(&outcome_game).solve().unwrap().outcome();
        assert_eq!(outcome == Outcome::Win, expected.is_won_by_starting(Side::Left));
    }
}

#[test]
fn both_searches_keep_to_the_time_limit() {
    let (game, builder) = (
        parse("amazons:X......X/......../......../O......O"),
        SolverBuilder::new().timeout(Duration::from_millis(50)),
    );
    assert_eq!(builder.build(&game).canonical_form().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(builder.build(&game).solve().unwrap_err().kind(), ErrorKind::Limit);
}

/// A heap from which Left takes one counter and Right two, with a flaw if one is named.
struct Heap(u32, &'static str);

impl PartizanGame for Heap {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.0
    }

    fn moves(&self, &at: &u32, side: Side) -> impl Iterator<Item = u32> {
        let taken = if (at, self.1) == (3, "moves") { 0 } else { 1 + side as u32 };
        (taken <= at).then_some(taken).into_iter()
    }

    fn play(&self, at: &u32, _: Side, taken: &u32) -> u32 {
        at - taken
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        parts.extend(if (at, self.1) == (2, "parts") { vec![1, 1] } else { vec![at] });
    }

    fn canonical(&self, &at: &u32, key: &mut Key) -> Option<Sign> {
        key.push((at / 2).into());
        (self.1 == "canonical").then_some(Sign::Plus)
    }

    fn candidates(&self, at: &u32, side: Side) -> impl Iterator<Item = u32> {
        self.moves(at, side).filter(|_| self.1 != "candidates")
    }
}

#[test]
fn games_in_rust_are_added_and_proved() {
    let nim = AnyPartizan::of_impartial(parse("nim:1,2"));
    let game = Heap(2, "").plus(Heap(1, "").negated()).plus(nim).starting(Side::Right);
    let (solver, value) = (Solver::new(&game), "{1|0} - 1 + *3".parse::<Value>().unwrap());
    assert_eq!(solver.canonical_form().unwrap(), value);
    solves(&game);
    let proof = solver.prover().form(Form::Values).proof().unwrap();
    assert_eq!(verify(&game, &proof).unwrap().canonical_form(), Some(&value));
    let scored = AnyPartizan::of_impartial(parse("tic-tac-toe")).starting(Side::Left);
    assert!(Solver::new(&scored).solve().unwrap_err().cause().contains("not declared impartial"));
}

#[test]
fn a_broken_hook_is_found() {
    Laws::new().check(&Heap(6, "").starting(Side::Left)).unwrap();
    for hook in ["moves", "parts", "canonical", "candidates"] {
        let error = Laws::new().check(&Heap(6, hook).starting(Side::Left)).unwrap_err();
        assert!(error.kind() == ErrorKind::BrokenLaw && error.cause().contains(hook), "{error}");
    }
}

#[test]
fn a_cycle_and_an_endless_run_of_moves_are_errors() {
    let kind =
        |heap: Heap| Solver::new(&heap.starting(Side::Left)).canonical_form().unwrap_err().kind();
    assert_eq!(
        [kind(Heap(40, "moves")), kind(Heap(u32::MAX, ""))],
        [ErrorKind::Input, ErrorKind::Limit]
    );
}
