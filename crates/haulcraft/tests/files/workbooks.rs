//! `.xlsx` and `.ods`.

use std::io::{Cursor, Write};

use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles};
use zip::write::SimpleFileOptions;

use crate::{assert_means, assert_report, pasted};

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook of sheets whose cells are parted by `|`. A cell is a number, a text, or its own XML.
/// A sheet whose name begins with a dot is hidden.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) if text.starts_with('<') => text.into(),
        Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", String::from_iter(line.split('|').map(cell)));
    let (mut files, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (number, (name, text)) in sheets.iter().enumerate() {
        let rows = String::from_iter(text.lines().map(row));
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        files.push((format!("xl/worksheets/{number}.xml"), sheet));
        let state = if name.starts_with('.') { "hidden" } else { "visible" };
        list += &format!("<sheet name='{name}' state='{state}' r:id='r{number}'/>");
        links += &link(&format!("r{number}"), "worksheet", &format!("worksheets/{number}.xml"));
    }
    let book = format!("<workbook xmlns:r='{RELATIONS}'><sheets>{list}</sheets></workbook>");
    files.push(("xl/workbook.xml".into(), book));
    let root = link("r", "officeDocument", "xl/workbook.xml");
    for (path, links) in [("xl/_rels/workbook.xml.rels", links), ("_rels/.rels", root)] {
        files.push((path.into(), format!("<Relationships>{links}</Relationships>")));
    }
    zipped(&files)
}

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn link(id: &str, kind: &str, target: &str) -> String {
    format!("<Relationship Id='{id}' Type='{RELATIONS}/{kind}' Target='{target}'/>")
}

/// A sheet of items with these rows under `item` and `stack`.
fn ods(rows: &str) -> Vec<u8> {
    let header = format!("<table:table-row>{}{}</table:table-row>", text("item"), text("stack"));
    let content = format!("<a><table:table table:name='Items'>{header}{rows}</table:table></a>");
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

fn text(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
    )
}

fn load(path: &str, bytes: &[u8]) -> Result<Document, Diagnostics> {
    Loader::new(MemoryFiles::new()).load_from(path, bytes)
}

fn included(include: &str, book: &[u8]) -> Result<Document, Diagnostics> {
    Loader::new(MemoryFiles::new().with("b.xlsx", book)).load_from("main.toml", include)
}

#[test]
fn libreoffices_workbooks_give_the_values_of_their_formulas() {
    let xlsx = load("a.xlsx", include_bytes!("../../../../examples/smithy.xlsx")).unwrap();
    let ods = load("a.ods", include_bytes!("smithy.ods")).unwrap();
    assert_eq!(xlsx.content().fingerprint(), ods.content().fingerprint());
    let notes = ["not read: \"Read me\", \"Tuning\"", "Items!G3: *\"Icon\"", "Recipes!L1: *\"XP\""];
    assert_report(ods.warnings(), &notes);
    assert_eq!(Vec::from_iter(xlsx.files()), ["a.xlsx"]);

    let content = xlsx.content();
    let item = |title| content.item_by_title(title).unwrap();
    assert_eq!(item("Iron Ore").weight().to_f64(), 1.125);
    assert_eq!(item("Iron Sword").value().unwrap().to_f64(), 40.0);
    assert_eq!(item("Slag").value(), None);
    let smelting = content.recipe("RCP_002").unwrap();
    assert_eq!(smelting.seconds().to_f64(), 12.0);
    assert_eq!(smelting.outputs()[0].item(), item("Iron Ingot").id());
    assert_eq!(smelting.outputs()[1].chance().to_f64(), 0.25);
}

#[test]
fn a_number_is_what_the_sheet_shows_whatever_its_text_cells_say() {
    let book = xlsx(&[("Items", "id|weight|stack|fuel\na|1.125|3.0000000000000004|0,5")]);
    assert_means(load("a.xlsx", &book), "items.a = { weight = 1.125, stack = 3, fuel = 0.5 }");
}

#[test]
fn a_fault_names_its_sheet_and_cell() {
    let items = "Title\n\nid|name|stack\na|x|<c><f>1+1</f></c>\nb|y|<c t='e'><f>1/0</f><v>#DIV/0!</v></c>\nc||1.5";
    let report = load("a.xlsx", &xlsx(&[("Items", items)])).unwrap_err();
    assert_report(
        &report,
        &["Items!C4: *no saved value", "Items!C5: *#DIV/0!", "Items!C6: *whole"],
    );
    assert!(report[0].to_string().contains("--> a.xlsx:Items!C4\n"), "{report}");

    let unsaved = format!(
        "<table:table-row>{}<table:table-cell table:formula='of:=1'/></table:table-row>",
        text("a")
    );
    assert_report(&load("a.ods", &ods(&unsaved)).unwrap_err(), &["Items!B2: *no saved value"]);
}

#[test]
fn a_sheet_is_read_for_its_name_or_else_for_its_headings() {
    let book = xlsx(&[
        ("Weapons", "id|max stack\nsword|1"),
        ("Ores", "id|max stack\nore|5|a sum on the side"),
        (".Old", "id|max stack\nore|6"),
        ("Recipes", "result|input\nsword|ore"),
        ("Ideas", "result|input\nore|sword"),
        ("Stations", "station|build cost\nforge|5"),
        ("Bench kinds", "id|speed\nforge|2"),
        ("Empty", ""),
    ]);
    let document = load("a.xlsx", &book);
    let unread = r#"not read: ".Old", "Ideas", "Stations" ("#;
    assert_report(document.as_ref().unwrap().warnings(), &[unread, "Ores!C2: *no heading"]);
    let plain = "items = { sword.stack = 1, ore.stack = 5 }\nbench_kinds.forge.speed = 2
        recipes.sword = { inputs = 'ore', outputs = 'sword' }";
    assert_means(document, plain);
}

#[test]
fn an_include_may_describe_one_sheet_and_leave_the_rest() {
    let book = xlsx(&[("Items", "id\nore\ningot"), ("Recipes", "result|InputId\ningot|ore")]);
    let document = included(&pasted(&load("b.xlsx", &book).unwrap_err()), &book);
    assert_report(document.as_ref().unwrap().warnings(), &[]);
    let items = "items = { ore = {}, ingot = {} }";
    assert_means(
        document,
        &format!("{items}\nrecipes.ingot = {{ inputs = 'ore', outputs = 'ingot' }}"),
    );
    assert_means(included("include = { file = 'b.xlsx', sheet = 'items' }", &book), items);

    for (keys, only) in
        [("sheet = 'Itmes'", "did you mean \"Items\"?"), ("table = 'items'", "which sheet")]
    {
        let include = format!("include = {{ file = 'b.xlsx', {keys} }}");
        assert_report(&included(&include, &book).unwrap_err(), &[only]);
    }
}

#[test]
fn a_workbook_in_other_words_gets_an_include_to_paste() {
    let book = xlsx(&[("Заметки", "нет"), ("Предметы", "Код|Цвет\nруда|серый")]);
    let include = pasted(&load("b.xlsx", &book).unwrap_err());
    assert_means(included(&include, &book), "items.'руда'.props.'Цвет' = 'серый'");
}

#[test]
fn a_workbook_that_is_damaged_or_past_a_limit_says_so() {
    let book = xlsx(&[("Items", "id\nore")]);
    let repeated = format!(
        "<table:table-row table:number-rows-repeated='600000'>{}</table:table-row>",
        text("a")
    );
    for (path, bytes, only) in [
        ("a.xlsx", &book[..book.len() / 2], "it is damaged"),
        ("a.xlsx", b"item\nore", "not the workbook that its name says"),
        ("a.xlsx", b"\xD0\xCF\x11\xE0", "password"),
        ("a.xlsx", &xlsx(&[("Items", "")]), "all its sheets are empty"),
        ("a.ods", &ods(&repeated), "more cells than the limit of 1000000"),
        ("a.xlsx", &zipped(&[("a".into(), " ".repeat(101 << 20))]), "the limit of 100 MiB"),
    ] {
        assert_report(&load(path, bytes).unwrap_err(), &[only]);
    }
}
