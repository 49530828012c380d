use std::fs;
use std::path::Path;

use haulcraft_import::{Error, Minecraft, factoriolab};
use serde_json::json;

use crate::fixture::{Pack, shapeless};

const RECIPE: &str = "data/minecraft/recipe/it.json";

fn refusal(pack: &Path) -> Error {
    Minecraft::new().pack(pack).import().unwrap_err()
}

#[track_caller]
fn assert_refused(pack: &Path, because: &str) {
    let error = refusal(pack);
    assert!(error.message().contains(because), "{error}");
}

/// Overwrites the unpacked size that a zip states for each of its files.
fn restate_sizes(zip: &Path, size: u32) {
    let mut bytes = fs::read(zip).unwrap();
    for start in 0..bytes.len() - 28 {
        if bytes[start..].starts_with(b"PK\x01\x02") {
            bytes[start + 24..start + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    fs::write(zip, bytes).unwrap();
}

#[test]
fn every_usual_encoding_gives_the_same_recipe() {
    let text = format!("{:#}", shapeless(json!(["café"]), "b")).replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let forms = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(
            Pack::new().bytes(RECIPE, bytes).import().recipe("it")["inputs"],
            json!(["1 café"])
        );
    }
}

#[test]
fn a_broken_recipe_is_reported_with_file_line_and_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"// mine\n{}", "it.json:1: not valid JSON: expected value (column 1, at \"// mine\")"),
        (b"{\n\"type\": \"smelting\"\n\"result\": 1}", "it.json:3: not valid JSON"),
        (b"{\n\"group\": \"caf\xE9\"}", "it.json:2: is neither UTF-8 nor UTF-16"),
        (
            b"{\"type\": \"crafting_shaped\",\n\"pattern\": [\"x\"]}",
            "it.json:2: the pattern's 'x' is not in `key`",
        ),
        (
            b"{\"type\": \"smelting\",\n\n\"ingredient\": \"a|b\"}",
            "it.json:3: \"a|b\" is not an id",
        ),
        (
            b"{\"type\": \"smelting\",\n\"cookingtime\": -1}",
            "it.json:2: `cookingtime` must be a whole number",
        ),
        (b"[1]", "it.json:1: a recipe needs a `type`"),
        (b"", "it.json: is empty"),
    ];
    for (bytes, reason) in cases {
        let seen =
            Pack::new().bytes(RECIPE, bytes).recipe("fine", shapeless(json!(["a"]), "b")).import();
        seen.assert_left_out("it", reason);
        assert_eq!(seen.recipe_names(), ["fine"]);
    }
}

#[test]
fn a_broken_tag_file_is_reported_with_its_line() {
    let pack = Pack::new().recipe("it", shapeless(json!(["#wood"]), "b"));
    let seen = pack.bytes("data/minecraft/tags/item/wood.json", "{\n\"values\": 7}").import();
    seen.assert_changed("#wood", "wood.json:2: invalid type");
    seen.assert_left_out("it", "#wood");
}

#[test]
fn broken_metadata_is_an_error_with_its_line() {
    let pack = Pack::new().bytes("pack.mcmeta", "{\"filter\": {\"block\": [\n{\"path\": \"(\"}]}}");
    let error = refusal(&pack.folder());
    assert!(error.file().ends_with("pack.mcmeta") && error.message().contains("filter"), "{error}");
    assert_eq!(error.line(), Some(2));
}

#[test]
fn what_is_no_pack_is_refused_with_the_cause() {
    let pack = Pack::new().bytes("notes.txt", "hello");
    assert_refused(&pack.folder(), "no `data` folder");
    assert_refused(&pack.folder().join("notes.txt"), "neither a folder nor a whole zip");
    assert_refused(&pack.folder().join("absent"), "cannot be read");
    assert_refused(
        &Pack::new().tag("wood", json!({ "values": [] })).folder(),
        "no pack has a recipe",
    );
    assert_eq!(Minecraft::new().import().unwrap_err().to_string(), "no pack was given");
}

#[test]
fn a_file_that_is_no_item_list_is_refused() {
    let pack = Pack::new()
        .recipe("it", shapeless(json!(["a"]), "b"))
        .file("items.json", json!([{ "name": "a" }]));
    let error = Minecraft::new()
        .pack(pack.folder())
        .items(pack.folder().join("items.json"))
        .import()
        .unwrap_err();
    assert!(error.message().contains("not an item list"), "{error}");
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_stated_size() {
    let pack = Pack::new().bytes(RECIPE, vec![b' '; (1 << 20) + 1]);
    assert_refused(&pack.folder(), "limit of 1 MiB");
    assert_refused(&pack.zip(""), "limit of 1 MiB");
}

#[test]
fn an_archive_over_the_total_is_refused_before_anything_is_unpacked() {
    let pack = (0..129).fold(Pack::new(), |pack, index| pack.recipe(&index.to_string(), json!({})));
    let zip = pack.zip("");
    restate_sizes(&zip, 1 << 20);
    assert_refused(&zip, "limit of 128 MiB");
}

#[test]
fn an_archive_that_understates_a_size_is_refused() {
    let pack = Pack::new().bytes(RECIPE, vec![b' '; 100_000]);
    let zip = pack.zip("");
    restate_sizes(&zip, 10);
    let error = refusal(&zip);
    assert!(error.file().ends_with("pack.zip/data/minecraft/recipe/it.json"), "{error}");
    assert!(error.message().contains("size"), "{error}");
}

#[test]
fn tags_nested_past_the_limit_are_dropped() {
    let link = |pack: Pack, index: u32| {
        pack.tag(&format!("t{index}"), json!({ "values": ["a", format!("#t{}", index + 1)] }))
    };
    let seen =
        (0..70).fold(Pack::new(), link).recipe("it", shapeless(json!(["#t0"]), "b")).import();
    seen.assert_left_out("it", "limit of 64");
}

#[test]
fn tags_that_expand_past_the_limit_are_refused() {
    let items: Vec<String> = (0..1001).map(|index| format!("i{index}")).collect();
    let pack = Pack::new()
        .tag("many", json!({ "values": items }))
        .tag("more", json!({ "values": [], "remove": vec!["#many"; 1000] }))
        .recipe("it", shapeless(json!(["a"]), "b"));
    assert_refused(&pack.folder(), "limit of 1000000 items");
}

#[test]
fn alternatives_past_the_limit_are_refused_whether_written_or_worked_out() {
    let items: Vec<String> = (0..50_000).map(|index| format!("i{index}")).collect();
    let difference =
        json!({ "type": "neoforge:difference", "base": "#many", "subtracted": "#many" });
    for ingredient in [json!(vec!["a"; 100_000]), difference] {
        let recipe = shapeless(json!([ingredient]), "b").to_string();
        let pack =
            (0..11).fold(Pack::new().tag("many", json!({ "values": items })), |pack, index| {
                pack.bytes(&format!("data/minecraft/recipe/r{index}.json"), recipe.clone())
            });
        assert_refused(&pack.folder(), "limit of 1000000 alternatives");
    }
}

/// Imports 200 recipes under a pack with these filters, and tells how many are hidden.
fn filtered(paths: impl Iterator<Item = String>) -> Result<usize, Error> {
    let recipe =
        |pack: Pack, index| pack.recipe(&format!("r{index}_x"), shapeless(json!(["a"]), "b"));
    let lower = (0..200).fold(Pack::new(), recipe);
    let block = Vec::from_iter(paths.map(|path| json!({ "path": path })));
    let upper = Pack::new()
        .file("pack.mcmeta", json!({ "filter": { "block": block } }))
        .recipe("it", shapeless(json!(["a"]), "b"));
    let import = Minecraft::new().pack(lower.folder()).pack(upper.folder()).import()?;
    Ok(201 - crate::fixture::Seen::new(import).recipe_names().len())
}

#[test]
fn filters_that_need_too_much_work_are_refused_and_many_plain_ones_are_not() {
    let error = filtered((0..100).map(|index| format!("z{{900}}{index}"))).unwrap_err();
    assert!(error.file().ends_with("pack.mcmeta"), "{error}");
    assert!(error.message().contains("limit of work"), "{error}");
    let error = filtered((0..3000).map(|index| format!("z{{900}}{index}"))).unwrap_err();
    assert!(error.message().contains("limit of 64 MiB"), "{error}");
    assert_eq!(filtered((150..3000).map(|index| format!("recipe/r{index}_x.json"))), Ok(50));
    let spellings = ["r1_x\\.json", "e/r2_.*n", "r3_y?x", "r(4|5)_", "r6_x.*?json", "/r7_"];
    assert_eq!(filtered(spellings.into_iter().map(String::from)), Ok(7));
}

#[cfg(unix)]
#[test]
fn a_link_that_loops_is_refused() {
    let pack = Pack::new().recipe("it", json!({}));
    std::os::unix::fs::symlink("..", pack.folder().join("data/again")).unwrap();
    assert_refused(&pack.folder(), "a link loops");
}

#[test]
fn a_malformed_data_set_is_an_error_with_its_line() {
    let text = "{\"items\": [],\n\"recipes\": [\n{\"id\": \"a\", \"in\": {\"b\": true}}]}";
    let pack = Pack::new().bytes("data.json", text).bytes("other.json", "{\"items\": []}");
    let error = factoriolab(pack.folder().join("data.json")).unwrap_err();
    assert_eq!(error.line(), Some(3));
    assert!(error.message().contains("expected a number"), "{error}");
    assert!(
        factoriolab(pack.folder().join("other.json")).unwrap_err().message().contains("`recipes`")
    );
}

#[test]
fn a_data_set_over_the_limit_is_refused() {
    let pack = Pack::new().bytes("data.json", "");
    let path = pack.folder().join("data.json");
    fs::File::create(&path).unwrap().set_len(1 << 26).unwrap();
    assert!(factoriolab(path).unwrap_err().message().contains("limit of 32 MiB"));
}
