pub(crate) mod config_edit;
pub(crate) mod secret_name;
