//! Commands. This accepts whatever bash or dash accepts, and more, so a fault here is a fault in both.

use super::Fault;
use super::cursor::{Cursor, Step, Stop};

const CLOSING_KEYWORDS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];
const OPENING_KEYWORDS: [&str; 13] =
    ["if", "while", "until", "for", "case", "{", "[[", "!", "function", "time", "select", "coproc", "alias"];

/// Whether a command that starts with this word is more than a program with arguments.
pub(super) fn is_special(word: &str) -> bool {
    CLOSING_KEYWORDS.contains(&word) || OPENING_KEYWORDS.contains(&word) || matches!(word, "exit" | "exec")
}

/// Whether the script goes on after a command.
#[derive(PartialEq, Eq)]
enum Flow {
    GoesOn,
    Ends,
}

impl Cursor<'_> {
    pub(super) fn script(&mut self) -> Step {
        loop {
            if self.skip_lines()? {
                (self.command_start, self.runaway) = (self.at, None);
            }
            if self.peek().is_none() {
                return Ok(());
            }
            let start = self.at;
            let flow = self.chain()?;
            if flow == Flow::Ends && self.operator() != "&" {
                return Err(Stop::Fault(Fault::Exits, start));
            }
            if !self.separator() {
                return Err(self.unexpected());
            }
        }
    }

    /// Reads commands up to whatever closes a block, and says whether there were any.
    pub(super) fn list(&mut self) -> Step<bool> {
        let mut has_commands = false;
        loop {
            self.skip_lines()?;
            let is_closed = matches!(self.operator(), ")" | ";;" | ";&" | ";;&");
            if is_closed || self.peek().is_none() || CLOSING_KEYWORDS.contains(&self.keyword()) {
                return Ok(has_commands);
            }
            self.chain()?;
            has_commands = true;
            if !self.separator() {
                return Ok(true);
            }
        }
    }

    fn separator(&mut self) -> bool {
        self.eat_operator(&[";", "&"]) || matches!(self.peek(), Some(b'\n') | None)
    }

    /// Reads commands that are joined by `&&`, `||` or pipes.
    fn chain(&mut self) -> Step<Flow> {
        let mut flow = self.command()?;
        loop {
            let (start, operator) = (self.at, self.operator());
            if !self.eat_operator(&["&&", "||", "|", "|&"]) {
                return Ok(flow);
            }
            self.skip_lines()?;
            if self.peek().is_none() {
                return Err(Stop::Fault(Fault::Unexpected(operator), start));
            }
            self.command()?;
            flow = Flow::GoesOn;
        }
    }

    /// Reads one command, and the blanks after it.
    fn command(&mut self) -> Step<Flow> {
        let (start, keyword) = (self.at, self.keyword());
        match keyword {
            "if" | "while" | "until" | "for" | "case" | "{" | "[[" | "!" | "function" | "time" => {
                self.at += keyword.len();
                self.skip_blanks();
                self.nested(|cursor| cursor.after_keyword(keyword, start))?;
            }
            // An alias can change the grammar, and to dash the other two are programs.
            "alias" | "select" | "coproc" => return Err(Stop::Unsure),
            _ if CLOSING_KEYWORDS.contains(&keyword) => return Err(self.unexpected()),
            _ if self.rest().starts_with(b"((") => {
                self.arithmetic()?;
                // To dash these are two subshells, in which `<<` starts a here-document.
                self.is_in_doubt |= self.since(start).contains(['<', '#']);
            }
            _ if self.eat("(") => self.nested(|cursor| cursor.block("(", ")", start))?,
            _ => return self.simple_command(),
        }
        // dash reads `[[` as a program and `&>` as two operators, and so takes more words after either.
        let mut may_have_words = keyword == "[[";
        loop {
            self.skip_blanks();
            let Some(operator) = self.redirection()? else { break };
            may_have_words |= operator.starts_with('&');
        }
        let has_word = self.operator().is_empty() && !matches!(self.peek(), Some(b'\n') | None);
        if may_have_words && has_word { Err(Stop::Unsure) } else { Ok(Flow::GoesOn) }
    }

    fn after_keyword(&mut self, keyword: &str, start: usize) -> Step {
        match keyword {
            "if" => self.conditional(start),
            "while" | "until" => {
                let keyword = if keyword == "while" { "while" } else { "until" };
                self.block(keyword, "do", start)?;
                self.block(keyword, "done", start)
            }
            "for" => self.for_loop(start),
            "case" => self.case(start),
            "{" => self.block("{", "}", start),
            "[[" => self.test(),
            "function" => {
                // To dash this is a program, so the two shells count the braces differently.
                self.is_in_doubt = true;
                self.word()?;
                self.skip_blanks();
                self.function_body()
            }
            // bash takes `!` and `time` alone. To dash `time` is a program, and what follows is no keyword.
            _ if !self.operator().is_empty() || matches!(self.peek(), Some(b'\n') | None) => Err(Stop::Unsure),
            "time" if is_special(self.keyword()) || matches!(self.peek(), Some(b'-' | b'(')) => Err(Stop::Unsure),
            _ => self.command().map(drop),
        }
    }

    /// Reads one command or more, and the word that closes them.
    fn block(&mut self, opening: &'static str, closing: &'static str, start: usize) -> Step {
        let is_closed = self.list()? && if closing == ")" { self.eat(")") } else { self.eat_keyword(closing) };
        if is_closed { Ok(()) } else { Err(self.unclosed(opening, closing, start)) }
    }

    fn conditional(&mut self, start: usize) -> Step {
        loop {
            self.block("if", "then", start)?;
            let has_commands = self.list()?;
            if has_commands && self.eat_keyword("else") {
                return self.block("if", "fi", start);
            }
            if has_commands && self.eat_keyword("fi") {
                return Ok(());
            }
            if !has_commands || !self.eat_keyword("elif") {
                return Err(self.unclosed("if", "fi", start));
            }
        }
    }

    fn for_loop(&mut self, start: usize) -> Step {
        if self.rest().starts_with(b"((") {
            self.arithmetic()?;
        } else {
            self.word()?;
        }
        self.skip_lines()?;
        if self.eat_keyword("in") {
            self.skip_blanks();
            while !self.word()?.is_empty() {
                self.skip_blanks();
            }
        }
        self.eat_operator(&[";"]);
        self.skip_lines()?;
        if self.eat_keyword("do") {
            self.block("for", "done", start)
        } else if self.eat_keyword("{") {
            self.block("{", "}", start)
        } else {
            Err(Stop::Fault(Fault::Unclosed("for", "do"), start))
        }
    }

    fn case(&mut self, start: usize) -> Step {
        self.word()?;
        self.skip_lines()?;
        if !self.eat_keyword("in") {
            return Err(Stop::Fault(Fault::Unclosed("case", "in"), start));
        }
        loop {
            self.skip_lines()?;
            if self.eat_keyword("esac") {
                return Ok(());
            }
            self.eat("(");
            loop {
                self.skip_blanks();
                // dash takes an operator for a pattern.
                if self.word()?.is_empty() && self.peek().is_some() {
                    return Err(Stop::Unsure);
                }
                self.skip_blanks();
                if !self.eat_operator(&["|"]) {
                    break;
                }
            }
            if !self.eat(")") {
                return Err(Stop::Fault(Fault::Unclosed("case", "esac"), start));
            }
            self.list()?;
            if !self.eat_operator(&[";;", ";&", ";;&"]) && self.keyword() != "esac" {
                return Err(self.unclosed("case", "esac", start));
            }
        }
    }

    /// Reads bash's `[[ … ]]`, as long as it stays on one line and dash would end it in the same place.
    fn test(&mut self) -> Step {
        loop {
            self.skip_blanks();
            if self.eat_keyword("]]") {
                return Ok(());
            }
            if self.eat_operator(&["&&", "||", "|"]) {
                self.skip_blanks();
                self.is_in_doubt |= self.keyword() != "!" && is_special(self.keyword());
                continue;
            }
            match self.rest() {
                [] | [b'\n' | b';' | b'&', ..] | [b'<', b'<', ..] | [b'(' | b')', b'#', ..] => {
                    return Err(Stop::Unsure);
                }
                [b'(' | b')', ..] => (self.at, self.is_in_doubt) = (self.at + 1, true),
                [b'<' | b'>' | b'|', ..] => self.at += 1,
                _ => drop(self.word()?),
            }
        }
    }

    fn simple_command(&mut self) -> Step<Flow> {
        let start = self.at;
        let (mut name, mut words, mut has_arguments) = (None, 0_usize, false);
        loop {
            self.skip_blanks();
            if self.redirection()?.is_some() {
                continue;
            }
            let (word_start, word) = (self.at, self.word()?);
            if word.is_empty() {
                break;
            }
            words += 1;
            if name.is_some() {
                has_arguments = true;
                continue;
            }
            let after_name = word.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
            // bash reads an array's index up to its bracket, whatever is in between.
            if after_name.starts_with('[') && word != after_name && !word.contains("]=") {
                return Err(Stop::Unsure);
            }
            if !after_name.starts_with(['=', '+', '[']) || word == after_name {
                self.has_met_node_start |= self.node_start == Some(word_start);
                name = Some(word);
            }
        }
        if words == 1 && self.peek() == Some(b'(') {
            self.nested(Self::function_body)?;
        } else if self.at == start {
            return Err(self.unexpected());
        }
        let ends = name == Some("exit") || (name == Some("exec") && has_arguments);
        Ok(if ends { Flow::Ends } else { Flow::GoesOn })
    }

    /// Reads what follows a function's name.
    fn function_body(&mut self) -> Step {
        let start = self.at;
        if self.eat("(") {
            self.skip_blanks();
            if !self.eat(")") {
                // After bash's `function name`, this may be a subshell.
                return Err(if self.is_in_doubt { Stop::Unsure } else { Stop::Fault(Fault::Unexpected("("), start) });
            }
        }
        self.skip_lines()?;
        self.command().map(drop)
    }

    /// The fault of a block whose closing word does not come next.
    pub(super) fn unclosed(&self, opening: &'static str, closing: &'static str, start: usize) -> Stop {
        if self.peek().is_none() { Stop::Fault(Fault::Unclosed(opening, closing), start) } else { self.unexpected() }
    }

    /// Only keywords and operators are named, since any other word might be a secret.
    fn unexpected(&self) -> Stop {
        let keyword = CLOSING_KEYWORDS.into_iter().find(|keyword| *keyword == self.keyword());
        let token = if self.peek() == Some(b'(') { "(" } else { keyword.unwrap_or(self.operator()) };
        Stop::Fault(Fault::Unexpected(token), self.at)
    }
}
