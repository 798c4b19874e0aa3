use strategic_values::{MAX_TEXT, Value};

use crate::value;

#[test]
fn what_the_peers_print_is_read() {
    for (typed, printed) in [
        ("-5/8", "-5/8"),
        ("6/4", "3/2"),
        ("^^", "^2"),
        ("v2*", "v2*"),
        ("-1/2^*", "-1/2^*"),
        ("-^*2", "v*2"),
        ("1 - 1^", "v"),
        ("{1, *| 0}", "{1|0}"),
        ("{2|1||0}", "{{2|1}|0}"),
        ("3||2|1|||-1|-2", "{{3|{2|1}}|{-1|-2}}"),
        ("{|}", "0"),
        ("+-1", "{1|-1}"),
        ("3+-1", "{4|2}"),
        ("3 + -1", "2"),
        ("+-{3|2}", "{{3|2}|{-2|-3}}"),
        ("±(*,↑)", "{*,^|v,*}"),
        ("−1⇓∗", "-1v2*"),
        ("Tiny(1)", "{0|{0|-1}}"),
        ("+-{*,^}", "{*,^|v,*}"),
        ("+-1 + *4000", "{1*4000|-1*4000}"),
        ("1Miny(2)", "{{3|1}|1}"),
        ("-({1|0} - (2))", "{2|1}"),
        ("*0", "0"),
        ("*1", "*"),
    ] {
        assert_eq!(value(typed).to_string(), printed, "{typed}");
    }
}

#[test]
fn a_mistake_is_refused_at_its_place() {
    for (typed, column, cause) in [
        ("", 1, "expected a value"),
        ("1/3", 1, "power of two"),
        ("1/0", 1, "power of two"),
        ("0.5", 1, "fraction"),
        ("{1|0", 5, "expected `}`"),
        ("{1}", 3, "`|`"),
        ("1,2", 1, "needs a `|`"),
        ("{2|1|0}", 5, "which bars"),
        ("1 2", 3, "the end of the value"),
        ("{1,|0}", 4, "expected a value"),
        ("Tiny 1", 6, "expected `(`"),
        ("*18446744073709551616", 1, "limit"),
        (&"9".repeat(1001), 1, "limit"),
        (&"(".repeat(100_001), 100_001, "limit"),
    ] {
        let error = typed.parse::<Value>().unwrap_err();
        assert!(
            error.cause().contains(cause) && error.place().unwrap().column() == column,
            "{error}"
        );
    }
}

#[test]
fn a_text_that_is_exponentially_long_is_clipped() {
    // Each switch doubles the text, but the forms within the sum number only a few thousand.
    let wide: Value = (1..=22).map(|size| value(&format!("+-{size}"))).sum();
    assert_eq!(wide.to_string().chars().count(), MAX_TEXT + 1);
    assert!(format!("{wide:.10}").ends_with('…') && format!("{wide:.10}").chars().count() == 11);
}
