//! The programs that an object gives flags to, under any provider, and the release that they will have.

use std::cell::OnceCell;

use capi_engine::{Context, Finding, Findings, Subject};
use capi_model::flags::{Flag, Program, may_be_replaced};
use capi_model::kubeadm::Component;
use capi_model::{Bootstrap, Release, Role, budget, has_placeholder};

use crate::editors::Editors;
use crate::target::Target;

/// The flags in the request's object, or in the config that it references.
pub(crate) struct Programs<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) all: Vec<Program<'a>>,
    pub(crate) is_kubeadm: bool,
    pub(crate) release: Option<Release>,
    is_release_a_guess: bool,
    editors: OnceCell<Editors>,
    has_unseen_sources: OnceCell<bool>,
    runs_nothing_early: OnceCell<bool>,
}

/// A flag, with the program that gets it.
#[derive(Clone, Copy)]
pub(crate) struct Given<'p, 'a> {
    pub(crate) program: &'p Program<'a>,
    pub(crate) flag: &'p Flag<'a>,
}

impl Subject for Programs<'static> {
    type View<'a> = Programs<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Programs<'a>> {
        Programs::read(context)
    }
}

impl<'a> Programs<'a> {
    fn read(context: &'a Context<'a>) -> Option<Self> {
        let object = context.object;
        // Without flags there is no need to look for the config's users. Other rules look for those of kubeadm's anyway.
        let is_config = matches!(object.kind.role, Role::BootstrapConfig | Role::BootstrapTemplate);
        if is_config && !object.kind.is_kubeadm() && Program::all_of(object, true).is_empty() {
            return None;
        }
        let Target { config, is_for_workers, release, is_release_a_guess } = Target::find(context, Program::fits)?;
        let (all, is_kubeadm) = (Program::all_of(config, is_for_workers), config.kind.is_kubeadm());
        if all.is_empty() {
            return None;
        }
        if release.is_none() && !is_kubeadm {
            context.note_missing_version();
        }
        let (editors, has_unseen_sources, runs_nothing_early) = Default::default();
        Some(Self {
            context,
            all,
            is_kubeadm,
            release,
            is_release_a_guess,
            editors,
            has_unseen_sources,
            runs_nothing_early,
        })
    }

    /// Whether the release is known, and is 1.`minor` or later.
    pub(crate) fn is_from(&self, minor: u32) -> bool {
        self.release.is_some_and(|release| release >= Release::v1(minor))
    }

    /// Whether kubeadm applies patches, which may change any program's settings.
    pub(crate) fn has_patches(&self) -> bool {
        self.all.iter().any(|program| program.patches_directory.is_some())
    }

    /// Every flag that reaches its program as one.
    pub(crate) fn flags(&self) -> impl Iterator<Item = Given<'_, 'a>> {
        self.all_items().filter(|given| !given.flag.lacks_dashes)
    }

    /// The flags, and the items that lack the dashes to be one.
    pub(crate) fn all_items(&self) -> impl Iterator<Item = Given<'_, 'a>> {
        self.all
            .iter()
            .flat_map(|program| program.flags.iter().map(move |flag| Given { program, flag }))
            .take_while(|_| !budget::is_spent())
    }

    /// Whether something on the node may change a flag before it is used. Only the judged object's own commands and
    /// files are seen, since a look-up does not bring them.
    pub(crate) fn may_change_on_node(&self, component: Component, word: &str) -> bool {
        let folders = self.all.iter().filter_map(|program| program.patches_directory);
        self.editors.get_or_init(|| Editors::of(self.context.object, folders)).may_change(component, word)
    }

    /// Whether the judged object is a finished kubeadm config with no command or file that could fill a variable in.
    pub(crate) fn runs_nothing_early(&self) -> bool {
        *self.runs_nothing_early.get_or_init(|| {
            let object = self.context.object;
            // In a template for clusterctl, which fills variables in, the name has one too.
            let config = Bootstrap::of(object).filter(|_| self.is_kubeadm && !has_placeholder(object.name()));
            config.is_some_and(|config| config.files().is_empty() && config.early_texts().concat().is_empty())
        })
    }

    /// Adds a finding of a rule that denies by default. `word` is the part of the flag that is at fault.
    ///
    /// Release 0.1.0 of these rules judged kubeadm's kinds alone, so the others are denied only in preview.
    pub(crate) fn deny<'f>(
        &self,
        findings: &'f mut Findings,
        given: Given<'_, '_>,
        word: &str,
        message: String,
    ) -> &'f mut Finding {
        let is_newly_judged = !self.is_kubeadm && !self.context.settings.is_preview();
        let is_in_doubt = is_newly_judged || self.may_be_changed(given, word);
        findings.add(&given.flag.path, message).subject(word).only_warn_if(is_in_doubt)
    }

    /// The same for a finding that rests on the release.
    pub(crate) fn deny_in_release<'f>(
        &self,
        findings: &'f mut Findings,
        given: Given<'_, '_>,
        word: &str,
        message: String,
    ) -> &'f mut Finding {
        self.deny(findings, given, word, message).only_warn_if(self.is_release_a_guess)
    }

    /// Adds a finding of a rule that denies in preview. Such a rule also heeds scripts that it cannot read.
    pub(crate) fn report<'f>(
        &self,
        findings: &'f mut Findings,
        given: Given<'_, '_>,
        word: &str,
        message: String,
    ) -> &'f mut Finding {
        let is_in_doubt = self.is_release_a_guess || self.may_be_changed(given, word) || self.has_unseen_sources();
        findings.add(&given.flag.path, message).subject(word).only_warn_if(is_in_doubt)
    }

    fn may_be_changed(&self, Given { program, flag }: Given<'_, '_>, word: &str) -> bool {
        // A look-up does not bring the further configuration files with which other providers' flags are replaced.
        let may_be_replaced = !self.is_kubeadm && (flag.path.referent().is_some() || self.has_unseen_sources());
        may_be_replaced || self.may_change_on_node(program.component, word)
    }

    fn has_unseen_sources(&self) -> bool {
        *self.has_unseen_sources.get_or_init(|| {
            let object = self.context.object;
            may_be_replaced(object) || Bootstrap::of(object).is_some_and(|config| config.runs_unseen_script())
        })
    }
}

/// Whether a list has a Jinja statement, or one of Scaleway's Go templates, which may drop some of its items.
pub(crate) fn may_leave_items_out(flag: &Flag<'_>) -> bool {
    flag.text().contains("{%") || flag.text().contains("[[[ if")
}
