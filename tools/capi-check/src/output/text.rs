//! Findings as a compiler prints them.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use capi_engine::Severity;
use rayon::prelude::*;

use crate::check::{Fault, Outcome};
use crate::escape;

/// So many findings are worded at once, on every core.
const BATCH: usize = 1024;

pub(super) fn write(outcome: &Outcome<'_>, out: &mut dyn Write) -> io::Result<()> {
    let has_colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(usize::from(u16::MAX));
    let render = |fault: &Fault<'_>| {
        // A snippet is not its file's whole line, so its place is given apart, and its own empty one is left out.
        let block = renderer.render(&[group(fault)]);
        let lines = block.lines().enumerate().filter(|(index, line)| *index != 3 || !line.contains(":::"));
        String::from_iter(lines.flat_map(|(_, line)| [line, "\n"]).chain(["\n"]))
    };
    for faults in outcome.faults.chunks(BATCH) {
        out.write_all(faults.par_iter().map(render).collect::<String>().as_bytes())?;
    }
    outcome.notices.iter().try_for_each(|notice| writeln!(out, "notice: {}", escape::line(&notice.to_string())))
}

fn group<'f>(fault: &'f Fault<'_>) -> Group<'f> {
    let level = match fault.severity {
        Severity::Deny => Level::ERROR,
        Severity::Fix => Level::WARNING.with_name("fix"),
        Severity::Warn => Level::WARNING,
    };
    let place = &fault.place;
    let snippet = Snippet::source(&place.snippet)
        .line_start(place.line)
        .annotation(AnnotationKind::Primary.span(place.underline.clone()));
    let note = |text: &str| Level::NOTE.message(escape::line(text).into_owned());
    let related = fault.related.iter().map(|other| {
        note(&format!("with {} at {}:{}:{}", other.describe(), other.annotated_file(), other.line, other.column))
    });
    level
        .primary_title(escape::line(&fault.message))
        .id(fault.rule)
        .element(Origin::path(escape::line(place.annotated_file())).line(place.line).char_column(place.column))
        .element(snippet)
        .element(note(&place.describe()))
        .elements(fault.describe_overlays().map(|overlays| note(&overlays)))
        .elements(place.new_file.as_ref().map(|_| note("this change removes the object, so this is its old line")))
        .elements(related)
        .elements(fault.has_fix().then(|| Level::HELP.message("--fix can repair this")))
}
