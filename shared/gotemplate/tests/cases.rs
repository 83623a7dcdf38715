//! Runs the templates in `cases/` on `cases/data.json`.
//!
//! A case is a template on one line, and its result on the next: `prints` and a JSON string, or `fails` or `unknown`
//! and the message. Each output, and the phase of each failure, is what Go 1.26 with Sprig 3.3.0 gave.
#![cfg(test)]

use capi_gotemplate::{Budget, Data, Error, Template};
use serde_json::Value;

fn check(cases: &str) {
    let variables: Value = serde_json::from_str(include_str!("cases/data.json")).unwrap();
    // All cases share the data, so a change that outlived its execution would spoil later ones.
    let mut data = Data::new();
    variables.as_object().unwrap().iter().for_each(|(name, value)| data.insert(name, value));
    let mut lines = cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    assert!(lines.peek().is_some());
    while let Some(source) = lines.next() {
        let result =
            match Template::parse(source).and_then(|template| template.execute(&data, &mut Budget::default()).output) {
                Ok(output) => format!("  prints {}", Value::from(output)),
                Err(Error::Fails(problem)) => format!("  fails {problem}"),
                Err(Error::Unknown(problem)) => format!("  unknown {problem}"),
            };
        assert_eq!(Some(result.as_str()), lines.next(), "{source}");
    }
}

macro_rules! files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        }
    )*};
}

files!(syntax, language, printf, strings, collections, numbers, patterns, versions);
