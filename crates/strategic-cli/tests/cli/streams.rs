//! Closed pipes, full disks and Ctrl-C.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, HOPELESS, assert_says};

/// One of each way to write to standard output, for a folder that holds `p.ron`.
const WRITERS: [&str; 14] = [
    "--help",
    "games",
    "completions zsh",
    "solve nim:1 --json",
    "solve --batch games.txt",
    "count nim:1",
    "strategies nim:1",
    "prove nim:1",
    "prove nim:1 -o /dev/stdout",
    "prove nim:1 -o q.ron",
    "verify p.ron",
    "show p.ron",
    "table nim:{n} 1..3",
    "table nim:{n} 1..3 --format svg",
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("games.txt", "nim:1\nnim:2\n").run("prove nim:1,2 -o p.ron").text();
    folder
}

/// The exit code and standard error.
fn run_into(stdout: impl Into<Stdio>, mut command: Command) -> (Option<i32>, String) {
    let output = command.stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder();
    for arguments in WRITERS {
        let (code, stderr) = run_into(closed_pipe(), folder.command(arguments));
        // A child of another test may hold the pipe open for a moment, and then `prove` finishes.
        assert!(code == Some(0) && !stderr.contains("error"), "{arguments}: {stderr}");
    }
}

#[test]
fn output_without_end_streams_until_its_reader_leaves() {
    let folder = Folder::new();
    folder
        .run(&format!("prove {} --form graph -o p.ron", ["simple:9,1"; 20].join(" then ")))
        .text();
    for arguments in [
        "strategies kayles-prime:60",
        "strategies kayles-prime:60 --json",
        "prove kayles-prime:60 --form tree",
        "show p.ron --format plays",
        "show p.ron --json",
    ] {
        let mut command = folder.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_does_not_excuse_a_bad_proof() {
    let folder = folder();
    assert_eq!(run_into(closed_pipe(), folder.command("verify p.ron games.txt")).0, Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_code_2() {
    let folder = folder();
    for arguments in WRITERS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let (code, stderr) = run_into(full, folder.command(arguments));
        assert_eq!((code, stderr.matches("cannot write").count()), (Some(2), 1), "{arguments}");
    }
    for command in ["prove nim:1", "show p.ron"] {
        assert_says(&folder.run(&format!("{command} -o /dev/full")).refusal(2), "/dev/full");
    }
}

#[test]
fn a_limit_on_the_size_of_files_is_like_a_full_disk() {
    let folder = Folder::new();
    folder.write("p.ron", "precious");
    let mut command = Command::new("sh");
    let script = "ulimit -f 1; exec \"$0\" prove nim:2,3,5 -o p.ron";
    command.args(["-c", script, env!("CARGO_BIN_EXE_strategic")]).current_dir(folder.path(""));
    let (code, stderr) = run_into(Stdio::null(), command);
    assert!(code == Some(2) && stderr.contains("cannot write"), "{code:?}: {stderr}");
    assert_eq!((folder.names(), folder.read("p.ron")), (vec!["p.ron".into()], "precious".into()));
}

#[test]
fn ctrl_c_is_code_130_and_leaves_no_draft() {
    ends_with_no_draft("INT", 130);
}

#[test]
fn sigterm_is_code_143_and_leaves_no_draft() {
    ends_with_no_draft("TERM", 143);
}

#[test]
#[cfg(target_os = "linux")]
fn a_job_in_the_background_keeps_ignoring_ctrl_c() {
    let script = format!(
        "strategic prove {HOPELESS} -o p.ron --timeout 1s &
         until ls -A | grep -q .; do :; done; kill -INT $!; wait $!"
    );
    assert_says(&Folder::new().shell(&script).refusal(3), "the time limit");
}

fn ends_with_no_draft(signal: &str, code: i32) {
    let folder = Folder::new();
    folder.write("p.ron", "precious");
    let mut command = folder.command(&format!("prove {HOPELESS} -o p.ron --timeout 60s"));
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // The draft appears, and is on record by the time of the second look.
    for _ in 0..2 {
        while folder.names().len() < 2 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    let interrupt = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(code));
    assert_eq!((folder.names(), folder.read("p.ron")), (vec!["p.ron".into()], "precious".into()));
}
