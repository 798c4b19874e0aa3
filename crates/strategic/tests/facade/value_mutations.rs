//! No mutated proof in the `values` form proves a false claim. `just fuzz` tries 100,000.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use strategic::partizan::Side;
use strategic::{Form, Outcome, Proof, Solver, verify};

use crate::support::{parse, rows};

/// Changes, drops, repeats or moves a record, or changes the claim.
fn mutate(lines: &mut Vec<String>, random: &mut TestRng) {
    let [i, j] = [(); 2].map(|()| random.random_range(5..(lines.len() - 2).max(6)));
    match random.random_range(0..12) {
        0 => drop(lines.remove(i)),
        1 => lines.insert(j, lines[i].clone()),
        2 => lines.swap(i, j),
        3 => {
            lines[3] = format!("claim: {},", if lines[3].contains("Win") { "Loss" } else { "Win" })
        }
        4 if lines[i].contains("Left") => lines[i] = lines[i].replace("Left", "Right"),
        4 => lines[i] = lines[i].replace("Right", "Left"),
        kind => {
            // The last record holds the claim, so it is changed often.
            let last = lines.len() - 3;
            let line = &mut lines[if kind == 5 { last } else { i }];
            let starts = line.match_indices(['(', '[', ' ']).map(|(start, _)| start + 1);
            let starts =
                Vec::from_iter(starts.filter(|&start| {
                    line[start..].starts_with(|c: char| "-0123456789]".contains(c))
                }));
            let Some(&start) = starts.get(random.random_range(0..starts.len().max(1))) else {
                return;
            };
            let end = start + line[start..].find([',', ')', ']']).unwrap_or(0);
            let old = line[start..end].parse().unwrap_or(0_i64);
            let new =
                [-old, old + 1, old - 1, random.random_range(-4..5)][random.random_range(0..4)];
            line.replace_range(start..end, &new.to_string());
        }
    }
}

#[test]
fn what_a_mutant_proves_is_true() {
    let each = std::env::var("STRATEGIC_MUTANTS").map_or(100, |count| count.parse().unwrap());
    let published = rows::<5>("expected/values.tsv").into_iter().filter_map(|[game, value, ..]| {
        let is_small = game.split_once(':')?.1.len() < 12
            && !game.contains(|c: char| c.is_ascii_digit() && c > '4');
        let proof = is_small
            .then(|| Solver::new(&parse(&game)).prover().form(Form::Values).proof().unwrap())?;
        (15..150).contains(&proof.to_string().lines().count()).then_some((game, value, proof))
    });
    let (mut random, mut counts) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), [0; 2]);
    for (game, value, proof) in published.step_by(4).take(20) {
        let (game, value) = (parse(&game), value.parse::<strategic::partizan::Value>().unwrap());
        for _ in 0..each {
            let mut lines = Vec::from_iter(proof.to_string().lines().map(str::to_owned));
            (0..random.random_range(1..4)).for_each(|_| mutate(&mut lines, &mut random));
            let verdict =
                lines.join("\n").parse::<Proof>().and_then(|mutant| verify(&game, &mutant));
            counts[usize::from(verdict.is_ok())] += 1;
            if let Ok(verified) = verdict {
                assert_eq!(verified.canonical_form(), Some(&value), "{}", lines.join("\n"));
                assert_eq!(
                    verified.outcome() == Outcome::Win,
                    value.class().is_won_by_starting(Side::Left)
                );
            }
        }
    }
    assert!(
        counts[0] + counts[1] == 20 * each && counts[0] > counts[1] && counts[1] > 0,
        "{counts:?}"
    );
}
