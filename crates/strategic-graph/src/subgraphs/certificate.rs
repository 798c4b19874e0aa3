//! A subgraph's adjacency matrix under a labelling.
//!
//! The edges are read here from the whole graph, and only the labels come from the refinement and its
//! vector code. Whatever labels are proposed, equal certificates describe the same labelled graph, so
//! their subgraphs are isomorphic. A wrong proposal can lose a match, and cannot make a false one.

use strategic_core::Bits;

/// Appends the order of the subgraph on `set`, and then its matrix's rows, with the i-th member
/// renamed `labels[i]`. If the labels are not a permutation, the members keep their own order.
/// `neighbours` may also list the vertex itself, and vertices that are not in the set.
#[inline]
pub(super) fn write<const W: usize, I: Iterator<Item = usize>>(
    set: Bits<W>,
    neighbours: impl Fn(usize) -> I,
    labels: &[u16],
    words: &mut Vec<u64>,
) {
    let order = set.len() as usize;
    let write_any = |words| {
        let neighbours = |vertex, visit: &mut dyn FnMut(usize)| neighbours(vertex).for_each(visit);
        write_any(set, &neighbours, labels, words)
    };
    if order > 63 || labels.len() != order {
        return write_any(words);
    }
    // Each member's bit in a row, and the members in order.
    let (mut column, mut members) = ([[0_u64; 64]; W], [0_u16; 64]);
    let column = column.as_flattened_mut();
    let mut seen = 0;
    let mut renaming = members.iter_mut().zip(labels);
    for (i, mut word) in set.words().iter().copied().enumerate() {
        while word != 0
            && let Some((member, label)) = renaming.next()
        {
            *member = (64 * i) as u16 + word.trailing_zeros() as u16;
            let bit = 1 << (*label).min(63);
            (column[usize::from(*member) % (64 * W)], seen) = (bit, seen | bit);
            word &= word - 1;
        }
    }
    if seen != (1 << order) - 1 {
        return write_any(words);
    }
    let (width, matrix) = start_matrix(order, words);
    for (&member, &label) in members.iter().zip(labels) {
        let vertex = usize::from(member) % (64 * W);
        let row = neighbours(vertex).fold(0, |row, other| row | column[other % (64 * W)]);
        let first = usize::from(label) * width;
        matrix[first / 64] |= (row & !column[vertex]) << (first % 64);
    }
}

type VisitNeighbours<'n> = dyn Fn(usize, &mut dyn FnMut(usize)) + 'n;

/// The same for any order and any labels, more slowly.
#[inline(never)]
fn write_any<const W: usize>(
    set: Bits<W>,
    neighbours: &VisitNeighbours<'_>,
    labels: &[u16],
    words: &mut Vec<u64>,
) {
    let own_order = Vec::from_iter(0..set.len() as u16);
    let labels = if is_permutation(labels, own_order.len()) { labels } else { &own_order };
    let mut renamed = [[None; 64]; W];
    let renamed = renamed.as_flattened_mut();
    labels.iter().zip(set.iter()).for_each(|(&label, vertex)| renamed[vertex] = Some(label));
    let (width, matrix) = start_matrix(labels.len(), words);
    for (&label, vertex) in labels.iter().zip(set.iter()) {
        neighbours(vertex, &mut |other| {
            if let Some(other) = renamed[other].filter(|&it| it != label) {
                let bit = usize::from(label) * width + usize::from(other);
                matrix[bit / 64] |= 1 << (bit % 64);
            }
        });
    }
}

/// Appends the order and an empty matrix, and returns the bits in a row with that matrix. They are a
/// power of two, so a short row never straddles two words.
#[inline]
fn start_matrix(order: usize, words: &mut Vec<u64>) -> (usize, &mut [u64]) {
    words.push(order as u64);
    let (width, start) = (order.next_power_of_two(), words.len());
    words.resize(start + (order * width).div_ceil(64), 0);
    (width, &mut words[start..])
}

/// Whether there are as many labels as vertices, and every vertex is among them.
fn is_permutation(labels: &[u16], order: usize) -> bool {
    let covers = |word: usize| {
        let members =
            labels.iter().map(|&label| u64::from(usize::from(label) / 64 == word) << (label % 64));
        members.fold(0, |seen, bit| seen | bit).trailing_ones() as usize
            >= (order - 64 * word).min(64)
    };
    labels.len() == order && (0..order.div_ceil(64)).all(covers)
}
