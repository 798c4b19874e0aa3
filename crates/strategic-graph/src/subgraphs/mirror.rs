//! Mirrors. A mirror of a graph is an automorphism that is its own inverse, and takes no vertex to
//! itself or to a neighbour.
//!
//! In Node Kayles and in Arc Kayles, no move then removes any of its own image. The second player
//! answers each move with that image, and so moves last: the graph has nimber 0.
//!
//! Stored proofs rely on just which mirrors are found here.

use strategic_core::Bits;

use strategic_core::words::{down, first, last, reversed};

/// How many pairs of vertices the search for a mirror tries.
const MAX_TRIES: u32 = 50_000;

/// Whether reversing the order of the numbers from the set's first to its last is a mirror of it.
/// In a grid, that is a turn by half a circle.
#[inline(always)]
pub(super) fn is_reversible<const W: usize>(neighbours: &[Bits<W>], set: Bits<W>) -> bool {
    let (first, last) = (first(set), last(set));
    set.is_empty()
        || down(set, first) == down(reversed(set), 64 * W as u32 - 1 - last)
            && is_mirror(neighbours, set, &|vertex| (first + last) as usize - vertex)
}

/// Whether `image`, which is its own inverse, is a mirror of the subgraph on `set`.
#[inline(never)]
pub(super) fn is_mirror<const W: usize>(
    neighbours: &[Bits<W>],
    set: Bits<W>,
    image: &dyn Fn(usize) -> usize,
) -> bool {
    let is_apart = |vertex: usize| {
        set.contains(image(vertex)) && !neighbours[vertex].with(vertex).contains(image(vertex))
    };
    let keeps_edges = |vertex: usize| {
        let around = (neighbours[vertex] & set).iter();
        around.map(image).all(|other| neighbours[image(vertex)].contains(other))
    };
    set.iter().all(is_apart) && set.iter().all(keeps_edges)
}

/// Each vertex's image under the first mirror of the whole graph that a bounded search finds.
pub(super) fn find<const W: usize>(neighbours: &[Bits<W>]) -> Option<Box<[usize]>> {
    let order = neighbours.len();
    let mut search = Search { neighbours, images: vec![0; order], tries: 0 };
    let is_found = order.is_multiple_of(2) && search.pair((0..order).collect(), Bits::EMPTY);
    is_found.then(|| search.images.into())
}

struct Search<'n, const W: usize> {
    neighbours: &'n [Bits<W>],
    images: Vec<usize>,
    tries: u32,
}

impl<const W: usize> Search<'_, W> {
    /// Pairs off the `rest`. Those that are `near` a paired vertex have few choices, and go first.
    fn pair(&mut self, rest: Bits<W>, near: Bits<W>) -> bool {
        let Some(vertex) = (near & rest).first().or(rest.first()) else { return true };
        let (own, paired) = (self.neighbours[vertex], self.neighbours[vertex] - rest);
        let wanted: Bits<W> = paired.iter().map(|other| self.images[other]).collect();
        let choices = wanted.first().map_or(rest, |other| rest & self.neighbours[other]);
        for image in (choices - own.with(vertex)).iter() {
            if self.tries == MAX_TRIES {
                return false;
            }
            self.tries += 1;
            let theirs = self.neighbours[image];
            if theirs - rest == wanted && theirs.len() == own.len() {
                (self.images[vertex], self.images[image]) = (image, vertex);
                if self.pair(rest - Bits::EMPTY.with(vertex).with(image), near | own | theirs) {
                    return true;
                }
            }
        }
        false
    }
}
