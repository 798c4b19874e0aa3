//! Writes a value with braces and single bars. Only a number plus ups plus a nimber has a short name.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::Value;
use crate::value::Node;

/// The most characters of a value that are written, unless a precision allows more.
pub const MAX_TEXT: usize = 1_000_000;

enum Piece {
    Mark(char),
    Form(usize),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mut text) = (f.precision().unwrap_or(MAX_TEXT), String::new());
        let mut waiting = vec![Piece::Form(self.nodes().len() - 1)];
        while let Some(piece) = waiting.pop().filter(|_| text.len() <= most) {
            match piece {
                Piece::Mark(mark) => text.push(mark),
                Piece::Form(place) => match &self.nodes()[place] {
                    Node::Nus(nus) => write!(text, "{nus}")?,
                    Node::Options([left, right]) => {
                        for (options, end) in [(right, '}'), (left, '|')] {
                            waiting.push(Piece::Mark(end));
                            let options =
                                options.iter().rev().map(|&option| Piece::Form(option as usize));
                            waiting
                                .extend(Itertools::intersperse_with(options, || Piece::Mark(',')));
                        }
                        text.push('{');
                    }
                },
            }
        }
        if text.len() > most {
            text.truncate(most);
            text.push('…');
        }
        write!(f, "{text:0$}", f.width().unwrap_or(0))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.1000}")
    }
}
