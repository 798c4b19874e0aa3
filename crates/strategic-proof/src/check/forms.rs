//! The checker's own forms. It compares them by the definition of ≤, and never simplifies one.
//!
//! G ≤ H unless some left option of G is at least H, or some right option of H is at most G.

use hashbrown::{HashMap, HashSet};
use strategic_core::Result;
use strategic_core::partizan::Side;
use strategic_core::stack::deep;

use super::{Budget, Rejection};

/// The place of a form. Forms with the same options have the same place.
pub(super) type Form = u32;
/// Left's options and Right's, ascending and without repeats.
pub(super) type Options = [Vec<Form>; 2];

pub(super) const ZERO: Form = 0;

struct Node {
    options: [Box<[Form]>; 2],
    negative: Form,
    /// What the proof calls it.
    name: i64,
}

/// Each form comes after its options, and has its negative beside it.
pub(super) struct Forms {
    nodes: Vec<Node>,
    places: HashMap<Options, Form>,
    /// The place of each form that the proof has numbered.
    numbered: Vec<Form>,
    sums: HashMap<[Form; 2], Form>,
}

/// The comparisons so far.
#[derive(Default)]
pub(super) struct Order {
    is_at_most: HashMap<[Form; 2], bool>,
    /// Whether a form is as good for a side as the game that is being compared.
    rivals: HashMap<(Form, Side), bool>,
}

pub(super) fn tidy(options: &mut Options) {
    for side in options {
        side.sort_unstable();
        side.dedup();
    }
}

impl Forms {
    pub(super) fn new() -> Self {
        let zero = Node { options: Default::default(), negative: ZERO, name: 0 };
        let places = HashMap::from_iter([(Options::default(), ZERO)]);
        Self { nodes: vec![zero], places, numbered: vec![ZERO], sums: HashMap::new() }
    }

    #[inline]
    pub(super) fn options(&self, form: Form, side: Side) -> &[Form] {
        &self.nodes[form as usize].options[side as usize]
    }

    #[inline]
    pub(super) fn negative_if(&self, is_negated: bool, form: Form) -> Form {
        if is_negated { self.nodes[form as usize].negative } else { form }
    }

    pub(super) fn name(&self, form: Form) -> i64 {
        self.nodes[form as usize].name
    }

    #[inline]
    pub(super) fn named(&self, name: i64) -> Result<Form> {
        let form =
            usize::try_from(name.unsigned_abs()).ok().and_then(|number| self.numbered.get(number));
        Ok(self.negative_if(name < 0, *form.ok_or(Rejection::UnknownForm(name))?))
    }

    pub(super) fn define(
        &mut self,
        number: u64,
        names: [&[i64]; 2],
        budget: &mut Budget,
    ) -> Result<()> {
        if number != self.numbered.len() as u64 {
            return Err(
                Rejection::FormOutOfOrder { found: number, next: self.numbered.len() }.into()
            );
        }
        budget.keep(48 + 2 * (names[0].len() + names[1].len()))?;
        if self.nodes.len() >= Form::MAX as usize - 2 {
            return Err(budget.spent());
        }
        let [left, right] =
            names.map(|names| names.iter().map(|&name| self.named(name)).collect::<Result<_>>());
        let own: Options = [left?, right?];
        let swapped = [&own[1], &own[0]]
            .map(|side| side.iter().map(|&it| self.negative_if(true, it)).collect());
        let (form, negative) =
            (self.place(own, number as i64), self.place(swapped, -(number as i64)));
        (self.nodes[form as usize].negative, self.nodes[negative as usize].negative) =
            (negative, form);
        self.numbered.push(form);
        Ok(())
    }

    fn place(&mut self, mut options: Options, name: i64) -> Form {
        tidy(&mut options);
        *self.places.entry(options).or_insert_with_key(|options| {
            self.nodes.push(Node {
                options: options.clone().map(Into::into),
                negative: ZERO,
                name,
            });
            self.nodes.len() as Form - 1
        })
    }

    /// The form that has been shown to equal a sum.
    #[inline]
    pub(super) fn sum(&self, a: Form, b: Form) -> Result<Form> {
        match [a.min(b), a.max(b)] {
            [ZERO, other] => Ok(other),
            pair => self
                .sums
                .get(&pair)
                .copied()
                .ok_or_else(|| Rejection::UnknownSum(self.name(a), self.name(b)).into()),
        }
    }

    /// Accepts a sum, and so its negative.
    pub(super) fn admit_sum(&mut self, forms: [Form; 3]) {
        for [a, b, sum] in [forms, forms.map(|form| self.negative_if(true, form))] {
            self.sums.insert([a.min(b), a.max(b)], sum);
        }
    }

    /// The form with all those within it, each after its options.
    pub(super) fn within(&self, form: Form) -> Vec<Form> {
        let (mut all, mut seen, mut next) = (vec![form], HashSet::<Form>::new(), 0);
        while let Some(&form) = all.get(next) {
            all.extend(
                self.nodes[form as usize].options.iter().flatten().filter(|&&it| seen.insert(it)),
            );
            next += 1;
        }
        all.sort_unstable();
        all
    }
}

/// One use of the order.
pub(super) struct Comparison<'c> {
    pub(super) forms: &'c Forms,
    pub(super) order: &'c mut Order,
    pub(super) budget: &'c mut Budget,
}

impl Comparison<'_> {
    /// Whether `better` is at least as good for `side` as `worse`.
    #[inline]
    pub(super) fn prefers(&mut self, side: Side, better: Form, worse: Form) -> Result<bool> {
        let [low, high] = if side == Side::Left { [worse, better] } else { [better, worse] };
        if low == high {
            return Ok(true);
        }
        match self.order.is_at_most.get(&[low, high]) {
            Some(&answer) => Ok(answer),
            None => self.work_out(low, high),
        }
    }

    fn work_out(&mut self, low: Form, high: Form) -> Result<bool> {
        self.budget.keep(4)?;
        let answer = deep(|| self.is_as_good(Side::Left, high, low))?;
        self.order.is_at_most.insert([low, high], answer);
        Ok(answer)
    }

    /// The definition of [`prefers`](Self::prefers).
    #[inline]
    fn is_as_good(&mut self, side: Side, better: Form, worse: Form) -> Result<bool> {
        let (gains, replies) = (self.forms.options(worse, side), self.forms.options(better, !side));
        Ok(!(gains.contains(&better)
            || replies.contains(&worse)
            || self.any_prefers(side, gains, better)?
            || self.any_prefers(!side, replies, worse)?))
    }

    #[inline]
    fn any_prefers(&mut self, side: Side, options: &[Form], mark: Form) -> Result<bool> {
        self.budget.compare(options.len() + 1)?;
        for &option in options {
            if self.prefers(side, option, mark)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the game with these options equals a form.
    pub(super) fn equals(&mut self, game: &Options, form: Form) -> Result<bool> {
        self.order.rivals.clear();
        for side in Side::BOTH {
            // These pairs are seldom met again, so they are not remembered.
            for &option in &game[side as usize] {
                if self.is_as_good(side, option, form)? {
                    return Ok(false);
                }
            }
            if self.any_beats(side, self.forms.options(form, side), game)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether one of `forms` is at least as good for `side` as the game with these options.
    fn any_beats(&mut self, side: Side, forms: &[Form], game: &Options) -> Result<bool> {
        self.budget.compare(forms.len() + 1)?;
        for &form in forms.iter().filter(|form| game[side as usize].binary_search(form).is_err()) {
            let beats = match self.order.rivals.get(&(form, side)) {
                Some(&beats) => beats,
                None => {
                    !self.any_prefers(side, &game[side as usize], form)?
                        && !deep(|| self.any_beats(!side, self.forms.options(form, !side), game))?
                }
            };
            if beats {
                self.order.rivals.insert((form, side), true);
                return Ok(true);
            }
            self.order.rivals.insert((form, side), false);
        }
        Ok(false)
    }

    /// Fails if a form has an option that is dominated or reversible.
    pub(super) fn refuse_flaws(&mut self, form: Form) -> Result<()> {
        let forms = self.forms;
        for side in Side::BOTH {
            let options = forms.options(form, side);
            for (i, &option) in options.iter().enumerate() {
                let flaw = if self.any_prefers(side, &options[..i], option)?
                    || self.any_prefers(side, &options[i + 1..], option)?
                {
                    "dominated"
                } else if self.any_prefers(!side, forms.options(option, !side), form)? {
                    "reversible"
                } else {
                    continue;
                };
                let (form, option) = (forms.name(form), forms.name(option));
                return Err(Rejection::NotCanonical { form, side, option, flaw }.into());
            }
        }
        Ok(())
    }
}
