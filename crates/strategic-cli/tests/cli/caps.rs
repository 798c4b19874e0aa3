//! Each command keeps to `--timeout` and `--memory`, on very wide positions and on very long plays.
//!
//! Each run has a cap on its address space and on its processor time, at which the system kills it.
//! So these tests time nothing.

use crate::support::{Folder, Run, assert_says, proof};

/// Runs the command within so many MiB and half a minute.
fn capped(folder: &Folder, mebibytes: u32, arguments: &str) -> Run {
    let caps = format!("ulimit -v {}; ulimit -t 30", mebibytes << 10);
    folder.shell(&format!("{caps}; MALLOC_ARENA_MAX=1 strategic {arguments}"))
}

/// A thousand heaps of 1,500, so a million and a half moves that each take 8 KB.
fn heaps() -> String {
    format!("nim:{}1501", "1500,".repeat(999))
}

/// Each command on a game, under each limit. It may answer, but it is never killed.
fn holds(folder: &Folder, game: &str) {
    // A table needs a number in its template, so it gets the last 1 of the game, or of a link to it.
    let template = match game.strip_prefix('@') {
        Some(file) => {
            std::os::unix::fs::symlink(file, folder.path(&format!("1{file}"))).unwrap();
            format!("@{{n}}{file}")
        }
        None => {
            game.rsplit_once('1').map(|(before, after)| format!("{before}{{n}}{after}")).unwrap()
        }
    };
    let commands = [
        "solve",
        "solve --moves",
        "count",
        "strategies --all",
        "prove -o p.ron",
        "prove --form graph -o p.ron",
        "check",
        "play --first engine",
    ];
    let commands = commands.map(|command| format!("{command} '{game}'"));
    for limit in ["--memory 32M --timeout 2s", "--timeout 100ms"] {
        for command in commands.iter().chain([&format!("table '{template}' 1")]) {
            let run = capped(folder, 700, &format!("{command} {limit} >/dev/null"));
            let is_limit = run.code == 3 && run.stderr.contains("limit");
            assert!(run.code == 0 || is_limit, "{command:.80} {limit}: {run:?}");
        }
    }
}

#[test]
fn wide_heaps() {
    let folder = Folder::new();
    holds(&folder, &format!("{} * nim:2", heaps()));
    let run = capped(&folder, 400, &format!("solve '{} * nim:2' --memory 64M", heaps()));
    assert_says(&run.refusal(3), "the memory limit of 64 MiB");
}

#[test]
fn wide_misere_heaps() {
    holds(&Folder::new(), &format!("misere({})", heaps().replace("nim", "kayles")));
}

#[test]
fn a_wide_graph() {
    holds(&Folder::new(), "arc-kayles:bipartite:200,201");
}

#[test]
fn a_wide_or_slow_script() {
    let folder = Folder::with_copies("fixtures/inputs/games");
    holds(&folder, "@slow-parts.lua");
    assert_says(
        &capped(&folder, 400, "solve @slow-parts.lua --moves --timeout 200ms").refusal(3),
        "the time limit",
    );
}

#[test]
fn a_long_script() {
    let script = "return {start = 3000000, moves = function(n) return {n > 0 and {move = 1, to = n - 1} or nil} end}";
    holds(Folder::new().write("long.lua", script), "@long.lua");
}

#[test]
fn wide_and_long_trees() {
    let (header, size) = ("EFG 2 R \"\" { \"\" \"\" }\n", 200_000);
    let end = "t \"\" 1 \"\" { 1 -1 }\n";
    let wide =
        format!("{header}p \"\" 1 1 \"\" {{ {}}} 0\n{}", "\"a\" ".repeat(size), end.repeat(size));
    let long = (0..size).map(|i| format!("p \"\" {} {i} \"\" {{ \"a\" }} 0\n", 1 + i % 2));
    let folder = Folder::new();
    folder
        .write("wide.efg", wide)
        .write("long.efg", format!("{header}{}{end}", String::from_iter(long)));
    holds(&folder, "@wide.efg");
    holds(&folder, "@long.efg");
}

#[test]
fn wide_and_long_graphs_in_ron() {
    let moves = "(\"a\", \"0\"),".repeat(200_000);
    let chain = String::from_iter(
        (1..200_000).map(|n| format!("\"{n}\": (moves: [(\"a\", \"{}\")]),", n - 1)),
    );
    let folder = Folder::new();
    folder.write(
        "wide.ron",
        format!("(start: \"1\", positions: {{\"0\": (), \"1\": (moves: [{moves}])}})"),
    );
    folder.write("long.ron", format!("(start: \"199999\", positions: {{\"0\": (), {chain}}})"));
    holds(&folder, "@wide.ron");
    holds(&folder, "@long.ron");
}

#[test]
fn a_long_scored_play() {
    holds(&Folder::new(), "counting:1:1000000");
}

#[test]
fn a_long_impartial_play() {
    holds(&Folder::new(), "subtraction:1:3000000 * nim:1");
}

#[test]
fn the_checker_on_a_wide_position() {
    let folder = Folder::new();
    let facts = "nimbers: [Has(1, \"\", 0, 0), Has(2, \"1:h1=0\", 0, 0)]";
    let replies = String::from_iter((0..1500).map(|size| format!("(1, P, \"h1={size}\"),")));
    folder.write("facts.ron", proof(&format!("{} * nim:2", heaps()), "Nimber(0)", facts));
    folder.write("tree.ron", proof(&heaps(), "Loss", &format!("tree: [{replies}]")));
    for command in ["verify", "show"] {
        assert_says(
            &capped(&folder, 700, &format!("{command} tree.ron --memory 8M")).exits(3).stderr,
            "the memory limit",
        );
        assert_says(
            &capped(&folder, 700, &format!("{command} facts.ron --timeout 0")).exits(3).stderr,
            "the time limit",
        );
    }
}

#[test]
fn show_on_endless_plays_and_period_on_an_endless_search() {
    let folder = Folder::new();
    folder
        .run(&format!("prove {} --form graph -o p.ron", ["simple:9,1"; 20].join(" then ")))
        .text();
    for command in ["show p.ron --format plays", "period octal:0.6"] {
        assert_says(
            &capped(&folder, 700, &format!("{command} --timeout 200ms >/dev/null")).refusal(3),
            "the time limit",
        );
    }
}

#[test]
fn memory_grows_with_the_job() {
    let folder = Folder::new();
    let joined = |count: u32, operator| Vec::from_iter((0..count).map(|_| "nim:1")).join(operator);
    folder.write("sum.txt", joined(50_001, "+")).write("sequence.txt", joined(20_001, "*"));
    for arguments in [
        "solve counting:1:1000000".to_owned(),
        "solve --batch sum.txt".to_owned(),
        "solve --batch sequence.txt".to_owned(),
        format!("prove nim:{}1 -o p.ron", "1,".repeat(10_000)),
        "solve 'after(nim:999999999999; h1=999999999998; h1=999999999997)'".to_owned(),
    ] {
        // Each has an odd number of forced moves, or is one heap; in `counting` the last move loses.
        let line = capped(&folder, 250, &format!("{arguments} --threads 1 --json")).line();
        assert_eq!(line["outcome"], "win", "{arguments:.60}");
    }
}

#[test]
fn a_puzzle_is_answered_in_a_small_address_space() {
    let folder = Folder::with_copies("fixtures/inputs/games");
    assert_says(&folder.shell("ulimit -v 200000; strategic know lamp.txt").text(), "2 worlds");
}
