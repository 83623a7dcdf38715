pub(crate) mod id_form;
pub(crate) mod id_source;
pub(crate) mod kubelet;
pub(crate) mod machine_id;
pub(crate) mod node_name;
pub(crate) mod shared_id;
