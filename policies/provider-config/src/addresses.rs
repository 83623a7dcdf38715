//! Addresses and ranges of them, as providers write them.

use std::net::IpAddr;

use capi_model::Text;
use ipnet::IpNet;

/// Consecutive addresses. Every IPv4 address sorts before every IPv6 one, so the families never overlap.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) first: IpAddr,
    pub(crate) last: IpAddr,
}

impl Span {
    /// Reads `10.0.0.1`, `10.0.0.1-10.0.0.9` or `10.0.0.0/24`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Ok(net) = text.parse::<IpNet>() {
            return Some(net.into());
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let span = Self { first: first.parse().ok()?, last: last.parse().ok()? };
        (span.first <= span.last && span.first.is_ipv4() == span.last.is_ipv4()).then_some(span)
    }

    pub(crate) fn holds(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        self.first <= other.first && other.last <= self.last
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

impl From<IpNet> for Span {
    fn from(net: IpNet) -> Self {
        Self { first: net.network(), last: net.broadcast() }
    }
}

impl From<IpAddr> for Span {
    fn from(address: IpAddr) -> Self {
        Self { first: address, last: address }
    }
}

/// The address in a field, if that is all it holds.
pub(crate) fn address(field: &Text<'_>) -> Option<IpAddr> {
    field.text().parse().ok()
}

/// Whether a field is known, and holds something other than one address.
pub(crate) fn is_no_address(field: &Text<'_>) -> bool {
    field.known().is_some() && address(field).is_none()
}
