//! A fixed graph whose induced subgraphs are a game's positions: their components, and exact keys
//! for their isomorphism classes.

mod batch;
mod certificate;
mod cpu;
mod features;
mod general;
mod grid;
mod labelling;
mod lattice;
mod mirror;
mod parts;
#[cfg(test)]
mod sabotage;
mod sparse;
#[cfg(test)]
mod tests;
mod weight;

use std::sync::OnceLock;

use cpu::Cpu;
use general::General;
use grid::Grid;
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
    grid: Option<Grid<W>>,
    /// Each vertex's image under a mirror of the whole graph.
    mirror: OnceLock<Option<Box<[usize]>>>,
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
            grid: Grid::of(graph),
            mirror: OnceLock::new(),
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
