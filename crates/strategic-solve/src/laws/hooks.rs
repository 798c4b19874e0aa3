//! The law of each hook, at one position. A breach is the hook's name and what is wrong.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::game::parts_of;
use strategic_core::text::clipped;
use strategic_core::{Game, Key, Result, Score};

use super::explored::{Explored, Truth};
use super::heaps::HeapTruths;

pub(super) type Breach = Option<(&'static str, String)>;

pub(super) struct Tester<'g, G: Game> {
    pub(super) explored: Explored<'g, G>,
    /// The first solved entry with each key, and with each dense index.
    keys: HashMap<Key, usize>,
    indices: HashMap<usize, usize>,
    heaps: HeapTruths<'g>,
}

impl<'g, G: Game> Tester<'g, G> {
    pub(super) fn new(explored: Explored<'g, G>) -> Self {
        Self {
            explored,
            keys: HashMap::new(),
            indices: HashMap::new(),
            heaps: HeapTruths::default(),
        }
    }

    /// An entry's position, for a sentence.
    pub(super) fn name(&self, entry: usize) -> String {
        let text = self.explored.game.show(&self.explored.entries[entry].position);
        match (text, self.explored.play_to(entry).as_deref()) {
            (Some(text), _) => format!("the position {}", clipped(&text)),
            (None, Some([])) => "the start".to_owned(),
            (None, Some(play)) => format!("the position after {}", clipped(&play.join(", "))),
            (None, None) => "a position within a part".to_owned(),
        }
    }

    /// The first law that fails at an entry whose moves are listed.
    pub(super) fn examine(&mut self, entry: usize) -> Result<Breach> {
        let breach = self.rules(entry);
        let Some(truth) = self.explored.entries[entry].truth.filter(|_| breach.is_none()) else {
            return Ok(breach);
        };
        let worths = self.explored.worths(entry)?;
        let breach = self
            .key(entry, truth)
            .or_else(|| self.hints(entry, truth, &worths))
            .or_else(|| self.heaps(entry, truth));
        if breach.is_some() || !self.explored.game.impartial() {
            return Ok(breach);
        }
        for revision in 1..=self.explored.game.parts_revision() {
            let parts = parts_of(self.explored.game, revision, self.at(entry).1);
            if let Some(breach) = self.parts(parts, truth)? {
                let which =
                    if revision > 1 { format!("in revision {revision}, ") } else { String::new() };
                return Ok(Some(("parts", which + &breach)));
            }
        }
        Ok(self.option_parts(entry)?.or_else(|| self.dense(entry, truth)))
    }

    fn at(&self, entry: usize) -> (&'g G, &G::Position, &[usize]) {
        let entry = &self.explored.entries[entry];
        (self.explored.game, &entry.position, entry.children.as_deref().unwrap_or_default())
    }

    fn rules(&self, entry: usize) -> Breach {
        let (game, at, children) = self.at(entry);
        let moves = || game.moves(at).take(children.len() + 1).map(|mv| (mv.to_string(), mv));
        let (first, again) = (moves().collect_vec(), moves().collect_vec());
        if first != again || first.len() != children.len() {
            return Some(("moves", "the moves are not the same each time".to_owned()));
        }
        let is_other = |&((_, mv), &child): &(&(String, G::Move), &usize)| {
            game.play(at, mv) != *self.at(child).1
        };
        if let Some(((label, _), _)) = first.iter().zip(children).find(is_other) {
            return Some((
                "play",
                format!("the move {} does not always reach the same position", clipped(label)),
            ));
        }
        for ((label, mv), &points) in first.iter().zip(&self.explored.entries[entry].points) {
            let breach = |hook, what| Some((hook, format!("the move {} {what}", clipped(label))));
            if points != game.points(at, mv) {
                return breach("points", "does not always have the same points");
            } else if points != Score::DRAW && game.impartial() {
                return breach("impartial", "has points");
            }
        }
        if self.explored.cycle == Some(entry) && game.impartial() {
            return Some((
                "impartial",
                "play can come back here, and so go on for ever".to_owned(),
            ));
        }
        let score = children.is_empty().then(|| game.score(at))?;
        if score != game.score(at) {
            Some(("score", "the score is not the same each time".to_owned()))
        } else if game.impartial() && score != Score::LOSS {
            Some(("impartial", format!("the game ends with a score of {score}, and not a loss")))
        } else {
            let most = game.max_score().filter(|&most| score.max(-score) > most)?;
            Some(("max_score", format!("the game ends with a score of {score}, beyond {most}")))
        }
    }

    fn key(&mut self, entry: usize, truth: Truth) -> Breach {
        let (game, at, _) = self.at(entry);
        let [key, again] = [(); 2].map(|()| {
            let mut key = Key::new();
            game.canonical(at, &mut key).then_some(key)
        });
        if key != again {
            return Some(("canonical", "the key is not the same each time".to_owned()));
        }
        let twin = *self.keys.entry(key?).or_insert(entry);
        let other = self.explored.entries[twin].truth.filter(|other| other.shape != truth.shape)?;
        let moves = [entry, twin].map(|entry| self.at(entry).2.len());
        let difference = match moves {
            _ if truth.value != other.value => {
                format!("their values are {} and {}", truth.value, other.value)
            }
            [own, others] if own != others => format!("they have {own} and {others} moves"),
            _ => "their moves lead to different games".to_owned(),
        };
        Some(("canonical", format!("it has the same key as {}, but {difference}", self.name(twin))))
    }

    fn heaps(&mut self, entry: usize, truth: Truth) -> Breach {
        let (Explored { game, entries, .. }, (_, _, children)) = (&self.explored, self.at(entry));
        let options: Vec<Truth> =
            children.iter().map(|&child| entries[child].truth).collect::<Option<_>>()?;
        self.heaps.breach(*game, &entries[entry].position, truth, &options)
    }

    fn hints(&self, entry: usize, Truth { value, .. }: Truth, worths: &[Score]) -> Breach {
        let (game, at, _) = self.at(entry);
        if let Some((most, worth)) = game
            .max_score()
            .and_then(|most| Some((most, worths.iter().find(|&&worth| worth.max(-worth) > most)?)))
        {
            return Some(("max_score", format!("a move is worth {worth}, beyond {most}")));
        }
        if let Some(range) = game.bounds(at).filter(|range| !range.contains(&value)) {
            return Some((
                "bounds",
                format!("the value is {value}, not from {} to {}", range.start(), range.end()),
            ));
        }
        let (moves, mut best) = (game.moves(at).collect_vec(), None);
        // Candidates mostly come in the order of the moves, so each is looked for after the last.
        let mut rank = 0;
        for mv in game.candidates(at).take(2 * moves.len() + 1) {
            let Some(found) = (rank..moves.len()).chain(0..rank).find(|&rank| moves[rank] == mv)
            else {
                return Some((
                    "candidates",
                    format!("{} is not a legal move", clipped(&mv.to_string())),
                ));
            };
            rank = found;
            best = best.max(Some(worths[rank]));
        }
        (!moves.is_empty() && best != Some(value))
            .then(|| ("candidates", format!("none of them gets the value, {value}")))
    }

    /// Why these cannot be the parts of a position, if they cannot.
    fn parts(&mut self, parts: Vec<G::Position>, whole: Truth) -> Result<Option<String>> {
        let mut solved = Vec::new();
        for part in parts {
            let part = self.explored.number(part, None);
            let Some(truth) = self.explored.solve(part)? else { return Ok(None) };
            solved.push((part, truth));
        }
        let sum = solved.iter().fold(0, |sum, (_, truth)| sum ^ truth.nimber);
        if sum != whole.nimber {
            let each = |&(part, truth): &(usize, Truth)| {
                format!("{} for {}", truth.nimber, self.name(part))
            };
            let each = if solved.is_empty() {
                "there is none".to_owned()
            } else {
                solved.iter().take(8).map(each).join(", ")
            };
            let breach = format!(
                "its nimber is {}, but its parts' nimbers XOR to {sum} ({each})",
                whole.nimber
            );
            return Ok(Some(breach));
        }
        let longer = solved.iter().find(|(_, truth)| truth.height > whole.height);
        Ok(longer.map(|&(part, _)| {
            format!("a part, {}, has a longer play than it has", self.name(part))
        }))
    }

    fn option_parts(&mut self, entry: usize) -> Result<Breach> {
        let (game, at, children) = self.at(entry);
        let (children, mut given) = (children.to_vec(), Vec::new());
        let Some(count) = game.option_parts(at, &mut given) else { return Ok(None) };
        if count != children.len() || given.iter().any(|&(rank, _)| rank as usize >= count) {
            let breach = format!("it does not number the position's {} moves", children.len());
            return Ok(Some(("option_parts", breach)));
        }
        let mut by_move = given.into_iter().into_group_map();
        for (rank, child) in (0..).zip(children) {
            let Some(truth) = self.explored.solve(child)? else { continue };
            if let Some(breach) = self.parts(by_move.remove(&rank).unwrap_or_default(), truth)? {
                return Ok(Some(("option_parts", format!("for {}, {breach}", self.name(child)))));
            }
        }
        Ok(None)
    }

    fn dense(&mut self, entry: usize, truth: Truth) -> Breach {
        let (game, at, _) = self.at(entry);
        let (size, index) = (game.dense_size()?, game.dense_index(at));
        if index >= size {
            return Some(("dense_index", format!("its index, {index}, is not below {size}")));
        }
        let twin = *self.indices.entry(index).or_insert(entry);
        self.explored.entries[twin].truth.filter(|other| other.nimber != truth.nimber)?;
        Some((
            "dense_index",
            format!("it has the same index as {}, but another nimber", self.name(twin)),
        ))
    }
}
