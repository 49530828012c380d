use crate::Folder;

#[test]
fn every_file_is_checked_even_after_a_bad_one() {
    let folder = Folder::with(&[
        ("bad.toml", "items.ore = {}\nscript.steps = [{ do = 'spawn', items = 'oer' }]"),
        ("full.toml", "items.ore = { stack = 1 }\ncontainers.box = { slots = 1, holds = '2 ore' }"),
        ("good.json", r#"{ "containers": { "box": {} } }"#),
    ]);
    let ran = folder.run("check bad.toml absent.toml full.toml good.json");
    assert_eq!((ran.status, &*ran.out), (2, "good.json: ok (0 items, 0 recipes)\n"));
    for part in ["bad.toml:2", "did you mean \"ore\"?", "absent.toml", "full.toml:2"] {
        assert!(ran.err.contains(part), "{part}: {}", ran.err);
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_fails_nothing() {
    let text = "routes = [{ station = 'forge', container = 'rakc' }]\ncontainers.rack = {}";
    let folder = Folder::with(&[("a.toml", text)]);
    for line in ["check a.toml", "run a.toml --json"] {
        let ran = folder.run(line);
        assert!(
            ran.status == 0 && ran.err.starts_with("warning") && !ran.out.contains("rakc"),
            "{ran:?}"
        );
    }
}

#[test]
fn each_lint_is_a_warning_at_its_line() {
    let text = "items = { hen = {}, egg = {}, ingot = {}, block = {}, ore = {}, relic = {} }
        recipes.lay = { inputs = 'hen', outputs = 'egg' }
        recipes.hatch = { inputs = 'egg', outputs = 'hen' }
        recipes.smelt = { inputs = 'ore', outputs = 'ingot' }
        recipes.pack = { inputs = '8 ingot', outputs = 'block' }
        recipes.open = { inputs = 'block', outputs = '9 ingot' }";
    let ran = Folder::with(&[("a.toml", text)]).run("check a.toml");
    assert_eq!((ran.status, &*ran.out), (0, "a.toml: ok (6 items, 5 recipes, 3 warnings)\n"));
    let warnings = Vec::from_iter(ran.err.split("warning: ").skip(1));
    let expected = [("\"relic\"", [1, 1]), ("can never run", [2, 3]), ("\"pack\"", [5, 6])];
    for (warning, (part, lines)) in warnings.iter().zip(expected) {
        let is_placed = lines.iter().any(|line| warning.contains(&format!("a.toml:{line}:")));
        assert!(warning.contains(part) && is_placed, "{warning}");
    }
    assert_eq!(warnings.len(), 3);
}
