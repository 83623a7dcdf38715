//! Whether an update changes what a KubeadmConfig renders.

use std::collections::BTreeMap;

use crate::document::Json;
use crate::{Object, budget};

/// What it takes of the request's budget to sort a value by its place.
const VALUE_PRICE: u64 = 20_000;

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
        _ if !(budget::pay(1, VALUE_PRICE) && budget::pay_for_search(&pointer)) => {}
        _ if pointer == "/joinConfiguration/discovery" => {}
        Json::Null => {}
        Json::Text(text, _) if pointer == "/format" && text == "cloud-config" => {}
        Json::Text(text, _) if pointer.ends_with("/nodeRegistration/imagePullPolicy") && text == "IfNotPresent" => {}
        Json::Map(members, _) => members
            .iter()
            .take_while(|_| !budget::is_spent())
            .for_each(|(key, value)| collect(value, format!("{pointer}/{key}"), found)),
        Json::List(items, _) => {
            items
                .iter()
                .take_while(|_| !budget::is_spent())
                .enumerate()
                .for_each(|(index, item)| collect(item, format!("{pointer}/{index}"), found));
        }
        _ => drop(found.insert(pointer, json)),
    }
}
