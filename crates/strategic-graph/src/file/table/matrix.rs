//! Adjacency matrices. An entry other than 0 is an edge.
//!
//! The square may have its size above it, or labels above it, beside it or both. With no labels the
//! vertices are numbered from 1.

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use super::row::Cell;
use super::{Row, Table};
use crate::file::source::{Source, is_digits};
use crate::file::vertices::{Set, Vertices};
use crate::file::{DIRECTED, Format, Reading, reading};
use crate::{Graph, check_order};

const FORM: &str = "write a row and a column for each vertex, with 1 for an edge and 0 for none";

pub(super) struct Square<'a> {
    source: &'a Source<'a>,
    /// The labels above the columns and beside the rows. Either list may be empty.
    above: Vec<Cell<'a>>,
    beside: Vec<Cell<'a>>,
    entries: Vec<Vec<f64>>,
}

fn entry(text: &str) -> Option<f64> {
    match text {
        "TRUE" | "True" | "true" => Some(1.0),
        "FALSE" | "False" | "false" => Some(0.0),
        _ => text.parse().ok(),
    }
}

impl<'a> Square<'a> {
    pub fn find(table: &'a Table<'a>) -> Result<Self> {
        let (source, mut rows) = (table.source, &table.rows[..]);
        if let [size, rest @ ..] = rows
            && size.filled().all(|cell| cell.integer() == Some(rest.len() as u64))
            && size.width() <= 2
            && rest.len() > size.width() - 1
        {
            rows = rest;
        }
        let refuse = |part, cause: &str| source.refuse(part, cause, FORM);
        let not_square = |row: &Row<'a>| refuse(row.raw, "the rows do not make a square matrix");
        let (first, last) = rows.first().zip(rows.last()).ok_or_else(|| source.cut_short())?;
        let (height, width) = (rows.len(), cells(last, rows.len()).len());
        let top = cells(first, height);
        let has_corner = entry(&top[0].label()).is_none() || top[0].is_quoted || top.len() < width;
        let (has_above, has_beside) = match width as i64 - height as i64 {
            0 => (has_corner, has_corner),
            1 => (false, true),
            -1 => (true, false),
            _ => return Err(not_square(last)),
        };
        let rows = &rows[usize::from(has_above)..];
        let rows = Some(rows).filter(|rows| !rows.is_empty()).ok_or_else(|| not_square(first))?;
        check_order(rows.len() as u128)?;
        let mut square =
            Self { source, above: Vec::new(), beside: Vec::new(), entries: Vec::new() };
        if has_above {
            let corners =
                first.width().checked_sub(rows.len()).filter(|&it| it <= usize::from(has_beside));
            square.above =
                first.cells[corners.ok_or_else(|| not_square(first))?..first.width()].to_vec();
        }
        for row in rows {
            let cells = Some(cells(row, height))
                .filter(|it| it.len() == width)
                .ok_or_else(|| not_square(row))?;
            let (label, cells) = cells.split_at(usize::from(has_beside));
            let number = |cell: &Cell<'a>| {
                let cause = || format!("the entry `{}` is not a number", clipped(cell.raw));
                entry(&cell.label()).ok_or_else(|| refuse(cell.raw, &cause()))
            };
            square.beside.extend(label);
            square.entries.push(cells.iter().map(number).try_collect()?);
        }
        Ok(square)
    }

    /// Whether it has the same labels above and beside it, as no edge list has.
    pub fn has_signature(&self) -> bool {
        let labels = |cells: &[Cell<'a>]| cells.iter().map(|cell| cell.label()).collect_vec();
        !self.above.is_empty() && labels(&self.above) == labels(&self.beside) && self.is_likely()
    }

    /// Whether it is more than three edges with weights, which make a square of numbers too.
    pub fn is_likely(&self) -> bool {
        let order = self.entries.len();
        let (is_symmetric, is_hollow) = (self.is_symmetric(), self.is_hollow());
        let is_binary = self.entries.iter().flatten().all(|&it| it == 0.0 || it == 1.0);
        // `0 1` above `1 0` is one edge in either reading, and `a 0` is an edge.
        let is_edge = self.above.is_empty()
            && (order == 1
                || self.beside.is_empty()
                    && self.entries[0][1] != 0.0
                    && self.source.lines().count() == 2);
        match order {
            1 | 2 => is_symmetric && is_hollow && !is_edge,
            _ => is_symmetric || is_hollow || is_binary,
        }
    }

    pub fn is_symmetric(&self) -> bool {
        self.places().all(|(u, v)| self.entries[u][v] == self.entries[v][u])
    }

    /// Whether its diagonal is 0.
    pub fn is_hollow(&self) -> bool {
        (0..self.entries.len()).all(|v| self.entries[v][v] == 0.0)
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.entries.len()).cartesian_product(0..self.entries.len())
    }

    pub fn read(&self) -> Result<(Graph, Reading)> {
        let (source, order) = (self.source, self.entries.len());
        let (mut vertices, mut declared) = (Vertices::new(source), Set::EMPTY);
        let labels = if self.beside.is_empty() { &self.above } else { &self.beside };
        for vertex in 0..order {
            match labels.get(vertex) {
                Some(cell) => vertices.declare(&mut declared, &cell.label(), cell.raw)?,
                None => vertices.add(&(vertex + 1).to_string(), source.text)?,
            };
        }
        let mut columns = (0..order).collect_vec();
        for (column, cell) in self.above.iter().enumerate() {
            // R numbers the columns that have no names, and puts `X` before a name that is a number.
            let label = cell.label();
            let is_renamed = label.strip_prefix(['V', 'X']).is_some_and(is_digits);
            let cause = || format!("the column `{}` has no row of that name", clipped(&label));
            let found = vertices.find(&label).or(is_renamed.then_some(column));
            columns[column] = found.ok_or_else(|| source.refuse(cell.raw, &cause(), FORM))?;
        }
        if !columns.iter().all_unique() {
            return Err(source.refuse(self.above[0].raw, "two columns have the same name", FORM));
        }
        for (u, v) in self.places().filter(|&(u, v)| self.entries[u][v] != 0.0) {
            if !(0.0..f64::INFINITY).contains(&self.entries[u][v]) {
                let cause = format!("the entry {} is either an edge or none", self.entries[u][v]);
                return Err(source.refuse(
                    source.lines().next().unwrap_or(source.text),
                    &cause,
                    FORM,
                ));
            }
            vertices.arcs.insert(u, columns[v]);
        }
        let remark = vertices.arcs.one_way().map(|_| DIRECTED);
        Ok(reading(vertices.graph()?, Format::Matrix, remark))
    }
}

/// A row's cells. In a matrix of so many rows, as many digits with no spaces are a cell each.
fn cells<'a>(row: &Row<'a>, height: usize) -> Vec<Cell<'a>> {
    if row.raw.len() == height && row.raw.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return (0..height).map(|i| Cell { raw: &row.raw[i..=i], is_quoted: false }).collect();
    }
    row.cells[..row.width()].to_vec()
}
