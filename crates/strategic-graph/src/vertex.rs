//! Vertices that know their labels, and still cost only two words to copy.
//!
//! A move must print itself without its game, so it points to its graph's labels. Those are
//! interned for good: each distinct list is kept once, however many games use it.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use strategic_core::text::quoted;

/// The labels of a graph's vertices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Labels {
    /// Consecutive integers from this one.
    From(u64),
    /// Any others.
    Text(Vec<String>),
}

impl Labels {
    pub(crate) fn of(labels: &[String]) -> Self {
        first_number(labels).map_or_else(|| Self::Text(labels.to_vec()), Self::From)
    }

    /// The vertex of that index.
    #[inline]
    pub fn vertex(&'static self, index: usize) -> Vertex {
        Vertex { index, labels: self }
    }

    /// The one copy of these labels.
    pub fn intern(labels: &[String]) -> &'static Self {
        static INTERNED: Mutex<Option<HashSet<&'static Labels>>> = Mutex::new(None);
        let labels = Self::of(labels);
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let interned = interned.get_or_insert_default();
        interned.get(&labels).copied().unwrap_or_else(|| {
            let kept = Box::leak(Box::new(labels));
            interned.insert(kept);
            kept
        })
    }

    /// What follows a graph's graph6 text in the notation to give it these labels.
    pub(crate) fn suffix(&self, order: usize) -> String {
        let spell = |label: &String| {
            let plain = !label.is_empty() && label.chars().all(char::is_alphanumeric);
            if plain { label.clone() } else { quoted(label) }
        };
        match self {
            Self::From(0) => String::new(),
            Self::From(first) => format!(":{first}..{}", first + (order as u64 - 1)),
            Self::Text(labels) => format!(":{}", labels.iter().map(spell).join(",")),
        }
    }
}

/// The first label, if they are consecutive integers just as the notation would write them.
fn first_number(labels: &[String]) -> Option<u64> {
    let first: u64 = labels.first().map_or(Some(0), |label| label.parse().ok())?;
    let mut numbers = first..=strategic_core::cursor::MAX_NUMBER;
    let is_next = |label: &String| numbers.next().is_some_and(|n| n.to_string() == *label);
    labels.iter().all(is_next).then_some(first)
}

/// A vertex, which displays as its label. Vertices are equal when their indices are.
#[derive(Clone, Copy)]
pub struct Vertex {
    index: usize,
    labels: &'static Labels,
}

impl Vertex {
    /// Its place among the graph's vertices, from 0.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }
}

impl PartialEq for Vertex {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Vertex {}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.labels {
            Labels::From(first) => (first + self.index as u64).fmt(f),
            Labels::Text(labels) => labels[self.index].fmt(f),
        }
    }
}

impl fmt::Debug for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Vertex").field(&self.to_string()).finish()
    }
}
