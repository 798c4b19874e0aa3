//! Three sages each see only the others' caps, and are told whether some cap is white.

use strategic::knowledge::{Agent, Model, Worlds, about};

/// Each day's votes, where T is "I know my colour".
fn days(row: &str) -> strategic::Result<Vec<String>> {
    let longer = |rows: Vec<String>, _| {
        rows.iter().flat_map(|r| [format!("{r}W"), format!("{r}B")]).collect()
    };
    let rows = Worlds::new(row.chars().fold(vec![String::new()], longer));
    let cap = |sage: usize| rows.fact(|row| row.as_bytes()[sage]);
    let others = |sage: usize| rows.list((0..row.len()).filter(|&other| other != sage).map(cap));
    let sages = (0..row.len()).map(|sage| Agent::new(about(&others(sage)), about(&cap(sage))));

    let mut model = Model::new(&rows, sages);
    model.announce(&about(&rows.fact(|row| row.contains('W'))));
    let letters =
        |votes: Vec<bool>| votes.iter().map(|&knows| if knows { 'T' } else { 'F' }).collect();
    Ok(model.rounds(&row.to_owned())?.map(letters).collect())
}

fn main() -> strategic::Result<()> {
    for row in ["WWW", "BWW", "BBW", "BBB"] {
        println!("{row}: {}", days(row)?.join(", "));
    }
    Ok(())
}

#[test]
fn the_votes_are_those_of_the_classic_puzzle() {
    let votes = ["WWW", "BWW", "BBW", "BBB", "WW"].map(|row| days(row).unwrap().join(" "));
    assert_eq!(votes, ["FFF FFF TTT", "FFF FTT TTT", "FFT TTT", "TTT", "FF TT"]);
}
