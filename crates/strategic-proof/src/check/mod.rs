//! The checker. It treats the file as hostile, and takes from the game only its rules and
//! the hooks that it then reports as trusted.

mod budget;
mod facts;
mod forms;
mod heaps;
mod labels;
mod nimbers;
mod observer;
mod rejection;
mod rounds;
mod routes;
mod strategy;
mod sums;
mod theorem;
mod trust;
mod unchecked;
mod values;

use budget::Budget;
pub use budget::DEFAULT_BUDGET;
use observer::Boxing;
pub use observer::Observer;
use rejection::Rejection;
pub use routes::follow;
use strategic_core::game::{
    AnyPosition, ByPosition, Erased, Position, Same, check_fault, rules_of,
};
use strategic_core::hidden::Phase;
use strategic_core::text::contrasted;
use strategic_core::{Cancel, Error, ErrorKind, Game, Outcome, Result, Score};
use strategic_values::Value;
pub use trust::Trust;
use trust::Trusted;
pub use unchecked::{
    read_unchecked, read_unchecked_facts, read_unchecked_rounds, read_unchecked_theorem,
    read_unchecked_values,
};

use crate::Proof;
use crate::format::{Claim, Form, Header, Leg, Reader};

/// What a valid proof has established. `O` is the same as in its [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified<O = Outcome> {
    outcome: O,
    value: Option<Score>,
    nimber: Option<u64>,
    not_nimber: Option<u64>,
    canonical_form: Option<Value>,
    sure_win: Option<bool>,
    rounds: Option<u32>,
    form: Form,
    records: u64,
    trusted: Vec<Trust>,
}

impl<O: Copy> Verified<O> {
    /// The outcome for the first player.
    pub fn outcome(&self) -> O {
        self.outcome
    }

    /// The first player's exact score, if the proof settles it: one of a draw or of a score does,
    /// and so does any that says who wins an impartial game.
    pub fn value(&self) -> Option<Score> {
        self.value
    }

    /// The game's nimber, if the proof settles it: a claim of `Nimber` does, and a loss in an
    /// impartial game proves nimber 0.
    pub fn nimber(&self) -> Option<u64> {
        self.nimber
    }

    /// The nimber that the game does not have, if that is the proof's claim.
    pub fn not_nimber(&self) -> Option<u64> {
        self.not_nimber
    }

    /// The value of the partizan game, if the proof is in the `values` form.
    pub fn canonical_form(&self) -> Option<&Value> {
        self.canonical_form.as_ref()
    }

    /// Whether some strategy is sure to win, if the game is a puzzle of hidden information.
    pub fn sure_win(&self) -> Option<bool> {
        self.sure_win
    }

    /// The fewest rounds that are sure to win a puzzle, if the proof has both bounds.
    pub fn rounds(&self) -> Option<u32> {
        self.rounds
    }

    /// The proof's form.
    pub fn form(&self) -> Form {
        self.form
    }

    /// How many records were checked.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// What the result rests on.
    pub fn trusted(&self) -> &[Trust] {
        &self.trusted
    }
}

impl<O> Verified<O> {
    /// The same result, with the records and the trust of a lemma.
    pub(crate) fn resting_on<L>(mut self, lemma: Verified<L>) -> Self {
        self.records += lemma.records;
        self.trusted.extend(lemma.trusted);
        self.trusted.sort_unstable();
        self.trusted.dedup();
        self
    }
}

/// Where a file's lists start, and the position and the claim of each lemma that it cites.
struct Premises<P> {
    start: P,
    lemmas: Vec<(P, Claim)>,
}

impl Premises<AnyPosition> {
    fn unboxed<P: Position>(&self) -> Premises<P> {
        let lemmas =
            self.lemmas.iter().map(|(at, claim)| (at.get::<P>().clone(), *claim)).collect();
        Premises { start: self.start.get::<P>().clone(), lemmas }
    }
}

/// What a proof must be about, and what bounds its check.
pub struct Terms {
    /// The game that the header must name.
    pub name: String,
    /// The bound on the moves and the records.
    pub budget: u64,
    /// Ends the check with an error, for a caller that limits the time or the memory.
    pub cancel: Cancel,
    /// Whether the file's lemmas are taken as true, since the caller goes on to check them.
    pub assumes_lemmas: bool,
}

impl Terms {
    /// Those of `game`, with the default budget.
    pub fn of(game: &impl Game) -> Self {
        Self {
            name: game.name(),
            budget: DEFAULT_BUDGET,
            cancel: Cancel::new(),
            assumes_lemmas: false,
        }
    }
}

/// Checks that `proof` proves its claim about `game`.
pub fn check<G: Game, O: Copy>(
    game: &G,
    proof: &Proof<O>,
    terms: &Terms,
    observer: &mut dyn Observer<G::Position>,
) -> Result<Verified<O>> {
    judge(game, &game.start(), proof, terms, |given, claim, reader, budget| match claim.nimber() {
        _ if proof.form() == Form::Theorem => {
            theorem::check(game.heaps(&given.start), claim, reader, budget)
        }
        Some(claim) => {
            nimbers::check(&*rules_of(game, Same), given, claim, reader, budget, observer)
        }
        None => strategies(game, given, claim, reader, budget, observer),
    })
}

/// [`check`] for a parsed game that is played from `start`, which may be a later position. The
/// `nimbers` form is checked on the positions that its searches use, which is faster.
#[inline] // So that only a program that uses parsed games compiles it.
pub fn check_erased<O: Copy>(
    game: &Erased,
    start: &AnyPosition,
    proof: &Proof<O>,
    terms: &Terms,
    observer: Option<&mut dyn Observer<AnyPosition>>,
) -> Result<Verified<O>> {
    judge(game, start, proof, terms, |given, claim, reader, budget| {
        if proof.form() == Form::Theorem {
            return theorem::check(game.heaps(&given.start), claim, reader, budget);
        }
        let observer = &mut Boxing(observer);
        let Some(claim) = claim.nimber() else {
            return strategies(game, given, claim, reader, budget, observer);
        };
        match game.rules() {
            ByPosition::Words1(rules) => {
                nimbers::check(&**rules, &given.unboxed(), claim, reader, budget, observer)
            }
            ByPosition::Words2(rules) => {
                nimbers::check(&**rules, &given.unboxed(), claim, reader, budget, observer)
            }
            ByPosition::Boxed(rules) => {
                nimbers::check(&**rules, given, claim, reader, budget, observer)
            }
            ByPosition::Words4(rules) => {
                nimbers::check(&**rules, &given.unboxed(), claim, reader, budget, observer)
            }
            _ => Err(Rejection::NotImpartial.at(reader.game_place())),
        }
    })
}

fn strategies<G: Game>(
    game: &G,
    given: &Premises<G::Position>,
    claim: Claim,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
    observer: &mut dyn Observer<G::Position>,
) -> Result<Trusted> {
    if claim.sure_win().is_some() {
        let (trusted, tree) = rounds::check(game.hidden(&given.start), claim, reader, budget)?;
        tree.into_iter().for_each(|tree| observer.decided(tree));
        return Ok(trusted);
    }
    for (i, (owner, least)) in claim.obligations().into_iter().enumerate() {
        if i > 0 && !reader.enter_second_list()? {
            return Err(Rejection::NoSecondStrategy.at(reader.place()));
        }
        strategy::check(game, given, owner, least, reader, budget, observer)?;
    }
    Ok(Trusted::MOVES)
}

/// Checks all that is around the lists. It lets `check_lists` check those, but for the `values` form, whose
/// check is the same for every type of game.
fn judge<G: Game, O: Copy>(
    game: &G,
    start: &G::Position,
    proof: &Proof<O>,
    Terms { name, budget, cancel, assumes_lemmas }: &Terms,
    check_lists: impl FnOnce(
        &Premises<G::Position>,
        Claim,
        &mut Reader<'_>,
        &mut Budget,
    ) -> Result<Trusted>,
) -> Result<Verified<O>> {
    let verdict = |Header { game: proved, parts, about, claim, lemmas, form, .. },
                   mut reader: Reader<'_>| {
        if proved != *name {
            let [proved, given] = contrasted(&proved, name);
            return Err(Rejection::OtherGame { proved, given }.at(reader.game_place()));
        }
        if game.declares_points() && !reader.allows_points() {
            return Err(Rejection::NeedsPoints.at(reader.game_place()));
        }
        if claim.nimber().is_some() && !game.impartial() {
            return Err(Rejection::NotImpartial.at(reader.game_place()));
        }
        if parts > game.parts_revision() {
            let latest = game.parts_revision();
            let cause = format!(
                "the proof uses revision {parts} of the game's parts, and the latest here is {latest}"
            );
            let error = Error::new(ErrorKind::Input, cause).with_help("upgrade strategic");
            return Err(error.at(reader.game_place()));
        }
        if !(lemmas.is_empty() || *assumes_lemmas) {
            return Err(Error::new(
                ErrorKind::Input,
                "this proof rests on lemmas, which this check would not read",
            ));
        }
        let mut budget = Budget::new(*budget, cancel.clone());
        let mut follow = |route: &[Leg]| {
            let reached = routes::within(game, start.clone(), route, parts, &mut budget);
            reached.map_err(|error| {
                error.reworded(|cause| format!("in a route of the header, {cause}"))
            })
        };
        let lemmas = lemmas
            .iter()
            .map(|lemma| Ok((follow(&lemma.route)?, lemma.claim)))
            .collect::<Result<_>>()?;
        let given = Premises { start: follow(&about.unwrap_or_default())?, lemmas };
        let (trusted, canonical_form) = match form {
            Form::Values => values::check(game.partizan(start), claim, &mut reader, &mut budget)
                .map(|(trusted, value)| (trusted.to_vec(), Some(value)))?,
            _ => (check_lists(&given, claim, &mut reader, &mut budget)?.to_vec(), None),
        };
        reader.finish()?;
        let (outcome, value) = (proof.claim(), claim.value(game.impartial()));
        let is_zero = claim.outcome() == Some(Outcome::Loss) && game.impartial();
        let nimber = proof.claimed_nimber().or(is_zero.then_some(0));
        let (not_nimber, records) = (proof.claimed_not_nimber(), budget.records());
        let is_puzzle = game.hidden(start).is_some_and(|it| it.phase == Phase::Acting);
        let sure_win = claim.outcome().filter(|_| is_puzzle).map(|it| it == Outcome::Win);
        let rounds = claim.rounds();
        Ok(Verified {
            outcome,
            value,
            nimber,
            not_nimber,
            canonical_form,
            sure_win,
            rounds,
            form,
            records,
            trusted,
        })
    };
    proof.with_reader(|header, reader| {
        let verdict = verdict(header, reader);
        // Rules that failed may have said anything, for the proof or against it.
        check_fault(game)?;
        verdict
    })
}
