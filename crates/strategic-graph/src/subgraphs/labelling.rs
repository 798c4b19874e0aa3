//! The search for a canonical labelling, by individualisation and refinement (after McKay).
//!
//! Colours are computed from a graph's structure alone, so isomorphic graphs get the same ones.
//! If they tell all vertices apart, their order is the labelling. If not, each vertex of one
//! colour is singled out in turn and the colours are refined again. Of the labellings at the leaves
//! of that tree, the one with the least certificate is canonical. Colours are hashes, but a
//! collision only makes the tree larger.

use std::cell::RefCell;
use std::ops::Range;

use strategic_core::Key;

/// The work, in edges visited, after which a search settles for the best labelling so far. Only
/// huge and highly symmetric graphs get here, and the cost is that they may miss an isomorphic one.
const MAX_WORK: u64 = 1 << 25;

/// A graph that can colour its vertices by its structure.
pub(super) trait Refine {
    type Colours: Clone;
    type Ranks: AsMut<[u16]>;

    /// The number of vertices.
    fn order(&self) -> usize;
    /// Every vertex alike.
    fn uniform(&self) -> Self::Colours;
    /// Gives `vertex` a colour of its own for good. Those of the vertices singled out so far, of
    /// which there are `earlier`, come first, then this one, and then all others.
    fn single_out(colours: &mut Self::Colours, vertex: usize, earlier: usize);
    /// Mixes each vertex's colour with those of its neighbours for some rounds. Returns how many
    /// vertices have a lower colour than each, and the work done.
    fn refine(&self, colours: &mut Self::Colours) -> (Self::Ranks, u64);
    /// Whether two vertices have the same neighbours, apart from each other.
    fn are_twins(&self, u: usize, v: usize) -> bool;
}

/// Appends the graph's certificate under these labels. A key is always the whole of one such.
type Certify<'c> = &'c dyn Fn(&[u16], &mut Vec<u64>);

/// The state of one search. It is kept between searches for its memory.
#[derive(Default)]
struct Search {
    /// The vertices singled out on the way to the present node.
    path: Vec<u16>,
    /// The distinct leaves so far: their places in `certificates` and in `paths`.
    leaves: Vec<(Range<usize>, Range<usize>)>,
    certificates: Vec<u64>,
    paths: Vec<u16>,
    /// For each rank, a vertex that has it and how many do.
    cells: Vec<(u16, u16)>,
    work: u64,
}

/// Appends the graph's certificate under its canonical labelling.
#[inline]
pub(super) fn write_key(graph: &impl Refine, certify: Certify<'_>, key: &mut Key) {
    thread_local! {
        static SEARCH: RefCell<Search> = RefCell::default();
    }
    SEARCH.with_borrow_mut(|search| {
        search.leaves.clear();
        search.certificates.clear();
        search.paths.clear();
        search.work = 0;
        search.explore(graph, certify, graph.uniform());
        let certificates =
            search.leaves.iter().map(|(words, _)| &search.certificates[words.clone()]);
        key.extend_from_slice(certificates.min().expect("every tree has a leaf"));
    });
}

impl Search {
    /// Visits a node's subtree. Returns the depth of the ancestor whose next child is to be tried.
    fn explore<G: Refine>(
        &mut self,
        graph: &G,
        certify: Certify<'_>,
        mut colours: G::Colours,
    ) -> usize {
        let (mut ranks, work) = graph.refine(&mut colours);
        let ranks = &mut ranks.as_mut()[..graph.order()];
        self.work += work;
        let depth = self.path.len();
        let Some(target) = self.target(graph, ranks).filter(|_| self.work < MAX_WORK) else {
            return self.leaf(certify, ranks);
        };
        for vertex in (0..ranks.len()).filter(|&vertex| ranks[vertex] == target) {
            let mut finer = colours.clone();
            G::single_out(&mut finer, vertex, depth);
            self.path.push(vertex as u16);
            let resume = self.explore(graph, certify, finer);
            self.path.pop();
            if resume < depth || self.work >= MAX_WORK {
                return resume.min(depth);
            }
        }
        depth
    }

    /// The lowest rank whose vertices must be told apart. Twins need not be: any order of them
    /// gives the same certificate.
    #[inline]
    fn target(&mut self, graph: &impl Refine, ranks: &[u16]) -> Option<u16> {
        self.cells.clear();
        // Vertices that share a rank leave a gap above it, so the ranks then sum to less.
        if ranks.iter().map(|&rank| usize::from(rank)).sum::<usize>()
            == ranks.len() * (ranks.len() - 1) / 2
        {
            return None;
        }
        self.cells.resize(ranks.len(), (0, 0));
        let mut target = None;
        for (vertex, &rank) in ranks.iter().enumerate() {
            let (other, size) = &mut self.cells[usize::from(rank)];
            if *size > 0
                && target.is_none_or(|lowest| rank < lowest)
                && !graph.are_twins(vertex, usize::from(*other))
            {
                target = Some(rank);
            }
            (*other, *size) = (vertex as u16, *size + 1);
        }
        target
    }

    #[inline]
    fn leaf(&mut self, certify: Certify<'_>, ranks: &mut [u16]) -> usize {
        if !self.cells.is_empty() {
            for rank in ranks.iter_mut() {
                let (_, size) = &mut self.cells[usize::from(*rank)];
                *size -= 1;
                *rank += *size;
            }
        }
        let start = self.certificates.len();
        certify(ranks, &mut self.certificates);
        let (earlier, new) = self.certificates.split_at(start);
        self.work += new.len() as u64;
        if let Some((_, path)) =
            self.leaves.iter().find(|(words, _)| earlier[words.clone()] == *new)
        {
            // An automorphism maps that leaf's path to this one, so from where they part, this
            // subtree has only the certificates of that one.
            self.certificates.truncate(start);
            let paths = self.paths[path.clone()].iter().zip(&self.path);
            return paths.take_while(|(theirs, ours)| theirs == ours).count();
        }
        let path = self.paths.len()..self.paths.len() + self.path.len();
        self.paths.extend_from_slice(&self.path);
        self.leaves.push((start..self.certificates.len(), path));
        self.path.len()
    }
}
