//! Components by shifting bitsets, for graphs such as grids whose every edge joins a vertex v to
//! v + 1 or to v + b.

use itertools::Itertools;

use crate::graph::Graph;
use strategic_core::Bits;

/// For each of `K` steps, the vertices that have an edge to the vertex that step higher.
/// The first step is 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice<const W: usize, const K: usize = 2>([(u32, Bits<W>); K]);

impl<const W: usize, const K: usize> Lattice<W, K> {
    pub(super) fn of(graph: &Graph) -> Option<Self> {
        let lengths = graph.edges().map(|(u, v)| u.abs_diff(v));
        let steps: Vec<usize> = [1].into_iter().chain(lengths).unique().take(K + 1).collect();
        if steps.len() > K || steps.iter().any(|&step| step > 63) {
            return None;
        }
        Some(Self(std::array::from_fn(|i| {
            let step = steps.get(i).copied();
            let along = graph.edges().filter(|&(u, v)| Some(u.abs_diff(v)) == step);
            (step.unwrap_or(1) as u32, along.map(|(u, v)| u.min(v)).collect())
        })))
    }

    #[inline]
    pub(super) fn steps(&self) -> &[(u32, Bits<W>); K] {
        &self.0
    }

    #[inline]
    pub(super) fn edges(&self) -> u32 {
        self.0.iter().map(|(_, lower)| lower.len()).sum()
    }

    /// The neighbours of the members of `set`.
    #[inline(always)]
    pub(super) fn around(&self, set: Bits<W>) -> Bits<W> {
        let mut all = Bits::EMPTY;
        for &(step, lower) in &self.0 {
            all = all | (set & lower).raised(step) | (set.lowered(step) & lower);
        }
        all
    }

    /// The subgraph that `set` induces.
    #[inline]
    pub(super) fn within(&self, set: Bits<W>) -> Self {
        Self(self.0.map(|(step, lower)| (step, lower & set & set.lowered(step))))
    }
}

impl<const W: usize> Lattice<W> {
    /// `set` with its neighbours along one step.
    #[inline]
    fn spread(&self, set: Bits<W>, axis: usize) -> Bits<W> {
        let (step, lower) = self.0[axis];
        set | (set & lower).raised(step) | (set.lowered(step) & lower)
    }

    /// Shows `visit` each component that has an edge, and returns them all together.
    #[inline]
    pub(super) fn components(&self, mut visit: impl FnMut(Bits<W>)) -> Bits<W> {
        let [(a, lower_a), (b, lower_b)] = self.0;
        let all = lower_a | lower_a.raised(a) | lower_b | lower_b.raised(b);
        let mut rest = all;
        while !rest.is_empty() {
            let mut component = rest.least();
            loop {
                // Several steps to a test: its outcome is hard to predict, and they are cheap.
                let step = |set| self.spread(self.spread(set, 0), 1);
                let before = step(step(step(component)));
                component = step(before);
                if component == before {
                    break;
                }
            }
            visit(component);
            rest = rest - component;
        }
        all
    }
}
