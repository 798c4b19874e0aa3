//! Sums, sequences and brackets, by recursive descent.
//!
//! Only a bracket recurses, and [`MAX_DEPTH`] bounds the brackets, so it bounds the stack here and
//! in whatever walks or drops the tree.

use strategic_core::cursor::{Cursor, like};
use strategic_core::hidden::MAX_ROUNDS;
use strategic_core::{Error, ErrorKind, Player, Result};
use strategic_scripts::Format;

use crate::atoms::{READERS, Readers, read_atom};
use crate::catalog::{AFTER, Entry, MISERE, NEG, RIGHT, UNSEEN, WITHIN};
use crate::expr::{Expr, Leaf, Stream};
use crate::limits::{Files, MAX_ATOMS, MAX_DEPTH, MAX_ENCLOSED, Options, Usage};

/// The games that `text` names: one, or one for each graph of a file of many graphs.
#[inline] // So that only a program that uses parsed games compiles it.
pub fn parse(text: &str, files: Files) -> Result<Vec<Expr>> {
    parse_each(text, Options { files, ..Options::default() })?.collect()
}

/// The same games, with each graph of a file read only when its game is asked for.
#[inline]
pub fn parse_each(text: &str, options: Options) -> Result<Stream<Expr>> {
    parse_by(READERS, text, options)
}

fn parse_by(readers: Readers, text: &str, options: Options) -> Result<Stream<Expr>> {
    let (cursor, usage) = (Cursor::new(text), Usage { options, ..Usage::default() });
    Parser { cursor, readers, usage, enclosed: 0, depth: 0, atoms: 0, many: None }.games()
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    readers: Readers,
    usage: Usage,
    /// What the closed brackets hold; see [`MAX_ENCLOSED`].
    enclosed: usize,
    /// The brackets that are open.
    depth: usize,
    /// The atoms so far.
    atoms: usize,
    /// The number of the atom that stands for many games, and those after the first.
    many: Option<(usize, Stream<Leaf>)>,
}

impl Parser<'_> {
    /// The whole text.
    fn games(mut self) -> Result<Stream<Expr>> {
        let game = self.sum()?;
        if !self.cursor.rest().is_empty() {
            return Err(self.stray("`+`, `*` or the end of the game"));
        }
        let Some((number, others)) = self.many else { return Ok(Box::new([Ok(game)].into_iter())) };
        let first = [Ok(game.clone())].into_iter();
        let substitute = move |substitute: Leaf| {
            let (mut game, mut numbers) = (game.clone(), 0..);
            game.for_each_atom(&mut |atom| {
                if numbers.next() == Some(number) {
                    *atom = substitute.clone();
                }
            });
            game
        };
        Ok(Box::new(first.chain(others.map(move |leaf| leaf.map(&substitute)))))
    }

    fn sum(&mut self) -> Result<Expr> {
        let check = |game: &Expr| game.check_value("an operand of a sum");
        self.chain(Self::sequence, |cursor| cursor.eat("+"), check, Expr::Sum)
    }

    fn sequence(&mut self) -> Result<Expr> {
        let operator = |cursor: &mut Cursor<'_>| cursor.eat("*") || cursor.eat_name("then");
        self.chain(Self::operand, operator, check_factor, Expr::Sequence)
    }

    /// `operand (operator operand)*`, as one flat compound.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<Expr>,
        operator: fn(&mut Cursor<'_>) -> bool,
        check: fn(&Expr) -> Result<()>,
        compound: fn(Vec<Expr>) -> Expr,
    ) -> Result<Expr> {
        let mut operands = Vec::new();
        loop {
            let start = self.cursor.offset();
            let game = operand(self)?;
            let is_last = !operator(&mut self.cursor);
            if is_last && operands.is_empty() {
                return Ok(game);
            }
            check(&game).map_err(|error| self.cursor.locate(start, error))?;
            operands.push(game);
            if is_last {
                return Ok(compound(operands));
            }
        }
    }

    fn operand(&mut self) -> Result<Expr> {
        let start = self.cursor.offset();
        if self.cursor.rest().starts_with('(') {
            self.bracketed(Self::sum)
        } else if self.function(&NEG)? {
            let game = self.bracketed(Self::sum)?;
            game.check_value("negated").map_err(|error| self.cursor.locate(start, error))?;
            Ok(Expr::Neg(Box::new(game)))
        } else if self.function(&RIGHT)? {
            self.bracketed(Self::sum)?.right().map_err(|error| self.cursor.locate(start, error))
        } else if self.function(&MISERE)? {
            self.bracketed(Self::sum).map(Expr::misere)
        } else if self.function(&AFTER)? {
            self.bracketed(Self::after)
        } else if self.function(&WITHIN)? {
            self.bracketed(Self::within)
        } else if self.function(&UNSEEN)? {
            self.bracketed(Self::unseen)
        } else if self.atoms == MAX_ATOMS {
            let cause = format!("the game is made of over {MAX_ATOMS} games, which is the limit");
            Err(self.cursor.too_large(self.cursor.offset(), cause).with_help("use a smaller game"))
        } else {
            let (atom, others, file) = read_atom(&mut self.cursor, &self.readers, &mut self.usage)?;
            if others.is_some_and(|others| self.many.replace((self.atoms, others)).is_some()) {
                let error = self.cursor.error(file, "this is a second file of many graphs");
                return Err(
                    error.with_help("one game may name only one such file: split the other")
                );
            }
            self.atoms += 1;
            Ok(Expr::Atom(atom.into()))
        }
    }

    /// Takes the combinator's name if it is next. A bracket must follow it.
    fn function(&mut self, entry: &Entry) -> Result<bool> {
        let found = entry.names().any(|name| self.cursor.eat_name(name));
        if found && !self.cursor.rest().starts_with('(') {
            let what = format!("`(` after `{}`", entry.name);
            return Err(self.cursor.expected(&what).with_help(like(entry.example)));
        }
        Ok(found)
    }

    /// `"(" inside ")"`, with the cursor at the bracket.
    fn bracketed(&mut self, inside: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let open = self.cursor.offset();
        if self.depth == MAX_DEPTH {
            let cause =
                format!("brackets are nested more than {MAX_DEPTH} deep, which is the limit");
            return Err(self.cursor.too_large(open, cause).with_help("write the game with fewer"));
        }
        self.cursor.eat("(");
        let before = self.cursor.size();
        self.depth += 1;
        let game = inside(self)?;
        self.depth -= 1;
        self.enclosed += self.cursor.size() - before;
        if self.enclosed > MAX_ENCLOSED {
            let cause = format!(
                "the brackets hold over {MAX_ENCLOSED} numbers, moves, labels and vertices between \
                 them, which is the limit"
            );
            return Err(self.cursor.too_large(open, cause).with_help("write the game with fewer"));
        }
        if self.cursor.eat(")") {
            Ok(game)
        } else if self.cursor.rest().is_empty() {
            Err(self.cursor.error(open, "this bracket is never closed").with_help("add a `)`"))
        } else {
            Err(self.stray("`+`, `*` or `)`"))
        }
    }

    /// `sum (";" MOVE)*`
    fn after(&mut self) -> Result<Expr> {
        let game = self.sum()?;
        let mut moves = Vec::new();
        while self.cursor.eat(";") {
            let place = self.cursor.place();
            moves.push((self.cursor.move_label()?, place));
        }
        if self.cursor.rest().starts_with(|c| c != ')') {
            return Err(self.cursor.expected("`;` or `)`").with_help(like(AFTER.example)));
        }
        Ok(if moves.is_empty() { game } else { Expr::After(Box::new(game), moves) })
    }

    /// `sum ";" NUMBER`
    fn within(&mut self) -> Result<Expr> {
        let (start, game) = (self.cursor.offset(), self.sum()?);
        if !game.is_puzzle() {
            let error = self.cursor.error(start, "only a puzzle of hidden information has rounds");
            return Err(error.with_help(like(WITHIN.example)));
        } else if !self.cursor.eat(";") {
            return Err(self
                .cursor
                .expected("`;` and a number of rounds")
                .with_help(like(WITHIN.example)));
        }
        let start = self.cursor.offset();
        match u32::try_from(self.cursor.number("the number of rounds", WITHIN.example)?) {
            Ok(rounds @ ..=MAX_ROUNDS) => Ok(Expr::Within(Box::new(game), rounds)),
            _ => {
                let cause = format!("there are over {MAX_ROUNDS} rounds, which is the limit");
                Err(self.cursor.too_large(start, cause).with_help("allow fewer"))
            }
        }
    }

    /// `TREE [";" PLAYER]`
    fn unseen(&mut self) -> Result<Expr> {
        const EXAMPLE: &str = "unseen(@game.efg; second)";
        let start = self.cursor.offset();
        self.usage.is_unseen = true;
        let tree = read_atom(&mut self.cursor, &self.readers, &mut self.usage)?.0.file;
        (self.usage.is_unseen, self.atoms) = (false, self.atoms + 1);
        let refusal =
            || self.cursor.error(start, "`unseen` takes a Gambit tree").with_help(like(EXAMPLE));
        let tree = tree.filter(|file| file.format() == Format::Efg).ok_or_else(refusal)?;
        let (mut player, start) = (self.usage.options.player, self.cursor.offset());
        if self.cursor.eat(";") {
            let named = self.cursor.choose([("first", Player::First), ("second", Player::Second)]);
            let named = named.ok_or_else(|| {
                self.cursor.expected("`first` or `second`").with_help(like(EXAMPLE))
            })?;
            if player.replace(named).is_some_and(|given| given != named) {
                return Err(self
                    .cursor
                    .error(start, "two different players are named")
                    .with_help("leave out one"));
            }
        }
        (self.readers.unseen)(*tree, player.unwrap_or(Player::First))
            .map(|leaf| Expr::Atom(leaf.into()))
    }

    /// The error for what follows a whole game, in place of `what`.
    fn stray(&self, what: &str) -> Error {
        self.cursor.expected(what).with_help(match self.cursor.rest().chars().next() {
            Some(')') => "no bracket is open: remove it",
            Some('-') if self.cursor.rest().contains(':') => {
                "to subtract a game, write `G + neg(H)`"
            }
            Some(';') => "moves go only in `after(G; MOVE; MOVE)`",
            _ => "remove it, or join games with `+` or `then` (in a shell, `*` needs quotes)",
        })
    }
}

/// Fails unless the game can be an operand of a sequence.
fn check_factor(game: &Expr) -> Result<()> {
    let (kind, help) = match game.without_nimbers() {
        Some(kind) => (kind, "`*` joins only impartial games in normal play: leave this one out"),
        None if game.is_misere() => {
            ("a misère game", "flip the end of the whole game: `misere(G * H)`")
        }
        None => return Ok(()),
    };
    Err(Error::new(ErrorKind::Input, format!("{kind} cannot be an operand of a sequence"))
        .with_help(help))
}
