//! The options of a session's questions.

use crate::{Count, Form, Goal, Player};

/// Which strategies to list.
pub struct Selection {
    /// Whose they are.
    pub player: Player,
    /// What they must achieve.
    pub goal: Goal,
    /// The index of the first to list. It is an error if there is no such strategy.
    pub first: Option<Count>,
    /// If this is given, they are drawn uniformly at random instead.
    pub seed: Option<u64>,
    /// The most to list.
    pub limit: usize,
}

/// Which proof to write. Each field is the [`Prover`](crate::Prover)'s method of the same name.
#[derive(Default)]
#[allow(missing_docs)]
pub struct ProofOptions {
    pub form: Option<Form>,
    pub nth: Option<Count>,
    pub outcome_only: bool,
    pub smallest: bool,
    pub whether_nimber: Option<u64>,
}

impl ProofOptions {
    /// Each form, with the name that a user gives it.
    pub const FORMS: &'static [(&'static str, Form)] = &[
        ("tree", Form::Tree),
        ("graph", Form::Graph),
        ("nimbers", Form::Nimbers),
        ("theorem", Form::Theorem),
        ("values", Form::Values),
        ("rounds", Form::Rounds),
    ];
}
