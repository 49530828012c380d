//! What a description is made of.

use crate::base::ObjectKind;

/// The form of a value in JSON or TOML.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Type {
    /// Free data: a truth value, number, text, list or table.
    Any,
    /// `true` or `false`.
    Flag,
    /// Any text.
    Text,
    /// Just this text.
    Word(&'static str),
    /// Any number.
    Number,
    /// A whole number from the first to the second.
    Whole(i64, u64),
    /// The handle of an object of this kind, or of any.
    Handle(Option<ObjectKind>),
    /// The handle or the name of an object of this kind.
    Ref(ObjectKind),
    /// This, or null.
    Nullable(&'static Type),
    /// A list.
    List(&'static Type),
    /// A list, for which one value will do.
    OneOrList(&'static Type),
    /// A list of at least so many, and at most so many.
    Array(&'static Type, usize, usize),
    /// Values by name.
    Table(&'static Type),
    /// Any one of these.
    Either(&'static [Type]),
    /// A type with a name. The function gives its declaration, which may lead back to it.
    Named(fn() -> Declaration),
}

/// A type that has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name in Rust.
    pub name: &'static str,
    /// What it is, in one line of Markdown.
    pub doc: String,
    /// How it is written.
    pub shape: Shape,
    /// For a query, its answer. For a verb, the `value` of its outcome, if it has one.
    pub gives: Option<Type>,
}

/// How a declared type is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// As another type.
    Alias(Type),
    /// As a table.
    #[non_exhaustive]
    Record {
        /// A record whose fields it has too, unless it has its own of the same name.
        base: Option<Type>,
        /// Its own fields.
        fields: Vec<Field>,
        /// Whether it may have other keys.
        open: bool,
    },
    /// As one word.
    Words(Vec<Case>),
    /// As a table with a word under this key, and the fields of that word's case.
    Tagged(&'static str, Vec<Case>),
    /// As a table with the fields of the first case whose word is among its keys.
    Keyed(Vec<Case>),
}

/// One key of a record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The key.
    pub name: String,
    /// What it means, in one line of Markdown. An enum's case may say that for all of its fields.
    pub doc: String,
    /// The form of its value.
    pub kind: Type,
    /// Whether it is always there.
    pub required: bool,
}

/// One of the things that a type may be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// What tells it from the others.
    pub word: String,
    /// Its doc and its fields.
    pub declaration: Declaration,
}

/// A type that has a description.
pub(crate) trait Describe {
    const TYPE: Type;
}

/// A struct, variant or field as its source has it.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub name: &'static str,
    pub doc: &'static str,
    pub serde: &'static str,
    pub kind: Type,
}

impl Written {
    /// The value of an argument of `#[serde(..)]`, which is empty for one such as `default`.
    fn serde(&self, key: &str) -> Option<&'static str> {
        self.serde.split(',').find_map(|argument| {
            let (name, value) = argument.split_once('=').unwrap_or((argument, ""));
            (name.trim() == key).then(|| value.trim().trim_matches('"'))
        })
    }
}

impl Type {
    /// Its declaration, if it has a name.
    pub fn declaration(self) -> Option<Declaration> {
        if let Self::Named(declare) = self { Some(declare()) } else { None }
    }

    /// Every declaration that it leads to, each once, and a user before what it uses. What
    /// a verb or a query gives is not among them.
    pub fn declarations(self) -> Vec<Declaration> {
        let mut found = Vec::new();
        self.collect(&mut found);
        found
    }

    fn collect(self, found: &mut Vec<Declaration>) {
        match self {
            Self::Nullable(inner)
            | Self::List(inner)
            | Self::OneOrList(inner)
            | Self::Array(inner, ..)
            | Self::Table(inner) => inner.collect(found),
            Self::Either(forms) => {
                for form in forms.iter() {
                    form.collect(found);
                }
            }
            Self::Named(declare) => {
                let declaration = declare();
                if found.iter().all(|known| known.name != declaration.name) {
                    found.push(declaration.clone());
                    declaration.collect(found);
                }
            }
            _ => {}
        }
    }
}

impl Declaration {
    pub(crate) fn new(name: &'static str, doc: &str, shape: Shape) -> Self {
        Self { name, doc: one_line(doc), shape, gives: None }
    }

    pub(crate) fn of<T: Describe>() -> Self {
        T::TYPE.declaration().unwrap_or_else(|| Self::new("", "", Shape::Alias(T::TYPE)))
    }

    pub(crate) fn record(own: Written, required: &[Written], optional: &[Written]) -> Self {
        let mut fields = Vec::new();
        for field in required {
            fields.push(Field::new(field, field.serde("default").is_none()));
        }
        fields.extend(optional.iter().map(|field| Field::new(field, false)));
        Self::new(own.name, own.doc, Shape::Record { base: None, fields, open: false })
    }

    pub(crate) fn of_struct(own: Written, written: &[Written]) -> Self {
        // Serde writes an `Option` that is none as null, but reads it from nothing.
        let is_read = own.serde("deny_unknown_fields").is_some();
        let mut fields = Vec::new();
        for field in written.iter().filter(|field| field.serde("flatten").is_none()) {
            let has_default = own.serde("default").or(field.serde("default")).is_some();
            fields.push(match field.kind {
                Type::Nullable(kind) if is_read || has_default => {
                    Field::new(&Written { kind: *kind, ..*field }, false)
                }
                _ => Field::new(field, !has_default),
            });
        }
        let open = fields.len() < written.len();
        Self::new(own.name, own.doc, Shape::Record { base: None, fields, open })
    }

    pub(crate) fn of_enum(own: Written, variants: &[(Written, &[Written])]) -> Self {
        let mut cases = Vec::new();
        for (variant, fields) in variants {
            let word = variant.serde("rename").map_or_else(|| snake(variant.name), String::from);
            let mut declaration = Self::record(*variant, fields, &[]);
            if let Shape::Record { fields, .. } = &mut declaration.shape
                && let [value] = &mut fields[..]
                && value.name == "_value"
            {
                value.name = own.serde("content").unwrap_or(&word).into();
            }
            cases.push(Case { word, declaration });
        }
        let shape = match own.serde("tag") {
            Some(tag) => Shape::Tagged(tag, cases),
            None if variants.iter().all(|(_, fields)| fields.is_empty()) => Shape::Words(cases),
            None => Shape::Keyed(cases),
        };
        Self::new(own.name, own.doc, shape)
    }

    /// The same shape under another name.
    pub(crate) fn called(self, own: Written) -> Self {
        Self::new(own.name, own.doc, self.shape)
    }

    /// A record, or each case, with the fields of `B` too.
    pub(crate) fn extending<B: Describe>(mut self) -> Self {
        match &mut self.shape {
            Shape::Record { base, .. } => *base = Some(B::TYPE),
            Shape::Tagged(_, cases) => {
                for case in cases {
                    case.declaration = case.declaration.clone().extending::<B>();
                }
            }
            _ => {}
        }
        self
    }

    pub(crate) fn giving<T: Describe>(self) -> Self {
        Self { gives: Some(T::TYPE), ..self }
    }

    /// The fields of a record, with those of its base first. Other shapes have none.
    pub fn fields(&self) -> Vec<Field> {
        let Shape::Record { base, fields, .. } = &self.shape else { return Vec::new() };
        let mut all = base.and_then(Type::declaration).map_or(Vec::new(), |base| base.fields());
        all.retain(|inherited| fields.iter().all(|own| own.name != inherited.name));
        all.extend(fields.iter().cloned());
        all
    }

    /// What it may be. A record or an alias has no cases.
    pub fn cases(&self) -> &[Case] {
        match &self.shape {
            Shape::Words(cases) | Shape::Tagged(_, cases) | Shape::Keyed(cases) => cases,
            Shape::Alias(_) | Shape::Record { .. } => &[],
        }
    }

    fn collect(&self, found: &mut Vec<Self>) {
        if let Shape::Alias(kind) | Shape::Record { base: Some(kind), .. } = self.shape {
            kind.collect(found);
        }
        for field in self.fields() {
            field.kind.collect(found);
        }
        for case in self.cases() {
            case.declaration.collect(found);
        }
    }
}

impl Field {
    pub(crate) fn new(written: &Written, required: bool) -> Self {
        Self { name: written.name.into(), doc: one_line(written.doc), kind: written.kind, required }
    }

    /// What leaving it out is the same as, where that is one value. The doc says so as
    /// "Default 20." or "Default `match`.".
    pub fn default_value(&self) -> Option<serde_json::Value> {
        let (_, rest) = self.doc.rsplit_once("Default ")?;
        let said = rest.split(". ").next()?.trim_end_matches('.');
        match said.strip_prefix('`').and_then(|word| word.strip_suffix('`')) {
            Some(word) => Some(serde_json::from_str(word).unwrap_or_else(|_| word.into())),
            None => serde_json::from_str(&said.replace(',', "")).ok(),
        }
    }
}

impl Case {
    /// A verb's or a query's doc begins with its word, which this drops.
    pub(crate) fn new(word: &str, mut declaration: Declaration) -> Self {
        if let Some(rest) = declaration.doc.strip_prefix(&format!("`{word}`: ")) {
            let mut letters = rest.chars();
            declaration.doc =
                letters.next().into_iter().flat_map(char::to_uppercase).collect::<String>()
                    + letters.as_str();
        }
        Self { word: word.into(), declaration }
    }
}

/// The first paragraph of a doc comment. What follows that is about Rust.
fn one_line(doc: &str) -> String {
    let lines = doc.lines().map(str::trim).take_while(|line| !line.is_empty());
    Vec::from_iter(lines).join(" ")
}

fn snake(name: &str) -> String {
    let mut word = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}
