//! Whether Jinja2 refuses a template, judged with minijinja's parser.
//!
//! The two differ in corners of the grammar, so an error counts only where it arises in the part that they share.

use capi_model::budget;
use minijinja::Error;
use minijinja::machinery::{Token, parse, tokenize};

/// Jinja2 itself runs out of stack at about 70 nested brackets.
const MAX_NESTING: usize = 100;
/// Operators and `elif` nest the parser's calls too.
const MAX_CHAIN: usize = 1000;
/// The parser keeps a tree of every tag.
const MAX_TAGS: usize = 50_000;
/// What a token and a byte take of the request's budget, each time that they are checked.
const TOKEN_PRICE: u64 = 2_000;
const BYTE_PRICE: u64 = 200;
const OVER_BUDGET: Fault = Fault::Limit("one request's work");
const MAX_TOKENS: usize = 260_000;

/// The statements that take an `end…` tag.
const BLOCKS: &[&str] = &["if", "for", "block", "macro", "call", "filter", "with", "autoescape", "set"];
/// Jinja2's other statements, with the `do` that cloud-init turns on.
const STATEMENTS: &[&str] = &["elif", "else", "extends", "print", "include", "from", "import", "do", "raw"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// `{#` with no `#}`.
    UnclosedComment,
    /// A backslash in a tag.
    Backslash,
    /// A tag that is not Jinja.
    InvalidTag,
    /// A tag has single quotes, which the generated YAML doubles.
    DoubledQuotes,
    /// A number such as `010`, which Jinja2 refuses from version 3.
    LeadingZero,
    /// A block with one end missing.
    UnbalancedBlock,
    /// `${#` opens a comment that something later closes.
    SwallowedText,
    /// Too deep or too long to parse safely; the limit.
    Limit(&'static str),
    /// minijinja refuses it, but Jinja2 may not.
    Doubtful,
}

impl Fault {
    pub(super) fn fails_in_jinja2(self) -> bool {
        matches!(self, Self::UnclosedComment | Self::Backslash | Self::InvalidTag | Self::UnbalancedBlock)
    }

    pub(super) fn is_of_structure(self) -> bool {
        self == Self::UnbalancedBlock
    }
}

/// A fault, and the offset of the tag that has it.
type Located = (usize, Fault);

/// A `{{ … }}` or `{% … %}`.
struct Tag<'s> {
    start: usize,
    /// The statement's name, or `""` if a `{%` has none. An expression has `None`.
    statement: Option<&'s str>,
    /// Where the token before the first one that the two parsers may treat differently starts.
    shared_until: usize,
    /// Whether it has a closing bracket too many, or two tokens side by side that no grammar allows.
    is_surely_invalid: bool,
}

/// What one pass over the tokens tells.
#[derive(Default)]
struct Scan<'s> {
    tags: Vec<Tag<'s>>,
    /// The start of each open block, and the length of its `elif` chain with those around it.
    open_blocks: Vec<(usize, usize)>,
    /// The comments that a shell's `${#` opens.
    shell_comments: Vec<usize>,
    /// The first number with a leading zero.
    leading_zero: Option<usize>,
    end_of_tokens: usize,
    is_in_tag: bool,
    error: Option<Error>,
}

/// The first fault, or else the offsets of the comments that a shell's `${#` opens.
pub(super) fn check(source: &str) -> Result<Vec<usize>, Located> {
    if !budget::pay(source.len(), BYTE_PRICE) {
        return Err((0, OVER_BUDGET));
    }
    let scan = scan(source)?;
    let Err(error) = parse(source, "", Default::default()) else {
        return scan.leading_zero.map_or(Ok(scan.shell_comments), |offset| Err((offset, Fault::LeadingZero)));
    };
    let lexical = scan.error.as_ref().map(|error| lexical_fault(source, &scan, error));
    let is_lexical =
        scan.error.as_ref().is_some_and(|lexer| lexer.detail() == error.detail() && lexer.kind() == error.kind());
    match (grammar_fault(&scan, &error), lexical) {
        ((_, fault), Some(lexical)) if is_lexical || (fault == Fault::Doubtful && lexical.1.fails_in_jinja2()) => {
            Err(lexical)
        }
        (grammatical, _) => Err(grammatical),
    }
}

fn scan(source: &str) -> Result<Scan<'_>, Located> {
    let mut scan = Scan::default();
    let (mut length, mut brackets, mut has_assignment, mut previous) = (0, 0_usize, false, None);
    for (count, item) in tokenize(source, false, Default::default()).enumerate() {
        let (token, span) = match item {
            Ok(item) => item,
            Err(error) => return Ok(Scan { error: Some(error), ..scan }),
        };
        let (start, end) = (span.start_offset as usize, span.end_offset as usize);
        if !budget::pay(1, TOKEN_PRICE) {
            return Err((start, OVER_BUDGET));
        }
        (scan.end_of_tokens, length) = (end, length + 1);
        match token {
            Token::TemplateData(text) => {
                length = 0;
                if text.ends_with('$') && source.get(end..).is_some_and(|rest| rest.starts_with("{#")) {
                    scan.shell_comments.push(end);
                }
            }
            Token::VariableStart | Token::BlockStart => {
                let statement = matches!(token, Token::BlockStart).then_some("");
                if scan.tags.len() == MAX_TAGS {
                    return Err((start, Fault::Limit("50,000 tags")));
                }
                scan.tags.push(Tag { start, statement, shared_until: usize::MAX, is_surely_invalid: false });
                (scan.is_in_tag, length, brackets, has_assignment) = (true, 0, 0, false);
            }
            Token::VariableEnd | Token::BlockEnd => scan.close_tag(has_assignment),
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => brackets += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => match brackets.checked_sub(1) {
                Some(fewer) => brackets = fewer,
                None => scan.tags.last_mut().into_iter().for_each(|tag| tag.is_surely_invalid = true),
            },
            Token::Int(1..) if matches!(source.as_bytes().get(start..end), Some([b'0', b'0'..=b'9', ..])) => {
                scan.leading_zero.get_or_insert(start);
            }
            Token::Assign if brackets == 0 => has_assignment = true,
            _ => {}
        }
        let chain = scan.chain();
        if let Some(tag) = scan.tags.last_mut().filter(|_| scan.is_in_tag) {
            if let (Token::Ident(name), Some(_), 1) = (&token, tag.statement, length) {
                tag.statement = Some(name);
            }
            if let Some((before, at)) = &previous
                && tag.shared_until == usize::MAX
                && !is_shared_grammar(before, &token, tag.statement.is_some())
            {
                tag.shared_until = *at;
            }
            tag.is_surely_invalid |= previous.as_ref().is_some_and(|(before, _)| never_follows(before, &token));
            if brackets + scan.open_blocks.len() > MAX_NESTING {
                return Err((tag.start, Fault::Limit("100 levels of nesting")));
            }
            if length > MAX_CHAIN || chain > MAX_CHAIN {
                return Err((tag.start, Fault::Limit("1000 tokens in a tag, or branches in a chain")));
            }
            // All three kinds of nesting use one stack.
            if length + chain + (brackets + scan.open_blocks.len()) * (MAX_CHAIN / MAX_NESTING) > MAX_CHAIN * 5 / 4 {
                return Err((
                    tag.start,
                    Fault::Limit("1250 tokens and branches, where a level of nesting counts as ten"),
                ));
            }
            if count > MAX_TOKENS {
                return Err((tag.start, Fault::Limit("260,000 tokens")));
            }
        }
        previous = Some((token, start));
    }
    Ok(scan)
}

impl Scan<'_> {
    fn chain(&self) -> usize {
        self.open_blocks.last().map_or(0, |(_, chain)| *chain)
    }

    fn close_tag(&mut self, has_assignment: bool) {
        self.is_in_tag = false;
        let Some(&Tag { start, statement: Some(name), .. }) = self.tags.last() else { return };
        match name {
            "set" if has_assignment => {}
            "elif" => self.open_blocks.last_mut().into_iter().for_each(|(_, chain)| *chain += 1),
            _ if BLOCKS.contains(&name) => self.open_blocks.push((start, self.chain())),
            _ if is_end_tag(name) => drop(self.open_blocks.pop()),
            _ => {}
        }
    }
}

fn is_end_tag(name: &str) -> bool {
    name.strip_prefix("end").is_some_and(|block| block == "raw" || BLOCKS.contains(&block))
}

/// Whether both parsers take this token the same way. Jinja2 has more forms of tuples, subscripts, tests, calls and
/// numbers, and lets a statement end in a colon.
fn is_shared_grammar(previous: &Token<'_>, token: &Token<'_>, is_statement: bool) -> bool {
    match (previous, token) {
        (Token::VariableStart | Token::BlockStart, Token::Comma | Token::Mul | Token::Pow) => true,
        (_, Token::Comma | Token::BracketOpen | Token::Mul | Token::Pow | Token::Plus | Token::Ident("is"))
        | (Token::ParenClose, Token::ParenOpen)
        | (Token::Dot, Token::Int(_) | Token::Float(_))
        | (Token::Int(_) | Token::Float(_), _)
        | (_, Token::Float(_)) => false,
        (_, Token::Colon) => !is_statement,
        _ => true,
    }
}

/// Whether Jinja2 refuses this pair of tokens anywhere. Doubled quotes give such pairs, as in `a[''b'']`.
fn never_follows(previous: &Token<'_>, token: &Token<'_>) -> bool {
    const KEYWORDS: &[&str] =
        &["and", "as", "else", "if", "ignore", "import", "in", "is", "not", "or", "recursive", "with", "without"];
    match (previous, token) {
        (Token::Str(_), Token::Ident(name)) => !KEYWORDS.contains(name),
        (Token::Str(_), Token::Int(_)) | (Token::Dot, Token::Str(_)) => true,
        _ => false,
    }
}

fn lexical_fault(source: &str, scan: &Scan<'_>, error: &Error) -> Located {
    let tag_start = scan.tags.last().map_or(0, |tag| tag.start);
    let rest = error.range().and_then(|range| source.get(range.start..)).unwrap_or_default();
    match (error.detail(), rest.as_bytes().first()) {
        (Some("unexpected end of comment"), _) => {
            (unclosed_opening(source, scan.end_of_tokens), Fault::UnclosedComment)
        }
        (Some("unexpected end of raw block"), _) => {
            (unclosed_opening(source, scan.end_of_tokens), Fault::UnbalancedBlock)
        }
        (Some("unexpected character"), Some(b'\\')) => (tag_start, Fault::Backslash),
        (Some("unexpected character"), Some(b'$' | b'?' | b'!' | b'@' | b'#' | b'&' | b'^' | b'`' | b';'))
        | (Some("unexpected end of string"), _) => (tag_start, Fault::InvalidTag),
        // Typographic dashes and quotes come with text that is pasted from a web page.
        _ if rest.starts_with(|first| matches!(first, '\u{2010}'..='\u{2027}')) => (tag_start, Fault::InvalidTag),
        _ => (tag_start, Fault::Doubtful),
    }
}

/// Comments give no tokens, so the one that is left open, or the raw block, comes after any number of closed ones.
fn unclosed_opening(source: &str, mut offset: usize) -> usize {
    loop {
        let rest = source.get(offset..).unwrap_or_default().trim_start();
        offset = source.len() - rest.len();
        match rest.strip_prefix("{#").and_then(|comment| comment.find("#}")) {
            Some(length) => offset += length + 4,
            None => return offset,
        }
    }
}

fn grammar_fault(scan: &Scan<'_>, error: &Error) -> Located {
    let offset = error.range().map_or(0, |range| range.start);
    let detail = error.detail().unwrap_or_default();
    if let (true, false, Some(&(start, _))) =
        (detail.starts_with("unexpected end of input"), scan.is_in_tag, scan.open_blocks.last())
    {
        return (start, Fault::UnbalancedBlock);
    }
    let Some(tag) = scan.tags.iter().take_while(|tag| tag.start <= offset).last() else { return (0, Fault::Doubtful) };
    let is_shared = detail.starts_with("unexpected") && offset < tag.shared_until;
    let fault = match tag.statement {
        _ if tag.is_surely_invalid => Fault::InvalidTag,
        Some(name) if is_end_tag(name) || matches!(name, "elif" | "else") => {
            match detail.starts_with("unknown statement") {
                true => Fault::UnbalancedBlock,
                false if name == "elif" && is_shared => Fault::InvalidTag,
                false => Fault::Doubtful,
            }
        }
        Some(name) if !BLOCKS.contains(&name) && !STATEMENTS.contains(&name) => Fault::InvalidTag,
        None | Some("if") if is_shared => Fault::InvalidTag,
        _ => Fault::Doubtful,
    };
    (tag.start, fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_are_told_apart_and_placed_at_their_tag() {
        for (source, located) in [
            ("ab {{ .Names }}", (3, Fault::InvalidTag)),
            ("{{ a }}{{json .}}", (7, Fault::InvalidTag)),
            ("{{ index $a 0 }}", (0, Fault::InvalidTag)),
            ("printf '{%s}'", (8, Fault::InvalidTag)),
            ("{# a #}{# b #}${#c}\n", (15, Fault::UnclosedComment)),
            ("{{ a[\\\"b\\\"] }}", (0, Fault::Backslash)),
            ("a{% if b %}{{ c }}\nd", (1, Fault::UnbalancedBlock)),
            ("a{% endif %}", (1, Fault::UnbalancedBlock)),
            ("a{% raw %}b", (1, Fault::UnbalancedBlock)),
            ("{{ a[''b''] }}", (0, Fault::InvalidTag)),
            ("{{1..3},x}", (0, Fault::InvalidTag)),
            ("{{ \u{201c}a\u{201d} }}", (0, Fault::InvalidTag)),
            ("{{ 010 }}", (3, Fault::LeadingZero)),
            ("{% print a %}", (0, Fault::Doubtful)),
        ] {
            assert_eq!(check(source), Err(located), "{source}");
        }
    }

    #[test]
    fn a_shell_length_that_a_later_comment_closes_is_noted() {
        assert_eq!(check("${#a} b {# c #}"), Ok(vec![1]));
        assert_eq!(check("{% raw %}${#a}{% endraw %}{# c #}"), Ok(vec![]));
    }
}
