//! A parsed object, from which views are read.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use crate::authorship::{Authorship, LAST_APPLIED};
use crate::document::{Json, Members, Node, Notes};
use crate::{Kind, Metadata, Path, RawObject, Referent, Rendered, WrongType};

/// What the views read of `metadata`; `managedFields` is most of the rest.
const METADATA_KEYS: [&str; 8] =
    ["name", "namespace", "uid", "labels", "ownerReferences", "finalizers", "deletionTimestamp", "resourceVersion"];

/// An object of a known kind.
#[derive(Debug)]
pub struct Object<'a> {
    /// Its kind.
    pub kind: Kind,
    /// Its API version, if the model knows it.
    pub api_version: Option<&'static str>,
    metadata: Json<'a>,
    spec: Spec<'a>,
    /// The keys of `status`, and their values as JSON text, which is parsed on demand because few rules read it.
    status: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// The paths of `metadata` and of `spec`, from which every view starts.
    roots: [Rc<Path>; 2],
    authorship: Authorship<'a>,
    notes: Notes,
}

#[derive(Debug)]
enum Spec<'a> {
    Parsed(Json<'a>),
    /// The text of `spec`, and its tree once that is needed. A cell that borrowed would fix the object's lifetime.
    Deferred(Option<&'a str>, OnceCell<Json<'static>>),
}

impl<'a> Spec<'a> {
    fn parse(text: Option<&'a str>) -> Json<'a> {
        text.map_or(Json::Null, Json::parse)
    }

    fn get(&self) -> &Json<'a> {
        match self {
            Self::Parsed(json) => json,
            Self::Deferred(text, json) => json.get_or_init(|| Self::parse(*text).into_owned()),
        }
    }
}

impl<'a> Object<'a> {
    /// Parses the `spec` of a request's object, and what rules need of its `metadata`.
    pub fn new(kind: Kind, api_version: &str, raw: &RawObject<'a>) -> Self {
        Self { spec: Spec::Parsed(Spec::parse(raw.spec())), ..Self::deferred(kind, api_version, raw) }
    }

    /// The same for an object whose `spec` may never be read, such as the old one of an update.
    pub fn deferred(kind: Kind, api_version: &str, raw: &RawObject<'a>) -> Self {
        Self {
            kind,
            api_version: kind.versions().iter().copied().find(|known| *known == api_version),
            metadata: parse_metadata(raw),
            spec: Spec::Deferred(raw.spec(), OnceCell::new()),
            status: raw.status.0.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
            roots: Path::judged_root().parts(),
            authorship: Authorship::of(raw),
            notes: Notes::default(),
        }
    }

    /// Parses the answer to a look-up. Paths into the object will name `referent`.
    pub fn looked_up(referent: Referent, json: &str) -> Option<Object<'static>> {
        Self::parse_owned(referent.kind, json, Path::looked_up_root(referent))
    }

    /// Parses an object that a controller will make from the judged one. Paths into it will name `rendered`.
    pub fn rendered(rendered: Rendered, json: &str) -> Option<Object<'static>> {
        Self::parse_owned(rendered.kind, json, Path::rendered_root(rendered))
    }

    fn parse_owned(kind: Kind, json: &str, root: Path) -> Option<Object<'static>> {
        let raw = RawObject::parse(json)?;
        let api_version = raw.members.get("apiVersion")?.trim_matches('"').rsplit('/').next()?;
        let object = Object::deferred(kind, api_version, &raw);
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Some(Object {
            kind,
            api_version: object.api_version,
            metadata: object.metadata.into_owned(),
            spec: Spec::Parsed(Spec::parse(raw.spec()).into_owned()),
            status: object.status.into_iter().map(|(key, value)| (own(key), own(value))).collect(),
            roots: root.parts(),
            authorship: Authorship::default(),
            notes: object.notes,
        })
    }

    /// An object without content, which records the fields that views ask for.
    pub(crate) fn recording(kind: Kind, api_version: &str) -> Self {
        let notes = Notes { asked_for: Some(Default::default()), ..Notes::default() };
        Self { notes, ..Self::new(kind, api_version, &RawObject::default()) }
    }

    pub(crate) fn recorded_fields(&self) -> Vec<String> {
        self.notes.asked_for.as_ref().map(|masks| masks.take()).unwrap_or_default()
    }

    /// The object's `metadata`.
    pub fn metadata(&self) -> Metadata<'_> {
        Metadata::new(Node::new(&self.metadata, &self.roots[0], &self.notes, true))
    }

    /// The object's name, or `""` while it only has a `generateName`.
    pub fn name(&self) -> &str {
        self.metadata().name().text()
    }

    /// A copy of `spec`, and of as much of `metadata` as the views read, for what no view covers.
    pub fn to_json(&self) -> serde_json::Value {
        [("spec", self.spec.get().to_value()), ("metadata", self.metadata.to_value())].into_iter().collect()
    }

    /// `spec`, or in a template the `spec` that clones will get, for a view that only one policy needs. Providers
    /// reshape their fields from version to version, so a field of another type is not reported: it reads as absent, and
    /// a finding that names it is dropped.
    pub fn fields(&self) -> Node<'_> {
        let spec = Node::new(self.spec.get(), &self.roots[1], &self.notes, false);
        if self.kind.is_template() { spec.descend("template.spec") } else { spec }
    }

    /// The path of `spec`, for a finding about all of it.
    pub fn spec_path(&self) -> Path {
        self.spec().path()
    }

    /// Whether the object is one of Cluster API's own, in an API version that the model does not know. Those versions
    /// differ too much to guess at.
    pub fn is_in_unreadable_version(&self) -> bool {
        self.kind.is_built_in() && self.api_version.is_none()
    }

    /// Whether both objects have the same `spec`, taking `null` for absent.
    pub fn has_same_spec(&self, other: &Object<'_>) -> bool {
        self.spec.get().same_as(other.spec.get())
    }

    /// The fields of a wrong type that views have met so far.
    pub fn wrong_types(&self) -> Vec<WrongType> {
        self.notes.wrong_types.borrow().values().cloned().collect()
    }

    /// Whether the object shows that no manifest sets the field of this name, and Cluster API's controllers do.
    pub fn is_set_only_by_cluster_api(&self, key: &str) -> bool {
        self.authorship.is_set_only_by_cluster_api(key)
    }

    /// Whether the object has a `status`. A manifest seldom has one.
    pub fn has_status(&self) -> bool {
        !self.status.is_empty()
    }

    pub(crate) fn is_v1beta1(&self) -> bool {
        self.api_version == Some("v1beta1")
    }

    pub(crate) fn spec(&self) -> Node<'_> {
        Node::new(self.spec.get(), &self.roots[1], &self.notes, true)
    }

    /// `spec`, or in a template the `spec` that clones will get.
    pub(crate) fn body(&self) -> Node<'_> {
        if self.kind.is_template() { self.spec().child("template").child("spec") } else { self.spec() }
    }

    /// A boolean in `status`.
    pub(crate) fn status_flag(&self, keys: &[&str]) -> bool {
        self.status_text(keys) == Some("true")
    }

    fn status_text(&self, keys: &[&str]) -> Option<&str> {
        let (first, rest) = keys.split_first()?;
        let (_, text) = self.status.iter().find(|(key, _)| key == first)?;
        rest.iter().try_fold(&**text, |text, key| Members::parse(text)?.get(key))
    }

    pub(crate) fn has_true_condition(&self, name: &str) -> bool {
        let Some(Json::List(conditions, _)) = self.status_text(&["conditions"]).map(Json::parse) else { return false };
        let has = |condition: &Json<'_>, key, text: &str| matches!(condition.get(key), Some(Json::Text(own, _)) if own == text);
        conditions.iter().any(|condition| has(condition, "type", name) && has(condition, "status", "True"))
    }
}

fn parse_metadata<'a>(raw: &RawObject<'a>) -> Json<'a> {
    // What is no mapping is parsed whole, so that its type can be reported.
    let parse_some = |text: Option<&'a str>,
                      members: &Members<'a>,
                      parse: &dyn Fn(&str, &'a str) -> Option<Json<'a>>| match text {
        Some(text) if !text.starts_with('{') => Json::parse(text),
        _ => Json::map(members.0.iter().filter_map(|(key, value)| Some(((*key).into(), parse(key, value)?))).collect()),
    };
    parse_some(raw.members.get("metadata"), &raw.metadata, &|key, value| match key {
        "annotations" => Some(parse_some(Some(value), &raw.annotations, &|key, value| {
            (key != LAST_APPLIED).then(|| Json::parse(value))
        })),
        _ => METADATA_KEYS.contains(&key).then(|| Json::parse(value)),
    })
}
