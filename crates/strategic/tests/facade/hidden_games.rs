//! The built-in puzzles and Gambit's trees, against published values and their rules written again.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::prelude::*;
use strategic::{AnyGame, Game, Goal, Laws, Player, Solver, verify};

use crate::support::{parse, rows, seeded};

const SLOW: [&str; 3] = ["mastermind:4x7", "mastermind:4x8", "bulls-and-cows:4x10"];

fn proved_rounds(name: &str) -> Option<u32> {
    let game = parse(name);
    let verified = verify(&game, &Solver::new(&game).prover().proof().unwrap()).unwrap();
    assert_eq!(verified.sure_win(), Some(verified.rounds().is_some()), "{name}");
    verified.rounds()
}

fn published(are_slow: bool) {
    for [name, rounds, _] in
        rows("expected/rounds.tsv").into_iter().filter(|row| SLOW.contains(&&*row[0]) == are_slow)
    {
        assert_eq!(proved_rounds(&name), rounds.parse().ok(), "{name}");
    }
}

#[test]
fn the_published_rounds_are_proved() {
    published(false);
}

#[test]
#[ignore = "it takes minutes without optimisation"]
fn the_largest_published_rounds_are_proved() {
    published(true);
}

/// Dyson: k weighings serve for 3 to (3^k − 3) / 2 coins.
#[test]
fn coins_follow_dysons_formula() {
    for coins in (1..=45).chain([121, 363, 364]) {
        let expected =
            (0..).find(|&rounds| 2 * coins + 3 <= 3_u32.pow(rounds)).filter(|_| coins > 2);
        assert_eq!(proved_rounds(&format!("coins:{coins}")), expected, "{coins}");
    }
}

/// Britnell and Wildon give 2(n − 2) days for a path. Abramovskaya, Fomin, Golovach and Pilipczuk show that a grid needs
/// one more hunter than half of its shorter side.
#[test]
fn hunts_follow_the_theorems() {
    (3..=14).for_each(|holes| {
        assert_eq!(proved_rounds(&format!("hunt:1:path:{holes}")), Some(2 * (holes - 2)))
    });
    for (shots, grid, is_won) in [
        (1, "2x3", false),
        (2, "2x3", true),
        (1, "3x3", false),
        (2, "3x3", true),
        (2, "4x4", false),
    ] {
        assert_eq!(
            proved_rounds(&format!("hunt:{shots}:grid:{grid}")).is_some(),
            is_won,
            "{shots} {grid}"
        );
    }
}

#[test]
fn the_hooks_keep_their_laws() {
    for name in [
        "coins:3",
        "coins:4",
        "coins:5",
        "coins:6",
        "mastermind:3x3",
        "mastermind:2x5",
        "mastermind:6x2",
        "bulls-and-cows:3x4",
    ] {
        assert!(Laws::new().budget(3_000_000).check(&parse(name)).unwrap().is_whole(), "{name}");
    }
}

/// For each reply to a guess at the start, the states that fit it.
fn replies(game: &AnyGame, guess: &str) -> BTreeMap<String, String> {
    let later = game.after([guess]).unwrap();
    let start = later.start();
    later
        .moves(&start)
        .map(|reply| (reply.to_string(), later.show(&later.play(&start, &reply)).unwrap()))
        .collect()
}

fn assert_replies(name: &str, words: &[String], reply: impl Fn(&str, &str) -> String) {
    let game = parse(name);
    for guess in words {
        let parts = words.iter().into_group_map_by(|secret| {
            if *secret == guess { "won".to_owned() } else { reply(secret, guess) }
        });
        let shown = |part: Vec<&String>| match part[..] {
            [secret] => secret.clone(),
            _ if part.len() > 24 => format!("{} states", part.len()),
            _ => format!("{} states: {}", part.len(), part.iter().join(", ")),
        };
        assert_eq!(
            replies(&game, guess),
            parts.into_iter().map(|(reply, part)| (reply, shown(part))).collect(),
            "{guess}"
        );
    }
}

/// Strikes out the greens, and then each yellow's letter.
fn marks(secret: &str, guess: &str) -> String {
    let mut spare =
        secret.chars().zip(guess.chars()).filter(|(a, b)| a != b).map(|it| it.0).collect_vec();
    let mark = |(own, letter)| match spare.iter().position(|&it| it == letter) {
        _ if own == letter => 'g',
        Some(place) => {
            spare.remove(place);
            'y'
        }
        None => '.',
    };
    secret.chars().zip(guess.chars()).map(mark).collect()
}

#[test]
fn guesses_are_answered_by_the_rules() {
    let words = |letters: &str, length| {
        itertools::repeat_n(letters.chars(), length)
            .multi_cartesian_product()
            .map(String::from_iter)
            .collect_vec()
    };
    let pegs = |secret: &str, guess: &str| {
        ["g", "y"].map(|mark| marks(secret, guess).matches(mark).count()).iter().join(",")
    };
    assert_eq!([marks("abbey", "babes"), marks("robot", "floor")], ["yygg.", "..ygy"]);
    assert_replies(&format!("wordle:{}", words("abé", 4).join(",")), &words("abé", 4), marks);
    assert_replies("mastermind:3x4", &words("1234", 3), pegs);
    let different =
        words("0123", 3).into_iter().filter(|word| word.chars().all_unique()).collect_vec();
    assert_replies("bulls-and-cows:3x4", &different, pegs);
}

#[test]
fn a_further_guess_can_tell_the_answers_apart() {
    assert_eq!(proved_rounds("wordle:bat,cat,hat,mat"), Some(4));
    assert_eq!(proved_rounds("wordle:bat,cat,hat,mat:bch"), Some(2));
}

/// A tree in which the players make these binary choices in turn, and each choice is seen by the other or is not.
#[derive(Debug)]
struct Tree {
    choices: Vec<(usize, bool)>,
    /// Player 1's payoff at each end.
    payoffs: Vec<i8>,
}

impl Tree {
    /// The information set after these choices, as a number that no other has.
    fn set(&self, play: &[usize]) -> usize {
        let mover = self.choices[play.len()].0;
        let known = play
            .iter()
            .zip(&self.choices)
            .map(|(&pick, &(by, is_seen))| if by == mover || is_seen { pick } else { 0 });
        known.fold(1, |number, pick| 2 * number + pick)
    }

    fn payoff(&self, play: &[usize]) -> i8 {
        self.payoffs[play.iter().fold(0, |number, pick| 2 * number + pick)]
    }

    fn text(&self, play: &[usize]) -> String {
        let Some(&(mover, _)) = self.choices.get(play.len()) else {
            return format!(
                "t '' {} '' {{ {} {} }} ",
                self.payoff(play) + 2,
                self.payoff(play),
                -self.payoff(play)
            );
        };
        let below = [0, 1].map(|pick| self.text(&[play, &[pick]].concat())).concat();
        format!("p '' {} {} '' {{ 'a' 'a' }} 0 {below}", mover + 1, self.set(play))
    }

    /// Whether a pure strategy, with a bit for each information set, wins against every play.
    fn wins(&self, player: usize, strategy: &BTreeMap<usize, usize>, play: &[usize]) -> bool {
        let after = |pick| self.wins(player, strategy, &[play, &[pick]].concat());
        match self.choices.get(play.len()) {
            None => self.payoff(play) == [1, -1][player],
            Some(&(mover, _)) if mover == player => after(strategy[&self.set(play)]),
            Some(_) => after(0) && after(1),
        }
    }

    fn has_sure_win(&self, player: usize) -> bool {
        let plays = |length| {
            (0..1_usize << length)
                .map(move |bits| (0..length).map(|it| bits >> it & 1).collect_vec())
        };
        let own = (0..self.choices.len()).filter(|&length| self.choices[length].0 == player);
        let sets = own.flat_map(plays).map(|play| self.set(&play)).unique().collect_vec();
        let strategy = |bits: usize| {
            sets.iter().enumerate().map(|(place, &set)| (set, bits >> place & 1)).collect()
        };
        (0..1 << sets.len()).any(|bits| self.wins(player, &strategy(bits), &[]))
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn unseen_trees_agree_with_trying_every_pure_strategy(
        choices in prop::collection::vec((0..2_usize, any::<bool>()), 1..4),
        payoffs in prop::collection::vec(prop::sample::select(vec![1, 1, 1, -1, -1, 0]), 8),
    ) {
        let tree = Tree { choices, payoffs };
        let text = format!("EFG 2 R '' {{ '' '' }} {}", tree.text(&[])).replace('\'', "\\\"");
        for (who, player) in [("first", tree.choices[0].0), ("second", 1 - tree.choices[0].0)] {
            let name = format!("unseen(efg:\"{text}\"; {who})");
            prop_assert_eq!(proved_rounds(&name).is_some(), tree.has_sure_win(player), "{}", who);
            let limited = parse(&format!("within({name}; 4)"));
            prop_assert_eq!(Solver::new(&limited).strategies(Player::First, Goal::Win).count().unwrap() != 0, tree.has_sure_win(player));
        }
    }
}
