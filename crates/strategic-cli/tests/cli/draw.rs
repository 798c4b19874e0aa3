//! `draw`.

use crate::support::{Folder, assert_says, run};

/// The text of each element with that tag.
fn texts(svg: &str, tag: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let nodes = svg.descendants().filter(|node| node.has_tag_name(tag));
    nodes.map(|node| node.text().unwrap_or("").to_owned()).collect()
}

#[test]
fn every_game_is_drawn_in_both_languages() {
    for example in run("games --json").exits(0).column("example").as_array().unwrap() {
        let game = shlex::try_quote(example.as_str().unwrap()).unwrap();
        let labels = texts(&run(&format!("draw {game}")).text(), "text");
        let tikz = run(&format!("draw {game} --format tikz")).text();
        assert!(!labels.is_empty() && tikz.ends_with("\\end{tikzpicture}\n"), "{game}");
        assert_eq!(tikz.matches("\\node[").count(), labels.len(), "{game}");
    }
}

#[test]
fn the_petersen_graph_has_its_10_vertices_and_15_edges() {
    let folder = Folder::new();
    let line = folder.run("draw node-kayles:petersen:5,2 -o p.svg --json").line();
    let svg = folder.read("p.svg");
    assert_eq!([texts(&svg, "circle").len(), texts(&svg, "path").len()], [10, 15]);
    assert_says(&svg, &format!(r#"width="{}" height="{}""#, line["width"], line["height"]));
}

#[test]
fn labels_stay_text() {
    let folder = Folder::new();
    folder.write("g.txt", "<a>&b \\end{x}\n\\end{x} $_^~\n");
    let game = "node-kayles:@g.txt --graph-format edgelist";
    assert_eq!(
        texts(&folder.run(&format!("draw {game}")).text(), "text"),
        ["$_^~", "<a>&b", "\\end{x}"]
    );
    folder.run(&format!("draw {game} -o g.tex")).exits(0);
    let tikz = folder.read("g.tex");
    assert_says(&tikz, r"{\texttt{{\char92}end{\char123}x{\char125}}};");
    assert!(tikz.lines().skip(1).all(|line| !line.contains(['$', '_', '^', '~', '&'])), "{tikz}");
}

#[test]
fn what_cannot_be_written_is_refused() {
    let folder = Folder::new();
    assert_says(&folder.run("draw nim:1 -o p.png").refusal(2), "cannot write a `.png` file");
    assert_says(&folder.run("draw nim:1 --json").exits(2).stderr, "cannot both go");
    folder.write(
        "g.lua",
        "return {start = 1, moves = print, show = function() error('no picture') end}",
    );
    assert_says(&folder.run("draw @g.lua -o p.svg").refusal(2), "no picture");
    assert_eq!(folder.names(), ["g.lua"]);
}
