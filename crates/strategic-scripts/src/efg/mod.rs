//! Gambit's `.efg`: two-player constant-sum trees without chance or hidden moves.
//!
//! Payoffs are exact. They are shifted to sum to zero, and multiplied by their least common
//! denominator to make them scores. Where a player moves twice running, the other is given a `pass`.

mod tokens;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
use strategic_core::{Error, Result, Score};
use tokens::{Payoff, Tokens};

use crate::explicit::{Explicit, MAX_SCORE, Node};
use crate::rules::{Read, Traits};

const OUR_CLASS: &str =
    "only two-player constant-sum games of perfect information, without chance, are solved";
const NOTHING: [Payoff; 2] = [Payoff::ZERO; 2];

/// A node whose children are still being read.
struct Open {
    node: usize,
    /// 0 or 1.
    player: usize,
    /// The actions that have no child yet, the next one last.
    actions: Vec<String>,
    /// The outcomes on the way here, and here, added up.
    payoffs: [Payoff; 2],
}

struct Reader<'t> {
    tokens: Tokens<'t>,
    nodes: Vec<Node>,
    path: Vec<Open>,
    outcomes: HashMap<u64, [Payoff; 2]>,
    information_sets: HashSet<(usize, u64)>,
    /// Each end, its worth to the player to move there, and its offset.
    ends: Vec<(usize, Payoff, usize)>,
    /// What the payoffs sum to.
    constant: Option<Payoff>,
    starter: usize,
}

pub(super) fn read(text: &str) -> Result<Read> {
    let (nodes, path, outcomes, information_sets, ends, constant, starter) = Default::default();
    let tokens = Tokens::new(text);
    let mut reader =
        Reader { tokens, nodes, path, outcomes, information_sets, ends, constant, starter };
    reader.header()?;
    for number in 1_u64.. {
        reader.node(number)?;
        while reader.path.pop_if(|open| open.actions.is_empty()).is_some() {}
        if reader.path.is_empty() {
            break;
        }
    }
    if !reader.tokens.is_at_end() {
        return Err(reader.tokens.expected("the end of the file, since the tree is complete"));
    }
    let scale = reader.score_ends()?;
    let (rules, traits) = Explicit::new(reader.nodes);
    let players = Some([["Player 1", "Player 2"], ["Player 2", "Player 1"]][reader.starter]);
    // A greatest score of 1 would say that the outcome tells the value, which may be a fraction.
    let max_score = traits.max_score.max((scale > 1).then_some(Score::new(2)));
    let traits = Traits { is_normal: false, max_score, players, scale, ..traits };
    Ok(Read { rules: Arc::new(rules), traits, source: reader.tokens.taken })
}

impl Reader<'_> {
    fn header(&mut self) -> Result<()> {
        let tokens = &mut self.tokens;
        if !(tokens.accept("EFG")
            && tokens.accept("2")
            && (tokens.accept("R") || tokens.accept("D")))
        {
            return Err(tokens.expected("`EFG 2 R`"));
        }
        tokens.string("the title")?;
        let offset = tokens.offset();
        let players = tokens.braced(|tokens| tokens.string("a player's name"))?.len();
        if players != 2 {
            let noun = if players == 1 { "player" } else { "players" };
            return Err(tokens.error(offset, format!("the game has {players} {noun}"), OUR_CLASS));
        }
        if tokens.starts('"') { tokens.string("a comment").map(drop) } else { Ok(()) }
    }

    fn node(&mut self, number: u64) -> Result<()> {
        let offset = self.tokens.offset();
        if self.tokens.accept("c") {
            return Err(self.tokens.error(offset, "the game has a chance move", OUR_CLASS));
        }
        let is_end = self.tokens.accept("t");
        if !is_end && !self.tokens.accept("p") {
            return Err(self.tokens.expected("a node: `p`, `c` or `t`"));
        }
        let name = Some(self.tokens.string("the node's name")?).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("node {number}"));
        let in_turn = self.path.last().map_or(0, |parent| 1 - parent.player);
        let (player, mut actions) = if is_end { (in_turn, Vec::new()) } else { self.choice()? };
        let (own, above) = (self.outcome()?, self.path.last().map_or(NOTHING, |open| open.payoffs));
        let add = |i: usize| own[i].checked_add(&above[i]).ok_or_else(|| self.too_fine(offset));
        let payoffs = [add(0)?, add(1)?];

        match self.path.last_mut() {
            None => self.starter = player,
            Some(parent) => {
                let (action, next) =
                    (parent.actions.pop().unwrap_or_default(), self.nodes.len() as u32);
                self.nodes[parent.node].moves.push((action, next));
                if player != in_turn {
                    let moves = vec![("pass".to_owned(), next + 1)];
                    self.nodes.push(Node { name: name.clone(), moves, score: Score::DRAW });
                }
            }
        }
        let node = self.nodes.len();
        self.nodes.push(Node { name, moves: Vec::new(), score: Score::DRAW });
        if is_end {
            return self.end(node, [payoffs[player], payoffs[1 - player]], offset);
        }
        actions.reverse();
        self.path.push(Open { node, player, actions, payoffs });
        Ok(())
    }

    /// A node's player and actions.
    fn choice(&mut self) -> Result<(usize, Vec<String>)> {
        let (offset, tokens) = (self.tokens.offset(), &mut self.tokens);
        let player = match tokens.number("a player's number")? {
            player @ (1 | 2) => player as usize - 1,
            player => {
                return Err(tokens.error(
                    offset,
                    format!("there is no player {player}"),
                    "write 1 or 2",
                ));
            }
        };
        let (offset, set) = (tokens.offset(), tokens.number("an information set's number")?);
        if !self.information_sets.insert((player, set)) {
            let cause = format!(
                "player {}'s information set {set} has a second node, so the information is imperfect",
                player + 1
            );
            return Err(tokens.error(offset, cause, OUR_CLASS));
        }
        tokens.string("the information set's name")?;
        let (offset, actions) =
            (tokens.offset(), tokens.braced(|tokens| tokens.string("an action"))?);
        if actions.is_empty() {
            return Err(tokens.error(
                offset,
                "this node has no action",
                "make it an end, with `t`",
            ));
        }
        Ok((player, actions))
    }

    fn outcome(&mut self) -> Result<[Payoff; 2]> {
        let (offset, tokens) = (self.tokens.offset(), &mut self.tokens);
        let number = tokens.number("an outcome's number")?;
        let mut described = None;
        if number != 0 && tokens.starts('"') {
            tokens.string("the outcome's name")?;
            let (offset, payoffs) = (tokens.offset(), tokens.braced(Tokens::payoff)?);
            let cause = format!("expected 2 payoffs, found {}", payoffs.len());
            let help = "give one for each player, with a point and not a comma in a decimal";
            described = Some(payoffs.try_into().map_err(|_| tokens.error(offset, cause, help))?);
        }
        let (cause, help) = match (self.outcomes.entry(number), described) {
            _ if number == 0 => return Ok(NOTHING),
            (Entry::Vacant(new), Some(payoffs)) => return Ok(*new.insert(payoffs)),
            (Entry::Vacant(_), None) => ("has no payoffs", "give them where it is first used"),
            (Entry::Occupied(old), Some(payoffs)) if *old.get() != payoffs => {
                ("had other payoffs before", "give it a number of its own")
            }
            (Entry::Occupied(old), _) => return Ok(*old.get()),
        };
        Err(tokens.error(offset, format!("outcome {number} {cause}"), help))
    }

    fn end(&mut self, node: usize, [own, other]: [Payoff; 2], offset: usize) -> Result<()> {
        let worth = own.checked_sub(&other).and_then(|lead| lead.checked_div(&2.into()));
        let (sum, worth) =
            own.checked_add(&other).zip(worth).ok_or_else(|| self.too_fine(offset))?;
        let constant = *self.constant.get_or_insert(sum);
        if sum != constant {
            let cause = format!(
                "the game is not constant-sum: the payoffs sum to {sum} here, and to {constant} at the first end"
            );
            return Err(self.tokens.error(offset, cause, OUR_CLASS));
        }
        self.ends.push((node, worth, offset));
        Ok(())
    }

    /// Gives each end its score, and returns what the payoffs were multiplied by.
    fn score_ends(&mut self) -> Result<u64> {
        let fits = |number: &i128| number.unsigned_abs() <= MAX_SCORE.into();
        let mut scale = 1_i128;
        for &(_, worth, offset) in &self.ends {
            let multiple = Some(worth.denom()).filter(|d| fits(d)).map(|d| scale.lcm(d));
            scale = multiple.filter(fits).ok_or_else(|| self.too_fine(offset))?;
        }
        for &(node, worth, offset) in &self.ends {
            let score = worth.checked_mul(&scale.into()).map(|score| score.to_integer());
            let score = score.filter(fits).ok_or_else(|| self.too_fine(offset))?;
            self.nodes[node].score = Score::new(score as i64);
        }
        Ok(scale as u64)
    }

    fn too_fine(&self, offset: usize) -> Error {
        let cause = "over their common denominator the payoffs pass 2^62, which is the limit";
        self.tokens.error(offset, cause, "use payoffs with fewer digits")
    }
}
