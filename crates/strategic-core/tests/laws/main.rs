//! The laws of `Strategic`, the product, counts and the game combinators, against naive models.

mod product;
