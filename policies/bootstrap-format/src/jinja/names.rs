//! The names that a template can use under cloud-init: `_get_standardized_metadata` and `persist_instance_data` in its
//! `sources/__init__.py`, from 22.4 to 26.2, and the defaults of Jinja2 3.1.

/// The keys of `v1`. Each is a variable too.
pub(super) const V1_KEYS: &[&str] = &[
    "local_hostname",
    "instance_id",
    "region",
    "availability_zone",
    "cloud_id",
    "cloud_name",
    "distro",
    "distro_release",
    "distro_version",
    "kernel_release",
    "machine",
    "platform",
    "public_ssh_keys",
    "python_version",
    "subplatform",
    "system_platform",
    "variant",
    "_beta_keys",
];

/// The variables of whose content nothing is known: the rest of the instance data, and then Jinja2's own.
const OTHER_VARIABLES: &str = "ds base64_encoded_keys features merged_cfg merged_system_cfg sensitive_keys sys_info \
    caller cycler dict joiner kwargs lipsum loop namespace range self super varargs";

/// The methods of a Python dictionary, which `v1` has beside its keys.
const DICTIONARY_METHODS: &str = "clear copy fromkeys get items keys pop popitem setdefault update values";

const FILTERS: &str = "abs attr batch capitalize center count d default dictsort e escape filesizeformat first float \
    forceescape format groupby indent int items join last length list lower map max min pprint random reject rejectattr \
    replace reverse round safe select selectattr slice sort string striptags sum title tojson trim truncate unique upper \
    urlencode urlize wordcount wordwrap xmlattr";

const TESTS: &str = "boolean callable defined divisibleby eq equalto escaped even false filter float ge greaterthan gt in \
    integer iterable le lessthan lower lt mapping ne none number odd sameas sequence string test true undefined upper";

fn lists(words: &str, name: &str) -> bool {
    capi_model::split_at_each(words, b' ').any(|word| word == name)
}

pub(super) fn is_other_variable(name: &str) -> bool {
    lists(OTHER_VARIABLES, name)
}

pub(super) fn is_dictionary_method(name: &str) -> bool {
    lists(DICTIONARY_METHODS, name) || name.starts_with("__")
}

pub(super) fn is_filter(name: &str) -> bool {
    lists(FILTERS, name)
}

pub(super) fn is_test(name: &str) -> bool {
    lists(TESTS, name)
}
