use haulcraft::Content;
use haulcraft::files::{Loader, MemoryFiles};

use crate::{assert_errors, assert_means, assert_report, load};

#[test]
fn includes_are_relative_and_a_diamond_is_read_once() {
    let files = [
        ("game/main.toml", r"include = ['parts\a.toml', './b.json']"),
        ("game/parts/a.toml", "include = '../../kit.toml'\nitems.a = {}"),
        ("game/b.json", r#"{ "include": "../kit.toml", "items": { "b": {} } }"#),
        ("kit.toml", "items.kit = {}"),
    ];
    assert_eq!(load(&files).unwrap().files().count(), 4);
    assert_means(load(&files), "items = { a = {}, b = {}, kit = {} }");
}

#[test]
fn rows_are_appended_includes_first_then_extra_content() {
    let row = |x| format!("[[ground]]\nat = [{x}, 0]\n");
    let files = MemoryFiles::new()
        .with("main.toml", format!("include = 'a.toml'\n{}", row(3)))
        .with("a.toml", "ground = { at = [1, 0] }")
        .with("extra.toml", row(2));
    let document = Loader::new(files).content("extra.toml").content("a.toml").load("main.toml");
    assert_means(document, &[1, 2, 3].map(row).concat());
}

#[test]
fn a_name_defined_twice_shows_both_files() {
    let files = [("a.toml", "include = 'b.toml'\n[items.Ore]"), ("b.toml", "\n\n[items.ore]")];
    assert_errors(&files, &[r#"a.toml:2: the item "Ore" is defined twice*letter case"#]);
    assert!(load(&files).unwrap_err().to_string().contains("b.toml:3:8"));
}

#[test]
fn files_may_repeat_a_setting_only_if_they_agree() {
    let main = (
        "a.toml",
        "include = 'b.toml'\nticks_per_second = 20\nrenames.items.x = 'z'\nitems.z = {}",
    );
    assert_means(
        load(&[main, ("b.toml", "ticks_per_second = 20\nrenames.items.y = 'z'")]),
        "ticks_per_second = 20\nitems.z = {}\nrenames.items = { x = 'z', y = 'z' }",
    );
    assert_errors(&[main, ("b.toml", "ticks_per_second = 30")], &["a.toml:2: *defined twice"]);
}

#[test]
fn a_cycle_is_named() {
    let files = [("a.toml", "include = 'b.toml'"), ("b.toml", "include = './a.toml'")];
    assert_errors(&files, &["b.toml:1: *a.toml -> b.toml -> a.toml"]);
}

#[test]
fn an_unreadable_include_is_not_blamed_on_the_names_that_it_may_define() {
    let main =
        ("a.toml", "include = 'b.toml'\nrecipes.r.outputs = 'ore'\npatch.items.ore.stack = 1");
    assert_errors(&[main], &[r#"a.toml:1: cannot read "b.toml""#]);
    assert_errors(&[main, ("b.toml", "[items.ore")], &["b.toml:1: invalid TOML"]);
    assert_report(&Content::from_toml(main.1).unwrap_err(), &["Loader"]);
    assert_report(&Loader::new(MemoryFiles::new()).load("a.toml").unwrap_err(), &["cannot read"]);
}

#[test]
fn an_included_script_gives_way_with_a_warning() {
    let files =
        [("a.toml", "include = 'b.toml'\nscript.steps = []"), ("b.toml", "script.steps = []")];
    assert_report(load(&files).unwrap().warnings(), &["b.toml:1: this script is not run"]);
}

#[test]
fn a_map_file_is_beside_the_file_that_names_it() {
    let (main, world) = (("a.toml", "include = 'w/w.toml'"), ("w/w.toml", "map.file = 'm.map'"));
    let map = "type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n..\r\n..\r\n";
    assert_means(load(&[main, world, ("w/m.map", map)]), "map.rows = ['..', '..']");
    let ragged = "type octile\nheight 2\nwidth 2\nmap\n..\n...\n";
    assert_errors(&[main, world, ("w/m.map", ragged)], &["w/m.map:6: "]);
    assert_errors(&[main, world], &[r#"w/w.toml:1: cannot read "w/m.map""#]);
}

#[test]
fn a_map_has_a_file_or_even_rows() {
    assert_errors(&[("a.toml", "map.rows = [\n'..',\n'.',\n]")], &["a.toml:3: "]);
    assert_errors(&[("a.toml", "map = { file = 'm', rows = '.' }")], &["not both"]);
    assert_errors(&[("a.toml", "[map]")], &["needs `file` or `rows`"]);
}

#[test]
fn a_source_may_give_plain_contents_and_each_file_is_still_read_once() {
    let source = |path: &str| {
        std::io::Result::Ok(Vec::from(match path {
            "game.toml" => "include = ['a.toml', './a.toml']\nground.items = '2 ore'",
            _ => "items.ore = {}",
        }))
    };
    let document = haulcraft::files::Loader::new(source).load("game.toml").unwrap();
    assert_eq!(document.start(0).unwrap().total("ore").unwrap(), 2);
}
