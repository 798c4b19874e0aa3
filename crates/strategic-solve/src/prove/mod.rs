//! Turns what the search knows into a proof.

mod graph;
mod tree;

use std::io::Write;
use std::path::Path;

use strategic_core::game::check_fault;
use strategic_core::{Count, Error, ErrorKind, Game, Outcome, Player, Result, Score};
use strategic_proof::format::{Claim, Form, Header, Needs, Writer};
use strategic_proof::{Proof, from_written};

use crate::facts::{Facts, contradiction};
use crate::oracle::{LOWEST, Oracle};
use crate::{Analysis, Strategy};

/// The most records in a proof.
pub const MAX_RECORDS: u64 = 30_000_000;

/// Chooses a proof's form and strategy, then writes it.
///
/// Unless a form is chosen, it is a tree if that has at most 10,000 plays and 100,000 records,
/// and otherwise the most compact form that applies.
///
/// In a game with scores it proves the exact score, by a strategy for each player. A game has
/// scores if its [`max_score`](Game::max_score) is above 1, if its value is beyond ±1, or if it is
/// a file of format 2.
#[must_use = "nothing is proved until the proof is written"]
pub struct Prover<'a, G: Game> {
    analysis: &'a Analysis<'a, G>,
    form: Option<Form>,
    choice: Option<Choice>,
    is_outcome_only: bool,
}

enum Choice {
    Nth(Count),
    Smallest,
}

/// What a proof that has been written says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    outcome: Outcome,
    value: Option<Score>,
    form: Form,
    records: u64,
    budget: u64,
}

impl Proved {
    fn new<G: Game>(game: &G, claim: Claim, form: Form, needs: Needs) -> Self {
        let (records, budget) = (needs.records(), needs.budget());
        Self {
            outcome: claim.outcome(),
            value: claim.value(game.impartial()),
            form,
            records,
            budget,
        }
    }

    /// A budget that is enough to check it, if the checker's default may not be.
    #[doc(hidden)]
    pub fn budget(&self) -> Option<u64> {
        Some(self.budget).filter(|&budget| budget > strategic_proof::check::DEFAULT_BUDGET)
    }

    /// The outcome for the first player.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The first player's exact score, if the proof settles it: one of a draw or of a score does,
    /// and so does any about an impartial game.
    pub fn value(&self) -> Option<Score> {
        self.value
    }

    /// The proof's form.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Its number of records.
    pub fn records(&self) -> u64 {
        self.records
    }
}

impl<'a, G: Game> Analysis<'a, G> {
    /// Starts on a proof of who wins.
    pub fn prover(&'a self) -> Prover<'a, G> {
        Prover { analysis: self, form: None, choice: None, is_outcome_only: false }
    }
}

impl<'a, G: Game> Prover<'a, G> {
    /// Writes the proof in this form, whatever its size.
    pub fn form(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    /// Proves only who wins a game with scores, which takes the winner's strategy alone and no
    /// search for the exact score.
    pub fn outcome_only(self) -> Self {
        Self { is_outcome_only: true, ..self }
    }

    /// Writes the tree of the winner's strategy number `index`, not number 0, among those that get
    /// what is claimed. In a draw that is the first player's. Where the other player has a tree
    /// too, it is number 0.
    pub fn nth(self, index: impl Into<Count>) -> Self {
        Self { choice: Some(Choice::Nth(index.into())), ..self }
    }

    /// Writes the tree with the fewest records, for each player who has one.
    pub fn smallest(self) -> Self {
        Self { choice: Some(Choice::Smallest), ..self }
    }

    /// The proof, held in memory.
    pub fn proof(self) -> Result<Proof> {
        let mut bytes = Vec::new();
        self.write(&mut bytes)?;
        from_written(bytes)
    }

    /// Streams the proof to a file, compressed if `path` ends in `.zst`. It is written beside the
    /// target and then renamed, so a failure leaves an existing file as it was.
    pub fn save(self, path: impl AsRef<Path>) -> Result<Proved> {
        strategic_proof::save_proof(path.as_ref(), |output| self.write(output))
    }

    /// Streams the proof to `output`. After an error, what was written is no proof.
    pub fn write(self, mut output: impl Write) -> Result<Proved> {
        self.analysis.answer(|| self.write_to(&mut output))
    }

    fn write_to(&self, output: &mut dyn Write) -> Result<Proved> {
        let game = self.analysis.game;
        let form = match (self.form, &self.choice) {
            (None | Some(Form::Tree), Some(_)) => Some(Form::Tree),
            (Some(form), Some(_)) => {
                let cause = format!(
                    "only a tree can be of a chosen strategy, and the form asked for is {form}"
                );
                return Err(
                    Error::new(ErrorKind::Input, cause).with_help("leave out one or the other")
                );
            }
            (Some(Form::Nimbers), None) => return self.write_nimbers(output),
            (form, None) => form,
        };
        let claim = self.claim()?;
        let obligations = claim.obligations();
        if matches!(form, None | Some(Form::Tree)) {
            let strategies =
                obligations.iter().map(|&(owner, least)| self.strategy(claim, owner, least));
            match strategies.collect::<Result<Vec<_>>>() {
                Ok(strategies) if form.is_some() || tree::are_small(&strategies)? => {
                    return write_trees(game, claim, output, &strategies);
                }
                Err(error) if form.is_some() || !tree::shows_large(&error) => return Err(error),
                _ => {}
            }
        }
        if form.is_none() && game.impartial() {
            return self.write_nimbers(output);
        }
        if obligations.iter().any(|&(_, least)| least == LOWEST) {
            let cause = "a score of ±2^62 is past the limit of the graph form";
            return Err(Error::new(ErrorKind::Limit, cause)
                .with_help("use the tree form, or prove only the outcome"));
        }
        let plan = |&(owner, least): &_| graph::Plan::new(self.analysis, owner, least);
        let plans = obligations.iter().map(plan).collect::<Result<Vec<_>>>()?;
        let has_points = game.declares_points() || plans.iter().any(|plan| plan.has_points);
        let header = Header::new(game.name(), claim, Form::Graph, has_points);
        write(game, &header, output, &plans, |plan, writer| {
            plan.write(has_points, &self.analysis.limits.watchdog, writer)
        })
    }

    fn claim(&self) -> Result<Claim> {
        let Analysis { game, oracle, .. } = self.analysis;
        let (start, max_score) = (game.start(), game.max_score());
        if self.is_outcome_only || max_score.is_some_and(|max| max <= Score::WIN) {
            return oracle.outcome(&start).map(Claim::of);
        }
        let value = oracle.value(&start)?;
        let has_scores = max_score.is_some() || game.declares_points() || value.get().abs() > 1;
        Ok(if has_scores { Claim::exactly(value) } else { Claim::of(value.outcome()) })
    }

    fn write_nimbers(&self, output: &mut dyn Write) -> Result<Proved> {
        let Analysis { game, oracle: Oracle::Nimbers(nimbers), .. } = self.analysis else {
            let cause = "only a normal-play impartial game has a proof in the nimbers form";
            return Err(
                Error::new(ErrorKind::Input, cause).with_help("use the tree or the graph form")
            );
        };
        let (start, form) = (game.start(), Form::Nimbers);
        let claim = Claim::Nimber(nimbers.nimber(&start)?);
        let mut facts = Facts::new(Writer::new(
            output,
            &Header::new(game.name(), claim, form, false),
            MAX_RECORDS,
        ));
        nimbers.prove(&start, &mut facts)?;
        Ok(Proved::new(game, claim, form, facts.finish()?))
    }

    fn strategy(&self, claim: Claim, owner: Player, least: Score) -> Result<Strategy<'a, G>> {
        let strategies = self.analysis.strategies_getting(owner, (least > LOWEST).then_some(least));
        let is_numbered = (owner == Player::Second) == (claim.outcome() == Outcome::Loss);
        let index = match &self.choice {
            Some(Choice::Smallest) => return strategies.smallest()?.ok_or_else(contradiction),
            Some(Choice::Nth(index)) if is_numbered => index.clone(),
            _ => Count::from(0),
        };
        strategies.get(index)
    }
}

impl<G: Game> Strategy<'_, G> {
    /// This winning strategy as a proof in the `tree` form.
    ///
    /// # Errors
    /// If it was not asked for with [`Goal::Win`](crate::Goal::Win), or is too large.
    pub fn proof(&self) -> Result<Proof> {
        if self.least != Some(Score::WIN) {
            return Err(Error::new(
                ErrorKind::Input,
                "only a winning strategy is a proof by itself",
            )
            .with_help("ask for strategies with `Goal::Win`"));
        }
        let claim = if self.player == Player::First { Claim::Win } else { Claim::Loss };
        let mut bytes = Vec::new();
        let (game, lists) = (self.analysis.game, std::slice::from_ref(self));
        self.analysis.answer(|| write_trees(game, claim, &mut bytes, lists))?;
        from_written(bytes)
    }
}

fn write_trees<G: Game>(
    game: &G,
    claim: Claim,
    output: &mut dyn Write,
    strategies: &[Strategy<'_, G>],
) -> Result<Proved> {
    let header = Header::new(game.name(), claim, Form::Tree, tree::have_points(game, strategies)?);
    write(game, &header, output, strategies, tree::write)
}

/// Writes the header, and a list for each of `lists`.
fn write<G: Game, X>(
    game: &G,
    header: &Header,
    output: &mut dyn Write,
    lists: &[X],
    write_list: impl Fn(&X, &mut Writer<'_>) -> Result<()>,
) -> Result<Proved> {
    let mut writer = Writer::new(output, header, MAX_RECORDS);
    for (i, list) in lists.iter().enumerate() {
        if i > 0 {
            writer.second_list();
        }
        write_list(list, &mut writer)?;
    }
    check_fault(game)?;
    Ok(Proved::new(game, header.claim, header.form, writer.finish()?))
}

impl<G: Game> std::fmt::Debug for Prover<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Prover").field("form", &self.form).finish_non_exhaustive()
    }
}
