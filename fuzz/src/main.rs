//! One libFuzzer program for all our parsers. `PARSER` names the one that is fed.
//!
//! No input may make one panic or hang, and what has a canonical spelling must parse back from it.

#![no_main]

use std::sync::LazyLock;

use strategic_core::system::read as file;
use strategic_core::text::quoted;
use strategic_core::{Count, Game};
use strategic_games::{KaylesPrime, parse_heap_rules};
use strategic_graph as graph;
use strategic_knowledge::{hats::Row, smcdel::Puzzle};
use strategic_notation::{Expr, Files, parse};
use strategic_proof::Proof;
use strategic_proof::check::{Terms, check, read_unchecked, read_unchecked_facts};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));

fn name_of(text: &str) -> Option<String> {
    match parse(text, Files::Refuse).ok()?.pop()? {
        Expr::Atom(leaf) => Some(leaf.atom.game.name()),
        _ => None,
    }
}

fn game(text: &str) {
    if let Some(name) = name_of(text) {
        assert_eq!(name_of(&name).as_ref(), Some(&name));
    }
}

fn graphs(bytes: &[u8], extension: &str, format: Option<graph::Format>) {
    let lines = file::Lines::new(Box::new(std::io::Cursor::new(bytes.to_vec())));
    let graphs = lines.and_then(|lines| graph::read(lines, extension, format, &Default::default()));
    for (graph, _) in graphs.into_iter().flatten().flatten().take(4) {
        game(&format!("node-kayles:{}", graph::NamedGraph::from(graph).name));
    }
}

fn proof(bytes: &[u8]) {
    let Ok(proof) = Proof::read(bytes) else { return };
    let _ = match proof.claimed_nimber() {
        Some(_) => read_unchecked_facts(&proof, |_| ()),
        None => read_unchecked(&proof, |_, _| ()),
    };
    // A row of 8 has nimber 0 (OEIS A002187).
    let row = KaylesPrime::new(8).expect("it is small");
    if let Ok(verified) = check(&row, &proof, &Terms { budget: 1000, ..Terms::of(&row) }, &mut ()) {
        assert_eq!(verified.nimber(), Some(0));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = || file::decode(bytes).unwrap_or_default();
    match PARSER.as_str() {
        "notation" => {
            let text = text();
            game(&text);
            drop((parse_heap_rules(&text), text.parse::<Count>()));
        }
        format @ ("efg" | "ron" | "lua") => game(&format!("{format}:{}", quoted(&text()))),
        // With no extension, the content chooses among the formats.
        "graph" => ["", "csv", "mat", "graph"]
            .into_iter()
            .for_each(|extension| graphs(bytes, extension, None)),
        "proof" => proof(bytes),
        "smcdel" => drop(text().parse::<Puzzle>()),
        "hats" => drop(text().parse::<Row>()),
        "checkpoint" => {
            drop(strategic_solve::checkpoint::file::read(Ok(bytes), "", &mut |_, _| Ok(())))
        }
        other => {
            let named = graph::Format::NAMES.iter().find(|(name, _)| *name == other);
            graphs(bytes, "", Some(named.expect("there is such a parser").1));
        }
    }
});
