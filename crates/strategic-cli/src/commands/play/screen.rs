//! What happens in a match, as text for people or as a line of JSON for each event.

use std::io::{self, IsTerminal};

use itertools::Itertools;
use strategic_engine::json::Line;
use strategic_engine::players::{Ending, Match, typed};
use strategic_engine::words::{self, cut, short};
use strategic_engine::{AnyGame, AnyPosition, Error, Game, Hint, Outcome, Output, Player, Result};
use strategic_engine::{Score, Value, Viewable, drawing};

use super::players::{PlayerKind, Players};
use crate::progress;

const COMMANDS: &str = "Type a move, hint, undo or quit.";
const UNSURE: &str = "the search reached a limit, so it may not be best";

pub struct Screen<'g, 'o, 'w> {
    game: &'g AnyGame,
    players: Players,
    out: &'o mut Output<'w>,
}

fn event(name: &str) -> Line {
    Line::new().text("event", name)
}

impl<'g, 'o, 'w> Screen<'g, 'o, 'w> {
    pub fn new(game: &'g AnyGame, players: Players, out: &'o mut Output<'w>) -> Self {
        Self { game, players, out }
    }

    pub fn start(&mut self, at: &AnyPosition) -> Result<()> {
        let Players(first, second) = self.players;
        if self.out.is_json() {
            let line = event("start").game(self.game).text("first", first.name());
            return self.positioned(line.text("second", second.name()), at);
        }
        writeln!(self.out, "{}", words::heading(self.game))?;
        if first == PlayerKind::Human || second == PlayerKind::Human {
            let rules = self.game.rules().collect_vec();
            for (name, text) in &rules {
                let text = words::cut(text, 400);
                let text = if rules.len() > 1 { format!("{name}: {text}") } else { text };
                writeln!(self.out, "{}", drawing::wrapped(text.split(' '), " ").join("\n"))?;
            }
            if self.game.is_puzzle() && second == PlayerKind::Human {
                writeln!(
                    self.out,
                    "Think of a secret, and say what each action shows. If an action wins, say won."
                )?;
            }
            writeln!(self.out, "{COMMANDS}")?;
        }
        self.draw(at)
    }

    pub fn menu(&mut self, at: &AnyPosition) -> Result<()> {
        if self.out.is_json() {
            Ok(())
        } else {
            writeln!(self.out, "{}", typed::menu(self.game, at))
        }
    }

    /// Says that a line of input is awaited.
    pub fn prompt(&mut self, mover: Player, at: &AnyPosition) -> Result<()> {
        if self.out.is_json() {
            let (moves, has_more) = typed::listing(self.game, at);
            let line = event("turn").text("player", mover).field("moves", moves);
            return line.field("more_moves", has_more).write(self.out);
        }
        let own = if self.is_answering(mover) { "Your answer" } else { "Your move" };
        let whose = if self.players.are_alike() { self.name(mover) } else { own };
        let names = self.game.convention().players;
        let name = names.map(|names| format!(" ({})", names[usize::from(mover == Player::Second)]));
        write!(self.out, "{whose}{}> ", name.unwrap_or_default())?;
        self.out.send()
    }

    /// Ends the prompt's line, unless the terminal has done so with its echo.
    pub fn typed(&mut self, line: Option<&str>) -> Result<()> {
        let is_echoed = line.is_some() && io::stdin().is_terminal() && io::stdout().is_terminal();
        if !is_echoed && !self.out.is_json() {
            writeln!(self.out, "{}", short(line.unwrap_or("")))?;
        }
        // The cursor is at the start of a line again, so the progress line may come.
        progress::aside(|| ());
        self.out.send()
    }

    pub fn help(&mut self, at: &AnyPosition) -> Result<()> {
        if !self.out.is_json() {
            self.draw(at)?;
            writeln!(self.out, "{COMMANDS}")?;
        }
        self.menu(at)
    }

    pub fn refused(&mut self, line: &str, error: &Error) -> Result<()> {
        if self.out.is_json() {
            return event("refused").text("input", line).text("error", error).write(self.out);
        }
        let cause = cut(error.cause(), 400);
        let (initial, rest) = cause.split_at_checked(1).unwrap_or(("", &cause));
        writeln!(self.out, "{}{rest}.", initial.to_uppercase())
    }

    pub fn hint(&mut self, mover: Player, Hint { label, outcome }: Hint) -> Result<()> {
        if self.game.is_puzzle() {
            return self.puzzle_hint(mover, &label, outcome.map(|it| it != Outcome::Draw));
        }
        if self.out.is_json() {
            let outcome = outcome.map_or("unknown".to_owned(), |outcome| outcome.to_string());
            return event("hint").text("move", label).text("outcome", outcome).write(self.out);
        }
        let label = short(&label);
        match outcome {
            Some(Outcome::Win) => writeln!(self.out, "Hint: {label} wins."),
            Some(Outcome::Loss) => writeln!(self.out, "Hint: {label}, though every move loses."),
            Some(_) => writeln!(self.out, "Hint: {label} draws."),
            None => writeln!(self.out, "Hint: {label} ({UNSURE})."),
        }
    }

    fn puzzle_hint(&mut self, mover: Player, label: &str, sure_win: Option<bool>) -> Result<()> {
        if self.out.is_json() {
            return event("hint").text("move", label).field("sure_win", sure_win).write(self.out);
        }
        let remark = match (sure_win, self.is_answering(mover)) {
            (None, _) => &format!(" ({UNSURE})"),
            (Some(true), false) => " is sure to win",
            (Some(false), false) => ", though no action is sure to win",
            (Some(true), true) => " is the hardest answer",
            (Some(false), true) => " leaves no sure win",
        };
        writeln!(self.out, "Hint: {}{remark}.", short(label))
    }

    /// Whether the mover is the one who keeps a puzzle's secret.
    fn is_answering(&self, mover: Player) -> bool {
        self.game.is_puzzle() && mover == Player::Second
    }

    /// `is_best` is `None` for a person's move.
    pub fn moved(
        &mut self,
        mover: Player,
        (label, points): (&str, Score),
        is_best: Option<bool>,
        contest: &Match<'_, AnyGame>,
    ) -> Result<()> {
        let (reached, lead) = (contest.position(), contest.lead());
        if self.out.is_json() {
            let line =
                event("move").text("player", mover).text("by", self.players.of(mover).name());
            let mut line = line.text("move", label).field("perfect", is_best);
            if self.game.declares_points() {
                line = line.field("points", points.get()).field("lead", lead.get());
            }
            return self.positioned(line, reached);
        }
        if let Some(is_best) = is_best {
            let remark = if is_best { String::new() } else { format!(" ({UNSURE})") };
            let verb = if self.is_answering(mover) { "answers" } else { "plays" };
            writeln!(self.out, "{} {verb} {}{remark}.", self.name(mover), short(label))?;
        }
        if self.game.is_puzzle() && mover == Player::First {
            // Nothing more is known until the answer.
            return self.out.send();
        }
        if points != Score::DRAW {
            let leader = if lead > Score::DRAW { Player::First } else { Player::Second };
            let standing = match (self.name(leader), lead.get().abs()) {
                (_, 0) => "The points are level".to_owned(),
                ("You", lead) => format!("You lead by {lead}"),
                (name, lead) => format!("{name} leads by {lead}"),
            };
            writeln!(self.out, "That collects {points}. {standing}.")?;
        }
        self.draw(reached)
    }

    pub fn undone(&mut self, labels: &[String], at: &AnyPosition) -> Result<()> {
        if self.out.is_json() {
            return self.positioned(event("undo").field("moves", labels), at);
        }
        writeln!(
            self.out,
            "Took back {}.",
            words::listed(labels.iter().map(|label| short(label)))
        )?;
        self.draw(at)
    }

    pub fn end(&mut self, ending: Ending, labels: &[String]) -> Result<()> {
        let (score, winner) = (ending.score(), ending.winner());
        let rounds = labels.len() as u64 / 2;
        if self.out.is_json() {
            let (line, outcome) =
                (event("end").game(self.game), score.map(|score| score.outcome().to_string()));
            let line = match self.game.is_puzzle() {
                true => line.field("won", score.map(|_| winner.is_some())).field("rounds", rounds),
                false => {
                    line.field("outcome", outcome).field("value", score.map(Value::of(self.game)))
                }
            };
            let line = line.field("winner", winner.map(|winner| winner.to_string()));
            return line.field("moves", labels).write(self.out);
        }
        if !labels.is_empty() {
            let labels = labels.iter().map(|label| short(label)).collect_vec();
            let words = ["Played:"].into_iter().chain(labels.iter().map(String::as_str));
            writeln!(self.out, "{}", drawing::wrapped(words, "  ").join("\n"))?;
        }
        let points = score.filter(|_| self.game.has_scores());
        let points = points.map(|score| score.max(-score)).map(Value::of(self.game));
        let points = points.map(|points| format!(", with a score of {points}"));
        let rounds = self
            .game
            .is_puzzle()
            .then(|| format!(" in {}", words::counted(rounds, "round", "rounds")));
        let points = points.or(rounds).unwrap_or_default();
        if matches!(ending, Ending::Endless(_)) {
            writeln!(self.out, "Play repeats itself, so the points stand as they are.")?;
        }
        match (ending, winner.map(|winner| self.name(winner))) {
            (_, Some("You")) => writeln!(self.out, "You win{points}."),
            (_, Some(name)) => writeln!(self.out, "{name} wins{points}."),
            (Ending::Repetition, _) if self.game.is_puzzle() => {
                writeln!(self.out, "The same states keep coming back, so the puzzle is not won.")
            }
            (Ending::Scored(_), _) if self.game.is_puzzle() => {
                writeln!(self.out, "The puzzle is not won.")
            }
            (Ending::Repetition, _) => writeln!(self.out, "The game is a draw by repetition."),
            (Ending::Scored(_), _) => writeln!(self.out, "The game is a draw."),
            _ => writeln!(self.out, "The game is left unfinished."),
        }
    }

    fn name(&self, player: Player) -> &'static str {
        match (self.players.are_alike(), player, self.players.of(player)) {
            (true, Player::First, _) => "The first player",
            (true, Player::Second, _) => "The second player",
            (false, _, PlayerKind::Human) => "You",
            (false, _, PlayerKind::Engine) => "The engine",
        }
    }

    fn positioned(&mut self, line: Line, at: &AnyPosition) -> Result<()> {
        line.position("position", &self.game.view(at)).write(self.out)
    }

    fn draw(&mut self, at: &AnyPosition) -> Result<()> {
        let lines = drawing::position(self.game, at);
        writeln!(self.out)?;
        for line in &lines {
            writeln!(self.out, "{}", format!("  {line}").trim_end())?;
        }
        if !lines.is_empty() {
            writeln!(self.out)?;
        }
        self.out.send()
    }
}
