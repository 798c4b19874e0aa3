//! Every example that a user is shown: in `--help`, in `games`, and in the manual.
//!
//! In a `console` block of the manual, a line that starts with `$ ` is a command, and the lines
//! after it are its output, standard error included. A line `...` stands for any lines.
//!
//! - `$ strategic …` must fail if its output has an `error:` line, and succeed otherwise.
//! - `$ echo $?` gives the last exit code.
//! - `$ cat FILE` shows a file, or makes it from the lines shown if there is none.
//!
//! The commands run among copies of the games in `examples/`.

use std::fs::{self, File};

use crate::support::{Folder, assert_says, root, run};

pub const COMMANDS: [&str; 18] = [
    "solve",
    "value",
    "compare",
    "count",
    "strategies",
    "prove",
    "verify",
    "show",
    "draw",
    "table",
    "positions",
    "period",
    "play",
    "check",
    "hats",
    "know",
    "games",
    "completions",
];

#[test]
fn the_examples_of_help_run() {
    let overview = run("--help").text();
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let listed = listed.map_while(|line| line.split_whitespace().next());
    assert_eq!(listed.filter(|&name| name != "help").collect::<Vec<_>>(), COMMANDS);

    for command in COMMANDS.into_iter().chain([""]) {
        let folder = Folder::with_examples();
        folder.write("games.txt", "nim:1,2\n");
        folder.write("puzzle.smcdel.txt", "VARS 1 LAW Top OBS a: 1 VALID? Kw a 1");
        let help = run(&format!("{command} --help")).text();
        let lines = help.split_once("Examples:\n").expect(command).1.lines();
        let examples: Vec<_> = lines.map_while(|line| line.strip_prefix("  strategic ")).collect();
        assert!(examples.len() >= 2, "{command}");
        for example in examples {
            folder.run(example.split(" > ").next().unwrap()).exits(0);
        }
    }
}

#[test]
fn the_examples_of_games_run() {
    let (text, lines) = (run("games").text(), run("games --json").exits(0).lines());
    assert!(lines.iter().any(|line| line["name"] == "nim" && line["kind"] == "game"));
    for line in lines {
        assert_says(&text, line["notation"].as_str().unwrap());
        let solved =
            run(&format!("solve {} --after {} --json", line["example"], line["example_move"]));
        assert_says(
            solved.line()["game"].as_str().unwrap(),
            line["example_move"].as_str().unwrap(),
        );
    }
}

#[test]
fn every_shell_completes_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&format!("completions {shell}")).text();
        COMMANDS.into_iter().chain(["outcome-only"]).for_each(|word| assert_says(&script, word));
        assert_eq!(run(&format!("completions {shell} --json")).line()["script"], script);
    }
    assert_eq!(run("--version").text(), format!("strategic {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_manual_describes_every_flag() {
    let manual = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for command in COMMANDS {
        let help = run(&format!("{command} --help")).text();
        let flags = help.split_whitespace().filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert_says(&manual, &format!("`{flag}")));
    }
}

#[test]
fn the_examples_of_the_manual_run() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut commands, mut failures) = (0, Vec::new());
    for page in pages.chain([root().join("README.md")]) {
        let (text, mut shell) = (fs::read_to_string(&page).unwrap(), Shell::new());
        for example in examples(&text) {
            commands += 1;
            if let Err(failure) = shell.check(&example) {
                let (page, Example { line, command, .. }) = (page.display(), example);
                failures.push(format!("{page}:{line}: `{command}` {failure}"));
            }
        }
    }
    assert!(commands > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_is_forgiven() {
    let actual = ["a", "b", "a", "c"];
    for expected in [&["..."][..], &["...", "a", "c"], &["a", "...", "b", "...", "c", "..."]] {
        assert!(matches(expected, &actual));
    }
    for expected in [&[][..], &["a", "b", "a"], &["b", "..."], &["...", "b"], &["...", "d", "..."]]
    {
        assert!(!matches(expected, &actual));
    }
}

struct Example<'p> {
    line: usize,
    command: &'p str,
    output: Vec<&'p str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut in_console) = (Vec::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        match text.strip_prefix("$ ") {
            _ if text.starts_with("```") => in_console = text == "```console",
            _ if !in_console => {}
            Some(command) => examples.push(Example { line, command, output: Vec::new() }),
            None => examples.last_mut().expect("a block starts with `$ `").output.push(text),
        }
    }
    examples
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// The reader's terminal, as one page leaves it.
struct Shell {
    folder: Folder,
    code: i32,
}

impl Shell {
    fn new() -> Self {
        Self { folder: Folder::with_examples(), code: 0 }
    }

    fn check(&mut self, Example { command, output: expected, .. }: &Example) -> Result<(), String> {
        let actual = match command.split_once(' ') {
            Some(("strategic", arguments)) => {
                let actual = self.strategic(arguments);
                if expected.iter().any(|line| line.starts_with("error:")) == (self.code == 0) {
                    return Err(format!("exits with {}:\n{actual}", self.code));
                }
                actual
            }
            Some(("echo", "$?")) => self.code.to_string(),
            Some(("cat", file)) if self.folder.path(file).exists() => self.folder.read(file),
            Some(("cat", file)) => self.folder.write(file, expected.join("\n") + "\n").read(file),
            _ => return Err("cannot be run here: put it in an `sh` block".to_owned()),
        };
        let is_match = matches(expected, &actual.lines().collect::<Vec<_>>());
        if is_match { Ok(()) } else { Err(format!("prints:\n{actual}")) }
    }

    /// Both streams go to one file, so that they mix as on a terminal.
    fn strategic(&mut self, arguments: &str) -> String {
        let screen = File::create(self.folder.path(".screen")).unwrap();
        let mut command = self.folder.command(arguments);
        let output = command.stdout(screen.try_clone().unwrap()).stderr(screen).output().unwrap();
        self.code = output.status.code().unwrap();
        self.folder.read(".screen")
    }
}
