//! Words, with their quotes and substitutions, and redirections.

use super::Fault;
use super::cursor::{Cursor, HereDocument, Step, Stop, ends_word};

/// Longer ones come before their prefixes.
const REDIRECTIONS: [&str; 12] = ["<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"];

impl<'s> Cursor<'s> {
    /// Reads a word, which is empty if none comes next.
    pub(super) fn word(&mut self) -> Step<&'s str> {
        let start = self.at;
        loop {
            self.skip_to(|byte| ends_word(byte) || matches!(byte, b'\\' | b'\'' | b'"' | b'`' | b'$'));
            match self.rest() {
                [b'\\', b'\n', ..] => break,
                [b'<' | b'>', b'(', ..] => self.substitution()?,
                [b'(', ..] => match self.since(start).as_bytes().last() {
                    Some(b'=') => self.nested(Self::array)?,
                    // A pattern, if bash's extglob is on.
                    Some(b'?' | b'*' | b'+' | b'@' | b'!') => return Err(Stop::Unsure),
                    _ => break,
                },
                [byte, ..] if !ends_word(*byte) => self.quoted_part(false)?,
                _ => break,
            }
        }
        Ok(self.since(start))
    }

    /// Reads what a backslash, a quote or a dollar sign starts.
    fn quoted_part(&mut self, is_in_double_quotes: bool) -> Step {
        let start = self.at;
        match self.rest() {
            [b'\\', _, ..] | [b'$', b'$', ..] => self.at += 2,
            [b'\'', ..] => self.single_quotes()?,
            [b'"', ..] => self.nested(Self::double_quotes)?,
            [b'`', ..] => self.backquotes()?,
            [b'$', b'(', b'(', ..] => {
                self.at += 1;
                self.arithmetic()?;
            }
            [b'$', b'(', ..] => self.substitution()?,
            [b'$', b'{', ..] => self.nested(|cursor| cursor.parameter(is_in_double_quotes))?,
            [b'$', b'[', ..] => return Err(Stop::Unsure),
            [b'$', b'\'', ..] if !is_in_double_quotes => {
                self.at += 1;
                self.single_quotes()?;
                // For bash, but not for dash, a backslash hides the quote.
                if self.since(start).ends_with("\\'") {
                    return Err(Stop::Unsure);
                }
            }
            _ => self.at += 1,
        }
        Ok(())
    }

    fn single_quotes(&mut self) -> Step {
        let start = self.at;
        self.at += 1;
        self.skip_to(|byte| byte == b'\'');
        self.close_quote("'", start)
    }

    fn double_quotes(&mut self) -> Step {
        let start = self.at;
        self.at += 1;
        loop {
            self.skip_to(|byte| matches!(byte, b'"' | b'\\' | b'`' | b'$'));
            match self.peek() {
                Some(b'"') | None => return self.close_quote("\"", start),
                Some(_) => self.quoted_part(true)?,
            }
        }
    }

    /// bash does not look inside until it runs the command.
    fn backquotes(&mut self) -> Step {
        let start = self.at;
        self.at += 1;
        loop {
            self.skip_to(|byte| matches!(byte, b'`' | b'\\'));
            match self.rest() {
                [b'\\', _, ..] => self.at += 2,
                _ => return self.close_quote("`", start),
            }
        }
    }

    fn close_quote(&mut self, quote: &'static str, start: usize) -> Step {
        let (fault, end) = (Fault::Unclosed(quote, quote), self.at);
        if !self.eat(quote) {
            return Err(Stop::Fault(fault, start));
        }
        self.note_span(fault, start, end);
        Ok(())
    }

    /// Reads `${…}`.
    fn parameter(&mut self, is_in_double_quotes: bool) -> Step {
        let start = self.at;
        self.at += 2;
        self.skip_to(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        // dash takes the character after a name for an operator, whatever it is.
        let (has_name, operator) = (self.at > start + 2, self.rest());
        let operator = operator.strip_prefix(b":").unwrap_or(operator);
        match operator.first() {
            Some(b'\'' | b'`' | b'\\' | b'$') => return Err(Stop::Unsure),
            Some(b'"' | b' ' | b'\t' | b'\n' | b'|') if !has_name => return Err(Stop::Unsure),
            Some(b'"') => self.is_in_doubt = true,
            _ => {}
        }
        loop {
            self.skip_to(|byte| matches!(byte, b'}' | b'\\' | b'\'' | b'"' | b'`' | b'$' | b'('));
            match self.peek() {
                Some(b'}') => break,
                None => return Err(Stop::Fault(Fault::Unclosed("${", "}"), start)),
                Some(b'\'') if is_in_double_quotes => return Err(Stop::Unsure),
                Some(b'(') if self.since(start).ends_with(['<', '>']) => return Err(Stop::Unsure),
                Some(_) => self.quoted_part(is_in_double_quotes)?,
            }
        }
        self.at += 1;
        self.note_span(Fault::Unclosed("${", "}"), start, self.at - 1);
        Ok(())
    }

    /// Reads `((…))`. Anything but plain arithmetic in it may make it two subshells.
    pub(super) fn arithmetic(&mut self) -> Step {
        self.at += 2;
        let mut depth = 0_usize;
        loop {
            match self.rest() {
                [b')', b')', ..] if depth == 0 => break,
                [b')', ..] => depth = depth.checked_sub(1).ok_or(Stop::Unsure)?,
                [b'(', ..] => depth += 1,
                [] | [b'\n' | b'\'' | b'"' | b'`' | b'\\', ..] | [b' ', b'#', ..] => return Err(Stop::Unsure),
                _ => {}
            }
            self.at += 1;
        }
        self.at += 2;
        Ok(())
    }

    /// Reads `$(…)`, `<(…)` or `>(…)`.
    fn substitution(&mut self) -> Step {
        let (start, outer) = (self.at, std::mem::take(&mut self.pending));
        self.at += 2;
        self.substitutions += 1;
        let result = self.nested(|cursor| {
            cursor.list()?;
            if cursor.eat(")") { Ok(()) } else { Err(cursor.unclosed("(", ")", start)) }
        });
        self.substitutions -= 1;
        // Before 5.2, bash only looks for the closing parenthesis, and goes on after the substitution has failed.
        self.is_in_doubt |= result.is_err() && !matches!(result, Err(Stop::Fault(Fault::Unclosed(_, ")"), _)));
        result?;
        if !self.pending.is_empty() || (!outer.is_empty() && self.since(start).contains('\n')) {
            return Err(Stop::Unsure);
        }
        self.pending = outer;
        Ok(())
    }

    /// Reads the `(…)` of bash's `name=(…)`.
    fn array(&mut self) -> Step {
        self.at += 1;
        loop {
            self.skip_lines()?;
            if self.eat(")") {
                return Ok(());
            }
            let word = self.word()?;
            if word.is_empty() || (word.starts_with('[') && !word.contains(']')) {
                return Err(Stop::Unsure);
            }
        }
    }

    /// Reads a redirection if one comes next, and gives its operator.
    pub(super) fn redirection(&mut self) -> Step<Option<&'static str>> {
        let start = self.at;
        match self.peek() {
            Some(b'0'..=b'9') => self.skip_to(|byte| !byte.is_ascii_digit()),
            Some(b'{') => {
                self.at += 1;
                self.skip_to(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
                self.eat("}");
            }
            _ => {}
        }
        let operator = match self.rest() {
            [b'<' | b'>', b'(', ..] => None,
            rest @ [b'<' | b'>' | b'&', ..] => REDIRECTIONS.into_iter().find(|op| rest.starts_with(op.as_bytes())),
            _ => None,
        };
        let Some(operator) = operator else {
            self.at = start;
            return Ok(None);
        };
        self.at += operator.len();
        self.skip_blanks();
        let target = self.word()?;
        if target.is_empty() {
            return Err(Stop::Fault(Fault::Unexpected(operator), start));
        }
        if matches!(operator, "<<" | "<<-") {
            self.pending.push(HereDocument {
                offset: start,
                delimiter: delimiter(target).ok_or(Stop::Unsure)?,
                is_quoted: target.contains(['\'', '"', '\\']),
                strips_tabs: operator == "<<-",
            });
        }
        Ok(Some(operator))
    }
}

/// A here-document's delimiter without its quotes, if that is simple to tell.
fn delimiter(word: &str) -> Option<String> {
    let quotes = ['\'', '"', '\\'];
    let kinds = quotes.iter().filter(|quote| word.contains(**quote)).count();
    let is_simple = kinds <= 1 && !word.contains(['$', '`', '\n', '\t', '(']) && !word.contains("\\\\");
    is_simple.then(|| word.replace(quotes, ""))
}
