//! What the sages know and how they vote, day by day.

use super::row::{Cap, Row};

/// Which sages say "I know my colour". A colour that nobody wears is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Votes {
    /// No sage.
    Nobody,
    /// Only the sages with this colour of cap.
    Only(Cap),
    /// Every sage.
    Everybody,
}

impl Votes {
    /// The vote of a sage with this cap.
    pub fn of(self, cap: Cap) -> bool {
        self == Self::Everybody || self == Self::Only(cap)
    }
}

/// The range of numbers of white caps that are still considered possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Counts {
    pub(super) fn contains(self, whites: usize) -> bool {
        (self.least..=self.most).contains(&whites)
    }

    /// The votes in the world that has `whites` white caps.
    pub(super) fn votes(self, whites: usize, sages: usize) -> Votes {
        let white = (whites > 0).then(|| !self.contains(whites - 1));
        let black = (whites < sages).then(|| !self.contains(whites + 1));
        match (white, black) {
            (Some(true), Some(false)) => Votes::Only(Cap::White),
            (Some(false), Some(true)) => Votes::Only(Cap::Black),
            (Some(true), _) | (_, Some(true)) => Votes::Everybody,
            _ => Votes::Nobody,
        }
    }
}

/// One day of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    /// Which sages know their colour.
    pub votes: Votes,
    /// What was possible before the votes.
    pub(super) before: Counts,
    /// What is still possible after the votes.
    pub(super) after: Counts,
}

impl Day {
    /// Whether the votes tell anyone anything. If not, every later day is the same.
    pub fn is_informative(&self) -> bool {
        self.before != self.after
    }
}

/// A row of sages, who may have been told whether some cap is white.
#[derive(Clone, Copy, Debug)]
pub struct Hats<'r> {
    /// The sages' caps.
    pub row: &'r Row,
    /// Whether the sages have been told whether some cap is white.
    pub is_announced: bool,
}

impl Hats<'_> {
    /// The days in order, as an endless iterator.
    pub fn endless_days(self) -> impl Iterator<Item = Day> + Clone + use<> {
        let (sages, whites) = (self.row.caps().len(), self.row.whites());
        let day = move |before: Counts| {
            let votes = before.votes(whites, sages);
            let is_refuted = |count: usize| usize::from(before.votes(count, sages) != votes);
            let Counts { least, most } = before;
            let after = match votes {
                Votes::Nobody => {
                    Counts { least: least + is_refuted(least), most: most - is_refuted(most) }
                }
                _ => Counts { least: whites, most: whites },
            };
            Day { votes, before, after }
        };
        let first = match (self.is_announced, whites) {
            (false, _) => Counts { least: 0, most: sages },
            (true, 0) => Counts { least: 0, most: 0 },
            (true, _) => Counts { least: 1, most: sages },
        };
        std::iter::successors(Some(day(first)), move |last| Some(day(last.after)))
    }

    /// The number of the first day that tells nobody anything.
    pub fn last_day(self) -> usize {
        1 + self.endless_days().take_while(Day::is_informative).count()
    }
}
