//! What a verified proof rests on.

use std::fmt;

/// Something that a verified proof rests on, besides the checker itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trust {
    /// The game's moves and scores: its rules. Every proof rests on these.
    Moves,
    /// The game's `parts`: that their nimbers XOR to the position's.
    Parts,
    /// The game's `canonical`: that positions with equal keys are the same game. Of a puzzle, its `distinct`.
    Symmetry,
    /// The game's `heaps`: that a position is played as those heaps are.
    Heaps,
    /// Bouton's theorem: the nimber of a Nim heap is its size. It also says who wins misère Nim.
    Bouton,
    /// The theorem of Guy and Smith, or its like for subtraction games: nimbers of heaps that
    /// repeat for long enough repeat for ever.
    GuySmith,
    /// Wythoff's theorem: the mover loses his game just at the pairs ⌊kφ⌋ and ⌊kφ⌋ + k.
    Wythoff,
    /// That the outcomes of single heaps of a subtraction game in misère play repeat for ever, once
    /// as many in a row have repeated as the largest move takes.
    MiserePeriod,
    /// A puzzle's `capacity`: that no larger set can be won in so many rounds.
    Capacity,
    /// A puzzle's `is_monotone`: that it never hurts to know more.
    Monotone,
    /// The counting bound: where states never move, each round parts a set among so many observations at most.
    Counting,
    /// That a strategy for a set wins its subsets too, where each subset keeps every action and `done`.
    Subsets,
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moves => "moves",
            Self::Parts => "parts",
            Self::Symmetry => "symmetry",
            Self::Heaps => "heaps",
            Self::Bouton => "bouton",
            Self::GuySmith => "guy-smith",
            Self::Wythoff => "wythoff",
            Self::MiserePeriod => "misere-period",
            Self::Capacity => "capacity",
            Self::Monotone => "monotone",
            Self::Counting => "counting",
            Self::Subsets => "subsets",
        })
    }
}

/// A set of [`Trust`]s.
#[derive(Clone, Copy)]
pub(super) struct Trusted(u16);

impl Trusted {
    pub(super) const MOVES: Self = Self(1 << Trust::Moves as u8);

    #[inline]
    pub(super) fn with(self, trust: Trust) -> Self {
        Self(self.0 | 1 << trust as u8)
    }

    #[inline]
    pub(super) fn has(self, trust: Trust) -> bool {
        self.0 >> trust as u8 & 1 == 1
    }

    pub(super) fn to_vec(self) -> Vec<Trust> {
        use Trust::{Bouton, GuySmith, Heaps, MiserePeriod, Moves, Parts, Symmetry, Wythoff};
        let all = [Moves, Parts, Symmetry, Heaps, Bouton, GuySmith, Wythoff, MiserePeriod];
        let of_puzzles = [Trust::Capacity, Trust::Monotone, Trust::Counting, Trust::Subsets];
        all.into_iter().chain(of_puzzles).filter(|&trust| self.has(trust)).collect()
    }
}
