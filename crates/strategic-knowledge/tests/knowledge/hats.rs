//! Counting up to symmetry, against the model that has every row as a world.

use itertools::{Itertools, iproduct};
use strategic_knowledge::hats::{Cap, Hats, Row, explain};
use strategic_knowledge::{Agent, Model, Worlds, about};

fn sages(count: usize, is_announced: bool) -> Model<u32> {
    let rows = Worlds::new(0..1_u32 << count);
    let seeing = |caps: u32| about(&rows.fact(|row| row & caps));
    let mut model =
        Model::new(&rows, (0..count).map(|i| Agent::new(seeing(!(1 << i)), seeing(1 << i))));
    if is_announced {
        model.announce(&about(&rows.fact(|&row| row != 0)));
    }
    model
}

#[test]
fn every_row_of_up_to_eight_caps_agrees_with_the_explicit_model() {
    for (count, is_announced) in iproduct!(1..=8, [true, false]) {
        let model = sages(count, is_announced);
        for world in 0..1_u32 << count {
            let text: String = (0..count).map(|i| ['B', 'W'][(world >> i & 1) as usize]).collect();
            let row: Row = text.parse().unwrap();
            let hats = Hats { row: &row, is_announced };
            let days = hats.endless_days().take(hats.last_day());
            let days =
                days.map(|day| row.caps().iter().map(|&cap| day.votes.of(cap)).collect_vec());
            let explicit = model.clone().rounds(&world).unwrap().collect_vec();
            assert_eq!(days.collect_vec(), explicit, "{text}");

            // The reasoning ends on the day of the sage's first yes, and with the right colour.
            for (sage, &cap) in row.caps().iter().enumerate() {
                let last = explain(hats, cap, usize::MAX).pop().unwrap();
                let ending = match explicit.iter().position(|votes| votes[sage]) {
                    Some(day) => (format!("Day {}:", day + 1), format!("mine is {cap}.")),
                    None => ("Day 1:".to_owned(), "never shall.".to_owned()),
                };
                assert!(last.starts_with(&ending.0) && last.ends_with(&ending.1), "{text}: {last}");
            }
        }
    }
}

#[test]
fn a_thousand_white_caps_are_known_on_day_1000_and_not_before() {
    let row: Row = "1000W".parse().unwrap();
    let hats = Hats { row: &row, is_announced: true };
    assert_eq!(hats.endless_days().position(|day| day.votes.of(Cap::White)), Some(999));
    assert_eq!(hats.last_day(), 1000);
    let steps = explain(hats, Cap::White, 1000);
    assert!(steps[12].starts_with("Days 11 to 989:") && steps[13].ends_with("rules out 990."));
}

#[test]
fn a_row_forgives_case_and_spaces_and_names_what_is_wrong() {
    for text in ["wwb", "W, W, B", "2W1b", " 0B 2w B"] {
        assert_eq!(text.parse::<Row>(), "WWB".parse());
    }
    assert_eq!("1000000W".parse::<Row>().unwrap().whites(), 1_000_000);
    for (text, column, cause) in [
        ("WXB", Some(2), "`X` is not a cap"),
        ("W3", Some(2), "a count needs its cap"),
        ("1,000W", Some(1), "a count needs its cap"),
        ("B 1000000W", Some(3), "over 1000000 sages"),
        ("99999999999999999999999W", Some(1), "over 1000000 sages"),
        (" ", None, "the row is empty"),
        ("0W", None, "the row is empty"),
    ] {
        let error = text.parse::<Row>().unwrap_err();
        assert_eq!(error.place().map(|place| place.column()), column, "{text}");
        assert!(error.cause().contains(cause), "{error}");
    }
}
