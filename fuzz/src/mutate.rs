//! Edits to TOML and JSON that mostly keep their syntax, so that inputs get past the parser.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 0 1 1 2 3 7 -1 0.5 0.001 1e-9 0.000001 64 1000 4096 65536 999999 1e6 -1e6 \
    1e9 1000000000 2147483647 4294967295 281474976710655 9007199254740991 18446744073709551615";

/// Where each number is, those in strings such as `"3 ore"` too.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-.".contains(c);
    let words = text.split(|c| !is_part(c)).filter(|word| word.parse::<f64>().is_ok());
    words.map(|word| span(text, word)).collect()
}

fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A `key = value` or `"key": value` on one line.
struct Pair<'a> {
    key: &'a str,
    value: &'a str,
    whole: &'a str,
}

fn pairs(text: &str) -> Vec<Pair<'_>> {
    let pair = |(sign, _): (usize, &str)| {
        let (before, after) = (&text[..sign], text[sign + 1..].trim_start());
        let key = before.rsplit(['{', ',', '\n']).next()?.trim();
        let mut depth = 0;
        let end = after.find(|c| {
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            depth < 0 || c == '\n' || (depth == 0 && c == ',')
        });
        let value = after[..end.unwrap_or(after.len())].trim_end();
        Some(Pair { key, value, whole: text.get(span(text, key).start..span(text, value).end)? })
    };
    text.match_indices([':', '=']).filter_map(pair).collect()
}

/// A range of the text and what is to replace it. New lines, keys and values come from `donor`.
fn edit(text: &str, donor: &str, dice: &mut Rng) -> Option<(Range<usize>, String)> {
    let line = dice.choice(Vec::from_iter(text.split_inclusive('\n')))?;
    let other = dice.choice(Vec::from_iter(donor.lines()))?;
    let (start, own) = (span(text, line).start, dice.choice(pairs(line)));
    Some(match dice.u8(..10) {
        0..3 => {
            (dice.choice(numbers(text))?, dice.choice(Vec::from_iter(NUMBERS.split(' ')))?.into())
        }
        3 | 4 => (start..start, format!("{other}\n")),
        5 => (span(text, line), String::new()),
        6 | 7 => {
            let (own, mut all) = (own?, pairs(donor));
            all.retain(|pair| pair.key == own.key);
            (span(text, own.value), dice.choice(all)?.value.into())
        }
        8 => {
            // A field from a line that begins alike, and so is likely to have the same fields.
            let (own, first) = (own?, pairs(line).first()?.whole);
            let alike = dice.choice(Vec::from_iter(donor.lines().filter(|l| l.contains(first))))?;
            let new = dice.choice(pairs(alike)).filter(|new| !line.contains(new.key))?;
            (span(text, own.whole), format!("{}, {}", own.whole, new.whole))
        }
        _ => {
            let Range { start, end } = span(text, own?.whole);
            let comma = text[end..].starts_with(',');
            (
                start - usize::from(!comma && text[..start].ends_with(','))
                    ..end + usize::from(comma),
                String::new(),
            )
        }
    })
}

/// A custom mutator for libFuzzer, which leaves one mutation in six to its own.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32, donor: &str) -> usize {
    let mut dice = Rng::with_seed(seed.into());
    if dice.u8(..6) > 0
        && let Ok(text) = str::from_utf8(&data[..size])
        && let Some((range, new)) = (0..4).find_map(|_| edit(text, donor, &mut dice))
        && let edited = [&text[..range.start], &new, &text[range.end..]].concat()
        && edited.len() <= most
    {
        data[..edited.len()].copy_from_slice(edited.as_bytes());
        return edited.len();
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}
