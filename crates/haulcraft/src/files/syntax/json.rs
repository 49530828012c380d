//! JSON, with the comments and trailing commas that editors allow in settings files.

use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast, common::Ranged};
use rustc_hash::FxHashMap;

use super::Input;
use crate::files::fault::Fault;
use crate::files::limits;
use crate::tree::{Node, Span, TableEntry, Value};

/// `None` if the text cannot be read at all.
pub(in crate::files) fn parse(input: &mut Input<'_>) -> Option<Node> {
    check_limits(input)?;
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    match jsonc_parser::parse_to_ast(input.text, &CollectOptions::default(), &options) {
        Ok(parsed) => match parsed.value {
            Some(value @ (ast::Value::Object(_) | ast::Value::Array(_))) => {
                Some(convert(value, input))
            }
            other => {
                let at = other.map_or(input.span(0..0), |value| span_of(&value, input));
                input.fail(Fault::new(
                    at,
                    "a JSON file must hold one object, { ... }, or a list of records",
                ))
            }
        },
        Err(error) => {
            let span = input.span(error.range().start..error.range().end);
            let cause = error.kind().to_string();
            let (first, rest) = cause.split_at(cause.ceil_char_boundary(1));
            let message = format!("invalid JSON: {}{rest}", first.to_lowercase());
            input.fail(input.syntax_fault(span, message))
        }
    }
}

/// Runs before anything is built. A token that cannot be scanned is left for the parser to report.
fn check_limits(input: &mut Input<'_>) -> Option<()> {
    let mut scanner = Scanner::new(input.text, &ScannerOptions::default());
    let mut depth = 0_usize;
    while let Ok(Some(token)) = scanner.scan() {
        let at = scanner.token_start();
        input.spend(1, at)?;
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > limits::NESTING {
            return input.fail(Fault::too_deep(input.span(at..at + 1)));
        }
    }
    Some(())
}

fn span_of(value: &impl Ranged, input: &Input<'_>) -> Span {
    input.span(value.start()..value.end())
}

fn convert(value: ast::Value<'_>, input: &mut Input<'_>) -> Node {
    let span = span_of(&value, input);
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::StringLit(literal) => Value::Text(literal.value.into()),
        ast::Value::NumberLit(literal) => match literal.value.parse() {
            Ok(whole) => Value::Int(whole),
            Err(_) => Value::Float(literal.value.parse().unwrap_or(f64::NAN)),
        },
        ast::Value::Array(array) => {
            Value::List(array.elements.into_iter().map(|value| convert(value, input)).collect())
        }
        ast::Value::Object(object) => Value::Table(entries(object, input)),
    };
    Node::new(span, value)
}

fn entries(object: ast::Object<'_>, input: &mut Input<'_>) -> Vec<TableEntry> {
    let mut entries = Vec::with_capacity(object.properties.len());
    for property in object.properties {
        let key_span = span_of(&property.name, input);
        entries.push(TableEntry::new(
            property.name.as_str(),
            key_span,
            convert(property.value, input),
        ));
    }
    let mut seen = FxHashMap::default();
    for TableEntry { key, key_span, node } in &mut entries {
        let first = *seen.entry(&**key).or_insert(*key_span);
        if first != *key_span {
            input.faults.push(Fault::twice("the key", key, first, *key_span));
            node.dropped = true;
        }
    }
    entries.retain(|entry| !entry.node.dropped);
    entries
}
