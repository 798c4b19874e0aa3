//! A folder of its own for each test, and the command run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// No search finishes this game, so only a limit or Ctrl-C ends it.
pub const HOPELESS: &str = "node-kayles:grid:19x20";

/// One edge, a path of 3 and a path of 4 in graph6. Their nimbers are 1, 2 and 0 (OEIS A002187).
pub const THREE_GRAPHS: &str = "A_\nBg\nCh\n";

pub struct Folder(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with copies of the example games.
    pub fn with_examples() -> Self {
        Self::with_copies("examples")
    }

    /// A folder with copies of the files in this folder of the project.
    pub fn with_copies(source: &str) -> Self {
        let folder = Self::new();
        for entry in fs::read_dir(root().join(source)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `strategic` with these arguments, split as a shell splits them.
    pub fn command(&self, arguments: &str) -> Command {
        heed_ctrl_c();
        let mut command = Command::new(env!("CARGO_BIN_EXE_strategic"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("NO_COLOR", "1").env_remove("COLUMNS");
        command
    }

    /// Runs a shell's script, in which `strategic` is the command.
    pub fn shell(&self, script: &str) -> Run {
        heed_ctrl_c();
        let program = Path::new(env!("CARGO_BIN_EXE_strategic")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", &format!("PATH=$0:$PATH; {script}")]).arg(program);
        command.current_dir(self.0.path()).env("NO_COLOR", "1");
        Run::of(command, "")
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        Run::of(self.command(arguments), input)
    }
}

/// Tests that run in the background inherit an ignored SIGINT, and the command would keep that. A
/// signal that is caught is reset for each child.
fn heed_ctrl_c() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        let always = std::sync::Arc::new(true.into());
        let catch =
            || signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always);
        ONCE.call_once(|| _ = catch().unwrap());
    }
}

impl Run {
    fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("it was not killed");
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Standard output, after a success with nothing on standard error.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (0, ""));
        self.stdout
    }

    /// Standard error, after a failure with nothing on standard output.
    #[track_caller]
    pub fn refusal(self, code: i32) -> String {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{}", self.stderr);
        self.stderr
    }

    /// The lines of standard output, each of which must be a JSON object.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        let object = |line| Value::Object(serde_json::from_str(line).unwrap());
        self.stdout.lines().map(object).collect()
    }

    /// The only line, after a success.
    #[track_caller]
    pub fn line(self) -> Value {
        let [line] = self.exits(0).lines().try_into().unwrap();
        line
    }

    /// One field of every line.
    #[track_caller]
    pub fn column(&self, field: &str) -> Value {
        self.lines().iter().map(|line| line.get(field).expect(field).clone()).collect()
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// Runs a command that needs no file.
pub fn run(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

/// A proof file with these lists, such as `tree: [(1, S, "a")]`.
pub fn proof(game: &str, claim: &str, lists: &str) -> String {
    format!("Proof(version: 1, game: {game:?}, claim: {claim},\n{lists})\n")
}

#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
}
