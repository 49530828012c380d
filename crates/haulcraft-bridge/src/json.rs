//! Reading and writing small tables by hand, which weighs less in WebAssembly than derived code.

use haulcraft::{Error, ObjectId, Stack};
use serde_json::{Value as Json, json};

/// What is wrong with a value, in words.
pub type Read<T> = Result<T, String>;

/// A table that has none but the given keys.
pub struct Table<'a>(&'a Json);

impl<'a> Table<'a> {
    /// Null will do for an empty table.
    pub fn of(value: &'a Json, keys: &[&str]) -> Read<Self> {
        if !value.is_object() && !value.is_null() {
            return Err(format!("expected a table with {}, not {value}", keys.join(", ")));
        }
        let mut given = value.as_object().into_iter().flat_map(|table| table.keys());
        match given.find(|key| !keys.contains(&key.as_str())) {
            Some(key) => Err(format!("there is no key {key:?}; expected {}", keys.join(", "))),
            None => Ok(Self(value)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Json> {
        Some(&self.0[key]).filter(|value| !value.is_null())
    }

    fn wrong(&self, key: &str, wanted: &str) -> String {
        format!("`{key}` must be {wanted}, not {}", self.0[key])
    }

    pub fn text(&self, key: &str) -> Read<&'a str> {
        self.0[key].as_str().ok_or_else(|| self.wrong(key, "text"))
    }

    pub fn number(&self, key: &str) -> Read<f64> {
        let number = self.0[key].as_f64().filter(|number| *number >= 0.0);
        number.ok_or_else(|| self.wrong(key, "a number from 0 up"))
    }

    pub fn whole(&self, key: &str) -> Read<u64> {
        self.0[key].as_u64().ok_or_else(|| self.wrong(key, "a whole number from 0 up"))
    }

    pub fn handle<H: TryFrom<ObjectId, Error = Error>>(&self, key: &str) -> Read<H> {
        H::try_from(object(&self.0[key])?).map_err(|error| error.to_string())
    }

    /// A list of handles, which may be left out.
    pub fn objects(&self, key: &str) -> Read<Vec<ObjectId>> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        list(value).ok_or_else(|| self.wrong(key, "a list"))?.iter().map(object).collect()
    }
}

pub fn object(value: &Json) -> Read<ObjectId> {
    value.as_u64().and_then(ObjectId::from_bits).ok_or_else(|| format!("{value} is no handle"))
}

/// An empty table is an empty list too, since Lua cannot tell them apart.
pub fn list(value: &Json) -> Option<&[Json]> {
    match value {
        Json::Array(items) => Some(items),
        Json::Object(table) if table.is_empty() => Some(&[]),
        _ => None,
    }
}

pub fn parse(text: &str) -> Result<Json, serde_json::Error> {
    serde_json::from_slice(text.as_bytes())
}

/// Fills a table one entry at a time, since `collect` compiles a whole sort for each caller.
pub fn table<'a>(entries: impl Iterator<Item = (&'a str, Json)>) -> Json {
    let mut table = json!({});
    for (key, value) in entries {
        table[key] = value;
    }
    table
}

/// A stack, with its item by name.
pub fn stack(stack: &Stack, item: Option<&str>, durability: Option<u32>) -> Json {
    json!({
        "item": item,
        "count": stack.count(),
        "durability": durability,
        "data": stack.data(),
        "contents": stack.contents(),
    })
}

/// How many of each item some written stacks have.
pub fn holds(stacks: &[Json]) -> Json {
    let mut holds = json!({});
    for stack in stacks {
        let sum = &mut holds[stack["item"].as_str().unwrap_or_default()];
        let [before, more] = [&*sum, &stack["count"]].map(|count| count.as_u64().unwrap_or(0));
        *sum = before.saturating_add(more).into();
    }
    holds
}
