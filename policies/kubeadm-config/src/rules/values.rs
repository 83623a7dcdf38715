//! Values that Cluster API admits and passes on, and that kubeadm then refuses.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::{BootstrapToken, ClusterValues, Format, JoinValues, NodeValues};
use capi_model::{Text, quote};

use crate::own::{OwnConfig, Refusal, has_template_tag};
use crate::syntax;

const TOKEN_GROUP_PREFIX: &str = "system:bootstrappers:";

pub(super) const INVALID_KUBEADM_VALUE: Rule<OwnConfig> = Rule {
    name: "invalid-kubeadm-value",
    actions: Actions::DENY_IN_PREVIEW,
    about: "kubeadm refuses a node name, certificate name, endpoint, address, image repository, path or token. \
            Placeholders pass, but for shell syntax in a node name that nothing fills in. It only warns if a command \
            may edit kubeadm's file, and about `clusterConfiguration` on a running control plane, since \
            `kubeadm join` does not validate that.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go",
    check: invalid_kubeadm_value,
};

fn invalid_kubeadm_value(config: &OwnConfig<'_>, findings: &mut Findings) {
    let mut check = Check { config, findings };
    if let Some(cluster) = config.setup.kubeadm.cluster_values() {
        check.cluster(&cluster);
    }
    for node in &config.nodes {
        check.node_name(&node.name);
        if !config.is_for_workers() {
            check.local_endpoint(node);
        }
        node.bootstrap_tokens.iter().flat_map(|tokens| tokens.iter()).for_each(|token| check.bootstrap_token(token));
        node.join.iter().for_each(|join| check.discovery(join));
    }
}

struct Check<'c, 'a> {
    config: &'c OwnConfig<'a>,
    findings: &'c mut Findings,
}

impl Check<'_, '_> {
    /// Reports a value that is set, is no placeholder and is not valid. `remedy` says what to write.
    fn value(&mut self, field: &Text<'_>, is_valid: impl Fn(&str) -> bool, remedy: &str) {
        self.value_for(field, is_valid, remedy, None);
    }

    /// The same, with what was meant if that is valid.
    fn value_for(&mut self, field: &Text<'_>, is_valid: impl Fn(&str) -> bool, remedy: &str, meant: Option<&str>) {
        if let Some(value) = field.filled().filter(|value| !is_valid(value)) {
            let message = format!("kubeadm refuses {}, and stops; {remedy}", quote(value));
            let meant = meant.filter(|meant| !meant.is_empty() && is_valid(meant));
            self.config.refuse_for(
                self.findings,
                field,
                Refusal { message, subject: value, is_in_doubt: false },
                meant,
            );
        }
    }

    /// Reports a value without repeating it, since it may be or hold a token.
    fn secret(&mut self, field: &Text<'_>, message: &str, is_in_doubt: bool) {
        self.config.refuse_as(self.findings, field, Refusal { message: message.into(), subject: "", is_in_doubt });
    }

    fn cluster(&mut self, cluster: &ClusterValues<'_>) {
        let remedy = "write host or host:port, in lower case and with no scheme or slash";
        // Without a port, a URL means 443 and an endpoint 6443.
        let meant = Some(without_url_parts(&cluster.control_plane_endpoint))
            .filter(|bare| syntax::split_host_and_port(bare).is_some());
        self.value_for(&cluster.control_plane_endpoint, syntax::is_endpoint, remedy, meant);
        // kubeadm puts only the API server's names in lower case itself.
        for name in cluster.api_server_names.iter() {
            let is_valid = |name: &str| syntax::is_certificate_name(&name.to_lowercase());
            self.value(name, is_valid, "write one bare DNS name or IP address in each item");
        }
        for name in cluster.etcd_names.iter().flat_map(|names| names.iter()) {
            self.value(name, syntax::is_certificate_name, "write one lower-case DNS name or IP address in each item");
        }
        for repository in &cluster.image_repositories {
            let remedy = "write a registry and a lower-case path, with no scheme, tag or final slash";
            self.value_for(repository, syntax::is_image_repository, remedy, Some(without_url_parts(repository)));
        }
        for path in [&cluster.certificates_dir, &cluster.etcd_data_dir].into_iter().chain(&cluster.external_etcd_files)
        {
            self.value(path, syntax::is_absolute, "write an absolute path");
        }
        let needs_https = cluster.external_etcd_files.iter().all(|file| file.filled().is_some());
        for endpoint in cluster.external_etcd_endpoints.iter() {
            let is_url = |url: &str| {
                syntax::scheme(url).is_some_and(|scheme| scheme == "https" || !needs_https)
                    && !syntax::has_bad_port(url)
            };
            self.value(endpoint, is_url, "write https://host:port");
        }
    }

    fn node_name(&mut self, name: &Text<'_>) {
        let text = name.text();
        if has_template_tag(text) || !text.contains(['$', '`', '{']) {
            let is_valid = |name: &str| syntax::is_dns_name(&name.trim().to_lowercase());
            return self.value(name, is_valid, "a node name has only letters, digits, hyphens and dots");
        }
        // bootstrap-format reports these variables, since it knows what each format offers.
        let format = self.config.bootstrap.format();
        let is_reported = text.contains("${COREOS_") || (format != Some(Format::CloudConfig) && text.contains("${"));
        if is_reported || self.config.scripts().may_edit_kubeadm_file() {
            return;
        }
        // Any other variable may be meant for a tool that the manifest has yet to pass through.
        let is_for_the_node = ["$(hostname", "`hostname", "$HOSTNAME", "${HOSTNAME"].iter().any(|s| text.contains(s));
        let remedy = match format {
            Some(Format::CloudConfig) => "write {{ local_hostname }}, or remove the name to use the host's",
            _ => "remove the name to use the host's",
        };
        self.findings
            .add(&name.path, format!("nothing fills in {}, and kubeadm refuses it as a name; {remedy}", quote(text)))
            .subject(text)
            .only_warn_if(!is_for_the_node);
    }

    fn local_endpoint(&mut self, node: &NodeValues<'_>) {
        let address = &node.advertise_address;
        self.value(address, |text| syntax::parse_address(text).is_some(), "write one IP address, or remove the field");
        if syntax::parse_address(address.text()).is_some_and(|address| address.is_loopback()) {
            let message = "kubeadm stops on a loopback address, unless that interface has a routable one too; remove \
                           the field";
            let refusal = Refusal { message: message.into(), subject: address.text(), is_in_doubt: true };
            self.config.refuse_as(self.findings, address, refusal);
        }
        if let Some(port) = &node.bind_port
            && let Some(number) = port.value.as_ref().and_then(|text| text.parse::<i64>().ok())
            && u16::try_from(number).is_err()
        {
            self.findings
                .add(&port.path, format!("kubeadm refuses the port {number}, and stops; use one from 1 to 65535"))
                .only_warn_if(self.config.scripts().may_edit_kubeadm_file());
        }
    }

    fn bootstrap_token(&mut self, token: &BootstrapToken<'_>) {
        let is_usage = |usage: &str| matches!(usage, "signing" | "authentication");
        token.usages.iter().for_each(|usage| self.value(usage, is_usage, "write signing or authentication"));
        // kubeadm gives a token a group if it has none, so every token needs this usage.
        if let [only] = &*token.usages
            && only.text() == "signing"
        {
            self.value(only, |_| false, "a token has groups, so add the usage authentication");
        }
        for group in token.groups.iter() {
            self.value(group, is_token_group, "a token's group is system:bootstrappers: and a lower-case name");
        }
    }

    fn discovery(&mut self, join: &JoinValues<'_>) {
        let is_certificate = |path: &str| syntax::is_absolute(path) && path.ends_with(".crt");
        self.value(&join.ca_cert_path, is_certificate, "write an absolute path that ends in .crt");
        for token in [&join.token, &join.tls_bootstrap_token] {
            if token.filled().is_some_and(|token| !syntax::is_bootstrap_token(token)) {
                let message = "kubeadm refuses this token, and stops; write 6 lower-case letters or digits, a dot \
                               and 16 more, or remove the field";
                self.secret(token, message, false);
            }
        }
        if let Some(endpoint) = join.api_server_endpoint.filled() {
            let is_refused = syntax::split_host_and_port(endpoint).is_none();
            if is_refused || endpoint.contains("://") {
                let message = "kubeadm cannot join through this endpoint; write host:port with no scheme, or remove \
                               the field to use the Cluster's";
                self.secret(&join.api_server_endpoint, message, !is_refused);
            }
        }
        for hash in join.ca_cert_hashes.iter().filter(|hash| !is_certificate_hash(hash.text())) {
            let message = "no certificate has this hash, so the node cannot join; write sha256: and 64 hexadecimal \
                           digits, or remove the list to have it filled in";
            self.secret(hash, message, true);
        }
        let Some(file) = join.kube_config_path.filled() else { return };
        if !syntax::is_absolute(file) && syntax::scheme(file).is_some_and(|scheme| scheme != "https") {
            let message = "kubeadm refuses this URL, and stops; write a path, or a URL that starts with https://";
            self.secret(&join.kube_config_path, message, false);
        } else if join.token.filled().or(join.api_server_endpoint.filled()).is_some() {
            let message = "kubeadm refuses discovery by both file and bootstrapToken, and stops; remove one of them";
            self.secret(&join.kube_config_path, message, false);
        }
    }
}

fn without_url_parts<'a>(field: &Text<'a>) -> &'a str {
    field.text().strip_prefix("https://").unwrap_or(field.text()).trim_end_matches('/')
}

fn is_token_group(group: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_name = |name: &str| name.ends_with(is_plain) && name.chars().all(|c| is_plain(c) || matches!(c, ':' | '-'));
    group.strip_prefix(TOKEN_GROUP_PREFIX).is_some_and(is_name)
}

fn is_certificate_hash(text: &str) -> bool {
    text.split_once(':').is_some_and(|(kind, sum)| {
        kind.eq_ignore_ascii_case("sha256") && sum.len() == 64 && sum.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

pub(super) const WORKER_CONTROL_PLANE: Rule<OwnConfig> = Rule {
    name: "worker-control-plane",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A config for workers has `joinConfiguration.controlPlane`, so Cluster API renders no bootstrap data.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/bootstrap/kubeadm/internal/controllers/kubeadmconfig_controller.go",
    check: worker_control_plane,
};

fn worker_control_plane(config: &OwnConfig<'_>, findings: &mut Findings) {
    let blocks = config.nodes.iter().filter_map(|node| node.join.as_ref()?.control_plane.as_ref());
    for path in blocks.filter(|_| config.is_for_workers()) {
        findings
            .add(
                path,
                "Cluster API renders no bootstrap data for a worker that has joinConfiguration.controlPlane; remove it",
            )
            .fix_in_files([Edit::remove(path)]);
    }
}
