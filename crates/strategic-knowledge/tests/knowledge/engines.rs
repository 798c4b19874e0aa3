//! Random formulas, answered on diagrams from their text and on partitions from their tree.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::subsequence;
use strategic_knowledge::smcdel::{Answer, Puzzle};
use strategic_knowledge::{Agent, Fact, Model, Worlds, about, implies, is_true};

use crate::seeded;

const ATOMS: u32 = 5;
const AGENTS: [&str; 3] = ["a", "k", "Top1"];

#[derive(Clone, Debug)]
enum Form {
    Atom(u32),
    Not(Box<Form>),
    Infix(&'static str, Box<[Form; 2]>),
    List(&'static str, Vec<Form>),
    /// Of a formula with no agent in it.
    Quantified(bool, u32, Box<Form>),
    Knows {
        verb: &'static str,
        group: Vec<usize>,
        whether: bool,
        inner: Box<Form>,
    },
    /// Public if the group is empty.
    Announce {
        is_box: bool,
        group: Vec<usize>,
        whether: bool,
        parts: Box<[Form; 2]>,
    },
}

fn connected(inner: BoxedStrategy<Form>) -> impl Strategy<Value = Form> {
    let (signs, names) = (vec!["&", "|", "->", "iff"], vec!["AND", "OR", "XOR", "ONEOF"]);
    prop_oneof![
        inner.clone().prop_map(|form| Form::Not(form.into())),
        (prop::sample::select(signs), [inner.clone(), inner.clone()])
            .prop_map(|(sign, parts)| Form::Infix(sign, parts.into())),
        (prop::sample::select(names), prop::collection::vec(inner, 1..4))
            .prop_map(|(name, parts)| Form::List(name, parts)),
    ]
}

fn plain() -> BoxedStrategy<Form> {
    let quantified = |inner: BoxedStrategy<Form>| {
        let one = (any::<bool>(), 0..ATOMS, inner.clone());
        let one = one.prop_map(|(all, atom, form)| Form::Quantified(all, atom, form.into()));
        prop_oneof![5 => connected(inner), 1 => one]
    };
    (0..ATOMS).prop_map(Form::Atom).prop_recursive(2, 6, 3, quantified).boxed()
}

fn modal() -> impl Strategy<Value = Form> {
    plain().prop_recursive(5, 64, 2, |inner| {
        let verbs = prop::sample::select(vec!["knows", "comknow", "distknow"]);
        let knows =
            (verbs, subsequence(vec![0, 1, 2], 1..=3).prop_shuffle(), any::<bool>(), inner.clone());
        let told =
            (any::<[bool; 2]>(), subsequence(vec![0, 1, 2], 0..=2), [inner.clone(), inner.clone()]);
        prop_oneof![
            connected(inner),
            knows.prop_map(|(verb, mut group, whether, inner)| {
                group.truncate(if verb == "knows" { 1 } else { 3 });
                Form::Knows { verb, group, whether, inner: inner.into() }
            }),
            told.prop_map(|([is_box, whether], group, parts)| {
                Form::Announce { is_box, group, whether, parts: parts.into() }
            }),
        ]
    })
}

impl Form {
    fn text(&self) -> String {
        let names = |group: &[usize]| group.iter().map(|&agent| AGENTS[agent]).join(",");
        match self {
            Self::Atom(atom) => atom.to_string(),
            Self::Not(inner) => format!("~{}", inner.text()),
            Self::Infix(sign, parts) => format!("({} {sign} {})", parts[0].text(), parts[1].text()),
            Self::List(name, parts) => {
                format!("{name}({})", parts.iter().map(Self::text).join(","))
            }
            Self::Quantified(all, atom, inner) => {
                format!("({} {atom} {})", if *all { "Forall" } else { "Exists" }, inner.text())
            }
            Self::Knows { verb, group, whether, inner } => {
                let mood = if *whether { "whether" } else { "that" };
                format!("{} {verb} {mood} {}", names(group), inner.text())
            }
            Self::Announce { is_box, group, whether, parts } => {
                let ([open, close], mood) = (
                    if *is_box { ["[", "]"] } else { ["<", ">"] },
                    if *whether { "?" } else { "" },
                );
                format!(
                    "{open}{} {mood}! {}{close} {}",
                    names(group),
                    parts[0].text(),
                    parts[1].text()
                )
            }
        }
    }

    /// A world is the set of its true atoms. Every assignment is one, and the law is announced.
    fn holds(&self, worlds: &Worlds<u32>, model: &Model<u32>) -> Fact<u32> {
        let holds = |form: &Self| form.holds(worlds, model);
        let news =
            |whether: bool, fact: &Fact<u32>| if whether { about(fact) } else { is_true(fact) };
        match self {
            Self::Atom(atom) => worlds.fact(|world| world >> atom & 1 == 1),
            Self::Not(inner) => !holds(inner),
            Self::Infix(sign, parts) => {
                holds(&parts[0]).zip_with(&holds(&parts[1]), |&a, &b| match *sign {
                    "&" => a && b,
                    "|" => a || b,
                    "->" => !a || b,
                    _ => a == b,
                })
            }
            Self::List(name, parts) => worlds.list(parts.iter().map(holds)).map(|values| {
                let count = values.iter().filter(|&&value| value).count();
                match *name {
                    "AND" => count == values.len(),
                    "OR" => count > 0,
                    "XOR" => count % 2 == 1,
                    _ => count == 1,
                }
            }),
            Self::Quantified(all, atom, inner) => {
                let inner = holds(inner);
                let cases =
                    |world: &u32| [*world, world ^ 1 << atom].map(|case| *inner.at(&case).unwrap());
                worlds.fact(|world| cases(world).contains(&!all) != *all)
            }
            Self::Knows { verb, group, whether, inner } => {
                let (group, goal) = (group.iter().copied(), news(*whether, &holds(inner)));
                match *verb {
                    "comknow" => model.common(group, &goal),
                    _ => implies(&model.distributed(group), &goal),
                }
            }
            Self::Announce { is_box, group, whether, parts } => {
                let (fact, mut model) = (holds(&parts[0]), model.clone());
                match group.is_empty() {
                    true => model.announce(&news(*whether, &fact)),
                    false => model.announce_to(group.iter().copied(), &news(*whether, &fact)),
                }
                let then = parts[1].holds(worlds, &model);
                fact.zip_with(
                    &then,
                    |&is_true, &then| if is_true || *whether { then } else { *is_box },
                )
            }
        }
    }
}

fn atoms(world: u32) -> Vec<u32> {
    (0..ATOMS).filter(|atom| world >> atom & 1 == 1).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn diagrams_and_partitions_agree(
        law in plain(),
        observed in prop::array::uniform3(0..1_u32 << ATOMS),
        forms in prop::collection::vec(modal(), 20),
    ) {
        let worlds = Worlds::new(0..1 << ATOMS);
        let sees = |atoms: u32| about(&worlds.fact(|world| world & atoms));
        let mut model = Model::new(&worlds, observed.map(|atoms| Agent::new(sees(atoms), sees(0))));
        let is_lawful = law.holds(&worlds, &model);
        model.announce(&is_true(&is_lawful));

        let mut text = format!("VARS 4,3,2,1,0 LAW {} OBS", law.text());
        for (agent, observed) in AGENTS.iter().zip(observed) {
            text += &format!(" {agent}: {}", atoms(observed).iter().join(","));
        }
        let mut expected = Vec::new();
        for form in &forms {
            let (holds, form) = (form.holds(&worlds, &model), form.text());
            let list = model.worlds_where(&holds).map(|&world| atoms(world)).sorted().collect_vec();
            text += &format!("\nVALID? {form} WHERE? {form}");
            expected.extend([Answer::Truth(list.len() == model.worlds().count()), Answer::Worlds(list)]);
            if let Some(world) = model.worlds().last() {
                text += &format!(" TRUE? {{{}}} {form}", atoms(*world).iter().join(","));
                expected.push(Answer::Truth(*holds.at(world).unwrap()));
            }
        }
        let puzzle = text.parse::<Puzzle>().unwrap().memory(1 << 20);
        for ((query, answer), expected) in puzzle.queries().zip(puzzle.answers()).zip_eq(expected) {
            prop_assert_eq!(answer, Ok(expected), "{}", query);
        }
    }
}
