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
