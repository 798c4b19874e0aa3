//! What the test modules share: parsing, fixtures, seeded settings, and proofs as text.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use strategic::{AnyGame, Game, Goal, Player, Proof, Strategy};

pub const PLAYERS: [Player; 2] = [Player::First, Player::Second];
pub const GOALS: [Goal; 3] = [Goal::Win, Goal::NotLose, Goal::Any];

/// A strategy's plays, each as the labels of its moves.
pub type Plays = Vec<Vec<String>>;

pub fn parse(notation: &str) -> AnyGame {
    notation.parse().unwrap_or_else(|error| panic!("{notation}: {error}"))
}

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

pub fn read_fixture(name: &str) -> String {
    fs::read_to_string(fixture_path(name))
        .unwrap_or_else(|error| panic!("fixtures/{name}: {error}"))
}

/// The rows of a table, without its credits and its heading.
pub fn rows<const N: usize>(name: &str) -> Vec<[String; N]> {
    let text = read_fixture(name);
    let lines = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>();
    let rows: Vec<_> = lines.map(|line| cells(line).try_into().unwrap()).collect();
    assert!(!rows.is_empty(), "fixtures/{name} has no row");
    rows
}

pub fn text_of(proof: &Proof) -> String {
    let mut bytes = Vec::new();
    proof.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn plays_of<G: Game>(strategy: &Strategy<'_, G>) -> strategic::Result<Plays> {
    let plays = strategy.plays();
    plays.map(|play| Ok(play?.iter().map(|step| step.label().to_owned()).collect())).collect()
}

/// Node Kayles on the one graph in a file.
pub fn load_graph(path: &Path) -> AnyGame {
    let path = path.display().to_string().replace('\\', "/");
    AnyGame::load(&format!("node-kayles:@\"{path}\"")).unwrap().remove(0)
}

/// Each line of a written proof that is a record: its index among the lines, and its depth.
pub fn record_lines(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let depth = |line: &str| line.trim_start().strip_prefix('(')?.split(',').next()?.parse().ok();
    text.lines().enumerate().filter_map(move |(i, line)| Some((i, depth(line)?)))
}
