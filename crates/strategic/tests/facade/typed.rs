//! A position that is typed as it was printed is the same game.

use itertools::Itertools;
use proptest::prelude::*;
use strategic::{AnyGame, Game, Laws, Solver};

use crate::agreement::solves;
use crate::support::{parse, seeded};

/// A game, what follows a drawing of it, and whether it is partizan.
const GAMES: [(&str, &str, bool); 17] = [
    ("tic-tac-toe", "", false),
    ("mnk:3x4:3", ":3", false),
    ("mnk:2x3:1", ":1", false),
    ("mnk:9x8:2", ":2", false),
    ("connect4:4x4", "", false),
    ("connect4:5x3", "", false),
    ("chomp:4x5", "", false),
    ("chomp:5x3", "", false),
    ("chomp:2x40", "", false),
    ("chomp:40x2", "", false),
    ("kayles-prime:16", "", false),
    ("cram:3x4", "", false),
    ("domineering:4x4", "", true),
    ("clobber:3x3", "", true),
    ("nogo:2x4", "", true),
    ("amazons:X../.../..O", "", true),
    ("toads-and-frogs:TTT..FF", "", true),
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_printed_position_has_the_same_moves_and_value(
        (name, suffix, is_partizan) in prop::sample::select(&GAMES[..]),
        picks in prop::collection::vec(any::<usize>(), 1..14),
    ) {
        let (game, mut made) = (parse(name), 0);
        let mut at = game.start();
        for pick in picks {
            let moves = game.moves(&at).collect_vec();
            let Some(mv) = moves.get(pick % moves.len().max(1)) else { break };
            (at, made) = (game.play(&at, mv), made + 1);
        }
        let shown = game.show(&at).unwrap();
        let text = if shown.parse::<u64>().is_ok() { format!("{shown}-{shown}") } else { shown.clone() };
        let text = format!("{}:{text}{suffix}", name.split(':').next().unwrap());
        let typed = parse(&if is_partizan && made % 2 == 1 { format!("right({text})") } else { text });
        prop_assert_eq!(typed.show(&typed.start()), Some(shown));
        prop_assert_eq!(parse(&typed.name()).name(), typed.name());
        prop_assert_eq!(typed.moves(&typed.start()).join(" "), game.moves(&at).join(" "));
        let (found, expected) = (Solver::new(&typed).solve().unwrap(), Solver::new(&game).solve_at(&at).unwrap());
        prop_assert_eq!((found.value(), found.nimber()), (expected.value(), expected.nimber()));
    }
}

#[test]
fn a_typed_position_is_solved_like_any_game() {
    for name in [
        "tic-tac-toe:X../.O./X..",
        "connect4:..../OXO./XXOO/OXXX",
        "chomp:rows:4,2,1",
        "kayles-prime:2-4,6,8-9",
    ] {
        solves(&parse(name));
        solves(&parse(&format!("misere({name})")));
        Laws::new().check(&parse(name)).unwrap();
    }
}

#[test]
fn each_position_has_one_spelling() {
    for (typed, name) in [
        ("tic-tac-toe:.../.../...", "tic-tac-toe"),
        ("mnk:..|..:2", "mnk:2x2:2"),
        ("connect4:..../....", "connect4:4x2"),
        ("chomp rows 3 1", "chomp:.../.##"),
        ("chomp:rows:3,3", "chomp:2x3"),
        ("chomp:6,4", "chomp:6x4"),
        ("kayles-prime:1-2,3,4-6", "kayles-prime:6"),
        ("kayles-prime:3-3", "kayles-prime:3-3"),
        ("kayles-prime:-", "kayles-prime:0"),
    ] {
        assert_eq!(parse(typed).name(), name);
    }
}

#[test]
fn an_impossible_position_is_refused() {
    for (typed, cause) in [
        ("tic-tac-toe:XX./.../...", "no play leaves 2 of X and 0 of O"),
        ("tic-tac-toe:XXX/OO./O..", "X has a line, and yet O has moved"),
        ("tic-tac-toe:XX./OOO/XX.", "O has a line, and yet X has moved"),
        ("tic-tac-toe:X./..", "has 3 rows"),
        ("connect4:.X../..../O...", "column 2 has nothing under it"),
        ("chomp:rows:1,2", "longer than the one before"),
        ("chomp:.#./###", "left after one that is eaten"),
        ("chomp:##", "needs its poisoned square"),
        ("kayles-prime:3-5,5", "ascending"),
        ("kayles-prime:0-2", "from 1"),
    ] {
        let error = typed.parse::<AnyGame>().unwrap_err();
        assert!(error.cause().contains(cause), "{typed}: {error}");
    }
}
