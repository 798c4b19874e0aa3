//! What is known of one part's nimber, in 32 bits.

/// Either the nimber, or a set of refuted values below [`Known::MASKED`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Known(pub(super) u32);

impl Known {
    pub(super) const NOTHING: Self = Self(0);
    /// The values that can be remembered as refuted are those below this.
    pub(super) const MASKED: u64 = 31;
    const EXACT: u32 = 1 << Self::MASKED;

    /// `None` if the nimber is too large to hold, which only a heap's can be.
    #[inline]
    pub(super) fn exactly(nimber: u64) -> Option<Self> {
        (nimber < Self::EXACT.into()).then_some(Self(Self::EXACT | nimber as u32))
    }

    /// That the nimber is not `value`, if that can be remembered.
    #[inline]
    pub(super) fn not(value: u64) -> Self {
        Self(if value < Self::MASKED { 1 << value } else { 0 })
    }

    #[inline]
    pub(super) fn nimber(self) -> Option<u64> {
        (self.0 >= Self::EXACT).then(|| (self.0 - Self::EXACT).into())
    }

    /// How many values are refuted, if the nimber is not known.
    #[inline]
    pub(super) fn refuted(self) -> u32 {
        self.0.count_ones()
    }

    /// The nimber if that is known, and otherwise nothing of use.
    #[inline]
    pub(super) fn payload(self) -> u64 {
        (self.0 & !Self::EXACT).into()
    }

    /// Whether the nimber is `value`, if that is known.
    #[inline]
    pub(super) fn is(self, value: u64) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber == value),
            None => (self.0 & Self::not(value).0 != 0).then_some(false),
        }
    }

    /// Both together.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self(if (self.0 | other.0) >= Self::EXACT { self.0.max(other.0) } else { self.0 | other.0 })
    }
}

impl crate::classes::Knowledge for Known {
    #[inline]
    fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self::and(self, other)
    }
}
