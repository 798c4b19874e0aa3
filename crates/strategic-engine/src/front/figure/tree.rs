//! A strategy as a tree of positions, with the start on the left and a row for each play.

use unicode_width::UnicodeWidthStr;

use super::Artist;
use super::shape::{Figure, Ink, Outline, Shape, Style, text_width};
use crate::words::cut;
use crate::{AnyGame, Game, Player, Step, Viewable};

/// The most plays that are drawn, and the most moves of each.
pub const MAX_PLAYS: usize = 12;
const MAX_MOVES: usize = 8;
const GAP: i32 = 16;

/// A position after a move, which several plays may share.
struct Node {
    figure: Figure,
    label: String,
    parent: usize,
    depth: usize,
    row: usize,
}

/// The first plays of `player`'s strategy. Any past [`MAX_PLAYS`] only show that there are more.
pub fn figure(game: &AnyGame, player: Player, plays: &[Vec<Step<AnyGame>>]) -> Figure {
    let (mut artist, first) = (Artist::default(), game.view(&game.start()));
    let start = Node {
        figure: artist.figure(&first, &first),
        label: String::new(),
        parent: 0,
        depth: 0,
        row: 0,
    };
    let (mut nodes, mut path, mut rows) = (vec![start], Vec::<(usize, &str)>::new(), 0);
    for play in plays.iter().take(MAX_PLAYS) {
        let shared =
            path.iter().zip(play).take_while(|((_, label), step)| *label == step.label()).count();
        path.truncate(shared);
        for (depth, step) in (1..).zip(play).take(MAX_MOVES).skip(shared) {
            let mover = if (depth % 2 == 1) == (player == Player::First) { "S" } else { "P" };
            let figure = artist.figure(&game.view(step.position()), &first);
            let (label, parent) =
                (format!("{mover} {}", cut(step.label(), 14)), path.last().map_or(0, |it| it.0));
            path.push((nodes.len(), step.label()));
            nodes.push(Node { figure, label, parent, depth, row: rows });
        }
        rows = nodes.iter().map(|node| node.row + 1).max().unwrap_or(0);
    }
    let most = |measure: fn(&Node) -> i32| nodes.iter().map(measure).max().unwrap_or(0);
    let label = most(|node| text_width(node.label.width(), Style::NOTE)) + 2 * GAP;
    let [width, height] =
        [most(|node| node.figure.size[0]), most(|node| node.figure.size[1]).max(40)];
    let corner =
        |node: &Node| [node.depth as i32 * (width + label + GAP), node.row as i32 * (height + GAP)];
    let mut whole = Figure::default();
    for node in nodes.iter().skip(1) {
        let ([x, y], above) = (corner(node), corner(&nodes[node.parent]));
        let (fork, middle) = (x - label - GAP / 2, y + height / 2);
        let line = |from, to| {
            Shape::new(Outline::Curve([[0, 0], to, to]), Style::stroked(Ink::Soft, 2), from)
        };
        whole
            .shapes
            .extend([line([fork, middle], [0, above[1] - y]), line([fork, middle], [label, 0])]);
        let lettering = if node.label.starts_with('S') { Ink::Blue } else { Ink::Red };
        let name = Shape::note(&node.label, [fork + label / 2, middle - 12]);
        whole.shapes.push(Shape { style: Style { lettering, ..Style::NOTE }, ..name });
    }
    for node in nodes {
        let [x, y] = corner(&node);
        let at = [x, y + (height - node.figure.size[1]) / 2];
        whole.add(node.figure, at, 0);
    }
    if plays.len() > MAX_PLAYS || plays.iter().any(|play| play.len() > MAX_MOVES) {
        let text =
            format!("Only the first {MAX_MOVES} moves of the first {MAX_PLAYS} plays are drawn.");
        let size = [text_width(text.len(), Style::NOTE) + 8, 30];
        whole.add(
            Figure { size, shapes: vec![Shape::heading(text, [4, 18])] },
            [0, whole.size[1]],
            0,
        );
    }
    whole
}
