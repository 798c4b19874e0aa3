//! A puzzle leaves no thread behind. The test has a process of its own, so that it can count them.
#![cfg(target_os = "linux")]

use std::time::Duration;

use strategic_knowledge::smcdel::{Answer, Puzzle};

#[test]
fn answering_many_times_leaves_no_thread() {
    let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
    let puzzle: Puzzle = "VARS 1 LAW Top OBS a: 1 VALID? Top".parse().unwrap();
    let (puzzle, before) = (puzzle.memory(1 << 20), threads());
    for _ in 0..300 {
        assert_eq!(Vec::from_iter(puzzle.answers()), [Ok(Answer::Truth(true))]);
    }
    // The threads end by themselves, a moment after the last answer.
    let waits = (0..3000).take_while(|_| threads() > before);
    waits.for_each(|_| std::thread::sleep(Duration::from_millis(10)));
    assert_eq!(threads(), before);
}
