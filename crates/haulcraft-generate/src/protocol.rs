//! The parts of the description that every language needs.

use haulcraft::description::{COMMAND, Case, Declaration, EVENT, OUTCOME, QUERY, Type};

pub fn cases(kind: Type) -> Vec<Case> {
    kind.declaration().map_or(Vec::new(), |declaration| declaration.cases().to_vec())
}

/// The named types that commands and queries are made of.
pub fn sent() -> Vec<Declaration> {
    let mut all = declarations([COMMAND, QUERY]);
    all.retain(|each| !["Command", "Query"].contains(&each.name));
    all
}

/// The named types of answers, outcomes and events, but for those that are also sent.
pub fn received() -> Vec<Declaration> {
    let answers = cases(QUERY).into_iter().filter_map(|query| query.declaration.gives);
    let mut all = declarations(answers.chain([OUTCOME, EVENT]));
    let sent = sent();
    all.retain(|each| sent.iter().all(|other| other.name != each.name));
    all
}

/// All that these types lead to, each once.
pub fn declarations(kinds: impl IntoIterator<Item = Type>) -> Vec<Declaration> {
    let mut all = Vec::<Declaration>::new();
    for declaration in kinds.into_iter().flat_map(Type::declarations) {
        if all.iter().all(|known| known.name != declaration.name) {
            all.push(declaration);
        }
    }
    all
}

/// What a type is called outside Rust, where `Robot` is an answer and not a definition.
pub fn name(declaration: &Declaration) -> String {
    match declaration.name {
        name @ ("Container" | "Actor" | "Bench" | "Robot" | "Pickup") => format!("{name}Def"),
        "ModifierDef" => "Modifier".into(),
        name => name.trim_end_matches("Answer").into(),
    }
}

/// What a query answers.
pub fn answer(query: &Case) -> Type {
    query.declaration.gives.unwrap_or_else(|| panic!("`{}` declares no answer", query.word))
}
