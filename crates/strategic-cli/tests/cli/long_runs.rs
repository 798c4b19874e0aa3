//! Limits on memory, and what a search leaves when it is stopped.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, HOPELESS, assert_says, run};

#[test]
fn what_cannot_forget_stops_at_the_memory_limit() {
    let refusal = run("count cram:8x8 --memory 1M").refusal(3);
    assert_says(&refusal, "the memory limit of 1 MiB was reached");
    assert_says(&refusal, "allow more memory with `--memory`");
    assert_says(&run("solve nim:1 --memory 64").refusal(2), "like 64M");
}

#[test]
fn a_stopped_search_says_what_it_knows() {
    assert_says(&run("solve cram:7x7 --timeout 200ms").refusal(3), "known: nothing is settled");
    assert_says(&run("period octal:0.6 --timeout 10ms").refusal(3), "heaps were computed");
}

#[test]
fn a_killed_search_leaves_a_checkpoint_that_opens() {
    let (folder, solve) = (Folder::new(), format!("solve {HOPELESS} --checkpoint c"));
    let mut search = folder.command(&solve).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path("c").metadata().is_ok_and(|file| file.len() > 1000) {
        assert!(search.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    search.kill().and_then(|()| search.wait()).unwrap();
    assert_says(&folder.run(&format!("{solve} --timeout 100ms")).refusal(3), "time limit");
    assert_says(&folder.run("prove nim:1 --checkpoint c").refusal(2), "is of `node-kayles");
    assert_says(&folder.run("solve nim:1 --checkpoint no/c").refusal(2), "does not exist");
    assert_says(&folder.run("solve nim:1 --checkpoint -").refusal(2), "name a file");
    assert_says(&folder.run("prove nim:1 --checkpoint d -o d").refusal(2), "would replace");
}
