//! Reads a record that is laid out just as the writer does it, several times as fast as ron.

/// What is left of a line.
pub(super) struct Rest<'t>(pub(super) &'t [u8]);

impl<'t> Rest<'t> {
    /// What follows a line break and its indentation, and the number of spaces in that.
    #[inline]
    pub(super) fn of_line(text: &'t [u8]) -> Option<(Self, usize)> {
        let mut rest = Self(text.strip_prefix(b"\n")?);
        while rest.take(b"        ").is_some() {}
        while rest.take(b"  ").is_some() {}
        let spaces = text.len() - 1 - rest.0.len();
        Some((rest, spaces))
    }

    #[inline]
    pub(super) fn signed(&mut self) -> Option<i64> {
        let is_negative = self.take(b"-").is_some();
        self.number()?.try_into().ok().map(|size: i64| if is_negative { -size } else { size })
    }

    #[inline]
    pub(super) fn take<const N: usize>(&mut self, expected: &[u8; N]) -> Option<()> {
        let (found, rest) = self.0.split_first_chunk()?;
        (found == expected).then(|| self.0 = rest)
    }

    #[inline]
    pub(super) fn number(&mut self) -> Option<u64> {
        let (mut number, length) = (0_u64, self.0.len());
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            number = number.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
            self.0 = rest;
        }
        (self.0.len() < length).then_some(number)
    }

    #[inline]
    pub(super) fn string(&mut self, text: &mut String) -> Option<()> {
        self.take(b"\"")?;
        text.clear();
        while let [byte @ (b' '..=b'!' | b'#'..=b'[' | b']'..=b'~'), rest @ ..] = self.0 {
            text.push(char::from(*byte));
            self.0 = rest;
        }
        self.take(b"\"")
    }
}
