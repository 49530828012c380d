//! Minecraft's resource locations, and their names in content.

use crate::text::folded;

/// The name of `namespace:path`: in lower case, and without the namespace `minecraft`.
pub(super) fn name(id: &str) -> Result<String, String> {
    let lower = folded(id.trim());
    let (namespace, path) = lower.split_once(':').unwrap_or(("", &lower));
    let legal = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    if path.is_empty()
        || !namespace.chars().all(legal)
        || !path.chars().all(|c| legal(c) || c == '/')
    {
        return Err(format!("{id:?} is not an id such as \"minecraft:oak_log\""));
    }
    Ok(join(namespace, path))
}

pub(super) fn join(namespace: &str, path: &str) -> String {
    match namespace {
        "" | "minecraft" => path.to_owned(),
        _ => format!("{namespace}:{path}"),
    }
}

pub(super) fn namespace(name: &str) -> &str {
    name.split_once(':').map_or("minecraft", |(namespace, _)| namespace)
}

/// An item or a tag, by name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    Item(String),
    Tag(String),
}

impl Choice {
    pub fn parse(id: &str) -> Result<Self, String> {
        match id.trim().strip_prefix('#') {
            Some(tag) => name(tag).map(Self::Tag),
            None => name(id).map(Self::Item),
        }
    }
}
