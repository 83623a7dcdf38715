//! Commands joined into one script, as cloud-init and the Ignition templates join them.

use capi_model::Text;
use capi_model::kubeadm::Format;

use super::cursor::{Cursor, Stop};
use super::{Fault, grammar, placeholders};

/// Stands for the provider's own commands. Their quotes are balanced, so one word does as well.
const NODE_START: &str = "start-node\n";
/// Programs that may run a here-document as a script, and so start the node from inside it.
const SHELLS: [&str; 13] =
    ["sh", "bash", "dash", "ash", "ksh", "zsh", "SHELL", "su", "sudo", "ssh", "chroot", "nsenter", "source"];

/// The commands of one script.
pub(crate) struct Script<'c, 'a> {
    pub(crate) format: Format,
    pub(crate) before: &'c [Text<'a>],
    /// The commands after the one that starts the node, or `None` if this script does not start it.
    pub(crate) after: Option<&'c [Text<'a>]>,
}

/// The first fault of a script. A shell reads no further.
pub(crate) struct Problem<'c, 'a> {
    pub(crate) fault: Fault,
    pub(crate) command: &'c Text<'a>,
    /// The line of that command, counted from 1.
    pub(crate) line: usize,
    /// Whether the fault comes before the node is started.
    pub(crate) stops_node: bool,
    /// Whether every shell has this fault, whatever the placeholders become.
    pub(crate) is_certain: bool,
}

impl<'c, 'a> Script<'c, 'a> {
    pub(crate) fn problem(&self) -> Option<Problem<'c, 'a>> {
        let written = || self.commands().map(Text::text);
        if written().all(is_plain) {
            return None;
        }
        // Whether the placeholders are replaced depends on the provider, so a fault has to be there either way.
        let as_written = self.read(written())?;
        let filled: Vec<_> = written().map(placeholders::fill).collect::<Option<_>>()?;
        let problem = self.read(filled.iter().map(|command| command.text.as_str()))?;
        let is_certain = problem.is_certain
            && (as_written.is_certain && as_written.stops_node == problem.stops_node)
            && filled.iter().all(|command| command.is_predictable);
        Some(Problem { is_certain, ..problem })
    }

    fn commands(&self) -> impl Iterator<Item = &'c Text<'a>> + use<'c, 'a> {
        self.before.iter().chain(self.after.unwrap_or_default())
    }

    fn read<'t>(&self, mut commands: impl Iterator<Item = &'t str>) -> Option<Problem<'c, 'a>> {
        let (mut text, mut item_starts) = (String::new(), Vec::new());
        self.append(commands.by_ref().take(self.before.len()), &mut text, &mut item_starts);
        if self.format == Format::Ignition {
            text.push('\n');
        }
        let node_start = self.after.map(|_| text.len());
        text.extend(node_start.map(|_| NODE_START));
        self.append(commands, &mut text, &mut item_starts);

        let mut cursor = Cursor { text: &text, item_starts: &item_starts, node_start, ..Cursor::default() };
        let (fault, offset) = first_fault(&mut cursor).filter(|_| !has_split_word(text.as_bytes()))?;
        let index = item_starts.partition_point(|start| *start <= offset).saturating_sub(1);
        let command = self.commands().nth(index)?;
        let line = text.get(*item_starts.get(index)?..offset)?.matches('\n').count() + 1;
        let stops_node = node_start.is_some_and(|start| fault == Fault::Swallowed || cursor.command_start <= start);
        let is_certain = !cursor.is_in_doubt
            && match fault {
                Fault::Unclosed(..) | Fault::Unexpected(_) => true,
                Fault::UnendedHereDocument => !may_feed_a_shell(&text, offset),
                Fault::Swallowed | Fault::Exits | Fault::TooDeep => false,
            };
        Some(Problem { fault, command, line: line.min(command.text().lines().count().max(1)), stops_node, is_certain })
    }

    fn append<'t>(&self, commands: impl Iterator<Item = &'t str>, text: &mut String, starts: &mut Vec<usize>) {
        for command in commands {
            starts.push(text.len());
            // Under Ignition the script passes through a YAML block, which knows only one kind of line break.
            if self.format == Format::Ignition && command.contains('\r') {
                text.push_str(&command.replace("\r\n", "\n").replace('\r', "\n"));
            } else {
                text.push_str(command);
            }
            text.push('\n');
        }
    }
}

/// Whether a command is only a program and its arguments.
fn is_plain(command: &str) -> bool {
    let is_syntax = |byte| matches!(byte, b'\n' | b'"'..=b')' | b';' | b'<' | b'>' | b'\\' | b'`' | b'|');
    !command.bytes().any(is_syntax) && !command.split_ascii_whitespace().next().is_some_and(grammar::is_special)
}

/// The fault, and the byte to blame for it.
fn first_fault(cursor: &mut Cursor<'_>) -> Option<(Fault, usize)> {
    let result = cursor.script();
    let missed_start = cursor.node_start.filter(|_| !cursor.has_met_node_start);
    let swallowed = missed_start.filter(|start| *start < cursor.command_start);
    if let Some(start) = swallowed {
        return Some((Fault::Swallowed, cursor.swallower.unwrap_or(start.saturating_sub(1))));
    }
    match result {
        Ok(()) | Err(Stop::Unsure) => None,
        Err(Stop::Fault(Fault::Exits, offset)) => {
            let starts_node_itself = ["kubeadm init", "kubeadm join"].iter().any(|own| cursor.since(0).contains(own));
            missed_start.filter(|_| !starts_node_itself).map(|_| (Fault::Exits, offset))
        }
        Err(Stop::Fault(fault @ (Fault::TooDeep | Fault::UnendedHereDocument), offset)) => Some((fault, offset)),
        Err(Stop::Fault(fault, offset)) => {
            let quote = cursor.runaway.filter(|(fault, _)| *fault != Fault::UnendedHereDocument);
            Some(quote.unwrap_or((fault, offset)))
        }
    }
}

/// Whether a line is continued in the middle of a word or an operator, which the cursor takes for two.
fn has_split_word(text: &[u8]) -> bool {
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n');
    text.array_windows().any(|[before, backslash, line_break, after]| {
        (*backslash, *line_break) == (b'\\', b'\n') && !is_blank(before) && !is_blank(after)
    })
}

fn may_feed_a_shell(text: &str, offset: usize) -> bool {
    let (before, after) = text.split_at_checked(offset).unwrap_or_default();
    let line = before.rsplit('\n').take(1).chain(after.split('\n').take(1));
    let words: Vec<_> = line.flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric() && c != '.')).collect();
    let is_tee = words.contains(&"tee");
    words.iter().any(|word| SHELLS.contains(word) && !(*word == "sudo" && is_tee))
}
