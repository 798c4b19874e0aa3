//! A table of two variables, with a row for each value of the first and a column for each of the second.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::range::Variable;
use crate::front::text::sheet::{Cell, Sheet};
use crate::{Output, Result};

/// The names of the columns, and then each row. `cells` may stop short of the end.
fn rows<'c>(
    corner: Cell,
    [down, across]: [&'c Variable; 2],
    cells: &'c [Cell],
) -> impl Iterator<Item = Vec<Cell>> {
    let number = |value| Cell::number(Some(value));
    let names = [corner].into_iter().chain(across.values().map(number)).collect();
    let rows = down.values().zip(cells.chunks(across.len() as usize));
    [names].into_iter().chain(rows.map(move |(value, cells)| [&[number(value)], cells].concat()))
}

pub(super) fn write_text(
    variables: [&Variable; 2],
    cells: &[Cell],
    out: &mut Output<'_>,
) -> Result<()> {
    let rows = || {
        rows(Cell::Words(format!("{}\\{}", variables[0].name, variables[1].name)), variables, cells)
    };
    let mut widths = vec![0; variables[1].len() as usize + 1];
    for row in rows() {
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = cell.plain().width().max(*width));
    }
    rows().try_for_each(|row| {
        let padded = |(cell, width): (&Cell, &usize)| {
            " ".repeat(width - cell.plain().width()) + &cell.plain()
        };
        writeln!(out, "{}", row.iter().zip(&widths).map(padded).format("  "))
    })
}

pub(super) fn write_latex(
    title: &str,
    variables: [&Variable; 2],
    cells: &[Cell],
    out: &mut Output<'_>,
) -> Result<()> {
    let [down, across] = variables.map(|it| &it.name);
    let mut rows = rows(
        Cell::Words(format!(r"\textit{{{down}}} $\backslash$ \textit{{{across}}}")),
        variables,
        cells,
    );
    Sheet::Latex.begin(title, &rows.next().expect("the names come first"), out)?;
    rows.try_for_each(|row| Sheet::Latex.row(&row, out)).and_then(|()| Sheet::Latex.end(out))
}
