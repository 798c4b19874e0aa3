//! All that is shown of a proof, and what every format says in the same way.

use strategic::internal::{Mover, View, Viewable};
use strategic::{AnyGame, Game, Outcome, Proof, Result};

use super::outline::{Entry, Outline, Outlines, Reached};
use crate::json::{Line, Plays};
use crate::output::Output;
use crate::picture::Frame;
use crate::words::{self, cut, short};

/// A proof that has been read.
pub struct Scene {
    name: String,
    claim: Outcome,
    /// The rules that it was checked against, if it was.
    game: Option<AnyGame>,
    frame: Option<Frame>,
    pub outlines: Vec<Outline>,
}

/// The game, and who wins it or, if there are no rules to check that by, is said to.
pub fn title(name: &str, game: Option<&AnyGame>, claim: Outcome) -> String {
    let verdict = words::verdict(claim);
    match game {
        Some(game) => format!("{}: {verdict}", words::title(game)),
        None => format!("{} (unchecked): the proof claims that {verdict}", short(name)),
    }
}

impl Scene {
    pub fn new(proof: &Proof, game: Option<AnyGame>, outlines: Outlines) -> Self {
        let outlines = outlines.finish(game.as_ref().map(Game::start).as_ref());
        let (name, claim) = (proof.game().to_owned(), proof.claim());
        let scene = Self { name, claim, game, frame: None, outlines };
        let entries = scene.outlines.iter().flat_map(|outline| &outline.entries);
        Self { frame: Frame::around(entries.filter_map(|entry| scene.view(entry))), ..scene }
    }

    /// The game, and who wins it.
    pub fn title(&self) -> String {
        title(&self.name, self.game.as_ref(), self.claim)
    }

    /// Who S and P are in one strategy.
    pub fn cast(&self, outline: &Outline) -> String {
        let goal = if self.claim == Outcome::Draw { "at least draws" } else { "wins" };
        let (s, p) = (outline.owner, words::opponent(outline.owner));
        format!("S, the {s} player, {goal} against every reply of P, the {p}")
    }

    pub fn legend(&self) -> Option<String> {
        self.frame.as_ref().map(Frame::legend)
    }

    /// The drawing of an entry's position, with what has been taken since the one `before`.
    pub fn picture(&self, entry: &Entry, before: Option<&Entry>) -> Option<String> {
        let frame = self.frame.as_ref()?;
        Some(frame.draw(&self.view(entry)?, before.and_then(|entry| self.view(entry)).as_ref()))
    }

    /// An entry's position as text.
    pub fn text(&self, entry: &Entry) -> Option<String> {
        const LENGTH: usize = 160;
        match &entry.reached {
            Reached::Played(at) => Some(cut(&words::position(self.game.as_ref()?, at)?, LENGTH)),
            Reached::Recorded(text) => Some(cut(text, LENGTH)),
            Reached::Unknown => None,
        }
    }

    /// Who has won at the end of a play.
    pub fn result(&self, last: &Entry) -> Option<String> {
        let Reached::Played(at) = &last.reached else { return None };
        let stuck: Mover = last.mover.other();
        Some(match self.game.as_ref()?.score(at).outcome() {
            Outcome::Win => format!("{stuck} has no move, and wins"),
            Outcome::Loss => format!("{stuck} has no move, and loses"),
            _ => format!("{stuck} has no move: a draw"),
        })
    }

    fn view(&self, entry: &Entry) -> Option<View> {
        match &entry.reached {
            Reached::Played(at) => Some(self.game.as_ref()?.view(at)),
            Reached::Recorded(text) => Some(View::Text(text.to_string())),
            Reached::Unknown => None,
        }
    }

    /// A line for each strategy.
    pub fn write_json(&self, out: &mut Output<'_>) -> Result<()> {
        self.outlines.iter().try_for_each(|outline| {
            let line = Line::new().field("game", &self.name).text("outcome", self.claim);
            let line = line.text("player", outline.owner).field("checked", self.game.is_some());
            line.write_with(&(self, outline), out)
        })
    }
}

impl Plays for (&Scene, &Outline) {
    type Step = Entry;

    fn for_each(&self, mut visit: impl FnMut(&[&Entry]) -> Result<()>) -> Result<()> {
        self.1.for_each_play(|play, _| visit(play))
    }

    fn label<'s>(&self, entry: &'s Entry) -> &'s str {
        &entry.label
    }

    fn view(&self, entry: &Entry) -> Option<View> {
        self.0.view(entry)
    }
}
