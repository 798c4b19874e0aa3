//! Cheryl lists ten dates. She tells Albert the month of her birthday, and Bernard the day.

use strategic::knowledge::{Agent, Model, Worlds, about, is_true};

const ALBERT: usize = 0;
const BERNARD: usize = 1;
const MONTHS: [(&str, &[u8]); 4] =
    [("May", &[15, 16, 19]), ("June", &[17, 18]), ("July", &[14, 16]), ("August", &[14, 15, 17])];

fn birthdays() -> Vec<(&'static str, u8)> {
    let dates = Worlds::new(
        MONTHS.iter().flat_map(|&(month, days)| days.iter().map(move |&day| (month, day))),
    );
    let curious = Agent::new(about(&dates.fact(|_| ())), about(&dates.fact(|&date| date)));
    let mut model = Model::new(&dates, [curious.clone(), curious]);
    model.announce_to([ALBERT], &about(&dates.fact(|&(month, _)| month)));
    model.announce_to([BERNARD], &about(&dates.fact(|&(_, day)| day)));

    // Albert does not know, and knows that Bernard does not.
    let (albert, bernard) = (model.agent(ALBERT), model.agent(BERNARD));
    model.announce(&is_true(&albert.knows(&!bernard.insight()).and(&!albert.insight())));
    // Now Bernard knows, and then Albert does.
    model.announce(&is_true(&model.agent(BERNARD).insight()));
    model.announce(&is_true(&model.agent(ALBERT).insight()));
    model.worlds().copied().collect()
}

fn main() {
    birthdays().iter().for_each(|(month, day)| println!("{month} {day}"));
}

#[test]
fn the_birthday_is_july_16() {
    assert_eq!(birthdays(), [("July", 16)]);
}
