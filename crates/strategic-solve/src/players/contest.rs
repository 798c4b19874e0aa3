//! A game being played.

use std::fmt;

use hashbrown::HashMap;
use strategic_core::game::{check_fault, named_cycle, plus_points};
use strategic_core::hidden::Phase;
use strategic_core::{Error, ErrorKind, Game, Outcome, Player, Result, Score};

use super::{Choice, Contestant, game_over, typed};
use strategic_core::limits::{check_play, cycle_with_points};

/// How a [`Match`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No move was left. This is the first player's score, with all the points of the match.
    Scored(Score),
    /// Two positions in a row each stood for the third time with the same player to move. That is
    /// taken for endless play, which is a draw.
    Repetition,
    /// This player stopped, so there is no result.
    Stopped(Player),
    /// Endless play, as in `Repetition`, with the first player this many points ahead. It is not 0.
    Endless(Score),
}

impl Ending {
    /// The first player's score, unless the game was left unfinished.
    pub fn score(self) -> Option<Score> {
        match self {
            Self::Scored(score) | Self::Endless(score) => Some(score),
            Self::Repetition => Some(Score::DRAW),
            Self::Stopped(_) => None,
        }
    }

    /// Who won, if anyone did.
    pub fn winner(self) -> Option<Player> {
        match self.score()?.outcome() {
            Outcome::Win => Some(Player::First),
            Outcome::Loss => Some(Player::Second),
            _ => None,
        }
    }
}

/// One play of a game: the moves so far, and where they lead. A failure leaves it as it was before
/// the move that failed, so it can go on.
pub struct Match<'g, G: Game> {
    game: &'g G,
    moves: Vec<G::Move>,
    /// The start, and the position after each move.
    positions: Vec<G::Position>,
    /// The first player's points less the second's, at each of them.
    leads: Vec<Score>,
    /// How often each of them has stood with the first player to move, and with the second.
    visits: HashMap<G::Position, [u32; 2]>,
}

impl<'g, G: Game> Match<'g, G> {
    /// The match before its first move.
    pub fn new(game: &'g G) -> Self {
        let start = game.start();
        let visits = [(start.clone(), [1, 0])].into_iter().collect();
        Self { game, moves: Vec::new(), positions: vec![start], leads: vec![Score::DRAW], visits }
    }

    /// Lets two players take turns, from the present position to the end.
    ///
    /// # Errors
    /// If a player fails or makes an illegal move, or if the rules fail.
    pub fn run(
        &mut self,
        first: &mut dyn Contestant<G>,
        second: &mut dyn Contestant<G>,
    ) -> Result<Ending> {
        loop {
            if let Some(ending) = self.ending()? {
                return Ok(ending);
            }
            let mover = self.mover();
            let player: &mut dyn Contestant<G> =
                if mover == Player::First { &mut *first } else { &mut *second };
            let choice = player.choose(self.position(), &self.moves);
            match check_fault(self.game).and(choice)? {
                Choice::Move(mv) if player.is_trusted() => play_trusted(self, mv)?,
                Choice::Move(mv) => self.play(mv)?,
                Choice::Undo if self.moves.len() < 2 => {
                    let cause = format!("the {mover} player has no move to take back");
                    return Err(self.placed(Error::new(ErrorKind::Input, cause)));
                }
                Choice::Undo => drop([self.undo(), self.undo()]),
                Choice::Stop => return Ok(Ending::Stopped(mover)),
            }
        }
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    /// If the move is illegal or the match is over, or if the rules fail.
    pub fn play(&mut self, mv: G::Move) -> Result<()> {
        let checked = match self.ending()? {
            Some(_) => Err(game_over()),
            None => typed::check_legal(self.game, self.position(), &mv),
        };
        check_fault(self.game)?;
        checked.map_err(|error| self.placed(error))?;
        play_trusted(self, mv)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let turn = self.moves.len() % 2;
        let mv = self.moves.pop()?;
        self.leads.pop();
        self.visits.get_mut(&self.positions.pop()?)?[turn] -= 1;
        Some(mv)
    }

    /// How it has ended, or `None` while it goes on.
    pub fn ending(&self) -> Result<Option<Ending>> {
        let (at, length) = (self.position(), self.moves.len());
        // One of two positions in a row is each player's to move from, and a perfect player that
        // is winning never has the same one three times. So this draw takes no win from it.
        let is_third = |length: usize| self.visits[&self.positions[length]][length % 2] >= 3;
        // In a puzzle only the player who acts has a win to lose.
        let is_acting = || self.game.hidden(at).is_some_and(|it| it.phase == Phase::Acting);
        let ending = if self.game.moves(at).next().is_none() {
            Some(Ending::Scored(plus_points(self.for_first(self.game.score(at)), self.lead())?))
        } else if is_third(length) && (is_third(length - 1) || is_acting()) {
            Some(self.endless()?)
        } else {
            None
        };
        check_fault(self.game).map(|()| ending)
    }

    /// The ending of a match whose position has stood before.
    fn endless(&self) -> Result<Ending> {
        let since = self.positions.iter().position(|at| at == self.position()).unwrap_or(0);
        if self.leads[since..].iter().all(|&lead| lead == self.lead()) {
            let is_level = self.lead() == Score::DRAW;
            return Ok(if is_level { Ending::Repetition } else { Ending::Endless(self.lead()) });
        }
        let round = self.positions.iter().zip(&self.moves).skip(since);
        let mut round = round.map(|(at, mv)| (self.game.show(at), mv.to_string()));
        Err(named_cycle(cycle_with_points(), &mut round))
    }

    /// The points that the first player has collected so far, less the second's.
    pub fn lead(&self) -> Score {
        self.leads[self.moves.len()]
    }

    /// The mover's score as the first player's.
    fn for_first(&self, score: Score) -> Score {
        if self.mover() == Player::First { score } else { -score }
    }

    /// The moves so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position after them.
    pub fn position(&self) -> &G::Position {
        &self.positions[self.moves.len()]
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        if self.moves.len().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    fn placed(&self, error: Error) -> Error {
        error.after_play(self.moves.iter().map(ToString::to_string))
    }
}

/// Makes a move that is known to be legal.
pub fn play_trusted<G: Game>(contest: &mut Match<'_, G>, mv: G::Move) -> Result<()> {
    let length = contest.moves.len() + 1;
    check_play(length)?;
    let next = contest.game.play(contest.position(), &mv);
    let points = contest.for_first(contest.game.points(contest.position(), &mv));
    check_fault(contest.game)?;
    contest.leads.push(plus_points(contest.lead(), points)?);
    contest.visits.entry(next.clone()).or_default()[length % 2] += 1;
    contest.positions.push(next);
    contest.moves.push(mv);
    Ok(())
}

impl<G: Game> fmt::Debug for Match<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves.iter().map(ToString::to_string).collect();
        f.debug_struct("Match").field("game", &self.game.name()).field("moves", &moves).finish()
    }
}
