//! Games as plain trees, which are compared and added by the definitions alone.

use std::rc::Rc;

use proptest::prelude::*;
use strategic_core::partizan::Side;
use strategic_values::Value;

#[derive(Clone, Debug, Default)]
pub struct Tree(pub Rc<[Vec<Tree>; 2]>);

impl Tree {
    pub fn is_at_most(&self, other: &Self) -> bool {
        !self.0[0].iter().any(|left| other.is_at_most(left))
            && !other.0[1].iter().any(|right| right.is_at_most(self))
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.is_at_most(other) && other.is_at_most(self)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let side = |i: usize| {
            self.0[i]
                .iter()
                .map(|it| it.plus(other))
                .chain(other.0[i].iter().map(|it| self.plus(it)))
                .collect()
        };
        Self(Rc::new([side(0), side(1)]))
    }

    /// Whether no option anywhere in it is dominated or reversible.
    pub fn is_canonical(&self) -> bool {
        (0..2).all(|side| {
            let prefers = |better: &Self, worse: &Self| {
                if side == 0 { worse.is_at_most(better) } else { better.is_at_most(worse) }
            };
            self.0[side].iter().all(|option| {
                self.0[side].iter().filter(|other| prefers(other, option)).count() == 1
                    && !option.0[1 - side].iter().any(|reply| prefers(self, reply))
                    && option.is_canonical()
            })
        })
    }

    pub fn of(value: &Value) -> Self {
        Self(Rc::new(
            Side::BOTH.map(|side| value.options(side).map(|option| Self::of(&option)).collect()),
        ))
    }

    pub fn value(&self) -> Value {
        let [left, right] =
            self.0.each_ref().map(|side| Vec::from_iter(side.iter().map(Self::value)));
        Value::new(&left, &right)
    }
}

/// Trees of at most this depth, with so many options on each side.
pub fn trees(depth: u32, options: std::ops::Range<usize>) -> BoxedStrategy<Tree> {
    if depth == 0 {
        return Just(Tree::default()).boxed();
    }
    let option = prop_oneof![1 => Just(Tree::default()), 4 => trees(depth - 1, options.clone())];
    prop::array::uniform2(prop::collection::vec(option, options))
        .prop_map(|sides| Tree(Rc::new(sides)))
        .boxed()
}
