//! Each hook against its law, at every position of small games, by a solver that uses no hook.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::{Game, HeapRules, Key};
use strategic_games::board::Board;
use strategic_games::chomp::{Edge, Lines};
use strategic_games::{
    Chomp, Cram, HeapGame, KaylesPrime, NodeKayles, OwnedRules, SimpleGame, Wythoff,
};
use strategic_graph::{Graph, families};

use crate::support::{edge_lists, seeded};

#[derive(Clone, Copy)]
struct Facts {
    nimber: usize,
    longest_play: usize,
    /// Equal for just those positions whose game trees are isomorphic.
    tree: usize,
}

struct Naive<'g, G: Game> {
    game: &'g G,
    known: HashMap<G::Position, Facts>,
    trees: HashMap<Vec<usize>, usize>,
}

impl<'g, G: Game> Naive<'g, G> {
    fn new(game: &'g G) -> Self {
        Self { game, known: HashMap::new(), trees: HashMap::new() }
    }

    fn facts(&mut self, at: &G::Position) -> Facts {
        if let Some(&facts) = self.known.get(at) {
            return facts;
        }
        let game = self.game;
        let next = game.moves(at).map(|mv| self.facts(&game.play(at, &mv))).collect_vec();
        let (subtrees, fresh) = (next.iter().map(|f| f.tree).sorted().collect(), self.trees.len());
        let facts = Facts {
            nimber: (0..=next.len()).find(|&n| next.iter().all(|f| f.nimber != n)).unwrap(),
            longest_play: next.iter().map(|f| f.longest_play + 1).max().unwrap_or(0),
            tree: *self.trees.entry(subtrees).or_insert(fresh),
        };
        self.known.insert(at.clone(), facts);
        facts
    }
}

fn parts<G: Game>(game: &G, at: &G::Position) -> Vec<G::Position> {
    let mut parts = Vec::new();
    game.parts(at, &mut parts);
    parts
}

/// Whether the rules let a heap of `size` become the heaps `[a, b]`, where `a <= b`.
fn allows(rules: HeapRules<'_>, size: u64, [a, b]: [u64; 2]) -> bool {
    let Some(taken) = size.checked_sub(a + b) else { return false };
    match rules {
        HeapRules::Nim => a == 0 && taken > 0,
        HeapRules::Octal(digits) => {
            let heaps_left = u8::from(a > 0) + u8::from(b > 0);
            digits.get(taken as usize).is_some_and(|digit| digit >> heaps_left & 1 == 1)
        }
        HeapRules::Subtraction(set) => a == 0 && set.contains(&taken),
        HeapRules::Grundy => taken == 0 && a > 0 && a != b,
        _ => unreachable!("no game here has other rules"),
    }
}

/// The pair is the position, and `heap_move` gives each legal move by what it leaves, and no other.
fn check_pair<G: Game>(game: &G, at: &G::Position, [first, second]: [u64; 2]) {
    assert_eq!(game.show(at), Some(format!("{first},{second}")));
    for (a, b) in (0..=first + 1).cartesian_product(0..=second + 1) {
        let legal = game.moves(at).find(|mv| mv.to_string() == format!("{a},{b}"));
        assert!(game.heap_move(at, 0, [a, b]) == legal, "{first},{second} to {a},{b}");
    }
    assert!(game.heap_move(at, 1, [0, 0]).is_none());
}

fn check_heaps<G: Game>(game: &G, at: &G::Position) {
    let Some(heaps) = game.heaps(at) else { return };
    assert!(!heaps.is_misere());
    if let [heap] = heaps.as_slice()
        && let HeapRules::Wythoff(first) = heap.rules()
    {
        return check_pair(game, at, [first, heap.size()]);
    }
    let tidy = |sizes: Vec<u64>| sizes.into_iter().filter(|&n| n > 0).sorted().collect_vec();
    let sizes = |at: &G::Position| {
        game.heaps(at).unwrap().as_slice().iter().map(|heap| heap.size()).collect_vec()
    };
    let outcome = |mv: &G::Move| tidy(sizes(&game.play(at, mv)));
    let mut allowed = BTreeSet::new();
    for (i, heap) in heaps.as_slice().iter().enumerate() {
        for [a, b] in (0..=heap.size() + 1).array_combinations_with_replacement() {
            let mv = game.heap_move(at, i, [a, b]);
            assert_eq!(mv.is_some(), allows(heap.rules(), heap.size(), [a, b]));
            let Some(mv) = mv else { continue };
            let mut expected = sizes(at);
            expected.splice(i..=i, [a, b]);
            assert!(game.moves(at).contains(&mv));
            assert_eq!(outcome(&mv), tidy(expected));
            allowed.insert(outcome(&mv));
        }
    }
    assert_eq!(game.moves(at).map(|mv| outcome(&mv)).collect::<BTreeSet<_>>(), allowed);
    assert!(game.heap_move(at, heaps.as_slice().len(), [0, 0]).is_none());
}

/// Checks every law at every position, and returns how many distinct keys there were.
fn check_laws<G: Game>(game: &G) -> usize {
    assert!(game.impartial());
    let mut naive = Naive::new(game);
    naive.facts(&game.start());
    let (mut tree_of_key, mut nimber_of_index) = (HashMap::new(), HashMap::new());
    for (at, facts) in naive.known.clone() {
        let of_parts = parts(game, &at).iter().map(|part| naive.facts(part)).collect_vec();
        assert_eq!(of_parts.iter().fold(0, |sum, part| sum ^ part.nimber), facts.nimber);
        assert!(of_parts.iter().all(|part| part.longest_play <= facts.longest_play));
        let mut key = Key::new();
        if game.canonical(&at, &mut key) {
            assert_eq!(*tree_of_key.entry(key).or_insert(facts.tree), facts.tree);
        }
        if let Some(size) = game.dense_size() {
            let index = game.dense_index(&at);
            assert!(index < size);
            assert_eq!(*nimber_of_index.entry(index).or_insert(facts.nimber), facts.nimber);
        }
        check_heaps(game, &at);
    }
    tree_of_key.len()
}

#[test]
fn nim_keeps_the_laws() {
    // The multisets of four sizes from 0 to 4: 8 choose 4.
    assert_eq!(check_laws(&HeapGame::new(OwnedRules::NIM, [4, 4, 0, 4, 4]).unwrap()), 70);
    let game = HeapGame::new(OwnedRules::NIM, [2, 0, 5]).unwrap();
    assert_eq!(parts(&game, &game.start()).iter().join(" "), "2 5");
    assert_eq!(game.heaps(&game.start()).unwrap().as_slice()[2].size(), 5);
}

#[test]
fn kayles_prime_keeps_the_laws() {
    for row in 0..=16 {
        check_laws(&KaylesPrime::new(row).unwrap());
    }
    // The runs are 5; 3; 2; 1,1; 1; or none.
    assert_eq!(check_laws(&KaylesPrime::new(5).unwrap()), 6);
}

#[test]
fn kayles_prime_leaves_the_smaller_heap_on_the_left() {
    let opening = |row, leaves| {
        let game = KaylesPrime::new(row).unwrap();
        game.heap_move(&game.start(), 0, leaves)
    };
    let cases = [(13, [0, 11]), (13, [0, 10]), (13, [2, 8]), (13, [5, 5]), (2, [0, 0])];
    assert_eq!(cases.map(|(row, leaves)| opening(row, leaves)), [1, 2, 4, 7, 1].map(Some));
}

#[test]
fn named_heap_games_keep_the_laws() {
    let subtraction = OwnedRules::subtraction([1, 3, 4]).unwrap();
    for rules in [OwnedRules::KAYLES, OwnedRules::GRUNDY, subtraction] {
        let game = HeapGame::new(rules, [9, 0, 4]).unwrap();
        check_laws(&game);
        assert_eq!(parts(&game, &game.start()).iter().join(" "), "9 4");
    }
}

#[test]
fn chomp_keeps_the_laws() {
    for (rows, columns) in itertools::iproduct!(1..=6, 1..=6).chain([(1, 29), (28, 2)]) {
        let keys = check_laws(&Chomp::<Edge>::new(rows, columns).unwrap());
        assert_eq!(check_laws(&Chomp::<Lines>::new(rows, columns).unwrap()), keys);
    }
    // Of the C(12, 6) - 1 shapes, 2^6 - 1 are their own transposes, and the rest pair off.
    assert_eq!(check_laws(&Chomp::<Edge>::new(6, 6).unwrap()), (923 + 63) / 2);
    // Of the C(68, 2) - 1 shapes, some too long for one word, only the two dominoes are transposes.
    assert_eq!(check_laws(&Chomp::<Lines>::new(2, 66).unwrap()), 2277 - 1);
}

#[test]
fn only_an_array_of_a_reasonable_size_is_asked_for() {
    let chomp = |rows, columns| Chomp::<Lines>::new(rows, columns).unwrap().dense_size();
    assert_eq!(Chomp::<Edge>::new(12, 12).unwrap().dense_size(), Some(2_704_156));
    assert_eq!([chomp(12, 12), chomp(500, 2)], [Some(2_704_156), Some(125_751)]);
    assert_eq!([chomp(15, 16), chomp(32, 32)], [None, None]);
    let wythoff = |a, b| Wythoff::new(a, b).unwrap().dense_size();
    assert_eq!([wythoff(5, 3), wythoff(30_000, 30_000)], [Some(6 + 5 + 4 + 3), None]);
}

#[test]
fn wythoff_keeps_the_laws() {
    for (a, b) in [(0, 0), (0, 5), (9, 4), (4, 9)] {
        check_laws(&Wythoff::new(a, b).unwrap());
    }
    // The multisets of two sizes from 0 to 7.
    assert_eq!(check_laws(&Wythoff::new(7, 7).unwrap()), 36);
}

#[test]
fn a_simple_game_keeps_the_laws() {
    assert_eq!(check_laws(&SimpleGame::new(3, 3).unwrap()), 3);
}

/// The nimbers of Dawson's chess, from Guy and Smith (OEIS A002187).
#[test]
fn rows_and_paths_have_the_nimbers_of_dawsons_chess() {
    let published = [1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2];
    for (n, nimber) in (1..).zip(published) {
        let row = KaylesPrime::new(n).unwrap();
        let path = NodeKayles::<1>::new(&families::path(n).unwrap().into());
        assert_eq!(Naive::new(&row).facts(&row.start()).nimber, nimber);
        assert_eq!(Naive::new(&path).facts(&path.start()).nimber, nimber);
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn node_kayles_keeps_the_laws((order, edges) in edge_lists(0..=10, 2)) {
        check_laws(&NodeKayles::<1>::new(&Graph::numbered(order, 0, edges).unwrap().into()));
    }

    #[test]
    fn octal_games_keep_the_laws(
        splits in any::<bool>(),
        digits in prop::collection::vec(0..8_u8, 0..5),
        heaps in (0..8_u64, 0..4_u64),
    ) {
        let rules = OwnedRules::octal(&[vec![4 * u8::from(splits)], digits].concat()).unwrap();
        check_laws(&HeapGame::new(rules, [heaps.0, heaps.1]).unwrap());
    }

    #[test]
    fn cram_keeps_the_laws(rows in 0..=4_u64, columns in 0..=4_u64, blocked in any::<[u16; 2]>()) {
        let is_free = |row, column| (blocked[0] & blocked[1]) >> (4 * row + column) & 1 == 0;
        check_laws(&Cram::<1>::new(Board::new(rows, columns).unwrap().keeping(is_free)).unwrap());
    }

    #[test]
    fn parts_are_components_less_pairs_of_isolated_vertices((order, edges) in edge_lists(0..=128, 1)) {
        let graph = Graph::numbered(order, 0, edges.clone()).unwrap();
        let game = NodeKayles::<2>::new(&graph.clone().into());
        let mut root = (0..order).collect_vec();
        for (u, v) in edges {
            let (low, high) = (root[u].min(root[v]), root[u].max(root[v]));
            root.iter_mut().filter(|r| **r == high).for_each(|r| *r = low);
        }
        let members = |r| root.iter().positions(|&other| other == r).collect_vec();
        let components = (0..order).map(members).filter(|c| !c.is_empty()).collect_vec();
        let (lone, mut expected): (Vec<_>, Vec<_>) = components.into_iter().partition(|c| c.len() == 1);
        expected.extend(lone.first().filter(|_| lone.len() % 2 == 1).cloned());
        let found = parts(&game, &game.start());
        prop_assert_eq!(found.iter().map(|p| p.iter().collect_vec()).collect_vec(), expected);
    }
}

#[test]
fn only_one_long_path_is_a_heap() {
    let heap = |edges: Vec<(usize, usize)>| {
        let game = NodeKayles::<1>::new(&Graph::numbered(60, 0, edges).unwrap().into());
        game.heaps(&game.start())
            .map(|heaps| heaps.as_slice().iter().map(|h| h.size()).collect_vec())
    };
    let path = |vertices: std::ops::Range<usize>| vertices.tuple_windows();
    assert_eq!(heap(path(0..60).collect()), Some(vec![60]));
    assert_eq!(heap(path(0..59).chain([(30, 59)]).collect()), None);
    assert_eq!(heap(path(0..50).chain(path(50..60)).chain([(50, 59)]).collect()), None);
}

#[test]
fn a_cycle_is_no_heap_until_it_is_cut() {
    let game = NodeKayles::<16>::new(&families::cycle(1024).unwrap().into());
    assert!(game.heaps(&game.start()).is_none());
    let game = game.after(["500"]).unwrap();
    assert_eq!(game.heaps(&game.start()).unwrap().as_slice()[0].size(), 1021);
    // The path runs from 498 round to 502, and 496 leaves only 498 on one side.
    assert_eq!(game.heap_move(&game.start(), 0, [1, 1017]).unwrap().to_string(), "496");
}
