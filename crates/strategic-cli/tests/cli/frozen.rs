//! What a release promised to scripts: each command and flag, with its exit code and its JSON.

use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::examples::COMMANDS;
use crate::support::{Folder, root, run};

/// Fields that hold words for people, or that say how much work was done. Only their type is kept.
const FREE: [&str; 10] = [
    "error",
    "rules",
    "notation",
    "example",
    "example_move",
    "script",
    "steps",
    "heaps",
    "positions",
    "solved",
];

/// A line of `commands.jsonl`. All run in turn in one folder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    run: String,
    #[serde(default)]
    input: String,
    code: i32,
    lines: Vec<Value>,
}

fn cases() -> Vec<Case> {
    let text = fs::read_to_string(root().join("fixtures/frozen/commands.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether a script that read `then` can read `now`, which may have more fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(field, then)| {
            now.get(field).is_some_and(|now| match FREE.contains(&field.as_str()) {
                true => std::mem::discriminant(now) == std::mem::discriminant(then),
                false => keeps(now, then),
            })
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_command_gives_the_code_and_the_json_that_it_did() {
    let folder = Folder::new();
    for Case { run, input, code, lines } in cases() {
        let now = folder.pipe(&input, &run).exits(code).lines();
        let is_kept = match run.starts_with("games") {
            true => lines.iter().all(|then| now.iter().any(|now| keeps(now, then))),
            false => keeps(&now.clone().into(), &lines.into()),
        };
        assert!(is_kept, "`{run}` gives {}", Value::from(now));
    }
}

#[test]
fn every_flag_of_every_command_is_frozen() {
    let cases = cases();
    for command in COMMANDS {
        let own = || cases.iter().filter(|case| case.run.split(' ').next() == Some(command));
        let help = run(&format!("{command} --help")).text();
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let flags = options.filter_map(|line| line.split(' ').find(|word| word.starts_with("--")));
        for flag in flags.filter(|&flag| flag != "--help") {
            assert!(
                own().any(|case| case.run.split(' ').any(|word| word == flag)),
                "{command} {flag}"
            );
        }
    }
}
