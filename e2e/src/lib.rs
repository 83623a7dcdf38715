//! Built modules under real hosts: the waPC runtime that Kubewarden embeds, kwctl, and whole clusters on loopback.

pub mod api_server;
pub mod audit;
pub mod chart;
pub mod cluster_api;
pub mod examples;
pub mod kwctl;
pub mod metered;
pub mod module;
pub mod pki;
pub mod policy_server;
pub mod program;
pub mod registry;
pub mod service;
