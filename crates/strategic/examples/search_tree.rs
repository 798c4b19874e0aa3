//! A memory of your own for minimax: a plain binary search tree, never rebalanced. It prints the
//! tree's size and depth for a game whose keys arrive in order, and for one whose keys do not.

use std::cmp::Ordering::{Equal, Greater, Less};

use strategic::minimax::{Memory, Stats, minimax_by_position};
use strategic::{Game, Result, Score};

enum Tree<K, V> {
    Leaf,
    Node(Box<Self>, K, V, Box<Self>),
}

impl<K: Ord, V: Clone> Memory<K, V> for Tree<K, V> {
    fn empty() -> Self {
        Self::Leaf
    }

    fn get(&self, wanted: &K) -> Option<V> {
        let Self::Node(left, key, value, right) = self else { return None };
        match wanted.cmp(key) {
            Less => left.get(wanted),
            Equal => Some(value.clone()),
            Greater => right.get(wanted),
        }
    }

    fn insert(self, new: K, worth: V) -> Self {
        let Self::Node(left, key, value, right) = self else {
            return Self::Node(Box::new(Self::Leaf), new, worth, Box::new(Self::Leaf));
        };
        match new.cmp(&key) {
            Less => Self::Node(Box::new(left.insert(new, worth)), key, value, right),
            Equal => Self::Node(left, new, worth, right),
            Greater => Self::Node(left, key, value, Box::new(right.insert(new, worth))),
        }
    }

    fn stats(&self) -> Stats {
        let Self::Node(left, _, _, right) = self else { return Stats::new(0).with_depth(0) };
        let (left, right) = (left.stats(), right.stats());
        let below = left.depth().max(right.depth()).unwrap_or(0);
        Stats::new(left.size() + 1 + right.size()).with_depth(1 + below)
    }
}

/// Take 1, 2 or 3 of 100 coins. A position is the coins left, put through a bijection and its inverse.
struct Coins {
    encode: fn(u8) -> u8,
    decode: fn(u8) -> u8,
}

const IN_ORDER: Coins = Coins { encode: |coins| coins, decode: |key| key };
const SCATTERED: Coins = Coins { encode: u8::reverse_bits, decode: u8::reverse_bits };

impl Game for Coins {
    type Position = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        (self.encode)(100)
    }

    fn moves(&self, &at: &u8) -> impl Iterator<Item = u8> {
        1..=(self.decode)(at).min(3)
    }

    fn play(&self, &at: &u8, taken: &u8) -> u8 {
        (self.encode)((self.decode)(at) - taken)
    }
}

fn solve(game: &Coins) -> Result<(Score, Stats)> {
    let ((_, value), tree) = minimax_by_position(game, &game.start(), Tree::empty())?;
    Ok((value, tree.stats()))
}

fn main() -> Result<()> {
    for (keys, game) in [("in order", IN_ORDER), ("scattered", SCATTERED)] {
        let (value, stats) = solve(&game)?;
        println!("keys {keys}: value {value}, {stats}");
    }
    Ok(())
}

/// A multiple of 4 loses. The positions are stored from 0 coins up, so in order they make a list,
/// and with their 7 bits reversed they fill the tree level by level below its first key.
#[test]
fn the_order_of_the_keys_changes_only_the_depth() {
    assert_eq!(solve(&IN_ORDER), Ok((Score::LOSS, Stats::new(101).with_depth(101))));
    assert_eq!(solve(&SCATTERED), Ok((Score::LOSS, Stats::new(101).with_depth(8))));
    assert_eq!(solve(&SCATTERED).unwrap().1.to_string(), "size 101, depth 8");
}
