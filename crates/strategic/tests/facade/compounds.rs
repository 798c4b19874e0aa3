//! Sums, sequences, `after` and misère, as parsed and as built in Rust.

use proptest::prelude::*;
use proptest::sample::Index;
use strategic::{ErrorKind, Game, Solver, verify};

use crate::agreement::{counts, lists, proves, solves};
use crate::games::atoms;
use crate::naive::Naive;
use crate::support::{parse, seeded, text_of};

#[test]
fn the_winning_move_of_a_sum_wins_when_only_the_outcome_is_asked() {
    for (game, heap) in
        itertools::iproduct!(["cram:3x5", "cram:2x4 + node-kayles:grid:3x5", "chomp:3x4"], 0..7)
    {
        let sum = parse(&format!("{game} + nim:{heap}"));
        let (solution, exact) = (Solver::new(&sum).solve_outcome().unwrap(), Solver::new(&sum));
        let reached = sum.play(&sum.start(), solution.best_move().unwrap());
        let is_won = exact.solve().unwrap().nimber() != Some(0);
        assert_eq!(solution.outcome() == strategic::Outcome::Win, is_won);
        assert_eq!(exact.solve_at(&reached).unwrap().nimber() == Some(0), is_won, "{sum}");
    }
}

/// The label of some first move, if there is one.
fn some_move<G: Game>(game: &G, index: Index) -> Option<String> {
    let labels = Naive::new(game).labels(&game.start());
    (!labels.is_empty()).then(|| index.get(&labels).clone())
}

fn after(name: String, index: Index) -> String {
    let label = some_move(&parse(&name), index);
    label.map_or(name.clone(), |label| format!("after({name}; {label})"))
}

/// Normal-play compounds of at most four games.
fn impartial() -> impl Strategy<Value = String> {
    atoms().prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(g, h)| format!("({g}) + ({h})")),
            (inner.clone(), inner.clone()).prop_map(|(g, h)| format!("({g}) * ({h})")),
            (inner, any::<Index>()).prop_map(|(g, index)| after(g, index)),
        ]
    })
}

fn compounds() -> impl Strategy<Value = String> {
    let misere = || impartial().prop_map(|g| format!("misere({g})"));
    prop_oneof![
        3 => impartial(),
        2 => misere(),
        1 => (misere(), any::<Index>()).prop_map(|(g, index)| after(g, index)),
        1 => (misere(), any::<Index>()).prop_map(|(g, i)| format!("misere({})", after(g, i))),
        1 => misere().prop_map(|g| format!("misere({g})")),
        1 => (atoms(), atoms(), atoms()).prop_map(|(f, g, h)| format!("{f} + {g} + {h}")),
        1 => (atoms(), atoms(), atoms()).prop_map(|(f, g, h)| format!("{f} * {g} * {h}")),
    ]
}

/// A game built in Rust is the game that its name parses to.
fn matches_its_name<G: Game>(built: G) {
    solves(&built);
    let parsed = parse(&built.name());
    for (own, other) in proves(&built).iter().zip(proves(&parsed)) {
        verify(&parsed, own).unwrap();
        assert_eq!(text_of(own), text_of(&other));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn parsed_compounds_are_solved_and_proved(name in compounds()) {
        solves(&parse(&name));
        proves(&parse(&name));
    }

    #[test]
    fn small_parsed_compounds_are_counted_and_listed(name in compounds()) {
        let game = parse(&name);
        prop_assume!(Naive::new(&game).count_plays(&game.start()) < 20_000_u32.into());
        counts(&game);
        lists(&game);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_built_sum_matches_its_name(g in impartial(), h in atoms()) {
        matches_its_name(parse(&g).plus(parse(&h)));
    }

    #[test]
    fn a_built_sequence_matches_its_name(g in atoms(), h in impartial()) {
        matches_its_name(parse(&g).then(parse(&h)));
    }

    #[test]
    fn a_built_misere_matches_its_name(g in impartial()) {
        matches_its_name(parse(&g).misere());
    }

    #[test]
    fn a_built_after_matches_its_name(g in compounds(), index: Index) {
        let game = parse(&g);
        matches_its_name(game.clone().after(some_move(&game, index)).unwrap());
    }

    #[test]
    fn a_built_nest_matches_its_name(names in [atoms(), atoms(), atoms()], index: Index) {
        let [f, g, h] = names.map(|name| parse(&name));
        let nest = f.then(g).plus(h).misere();
        let label = some_move(&nest, index);
        matches_its_name(nest.after(label).unwrap());
    }
}

#[test]
fn a_misere_operand_is_refused() {
    let (misere, normal) = (parse("misere(nim:2)"), parse("nim:1"));
    let sum = Solver::new(&misere.clone().plus(normal.clone())).solve().map(drop);
    let sequence = Solver::new(&normal.then(misere)).count_plays().map(drop);
    for error in [sum.unwrap_err(), sequence.unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.cause().contains("`misere(nim:2)`"), "{error}");
    }
}
