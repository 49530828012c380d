//! Warnings about content that loads.

use haulcraft::defs::{ContentDef, EffectDef, ItemDef, ModifierDef, RecipeDef, WorldDef};
use serde_json::json;

use crate::shorthand::{def, recipe};

fn lints(def: ContentDef) -> Vec<String> {
    def.build().unwrap().lint().iter().map(ToString::to_string).collect()
}

#[test]
fn sound_content_has_no_warnings() {
    let recipes = [
        "smelt: ore -> ingot",
        "pack: 9 ingot -> block",
        "open: block -> 9 ingot",
        "pump: -> water",
        "sow: seed + water -> crop + seed",
        "cast: mould + ingot -> mould + gear",
    ];
    let content = def(&recipes).item("hat", ItemDef::new().equip("head"));
    assert_eq!(lints(content), [""; 0]);
}

#[test]
fn an_item_that_nothing_makes_or_uses_is_named() {
    let content = || def(&["smelt: ore -> ingot"]).item("relic", ItemDef::new());
    assert_eq!(lints(content()), ["items.relic: nothing makes or uses \"relic\""]);
    let gift = EffectDef::of("give").field("items", "2 relic");
    assert_eq!(lints(content().effect("gift", gift)), [""; 0]);

    let many = (0..50).fold(content(), |def, n| def.item(format!("x{n}"), ItemDef::new()));
    let warnings = lints(many);
    assert!(matches!(&*warnings, [only] if only.contains("51 items")), "{warnings:?}");
}

#[test]
fn recipes_that_wait_for_one_another_are_named_once() {
    let recipes = ["lay: hen -> egg", "hatch: egg + straw -> hen", "fry: egg -> omelette"];
    let warnings = lints(def(&recipes));
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    for part in ["\"lay\"", "\"hatch\"", "\"fry\"", "can never run", "\"egg\" and \"hen\""] {
        assert!(warnings[0].contains(part), "{warnings:?}");
    }
    assert_eq!(lints(def(&recipes).item("hen", ItemDef::new().raw(true))), [""; 0]);

    let world = json!({ "containers": { "coop": { "holds": ["2 hen"] } } });
    let world: WorldDef = serde_json::from_value(world).unwrap();
    assert_eq!(def(&recipes).build().unwrap().lint_with(&world), []);
}

#[test]
fn a_tool_that_takes_itself_to_make_can_never_be_made() {
    let warnings = lints(def(&["forge: ingot + hammer~0 -> hammer"]));
    assert!(warnings[0].starts_with("recipes.forge: \"forge\" can never run"), "{warnings:?}");
}

#[test]
fn a_loop_that_gains_is_named_with_what_it_gains() {
    let dupe = ["smelt: ore -> ingot", "pack: 8 ingot -> block", "open: block -> 9 ingot"];
    let warnings = lints(def(&dupe));
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].ends_with("from nothing: crafting \"open\" and \"pack\""), "{warnings:?}");

    let by_product = ["a: ore -> x + y", "join: x|ore + y -> z", "split: z -> x + y + gem?"];
    let warnings = lints(def(&by_product));
    assert!(warnings[0].contains("makes \"gem\" from nothing"), "{warnings:?}");
}

#[test]
fn a_modifier_can_turn_a_fair_loop_into_a_free_one() {
    let fair = def(&["smelt: ore -> ingot", "pack: 9 ingot -> block", "open: block -> 9 ingot"]);
    let warnings = lints(fair.modifier(ModifierDef::new().recipe("open").output(1.2)));
    assert!(warnings[0].contains("from nothing"), "{warnings:?}");
}

#[test]
fn a_loop_that_costs_money_or_tools_is_not_free() {
    let recipes = ["smelt: ore -> ingot", "copy: ingot -> 2 ingot"];
    assert_eq!(lints(def(&recipes)).len(), 1);
    let paid = recipe(recipes[1]).1.cost([("gold", 1)]);
    assert_eq!(lints(def(&recipes).recipe("copy", paid)), [""; 0]);
    let worn = def(&[recipes[0], "copy: ingot + wand~1 -> 2 ingot"]);
    assert_eq!(lints(worn.item("wand", ItemDef::new().durability(9))), [""; 0]);
}

#[test]
fn buying_for_less_than_an_item_pays_makes_money_from_nothing() {
    let shop = |price: u64| {
        let cash = json!({ "kind": "currency", "wallet": { "gold": 10 } });
        ContentDef::new()
            .effect("cash", serde_json::from_value(cash).unwrap())
            .item("purse", ItemDef::new().on_use("cash"))
            .recipe("buy", RecipeDef::new().outputs("purse").cost([("gold", price)]))
    };
    assert_eq!(lints(shop(10)), [""; 0]);
    let warnings = lints(shop(9));
    assert!(warnings[0].ends_with("crafting \"buy\", and using \"purse\""), "{warnings:?}");
}

#[test]
fn a_route_for_a_station_that_nothing_has_is_named() {
    let warnings = |station: &str, by_hand: bool| {
        let mut recipes =
            json!({ "bar": { "station": "anvil", "inputs": "ore", "outputs": "bar" } });
        if by_hand {
            recipes["dig"] = json!({ "outputs": "ore" });
        }
        let routes = json!([{ "station": station, "container": "rack" }]);
        let content =
            json!({ "items": { "ore": {}, "bar": {} }, "recipes": recipes, "routes": routes });
        lints(serde_json::from_value(content).unwrap())
    };
    let misspelt =
        "routes[0].station: no recipe or bench has the station \"anvl\"; did you mean \"anvil\"?";
    assert_eq!(warnings("anvl", true), [misspelt]);
    let counts = [("anvil", false), ("workshop", false), ("workshop", true)];
    assert_eq!(counts.map(|(station, by_hand)| warnings(station, by_hand).len()), [0, 1, 0]);
}
