//! A proof in the `tree` or `graph` form: the wording that all formats share, and its JSON.

use strategic_proof::format::Mover;

use super::outline::{Ending, Entry, Outline, Outlines, Reached, lead};
use crate::front::picture::inline::Frame;
use crate::json::{self, Line, Plays};
use crate::words::{self, Findings, cut, short};
use crate::{
    AnyGame, AnyProof, Convention, Form, Game, Outcome, Output, Result, Score, Value, View,
    Viewable,
};

/// A proof that has been read: one strategy, or one for each player.
pub struct StrategyProof {
    name: String,
    title: String,
    claim: Option<Outcome>,
    /// Whether it is about a puzzle, and the fewest rounds that it claims.
    pub is_puzzle: bool,
    rounds: Option<u32>,
    /// The exact score that is claimed, if one is.
    value: Option<Score>,
    /// The rules that it was checked against, if it was.
    game: Option<AnyGame>,
    frame: Option<Frame>,
    pub outlines: Vec<Outline>,
}

/// The game and what the proof claims. Without the rules, it says that this is only a claim.
pub fn title(proof: &AnyProof, game: Option<&AnyGame>) -> String {
    let findings = Findings {
        outcome: proof.claim(),
        value: proof.claimed_value(),
        nimber: proof.claimed_nimber(),
        not_nimber: proof.claimed_not_nimber(),
        rounds: proof.claimed_rounds(),
    };
    if let Some(game) = game {
        return words::conclusion(game, findings);
    }
    let claim = findings.in_words(proof.form() == Form::Rounds, |value| {
        (value != Score::DRAW).then(|| Value::whole(value.get().into()))
    });
    format!("{} (unchecked): the proof claims that {claim}", short(proof.game()))
}

impl StrategyProof {
    pub fn new(proof: &AnyProof, game: Option<AnyGame>, outlines: Outlines) -> Self {
        let outlines = outlines.finish(game.as_ref().map(Game::start).as_ref());
        let (name, claim, value) = (proof.game().to_owned(), proof.claim(), proof.claimed_value());
        let title = title(proof, game.as_ref());
        let is_puzzle =
            proof.form() == Form::Rounds || game.as_ref().is_some_and(AnyGame::is_puzzle);
        let shown = Self {
            name,
            title,
            claim,
            is_puzzle,
            rounds: proof.claimed_rounds(),
            value,
            game,
            frame: None,
            outlines,
        };
        let entries = shown.outlines.iter().flat_map(|outline| &outline.entries);
        Self { frame: Frame::around(entries.filter_map(|entry| shown.view(entry))), ..shown }
    }

    /// The game, and who wins it.
    pub fn title(&self) -> String {
        self.title.clone()
    }

    pub fn game(&self) -> Option<&AnyGame> {
        self.game.as_ref()
    }

    /// What a strategy achieves, as in `wins`.
    pub fn goal(&self, outline: &Outline) -> String {
        match self.value {
            None => "wins".to_owned(),
            Some(Score::DRAW) => "at least draws".to_owned(),
            Some(_) => format!("scores at least {}", self.value_of(outline.least)),
        }
    }

    /// Whether it shows a sure win in a puzzle.
    pub fn is_decision_tree(&self) -> bool {
        self.is_puzzle && self.claim == Some(Outcome::Win)
    }

    /// Who S and P are in one strategy.
    pub fn roles(&self, outline: &Outline) -> String {
        let (goal, s, p) = (self.goal(outline), outline.owner, words::opponent(outline.owner));
        if self.is_decision_tree() {
            return "S takes the actions, and wins whatever observations P gives".to_owned();
        }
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

    /// Whether its game is known, and may have points.
    pub fn has_points(&self) -> bool {
        self.game.as_ref().is_some_and(Game::declares_points)
    }

    /// Who has won at the end of a play in which S has gained `lead`.
    pub fn result(&self, last: &Entry, lead: i128) -> Option<String> {
        if let Some(known) =
            self.game.as_ref().filter(|_| self.is_decision_tree()).and_then(|_| self.text(last))
        {
            return Some(format!("S wins, and has narrowed it down to {known}"));
        } else if let Some(end) = self.end(last, lead) {
            return Some(format!("The game is over: {end}"));
        }
        let (score, stuck) = (self.score(last)?, last.mover.other());
        let Convention { meaning, flipped, .. } = Convention::NORMAL;
        let is_by_moves = [meaning, flipped].contains(&self.game.as_ref()?.convention().meaning);
        Some(match if stuck == Mover::S { score } else { -score }.outcome() {
            _ if !is_by_moves => "The game is over: S wins".to_owned(),
            Outcome::Win => format!("{stuck} has no move, and wins"),
            Outcome::Loss => format!("{stuck} has no move, and loses"),
            _ => format!("{stuck} has no move: a draw"),
        })
    }

    /// Who has won a finished play, and by how much. `None` if every play is simply a win for S.
    pub fn end(&self, last: &Entry, lead: i128) -> Option<String> {
        let (score, is_plain) = (self.score(last)?, !self.game.as_ref()?.has_scores());
        let (sign, score) = ((i128::from(score.get()) + lead).signum(), self.total(score, lead));
        Some(match sign {
            _ if is_plain && self.value.is_none() => return None,
            1 if is_plain => "S wins".to_owned(),
            -1 if is_plain => "P wins".to_owned(),
            1 => format!("S wins, scoring {score}"),
            -1 => format!("P wins, and S scores {score}"),
            _ => "a draw".to_owned(),
        })
    }

    fn value_of(&self, score: Score) -> Value {
        self.game.as_ref().map_or(Value::whole(score.get().into()), |game| Value::of(game)(score))
    }

    /// A score with some points. A game that has those has no fractions.
    fn total(&self, score: Score, lead: i128) -> Value {
        if lead == 0 { self.value_of(score) } else { Value::whole(i128::from(score.get()) + lead) }
    }

    /// S's score at an end, without the points on the way.
    pub fn score(&self, last: &Entry) -> Option<Score> {
        let Reached::Played(at) = &last.reached else { return None };
        let score = self.game.as_ref()?.score(at);
        Some(if last.mover == Mover::P { score } else { -score })
    }

    pub fn view(&self, entry: &Entry) -> Option<View> {
        match &entry.reached {
            Reached::Played(at) => Some(self.game.as_ref()?.view(at)),
            Reached::Recorded(text) => Some(View::Text(text.to_string())),
            Reached::Unknown => None,
        }
    }

    /// A line for each strategy.
    pub fn write_json(&self, out: &mut Output<'_>) -> Result<()> {
        let is_impartial = self.game.as_ref().is_some_and(Game::impartial);
        let plain = if self.claim == Some(Outcome::Win) { Score::WIN } else { Score::LOSS };
        let value = self.value.or(is_impartial.then_some(plain)).map(|score| self.value_of(score));
        self.outlines.iter().try_for_each(|outline| {
            let line = Line::new().field("game", &self.name);
            let line = match self.is_puzzle {
                true => line.sure_win(Some(self.is_decision_tree()), self.rounds),
                false => line.outcome(self.claim).field("value", &value),
            };
            let line = line.text("player", outline.owner);
            let line = line.field("at_least", self.value_of(outline.least));
            let line = line.field("checked", self.game.is_some());
            line.write_with(&(self, outline), out, |out| self.write_scores(outline, out))
        })
    }

    /// The field with S's score in each play. Endless play adds 0 to the points.
    fn write_scores(&self, outline: &Outline, out: &mut Output<'_>) -> Result<()> {
        let mut comma = "";
        write!(out, ",\"scores\":[")?;
        outline.for_each_play(|play, ending| {
            let score = match ending {
                Ending::NoMove => self.score(play.last().copied().unwrap_or(&outline.entries[0])),
                Ending::Cycle => Some(Score::DRAW),
            };
            let score = json::encode(score.map(|score| self.total(score, lead(play))));
            write!(out, "{}{score}", std::mem::replace(&mut comma, ","))
        })?;
        write!(out, "]")
    }
}

impl Plays for (&StrategyProof, &Outline) {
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
