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
        ("item,stak\na,1\nb,2", r#":1: unknown key "stak" (did you mean "stack"?)"#),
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
}

#[test]
fn a_failed_formula_is_no_comment() {
    assert_errors(&[("s.csv", "item\n#REF!")], &[":2: *formula failed"]);
}
