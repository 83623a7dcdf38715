//! What a config's commands and files may do on the node, as far as their words tell.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use capi_model::kubeadm::File;
use capi_model::{Bootstrap, Text, budget, contains};

use super::file_name;

/// Without their folders, since a script may change to those first.
const KUBEADM_FILES: [&str; 4] = ["/run/kubeadm", "kubeadm.yml", "kubeadm.yaml", "kubeadm-join-config"];
const SCRIPT_ENDINGS: [&str; 4] = [".sh", ".bash", ".py", ".ps1"];
/// Where the programs are that do only what their arguments say.
const SYSTEM_FOLDERS: [&str; 4] = ["/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/"];

pub(crate) struct Scripts<'a> {
    /// The commands, files and additional configuration that can act before kubeadm runs, and the later commands.
    texts: Vec<&'a str>,
    words: OnceCell<BTreeSet<&'a str>>,
    /// The words of the early texts that name kubeadm's file.
    editors_words: BTreeSet<&'a str>,
    /// Whether something runs before kubeadm whose text is encoded, in a Secret or in the image.
    pub(crate) has_unseen_script: bool,
}

impl<'a> Scripts<'a> {
    pub(super) fn of(bootstrap: &Bootstrap<'a>, files: &[File<'a>]) -> Self {
        let mut texts = bootstrap.early_texts();
        let editors = texts.iter().filter(|text| KUBEADM_FILES.iter().any(|file| contains(text, file)));
        let editors_words = editors.flat_map(|text| words(text)).collect();
        texts.extend(bootstrap.late_commands().iter().map(Text::text));

        let seen: BTreeSet<_> = files.iter().filter(|file| !file.is_opaque()).map(|file| file.path.text()).collect();
        let is_hidden_script = |file: &File<'_>| {
            file.is_opaque() && (is_script(file.path.text()) || file.path.text().contains("/systemd/"))
        };
        let has_unseen_script = files.iter().any(is_hidden_script)
            || bootstrap.early_commands().iter().any(|command| scripts_in(command.text()).any(|s| !seen.contains(s)))
            || bootstrap.runs_unseen_script();
        Self { texts, words: OnceCell::new(), editors_words, has_unseen_script }
    }

    pub(crate) fn may_edit_kubeadm_file(&self) -> bool {
        !self.editors_words.is_empty() || self.has_unseen_script
    }

    /// Whether any command or file has this text.
    pub(crate) fn mention(&self, part: &str) -> bool {
        self.texts.iter().any(|text| !budget::pay_for_search(text) || contains(text, part))
    }

    /// Whether the texts that may edit kubeadm's file have every word of `part`.
    pub(crate) fn editors_name(&self, part: &str) -> bool {
        words(part).next().is_some() && words(part).all(|word| self.editors_words.contains(word))
    }

    /// Whether any text has the last part of a path, and so may write, change or use that file or folder.
    pub(crate) fn name_file(&self, path: &str) -> bool {
        let all = self.words.get_or_init(|| self.texts.iter().flat_map(|text| words(text)).collect());
        words(file_name(path)).all(|word| all.contains(word))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | '+');
    budget::paid_words(
        text.split(move |c| !is_in_word(c)).map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()),
    )
}

fn is_script(path: &str) -> bool {
    SCRIPT_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// The scripts that a command may run: the words that end as a script's name does, and the programs that it starts by
/// a path of their own.
fn scripts_in(command: &str) -> impl Iterator<Item = &str> {
    command.split(['\n', ';', '&', '|', '(']).flat_map(|statement| {
        let words = statement.split([' ', '\t', '"', '\'', ')']);
        let words = words.filter(|word| !matches!(*word, "" | "sudo" | "sh" | "bash" | "source" | "." | "then"));
        words.enumerate().filter_map(|(position, word)| {
            let is_own_program = position == 0
                && (word.starts_with('/') || word.starts_with("./"))
                && !SYSTEM_FOLDERS.iter().any(|folder| word.starts_with(folder));
            (is_own_program || is_script(word)).then_some(word)
        })
    })
}
