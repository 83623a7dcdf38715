//! A restart of the machine in the middle of its bootstrap.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;

use crate::config::Config;

const REBOOTS: [&str; 5] = ["reboot", "reboot now", "reboot -f", "systemctl reboot", "shutdown -r now"];

pub(super) const EARLY_REBOOT: Rule<Config> = Rule {
    name: "early-reboot",
    actions: Actions::WARN,
    about: "Under cloud-config, one of `preKubeadmCommands` reboots the machine. cloud-init runs those commands and \
            kubeadm only once, so the node never joins. A reboot under a condition passes, and so does a config that \
            runs kubeadm or cloud-init again by itself.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/pkg/cloudinit/node.go",
    check: early_reboot,
};

fn early_reboot(config: &Config<'_>, findings: &mut Findings) {
    let commands = &config.data.pre_kubeadm_commands;
    let is_reboot = |text: &str| REBOOTS.contains(&text.trim().trim_start_matches("sudo "));
    let Some(command) = commands.iter().find(|command| is_reboot(command.text())) else { return };
    // The items are lines of one script, so a condition may open in an earlier one.
    let may_be_guarded = commands.iter().any(|command| matches!(command.text().trim(), "fi" | "esac" | "}"));
    let may_resume =
        ["kubeadm join", "kubeadm init", "cloud-init", "/var/lib/cloud"].iter().any(|text| config.mentions(text));
    if config.format == Format::CloudConfig && !may_be_guarded && !may_resume {
        let message = "the machine will restart before kubeadm has run, and never run it again; move the reboot to \
                       postKubeadmCommands, or build the change into the image";
        findings.add(&command.path, message);
    }
}
