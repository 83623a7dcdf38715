//! A hash table of all kinds, which the compiler builds. Every reference needs its kind, and a module has no time to
//! build a table or to search all providers.

use super::{Api, PROVIDERS, Provider};
use crate::Role;

/// Over twice the number of kinds, so that a search soon meets an empty slot.
const SLOTS: usize = 512;

/// The positions of a provider, of its API and of the kind in that.
static TABLE: [Option<[u8; 3]>; SLOTS] = {
    let mut table = [None; SLOTS];
    let (mut provider, mut api, mut kind) = (0, 0, 0);
    while provider < PROVIDERS.len() {
        let apis = PROVIDERS[provider].apis;
        if api == apis.len() {
            (provider, api) = (provider + 1, 0);
        } else if kind == apis[api].kinds.len() {
            (api, kind) = (api + 1, 0);
        } else {
            let mut slot = hash(apis[api].kinds[kind].0);
            while table[slot].is_some() {
                slot = (slot + 1) % SLOTS;
            }
            table[slot] = Some([provider as u8, api as u8, kind as u8]);
            kind += 1;
        }
    }
    table
};

const fn hash(name: &str) -> usize {
    match name.as_bytes() {
        [first, second, .., last] => {
            (*first as usize * 131 + *second as usize * 37 + *last as usize * 3 + name.len() * 17) % SLOTS
        }
        _ => 0,
    }
}

/// A few kinds, among which are all that have this name.
pub(crate) fn candidates(name: &str) -> impl Iterator<Item = (&'static Provider, &'static Api, (&'static str, Role))> {
    let start = hash(name);
    (start..start + SLOTS).map_while(|slot| {
        let [provider, api, kind] = TABLE.get(slot % SLOTS)?.map(|positions| positions.map(usize::from))?;
        let provider = *PROVIDERS.get(provider)?;
        let api = provider.apis.get(api)?;
        Some((provider, api, *api.kinds.get(kind)?))
    })
}
