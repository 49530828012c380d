use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles};

use crate::{assert_means, assert_report, load};

fn patched(base: &str, patch: &str) -> Result<Document, Diagnostics> {
    load(&[
        ("a.toml", "include = ['base.toml', 'mod.toml']"),
        ("base.toml", base),
        ("mod.toml", patch),
    ])
}

#[test]
fn a_patch_changes_tables_by_key_and_replaces_lists() {
    let base = "items.ore = { stack = 5, weight = 2, tags = ['a', 'b'], props = { x = 1, y = 2 } }";
    assert_means(
        patched(base, "[Patch.Items.ORE]\nStack = 9\ntags = ['c']\nprops.y = 3\nfuel = 1"),
        "items.ore = { stack = 9, weight = 2, tags = ['c'], props = { x = 1, y = 3 }, fuel = 1 }",
    );
}

#[test]
fn a_patch_removes_definitions_fields_and_inner_tables() {
    let base =
        "items = { ore = { stack = 5 }, slag = {} }\nactors.a.containers = { x = {}, y = {} }";
    let patch = "[patch]\nitems.slag.remove = true\nitems.ore = { unset = 'stack', remove = false }
        actors.a.containers.y.remove = true";
    assert_means(patched(base, patch), "items.ore = {}\nactors.a.containers.x = {}");
    let json = r#"{ "include": "b.toml", "patch": { "items": { "ore": { "stack": null } } } }"#;
    assert_means(load(&[("a.json", json), ("b.toml", "items.ore.stack = 5")]), "items.ore = {}");
}

#[test]
fn patches_apply_in_include_order_and_a_removed_name_is_free() {
    let files = [
        ("a.toml", "include = ['b.toml', 'c.toml']\nitems.x.stack = 7\npatch.items.ore.stack = 3"),
        ("b.toml", "items = { ore = {}, x = { weight = 1 } }"),
        ("c.toml", "patch.items = { ore = { stack = 2, weight = 2 }, x = { remove = true } }"),
    ];
    assert_means(load(&files), "items = { ore = { stack = 3, weight = 2 }, x = { stack = 7 } }");
}

#[test]
fn settings_and_rows_can_be_patched() {
    let base = "ticks_per_second = 20\nmap.rows = '.'
        routes = [{ station = 'a', container = 'x' }, { station = 'b', container = 'y' }]";
    let patch = "[patch]\nticks_per_second = 30\ncrafting.cap = 2\nmap.remove = true
        routes = [{ station = 'A', remove = true }, { station = 'b', container = 'z' }]";
    let plain =
        "ticks_per_second = 30\ncrafting.cap = 2\nroutes = [{ station = 'b', container = 'z' }]";
    assert_means(patched(base, patch), plain);
}

#[test]
fn a_fault_in_a_patch_is_placed_in_the_patch() {
    for (patch, only) in [
        ("patch.items.oer.stack = 1", r#"mod.toml:1: cannot patch*did you mean "ore"?"#),
        ("patch.items.ore.stak = 1", "mod.toml:1: unknown key"),
        ("patch.items.ore.remainder = 'x'", "mod.toml:1: *\"x\""),
        ("patch.items.ore.unset = 'stak'", r#"mod.toml:1: cannot unset*did you mean "stack"?"#),
        ("patch.items.ore.remove = 'yes'", "mod.toml:1: *true or false"),
        ("patch.itmes.ore.stack = 1", "mod.toml:1: unknown key"),
        ("patch.routes = { station = 'x' }", "mod.toml:1: no earlier row"),
        ("patch.items.ore.remove = true", "base.toml:2: *\"ore\""),
    ] {
        let report = patched("items.ore = {}\nrecipes.r.outputs = 'ore'", patch).unwrap_err();
        assert_report(&report, &[only]);
    }
}

#[test]
fn a_patch_before_its_definition_says_so() {
    let report = patched("patch.items.ore.stack = 1", "items.ore = {}").unwrap_err();
    assert_report(&report, &["base.toml:1: *include the file that defines it first"]);
}

#[test]
fn extra_content_and_the_main_file_may_patch_each_other() {
    let files = MemoryFiles::new()
        .with("main.toml", "include = 'mod.toml'\nitems.own = {}")
        .with("mod.toml", "patch.items.extra.stack = 2")
        .with("extra.toml", "items.extra = {}\npatch.items.own.stack = 3");
    let document = Loader::new(files).content("extra.toml").load("main.toml");
    assert_means(document, "items = { own = { stack = 3 }, extra = { stack = 2 } }");
}
