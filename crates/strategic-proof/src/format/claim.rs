//! What a proof claims, and the strategies that it owes for that.

use std::fmt;

use serde::{Deserialize, Deserializer, de};
use strategic_core::{Outcome, Player, Score};

/// What a proof claims for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Claim {
    /// The first player has a winning strategy.
    Win,
    /// The second player has one.
    Loss,
    /// Each has a strategy that does not lose.
    Draw,
    /// The first player has a strategy that gets at least this, and the second one that concedes
    /// no more. It is never 0, which is spelled `Draw`.
    Score(#[serde(deserialize_with = "score")] Score),
    /// The game is impartial and has this nimber.
    Nimber(u64),
    /// The game is impartial and has another nimber than this.
    NotNimber(u64),
    /// The first player has a strategy that gets at least this. Only a lemma claims that.
    AtLeast(#[serde(deserialize_with = "bound")] Score),
    /// The second player has one that concedes no more than this. Only a lemma claims that.
    AtMost(#[serde(deserialize_with = "bound")] Score),
    /// The game is a puzzle, and so many rounds are the fewest that are sure to win it.
    Rounds(u32),
    /// The game is a puzzle, and some strategy is sure to win it.
    SureWin,
    /// The game is a puzzle, and no strategy is.
    NoSureWin,
}

/// What a proof says of who wins: an `Outcome`, or an `Option<Outcome>` if it need not say.
pub trait Claimed: Copy {
    /// `None` if this type cannot hold what the claim says.
    #[doc(hidden)]
    fn of(claim: Claim) -> Option<Self>;
}

impl Claimed for Outcome {
    fn of(claim: Claim) -> Option<Self> {
        claim.outcome()
    }
}

impl Claimed for Option<Outcome> {
    fn of(claim: Claim) -> Option<Self> {
        Some(claim.outcome())
    }
}

impl Claim {
    /// The claim of that outcome.
    pub fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Win,
            Outcome::Loss => Self::Loss,
            _ => Self::Draw,
        }
    }

    /// The claim of just that value.
    pub fn exactly(value: Score) -> Self {
        if value == Score::DRAW { Self::Draw } else { Self::Score(value) }
    }

    /// The claim that the game has this nimber, or has not.
    pub fn about_nimber(nimber: u64, has: bool) -> Self {
        if has { Self::Nimber(nimber) } else { Self::NotNimber(nimber) }
    }

    /// The nimber that it is about, and whether the game is said to have it.
    pub fn nimber(self) -> Option<(u64, bool)> {
        match self {
            Self::Nimber(nimber) => Some((nimber, true)),
            Self::NotNimber(nimber) => Some((nimber, false)),
            _ => None,
        }
    }

    /// Whether a puzzle is said to have a sure win, if that is what it is about.
    pub fn sure_win(self) -> Option<bool> {
        matches!(self, Self::Rounds(_) | Self::SureWin | Self::NoSureWin)
            .then_some(self != Self::NoSureWin)
    }

    /// The fewest rounds that it claims.
    pub fn rounds(self) -> Option<u32> {
        if let Self::Rounds(rounds) = self { Some(rounds) } else { None }
    }

    /// Whether it is `AtLeast` or `AtMost`.
    pub(super) fn is_bound(self) -> bool {
        matches!(self, Self::AtLeast(_) | Self::AtMost(_))
    }

    /// The outcome that follows from it, if one does.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Win | Self::Nimber(1..) | Self::NotNimber(0) => Some(Outcome::Win),
            Self::Loss | Self::Nimber(0) => Some(Outcome::Loss),
            Self::Rounds(_) | Self::SureWin => Some(Outcome::Win),
            Self::Draw | Self::NoSureWin => Some(Outcome::Draw),
            Self::Score(value) => Some(value.outcome()),
            Self::NotNimber(1..) | Self::AtLeast(_) | Self::AtMost(_) => None,
        }
    }

    /// The value that follows from it. Who wins settles that only in an impartial game, where
    /// every end is a plain loss.
    pub fn value(self, is_impartial: bool) -> Option<Score> {
        match self {
            Self::Rounds(_) | Self::SureWin | Self::NoSureWin => None,
            Self::Draw => Some(Score::DRAW),
            Self::Score(value) => Some(value),
            Self::Win | Self::Nimber(1..) | Self::NotNimber(0) => {
                is_impartial.then_some(Score::WIN)
            }
            Self::Loss | Self::Nimber(0) => is_impartial.then_some(Score::LOSS),
            Self::NotNimber(1..) | Self::AtLeast(_) | Self::AtMost(_) => None,
        }
    }

    /// The strategies that prove it, in the file's order: whose each is, and the least that it
    /// must get. A claim about a nimber or a puzzle has a form of its own, and needs none.
    pub fn obligations(self) -> Vec<(Player, Score)> {
        match self {
            Self::Win => vec![(Player::First, Score::WIN)],
            Self::Loss => vec![(Player::Second, Score::WIN)],
            Self::Draw => vec![(Player::First, Score::DRAW), (Player::Second, Score::DRAW)],
            Self::Score(value) => vec![(Player::First, value), (Player::Second, -value)],
            Self::AtLeast(value) => vec![(Player::First, value)],
            Self::AtMost(value) => vec![(Player::Second, -value)],
            _ => Vec::new(),
        }
    }
}

/// As a file spells it.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(value) => write!(f, "Score({value})"),
            Self::AtLeast(value) => write!(f, "AtLeast({value})"),
            Self::AtMost(value) => write!(f, "AtMost({value})"),
            _ => write!(f, "{self:?}"),
        }
    }
}

fn score<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
    match bound(deserializer)? {
        Score::DRAW => Err(de::Error::custom("a score of 0 is spelled `Draw`")),
        score => Ok(score),
    }
}

fn bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
    match i64::deserialize(deserializer)? {
        points if points.unsigned_abs() > 1 << 62 => {
            Err(de::Error::custom("a score must lie within ±2^62"))
        }
        points => Ok(Score::new(points)),
    }
}
