use haulcraft::Content;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{assert_errors, assert_means, load};

const PLAIN: &str = "items.ore = { stack = 16, weight = 0.5, spoils = { seconds = 1000 } }
    routes = [{ station = 'a', container = 'x' }, { station = 'b', container = 'y' }]";

#[test]
fn every_way_to_write_a_table_means_the_same() {
    let headers = "[items.ore.spoils]\nseconds = 1_000\n[items]\n[[routes]]\nstation = \"\\u0061\"
        container = '''x'''\n[items.ore]\nstack = 0x10\nweight = 5e-1
        [[routes]]\nstation = 'b'\ncontainer = 'y'";
    assert_means(load(&[("a.toml", headers)]), PLAIN);
    let json = r#"{ "$schema": "x", // a comment
        "items": { "ore": { "stack": 16.0, "weight": 0.5, "tags": null, "spoils": { "seconds": 1e3 } } },
        "routes": [{ "station": "a", "container": "x" }, { "station": "b", "container": "y" },] }"#;
    assert_means(load(&[("a.JSON", json)]), PLAIN);
    assert_means(load(&[("no_extension", json)]), PLAIN);
}

#[test]
fn a_key_defined_twice_shows_both_places_and_reading_goes_on() {
    for (path, text) in [
        ("a.toml", "[items.ore]\n[items.ore]\n[items.x]\nzzz = 1"),
        ("a.toml", "items.ore = {}\nitems.ore.stack = 1\n\nitems.x.zzz = 1"),
        ("a.toml", "items.ore.stack = 1\n[items.ore]\n[items.x]\nzzz = 1"),
        ("a.json", "{\"items\": {\"ore\": {},\n\"ore\": {},\n\"x\":\n{\"zzz\": 1}}}"),
    ] {
        assert_errors(
            &[(path, text)],
            &[r#":2: the key "ore" is defined twice"#, ":4: unknown key"],
        );
        assert_eq!(load(&[(path, text)]).unwrap_err()[0].related().unwrap().line(), 1);
    }
}

#[test]
fn a_syntax_error_names_its_line_and_cause() {
    assert_errors(
        &[("a.toml", "[items.a]\nname = “A”\nstack = 1\nweight =\n")],
        &[":2: *curly", ":4: "],
    );
    assert_errors(
        &[("a.toml", "[items.a]\ntags = ['x'\nstack = 1\nweight = 2\n")],
        &["invalid TOML"],
    );
    assert_errors(&[("a.toml", "items.a.name = 2024-01-01")], &["text needs quotes"]);
    assert_errors(&[("a.json", "{\n\"items\": {}\n\"recipes\": {}}")], &["invalid JSON*comma"]);
    assert_errors(&[("a.json", "[]")], &["one object"]);
}

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn toml_tables_are_accepted_exactly_when_the_toml_crate_accepts_them(
        lines in prop::collection::vec((0..5_usize, prop::collection::vec("[ab]", 1..4)), 0..5),
    ) {
        let line = |(form, keys): &(usize, Vec<String>)| {
            let keys = keys.join(".");
            match form {
                0 => format!("[items.x.props.{keys}]\n"),
                // That crate lets a dotted key reach into a list of tables, which TOML forbids.
                1 => format!("[[items.x.props.{}.list]]\n", keys.replace('b', "list")),
                3 => format!("[items.x.props.{}]\n", keys.replace('b', "list")),
                2 => format!("{keys} = {{ a.b = 1 }}\n"),
                _ => format!("{keys} = [2]\n"),
            }
        };
        let text = format!("[items.x.props]\n{}", lines.iter().map(line).collect::<String>());
        let ours = Content::from_toml(&text).ok();
        let ours = ours.map(|content| serde_json::to_value(content.items()[0].props()).unwrap());
        let theirs = toml::from_str::<serde_json::Value>(&text).ok();
        prop_assert_eq!(ours, theirs.map(|root| root["items"]["x"]["props"].clone()), "{}", text);
    }

    #[test]
    fn any_text_loads_or_gives_an_error_that_can_be_shown(
        text in soup(&[
            "[", "]", "{", "}", "=", ",", ";", ":", ".", "\"", "'", "\n", "\r\n", " ", "é", "1", "#", "\t",
            "items", "item", "stack", "tags", "patch", "map", "\"items\":", "items.a = {", "item,stack\n",
        ]),
    ) {
        for path in ["a.toml", "a.json", "a.csv"] {
            if let Err(report) = load(&[(path, &text)]) {
                prop_assert!(report.to_string().contains(path), "{}", report);
            }
        }
    }
}
