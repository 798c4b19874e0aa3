//! Magic sum: tic-tac-toe in disguise, since the triples that sum to 15 are a magic square's lines.

use itertools::Itertools;
use strategic_core::{Game, Score};

use crate::atom::{Atom, Sharing};
use crate::convention::Convention;
use crate::entry::{Entry, Syntax};
use crate::view::{View, Viewable};
use strategic_core::game::{Pack, Packed};

pub(crate) const ENTRY: Entry = Entry {
    name: "magic-sum",
    aliases: &[],
    notation: "magic-sum",
    rules: "Take an unused number from 1 to 9. The game ends when a player holds three that sum \
            to 15, and if nobody does it is a draw.",
    notes: "Those three win.",
    example_move: "5",
    example: "magic-sum",
    syntax: Syntax::Text(|_, _| {
        Ok(Atom::new(MagicSum, Packed::<1>, Sharing::Name("magic-sum")).with(CONVENTION))
    }),
};

const CONVENTION: Convention = Convention {
    meaning: "three numbers that sum to 15 win",
    flipped: "three numbers that sum to 15 lose",
    ..Convention::WITH_DRAWS
};

/// The players take an unused number from 1 to 9 in turn, and whoever holds three that sum to 15
/// wins. If nobody does, the game is a draw. The moves ascend.
#[derive(Clone, Copy, Debug, Default)]
pub struct MagicSum;

/// The numbers that each player of [`MagicSum`] holds: `n` is bit `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hands {
    mover: u16,
    opponent: u16,
}

impl Pack<1> for Hands {
    fn pack(&self) -> [u64; 1] {
        [u64::from(self.mover) << 16 | u64::from(self.opponent)]
    }

    fn unpack(&[word]: &[u64; 1]) -> Self {
        Self { mover: (word >> 16) as u16, opponent: word as u16 }
    }
}

fn numbers(hand: u16) -> impl Iterator<Item = u8> {
    (1..=9).filter(move |n| hand >> n & 1 == 1)
}

/// Whether each hand holds three numbers that sum to 15.
static WINS: [bool; 1 << 10] = {
    let (mut wins, mut hand) = ([false; 1 << 10], 0_usize);
    while hand < wins.len() {
        let (mut sum, mut n) = (0, 1);
        while n <= 9 {
            if hand >> n & 1 == 1 {
                sum += n;
                wins[hand] |= wins[hand ^ 1 << n];
            }
            n += 1;
        }
        wins[hand] |= sum == 15 && (hand >> 1).count_ones() == 3;
        hand += 1;
    }
    wins
};

impl Hands {
    /// Only the player who has just moved can have won.
    fn is_lost(self) -> bool {
        WINS[usize::from(self.opponent)]
    }

    /// The first player's hand and the second's.
    fn in_order(self) -> [u16; 2] {
        let Self { mover, opponent } = self;
        let is_first = mover.count_ones() == opponent.count_ones();
        if is_first { [mover, opponent] } else { [opponent, mover] }
    }

    /// Their numbers, as in `2,5 / 8`.
    fn text(self) -> String {
        let list = |hand| if hand == 0 { "-".to_owned() } else { numbers(hand).join(",") };
        self.in_order().map(list).join(" / ")
    }
}

impl Game for MagicSum {
    type Position = Hands;
    type Move = u8;

    fn start(&self) -> Hands {
        Hands::default()
    }

    fn moves(&self, at: &Hands) -> impl Iterator<Item = u8> {
        numbers(if at.is_lost() { 0 } else { !(at.mover | at.opponent) })
    }

    fn play(&self, at: &Hands, number: &u8) -> Hands {
        Hands { mover: at.opponent, opponent: at.mover | 1 << number }
    }

    fn score(&self, at: &Hands) -> Score {
        if at.is_lost() { Score::LOSS } else { Score::DRAW }
    }

    fn name(&self) -> String {
        "magic-sum".to_owned()
    }

    fn show(&self, at: &Hands) -> Option<String> {
        Some(at.text())
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }
}

impl Viewable for MagicSum {
    fn view(&self, at: &Hands) -> View {
        let holder = |number| at.in_order().iter().position(|hand| hand >> number & 1 == 1);
        let cards = (1..=9).map(|number| (number, holder(number).map_or('.', |it| ['X', 'O'][it])));
        let heading = "blue: first player, red: second".to_owned();
        View::Cards { text: at.text(), heading, cards: cards.collect() }
    }
}
