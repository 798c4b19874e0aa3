//! Graphviz's DOT language. A vertex's label is its name, and all attributes are ignored.

use std::collections::HashMap;

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::source::Source;
use super::vertices::{Set, Vertices};
use super::{DIRECTED, Format, Reading, reading};
use crate::Graph;

const MAX_DEPTH: usize = 64;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

struct Parser<'a> {
    source: &'a Source<'a>,
    /// It starts with a token, or is empty.
    rest: &'a str,
    vertices: Vertices<'a>,
    /// `--`, or `->` in a digraph.
    link: &'static str,
    /// The vertices of each subgraph that has a name, since a later one of that name adds to it.
    subgraphs: HashMap<String, Set>,
}

pub(super) fn read(source: &Source) -> Result<(Graph, Reading)> {
    let (vertices, subgraphs) = (Vertices::new(source), HashMap::new());
    let mut parser = Parser { source, rest: source.text, vertices, link: "--", subgraphs };
    parser.advance(0)?;
    parser.eat("strict")?;
    if parser.eat("digraph")? {
        parser.link = "->";
    } else {
        parser.expect("graph")?;
    }
    parser.name()?;
    parser.block(0)?;
    if !parser.rest.is_empty() {
        return Err(source.second_graph(parser.rest));
    }
    let remark = (parser.link == "->").then_some(DIRECTED);
    Ok(reading(parser.vertices.graph()?, Format::Dot, remark))
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

impl Parser<'_> {
    /// `"{" statement* "}"`. It returns the vertices that are named inside.
    fn block(&mut self, depth: usize) -> Result<Set> {
        if depth == MAX_DEPTH {
            let cause = format!("subgraphs are nested over {MAX_DEPTH} deep, which is the limit");
            return Err(self.source.refuse(self.rest, &cause, "use fewer braces"));
        }
        self.expect("{")?;
        let mut inside = Set::EMPTY;
        while !self.eat("}")? {
            inside = inside | self.statement(depth)?;
            self.eat(";")?;
        }
        Ok(inside)
    }

    fn statement(&mut self, depth: usize) -> Result<Set> {
        let start = self.rest;
        if self.eat("graph")? || self.eat("node")? || self.eat("edge")? {
            return self.attributes().map(|()| Set::EMPTY);
        }
        if self.name()?.is_some() && self.eat("=")? {
            return self.required_name().map(|_| Set::EMPTY);
        }
        self.rest = start;
        let mut from = self.operand(depth)?;
        let mut all = from;
        while self.eat(self.link)? {
            let to = self.operand(depth)?;
            for u in from.iter() {
                self.source.step()?;
                to.iter().for_each(|v| _ = self.vertices.arcs.insert(u, v));
            }
            (from, all) = (to, all | to);
        }
        self.attributes().map(|()| all)
    }

    /// A subgraph, or vertices with commas between them. Each may have a port after a colon.
    fn operand(&mut self, depth: usize) -> Result<Set> {
        if self.eat("subgraph")? || self.rest.starts_with('{') {
            let (name, inside) = (self.name()?, self.block(depth + 1)?);
            let Some(name) = name else { return Ok(inside) };
            let whole = self.subgraphs.entry(name).or_insert(Set::EMPTY);
            *whole = *whole | inside;
            return Ok(*whole);
        }
        let mut vertices = Set::EMPTY;
        loop {
            let (place, name) = (self.rest, self.required_name()?);
            vertices = vertices.with(self.vertices.add(&name, place)?);
            while self.eat(":")? {
                self.required_name()?;
            }
            if !self.eat(",")? {
                return Ok(vertices);
            }
        }
    }

    fn attributes(&mut self) -> Result<()> {
        while self.eat("[")? {
            while !self.eat("]")? {
                if !(self.eat("=")? || self.eat(",")? || self.eat(";")?) {
                    self.required_name()?;
                }
            }
        }
        Ok(())
    }

    fn required_name(&mut self) -> Result<String> {
        self.name()?.ok_or_else(|| self.expected("a name"))
    }

    /// A word, a number, quoted strings joined by `+`, or HTML in angle brackets.
    fn name(&mut self) -> Result<Option<String>> {
        let rest = self.rest;
        if rest.starts_with('"') {
            let mut name = self.quoted()?;
            while self.eat("+")? {
                name += &self.quoted()?;
            }
            return Ok(Some(name));
        }
        if rest.starts_with('<') {
            let mut open = 0;
            let end = rest.find(|c| {
                open += i32::from(c == '<') - i32::from(c == '>');
                open == 0
            });
            let end = end.ok_or_else(|| self.source.cut_short())?;
            return self.advance(end + 1).map(|()| Some(rest[1..end].to_owned()));
        }
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let after = unsigned.trim_start_matches(|c| is_in_word(c) || c == '.');
        let word = &rest[..rest.len() - after.len()];
        let is_number = word.parse::<f64>().is_ok() && !word.contains(char::is_alphabetic);
        let is_word =
            word.chars().all(is_in_word) && word.starts_with(|c: char| !c.is_ascii_digit());
        if !(is_number || is_word) || KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        self.advance(word.len()).map(|()| Some(word.to_owned()))
    }

    fn quoted(&mut self) -> Result<String> {
        let inside = self.rest.strip_prefix('"').ok_or_else(|| self.expected("a string"))?;
        let (mut text, mut chars) = (String::new(), inside.chars());
        loop {
            match chars.next().ok_or_else(|| self.source.cut_short())? {
                '"' => return self.advance(self.rest.len() - chars.as_str().len()).map(|()| text),
                '\\' => match chars.next() {
                    Some('"') => text.push('"'),
                    None | Some('\n') => {}
                    Some(other) => text.extend(['\\', other]),
                },
                other => text.push(other),
            }
        }
    }

    /// Takes this sign, or this keyword in any case, if it is next.
    fn eat(&mut self, token: &str) -> Result<bool> {
        let is_next = self.rest.split_at_checked(token.len()).is_some_and(|(next, after)| {
            next.eq_ignore_ascii_case(token)
                && !(token.ends_with(is_in_word) && after.starts_with(is_in_word))
        });
        if is_next { self.advance(token.len()).map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token)? { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let Some(found) = self.rest.split_whitespace().next() else {
            return self.source.cut_short();
        };
        let cause = format!("expected {what}, found `{}`", clipped(found));
        let help = format!("write an edge like `a {} b`, and put other names in quotes", self.link);
        self.source.refuse(found, &cause, &help)
    }

    /// Passes over so many bytes, and then over spaces and comments.
    fn advance(&mut self, length: usize) -> Result<()> {
        self.rest = &self.rest[length..];
        loop {
            self.source.step()?;
            self.rest = self.rest.trim_start();
            self.rest = match self.rest.as_bytes() {
                [b'/', b'*', ..] => {
                    self.rest[2..].split_once("*/").ok_or_else(|| self.source.cut_short())?.1
                }
                [b'#', ..] | [b'/', b'/', ..] => self.rest.trim_start_matches(|c| c != '\n'),
                _ => return Ok(()),
            };
        }
    }
}
