//! The sections of a file, and the names that they declare. `grammar` reads the formulas.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use super::MAX_ATOMS;
use super::formula::{Agent, Atom, File, Formula, Id, Query, Question};
use super::tokens::{Kind, Token, Tokens};

const LAYOUT: &str = "a file has VARS, LAW and OBS, in that order, and then its queries";
const QUERIES: [&str; 3] = ["VALID", "WHERE", "TRUE"];

pub(super) struct Parser<'t> {
    pub(super) tokens: Tokens<'t>,
    pub(super) file: File,
    /// `None` while the law is read.
    pub(super) agents: Option<HashMap<&'t str, Agent>>,
    /// How deep the present formula is nested.
    pub(super) depth: usize,
    /// How many announcements of "whether", or to a group, are in force in it.
    pub(super) secrets: usize,
    /// The greatest atom since the news of the innermost announcement began.
    pub(super) last_atom: Atom,
}

pub(super) fn parse(text: &str) -> Result<File> {
    let (tokens, file) = (Tokens::new(text), File::default());
    let mut parser = Parser { tokens, file, agents: None, depth: 0, secrets: 0, last_atom: 0 };
    parser.variables()?;
    parser.section("LAW")?;
    parser.file.law = parser.formula()?;
    parser.section("OBS")?;
    parser.observations()?;
    while parser.tokens.peek().kind != Kind::End {
        parser.query()?;
    }
    Ok(parser.file)
}

impl<'t> Parser<'t> {
    fn section(&mut self, name: &str) -> Result<()> {
        self.tokens.expect(name, LAYOUT)
    }

    fn variables(&mut self) -> Result<()> {
        self.section("VARS")?;
        let offset = self.tokens.peek().offset;
        self.file.atoms = self.list(Self::number)?.into_iter().sorted().dedup().collect();
        if self.file.atoms.len() > MAX_ATOMS {
            let cause = format!("there are over {MAX_ATOMS} atoms, which is the limit");
            return Err(self.tokens.error(offset, cause, "use a smaller model"));
        }
        Ok(())
    }

    fn observations(&mut self) -> Result<()> {
        const HELP: &str = "write each agent and the atoms that it sees, like `alice: 1,2`";
        let mut agents = HashMap::new();
        while agents.is_empty() || self.tokens.peek().kind == Kind::Word && !self.is_at_query() {
            if self.tokens.peek().kind != Kind::Word || self.is_at_query() {
                return Err(self.tokens.expected("an agent", HELP));
            }
            let name = self.tokens.take();
            self.tokens.expect(":", HELP)?;
            if agents.insert(name.text, agents.len()).is_some() {
                let cause = format!("the agent `{}` is listed twice", clipped(name.text));
                return Err(self.tokens.error(name.offset, cause, "put all its atoms in one list"));
            }
            let observed = self.atoms_if_any()?;
            self.file.observed.push(observed);
        }
        self.agents = Some(agents);
        Ok(())
    }

    fn is_at_query(&self) -> bool {
        self.tokens.peek().is(&QUERIES) && !self.tokens.rest().peek().is(&[":"])
    }

    fn query(&mut self) -> Result<()> {
        const HELP: &str = "a query is `VALID? f`, `WHERE? f` or `TRUE? {1,2} f`";
        let (start, word) = (self.tokens, self.tokens.peek());
        if !self.tokens.accept(&QUERIES) {
            return Err(self.tokens.expected(
                "a query",
                &format!("{HELP}; formulas are joined by `&`, `|`, `->` or `iff`"),
            ));
        }
        self.tokens.expect("?", HELP)?;
        let question = if word.is(&["TRUE"]) {
            let offset = self.tokens.peek().offset;
            self.tokens.expect("{", HELP)?;
            let atoms = self.atoms_if_any()?;
            self.tokens.expect("}", HELP)?;
            Question::True(atoms, offset)
        } else if word.is(&["VALID"]) {
            Question::Valid
        } else {
            Question::Where
        };
        let formula = self.formula()?;
        let text = start.spelling(&self.tokens);
        self.file.queries.push(Query { text, offset: word.offset, question, formula });
        Ok(())
    }

    pub(super) fn add(&mut self, formula: Formula) -> Id {
        self.file.formulas.push(formula);
        self.file.formulas.len() - 1
    }

    /// One item or more, with commas between.
    pub(super) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.tokens.accept(&[","]) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn number(&mut self) -> Result<u32> {
        let help = || format!("an atom is a whole number from 0 to {}", u32::MAX);
        let number = self.tokens.peek().text.parse();
        let number = number.map_err(|_| self.tokens.expected("an atom", &help()))?;
        self.tokens.take();
        Ok(number)
    }

    pub(super) fn atom(&mut self) -> Result<Atom> {
        let (offset, name) = (self.tokens.peek().offset, self.number()?);
        let atom = self.file.atoms.binary_search(&name);
        atom.inspect(|&atom| self.last_atom = self.last_atom.max(atom)).map_err(|_| {
            self.tokens.error(offset, format!("the atom {name} is not declared"), "add it to VARS")
        })
    }

    fn atoms_if_any(&mut self) -> Result<Vec<Atom>> {
        if self.tokens.peek().kind != Kind::Number {
            return Ok(Vec::new());
        }
        let atoms = self.list(Self::atom)?;
        match self.tokens.peek().kind {
            Kind::Number => Err(self.tokens.expected("`,`", "put a comma between each two atoms")),
            _ => Ok(atoms),
        }
    }

    pub(super) fn is_agent(&self, token: Token<'_>) -> bool {
        self.agents.as_ref().is_some_and(|agents| agents.contains_key(token.text))
    }

    pub(super) fn agent(&mut self) -> Result<Agent> {
        let Token { kind, text, offset } = self.tokens.peek();
        let agents = self.agents.as_ref().ok_or_else(|| self.modal_law())?;
        if let Some(&agent) = agents.get(text) {
            self.tokens.take();
            return Ok(agent);
        }
        if kind != Kind::Word {
            return Err(self.tokens.expected("an agent", "name one of those in OBS"));
        }
        let name = clipped(text);
        let distance = |other: &str| {
            strsim::osa_distance(&clipped(other).to_lowercase(), &name.to_lowercase())
        };
        let nearest = agents.keys().map(|&other| (distance(other), other)).min();
        let help = match nearest.filter(|&(distance, _)| distance <= name.len() / 3) {
            Some((_, other)) => format!("did you mean `{}`?", clipped(other)),
            None => "add it to OBS; an atom is a number, and not a name".to_owned(),
        };
        Err(self.tokens.error(offset, format!("the agent `{name}` is not declared"), &help))
    }

    pub(super) fn modal_law(&self) -> strategic_core::Error {
        let cause = "the law cannot speak of knowledge or announcements";
        self.tokens.error(self.tokens.peek().offset, cause, "announce it in the queries instead")
    }
}
