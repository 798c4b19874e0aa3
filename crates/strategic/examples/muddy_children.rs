//! Some children have mud on their foreheads, and their father says so. With two or more muddy, they
//! all knew that already. What he adds is that it is common knowledge.

use strategic::knowledge::{Agent, Model, Worlds, about, is_true};

const CHILDREN: usize = 5;

/// Whether the mud is common knowledge, and the round in which a child first knows its own state.
/// A world has a bit for each muddy child.
fn outcome(muddy: u32, father_speaks: bool) -> strategic::Result<(bool, Option<usize>)> {
    let worlds = Worlds::new(0..1_u32 << CHILDREN);
    let seeing = |children: u32| about(&worlds.fact(|world| world & children));
    let child = |child: usize| Agent::new(seeing(!(1 << child)), seeing(1 << child));
    let mut model = Model::new(&worlds, (0..CHILDREN).map(child));

    let some_mud = is_true(&worlds.fact(|&world| world != 0));
    if father_speaks {
        model.announce(&some_mud);
    }
    let is_common = model.common(0..CHILDREN, &some_mud).at(&muddy) == Some(&true);
    let silent_rounds = model.rounds(&muddy)?.position(|votes| votes.contains(&true));
    Ok((is_common, silent_rounds.map(|rounds| rounds + 1)))
}

fn main() -> strategic::Result<()> {
    for father_speaks in [false, true] {
        let (is_common, round) = outcome(0b00111, father_speaks)?;
        println!("father speaks: {father_speaks}; common knowledge: {is_common}; round: {round:?}");
    }
    Ok(())
}

#[test]
fn k_muddy_children_know_in_round_k_but_only_if_the_father_speaks() {
    for muddy in 1..1_u32 << CHILDREN {
        assert_eq!(outcome(muddy, true), Ok((true, Some(muddy.count_ones() as usize))));
        assert_eq!(outcome(muddy, false), Ok((false, None)));
    }
}
