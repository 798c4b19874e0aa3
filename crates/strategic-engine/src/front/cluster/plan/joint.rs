//! A file of one step, which cites all the rest.

use std::io::Write;

use strategic_proof::format::{Citation, Claim, Header, Link, Mover, Record, Writer};

use crate::Result;

pub(super) struct Joint {
    pub(super) claim: Claim,
    cited: Vec<Citation>,
    lines: Vec<Line>,
}

enum Line {
    /// The claim, about the position's one part, with its witness if it is a `Not`.
    Fact(Option<String>),
    /// A move, and the number of the lemma that it leads to.
    Move(Mover, String, usize),
    SecondList,
}

impl Joint {
    pub(super) fn new(claim: Claim) -> Self {
        Self { claim, cited: Vec::new(), lines: Vec::new() }
    }

    pub(super) fn cite(&mut self, lemma: &Citation) -> usize {
        self.cited.iter().position(|it| it.digest == lemma.digest).unwrap_or_else(|| {
            self.cited.push(lemma.clone());
            self.cited.len() - 1
        })
    }

    pub(super) fn add_fact(&mut self, witness: Option<&str>) {
        self.lines.push(Line::Fact(witness.map(str::to_owned)));
    }

    pub(super) fn add_move(&mut self, mover: Mover, label: &str, lemma: &Citation) {
        let number = self.cite(lemma);
        self.lines.push(Line::Move(mover, label.to_owned(), number));
    }

    pub(super) fn start_second_list(&mut self) {
        self.lines.push(Line::SecondList);
    }

    pub(super) fn write(self, header: Header, file: &mut dyn Write) -> Result<()> {
        let mut writer = Writer::new(file, &Header { lemmas: self.cited, ..header }, u64::MAX);
        for line in self.lines {
            match line {
                Line::Fact(witness) => {
                    let (nimber, _) = self.claim.nimber().expect("only such a claim has a fact");
                    writer.fact(1, "", 0, nimber, witness.as_deref())?;
                }
                Line::Move(mover, label, lemma) => {
                    writer.record(&Record {
                        depth: 1,
                        mover,
                        label,
                        link: Some(Link::Lemma(lemma)),
                        position: None,
                    })?;
                }
                Line::SecondList => writer.second_list(),
            }
        }
        writer.finish().map(drop)
    }
}
