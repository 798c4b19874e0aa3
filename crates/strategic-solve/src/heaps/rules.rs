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
