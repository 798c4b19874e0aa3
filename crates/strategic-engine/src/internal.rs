//! What the `strategic` command needs beyond the supported API. Any release may change it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use strategic_core::Reason;
pub use strategic_core::game::spelling::spell_all;
pub use strategic_core::text::{clipped, printable};
pub use strategic_games::catalog;
pub use strategic_games::convention::Convention;
pub use strategic_games::file::{name as file_name, read_text};
use strategic_games::file_game::Format;
pub use strategic_games::graph::Graph;
pub use strategic_games::notation::parse_heap_rules;
use strategic_games::notation::{self, Expr, Files};
pub use strategic_games::view::{View, Viewable};
pub use strategic_knowledge::hats;
pub use strategic_proof::check::{Observer, read_unchecked, read_unchecked_facts};
pub use strategic_proof::format::{Entry, Fact, Link, Mover, Record};
pub use strategic_proof::{abandon_saves, save};
pub use strategic_solve::Class;
pub use strategic_solve::players::{Course, cautious_move, play_trusted, typed};

use crate::{AnyGame, AnyMove, AnyPosition, Count, Game, Place, Player, Proof, Result};
use crate::{Solver, Trust, Verified, Verifier};

/// The games that `text` names, one for each graph of a file, with `--misere` and `--after`
/// applied.
pub fn parse_games(
    text: &str,
    misere: bool,
    after: &[String],
) -> Result<impl Iterator<Item = Result<AnyGame>> + use<>> {
    let moves: Vec<_> =
        after.iter().map(|label| (label.clone(), Place::in_text(label, 0))).collect();
    Ok(notation::parse(text, Files::Read)?.into_iter().map(move |mut expr| {
        if !misere && moves.is_empty() {
            return AnyGame::build(expr);
        }
        if misere {
            expr = expr.misere();
        }
        if !moves.is_empty() {
            expr = Expr::After(Box::new(expr), moves.clone());
        }
        // The flags may have taken the name past the limit on nesting.
        let game = AnyGame::build(expr)?;
        notation::parse(&game.name(), Files::Refuse).map(|_| game)
    }))
}

/// The game's name for people: with `@FILE` for the rules that came from one.
pub fn caption(game: &AnyGame) -> String {
    let named = game.file_games().iter().filter_map(|file| Some((file.name(), file.origin()?)));
    named.fold(game.name(), |caption, (rules, origin)| caption.replacen(&rules, origin, 1))
}

/// Whether a `nimbers` proof of the game may rest on a script's hooks.
pub fn has_scripted_hooks(game: &AnyGame) -> bool {
    game.is_scripted(Trust::Parts) || game.is_scripted(Trust::Symmetry)
}

/// Fails if a user's own game has a cycle, whether or not a strategy would meet it. A script's
/// positions may be countless, so only the first are looked at.
pub fn refuse_cycles(solver: &Solver<'_, AnyGame>) -> Result<()> {
    let (game, watchdog) = (solver.0.game, &solver.0.limits.watchdog);
    match game.file_games() {
        [own] if !own.impartial() => {
            let max_moves = if own.format() == Format::Lua { 50_000 } else { u64::MAX };
            strategic_solve::refuse_cycles(game, watchdog, max_moves)
        }
        _ => Ok(()),
    }
}

/// The label of a move from the start. Only in a user's own game can two moves read the same.
pub fn opening_label(game: &AnyGame, mv: &AnyMove) -> String {
    if game.file_games().is_empty() {
        mv.to_string()
    } else {
        typed::label(game, &game.start(), mv)
    }
}

/// Whether the end of the game is flipped.
pub fn is_misere(game: &AnyGame) -> bool {
    game.is_misere()
}

/// How the game is won, and who starts it.
pub fn convention(game: &AnyGame) -> Convention {
    game.convention()
}

/// Whether the game is a simple game or a product of them.
pub fn is_simple(game: &AnyGame) -> bool {
    game.simple_shapes().is_some()
}

/// For a simple game or a product of them, how many plays each of `player`'s strategies has.
pub fn plays_per_strategy(game: &AnyGame, player: Player) -> Option<Count> {
    let opponent = |&(a, b): &(u64, u64)| if player == Player::First { b } else { a };
    let product = game.simple_shapes()?.iter().map(opponent).product();
    Some(strategic_core::count::from_big(product))
}

/// How many positions the solver has stored so far, for another thread to watch.
pub fn stored(solver: &Solver<'_, AnyGame>) -> Arc<AtomicU64> {
    Arc::clone(&solver.0.limits.stored)
}

/// The moves of [`Solver::options`], with their labels. They come one by one and unplayed, so the
/// time limit can fall between any two.
pub fn labelled_moves<'a>(
    solver: &'a Solver<'_, AnyGame>,
    at: &'a AnyPosition,
) -> Result<impl Iterator<Item = (String, AnyMove)> + 'a> {
    let game = solver.0.game;
    if game.moves(at).nth(strategic_solve::MAX_MOVES).is_some() {
        // This refuses so many before it plays any.
        solver.options(at)?;
    }
    Ok(spell_all(game.moves(at)))
}

/// The move of a perfect player whose earlier turns are `course`. Each move may have a solver, and so
/// a time limit, of its own.
pub fn perfect_move(
    solver: &Solver<'_, AnyGame>,
    course: &mut Course<AnyPosition>,
    at: &AnyPosition,
) -> Result<Option<AnyMove>> {
    strategic_solve::players::perfect_move(&solver.0, course, at)
}

/// Checks a proof, and shows `observer` each record with the position that it reaches.
pub fn replay(
    verifier: &Verifier,
    game: &AnyGame,
    proof: &Proof,
    observer: &mut dyn Observer<AnyPosition>,
) -> Result<Verified> {
    verifier.replay(game, proof, observer)
}

/// The same checker for a process that does nothing else meanwhile, so that all its growth is the
/// proof's doing and can be held in proportion to the file.
pub fn alone(verifier: Verifier) -> Verifier {
    verifier.alone()
}

/// The proof in a file, or with `-` on standard input.
pub fn open_proof(path: &Path) -> Result<Proof> {
    if path == Path::new("-") { Proof::read(std::io::stdin().lock()) } else { Proof::open(path) }
}
