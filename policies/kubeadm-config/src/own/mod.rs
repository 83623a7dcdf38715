//! A kubeadm config that is judged itself, so that its files and commands are in sight.
//!
//! A look-up brings neither, and they may change any value. So the rules on this view do not run for the machines
//! that use a config.

pub(crate) mod documents;
pub(crate) mod patches;
mod scripts;
mod settings;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use capi_engine::{Context, Edit, Findings, Subject};
use capi_model::kubeadm::{File, NodeValues};
use capi_model::{Bootstrap, List, Path, Role, Segment, Text, budget, has_placeholder};

use crate::setup::Setup;
use scripts::Scripts;

/// Where kubeadm writes the kubelet's configuration.
pub(crate) const KUBELET_FILE: &str = "/var/lib/kubelet/config.yaml";
/// What Tinkerbell, CloudStack and SOPS replace, and `has_placeholder` cannot tell from ordinary text.
const BARE_PLACEHOLDERS: [&str; 3] = ["PROVIDER_ID", "ds.meta_data.failuredomain", "ENC["];

/// What it takes of the request's budget to sort a file by its path.
const SORTING_PRICE: u64 = 10_000;

pub(crate) struct OwnConfig<'a> {
    pub(crate) setup: Setup<'a>,
    pub(crate) bootstrap: Bootstrap<'a>,
    pub(crate) files: List<File<'a>>,
    /// In the order of `setup.kubeadm.nodes`.
    pub(crate) nodes: Vec<NodeValues<'a>>,
    scripts: OnceCell<Scripts<'a>>,
}

impl Subject for OwnConfig<'static> {
    type View<'a> = OwnConfig<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = OwnConfig<'a>> {
        OwnConfig::read(context)
    }
}

impl<'a> OwnConfig<'a> {
    pub(crate) fn read(context: &'a Context<'a>) -> Option<Self> {
        let bootstrap = Bootstrap::of(context.object).filter(|_| context.object.kind.is_kubeadm())?;
        let setup = Setup::read(context)?;
        Some(Self {
            files: bootstrap.files(),
            nodes: setup.kubeadm.node_values(),
            setup,
            bootstrap,
            scripts: OnceCell::new(),
        })
    }

    pub(crate) fn is_for_workers(&self) -> bool {
        self.setup.kubeadm.cluster.is_none()
    }

    /// Whether this is a template of a ClusterClass, whose patches may add what seems to be missing.
    pub(crate) fn may_be_completed(&self) -> bool {
        let object = self.bootstrap.object;
        object.kind.role == Role::ControlPlaneTemplate || object.metadata().is_owned_by_class()
    }

    /// Whether the machines that read a field may all be there already, or may not exist.
    pub(crate) fn may_go_unread(&self, field: &Path) -> bool {
        field.is_maybe_unused() || (field.is_init_only() && self.setup.context.is_initialized_control_plane)
    }

    /// The wanted files that the node is left with, in the order of their paths. Of two with one path the later counts.
    pub(crate) fn last_files(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &File<'a>> {
        let wanted = self.files.iter().filter(|file| is_wanted(file.path.text()));
        let wanted = wanted.take_while(|_| budget::pay(1, SORTING_PRICE));
        wanted.map(|file| (file.path.text(), file)).collect::<BTreeMap<_, _>>().into_values()
    }

    pub(crate) fn scripts(&self) -> &Scripts<'a> {
        self.scripts.get_or_init(|| Scripts::of(&self.bootstrap, &self.files))
    }

    /// Reports a value that stops the node as it is written, unless something is to replace it.
    pub(crate) fn refuse_as(&self, findings: &mut Findings, field: &Text<'_>, refusal: Refusal<'_>) {
        self.refuse_for(findings, field, refusal, None);
    }

    /// The same, with the value that was surely meant, if there is one.
    pub(crate) fn refuse_for(
        &self,
        findings: &mut Findings,
        field: &Text<'_>,
        refusal: Refusal<'_>,
        meant: Option<&str>,
    ) {
        let value = field.text();
        if is_placeholder(value) {
            return;
        }
        let (scripts, is_stub) = (self.scripts(), looks_like_stub(value));
        let may_be_edited = scripts.may_edit_kubeadm_file();
        let is_replaced =
            (may_be_edited && is_stub) || scripts.editors_name(value) || scripts.editors_name(key_of(&field.path));
        if !is_replaced {
            findings
                .add(&field.path, refusal.message)
                .subject(refusal.subject)
                .only_warn_if(refusal.is_in_doubt || may_be_edited || is_stub)
                .fix_in_files(meant.map(|meant| Edit::set(&field.path, meant)));
        }
    }
}

/// What to report of a value.
pub(crate) struct Refusal<'t> {
    pub(crate) message: String,
    /// What tells this fault from another in the same list. It is never a credential.
    pub(crate) subject: &'t str,
    pub(crate) is_in_doubt: bool,
}

/// Whether Jinja, a provider or a tool will put something else in the value's place.
pub(crate) fn is_placeholder(value: &str) -> bool {
    has_placeholder(value) || BARE_PLACEHOLDERS.iter().any(|placeholder| value.contains(placeholder))
}

/// Whether a text has a tag that Jinja, or a provider's Go template, replaces before the node sees it.
pub(crate) fn has_template_tag(text: &str) -> bool {
    let follows = |first, rests: &[&str]| {
        let mut texts_after = text.match_indices(first).filter_map(|(at, _)| text.get(at + 1..));
        texts_after.any(|after| rests.iter().any(|rest| after.starts_with(rest)))
    };
    // A search for one character is many times cheaper than one for a string.
    follows('{', &["{", "%", "#"]) || follows('[', &["[["])
}

/// Whether a value has a part such as `NODE_IP`, `VIP` or `#zone#`, as people write for `sed` to replace.
pub(crate) fn looks_like_stub(value: &str) -> bool {
    let is_capitals = |word: &str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    value.contains('#')
        || is_capitals(value)
        || value.split(['.', ':', '/', '-']).any(|word| word.contains('_') && is_capitals(word))
}

/// The name of a field, or of the list that holds it.
fn key_of(path: &Path) -> &str {
    let mut segments = path.segments().into_iter().rev();
    segments.find_map(|segment| if let Segment::Key(key) = segment { Some(key) } else { None }).unwrap_or_default()
}

/// The last part of a path on the node.
pub(crate) fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default()
}

/// What follows a folder in a path below it, without the leading slash.
pub(crate) fn below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let path = (budget::pay_if_long(folder) && budget::pay_if_long(path)).then_some(path)?;
    Some(path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')?.trim_start_matches('/'))
}

/// Whether a path is absolute and has one spelling, so that it can be compared as text.
pub(crate) fn is_plain_path(path: &str) -> bool {
    budget::pay_if_long(path)
        && path.starts_with('/')
        && !is_placeholder(path)
        && !["//", "/./", "/../"].iter().any(|step| path.contains(step))
}
