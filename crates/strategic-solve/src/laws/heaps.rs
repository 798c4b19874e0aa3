//! The laws of `heaps` and `heap_move`, at one position.
//!
//! The positions after a move need not be heaps, so they are compared with the heaps by their nimbers
//! in normal play, or by who wins them in misère play. Those of the heaps are worked out here, from
//! the heaps' rules alone. What does so is `#[inline]`, so that only a program that tests laws compiles it.

use hashbrown::HashMap;
use itertools::{Either, Itertools};
use strategic_core::game::{WythoffPair, heap_options};
use strategic_core::stack::deep;
use strategic_core::{Game, Heap, HeapRules, Heaps, Score};

use super::explored::{MAX_WIDTH, Truth};

/// The sizes of the heaps that are not empty, each with the number of its rules, sorted.
type Sizes = Vec<(usize, u64)>;

/// The values of sums of heaps, by the definition.
#[derive(Default)]
pub(super) struct HeapTruths<'g> {
    rules: Vec<HeapRules<'g>>,
    /// A nimber in normal play. In misère play, 0 if the mover loses and 1 otherwise.
    values: HashMap<(bool, Sizes), usize>,
    /// How many more options may be looked at.
    budget_left: usize,
}

impl<'g> HeapTruths<'g> {
    /// What is wrong with the heaps that `game` gives for a position with these options, if anything.
    pub(super) fn breach<G: Game>(
        &mut self,
        game: &'g G,
        at: &G::Position,
        truth: Truth,
        options: &[Truth],
    ) -> Option<(&'static str, String)> {
        let heaps = game.heaps(at)?;
        let is_misere = heaps.is_misere();
        let worth = |truth: Truth| {
            if is_misere { usize::from(truth.value > Score::DRAW) } else { truth.nimber }
        };
        let end = if is_misere { Score::WIN } else { Score::LOSS };
        if options.is_empty() && truth.value != end {
            return Some((
                "heaps",
                format!("it ends with a score of {}, and the heaps with {end}", truth.value),
            ));
        }
        self.budget_left = 64 * MAX_WIDTH;
        let (moves, mut expected, mut wrong_move) =
            (game.moves(at).collect_vec(), Vec::new(), None);
        for (number, &heap) in heaps.as_slice().iter().enumerate() {
            for leaves in options_of(heap) {
                let Some(value) = self.after(&heaps, number, leaves) else {
                    // A position that has been solved has few moves, unlike such heaps.
                    let has_more = options_of(heap).nth(options.len()).is_some();
                    return has_more
                        .then(|| ("heaps", "they have more moves than it has".to_owned()));
                };
                expected.push(value);
                let Some(mv) = game.heap_move(at, number, leaves) else { continue };
                let reached =
                    moves.iter().position(|legal| *legal == mv).map(|rank| worth(options[rank]));
                if reached != Some(value) && wrong_move.is_none() {
                    let ([smaller, larger], number) = (leaves, number + 1);
                    let breach = format!(
                        "{mv} is not a move that leaves {smaller} and {larger} of heap {number}"
                    );
                    wrong_move = Some(("heap_move", breach));
                }
            }
        }
        let distinct =
            |values: Vec<usize>| values.into_iter().sorted_unstable().dedup().collect_vec();
        let (expected, found) =
            (distinct(expected), distinct(options.iter().copied().map(worth).collect()));
        let breach = match is_misere {
            true => "its moves and those of the heaps do not have the same outcomes".to_owned(),
            false => format!(
                "its moves reach the nimbers {found:?}, and those of the heaps {expected:?}"
            ),
        };
        // Wrong heaps make right moves look wrong, so they are blamed first.
        (expected != found).then_some(("heaps", breach)).or(wrong_move)
    }

    /// The value of the heaps once heap number `moved` has become `leaves`. `None` if that takes too long.
    #[inline]
    fn after(&mut self, heaps: &Heaps<'g>, moved: usize, leaves: [u64; 2]) -> Option<usize> {
        let numbered = |heap: &Heap<'g>| (self.number(heap.rules()), heap.size());
        let sizes = heaps.as_slice().iter().map(numbered).collect_vec();
        let next = self.replaced(&sizes, moved, leaves);
        self.value(heaps.is_misere(), next)
    }

    #[inline]
    fn number(&mut self, rules: HeapRules<'g>) -> usize {
        self.rules.iter().position(|&known| known == rules).unwrap_or_else(|| {
            self.rules.push(rules);
            self.rules.len() - 1
        })
    }

    #[inline]
    fn replaced(&mut self, sizes: &[(usize, u64)], moved: usize, leaves: [u64; 2]) -> Sizes {
        let (mut next, rules) = (sizes.to_vec(), sizes[moved].0);
        match self.rules[rules] {
            HeapRules::Wythoff(_) => {
                next[moved] = (self.number(HeapRules::Wythoff(leaves[0])), leaves[1])
            }
            _ => drop(next.splice(moved..=moved, leaves.map(|size| (rules, size)))),
        }
        next.retain(|&(rules, size)| {
            size > 0 || matches!(self.rules[rules], HeapRules::Wythoff(1..))
        });
        next.sort_unstable();
        next
    }

    #[inline]
    fn value(&mut self, is_misere: bool, sizes: Sizes) -> Option<usize> {
        self.budget_left = self.budget_left.checked_sub(1 + sizes.len())?;
        if !is_misere && sizes.len() > 1 {
            return sizes
                .iter()
                .try_fold(0, |sum, &heap| Some(sum ^ self.value(false, vec![heap])?));
        }
        let key = (is_misere, sizes);
        if let Some(&value) = self.values.get(&key) {
            return Some(value);
        }
        let mut reached = Vec::new();
        for (moved, &(rules, size)) in key.1.iter().enumerate() {
            for leaves in options_of(Heap::new(self.rules[rules], size)) {
                let next = self.replaced(&key.1, moved, leaves);
                reached.push(deep(|| self.value(is_misere, next))?);
            }
        }
        let value = match is_misere {
            true => usize::from(reached.is_empty() || reached.contains(&0)),
            false => reached
                .into_iter()
                .sorted_unstable()
                .fold(0, |mex, it| mex + usize::from(it == mex)),
        };
        self.values.insert(key, value);
        Some(value)
    }
}

/// What each move leaves, as `heap_move` is told it.
#[inline]
fn options_of(heap: Heap<'_>) -> impl Iterator<Item = [u64; 2]> {
    match heap.rules() {
        HeapRules::Wythoff(first) => Either::Left(WythoffPair([first, heap.size()]).options()),
        _ => Either::Right(heap_options(heap, u64::MAX)),
    }
}
