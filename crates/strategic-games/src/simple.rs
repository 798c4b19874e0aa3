//! The simple game `<A,B>`. Every play has two moves, so a sequence of them is their product.

use strategic_core::{Error, ErrorKind, Game, Key, Result};

use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::heap::check_size;
use crate::view::{View, Viewable};
use strategic_core::game::Packed;

pub(crate) const ENTRY: Entry = Entry {
    name: "simple",
    aliases: &[],
    notation: "simple:A,B",
    rules: "The mover picks one of A, the opponent one of B, and no move is left.",
    notes: "",
    example_move: "2",
    example: "simple:2,3",
    syntax: Syntax::Text(|cursor, example| {
        let what = ["the mover's number of choices", "the opponent's number of choices"];
        let [strategies, plays] = cursor.tuple(what, example)?;
        let atom =
            Atom::new(SimpleGame::new(strategies, plays)?, Packed::<1>, Sharing::Name("simple"));
        let rules = format!(
            "The mover makes one of {strategies} choices, the opponent one of {plays}, and then no move is left."
        );
        Ok(Atom { rules: rules.into(), simple_shapes: Some([(strategies, plays)].into()), ..atom })
    }),
};

/// `<A,B>`: the mover picks one of `1..=A`, the opponent one of `1..=B`, and no move is left.
///
/// A position is the number of moves made, since neither choice changes what can follow.
#[derive(Clone, Debug)]
pub struct SimpleGame {
    strategies: u64,
    plays: u64,
}

impl SimpleGame {
    /// The game `<strategies,plays>`. Both are from 1 to 2^63 − 1.
    pub fn new(strategies: u64, plays: u64) -> Result<Self> {
        check_size(strategies.max(plays))?;
        if strategies == 0 || plays == 0 {
            return Err(Error::new(ErrorKind::Input, "a simple game cannot have 0 choices")
                .with_help("give each player at least 1, as in `simple:2,3`"));
        }
        Ok(Self { strategies, plays })
    }
}

impl Game for SimpleGame {
    type Position = u8;
    type Move = u64;

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, stage: &u8) -> impl Iterator<Item = u64> {
        1..=match stage {
            0 => self.strategies,
            1 => self.plays,
            _ => 0,
        }
    }

    fn play(&self, stage: &u8, _choice: &u64) -> u8 {
        stage + 1
    }

    fn name(&self) -> String {
        format!("simple:{},{}", self.strategies, self.plays)
    }

    fn show(&self, stage: &u8) -> Option<String> {
        Some(stage.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    /// The stage itself: a sum has a key only if each of its operands has.
    fn canonical(&self, &stage: &u8, key: &mut Key) -> bool {
        key.push(stage.into());
        true
    }

    fn weight(&self, &stage: &u8) -> u32 {
        2_u8.saturating_sub(stage).into()
    }
}

impl Viewable for SimpleGame {
    fn view(&self, stage: &u8) -> View {
        let heading = ["the first choice", "the reply", "no choice is left"][usize::from(*stage)];
        View::choices(stage.to_string(), heading.to_owned(), self.moves(stage))
    }
}
