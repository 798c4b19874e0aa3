//! A tree with information sets, as one player's puzzle.
//!
//! A state is a node at which that player chooses, and the adversary makes all the other player's moves on the way to the
//! next. The observation is the next node's information set. With perfect recall, what is known is then just that set.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use strategic_core::hidden::{HiddenGame, Known, Next, Puzzle};
use strategic_core::{Key, Player, Result, Score};

use crate::explicit::Explicit;
use crate::rules::{Edge, Rules};

/// What happens at a node. Players are numbered from 0, as in the file.
pub(super) enum Role {
    /// With the name of the information set.
    Choice(usize, Arc<str>),
    WonBy(usize),
}

pub(super) struct Unseen {
    pub(super) tree: Explicit,
    pub(super) roles: HashMap<u32, Role>,
    pub(super) starter: usize,
}

impl Rules for Unseen {
    fn moves(&self, at: u32) -> Arc<[Edge]> {
        self.tree.moves(at)
    }

    fn score(&self, at: u32) -> Score {
        self.tree.score(at)
    }

    fn show(&self, at: u32) -> String {
        self.tree.show(at)
    }

    fn write_key(&self, at: u32, key: &mut Key) {
        self.tree.write_key(at, key);
    }

    fn puzzle(self: Arc<Self>, player: Player, name: String) -> Result<Puzzle> {
        let player = self.starter ^ usize::from(player == Player::Second);
        Ok(Viewpoint { game: self, player, name }.puzzle())
    }
}

struct Viewpoint {
    game: Arc<Unseen>,
    player: usize,
    name: String,
}

/// The rank of a move in its information set, and its label.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Action(u32, String);

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.1)
    }
}

type Arrival = Next<Arc<str>, Option<u32>>;

impl Viewpoint {
    /// Wherever the other player can take the game from a node, up to this one's next choice.
    fn arrivals(&self, node: u32) -> impl Iterator<Item = Arrival> {
        let mut stack = vec![node];
        std::iter::from_fn(move || {
            loop {
                let node = stack.pop()?;
                return Some(
                    match (
                        self.game.roles.get(&node),
                        &self.game.tree.nodes[node as usize].moves[..],
                    ) {
                        (Some(Role::Choice(player, set)), _) if *player == self.player => {
                            Next::Seen(Arc::clone(set), Some(node))
                        }
                        (Some(Role::WonBy(player)), _) if *player == self.player => Next::Won,
                        (_, []) => Next::Lost,
                        (_, moves) => {
                            stack.extend(moves.iter().rev().map(|mv| mv.to));
                            continue;
                        }
                    },
                );
            }
        })
    }
}

impl HiddenGame for Viewpoint {
    /// `None` is before the root, where the player passes in order to learn what has happened.
    type State = Option<u32>;
    type Action = Action;
    type Observation = Arc<str>;

    fn states(&self) -> impl Iterator<Item = Option<u32>> {
        let mut first = None;
        let alike = |arrival| match arrival {
            Next::Seen(set, node) => {
                (*first.get_or_insert_with(|| Arc::clone(&set)) == set).then_some(node)
            }
            _ => None,
        };
        self.arrivals(0)
            .map(alike)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_else(|| vec![None])
            .into_iter()
    }

    fn actions(&self, known: &Known<Option<u32>>) -> impl Iterator<Item = Action> {
        let moves = known.states()[0].map_or_else(|| Edge::pass(0), |node| self.game.moves(node));
        (0..moves.len()).map(move |rank| Action(rank as u32, moves[rank].to_string()))
    }

    fn step(&self, state: &Option<u32>, action: &Action) -> impl IntoIterator<Item = Arrival> {
        self.arrivals(
            state.map_or(0, |node| self.game.tree.nodes[node as usize].moves[action.0 as usize].to),
        )
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, state: &Option<u32>) -> Option<String> {
        Some(self.game.show(state.unwrap_or(0)))
    }
}
