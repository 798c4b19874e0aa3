//! A number for each of a user's hashable objects.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};
use strategic_engine::{Error, ErrorKind};

use crate::failure::exception;

/// An `int` below this is its own number, and takes no memory. Other objects count up from here.
const FIRST_OTHER: u32 = 1 << 31;

pub struct Numbering {
    numbers: Py<PyDict>,
    objects: Py<PyList>,
    first_other: Py<PyInt>,
}

impl Numbering {
    pub fn new(py: Python<'_>) -> Self {
        Self {
            numbers: PyDict::new(py).unbind(),
            objects: PyList::empty(py).unbind(),
            first_other: PyInt::new(py, FIRST_OTHER).unbind(),
        }
    }

    /// It is never `u32::MAX`.
    #[inline]
    pub fn number(&self, object: &Bound<'_, PyAny>) -> PyResult<u32> {
        // The comparison spares a wide bitboard the cost of an exception.
        if object.is_exact_instance_of::<PyInt>()
            && object.lt(&self.first_other)?
            && let Ok(Ok(own)) = object.extract::<i64>().map(u32::try_from)
        {
            return Ok(own);
        }
        let (numbers, objects) = (self.numbers.bind(object.py()), self.objects.bind(object.py()));
        if let Some(number) = numbers.get_item(object)? {
            return number.extract();
        }
        let Some(number) =
            u32::try_from(objects.len() + FIRST_OTHER as usize).ok().filter(|&it| it < u32::MAX)
        else {
            return Err(exception(Error::new(
                ErrorKind::Limit,
                "the search has met 2^31 positions, which is the limit in Python",
            )));
        };
        objects.append(object)?;
        numbers.set_item(object, number).map(|()| number)
    }

    #[inline]
    pub fn object<'py>(&self, py: Python<'py>, number: u32) -> PyResult<Bound<'py, PyAny>> {
        match number.checked_sub(FIRST_OTHER) {
            Some(place) => self.objects.bind(py).get_item(place as usize),
            None => Ok(PyInt::new(py, number).into_any()),
        }
    }
}
