//! The answers to "why?": each claim about a position, with the moves and the claims that it follows from.

use std::hash::Hash;

use hashbrown::HashMap;
use serde::Serialize;

use super::gallery::{Gallery, NUMBER_BYTES, Picture};
use crate::{Result, View};

/// The most moves in one reason.
pub const MAX_AT_ONCE: usize = 500;

/// Why a claim holds. `C` names the claims that it rests on. All the text is printable.
pub struct Reason<C> {
    pub view: Option<View>,
    pub claim: String,
    pub because: String,
    pub groups: Groups<C>,
}

/// Lines under their headings.
pub type Groups<C> = Vec<(String, Vec<Line<C>>)>;

/// What one move leaves or, with no move, what the position is made of.
pub struct Line<C> {
    /// The move's label, and the position after it.
    pub step: Option<(String, Option<View>)>,
    pub says: String,
    pub parts: Vec<Part<C>>,
}

pub struct Part<C> {
    pub view: Option<View>,
    /// As in `nimber 2`.
    pub worth: String,
    pub claim: Option<C>,
    pub source: Source,
}

/// Where a part's worth comes from.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Source {
    /// Whether the claim was proved for some other line.
    pub is_earlier: bool,
    /// Whether the claim is about another position, with the same key.
    pub is_symmetric: bool,
    /// Whether the sides are swapped in that one.
    pub is_swapped: bool,
}

impl Source {
    fn in_words(self) -> &'static str {
        match self {
            Self { is_swapped: true, .. } => {
                "by a symmetry that swaps the sides, from an earlier fact"
            }
            Self { is_symmetric: true, is_earlier: true, .. } => {
                "by symmetry, from an earlier fact"
            }
            Self { is_symmetric: true, .. } => "by symmetry",
            Self { is_earlier: true, .. } => "an earlier fact",
            _ => "",
        }
    }

    /// What to say on arriving at the claim.
    fn arrival(self) -> &'static str {
        match self {
            Self { is_swapped: true, .. } => {
                "The part that you chose, shown here, is the position below in another form and with the sides \
                 swapped. So its value is the negative of the value below."
            }
            Self { is_symmetric: true, .. } => {
                "The part that you chose, shown here, is the position below in another form: reflected, turned, \
                 moved or relabelled. By that symmetry, what holds for one holds for the other."
            }
            _ => "",
        }
    }
}

/// These four are in `page/types.js` under the same names.
#[derive(Serialize)]
pub struct Claim(u32, u32, u32, Vec<Group>);
#[derive(Serialize)]
struct Group(u32, Vec<Row>);
#[derive(Serialize)]
struct Row(Option<u32>, u32, Vec<Card>);
#[derive(Serialize)]
struct Card(u32, u32, Option<usize>, u32, u32);

/// The claims that `first` rests on, the nearest first, up to the limits. A claim past those keeps its number.
pub fn claims<C: Clone + Eq + Hash>(
    first: C,
    mut explain: impl FnMut(&C) -> Result<Reason<C>>,
    start: &Picture,
    gallery: &mut Gallery,
) -> Result<Vec<Claim>> {
    let (mut wanted, mut numbers) =
        (vec![first.clone()], HashMap::<C, usize>::from_iter([(first, 0)]));
    let (mut claims, allowance) = (Vec::new(), gallery.allowance());
    while claims.len() < wanted.len() && gallery.is_within(&allowance) {
        let Reason { view, claim, because, groups } = explain(&wanted[claims.len()])?;
        let own = gallery.picture(view, None)?;
        let mut number = |claim: C| {
            *numbers.entry(claim).or_insert_with_key(|claim| {
                wanted.push(claim.clone());
                wanted.len() - 1
            })
        };
        let mut written = Vec::new();
        for (heading, lines) in groups.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            gallery.bytes +=
                lines.iter().map(|line| (2 + 4 * line.parts.len()) * NUMBER_BYTES).sum::<usize>();
            let rows = lines
                .into_iter()
                .map(|line| row(line, &own, &mut number, gallery))
                .collect::<Result<_>>()?;
            written.push(Group(gallery.text(&heading), rows));
        }
        claims.push(Claim(
            gallery.change(Some(start), &own),
            gallery.text(&claim),
            gallery.text(&because),
            written,
        ));
    }
    Ok(claims)
}

fn row<C>(
    line: Line<C>,
    own: &Picture,
    number: &mut impl FnMut(C) -> usize,
    gallery: &mut Gallery,
) -> Result<Row> {
    let mut step = |(label, view): (String, _)| {
        gallery.picture(view, Some(own)).map(|it| gallery.step(own, &it, &label))
    };
    let step = line.step.map(&mut step).transpose()?;
    let card = |Part { view, worth, claim, source }| {
        let picture = gallery.picture(view, None)?;
        let [worth, how, arrival] =
            [&worth, source.in_words(), source.arrival()].map(|text| gallery.text(text));
        Ok(Card(gallery.change(Some(own), &picture), worth, claim.map(&mut *number), how, arrival))
    };
    let cards = line.parts.into_iter().take(MAX_AT_ONCE).map(card).collect::<Result<_>>()?;
    Ok(Row(step, gallery.text(&line.says), cards))
}

/// For each entry of a list in preorder with these depths, from 1: the entry above it, and the one after its
/// last descendant.
pub fn family(depths: impl ExactSizeIterator<Item = usize>) -> Vec<(Option<usize>, usize)> {
    let (count, mut family, mut open) =
        (depths.len(), Vec::<(_, usize)>::new(), Vec::<usize>::new());
    for (index, depth) in depths.enumerate() {
        for closed in open.split_off((depth - 1).min(open.len())) {
            family[closed].1 = index;
        }
        family.push((open.last().copied(), count));
        open.push(index);
    }
    family
}

/// What to add where a game's parts have fewer moves than the position that they come from.
pub fn left_out(moves: usize, in_parts: usize) -> &'static str {
    match (moves, in_parts) {
        (0, _) => " No move is left.",
        (_, 0) => {
            " By a theorem about this game, the second player wins what is left, so it counts as 0."
        }
        _ if in_parts < moves => {
            " By a theorem about this game, what is not shown in the parts changes nothing."
        }
        _ => "",
    }
}
