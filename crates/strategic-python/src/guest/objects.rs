//! A user's objects, with the traits that the engine needs.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use pyo3::prelude::*;

/// Any object. It is equal only to itself.
pub struct Object(pub Py<PyAny>);

impl Clone for Object {
    #[inline]
    fn clone(&self) -> Self {
        Python::attach(|py| Self(self.0.clone_ref(py)))
    }
}

impl Deref for Object {
    type Target = Py<PyAny>;

    fn deref(&self) -> &Py<PyAny> {
        &self.0
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}
