//! Every reason to reject a well-formed proof. Each has a bad proof among the tests.

use strategic_core::partizan::Side;
use strategic_core::{Error, ErrorKind, Outcome, Place, Score};

use crate::format::{Claim, Mover, Theorem};

#[derive(Debug, thiserror::Error)]
pub(super) enum Rejection {
    #[error("the proof is about `{proved}`, not `{given}`")]
    OtherGame { proved: String, given: String },
    #[error("the claim needs a strategy for each player, and the second player's is missing")]
    NoSecondStrategy,
    #[error("a record of depth {found} stands where the depth must be from 1 to {deepest}")]
    Depth { found: usize, deepest: usize },
    #[error("it is {0}'s turn, but the record has the other player move")]
    OutOfTurn(Mover),
    #[error("`{0}` is not a legal move")]
    IllegalMove(String),
    #[error("`{0}` is a second move for S at one position, or the reply before it is missing")]
    SecondMove(String),
    #[error("the reply `{0}` is listed twice")]
    RepeatedReply(String),
    #[error("the game is not over, but S is given no move")]
    MissingMove,
    #[error("P's reply `{0}` is not answered")]
    MissingReply(String),
    #[error("the game ends with a score of {score} for S, who needs at least {least}")]
    BadEnd { score: Score, least: i128 },
    #[error("the game has points, which a proof of version 1 does not count")]
    NeedsPoints,
    #[error("node {node} gets S at least {bound} from there on, but S needs {least}")]
    LowBound { node: u64, bound: i128, least: i128 },
    #[error("this move has points and is on a cycle, so the game has no value")]
    PointsOnCycle,
    #[error("the position is written as `{written}`, but the move reaches `{reached}`")]
    WrongPosition { written: String, reached: String },
    #[error("a position is written, but the game gives its positions no text")]
    NoPositionText,
    #[error("node {0} is numbered twice")]
    RepeatedNode(u64),
    #[error("no earlier record is node {0}")]
    UnknownNode(u64),
    #[error("node {0} is another position, or the other player's turn")]
    OtherNode(u64),
    #[error(
        "play returns to node {node} and so can go on for ever, which scores 0 for S, who needs \
         at least {least}"
    )]
    Cycle { node: u64, least: i128 },
    #[error("a move follows a `See` or a `Lemma`, whose moves are elsewhere")]
    MoveAfterSee,
    #[error("there is no lemma {0}: they are numbered from 0")]
    UnknownLemma(usize),
    #[error("lemma {0} is about another position, or bounds the other player's score")]
    OtherLemma(usize),
    #[error("lemma {lemma} gets S at least {bound} from there on, but S needs {least}")]
    WeakLemma { lemma: usize, bound: i128, least: i128 },
    #[error("the game is not impartial, so it has no nimber")]
    NotImpartial,
    #[error("a fact of depth 1 is about a part of the start, so its move must be \"\"")]
    MoveAtStart,
    #[error("there is no part {part}: the position has {parts}, numbered from 0")]
    NoSuchPart { part: usize, parts: usize },
    #[error("the witness `{label}` is not shown to lead to nimber {nimber}")]
    BadWitness { label: String, nimber: u64 },
    #[error(
        "the part is said to have nimber {nimber}, but `{label}` is not shown to lead to another"
    )]
    NotRuledOut { label: String, nimber: u64 },
    #[error("the part is said to have nimber {nimber}, but no move is shown to lead to {missing}")]
    NoMoveTo { missing: u64, nimber: u64 },
    #[error("the nimber of a part of the start is not shown")]
    StartUnknown,
    #[error("the claim is nimber {claim}, but the start is shown to have nimber {nimber}")]
    OtherNimber { claim: u64, nimber: u64 },
    #[error("the facts do not show that the start's nimber differs from {0}")]
    StartNotRuledOut(u64),
    #[error(
        "these are no rules: octal digits are below 8, and a subtraction set ascends from 1 up"
    )]
    BadRules,
    #[error("the values start at heap {first}, but heap {next} has none yet")]
    HeapsSkipped { first: u64, next: u64 },
    #[error("heap {size} is listed with nimber {listed}, but the mex of its options is {mex}")]
    WrongValue { size: u64, listed: u32, mex: u64 },
    #[error("a period must be at least 1")]
    NoPeriod,
    #[error("no theorem proves a period of Grundy's game")]
    NoTheorem,
    #[error("this period needs the values of the first {needed} heaps, and {listed} are listed")]
    TooFewValues { needed: u128, listed: usize },
    #[error("heaps {size} and {later} are a period apart, but their nimbers differ")]
    NotPeriodic { size: usize, later: usize },
    #[error("the theorem `{0}` is not about this game")]
    NoPremise(Theorem),
    #[error("heaps {size} and {later} are a period apart, but their outcomes differ")]
    OutcomesDiffer { size: usize, later: usize },
    #[error(
        "the theorem gives the first player a {outcome}, and `{claim}` does not follow from that"
    )]
    OtherOutcome { claim: Claim, outcome: Outcome },
    #[error("the game is not partizan, so it has no proof in the `values` form")]
    NotPartizan,
    #[error("forms are numbered in order, so this one must be {next} and not {found}")]
    FormOutOfOrder { found: u64, next: usize },
    #[error("no earlier record is form {0}")]
    UnknownForm(i64),
    #[error("no earlier record gives the sum of forms {0} and {1}")]
    UnknownSum(i64, i64),
    #[error("the sum of forms {0} and {1} does not equal form {2}")]
    WrongSum(i64, i64, i64),
    #[error("the step of an `Is` must be `Start` at depth 1, and a move at any other depth")]
    StepOutOfPlace,
    #[error("the value of a part that {side} leaves by `{label}` is not shown")]
    OptionUnknown { side: Side, label: String },
    #[error("the game of the part's options does not equal form {0}")]
    WrongForm(i64),
    #[error("the value of a part of the start is not shown")]
    StartWithoutValue,
    #[error("the start is shown to equal form {shown}, and form {claimed} does not equal that")]
    OtherValue { shown: i64, claimed: i64 },
    #[error("the value is not canonical: in form {form}, {side}'s option {option} is {flaw}")]
    NotCanonical { form: i64, side: Side, option: i64, flaw: &'static str },
    #[error("the list must have just one `Value`, as its last record")]
    ValueOutOfPlace,
    #[error("the value gives the first player a {outcome}, and the claim is `{claim}`")]
    OtherWinner { claim: Claim, outcome: Outcome },
    #[error(
        "the game is no puzzle with its player to act, so it has no proof in the `rounds` form"
    )]
    NotPuzzle,
    #[error("the claim needs an adversary as its second list, and that is missing")]
    NoAdversary,
    #[error("the claim is {claim} rounds, but the puzzle allows only {allowed}")]
    RoundsNotAllowed { claim: u32, allowed: u32 },
    #[error("a decision tree has only `Act` records, and an adversary only `Answer` and `Only`")]
    RecordOutOfPlace,
    #[error("only the first record has depth 1, and its observation must be \"\"")]
    SecondStart,
    #[error("`{0}` is not a legal action")]
    IllegalAction(String),
    #[error("no state that is possible here gives the observation `{0}`")]
    ImpossibleObservation(String),
    #[error("the puzzle is won already, so no action can be taken")]
    ActionAfterWin,
    #[error("`{0}` can lose")]
    LosingAction(String),
    #[error("the observation `{0}` is given two actions")]
    SecondAction(String),
    #[error("the observation `{0}` does not win, and is given no action")]
    MissingAction(String),
    #[error("the puzzle is not won at the start, and is given no action")]
    MissingFirstAction,
    #[error("the decision tree takes {taken} rounds, and may take only {allowed}")]
    SlowTree { taken: u32, allowed: u32 },
    #[error("the adversary has no round left to answer in")]
    NoRoundLeft,
    #[error("the adversary lets the player win by what is known")]
    AdversaryLoses,
    #[error("the adversary has no answer to `{0}`")]
    Unanswered(String),
    #[error(
        "`Only` must list, in ascending order, some but not all of the start's states that are possible here"
    )]
    NotSubset,
    #[error(
        "`Only` needs a puzzle in which every subset keeps the actions and `done`, and this is not known to be one"
    )]
    NotMonotone,
}

impl From<Rejection> for Error {
    fn from(reason: Rejection) -> Self {
        Self::new(ErrorKind::InvalidProof, reason.to_string())
    }
}

impl Rejection {
    pub(super) fn at(self, place: Place) -> Error {
        Error::from(self).at(place)
    }
}
