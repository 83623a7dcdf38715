//! Splices in a file's own bytes. The text that is parsed has lost the encoding, the line ends and the byte order marks.

use super::splice::Splice;
use crate::input::Encoding;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The bytes with some splices made. `text` is what they decode to, and the splices are sorted and do not overlap.
pub(super) fn spliced(bytes: &[u8], text: &str, splices: &[&Splice]) -> Vec<u8> {
    let mut reader = Reader { bytes, encoding: Encoding::of(bytes), offset: 0, line_break: "\n" };
    // A splice on the first line takes the line break that ends it.
    reader.pass(text.split_inclusive('\n').next().unwrap_or_default());
    reader.offset = 0;
    let (mut result, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for Splice { range, text: new } in splices {
        let start = reader.offset;
        reader.pass(&text[done..range.start]);
        reader.pass_marks_before(&text[range.start..]);
        result.extend_from_slice(&bytes[start..reader.offset]);
        result.extend(reader.encoding.encode(&new.replace('\n', reader.line_break)));
        reader.pass(&text[range.clone()]);
        done = range.end;
    }
    result.extend_from_slice(&bytes[reader.offset..]);
    result
}

struct Reader<'b> {
    bytes: &'b [u8],
    encoding: Encoding,
    offset: usize,
    /// The last one that was passed.
    line_break: &'static str,
}

impl Reader<'_> {
    /// Moves past the bytes that a part of the text was decoded from.
    fn pass(&mut self, part: &str) {
        for line in part.split_inclusive('\n') {
            self.pass_marks_before(line);
            self.skip(line.trim_end_matches('\n'));
            if line.ends_with('\n') {
                self.line_break =
                    ["\r\n", "\r", "\n"].into_iter().find(|end| self.skip(end)).unwrap_or(self.line_break);
            }
        }
    }

    fn pass_marks_before(&mut self, text: &str) {
        while !text.starts_with(BYTE_ORDER_MARK) && self.skip(BYTE_ORDER_MARK) {}
    }

    /// Moves past a text if it comes next, and says whether it did.
    fn skip(&mut self, text: &str) -> bool {
        let encoded = self.encoding.encode(text);
        let is_next = self.bytes[self.offset..].starts_with(&encoded);
        self.offset += if is_next { encoded.len() } else { 0 };
        is_next
    }
}
