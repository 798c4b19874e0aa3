//! Each error of the notation: its place, its cause and its mend.

use strategic_core::ErrorKind;
use strategic_core::cursor::MAX_ITEMS;
use strategic_notation::{Files, MAX_ATOMS, parse};

/// `marked` is the notation, with `‸` before the character that the error must point at.
#[track_caller]
fn check(marked: &str, cause: &str, help: &str) {
    let (before, after) = marked.split_once('‸').unwrap();
    let text = format!("{before}{after}");
    let error = parse(&text, Files::Refuse).unwrap_err();
    assert_eq!((error.kind(), error.cause(), error.help()), (ErrorKind::Input, cause, Some(help)));
    let place = error.place().unwrap();
    assert_eq!((place.line(), place.column()), (1, before.chars().count() as u64 + 1));
    assert_eq!(place.excerpt(), Some(&*text));
}

const LIKE_NIM: &str = "write it like `nim:2,3,5`";

#[test]
fn a_missing_game() {
    let help = "write one like `nim:2,3,5`; `strategic games` lists the games";
    for text in ["‸", "  ‸", "nim:1 + ‸", "nim:1 then‸"] {
        check(text, "expected a game, found the end of the text", help);
    }
    check("misère(‸)", "expected a game, found `)`", help);
    check(
        "nim:3 + ‸45",
        "expected a game, found `45`",
        "write a value as a game, like `short:\"1/2\"`",
    );
    check(
        "‸@game.lua",
        "a file cannot be named here",
        "give the rules themselves, as in `lua:\"return {…}\"`",
    );
}

#[test]
fn an_unknown_game() {
    let nim = "did you mean `nim`, as in `nim:2,3,5`?";
    check("‸nmi:1", "there is no game `nmi`", nim);
    check("nim:1 + ‸Nimm 1", "there is no game `Nimm`", nim);
    let node_kayles = "did you mean `node-kayles`, as in `node-kayles:grid:3x10`?";
    check("‸node-kales:path:3", "there is no game `node-kales`", node_kayles);
    check("‸node:path:3", "there is no game `node`", node_kayles);
    let misere = "did you mean `misere`, as in `misere(nim:1,2,3)`?";
    check("‸miser(nim:1)", "there is no game `miser`", misere);
    check("‸chess", "there is no game `chess`", "`strategic games` lists the games");
    let graph = "that is a graph: write it like `node-kayles:grid:3x10`";
    check("‸grid:3x3", "there is no game `grid`", graph);
}

#[test]
fn a_bad_number() {
    for text in ["nim:‸", "nim‸", "nim:1,2, ‸"] {
        check(text, "expected a heap's size, found the end of the text", LIKE_NIM);
    }
    check("nim:1,‸,2", "expected a heap's size, found `,`", LIKE_NIM);
    check("nim:‸three", "expected a heap's size, found `three`", LIKE_NIM);
    for text in ["nim:‸-1", "nim 2 ‸-1", "nim‸-1"] {
        check(text, "a heap's size cannot be negative: `-1`", LIKE_NIM);
    }
    for number in ["1.5", "2^10", "1e9", "1_000"] {
        let cause = format!("a heap's size must be a whole number, not `{number}`");
        check(&format!("nim:7,‸{number},7"), &cause, "use only digits, as in `nim:2,3,5`");
    }
    for number in ["9223372036854775808", &"9".repeat(40)] {
        let cause = format!("{number} is too large: the limit is 9223372036854775807 (2^63 - 1)");
        check(&format!("nim:1,‸{number}"), &cause, "use a smaller number");
        check(&format!("kayles':‸{number}"), &cause, "use a smaller number");
    }
}

#[test]
fn the_wrong_numbers_for_a_game() {
    check(
        "kayles':13 ‸5",
        "nothing more goes after the number of skittles",
        "write it like `kayles-prime:13`",
    );
    check(
        "simple:2‸",
        "expected the opponent's number of choices, found the end of the text",
        "write it like `simple:2,3`",
    );
    check(
        "simple:‸2,0",
        "a simple game cannot have 0 choices",
        "give each player at least 1, as in `simple:2,3`",
    );
    check(
        "node-kayles:grid:3‸*10",
        "expected the number of columns, found `*`",
        "write it like `node-kayles:grid:3x10`",
    );
}

#[test]
fn bad_rules_for_heaps() {
    let like = "write it like `octal:0.137:13,5`";
    check("octal:‸", "expected an octal code, found the end of the text", like);
    check("octal:‸.:3", "expected an octal code, found `.`", like);
    for code in ["137", "1.37"] {
        let cause = format!("an octal code starts with `0.` or `4.`, unlike `{code}`");
        check(&format!("octal:‸{code}:3"), &cause, like);
    }
    let digits = "use digits from 0 to 7, as in `octal:0.137:13,5`";
    check("octal:0.1‸87:3", "`8` is not an octal digit", digits);
    check("octal:0.137‸", "expected a heap's size, found the end of the text", like);
    check("subtraction:1,‸0:9", "a move must take at least 1", "remove the 0");
    check(
        "subtraction 1 3 20‸",
        "expected a heap's size, found the end of the text",
        "write it like `subtraction:1,3,4:20`",
    );
}

#[test]
fn bad_boards() {
    let draw = "draw it like `..#/...`: `.` is free, `#` is blocked, and `/` separates the rows";
    check("cram:../.‸X", "`X` is not a cell", draw);
    check("cram:../‸/..", "expected a row of cells, found `/..`", draw);
    check(
        "cram:‸big",
        "expected a board's size or a drawing, found `big`",
        &format!("write it like `cram:3x4`, or {draw}"),
    );
    check(
        "cram:.../‸..",
        "row 2 is 2 long, and row 1 is 3 long",
        "fill out the short rows with `#`",
    );
    check(
        "cram:... ‸...",
        "a space in a drawing might or might not end a row",
        "put `/` between rows, and nothing between cells",
    );
    let drawing = format!("cram:‸{}", ".".repeat(1025));
    for (text, cells) in [
        ("cram:‸99999x99999", "9999800001"),
        ("chomp:‸4294967296x4294967296", "18446744073709551616"),
        (&drawing, "1025"),
    ] {
        let cause = format!("the board has {cells} cells, and the limit is 1024");
        check(text, &cause, "use a smaller board");
    }
    check(
        "chomp:‸0x3",
        "a bar of Chomp needs its poisoned square",
        "give it at least one row and one column",
    );
    check(
        &format!("{}chomp:‸1x1", "cram:32x32 + ".repeat(64)),
        "the game has more than 65536 vertices and cells in all, which is the limit",
        "use fewer graphs and boards in one game",
    );
}

#[test]
fn trailing_text() {
    let join = "remove it, or join games with `+` or `then` (in a shell, `*` needs quotes)";
    let found = |what| format!("expected `+`, `*` or the end of the game, found `{what}`");
    check("nim:1 ‸Cargo.toml nim:2", &found("Cargo.toml"), join);
    check("nim:1‸x", &found("x"), join);
    check("(nim:1)‸)", &found(")"), "no bracket is open: remove it");
    check("nim:1‸; h1=0", &found(";"), "moves go only in `after(G; MOVE; MOVE)`");
    check("(nim:1 ‸nim:2)", "expected `+`, `*` or `)`, found `nim`", join);
}

#[test]
fn bad_brackets() {
    for text in ["nim:1 + ‸((nim:1)", "misere‸(nim:1", "after‸(nim:1; h1=0"] {
        check(text, "this bracket is never closed", "add a `)`");
    }
    let help = "write it like `misere(nim:1,2,3)`";
    check("misere ‸nim 1", "expected `(` after `misere`, found `nim`", help);
    let cause = "brackets are nested more than 64 deep, which is the limit";
    for name in ["", "misere", "after"] {
        let open = format!("{name}(");
        let text = format!("{}{name}‸({}", open.repeat(64), open.repeat(50_000));
        check(&text, cause, "write the game with fewer");
    }
}

#[test]
fn a_misere_operand() {
    for text in ["‸misere(nim:1) + nim:2", "nim:2 + ‸(after(misère(nim:1); h1=0))"] {
        let help = "flip the end of the whole game: `misere(G + H)`";
        check(text, "a misère game cannot be an operand of a sum", help);
    }
    let help = "flip the end of the whole game: `misere(G * H)`";
    check("nim:1 then ‸misere(nim:1)", "a misère game cannot be an operand of a sequence", help);
}

#[test]
fn bad_moves() {
    check("after(nim:1; h1=0; ‸)", "expected a move, found `)`", "write a move after each `;`");
    let help = "write it like `after(nim:2,3,5; h3=1; h1=0)`";
    check("after(nim:1 ‸h1=0)", "expected `;` or `)`, found `h1=0`", help);
    check("after(nim:1; \"a\" ‸b)", "expected `;` or `)`, found `b`", help);
    check(
        r#"after(nim:1; ‸"a\")"#,
        "this quotation mark is never closed",
        r#"end the text with `"`, and write `\"` for a quotation mark inside it"#,
    );
}

#[test]
fn a_missing_graph() {
    let list = "the graphs are path, cycle, complete, grid, petersen, queens, wheel, star, hypercube, bipartite, line, g6, s6 and @FILE, \
                as in `node-kayles:path:9`";
    check("node-kayles‸", "expected a graph, found the end of the text", list);
    check("node-kayles:‸ladder:5", "there is no graph `ladder`", list);
    check(
        "node-kayles:‸peterson:5,2",
        "there is no graph `peterson`",
        "did you mean `petersen`, as in `node-kayles:petersen:13,2`?",
    );
    for path in ["towns.csv", "./towns", "/data/towns.csv", "grid.g6", "path/to/a.col", "5.g6"] {
        check(
            &format!("node-kayles:‸{path}"),
            &format!("expected a graph, found `{path}`"),
            &format!("a file's path starts with `@`: `node-kayles:@{path}`"),
        );
    }
    check("node-kayles:@‸", "expected a path after `@`", "write it like `node-kayles:@graph.g6`");
    check(
        "node-kayles:‸@a.g6",
        "a file cannot be named here",
        "give the graph itself, as in `node-kayles:g6:DQc`",
    );
    check(
        "node-kayles:g6:‸",
        "expected graph6 text, found the end of the text",
        "write it like `node-kayles:g6:DQc`",
    );
}

/// These are worded by the graphs themselves. The notation adds the place.
#[test]
fn a_graph_that_cannot_be_made() {
    let cases = [
        ("cycle:", "2", "at least 3"),
        ("petersen:", "5,0", "step"),
        ("path:", "1025", "1024"),
        ("grid:", "4294967296x4294967296", "1024"),
        ("g6:", "Bgg", "length"),
        ("s6:", "~~~~~~~~", "1024"),
    ];
    for (form, arguments, cause) in cases {
        let error = parse(&format!("node-kayles:{form}{arguments}"), Files::Refuse).unwrap_err();
        assert!(error.cause().contains(cause) && error.help().is_some(), "{error}");
        assert_eq!(error.place().unwrap().column(), 13 + form.len() as u64);
    }
}

#[test]
fn too_many_edges_in_all() {
    // 4 × (1024 choose 2) is 2,048 short of the limit.
    let most = format!(
        "{}node-kayles:cycle:1024 + node-kayles:cycle:1024",
        "node-kayles:complete:1024 + ".repeat(4)
    );
    check(
        &format!("{most} + node-kayles:‸path:2"),
        "the game has more than 2097152 edges in all, which is the limit",
        "use fewer graphs in one game",
    );
}

#[test]
fn too_many_vertices_in_all() {
    let most = ["node-kayles:path:1024"; 64].join(" + ");
    assert!(parse(&most, Files::Refuse).is_ok());
    check(
        &format!("{most} + node-kayles:‸path:1"),
        "the game has more than 65536 vertices and cells in all, which is the limit",
        "use fewer graphs and boards in one game",
    );
}

#[test]
fn bad_labels() {
    for (labels, count) in [("a,b", 2), ("3..1", 0), ("0..9223372036854775807", 1_u64 << 63)] {
        check(
            &format!("node-kayles:g6:Bg:‸{labels}"),
            &format!("the number of labels is {count}, and the number of vertices 3"),
            "give one label for each vertex",
        );
    }
    check(
        "node-kayles:g6:Bg:a,b,‸\"a\"",
        "two vertices have the label `a`",
        "give each a label of its own",
    );
    check(
        "node-kayles:g6:Bg:a,‸,c",
        "expected a vertex's label, found `,`",
        "write it like `node-kayles:g6:Bg:a,b,\"New York\"`",
    );
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_word() {
    for text in ["x".repeat(100_000), format!("nim:{}", "9".repeat(100_000))] {
        assert!(parse(&text, Files::Refuse).unwrap_err().to_string().len() < 250);
    }
}

#[test]
fn a_wrong_move_of_connect_four() {
    let (full, room) = ("move 7, in column 1, is in a full column", "2, 3, 4, 5, 6, 7");
    check("connect4:7x6:111111‸1", full, &format!("the columns with room are {room}"));
    check(
        "connect4:7x6:1212121‸23",
        "move 8, in column 2, comes after the game is won",
        "it ends with move 7: leave out the rest",
    );
    check(
        "connect4:7x6:4‸84",
        "move 2, in column 8, is outside the rack",
        "the columns are 1 to 7",
    );
    check(
        "connect4:10x4:3,‸45",
        "move 2, in column 45, is outside the rack",
        "the columns are 1 to 10, with a comma between each two",
    );
    let like = "write it like `connect4:7x6:4453`";
    check("connect4:7x6:4,‸", "expected a column, found the end of the text", like);
}

#[test]
fn a_game_without_nimbers_is_no_operand() {
    let help = "only impartial and partizan games in normal play have values: leave this one out";
    let drawn = "a game that can be drawn cannot be an operand of a sum";
    check("nim:1 + ‸after(tic-tac-toe; a1)", drawn, help);
    check("‸misere(connect4:4x4) + nim:1", drawn, help);
    let partisan = "a game whose players have different moves cannot be an operand of a sequence";
    check(
        "nim:1 + ‸domineering:2x2 then nim:1",
        partisan,
        "`*` joins only impartial games in normal play: leave this one out",
    );
    check("‸counting:1:3 + nim:1", "the counting game cannot be an operand of a sum", help);
}

#[test]
fn bad_arguments_of_games_without_nimbers() {
    check("counting:1,‸0:5", "a move must add at least 1", "remove the 0");
    let long = "a play can have 1000001 moves, and the limit is 1000000";
    check("counting:2,3:‸2000001", long, "use a smaller target");
    let missing = "expected the length of a winning line, found the end of the text";
    check("mnk:4x4‸", missing, "write it like `mnk:4x4:3`");
    check("mnk:‸12x11:5", "the board has 132 cells, and the limit is 128", "use a smaller board");
    let large = "the board has 1056 cells, and the limit is 1024";
    check("domineering:‸32x33", large, "use a smaller board");
}

#[test]
fn the_numbers_of_games_and_of_items_hold_at_their_edges() {
    let cause = |text: &str| parse(text, Files::Refuse).err().map(|error| error.cause().to_owned());
    let sum = vec!["nim:1"; MAX_ATOMS].join("+");
    assert_eq!(cause(&sum), None);
    assert!(cause(&format!("{sum}*nim:1")).unwrap().contains("over 65536 games"));
    let heaps = format!("nim:1{}", ",1".repeat(MAX_ITEMS - 1));
    assert_eq!(cause(&heaps), None);
    for text in [format!("after({heaps}; h1=0)"), format!("{heaps} + node-kayles:g6:@:a")] {
        assert!(cause(&text).unwrap().contains("over 1048576 numbers, moves and labels"));
    }
}

#[test]
fn what_brackets_hold_counts_once_for_each() {
    let nested = |game: &str| format!("{}{game}{}", "(".repeat(64), ")".repeat(64));
    let most = ["node-kayles:path:1023"; 16].join("+");
    assert!(parse(&nested(&most), Files::Refuse).is_ok());
    let error = parse(&nested(&format!("{most}+nim:1")), Files::Refuse).unwrap_err();
    assert!(error.cause().contains("the brackets hold over 1048576"), "{error}");
}
