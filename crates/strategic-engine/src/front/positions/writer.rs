//! A list of positions, in each of its formats. Only a plot or a b-file waits for the end.

use itertools::Itertools;

use super::Valued;
use crate::front::plot::Labels;
use crate::front::plot::map::{self, Spot};
use crate::front::text::sheet::{Cell, Sheet};
use crate::table::Format;
use crate::words::{self, caption, padded, short};
use crate::{Answer, AnyGame, AnyPosition, Error, ErrorKind, Game, Output, Result, View, Viewable};

/// A list being written in one format.
pub struct Writer<'o, 'w> {
    out: &'o mut Output<'w>,
    game: &'o AnyGame,
    format: Format,
    spots: Vec<Spot>,
}

impl<'o, 'w> Writer<'o, 'w> {
    /// Writes the heading.
    pub fn begin(out: &'o mut Output<'w>, format: Format, game: &'o AnyGame) -> Result<Self> {
        let mut own = Self { out, game, format, spots: Vec::new() };
        let names =
            own.columns(["position", "mover", "outcome", "value", "nimber"].map(Cell::words));
        match format {
            Format::Text => {
                writeln!(own.out, "{}", words::heading(game))?;
                own.write_text(names)?;
            }
            Format::Csv => Sheet::Csv.begin("", &names, own.out)?,
            Format::Latex => Sheet::Latex.begin(&words::title(game), &names, own.out)?,
            Format::Bfile | Format::Svg => drop(own.numbers(&game.start())?),
            Format::Json => {}
        }
        Ok(own)
    }

    /// Those of the cells that say something of this game. CSV always has the value and the nimber.
    fn columns(&self, cells: [Cell; 5]) -> Vec<Cell> {
        let (game, is_csv) = (self.game, self.format == Format::Csv);
        let kept = [
            true,
            game.convention().players.is_some(),
            true,
            is_csv || game.has_scores(),
            is_csv || game.impartial(),
        ];
        cells.into_iter().zip(kept).filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect()
    }

    /// The position goes last, since its width is not known ahead.
    fn write_text(&mut self, mut cells: Vec<Cell>) -> Result<()> {
        cells.rotate_left(1);
        let row = cells.iter().map(|cell| padded(&cell.plain(), 7)).join("  ");
        writeln!(self.out, "{}", row.trim_end())
    }

    /// The numbers that a position consists of: two for a plot, and one for a b-file.
    fn numbers(&self, at: &AnyPosition) -> Result<Vec<i128>> {
        fn within(view: &View) -> Option<Vec<i128>> {
            match view {
                View::Heaps(heaps) | View::Rows { sizes: heaps, .. } => {
                    Some(heaps.iter().map(|&heap| heap.into()).collect())
                }
                View::Sum(views) => {
                    views.iter().map(within).collect::<Option<Vec<_>>>().map(|it| it.concat())
                }
                View::Text(text) | View::Cards { text, .. } | View::Guest { text, .. } => {
                    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
                    Some(
                        words.filter_map(|word| word.parse::<i64>().ok().map(Into::into)).collect(),
                    )
                }
                _ => None,
            }
        }
        let (count, needs) = match self.format {
            Format::Svg => (2, "a plot needs positions that are two numbers"),
            _ => (1, "a b-file needs positions that are one number"),
        };
        within(&self.game.view(at)).filter(|numbers| numbers.len() == count).ok_or_else(|| {
            let cause = format!("{needs}, and `{}` is not", short(&self.text(at)));
            Error::new(ErrorKind::Input, cause).with_help("use the format `text` or `csv`")
        })
    }

    fn text(&self, at: &AnyPosition) -> String {
        self.game.show(at).unwrap_or_default()
    }

    /// Writes a position.
    pub fn add(&mut self, valued: &Valued<'_>) -> Result<()> {
        let (game, Answer { outcome, value, nimber, .. }) = (self.game, &valued.answer);
        let cells = |mover: Option<&str>| {
            let (position, mover) =
                (Cell::Text(self.text(valued.at)), Cell::words(mover.unwrap_or("")));
            self.columns([
                position,
                mover,
                Cell::words(outcome),
                Cell::number(value.as_ref()),
                Cell::number(*nimber),
            ])
        };
        let name = game.convention().players.map(|names| names[usize::from(valued.is_second)]);
        match self.format {
            Format::Text => self.write_text(cells(name)),
            Format::Csv => Sheet::Csv.row(&cells(valued.mover(game)), self.out),
            Format::Latex => Sheet::Latex.row(&cells(name), self.out),
            Format::Json => valued.json(game).write(self.out),
            Format::Bfile | Format::Svg => {
                let numbers = self.numbers(valued.at)?;
                let score =
                    value.as_ref().filter(|_| game.has_scores() || self.format == Format::Bfile);
                let label = nimber.map(|it| it.to_string()).or(score.map(ToString::to_string));
                let at = [numbers[0], numbers[numbers.len() - 1]];
                self.spots.push(Spot {
                    at,
                    outcome: Some(*outcome),
                    label: label.unwrap_or_default(),
                });
                Ok(())
            }
        }
    }

    /// Ends the list.
    pub fn finish(mut self) -> Result<()> {
        match self.format {
            Format::Latex => Sheet::Latex.end(self.out)?,
            Format::Svg => {
                let (title, subtitle) = (&caption(self.game), &words::rules(self.game));
                let labels = Labels { title, subtitle, axes: ["first number", "second number"] };
                map::write(&labels, (&self.spots, false), self.out)?;
            }
            Format::Bfile => self.write_bfile()?,
            Format::Text | Format::Csv | Format::Json => {}
        }
        self.out.send()
    }

    fn write_bfile(&mut self) -> Result<()> {
        self.spots.sort_by_key(|spot| spot.at);
        let is_whole = |spot: &Spot| spot.label.parse::<i128>().is_ok();
        if !self.spots.iter().all(is_whole)
            || self.spots.windows(2).any(|pair| pair[0].at[0] + 1 != pair[1].at[0])
        {
            let cause = "a b-file needs a whole number for each of some consecutive positions";
            return Err(
                Error::new(ErrorKind::Input, cause).with_help("use the format `text` or `csv`")
            );
        }
        let meaning = if self.game.impartial() { "the nimber" } else { "the mover's score" };
        writeln!(self.out, "# {}", crate::front::text::caption::ascii(&words::heading(self.game)))?;
        writeln!(self.out, "# a(n) is {meaning} at position n.")?;
        self.spots.iter().try_for_each(|spot| writeln!(self.out, "{} {}", spot.at[0], spot.label))
    }
}
