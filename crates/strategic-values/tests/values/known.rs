//! Identities from Winning Ways (Berlekamp, Conway and Guy), and values at the limits of size.

use strategic_core::ErrorKind;
use strategic_values::{OutcomeClass, Value};

use crate::value;

#[test]
fn identities_hold() {
    for (one, other) in [
        ("{0|^}", "^ + ^ + *"),
        ("{0,*|0}", "^*"),
        ("{^|v}", "*"),
        ("{0|*3}", "^*2"),
        ("{1/4|1}", "1/2"),
        ("{-5|2}", "0"),
        ("{5/4|2}", "3/2"),
        ("{*|*}", "0"),
        ("{1*|}", "1"),
        ("{|-7/2}", "-4"),
        ("{1|1}", "1*"),
        ("*5 + *3", "*6"),
        ("Tiny(0)", "^"),
        ("+-1 + +-1", "0"),
        ("{2|1} + {2|1}", "3"),
    ] {
        assert_eq!(value(one), value(other), "{one}");
    }
}

#[test]
fn classes_follow_the_sign() {
    use OutcomeClass::{Left, Next, Previous, Right};
    assert_eq!(
        ["Tiny(5)", "v2*", "^*", "{*|*}"].map(|text| value(text).class()),
        [Left, Right, Next, Previous]
    );
}

#[test]
fn temperatures_and_means_are_as_published() {
    for (game, temperature, mean) in [
        ("{2|-1/2}", "5/4", "3/4"),
        ("{2|1||-1}", "5/4", "1/4"),
        ("{3||2|-9}", "1", "2"),
        ("5/8", "-1/8", "5/8"),
        ("-3", "-1", "-3"),
        ("1^", "0", "1"),
    ] {
        assert_eq!(
            [value(game).temperature(), value(game).mean()].map(|it| it.to_string()),
            [temperature, mean],
            "{game}"
        );
    }
}

#[test]
fn only_an_all_small_game_has_an_atomic_weight() {
    for (game, weight) in
        [("^3*5", "3"), ("{^|*}", "1"), ("{0|v*}", "0"), ("{^2|v}", "1/2"), ("{^2|v2}", "*")]
    {
        assert_eq!(value(game).atomic_weight(), Some(value(weight)), "{game}");
    }
    assert_eq!(["1", "+-1", "Tiny(1)"].map(|game| value(game).atomic_weight()), [None, None, None]);
}

#[test]
fn a_reduced_form_drops_the_infinitesimals() {
    assert_eq!(value("{2*,{2|1}|^}").reduced(), value("{2|0}"));
    assert_eq!(value("1 + Tiny(2)").reduced(), value("1"));
}

#[test]
fn large_numbers_are_exact() {
    let huge = "170141183460469231731687303715884105728";
    assert_eq!(
        value(&format!("{huge} + {huge}")).to_string(),
        "340282366920938463463374607431768211456"
    );
    let switch = value(&format!("{{{huge}|-1/{huge}}}"));
    assert_eq!(Value::from(switch.mean()) + Value::from(switch.temperature()), value(huge));
    assert_eq!(&switch + &switch, value(&format!("{huge} - 1/{huge}")));
    assert_eq!(
        value(&format!("{{0|1/{huge}}}")),
        value("1/340282366920938463463374607431768211456")
    );
    assert!(value(&format!("^{huge}")) > value("{^2|*}"));
}

#[test]
fn a_huge_nimber_is_not_written_out() {
    for huge in ["*5000", "^5000"] {
        assert_eq!(value(huge).checked_add(&value("+-1")).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(value("*5000 + 1^").to_string(), "1^*5000");
}

#[test]
fn a_deep_form_needs_no_deep_stack() {
    let text = format!("{}-1{}", "{0|".repeat(20_000), "}".repeat(20_000));
    let deep = value(&text);
    assert_eq!((deep.to_string(), deep.class()), (text, OutcomeClass::Left));
    assert_eq!((-&deep + value("1")).mean(), 1.into());
}
