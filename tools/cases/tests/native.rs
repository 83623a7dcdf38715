//! The cases against the policy crates, and what must hold of every declaration.

use std::collections::BTreeSet;

use anyhow::Result;
use capi_cases::{Host, Native, all_cases, assert_all_pass, root};
use capi_catalog::policies;
use capi_engine::Shape;

#[test]
fn every_case_passes() -> Result<()> {
    assert_all_pass(&all_cases()?, &Native)
}

#[test]
fn every_rule_has_a_failing_and_a_passing_example() -> Result<()> {
    let cases = all_cases()?;
    let shown: BTreeSet<_> =
        cases.iter().filter(|case| case.passing.is_some()).filter_map(|case| case.rule.as_deref()).collect();
    assert_eq!(shown, policies().flat_map(|policy| policy.rules()).map(|rule| rule.name).collect());
    Ok(())
}

#[test]
fn rules_have_distinct_names_and_a_source() {
    let mut names = BTreeSet::new();
    for rule in policies().flat_map(|policy| policy.own_rules()) {
        assert!(names.insert(rule.name), "{} is declared twice", rule.name);
        assert!(
            rule.name
                .split('-')
                .all(|word| !word.is_empty() && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9')))
        );
        assert!(rule.source.starts_with("https://") && rule.summary().ends_with('.'), "{}", rule.name);
    }
}

#[test]
fn every_policy_folder_is_in_the_catalog() -> Result<()> {
    let folders =
        root().join("policies").read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    assert_eq!(folders.collect::<Result<BTreeSet<_>>>()?, policies().map(|policy| policy.name.to_owned()).collect());
    Ok(())
}

/// A warning that is cut short loses its advice.
#[test]
fn messages_fit_in_a_warning() -> Result<()> {
    for mut case in all_cases()?.into_iter().filter(|case| !case.name.contains("long value")) {
        case.settings.get_or_insert_default()["trial"] = true.into();
        for warning in Native.answer(&case)?.warnings {
            assert!(warning.chars().count() < 256 || !warning.ends_with("..."), "{}: {warning}", case.name);
        }
    }
    Ok(())
}

#[test]
fn look_ups_are_few_masked_and_never_repeated() -> Result<()> {
    for case in all_cases()? {
        let queries: Vec<_> = Native::record(&case)?.1.into_iter().map(|(query, _)| query).collect();
        let objects: BTreeSet<_> = queries.iter().map(|query| (&query.kind, &query.name)).collect();
        // Before a denial, cluster-topology reads each object once more, uncached.
        let calls: BTreeSet<_> =
            queries.iter().map(|query| (&query.api_version, &query.kind, &query.name, query.disable_cache)).collect();
        assert!(objects.len() <= 6 && calls.len() == queries.len(), "{}: {queries:?}", case.name);
        assert!(queries.iter().all(|query| query.field_masks.as_ref().is_some_and(|masks| !masks.is_empty())));
    }
    Ok(())
}

/// A value that the chart's schema lets through and the module refuses would stop the PolicyServer.
#[test]
fn a_settings_pattern_accepts_nothing_that_the_policy_refuses() -> Result<()> {
    let samples = [
        "",
        " ",
        "x",
        "*flatcar*",
        "Always",
        "always",
        "Never\n",
        "1",
        "1.33",
        "v1.33.0",
        "v1.33.0-rc.1",
        "1.33.x",
        "1.99999999999",
        "10.0.0.0/8",
        "10.0.0.1/32",
        "10.0.0.0",
        "10.0.0.0/33",
        "10.0.0.256/8",
        "010.0.0.0/8",
        "10.0.0/8",
        "::/0",
        "fd00::/48",
        "fd00:1:2:3:4:5:6:7/128",
        "fd00::1::2/64",
        "fd00::/129",
        "1:2:3:4:5:6:7/64",
        "1:2:3:4::5:6:7:8/64",
        "fd000::/8",
        ":/8",
    ];
    for setting in policies().flat_map(|policy| policy.settings) {
        let pattern = regex_lite::Regex::new(setting.pattern)?;
        assert!(samples.iter().any(|sample| pattern.is_match(sample)), "{}", setting.name);
        let defaults = if let Shape::List(defaults) = setting.shape { defaults } else { &[] };
        assert!(defaults.iter().all(|default| pattern.is_match(default)), "{}", setting.name);
        for sample in samples.iter().filter(|sample| pattern.is_match(sample)) {
            assert!((setting.accepts)(sample), "{}: {sample:?}", setting.name);
        }
    }
    Ok(())
}
