//! Thermographs: a game's stops as a function of the tax on each move.

use std::rc::Rc;

use itertools::Itertools;
use strategic_core::partizan::Side;

use crate::Dyadic;

/// A game's left and right stops under each tax from 0 up. The two walls meet at its temperature, and go on
/// as a mast at its mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Wall; 2],
    temperature: Dyadic,
}

/// The corners of a line, each a tax and a stop, from a tax of 0 up. Its slopes are 0 or ±1, and after the
/// last corner 0.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<(Dyadic, Dyadic)>);

impl Thermograph {
    /// The tax at which neither side gains by moving. That of a number m/2^k is −1/2^k.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// What each of many copies of the game is worth.
    pub fn mean(&self) -> &Dyadic {
        &self.walls[0].top().1
    }

    /// The corners of `side`'s wall, each as a tax and a stop. They run from a tax of 0 to where the wall
    /// turns into the mast.
    pub fn wall(&self, side: Side) -> &[(Dyadic, Dyadic)] {
        &self.walls[side as usize].0
    }

    pub(crate) fn mast(mean: Dyadic, temperature: Dyadic) -> Self {
        let wall = Wall(vec![(Dyadic::default(), mean)]);
        Self { walls: [wall.clone(), wall], temperature }
    }

    /// That of a game which is no number.
    pub(crate) fn of_options(left: &[Rc<Self>], right: &[Rc<Self>]) -> Self {
        let highest =
            |walls: Vec<Wall>| walls.into_iter().reduce(|a, b| a.max(&b)).expect("it has options");
        // Right's side is seen in a mirror, so that both want the highest.
        let left = highest(left.iter().map(|option| option.walls[1].clone()).collect());
        let right = highest(right.iter().map(|option| option.walls[0].negated()).collect());
        let gap = |tax: &Dyadic| &(&left.at(tax) + &right.at(tax)) - &(tax + tax);
        let mut taxes = left.taxes_with(&right);
        let last = taxes.last().expect("a wall has a corner").clone();
        taxes.push(&last + &gap(&last).half().max(0.into()));
        let end = taxes.iter().position(|tax| gap(tax) <= 0.into()).expect("the walls meet");
        let temperature = match end {
            0 => Dyadic::default(),
            _ => root([&taxes[end - 1], &taxes[end]], gap),
        };
        Self { walls: [left.taxed(&temperature), right.taxed(&temperature).negated()], temperature }
    }
}

/// Where a function that is linear between two taxes, with a slope of ±1 or ±2, reaches 0.
fn root([from, to]: [&Dyadic; 2], function: impl Fn(&Dyadic) -> Dyadic) -> Dyadic {
    let size = |number: Dyadic| (-&number).max(number);
    let is_steep = size(&function(from) - &function(to)) != to - from;
    let distance = size(function(from));
    from + &if is_steep { distance.half() } else { distance }
}

impl Wall {
    /// The line through these points, without those that are no corners.
    fn through(points: impl Iterator<Item = (Dyadic, Dyadic)>) -> Self {
        let points = points.dedup().collect_vec();
        let slope = |i: usize| {
            points.get(i + 1).map_or(std::cmp::Ordering::Equal, |next| next.1.cmp(&points[i].1))
        };
        let corners = (0..points.len()).filter(|&i| i == 0 || slope(i - 1) != slope(i));
        Self(corners.map(|i| points[i].clone()).collect())
    }

    fn top(&self) -> &(Dyadic, Dyadic) {
        self.0.last().expect("a wall has a corner")
    }

    fn at(&self, tax: &Dyadic) -> Dyadic {
        let after = self.0.partition_point(|(own, _)| own <= tax);
        let (from, stop) = &self.0[after - 1];
        match self.0.get(after) {
            Some((_, next)) if next > stop => stop + &(tax - from),
            Some((_, next)) if next < stop => stop - &(tax - from),
            _ => stop.clone(),
        }
    }

    fn negated(&self) -> Self {
        Self(self.0.iter().map(|(tax, stop)| (tax.clone(), -stop)).collect())
    }

    fn taxes_with(&self, other: &Self) -> Vec<Dyadic> {
        self.0.iter().merge(&other.0).map(|(tax, _)| tax.clone()).dedup().collect()
    }

    fn max(&self, other: &Self) -> Self {
        let (taxes, gap) = (self.taxes_with(other), |tax: &Dyadic| &self.at(tax) - &other.at(tax));
        let sign = |tax: &Dyadic| gap(tax).cmp(&0.into()) as i8;
        let crossings = taxes.iter().tuple_windows().filter(|(from, to)| sign(from) * sign(to) < 0);
        let all = crossings.map(|(from, to)| root([from, to], gap)).merge(taxes.iter().cloned());
        Self::through(all.map(|tax| (tax.clone(), self.at(&tax).max(other.at(&tax)))))
    }

    /// The line less the tax, up to the temperature.
    fn taxed(&self, temperature: &Dyadic) -> Self {
        let below = self.0.iter().map(|(tax, _)| tax).filter(|&tax| tax < temperature);
        Self::through(below.chain([temperature]).map(|tax| (tax.clone(), &self.at(tax) - tax)))
    }
}
