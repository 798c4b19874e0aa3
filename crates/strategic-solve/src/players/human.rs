//! The player that asks a person.

use std::fmt;
use std::io::{BufRead, Write};

use strategic_core::text::printable;
use strategic_core::{Error, ErrorKind, Game, Result};

use super::typed::{self, Request};
use super::{Choice, Contestant};

type Drawing<'a, P> = Box<dyn Fn(&P) -> Option<String> + 'a>;

/// Shows a person the position and its moves, and reads a line for each choice.
///
/// It asks again after a mistyped move, and understands `hint`, `undo`, `help` and `quit`. At the
/// end of input it [stops](Choice::Stop).
pub struct Human<'a, G: Game> {
    game: &'a G,
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    draw: Drawing<'a, G::Position>,
    adviser: Option<Box<dyn Contestant<G> + 'a>>,
}

impl<'a, G: Game> Human<'a, G> {
    /// The person who reads `output` and types `input`.
    pub fn new(game: &'a G, input: impl BufRead + 'a, output: impl Write + 'a) -> Self {
        let draw = Box::new(|at: &_| game.show(at).map(|text| printable(&text).into_owned()));
        Self { game, input: Box::new(input), output: Box::new(output), draw, adviser: None }
    }

    /// Draws positions with `draw`, in place of [`Game::show`].
    #[must_use]
    pub fn drawing(self, draw: impl Fn(&G::Position) -> String + 'a) -> Self {
        Self { draw: Box::new(move |at| Some(draw(at))), ..self }
    }

    /// Answers `hint` with the move that `adviser` would make.
    #[must_use]
    pub fn hints(self, adviser: impl Contestant<G> + 'a) -> Self {
        Self { adviser: Some(Box::new(adviser)), ..self }
    }

    fn say(&mut self, text: &str) -> Result<()> {
        let written = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        written
            .map_err(|error| Error::new(ErrorKind::Io, format!("cannot ask for a move: {error}")))
    }

    fn hint(&mut self, at: &G::Position, history: &[G::Move]) -> String {
        match self.adviser.as_mut().map(|adviser| adviser.choose(at, history)) {
            Some(Ok(Choice::Move(mv))) => {
                format!("Hint: {}", printable(&typed::label(self.game, at, &mv)))
            }
            Some(Err(error)) => format!("No hint: {error}."),
            _ => "There is no hint.".to_owned(),
        }
    }
}

impl<G: Game> Contestant<G> for Human<'_, G> {
    fn choose(&mut self, at: &G::Position, history: &[G::Move]) -> Result<Choice<G::Move>> {
        let menu = typed::menu(self.game, at);
        let reply = history.last().map(|mv| format!("Last move: {}", printable(&mv.to_string())));
        let lines: Vec<_> =
            [reply, (self.draw)(at), Some(menu.clone())].into_iter().flatten().collect();
        let mut remark = lines.join("\n");
        loop {
            self.say(&format!("{remark}\n> "))?;
            let Some(line) = typed::read_line(&mut self.input)? else {
                return self.say("\n").map(|()| Choice::Stop);
            };
            remark = match typed::understand(self.game, at, &line)? {
                Request::Move(mv) => return Ok(Choice::Move(mv)),
                Request::Quit => return Ok(Choice::Stop),
                Request::Undo if history.len() >= 2 => return Ok(Choice::Undo),
                Request::Undo => "There is no move to take back.".to_owned(),
                Request::Hint => self.hint(at, history),
                Request::Help => format!("Type a move, hint, undo or quit.\n{menu}"),
                Request::Mistake(error) => format!("{error}.\n{menu}"),
            };
        }
    }
}

impl<G: Game> fmt::Debug for Human<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Human").field("game", &self.game.name()).finish_non_exhaustive()
    }
}
