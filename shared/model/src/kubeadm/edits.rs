//! Whether an update changes what a KubeadmConfig renders.

use std::collections::BTreeMap;

use crate::Object;
use crate::document::Json;

/// Whether the config's bootstrap data has been made.
pub fn is_rendered(config: &Object<'_>) -> bool {
    config.status_flag(&["initialization", "dataSecretCreated"]) || config.status_flag(&["ready"])
}

/// Whether the specs differ in more than what Cluster API writes by itself: join discovery, and defaults.
pub fn is_edited(old: &Object<'_>, new: &Object<'_>) -> bool {
    leaves(old) != leaves(new)
}

fn leaves<'a>(object: &'a Object<'a>) -> BTreeMap<String, &'a Json<'a>> {
    let mut found = BTreeMap::new();
    if let Some(spec) = object.spec().json() {
        collect(spec, String::new(), &mut found);
    }
    found
}

fn collect<'a>(json: &'a Json<'a>, pointer: String, found: &mut BTreeMap<String, &'a Json<'a>>) {
    match json {
        _ if pointer == "/joinConfiguration/discovery" => {}
        Json::Null => {}
        Json::Text(text) if pointer == "/format" && text == "cloud-config" => {}
        Json::Text(text) if pointer.ends_with("/nodeRegistration/imagePullPolicy") && text == "IfNotPresent" => {}
        Json::Map(members) => members.iter().for_each(|(key, value)| collect(value, format!("{pointer}/{key}"), found)),
        Json::List(items) => {
            items.iter().enumerate().for_each(|(index, item)| collect(item, format!("{pointer}/{index}"), found));
        }
        _ => drop(found.insert(pointer, json)),
    }
}
