//! What a proof says before its records.

use std::fmt;

use super::{Citation, Claim, Route};

/// The latest version of the format.
pub const VERSION: u64 = 2;

/// The field that holds the second list of a proof with two.
pub(super) const SECOND_LIST: &str = "second";

/// How a proof is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Every play of a strategy in full: for reading, and for diffs.
    Tree,
    /// A strategy with each position written once for each player: for larger games.
    Graph,
    /// Facts about the nimbers of parts of positions: for impartial games far beyond any tree.
    Nimbers,
    /// The name of a theorem that says who wins: for heaps of any size, in the games that have one.
    Theorem,
    /// The values of parts of positions: for the canonical form of a partizan game.
    Values,
    /// A decision tree and an adversary: for the fewest rounds that win a puzzle of hidden information.
    Rounds,
}

impl Form {
    pub(super) const ALL: [Self; 6] =
        [Self::Tree, Self::Graph, Self::Nimbers, Self::Theorem, Self::Values, Self::Rounds];

    /// The name of the form, and of the field that holds its records.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Graph => "graph",
            Self::Nimbers => "nimbers",
            Self::Theorem => "theorem",
            Self::Values => "values",
            Self::Rounds => "rounds",
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All that comes before the first record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of the format. A proof is written in the earliest that can hold it.
    pub version: u64,
    /// The game's name.
    pub game: String,
    /// The revision of the game's parts that the `nimbers` form counts by.
    pub parts: u32,
    /// In a lemma, the position that takes the place of the start.
    pub about: Option<Route>,
    /// What is claimed.
    pub claim: Claim,
    /// What other files prove.
    pub lemmas: Vec<Citation>,
    /// How it is proved.
    pub form: Form,
}

impl Header {
    /// The first version in which moves may have points, and nodes bounds.
    pub const WITH_POINTS: u64 = 2;

    /// The header of a proof about a game with points, or without.
    pub fn new(game: String, claim: Claim, form: Form, has_points: bool) -> Self {
        let is_new = matches!(claim, Claim::NotNimber(_))
            || matches!(form, Form::Theorem | Form::Values | Form::Rounds);
        Self {
            version: if has_points || is_new { 2 } else { 1 },
            game,
            parts: 1,
            about: None,
            claim,
            lemmas: Vec::new(),
            form,
        }
    }

    /// The same header for a proof that uses this revision of the game's parts.
    pub fn with_parts(self, parts: u32) -> Self {
        Self { version: if parts > 1 { 2 } else { self.version }, parts, ..self }
    }

    /// Why its fields do not go together, if they do not.
    pub(super) fn conflict(&self) -> Option<&'static str> {
        let cited = self.lemmas.iter().map(|lemma| lemma.claim);
        let mut of_lemmas = cited.chain(self.about.is_some().then_some(self.claim));
        let mut digests = hashbrown::HashSet::new();
        let suits_form = |claim: Claim| match self.form {
            Form::Nimbers => claim.nimber().is_some(),
            form => form == Form::Graph && claim.is_bound(),
        };
        match (self.version, self.claim, self.form) {
            (1, _, _) if of_lemmas.next().is_some() => Some("a proof of version 1 has no lemmas"),
            _ if !self.lemmas.iter().all(|it| digests.insert(it.digest)) => {
                Some("a lemma is cited twice")
            }
            _ if !of_lemmas.all(suits_form) => Some(
                "a lemma claims `Nimber` or `NotNimber` in the `nimbers` form, or `AtLeast` or `AtMost` in a `graph`",
            ),
            (_, claim, _) if claim.is_bound() && self.about.is_none() => {
                Some("only a lemma claims `AtLeast` or `AtMost`")
            }
            (1, Claim::NotNimber(_), _) => Some("a proof of version 1 has no claim `NotNimber`"),
            (1, _, Form::Theorem) => Some("a proof of version 1 has no `theorem`"),
            (1, _, Form::Values) => Some("a proof of version 1 has no `values`"),
            (1, _, Form::Rounds) => Some("a proof of version 1 has no `rounds`"),
            (_, claim, form) if claim.sure_win().is_some() != (form == Form::Rounds) => Some(
                "the claims `Rounds`, `SureWin` and `NoSureWin` go with a list `rounds`, and no other claim does",
            ),
            _ if self.parts == 0 => Some("there is no revision 0 of `parts`"),
            (1, _, _) if self.parts > 1 => {
                Some("a proof of version 1 has only revision 1 of `parts`")
            }
            (_, _, form) if self.parts > 1 && form != Form::Nimbers => {
                Some("`parts` goes with a list `nimbers`")
            }
            (_, _, Form::Theorem) | (_, Claim::Win | Claim::Loss, Form::Values) => None,
            (_, _, Form::Values) => Some("a list `values` goes with the claim `Win` or `Loss`"),
            (_, claim, form) => (claim.nimber().is_some() != (form == Form::Nimbers)).then_some(
                "a claim about a nimber goes with a list `nimbers`, and no other claim does",
            ),
        }
    }
}
