use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles};

use crate::{assert_means, assert_report};

const PLAIN: &str = "[items.'épée']\nstack = 2\n";

fn load(path: &str, bytes: impl AsRef<[u8]>) -> Result<Document, Diagnostics> {
    Loader::new(MemoryFiles::new()).load_from(path, bytes)
}

#[test]
fn marks_line_ends_and_utf16_change_nothing() {
    let json = "{\"items\":\n{\"épée\": {\"stack\": 2}}}";
    for (path, text) in [("a.toml", PLAIN), ("a.json", json), ("a.csv", "item,stack\népée,2\n")] {
        for mark in ["", "\u{feff}"] {
            for end in ["\n", "\r\n", "\r"] {
                let text = format!("{mark}{}", text.replace('\n', end));
                assert_means(load(path, &text), PLAIN);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    assert_means(
                        load(path, Vec::from_iter(text.encode_utf16().flat_map(order))),
                        PLAIN,
                    );
                }
            }
        }
    }
}

#[test]
fn only_a_spreadsheet_may_be_in_windows_1252() {
    let assumed = load("a.csv", b"item;stack\r\n\xe9p\xe9e;2\r\n");
    assert_report(
        assumed.as_ref().unwrap().warnings(),
        &[":2: *1252, this is \"épée\"*--encoding"],
    );
    assert_means(assumed, PLAIN);
    let report = load("a.toml", b"\n[items.'\xe9p\xe9e']").unwrap_err();
    assert_report(&report, &[":2: this is not valid UTF-8"]);
}

#[test]
fn a_stated_encoding_is_used_without_a_warning() {
    let (cyrillic, japanese) = (b"item\n\xd0\xf3\xe4\xe0", b"item\n\x93\x53");
    let main = "include = ['ru.csv', 'marked.csv', { file = 'ja.csv', encoding = 'Shift_JIS' }]
        items.'épée' = {}";
    let files = MemoryFiles::new()
        .with("main.toml", main)
        .with("ru.csv", *cyrillic)
        .with("ja.csv", *japanese)
        .with("marked.csv", "\u{feff}item\nмеч");
    let document = Loader::new(files).encoding("windows-1251").load("main.toml");
    assert_report(document.as_ref().unwrap().warnings(), &[]);
    assert_means(document, "items = { 'Руда' = {}, '鉄' = {}, 'меч' = {}, 'épée' = {} }");
}

#[test]
fn an_encoding_that_is_unknown_or_does_not_fit_is_refused() {
    let stated = |name: &str| {
        let loader = Loader::new(MemoryFiles::new()).encoding(name);
        loader.load_from("a.csv", b"item\na\n\xd0\x20").unwrap_err()
    };
    assert_report(&stated("russian"), &["unknown encoding \"russian\"*windows-1251"]);
    assert_report(&stated("utf-8"), &["a.csv:3: this is not valid UTF-8"]);
    let include = load("a.toml", "include = { file = 'b.csv',\nencoding = 'x' }");
    assert_report(&include.unwrap_err(), &["a.toml:2: unknown encoding"]);
}

#[test]
fn what_is_not_text_is_named() {
    assert_report(&load("a.xls", b"PK\x03\x04\x14\0").unwrap_err(), &["workbook*CSV"]);
    assert_report(&load("a.toml", [0; 64]).unwrap_err(), &["not text"]);
}
