//! Edges that bend round what is in their way.

use super::layout::{Place, apart};
use super::shape::{Outline, Point, rounded};

/// A curve from one place to another, whose middle is `bow` to the side of the straight line.
#[derive(Clone, Copy)]
pub struct Route {
    from: Place,
    to: Place,
    bow: f64,
}

impl Route {
    pub fn straight(from: Place, to: Place) -> Self {
        Self { from, to, bow: 0.0 }
    }

    /// The straightest route that keeps `clearance` from each obstacle, or else the one that comes nearest to that.
    pub fn between(from: Place, to: Place, obstacles: &[Place], clearance: f64) -> Self {
        let (mut best, mut most) = (Self::straight(from, to), f64::MIN);
        for step in 0..25 {
            let bow = f64::from((step + 1) / 2) * if step % 2 == 0 { -8.0 } else { 8.0 };
            let route = Self { from, to, bow };
            let points: Vec<_> = (1..32).map(|i| route.at(f64::from(i) / 32.0)).collect();
            let others = obstacles.iter().filter(|&&it| it != from && it != to);
            let squared = |a: &Place, b: &Place| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
            let room = others
                .flat_map(|it| points.iter().map(move |point| squared(it, point)))
                .fold(f64::MAX, f64::min);
            if room.sqrt() >= clearance {
                return route;
            }
            if room > most {
                (best, most) = (route, room);
            }
        }
        best
    }

    /// The point that is this fraction of the way along.
    pub fn at(self, along: f64) -> Place {
        let Self { from, to, bow } = self;
        let aside = 4.0 * along * (1.0 - along) * bow / apart(from, to).max(1.0);
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        [from[0] + along * x + aside * y, from[1] + along * y - aside * x]
    }

    /// Where the curve starts, and its outline from there.
    pub fn outline(self) -> (Point, Outline) {
        let Self { from, to, .. } = self;
        let pull =
            [0, 1].map(|axis| (self.at(0.5)[axis] - (from[axis] + to[axis]) / 2.0) * 4.0 / 3.0);
        let control = |along: f64, pulled: f64| {
            rounded([0, 1].map(|axis| along * (to[axis] - from[axis]) + pulled * pull[axis]))
        };
        (
            rounded(from),
            Outline::Curve([control(1.0 / 3.0, 1.0), control(2.0 / 3.0, 1.0), control(1.0, 0.0)]),
        )
    }
}

/// The corner and the size of the box that holds all these places, with a margin.
pub fn bounds(places: impl Iterator<Item = Place> + Clone, margin: Place) -> (Point, Point) {
    let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
        places.clone().map(|it| it[axis]).reduce(pick).unwrap_or(0.0)
    };
    let corner = [0, 1].map(|axis| extreme(axis, f64::min) - margin[axis]);
    (
        rounded(corner),
        rounded([0, 1].map(|axis| extreme(axis, f64::max) + margin[axis] - corner[axis])),
    )
}
