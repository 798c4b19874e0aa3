//! Sum, sequence, misère and `after`, against naive solvers and the laws of the hooks.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use strategic_core::game::{Sequence, Sum};
use strategic_core::tree::{choose, pure, recursive, respond};
use strategic_core::{Count, ErrorKind, Game, Key, Score, Simple, Strategic};

use crate::toys::{Pick, broken, labels, nim, nimber, options, positions, take, tree_form, value};

fn start_value<G: Game>(game: &G) -> Score {
    value(game, &game.start())
}

fn start_nimber<G: Game>(game: &G) -> u64 {
    nimber(game, &game.start())
}

fn strategies<G: Game>(game: &G) -> Count {
    let tree: Strategic<_> = recursive((game.start(), true), |recur, (at, s_moves)| {
        let options = options(game, &at);
        if options.is_empty() {
            return pure(());
        }
        let picked = if s_moves { choose(options) } else { respond(options) };
        picked.and_then(move |next| recur((next, !s_moves)))
    });
    tree.count()
}

/// Checks each hook's law at every position, and that of keys at every part too.
fn check_hooks<G: Game>(game: &G) {
    let mut forms = HashMap::new();
    for at in positions(game) {
        let mut parts = Vec::new();
        game.parts(&at, &mut parts);
        if game.impartial() {
            assert_eq!(
                parts.iter().fold(0, |xor, part| xor ^ nimber(game, part)),
                nimber(game, &at)
            );
        } else {
            assert!(parts == [at.clone()], "{} has parts", game.name());
        }
        for at in parts.iter().chain([&at]) {
            let (mut key, form) = (Key::new(), tree_form(game, at));
            assert!(game.canonical(at, &mut key));
            assert_eq!(*forms.entry(key).or_insert(form.clone()), form, "{}", game.name());
        }
        check_heaps(game, &at);
    }
    assert_eq!(game.fault(), None);
}

fn check_heaps<G: Game>(game: &G, at: &G::Position) {
    let Some(heaps) = game.heaps(at) else { return };
    let sizes = heaps.as_slice().iter().map(|heap| heap.size()).collect_vec();
    let plain = nim(&sizes);
    let expected = if heaps.is_misere() {
        tree_form(&plain.misere(), &sizes)
    } else {
        tree_form(&plain, &sizes)
    };
    assert_eq!(tree_form(game, at), expected, "{}", game.name());
    for (i, size) in (0..sizes.len()).flat_map(|i| (0..sizes[i]).map(move |size| (i, size))) {
        let mv = game.heap_move(at, i, [0, size]).unwrap();
        assert!(game.moves(at).contains(&mv));
        assert_eq!(game.heaps(&game.play(at, &mv)).unwrap().as_slice()[i].size(), size);
    }
}

#[test]
fn the_hooks_of_every_combination_keep_their_laws() {
    let (a, b, c) = (nim(&[1, 2]), nim(&[2, 1]), take(&[1, 1, 3], 3));
    check_hooks(&(&a).plus(&b));
    check_hooks(&(&a).plus(&c));
    check_hooks(&Sum::new(nim(&[1, 1]), [nim(&[]), nim(&[1, 2])]));
    check_hooks(&nim(&[1]).plus(&a).plus(nim(&[1]).plus(take(&[2], 2))));
    check_hooks(&(&a).then(&c));
    check_hooks(&(&c).then(&a));
    check_hooks(&Sequence::new(nim(&[0]), [nim(&[1, 2]), nim(&[]), nim(&[2, 1])]));
    check_hooks(&nim(&[2]).then(&a).plus(nim(&[1])));
    check_hooks(&nim(&[1]).plus(nim(&[1])).then((&a).plus(nim(&[2]))));
    check_hooks(&(&a).plus(&b).misere());
    check_hooks(&(&c).then(&a).misere());
    check_hooks(&(&a).misere().misere());
    check_hooks(&(&a).plus(&b).after(["2:h1=1"]).unwrap());
    check_hooks(&(&a).misere().after(["h2=1"]).unwrap());
}

#[test]
fn the_nimber_of_a_sum_is_the_xor() {
    for (a, b, c) in iproduct!(0..3, 0..4, 0..5) {
        assert_eq!(start_nimber(&nim(&[a, b]).plus(take(&[1, 2], c))), a ^ b ^ (c % 3));
    }
}

/// Stromquist and Ullman: the first game is played normally if the second is a loss for whoever
/// starts it, and as misère if it is a win.
#[test]
fn a_sequence_plays_its_first_game_to_decide_who_starts_the_second() {
    for (a, b, c) in iproduct!(0..4, 0..4, 0..5) {
        let first = nim(&[a, b]);
        let expected =
            if c % 3 == 0 { start_value(&first) } else { start_value(&(&first).misere()) };
        assert_eq!(start_value(&first.then(take(&[1, 2], c))), expected);
    }
    assert_eq!(start_value(&nim(&[1]).then(nim(&[1]))), Score::LOSS);
}

#[test]
fn a_sequence_of_simple_games_has_the_strategies_of_their_product() {
    // Two moves from a pile of 2, with a repeated amount, make the simple game <n,n>.
    let (g, h) = (|| take(&[1, 1], 2), || take(&[1, 1, 1], 2));
    let simple = |n| Simple::new(0..n, 0..n);
    assert_eq!(strategies(&g().then(h()).then(g())), (simple(2) * simple(3) * simple(2)).shape().0);
}

#[test]
fn sums_and_sequences_are_associative() {
    let (g, h, k) = (&nim(&[2]), &take(&[1, 2], 2), &nim(&[1, 1]));
    fn form(game: impl Game) -> String {
        tree_form(&game, &game.start())
    }
    assert_eq!(form(g.plus(h).plus(k)), form(g.plus(h.plus(k))));
    assert_eq!(form(g.then(h).then(k)), form(g.then(h.then(k))));
}

/// Bouton: as in normal play, unless no heap is above 1.
#[test]
fn misere_nim_follows_boutons_rule() {
    for (a, b, c) in iproduct!(0..3, 0..3, 0..4) {
        let wins = (a ^ b ^ c != 0) == (a.max(b).max(c) > 1);
        let expected = if wins { Score::WIN } else { Score::LOSS };
        assert_eq!(start_value(&nim(&[a, b, c]).misere()), expected);
        assert_eq!(start_value(&nim(&[a, b]).plus(nim(&[c])).misere()), expected);
    }
}

#[test]
fn misere_negates_every_score() {
    let game = &Pick(&["ab", "abcde"]);
    assert_eq!(start_value(game).get(), 5);
    assert_eq!(start_value(&game.misere()).get(), -2);
    assert_eq!(start_value(&game.misere().misere()).get(), 5);
}

#[test]
fn moves_name_their_operand() {
    let sum = nim(&[2]).plus(take(&[1, 1], 1));
    assert_eq!(labels(&sum), ["1:h1=0", "1:h1=1", "2:1", "2:1#2"]);
    let sequence = nim(&[1]).then(&sum);
    assert_eq!(labels(&sequence), ["1:h1=0"]);
    assert_eq!(labels(&sequence.after(["1:h1=0", "2:2:1#2"]).unwrap()), ["2:1:h1=0", "2:1:h1=1"]);
}

#[test]
fn names_have_the_brackets_that_they_need() {
    let (a, b, c) = (&nim(&[1]), &nim(&[2]), &nim(&[3]));
    assert_eq!(a.plus(b.then(c)).name(), "nim:1 + nim:2 * nim:3");
    assert_eq!(a.plus(b).then(c).name(), "(nim:1 + nim:2) * nim:3");
    assert_eq!(a.plus(b).plus(c).name(), "(nim:1 + nim:2) + nim:3");
    assert_eq!(Sum::new(a, [b, c]).name(), "nim:1 + nim:2 + nim:3");
    assert_eq!(a.then(b.then(c)).misere().name(), "misere(nim:1 * (nim:2 * nim:3))");
    let later = a.plus(c).after(["2:h1=2", "1:h1=0"]).unwrap();
    assert_eq!(later.then(b).name(), "after(nim:1 + nim:3; 2:h1=2; 1:h1=0) * nim:2");
    assert_eq!(a.after([""; 0]).unwrap().name(), "nim:1");
    assert_eq!(
        Pick(&["a \"b\""]).after(["a \"b\""]).unwrap().name(),
        r#"after(unnamed; "a \"b\"")"#
    );
}

#[test]
fn positions_are_shown_and_keyed_only_if_their_operands_are() {
    let sum = nim(&[1, 2]).plus(nim(&[0]).then(nim(&[3])));
    assert_eq!(sum.show(&sum.start()).unwrap(), "1,2 + 2:3");
    let sum = nim(&[1]).plus(Pick(&["a"]));
    assert_eq!(sum.show(&sum.start()), None);
    assert!(!sum.canonical(&sum.start(), &mut Key::new()));
}

#[test]
fn after_starts_where_its_moves_lead() {
    let game = nim(&[2, 3, 5]).after(["h3=1", "h1=0"]).unwrap();
    assert_eq!((game.start(), start_nimber(&game)), (vec![0, 3, 1], 2));
}

#[test]
fn after_refuses_a_move_that_is_not_legal() {
    let error = nim(&[3]).after(["h1=2", "h1=2"]).unwrap_err();
    assert_eq!((error.kind(), error.cause()), (ErrorKind::Input, "`h1=2` is not a legal move"));
    assert_eq!(error.help(), Some("the legal moves are h1=0, h1=1"));
    assert_eq!(error.play().unwrap(), ["h1=2"]);
    assert!(nim(&[1]).after(["h1=0", "h1=0"]).unwrap_err().cause().contains("game is over"));
}

#[test]
fn a_fault_passes_through_every_combinator() {
    fn check(game: impl Game) {
        assert_eq!(game.fault(), None);
        positions(&game);
        assert_eq!(game.fault().unwrap(), "the script failed");
    }
    check(nim(&[1]).plus(broken(3, 1)));
    check(broken(3, 1).then(nim(&[1])));
    check(nim(&[1]).then(broken(3, 1)).misere());
    check(broken(3, 1).after(["1"]).unwrap());
    assert_eq!(broken(3, 2).after(["1", "1"]).unwrap_err().cause(), "the script failed");
}

#[test]
fn an_operand_that_is_not_impartial_is_a_fault() {
    assert!(nim(&[1]).plus(Pick(&["a"])).fault().unwrap().contains("`unnamed` is not"));
    assert!(nim(&[1]).misere().then(nim(&[1])).fault().unwrap().contains("`misere(nim:1)` is not"));
}
