//! Parses formulas by recursive descent. The operators bind in this order, tightest first:
//!
//! 1. `~`, announcements, `knows`, `comknow` and `distknow`;
//! 2. `&` and `|`, from the left;
//! 3. `->` and `iff`, from the left;
//! 4. `K`, `Kw` and the quantifiers, which reach as far right as they can.

use strategic_core::Result;
use strategic_core::stack::deep;

use super::formula::{Agent, Connective, Formula, Id, Mood, Secret, Sharing};
use super::parser::Parser;
use super::tokens::{Kind, Tokens};
use super::{MAX_DEPTH, MAX_SECRETS};

type Operators = [(&'static [&'static str], Connective); 2];

const LOOSE: Operators = [(&["->", "→"], Connective::Implies), (&["iff"], Connective::Iff)];
const TIGHT: Operators = [(&["&", "∧"], Connective::And), (&["|", "∨"], Connective::Or)];
const LISTS: [(&str, Connective); 4] = [
    ("AND", Connective::And),
    ("OR", Connective::Or),
    ("XOR", Connective::Xor),
    ("ONEOF", Connective::OneOf),
];
const SHARED: [&str; 2] = ["comknow", "distknow"];
const CLOSE: &str = "close each bracket, and join formulas by `&`, `|`, `->` or `iff`";

/// The tokens after a list of words, if one starts here.
fn after_words(mut tokens: Tokens<'_>) -> Option<Tokens<'_>> {
    while tokens.take().kind == Kind::Word {
        if !tokens.accept(&[","]) {
            return Some(tokens);
        }
    }
    None
}

/// Whether `(a,b) comknow` or the like starts here.
fn is_bracketed_group(mut tokens: Tokens<'_>) -> bool {
    let end = tokens.accept(&["("]).then(|| after_words(tokens)).flatten();
    end.is_some_and(|mut end| end.accept(&[")"]) && end.peek().is(&SHARED))
}

impl Parser<'_> {
    pub(super) fn formula(&mut self) -> Result<Id> {
        self.chain(LOOSE, |parser| parser.chain(TIGHT, Self::unary))
    }

    fn chain(&mut self, operators: Operators, operand: fn(&mut Self) -> Result<Id>) -> Result<Id> {
        let (mut operands, mut last) = (vec![operand(self)?], None);
        loop {
            let next = operators.iter().find(|(signs, _)| self.tokens.accept(signs)).map(|o| o.1);
            if let Some(connective) = last.filter(|_| last != next) {
                operands = vec![self.add(Formula::Join(connective, operands))];
            }
            if next.is_none() {
                return Ok(operands[0]);
            }
            operands.push(operand(self)?);
            last = next;
        }
    }

    fn unary(&mut self) -> Result<Id> {
        if self.depth >= MAX_DEPTH {
            let cause = format!("the formula is nested over {MAX_DEPTH} deep, which is the limit");
            return Err(self.tokens.error(self.tokens.peek().offset, cause, "use a simpler one"));
        }
        self.depth += 1;
        let formula = deep(|| self.prefixed());
        self.depth -= 1;
        formula
    }

    fn prefixed(&mut self) -> Result<Id> {
        let (token, second) = (self.tokens.peek(), self.tokens.rest().peek());
        // A word before `knows` is an agent, even if it is spelled like a keyword.
        let is_constant = token.is(&["Top", "Bot"]) && !self.is_agent(token);
        let is_subject =
            second.is(&["knows"]) || second.is(&SHARED) || second.is(&[","]) && !is_constant;
        let formula = if token.kind == Kind::Word && is_subject || is_bracketed_group(self.tokens) {
            return self.knowing();
        } else if token.kind == Kind::Number {
            Formula::Atom(self.atom()?)
        } else if self.tokens.accept(&["Top", "Bot"]) {
            Formula::Constant(token.is(&["Top"]))
        } else if self.tokens.accept(&["~", "¬", "not"]) {
            Formula::Not(self.unary()?)
        } else if self.tokens.accept(&["("]) {
            return self.formula().and_then(|inner| self.tokens.expect(")", CLOSE).map(|()| inner));
        } else if token.is(&["[", "<"]) {
            return self.announcement();
        } else if self.tokens.accept(&["K", "Kw"]) {
            let mood = if token.is(&["K"]) { Mood::That } else { Mood::Whether };
            Formula::Knows(Sharing::Distributed, vec![self.agent()?], mood, self.formula()?)
        } else if self.tokens.accept(&["Forall"]) {
            Formula::Forall(self.list(Self::atom)?, self.formula()?)
        } else if self.tokens.accept(&["Exists"]) {
            let (atoms, inner) = (self.list(Self::atom)?, self.formula()?);
            let fails = self.add(Formula::Not(inner));
            Formula::Not(self.add(Formula::Forall(atoms, fails)))
        } else if let Some(&(_, connective)) = LISTS.iter().find(|(name, _)| token.is(&[name])) {
            self.tokens.take();
            Formula::Join(connective, self.formulas()?)
        } else if self.is_agent(token) {
            return self.knowing();
        } else {
            let help = "write one like `1 & ~2`, `alice knows that 1` or `[! 1] 2`";
            return Err(self.tokens.expected("a formula", help));
        };
        Ok(self.add(formula))
    }

    fn formulas(&mut self) -> Result<Vec<Id>> {
        self.tokens.expect("(", "write a list like `AND (1, 2, 3)`")?;
        let formulas = self.list(Self::formula)?;
        self.tokens.expect(")", CLOSE).map(|()| formulas)
    }

    fn knowing(&mut self) -> Result<Id> {
        const HELP: &str =
            "write `a knows that f`, `(a,b) comknow that f` or `(a,b) distknow whether f`";
        let is_bracketed = self.tokens.accept(&["("]);
        let group = self.list(Self::agent)?;
        if is_bracketed {
            self.tokens.expect(")", HELP)?;
        }
        let verb = self.tokens.peek();
        let is_single = group.len() == 1 && self.tokens.accept(&["knows"]);
        if !is_single && !self.tokens.accept(&SHARED) {
            let verbs = if group.len() == 1 { "`knows`" } else { "`comknow` or `distknow`" };
            return Err(self.tokens.expected(verbs, HELP));
        }
        let sharing = if verb.is(&["comknow"]) { Sharing::Common } else { Sharing::Distributed };
        self.tokens.cut_after(&["that", "whether"]);
        let mood = if self.tokens.peek().is(&["that"]) { Mood::That } else { Mood::Whether };
        if !self.tokens.accept(&["that", "whether"]) {
            return Err(self.tokens.expected("`that` or `whether`", HELP));
        }
        let has_list = self.tokens.peek().is(&["("]) && !is_bracketed_group(self.tokens);
        let objects = match is_single && mood == Mood::Whether && has_list {
            true => self.formulas()?,
            false => vec![self.unary()?],
        };
        let knows = |object| self.add(Formula::Knows(sharing, group.clone(), mood, object));
        let each = objects.into_iter().map(knows).collect();
        Ok(self.add(Formula::Join(Connective::And, each)))
    }

    fn announcement(&mut self) -> Result<Id> {
        const HELP: &str =
            "write `[! f] g`, `[?! f] g` or `[a,b ! f] g`, or the same with `<` and `>`";
        self.agents.as_ref().ok_or_else(|| self.modal_law())?;
        let opening = self.tokens.take();
        let is_private = self.tokens.peek().kind == Kind::Word;
        let group: Option<Vec<Agent>> = is_private.then(|| self.list(Self::agent)).transpose()?;
        let mood = if self.tokens.accept(&["?"]) { Mood::Whether } else { Mood::That };
        self.tokens.expect("!", HELP)?;
        let outer = std::mem::take(&mut self.last_atom);
        let news = self.formula()?;
        let anchor = self.last_atom;
        self.last_atom = anchor.max(outer);
        let is_box = opening.is(&["["]);
        self.tokens.expect(if is_box { "]" } else { ">" }, HELP)?;

        let depth = self.secrets;
        let secret = (is_private || mood == Mood::Whether).then_some(Secret { anchor, depth });
        self.secrets += usize::from(secret.is_some());
        self.file.secrets.extend(secret);
        if self.file.secrets.len() > MAX_SECRETS {
            let cause = format!(
                "over {MAX_SECRETS} announcements have `?!` or a group, which is the limit"
            );
            return Err(self.tokens.error(opening.offset, cause, "use fewer"));
        }
        let then = self.unary()?;
        self.secrets = depth;

        // `<!f> g` is `~[!f] ~g`.
        let then = if is_box { then } else { self.add(Formula::Not(then)) };
        let announced = self.add(Formula::Announce { group, secret, mood, news, then });
        Ok(if is_box { announced } else { self.add(Formula::Not(announced)) })
    }
}
