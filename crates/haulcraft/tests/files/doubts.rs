//! Nothing in a sheet is dropped in silence.

use crate::assert_report;
use crate::columns::described;

#[track_caller]
fn assert_warnings(keys: &str, sheet: &str, patterns: &[&str]) {
    assert_report(described(keys, sheet).unwrap().warnings(), patterns);
}

#[test]
fn columns_behind_a_hash_that_hold_numbers_are_named() {
    let sheet = "Result,# Made,Input,# Why\ningot,4,ore,cheap";
    assert_warnings(
        "",
        sheet,
        &[":1: # leaves out these columns, which hold numbers: \"# Made\" ("],
    );
    assert_warnings("columns.'# Made' = ''", sheet, &[]);
    let counted = described("columns.'# Made' = 'count'", sheet).unwrap();
    assert_eq!(counted.content().recipes()[0].outputs()[0].count(), 4);
}

#[test]
fn rows_behind_a_hash_that_look_like_data_are_named() {
    let numbered = "#,Recipe,Inputs\n#1,ingot,ore\n#2,sword,ingot";
    assert_warnings("", numbered, &[":2: # leaves out these rows*\"#1\", \"#2\""]);
    assert_eq!(described("columns.'#' = ''", numbered).unwrap().content().recipes().len(), 2);
    assert_warnings("", "Recipe,Inputs\n# metals, mostly\n## sword,2 ingot\ningot,ore", &[]);
}

#[test]
fn currencies_that_are_items_are_named() {
    let sheet = "Result,Cost\nsword,\"3 ingot, 5 gold\"";
    assert_warnings("", sheet, &[":1: *may be meant as inputs: \"ingot\" ("]);
    assert_warnings("columns.Cost = 'cost'", sheet, &[]);
}

#[test]
fn a_blank_time_or_input_among_filled_ones_is_named() {
    let sheet = "Recipe,Time,Inputs\ningot,,ore\nsword,2,\ncoal,,ore\nore,-,-";
    assert_warnings(
        "",
        sheet,
        &[":2: *\"ingot\" has no time*\"coal\" (", ":3: *\"sword\" has no inputs"],
    );
    assert_warnings("", "Recipe,Time,Inputs\ningot,,ore\nsword,,ore", &[]);
}

#[test]
fn recipes_whose_inputs_may_have_gone_into_props_are_named() {
    assert_warnings(
        "",
        "Recipe,Zutaten\ningot,ore",
        &["kept for the game", "no column is read as inputs"],
    );
}

#[test]
fn stations_that_differ_by_a_slip_are_named_and_a_series_is_not() {
    let sheet = |a: &str, b: &str| format!("Recipe,Station,Inputs\ningot,{a},ore\nsword,{b},ore");
    for (a, b) in [("furnace", "Furnace."), ("workbench", "work bench"), ("anvil", "anivl")] {
        assert_warnings("", &sheet(a, b), &[":3: *differ by a slip"]);
    }
    for (a, b) in [("Anvil", "anvil"), ("mill1", "mill2"), ("lab a", "lab b"), ("vat i", "vat ii")]
    {
        assert_warnings("", &sheet(a, b), &[]);
    }
}

#[test]
fn a_cell_of_the_studios_own_that_cannot_be_kept_is_named() {
    let sheet = "Recipe,Inputs,XP\ningot,ore,#DIV/0!\n,coal,5";
    assert_warnings(
        "",
        sheet,
        &["kept for the game", ":2: *left out*formula", ":3: *left out*no name"],
    );
}
