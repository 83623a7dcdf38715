//! The cloud-config as one template, in the order in which the kubeadm bootstrap provider writes it.

use std::ops::Range;

use capi_model::Text;

use super::after_braces;
use super::syntax::{self, Fault};
use crate::config::Config;

/// A fault, and the field that holds it.
pub(crate) struct Problem<'a> {
    pub(crate) field: Text<'a>,
    /// The path of the file, if the field belongs to one.
    pub(crate) file: Option<&'a str>,
    pub(crate) line: usize,
    pub(crate) fault: Fault,
    /// Whether Jinja2 surely refuses the document.
    pub(crate) is_certain: bool,
}

/// A field, and where it is in the document.
struct Part<'c, 'a> {
    field: &'c Text<'a>,
    file: Option<&'a str>,
    is_command: bool,
    range: Range<usize>,
}

/// The first fault in the document, and one for each later field that is broken by itself.
pub(crate) fn problems<'a>(config: &Config<'a>) -> Vec<Problem<'a>> {
    let mut parts = parts(config);
    if parts.iter().all(|part| has_only_plain_tags(part.field.text())) {
        return Vec::new();
    }
    let document = render(&mut parts);
    let problem = |part: &Part<'_, 'a>, offset: usize, fault, is_certain| {
        let before = document.get(part.range.start..offset).unwrap_or_default();
        Problem {
            field: part.field.clone(),
            file: part.file,
            line: capi_yaml::line_of(before, before.len()),
            fault,
            is_certain,
        }
    };
    let index_at = |offset| parts.partition_point(|part| part.range.start <= offset).saturating_sub(1);

    let (offset, fault) = match syntax::check(&document) {
        Err(first) => first,
        Ok(comments) => {
            let mut places: Vec<_> = comments.into_iter().map(|offset| (index_at(offset), offset)).collect();
            places.dedup_by_key(|(index, _)| *index);
            let swallowed = |(index, offset)| Some(problem(parts.get(index)?, offset, Fault::SwallowedText, false));
            return places.into_iter().filter_map(swallowed).collect();
        }
    };
    // A Secret or a Go template may supply the other end of a block.
    let has_unseen_text = config.data.files.iter().any(|file| file.is_from_secret || file.is_go_template);
    let is_certain = fault.fails_in_jinja2() && !(fault.is_of_structure() && has_unseen_text);
    let mut rest = parts.iter().skip(index_at(offset));
    let mut problems: Vec<_> = rest.next().map(|part| problem(part, offset, fault, is_certain)).into_iter().collect();
    // The parser stops at one fault. Without the others, repairing it would make the next one look new.
    for part in rest {
        if let Some(Err((offset, fault))) = document.get(part.range.clone()).map(syntax::check)
            && fault.fails_in_jinja2()
            && !fault.is_of_structure()
        {
            problems.push(problem(part, part.range.start + offset, fault, is_certain));
        }
    }
    problems.retain(|problem| problem.fault != Fault::Doubtful);
    problems
}

/// The fields that can open or close a tag.
fn parts<'c, 'a>(config: &'c Config<'a>) -> Vec<Part<'c, 'a>> {
    let part = |field, file, is_command| Part { field, file, is_command, range: 0..0 };
    let data = &config.data;
    let files = data.files.iter().filter(|file| !file.is_go_template);
    let files = files.filter_map(|file| Some(part(file.plain_content()?, Some(file.path.text()), false)));
    let kubeadm = config.braced.iter().map(|field| part(field, None, false));
    let commands = [&data.boot_commands, &data.pre_kubeadm_commands, &data.post_kubeadm_commands].into_iter();
    let commands = commands.flat_map(|list| list.iter()).map(|field| part(field, None, true));
    let users = data.users.iter().flat_map(|user| {
        [&user.name, &user.gecos, &user.groups, &user.sudo].into_iter().chain(user.ssh_authorized_keys.iter())
    });
    let last = data.ntp.servers.iter().chain(users).map(|field| part(field, None, false));
    let has_brace = |part: &Part<'_, '_>| part.field.text().contains('{') || part.field.text().contains('}');
    files.chain(kubeadm).chain(commands).chain(last).filter(has_brace).collect()
}

/// Whether every tag is like `{{ ds.meta_data.hostname }}`. Most configs have no other kind, and need no parser.
fn has_only_plain_tags(text: &str) -> bool {
    let is_name = |name: &str| name.starts_with(|first: char| first.is_ascii_alphabetic()) && name != "not";
    after_braces(text).all(|rest| match rest.as_bytes().first() {
        Some(b'%' | b'#') => false,
        Some(b'{') => {
            let inner = rest.get(1..).unwrap_or_default().trim_start_matches(' ');
            let tail = inner.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.');
            let dotted = inner.get(..inner.len() - tail.len()).unwrap_or_default();
            dotted.split('.').all(is_name) && tail.trim_start_matches(' ').starts_with("}}")
        }
        _ => true,
    })
}

fn render(parts: &mut [Part<'_, '_>]) -> String {
    let mut document = String::new();
    for part in parts {
        document.push_str(if part.is_command { "  - \"" } else { "-   content: |\n" });
        let start = document.len();
        if part.is_command {
            push_go_quoted(&mut document, part.field.text());
            document.push('"');
        } else {
            document.push_str(part.field.text());
        }
        document.push('\n');
        part.range = start..document.len();
    }
    // Python takes more characters for white space than minijinja does.
    let is_rare_space = |c: char| (c.is_whitespace() && !c.is_ascii_whitespace()) || ('\x1c'..='\x1f').contains(&c);
    if document.contains(is_rare_space) {
        let spaces = |c: char| std::iter::repeat_n(' ', c.len_utf8());
        let mut plain = String::with_capacity(document.len());
        document.chars().for_each(|c| if is_rare_space(c) { plain.extend(spaces(c)) } else { plain.push(c) });
        document = plain;
    }
    document + "runcmd:\n"
}

/// Commands are written with Go's `%q`, whose backslashes Jinja refuses inside a tag.
fn push_go_quoted(document: &mut String, command: &str) {
    for character in command.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => document.extend(character.escape_default()),
            _ => document.push(character),
        }
    }
}
