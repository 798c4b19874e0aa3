//! A subclass of `strategic.Game`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::prelude::*;
use strategic_core::game::Packed;
use strategic_core::{Game, Key, Score};
use strategic_games::{Atom, Convention, Sharing};

use super::host::{Hook, Host, hook, score, wrong};
use super::moves::Move;

#[derive(Clone)]
struct ByTurns(Arc<Rules>);

struct Rules {
    host: Host,
    score: Hook,
    points: Hook,
    bounds: Hook,
    is_impartial: bool,
    max_score: Option<Score>,
}

pub fn atom(host: Host, description: &Bound<'_, PyAny>) -> PyResult<Atom> {
    let [own_score, points, bounds] =
        ["score", "points", "bounds"].map(|name| hook(description, name));
    let (own_score, points, bounds) = (own_score?, points?, bounds?);
    let is_impartial = description.get_item("impartial")?.is_truthy()?;
    let is_normal = is_impartial || own_score.is_none() && points.is_none();
    let declared =
        hook(description, "max_score")?.map(|most| score("max_score", most.bind(description.py())));
    let max_score = if is_normal { Some(Score::WIN) } else { declared.transpose()? };
    let convention = Convention {
        // Endless play is a draw.
        has_draws: !is_impartial,
        without_nimbers: (!is_impartial).then_some("a game that is not declared impartial"),
        ..if is_normal { Convention::NORMAL } else { Convention::SCORED }
    };
    let name = host.name.clone();
    let game = ByTurns(Arc::new(Rules {
        host,
        score: own_score,
        points,
        bounds,
        is_impartial,
        max_score,
    }));
    Ok(Atom::drawn_by(game, Packed::<1>, Sharing::Name(&name), |game, &at| game.0.host.view(at))
        .with(convention))
}

impl Game for ByTurns {
    type Position = u32;
    type Move = Move;

    fn start(&self) -> u32 {
        self.0.host.start
    }

    #[inline]
    fn moves(&self, &at: &u32) -> impl Iterator<Item = Move> {
        self.0.host.moves((at, 0), false)
    }

    #[inline]
    fn play(&self, &at: &u32, mv: &Move) -> u32 {
        self.0.host.play((at, 0), mv)
    }

    fn score(&self, &at: &u32) -> Score {
        self.0
            .host
            .ask_hook(&self.0.score, at, |found| score("score", &found))
            .unwrap_or(Score::LOSS)
    }

    #[inline]
    fn points(&self, &at: &u32, mv: &Move) -> Score {
        let ask = |points: &Py<PyAny>| {
            self.0.host.ask(at, |at| {
                score("points", &points.bind(at.py()).call1((&at, mv.object(at.py())))?)
            })
        };
        self.0.points.as_ref().and_then(ask).unwrap_or(Score::DRAW)
    }

    fn declares_points(&self) -> bool {
        self.0.points.is_some() && !self.0.is_impartial
    }

    fn name(&self) -> String {
        self.0.host.name.clone()
    }

    fn show(&self, &at: &u32) -> Option<String> {
        self.0.host.show(at)
    }

    fn impartial(&self) -> bool {
        self.0.is_impartial
    }

    #[inline]
    fn canonical(&self, &at: &u32, key: &mut Key) -> bool {
        let host = &self.0.host;
        let number = |found: Bound<'_, PyAny>| {
            (!found.is_none()).then(|| host.keys.number(&found)).transpose()
        };
        host.ask_hook(&host.canonical, at, number)
            .flatten()
            .map(|number| key.push(number.into()))
            .is_some()
    }

    fn parts(&self, &at: &u32, parts: &mut Vec<u32>) {
        self.0.host.parts(at, parts);
    }

    fn weight(&self, &at: &u32) -> u32 {
        self.0.host.weight(at)
    }

    fn max_score(&self) -> Option<Score> {
        self.0.max_score
    }

    fn bounds(&self, &at: &u32) -> Option<RangeInclusive<Score>> {
        let read = |found: Bound<'_, PyAny>| match found.extract::<Option<[Bound<'_, PyAny>; 2]>>()
        {
            Ok(Some([least, most])) => Ok(Some(score("bounds", &least)?..=score("bounds", &most)?)),
            Ok(None) => Ok(None),
            Err(_) => Err(wrong("bounds", "two ints or None", &found)),
        };
        self.0.host.ask_hook(&self.0.bounds, at, read).flatten()
    }

    #[inline]
    fn candidates(&self, &at: &u32) -> impl Iterator<Item = Move> {
        self.0.host.moves((at, 0), true)
    }

    #[inline]
    fn fault(&self) -> Option<String> {
        self.0.host.fault()
    }
}
