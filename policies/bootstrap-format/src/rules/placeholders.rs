//! Placeholders of one format in a config of the other.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use capi_engine::{Actions, Findings, Rule};
use capi_model::Text;
use capi_model::kubeadm::{File, Format, IGNITION_KUBEADM_FILE};

use super::sources::{CLOUD_RENDERER, RENDERER};
use crate::config::{Config, IgnitionConfig};
use crate::jinja::{self, instance_data_expressions};

/// Without its folder, since a script may change to that first.
const KUBEADM_FILE_NAME: &str = "kubeadm.yml";

pub(super) const IGNITION_JINJA: Rule<IgnitionConfig> = Rule {
    name: "ignition-jinja",
    actions: Actions::DENY,
    about: "An Ignition config uses cloud-init's Jinja expressions, which nothing expands. It only warns about \
            commands, files, users and disks, and where a command or script may edit `/etc/kubeadm.yml`. An expression that \
            `sed` replaces passes.",
    source: RENDERER,
    check: ignition_jinja,
};

fn ignition_jinja(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let data = &config.data;
    let has_expression = |text: &&Text<'_>| instance_data_expressions(text.text()).next().is_some();
    let in_kubeadm: Vec<_> = config.braced.iter().filter(has_expression).collect();
    let commands = data.pre_kubeadm_commands.iter().chain(data.post_kubeadm_commands.iter());
    let files = data.files.iter().filter(|file| !file.is_go_template).filter_map(File::plain_content);
    let paths = data.files.iter().map(|file| &file.path);
    let users = data.users.iter().flat_map(|user| {
        [&user.name, &user.gecos, &user.groups, &user.sudo].into_iter().chain(user.ssh_authorized_keys.iter())
    });
    let devices = data.filesystems.iter().flat_map(|filesystem| [&filesystem.device, &filesystem.label]);
    let others = paths.chain(users).chain(devices).chain(data.ntp.servers.iter());
    let in_text: Vec<_> =
        files.chain(commands).chain([&data.additional_config]).chain(others).filter(has_expression).collect();
    if in_kubeadm.is_empty() && in_text.is_empty() {
        return;
    }

    let lines = data.all_texts().flat_map(str::lines);
    let replaced: BTreeSet<_> = lines.filter(|line| is_replacement(line)).flat_map(instance_data_expressions).collect();
    let is_unreplaced =
        |text: &&Text<'_>| instance_data_expressions(text.text()).any(|expression| !replaced.contains(expression));
    let flag_of = flag_names(config);
    let may_be_edited = config.mentions(KUBEADM_FILE_NAME) || config.bootstrap.runs_unseen_script();
    for text in in_kubeadm.into_iter().filter(is_unreplaced) {
        findings
            .add(
                &text.path,
                "Ignition does not expand this Jinja tag; \
                 use a ${VARIABLE}, and run envsubst on /etc/kubeadm.yml before kubeadm",
            )
            .token_at(text.text(), first_tag(text.text(), &replaced))
            .subject(flag_of(text))
            .only_warn_if(may_be_edited);
    }
    for text in in_text.into_iter().filter(is_unreplaced) {
        findings
            .add(
                &text.path,
                "Ignition does not expand Jinja, so a tag here reaches the node as it is; \
                 read the value on the node instead",
            )
            .token_at(text.text(), first_tag(text.text(), &replaced))
            .only_warn_if(true);
    }
}

/// What a snippet shows of the first tag that no command replaces.
fn first_tag(text: &str, replaced: &BTreeSet<&str>) -> Range<usize> {
    let expression = instance_data_expressions(text).find(|expression| !replaced.contains(expression));
    jinja::shown_tag(text, expression.map_or(0, |expression| expression.as_ptr().addr() - text.as_ptr().addr()))
}

/// Gives the flag whose value a text is, or `""`. In v1beta2 the path does not tell one flag from another.
fn flag_names<'a>(config: &Config<'a>) -> impl Fn(&Text<'_>) -> &'a str + use<'a> {
    let args = config.kubeadm.components().flat_map(|setup| &setup.args);
    let names: BTreeMap<_, _> = args.map(|arg| (arg.value.as_ptr(), arg.name)).collect();
    move |text| names.get(&text.text().as_ptr()).copied().unwrap_or_default()
}

fn is_replacement(line: &str) -> bool {
    line.contains(KUBEADM_FILE_NAME)
        || line.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| matches!(word, "sed" | "perl" | "awk"))
}

pub(super) const UNSUBSTITUTED_VARIABLE: Rule<IgnitionConfig> = Rule {
    name: "unsubstituted-variable",
    actions: Actions::DENY,
    about: "Under Ignition, kubeadm's configuration holds a `${VARIABLE}`, but nothing mentions `/etc/kubeadm.yml`. \
            It only warns if there are commands, an `additionalConfig` or a unit whose text cannot be seen, since \
            they may run a script from the image.",
    source: RENDERER,
    check: unsubstituted_variable,
};

fn unsubstituted_variable(config: &IgnitionConfig<'_>, findings: &mut Findings) {
    let variables: Vec<_> = config.braced.iter().filter(|text| has_variable(text.text())).collect();
    if variables.is_empty() || config.mentions(KUBEADM_FILE_NAME) {
        return;
    }
    let has_unseen_unit =
        config.data.files.iter().any(|file| file.is_opaque() && file.path.text().contains("/systemd/"));
    let may_run_script = !config.data.pre_kubeadm_commands.is_empty()
        || config.data.additional_config.filled().is_some()
        || has_unseen_unit;
    let flag_of = flag_names(config);
    for text in variables {
        findings
            .add(
                &text.path,
                "nothing fills this variable in, so kubeadm gets it as it is; \
                run envsubst on /etc/kubeadm.yml in preKubeadmCommands",
            )
            .subject(flag_of(text))
            .only_warn_if(may_run_script);
    }
}

/// Whether there is a `${NAME}`.
fn has_variable(text: &str) -> bool {
    text.split("${").skip(1).filter_map(|rest| rest.split_once('}')).any(|(name, _)| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

pub(super) const IGNITION_IDIOM: Rule<Config> = Rule {
    name: "ignition-idiom",
    actions: Actions::DENY,
    about: "A cloud-config uses a `${COREOS_…}` variable or `/etc/kubeadm.yml`, which exist only under Ignition. \
            It denies a node name that no command could fill in, and otherwise warns.",
    source: CLOUD_RENDERER,
    check: ignition_idiom,
};

fn ignition_idiom(config: &Config<'_>, findings: &mut Findings) {
    let data = &config.data;
    if config.format != Format::CloudConfig {
        return;
    }
    let variables: Vec<_> = config.braced.iter().filter(|text| text.text().contains("${COREOS_")).collect();
    if !variables.is_empty() && !config.mentions("/run/kubeadm") {
        // Any other command may run a script from the image.
        let is_for_ignition = |line: &str| {
            line.contains(IGNITION_KUBEADM_FILE)
                && ["envsubst ", "mv ", "sed "].iter().any(|program| line.starts_with(program))
        };
        let mut lines = data
            .boot_commands
            .iter()
            .chain(data.pre_kubeadm_commands.iter())
            .flat_map(|command| command.text().lines());
        let may_be_filled = lines.any(|line| !is_for_ignition(line) || line.contains([';', '&', '|']));
        for text in variables {
            let is_node_name =
                config.kubeadm.nodes.iter().any(|node| node.name.path.segments() == text.path.segments());
            findings
                .add(
                    &text.path,
                    "cloud-init does not fill in a ${COREOS_...} variable; \
                     set format: ignition, or use a Jinja expression",
                )
                .only_warn_if(may_be_filled || !is_node_name);
        }
    }

    let first_use = data
        .pre_kubeadm_commands
        .iter()
        .find_map(|command| Some((command, command.text().split_once(IGNITION_KUBEADM_FILE)?.0)));
    if let Some((command, before)) = first_use {
        let makes_or_tests_it = before.contains("/run/kubeadm")
            || [">", "tee", "touch", "-o", "-f", "-e"].iter().any(|word| before.trim_end().ends_with(word));
        if !makes_or_tests_it && !data.files.iter().any(|file| file.path.text() == IGNITION_KUBEADM_FILE) {
            findings
                .add(
                    &command.path,
                    "this command uses /etc/kubeadm.yml, which only Ignition writes; \
                     under cloud-config use the file in /run/kubeadm",
                )
                .token(IGNITION_KUBEADM_FILE)
                .only_warn_if(true);
        }
    }
}
