//! `period`. The periods are Guy and Smith's.

use serde_json::json;

use crate::support::{assert_says, run};

#[test]
fn a_period_is_claimed_only_from_the_theorems_bound() {
    let kayles = |flags| run(&format!("period octal:0.77 --json {flags}")).line();
    let proved = json!({"game": "octal:0.77", "preperiod": "71", "period": "12", "heaps": "168"});
    for flags in ["", "--max 167", "--max 18446744073709551615 --threads 2"] {
        assert_eq!(kayles(flags), proved);
    }
    for (flags, heaps) in [("--max 0", "1"), ("--max 60", "61"), ("--max 166", "167")] {
        let open = json!({"game": "octal:0.77", "preperiod": null, "period": null, "heaps": heaps});
        assert_eq!(kayles(flags), open);
    }
}

#[test]
fn every_heap_game_can_be_named() {
    for (rules, period) in [("Kayles", "12"), ("kayles-prime", "34"), ("subtraction 4 1 3", "7")] {
        assert_eq!(run(&format!("period {rules} --json")).line()["period"], period);
    }
}

#[test]
fn text_says_why_there_is_no_period() {
    assert_says(&run("period octal:0.6 --max 2000").text(), "none proved; a larger `--max`");
    assert_says(&run("period grundy --max 2000").text(), "no theorem covers Grundy's game");
}

#[test]
fn a_limit_is_no_answer() {
    assert_says(&run("period octal:0.6 --timeout 10ms --json").refusal(3), "time limit");
    assert_says(&run("period grundy --max 67108865").refusal(3), "67108864 is the limit");
}

#[test]
fn other_games_and_bad_numbers_are_refused() {
    for arguments in ["nim:3", "cram:3x3", "octal:0.8", "kayles + kayles", "kayles --max -1", ""] {
        assert_says(&run(&format!("period {arguments}")).refusal(2), "error");
    }
}
