pub(crate) mod fields;
pub(crate) mod flags;
pub(crate) mod static_pods;
pub(crate) mod version;
