use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::families;

type Edges = Vec<(usize, usize)>;

/// The key by each kind of refinement that applies, without splitting into components.
fn keys(order: usize, edges: &Edges) -> (Key, Option<Key>) {
    let graph = Graph::numbered(order, 0, edges.iter().copied()).unwrap();
    let all = Subgraphs::<4>::new(&graph);
    let (mut general, mut sparse) = (Key::new(), None);
    let certify = &|labels: &[u16], words: &mut _| {
        certificate::write(all.vertices(), |v| all.neighbours(v).iter(), labels, words)
    };
    labelling::write_key(&General::induced(&all.neighbours, all.vertices()), certify, &mut general);
    if let Some(stencil) = all.stencil.as_ref().filter(|_| order <= sparse::MAX_ORDER) {
        labelling::write_key(
            &Sparse::induced(stencil, all.vertices()),
            certify,
            sparse.insert(Key::new()),
        );
        for cpu in Cpu::available() {
            let (stencil, mut key) = (Stencil::new(cpu, &all.lists), Key::new());
            labelling::write_key(&Sparse::induced(&stencil, all.vertices()), certify, &mut key);
            assert_eq!(sparse, Some(key), "{cpu:?}");
        }
    }
    (general, sparse)
}

fn renamed(edges: &Edges, names: &[usize]) -> Edges {
    let rename = |&(u, v): &(usize, usize)| (names[u].min(names[v]), names[u].max(names[v]));
    edges.iter().map(rename).sorted().collect()
}

fn all_graphs(order: usize) -> impl Iterator<Item = Edges> {
    (0..order).flat_map(move |u| (u + 1..order).map(move |v| (u, v))).powerset()
}

#[test]
fn keys_are_equal_just_when_brute_force_finds_an_isomorphism() {
    for order in 1..=5 {
        let (mut by_key, mut by_form) = (HashMap::new(), HashMap::new());
        for edges in all_graphs(order) {
            let form = (0..order).permutations(order).map(|names| renamed(&edges, &names)).min();
            let key = keys(order, &edges);
            assert_eq!(*by_key.entry(key.clone()).or_insert(form.clone()), form);
            assert_eq!(*by_form.entry(form).or_insert(key.clone()), key);
        }
    }
}

#[test]
fn there_are_156_graphs_on_six_vertices() {
    // OEIS A000088.
    assert_eq!(all_graphs(6).map(|edges| keys(6, &edges)).unique().count(), 156);
}

/// Adds edges in every way that makes each degree 3.
fn cubic_graphs(order: usize, edges: &mut Edges, visit: &mut impl FnMut(&Edges)) {
    let degree = |edges: &Edges, v| edges.iter().filter(|&&(a, b)| a == v || b == v).count();
    let Some(u) = (0..order).find(|&v| degree(edges, v) < 3) else { return visit(edges) };
    let first = edges.last().filter(|last| last.0 == u).map_or(u, |last| last.1) + 1;
    for v in first..order {
        if degree(edges, v) < 3 {
            edges.push((u, v));
            cubic_graphs(order, edges, visit);
            edges.pop();
        }
    }
}

#[test]
fn regular_graphs_are_told_apart() {
    // OEIS A005638: six cubic graphs on eight vertices, which colours alone cannot tell apart.
    let (mut general, mut sparse) = (HashSet::new(), HashSet::new());
    cubic_graphs(8, &mut vec![(0, 1), (0, 2), (0, 3)], &mut |edges| {
        let keys = keys(8, edges);
        general.insert(keys.0);
        sparse.insert(keys.1.unwrap());
    });
    assert_eq!((general.len(), sparse.len()), (6, 6));
}

/// The Cayley graph of Z4 × Z4 with these generators.
fn torus(steps: &[(usize, usize)]) -> Edges {
    let edge = |(v, (dx, dy))| (v, (v / 4 + dx) % 4 * 4 + (v + dy) % 4);
    (0..16).cartesian_product(steps.iter().copied()).map(edge).collect()
}

fn shrikhande() -> Edges {
    torus(&[(0, 1), (1, 0), (1, 1)])
}

fn rooks() -> Edges {
    torus(&[(0, 1), (0, 2), (1, 0), (2, 0)])
}

#[test]
fn strongly_regular_graphs_with_equal_parameters_are_told_apart() {
    assert_ne!(keys(16, &shrikhande()), keys(16, &rooks()));
}

fn symmetric_graphs() -> Vec<(usize, Edges)> {
    let named = [
        families::petersen(5, 2),
        families::petersen(24, 5),
        families::petersen(40, 2),
        families::grid(7, 9),
        families::grid(9, 9),
        families::queens(6),
        families::cycle(70),
        families::complete(20),
    ];
    let mut graphs: Vec<_> =
        named.into_iter().flatten().map(|graph| (graph.order(), graph.edges().collect())).collect();
    let cube = (0..32).cartesian_product(0..5).map(|(v, bit)| (v, v ^ 1 << bit)).collect();
    let binary_tree = (1..63).map(|v| (v, (v - 1) / 2)).collect();
    graphs.extend([(16, shrikhande()), (16, rooks()), (32, cube), (63, binary_tree)]);
    graphs
}

/// Whether the sets are split together. If so, each gets the parts that it does alone.
fn split_alike<const W: usize>(all: &Subgraphs<W>, sets: Vec<Bits<W>>) -> bool {
    let (mut together, mut isolated) = (Vec::new(), Vec::new());
    let note = |_, left_over| isolated.push(left_over);
    let Some(count) = all.all_parts(sets.iter().copied(), |set| set, note, &mut together) else {
        return false;
    };
    assert_eq!(count, sets.len());
    for (number, set) in sets.into_iter().enumerate() {
        let mut alone = Vec::new();
        assert_eq!(all.revised_parts(set, |set| set, &mut alone), isolated[number]);
        let own = together.iter().filter(|(own, _)| *own as usize == number);
        assert_eq!(own.map(|&(_, part)| part).collect_vec(), alone);
    }
    true
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn renaming_keeps_the_key(
        (order, edges) in prop::sample::select(symmetric_graphs()),
        dropped in prop::collection::vec(0..81_usize, 0..12),
        shuffled in Just(Vec::from_iter(0..81_usize)).prop_shuffle(),
    ) {
        let is_kept = |(u, v): &(usize, usize)| !dropped.contains(u) && !dropped.contains(v);
        let edges: Edges = edges.into_iter().filter(is_kept).collect();
        let names: Vec<usize> = shuffled.into_iter().filter(|&name| name < order).collect();
        prop_assert_eq!(keys(order, &edges), keys(order, &renamed(&edges, &names)));
    }

    #[test]
    fn vector_instructions_change_no_key(
        (rows, columns) in prop::sample::select(vec![(7, 9), (3, 42), (11, 11), (8, 16)]),
        dropped in prop::collection::vec(0..128_usize, 0..80),
    ) {
        let graph = families::grid(rows, columns).unwrap();
        let keys = Cpu::available().map(|cpu| {
            let (all, mut key) = (Subgraphs::<2>::on(cpu, &graph), Key::new());
            all.key(all.vertices() - dropped.iter().copied().collect(), &mut key);
            key
        });
        prop_assert!(keys.into_iter().all_equal());
    }

    #[test]
    fn shifts_find_the_components_that_a_search_does(
        columns in 1..64_u64,
        words in prop::array::uniform4(any::<u64>()),
    ) {
        let graph = families::grid(128 / columns, columns).unwrap();
        let shifting = Subgraphs::<2>::new(&graph);
        let searching = Subgraphs { lattice: None, wide_lattice: None, ..Subgraphs::<2>::new(&graph) };
        prop_assert!(shifting.lattice.is_some());
        let is_in = |v: &usize| (words[v / 64] | words[2 + v / 64]) >> (v % 64) & 1 == 1;
        let set = (0..graph.order()).filter(is_in).collect();
        let analyse = |all: &Subgraphs<2>| {
            let mut components = Vec::new();
            (all.components(set, |component| components.push(component)), components, all.weight(set))
        };
        prop_assert_eq!(analyse(&shifting), analyse(&searching));
    }

    #[test]
    fn sets_split_together_as_they_do_one_by_one(
        which in 0..4_usize,
        cpu in prop::sample::select(Cpu::available().collect_vec()),
        dropped in prop::collection::vec(prop::collection::vec(0..128_usize, 0..60), 0..40),
    ) {
        let graphs = [families::grid(3, 42), families::grid(7, 9), families::petersen(45, 2), families::path(128)];
        let all = Subgraphs::<2>::on(cpu, graphs[which].as_ref().unwrap());
        let sets = dropped.iter().map(|dropped| all.vertices() - dropped.iter().copied().collect());
        prop_assert_eq!(split_alike(&all, sets.collect()), !cpu.is_narrow());
    }

    #[test]
    fn so_do_sets_of_one_word_on_every_processor(words in prop::collection::vec(any::<u64>(), 0..40)) {
        for cpu in Cpu::available() {
            let all = Subgraphs::<1>::on(cpu, &families::grid(8, 8).unwrap());
            // Half a turn keeps the second of each three, and the top half of the third.
            let words = words.iter().flat_map(|&it| [it, it | it.reverse_bits(), (it | it.reverse_bits() >> 32) & !(0xFF << 32)]);
            prop_assert!(split_alike(&all, words.map(|word| Bits::from_words([word])).collect()));
        }
    }

    #[test]
    fn a_certificate_describes_its_graph_whatever_the_labels(
        edges in prop::collection::vec((0..6_usize, 0..6_usize), 0..12),
        labels in prop_oneof![
            prop::collection::vec(0..8_u16, 0..8),
            Just(Vec::from_iter(0..6_u16)).prop_shuffle(),
        ],
    ) {
        let graph = Graph::numbered(6, 0, edges).unwrap();
        let all = Subgraphs::<1>::new(&graph);
        let mut words = Vec::new();
        certificate::write(all.vertices(), |v| all.neighbours(v).iter(), &labels, &mut words);
        prop_assert_eq!(words[0], 6);
        let is_edge = |&(u, v): &(usize, usize)| u < v && words[1] >> (8 * u + v) & 1 == 1;
        let described: Edges = (0..8).cartesian_product(0..8).filter(is_edge).collect();
        let own = graph.edges().collect();
        prop_assert!((0..6).permutations(6).any(|names| renamed(&own, &names) == described));
    }
}
