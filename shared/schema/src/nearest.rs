//! The name that a misspelt one probably means.

use capi_model::budget;

/// Longer names are not compared, because the cost grows with the product of the lengths.
const LONGEST_NAME: usize = 253;
/// What it takes of the budget to fold a letter, and to compare a pair of letters.
const FOLDING_PRICE: u64 = 200;
const PAIR_PRICE: u64 = 150;

/// The candidate that is closest to a name, if any is close enough to suggest. Case, `-` and `_` are ignored.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = fold(name);
    let allowed = (name.len() / 3).min(3);
    let with_distance = candidates.into_iter().take_while(|_| !budget::is_spent()).filter_map(|candidate| {
        let folded = budget::pay(candidate.len(), FOLDING_PRICE).then(|| fold(candidate))?;
        (folded.len().abs_diff(name.len()) <= allowed && budget::pay(name.len() * folded.len(), PAIR_PRICE))
            .then(|| (strsim::osa_distance(&name, &folded), candidate))
    });
    let closest = with_distance.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance);
    closest.map(|(_, candidate)| candidate)
}

/// Whether a name is so close to a known one that it is a slip of the finger, and not the name of a newer field.
pub fn is_slip(name: &str, known: &str) -> bool {
    let (name, known) = (fold(name), fold(known));
    // New names do differ by one digit, as `ipv4` and `ipv6` do.
    let has_same_digits = name.bytes().filter(u8::is_ascii_digit).eq(known.bytes().filter(u8::is_ascii_digit));
    let could_be = known.len() >= 5 && known.len() <= LONGEST_NAME && name.len().abs_diff(known.len()) <= 1;
    name == known || (could_be && has_same_digits && strsim::osa_distance(&name, &known) == 1)
}

fn fold(name: &str) -> String {
    name.chars().filter(|letter| !matches!(letter, '-' | '_')).map(|letter| letter.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_name_is_suggested() {
        let names = ["files", "ntp", "postKubeadmCommands", "preKubeadmCommands"];
        for (written, meant) in [
            ("fiels", Some("files")),
            ("NTP", Some("ntp")),
            ("pre_kubeadm_commands", Some("preKubeadmCommands")),
            ("posKubeadmCommands", Some("postKubeadmCommands")),
            ("users", None),
            ("", None),
        ] {
            assert_eq!(nearest(written, names), meant, "{written}");
        }
    }

    #[test]
    fn a_slip_is_one_letter_in_a_name_of_some_length() {
        assert!(is_slip("replica", "replicas") && is_slip("providerId", "providerID"));
        assert!(!is_slip("contentFormat", "contentFrom") && !is_slip("ipv6Address", "ipv4Address"));
        assert!(!is_slip("uid", "gid"));
    }
}
