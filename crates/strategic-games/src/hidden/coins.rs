//! The false coin, and a balance to find it with.

use std::fmt;

use itertools::{Itertools, iproduct};
use strategic_core::hidden::{HiddenGame, Known, Next};
use strategic_core::{Error, ErrorKind};

use super::too_large;
use crate::atom::Atom;
use crate::entry::{Entry, Syntax};

const MAX_COINS: u64 = 1200;

pub(crate) const ENTRY: Entry = Entry {
    name: "coins",
    aliases: &[],
    notation: "coins:N",
    rules: "One coin is false. Find it with a balance, and whether it is heavy or light. A weighing puts as many coins \
            on each pan, and shows which is heavier: left, right or neither.",
    notes: "Coins are numbered from 1, and a weighing is written like 1-3,7 v 4-6,8.",
    example_move: "1 v 2",
    example: "coins:4",
    syntax: Syntax::Text(|cursor, example| {
        match cursor.tuple(["the number of coins"], example)? {
            [0] => Err(Error::new(ErrorKind::Input, "there must be a coin to be false")
                .with_help("use at least 1")),
            [coins @ ..=MAX_COINS] => Ok(Atom::hidden(Coins(coins as usize).puzzle())),
            _ => Err(too_large(format!("there are over {MAX_COINS} coins"))),
        }
    }),
};

struct Coins(usize);

/// The false coin, from 0, and whether it is heavy.
type State = (usize, bool);

/// For each coin, 1 if it is on the left pan, −1 if on the right, and otherwise 0.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Weighing(Box<[i8]>);

impl fmt::Display for Weighing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pan = |side: i8| {
            let coins =
                self.0.iter().positions(|&own| own == side).map(|coin| coin + 1).collect_vec();
            let run = |run: &[usize]| match run {
                [first, _, .., last] => format!("{first}-{last}"),
                _ => run.iter().join(","),
            };
            coins.chunk_by(|a, b| a + 1 == *b).map(run).join(",")
        };
        write!(f, "{} v {}", pan(1), pan(-1))
    }
}

impl Coins {
    fn weighing(
        &self,
        left: impl IntoIterator<Item = usize>,
        right: impl IntoIterator<Item = usize>,
    ) -> Weighing {
        let mut sides = vec![0; self.0];
        left.into_iter().for_each(|coin| sides[coin] = 1);
        right.into_iter().for_each(|coin| sides[coin] = -1);
        Weighing(sides.into())
    }
}

/// How many of each kind of coin go on the left pan and on the right. The kinds are those that may be heavy or light,
/// only heavy, only light, and neither.
type Loads = [[usize; 2]; 4];

/// Each way to load the pans from so many coins of each kind, but for some that swap the pans. Those that leave the
/// fewest states come first.
fn loads([either, heavy, light, sound]: [usize; 4]) -> impl Iterator<Item = Loads> {
    let states = 2 * either + heavy + light;
    // The states in which the left pan is heavier, and the right, where the likeliest result has `most`.
    let tilts = (states.div_ceil(3)..=states).flat_map(move |most| {
        let rest = states - most;
        let tilting = (rest.saturating_sub(most)..=rest.min(most)).map(move |right| (most, right));
        tilting.chain(
            (rest.div_ceil(2)..=rest)
                .filter(move |&left| left < most)
                .map(move |left| (left, rest - left)),
        )
    });
    let with_either = tilts.flat_map(move |(left, right)| {
        let fewest = (left + right).saturating_sub(heavy + light).div_ceil(2);
        (fewest..=either.min(right)).map(move |weighed| (weighed, left - weighed, right - weighed))
    });
    with_either.flat_map(move |(weighed, left, right)| {
        // A heavy coin on the left pan and a light one on the right both make the left heavier.
        let heavies =
            (left.saturating_sub(light)..=left.min(heavy)).rev().flat_map(move |on_left| {
                let fewest = (left - on_left + right).saturating_sub(light);
                (fewest..=right.min(heavy - on_left)).rev().map(move |on_right| [on_left, on_right])
            });
        let shares =
            (0..=weighed / 2).rev().flat_map(move |fewer| [weighed - fewer, fewer]).dedup();
        iproduct!(heavies, shares).filter_map(move |(heavies, share)| {
            let (lights, eithers) =
                ([right - heavies[1], left - heavies[0]], [share, weighed - share]);
            let [on_left, on_right] = [0, 1].map(|pan| eithers[pan] + heavies[pan] + lights[pan]);
            let sounds = [on_right.saturating_sub(on_left), on_left.saturating_sub(on_right)];
            (on_left + on_right > 0 && on_left.abs_diff(on_right) <= sound)
                .then_some([eithers, heavies, lights, sounds])
        })
    })
}

impl HiddenGame for Coins {
    type State = State;
    type Action = Weighing;
    type Observation = &'static str;

    fn states(&self) -> impl Iterator<Item = State> {
        iproduct!(0..self.0, [true, false])
    }

    fn actions(&self, _: &Known<State>) -> impl Iterator<Item = Weighing> {
        let lefts = (1..=self.0 / 2).flat_map(|size| (0..self.0).combinations(size));
        lefts.flat_map(move |left| {
            let others = (0..self.0).filter(|coin| left.binary_search(coin).is_err()).collect_vec();
            others
                .into_iter()
                .combinations(left.len())
                .map(move |right| self.weighing(left.iter().copied(), right))
        })
    }

    fn step(
        &self,
        &(coin, is_heavy): &State,
        weighing: &Weighing,
    ) -> impl IntoIterator<Item = Next<&'static str, State>> {
        let heavier = match weighing.0[coin] {
            0 => "neither",
            side if (side == 1) == is_heavy => "left",
            _ => "right",
        };
        Next::Seen(heavier, (coin, is_heavy))
    }

    fn done(&self, known: &Known<State>) -> bool {
        known.len() == 1
    }

    fn name(&self) -> String {
        format!("coins:{}", self.0)
    }

    fn show(&self, &(coin, is_heavy): &State) -> Option<String> {
        Some(format!("{} {}", coin + 1, if is_heavy { "heavy" } else { "light" }))
    }

    /// Coins of one kind are alike, and sound coins on both pans cancel.
    fn distinct(&self, known: &Known<State>) -> Option<impl Iterator<Item = Weighing>> {
        let mut kinds = vec![3; self.0];
        known
            .states()
            .iter()
            .for_each(|&(coin, is_heavy)| kinds[coin] -= if is_heavy { 2 } else { 1 });
        let coins =
            [0, 1, 2, 3].map(|kind| kinds.iter().positions(|&own| own == kind).collect_vec());
        Some(loads(coins.each_ref().map(Vec::len)).map(move |loads| {
            let left = coins.iter().zip(loads).flat_map(|(coins, [left, _])| &coins[..left]);
            let right =
                coins.iter().zip(loads).flat_map(|(coins, [left, right])| &coins[left..][..right]);
            self.weighing(left.copied(), right.copied())
        }))
    }

    /// A weighing has three results, and the last must leave one state.
    fn capacity(&self, rounds: u32) -> Option<u64> {
        3_u64.checked_pow(rounds)
    }

    fn read(&self, _: &Known<State>, text: &str) -> Option<Weighing> {
        let number = |text: &str| text.parse::<usize>().ok().filter(|it| (1..=self.0).contains(it));
        let pan = |text: &str| {
            let mut coins = Vec::new();
            for run in text.split([',', ' ']).filter(|run| !run.is_empty()) {
                let (first, last) = run.split_once('-').unwrap_or((run, run));
                let (first, last) = (number(first)?, number(last)?);
                (first <= last && coins.len() < self.0).then(|| coins.extend(first - 1..last))?;
            }
            Some(coins)
        };
        let (left, right) = text.split_once(['v', 'V'])?;
        let (left, right) = (pan(left)?, pan(right)?);
        let is_legal =
            !left.is_empty() && left.len() == right.len() && left.iter().chain(&right).all_unique();
        is_legal.then(|| self.weighing(left, right))
    }
}
