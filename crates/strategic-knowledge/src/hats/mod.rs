//! The sages and their caps, for any number of sages.
//!
//! Worlds are counted up to symmetry: all rows with k white caps are one. A sage who sees s white
//! caps hesitates between s and s + 1, so the counts that anyone, at any depth of "he thinks that",
//! holds possible are an interval round the true one. In a world inside it every sage has both of
//! its counts, and nobody knows; so a day need only look at the interval's ends.
//!
//! Votes that differ between the colours do break the symmetry. But they come only at an end, whose
//! neighbour votes otherwise, so they leave nothing but the true world within anyone's reach.

mod explain;
mod row;

pub use explain::explain;
pub use row::{Cap, MAX_SAGES, Row};

/// Who says "I know my colour". A colour that nobody wears has no say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Votes {
    /// No sage.
    Nobody,
    /// Those with this cap, and not the others.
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

/// The numbers of white caps that are still held possible, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counts {
    least: usize,
    most: usize,
}

impl Counts {
    fn contains(self, whites: usize) -> bool {
        (self.least..=self.most).contains(&whites)
    }

    /// The votes in the world with so many white caps.
    fn votes(self, whites: usize, sages: usize) -> Votes {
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
    /// Who knows.
    pub votes: Votes,
    /// What was possible before the votes.
    before: Counts,
    /// What they leave possible.
    after: Counts,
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
    /// Their caps.
    pub row: &'r Row,
    /// Whether they have been told.
    pub is_announced: bool,
}

impl Hats<'_> {
    /// Every day, without end.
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
