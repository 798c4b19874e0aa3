#![doc = include_str!("front_page.md")]

pub use strategic_core::tree::{History, choose, fail, guard, log, pure, recursive, respond};
pub use strategic_core::{Cancel, Count, Error, ErrorKind, Place, Result};
pub use strategic_core::{Game, Outcome, Player, Score, Strategic};
pub use strategic_engine::{AnyGame, AnyMove, AnyPosition, Progress, Solver, SolverBuilder};
pub use strategic_engine::{Verifier, verify};
pub use strategic_proof::check::{Trust, Verified};
pub use strategic_proof::format::Form;
pub use strategic_proof::{AnyProof, Proof};
pub use strategic_solve::prove::{Proved, Prover};
pub use strategic_solve::{Checked, Goal, Laws, Periodicity, Solution, Step, Strategies, Strategy};

/// What the folds of a [`Strategic`] return, and the handle that [`recursive`] passes.
pub mod tree {
    pub use strategic_core::tree::{Play, Recur, Strategies, Strategy};
}

/// Simple games `<A,B>` with their strategies as function tables, their product, and its
/// isomorphisms.
pub mod simple {
    pub use strategic_core::simple::{
        Isomorphism, Simple, Table, associativity, left_unit, play_out, right_unit,
    };
}

/// The games that [`Game::plus`], [`Game::then`], [`Game::misere`] and [`Game::after`] make.
pub mod compound {
    pub use strategic_core::game::{
        After, Either, Misere, Numbered, Sequence, SequencePosition, Sum, SumPosition,
    };
}

/// Partizan games, in which Left and Right have different moves, and their values.
/// [`Solver::canonical_form`] finds a game's [`Value`](partizan::Value), and [`Form::Values`] proves it.
pub mod partizan {
    pub use strategic_core::partizan::{Alternating, AnyPartizan, PartizanGame, Side, Sign};
    pub use strategic_values::{Dyadic, OutcomeClass, Thermograph, Value};
}

/// Puzzles of hidden information, in which one player acts without seeing the state.
/// [`Solver::fewest_rounds`] solves a [`Puzzle`](hidden::Puzzle), and [`Form::Rounds`] proves both bounds.
pub mod hidden {
    pub use strategic_core::hidden::{
        DecisionTree, HiddenGame, Known, Next, Puzzle, PuzzleMove, PuzzlePosition,
    };
    pub use strategic_solve::SureWin;
}

/// Minimax as it is taught, plain and with a memory that is threaded through as a value. For speed,
/// use a [`Solver`].
pub mod minimax {
    pub use strategic_solve::minimax::{
        Best, Forgetful, Hashed, Memory, Persistent, Stats, argmax, argmax_mem, minimax,
        minimax_by_move, minimax_by_position, move_value,
    };
}

/// Players, each a function from a position to a move, and a [`Match`](players::Match) between any
/// two. [`Solver::player`] gives the perfect one.
pub mod players {
    pub use strategic_solve::players::{Choice, Contestant, Ending, Human, Match, Perfect, Random};
}

/// Puzzles of the kind "I know that he knows": [`Worlds`](knowledge::Worlds) of your own type,
/// facts about them, and agents who learn from announcements and from each other's votes.
pub mod knowledge {
    pub use strategic_knowledge::{
        Agent, Fact, Knowledge, Model, Question, Questions, Rounds, Worlds, about, common, implies,
        is_true,
    };

    /// Puzzles in SMCDEL's format, answered on binary decision diagrams. It needs the feature `bdd`.
    #[cfg(feature = "bdd")]
    pub mod smcdel {
        pub use strategic_knowledge::smcdel::{Answer, Puzzle};
    }
}

/// The types that the optional methods of [`Game`] speak in.
pub mod hooks {
    pub use strategic_core::{Heap, HeapRules, Heaps, Key};
}

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/first-program.md")]
#[doc = include_str!("../../../docs/model.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/heaps.md")]
#[doc = include_str!("../../../docs/partizan.md")]
#[doc = include_str!("../../../docs/hidden.md")]
#[doc = include_str!("../../../docs/minimax.md")]
#[doc = include_str!("../../../docs/playing.md")]
#[doc = include_str!("../../../docs/knowledge.md")]
#[cfg_attr(feature = "bdd", doc = include_str!("../../../docs/smcdel.md"))]
#[doc = include_str!("../../../docs/your-own-game.md")]
#[doc = include_str!("../../../docs/game-files.md")]
#[doc = include_str!("../../../docs/long-runs.md")]
struct Manual;
