//! Wythoff's game and misère heaps by their theorems, against the definition and known identities.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use strategic::hooks::{Heap, HeapRules, Heaps};
use strategic::players::{Ending, Match};
use strategic::{AnyGame, ErrorKind, Form, Game, Laws, Outcome, Proof, Result, Score, Solver};
use strategic::{Trust, Verified, Verifier, verify};

use crate::naive::Naive;
use crate::support::{parse, seeded};

const MAX: u64 = (1 << 63) - 1;

fn wythoff(a: u64, b: u64) -> AnyGame {
    parse(&format!("wythoff:{a},{b}"))
}

fn misere_heap(set: &[u64], size: u64) -> AnyGame {
    parse(&format!("misere(subtraction:{}:{size})", set.iter().join(",")))
}

/// The checker's verdict on a proof in the `theorem` form.
fn check(game: &AnyGame, claim: &str, theorem: &str) -> Result<Verified<Option<Outcome>>> {
    let text = format!("Proof(version: 2, game: \"{game}\", claim: {claim}, theorem: [{theorem}])");
    Verifier::new().verify_any(game, &Proof::read_any(text.as_bytes())?)
}

#[track_caller]
fn assert_rejected(game: &AnyGame, claim: &str, theorem: &str, cause: &str) {
    let error = check(game, claim, theorem).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidProof, "{game}: {error}");
    assert!(error.cause().contains(cause), "{game}: {error}");
}

/// The solver and a proof by theorem both give this outcome, and the other claim is rejected.
/// Returns the position that the winning move leaves.
#[track_caller]
fn assert_outcome(game: &AnyGame, is_won: bool) -> Option<String> {
    let (solver, outcome) = (Solver::new(game), if is_won { Outcome::Win } else { Outcome::Loss });
    let solution = solver.solve_outcome().unwrap();
    assert_eq!(solution.outcome(), outcome, "{game}");
    let proof = solver.prover().form(Form::Theorem).proof().unwrap();
    assert_eq!(verify(game, &proof).unwrap().outcome(), outcome, "{game}");
    let [claim, other] = if is_won { [": Win", ": Loss"] } else { [": Loss", ": Win"] };
    let forged = proof.to_string().replace(claim, other).parse().unwrap();
    assert_eq!(verify(game, &forged).unwrap_err().kind(), ErrorKind::InvalidProof, "{game}");
    let winning = solution.best_move().filter(|_| is_won)?;
    game.show(&game.after([winning.to_string()]).unwrap().start())
}

#[test]
fn small_pairs_agree_with_the_definition_and_keep_their_nimbers() {
    let whole = wythoff(26, 26);
    let mut naive = Naive::new(&whole);
    let rows = (0..=26).map(|a| (&whole).after((a < 26).then(|| format!("{a},26"))).unwrap());
    for ((a, row), b) in iproduct!((0..).zip(rows), 0..=26) {
        let at = (&row).after((b < 26).then(|| format!("{a},{b}"))).unwrap().start();
        let (game, nimber) = (wythoff(a, b), naive.nimber(&at));
        let lost = naive.children(&at).into_iter().filter(|child| naive.nimber(child) == 0);
        let lightest = lost.min_by_key(|child| whole.weight(child)).and_then(|it| whole.show(&it));
        assert_eq!(assert_outcome(&game, nimber > 0), lightest, "{game}");
        assert_eq!(Solver::new(&game).solve().unwrap().nimber(), Some(nimber), "{game}");
    }
}

/// The first terms of OEIS A000201 and A001950.
#[test]
fn the_lower_and_upper_wythoff_sequences_are_partners() {
    let lower = [1, 3, 4, 6, 8, 9, 11, 12, 14, 16, 17, 19, 21, 22, 24, 25, 27, 29, 30, 32];
    let upper = [2, 5, 7, 10, 13, 15, 18, 20, 23, 26, 28, 31, 34, 36, 39, 41, 44, 47, 49, 52];
    for (a, b) in lower.into_iter().zip(upper) {
        assert_eq!(assert_outcome(&wythoff(a, MAX), true), Some(format!("{a},{b}")));
        assert_eq!(assert_outcome(&wythoff(MAX, b), true), Some(format!("{a},{b}")));
    }
}

/// 1, 2, 3, 5, … past 2^64.
fn fibonacci() -> Vec<u128> {
    std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
        .map(|it| it.0)
        .take(96)
        .collect()
}

/// A heap's partner, by Zeckendorf's representation and with no φ. If the least term is one of
/// 1, 3, 8, … then each term moves up to the next Fibonacci number, and otherwise down.
fn partner(mut heap: u128) -> u128 {
    let (numbers, mut places) = (fibonacci(), Vec::new());
    while let Some(place) = numbers.iter().rposition(|&number| number <= heap) {
        heap -= numbers[place];
        places.push(place);
    }
    let is_lower = places.last().is_some_and(|place| place % 2 == 0);
    places.iter().map(|&place| numbers[if is_lower { place + 1 } else { place - 1 }]).sum()
}

fn agrees_with_zeckendorf(a: u64, b: u64) {
    if let Some(left) = assert_outcome(&wythoff(a, b), partner(a.into()) != b.into()) {
        let [a, b] = left.split(',').map(|heap| heap.parse().unwrap()).collect_array().unwrap();
        assert_eq!(partner(a), b);
    }
}

/// Their ratios are the nearest to φ, so any rounding would show here first.
#[test]
fn fibonacci_pairs_are_lost_and_won_in_turn() {
    let numbers =
        fibonacci().into_iter().map_while(|it| it.try_into().ok().filter(|&it| it <= MAX));
    let pairs: Vec<(u64, u64)> = numbers.tuple_windows().collect();
    assert_eq!(pairs.last(), Some(&(4660046610375530309, 7540113804746346429)));
    for (i, (a, b)) in pairs.into_iter().enumerate() {
        assert_outcome(&wythoff(a, b), i % 2 == 1);
        iproduct!(a - 1..=a + 1, b - 1..=b + 1).for_each(|(a, b)| agrees_with_zeckendorf(a, b));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn huge_pairs_agree_with_zeckendorf(a in 0..=MAX, b in 0..=MAX, shift in 0..60) {
        agrees_with_zeckendorf(a, b >> shift);
        agrees_with_zeckendorf(MAX - (b >> 60), a);
        let near = (0..3).filter_map(|step| u64::try_from(partner(a.into()) + step).ok()?.checked_sub(1));
        near.filter(|&near| near <= MAX).for_each(|near| agrees_with_zeckendorf(near, a));
    }

    /// The heap is either small, or large enough for the solver to use the period too.
    #[test]
    fn misere_heaps_agree_with_the_definition(
        set in prop::collection::btree_set(1..12_u64, 1..5),
        size in prop_oneof![0..40_u64, 50_000..50_200_u64],
    ) {
        let (set, mut is_won) = (Vec::from_iter(set), Vec::<bool>::new());
        for heap in 0..=size {
            let options = set.iter().filter_map(|&taken| heap.checked_sub(taken)).collect_vec();
            is_won.push(options.is_empty() || options.iter().any(|&left| !is_won[left as usize]));
        }
        let left = assert_outcome(&misere_heap(&set, size), is_won[size as usize]);
        prop_assert!(left.is_none_or(|left| !is_won[left.parse::<usize>().unwrap()]));
    }
}

/// Taking from 1 to k, the mover loses just when the heap is 1 more than a multiple of k + 1.
#[test]
fn the_misere_race_is_lost_one_past_each_multiple() {
    for (k, size) in iproduct!(1..=7, MAX - 8..=MAX) {
        let left = assert_outcome(&misere_heap(&Vec::from_iter(1..=k), size), size % (k + 1) != 1);
        assert!(left.is_none_or(|left| left.parse::<u64>().unwrap() % (k + 1) == 1));
    }
}

#[test]
fn misere_nim_agrees_with_the_definition() {
    for (a, b, c) in iproduct!(0..4, 0..4, 0..4) {
        let game = parse(&format!("misere(nim:{a},{b},{c})"));
        assert_outcome(&game, Naive::new(&game).value(&game.start()) == Score::WIN);
    }
}

#[test]
fn only_huge_heaps_get_a_theorem_unasked() {
    for (name, theorem) in [
        (format!("wythoff:{MAX},{MAX}"), Trust::Wythoff),
        (format!("nim:0 + after(wythoff:{MAX},{MAX}; {MAX},7)"), Trust::Wythoff),
        (format!("misere(misere(wythoff:30000,{MAX}))"), Trust::Wythoff),
        (format!("misere(subtraction:2,5,7:1,{MAX},0)"), Trust::MiserePeriod),
        (format!("misere(subtraction:1,3,{MAX}:{})", MAX - 1), Trust::MiserePeriod),
        (format!("misere(nim:{MAX},{MAX})"), Trust::Bouton),
    ] {
        let game = parse(&name);
        let (solver, trusted) = (Solver::new(&game), [Trust::Moves, Trust::Heaps, theorem]);
        let verified = verify(&game, &solver.prover().proof().unwrap()).unwrap();
        assert_eq!((verified.form(), verified.trusted()), (Form::Theorem, &trusted[..]), "{name}");
        assert_eq!(solver.solve().unwrap().outcome(), verified.outcome(), "{name}");
    }
    for name in [
        "wythoff:3,5",
        "wythoff:40,50",
        "misere(nim:9,9)",
        "misere(subtraction:1,3,4:10000)",
        "misere(subtraction:1000000000000:5000000000000)",
    ] {
        let game = parse(name);
        let proof = Solver::new(&game).prover().proof().unwrap();
        assert!(proof.to_string().contains("version: 1,"), "{name}");
        verify(&game, &proof).unwrap();
    }
}

#[test]
fn a_huge_pair_has_a_nimber_only_if_it_is_lost() {
    let [lost, won] = [0, 1].map(|more| wythoff(2880067194370816120, 4660046610375530309 + more));
    assert_eq!(Solver::new(&lost).solve().unwrap().nimber(), Some(0));
    assert_eq!(Solver::new(&won).solve().unwrap().nimber(), None);
    for (game, nimber, has) in [(&lost, 0, true), (&lost, 5, false), (&won, 0, false)] {
        let solver = Solver::new(game);
        assert_eq!(solver.is_nimber(nimber), Ok(has));
        let proof = solver.prover().whether_nimber(nimber).proof().unwrap();
        let verified = Verifier::new().verify_any(game, &proof).unwrap();
        assert_eq!(verified.not_nimber(), (!has).then_some(nimber));
    }
    assert_eq!(Solver::new(&won).is_nimber(5).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_perfect_player_wins_on_the_largest_heaps() {
    let game = wythoff(MAX, MAX - 1_000_000_007);
    let solver = Solver::new(&game);
    let ending = Match::new(&game).run(&mut solver.player(), &mut solver.player());
    assert_eq!(ending, Ok(Ending::Scored(Score::WIN)));

    let game = misere_heap(&[1, 2, 3], MAX);
    let (solver, mut at) = (Solver::new(&game), game.start());
    for turn in 0..20 {
        at = game.play(&at, &solver.player().move_at(&at).unwrap().unwrap());
        assert_eq!(game.show(&at).unwrap().parse::<u64>().unwrap() % 4 == 1, turn % 2 == 0);
    }
}

#[test]
fn a_theorem_about_another_game_is_rejected() {
    for (theorem, names) in [
        (
            "Wythoff",
            [
                "nim:3,5",
                "misere(wythoff:3,5)",
                "wythoff:3,5 + nim:1",
                "wythoff:3,5 * nim:1",
                "wythoff:1,0 + wythoff:3,5",
            ],
        ),
        (
            "Bouton",
            [
                "nim:2,2",
                "misere(kayles:4)",
                "misere(wythoff:2,2)",
                "tic-tac-toe",
                "misere(nim:2 + wythoff:1,0)",
            ],
        ),
        (
            "MiserePeriod(0, 3)",
            [
                "subtraction:1,2:9",
                "misere(subtraction:1,2:9,9)",
                "misere(nim:9)",
                "misere(subtraction:1,2:9 + nim:1)",
                "misere(subtraction:1,2:9 * nim:1)",
            ],
        ),
    ] {
        for (name, claim) in iproduct!(names, ["Win", "Loss"]) {
            assert_rejected(&parse(name), claim, theorem, "is not about this game");
        }
    }
}

#[test]
fn a_claim_that_does_not_follow_is_rejected() {
    for claim in ["Loss", "Draw", "Score(1)", "Nimber(0)", "Nimber(1)", "NotNimber(3)"] {
        assert_rejected(&wythoff(3, 6), claim, "Wythoff", "does not follow");
    }
    for claim in ["Win", "Nimber(1)", "NotNimber(0)"] {
        assert_rejected(&wythoff(3, 5), claim, "Wythoff", "does not follow");
    }
    assert_rejected(&parse("misere(nim:2,2)"), "Nimber(0)", "Bouton", "not impartial");
    for list in ["", "Wythoff, Wythoff"] {
        assert_rejected(&wythoff(3, 5), "Loss", list, "just one theorem");
    }
    let old = "Proof(version: 1, game: \"wythoff:3,5\", claim: Loss, theorem: [Wythoff])";
    assert_eq!(old.parse::<Proof>().unwrap_err().kind(), ErrorKind::InvalidProof);
}

/// A pair is no sum of heaps, even if its second heap is empty.
#[test]
fn the_nimbers_form_takes_no_pair_for_granted() {
    for (game, nimber) in iproduct!([wythoff(5, 0), wythoff(0, 5), wythoff(3, 5)], 0..8) {
        let text =
            format!("Proof(version: 1, game: \"{game}\", claim: Nimber({nimber}), nimbers: [])");
        assert_eq!(
            verify(&game, &text.parse().unwrap()).unwrap_err().kind(),
            ErrorKind::InvalidProof
        );
    }
}

#[test]
fn whatever_period_is_accepted_gives_the_true_outcome() {
    for set in [&[1, 3, 4][..], &[2, 4, 7], &[5], &[3, 7, 8]] {
        let mut accepted = 0;
        for size in 200..212 {
            let game = misere_heap(set, size);
            let is_won = Naive::new(&game).value(&game.start()) == Score::WIN;
            for (start, period, claim) in iproduct!(0..12, 0..16, ["Win", "Loss"]) {
                match check(&game, claim, &format!("MiserePeriod({start}, {period})")) {
                    Ok(_) if is_won == (claim == "Win") => accepted += 1,
                    verdict => assert_eq!(verdict.unwrap_err().kind(), ErrorKind::InvalidProof),
                }
            }
        }
        assert!(accepted > 0, "{set:?}");
    }
}

#[test]
fn a_period_beyond_reach_is_a_limit() {
    let game = misere_heap(&[1, 2], MAX);
    for theorem in [format!("MiserePeriod({}, 3)", u64::MAX), format!("MiserePeriod(0, {MAX})")] {
        assert_eq!(check(&game, "Win", &theorem).unwrap_err().kind(), ErrorKind::Limit);
    }
    let game = misere_heap(&[1, 1 << 30], MAX);
    let solver = Solver::new(&game);
    assert_eq!(solver.solve().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(solver.prover().form(Form::Theorem).proof().unwrap_err().kind(), ErrorKind::Limit);
}

/// A queen that moves towards the corner, with `heaps` and no `heap_move`.
struct Queen {
    start: [u64; 2],
    has_diagonals: bool,
}

impl Game for Queen {
    type Position = [u64; 2];
    type Move = String;

    fn start(&self) -> [u64; 2] {
        self.start
    }

    fn moves(&self, &[x, y]: &[u64; 2]) -> impl Iterator<Item = String> {
        let most = [("w", x), ("s", y), ("sw", if self.has_diagonals { x.min(y) } else { 0 })];
        most.into_iter().flat_map(|(way, most)| (1..=most).map(move |far| format!("{way} {far}")))
    }

    fn play(&self, &[x, y]: &[u64; 2], mv: &String) -> [u64; 2] {
        let (way, far) = mv.split_once(' ').unwrap();
        let far = |side| if way.contains(side) { far.parse().unwrap() } else { 0 };
        [x - far('w'), y - far('s')]
    }

    fn impartial(&self) -> bool {
        true
    }

    fn heaps(&self, &[x, y]: &[u64; 2]) -> Option<Heaps<'_>> {
        Some(Heaps::from_iter([Heap::new(HeapRules::Wythoff(x), y)]))
    }
}

#[test]
fn a_users_game_gets_the_theorem_by_its_heaps_and_a_false_hook_is_found() {
    let game = Queen { start: [100_001, 161_805 + 7], has_diagonals: true };
    let solver = Solver::new(&game);
    let solution = solver.solve().unwrap();
    let [x, y] = game.play(&game.start(), solution.best_move().unwrap());
    assert_eq!((partner(x.into()), solution.nimber()), (y.into(), None));
    assert!(
        verify(&game, &solver.prover().proof().unwrap())
            .unwrap()
            .trusted()
            .contains(&Trust::Wythoff)
    );

    let laws = |has_diagonals| Laws::new().check(&Queen { start: [5, 6], has_diagonals });
    laws(true).unwrap();
    assert_eq!(laws(false).unwrap_err().kind(), ErrorKind::BrokenLaw);
}

/// 2^64 − 1 is past the notation's limit, but not a hook's.
#[test]
fn the_arithmetic_holds_for_all_64_bits() {
    let pairs = [[u64::MAX; 2], [0, u64::MAX], [u64::MAX - 1, u64::MAX]].into_iter();
    let upper =
        (u64::MAX - 5..=u64::MAX).filter_map(|b| Some([partner(b.into()).try_into().ok()?, b]));
    for start in pairs.chain(upper) {
        let game = Queen { start, has_diagonals: true };
        let verified = verify(&game, &Solver::new(&game).prover().proof().unwrap()).unwrap();
        assert_eq!(
            verified.outcome() == Outcome::Loss,
            partner(start[0].into()) == start[1].into()
        );
    }
}
