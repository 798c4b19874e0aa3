//! The `html` format: one page that holds its data, its style and its script.
//!
//! Invariant: what comes from a game reaches the page only as JSON in which `<` is escaped, and the
//! script puts it only into text nodes and labels. `page/types.js` describes that JSON.

mod gallery;
mod nimbers;
mod reasons;
mod replies;
mod strategy;
mod values;

use gallery::{Gallery, Picture};
use nimbers::Nimbers;
use reasons::{Claim, Reason, claims};
use serde::Serialize;
use strategic_core::game::check_fault;
use strategic_values::Forms;
use strategy::Strategy;
use values::Values;

use super::facts::Facts;
use super::strategies::StrategyProof;
use crate::front::figure::svg::dark_inks;
use crate::words::cut;
use crate::{AnyGame, AnyProof, Form, Game, Output, Result, View, Viewable, Watchdog};

const FRAME: &str = include_str!("../../../../page/page.html");
const STYLE: &str = include_str!("../../../../page/page.css");
/// They share one scope, in this order.
const SCRIPTS: [&str; 9] = [
    include_str!("../../../../page/types.js"),
    include_str!("../../../../page/dom.js"),
    include_str!("../../../../page/pictures.js"),
    include_str!("../../../../page/picker.js"),
    include_str!("../../../../page/tree.js"),
    include_str!("../../../../page/play.js"),
    include_str!("../../../../page/why.js"),
    include_str!("../../../../page/address.js"),
    include_str!("../../../../page/main.js"),
];

const MAX_NOTES: usize = 200;

/// What a page is being made of.
struct Page {
    gallery: Gallery,
    start: Picture,
    body: Body,
}

#[derive(Default, Serialize)]
struct Body {
    title: String,
    rules: Vec<(&'static str, String)>,
    start: u32,
    strategies: Vec<Strategy>,
    claims: Vec<Claim>,
    /// What the words of the claims mean, and then what else the proof lists.
    terms: &'static str,
    notes: Vec<String>,
}

pub fn write_strategies(proof: &StrategyProof, out: &mut Output<'_>) -> Result<()> {
    let mut page = Page::new(&proof.title(), proof.game(), &out.watchdog)?;
    page.add_strategies(proof)?;
    page.write(proof.game(), out)
}

pub fn write_nimbers(
    title: &str,
    (game, proof): (Option<&AnyGame>, &AnyProof),
    facts: &Facts,
    out: &mut Output<'_>,
) -> Result<()> {
    let mut page = Page::new(title, game, &out.watchdog)?;
    let solver = game.map(|game| replies::solver(game, &out.watchdog));
    let mut nimbers = Nimbers::new(facts, game.zip(solver.as_ref()));
    page.body.claims =
        claims(nimbers.first(), |it| Ok(nimbers.explain(it)), &page.start, &mut page.gallery)?;
    page.body.terms = nimbers::TERMS;
    page.body.rules.push((
        "nimber",
        "A number that says who wins: the player to move loses just when it is 0.".to_owned(),
    ));
    page.body.notes = facts.heaps.iter().take(MAX_NOTES).cloned().collect();
    if let Some(game) = game {
        page.add_replies((game, proof), &mut |at| nimbers.is_lost(at), &out.watchdog)?;
    }
    page.write(game, out)
}

/// The page of a `theorem` or a `values` proof. `summary` serves where there is no more to say.
pub fn write_summary(
    title: &str,
    (game, proof): (Option<&AnyGame>, &AnyProof),
    summary: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    let (mut page, store) = (Page::new(title, game, &out.watchdog)?, Forms::default());
    page.body.claims = if let Some(game) = game.filter(|_| proof.form() == Form::Values) {
        let mut values = Values::new(game, proof, &store, &out.watchdog)?;
        page.body.terms = values::TERMS;
        claims(values.first(), |it| values.explain(it), &page.start, &mut page.gallery)?
    } else {
        let reason = |(): &()| {
            Ok(Reason {
                view: start(game),
                claim: summary.to_owned(),
                because: String::new(),
                groups: Vec::new(),
            })
        };
        claims((), reason, &page.start, &mut page.gallery)?
    };
    if let Some(game) = game.filter(|game| !game.is_puzzle()) {
        page.add_replies((game, proof), &mut |_| false, &out.watchdog)?;
    }
    page.write(game, out)
}

fn start(game: Option<&AnyGame>) -> Option<View> {
    game.map(|game| game.view(&game.start()))
}

impl Page {
    fn new(title: &str, game: Option<&AnyGame>, watchdog: &Watchdog) -> Result<Self> {
        let mut gallery = Gallery::new(watchdog.clone());
        let start = gallery.picture(start(game), None)?;
        let rules = game.iter().flat_map(|game| {
            let (convention, rules) =
                (game.convention(), game.rules().map(|(name, rules)| (name, cut(rules, 400))));
            let (first, rest) = convention.meaning.split_at(1);
            rules.chain([(convention.name, format!("{}{rest}.", first.to_uppercase()))])
        });
        let body = Body {
            title: title.to_owned(),
            rules: rules.collect(),
            start: gallery.change(None, &start),
            ..Body::default()
        };
        Ok(Self { gallery, start, body })
    }

    fn add_strategies(&mut self, proof: &StrategyProof) -> Result<()> {
        let each = proof
            .outlines
            .iter()
            .map(|it| Strategy::new(proof, it, &self.start, &mut self.gallery));
        each.collect::<Result<_>>().map(|strategies| self.body.strategies = strategies)
    }

    fn add_replies(
        &mut self,
        (game, proof): (&AnyGame, &AnyProof),
        is_lost: replies::IsLost<'_>,
        watchdog: &Watchdog,
    ) -> Result<()> {
        let (solver, pictures) =
            (replies::solver(game, watchdog), (&mut self.gallery, &self.start));
        let outlines =
            replies::outlines((game, proof), &solver, &mut |at| is_lost(at), pictures, watchdog)?;
        outlines.map_or(Ok(()), |it| {
            self.add_strategies(&StrategyProof::new(proof, Some(game.clone()), it))
        })
    }

    fn write(self, game: Option<&AnyGame>, out: &mut Output<'_>) -> Result<()> {
        game.map_or(Ok(()), check_fault)?;
        // A reader of HTML looks for `</script` and `<!--` even within JSON.
        let data = crate::json::encode((self.body, self.gallery.finish())).replace('<', "\\u003c");
        let style = format!("{STYLE}@media (prefers-color-scheme: dark){{{}}}\n", dark_inks());
        let mut pieces = [style, data, SCRIPTS.concat()].into_iter();
        FRAME
            .split("{{}}")
            .try_for_each(|text| write!(out, "{text}{}", pieces.next().unwrap_or_default()))
    }
}
