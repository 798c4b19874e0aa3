//! Gambit's `.efg`: two-player constant-sum trees without chance.
//!
//! Payoffs are exact. They are shifted to sum to zero, and then [made scores](payoffs). Where a player
//! moves twice running, the other is given a `pass`.

mod payoffs;
mod tokens;
mod unseen;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use num_traits::Zero;
use payoffs::{MAX_DIGITS, Pairs, Payoff, Scores};
use strategic_core::text::clipped;
use strategic_core::{Result, Score};
use tokens::Tokens;
use unseen::{Role, Unseen};

use crate::explicit::{Explicit, Name, Node};
use crate::label::Labels;
use crate::rules::{Edge, Read, Request, Traits};

const OUR_CLASS: &str = "only two-player constant-sum games without chance are solved";

/// A player's last information set on the way to a node, and the rank of the action taken there.
type Recall = Option<(u64, usize)>;

struct InformationSet {
    name: Arc<str>,
    /// Its moves, without their targets.
    moves: Vec<Edge>,
    recall: Recall,
}

/// A node whose children are still being read.
struct Open {
    node: usize,
    /// 0 or 1.
    player: usize,
    /// Its moves, and how many of them have their child.
    moves: Vec<Edge>,
    filled: usize,
    /// The pair for the outcomes on the way here, and here, added up.
    payoffs: usize,
    /// Its information set, and what each player recalls on reaching it.
    set: u64,
    recalls: [Recall; 2],
}

struct Reader<'t> {
    tokens: Tokens<'t>,
    ignores_payoffs: bool,
    is_unseen: bool,
    tree: Tree<'t>,
}

/// What has been read so far.
#[derive(Default)]
struct Tree<'t> {
    nodes: Vec<Node>,
    path: Vec<Open>,
    labels: Labels,
    pairs: Pairs<'t>,
    /// The pair of each outcome.
    outcomes: HashMap<u64, usize>,
    /// Each player's. They are described only if the tree is read for its puzzles.
    information_sets: HashMap<(usize, u64), Option<Box<InformationSet>>>,
    /// For those puzzles, each node at which a player has a choice.
    roles: HashMap<u32, Role>,
    /// What the ends are worth to player 1, and which of those each pair gives.
    worths: Vec<Payoff>,
    worth_of: HashMap<usize, usize>,
    /// Each end, its worth, and whether player 2 is to move there.
    ends: Vec<(u32, u32, bool)>,
    /// What the payoffs sum to at the first end, and whether another differs.
    constant: Option<Payoff>,
    is_general_sum: bool,
    starter: usize,
}

pub(super) fn read(
    text: &str,
    &Request { ignores_payoffs, is_unseen, watchdog, .. }: &Request<'_>,
) -> Result<Read> {
    let tokens = Tokens::new(text, watchdog.clone());
    let mut reader = Reader { tokens, ignores_payoffs, is_unseen, tree: Tree::default() };
    reader.header()?;
    for number in 1_u64.. {
        watchdog.poll(number)?;
        reader.node(number)?;
        let Tree { nodes, path, .. } = &mut reader.tree;
        while let Some(open) = path.pop_if(|open| open.filled == open.moves.len()) {
            nodes[open.node].moves = open.moves.into();
        }
        if path.is_empty() {
            break;
        }
    }
    // Gambit ignores what follows the tree. But one more node shows that an action is missing.
    if reader.tokens.is_at_node() {
        return Err(reader.tokens.expected("the end of the file, since the tree is complete"));
    }
    let Tree { mut nodes, worths, ends, is_general_sum, starter, mut roles, .. } = reader.tree;
    let Scores { scores, scale, payoff } = Scores::of(&worths, watchdog)?;
    for (node, worth, is_second) in ends.into_iter().filter(|_| !is_general_sum) {
        let score = scores[worth as usize];
        nodes[node as usize].score = if is_second { -score } else { score };
        if is_unseen && score != Score::DRAW {
            roles.insert(node, Role::WonBy(usize::from(score < Score::DRAW)));
        }
    }
    let rules = Explicit { nodes, payoff };
    let traits = Traits {
        is_normal: false,
        is_hidden: is_unseen,
        has_values: !is_general_sum,
        // A greatest score of 1 would say that the outcome tells the value, which may be a fraction.
        max_score: rules.traits().max_score.max((scale != Some(1)).then_some(Score::new(2))),
        players: Some([["Player 1", "Player 2"], ["Player 2", "Player 1"]][starter]),
        scale: scale.unwrap_or(1),
        ..Traits::NORMAL
    };
    let rules = if is_unseen {
        Arc::new(Unseen { tree: rules, roles, starter }) as _
    } else {
        Arc::new(rules) as _
    };
    Ok(Read { rules, start: 0, traits, source: reader.tokens.taken })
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
        let name = self.tokens.string("the node's name")?;
        let name = if name.is_empty() { Name::Number(number) } else { Name::Text(name.into()) };
        let in_turn = self.tree.path.last().map_or(0, |parent| 1 - parent.player);
        let recalls = self.tree.path.last().map_or([None; 2], |parent| {
            let mut recalls = parent.recalls;
            recalls[parent.player] = Some((parent.set, parent.filled));
            recalls
        });
        let (player, set, moves) =
            if is_end { (in_turn, 0, Vec::new()) } else { self.choice(recalls)? };
        let (own, above) = (self.outcome()?, self.tree.path.last().map_or(0, |open| open.payoffs));
        let Some(payoffs) = self.tree.pairs.add(own, above) else {
            let cause = "the payoffs on the way here add up to over 8,192 bits, which is the limit";
            return Err(self.tokens.error(offset, cause, "use payoffs with fewer digits"));
        };

        let Tree { nodes, path, starter, .. } = &mut self.tree;
        match path.last_mut() {
            None => *starter = player,
            Some(parent) => {
                let next = nodes.len() as u32;
                parent.moves[parent.filled].to = next;
                parent.filled += 1;
                if player != in_turn {
                    let moves = Edge::pass(next + 1);
                    nodes.push(Node { name: name.clone(), moves, score: Score::DRAW });
                }
            }
        }
        let node = nodes.len();
        nodes.push(Node { name, moves: Arc::default(), score: Score::DRAW });
        if is_end {
            let worth = self.worth(payoffs, offset)?;
            self.tree.ends.push((node as u32, worth as u32, player == 1));
        } else {
            path.push(Open { node, player, moves, filled: 0, payoffs, set, recalls });
            if let Some(known) = &self.tree.information_sets[&(player, set)] {
                self.tree.roles.insert(node as u32, Role::Choice(player, Arc::clone(&known.name)));
            }
        }
        Ok(())
    }

    /// A node's player, its information set, and its moves without their targets.
    fn choice(&mut self, recalls: [Recall; 2]) -> Result<(usize, u64, Vec<Edge>)> {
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
        let refuse = |tokens: &Tokens<'_>, flaw: &str, help| {
            Err(tokens.error(
                offset,
                format!("player {}'s information set {set} {flaw}", player + 1),
                help,
            ))
        };
        match self.tree.information_sets.get(&(player, set)) {
            None => {}
            Some(None) => {
                let help = "ask whether a pure strategy is sure to win, by `unseen(@FILE.efg)`";
                return refuse(tokens, "has a second node, so the information is imperfect", help);
            }
            Some(Some(known)) if known.recall != recalls[player] => {
                let flaw = "has nodes that the player's own earlier choices tell apart";
                return refuse(tokens, flaw, "only trees with perfect recall are solved");
            }
            Some(Some(known)) => {
                // Gambit lets a later node leave out the description.
                let moves = known.moves.clone();
                if tokens.starts('"') && self.described()?.1 != moves {
                    return refuse(
                        &self.tokens,
                        "had other actions before",
                        "give all its nodes the same ones",
                    );
                }
                return Ok((player, set, moves));
            }
        }
        let (name, moves) = self.described()?;
        let known = self.is_unseen.then(|| {
            let name =
                if name.is_empty() { format!("set {set}") } else { format!("{name} (set {set})") };
            Box::new(InformationSet {
                name: name.into(),
                moves: moves.clone(),
                recall: recalls[player],
            })
        });
        self.tree.information_sets.insert((player, set), known);
        Ok((player, set, moves))
    }

    /// An information set's name and moves.
    fn described(&mut self) -> Result<(String, Vec<Edge>)> {
        let tokens = &mut self.tokens;
        let name = tokens.string("the information set's name")?.into_owned();
        let (offset, actions) =
            (tokens.offset(), tokens.braced(|tokens| tokens.string("an action"))?);
        if actions.is_empty() {
            return Err(tokens.error(
                offset,
                "this node has no action",
                "make it an end, with `t`",
            ));
        }
        let edge = |(rank, action): (u32, &_)| Edge {
            rank,
            to: 0,
            points: Score::DRAW,
            label: self.tree.labels.intern(action),
        };
        Ok((name, (0..).zip(actions.iter().map(|action| &action[..])).map(edge).collect()))
    }

    /// The pair of the outcome that is next.
    fn outcome(&mut self) -> Result<usize> {
        let (offset, number) = (self.tokens.offset(), self.tokens.number("an outcome's number")?);
        if number == 0 {
            return Ok(0);
        }
        let described = self.tokens.starts('"').then(|| self.payoffs()).transpose()?;
        let Tree { outcomes, pairs: Pairs { pairs, .. }, .. } = &mut self.tree;
        let (cause, help) = match (outcomes.entry(number), described) {
            (Entry::Vacant(new), Some(pair)) => return Ok(*new.insert(pair)),
            (Entry::Vacant(_), None) => ("has no payoffs", "give them where it is first used"),
            (Entry::Occupied(old), Some(pair))
                if *old.get() != pair && pairs[*old.get()] != pairs[pair] =>
            {
                ("had other payoffs before", "give it a number of its own")
            }
            (Entry::Occupied(old), _) => return Ok(*old.get()),
        };
        Err(self.tokens.error(offset, format!("outcome {number} {cause}"), help))
    }

    /// An outcome's name and its two payoffs.
    fn payoffs(&mut self) -> Result<usize> {
        let (tokens, pairs) = (&mut self.tokens, &mut self.tree.pairs);
        tokens.string("the outcome's name")?;
        let (offset, words) = (tokens.offset(), tokens.braced(|tokens| tokens.word("a payoff"))?);
        let [first, second] = words[..] else {
            let help = "give one for each player, with a point and not a comma in a decimal";
            return Err(tokens.error(
                offset,
                format!("expected 2 payoffs, found {}", words.len()),
                help,
            ));
        };
        if let Some(&pair) = pairs.spelled.get(&[first.0, second.0]) {
            return Ok(pair);
        }
        let parse = |(word, offset): (&str, usize)| {
            payoffs::parse(word).ok_or_else(|| {
                let cause = format!(
                    "expected a payoff of at most {MAX_DIGITS} digits, found `{}`",
                    clipped(word)
                );
                tokens.error(offset, cause, "write one like `-2`, `0.25`, `1e2` or `1/3`")
            })
        };
        let pair = pairs.push([parse(first)?, parse(second)?]);
        pairs.spelled.insert([first.0, second.0], pair);
        Ok(pair)
    }

    /// The number of the worth of an end with this pair of payoffs.
    fn worth(&mut self, pair: usize, offset: usize) -> Result<usize> {
        let Tree { pairs, worths, worth_of, constant, is_general_sum, .. } = &mut self.tree;
        let Entry::Vacant(new) = worth_of.entry(pair) else { return Ok(worth_of[&pair]) };
        let [first, second] = &pairs.pairs[pair];
        let is_opposite = first.denom() == second.denom() && *first.numer() == -second.numer();
        let sum = if is_opposite { Payoff::zero() } else { first + second };
        let constant = constant.get_or_insert_with(|| sum.clone());
        *is_general_sum |= sum != *constant;
        if *is_general_sum && !self.ignores_payoffs {
            let (sum, constant) = (sum.to_string(), constant.to_string());
            let cause = format!(
                "the game is not constant-sum: the payoffs sum to {} here, and to {} at the first end",
                clipped(&sum),
                clipped(&constant)
            );
            let help = format!(
                "{OUR_CLASS}; payoffs are exact, so write `1/3` for a rounded third; the strategies of any tree can still be counted and listed"
            );
            return Err(self.tokens.error(offset, cause, &help));
        }
        worths.push(if is_opposite {
            first.clone()
        } else {
            first - sum / Payoff::from_integer(2.into())
        });
        Ok(*new.insert(worths.len() - 1))
    }
}
