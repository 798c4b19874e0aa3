//! A sage's reasoning in words. Each day's step explains why that day's votes rule out a world.

use super::days::{Counts, Day, Hats, Votes};
use super::row::Cap;

/// In a long run of days on which nobody knows, this many days at each end are explained in full.
const TOLD: usize = 10;

/// What a sage with this cap thinks in the first `days`, a step at a time.
pub fn explain(hats: Hats<'_>, cap: Cap, days: usize) -> Vec<String> {
    let (sages, whites) = (hats.row.caps().len(), hats.row.whites());
    let seen = whites - usize::from(cap == Cap::White);
    let mut steps = vec![format!(
        "I see {} and {}. So there {} if mine is black, and {} if it is white.",
        caps(seen, Cap::White),
        caps(sages - 1 - seen, Cap::Black),
        there_are(seen),
        seen + 1,
    )];
    steps.push(match (hats.is_announced, whites) {
        (false, _) => "We are told nothing.".to_owned(),
        (true, 0) => "We are told that no cap is white.".to_owned(),
        (true, _) => "We are told that some cap is white, which rules out 0.".to_owned(),
    });
    let all = (1..=days.min(hats.last_day())).zip(hats.endless_days());
    let unsure = all.clone().take_while(|(_, day)| !day.votes.of(cap)).count();
    let untold = if unsure > 3 * TOLD { TOLD + 1..unsure - TOLD + 1 } else { 0..0 };
    for (number, day) in all {
        if day.votes.of(cap) {
            let only = if day.before.contains(seen) { seen } else { seen + 1 };
            let colour = if only == seen { Cap::Black } else { Cap::White };
            let other = 2 * seen + 1 - only;
            steps.push(format!(
                "Day {number}: {other} is ruled out, so there {}. I know that mine is {colour}.",
                there_are(only)
            ));
            break;
        } else if number == untold.start {
            let last = untold.end - 1;
            steps.push(format!(
                "Days {number} to {last}: nobody knows, and each rules out one more."
            ));
        } else if !untold.contains(&number) {
            let (next, lesson) = (seen + 1, lesson(&day, sages, seen));
            steps.push(format!(
                "Day {number}: {seen} and {next} are both possible, so I do not know. {lesson}"
            ));
        }
    }
    steps
}

/// What a day's votes teach a sage who sees `seen` white caps, and does not know their colour yet.
fn lesson(&Day { votes, before, after }: &Day, sages: usize, seen: usize) -> String {
    let Counts { least, most } = before;
    let heard = match votes {
        Votes::Only(cap) => format!("But the sages in {cap} caps know."),
        _ => "Nobody knows.".to_owned(),
    };
    let refuted = [seen, seen + 1, least, most].into_iter().find(|&count| !after.contains(count));
    let Some(count) = refuted else {
        return format!("{heard} That is so in every world, so we learn nothing, and never shall.");
    };
    let supposed = match before.votes(count, sages) {
        Votes::Only(cap) => {
            let (who, seen) = match cap {
                Cap::White if count == 1 => ("its wearer", 0),
                Cap::White => ("their wearers", count - 1),
                Cap::Black => ("those in black", count),
            };
            format!("{who} would see {}, and know", caps(seen, Cap::White))
        }
        Votes::Everybody => "everybody would know".to_owned(),
        Votes::Nobody => "nobody would know yet".to_owned(),
    };
    format!("{heard} With {}, {supposed}. That rules out {count}.", caps(count, Cap::White))
}

fn caps(count: usize, cap: Cap) -> String {
    match count {
        0 => format!("no {cap} cap"),
        1 => format!("1 {cap} cap"),
        _ => format!("{count} {cap} caps"),
    }
}

fn there_are(whites: usize) -> String {
    format!("{} {}", if whites > 1 { "are" } else { "is" }, caps(whites, Cap::White))
}
