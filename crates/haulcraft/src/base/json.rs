//! Writing JSON. Serde compiles a type's writing again for each kind of writer and each layout, so
//! all text goes through one writer, and is laid out afterwards.

use std::io::{BufWriter, Write};

use serde::Serialize;

/// Writes a value on one line.
pub(crate) fn write(to: &mut dyn Write, value: &impl Serialize) {
    let mut buffer = BufWriter::with_capacity(1024, to);
    // A failure is a bug, and must not be passed over: the host would write half a save over a
    // whole one.
    serde_json::to_writer(&mut buffer, value)
        .expect("only what JSON can hold is written, and only to memory");
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, value);
    bytes
}

pub(crate) fn to_line(value: &impl Serialize) -> String {
    String::from_utf8(to_bytes(value)).expect("JSON is UTF-8")
}

/// By way of its text. That is slower than `serde_json::to_value`, and so is for large types that
/// are seldom asked for.
pub(crate) fn to_value(value: &impl Serialize) -> serde_json::Value {
    serde_json::from_slice(&to_bytes(value)).unwrap_or_default()
}

/// With one value on each line, as `serde_json::to_string_pretty` has it.
pub(crate) fn to_lines(value: &impl Serialize) -> String {
    indent(&to_bytes(value))
}

fn indent(line: &[u8]) -> String {
    let mut text = Vec::with_capacity(line.len() * 2);
    let (mut depth, mut previous, mut at) = (0, 0, 0);
    while let Some(&byte) = line.get(at) {
        let (has_opened, closes) = (matches!(previous, b'[' | b'{'), matches!(byte, b']' | b'}'));
        depth = depth + usize::from(has_opened) - usize::from(closes);
        // An empty list or table, which has both, stays on its line.
        if has_opened != closes || previous == b',' {
            text.push(b'\n');
            text.resize(text.len() + 2 * depth, b' ');
        } else if previous == b':' {
            text.push(b' ');
        }
        let mut last = at;
        if byte == b'"' {
            last += 1;
            while line[last] != b'"' {
                last += if line[last] == b'\\' { 2 } else { 1 };
            }
        }
        text.extend_from_slice(&line[at..=last]);
        (previous, at) = (byte, last + 1);
    }
    String::from_utf8(text).expect("JSON is UTF-8")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    #[should_panic = "only what JSON can hold"]
    fn what_cannot_be_written_never_passes_for_a_shorter_text() {
        super::to_bytes(&std::collections::BTreeMap::from([([1, 2], 3)]));
    }

    #[test]
    fn lines_are_laid_out_as_serde_json_lays_them_out() {
        let value = json!({
            "empty": [[], {}, [[]], ""],
            "marks: in, [text]": ["{\"a\":", "ends in \\", "\n", "é"],
            "numbers": { "deep": [[1, -2.5e-9], { "null": null }], "true": true },
        });
        for value in [value, json!([]), json!("["), json!(1)] {
            assert_eq!(super::to_lines(&value), serde_json::to_string_pretty(&value).unwrap());
        }
    }
}
