//! The parts of a text that come from other files, as in Helm's output and in what an overlay builds.

use std::ops::Range;

pub(super) struct Section {
    /// Whole lines. The first is line 1 of the file.
    pub(super) bytes: Range<usize>,
    pub(super) name: String,
    /// Whether a program wrote it, so that the file has no such lines.
    pub(super) is_generated: bool,
}

pub(super) fn at(sections: &[Section], offset: usize) -> Option<&Section> {
    let next = sections.get(sections.partition_point(|section| section.bytes.end <= offset));
    next.filter(|section| section.bytes.contains(&offset))
}

/// Helm starts each document with a comment that names its template.
pub(super) fn of_helm(text: &str) -> Vec<Section> {
    let (mut sections, mut start, mut is_at_top) = (Vec::<Section>::new(), 0, true);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        if let Some(name) = line.strip_prefix("# Source: ").map(str::trim).filter(|name| is_at_top && !name.is_empty())
        {
            sections.push(Section { bytes: end..end, name: name.into(), is_generated: false });
        } else if let Some(open) =
            sections.last_mut().filter(|last| last.bytes.end == start && !line.starts_with("---"))
        {
            open.bytes.end = end;
        }
        (start, is_at_top) = (end, line.starts_with("---"));
    }
    sections
}
