//! Revision 2 of the parts of Node Kayles, Arc Kayles and Cram. Stored proofs rely on all of it.
//!
//! 1. A position that has a [mirror](super::mirror) has no parts. The mirrors tried are the reversal of
//!    its vertices' numbers and, in a graph that is no grid, the one found for the whole graph.
//! 2. The game drops the vertices that make no difference. The parts are the components of two vertices
//!    or more of what is left, in the order of their first vertices.
//! 3. In a grid, a part of six cells or more is left out if half a turn is a mirror of it. Any other is
//!    replaced by the least of its shifts and flips, read as a number.

use strategic_core::Bits;

use super::{Subgraphs, mirror};
use strategic_core::words::lesser;

/// A graph this small keeps revision 1, so its proofs stay in format 1. It is solved at once either way.
const MAX_UNREVISED: usize = 24;

impl<const W: usize> Subgraphs<W> {
    /// The latest revision of the parts on this graph.
    #[inline]
    pub fn revision(&self) -> u32 {
        if self.neighbours.len() > MAX_UNREVISED { 2 } else { 1 }
    }

    /// Appends the parts under revision 2, and returns the isolated vertices that are left over.
    #[inline]
    pub fn revised_parts(
        &self,
        set: Bits<W>,
        reduce: impl Fn(Bits<W>) -> Bits<W>,
        parts: &mut Vec<Bits<W>>,
    ) -> Bits<W> {
        if self.has_mirror(set) {
            return Bits::EMPTY;
        }
        self.components(reduce(set), |component| parts.extend(self.normal_form(component)))
    }

    #[inline(always)]
    pub(super) fn has_mirror(&self, set: Bits<W>) -> bool {
        let whole = || self.mirror.get_or_init(|| mirror::find(&self.neighbours)).as_ref();
        let keeps = |images: &[usize]| mirror::is_mirror(&self.neighbours, set, &|v| images[v]);
        set.len().is_multiple_of(2)
            && (mirror::is_reversible(&self.neighbours, set)
                || self.grid.is_none() && whole().is_some_and(|images| keeps(images)))
    }

    #[inline(always)]
    pub(super) fn normal_form(&self, component: Bits<W>) -> Option<Bits<W>> {
        let Some(grid) = &self.grid else { return Some(component) };
        let (least, may_have_mirror) = least_image(grid.images([component]).map(|[image]| image));
        (!(may_have_mirror && mirror::is_reversible(&self.neighbours, least))).then_some(least)
    }
}

/// The least of a part's [images](super::Grid::images), and whether to try half a turn as its mirror.
#[inline(always)]
pub(super) fn least_image<const W: usize>(
    [own, turned, flipped, both]: [Bits<W>; 4],
) -> (Bits<W>, bool) {
    (lesser(lesser(own, turned), lesser(flipped, both)), (own == turned) & (own.len() > 5))
}
