//! A proof laid out for people: as text, for Graphviz, or as a page to play through.
//!
//! Invariant: nothing is shown until the whole proof has been checked, unless its rules are not
//! built in. The title then says that it is unchecked.

mod decisions;
mod dot;
mod facts;
mod html;
mod outline;
mod strategies;
mod summary;
mod text;

pub(crate) use decisions::Decided;
use facts::Facts;
use outline::Outlines;
use strategic_core::hidden::DecisionTree;
use strategic_proof::check::{
    read_unchecked, read_unchecked_facts, read_unchecked_theorem, read_unchecked_values,
};
use strategies::StrategyProof;

use crate::{
    AnyGame, AnyProof, Error, ErrorKind, Form, Outcome, Output, Result, Verifier, Watchdog,
    rules_of,
};

/// A way to lay out a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Each record once, as indented text.
    Tree,
    /// Each play in full. A proof that has no plays is written as a tree.
    Plays,
    /// For Graphviz.
    Dot,
    /// A page to play through.
    Html,
}

/// A proof that has been read, and can be written in any format.
pub struct Shown {
    /// Whether it was checked, which needs its rules.
    pub is_checked: bool,
    proof: AnyProof,
    body: Body,
}

enum Body {
    /// A puzzle's strategy comes with its decision tree.
    Strategies(StrategyProof, Option<DecisionTree>),
    /// The title, the rules if they are known, and the records.
    Nimbers(String, Option<AnyGame>, Facts),
    /// The same, with a paragraph on what the proof rests on: a theorem, the values of parts, or an adversary.
    Summary(String, Option<AnyGame>, String),
}

impl Shown {
    /// Checks the proof against the rules that it names, or only reads it if they are not built in.
    pub fn read(proof: AnyProof, verifier: &Verifier, watchdog: &Watchdog) -> Result<Self> {
        match rules_of(&proof, watchdog) {
            Err(error) if error.kind() == ErrorKind::Limit || error.file().is_some() => Err(error),
            rules => Self::against(rules.ok(), proof, verifier),
        }
    }

    /// Checks the proof against these rules, or only reads it if there are none.
    pub fn against(game: Option<AnyGame>, whole: AnyProof, verifier: &Verifier) -> Result<Self> {
        let proof = &whole;
        if !strategic_proof::header_of(proof).lemmas.is_empty() {
            let error = Error::new(
                ErrorKind::Input,
                "this proof rests on lemmas, and only a proof in one file can be shown",
            );
            return Err(error.with_help("check it with `verify`"));
        }
        let is_checked = game.is_some();
        let title = strategies::title(proof, game.as_ref());
        let body = if proof.form() == Form::Theorem {
            game.iter().try_for_each(|game| verifier.replay(game, proof, &mut ()).map(drop))?;
            Body::Summary(title, game, summary::of_theorem(read_unchecked_theorem(proof)?))
        } else if proof.form() == Form::Values {
            let verified =
                game.as_ref().map(|game| verifier.replay(game, proof, &mut ())).transpose()?;
            let records = verified
                .as_ref()
                .map_or_else(|| read_unchecked_values(proof, |_| Ok(())), |it| Ok(it.records()))?;
            Body::Summary(
                title,
                game,
                summary::of_values(verified.as_ref().and_then(|it| it.canonical_form()), records),
            )
        } else if proof.form() == Form::Rounds {
            let mut decided = Decided::default();
            game.iter()
                .try_for_each(|game| verifier.replay(game, proof, &mut decided).map(drop))?;
            let outlines = match game.as_ref().zip(decided.0.as_ref()) {
                Some((game, tree)) => {
                    Some(decisions::outlines(game, proof, tree, verifier.watchdog())?)
                }
                None => (proof.claim() == Some(Outcome::Win))
                    .then(|| decisions::unchecked_outlines(proof))
                    .transpose()?,
            };
            match outlines {
                Some(outlines) => {
                    Body::Strategies(StrategyProof::new(proof, game, outlines), decided.0)
                }
                None => Body::Summary(title, game, decisions::summary(proof)?),
            }
        } else if let Some(nimber) = proof.claimed_nimber().or(proof.claimed_not_nimber()) {
            let mut facts =
                Facts::new(nimber, proof.claimed_nimber().is_some(), proof.parts_revision());
            match &game {
                Some(game) => drop(verifier.replay(game, proof, &mut facts)?),
                None => read_unchecked_facts(proof, |entry| facts.recorded(entry))?,
            }
            Body::Nimbers(title, game, facts)
        } else {
            let mut outlines = Outlines::for_proof(proof);
            match &game {
                Some(game) => drop(verifier.replay(game, proof, &mut outlines)?),
                None => read_unchecked(proof, |by, record| outlines.recorded(by, record))?,
            }
            Body::Strategies(StrategyProof::new(proof, game, outlines), None)
        };
        Ok(Self { is_checked, proof: whole, body })
    }

    /// Writes it in `format`. If `out` is for JSON, each strategy is a line of JSON instead.
    pub fn write(&self, format: Format, out: &mut Output<'_>) -> Result<()> {
        match (&self.body, format) {
            (Body::Strategies(proof, _), _) if out.is_json() => proof.write_json(out),
            (Body::Strategies(proof, Some(tree)), Format::Tree) => {
                write!(out, "{}\n\n{tree}", proof.title())
            }
            (Body::Strategies(proof, _), Format::Tree) => text::write_tree(proof, out),
            (Body::Strategies(proof, _), Format::Plays) => text::write_plays(proof, out),
            (Body::Strategies(proof, _), Format::Dot) => dot::write(proof, out),
            (Body::Strategies(proof, _), Format::Html) => html::write_strategies(proof, out),
            (Body::Nimbers(title, game, facts), Format::Html) => {
                html::write_nimbers(title, (game.as_ref(), &self.proof), facts, out)
            }
            (Body::Nimbers(title, game, facts), Format::Dot) => {
                facts.write_dot(title, game.as_ref(), out)
            }
            (Body::Nimbers(title, game, facts), _) => facts.write_tree(title, game.as_ref(), out),
            (Body::Summary(title, game, text), Format::Html) => {
                html::write_summary(title, (game.as_ref(), &self.proof), text, out)
            }
            (Body::Summary(title, game, text), Format::Dot) => {
                summary::write_dot(title, game.as_ref(), text, out)
            }
            (Body::Summary(title, _, text), _) => summary::write_text(title, text, out),
        }
    }
}
