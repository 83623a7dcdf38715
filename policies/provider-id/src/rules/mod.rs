pub(crate) mod kubelet;
pub(crate) mod machine_id;
pub(crate) mod shared_id;
