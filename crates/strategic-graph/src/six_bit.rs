//! What graph6 and sparse6 share: six bits a character, from `?` to `~`, and the size field.

use strategic_core::Result;

use super::{check_order, invalid};

const ZERO: u8 = b'?';

/// The advice for text that is not what nauty would write.
pub(super) const COPY_AGAIN: &str = "copy the whole graph again, on a line of its own";

/// Whether the character stands for six bits.
pub(super) fn is_digit(c: char) -> bool {
    ('?'..='~').contains(&c)
}

/// The order that opens `text`, and the characters after it, which are all digits.
pub(super) fn split_order<'a>(text: &'a str, format: &str) -> Result<(usize, &'a [u8])> {
    if let Some(c) = text.chars().find(|&c| !is_digit(c)) {
        let cause = format!("{format} has only the characters from `?` to `~`, not {c:?}");
        return Err(invalid(cause, COPY_AGAIN));
    }
    let (width, rest) = match text.as_bytes() {
        [b'~', b'~', rest @ ..] => (6, rest),
        [b'~', rest @ ..] => (3, rest),
        rest => (1, rest),
    };
    let Some((size, body)) = rest.split_at_checked(width) else {
        let cause = format!("the {format} text ends before it gives the number of vertices");
        return Err(invalid(cause, COPY_AGAIN));
    };
    let order = size.iter().fold(0, |order, byte| order << 6 | u128::from(byte - ZERO));
    check_order(order).map(|()| (order as usize, body))
}

/// The size field, for an order below 258,048.
pub(super) fn order_field(order: usize) -> String {
    let at = |shift: usize| digit((order >> shift & 63) as u8);
    if order < 63 { at(0).into() } else { ['~', at(12), at(6), at(0)].into_iter().collect() }
}

/// The character for a value below 64.
pub(super) fn digit(value: u8) -> char {
    char::from(ZERO + value)
}

/// The bit at `index`, counting from the high end of the first character.
pub(super) fn bit(digits: &[u8], index: usize) -> bool {
    (digits[index / 6] - ZERO) >> (5 - index % 6) & 1 == 1
}
