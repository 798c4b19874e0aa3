//! `value`: the canonical form of a partizan game, and what follows from it.

use clap::Args;
use strategic_engine::json::Line;
use strategic_engine::values::{self, Arithmetic, Valuation, in_words};
use strategic_engine::words::{self, short};
use strategic_engine::{AnyGame, Canonical, Dyadic, Error, Output, Result, save};

use crate::args::{GameArgs, Limits, Target};
use crate::each::{self, PerGame};
use crate::progress::note;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic value domineering:3x2
  strategic value 'domineering:2x2 + clobber:XOO + nim:3' --json
  strategic value '{2|1||0} + ^*' --cool 1/2 --reduced
  strategic value clobber:XXXO --atomic-weight
  strategic value domineering:2x9 -o thermograph.svg";

/// Give the value of a partizan game: its canonical form, temperature and mean
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("game", |game| game.help("A game such as domineering:3x2, or a value such as '{1|0} + ^*'")))]
#[command(mut_arg("output", |flag| flag.help("Draw the thermograph in FILE.svg; a failure leaves the file as it was")))]
pub struct Value {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    target: Target,

    /// Also give the value cooled by T, such as 1 or 3/4
    #[arg(long, value_name = "T", value_parser = tax, allow_hyphen_values = true)]
    cool: Option<Dyadic>,

    /// Also give the atomic weight, if the game is all-small
    #[arg(long)]
    atomic_weight: bool,

    /// Also give the reduced canonical form
    #[arg(long)]
    reduced: bool,

    /// Say on standard error how many positions the search stored
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    limits: Limits,
}

fn tax(text: &str) -> Result<Dyadic, &'static str> {
    let tax = text.parse().ok().filter(|tax| *tax >= Dyadic::default());
    tax.ok_or("write 0 or more, as an integer or as a fraction over a power of two, like 3/4")
}

/// What the value is of.
struct Subject {
    line: Line,
    name: String,
    heading: String,
}

impl Value {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let (notation, variant) = (self.game.notation(), self.game.variant(self.limits.reading()));
        self.check_target(out.is_json())?;
        if values::is_expression(&notation) {
            variant.refuse_changes()?;
            let (arithmetic, name) =
                (Arithmetic(self.limits.builder().watchdog()), short(notation.trim()));
            let subject = Subject {
                line: Line::new().text("game", notation.trim()),
                heading: name.clone(),
                name,
            };
            self.write(subject, arithmetic.parse(&notation)?, &arithmetic, true, out)?;
        } else if self.target.is_given() {
            self.answer(&variant.one_game(&notation)?, true, out)?;
        } else {
            return each::game(self, &notation, &variant, out);
        }
        Ok(Status::Done)
    }

    fn check_target(&self, is_json: bool) -> Result<()> {
        self.target.check_apart("drawing", is_json && self.target.is_given())?;
        self.target.check_extension(&[("svg", ())])
    }

    fn write(
        &self,
        subject: Subject,
        value: Canonical,
        arithmetic: &Arithmetic,
        is_alone: bool,
        out: &mut Output<'_>,
    ) -> Result<()> {
        // Each extra has its name for people, its field, and its value if it has one.
        let mut extras = Vec::new();
        if let Some(tax) = &self.cool {
            extras.push(("cooled", "cooled", Some(arithmetic.cooled(&value, tax)?)));
        }
        if self.atomic_weight {
            extras.push(("atomic weight", "atomic_weight", arithmetic.atomic_weight(&value)?));
        }
        if self.reduced {
            extras.push(("reduced", "reduced", Some(arithmetic.reduced(&value)?)));
        }
        let valuation = arithmetic.valuation(value)?;
        match self.target.file() {
            Some(file) => save(file, |file| {
                let mut file = Output::new(file, false);
                valuation.write_thermograph(&subject.name, &mut file).and_then(|()| file.send())
            })?,
            None if self.target.is_given() => {
                return valuation.write_thermograph(&subject.name, out);
            }
            None => {}
        }
        if out.is_json() {
            let add = |line: Line, (_, field, value): (_, _, Option<Canonical>)| {
                line.field(field, value.map(|it| it.to_string()))
            };
            return extras
                .into_iter()
                .fold(Valuation::add_to(Some(&valuation), subject.line), add)
                .write(out);
        }
        let ([left, right], Valuation { value, class, thermograph }) =
            (valuation.stops(), &valuation);
        let mut facts = vec![
            ("value", in_words(value)),
            ("class", format!("{class} ({})", values::winner(*class))),
            ("temperature", thermograph.temperature().to_string()),
            ("mean", thermograph.mean().to_string()),
            ("stops", format!("{left} and {right}")),
        ];
        let none = || "none (the game is not all-small)".to_owned();
        facts.extend(
            extras
                .iter()
                .map(|(name, _, value)| (*name, value.as_ref().map_or_else(none, in_words))),
        );
        if is_alone {
            writeln!(out, "{}", subject.heading)?;
            facts.iter().try_for_each(|(name, fact)| writeln!(out, "{name:15}{fact}"))
        } else {
            let facts: Vec<_> = facts.iter().map(|(name, fact)| format!("{name} {fact}")).collect();
            writeln!(out, "{}: {}", subject.name, facts.join("; "))
        }
    }
}

impl PerGame for Value {
    fn answer(&self, game: &AnyGame, is_alone: bool, out: &mut Output<'_>) -> Result<()> {
        let search = self.limits.search(game);
        let (value, arithmetic, stored) =
            (search.canonical_form()?, search.arithmetic(), search.positions_stored());
        drop(search);
        if self.stats {
            note(format_args!("positions stored: {stored}"));
        }
        let subject = Subject {
            line: Line::new().game(game),
            name: words::caption(game),
            heading: words::sides(game),
        };
        self.write(subject, value, &arithmetic, is_alone, out)
    }

    fn unanswered(&self, line: Line, _: Option<&AnyGame>, _: &Error) -> Line {
        Valuation::add_to(None, line)
    }
}
