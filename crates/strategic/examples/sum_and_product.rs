//! Freudenthal's puzzle. Of two numbers with 1 < x < y and x + y ≤ 100, S is told the sum and P the
//! product.

use strategic::knowledge::{Agent, Model, Worlds, about, is_true};

const S: usize = 0;
const P: usize = 1;

fn solutions() -> Vec<(u32, u32)> {
    let pairs = Worlds::new((2..100).flat_map(|x| (x + 1..=100 - x).map(move |y| (x, y))));
    let told = [pairs.fact(|(x, y)| x + y), pairs.fact(|(x, y)| x * y)];
    let both = about(&pairs.fact(|&pair| pair));
    let mut model = Model::new(&pairs, told.map(|number| Agent::new(about(&number), both.clone())));

    // P: "I do not know them." S: "I knew that you did not."
    let p_is_unsure = !model.agent(P).insight();
    model.announce(&is_true(&p_is_unsure.and(&model.agent(S).knows(&p_is_unsure))));
    // P: "Now I know." S: "Now I know too."
    model.announce(&is_true(&model.agent(P).insight()));
    model.announce(&is_true(&model.agent(S).insight()));
    model.worlds().copied().collect()
}

fn main() {
    solutions().iter().for_each(|(x, y)| println!("{x} and {y}"));
}

#[test]
fn the_numbers_are_4_and_13() {
    assert_eq!(solutions(), [(4, 13)]);
}
