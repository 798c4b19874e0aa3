//! The `theorem` form: when it is chosen, and what it cites.

use std::io::Write;

use strategic_core::game::Premise;
use strategic_core::limits::{MAX_MOVES, MAX_PLAY};
use strategic_core::{Error, ErrorKind, Heaps, Result, Score};
use strategic_proof::format::{Claim, Form, Header, Needs, Theorem, Writer};

use super::MAX_RECORDS;
use crate::heaps::{MAX_COMPUTED_HEAP, MisereOutcomes};
use crate::limits::Limits;
use crate::theorems::{is_wider, longest_play};

/// A theorem, and what it says of the start.
#[derive(Clone, Copy)]
pub(super) struct Citation {
    theorem: Theorem,
    is_won: bool,
    /// How many options of heaps the checker goes through for its premise.
    options: u64,
}

/// The theorem to cite for a start with these heaps. There is one if its form is asked for, or if no
/// form is and the heaps are too large for the others. Those rest on less, and older checkers read them.
pub(super) fn choose(
    heaps: Option<Heaps<'_>>,
    form: Option<Form>,
    limits: &Limits,
) -> Result<Option<Citation>> {
    match (form, Premise::of(heaps.clone())) {
        (None, Some(premise)) if heaps.is_some_and(|heaps| is_too_large(&premise, &heaps)) => {
            cite(premise, limits)
        }
        (Some(Form::Theorem), Some(premise)) => {
            cite(premise, limits)?.ok_or_else(no_period).map(Some)
        }
        (Some(Form::Theorem), None) => {
            let cause = "only Wythoff's game, misère Nim and one heap of a misère subtraction game \
                         have a proof in the theorem form";
            Err(Error::new(ErrorKind::Input, cause).with_help("use another form"))
        }
        _ => Ok(None),
    }
}

fn is_too_large(premise: &Premise<'_>, heaps: &Heaps<'_>) -> bool {
    match premise {
        // One of two such heaps is still there when all the replies must be listed.
        Premise::MisereNim(nim) => {
            let wide = heaps.as_slice().iter().filter(|heap| heap.size() > MAX_MOVES as u64);
            wide.count() > usize::from(nim.value() == Score::WIN)
        }
        Premise::Wythoff(_, pair) => is_wider(*pair, MAX_RECORDS),
        Premise::MisereHeap(_, heap) => longest_play(*heap) > MAX_PLAY as u64,
    }
}

/// `None` if the theorem needs a period, and none is found.
fn cite(premise: Premise<'_>, limits: &Limits) -> Result<Option<Citation>> {
    let plain = |theorem, is_won| Some(Citation { theorem, is_won, options: 0 });
    Ok(match premise {
        Premise::MisereNim(nim) => plain(Theorem::Bouton, nim.value() == Score::WIN),
        Premise::Wythoff(_, pair) => plain(Theorem::Wythoff, pair.is_won()),
        Premise::MisereHeap(_, heap) => {
            let mut outcomes = MisereOutcomes::default();
            let Some((start, period)) = outcomes.period(heap, limits)? else { return Ok(None) };
            let heaps = start + period + heap.set.last().unwrap_or(&0);
            let (theorem, options) =
                (Theorem::MiserePeriod(start, period), heaps * (heap.set.len() as u64 + 1));
            outcomes.is_won(heap, limits)?.map(|is_won| Citation { theorem, is_won, options })
        }
    })
}

fn no_period() -> Error {
    let cause = format!(
        "{MAX_COMPUTED_HEAP} is the limit on the heaps that are computed, and those heaps prove no period"
    );
    Error::new(ErrorKind::Limit, cause).with_help("use another form")
}

impl Citation {
    /// Who wins.
    pub(super) fn claim(self) -> Claim {
        if self.is_won { Claim::Win } else { Claim::Loss }
    }

    /// Writes the proof of a claim that follows from that.
    pub(super) fn write(
        self,
        game: String,
        claim: Claim,
        output: &mut dyn Write,
    ) -> Result<(Header, Needs)> {
        let header = Header::new(game, claim, Form::Theorem, false);
        let mut writer = Writer::new(output, &header, MAX_RECORDS);
        writer.needs.options(self.options);
        writer.theorem(self.theorem)?;
        Ok((header, writer.finish()?))
    }
}
