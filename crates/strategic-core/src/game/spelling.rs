//! How a move is spelled in proofs and in the notation.
//!
//! A move's label is its `Display` text, or the first of `text#2`, `text#3`, … that no earlier
//! move at the same position has as its label. So labels are distinct, and each depends only on
//! the moves before it.

use std::fmt::{self, Display, Write};

use hashbrown::HashMap;

use super::{Game, HeapRules};

/// Each of a position's moves with its label.
pub fn spell_all<M: Display>(moves: impl Iterator<Item = M>) -> impl Iterator<Item = (String, M)> {
    let mut taken = Taken::new();
    moves.map(move |mv| (next_label(&mut taken, mv.to_string()), mv))
}

/// Each label so far, with the last suffix tried on it.
type Taken = HashMap<String, u64>;

fn next_label(taken: &mut Taken, mut label: String) -> String {
    if let Some(&last) = taken.get(&label) {
        let mut suffix = last + 1;
        while taken.contains_key(&format!("{label}#{suffix}")) {
            suffix += 1;
        }
        taken.insert(label.clone(), suffix);
        label = format!("{label}#{suffix}");
    }
    taken.insert(label.clone(), 1);
    label
}

/// The label of `mv`, given the moves that come before it.
pub fn spell<M: Display>(earlier: impl Iterator<Item = M>, mv: &M) -> String {
    let text = mv.to_string();
    // Only the moves that begin like this one can take a label that it might want.
    let stem = text.split('#').next().unwrap_or_default();
    let rivals = earlier.filter(|other| reads(other, stem, Ending::Suffix));
    let texts = rivals.map(|rival| rival.to_string()).chain([text.clone()]);
    spell_all(texts).last().map(|(label, _)| label).unwrap_or_default()
}

/// Whether a move's text is `expected`.
pub(super) fn reads_as(mv: &dyn Display, expected: &str) -> bool {
    reads(mv, expected, Ending::Exact)
}

/// A label as people see and type it. Blank moves are labelled ``, `#2`, `#3` and so on, so the
/// first is shown as `#1`.
pub fn readable(label: &str) -> &str {
    if label.is_empty() { FIRST_BLANK } else { label }
}

const FIRST_BLANK: &str = "#1";

/// The move with this label, or with this [`readable`] label.
pub fn find_typed<M: Display>(moves: impl Iterator<Item = M>, label: &str) -> Option<M> {
    if label != FIRST_BLANK {
        return find(moves, label);
    }
    let mut blank = None;
    for mv in moves {
        match mv.to_string() {
            text if text == label => return Some(mv),
            text if blank.is_none() && text.is_empty() => blank = Some(mv),
            _ => {}
        }
    }
    blank
}

/// The moves that leave heaps of the sizes that `text` ends in. So a move of a huge heap is found
/// without going through the others. The first few heaps are tried, and any that `text` numbers.
pub fn heap_moves<G: Game>(
    game: &G,
    at: &G::Position,
    text: &str,
) -> impl Iterator<Item = G::Move> {
    let numbers = text.rsplit(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    let numbers: Vec<u64> = numbers.take(8).collect();
    let own = game.heaps(at);
    let own = own.as_ref().map_or(&[][..], |heaps| heaps.as_slice());
    let named = numbers.iter().filter_map(|&number| usize::try_from(number).ok()?.checked_sub(1));
    let is_pair = |heap: usize| Some(matches!(own.get(heap)?.rules(), HeapRules::Wythoff(_)));
    let heaps: Vec<_> =
        named.chain(0..64).filter_map(|heap| Some((heap, is_pair(heap)?))).collect();
    let smallers = [Some(0), numbers.get(1).copied()].into_iter().flatten();
    let options = smallers.filter_map(move |smaller| Some([smaller, *numbers.first()?]));
    options.flat_map(move |leaves| {
        let fits = move |&(_, is_pair): &(usize, bool)| is_pair || leaves.is_sorted();
        let heaps = heaps.clone().into_iter().filter(fits);
        heaps.filter_map(move |(heap, _)| game.heap_move(at, heap, leaves))
    })
}

/// The move with this label.
pub fn find<M: Display>(mut moves: impl Iterator<Item = M>, label: &str) -> Option<M> {
    match label.split_once('#') {
        None => moves.find(|mv| reads(mv, label, Ending::Exact)),
        Some((stem, _)) => spell_all(moves.filter(|mv| reads(mv, stem, Ending::Suffix)))
            .find_map(|(other, mv)| (other == label).then_some(mv)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Exact,
    /// The text may go on with `#` and anything.
    Suffix,
}

/// Whether a move's text is `expected`, without building the text.
fn reads(mv: &dyn Display, expected: &str, ending: Ending) -> bool {
    struct Comparison<'a> {
        rest: &'a str,
        /// Whether the text went past `expected`, and did so with `#`.
        suffixed: bool,
    }
    impl Write for Comparison<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            if let Some(rest) = self.rest.strip_prefix(piece) {
                self.rest = rest;
                return Ok(());
            }
            self.suffixed = piece.strip_prefix(self.rest).is_some_and(|s| s.starts_with('#'));
            Err(fmt::Error)
        }
    }
    let mut comparison = Comparison { rest: expected, suffixed: false };
    match write!(comparison, "{mv}") {
        Ok(()) => comparison.rest.is_empty(),
        Err(fmt::Error) => ending == Ending::Suffix && comparison.suffixed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_texts_get_distinct_labels_that_are_found_again() {
        let moves = ["a", "a#2", "ab", "a", "", "a#3", "", "a", "a#2"];
        let labels = ["a", "a#2", "ab", "a#3", "", "a#3#2", "#2", "a#4", "a#2#2"];
        struct Move(usize, &'static str);
        impl Display for Move {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.1.chars().try_for_each(|c| f.write_char(c))
            }
        }
        let all = || moves.iter().enumerate().map(|(i, text)| Move(i, text));
        assert_eq!(spell_all(all()).map(|(label, _)| label).collect::<Vec<_>>(), labels);
        for (i, label) in labels.into_iter().enumerate() {
            assert_eq!(spell(all().take(i), &Move(i, moves[i])), label);
            assert_eq!(find(all(), label).map(|mv| mv.0), Some(i));
        }
        assert!(find(all(), "a#5").is_none());
        assert!(find(all(), "abc").is_none());
    }
}
