//! Hostile labels stay text in every format. The browser's tests have the page's side of this.

use crate::support::{Folder, assert_says};

const LABEL: &str = "=1+1 </script><!-- \"q\" \\N &amp; \u{1b}[2J\u{9b}\u{7}\r\nend";

/// A game of one move, in which the position and the move both have that text.
fn folder() -> Folder {
    let (folder, text) = (Folder::new(), format!("{LABEL:?}"));
    folder.write(
        "g1.ron",
        format!("(start: \"a\", positions: {{\"a\": (moves: [({text}, {text})]), {text}: ()}})"),
    );
    folder.run("prove @g1.ron -o p.ron").exits(0);
    folder
}

#[test]
fn no_output_has_a_control_character_but_the_line_break() {
    let folder = folder();
    let show =
        ["tree", "plays", "dot", "html"].map(|format| format!("show p.ron --format {format}"));
    let table = ["text", "csv", "bfile", "svg"]
        .map(|format| format!("table @g{{n}}.ron 1 --format {format}"));
    let others = [
        "solve --moves",
        "strategies",
        "prove",
        "check",
        "play",
        "play --first engine",
        "solve --after x",
    ];
    for command in
        others.map(|command| format!("{command} @g1.ron")).iter().chain(&show).chain(&table)
    {
        let run = folder.run(command);
        assert_eq!(run.code, if command.contains("--after") { 2 } else { 0 }, "{run:?}");
        let text = run.stdout + &run.stderr;
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{command}: {text:?}");
        assert!(command.contains("csv") || !text.contains("\nend"), "{command}: {text}");
    }
}

#[test]
fn each_format_escapes_what_it_would_act_on() {
    let folder = folder();
    assert_eq!(folder.run("show p.ron --json").line()["moves"][0][0], LABEL);
    let page = folder.run("show p.ron --format html").text();
    assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (2, 0));
    assert_says(&folder.run("show p.ron --format dot").text(), r#"\"q\" \\N &amp;amp; "#);
    assert_says(
        &folder.run("table @g{n}.ron 1 --format csv").text(),
        r#","'=1+1 </script><!-- ""q"" "#,
    );
    folder.write("<b>&1.ron", folder.read("g1.ron"));
    let plot = folder.run("table '@<b>&{n}.ron' 1 --format svg").text();
    let plot = roxmltree::Document::parse(&plot).unwrap();
    assert!(plot.descendants().any(|node| node.text() == Some("@<b>&{n}.ron")));
}
