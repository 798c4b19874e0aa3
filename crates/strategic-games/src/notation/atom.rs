//! A built-in game of any type, and the way back to that type.

use strategic_core::Result;

use crate::bits::Bits;
use crate::board::{Board, MAX_CELLS};
use crate::chomp::{Edge, Lines, Shape};
use crate::convention::Convention;
use crate::file_game::FileGame;
use crate::graph::{Graph, MAX_VERTICES};
use crate::view::{View, Viewable};
use crate::{Chomp, Cram, HeapGame, KaylesPrime, NodeKayles, OwnedRules, SimpleGame, Wythoff};
use crate::{Connect4, Counting, Domineering, MagicSum, Mnk};

/// A built-in game, or a user's own. It is valid, and no longer depends on any file.
#[derive(Clone, Debug)]
pub struct Atom(Kind);

/// Work to do on a game of any type, compiled once for each.
pub trait Visitor: Sized {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn visit<G: Viewable + 'static>(self, game: G) -> Self::Output;

    /// Does it on a game that has no nimbers, so that what needs them need not be compiled.
    fn visit_scored<G: Viewable + 'static>(self, game: G) -> Self::Output {
        self.visit(game)
    }

    /// Does it on a game whose type does not say whether it has nimbers.
    fn visit_either<G: Viewable + 'static>(self, game: G) -> Self::Output {
        if game.impartial() { self.visit(game) } else { self.visit_scored(game) }
    }
}

/// Lists the types of game under the visitor's method for them: each gets a variant, a conversion
/// and an arm of `visit`.
macro_rules! atoms {
    ($($method:ident { $($variant:ident($game:ty),)* })*) => {
        #[derive(Clone, Debug)]
        enum Kind {
            $($($variant($game),)*)*
        }

        $($(impl From<$game> for Atom {
            fn from(game: $game) -> Self {
                Self(Kind::$variant(game))
            }
        })*)*

        impl Atom {
            /// Hands the game to `visitor` under its own type.
            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self.0 {
                    $($(Kind::$variant(game) => visitor.$method(game),)*)*
                }
            }
        }
    };
}

atoms! {
    visit {
        KaylesPrime(KaylesPrime),
        Heaps(HeapGame),
        Wythoff(Wythoff),
        ChompEdge(Chomp<Edge>),
        ChompLines(Chomp<Lines>),
        Simple(SimpleGame),
        NodeKayles1(NodeKayles<1>),
        NodeKayles2(NodeKayles<2>),
        NodeKayles4(NodeKayles<4>),
        NodeKayles16(NodeKayles<16>),
        Cram1(Cram<1>),
        Cram2(Cram<2>),
        Cram16(Cram<16>),
    }
    visit_scored {
        Counting(Counting),
        MagicSum(MagicSum),
        Mnk64(Mnk<u64>),
        Mnk128(Mnk<u128>),
        Connect64(Connect4<u64>),
        Connect128(Connect4<u128>),
        Domineering1(Domineering<1>),
        Domineering2(Domineering<2>),
        Domineering16(Domineering<16>),
    }
    visit_either {
        File(FileGame),
    }
}

const _: () = assert!(MAX_VERTICES <= Bits::<16>::CAPACITY && MAX_CELLS <= Bits::<16>::CAPACITY);

impl Atom {
    /// Node Kayles on the narrowest bitset that holds the graph.
    pub(super) fn node_kayles(graph: &Graph, spelling: Option<String>) -> Result<Self> {
        Ok(match graph.order().div_ceil(64) {
            0 | 1 => NodeKayles::<1>::spelled(graph, spelling)?.into(),
            2 => NodeKayles::<2>::spelled(graph, spelling)?.into(),
            3 | 4 => NodeKayles::<4>::spelled(graph, spelling)?.into(),
            _ => NodeKayles::<16>::spelled(graph, spelling)?.into(),
        })
    }

    /// Cram on the narrowest bitset that holds the board.
    pub(super) fn cram(board: Board) -> Result<Self> {
        Ok(match board.cells().div_ceil(64) {
            0 | 1 => Cram::<1>::new(board)?.into(),
            2 => Cram::<2>::new(board)?.into(),
            _ => Cram::<16>::new(board)?.into(),
        })
    }

    /// Domineering on the narrowest bitset that holds the board.
    pub(super) fn domineering(board: Board) -> Result<Self> {
        Ok(if Domineering::<1>::holds(&board) {
            Domineering::<1>::new(board)?.into()
        } else if Domineering::<2>::holds(&board) {
            Domineering::<2>::new(board)?.into()
        } else {
            Domineering::<16>::new(board)?.into()
        })
    }

    /// Chomp on the faster shape, if that holds the bar.
    pub(super) fn chomp(rows: u64, columns: u64) -> Result<Self> {
        Ok(match rows.saturating_add(columns) <= Edge::MAX_SIDES as u64 {
            true => Chomp::<Edge>::new(rows, columns)?.into(),
            false => Chomp::<Lines>::new(rows, columns)?.into(),
        })
    }

    pub(super) fn convention(&self) -> Convention {
        match &self.0 {
            Kind::Counting(_) => Convention::COUNTING,
            Kind::MagicSum(_) => Convention::MAGIC_SUM,
            Kind::Mnk64(_) | Kind::Mnk128(_) => Convention::MNK,
            Kind::Connect64(game) => Convention::CONNECT4.after(stones(game)),
            Kind::Connect128(game) => Convention::CONNECT4.after(stones(game)),
            Kind::Domineering1(_) | Kind::Domineering2(_) | Kind::Domineering16(_) => {
                Convention::DOMINEERING
            }
            Kind::File(game) => game.convention(),
            _ => Convention::NORMAL,
        }
    }

    pub(super) fn file_game(&self) -> Option<&FileGame> {
        if let Kind::File(game) = &self.0 { Some(game) } else { None }
    }

    pub(super) fn is_classic_kayles(&self) -> bool {
        matches!(&self.0, Kind::Heaps(game) if *game.rules() == OwnedRules::KAYLES)
    }

    pub(super) fn simple_shape(&self) -> Option<(u64, u64)> {
        if let Kind::Simple(game) = &self.0 { Some(game.shape()) } else { None }
    }
}

/// How many stones a rack holds at the start.
fn stones(game: &impl Viewable) -> usize {
    let View::Rack(rows) = game.view(&game.start()) else { return 0 };
    rows.concat().matches(['X', 'O']).count()
}
