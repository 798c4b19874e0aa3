//! Heap games and Wythoff's game against naive statements of their rules, and the notation of
//! rules without heaps.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::sample::Index;
use strategic_core::cursor::MAX_NUMBER;
use strategic_core::{Game, HeapRules};
use strategic_games::parse_heap_rules;
use strategic_games::{HeapGame, OwnedRules, Wythoff};

use crate::rules::{follow, picks};
use crate::support::seeded;

/// `allows` is given the number taken and the heaps left, the smaller first.
fn follow_heaps(
    rules: OwnedRules,
    heaps: Vec<u64>,
    allows: impl Fn(u64, &[u64]) -> bool,
    picks: &[Index],
) {
    let options = |heaps: &Vec<u64>| {
        let mut options = Vec::new();
        for (i, &size) in heaps.iter().enumerate() {
            for taken in 0..=size {
                for smaller in 0..=(size - taken) / 2 {
                    let mut left = vec![smaller, size - taken - smaller];
                    left.retain(|&size| size > 0);
                    if allows(taken, &left) {
                        left.resize(left.len().max(1), 0);
                        let next = [&heaps[..i], &left, &heaps[i + 1..]].concat();
                        options.push((format!("h{}={}", i + 1, left.iter().join(",")), next));
                    }
                }
            }
        }
        options
    };
    let game = HeapGame::new(rules, heaps.clone()).unwrap();
    follow(&game, heaps, options, |at| at.heaps().to_vec(), picks);
}

fn heaps() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0..16_u64, 1..4)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_digit_says_what_may_be_left(
        splits in any::<bool>(),
        digits in prop::collection::vec(0..8_u8, 0..6),
        heaps in heaps(),
        picks in picks(20),
    ) {
        let code = [vec![4 * u8::from(splits)], digits].concat();
        let allows = |taken: u64, left: &[u64]| {
            code.get(taken as usize).is_some_and(|digit| digit & [1, 2, 4][left.len()] != 0)
        };
        follow_heaps(OwnedRules::octal(&code).unwrap(), heaps, allows, &picks);
    }

    #[test]
    fn kayles_fells_one_skittle_or_two(heaps in heaps(), picks in picks(20)) {
        follow_heaps(OwnedRules::KAYLES, heaps, |taken, _| taken == 1 || taken == 2, &picks);
    }

    #[test]
    fn subtraction_takes_a_member(
        set in prop::collection::vec(1..9_u64, 1..5),
        heaps in heaps(),
        picks in picks(20),
    ) {
        let allows = |taken, left: &[u64]| set.contains(&taken) && left.len() < 2;
        follow_heaps(OwnedRules::subtraction(set.clone()).unwrap(), heaps, allows, &picks);
    }

    #[test]
    fn grundy_splits_unevenly(heaps in heaps(), picks in picks(20)) {
        let allows = |taken, left: &[u64]| taken == 0 && matches!(left, [a, b] if a != b);
        follow_heaps(OwnedRules::GRUNDY, heaps, allows, &picks);
    }

    #[test]
    fn wythoff_takes_from_one_or_alike_from_both(a in 0..12_u64, b in 0..12_u64, picks in picks(9)) {
        let options = |&[a, b]: &[u64; 2]| {
            let kind = |&(x, y): &(u64, u64)| [y == b, x == a, a - x == b - y].iter().position(|&it| it);
            let left = iproduct!(0..=a, 0..=b).filter(|left| *left != (a, b) && kind(left).is_some());
            left.sorted_by_key(kind).map(|(x, y)| (format!("{x},{y}"), [x, y])).collect()
        };
        follow(&Wythoff::new(a, b).unwrap(), [a, b], options, |at| at.heaps(), &picks);
    }
}

#[test]
fn the_largest_heaps_are_played_without_listing_their_moves() {
    let kayles = HeapGame::new(OwnedRules::KAYLES, [0, MAX_NUMBER]).unwrap();
    let start = kayles.start();
    let first = "h2=9223372036854775806 h2=1,9223372036854775805";
    assert_eq!(kayles.moves(&start).take(2).join(" "), first);
    let mv = kayles.heap_move(&start, 1, [5, MAX_NUMBER - 7]).unwrap();
    assert_eq!(kayles.play(&start, &mv).heaps(), [0, 5, MAX_NUMBER - 7]);
    for leaves in [[u64::MAX, u64::MAX], [MAX_NUMBER - 7, 5], [0, 0]] {
        assert_eq!(kayles.heap_move(&start, 1, leaves), None);
    }
    let wythoff = Wythoff::new(MAX_NUMBER, MAX_NUMBER).unwrap();
    assert_eq!(wythoff.moves(&wythoff.start()).next().unwrap().heaps(), [0, MAX_NUMBER]);
    assert_eq!(wythoff.dense_size(), None);
}

#[test]
fn constructors_refuse_what_no_name_could_spell() {
    for code in [&[][..], &[1, 3], &[0, 8]] {
        assert!(OwnedRules::octal(code).is_err());
    }
    for set in [vec![], vec![2, 0], vec![MAX_NUMBER + 1]] {
        assert!(OwnedRules::subtraction(set).is_err());
    }
    assert!(HeapGame::new(OwnedRules::GRUNDY, []).is_err());
    assert!(HeapGame::new(OwnedRules::GRUNDY, [MAX_NUMBER + 1]).is_err());
    assert!(Wythoff::new(0, MAX_NUMBER + 1).is_err());
}

#[test]
fn rules_are_read_with_or_without_heaps() {
    let cases: [(&[&str], _); 6] = [
        (&["octal:0.16", "Octal .160", "octal:0.16:5,7"], HeapRules::Octal(&[0, 1, 6])),
        (&["octal:4.0", "octal:4."], HeapRules::Octal(&[4])),
        (&["kayles", "Kayles 13"], HeapRules::Octal(&[0, 7, 7])),
        (&["kayles-prime", "kayles':13"], HeapRules::Octal(&[0, 1, 3, 7])),
        (
            &["subtraction:1,3,4", "subtraction 4 3 1 1", "subtraction:1,3,4:20"],
            HeapRules::Subtraction(&[1, 3, 4]),
        ),
        (&["grundy", "Grundy's 20"], HeapRules::Grundy),
    ];
    for (texts, expected) in cases {
        for text in texts {
            let rules = parse_heap_rules(text).unwrap();
            assert_eq!((rules.rules(), &*rules.to_string()), (expected, texts[0]));
        }
    }
    let on_heaps = HeapGame::new(parse_heap_rules("kayles'").unwrap(), [5]).unwrap();
    assert_eq!(on_heaps.name(), "octal:0.137:5");
}

#[test]
fn other_games_have_no_heap_rules() {
    let refusal = |text| parse_heap_rules(text).unwrap_err().to_string();
    let wanted = "line 1, column 1: expected an octal game, a subtraction game or Grundy's, found";
    assert_eq!(refusal("octel:0.16"), format!("{wanted} `octel`; did you mean `octal`?"));
    assert!(refusal("cram:3x3").starts_with(&format!("{wanted} `cram`; write `octal:0.16`")));
    assert_eq!(
        refusal("kayles:3 + nim:1"),
        "line 1, column 10: expected the end of the rules, found `+`; name one game alone, as in \
         `kayles`"
    );
}
