//! The forms that kubeadm and Kubernetes demand of names, addresses and paths.

use std::net::IpAddr;

/// Whether a text is one part of a DNS name, of any length.
fn is_dns_part(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

pub(crate) fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_dns_part(text)
}

pub(crate) fn is_dns_name(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_dns_part)
}

/// Whether a text can be a label's value, or the part of its key after the slash.
pub(crate) fn is_label_value(text: &str) -> bool {
    let is_edge = |c: char| c.is_ascii_alphanumeric();
    text.len() <= 63
        && text.starts_with(is_edge)
        && text.ends_with(is_edge)
        && text.chars().all(|c| is_edge(c) || matches!(c, '-' | '_' | '.'))
}

pub(crate) fn is_label_key(text: &str) -> bool {
    text.split_once('/')
        .map_or_else(|| is_label_value(text), |(prefix, name)| is_dns_name(prefix) && is_label_value(name))
}

/// An address as Kubernetes reads it, which allows leading zeros.
pub(crate) fn parse_address(text: &str) -> Option<IpAddr> {
    let without_zeros = text.split_inclusive(['.', ':']).map(|mut part| {
        while let Some(rest) = part.strip_prefix('0').filter(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit())) {
            part = rest;
        }
        part
    });
    without_zeros.collect::<String>().parse().ok()
}

/// Go's `net.SplitHostPort`, which looks at colons and brackets alone.
pub(crate) fn split_host_and_port(text: &str) -> Option<(&str, &str)> {
    let (host, port) = text.rsplit_once(':')?;
    let host = match host.strip_prefix('[') {
        Some(bracketed) => bracketed.strip_suffix(']')?,
        None if host.contains(':') => return None,
        None => host,
    };
    (!host.contains(['[', ']']) && !port.contains(['[', ']'])).then_some((host, port))
}

/// Whether a text is a DNS name or an address, with or without a port.
pub(crate) fn is_endpoint(text: &str) -> bool {
    let (host, port) = split_host_and_port(text).unwrap_or((text, ""));
    let is_port = is_digits(port) && port.parse::<u16>().is_ok_and(|port| port != 0);
    (port.is_empty() || is_port) && (is_dns_name(host) || parse_address(host).is_some())
}

/// Whether a certificate can be issued for a name.
pub(crate) fn is_certificate_name(text: &str) -> bool {
    is_dns_name(text.strip_prefix("*.").unwrap_or(text)) || parse_address(text).is_some()
}

/// Whether `/name` after a text makes an image's name.
pub(crate) fn is_image_repository(text: &str) -> bool {
    let mut parts = text.split('/');
    parts.next().is_some_and(|first| is_registry(first) || is_image_path_part(first)) && parts.all(is_image_path_part)
}

fn is_registry(text: &str) -> bool {
    let host = text.rsplit_once(':').filter(|(_, port)| is_digits(port)).map_or(text, |(host, _)| host);
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => address.chars().all(|c| c.is_ascii_hexdigit() || c == ':'),
        None => host.to_ascii_lowercase().split('.').all(is_dns_part),
    }
}

fn is_image_path_part(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_separator = |run: &str| matches!(run, "." | "_" | "__") || run.bytes().all(|byte| byte == b'-');
    text.starts_with(is_plain) && text.ends_with(is_plain) && text.split(is_plain).all(is_separator)
}

/// The scheme of a URL, in lower case.
pub(crate) fn scheme(url: &str) -> Option<String> {
    let (scheme, _) = url.split_once(':')?;
    let is_scheme = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.'));
    is_scheme.then(|| scheme.to_ascii_lowercase())
}

/// Whether Go cannot parse a URL because its port is no number.
pub(crate) fn has_bad_port(url: &str) -> bool {
    let authority = url.split_once(':').and_then(|(_, rest)| rest.strip_prefix("//")?.split(['/', '?', '#']).next());
    let port = authority.filter(|authority| !authority.ends_with(']')).and_then(|authority| authority.rsplit_once(':'));
    port.is_some_and(|(_, port)| !port.is_empty() && !is_digits(port))
}

/// Whether a path is absolute on Linux or on Windows.
pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}

pub(crate) fn is_bootstrap_token(text: &str) -> bool {
    let is_part = |part: &str, length| part.len() == length && !part.contains('-') && is_dns_part(part);
    text.split_once('.').is_some_and(|(id, secret)| is_part(id, 6) && is_part(secret, 16))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The choice that a value misses only in case, `-` and `_`.
pub(crate) fn same_word<'c>(value: &str, choices: &[&'c str]) -> Option<&'c str> {
    choices.iter().copied().find(|choice| *choice != value && capi_model::is_same_word(choice, value))
}
