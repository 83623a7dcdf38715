//! A systemd unit's text, as the transpiler reads it with go-systemd. That is stricter than systemd itself.

const MAX_LINE: usize = 2048;
/// The size of Go's read buffer. A long line is only noticed if enough of it is in the buffer.
const BUFFER: usize = 4096;

/// What a unit that can be read holds.
#[derive(Default)]
pub(crate) struct Unit {
    pub(crate) has_settings: bool,
    pub(crate) has_install_settings: bool,
}

/// Why a unit cannot be read.
pub(crate) struct Error<'t> {
    /// The line, counted from 1.
    pub(crate) line: usize,
    pub(crate) line_text: &'t str,
    /// What is wrong with the line, and what to do.
    pub(crate) message: &'static str,
}

pub(crate) fn read(text: &str) -> Result<Unit, Error<'_>> {
    let mut reader = Reader { text, at: 0, buffered: 0, line_end: 0, start: 0 };
    reader.unit().map_err(|message| {
        let line = capi_yaml::line_of(text, reader.start);
        Error { line, line_text: text.split('\n').nth(line - 1).unwrap_or_default(), message }
    })
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    /// How far Go has filled its buffer.
    buffered: usize,
    /// The next line break, if that is not before `at`.
    line_end: usize,
    /// Where the part that is being read starts.
    start: usize,
}

type Step<T = ()> = Result<T, &'static str>;

impl<'t> Reader<'t> {
    fn unit(&mut self) -> Step<Unit> {
        let (mut unit, mut section) = (Unit::default(), None);
        loop {
            self.begin_part()?;
            let Some(first) = self.rest().chars().next() else { return Ok(unit) };
            self.fill_for(first);
            match first {
                '[' => {
                    self.at += 1;
                    section = Some(self.section()?);
                }
                '#' | ';' => {
                    self.at += 1;
                    self.comment()?;
                }
                // Whatever precedes the first section is skipped.
                _ if first.is_whitespace() || section.is_none() => self.at += first.len_utf8(),
                _ => {
                    self.setting()?;
                    unit.has_settings = true;
                    unit.has_install_settings |= section == Some("Install");
                }
            }
        }
    }

    fn section(&mut self) -> Step<&'t str> {
        self.begin_part()?;
        let name = self.through(']').strip_suffix(']').ok_or("has a [ without a ]; close the section's name")?;
        self.begin_part()?;
        if self.line().trim().is_empty() {
            Ok(name)
        } else {
            Err("has text after its [Section]; move it to a line of its own")
        }
    }

    fn comment(&mut self) -> Step {
        self.begin_part()?;
        loop {
            let line = self.line();
            if !line.strip_suffix(' ').unwrap_or(line).ends_with('\\') {
                return Ok(());
            }
        }
    }

    fn setting(&mut self) -> Step {
        self.begin_part()?;
        let rest = self.rest();
        let length = rest.bytes().position(|byte| matches!(byte, b'=' | b'\n' | b'\r'));
        let name = length.and_then(|length| rest.get(..=length)).filter(|name| name.ends_with('='));
        for character in name.ok_or("has no =; to continue a value, end the line before it with \\")?.chars() {
            self.fill_for(character);
            self.at += character.len_utf8();
        }
        loop {
            self.begin_part()?;
            if !self.line().ends_with('\\') {
                return Ok(());
            }
        }
    }

    fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn begin_part(&mut self) -> Step {
        self.start = self.at;
        if self.buffered < self.at + MAX_LINE {
            return Ok(());
        }
        if self.line_end <= self.at {
            let rest = self.rest();
            self.line_end = self.at + rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        }
        if self.line_end - self.at < MAX_LINE { Ok(()) } else { Err("has 2,048 bytes or more; continue it with \\") }
    }

    fn fill_for(&mut self, next: char) {
        if self.at + next.len_utf8() > self.buffered {
            self.buffered = self.text.len().min(self.at + BUFFER);
        }
    }

    /// The rest of the line. As in Go, a carriage return before the line feed stays.
    fn line(&mut self) -> &'t str {
        let line = self.through('\n');
        line.strip_suffix(['\n', '\r']).unwrap_or(line)
    }

    /// The text up to and including a character, or else all that is left.
    fn through(&mut self, last: char) -> &'t str {
        let part = self.rest().split_inclusive(last).next().unwrap_or_default();
        let mut kept = self.at;
        self.at += part.len();
        while self.buffered < self.at {
            if self.buffered >= kept + BUFFER {
                kept = self.buffered;
            }
            self.buffered = self.text.len().min(kept + BUFFER);
        }
        part
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_refused_only_where_go_notices_it() {
        let unit =
            |comments: usize, length: usize| format!("[A]\n{}B={}\n", "#\n".repeat(comments), "c".repeat(length));
        assert!(read(&unit(0, MAX_LINE - 3)).is_ok());
        assert!(read(&unit(0, MAX_LINE - 2)).is_err_and(|error| error.line == 2 && error.message.contains("2,048")));
        assert!(read(&unit(1500, MAX_LINE)).is_ok());
    }
}
