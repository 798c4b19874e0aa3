use strategic_core::Deadline;

use super::*;

#[test]
fn evidence_is_the_shorter_of_values_and_period() {
    let values = HeapValues::new(&Limits::new(Deadline::default(), None));
    let shape = |rules, size| {
        let (values, period) = values.sequence(Heap::new(rules, size)).unwrap();
        (values.len(), period)
    };
    let kayles = HeapRules::Octal(&[0, 7, 7]);
    assert_eq!(shape(kayles, 167), (168, None));
    assert_eq!(shape(kayles, 168), (168, Some((71, 12))));
    assert_eq!(shape(kayles, u64::MAX), (168, Some((71, 12))));
    assert_eq!(shape(kayles, 0), (1, None));
    assert_eq!(shape(HeapRules::Octal(&[0, 1, 3, 7]), 1000), (175, Some((52, 34))));
    let set = HeapRules::Subtraction(&[1, 3, 4]);
    assert_eq!(shape(set, 10), (11, None));
    assert_eq!(shape(set, 11), (11, Some((0, 7))));
    assert_eq!(shape(HeapRules::Grundy, 500), (501, None));
}
