//! Turns what the search knows into a proof.

mod graph;
mod lemma;
mod rounds;
mod theorem;
mod tree;

use std::io::Write;
use std::marker::PhantomData;
use std::path::Path;

pub use lemma::write_lemma;
use strategic_core::game::check_fault;
use strategic_core::{Count, Error, ErrorKind, Game, Outcome, Player, Result, Score};
use strategic_proof::format::{Claim, Claimed, Form, Header, Mover, Needs, Writer};
use strategic_proof::{Proof, from_written};

use crate::facts::{Facts, contradiction};
use crate::oracle::{LOWEST, has_cheap_question};
use crate::{Analysis, Strategy};

/// The most records in a proof.
pub const MAX_RECORDS: u64 = 30_000_000;

/// Chooses a proof's form and strategy, then writes it.
///
/// Unless a form is chosen, it is a tree if that has at most 10,000 plays and 100,000 records,
/// and otherwise the most compact form that applies. The `theorem` form is kept for heaps that are
/// too large for any other, and a puzzle of hidden information gets the `rounds` form.
///
/// In a game with scores it proves the exact score, by a strategy for each player. A game has
/// scores if its [`max_score`](Game::max_score) is above 1, if its value is beyond ±1, or if it is
/// a file of format 2.
///
/// `O` is the same as in the [`Proof`] that it writes.
#[must_use = "nothing is proved until the proof is written"]
pub struct Prover<'a, G: Game, O = Outcome>(Request<'a, G>, PhantomData<O>);

/// What a [`Prover`] has been asked for.
struct Request<'a, G: Game> {
    analysis: &'a Analysis<'a, G>,
    form: Option<Form>,
    choice: Option<Choice>,
    is_outcome_only: bool,
    /// The nimber that the game is to be shown to have, or not to have.
    nimber: Option<u64>,
}

enum Choice {
    Nth(Count),
    Smallest,
}

/// What a proof that has been written says. `O` is the same as in its [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved<O = Outcome> {
    outcome: O,
    value: Option<Score>,
    nimber: Option<(u64, bool)>,
    rounds: Option<u32>,
    form: Form,
    records: u64,
    budget: u64,
}

/// A proof's header, and what checking it will take.
type Written = (Header, Needs);

impl<O: Copy> Proved<O> {
    /// A budget that is enough to check it, if the checker's default may not be.
    #[doc(hidden)]
    pub fn budget(&self) -> Option<u64> {
        Some(self.budget).filter(|&budget| budget > strategic_proof::check::DEFAULT_BUDGET)
    }

    /// The outcome for the first player.
    pub fn outcome(&self) -> O {
        self.outcome
    }

    /// The first player's exact score, if the proof settles it: one of a draw or of a score does,
    /// and so does any that says who wins an impartial game.
    pub fn value(&self) -> Option<Score> {
        self.value
    }

    /// The nimber that the game has, if that is the proof's claim.
    pub fn nimber(&self) -> Option<u64> {
        self.nimber.and_then(|(nimber, has)| has.then_some(nimber))
    }

    /// The nimber that the game does not have, if that is the proof's claim.
    pub fn not_nimber(&self) -> Option<u64> {
        self.nimber.and_then(|(nimber, has)| (!has).then_some(nimber))
    }

    /// The fewest rounds that are sure to win a puzzle, if that is the proof's claim.
    pub fn rounds(&self) -> Option<u32> {
        self.rounds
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
        let (form, choice, is_outcome_only, nimber) = Default::default();
        Prover(Request { analysis: self, form, choice, is_outcome_only, nimber }, PhantomData)
    }
}

impl<'a, G: Game, O: Claimed> Prover<'a, G, O> {
    /// Writes the proof in this form, whatever its size.
    pub fn form(self, form: Form) -> Self {
        Self(Request { form: Some(form), ..self.0 }, self.1)
    }

    /// Proves only who wins. A game with scores then needs only the winner's strategy, and no search
    /// for the exact score. An impartial game needs no search for its nimber, unless
    /// [`Form::Nimbers`] is asked for.
    pub fn outcome_only(self) -> Self {
        Self(Request { is_outcome_only: true, ..self.0 }, self.1)
    }

    /// Writes the tree of the winner's strategy number `index`, not number 0, among those that get
    /// what is claimed. In a draw that is the first player's. Where the other player has a tree
    /// too, it is number 0.
    pub fn nth(self, index: impl Into<Count>) -> Self {
        Self(Request { choice: Some(Choice::Nth(index.into())), ..self.0 }, self.1)
    }

    /// Writes the tree with the fewest records, for each player who has one.
    pub fn smallest(self) -> Self {
        Self(Request { choice: Some(Choice::Smallest), ..self.0 }, self.1)
    }

    /// Proves that the game has this nimber, or else only that it has not. The second may leave open
    /// who wins, so the proof is an [`AnyProof`](strategic_proof::AnyProof). No strategy proves either.
    pub fn whether_nimber(self, nimber: u64) -> Prover<'a, G, Option<Outcome>> {
        Prover(Request { nimber: Some(nimber), ..self.0 }, PhantomData)
    }

    /// The same prover, with the type that [`whether_nimber`](Self::whether_nimber) gives.
    #[doc(hidden)]
    pub fn of_any_claim(self) -> Prover<'a, G, Option<Outcome>> {
        Prover(self.0, PhantomData)
    }

    /// The proof, held in memory.
    pub fn proof(self) -> Result<Proof<O>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes)?;
        from_written(bytes)
    }

    /// Streams the proof to a file, compressed if `path` ends in `.zst`. It is written beside the
    /// target and then renamed, so a failure leaves an existing file as it was.
    pub fn save(self, path: impl AsRef<Path>) -> Result<Proved<O>> {
        strategic_proof::save_proof(path.as_ref(), |output| self.write(output))
    }

    /// Streams the proof to `output`. After an error, what was written is no proof.
    pub fn write(self, mut output: impl Write) -> Result<Proved<O>> {
        let analysis = self.0.analysis;
        let (Header { claim, form, .. }, needs) =
            analysis.answer(|| self.0.write_to(&mut output))?;
        Ok(Proved {
            outcome: O::of(claim).expect("only `whether_nimber` leaves open who wins"),
            value: claim.value(analysis.game.impartial()),
            nimber: claim.nimber(),
            rounds: claim.rounds(),
            form,
            records: needs.records(),
            budget: needs.budget(),
        })
    }
}

impl<'a, G: Game> Request<'a, G> {
    fn write_to(&self, output: &mut dyn Write) -> Result<Written> {
        if let Some(nimber) = self.nimber {
            return self.write_whether(nimber, output);
        }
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
            (Some(Form::Nimbers), None) => return self.write_nimber(output),
            (Some(Form::Values), None) => return self.write_values(output),
            (form, None)
                if form.map_or(self.analysis.rounds.is_some(), |it| it == Form::Rounds) =>
            {
                return rounds::write(self.analysis, self.is_outcome_only, output);
            }
            (form, None) => form,
        };
        self.analysis.refuse_endless()?;
        if let Some(citation) =
            theorem::choose(game.heaps(&game.start()), form, &self.analysis.limits)?
        {
            return citation.write(game.name(), citation.claim(), output);
        }
        let claim = self.claim()?;
        let obligations = claim.obligations();
        let spares_nimber = form.is_none()
            && self.is_outcome_only
            && game.impartial()
            && has_cheap_question(game, &game.start());
        // The first strategy takes the first winning move in the game's order. To find that, even
        // for a tree that is then dropped, can cost as much as the nimber.
        let (first, watchdog) = (Mover::starting(obligations[0].0), &self.analysis.limits.watchdog);
        let skips_tree = spares_nimber && tree::all_look_large(game, first, watchdog)?;
        if matches!(form, None | Some(Form::Tree)) && !skips_tree {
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
        if spares_nimber {
            return self.write_facts(Claim::about_nimber(0, claim == Claim::Loss), output);
        }
        if form.is_none() && game.impartial() {
            return self.write_nimber(output);
        }
        if obligations.iter().any(|&(_, least)| least == LOWEST) {
            let cause = "a score of ±2^62 is past the limit of the graph form";
            return Err(Error::new(ErrorKind::Limit, cause)
                .with_help("use the tree form, or prove only the outcome"));
        }
        let plan =
            |&(owner, least): &_| graph::Plan::new(self.analysis, &game.start(), owner, least);
        let plans = obligations.iter().map(plan).collect::<Result<Vec<_>>>()?;
        let has_points = game.declares_points() || plans.iter().any(|plan| plan.has_points);
        let header = Header::new(game.name(), claim, Form::Graph, has_points);
        write(game, header, output, &plans, |plan, writer| plan.write(has_points, watchdog, writer))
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

    fn write_nimber(&self, output: &mut dyn Write) -> Result<Written> {
        let nimbers = self.analysis.nimbers().map_err(|_| {
            let cause = "only a normal-play impartial game has a proof in the nimbers form";
            Error::new(ErrorKind::Input, cause).with_help("use the tree or the graph form")
        })?;
        self.write_facts(Claim::Nimber(nimbers.nimber(&self.analysis.game.start())?), output)
    }

    fn write_values(&self, output: &mut dyn Write) -> Result<Written> {
        let game = self.analysis.game;
        if game.impartial() {
            let cause = "the values form is for partizan games, and this game's value is a nimber";
            return Err(Error::new(ErrorKind::Input, cause).with_help("use the nimbers form"));
        }
        let (search, turn) = self.analysis.partizan(&game.start())?;
        let is_won = search.value(&turn)?.class().is_won_by_starting(turn.mover);
        let header = Header::new(
            game.name(),
            if is_won { Claim::Win } else { Claim::Loss },
            Form::Values,
            false,
        );
        let mut writer = Writer::new(output, &header, MAX_RECORDS);
        search.prove(&turn, &mut writer)?;
        check_fault(game)?;
        Ok((header, writer.finish()?))
    }

    fn write_whether(&self, nimber: u64, output: &mut dyn Write) -> Result<Written> {
        if self.choice.is_some() || matches!(self.form, Some(Form::Tree | Form::Graph)) {
            let cause = "a tree or a graph holds a strategy, which proves no claim about a nimber";
            return Err(Error::new(ErrorKind::Input, cause).with_help("use the nimbers form"));
        }
        if let Some(form @ (Form::Values | Form::Rounds)) = self.form {
            let cause = format!("the {form} form proves no claim about a nimber");
            return Err(Error::new(ErrorKind::Input, cause).with_help("use the nimbers form"));
        }
        let Analysis { game, limits, .. } = self.analysis;
        let (nimbers, start) = (self.analysis.nimbers()?, game.start());
        let citation = theorem::choose(game.heaps(&start), self.form, limits)?;
        if let Some(citation) = citation.filter(|it| nimber == 0 || it.claim() == Claim::Loss) {
            let has = nimber == 0 && citation.claim() == Claim::Loss;
            return citation.write(game.name(), Claim::about_nimber(nimber, has), output);
        }
        if self.form == Some(Form::Theorem) {
            let cause = "the theorem shows only that this game's nimber is not 0";
            return Err(Error::new(ErrorKind::Input, cause).with_help("use the nimbers form"));
        }
        self.write_facts(Claim::about_nimber(nimber, nimbers.has(&start, nimber)?), output)
    }

    /// Writes the `nimbers` form of a claim that the search has found to be true.
    fn write_facts(&self, claim: Claim, output: &mut dyn Write) -> Result<Written> {
        let (game, nimbers) = (self.analysis.game, self.analysis.nimbers()?);
        let header = Header::new(game.name(), claim, Form::Nimbers, false);
        let header = header.with_parts(game.parts_revision());
        let mut facts = Facts::new(Writer::new(output, &header, MAX_RECORDS));
        let refuted = if let Claim::NotNimber(nimber) = claim { Some(nimber) } else { None };
        nimbers.prove(&game.start(), refuted, &mut facts)?;
        Ok((header, facts.finish()?))
    }

    fn strategy(&self, claim: Claim, owner: Player, least: Score) -> Result<Strategy<'a, G>> {
        let strategies = self.analysis.strategies_getting(owner, (least > LOWEST).then_some(least));
        let is_numbered = (owner == Player::Second) == (claim.outcome() == Some(Outcome::Loss));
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
) -> Result<Written> {
    let header = Header::new(game.name(), claim, Form::Tree, tree::have_points(game, strategies)?);
    write(game, header, output, strategies, tree::write)
}

/// Writes the header, and a list for each of `lists`.
fn write<G: Game, X>(
    game: &G,
    header: Header,
    output: &mut dyn Write,
    lists: &[X],
    write_list: impl Fn(&X, &mut Writer<'_>) -> Result<()>,
) -> Result<Written> {
    let mut writer = Writer::new(output, &header, MAX_RECORDS);
    for (i, list) in lists.iter().enumerate() {
        if i > 0 {
            writer.second_list();
        }
        write_list(list, &mut writer)?;
    }
    check_fault(game)?;
    Ok((header, writer.finish()?))
}

impl<G: Game, O> std::fmt::Debug for Prover<'_, G, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Prover").field("form", &self.0.form).finish_non_exhaustive()
    }
}
