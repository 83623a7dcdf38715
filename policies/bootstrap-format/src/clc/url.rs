//! URLs, as Go's `net/url` and Ignition judge them. What only some releases of Go refuse passes.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

const SCHEMES: [&str; 6] = ["http", "https", "tftp", "s3", "oem", "data"];
const MEDIA_TYPES: [&str; 9] = ["text", "image", "audio", "video", "application", "message", "multipart", "x-", "X-"];
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
const BAD_ESCAPE: &str = "the URL has a % without two hexadecimal digits; write %25 for a percent sign";

/// Fails, with a message, if Ignition does not take this for a source. The message never repeats the URL.
pub(crate) fn check_source(url: &str) -> Result<(), &'static str> {
    if url.is_empty() {
        return Ok(());
    }
    let (scheme, rest) = split_scheme(url);
    let scheme = SCHEMES.into_iter().find(|known| known.eq_ignore_ascii_case(scheme));
    let scheme = scheme.ok_or("Ignition fetches only http, https, tftp, s3, oem and data URLs")?;
    check_syntax(url)?;
    let query = rest.split('#').next().and_then(|rest| rest.split_once('?')).map_or("", |(_, query)| query);
    let version = query.split('&').find(|pair| pair.split('=').next() == Some("versionId"));
    match scheme {
        "data" => check_data(rest.strip_suffix('#').unwrap_or(rest)),
        "s3" if matches!(version, Some("versionId" | "versionId=")) => {
            Err("the URL's versionId is empty; set or remove it")
        }
        _ => Ok(()),
    }
}

/// Fails, with a message, if Go cannot parse this.
pub(crate) fn check_syntax(url: &str) -> Result<(), &'static str> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    require(!url.bytes().any(|byte| byte.is_ascii_control()), "the URL has a line break or a tab; remove it")?;
    require(has_sound_escapes(fragment), BAD_ESCAPE)?;
    let (scheme, rest) = split_scheme(url);
    let rest = rest.split('?').next().unwrap_or_default();
    if !scheme.is_empty() && !rest.starts_with('/') {
        return Ok(());
    }
    let first_segment = rest.split('/').next().unwrap_or_default();
    require(!first_segment.contains(':'), "the URL has no scheme; start it with https://")?;
    require(has_sound_escapes(rest), BAD_ESCAPE)?;
    rest.strip_prefix("//").and_then(|rest| rest.split('/').next()).map_or(Ok(()), check_authority)
}

fn check_authority(authority: &str) -> Result<(), &'static str> {
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:%".contains(&byte);
    require(
        user.bytes().all(|byte| is_allowed(byte) || byte == b'@'),
        "the URL's user or password has a character that needs a % escape",
    )?;
    let after_address = if host.starts_with('[') {
        let after = host.rsplit_once(']').map(|(_, after)| after);
        after
            .filter(|after| after.is_empty() || after.starts_with(':'))
            .ok_or("the URL's IPv6 address must end in ]")?
    } else {
        let is_sound = host.bytes().all(|byte| is_allowed(byte) || !byte.is_ascii() || b"[]<>\"".contains(&byte));
        require(is_sound, "the URL's host has a character that no host name has; nothing fills in a placeholder here")?;
        host
    };
    let port = after_address.rsplit_once(':').map_or("", |(_, port)| port);
    require(port.bytes().all(|byte| byte.is_ascii_digit()), "the URL's port is not a number")
}

/// Checks what follows `data:`.
fn check_data(rest: &str) -> Result<(), &'static str> {
    let (header, data) = rest.split_once(',').ok_or("a data URL needs a comma before its text, as in data:,text")?;
    // A quoted parameter may hide the comma.
    if header.contains('"') {
        return Ok(());
    }
    let (header, is_base64) = header.strip_suffix(";base64").map_or((header, false), |header| (header, true));
    let mut parts = header.split(';');
    let media_type = parts.next().unwrap_or_default();
    let is_known = media_type.contains('/') && MEDIA_TYPES.iter().any(|known| media_type.starts_with(known));
    require(
        (media_type.is_empty() || is_known) && parts.all(|parameter| parameter.contains('=')) && !header.contains(' '),
        "the data URL's media type is malformed; start it with data:, or data:;base64,",
    )?;
    if is_base64 {
        return require(BASE64.decode(data).is_ok(), "the data URL's text is not base64");
    }
    let needs_escape = |byte: u8| !byte.is_ascii_graphic() || b"<>#\"{}|\\^[]`".contains(&byte);
    require(
        !data.bytes().any(needs_escape),
        "the data URL has a character that needs a % escape, as %20 is for a space",
    )?;
    require(has_sound_escapes(data), BAD_ESCAPE)
}

/// The scheme, which may be empty, and what follows its colon.
fn split_scheme(url: &str) -> (&str, &str) {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    url.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", url))
}

fn has_sound_escapes(text: &str) -> bool {
    let starts_with_hex =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|two| two.iter().all(u8::is_ascii_hexdigit));
    text.split('%').skip(1).all(starts_with_hex)
}

fn require(holds: bool, message: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(message) }
}
