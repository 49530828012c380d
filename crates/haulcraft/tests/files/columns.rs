//! A studio's own columns, display names, and column maps.

use haulcraft::files::{Diagnostics, Document};

use crate::{assert_errors, assert_means, assert_report, load, pasted};

pub const ITEMS: &str = "items = { ore = {}, coal = {}, ingot = {}, sword = {} }";

/// Loads `recipes.csv` by an include that also has `keys`.
pub fn described(keys: &str, sheet: &str) -> Result<Document, Diagnostics> {
    included(&format!("include = {{ file = 'recipes.csv', {keys} }}"), sheet)
}

pub fn included(include: &str, sheet: &str) -> Result<Document, Diagnostics> {
    load(&[("main.toml", &format!("{include}\n{ITEMS}")), ("recipes.csv", sheet)])
}

#[test]
fn a_studios_own_columns_go_into_props_with_one_note() {
    let sheet =
        "ID,Name,Name (RU),Buy Price,Sell Price (gold),Lvl. Req,Code,Size Note,Owner,Owner,Mix
        a,Log,Бревно,3,0.5,2,007,big,x,y,\"1,250\"";
    let document = load(&[("items.csv", sheet)]);
    let note = r#"props`: "Name (RU)", "Lvl. Req", "Code", "Owner", "Owner", "Mix""#;
    assert_report(document.as_ref().unwrap().warnings(), &[note]);
    assert_eq!(document.as_ref().unwrap().warnings()[0].severity(), haulcraft::Severity::Note);
    let item = &document.as_ref().unwrap().content().items()[0];
    assert_eq!([item.price(), item.value()].map(|it| it.unwrap().to_f64()), [3.0, 0.5]);
    let props = "'Name (RU)' = 'Бревно', 'Lvl. Req' = 2, Code = '007', Owner = 'x', 'Owner (J)' = 'y', Mix = 1250";
    assert_means(
        document,
        &format!("items.a = {{ name = 'Log', price = 3, value = 0.5, props = {{ {props} }} }}"),
    );
}

#[test]
fn a_near_miss_of_any_known_heading_is_an_error() {
    for (sheet, meant) in [
        ("recipe,ingrediants\ningot,ore", "inputs"),
        ("recipe,input 1,inptu 2\ningot,ore,coal", "inputs 2"),
        ("recipe,input,craft tme\ningot,ore,2", "seconds"),
    ] {
        let report = described("", sheet).unwrap_err();
        assert_report(&report, &[&format!(":1: unknown column*did you mean {meant:?}?")]);
    }
}

#[test]
fn a_table_without_props_refuses_a_column_of_its_own() {
    assert_errors(
        &[("s.csv", "bench_kind,speed,icon\na,1,b")],
        &["unknown column*\"icon\" = \"\""],
    );
}

#[test]
fn a_recipe_may_name_an_item_by_its_unique_display_name() {
    let items = "items = { a.name = 'Oak Log', b.name = 'Plank', c.name = 'a', d.name = 'Nail', e.name = 'nail' }";
    let with = |recipe: &str| format!("{items}\nrecipes.r = {{ {recipe} }}");
    let titled =
        "inputs = ['2 oak log|c', 'a'], tools = 'Plank', outputs = { item = 'Plank', keeps = 'a' }";
    let keyed = "inputs = ['2 a|c', 'a'], tools = 'b', outputs = { item = 'b', keeps = 'a' }";
    assert_means(load(&[("a.toml", &with(titled))]), &with(keyed));
    let twins = with("inputs = '2 Nail', outputs = 'b'");
    assert_errors(&[("a.toml", &twins)], &[r#":2: "Nail" is the name of several items: "d", "e""#]);
}

#[test]
fn a_count_may_follow_a_colon_unless_an_item_has_that_name() {
    let items = "items = { ore = {}, coal = {}, wool = {}, 'wool:14' = {} }";
    let files = [
        ("main.toml", &*format!("include = 's.csv'\n{items}")),
        ("s.csv", "recipe,inputs\nwool,ore:3;coal: 1;wool:14;wool:14:2"),
    ];
    let recipe = "inputs = ['3 ore', '1 coal', 'wool:14', '2 wool:14'], outputs = 'wool'";
    assert_means(load(&files), &format!("{items}\nrecipes.wool = {{ {recipe} }}"));
}

#[test]
fn a_map_gives_headings_their_fields_in_any_order() {
    let sheet = "Rezepte\nNr,Anzahl A,Anzahl B,Zutat A,Zutat B,Ergebnis,Dauer （min）,Level,Bild
        r,2,3,ore,coal,ingot,2,hoch,a.png";
    let columns = "table = 'recipes', columns = { Nr = 'id', 'Anzahl A' = 'input 1 count',
        'Anzahl B' = 'input 2 count', 'zutat a' = 'input 1', 'Zutat B' = 'input 2', Ergebnis = 'outputs',
        'Dauer (min)' = 'seconds', Level = '', Bild = 'props.icon' }";
    let plain = "[recipes.r]\nseconds = 120\noutputs = 'ingot'\nprops.icon = 'a.png'
        inputs = [{ item = 'ore', count = 2 }, { item = 'coal', count = 3 }]";
    assert_means(described(columns, sheet), &format!("{ITEMS}\n{plain}"));
}

#[test]
fn the_include_that_an_error_prints_reads_the_sheet() {
    let unreal = "---,BenchId,InputItem1Id,InputItem1Qty,OutputItemId,OutputQty,CraftTimeSeconds
        smelt,forge,ore,3,ingot,2,4.0";
    let smelt = "[recipes.smelt]\nstation = 'forge'\nseconds = 4
        inputs = { item = 'ore', count = 3 }\noutputs = { item = 'ingot', count = 2 }";
    let long = "Result,Time,Ingredient,Qty\nsword,2,ingot,3\nsword,2,coal,1";
    let sword = "[recipes.sword]\nseconds = 2\noutputs = 'sword'
        inputs = [{ item = 'ingot', count = 3 }, { item = 'coal', count = 1 }]";
    for (sheet, plain) in [(unreal, smelt), (long, sword)] {
        let include = pasted(&described("", sheet).unwrap_err());
        assert_means(included(&include, sheet), &format!("{ITEMS}\n{plain}"));
    }
    let reversed = |line: &str| Vec::from_iter(line.trim().rsplit(',')).join(",");
    let reordered = Vec::from_iter(unreal.lines().map(reversed)).join("\n");
    let include = pasted(&described("", unreal).unwrap_err());
    assert_means(included(&include, &reordered), &format!("{ITEMS}\n{smelt}"));
    let foreign = "Titel\n\"Der \"\"Name\"\"\";Farbe\nerz;rot";
    let include = pasted(&load(&[("a.csv", foreign)]).unwrap_err());
    assert_means(
        load(&[("m.toml", &include), ("a.csv", foreign)]),
        "items.erz.props.Farbe = 'rot'",
    );
}

#[test]
fn joined_rows_must_agree_on_what_is_not_an_amount() {
    let report = described("join = true", "Result,Time,Input\nsword,2,ingot\nsword,3,coal");
    assert_report(&report.unwrap_err(), &[":3: the field \"seconds\" is defined twice"]);
}

#[test]
fn a_map_that_does_not_fit_names_its_own_line() {
    for (keys, only) in [
        ("columns.Zeti = 'seconds'", "main.toml:1: this file has no column*did you mean \"Zeit\"?"),
        ("columns.Zeit = 'secnds'", "main.toml:1: recipes have no field*did you mean \"seconds\"?"),
        ("columns.Zeit = 3", "main.toml:1: \"Zeit\" must map to a field"),
        ("table = 'recipies'", "main.toml:1: unknown table*did you mean \"recipes\"?"),
        ("sheet = 'a'", "main.toml:1: *`sheet` is for a workbook"),
        ("tabel = 'recipes'", "main.toml:1: unknown key*did you mean \"table\"?"),
    ] {
        let report = described(keys, "recipe,inputs,Zeit\ningot,ore,2").unwrap_err();
        assert_report(&report.errors().cloned().collect(), &[only]);
    }
}

#[test]
fn a_file_that_is_described_is_not_read_again_by_its_name() {
    let include = "include = ['recipes.csv', { file = 'recipes.csv', columns.Zutat = 'inputs' }]";
    let plain = format!("{ITEMS}\nrecipes.ingot = {{ inputs = 'ore', outputs = 'ingot' }}");
    assert_means(included(include, "recipe,Zutat\ningot,ore"), &plain);
}
