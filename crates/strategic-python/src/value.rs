//! Partizan values. Numbers pass as text, such as `-5/4`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::prelude::*;
use strategic_engine::values::{self, Arithmetic};
use strategic_engine::{Canonical, Result, Side, words};

use crate::convert::written;
use crate::failure::refusal;
use crate::limits::Limits;

/// The corners of a wall: each a tax and a value.
type Wall = Vec<(String, String)>;

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Value(pub Canonical);

fn calculate<T: Send>(
    py: Python<'_>,
    limits: &Limits,
    work: impl FnOnce(&Arithmetic) -> Result<T> + Send,
) -> PyResult<T> {
    limits.run(py, || work(&Arithmetic(limits.builder().watchdog())))
}

#[pymethods]
impl Value {
    #[new]
    fn new(py: Python<'_>, text: &str, limits: &Limits) -> PyResult<Self> {
        calculate(py, limits, |own| own.parse(text)).map(Self)
    }

    #[staticmethod]
    fn of_options(
        py: Python<'_>,
        left: Vec<Self>,
        right: Vec<Self>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let [left, right] =
            [left, right].map(|side| Vec::from_iter(side.into_iter().map(|it| it.0)));
        calculate(py, limits, |own| own.of_options([&left, &right])).map(Self)
    }

    /// Its text, which ends in `…` if it is longer than so many characters.
    fn text(&self, most: Option<u16>) -> String {
        most.map_or_else(|| self.0.to_string(), |most| format!("{:.*}", most.into(), self.0))
    }

    fn number(&self) -> Option<String> {
        self.0.as_number().map(ToString::to_string)
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.0)
    }

    fn options(&self, is_left: bool) -> PyResult<Vec<Self>> {
        const MAX_OPTIONS: usize = 1_000_000;
        let options = Vec::from_iter(
            self.0.options(Side::Right.swapped_if(is_left)).take(MAX_OPTIONS + 1).map(Self),
        );
        if options.len() > MAX_OPTIONS {
            Err(refusal(format!("the value has over {MAX_OPTIONS} options, which is the limit")))
        } else {
            Ok(options)
        }
    }

    fn sum(&self, py: Python<'_>, other: &Self, is_minus: bool, limits: &Limits) -> PyResult<Self> {
        calculate(py, limits, |own| own.sum(&self.0, &other.0, is_minus)).map(Self)
    }

    fn compare(&self, py: Python<'_>, other: &Self, limits: &Limits) -> PyResult<&'static str> {
        calculate(py, limits, |own| own.compare(&self.0, &other.0))
    }

    fn cooled(&self, py: Python<'_>, tax: &str, limits: &Limits) -> PyResult<Self> {
        calculate(py, limits, |own| own.cooled(&self.0, &tax.parse()?)).map(Self)
    }

    fn reduced(&self, py: Python<'_>, limits: &Limits) -> PyResult<Self> {
        calculate(py, limits, |own| own.reduced(&self.0)).map(Self)
    }

    fn atomic_weight(&self, py: Python<'_>, limits: &Limits) -> PyResult<Option<Self>> {
        Ok(calculate(py, limits, |own| own.atomic_weight(&self.0))?.map(Self))
    }

    /// The temperature, the mean, and Left's wall and Right's.
    fn thermograph(
        &self,
        py: Python<'_>,
        limits: &Limits,
    ) -> PyResult<(String, String, Wall, Wall)> {
        let graph = calculate(py, limits, |own| own.valuation(self.0.clone()))?.thermograph;
        let wall = |side| {
            graph
                .wall(side)
                .iter()
                .map(|(tax, value)| (tax.to_string(), value.to_string()))
                .collect()
        };
        Ok((
            graph.temperature().to_string(),
            graph.mean().to_string(),
            wall(Side::Left),
            wall(Side::Right),
        ))
    }

    fn draw_thermograph(&self, py: Python<'_>, limits: &Limits) -> PyResult<String> {
        let title = words::short(&self.text(Some(80)));
        calculate(py, limits, |own| {
            written(|out| own.valuation(self.0.clone())?.write_thermograph(&title, out))
        })
    }
}

/// Whether a text is a value, and not a game.
#[pyfunction]
pub fn is_expression(text: &str) -> bool {
    values::is_expression(text)
}
