//! Times strategic against its peers and against itself, compares the answers, and prints each
//! ratio beside its target, as a Markdown table. `just bench` builds all that it runs.
//!
//! With arguments, only the rows that contain one of those words are run.

mod cluster;
mod hidden;
mod knowledge;
mod own_games;
mod partizan;
mod run;

use run::{Result, Run, in_turn};

const STRATEGIC: &str = "target/release/strategic";
const HOOKLESS_NIM: &str = "target/release/examples/hookless_nim";
const IGS: &str = "bench/target/release/igs-peer";
const MINIMAX: &str = "bench/target/release/minimax-peer";
const IGSOLVE: &str = "bench/target/peers/bin/igsolve";
const OGSOLVE: &str = "bench/target/peers/bin/ogsolve";

/// What comes before the answer in each program's output.
const OURS: &str = "\"nimber\":";
const OUR_OUTCOME: &str = "\"outcome\":\"";
const PLAIN: &str = "nimber";
const IGSOLVE_SAYS: &str = "initial position:";

/// Games that take over a second, for the comparisons with ourselves.
const LONG_GAMES: [&str; 2] = ["node-kayles:grid:7x9", "cram:5x8"];
const LONG_SCORED_GAMES: [&str; 6] = [
    "connect4:6x6",
    "connect4:7x5",
    "misere(cram:5x7)",
    "misere(node-kayles:grid:7x7)",
    "misere(kayles:52)",
    "misere(chomp:12x13)",
];
const LONG_DENSE_GAMES: [&str; 3] = ["chomp:12x13", "chomp:4x80", "wythoff:600,900"];

enum Target {
    AtLeast(f64),
    AtMost(f64),
}

use Target::{AtLeast, AtMost};

fn row(work: &str, ours: &str, theirs: &str, figure: f64, unit: &str, target: Target) {
    let (relation, bound, is_met) = match target {
        AtLeast(bound) => ("≥", bound, figure >= bound),
        AtMost(bound) => ("≤", bound, figure <= bound),
    };
    let verdict = if is_met { "met" } else { "**missed**" };
    println!(
        "| {work} | {ours} | {theirs} | {figure:.2}{unit} | {relation} {bound}{unit} | {verdict} |"
    );
}

fn seconds(time: f64) -> String {
    format!("{time:.3} s")
}

fn solve(game: &str, threads: usize) -> String {
    format!("{STRATEGIC} solve {game} --json --stats --threads {threads}")
}

fn agree<'r>(work: &str, answers: impl IntoIterator<Item = Result<&'r str>>) -> Result<()> {
    let answers = answers.into_iter().collect::<Result<Vec<_>>>()?;
    if answers.iter().all(|&answer| answer == answers[0]) {
        return Ok(());
    }
    Err(format!("{work}: the answers differ: {answers:?}").into())
}

/// Runs ours and each setting of a peer, and returns the ratio to the best of those.
fn race(work: &str, ours: (String, &str), peers: (Vec<String>, &str), target: f64) -> Result<f64> {
    let runs = in_turn(&[vec![ours.0], peers.0].concat())?;
    let theirs = runs[1..].iter().map(|run| run.word_after(peers.1));
    agree(work, theirs.chain([runs[0].word_after(ours.1)]))?;
    let best = runs[1..].iter().map(|run| run.cpu).fold(f64::INFINITY, f64::min);
    let ratio = best / runs[0].cpu;
    row(work, &seconds(runs[0].cpu), &seconds(best), ratio, "×", AtLeast(target));
    Ok(ratio)
}

fn against_peers(wants: &impl Fn(&str) -> bool) -> Result<()> {
    let mut ratios = Vec::new();
    // The aspiration-set search is several times slower on narrow grids.
    let (both, narrow) = (&["lvb", "aspset"][..], &["lvb"][..]);
    for (rows, columns, methods) in [(7, 8, both), (3, 24, narrow), (3, 27, narrow), (5, 11, both)]
    {
        let game = format!("node-kayles:grid:{rows}x{columns}");
        let peers = methods.iter().map(|method| format!("{IGS} {method} grid {rows} {columns}"));
        if wants(&game) {
            ratios.push(race(&game, (solve(&game, 1), OURS), (peers.collect(), PLAIN), 5.0)?);
        }
    }
    if ratios.len() == 4 {
        let mean = ratios.iter().product::<f64>().powf(0.25);
        row("those four, geometric mean", "", "", mean, "×", AtLeast(10.0));
    }
    let boards = [
        ("cram", 4, 9, 3.0),
        ("cram", 3, 13, 3.0),
        ("cram", 5, 7, 3.0),
        ("cram", 5, 8, 3.0),
        ("cram", 4, 11, 3.0),
        ("chomp", 12, 12, 5.0),
    ];
    for (name, rows, columns, target) in boards {
        let game = format!("{name}:{rows}x{columns}");
        let table = if name == "cram" { " --tt hash-map" } else { "" };
        let peer = format!("{IGSOLVE}{table} {name} -r {rows} -c {columns}");
        if wants(&game) {
            race(&game, (solve(&game, 1), OURS), (vec![peer], IGSOLVE_SAYS), target)?;
        }
    }
    let game = "octal:0.6:4194304";
    if wants(game) {
        let peer = format!("{OGSOLVE} 0.6 -n 4194304 -m rc2");
        race(game, (solve(game, 1), OURS), (vec![peer], "nimber of 4194304:"), 3.0)?;
    }
    for (method, name) in [("lvb", "Lemoine–Viennot search"), ("def", "plain mex")] {
        let work = format!("hookless Nim, against igs's {name}");
        if wants(&work) {
            race(
                &work,
                (HOOKLESS_NIM.to_owned(), PLAIN),
                (vec![format!("{IGS} {method} nim")], PLAIN),
                3.0,
            )?;
        }
    }
    let scored = [("connect4:6x5", "connect4 6 5", 40.0), ("mnk:4x5:4", "mnk 4 5", 20.0)];
    for (game, peer, target) in scored.into_iter().filter(|(game, ..)| wants(game)) {
        let ours = (solve(&format!("{game} --outcome-only"), 1), OUR_OUTCOME);
        race(game, ours, (vec![format!("{MINIMAX} {peer}")], "outcome"), target)?;
    }
    Ok(())
}

fn on_two_threads(game: &str, one: &Run, two: &Run) {
    let work = format!("{game}, two threads against one (wall time)");
    row(&work, &seconds(two.wall), &seconds(one.wall), one.wall / two.wall, "×", AtLeast(1.6));
}

/// Runs a command line for one thread and for two, and compares the answers that follow `marker`.
fn race_threads(work: &str, line: impl Fn(usize) -> String, marker: &str) -> Result<()> {
    let runs = in_turn(&[line(1), line(2)])?;
    agree(work, runs.iter().map(|run| run.word_after(marker)))?;
    on_two_threads(work, &runs[0], &runs[1]);
    Ok(())
}

fn against_ourselves(game: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("proof.ron").display().to_string();
    let prove = format!("{STRATEGIC} prove {game} --form nimbers --threads 1 -o {file}");
    let lines =
        [solve(game, 1), solve(game, 2), prove, format!("{STRATEGIC} verify {file} --json")];
    let [one, two, prove, verify] = &in_turn(&lines)?[..] else { unreachable!("one run a line") };
    agree(game, [one, two, verify].map(|run| run.word_after(OURS)))?;
    on_two_threads(game, one, two);
    for (name, run, target) in [("prove", prove, 2.0), ("verify", verify, 0.5)] {
        let work = format!("{game}, `{name}` against `solve`");
        row(&work, &seconds(run.cpu), &seconds(one.cpu), run.cpu / one.cpu, "×", AtMost(target));
    }
    Ok(())
}

fn megabytes(run: &Run) -> f64 {
    run.memory as f64 / 1e6
}

fn memory(game: &str) -> Result<()> {
    let run = in_turn(&[solve(game, 1)])?.remove(0);
    let stored = run.word_after("positions stored:")?.parse::<u64>()?;
    let (work, total) = (
        format!("{game}, peak memory for each of {stored} positions"),
        format!("{:.0} MB", megabytes(&run)),
    );
    row(&work, &total, "", run.memory as f64 / stored as f64, " B", AtMost(32.0));
    Ok(())
}

fn small_games() -> Result<()> {
    let games =
        ["nim:2,3,5", "kayles-prime:13", "cram:4x4", "chomp:4x7", "node-kayles:petersen:5,2"];
    let runs = in_turn(&games.map(|game| format!("{STRATEGIC} solve {game}")))?;
    let worst = |figure: fn(&Run) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
    row(
        "five small games, the slowest (wall time)",
        "",
        "",
        worst(|run| run.wall * 1e3),
        " ms",
        AtMost(20.0),
    );
    row("five small games, the largest", "", "", worst(megabytes), " MB", AtMost(20.0));
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let wants = |work: &str| words.is_empty() || words.iter().any(|word| work.contains(word));
    println!("| work | ours | compared with | figure | target | |\n|---|---|---|---|---|---|");
    against_peers(&wants)?;
    partizan::values(&wants)?;
    partizan::outcomes(&wants)?;
    own_games::in_rust(&wants)?;
    own_games::in_lua_and_python(&wants)?;
    hidden::against_python(&wants)?;
    LONG_GAMES
        .into_iter()
        .filter(|game| wants(&format!("{game} threads prove verify")))
        .try_for_each(against_ourselves)?;
    LONG_SCORED_GAMES
        .into_iter()
        .filter(|game| wants(&format!("{game} threads")))
        .try_for_each(|game| race_threads(game, |threads| solve(game, threads), OUR_OUTCOME))?;
    LONG_DENSE_GAMES
        .into_iter()
        .filter(|game| wants(&format!("{game} dense threads")))
        .try_for_each(|game| race_threads(game, |threads| solve(game, threads), OURS))?;
    cluster::on_two_workers(&wants)?;
    if wants("cram:4x11 memory") {
        memory("cram:4x11")?;
    }
    if wants("knowledge hats know") {
        knowledge::puzzles()?;
    }
    if wants("small") { small_games() } else { Ok(()) }
}
