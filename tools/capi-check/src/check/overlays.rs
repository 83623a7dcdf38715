//! A fault in a base comes out of every overlay that takes it in, and is reported once.

use std::collections::HashMap;

use super::Fault;

/// Keeps the gravest of the faults that overlays have at one place, and notes which overlays have it so.
pub(super) fn merge(faults: Vec<Fault<'_>>) -> Vec<Fault<'_>> {
    let (mut kept, mut positions, mut repeats) = (Vec::<Fault<'_>>::new(), HashMap::new(), HashMap::new());
    for mut fault in faults {
        let place = &fault.place;
        let Some(overlay) = place.object.file.overlay() else {
            kept.push(fault);
            continue;
        };
        let key = (fault.rule, fault.message.clone(), place.object.id.side, place.file(), place.line, place.column);
        // One overlay may take a base in twice, and each copy is an object of its own.
        let repeat = *repeats.entry((key.clone(), overlay.clone())).and_modify(|count| *count += 1).or_insert(0);
        let position = *positions.entry((key, repeat)).or_insert(kept.len());
        fault.overlays.push(overlay);
        match kept.get_mut(position) {
            None => kept.push(fault),
            Some(known) => {
                if fault.severity > known.severity {
                    std::mem::swap(known, &mut fault);
                }
                if fault.severity == known.severity {
                    known.overlays.append(&mut fault.overlays);
                }
                known.admission.append(&mut fault.admission);
            }
        }
    }
    kept
}

impl Fault<'_> {
    /// The field, its overlays and the message, for an annotation that has no room for notes.
    pub(crate) fn describe(&self) -> String {
        let overlays = self.describe_overlays().map(|overlays| format!(", {overlays}")).unwrap_or_default();
        format!("{}{overlays}: {}", self.place.describe(), self.message)
    }

    /// Such as `in the overlays east, west`.
    pub(crate) fn describe_overlays(&self) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let names = self.overlays.get(..MAX_NAMED).unwrap_or(&self.overlays).join(", ");
        match self.overlays.len() {
            0 => None,
            1 => Some(format!("in the overlay {names}")),
            2..=MAX_NAMED => Some(format!("in the overlays {names}")),
            number => Some(format!("in the overlays {names} and {} more", number - MAX_NAMED)),
        }
    }
}
