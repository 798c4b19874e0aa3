//! cgt, on one thread. `cgt-peer GAME` prints a game's canonical form, and `cgt-peer agree` compares cgt's
//! arithmetic with ours on seeded random forms.

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use strategic_values::{Dyadic, Value};

const FORMS: usize = 2000;

fn solve(game: impl PartizanGame) -> CanonicalForm {
    game.canonical_form(&ParallelTranspositionTable::new())
}

fn read<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("cannot read `{text}`"))
}

/// A form with options on both sides down to the leaves.
fn random_form(depth: u32, leaves: &[&str], state: &mut u64) -> String {
    let below = |state: &mut u64, bound: usize| {
        *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (*state >> 33) as usize % bound
    };
    if depth == 0 || below(state, 5) == 0 {
        return leaves[below(state, leaves.len())].to_owned();
    }
    let [left, right] = [(); 2].map(|()| {
        Vec::from_iter((0..=below(state, 2)).map(|_| random_form(depth - 1, leaves, state)))
            .join(",")
    });
    format!("{{{left}|{right}}}")
}

fn agree() {
    let mut state = 16;
    let same = |what, form: &str, ours: Value, theirs: String| {
        assert_eq!(ours, read(&theirs), "{what} of {form}")
    };
    for _ in 0..FORMS {
        let form = random_form(4, &["0", "*", "*2", "^", "v*", "^3", "v2", "^2*"], &mut state);
        let (ours, theirs): (Value, CanonicalForm) = (read(&form), read(&form));
        same(
            "atomic weight",
            &form,
            ours.atomic_weight().expect("it is all-small"),
            theirs.atomic_weight().to_string(),
        );
        let form = random_form(
            4,
            &["0", "*", "1", "-1", "2*", "-2", "1/2", "-3/4^", "3", "-4"],
            &mut state,
        );
        let (ours, theirs): (Value, CanonicalForm) = (read(&form), read(&form));
        same("reduced form", &form, ours.reduced(), theirs.reduced().to_string());
        same("temperature", &form, ours.temperature().into(), theirs.temperature().to_string());
        let cooled = ours.cooled(&read::<Dyadic>("3/4")).expect("the tax is positive");
        same("cooling", &form, cooled, theirs.cool(read("3/4")).to_string());
    }
    println!(
        "atomic weights, reduced forms, temperatures and cooling agree with cgt's on {FORMS} random forms"
    );
}

fn main() {
    let game = std::env::args().nth(1).expect("name a game");
    let value = match game.split_once(':') {
        Some(("domineering", size)) => {
            let (rows, columns) = size.split_once('x').expect("give a size");
            solve(read::<Domineering>(&vec![".".repeat(read(columns)); read(rows)].join("|")))
        }
        Some(("snort", path)) => {
            let order = read(path.trim_start_matches("path:"));
            let edges = Vec::from_iter(
                (1..order).map(|i| (VertexIndex { index: i - 1 }, VertexIndex { index: i })),
            );
            let vertices = vec![VertexKind::Single(VertexColor::Empty); order];
            solve(Snort::new(UndirectedGraph::from_edges(&edges, &vertices)))
        }
        Some(("toads-and-frogs", strip)) => solve(read::<ToadsAndFrogs>(strip)),
        Some(("amazons", board)) => solve(read::<Amazons>(&board.to_lowercase().replace('/', "|"))),
        _ => return agree(),
    };
    println!("{value}");
}
