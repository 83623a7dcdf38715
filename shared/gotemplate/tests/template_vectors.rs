//! Compares the crate with results that real Go and Sprig gave: `make test-templates TEMPLATE_VECTORS=FILE`.
//!
//! Each line of the file is a JSON object with a `template` and its `data`, and then either Go's `output`, or its
//! `error` and the `phase` of that, which is `parse` or `execute`.

use capi_gotemplate::{Budget, Data, Error, Phase, Template};
use serde_json::Value;

/// Go's own functions, and those of Sprig that classes use most. They must never make a vector unknown.
const REQUIRED: &str = "and call eq ge gt html index js le len lt ne not or print printf println urlquery \
    all any b64enc concat contains default dict empty get has hasKey hasPrefix hasSuffix indent int join list lower \
    nindent quote regexMatch regexReplaceAll replace semver semverCompare sortAlpha split splitList ternary toJson \
    toString trim trimPrefix trimSuffix uniq upper";

fn uses_only_required_functions(template: &str) -> bool {
    // Of all bare words, only a function can be followed by a field.
    let is_function = |word: &str| Template::parse(&format!("{{{{ {word}.field }}}}")).is_ok();
    template
        .split(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c))
        .filter(|word| word.starts_with(char::is_alphabetic) && is_function(word))
        .all(|word| REQUIRED.split(' ').any(|required| required == word))
}

#[test]
#[ignore = "needs a file of vectors in TEMPLATE_VECTORS"]
fn every_vector_gives_the_result_of_go_or_is_unknown() {
    let path = std::env::var("TEMPLATE_VECTORS").expect("TEMPLATE_VECTORS must name a file of vectors");
    let (mut same, mut unknown, mut wrong) = (0, 0, Vec::new());
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let source = vector["template"].as_str().unwrap();
        let mut data = Data::new();
        vector["data"].as_object().unwrap().iter().for_each(|(name, value)| data.insert(name, value));
        let result =
            Template::parse(source).and_then(|template| template.execute(&data, &mut Budget::default()).output);
        let is_right = match &result {
            Ok(output) => vector["output"] == **output,
            Err(Error::Fails(problem)) => {
                vector["phase"] == if problem.phase() == Phase::Parse { "parse" } else { "execute" }
            }
            Err(Error::Unknown(_)) => !uses_only_required_functions(source),
        };
        match result {
            _ if !is_right => wrong.push(format!("{line}\n    gave {result:?}")),
            Err(Error::Unknown(problem)) => {
                println!("unknown: {problem}");
                unknown += 1;
            }
            _ => same += 1,
        }
    }
    println!("{same} vectors gave Go's result, and {unknown} were unknown");
    assert!(wrong.is_empty(), "{} vectors went wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(same > 0, "the file has no vectors");
}
