//! A script that has `left` and `right` in place of `moves`.

use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Game, Key};

use crate::{Edge, FileGame};

/// A file whose traits say that it is partizan.
pub struct PartizanScript(pub FileGame);

impl PartizanGame for PartizanScript {
    type Position = u32;
    type Move = Edge;

    fn start(&self) -> u32 {
        self.0.start()
    }

    fn moves(&self, &at: &u32, side: Side) -> impl Iterator<Item = Edge> {
        let moves = self.0.rules.moves_of(at, side);
        (0..moves.len()).map(move |rank| moves[rank].clone())
    }

    fn play(&self, _: &u32, _: Side, mv: &Edge) -> u32 {
        mv.to
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &u32) -> Option<String> {
        self.0.show(at)
    }

    fn parts(&self, at: &u32, parts: &mut Vec<u32>) {
        self.0.parts(at, parts);
    }

    fn canonical(&self, at: &u32, key: &mut Key) -> Option<Sign> {
        (self.0.traits().has_canonical && self.0.canonical(at, key)).then_some(Sign::Plus)
    }

    fn fault(&self) -> Option<String> {
        self.0.fault()
    }
}
