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
    assert_means(load("a.csv", b"item;stack\r\n\xe9p\xe9e;2\r\n"), PLAIN);
    let report = load("a.toml", b"\n[items.'\xe9p\xe9e']").unwrap_err();
    assert_report(&report, &[":2: this is not valid UTF-8"]);
    let mixed = load("a.csv", b"item\n\xc3\xa9a\n\xe9b\n").unwrap_err();
    assert_report(&mixed, &[":3: this is not valid UTF-8"]);
}

#[test]
fn what_is_not_text_is_named() {
    assert_report(&load("a.xlsx", b"PK\x03\x04\x14\0").unwrap_err(), &["workbook*CSV"]);
    assert_report(&load("a.toml", [0; 64]).unwrap_err(), &["not text"]);
}
