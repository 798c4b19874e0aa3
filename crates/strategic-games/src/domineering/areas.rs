//! Wins that need no search, after Nathan Bullock's *Domineering: Solving Large Combinatorial Search
//! Spaces* (2002). Say the player is Vertical, and call a cell *open* if Horizontal can cover it.
//!
//! Suppose that Vertical is sure of `m` moves, which keep `d` open cells from Horizontal. To win,
//! Horizontal needs as many moves, or one more if Horizontal starts, and two open cells for each.
//! So a move is worth 2 and a cell kept is worth 1, and Vertical wins if the total passes the number
//! of open cells, less 2 if Horizontal starts. The total comes from disjoint areas:
//!
//! | area | is | worth |
//! |---|---|---|
//! | safe | a domino with no open cell | 2, whenever it is played |
//! | protective | a 2x2 square with a wall on its left or right: the far half leaves the near one safe | 8 |
//! | vulnerable | any other domino | 2, and its open cells |
//! | option | an open cell at the end of a safe area, whose move may cover it instead | 1, and each cell that it cuts off |
//!
//! Vertical takes the best area that is left, and a reply spoils at most one, so Vertical gets every
//! second. Two kinds of area may lie side by side, where one reply hits both:
//!
//! - Vulnerable areas. Vertical answers among those, and gets every third. Any left over count as one.
//! - A protective area and a lesser one. The near half is then still whole, and takes the lesser
//!   one's place, so that the reply has done no more than spoil the protective area.

use crate::axis::Axis;
use strategic_core::Bits;

const PROTECTIVE: usize = 8;

/// By how much the total for the player who moves `along` passes what is needed, if it is positive.
#[inline]
pub(super) fn margin<const W: usize>(
    free: Bits<W>,
    along: &Axis<W>,
    across: &Axis<W>,
    starts: bool,
) -> i32 {
    let (has_before, has_after) = (free & across.next(free), free & across.previous(free));
    let open = has_before | has_after;
    let safe = along.packed(free - open);
    let rest = free - along.covered(safe);
    let protective = protective(rest, [free - has_before, free - has_after], along, across);
    let rest = rest - protective;
    let vulnerable = along.packed(rest);
    let exposed = along.covered(vulnerable);
    // The vulnerable areas that have one of these cells.
    let with = |cells: Bits<W>| vulnerable & (cells | along.previous(cells));
    let (crowded, half_open) = (with(across.beside(exposed)), with(free - open));

    // How many areas of each worth there are, of those that one reply spoils alone.
    let mut areas = [0; PROTECTIVE + 1];
    areas[PROTECTIVE] = protective.len() / 4;
    areas[4] = (vulnerable - crowded - half_open).len();
    areas[3] = ((vulnerable - crowded) & half_open).len();

    let spare = (rest & open) - exposed - across.beside(exposed);
    let options = options(safe, spare, along, across);
    if !options.is_empty() {
        let cuts_before = options & across.next(has_after - has_before);
        let cuts_after = options & across.previous(has_before - has_after);
        areas[3] += (cuts_before & cuts_after).len();
        areas[2] = (cuts_before ^ cuts_after).len();
        areas[1] = (options - cuts_before - cuts_after).len();
    }

    let (all, whole) = (crowded.len(), (crowded - half_open).len());
    areas[if whole == all { 4 } else { 3 }] += u32::from(all % 3 != 0);
    let mut total = 2 * safe.len() + 3 * (all / 3) + whole / 3;
    let mut is_next = u32::from(starts);
    for worth in [PROTECTIVE, 4, 3, 2, 1] {
        total += worth as u32 * ((areas[worth] + is_next) / 2);
        is_next ^= areas[worth] % 2;
    }
    total as i32 + if starts { 0 } else { 2 } - open.len() as i32
}

/// The cells of protective areas within `room`, no two side by side. `walled` has the cells with no
/// free cell before them, and those with none after them.
#[inline]
fn protective<const W: usize>(
    room: Bits<W>,
    walled: [Bits<W>; 2],
    along: &Axis<W>,
    across: &Axis<W>,
) -> Bits<W> {
    let squares = across.dominoes(along.dominoes(room));
    let mut corners =
        squares & (along.dominoes(walled[0]) | across.previous(along.dominoes(walled[1])));
    let mut areas = Bits::EMPTY;
    while !corners.is_empty() {
        let area = along.covered(across.covered(corners.least()));
        areas = areas | area;
        let near = area | across.beside(area);
        let near = near | across.previous(near);
        corners = corners - near - along.previous(near);
    }
    areas
}

/// Cells of `spare`, no two side by side, each at an end of a safe area of its own.
#[inline]
fn options<const W: usize>(
    safe: Bits<W>,
    spare: Bits<W>,
    along: &Axis<W>,
    across: &Axis<W>,
) -> Bits<W> {
    let before = along.previous(safe) & spare;
    let after = along.next(along.next(safe - along.next(before))) & spare;
    let options = before | after;
    options - across.next(options)
}

/// The first cells of the moves that no other is known to be as good as.
///
/// A cell that is not open can only help its owner. So a move at the end of a run is *tight* if the
/// third cell is missing or not open: it is as good as the move one cell further in, and it costs its
/// maker at most the one move. A safe move costs at least that.
#[inline]
pub(super) fn undominated<const W: usize>(
    free: Bits<W>,
    along: &Axis<W>,
    across: &Axis<W>,
) -> Bits<W> {
    let (open, moves) = (free & across.beside(free), along.dominoes(free));
    let from_start = moves - along.next(free) - along.previous(along.previous(open));
    let from_end = moves - along.previous(moves) - along.next(open);
    let moves = moves - along.next(from_start) - (along.previous(from_end) - from_start);
    let (tight, safe) = (moves & (from_start | from_end), along.dominoes(free - open));
    match (tight - safe).is_empty() {
        _ if tight.is_empty() => moves,
        true => (moves - safe) | tight.least(),
        false => moves - safe,
    }
}
