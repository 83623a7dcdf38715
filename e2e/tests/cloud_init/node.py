"""Says what a node gets from each KubeadmConfigSpec in a JSON list, one line of JSON for each.

It lays the cloud-config out as Cluster API does, and gives it to cloud-init's own functions for rendering, loading and
decoding. Nothing is written, and no datasource is asked.
"""

import base64
import json
import logging
import sys

import yaml
from cloudinit import util
from cloudinit.config import cc_write_files
from cloudinit.handlers.jinja_template import render_jinja_payload

HEADER = "## template: jinja\n#cloud-config\n"
KUBEADM_FILE = "/run/kubeadm/kubeadm-join-config.yaml"
ACCOUNTS = {None, "root", "adm", "nobody", "nogroup", "first.last"}
USER_KEYS = {
    "name": "name",
    "passwd": "passwd",
    "gecos": "gecos",
    "groups": "groups",
    "homeDir": "homedir",
    "shell": "shell",
    "sudo": "sudo",
}


def machine(distro, region, keys):
    v1 = {"distro": distro, "region": region, "public_ssh_keys": keys, "local-hostname": "node-1", "instance-id": "i-1"}
    return {"v1": v1, "ds": {"meta_data": {"hostname": "node-1", "local-hostname": "node-1", "zone": "a"}}}


MACHINES = [machine("ubuntu", "north", ["key-1", "key-2"]), machine("rhel", None, []), machine("ubuntu", None, ["key-1"])]


def block(text):
    return "\n".join("      " + line for line in text.split("\n"))


def user_data(spec):
    join = {"kind": "JoinConfiguration", "nodeRegistration": {**registration(spec), "taints": []}}
    own = {"path": KUBEADM_FILE, "owner": "root:root", "permissions": "0640"}
    lines = ["write_files:"]
    for file in [*spec.get("files", []), {**own, "content": "---\n" + yaml.safe_dump(join, width=1000)}]:
        lines.append("-   path: " + file["path"])
        for key, quote in [("encoding", '"'), ("owner", ""), ("permissions", "'")]:
            lines += [f"    {key}: {quote}{file[key]}{quote}"] if file.get(key) else []
        lines += ["    content: |", block(file.get("content", ""))]
    lines += ["runcmd:", *("  - " + json.dumps(command) for command in spec.get("preKubeadmCommands", [])), "  - join"]
    if "ntp" in spec:
        lines += ["ntp:", "  servers:", *("    - " + server for server in spec["ntp"]["servers"])]
    for user in spec.get("users", []):
        lines += ["users:", "  - name: " + user["name"]]
        lines += [f"    {key}: {user[field]}" for field, key in USER_KEYS.items() if field != "name" and user.get(field)]
        lines += ["    ssh_authorized_keys:"] if "sshAuthorizedKeys" in user else []
        lines += ["      - " + key for key in user.get("sshAuthorizedKeys", [])]
    for filesystem in filesystems(spec):
        lines += ["fs_setup:", "  - label: " + filesystem["label"], "    device: /dev/vdb", "    extra_opts:"]
        lines += ["      - " + option for option in filesystem["extraOpts"]]
    for mount in spec.get("mounts", []):
        lines += ["mounts:", "  - " + "\n    ".join("- " + column for column in mount)]
    return HEADER + "\n".join(lines) + "\n"


def registration(spec):
    return spec.get("joinConfiguration", {}).get("nodeRegistration", {})


def filesystems(spec):
    return spec.get("diskSetup", {}).get("filesystems", [])


def render(template, instance_data):
    return render_jinja_payload(template, "user data", instance_data)


def written_files(config):
    """The content and mode at each path. This raises where cloud-init's module would."""
    files = {}
    for file in config["write_files"]:
        steps = cc_write_files.canonicalize_extraction(file.get("encoding"))
        content = cc_write_files.extract_contents(file.get("content", ""), steps)
        if not set(util.extract_usergroup(file.get("owner"))) <= ACCOUNTS:
            raise OSError("unknown owner")
        text = content.decode(errors="replace") if isinstance(content, bytes) else content
        files[file["path"]] = (text, cc_write_files.decode_perms(file.get("permissions"), None))
    return files


def is_intact(spec, config, files, instance_data):
    """Whether all has arrived as it was asked for."""

    def meant(text):
        rendered = render(f"## template: jinja\n{text}\nend", instance_data)[: -len("end")] if "{" in text else text
        return rendered.replace("CI_MISSING_JINJA_VAR", "?")

    def is_same(arrived, asked, may_be=()):
        # Quotes, further lines and some lists are the author's own YAML.
        is_own_yaml = isinstance(arrived, str) and (asked.strip()[:1] in "'\"" or "\n" in asked.strip())
        return is_own_yaml or isinstance(arrived, may_be) or arrived == meant(asked).strip(" \r\n")

    def are_same(arrived, asked, may_be=()):
        return len(arrived) == len(asked) and all(is_same(*pair, may_be) for pair in zip(arrived, asked))

    checks = []
    for file in spec.get("files", []):
        content, mode = next(written for path, written in files.items() if is_same(path, file["path"]))
        checks.append(mode is not None or not file.get("permissions"))
        if file.get("encoding"):
            base64.b64decode("".join(meant(file["content"]).split()), validate=True)
        else:
            checks.append(content.rstrip(" \n") == meant(file["content"]).rstrip(" \n"))
    checks.append(not any("CI_MISSING_JINJA_VAR" in command for command in config["runcmd"]))
    checks.append(are_same(config.get("ntp", {}).get("servers", []), spec.get("ntp", {}).get("servers", [])))
    for user in spec.get("users", []):
        arrived, others = config["users"][0], {"sudo": (list, bool, type(None)), "groups": (list, dict)}
        fields = [(field, key) for field, key in USER_KEYS.items() if user.get(field)]
        checks += [is_same(arrived[key], user[field], others.get(key, ())) for field, key in fields]
        checks.append(are_same(arrived.get("ssh_authorized_keys", []), user.get("sshAuthorizedKeys", [])))
    for filesystem in filesystems(spec):
        arrived = config["fs_setup"][0]
        checks.append(are_same([arrived["label"], *arrived["extra_opts"]], [filesystem["label"], *filesystem["extraOpts"]]))
    for mount in spec.get("mounts", []):
        checks.append(are_same(config["mounts"][0], mount, (int, float, type(None))))
    return all(checks)


def boot(spec, data, instance_data):
    """`fails`, `altered` or `works`, and what has arrived."""
    try:
        config = util.load_yaml(render(data, instance_data))
        files = written_files(config)
        name = yaml.safe_load(files[KUBEADM_FILE][0])["nodeRegistration"].get("name") or ""
        if "/" in name:
            raise ValueError("kubeadm refuses the name")
    except Exception:
        return "fails", None
    arrived = {**config, "nodeName": name, "files": {path: content for path, (content, _) in files.items()}}
    try:
        return "works" if is_intact(spec, config, files, instance_data) else "altered", arrived
    except Exception:
        return "altered", arrived


def report(spec, data):
    # Without Jinja, all machines get the same.
    machines = MACHINES if "{" in data else MACHINES[:1]
    boots = [boot(spec, data, instance_data) for instance_data in machines]
    return {"verdicts": [verdict for verdict, _ in boots], "arrived": boots[0][1]}


if __name__ == "__main__":
    logging.disable()
    for spec in json.load(sys.stdin):
        print(json.dumps(report(spec, user_data(spec)), default=str, skipkeys=True))
