use haulcraft::{Content, Severity};

use crate::{assert_errors, assert_means, assert_report, load};

#[test]
fn faults_of_every_sort_come_in_one_report() {
    let text = r#"[items]
ore = { stak = 10 }
ingot = { stack = "ten", weight = true }
[recipes.ingot]
inputs = ["2 oer", 7]
ouputs = ["ingto"]
[containers.chest]
role = "storgae"
holds = "gold"
"#;
    assert_errors(
        &[("a.toml", text)],
        &[
            r#"a.toml:2: unknown key "stak" (did you mean "stack"?)"#,
            r#":3: "stack" must be a whole number*the text "ten""#,
            r#":3: "weight" must be a number, but it is true"#,
            r#":5: *"oer"*did you mean "ore"?"#,
            r#":5: an entry of "inputs" must be an amount*the number 7"#,
            r#":6: unknown key "ouputs" (did you mean "outputs"?)"#,
            r#":6: *"ingto"*did you mean "ingot"?"#,
            r#":8: unknown value "storgae" for "role" (did you mean "storage"?)"#,
            r#":9: *"gold""#,
        ],
    );
}

#[test]
fn a_fault_brings_no_others_in_its_train() {
    for (text, only) in [
        ("[itmes.ore]\n[recipes.r]\noutputs = 'ore'", r#"did you mean "items""#),
        ("[zzz.ore]\n[recipes.r]\noutputs = 'ore'", "expected one of: include"),
        ("items.ore = 5\nrecipes.r.outputs = 'ore'", r#""ore" must be a table"#),
        ("items = ['ore']\nrecipes.r.outputs = 'ore'", "[items.NAME]"),
        ("items.ore.zzz = ['rock']\nrecipes.r = { inputs = '#rock', outputs = 'ore' }", "zzz"),
        ("effects.zap.amount = 1\nitems.wand.on_use = 'zap'", r#""kind" is missing"#),
        ("containers.chest.at = [1, 'x']", "must be a number"),
        ("containers.chest.grid = [1, -2]", "must be a whole number"),
        ("containers.chest.holds = [{ item = 5 }]", "put it in quotes"),
        ("items.ore.stak = 'x'", "unknown key"),
        ("items.ore = {}\nrecipes.r.outputs = [true]", "must be an amount"),
    ] {
        assert_errors(&[("a.toml", text)], &[only]);
    }
}

#[test]
fn a_wrong_value_is_named_with_what_is_wanted() {
    for (text, only) in [
        ("items.ore.stack = -1", "from 0 to 4294967295, but it is the number -1"),
        ("items.ore.stack = 2.5", "the number 2.5"),
        ("items.ore.stack = '5'", "without quotes"),
        ("items.ore.weight = nan", "a finite number"),
        ("items.ore.props.x = inf", "a finite number"),
        ("items.ore.spoils = [1, 'x']", "must be a table"),
        ("containers.c.grid = [1, 2, 3]", "a list of 2, but it is a list of 3"),
        ("containers.c.at = [1]", "a position is"),
        ("containers.c.role = 1", "one of match, storage"),
    ] {
        assert_errors(&[("a.toml", text)], &[only]);
    }
}

#[test]
fn keys_and_keywords_ignore_case_and_spaces() {
    let loose =
        "[Items.' Ore ']\nSTACK = 5.0\n[Containers.Chest]\n'Max Weight' = 3\nRole = ' Storage'
        holds = { Item = 'ORE', COUNT = 2 }
        [Effects.zap]\nKind = 'heal'\nAmount = 1\nCooldown = 2
        Decorators = { KIND = 'sound', name = 'x', Priority = 1 }";
    let plain = "items.ore.stack = 5
        containers.chest = { max_weight = 3, role = 'storage', holds = [{ item = 'ore', count = 2 }] }
        [effects.zap]\nkind = 'heal'\namount = 1\ncooldown = 2
        decorators = [{ kind = 'sound', name = 'x', priority = 1 }]";
    assert_means(load(&[("a.toml", loose)]), plain);
}

#[test]
fn keys_that_differ_in_case_only_are_one_key_except_in_free_data() {
    assert_errors(&[("a.toml", "[items.ore]\nstack = 1\nStack = 2")], &[":3: *defined twice"]);
    assert_errors(&[("a.toml", "actors.a.wallet = { gold = 1, Gold = 2 }")], &["defined twice"]);
    assert_errors(&[("a.toml", "[containers.c]\nmax_weight = 1\nmaxWeight = 2")], &[":3: *twice"]);
    let content = Content::from_toml("items.ore.props = { a = 1, A = 2 }").unwrap();
    assert_eq!(content.items()[0].props().len(), 2);
}

#[test]
fn a_fault_in_a_kind_is_reported_once_at_the_kind() {
    let text =
        "container_kinds.bin.accepts = 'oer'\ncontainers.a.kind = 'bin'\ncontainers.b.kind = 'bin'";
    assert_errors(&[("a.toml", text)], &[":1: *oer"]);
}

#[test]
fn a_warning_has_its_line_and_lets_the_file_load() {
    let text = "[containers.rack]\n[[routes]]\nstation = 'forge'\ncontainer = 'rakc'";
    let document = load(&[("a.toml", text)]).unwrap();
    assert_report(document.warnings(), &[r#"a.toml:4: *did you mean "rack"?"#]);
    assert_eq!(document.warnings()[0].severity(), Severity::Warning);
    let problems = document.world().check(document.content());
    assert_eq!(document.locate(&problems[0]), document.warnings()[0]);
}

#[test]
fn a_diagnostic_shows_a_snippet_and_serialises_its_place() {
    let report = load(&[("a.toml", "[items]\n'é' = { stak = 10 }\n")]).unwrap_err();
    let shown = r#"error: unknown key "stak"
 --> a.toml:2:9
  |
2 | 'é' = { stak = 10 }
  |         ^^^^
  |
  = help: did you mean "stack"?"#;
    assert_eq!(report.to_string(), shown);
    let expected = serde_json::json!([{
        "severity": "error", "message": "unknown key \"stak\"", "help": "did you mean \"stack\"?",
        "file": "a.toml", "line": 2, "column": 9, "end_line": 2, "end_column": 13,
        "span": { "start": 17, "end": 21 }, "related": null,
    }]);
    assert_eq!(serde_json::to_value(&report).unwrap(), expected);
}

#[test]
fn a_snippet_of_a_long_line_is_short_and_passes_on_no_escape_codes() {
    let text = format!(
        "{{\"items\":{{\"a\":{{\"name\":\"{}\",/*\x1b[2J*/\"zzz\":1}}}}}}",
        "é".repeat(9000)
    );
    let shown = Content::from_json(&text).unwrap_err().to_string();
    assert!(
        shown.len() < 900 && shown.contains("<json>:1:90") && !shown.contains('\x1b'),
        "{shown}"
    );
}

#[test]
fn every_shared_case_loads() {
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases");
    let Ok(folders) = std::fs::read_dir(&cases) else {
        return eprintln!("skipped: {} is absent", cases.display());
    };
    let disk = |path: &str| {
        let real = std::fs::canonicalize(path)?;
        Ok(haulcraft::files::OpenFile::new(real.to_string_lossy(), std::fs::File::open(&real)?))
    };
    // Those of Minecraft need imported content.
    let folders =
        folders.map(|f| f.unwrap().path()).filter(|f| f.is_dir() && !f.ends_with("minecraft"));
    let files: Vec<_> = folders.flat_map(|folder| folder.read_dir().unwrap()).collect();
    assert!(!files.is_empty());
    for file in files {
        let document =
            haulcraft::files::Loader::new(disk).load(file.unwrap().path().to_str().unwrap());
        assert!(
            !haulcraft::scenario::Scenario::try_from(document.unwrap()).unwrap().steps().is_empty()
        );
    }
}

#[test]
fn a_newcomers_guess_at_a_key_or_a_shape_is_told_the_right_one() {
    for (text, help) in [
        ("items.b.spoils = 30", "must be a table*(its keys are: seconds, into)"),
        ("recipes.r = { outputs = 'ore', inputs = { ore = 2 } }", "as a list: [\"2 ore\"]"),
        ("recipes.r = { outputs = 'ore', time = 2 }", "did you mean \"seconds\"?"),
    ] {
        crate::assert_errors(&[("a.toml", &format!("items.ore = {{}}\n{text}"))], &[help]);
    }
}

#[test]
fn a_world_that_cannot_start_names_its_line() {
    let text = "items.ore.stack = 1\ncontainers.box = { slots = 1, holds = '2 ore' }";
    let report = haulcraft::files::Document::from_toml(text).unwrap().start(0).unwrap_err();
    assert_eq!(report[0].line(), 2);
}
