//! Figures against the games' own rules.

use itertools::Itertools;
use strategic_core::game::spelling::spell_all;

use super::layout::apart;
use super::shape::{Figure, Outline, Shape, Style};
use super::{Artist, action};
use crate::{AnyGame, Game, Viewable, catalog};

const COMPOUNDS: [&str; 6] = [
    "nim:2,2 + kayles-prime:4 * cram:2x2 * chomp:2x2",
    "arc-kayles:path:4 * node-kayles:cycle:5 * wythoff:2,3",
    "snort:cycle:6 + neg(domineering:2x3) + nim:2",
    "hackenbush:0-1L,0-1R,1-1E,1-1L,1-2R,1-3R,2-3L,0-0E",
    "octal:4.07:9,3",
    "simple:2,3 * simple:3,2",
];

fn figure_of(notation: &str) -> Figure {
    let game: AnyGame = notation.parse().unwrap();
    let view = game.view(&game.start());
    Artist::default().figure(&view, &view)
}

fn centre(shape: &Shape) -> [f64; 2] {
    shape.at.map(f64::from)
}

#[test]
fn each_move_of_each_built_in_game_has_gestures_of_its_own() {
    let examples = catalog::games()
        .into_iter()
        .filter(|it| !["lua", "ron", "efg", "short"].contains(&it.name));
    for notation in examples.map(|entry| entry.example).chain(COMPOUNDS) {
        let (game, mut artist): (AnyGame, _) = (notation.parse().unwrap(), Artist::default());
        let (mut at, first) = (game.start(), game.view(&game.start()));
        // A puzzle has no board, and is played by buttons.
        if game.hidden(&at).is_some() {
            continue;
        }
        for turn in 1.. {
            let (view, moves) = (game.view(&at), spell_all(game.moves(&at)).collect_vec());
            let figure = artist.figure(&view, &first);
            let is_inside = |shape: &Shape| {
                (0..2).all(|axis| (0..=figure.size[axis]).contains(&shape.at[axis]))
            };
            assert!(figure.shapes.iter().all(is_inside), "{notation}");
            let mut all = Vec::new();
            for (label, mv) in &moves {
                let gestures =
                    action(&figure, &view, &game.view(&game.play(&at, mv)), label).gestures;
                assert!(!gestures.is_empty(), "{notation}: {label}");
                assert!(gestures.iter().all(|it| !it.marks.is_empty()), "{notation}: {label}");
                all.extend(gestures.into_iter().map(|it| it.picks));
            }
            // A split that takes nothing shares its counter with a move that takes it.
            assert!(all.iter().all_unique() || notation.starts_with("octal:4"), "{notation}");
            let Some((_, mv)) = moves.get(turn * 7 % moves.len().max(1)) else { break };
            at = game.play(&at, mv);
        }
    }
}

#[test]
fn a_move_of_classic_kayles_crosses_the_skittles_between_the_rows_that_it_leaves() {
    let (game, figure): (AnyGame, _) = ("kayles:9".parse().unwrap(), figure_of("kayles:9"));
    let view = game.view(&game.start());
    let skittles = figure.shapes.iter().filter(|it| it.outline == Outline::Skittle).collect_vec();
    let crossed = |marks: &[Shape]| {
        let is_crossed = |skittle: &&Shape| {
            marks.iter().any(|it| it.outline == Outline::Cross && it.at == skittle.at)
        };
        skittles.iter().positions(is_crossed).map(|it| it + 1).collect_vec()
    };
    let gestures = action(&figure, &view, &view, "h1=2,5").gestures;
    assert_eq!(gestures.iter().map(|it| crossed(&it.marks)).collect_vec(), [[3, 4], [6, 7]]);
}

#[test]
fn no_vertex_overlaps_another_or_lies_on_an_edge() {
    let graphs = [
        "petersen:5,2",
        "petersen:8,3",
        "queens:5",
        "grid:4x5",
        "path:30",
        "cycle:9",
        "complete:7",
        "wheel:8",
        "star:12",
        "bipartite:3,4",
        "hypercube:3",
        "hypercube:4",
        "line(complete:5)",
        "line(petersen:5,2)",
        "g6:E???",
        "path:1",
    ];
    for graph in graphs {
        let figure = figure_of(&format!("node-kayles:{graph}"));
        let vertices =
            figure.shapes.iter().filter(|it| it.style == Style::STANDING).map(centre).collect_vec();
        assert!(vertices.iter().array_combinations().all(|[a, b]| apart(*a, *b) > 50.0), "{graph}");
        for edge in &figure.shapes {
            let Outline::Curve(controls) = edge.outline else { continue };
            let [a, b, c] = controls.map(|it| it.map(f64::from));
            let at = |t: f64| {
                let weights = [3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
                [0, 1].map(|i| {
                    centre(edge)[i] + weights[0] * a[i] + weights[1] * b[i] + weights[2] * c[i]
                })
            };
            let is_touched = |&&vertex: &&[f64; 2]| {
                (0..=100).any(|t| apart(at(f64::from(t) / 100.0), vertex) < 17.0)
            };
            assert_eq!(vertices.iter().filter(is_touched).count(), 2, "{graph}");
        }
    }
}

#[test]
fn what_is_huge_is_given_in_words() {
    let (heaps, games) = (["1"; 5000].join(","), ["nim:3"; 500].join(" + "));
    for notation in [
        "nim:9223372036854775807",
        "kayles-prime:1000000",
        "grundy:5000",
        "simple:99999,2",
        &format!("nim:{heaps}"),
        &games,
    ] {
        let figure = figure_of(notation);
        assert!(
            figure.shapes.len() < 100 && figure.size.iter().all(|&it| it < 1000),
            "{notation:.30}"
        );
    }
}
