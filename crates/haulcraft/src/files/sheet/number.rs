//! Numbers as spreadsheets write them in different countries.

use crate::tree::{Value, quoted};

/// What a sheet shows of its decimal mark.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    /// For a number that a file holds as one.
    pub const POINT: Self = Self { point: true, comma: false };

    /// Learns from a cell that can be read in one way only, such as `0,5`.
    pub fn observe(&mut self, text: &str) {
        let Some((digits, _)) = digits(text) else { return };
        match (read(&digits, '.'), read(&digits, ',')) {
            (Some(_), None) => self.point = true,
            (None, Some(_)) => self.comma = true,
            _ => {}
        }
    }

    /// The cell as a number, if it is one. `1,234` and `1.234` go by the sheet's other numbers, or
    /// else must be decimals of the sort that goes with the delimiter.
    pub fn number(self, text: &str, delimiter: u8) -> Option<Result<Value, String>> {
        let (digits, is_percent) = digits(text)?;
        let value = match (read(&digits, '.'), read(&digits, ',')) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma => {
                match (self.point, self.comma, delimiter) {
                    (true, false, _) => by_point,
                    (false, true, _) => by_comma,
                    (false, false, b',') if digits.contains('.') => by_point,
                    (false, false, b';') if digits.contains(',') => by_comma,
                    _ => return Some(Err(ambiguity(text, &digits))),
                }
            }
            (by_point, by_comma) => by_point.or(by_comma)?,
        };
        if let (false, Ok(whole)) = (is_percent, digits.parse()) {
            return Some(Ok(Value::Int(whole)));
        }
        let value = if is_percent { value / 100.0 } else { value };
        let is_whole = value.fract() == 0.0 && value.abs() < 9e15;
        Some(Ok(if is_whole { Value::Int(value as i128) } else { Value::Float(value) }))
    }
}

fn ambiguity(text: &str, digits: &str) -> String {
    format!(
        "{} is ambiguous, since its mark may be for decimals or for thousands: write {digits}0 or {}",
        quoted(text),
        digits.replace(['.', ','], "")
    )
}

/// The number with a plain sign and plain spaces, and whether it is a percentage.
fn digits(text: &str) -> Option<(String, bool)> {
    if !text.starts_with(|c: char| c.is_numeric() || "+-−.,".contains(c)) || text.len() > 64 {
        return None;
    }
    let number = text.strip_suffix('%').unwrap_or(text);
    let plain = |c| match c {
        '−' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => ' ',
        // An East Asian keyboard types the wide forms of digits and marks.
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        other => other,
    };
    Some((number.trim_end().chars().map(plain).collect(), number.len() < text.len()))
}

/// The value if `mark` is the decimal mark. Any other mark must group digits in threes.
fn read(text: &str, mark: char) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let unsigned = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    let groups: Vec<&str> = unsigned.split([' ', '.', ',']).collect();
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = matches!(groups[0].as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
        && groups[1..].iter().all(|group| group.len() == 3);
    let valid = is_digits(fraction) && groups.iter().all(|group| is_digits(group));
    let sign = if whole.starts_with('-') { "-" } else { "" };
    (valid && (groups.len() == 1 || is_grouped))
        .then(|| format!("{sign}{}.{fraction}e{exponent}", groups.concat()).parse().ok())?
}
