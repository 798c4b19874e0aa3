//! The text of the `nimbers` form. The writer's own layout is read without ron, and must be read
//! just as ron would.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::{HeapRules, Place, Result};
use strategic_proof::format::{Claim, Entry, Form, Header, Reader, Writer};

type Plain = (usize, String, usize, u64, Option<String>);

fn written(fill: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> String {
    let header = Header::new("g".to_owned(), Claim::Nimber(3), Form::Nimbers, false);
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, &header, u64::MAX);
    fill(&mut writer).and_then(|()| writer.finish()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn written_facts(facts: &[Plain]) -> String {
    written(|writer| {
        facts.iter().try_for_each(|(depth, label, part, nimber, witness)| {
            writer.fact(*depth, label, *part, *nimber, witness.as_deref())
        })
    })
}

fn read(text: &str) -> Result<Vec<(Plain, Place)>> {
    let (_, mut reader) = Reader::new(text.as_bytes())?;
    let mut facts = Vec::new();
    while let Some((Entry::Fact(fact), place)) = reader.entry()? {
        let witness = fact.witness().map(str::to_owned);
        facts.push(((fact.depth, fact.label.clone(), fact.part, fact.nimber, witness), place));
    }
    reader.finish().map(|()| facts)
}

/// The same records in the same places, but in a layout that is left to ron.
fn for_ron(text: &str) -> String {
    text.replace("\n  ", "\n\t ")
}

fn fact() -> impl Strategy<Value = Plain> {
    let label = || prop_oneof![4 => "[a-c0-9#=,) ]{0,4}", 1 => "[\"\\\\\té\u{7f}a]{0,3}"];
    let number = || prop_oneof![4 => 0..120_u64, 1 => any::<u64>(), 1 => Just(u64::MAX)];
    let size = || number().prop_map(|number| number as usize);
    (size(), label(), size(), number(), proptest::option::of(label()))
}

#[test]
fn the_writers_layout() {
    let text = written(|writer| {
        writer.values(HeapRules::Subtraction(&[1]), 0, &[0, 1].repeat(17))?;
        writer.period(HeapRules::Octal(&[0, 1, 3, 7]), 52, 34)?;
        writer.values(HeapRules::Grundy, 2, &[0])?;
        writer.fact(1, "", 0, 3, None)?;
        writer.fact(2, "a\"", 1, 10, Some("b"))
    });
    let expected = format!(
        r#"Proof(
    version: 1,
    game: "g",
    claim: Nimber(3),
    nimbers: [
        Values(Subtraction([1]), 0, {:?}),
        Values(Subtraction([1]), 32, [0, 1]),
        Period(Octal([0, 1, 3, 7]), 52, 34),
        Values(Grundy, 2, [0]),
        Has(1, "", 0, 3),
          Not(2, "a\"", 1, 10, "b"),
    ],
)
"#,
        [0, 1].repeat(16)
    );
    assert_eq!(text, expected);
}

#[test]
fn a_record_may_lie_across_the_end_of_the_buffer() {
    let fact = |i: usize| (i % 40, i.to_string(), i % 3, i as u64, (i % 4 < 3).then(|| "w".into()));
    let facts: Vec<Plain> = (0..5000).map(fact).collect();
    let text = written_facts(&facts);
    assert_eq!(read(&text), read(&for_ron(&text)));
    assert!(read(&text).unwrap().into_iter().map(|(fact, _)| fact).eq(facts));
}

proptest! {
    #![proptest_config(Config {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn both_readers_agree_on_what_was_written_and_on_any_edit_of_it(
        facts in prop::collection::vec(fact(), 1..4),
        at in any::<prop::sample::Index>(),
        removed in 0..2_usize,
        inserted in "[0-9_x,()\" \\\\-]?",
    ) {
        let text = written_facts(&facts);
        let found: Vec<_> = read(&text).unwrap().into_iter().map(|(fact, _)| fact).collect();
        prop_assert_eq!(found, facts);

        let mut chars: Vec<char> = text.chars().collect();
        let list = text.find('[').unwrap();
        let at = list + at.index(chars.len() - list);
        chars.splice(at..at + removed, inserted.chars());
        let edited = String::from_iter(chars);
        // A broken string may take in a line's start, and be quoted in the cause.
        let outcome = |text: &str| read(text).map_err(|error| (error.kind(), error.place().cloned()));
        prop_assert_eq!(outcome(&edited), outcome(&for_ron(&edited)));
    }
}
