//! A subclass of `strategic.PartizanGame`.

use pyo3::prelude::*;
use strategic_core::Key;
use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_games::Atom;

use super::host::{Hook, Host, hook, wrong};
use super::moves::Move;

struct Partizan {
    host: Host,
    is_small: Hook,
}

pub fn atom(host: Host, description: &Bound<'_, PyAny>) -> PyResult<Atom> {
    let game = Partizan { host, is_small: hook(description, "is_small")? };
    Ok(Atom::partizan(game, ["Left", "Right"], |game, &at| game.host.view(at)))
}

impl PartizanGame for Partizan {
    type Position = u32;
    type Move = Move;

    fn start(&self) -> u32 {
        self.host.start
    }

    fn moves(&self, &at: &u32, side: Side) -> impl Iterator<Item = Move> {
        self.host.moves((at, side as usize), false)
    }

    fn play(&self, &at: &u32, side: Side, mv: &Move) -> u32 {
        self.host.play((at, side as usize), mv)
    }

    fn name(&self) -> String {
        self.host.name.clone()
    }

    fn show(&self, &at: &u32) -> Option<String> {
        self.host.show(at)
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        self.host.parts(at, parts);
    }

    fn canonical(&self, &at: &u32, key: &mut Key) -> Option<Sign> {
        let read = |found: Bound<'_, PyAny>| match found.extract::<Option<(Bound<'_, PyAny>, i8)>>()
        {
            Ok(None) => Ok(None),
            Ok(Some((own, sign @ (1 | -1)))) => Ok(Some((self.host.keys.number(&own)?, sign))),
            _ => Err(wrong("canonical", "a key with its sign, which is 1 or -1, or None", &found)),
        };
        let (number, sign) = self.host.ask_hook(&self.host.canonical, at, read)??;
        key.push(number.into());
        Some(if sign == 1 { Sign::Plus } else { Sign::Minus })
    }

    fn candidates(&self, &at: &u32, side: Side) -> impl Iterator<Item = Move> {
        self.host.moves((at, side as usize), true)
    }

    fn is_small(&self, &at: &u32) -> bool {
        self.host.ask_hook(&self.is_small, at, |found| found.is_truthy()) == Some(true)
    }

    fn weight(&self, &at: &u32) -> u32 {
        self.host.weight(at)
    }

    fn fault(&self) -> Option<String> {
        self.host.fault()
    }
}
