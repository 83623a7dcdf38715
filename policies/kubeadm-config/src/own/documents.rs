//! The YAML in a file that a config carries, and how to report what is wrong with it.

use std::rc::Rc;

use capi_engine::{Edit, Findings};
use capi_model::kubeadm::File;
use capi_yaml::{Dialect, Error, Limits, Node, Problem, Typed, line_of};

use super::{OwnConfig, has_template_tag, is_placeholder, looks_like_stub};

const LIMITS: Limits = Limits { depth: 64, alias_bytes: 16 << 10 };
const MAX_BYTES: usize = 256 << 10;
/// Each document may expand its aliases, so their number is bounded too: a document counts as at least this long.
const MIN_DOCUMENT_BYTES: usize = 1 << 10;
const MAX_FAULTS_IN_FILE: usize = 10;

/// One document of a file.
pub(crate) struct Document {
    pub(crate) root: Rc<Node>,
    /// The byte of the file from which the spans of its nodes count.
    start: usize,
}

/// Something that is wrong in a file.
pub(crate) struct FileFault {
    /// What will happen and what to do. It may name a field, and repeats no value.
    message: String,
    subject: String,
    offset: usize,
    /// How many bytes from there on a snippet may show.
    shown_bytes: usize,
    /// How many bytes from there on are to be replaced, and by what.
    repair: Option<(usize, String)>,
    is_in_doubt: bool,
    /// Whether it is what a file looks like that a command has yet to complete, or uses for another purpose.
    suits_a_command: bool,
}

impl FileFault {
    pub(crate) fn new(document: &Document, node: &Node, subject: &str, message: String) -> Self {
        let offset = document.start + node.span.start;
        let subject = subject.into();
        Self { message, subject, offset, shown_bytes: 0, repair: None, is_in_doubt: false, suits_a_command: false }
    }

    /// A fault in a key. A snippet shows the key if it looks like the name of a field.
    pub(crate) fn of_key(document: &Document, key: &Node, name: &str, message: String) -> Self {
        let is_field_name =
            key.span.len() <= name.len() + 2 && name.len() <= 64 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        Self { shown_bytes: if is_field_name { key.span.len() } else { 0 }, ..Self::new(document, key, name, message) }
    }

    /// Offers to write the fault's node in another way.
    pub(crate) fn respelt(self, node: &Node, new: Option<String>) -> Self {
        Self { repair: new.filter(|_| !node.is_anchored).map(|new| (node.span.len(), new)), ..self }
    }

    /// A value of the wrong type, unless it is a placeholder.
    pub(crate) fn of_value(document: &Document, node: &Node, subject: &str, message: String) -> Option<Self> {
        let fault = Self::new(document, node, subject, message);
        match node.typed() {
            Some(Typed::Text(text)) if is_placeholder(text) => None,
            Some(Typed::Text(text)) => Some(fault.unless_a_command_names_it().only_warn_if(looks_like_stub(text))),
            _ => Some(fault),
        }
    }

    /// YAML that cannot be read. `result` says what the program then does.
    pub(crate) fn of_error(error: &Error, result: &str) -> Self {
        let is_limit = error.problem.is_limit();
        let message = if is_limit {
            format!("this file was not checked, because {}", error.problem)
        } else {
            format!("this is not valid YAML ({}), so {result}; correct it", error.problem)
        };
        Self {
            message,
            subject: String::new(),
            offset: error.offset,
            shown_bytes: 0,
            repair: None,
            is_in_doubt: is_limit,
            suits_a_command: !is_limit,
        }
    }

    pub(crate) fn only_warn_if(self, is_in_doubt: bool) -> Self {
        Self { is_in_doubt: self.is_in_doubt || is_in_doubt, ..self }
    }

    pub(crate) fn unless_a_command_names_it(self) -> Self {
        Self { suits_a_command: true, ..self }
    }
}

/// Parses the files that one rule reads, up to a limit for all of them together.
#[derive(Default)]
pub(crate) struct Parser {
    parsed_bytes: usize,
}

impl Parser {
    /// The documents of a file, split and trimmed as kubeadm does with a patch. There are none if its final text is
    /// unknown.
    pub(crate) fn documents(&mut self, file: &File<'_>) -> Result<Vec<Document>, Error> {
        let mut documents = Vec::new();
        for (start, section) in final_text(file).into_iter().flat_map(sections) {
            documents.extend(self.parse(section, start)?);
        }
        Ok(documents)
    }

    /// The first document of a file, which is all that the kubelet reads.
    pub(crate) fn first_document(&mut self, file: &File<'_>) -> Result<Option<Document>, Error> {
        final_text(file).map_or(Ok(None), |text| self.parse(text, 0))
    }

    fn parse(&mut self, text: &str, start: usize) -> Result<Option<Document>, Error> {
        self.parsed_bytes = self.parsed_bytes.saturating_add(text.len().max(MIN_DOCUMENT_BYTES));
        if self.parsed_bytes > MAX_BYTES {
            return Err(Error { problem: Problem::TooLong(MAX_BYTES), offset: start });
        }
        match capi_yaml::first_document(text, Dialect::GoYaml2, LIMITS) {
            Ok(root) => Ok(root.filter(|root| !root.is_null()).map(|root| Document { root, start })),
            Err(error) if !error.problem.is_limit() && has_bare_placeholder(text) => Ok(None),
            Err(error) => Err(Error { offset: start + error.offset, ..error }),
        }
    }
}

impl OwnConfig<'_> {
    /// Reports the faults of a file. They only warn if something on the node may change the file first.
    pub(crate) fn report_in_file(&self, findings: &mut Findings, file: &File<'_>, faults: Vec<FileFault>) {
        if faults.is_empty() {
            return;
        }
        let (scripts, path) = (self.scripts(), file.path.text());
        let is_named = scripts.name_file(path);
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let may_change = is_named || scripts.has_unseen_script || scripts.name_file(folder);
        for fault in faults.into_iter().filter(|fault| !(is_named && fault.suits_a_command)).take(MAX_FAULTS_IN_FILE) {
            let (text, start) = (file.content.text(), fault.offset);
            let line = line_of(text, start);
            let edit =
                fault.repair.map(|(bytes, new)| Edit::replace_bytes(&file.content.path, start..start + bytes, new));
            findings
                .add(&file.content.path, format!("line {line}: {}", fault.message))
                .subject([path, &fault.subject].join("\0"))
                .only_warn_if(fault.is_in_doubt || may_change)
                .token_at(text, start..start + fault.shown_bytes)
                .fix_in_files(edit);
        }
    }
}

/// The content, if that is what the file will hold. Text that starts indented loses its indentation on the way.
fn final_text<'a>(file: &File<'a>) -> Option<&'a str> {
    let text = file.plain_content().filter(|_| !file.is_go_template && !file.append.is_true())?.text();
    (!has_template_tag(text) && !text.trim_start_matches(['\r', '\n']).starts_with([' ', '\t'])).then_some(text)
}

/// Whether a text may have a placeholder that breaks the YAML around it until it is replaced.
fn has_bare_placeholder(text: &str) -> bool {
    ["${", "$(", "@@", "%%", "<%", "ENC["].iter().any(|mark| text.contains(mark))
}

/// The trimmed parts between the lines that start with `---`, each with its first byte.
fn sections(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = text.match_indices("\n---").map(|(at, _)| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| {
        let section = text.get(std::mem::replace(start, end)..end)?;
        let body = section.strip_prefix("---").map_or(section, |rest| rest.split_once('\n').unwrap_or_default().1);
        let body = body.trim_start();
        Some((end - body.len(), body.trim_end()))
    })
}
