use haulcraft_import::Minecraft;
use serde_json::{Value, json};

use crate::fixture::{Pack, Seen, shapeless};

fn converted(recipe: Value) -> Value {
    Pack::new()
        .tag("rods", json!({ "values": ["stick"] }))
        .recipe("it", recipe)
        .import()
        .recipe("it")
        .clone()
}

#[test]
fn a_shaped_recipe_reads_the_same_in_every_version() {
    let spellings = [
        (
            "crafting_shaped",
            json!({ "item": "minecraft:flint" }),
            json!({ "tag": "minecraft:rods" }),
            "item",
        ),
        (
            "minecraft:crafting_shaped",
            json!([{ "item": "flint" }]),
            json!([{ "tag": "rods" }]),
            "id",
        ),
        ("minecraft:crafting_shaped", json!("minecraft:flint"), json!("#minecraft:rods"), "id"),
        ("Minecraft:Crafting_Shaped", json!([" Flint "]), json!("#Rods"), "id"),
    ];
    for (kind, head, handle, id) in spellings {
        let recipe = json!({
            "type": kind, "pattern": ["XX ", " # ", " #X"], "key": { "X": head, "#": handle },
            "result": { id: "minecraft:rake", "count": 2 },
        });
        let expected = json!({ "station": ["crafting"], "inputs": ["3 flint", "2 #rods"], "outputs": ["2 rake"] });
        assert_eq!(converted(recipe), expected);
    }
}

#[test]
fn equal_ingredients_share_a_line_and_lists_become_alternatives() {
    let recipe = shapeless(json!(["a", ["b", "#rods", "b"], "minecraft:a", "mod:a"]), "c");
    assert_eq!(converted(recipe)["inputs"], json!(["2 a", "1 b|#rods", "1 mod:a"]));
}

#[test]
fn cooking_takes_its_stated_or_default_time() {
    for (kind, seconds) in
        [("smelting", 10), ("blasting", 5), ("smoking", 5), ("campfire_cooking", 5)]
    {
        let mut recipe =
            json!({ "type": kind, "ingredient": { "item": "dough" }, "result": "minecraft:bun" });
        let expected = json!({ "station": [kind], "seconds": seconds, "inputs": ["1 dough"], "outputs": ["1 bun"] });
        assert_eq!(converted(recipe.clone()), expected);
        recipe["cookingtime"] = json!(33);
        assert_eq!(converted(recipe)["seconds"], 1.65);
    }
}

#[test]
fn stonecutting_finds_its_count_in_both_places() {
    let old = json!({ "type": "stonecutting", "ingredient": { "item": "rock" }, "result": "slab", "count": 2 });
    let new = json!({ "type": "stonecutting", "ingredient": "rock", "result": { "id": "slab", "count": 2 } });
    assert_eq!(
        converted(old),
        json!({ "station": ["stonecutting"], "inputs": ["1 rock"], "outputs": ["2 slab"] })
    );
    assert_eq!(converted(new)["outputs"], json!(["2 slab"]));
}

#[test]
fn smithing_keeps_its_base_and_needs_no_template() {
    let mut recipe = json!({ "type": "smithing_transform", "base": ["a", "b"], "addition": "gem", "result": "c" });
    assert_eq!(converted(recipe.clone())["outputs"], json!([{ "item": "c", "keeps": "a|b" }]));
    recipe["template"] = json!([]);
    assert_eq!(converted(recipe.clone())["inputs"], json!(["1 a|b", "1 gem"]));
    recipe["template"] = json!("form");
    assert_eq!(converted(recipe.clone())["inputs"], json!(["1 a|b", "1 gem", "1 form"]));
    recipe["type"] = json!("minecraft:smithing");
    assert_eq!(converted(recipe)["station"], json!(["smithing"]));
}

#[test]
fn a_transmute_keeps_its_input_and_counts_its_materials() {
    let mut recipe = json!({ "type": "crafting_transmute", "input": "#rods", "material": "dye", "result": "wand" });
    assert_eq!(converted(recipe.clone())["outputs"], json!([{ "item": "wand", "keeps": "#rods" }]));
    recipe["material_count"] = json!({ "min": 2, "max": 8 });
    recipe["add_material_count_to_result"] = json!(true);
    let recipe = converted(recipe);
    assert_eq!(recipe["inputs"], json!(["1 #rods", "2 dye"]));
    assert_eq!(recipe["outputs"], json!([{ "item": "wand", "count": 3, "keeps": "#rods" }]));
}

#[test]
fn buckets_and_bottles_are_given_back() {
    let seen = Pack::new()
        .recipe("it", shapeless(json!(["milk_bucket", "honey_bottle"]), "treat"))
        .import();
    assert_eq!(seen.item("milk_bucket")["remainder"], "bucket");
    assert_eq!(seen.item("honey_bottle")["remainder"], "glass_bottle");
    assert_eq!(seen.item("bucket"), &json!({ "stack": 64 }));
}

#[test]
fn the_report_counts_and_names_what_is_left_out() {
    let seen = Pack::new()
        .recipe(
            "fine",
            json!({ "type": "smoking", "ingredient": "a", "result": "b", "experience": 1 }),
        )
        .recipe("mend", json!({ "type": "minecraft:crafting_special_repairitem" }))
        .recipe("flour", json!({ "type": "mill:grinding" }))
        .recipe("meal", json!({ "type": "mill:grinding" }))
        .import();
    let expected = "\
Imported 2 items and 1 recipe.

Left out 3 recipes:
  crafting_special_repairitem: the game's code works out the result from the inputs' data (1)
      mend
  mill:grinding: a mod's own recipe type (2)
      flour, meal

Changed on the way:
  experience is dropped (1)
      fine
  in no item list: stacks to 64 and has no durability (2)
      a, b";
    assert_eq!(seen.import.report().to_string(), expected);
}

#[test]
fn item_lists_are_read_in_each_form() {
    let lists = [
        json!([{ "name": "pearl", "stackSize": 16 }, { "name": "saw", "stackSize": 1, "maxDurability": 9 }]),
        json!({ "pearl": { "max_stack_size": 16.0 }, "saw": { "max_damage": "9" } }),
        json!({
            "minecraft:pearl": { "components": { "minecraft:max_stack_size": 16 } },
            "saw": { "id": 4, "components": { "minecraft:max_stack_size": 1, "minecraft:max_damage": 9 } },
        }),
    ];
    for list in lists {
        let pack =
            Pack::new().recipe("it", shapeless(json!(["pearl"]), "other")).file("items.json", list);
        let seen = Seen::new(
            Minecraft::new()
                .pack(pack.folder())
                .items(pack.folder().join("items.json"))
                .import()
                .unwrap(),
        );
        let expected = json!({ "pearl": { "stack": 16 }, "saw": { "durability": 9 }, "other": { "stack": 64 } });
        assert_eq!(seen.content["items"], expected);
    }
}

#[test]
fn melting_gear_and_undoing_a_recipe_are_avoided() {
    let split = |from: &str, to: &str| json!({ "type": "crafting_shapeless", "ingredients": [from], "result": { "id": to, "count": 9 } });
    let join = |from: &str, to: &str| shapeless(json!(vec![from; 9]), to);
    let smelt =
        |from: &str, to: &str| json!({ "type": "smelting", "ingredient": from, "result": to });
    let metal = || {
        Pack::new()
            .recipe("melt", smelt("tin_sword", "nugget"))
            .recipe("nugget", split("ingot", "nugget"))
            .recipe("from_nuggets", join("nugget", "ingot"))
            .recipe("block", join("ingot", "block"))
            .recipe("from_block", split("block", "ingot"))
    };
    let (smelted, found) =
        (metal().recipe("ingot", smelt("ore", "ingot")).import(), metal().import());
    for seen in [&smelted, &found] {
        let avoided: Vec<_> = seen
            .recipe_names()
            .into_iter()
            .filter(|name| seen.recipe(name)["plan"] == "avoid")
            .collect();
        assert_eq!(avoided, ["from_block", "from_nuggets", "melt"]);
        assert!(seen.item("nugget")["raw"].is_null());
    }
    assert!(smelted.item("ingot")["raw"].is_null());
    assert_eq!(found.item("ingot")["raw"], true);
}

#[test]
fn a_round_trip_through_a_tag_is_avoided() {
    let split = json!({ "type": "crafting_shapeless", "ingredients": ["#ingots"], "result": { "id": "nugget", "count": 9 } });
    let seen = Pack::new()
        .tag("ingots", json!({ "values": ["ingot"] }))
        .tag("nuggets", json!({ "values": ["other_nugget", "nugget"] }))
        .recipe("ingot", json!({ "type": "smelting", "ingredient": "ore", "result": "ingot" }))
        .recipe("nugget", split)
        .recipe("from_nuggets", shapeless(json!(vec!["#nuggets"; 9]), "ingot"))
        .import();
    assert_eq!(seen.recipe("from_nuggets")["plan"], "avoid");
    assert!(seen.recipe("nugget")["plan"].is_null());
}

#[test]
fn where_fuel_sets_the_speed_smoking_and_blasting_take_half_their_stated_time() {
    let seconds = |kind: &str, path: &str, file| {
        let recipe = json!({ "type": kind, "ingredient": "a", "result": "b", "cookingtime": 200 });
        Pack::new().recipe("it", recipe).file(path, file).import().recipe("it")["seconds"].clone()
    };
    let formats = |min: u32| json!({ "pack": { "min_format": min, "max_format": 999 } });
    let game = |format: u32| json!({ "pack_version": { "data_major": format } });
    assert_eq!(seconds("smoking", "pack.mcmeta", formats(111)), 5);
    assert_eq!(seconds("smoking", "pack.mcmeta", formats(107)), 10);
    assert_eq!(seconds("blasting", "version.json", game(111)), 5);
    assert_eq!(seconds("blasting", "version.json", game(110)), 10);
    assert_eq!(
        seconds("smoking", "data/minecraft/predicate/block/fast_cooking.json", json!({})),
        5
    );
    assert_eq!(seconds("smelting", "version.json", game(111)), 10);
    assert_eq!(seconds("campfire_cooking", "version.json", game(111)), 10);
}

#[test]
fn brewing_tells_potions_apart_by_their_data() {
    let brew = |from, reagent: &str, to: &str| {
        json!({
            "type": "minecraft:brewing",
            "input": { "item": "minecraft:potion", "potion_contents": { "potions": from } },
            "reagent": { "item": reagent },
            "output": { "id": "potion", "components": { "minecraft:potion_contents": { "potion": to } } },
        })
    };
    let seen = Pack::new()
        .recipe("murky", brew(json!("minecraft:water"), "wart", "minecraft:murky"))
        .recipe("swift", brew(json!("murky"), "sugar", "swift"))
        .recipe("any", brew(json!(["murky", "swift"]), "ash", "dull"))
        .import();
    let bottles = |potion| json!({ "item": "potion", "count": 3, "data": { "potion": potion } });
    let expected = json!({
        "station": ["brewing"], "seconds": 20, "inputs": [bottles("water"), "1 wart"], "outputs": [bottles("murky")],
    });
    assert_eq!(*seen.recipe("murky"), expected);
    seen.assert_left_out("any", "a choice of potions");
}
