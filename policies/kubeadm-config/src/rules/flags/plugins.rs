//! The API server's lists of admission plugins.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::Component;
use capi_model::{quote, split_outside_placeholders};

use super::MOST_FAULTS;
use crate::facts::{PLUGINS, Standing};
use crate::programs::{Given, Programs, may_leave_items_out};
use crate::setup::is_templated;

pub(super) const ENABLED: &str = "enable-admission-plugins";
pub(super) const DISABLED: &str = "disable-admission-plugins";

/// The items of a list flag, with their white space. The program reads the first line alone, as comma-separated values.
pub(super) fn list_items(list: &str) -> impl Iterator<Item = &str> {
    let line = if is_templated(list) { Some(list) } else { list.lines().find(|line| !line.is_empty()) };
    line.into_iter().flat_map(|line| split_outside_placeholders(line, ',')).filter(|item| !is_templated(item))
}

fn plugin_lists<'p, 'a>(programs: &'p Programs<'a>) -> impl Iterator<Item = Given<'p, 'a>> {
    let flags = programs.flags().filter(|given| given.program.component == Component::ApiServer);
    flags.filter(|given| matches!(&*given.flag.name, ENABLED | DISABLED))
}

pub(super) fn plugins<'p, 'a>(programs: &'p Programs<'a>) -> impl Iterator<Item = (Given<'p, 'a>, &'a str)> {
    plugin_lists(programs).flat_map(|given| list_items(given.flag.text()).map(move |item| (given, item)))
}

pub(super) const REMOVED_ADMISSION_PLUGIN: Rule<Programs> = Rule {
    name: "removed-admission-plugin",
    actions: Actions::DENY,
    about: "The API server is told to enable or disable an admission plugin that its version no longer has.",
    source: "https://github.com/kubernetes/kubernetes/pull/124505",
    check: removed_admission_plugin,
};

fn removed_admission_plugin(programs: &Programs<'_>, findings: &mut Findings) {
    for given in plugin_lists(programs) {
        let may_be_left_out = may_leave_items_out(given.flag);
        for plugin in list_items(given.flag.text()).map(str::trim) {
            if let Standing::Removed { since, is_certain } = PLUGINS.standing(plugin, programs.release) {
                let message = format!(
                    "the plugin {plugin} was removed in 1.{since}, so kube-apiserver will not start; remove it"
                );
                programs
                    .deny_in_release(findings, given, plugin, message)
                    .token(plugin)
                    .only_warn_if(!is_certain || may_be_left_out);
            }
        }
    }
}

pub(super) const INVALID_ADMISSION_PLUGIN: Rule<Programs> = Rule {
    name: "invalid-admission-plugin",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A list of admission plugins has an unknown name, white space or an empty item. The API server trims \
            nothing, and heeds case.",
    source: "https://github.com/kubernetes/apiserver/blob/v0.34.0/pkg/server/options/admission.go",
    check: invalid_admission_plugin,
};

fn invalid_admission_plugin(programs: &Programs<'_>, findings: &mut Findings) {
    let faults = plugins(programs).filter_map(|(given, item)| Some((given, item, fault(programs, item)?)));
    for (given, item, (message, is_certain)) in faults.take(MOST_FAULTS) {
        let (plugin, release) = (item.trim(), programs.release);
        let meant = PLUGINS.get(plugin, release).map(|_| plugin).or_else(|| PLUGINS.respelling(plugin, release));
        programs
            .report(findings, given, plugin, message)
            .only_warn_if(!is_certain || is_templated(given.flag.text()))
            .token(plugin)
            .fix_in_files(meant.map(|meant| Edit::respell(&given.flag.path, item, meant)));
    }
}

fn fault(programs: &Programs<'_>, item: &str) -> Option<(String, bool)> {
    let plugin = item.trim();
    if plugin.is_empty() {
        return Some(("kube-apiserver refuses the empty item in this list; remove the spare comma".into(), true));
    }
    match PLUGINS.standing(plugin, programs.release) {
        Standing::Removed { .. } => None,
        Standing::NotYet { since } => {
            Some((format!("{plugin} is known only from 1.{since}, so kube-apiserver may not start; remove it"), false))
        }
        Standing::Unknown { is_certain } => {
            let advice =
                PLUGINS.nearest(plugin, programs.release).map_or("remove it".into(), |meant| format!("write {meant}"));
            Some((format!("kube-apiserver has no admission plugin {}, and exits; {advice}", quote(plugin)), is_certain))
        }
        _ if plugin.len() < item.len() => Some((
            format!("kube-apiserver takes {} for a plugin's name, and will not start; remove the space", quote(item)),
            true,
        )),
        _ => None,
    }
}
