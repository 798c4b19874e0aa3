//! The list of kept proofs, `fixtures/proofs.ron`, which drives both fixtures and snapshots.

use itertools::Itertools;
use ron::extensions::Extensions;
use serde::Deserialize;
use strategic::{Form, Solver};

use crate::support::{parse, read_fixture, text_of};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kept {
    /// The name of its fixture and of its snapshot.
    pub name: String,
    pub game: String,
    strategy: Option<u64>,
    form: Option<Layout>,
}

#[derive(Deserialize)]
enum Layout {
    Tree,
    Graph,
}

pub fn list() -> Vec<Kept> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let list = options.from_str::<Vec<Kept>>(&read_fixture("proofs.ron"));
    let list = list.unwrap_or_else(|error| panic!("fixtures/proofs.ron:{error}"));
    let repeated = list.iter().map(|kept| &kept.name).duplicates().collect_vec();
    assert!(repeated.is_empty(), "fixtures/proofs.ron repeats the names {repeated:?}");
    list
}

impl Kept {
    /// Its fixture's path under `fixtures/`.
    pub fn fixture(&self) -> String {
        format!("proofs/{}.ron", self.name)
    }

    /// The proof as the prover writes it now.
    pub fn written(&self) -> String {
        let game = parse(&self.game);
        let solver = Solver::new(&game);
        let mut prover = solver.prover().form(match self.form {
            None | Some(Layout::Tree) => Form::Tree,
            Some(Layout::Graph) => Form::Graph,
        });
        if let Some(index) = self.strategy {
            prover = prover.nth(index);
        }
        text_of(&prover.proof().unwrap_or_else(|error| panic!("{}: {error}", self.name)))
    }
}
