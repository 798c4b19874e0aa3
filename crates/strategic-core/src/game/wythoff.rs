//! Wythoff's theorem: the mover loses just at the pairs ⌊kφ⌋ and ⌊kφ⌋ + k, for k = 0, 1, 2, …
//!
//! φ is never approximated. It is the positive root of φ(φ − 1) = 1, so x ≤ kφ just when
//! x(x − k) ≤ k².

/// The two heaps of a position of Wythoff's game.
#[derive(Clone, Copy)]
pub struct WythoffPair(pub [u64; 2]);

impl WythoffPair {
    /// Whether the mover wins.
    pub fn is_won(self) -> bool {
        let [a, b] = self.0;
        let (smaller, k) = (u128::from(a.min(b)), a.abs_diff(b));
        !is_within(smaller, k) || is_within(smaller + 1, k)
    }

    /// What the winning move that takes the most leaves.
    pub fn winning_move(self) -> Option<[u64; 2]> {
        let [a, b] = self.0;
        let most = a.min(b);
        let taken = most - last_where(most, |x| is_within(x.into(), a.abs_diff(b)));
        let in_first = partner(b).filter(|&left| left < a).map(|left| [left, b]);
        let in_second = partner(a).filter(|&left| left < b).map(|left| [a, left]);
        let in_both = (taken > 0).then_some([a - taken, b - taken]);
        let winning = [in_first, in_second, in_both].into_iter().flatten();
        winning.min_by_key(|&[a, b]| u128::from(a) + u128::from(b))
    }

    /// What each move leaves.
    pub fn options(self) -> impl Iterator<Item = [u64; 2]> {
        let [a, b] = self.0;
        let in_one = (0..a).map(move |left| [left, b]).chain((0..b).map(move |left| [a, left]));
        in_one.chain((1..=a.min(b)).map(move |taken| [a - taken, b - taken]))
    }
}

/// Whether x ≤ kφ. A product too large for 128 bits is above any k².
fn is_within(x: u128, k: u64) -> bool {
    x.saturating_mul(x.saturating_sub(k.into())) <= u128::from(k).pow(2)
}

/// The other heap of the one lost pair that has this heap, unless that is past 64 bits.
fn partner(heap: u64) -> Option<u64> {
    // Each number from 1 is in just one pair. Up to `heap`, k of them are the smaller of their pair.
    let k = last_where(heap, |k| !is_within(u128::from(heap) + 1, k));
    if is_within(heap.into(), k) { heap.checked_add(k) } else { Some(k) }
}

/// The last number up to `high` of which `holds` is true. It is true of 0, and once false stays so.
fn last_where(mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let mut low = 0;
    while low < high {
        let middle = high - (high - low) / 2;
        if holds(middle) { low = middle } else { high = middle - 1 }
    }
    low
}
