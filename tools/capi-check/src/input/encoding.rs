//! Encodings and line ends.

/// UTF-8, or UTF-16 as PowerShell's `>` writes it.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Self::Utf16BigEndian,
            _ => Self::Utf8,
        }
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16LittleEndian => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text, with its line ends made `\n`.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let mut text = match Encoding::of(&bytes) {
        Encoding::Utf16LittleEndian => utf16(&bytes, u16::from_le_bytes)?,
        Encoding::Utf16BigEndian => utf16(&bytes, u16::from_be_bytes)?,
        Encoding::Utf8 => String::from_utf8(bytes).map_err(|error| {
            let line = 1 + error
                .as_bytes()
                .iter()
                .take(error.utf8_error().valid_up_to())
                .filter(|byte| **byte == b'\n')
                .count();
            format!("line {line} is neither UTF-8 nor UTF-16; save the file as UTF-8")
        })?,
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Files that were joined with `cat` have a byte order mark each.
    if text.contains('\u{feff}') {
        text = text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok();
    text.filter(|_| rest.is_empty()).ok_or_else(|| "is not valid UTF-16; save the file as UTF-8".into())
}
