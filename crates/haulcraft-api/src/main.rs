//! Prints the public API in a rustdoc JSON file, one item to a line. `.ci/api` runs it.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use public_api::Builder;

/// Automatic traits that no user relies on.
const NOISE: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, json, snapshot] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: haulcraft-api RUSTDOC.json SNAPSHOT.txt".into());
    };
    let snapshot = std::fs::read_to_string(snapshot)?;
    let list = |omit: bool| -> Result<Vec<String>, public_api::Error> {
        let builder = Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        let api = builder.omit_auto_trait_impls(omit).omit_auto_derived_impls(omit).build()?;
        Ok(api.items().map(|item| shorten(&item.to_string())).collect())
    };
    let written = list(true)?;
    let is_written = BTreeSet::from_iter(&written);

    // Derived and automatic traits are promises too, but one line for each type will do.
    let mut traits = BTreeMap::<String, BTreeSet<String>>::new();
    for line in list(false)?.iter().filter(|line| !is_written.contains(line)) {
        if let Some((name, of)) = implementation(line)
            && !NOISE.contains(&name.trim_start_matches('!'))
        {
            traits.entry(of.into()).or_default().insert(name.into());
        }
    }

    for line in &written {
        println!("{line}");
    }
    for (of, mut names) in traits {
        // A recorded line that still holds stays as it is, and traits gained since get another.
        for line in snapshot.lines().filter_map(|line| line.strip_prefix(&of)?.strip_prefix(": ")) {
            if line.split(" + ").all(|name| names.contains(name)) {
                names.retain(|name| line.split(" + ").all(|recorded| recorded != name));
                println!("{of}: {line}");
            }
        }
        if !names.is_empty() {
            println!("{of}: {}", Vec::from_iter(names).join(" + "));
        }
    }
    Ok(())
}

/// The trait and the type, with its bounds left out, of `impl<..> Trait for Type where ..`.
fn implementation(line: &str) -> Option<(&str, &str)> {
    let (head, tail) = line.strip_prefix("impl")?.split_once(" for ")?;
    let mut depth = 0;
    let (_, name) = head.split_once(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ' ' && depth == 0
    })?;
    Some((name, tail.split(" where ").next()?))
}

/// Drops the modules of the standard library's and serde's names, which move between releases.
fn shorten(line: &str) -> String {
    let pieces = line.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    let foreign = ["core::", "alloc::", "std::", "serde_core::"];
    String::from_iter(pieces.map(|piece| match piece.rsplit_once("::") {
        Some((_, name)) if foreign.iter().any(|root| piece.starts_with(root)) => name,
        _ => piece,
    }))
}
