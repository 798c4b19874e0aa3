//! A fixed graph whose induced subgraphs are a game's positions: their components, and exact keys
//! for their isomorphism classes.

mod batch;
mod certificate;
mod cpu;
mod general;
mod labelling;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod lattice;
#[cfg(test)]
mod sabotage;
mod sparse;
#[cfg(test)]
mod tests;

use batch::LANES;
use cpu::Cpu;
use general::General;
use lattice::Lattice;
use sparse::{Sparse, Stencil};
use strategic_core::Key;

use crate::graph::Graph;
use strategic_core::Bits;

/// The induced subgraphs of a graph of at most `64 * W` vertices.
#[derive(Debug)]
pub struct Subgraphs<const W: usize> {
    neighbours: Box<[Bits<W>]>,
    lattice: Option<Lattice<W>>,
    /// For circulant and generalised Petersen graphs, which need more steps than grids.
    wide_lattice: Option<Lattice<W, 5>>,
    stencil: Option<Stencil>,
    /// Where there is a stencil, each vertex's neighbours, padded with the vertex itself.
    lists: Box<[[u16; sparse::DEGREE]]>,
    cpu: Cpu,
}

impl<const W: usize> Subgraphs<W> {
    /// The subgraphs of `graph`.
    pub fn new(graph: &Graph) -> Self {
        Self::on(Cpu::fastest(), graph)
    }

    #[cold]
    fn on(cpu: Cpu, graph: &Graph) -> Self {
        let neighbours = (0..graph.order()).map(|v| graph.neighbours(v).iter().copied().collect());
        let padded = |vertex| {
            let neighbours: &[usize] = graph.neighbours(vertex);
            let nth = |k| neighbours.get(k).copied().unwrap_or(vertex) as u16;
            (neighbours.len() <= sparse::DEGREE).then(|| std::array::from_fn(nth))
        };
        let lists: Option<Box<_>> = (0..graph.order()).map(padded).collect();
        Self {
            neighbours: neighbours.collect(),
            lattice: Lattice::of(graph),
            wide_lattice: Lattice::of(graph),
            stencil: lists.as_deref().map(|lists| Stencil::new(cpu, lists)),
            lists: lists.unwrap_or_default(),
            cpu,
        }
    }

    /// All the vertices.
    pub fn vertices(&self) -> Bits<W> {
        (0..self.neighbours.len()).collect()
    }

    /// A vertex's neighbours in the whole graph.
    #[inline]
    pub fn neighbours(&self, vertex: usize) -> Bits<W> {
        self.neighbours[vertex]
    }

    /// The number of edges within `set`.
    #[inline]
    pub fn edges(&self, set: Bits<W>) -> u32 {
        match (&self.lattice, &self.wide_lattice) {
            (Some(lattice), _) => lattice.within(set).edges(),
            (_, Some(lattice)) => lattice.within(set).edges(),
            _ => set.iter().map(|v| (self.neighbours[v] & set).len()).sum::<u32>() / 2,
        }
    }

    /// Shows `visit` each component of two vertices or more, in the order of their first
    /// vertices, and returns the isolated vertices.
    #[inline]
    pub fn components(&self, set: Bits<W>, mut visit: impl FnMut(Bits<W>)) -> Bits<W> {
        if let Some(lattice) = &self.lattice {
            return set - lattice.within(set).components(visit);
        }
        let (mut rest, mut isolated) = (set, Bits::EMPTY);
        while let Some(first) = rest.first() {
            let before = rest;
            rest.pop_first();
            let mut frontier = self.neighbours[first] & rest;
            if frontier.is_empty() {
                isolated = isolated | (before - rest);
                continue;
            }
            rest = rest - frontier;
            while !rest.is_empty()
                && let Some(vertex) = frontier.pop_first()
            {
                let reached = self.neighbours[vertex] & rest;
                (rest, frontier) = (rest - reached, frontier | reached);
            }
            visit(before - rest);
        }
        isolated
    }

    /// Appends the components of two vertices or more of each of `sets`, once `reduce`d, with the
    /// set's number, and shows `isolated` the rest of each. Returns the number of sets, or `None`
    /// if this is no faster than one set at a time.
    #[inline]
    pub fn all_components(
        &self,
        mut sets: impl Iterator<Item = Bits<W>>,
        reduce: impl Fn(Bits<W>) -> Bits<W> + Copy,
        mut isolated: impl FnMut(u32, Bits<W>, &mut Vec<(u32, Bits<W>)>),
        out: &mut Vec<(u32, Bits<W>)>,
    ) -> Option<usize> {
        // Without wide registers, it gains only on the simplest graphs.
        let is_narrow = matches!(self.cpu, Cpu::Portable);
        if const { W > 2 } || is_narrow && (W > 1 || self.lattice.is_none()) {
            return None;
        }
        let (cpu, wide, mut first) = (self.cpu, self.wide_lattice.as_ref()?, 0);
        loop {
            let mut batch = [Bits::EMPTY; LANES];
            let count = batch.iter_mut().zip(&mut sets).map(|(lane, set)| *lane = set).count();
            match &self.lattice {
                _ if count == 0 => {}
                Some(lattice) => cpu.components(lattice, &mut batch, reduce, first, out),
                None => cpu.components(wide, &mut batch, reduce, first, out),
            }
            (first..).zip(&batch[..count]).for_each(|(number, &set)| isolated(number, set, out));
            first += count as u32;
            if count < LANES {
                return Some(first as usize);
            }
        }
    }

    /// Appends the adjacency of each component of two vertices or more under its canonical
    /// labelling, in sorted order, and returns the isolated vertices.
    ///
    /// Two sets get the same words only if those components are isomorphic.
    #[inline]
    pub fn key(&self, set: Bits<W>, key: &mut Key) -> Bits<W> {
        let (mut first, mut others) = (None, Vec::new());
        let isolated = self.components(set, |component| match first {
            None => first = Some(component),
            Some(_) => others.push(component),
        });
        match first {
            Some(only) if others.is_empty() => self.connected_key(only, key),
            _ => {
                let own_key = |component| {
                    let mut key = Key::new();
                    self.connected_key(component, &mut key);
                    key
                };
                let mut keys: Vec<Key> = others.into_iter().chain(first).map(own_key).collect();
                keys.sort_unstable();
                keys.iter().for_each(|own| key.extend_from_slice(own.words()));
            }
        }
        isolated
    }

    fn connected_key(&self, set: Bits<W>, key: &mut Key) {
        // The choice depends only on the graph and the order, so isomorphic sets make the same one.
        match &self.stencil {
            Some(stencil) if set.len() as usize <= sparse::MAX_ORDER => {
                let neighbours = |vertex: usize| self.lists[vertex].map(usize::from).into_iter();
                let certify = |labels: &[u16], words: &mut _| {
                    certificate::write(set, neighbours, labels, words)
                };
                labelling::write_key(&Sparse::induced(stencil, set), &certify, key);
            }
            _ => {
                let neighbours = |vertex: usize| (self.neighbours[vertex] & set).iter();
                let certify = |labels: &[u16], words: &mut _| {
                    certificate::write(set, neighbours, labels, words)
                };
                labelling::write_key(&General::induced(&self.neighbours, set), &certify, key);
            }
        }
    }
}
