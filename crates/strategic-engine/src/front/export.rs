//! Any small game as a graph in RON, so that a proof of it needs no other rules.

use std::fmt::Write;

use hashbrown::{HashMap, HashSet};
use strategic_core::game::{all_moves, check_fault, end_score, move_points};

use crate::{
    AnyGame, AnyPosition, Error, ErrorKind, Game, Result, Score, View, Viewable, Watchdog,
};

const MAX_MOVES: usize = 2_000_000;

/// Each position so far, with a name that no other has.
#[derive(Default)]
struct Names {
    positions: Vec<AnyPosition>,
    names: HashMap<AnyPosition, String>,
    taken: HashSet<String>,
}

impl Names {
    /// The name as RON spells it.
    fn of(&mut self, game: &AnyGame, at: AnyPosition) -> &str {
        self.names.entry(at).or_insert_with_key(|at| {
            let guest =
                || if let View::Guest { text, .. } = game.view(at) { Some(text) } else { None };
            let mut name = game.show(at).or_else(guest).unwrap_or_default();
            while !self.taken.insert(name.clone()) {
                name = format!("{name}#{}", self.positions.len());
            }
            self.positions.push(at.clone());
            spelled(&name)
        })
    }
}

fn spelled(text: &str) -> String {
    ron::to_string(text).expect("a string takes any text")
}

/// The text of a file with every position that the game can reach. A partizan game is written as it is played
/// by turns.
pub fn as_graph(game: &AnyGame, watchdog: &Watchdog) -> Result<String> {
    crate::words::refuse_puzzle(game, "RON graph")?;
    if game.file_games().iter().any(|file| file.payoff(Score::WIN) != "1") {
        let error = Error::new(ErrorKind::Input, "a RON graph has only whole scores");
        return Err(error.with_help("a proof of a Gambit tree holds its rules already"));
    }
    let (mut names, mut lines, mut count, mut has_points) =
        (Names::default(), String::new(), 0, false);
    let start = names.of(game, game.start()).to_owned();
    for number in 0.. {
        let Some(at) = names.positions.get(number).cloned() else { break };
        let mut moves = Vec::new();
        for mv in all_moves(game, &at)? {
            watchdog.check()?;
            let (label, points) = (spelled(&mv.to_string()), move_points(game, &at, &mv)?.get());
            let to = names.of(game, game.play(&at, &mv));
            has_points |= points != 0;
            moves.push(match points {
                0 => format!("({label}, {to})"),
                _ => format!("(label: {label}, to: {to}, points: {points})"),
            });
        }
        count += moves.len();
        if count > MAX_MOVES {
            let cause = format!(
                "the game has over {MAX_MOVES} moves in all, which is the limit for a graph"
            );
            return Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"));
        }
        let fields = match moves.is_empty() {
            true => format!("score: {}", end_score(game, &at)?.get()),
            false => format!("moves: [{}]", moves.join(", ")),
        };
        writeln!(lines, "        {}: ({fields}),", names.of(game, at))
            .expect("a string takes any text");
    }
    check_fault(game)?;
    let kind = match (has_points, game.impartial()) {
        (true, _) => "    format: 2,\n",
        (_, true) => "    impartial: true,\n",
        _ => "",
    };
    Ok(format!("(\n{kind}    start: {start},\n    positions: {{\n{lines}    }},\n)\n"))
}
