pub(crate) mod aws_ignition;
pub(crate) mod aws_machine;
pub(crate) mod format;
pub(crate) mod version;
