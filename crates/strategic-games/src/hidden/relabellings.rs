//! The symmetries of a set of codes. To reorder the places and rename the colours changes no answer to any guess.
//!
//! Candidates come from how often each colour stands in each place, and each is tried on every code. So some symmetries
//! may be missed, but none is false.

use itertools::Itertools;

pub(super) const MAX_PEGS: usize = 16;
pub(super) const MAX_COLOURS: usize = 32;
/// With more places, only swaps of two are tried.
const MAX_REORDERED: usize = 5;

/// The colour in each place, and 0 beyond the code's length.
pub(super) type Pegs = [u8; MAX_PEGS];

pub(super) struct Relabelling {
    /// Where each place goes, and what each colour becomes.
    places: Vec<usize>,
    colours: Vec<usize>,
}

impl Relabelling {
    pub(super) fn image(&self, code: &Pegs) -> Pegs {
        let mut image = [0; MAX_PEGS];
        self.places
            .iter()
            .zip(code)
            .for_each(|(&to, &colour)| image[to] = self.colours[usize::from(colour)] as u8);
        image
    }
}

fn swapping(size: usize, [a, b]: [usize; 2]) -> Vec<usize> {
    (0..size)
        .map(|it| {
            if it == a {
                b
            } else if it == b {
                a
            } else {
                it
            }
        })
        .collect()
}

/// Some relabellings, other than the identity, that take a set onto itself. Its codes must be in ascending order.
pub(super) fn symmetries(codes: &[Pegs], [length, colours]: [usize; 2]) -> Vec<Relabelling> {
    let mut tallies = vec![[0_u32; MAX_PEGS]; colours];
    for (place, code) in (0..length).cartesian_product(codes) {
        tallies[usize::from(code[place])][place] += 1;
    }
    let holds =
        |it: &Relabelling| codes.iter().all(|code| codes.binary_search(&it.image(code)).is_ok());
    let swaps = (1..colours).filter_map(|later| {
        let alike = (0..later).rev().filter(|&earlier| tallies[earlier] == tallies[later]);
        alike
            .map(|earlier| Relabelling {
                places: (0..length).collect(),
                colours: swapping(colours, [earlier, later]),
            })
            .find(holds)
    });
    let orders = match length {
        ..=MAX_REORDERED => (0..length).permutations(length).skip(1).collect_vec(),
        _ => (0..length).array_combinations().map(|pair| swapping(length, pair)).collect(),
    };
    let ranked = tallies.iter().copied().zip(0..).sorted().collect_vec();
    let reorderings = orders.into_iter().filter_map(|places| {
        let moved = |own: &[u32; MAX_PEGS]| {
            let mut moved = [0; MAX_PEGS];
            places.iter().zip(own).for_each(|(&to, &tally)| moved[to] = tally);
            moved
        };
        let mut images = vec![0; colours];
        for ((own, from), &(other, to)) in tallies.iter().map(moved).zip(0..).sorted().zip(&ranked)
        {
            images[from] = (own == other).then_some(to)?;
        }
        Some(Relabelling { places, colours: images }).filter(holds)
    });
    swaps.chain(reorderings).collect()
}
