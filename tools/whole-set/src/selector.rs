//! Labels and their selectors, either of which may hold variables.

use std::collections::BTreeMap;

use capi_model::quote;
use capi_schema::nearest;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::field::Field;
use crate::unknown::{are_equal, is_unknown};

/// The value of a label that a controller makes up.
pub(crate) const GENERATED: &str = "${generated}";

#[derive(Clone, Default)]
pub(crate) struct Labels {
    pub(crate) values: BTreeMap<String, String>,
    /// Whether there may be other labels too.
    pub(crate) is_open: bool,
}

impl Labels {
    pub(crate) fn read(field: &Field<'_>) -> Self {
        Self::default().with_all(field)
    }

    pub(crate) fn with_all(mut self, field: &Field<'_>) -> Self {
        let entries = field.entries();
        self.is_open |= is_unknown(field.text()) || entries.iter().any(|entry| is_unknown(entry.key()));
        self.values.extend(entries.iter().map(|entry| (entry.key().into(), entry.text().into())));
        self
    }

    pub(crate) fn with(mut self, key: &str, value: &str) -> Self {
        self.values.insert(key.into(), value.into());
        self
    }
}

/// One demand of a selector. An entry of `matchLabels` is one with the operator `In` and one value.
pub(crate) struct Term<'a> {
    pub(crate) field: Field<'a>,
    pub(crate) key: String,
    pub(crate) operator: String,
    pub(crate) values: Vec<String>,
}

impl Term<'_> {
    /// `None` if that cannot be told.
    pub(crate) fn is_met_by(&self, labels: &Labels) -> Option<bool> {
        let value = labels.values.get(&self.key);
        if value.is_none() && (labels.is_open || is_unknown(&self.key)) {
            return None;
        }
        let is_listed = || {
            let Some(value) = value else { return Some(false) };
            let results: Vec<_> = self.values.iter().map(|listed| are_equal(listed, value)).collect();
            [Some(true), None].into_iter().find(|result| results.contains(result)).unwrap_or(Some(false))
        };
        match &*self.operator {
            "In" => is_listed(),
            "NotIn" => is_listed().map(|is_listed| !is_listed),
            "Exists" => Some(value.is_some()),
            "DoesNotExist" => Some(value.is_none()),
            _ => None,
        }
    }

    /// The label that this term nearly asks for, in the form `key: "value"`.
    fn near_miss<'l>(&self, all: impl Iterator<Item = &'l Labels> + Clone) -> Option<String> {
        let values = all.clone().filter_map(|labels| labels.values.get(&self.key)).map(String::as_str);
        let near_value = self.values.iter().find_map(|wanted| nearest(wanted, values.clone()));
        let near_key = || {
            let fitting = all
                .flat_map(|labels| &labels.values)
                .filter(|(key, value)| **key != self.key && (self.values.is_empty() || self.values.contains(value)));
            let key = nearest(&self.key, fitting.clone().map(|(key, _)| key.as_str()))?;
            fitting.map(|(key, value)| (key.as_str(), value.as_str())).find(|label| label.0 == key)
        };
        let (key, value) = near_value.map(|value| (&*self.key, value)).or_else(near_key)?;
        matches!(&*self.operator, "In" | "Exists").then(|| format!("{}: {}", quote(key), quote(value)))
    }
}

pub(crate) struct Selector<'a> {
    pub(crate) field: Field<'a>,
    pub(crate) terms: Vec<Term<'a>>,
}

impl<'a> Selector<'a> {
    /// `None` if the field is not a valid selector, which the schema's rules report. An absent one has no terms.
    pub(crate) fn read(field: Field<'a>) -> Option<Self> {
        let Some(node) = field.node else { return Some(Self { field, terms: Vec::new() }) };
        if node.entries().any(|entry| !matches!(entry.name(), "matchLabels" | "matchExpressions")) {
            return None;
        }
        let selector: LabelSelector = serde_json::from_value(serde_json::to_value(node).ok()?).ok()?;
        let labels = field.at("matchLabels").entries().into_iter().map(|field| Term {
            key: field.key().into(),
            operator: "In".into(),
            values: vec![field.text().into()],
            field,
        });
        let expressions = selector.match_expressions.into_iter().flatten().zip(field.at("matchExpressions").items());
        let expressions = expressions.map(|(term, field)| Term {
            field,
            key: term.key,
            operator: term.operator,
            values: term.values.unwrap_or_default(),
        });
        Some(Self { terms: labels.chain(expressions).collect(), field })
    }

    /// The demand for a label with this field's key and value, if it has a value.
    pub(crate) fn of_value(field: Field<'a>) -> Option<Self> {
        let values = vec![field.known()?.into()];
        let term = Term { key: field.key().into(), operator: "In".into(), values, field: field.clone() };
        Some(Self { terms: vec![term], field })
    }

    /// A `hostSelector`, whose operators are those of a selector on the command line.
    pub(crate) fn read_for_hosts(field: Field<'a>) -> Option<Self> {
        let mut selector = Self::read(field)?;
        for term in &mut selector.terms {
            term.operator = match &*term.operator.to_lowercase() {
                "in" | "=" | "==" => "In".into(),
                "notin" | "!=" => "NotIn".into(),
                "exists" => "Exists".into(),
                "!" => "DoesNotExist".into(),
                _ => return None,
            };
        }
        Some(selector)
    }

    /// The first term that nothing meets, or else the first of all, and the label that it nearly asks for.
    pub(crate) fn culprit<'l>(
        &self,
        all: impl Iterator<Item = &'l Labels> + Clone,
    ) -> Option<(&Term<'a>, Option<String>)> {
        let is_unmet = |term: &&Term<'_>| all.clone().all(|labels| term.is_met_by(labels) == Some(false));
        let unmet = self.terms.iter().find(is_unmet);
        Some((unmet.or(self.terms.first())?, unmet.and_then(|term| term.near_miss(all.clone()))))
    }

    /// `None` if that cannot be told.
    pub(crate) fn matches(&self, labels: &Labels) -> Option<bool> {
        let mut result = Some(true);
        for term in &self.terms {
            match term.is_met_by(labels) {
                Some(false) => return Some(false),
                None => result = None,
                Some(true) => {}
            }
        }
        result
    }
}
