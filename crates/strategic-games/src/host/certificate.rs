//! A graph's adjacency matrix under a labelling: the only part of a key that is trusted.
//!
//! Whatever labels are proposed, equal certificates describe the same labelled graph, so their
//! graphs are isomorphic. A wrong proposal can lose a match, and cannot make a false one.

/// A graph on the vertices `0..order()`.
pub(super) trait Adjacency {
    fn order(&self) -> usize;
    /// The vertex's neighbours. Numbers that are not vertices may pad the list.
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize>;
}

/// Appends the order, and then the matrix's rows, with vertex `v` renamed `labels[v]`. If the labels
/// are not a permutation, the vertices keep their own numbers.
#[inline]
pub(super) fn write(graph: &impl Adjacency, labels: &[u16], words: &mut Vec<u64>) {
    let order = graph.order();
    if !is_permutation(labels, order) {
        return write_permuted(graph, &Vec::from_iter(0..order as u16), words);
    }
    write_permuted(graph, labels, words);
}

fn is_permutation(labels: &[u16], order: usize) -> bool {
    // As many labels as vertices, and every vertex among them.
    let covers = |word: usize| {
        let members =
            labels.iter().map(|&label| u64::from(usize::from(label) / 64 == word) << (label % 64));
        members.fold(0, |seen, bit| seen | bit).trailing_ones() as usize
            >= (order - 64 * word).min(64)
    };
    labels.len() == order && (0..order.div_ceil(64)).all(covers)
}

#[inline]
fn write_permuted(graph: &impl Adjacency, labels: &[u16], words: &mut Vec<u64>) {
    let order = labels.len();
    words.push(order as u64);
    // A row takes a power of two of bits, so a short one never straddles two words.
    let (width, start) = (order.next_power_of_two(), words.len());
    words.resize(start + (order * width).div_ceil(64), 0);
    let matrix = &mut words[start..];
    if order > 63 {
        for (vertex, &label) in labels.iter().enumerate() {
            for &other in graph.neighbours(vertex).filter_map(|other| labels.get(other)) {
                let bit = usize::from(label) * width + usize::from(other);
                matrix[bit / 64] |= 1 << (bit % 64);
            }
        }
        return;
    }
    let mut column = [0_u64; 64];
    column.iter_mut().zip(labels).for_each(|(column, &label)| *column = 1 << label);
    for (vertex, &label) in labels.iter().enumerate() {
        let row = graph.neighbours(vertex).fold(0, |row, other| row | column[other.min(63)]);
        let bit = usize::from(label) * width;
        matrix[bit / 64] |= row << (bit % 64);
    }
}
