use haulcraft_import::Minecraft;
use serde_json::{Value, json};

use crate::fixture::{Pack, Seen, layered, shapeless};

fn from(item: &str) -> Value {
    shapeless(json!([item]), "thing")
}

fn base() -> Pack {
    Pack::new().recipe("it", from("#wood")).tag("wood", json!({ "values": ["oak"] }))
}

#[test]
fn a_folder_a_zip_and_a_zipped_folder_are_the_same_pack() {
    let pack = base().bytes("data/minecraft/recipe/._it.json", [0, 5, 22]);
    let expected = pack.import().import;
    assert_eq!((expected.report().recipes(), expected.report().left_out_count()), (1, 0));
    for prefix in ["", "My Pack/", "My Pack\\", "./"] {
        let import = Minecraft::new().pack(pack.zip(prefix)).import().unwrap();
        assert_eq!((import.to_toml(), import.report()), (expected.to_toml(), expected.report()));
    }
}

#[test]
fn plural_folders_and_subfolders_are_read() {
    let seen = Pack::new()
        .file("data/mill/recipes/tools/Saw.json", from("#c:ingots/tin"))
        .file("data/c/tags/items/ingots/tin.json", json!({ "values": ["mill:tin"] }))
        .file("data/mill/advancements/recipes/saw.json", json!({ "criteria": {} }))
        .import();
    assert_eq!(seen.recipe("mill:tools/saw")["inputs"], json!(["1 #c:ingots/tin"]));
    assert_eq!(seen.tagged("c:ingots/tin"), ["mill:tin"]);
    assert_eq!(seen.import.report().left_out_count(), 0);
}

#[test]
fn a_pack_with_both_spellings_of_a_folder_uses_that_of_its_format() {
    for (format, input) in [(41, "1 old"), (48, "1 new")] {
        let pack = Pack::new()
            .file("pack.mcmeta", json!({ "pack": { "pack_format": format } }))
            .file("data/minecraft/recipes/it.json", from("old"))
            .recipe("it", from("new"));
        assert_eq!(pack.import().recipe("it")["inputs"], json!([input]));
    }
}

#[test]
fn a_later_pack_replaces_recipes_and_adds_to_tags() {
    let seen = layered(&[
        &base(),
        &Pack::new().recipe("it", from("clay")).tag("wood", json!({ "values": ["elm"] })),
    ]);
    assert_eq!(seen.recipe("it")["inputs"], json!(["1 clay"]));
    assert_eq!(seen.tagged("wood"), ["elm", "oak"]);
    seen.assert_changed("it", "replaced");
}

#[test]
fn replace_and_remove_take_items_out_of_a_tag() {
    let replacing = Pack::new().tag("wood", json!({ "replace": true, "values": ["elm"] }));
    let removing = Pack::new().tag("wood", json!({ "values": ["ash"], "remove": ["oak"] }));
    assert_eq!(layered(&[&base(), &replacing]).tagged("wood"), ["elm"]);
    assert_eq!(layered(&[&replacing, &base()]).tagged("wood"), ["elm", "oak"]);
    assert_eq!(layered(&[&base(), &removing]).tagged("wood"), ["ash"]);
}

#[test]
fn nested_tags_expand_and_optional_entries_need_to_exist() {
    let optional = |id: &str| json!({ "id": id, "required": false });
    let values = json!(["#wood", optional("coal"), optional("absent:peat"), optional("#absent:fuels"), { "id": "x:tar" }]);
    let seen = base().tag("fuel", json!({ "values": values })).import();
    assert_eq!(seen.tagged("fuel"), ["coal", "oak", "x:tar"]);
    seen.assert_changed("#fuel", "optional");
}

#[test]
fn a_tag_cycle_is_named_and_costs_only_its_recipes() {
    let seen = base()
        .tag("a", json!({ "values": ["x", "#b"] }))
        .tag("b", json!({ "values": ["#a"] }))
        .recipe("looped", from("#b"))
        .import();
    seen.assert_left_out("looped", "#a -> #b -> #a");
    assert_eq!(seen.recipe_names(), ["it"]);
}

#[test]
fn a_filter_hides_files_of_lower_packs_only() {
    let lower =
        base().recipe("iron_saw", from("a")).file("data/mill/recipe/iron_cog.json", from("a"));
    let filter =
        json!({ "filter": { "block": [{ "namespace": "minecraft", "path": "recipe/iron_.*" }] } });
    let upper = Pack::new().file("pack.mcmeta", filter).recipe("iron_axe", from("a"));
    let seen = layered(&[&lower, &upper]);
    assert_eq!(seen.recipe_names(), ["iron_axe", "it", "mill:iron_cog"]);
    seen.assert_left_out("iron_saw", "filter");

    let no_tags =
        Pack::new().file("pack.mcmeta", json!({ "filter": { "block": [{ "path": "tags/" }] } }));
    layered(&[&base(), &no_tags]).assert_left_out("it", "no pack defines the tag #wood");
}

#[test]
fn the_last_overlay_that_fits_the_format_wins() {
    let entries = json!([
        { "directory": "one", "formats": 48 },
        { "directory": "two", "formats": [57, 71] },
        { "directory": "three", "formats": { "min_inclusive": 61, "max_inclusive": 71 } },
        { "directory": "four", "min_format": [88, 0], "max_format": 94 },
    ]);
    let meta = json!({ "pack": { "min_format": 41, "max_format": [94, 1] }, "overlays": { "entries": entries } });
    let mut pack = Pack::new().file("pack.mcmeta", meta).recipe("it", from("none"));
    for overlay in ["one", "two", "three", "four"] {
        pack = pack.file(&format!("{overlay}/data/minecraft/recipe/it.json"), from(overlay));
    }
    for (format, input) in
        [(41, "1 none"), (48, "1 one"), (57, "1 two"), (61, "1 three"), (88, "1 four")]
    {
        let seen =
            Seen::new(Minecraft::new().pack(pack.folder()).pack_format(format).import().unwrap());
        assert_eq!(seen.recipe("it")["inputs"], json!([input]));
    }
    assert_eq!(pack.import().recipe("it")["inputs"], json!(["1 four"]));
    pack.import().assert_changed("two", "another version");

    let game = Pack::new()
        .file("version.json", json!({ "pack_version": { "data": 57 } }))
        .recipe("own", from("a"));
    assert_eq!(layered(&[&game, &pack]).recipe("it")["inputs"], json!(["1 two"]));
}
