//! `positions`, tables of several variables, and LaTeX.

use serde_json::json;

use crate::support::{Folder, assert_says, run};

/// The number of squares of each class on a map, apart from its key.
fn squares<const N: usize>(svg: &str, classes: [&str; N]) -> [usize; N] {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let marks = || svg.root_element().children();
    classes.map(|class| marks().filter(|node| node.attribute("class") == Some(class)).count())
}

#[test]
fn the_losses_of_wythoffs_game_lie_on_the_golden_lines() {
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    let pairs = (0..24).map(|k| ((f64::from(k) * golden) as u64, k as u64));
    let mut expected = Vec::from_iter(pairs.flat_map(|(a, k)| [[a, a + k], [a + k, a]]).skip(1));
    let losses = run("positions wythoff:60,60 --only loss --json").exits(0).column("position");
    let mut losses: Vec<[u64; 2]> = serde_json::from_value(losses).unwrap();
    losses.sort_unstable();
    expected.sort_unstable();
    assert_eq!(losses, expected);

    let folder = Folder::with_examples();
    for game in ["wythoff:60,60", "@wythoff.lua:60,60"] {
        folder.run(&format!("positions {game} -o map.svg")).exits(0);
        assert_eq!(squares(&folder.read("map.svg"), ["loss", "win"]), [47, 61 * 61 - 47], "{game}");
    }
}

#[test]
fn tic_tac_toe_has_its_5478_positions() {
    let lines = run("positions tic-tac-toe --json").exits(0).lines();
    assert_eq!(
        (lines.len(), &lines[0]["outcome"], &lines[1]["mover"]),
        (5478, &json!("draw"), &json!("second"))
    );
}

#[test]
fn a_list_of_positions_keeps_to_its_limits() {
    let first = run("positions nim:9223372036854775807 --limit 3 --json").exits(0);
    assert_eq!(first.column("nimber"), json!([i64::MAX, 0, 1]));
    let late = run("positions nim:9999999999 --only loss --timeout 200ms --format latex").exits(3);
    assert!(
        late.stdout.ends_with("\\texttt{0} & loss & $0$ \\\\\n\\end{tabular}\n"),
        "{}",
        late.stdout
    );
    assert_says(
        &run("positions nim:9999999999 --only loss --memory 1M").exits(3).stderr,
        "memory limit",
    );
    let folder = Folder::with_examples();
    assert_eq!(folder.run("positions @standoff.ron --json").exits(0).lines().len(), 5);
    assert_says(&folder.run("positions nim:1,2 -o p.png").refusal(2), "cannot write a `.png` file");
    assert_says(&folder.run("positions nim:1,2,3 -o p.svg").refusal(2), "two numbers");
    assert_says(
        &folder.run("positions @squares.lua:5 --format bfile").text(),
        "0 0\n1 1\n2 0\n3 1\n4 2\n5 0\n",
    );
    assert_says(
        &folder.run("positions @squares.lua:5 --only loss --format bfile").refusal(2),
        "consecutive",
    );
}

#[test]
fn only_two_bars_of_chomp_up_to_ten_by_ten_have_two_winning_moves() {
    let table = run("table 'chomp:{m}x{n}' m=1..9 n=8..10 --moves --format csv").text();
    let twice = table.lines().skip(1).filter(|line| line.contains(' '));
    assert_eq!(Vec::from_iter(twice.map(|line| &line[..4])), ["8,10", "9,10"]);
    let grid = run("table 'chomp:{m}x{n}' m=1,2 n=1..2 --moves --format latex").text();
    assert_says(
        &grid,
        "\\hline\n$1$ & none & \\texttt{b1} \\\\\n$2$ & \\texttt{a2} & \\texttt{b2} \\\\\n\\end{tabular}\n",
    );
}

#[test]
fn variables_have_steps_lists_and_arithmetic() {
    let table = run("table 'nim:{2*a-b},{c*c}' a=3..8:4 b=1,2 c=-2 --json").exits(0);
    assert_eq!(
        (table.column("b"), table.column("nimber")),
        (json!([1, 2, 1, 2]), json!([1, 0, 9, 8]))
    );
    assert_eq!(run("table 'short:\"{{n}|0}\"' n=1 --values --json").line()["canonical"], "{1|0}");
    for (arguments, cause) in [
        ("'nim:{n}' n=1 m=2", "has no `{m}`"),
        ("'nim:{n+1}' 1..3", "write `n=1..12`"),
        ("'nim:{n}' 1 2", "`n` is given two ranges"),
        ("'nim:{value}' value=1", "cannot name a variable"),
        ("'nim:{n}' n=1..5:0", "expected a range"),
        ("'nim:{m-n}' m=1..2 n=1..2", "term: m = 1, n = 2"),
        ("'nim:{m},{n}' m=0..1000 n=1..1000", "over 1,000,000 terms"),
        ("'nim:{m},{n}' m=1 n=1 --format bfile", "one variable"),
    ] {
        assert_says(&run(&format!("table {arguments}")).refusal(2), cause);
    }
}

#[test]
fn a_grid_and_a_map_show_what_is_unknown() {
    let table = "table 'node-kayles:grid:{m}x{n}' m=1,19 n=0,20 --timeout 200ms";
    assert_says(&run(table).exits(3).stdout, "  1  0        0\n 19  0  unknown\n");
    let map = run(&format!("{table} --format svg")).exits(3).stdout;
    assert_eq!(squares(&map, ["loss", "win", "unknown"]), [3, 0, 1]);
}

#[test]
fn a_batch_has_a_row_for_every_line() {
    let games = "nim:1,2\n=cmd()\nnode-kayles:g6:@:\"\\\\input{x}%_名\"\n";
    let sheet = |format| {
        Folder::new()
            .pipe(games, &format!("solve --batch - --moves --format {format}"))
            .exits(2)
            .stdout
    };
    assert_says(
        &sheet("csv"),
        "best_move,winning_moves\n\"nim:1,2\",win,1,3,h2=1,h2=1\n'=cmd(),error,,,,\n",
    );
    let latex = sheet("latex");
    assert_says(
        &latex,
        r"& \texttt{{\char92}input{\char123}x{\char125}{\char37}{\char95}<U+540D>} \\",
    );
    assert!(latex.ends_with("\\end{tabular}\n") && !latex.contains("\\input"));
}

#[test]
fn a_released_command_warns_of_a_format_that_it_lacks() {
    let folder = Folder::new();
    assert_says(
        &folder.run("table 'nim:{n}' 1 -o t.pdf").exits(0).stderr,
        "warning: this command cannot write",
    );
    folder.run("prove nim:1 -o p.ron").exits(0);
    folder.run("show p.ron -o p.gv").exits(0);
    assert_says(&folder.read("p.gv"), "digraph");
}
