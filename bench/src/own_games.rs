//! A user's own games: in Rust against a plain memoised search, and in Lua and Python against a memoised function.

use crate::Target::AtLeast;
use crate::run::Result;
use crate::{HOOKLESS_NIM, OUR_OUTCOME, OURS, PLAIN, race, race_threads, row, solve};

const HOOKLESS: &str = "target/release/examples/hookless_games";
pub const PYTHON: &str = "bench/target/python/bin/python";
const OUTCOME: &str = "outcome";

/// The name, the rows and the columns.
const GAMES: [&str; 6] =
    ["connect4 5 5", "domineering 6 6", "hex 4 4", "hex 4 5", "four 4 4", "clobber 4 5"];
/// Those that take over a second.
const LONG_GAMES: [&str; 3] = ["connect4 5 6", "domineering 6 7", "hex 5 4"];

pub fn in_rust(wants: &impl Fn(&str) -> bool) -> Result<()> {
    let named = |game: &str| {
        let (name, size) = game.split_once(' ').unwrap_or_default();
        format!("hookless {name} {}", size.replace(' ', "x"))
    };
    let (line, mut ratios) = (|game, threads| format!("{HOOKLESS} {game} {threads}"), Vec::new());
    for game in GAMES.into_iter().filter(|game| wants(&named(game))) {
        let (ours, plain) = ((line(game, 1), OUTCOME), (vec![line(game, 0)], OUTCOME));
        ratios.push(race(&named(game), ours, plain, 1.5)?);
    }
    if ratios.len() == GAMES.len() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        row("those six, geometric mean", "", "", mean, "×", AtLeast(10.0));
    }
    for game in LONG_GAMES.into_iter().filter(|game| wants(&format!("{} threads", named(game)))) {
        race_threads(&named(game), |threads| line(game, threads), OUTCOME)?;
    }
    let work = "hookless Nim with a sixth heap of 3";
    if wants(&format!("{work} threads")) {
        race_threads(work, |threads| format!("{HOOKLESS_NIM} 3 {threads}"), PLAIN)?;
    }
    Ok(())
}

/// The games in `bench/games`, as scripts and as classes, against the same games as memoised functions.
pub fn in_lua_and_python(wants: &impl Fn(&str) -> bool) -> Result<()> {
    let games = [("triangles", "", OURS, PLAIN), ("progressions", ":13,4", OUR_OUTCOME, OUTCOME)];
    for (name, arguments, in_json, marker) in games {
        let words = arguments.replace([':', ','], " ");
        let python = |suffix| format!("{PYTHON} bench/games/{name}{suffix}.py{words}");
        let script = solve(&format!("@bench/games/{name}.lua{arguments}"), 1);
        for (suffix, ours) in
            [(".lua", (script, in_json)), ("_class.py", (python("_class"), marker))]
        {
            let work = format!("{name}{suffix}{arguments}, against Python");
            if wants(&work) {
                race(&work, ours, (vec![python("")], marker), 1.0)?;
            }
        }
    }
    Ok(())
}
