//! Heap rules that own their numbers, and have been checked to describe a game.

use strategic_core::{Error, ErrorKind, HeapRules, Result};

#[derive(Clone, Debug)]
pub(super) enum Rules {
    Octal(Box<[u8]>),
    Subtraction(Box<[u64]>),
    Grundy,
}

impl Rules {
    pub(super) fn new(rules: HeapRules<'_>) -> Result<Self> {
        let refuse = |cause, help| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        match rules {
            HeapRules::Octal(code @ [0 | 4, ..]) if code.iter().all(|&digit| digit < 8) => {
                Ok(Self::Octal(code.into()))
            }
            HeapRules::Octal(_) => refuse(
                "the heap rules are not an octal code",
                "start with 0 or 4, the digit before the point, and use no digit above 7",
            ),
            HeapRules::Subtraction(set)
                if set.first() != Some(&0) && set.is_sorted_by(|a, b| a < b) =>
            {
                Ok(Self::Subtraction(set.into()))
            }
            HeapRules::Subtraction(_) => refuse(
                "the heap rules are not a subtraction set",
                "give numbers of at least 1, in ascending order, each once",
            ),
            HeapRules::Grundy => Ok(Self::Grundy),
            HeapRules::Wythoff(_) => refuse(
                "Wythoff's game has no sequence of nimbers: its two heaps are played together",
                "use an octal code, a subtraction set or Grundy's game",
            ),
            _ => refuse(
                "Nim has no period: a heap's nimber is its size",
                "use an octal code, a subtraction set or Grundy's game",
            ),
        }
    }

    #[inline]
    pub(super) fn get(&self) -> HeapRules<'_> {
        match self {
            Self::Octal(code) => HeapRules::Octal(code),
            Self::Subtraction(set) => HeapRules::Subtraction(set),
            Self::Grundy => HeapRules::Grundy,
        }
    }
}

/// The numbers that moves take, ascending, by what they leave.
#[derive(Default)]
pub(super) struct Moves {
    /// Those that may be the whole heap.
    pub(super) clears: Vec<usize>,
    /// Those that may leave one heap.
    pub(super) whole: Vec<usize>,
    /// Those that may leave two.
    pub(super) splits: Vec<usize>,
    /// No move takes more.
    pub(super) most: usize,
    must_differ: bool,
}

impl Moves {
    pub(super) fn new(rules: &Rules) -> Self {
        match rules {
            Rules::Octal(code) => {
                let with = |bit| (0..code.len()).filter(|&taken| code[taken] & bit != 0).collect();
                let most = code.len() - 1;
                Self { clears: with(1), whole: with(2), splits: with(4), most, must_differ: false }
            }
            Rules::Subtraction(set) => {
                let set: Vec<usize> = set.iter().map_while(|&it| it.try_into().ok()).collect();
                let most = set.last().copied().unwrap_or(0);
                Self { clears: set.clone(), whole: set, most, ..Self::default() }
            }
            Rules::Grundy => Self { splits: vec![0], must_differ: true, ..Self::default() },
        }
    }

    /// In how many ways `total`, at least 1, splits. The smaller heap runs from 1 to that number.
    #[inline]
    pub(super) fn split_count(&self, total: usize) -> usize {
        (total - usize::from(self.must_differ)) / 2
    }
}
