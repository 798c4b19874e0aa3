//! Values against the definitions, the laws, and what is published.

mod known;
mod laws;
mod naive;
mod text;

fn value(text: &str) -> strategic_values::Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
