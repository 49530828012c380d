//! TOML. `toml_parser` knows the grammar; the tables are put together here, so that a key defined
//! twice shows both places and does not end the reading.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{self, EventReceiver, RecursionGuard, ValidateWhitespace};
use toml_parser::{ErrorSink, Expected, ParseError, Raw, Source};

use super::Input;
use crate::files::fault::{Fault, Faults};
use crate::files::limits;
use crate::tree::{Node, Span, TableEntry, Value};

/// `None` if the text cannot be read at all.
pub(in crate::files) fn parse(input: &mut Input<'_>) -> Option<Node> {
    let source = Source::new(input.text);
    let tokens = lex(source, input)?;
    let mut errors = Vec::new();
    let mut builder = Builder::new(input.file, input.text, input.faults);
    parser::parse_document(
        &tokens,
        &mut RecursionGuard::new(
            &mut ValidateWhitespace::new(&mut builder, source),
            limits::NESTING as u32,
        ),
        &mut |error| {
            if errors.len() <= limits::ERRORS {
                errors.push(error);
            }
        },
    );
    drop(tokens);
    if builder.too_deep {
        return None;
    } else if errors.is_empty() {
        return Some(builder.finish(ROOT));
    }
    report(&errors, input);
    None
}

/// Lexes twice, since counting first refuses a huge file without storing any of it.
fn lex(source: Source<'_>, input: &mut Input<'_>) -> Option<Vec<Token>> {
    let (before, mut depth) = (*input.tokens, 0_usize);
    for token in source.lex() {
        let at = token.span().start();
        input.spend(1, at)?;
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        if depth > limits::NESTING {
            return input.fail(Fault::too_deep(input.span(at..at + 1)));
        }
    }
    let mut tokens = Vec::with_capacity(*input.tokens - before);
    tokens.extend(source.lex());
    Some(tokens)
}

/// Reports one error a line. An open bracket or quote that spans lines puts all after it in doubt.
fn report(errors: &[ParseError], input: &mut Input<'_>) {
    let mut line_end = None;
    for error in errors {
        let at = error.unexpected().or(error.context()).unwrap_or_default();
        if line_end.is_some_and(|end| at.start() <= end) {
            continue;
        }
        let rest = input.text.get(at.start()..).unwrap_or_default();
        line_end = Some(at.start() + rest.find('\n').unwrap_or(rest.len()));
        let expected = error.expected().unwrap_or_default().iter().map(|expected| match expected {
            Expected::Literal("\n") => "a new line".into(),
            Expected::Literal(literal) => format!("`{}`", literal.replace('\n', "\\n")),
            Expected::Description(description) => (*description).into(),
            _ => "something else".into(),
        });
        let expected = expected.collect::<Vec<String>>().join(" or ");
        let joint = if expected.is_empty() { "" } else { ", expected " };
        let message = format!("invalid TOML: {}{joint}{expected}", error.description());
        let open = ["unclosed", "array", "inline table", "multi-line"];
        let is_open = open.iter().any(|word| message.contains(word));
        let fault = input.syntax_fault(input.span(at.start()..at.end()), message);
        input.faults.push(fault);
        if is_open {
            return;
        }
    }
}

const ROOT: usize = 0;

#[derive(Clone)]
struct Key<'a> {
    name: Cow<'a, str>,
    span: Span,
}

/// How a table came to be, which decides what may still add to it.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// As `a` by `[a.b]`.
    Implied,
    Header,
    Dotted,
}

enum Slot {
    Value(Node),
    Table(usize),
    Tables(Vec<usize>),
}

struct Table<'a> {
    span: Span,
    origin: Origin,
    depth: usize,
    slots: Vec<(Key<'a>, Slot)>,
    /// Only of the keys past the first few, which are quicker to scan.
    index: FxHashMap<Cow<'a, str>, usize>,
}

impl<'a> Table<'a> {
    const SCANNED: usize = 12;

    fn find(&self, name: &str) -> Option<usize> {
        let first = self.slots.iter().take(Self::SCANNED).position(|(key, _)| key.name == name);
        first.or_else(|| self.index.get(name).copied())
    }

    fn add(&mut self, key: Key<'a>, slot: Slot) {
        if self.slots.len() >= Self::SCANNED {
            self.index.insert(key.name.clone(), self.slots.len());
        }
        if self.slots.is_empty() {
            self.slots.reserve_exact(1);
        }
        self.slots.push((key, slot));
    }
}

/// A list or an inline table that is not closed yet.
struct Open<'a> {
    /// The key that it will be the value of.
    keys: Vec<Key<'a>>,
    start: usize,
    depth: usize,
    elements: Vec<Node>,
    table: Option<usize>,
}

struct Builder<'a, 'f> {
    file: u32,
    text: &'a str,
    faults: &'f mut Faults,
    tables: Vec<Table<'a>>,
    /// The table of the last header.
    current: usize,
    keys: Vec<Key<'a>>,
    open: Vec<Open<'a>>,
    too_deep: bool,
}

impl<'a, 'f> Builder<'a, 'f> {
    fn new(file: u32, text: &'a str, faults: &'f mut Faults) -> Self {
        let (tables, keys, open) = (Vec::new(), Vec::new(), Vec::new());
        let mut builder =
            Self { file, text, faults, tables, current: ROOT, keys, open, too_deep: false };
        builder.table(Span::new(file, 0..0), Origin::Header, 1);
        builder
    }

    fn span(&self, span: toml_parser::Span) -> Span {
        Span::new(self.file, span.start()..span.end())
    }

    fn raw(&self, span: toml_parser::Span, encoding: Option<Encoding>) -> Raw<'a> {
        let text = self.text.get(span.start()..span.end()).unwrap_or_default();
        Raw::new_unchecked(text, encoding, span)
    }

    fn check_depth(&mut self, depth: usize, span: Span) {
        if depth > limits::NESTING && !std::mem::replace(&mut self.too_deep, true) {
            self.faults.push(Fault::too_deep(span));
        }
    }

    fn table(&mut self, span: Span, origin: Origin, depth: usize) -> usize {
        self.check_depth(depth, span);
        self.tables.push(Table { span, origin, depth, slots: Vec::new(), index: <_>::default() });
        self.tables.len() - 1
    }

    /// Reports a clash, and gives a table that belongs nowhere for what follows to go into.
    fn clash(&mut self, table: usize, slot: usize, key: &Key<'a>) -> usize {
        let first = self.tables[table].slots[slot].0.span;
        self.faults.push(Fault::twice("the key", &key.name, first, key.span));
        self.table(key.span, Origin::Header, self.tables[table].depth + 1)
    }

    /// Follows the keys before the last, making the tables that are missing.
    fn descend(&mut self, mut table: usize, keys: &[Key<'a>], origin: Origin) -> usize {
        for key in keys {
            let Some(slot) = self.tables[table].find(&key.name) else {
                let inner = self.table(key.span, origin, self.tables[table].depth + 1);
                self.tables[table].add(key.clone(), Slot::Table(inner));
                table = inner;
                continue;
            };
            let by_header = origin == Origin::Implied;
            table = match &self.tables[table].slots[slot].1 {
                Slot::Table(inner) if by_header || self.tables[*inner].origin != Origin::Header => {
                    *inner
                }
                Slot::Tables(all) if by_header => all[all.len() - 1],
                _ => self.clash(table, slot, key),
            };
        }
        table
    }

    fn header(&mut self, is_list: bool) {
        let mut keys = std::mem::take(&mut self.keys);
        if self.too_deep {
            return;
        }
        let Some(key) = keys.pop() else { return };
        let parent = self.descend(ROOT, &keys, Origin::Implied);
        let depth = self.tables[parent].depth + 1 + usize::from(is_list);
        let new = self.table(key.span, Origin::Header, depth);
        self.current = new;
        let Some(slot) = self.tables[parent].find(&key.name) else {
            let slot = if is_list { Slot::Tables(vec![new]) } else { Slot::Table(new) };
            return self.tables[parent].add(key, slot);
        };
        match self.tables[parent].slots[slot].1 {
            Slot::Tables(_) if is_list => {
                if let Slot::Tables(all) = &mut self.tables[parent].slots[slot].1 {
                    all.push(new);
                }
            }
            Slot::Table(old) if !is_list && self.tables[old].origin == Origin::Implied => {
                self.tables[old].origin = Origin::Header;
                self.current = old;
            }
            _ => self.current = self.clash(parent, slot, &key),
        }
    }

    fn value(&mut self, node: Node) {
        let table = match self.open.last_mut() {
            Some(Open { table: None, elements, .. }) => return elements.push(node),
            Some(Open { table: Some(table), .. }) => *table,
            None => self.current,
        };
        let mut keys = std::mem::take(&mut self.keys);
        if self.too_deep {
            return;
        }
        let Some(key) = keys.pop() else { return };
        let table = self.descend(table, &keys, Origin::Dotted);
        match self.tables[table].find(&key.name) {
            Some(slot) => _ = self.clash(table, slot, &key),
            None => self.tables[table].add(key, Slot::Value(node)),
        }
        keys.clear();
        self.keys = keys;
    }

    fn begin(&mut self, span: toml_parser::Span, is_table: bool) -> bool {
        let outer = self.open.last().map_or(self.tables[self.current].depth, |open| open.depth);
        let depth = outer + self.keys.len().max(1);
        self.check_depth(depth, self.span(span));
        let table = is_table.then(|| self.table(self.span(span), Origin::Header, depth));
        let keys = std::mem::take(&mut self.keys);
        self.open.push(Open { keys, start: span.start(), depth, elements: Vec::new(), table });
        true
    }

    fn end(&mut self, span: toml_parser::Span) {
        let Some(mut open) = self.open.pop() else { return };
        open.elements.shrink_to_fit();
        let value = match open.table {
            Some(table) => {
                let value = self.finish(table).value;
                self.tables.truncate(table);
                self.current = self.current.min(table - 1);
                value
            }
            None => Value::List(open.elements),
        };
        self.keys = open.keys;
        self.value(Node::new(Span::new(self.file, open.start..span.end()), value));
    }

    fn finish(&mut self, table: usize) -> Node {
        let slots = std::mem::take(&mut self.tables[table].slots);
        let mut entries = Vec::with_capacity(slots.len());
        for (key, slot) in slots {
            let node = match slot {
                Slot::Value(node) => node,
                Slot::Table(inner) => self.finish(inner),
                Slot::Tables(all) => {
                    let tables = all.into_iter().map(|inner| self.finish(inner)).collect();
                    Node::new(key.span, Value::List(tables))
                }
            };
            entries.push(TableEntry::new(&key.name, key.span, node));
        }
        Node::new(self.tables[table].span, Value::Table(entries))
    }
}

impl EventReceiver for Builder<'_, '_> {
    fn std_table_close(&mut self, _: toml_parser::Span, _: &mut dyn ErrorSink) {
        if self.open.is_empty() {
            self.header(false);
        }
    }

    fn array_table_close(&mut self, _: toml_parser::Span, _: &mut dyn ErrorSink) {
        if self.open.is_empty() {
            self.header(true);
        }
    }

    fn inline_table_open(&mut self, span: toml_parser::Span, _: &mut dyn ErrorSink) -> bool {
        self.begin(span, true)
    }

    fn inline_table_close(&mut self, span: toml_parser::Span, _: &mut dyn ErrorSink) {
        self.end(span);
    }

    fn array_open(&mut self, span: toml_parser::Span, _: &mut dyn ErrorSink) -> bool {
        self.begin(span, false)
    }

    fn array_close(&mut self, span: toml_parser::Span, _: &mut dyn ErrorSink) {
        self.end(span);
    }

    fn simple_key(&mut self, at: toml_parser::Span, how: Option<Encoding>, e: &mut dyn ErrorSink) {
        let mut name = Cow::Borrowed("");
        self.raw(at, how).decode_key(&mut name, e);
        self.check_depth(self.keys.len(), self.span(at));
        if !self.too_deep {
            self.keys.push(Key { name, span: self.span(at) });
        }
    }

    fn scalar(&mut self, at: toml_parser::Span, how: Option<Encoding>, e: &mut dyn ErrorSink) {
        let mut text = Cow::Borrowed("");
        let value = match self.raw(at, how).decode_scalar(&mut text, e) {
            ScalarKind::String => Some(Value::Text(text.into())),
            ScalarKind::Boolean(value) => Some(Value::Bool(value)),
            ScalarKind::Float => text.parse().ok().map(Value::Float),
            ScalarKind::Integer(radix) => {
                i128::from_str_radix(&text, radix.value()).ok().map(Value::Int)
            }
            ScalarKind::DateTime => {
                let error = ParseError::new("no field takes a date or a time; text needs quotes");
                e.report_error(error.with_unexpected(at));
                Some(Value::Null)
            }
        };
        let value = value.unwrap_or_else(|| {
            e.report_error(ParseError::new("this number cannot be read").with_unexpected(at));
            Value::Null
        });
        self.value(Node::new(self.span(at), value));
    }
}
