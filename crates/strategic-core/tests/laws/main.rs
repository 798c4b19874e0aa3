//! The laws of `Strategic`, the product, counts and the game combinators, against naive models.

mod combinators;
mod counts;
mod depth;
mod folds;
mod laziness;
mod limits;
mod model;
mod monad;
mod product;
mod sharing;
mod toys;
