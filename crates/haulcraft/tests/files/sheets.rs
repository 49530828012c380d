use haulcraft::files::{Diagnostics, Document};

use crate::{assert_errors, assert_means, load};

const ITEMS: &str = "[items]
    ore = { name = 'Ore, raw', stack = 1000, weight = 2.5, tags = ['rock', '2024'] }
    meat = { spoils = { seconds = 60, into = 'ore' }, raw = true }";

#[test]
fn a_sheet_means_the_same_however_it_was_saved() {
    for sheet in [
        "item,name,stack,weight,tags,spoils.seconds,spoils.into,raw
         ore,\"Ore, raw\",1000,2.5,\"rock, 2024\",,,\nmeat,,,,,60,ore,TRUE",
        "sep=;\r\nMy items;;;\r\n;;;\r\n;ID;Name;Stack;Weight;Tags;Spoils.Seconds;spoils.into;Raw;Notes\r
         ;Ore;Ore, raw;1.000;2,5;rock, 2024;;;;heavy\r\n;;;;\r\n\r\n;meat;;;;;60,00;ore;WAHR\r\n",
        "Items\n\nitem\tname\tstack\tweight\ttags\tspoils\traw\n# ores\nore\tOre, raw\t1 000\t250%\t\"rock\n2024\"
         item\tname\tstack\tweight\ttags\tspoils\traw\nmeat\t\t\t\t\t{ seconds = 60, into = 'ore' }\tyes\n",
    ] {
        assert_means(load(&[("sheet.csv", sheet)]), ITEMS);
    }
}

#[test]
fn the_headings_or_the_file_name_tell_the_table() {
    let main = "include = ['a.csv', 'b.csv', 'c.csv', 'container_kinds.csv', 'd.csv']";
    let files = [
        ("main.toml", main),
        ("a.csv", "name,stack,size\nore,5,\"1,2\"\n007,6,"),
        ("b.csv", "id;inputs;outputs;cost.gold\nr;2 ore, 007;[{ item = 'ore', chance = 0.5 }];3"),
        ("c.csv", "station,container,item\nforge,rack,ore"),
        ("container_kinds.csv", "id,slots\nbin,2"),
        ("d.csv", "effect,kind,amount\nzap,heal,5"),
    ];
    let plain = "items = { ore = { stack = 5, size = [1, 2] }, 007 = { stack = 6 } }
        recipes.r = { inputs = ['2 ore', '007'], outputs = { item = 'ore', chance = 0.5 }, cost.gold = 3 }
        routes = { station = 'forge', container = 'rack', item = 'ore' }
        container_kinds.bin.slots = 2\neffects.zap = { kind = 'heal', amount = 5 }";
    assert_means(load(&files), plain);
}

#[test]
fn a_number_that_reads_two_ways_goes_by_the_sheet_or_is_refused() {
    for (sheet, weight) in [
        ("item,weight\na,1.250", 1.25),
        ("item;weight\na;1,250", 1.25),
        ("item\tweight\na\t0,250", 0.25),
        ("item;weight\na;1.250,5", 1250.5),
        ("item,weight\na,\"1,250.5\"", 1250.5),
        ("item,weight,fuel\na,\"1,250\",0.5", 1250.0),
        ("item,weight,fuel\na,\"1,250\",\"0,5\"", 1.25),
        ("item;weight\na;1,5E+02", 150.0),
        ("item,weight（kg）\na,２．５", 2.5),
    ] {
        assert_eq!(
            load(&[("s.csv", sheet)]).unwrap().content().items()[0].weight().to_f64(),
            weight
        );
    }
    for sheet in ["item,weight\na,\"1,250\"", "item;weight\na;1.250", "item\tweight\na\t1,250"] {
        assert_errors(&[("s.csv", sheet)], &["s.csv:2: *ambiguous*or 1250"]);
    }
    assert_means(load(&[("s.csv", "item;name\na;1.250")]), "items.a.name = '1.250'");
}

#[test]
fn a_fault_in_a_sheet_names_its_line_and_cause() {
    for (sheet, only) in [
        ("item,stak\na,1\nb,2", r#":1: unknown column "stak" (did you mean "stack"?"#),
        ("item,stack\na,1\nb,1.5", r#":3: "stack" must be a whole number*"1.5""#),
        ("item,weight\na,1,5", r#":2: "5" is in a column with no heading"#),
        ("item,stack\na,1\nA,2", ":3: *defined twice"),
        ("item,stack,Stack\na,1,2", ":1: the column*twice"),
        ("item,stack\n,1", ":2: this row names no item"),
        ("item,name\na,\"A\nb,B\nc,C", ":2: *never closed"),
        ("item,name\na,#REF!", ":2: *formula failed"),
        ("item,remainder\n\na,x", ":3: *\"x\""),
        ("item,tags\na,[x", ":2: invalid TOML"),
        ("stack,weight\n1,2", "no column for their names"),
        ("id,slots\na,2", "could hold"),
        ("a,1\nb,2", "no header row"),
    ] {
        assert_errors(&[("s.csv", sheet)], &[only]);
    }
}

#[test]
fn a_row_of_totals_and_a_markdown_fence_define_nothing() {
    let document = load(&[("s.csv", "```csv\nitem,stack\na,2\nTotal,2\n```\n")]);
    crate::assert_report(document.as_ref().unwrap().warnings(), &["s.csv:4: *a total"]);
    assert_means(document, "items.a.stack = 2");
    let document = recipes("output,qty,input,qty\ningot,1,coal,2\nTotal,1,,2").unwrap();
    assert_eq!((document.content().recipes().len(), document.warnings().len()), (1, 1));
}

#[test]
fn a_failed_formula_is_no_comment() {
    assert_errors(&[("s.csv", "item\n#REF!")], &[":2: *formula failed"]);
}

/// Loads a sheet of recipes, with items for it.
fn recipes(sheet: &str) -> Result<Document, Diagnostics> {
    load(&[("main.toml", &format!("include = 's.csv'\n{SMITHY}")), ("s.csv", sheet)])
}

const SMITHY: &str =
    "items = { 'iron ore' = {}, coal = {}, ingot = {}, slag = {}, '4x scope' = {}, a = {} }";

#[test]
fn a_recipe_means_the_same_in_a_designers_words_and_layouts() {
    let plain = format!(
        "{SMITHY}\n[recipes.ingot]\nstation = 'furnace'\nseconds = 90\ncost.gold = 5
        inputs = ['2 iron ore', 'coal']\noutputs = ['3 ingot', {{ item = 'slag', chance = 0.25 }}]"
    );
    let meaning = |document: &Document| {
        let recipe = &document.content().recipes()[0];
        let inputs = Vec::from_iter(recipe.inputs().iter().map(|it| (it.items()[0], it.count())));
        let outputs = recipe.outputs().iter().map(|it| (it.item(), it.count(), it.chance()));
        let (name, stations, cost) = (recipe.name(), recipe.stations(), recipe.cost());
        format!("{:?}", (name, stations, cost, recipe.seconds(), inputs, Vec::from_iter(outputs)))
    };
    for sheet in [
        "Recipe Name,Workstation,Craft Time (s),Ingredients,Result,Cost,Designer's Notes
         Ingot,Furnace,90,\"2x Iron Ore, 1 x Coal\",\"Ingot x3, Slag (25%)\",5 gold,nerf",
        "Recipe;Building;Time (min);Materials;Products;Cost (gold);Tools
         Ingot;Furnace;1,5;2 × Iron Ore + Coal;3× Ingot + 1x Slag (25 %);5;-",
        "Output,Qty,Station,Time,Ingredient 1,Qty 1,Ingredient 2,Qty 2,Output 2,Chance %,Cost
         Ingot,3,Furnace,1.5 min,Iron Ore,2,Coal,,Slag,25,5 gold",
        "Recipe,Bench,Duration,Input,Input Qty,Output,Quantity,Chance,Cost
         Ingot,Furnace,90s,Iron Ore,2,Ingot,3,,5 gold\n,,,Coal,1,Slag,1,25%,",
    ] {
        let (found, expected) = (recipes(sheet).unwrap(), load(&[("a.toml", &plain)]).unwrap());
        assert_eq!(meaning(&found), meaning(&expected), "{sheet}");
    }
}

#[test]
fn items_may_have_a_designers_headings() {
    let sheet = "ID,Item Name,Max Stack,Weight (kg),Spoils.Seconds (h),props.Size (cm),Description
        ore,Ore,5,2,1,3,grey";
    let plain = "[items.ore]\nname = 'Ore'\nstack = 5\nweight = 2\nspoils.seconds = 3600
        props.'Size (cm)' = 3";
    assert_means(load(&[("s.csv", sheet)]), plain);
}

#[test]
fn without_a_column_of_outputs_a_recipe_makes_the_item_of_its_name() {
    let plain = format!("{SMITHY}\nrecipes.ingot = {{ inputs = 'coal', outputs = 'ingot' }}");
    assert_means(recipes("Recipe,Ingredients\nIngot,Coal"), &plain);
    let sink = recipes("recipe,inputs,outputs\nburn,coal,").unwrap();
    assert!(sink.content().recipes()[0].outputs().is_empty());
}

#[test]
fn a_plain_count_keeps_a_name_that_looks_like_one() {
    let document = recipes("recipe,inputs\na,1 4x scope").unwrap();
    let input = &document.content().recipes()[0].inputs()[0];
    assert_eq!(
        (input.count(), input.items()[0]),
        (1, document.content().item_id("4x scope").unwrap())
    );
}

#[test]
fn what_a_sheet_leaves_in_doubt_is_refused_with_its_cure() {
    for (sheet, only) in [
        ("recipe,time\na,0:30", ":2: *ambiguous*30 min"),
        ("recipe,time (frames)\na,30", ":1: unknown unit \"frames\""),
        ("recipe,time,seconds\na,1,2", ":1: the column*twice"),
        ("recipe,qty,input\na,2,coal", ":1: \"qty\" follows no column of items"),
        ("recipe,input,output qty\na,coal,2", ":1: *follows no column of items"),
        ("recipe,input 1,qty 2\na,coal,2", ":1: *follows no column of items"),
        ("recipe,input,qty\na,,2", ":2: this count needs one item"),
        ("recipe,input,qty\na,coal + slag,2", ":2: this count needs one item"),
        ("recipe,input,qty\na,3 coal,2", ":2: *has a count, and so has"),
        ("recipe,cost\na,5", ":2: *5 gold"),
        ("recipe,input,time\na,coal,1\n,slag,2", ":3: this row names no recipe"),
        ("recipe,input\na,coal\n,\n,slag", ":4: this row names no recipe"),
    ] {
        crate::assert_report(&recipes(sheet).unwrap_err(), &[only]);
    }
}

#[test]
fn an_item_that_is_written_another_way_is_suggested() {
    for (written, meant) in [("2x iron ore", "2 iron ore"), ("ore", "iron ore")] {
        let text = format!("items = {{ 'iron ore' = {{}} }}\nground.items = '{written}'");
        assert_errors(&[("a.toml", &text)], &[&format!("did you mean {meant:?}?")]);
    }
}

#[test]
fn a_display_name_stands_for_its_item_unless_it_is_shared_or_a_key() {
    let items = "items = { 17.name = 'Gem', a.name = 'Rock', b.name = 'Rock', c.name = 'a' }";
    let text = format!("{items}\ncontainers.box.holds = ['2 GEM', '3 a']");
    let economy = haulcraft::files::Document::from_toml(&text).unwrap().start(0).unwrap();
    assert_eq!(["17", "a", "c"].map(|item| economy.total(item).unwrap()), [2, 3, 0]);
    assert_errors(&[("a.toml", &format!("{items}\nground.items = 'Rock'"))], &["did you mean"]);
}
