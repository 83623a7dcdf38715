//! Built modules under real hosts: the waPC runtime that Kubewarden embeds, kwctl, and whole clusters on loopback.

pub mod examples;
pub mod kwctl;
pub mod module;
pub mod pki;
pub mod program;
