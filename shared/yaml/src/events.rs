//! libyaml's parser and scanner behind a safe interface. This is the project's only unsafe code: the safe port,
//! `libyaml-safer` 0.3, panics on input such as `[!a, b]`, and a panic in a policy is a denial.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use libyaml_rs as sys;

use crate::{Error, Problem};

pub(crate) enum Event {
    DocumentStart { is_yaml_1_2: bool },
    DocumentEnd,
    StreamEnd,
    Alias(String),
    Scalar { anchor: Option<String>, tag: Option<String>, style: Style, text: Box<str> },
    CollectionStart { anchor: Option<String>, is_map: bool, is_flow: bool },
    CollectionEnd,
    Other,
}

/// How a scalar is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    DoubleQuoted,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Scalar(Style),
    Tag,
    /// The `-` of an item, `---`, `...` or the start of the text.
    Marker,
    /// `[` or `{`.
    Opening,
    /// `]` or `}`.
    Closing,
    StreamEnd,
    Other,
}

pub(crate) struct Parser<'a> {
    /// Initialised, and owned by this value. It points at itself, so it stays behind a raw pointer.
    raw: *mut sys::yaml_parser_t,
    input: PhantomData<&'a str>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let raw = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast::<sys::yaml_parser_t>();
        // SAFETY: `raw` is a fresh allocation of the right type, and `input` keeps `text` alive for as long as it is
        // read. Initialisation cannot fail: this libyaml aborts when memory runs out.
        unsafe {
            let _ = sys::yaml_parser_initialize(raw);
            sys::yaml_parser_set_encoding(raw, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(raw, text.as_ptr(), text.len() as u64);
        }
        Self { raw, input: PhantomData }
    }

    /// The next event and its bytes. After the end or an error, it is always [`Event::StreamEnd`].
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Result<(Event, Range<usize>), Error> {
        let mut event = MaybeUninit::<sys::yaml_event_t>::uninit();
        // SAFETY: the parser is initialised. On success it has filled the event, which is read and then freed once.
        unsafe {
            if sys::yaml_parser_parse(self.raw, event.as_mut_ptr()).fail {
                return Err(self.error());
            }
            let event = event.assume_init_mut();
            let result = (convert(event), event.start_mark.index as usize..event.end_mark.index as usize);
            sys::yaml_event_delete(event);
            Ok(result)
        }
    }

    /// The tokens and their bytes, up to the end or the first error.
    pub(crate) fn tokens(self) -> impl Iterator<Item = (Token, Range<usize>)> {
        std::iter::from_fn(move || self.scan())
    }

    fn scan(&self) -> Option<(Token, Range<usize>)> {
        let mut token = MaybeUninit::<sys::yaml_token_t>::uninit();
        // SAFETY: the parser is initialised. On success it has filled the token, which is read and then freed once.
        // `type_` says which member of the union is set.
        unsafe {
            if sys::yaml_parser_scan(self.raw, token.as_mut_ptr()).fail {
                return None;
            }
            let token = token.assume_init_mut();
            let kind = match token.type_ {
                sys::YAML_NO_TOKEN => return None,
                sys::YAML_SCALAR_TOKEN => Token::Scalar(style(token.data.scalar.style)),
                sys::YAML_TAG_TOKEN => Token::Tag,
                sys::YAML_STREAM_START_TOKEN
                | sys::YAML_DOCUMENT_START_TOKEN
                | sys::YAML_DOCUMENT_END_TOKEN
                | sys::YAML_BLOCK_ENTRY_TOKEN => Token::Marker,
                sys::YAML_FLOW_SEQUENCE_START_TOKEN | sys::YAML_FLOW_MAPPING_START_TOKEN => Token::Opening,
                sys::YAML_FLOW_SEQUENCE_END_TOKEN | sys::YAML_FLOW_MAPPING_END_TOKEN => Token::Closing,
                sys::YAML_STREAM_END_TOKEN => Token::StreamEnd,
                _ => Token::Other,
            };
            let span = token.start_mark.index as usize..token.end_mark.index as usize;
            sys::yaml_token_delete(token);
            Some((kind, span))
        }
    }

    fn error(&self) -> Error {
        // SAFETY: the parser is initialised, and its `problem` is null or a static C string.
        let (parser, sentence) = unsafe { (&*self.raw, owned((&*self.raw).problem.cast())) };
        let offset =
            if parser.error == sys::YAML_READER_ERROR { parser.problem_offset } else { parser.problem_mark.index };
        Error { problem: Problem::Syntax(sentence.unwrap_or_default()), offset: offset as usize }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `raw` came from `Box::into_raw`, is initialised, and is not used again.
        unsafe {
            sys::yaml_parser_delete(self.raw);
            drop(Box::from_raw(self.raw.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

/// # Safety
///
/// The event must be one that `yaml_parser_parse` has filled.
#[inline(always)]
unsafe fn convert(event: &sys::yaml_event_t) -> Event {
    // SAFETY: `type_` says which member of the union is set. Anchors and tags are null or C strings, a version is null
    // or valid, and a scalar's value has `length` bytes.
    unsafe {
        match event.type_ {
            sys::YAML_DOCUMENT_START_EVENT => {
                let version = event.data.document_start.version_directive.as_ref();
                Event::DocumentStart { is_yaml_1_2: version.is_some_and(|version| version.minor == 2) }
            }
            sys::YAML_DOCUMENT_END_EVENT => Event::DocumentEnd,
            sys::YAML_STREAM_END_EVENT | sys::YAML_NO_EVENT => Event::StreamEnd,
            sys::YAML_ALIAS_EVENT => Event::Alias(owned(event.data.alias.anchor).unwrap_or_default()),
            sys::YAML_SCALAR_EVENT => {
                let data = &event.data.scalar;
                let bytes = std::slice::from_raw_parts(data.value, data.length as usize);
                let text = std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), Box::from);
                Event::Scalar { anchor: owned(data.anchor), tag: owned(data.tag), style: style(data.style), text }
            }
            sys::YAML_SEQUENCE_START_EVENT => {
                let data = &event.data.sequence_start;
                let is_flow = data.style == sys::YAML_FLOW_SEQUENCE_STYLE;
                Event::CollectionStart { anchor: owned(data.anchor), is_map: false, is_flow }
            }
            sys::YAML_MAPPING_START_EVENT => {
                let data = &event.data.mapping_start;
                let is_flow = data.style == sys::YAML_FLOW_MAPPING_STYLE;
                Event::CollectionStart { anchor: owned(data.anchor), is_map: true, is_flow }
            }
            sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => Event::CollectionEnd,
            _ => Event::Other,
        }
    }
}

fn style(style: sys::yaml_scalar_style_t) -> Style {
    match style {
        sys::YAML_PLAIN_SCALAR_STYLE => Style::Plain,
        sys::YAML_DOUBLE_QUOTED_SCALAR_STYLE => Style::DoubleQuoted,
        _ => Style::Other,
    }
}

/// # Safety
///
/// The pointer must be null or a C string.
#[inline(always)]
unsafe fn owned(text: *const u8) -> Option<String> {
    // SAFETY: as the caller promises.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned())
}
