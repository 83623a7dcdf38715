//! Go templates: the parser, the executor, and what the two analyses promise of an execution.
#![no_main]

use capi_gotemplate::{Budget, Data, Error, Template};
use serde_json::{Map, Value};

thread_local! {
    static VARIABLES: Map<String, Value> =
        serde_json::from_str(include_str!("../../shared/gotemplate/tests/cases/data.json")).unwrap();
    static DATA: Data = data(|_| true);
}

fn data(is_wanted: impl Fn(&str) -> bool) -> Data {
    let mut data = Data::new();
    VARIABLES
        .with(|all| all.iter().filter(|(name, _)| is_wanted(name)).for_each(|(name, value)| data.insert(name, value)));
    data
}

fn check_error(error: &Error, source: &str) {
    assert!(error.problem().offset() <= source.len());
    assert!(!error.to_string().contains(char::is_control));
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    let template = match Template::parse(source) {
        Ok(template) => template,
        Err(error) => return check_error(&error, source),
    };
    let execute = |data: &Data| template.execute(data, &mut Budget::new(20_000));
    let execution = DATA.with(execute);
    assert_eq!(DATA.with(execute), execution, "the first execution changed the data");
    match &execution.output {
        Ok(output) => assert!(output != "true" || !template.never_prints_true()),
        Err(error) => check_error(error, source),
    }

    // The result must not depend on a variable that is not among the reads.
    for reads in [&execution.reads, &template.may_read()] {
        let is_read = |name: &str| match name {
            "builtin" => reads.builtins().next().is_some(),
            _ => reads.variables().any(|read| read == name),
        };
        let reduced = execute(&data(|name| reads.everything() || is_read(name)));
        let is_limit = |output: &Result<_, Error>| output.as_ref().is_err_and(|error| error.problem().is_limit());
        assert!(reduced.output == execution.output || is_limit(&execution.output) || is_limit(&reduced.output));
    }
});
