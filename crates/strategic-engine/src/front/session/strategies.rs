//! Strategies by their numbers, for a front end that cannot keep a borrow.

use std::sync::Arc;

use strategic_core::game::spelling::find_typed;

use super::Session;
use crate::words::short;
use crate::{
    AnyGame, AnyMove, Count, Error, ErrorKind, Game, Goal, Player, Result, Step, Strategy,
};

/// One of a player's strategies that reach a goal.
#[derive(Clone)]
#[expect(missing_docs)]
pub struct Numbered {
    pub player: Player,
    pub goal: Goal,
    pub index: Count,
}

type Plays<'s> = Box<dyn Iterator<Item = Result<Vec<Step<AnyGame>>>> + Send + 's>;

self_cell::self_cell!(
    /// A strategy's plays, each found when it is asked for.
    pub struct OwnedPlays {
        owner: Arc<Session>,
        #[covariant]
        dependent: Plays,
    }
);

impl Iterator for OwnedPlays {
    type Item = Result<Vec<Step<AnyGame>>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.with_dependent_mut(|_, plays| plays.next())
    }
}

impl Session {
    /// How many of a player's strategies reach a goal.
    pub fn count_strategies(&self, player: Player, goal: Goal) -> Result<Count> {
        self.check_strategies(player).and_then(|()| self.solver().strategies(player, goal).count())
    }

    /// The number of the one with the smallest tree, if there is any.
    pub fn smallest_strategy(&self, player: Player, goal: Goal) -> Result<Option<Count>> {
        self.solver().strategies(player, goal).smallest()?.map(|it| it.index()).transpose()
    }

    /// Whether there is such a strategy.
    pub fn has_strategy(&self, Numbered { player, goal, index }: Numbered) -> Result<bool> {
        Ok(self.solver().strategies(player, goal).nth(index)?.is_some())
    }

    fn strategy(
        &self,
        Numbered { player, goal, index }: Numbered,
    ) -> Result<Strategy<'_, AnyGame>> {
        self.solver().strategies(player, goal).get(index)
    }

    /// A strategy's plays.
    pub fn plays(self: Arc<Self>, strategy: Numbered) -> Result<OwnedPlays> {
        OwnedPlays::try_new(self, |session| {
            Ok(Box::new(session.strategy(strategy)?.plays().map(|play| Ok(play?.to_vec()))))
        })
    }

    /// A strategy's move after the moves with these labels, unless the game is then over.
    pub fn move_after(
        &self,
        strategy: Numbered,
        labels: &[String],
    ) -> Result<Option<Step<AnyGame>>> {
        let (game, mut history) = (self.game(), Vec::<AnyMove>::new());
        let at = labels.iter().try_fold(game.start(), |at, label| {
            let illegal =
                || Error::new(ErrorKind::Input, format!("`{}` is not a legal move", short(label)));
            let mv = find_typed(game.moves(&at), label);
            let mv = mv.ok_or_else(|| illegal().after_play(labels[..history.len()].to_vec()))?;
            history.push(mv.clone());
            Ok::<_, Error>(game.play(&at, &mv))
        })?;
        let Some(mv) = self.strategy(strategy)?.move_after(&history)? else { return Ok(None) };
        Ok(self.solver().options(&at)?.into_iter().find(|step| *step.mv() == mv))
    }
}
