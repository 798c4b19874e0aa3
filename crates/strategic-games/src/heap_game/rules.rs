//! The rules of a heap game, owned. They are always valid, and in one form: a code has no trailing
//! zero, and a subtraction set ascends.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use strategic_core::{Error, ErrorKind, HeapRules, Result};

use crate::entry::either;
use crate::heap::{self, DAWSON};

/// What a move may do to one heap. It is displayed as the notation spells it without any heap:
/// `octal:0.137`, `kayles`, `subtraction:1,3,4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedRules(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Nim,
    Octal(Arc<[u8]>),
    Kayles,
    KaylesPrime,
    Subtraction(Arc<[u64]>),
    Grundy,
}

impl OwnedRules {
    /// Nim: take any number.
    pub const NIM: Self = Self(Kind::Nim);

    /// Classic Kayles, the octal game 0.77.
    pub const KAYLES: Self = Self(Kind::Kayles);

    /// Grundy's game: split a heap into two of different sizes.
    pub const GRUNDY: Self = Self(Kind::Grundy);

    /// Kayles', the octal game 0.137.
    pub(crate) const KAYLES_PRIME: Self = Self(Kind::KaylesPrime);

    /// The octal game with these digits. The first, before the point, is 0 or 4.
    pub fn octal(code: &[u8]) -> Result<Self> {
        if !matches!(code.first(), Some(0 | 4)) || code.iter().any(|&digit| digit > 7) {
            let cause = "an octal code is 0 or 4, and then digits from 0 to 7";
            return Err(Error::new(ErrorKind::Input, cause).with_help("0.137 is `[0, 1, 3, 7]`"));
        }
        let last = code.iter().rposition(|&digit| digit > 0).unwrap_or(0);
        Ok(Self(Kind::Octal(code[..=last].into())))
    }

    /// The game in which a move takes one of these numbers: at least one, and none of them 0.
    pub fn subtraction(set: impl IntoIterator<Item = u64>) -> Result<Self> {
        let set: Arc<[u64]> = set.into_iter().sorted_unstable().dedup().collect();
        if matches!(set.first(), None | Some(0)) {
            return Err(Error::new(ErrorKind::Input, "a move must take at least 1")
                .with_help("list the numbers that may be taken, without 0"));
        }
        set.iter().copied().try_for_each(heap::check_size)?;
        Ok(Self(Kind::Subtraction(set)))
    }

    /// The rules as the solver and the checker take them.
    #[inline]
    pub fn rules(&self) -> HeapRules<'_> {
        match &self.0 {
            Kind::Nim => HeapRules::Nim,
            Kind::Octal(code) => HeapRules::Octal(code),
            Kind::Kayles => HeapRules::Octal(&[0, 7, 7]),
            Kind::KaylesPrime => DAWSON,
            Kind::Subtraction(set) => HeapRules::Subtraction(set),
            Kind::Grundy => HeapRules::Grundy,
        }
    }

    /// The same rules, under a name whose moves are those of heaps: `kayles-prime` has skittles.
    pub(super) fn on_heaps(self) -> Self {
        match (&self.0, self.rules()) {
            (Kind::KaylesPrime, HeapRules::Octal(code)) => Self(Kind::Octal(code.into())),
            _ => self,
        }
    }

    /// Whether a move can leave two heaps of one.
    pub(super) fn can_split(&self) -> bool {
        match self.rules() {
            HeapRules::Octal(code) => code.iter().any(|&digit| digit >= 4),
            rules => rules == HeapRules::Grundy,
        }
    }

    /// What a move may do, if the game's name gives that as numbers.
    pub(super) fn in_words(&self) -> Option<String> {
        match &self.0 {
            Kind::Subtraction(set) => Some(format!("Take {} from one heap.", either(set))),
            Kind::Octal(code) => {
                let clause = |(taken, &digit): (usize, &u8)| {
                    let leaves = ["nothing", "one heap", "two heaps"].into_iter().enumerate();
                    let leaves = leaves
                        .filter(|(bit, _)| digit >> bit & 1 == 1)
                        .map(|it| it.1)
                        .collect_vec();
                    (digit > 0).then(|| format!("take {taken} and leave {}", either(&leaves)))
                };
                let clauses = code.iter().enumerate().take(200).filter_map(clause).join("; or ");
                (!clauses.is_empty()).then(|| format!("In one heap, {clauses}."))
            }
            _ => None,
        }
    }

    /// Whether a move can leave just `[smaller, larger]` of a heap of `size`, 0 being no heap.
    pub(super) fn allow(&self, size: u64, [smaller, larger]: [u64; 2]) -> bool {
        let taken = smaller.checked_add(larger).and_then(|left| size.checked_sub(left));
        let Some(taken) = taken.filter(|_| smaller <= larger) else { return false };
        match self.rules() {
            HeapRules::Nim => smaller == 0 && taken > 0,
            HeapRules::Octal(code) => {
                let heaps_left = u8::from(smaller > 0) + u8::from(larger > 0);
                let digit = usize::try_from(taken).ok().and_then(|taken| code.get(taken));
                digit.is_some_and(|digit| digit >> heaps_left & 1 == 1)
            }
            HeapRules::Subtraction(set) => smaller == 0 && set.binary_search(&taken).is_ok(),
            _ => taken == 0 && 0 < smaller && smaller < larger,
        }
    }
}

impl fmt::Display for OwnedRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Nim => f.write_str("nim"),
            Kind::Octal(code) if code.len() == 1 => write!(f, "octal:{}.0", code[0]),
            Kind::Octal(code) => write!(f, "octal:{}.{}", code[0], code[1..].iter().format("")),
            Kind::Kayles => f.write_str("kayles"),
            Kind::KaylesPrime => f.write_str("kayles-prime"),
            Kind::Subtraction(set) => write!(f, "subtraction:{}", set.iter().format(",")),
            Kind::Grundy => f.write_str("grundy"),
        }
    }
}
