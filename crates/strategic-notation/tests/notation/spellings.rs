//! What the notation accepts, and that names parse back.

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::game::{ByPosition, Sequence, Sum};
use strategic_core::{Game, Player};
use strategic_games::NodeKayles;
use strategic_games::view::{View, Viewable};
use strategic_graph::Graph;
use strategic_notation::catalog::{COMBINATORS, games};
use strategic_notation::{AnyGame, Expr, Files, parse};

use crate::support::{edge_lists, labels, outline, parse_one, path_labelled, seeded};

#[track_caller]
fn check(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(outline(&parse_one(text)), expected, "{text}");
    }
}

/// Each opening move, and the position after it.
fn openings(game: &impl Game) -> Vec<(String, Option<String>)> {
    let start = game.start();
    let shown = game.moves(&start).map(|mv| game.show(&game.play(&start, &mv)));
    labels(game, &start).into_iter().zip(shown).collect()
}

fn game(text: &str) -> AnyGame {
    text.parse().unwrap()
}

#[test]
fn spaces_and_case_are_forgiven() {
    check(
        &["nim:2,3,5", "Nim 2 3 5", " NIM : 2 , 3,5\n", "nim2,3 5", "((nim:2,3,05))"],
        "nim:2,3,5",
    );
    check(&["nim:0,9223372036854775807"], "nim:0,9223372036854775807");
    check(
        &["kayles':13", "Kayles' 13", "kayles’13", "kayles_prime 13", "Kayles Prime: 13"],
        "kayles-prime:13",
    );
    check(&["simple:2,3", "simple 2 3"], "simple:2,3");
    check(
        &["node-kayles grid 3 x 10", "NodeKayles:Grid:3X10", "node kayles grid3×10"],
        "node-kayles:grid:3x10",
    );
    check(&["node-kayles petersen 13 2"], "node-kayles:petersen:13,2");
    check(&["misere(nim:1)", "Misère ( nim 1 )", "MISÈRE(nim:1)"], "Misere[nim:1]");
    check(&["node-kayles Line ( line(wheel 4) )"], "node-kayles:line(line(wheel:4))");
    for family in [
        "path:9",
        "cycle:9",
        "complete:5",
        "queens:8",
        "wheel:6",
        "star:6",
        "hypercube:4",
        "bipartite:3,4",
    ] {
        check(
            &[&format!("node-kayles {}", family.replace(':', " "))],
            &format!("node-kayles:{family}"),
        );
    }
}

#[test]
fn games_without_nimbers_have_one_spelling() {
    check(&["counting:7,1,2,1:21", "Counting 1,2,7 21", "counting 1 2 7:21"], "counting:1,2,7:21");
    check(&["magic-sum", "Magic Sum", "magic_sum"], "magic-sum");
    check(&["tic-tac-toe", "TicTacToe", "noughts and crosses"], "tic-tac-toe");
    check(&["mnk:4x5:3", "mnk 4 5 3", "MNK:4,5,3"], "mnk:4x5:3");
    check(&["connect4:7x6", "Connect Four 7 6", "connect 4 7x6:"], "connect4:7x6");
    check(
        &["connect4:7x6:4453", "connect4 7 6 44 53", "connect4:7x6:4,4,5,3"],
        "connect4:7x6:4453",
    );
    check(&["connect4:10x6:10,1,10", "connect4 10 6 10 1 10"], "connect4:10x6:10,1,10");
    check(&["domineering:2x3", "Domineering ...|..."], "domineering:2x3");
    for name in ["domineering:..#/...", "domineering:11x11", "domineering:2x512", "mnk:11x11:5"] {
        check(&[name], name);
    }
}

#[test]
fn the_convention_follows_the_turn_and_the_flip() {
    let convention = |text: &str| text.parse::<strategic_notation::AnyGame>().unwrap().convention();
    let first = |text| convention(text).players.map(|[first, _]| first);
    assert_eq!(first("domineering:3x3"), Some("Vertical"));
    assert_eq!(first("misere(after(domineering:3x3; a1-a2))"), Some("Horizontal"));
    assert_eq!(
        [first("connect4:7x6:445"), first("after(connect4:7x6:445; 1)")],
        [Some("O"), Some("X")]
    );
    assert_eq!(
        [first("right(snort:path:3)"), first("right(neg(snort:path:3))")],
        [Some("Red"), Some("Blue")]
    );
    assert_eq!(first("after(nim:2; h1=1)"), None);
    let meaning = |text| convention(text).meaning;
    assert_eq!(meaning("misere(counting:1:3)"), "whoever reaches the target wins");
    assert_eq!(meaning("misere(misere(magic-sum))"), meaning("magic-sum"));
}

#[test]
fn heap_games_and_boards_have_one_spelling() {
    check(&["octal:0.137:13,5", "Octal .13700 13 5", "octal : 0.137 : 13, 5"], "octal:0.137:13,5");
    check(&["octal:4.0:3", "octal:4.:3", "octal:4.00:3"], "octal:4.0:3");
    check(&["octal:0.77:13"], "octal:0.77:13");
    check(&["kayles:13", "Kayles 13"], "kayles:13");
    check(
        &["subtraction:4,1,3,1:20,2", "subtraction 1 3 4 : 20 2", "Subtraction 1,3,4 20 2"],
        "subtraction:1,3,4:20,2",
    );
    check(&["wythoff:5,3", "Wythoff's 5 3"], "wythoff:5,3");
    check(&["chomp:4x7", "Chomp 4 7", "chomp 4 × 7"], "chomp:4x7");
    check(&["cram:2x3", "Cram 2 3", "cram:.../...", "cram...|..."], "cram:2x3");
    check(&["cram:..#/...", "cram ..# | ..."], "cram:..#/...");
    check(&["cram:#+(cram:#/.)"], "Sum[cram:# | cram:#/.]");
    for name in ["cram:0x9223372036854775807", "cram:7x0", "cram:32x32", "chomp:1024x1"] {
        check(&[name], name);
    }
}

#[test]
fn chains_are_flat_and_brackets_keep_their_nesting() {
    check(&["nim:1+nim:2+nim:3", "nim 1 + (nim 2) + nim 3"], "Sum[nim:1 | nim:2 | nim:3]");
    check(&["(nim:1 + nim:2) + nim:3"], "Sum[Sum[nim:1 | nim:2] | nim:3]");
    check(&["nim 1 THEN nim 2*nim 3", "nim:1then(nim:2)*nim:3"], "Sequence[nim:1 | nim:2 | nim:3]");
    check(&["nim:1 + nim:2 * nim:3"], "Sum[nim:1 | Sequence[nim:2 | nim:3]]");
    check(&["nim:1 then nim:2 + nim:3"], "Sum[Sequence[nim:1 | nim:2] | nim:3]");
    check(&["nim:1 * (nim:2 + nim:3)"], "Sequence[nim:1 | Sum[nim:2 | nim:3]]");
}

#[test]
fn two_flips_are_normal_play() {
    check(&["misere(misere(nim:1)) + nim:2"], "Sum[nim:1 | nim:2]");
    check(&["misere(misere(misere(nim:1)))"], "Misere[nim:1]");
    check(&["misere(after(misere(nim:2); h1=1))"], "After[nim:2 <h1=1>]");
}

#[test]
fn moves_are_trimmed_or_quoted() {
    check(&["after(nim:1)"], "nim:1");
    check(&["after(nim:1;a + B ; New York )"], "After[nim:1 <a + B> <New York>]");
    check(&[r#"after(nim:1; " ;)" ; "\"\\" ;"")"#], r#"After[nim:1 < ;)> <"\> <>]"#);
}

#[test]
fn each_move_has_its_place_in_short_and_long_texts() {
    for count in [2, 100_000] {
        let text = format!("after(nim:9; é;\n {} z)", "h1=0;".repeat(count));
        let Expr::After(_, moves) = parse_one(&text) else { panic!("not `after`") };
        let places = moves.iter().map(|(_, place)| (place.line(), place.column()));
        let columns = (0..count as u64).map(|i| (2, 2 + 5 * i));
        assert!(places.eq([(1, 14)].into_iter().chain(columns).chain([(2, 3 + 5 * count as u64)])));
        // A copy of a long line for each move would take quadratic room.
        assert_eq!(moves[1].1.excerpt().is_some(), count == 2);
    }
}

#[test]
fn deep_and_long_games_parse() {
    let nested = format!("{}nim:1{}", "(nim:1 + nim:1 * ".repeat(64), ")".repeat(64));
    assert_eq!(outline(&parse_one(&nested)).matches("Sum[").count(), 64);
    let long = ["(nim:1)"; 50_000].join(" + ");
    assert!(matches!(parse_one(&long), Expr::Sum(games) if games.len() == 50_000));
}

#[test]
fn simple_shapes_are_the_factors_of_a_product() {
    let plays = |text| [Player::First, Player::Second].map(|it| game(text).plays_per_strategy(it));
    assert_eq!(plays("simple:2,3"), [Some(3.into()), Some(2.into())]);
    assert_eq!(plays("simple:1,2 * (simple:3,4 * simple:5,6)"), [Some(48.into()), Some(15.into())]);
    for text in ["simple:2,3 * nim:1", "simple:2,3 + simple:2,3", "misere(simple:2,3)"] {
        assert_eq!(plays(text), [None, None]);
    }
}

#[test]
fn only_classic_kayles_is_remarked_on() {
    for name in ["kayles:13", "misere(nim:1 + after(kayles:3; h1=2))"] {
        assert_eq!(game(name).remark(), Some("classic Kayles 0.77"));
    }
    for name in ["kayles-prime:13", "node-kayles:path:3", r#"node-kayles:g6:@:"kayles:1""#] {
        assert_eq!(game(name).remark(), None);
    }
}

#[test]
fn a_compound_is_drawn_operand_by_operand() {
    let view = |text| game(text).view(&game(text).start());
    let heaps = |heaps: [u64; 2]| View::Heaps(heaps.to_vec());
    let sum = View::Sum(vec![heaps([1, 0]), heaps([2, 1])]);
    assert_eq!(view("after(nim:1,0 + nim:2,3; 2:h2=1)"), sum);
    let second = View::Sequence { operand: 1, view: Box::new(heaps([2, 3])) };
    assert_eq!(view("misere(after(nim:1,0 * nim:2,3; 1:h1=0))"), second);
}

#[test]
fn the_catalog_describes_what_is_read() {
    for entry in games() {
        assert!(openings(&game(entry.example)).iter().any(|mv| mv.0 == entry.example_move));
        check(&[entry.example], entry.example);
    }
    for entry in games().chain(COMBINATORS) {
        assert!(entry.notation.contains(entry.name) && entry.example.contains(entry.name));
        let expected = outline(&parse_one(entry.example));
        for alias in entry.aliases {
            check(&[&entry.example.replace(entry.name, alias)], &expected);
        }
    }
}

#[test]
fn node_kayles_gets_the_narrowest_bitset() {
    let words = |n| match game(&format!("node-kayles:path:{n}")).erased().unwrap().rules() {
        ByPosition::Words1(_) => 1,
        ByPosition::Words2(_) => 2,
        ByPosition::Words4(_) => 4,
        _ => 16,
    };
    assert_eq!([1, 64, 65, 128, 129, 256, 257, 1024].map(words), [1, 1, 2, 2, 4, 4, 16, 16]);
}

#[test]
fn a_graph_is_named_by_its_graph6_text_and_its_labels() {
    // `Bg` is the path on three vertices: the bits 101 of its upper triangle, padded, plus 63.
    let cases = [
        (["0", "1", "2"], ""),
        (["9", "10", "11"], ":9..11"),
        (["1", "3", "2"], ":1,3,2"),
        (["01", "02", "03"], ":01,02,03"),
        (["-1", "0", "1"], r#":"-1",0,1"#),
        (["then", "é", "New York"], r#":then,é,"New York""#),
        (["1..3", "", "\"\\"], r#":"1..3","","\"\\""#),
    ];
    for (labels, suffix) in cases {
        let name = NodeKayles::<1>::new(&path_labelled(&labels).into()).name();
        assert_eq!(name, format!("node-kayles:g6:Bg{suffix}"));
        assert_eq!(openings(&game(&name)).into_iter().map(|mv| mv.0).collect_vec(), labels);
    }
    check(&["node-kayles g6 Bg : 0 .. 2", "node-kayles:G6:Bg:0, 1, \"2\""], "node-kayles:g6:Bg");
    // The example in nauty's description of sparse6: a triangle, an edge and two lone vertices.
    check(&["node-kayles:s6:Fa@x^", "node-kayles:s6::Fa@x^"], "node-kayles:g6:Fw??G");
}

/// A game that is only a name and some labels, so that core's combinators name any tree.
struct Named(String, Vec<String>);

impl Game for Named {
    type Position = ();
    type Move = String;

    fn start(&self) {}

    fn moves(&self, _: &()) -> impl Iterator<Item = String> {
        self.1.iter().cloned()
    }

    fn play(&self, _: &(), _: &String) {}

    fn name(&self) -> String {
        self.0.clone()
    }
}

fn awkward_label() -> impl Strategy<Value = String> {
    r#"[ab1é"\\;()+*,.:= \n-]{0,4}|then|[0-3]|9223372036854775807|18446744073709551615"#
}

fn labelled_graphs() -> impl Strategy<Value = NodeKayles<1>> {
    let labels = prop::collection::vec(awkward_label(), 0..=12);
    (labels, edge_lists(12..=12, 6)).prop_map(|(labels, (_, edges))| {
        let labels = labels.into_iter().unique().collect_vec();
        let order = labels.len();
        let edges = edges.into_iter().filter(|&(u, v)| u.max(v) < order);
        NodeKayles::new(&Graph::new(labels, edges).unwrap().into())
    })
}

/// The name that core writes for a normal-play tree, and the outline of that tree.
fn names() -> impl Strategy<Value = (String, String)> {
    let examples = games().map(|entry| entry.example.to_owned());
    let operands = examples.take_while(|example| !example.starts_with("counting")).collect_vec();
    let examples = prop::sample::select(operands);
    let atoms = prop_oneof![examples, labelled_graphs().prop_map(|game| game.name())];
    atoms.prop_map(|name| (name.clone(), name)).prop_recursive(4, 12, 3, |inner| {
        let compound = (prop::collection::vec(inner.clone(), 2..4), any::<bool>());
        let compound = compound.prop_map(|(operands, is_sum)| {
            let outlines = operands.iter().map(|operand| &operand.1).join(" | ");
            let mut games = operands.into_iter().map(|(name, _)| Named(name, vec![]));
            let first = games.next().unwrap();
            match is_sum {
                true => (Sum::new(first, games).name(), format!("Sum[{outlines}]")),
                false => (Sequence::new(first, games).name(), format!("Sequence[{outlines}]")),
            }
        });
        let after = (inner, prop::collection::vec(awkward_label(), 1..3));
        let after = after.prop_map(|((name, outline), moves)| {
            let name = Named(name, moves.clone()).after(&moves).unwrap().name();
            (name, format!("After[{outline} <{}>]", moves.join("> <")))
        });
        prop_oneof![2 => compound, 1 => after]
    })
}

const SCRAPS: &[&str] = &[
    "nim",
    "kayles'",
    "node-kayles:",
    "simple",
    "cram:",
    "chomp",
    "connect4:",
    "mnk",
    "counting",
    "domineering",
    "tic-tac-toe",
    "octal:",
    "subtraction",
    "#",
    "/",
    ".",
    "grid",
    "petersen",
    "g6:",
    "s6:",
    "misère(",
    "after(",
    "then",
    "@",
    ":",
    ",",
    ";",
    "(",
    ")",
    "+",
    "*",
    "\"",
    "\\",
    "..",
    "-",
    "−",
    "×",
    " ",
    "\n",
    "\u{a0}",
    "\0",
    "İ",
    "🎳",
    "~",
    "?",
    "0",
    "7",
    "9223372036854775807",
];

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_graphs_name_parses_back_to_the_same_moves(game in labelled_graphs()) {
        prop_assert_eq!(openings(&game.name().parse::<AnyGame>().unwrap()), openings(&game));
    }

    #[test]
    fn a_compounds_name_parses_back_to_the_same_tree((name, tree) in names()) {
        prop_assert_eq!(&outline(&parse_one(&name)), &tree);
        let flipped = Named(name, vec![]).misere().name();
        prop_assert_eq!(outline(&parse_one(&flipped)), format!("Misere[{tree}]"));
    }
}

/// Damaged notation is a game or a complete error, and never a panic.
fn check_survives(text: &str) {
    if let Err(error) = parse(text, Files::Refuse) {
        assert_eq!(error.kind(), strategic_core::ErrorKind::Input, "{text}");
        assert!(error.place().is_some() && error.help().is_some(), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn random_scraps_never_panic(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..9)) {
        check_survives(&scraps.concat());
        check_survives(&format!("node-kayles:{}", scraps.concat()));
    }

    #[test]
    fn mutated_names_never_panic(
        (name, _) in names(),
        at in any::<prop::sample::Index>(),
        cut in 0..4_usize,
        scrap in prop::sample::select(SCRAPS),
    ) {
        let chars = name.chars().collect_vec();
        let (head, tail) = chars.split_at(at.index(chars.len() + 1));
        let (head, tail) = (head.iter().join(""), tail.iter().skip(cut).join(""));
        check_survives(&head);
        check_survives(&format!("{head}{tail}"));
        check_survives(&format!("{head}{scrap}{tail}"));
    }
}
