//! The `html` format: one page that holds its data, its style and its script.
//!
//! Invariant: what comes from a game reaches the page only as JSON in which `<` is escaped, and the
//! script puts it only into text nodes. `page/types.js` describes that JSON.

mod nimbers;
mod pictures;

use pictures::Pictures;
use serde::Serialize;
use serde_json::{Value as Json, json};
use strategic_proof::format::Mover;

use super::facts::Facts;
use super::outline::Outline;
use super::strategies::StrategyProof;
use crate::{AnyGame, Game, Output, Result, Score, printable};

const FRAME: &str = include_str!("../../../../page/page.html");
const STYLE: &str = include_str!("../../../../page/page.css");
/// They share one scope, in this order.
const SCRIPTS: [&str; 9] = [
    include_str!("../../../../page/types.js"),
    include_str!("../../../../page/dom.js"),
    include_str!("../../../../page/layout.js"),
    include_str!("../../../../page/pictures.js"),
    include_str!("../../../../page/tree.js"),
    include_str!("../../../../page/strategy.js"),
    include_str!("../../../../page/nimbers.js"),
    include_str!("../../../../page/theorem.js"),
    include_str!("../../../../page/main.js"),
];

/// A strategy's entries, a list for each field.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Strategy {
    roles: String,
    owner: String,
    prover_starts: bool,
    label: Vec<String>,
    end: Vec<usize>,
    node: Vec<usize>,
    picture: Vec<usize>,
    /// How each play ends, by its last entry.
    results: serde_json::Map<String, Json>,
    /// In a game with points, what S gains by each move, with the score if it ends the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gain: Vec<String>,
}

pub fn write_strategies(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    let mut pictures = Pictures::default();
    let strategies: Vec<Strategy> =
        proof.outlines.iter().map(|outline| strategy(proof, outline, &mut pictures)).collect();
    write(&proof.title(), "strategies", &strategies, pictures, out)
}

pub fn write_nimbers(
    title: &str,
    game: Option<&AnyGame>,
    facts: &Facts,
    out: &mut Output<'_>,
) -> Result<()> {
    let mut pictures = Pictures::default();
    let facts = nimbers::Page::new(game, facts, &mut pictures);
    write(title, "facts", &facts, pictures, out)
}

pub fn write_summary(
    title: &str,
    game: Option<&AnyGame>,
    text: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    let mut pictures = Pictures::default();
    let picture = nimbers::picture(game.zip(game.map(Game::start).as_ref()), &mut pictures);
    write(title, "theorem", &json!({ "picture": picture, "statement": text }), pictures, out)
}

fn strategy(proof: &StrategyProof, outline: &Outline, pictures: &mut Pictures) -> Strategy {
    let mut strategy = Strategy {
        roles: proof.roles(outline),
        owner: outline.owner.to_string(),
        prover_starts: outline.entries[0].mover == Mover::P,
        ..Strategy::default()
    };
    for (index, entry) in outline.entries.iter().enumerate() {
        strategy.label.push(printable(&entry.label).into_owned());
        strategy.end.push(entry.end);
        strategy.node.push(entry.node);
        strategy.picture.push(pictures.number(proof.view(entry).as_ref(), proof.text(entry)));
        let is_end = outline.is_end(index);
        if proof.has_points() {
            let score = is_end.then(|| proof.score(entry)).flatten().map_or(0, Score::get);
            strategy.gain.push((entry.gain.get() + score).to_string());
        } else if let Some(result) = is_end.then(|| proof.result(entry, 0)).flatten() {
            strategy.results.insert(index.to_string(), result.into());
        }
    }
    strategy
}

fn write(
    title: &str,
    field: &str,
    body: &impl Serialize,
    pictures: Pictures,
    out: &mut Output<'_>,
) -> Result<()> {
    let (title, body) = (json!(title), crate::json::encode(body));
    let data = format!("{{\"title\":{title},\"{field}\":{body},{}}}", pictures.into_fields());
    // A reader of HTML looks for `</script` and `<!--` even within JSON.
    let data = data.replace('<', "\\u003c");
    let mut pieces = [STYLE, &data, &SCRIPTS.concat()].map(str::to_owned).into_iter();
    FRAME
        .split("{{}}")
        .try_for_each(|text| write!(out, "{text}{}", pieces.next().unwrap_or_default()))
}
