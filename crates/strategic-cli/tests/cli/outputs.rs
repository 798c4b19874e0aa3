//! No way to name an output loses a file.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Folder, assert_says};

const GRAPH: &str = "(start: \"a\", positions: {\"a\": (moves: [(\"go\", \"b\")]), \"b\": ()})";

#[test]
fn no_input_is_replaced_under_any_name() {
    let folder = Folder::with_examples();
    folder
        .write("g.ron", GRAPH)
        .write("g.csv", "1,2\n")
        .run("prove nim:1,2 --form nimbers -o p.ron")
        .text();
    symlink("g.ron", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("g.ron"), folder.path("hard")).unwrap();
    let files = || ["g.ron", "hard", "g.csv", "kayles.lua", "p.ron"].map(|name| folder.read(name));
    let before = files();
    for command in [
        "prove @g.ron -o g.ron",
        "prove @soft -o ./g.ron",
        "prove @g.ron -o soft",
        "prove @g.ron -o hard",
        "prove @- -o g.ron < g.ron",
        "prove 'nim:1 + node-kayles:@g.csv' -o g.csv",
        "table '@kayles.lua:{n}' 1..3 -o kayles.lua",
        "prove nim:1,3 --reuse p.ron -o p.ron",
        "show p.ron -o p.ron",
        "show - -o p.ron < p.ron",
        "prove nim:1 -o ./ck --checkpoint ck",
    ] {
        assert_says(
            &folder.shell(&format!("strategic {command}")).refusal(2),
            "would replace a file",
        );
        assert_eq!(files(), before, "{command}");
    }
}

#[test]
fn a_stream_is_appended_to() {
    let folder = Folder::new();
    let proof = folder.run("prove nim:1").stdout;
    for output in
        ["/dev/stderr 2>>log", "/dev/fd/1 >>log 2>/dev/null", "/dev/fd/7 7>>log", "link 2>>log"]
    {
        folder.write("log", "before\n");
        folder
            .shell(&format!("ln -sf /dev/stderr link; strategic prove nim:1 -o {output}"))
            .exits(0);
        assert_eq!(folder.read("log"), format!("before\n{proof}"), "{output}");
    }
}

#[test]
fn a_dangling_link_is_followed_and_a_loop_of_links_is_refused() {
    let folder = Folder::new();
    for command in ["prove nim:1 -o", "table nim:{n} 1..2 -o", "solve nim:1 --checkpoint"] {
        let script =
            format!("mkdir -p d; rm -f d/*; ln -s target d/link; strategic {command} d/link");
        folder.shell(&script).exits(0);
        assert!(
            folder.path("d/link").is_symlink()
                && fs::read(folder.path("d/target")).unwrap().len() > 20,
            "{command}"
        );
    }
    symlink("loop", folder.path("loop")).unwrap();
    assert_says(&folder.run("prove nim:1 -o loop").refusal(2), "cannot write it");
}

#[test]
fn of_two_games_that_start_on_one_checkpoint_one_is_refused() {
    for _ in 0..10 {
        let solve =
            |game| format!("(strategic solve {game} --checkpoint ck >/dev/null; echo $?) &");
        let run = Folder::new().shell(&format!("{} {} wait", solve("cram:3x4"), solve("cram:4x4")));
        assert!(["0\n2\n", "2\n0\n"].contains(&&run.stdout[..]), "{run:?}");
        assert_says(&run.stderr, "the checkpoint is of");
    }
}
