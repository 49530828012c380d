//! The manual agrees with the code, and the code with the architecture that the manual gives.

use haulcraft::{Command, ErrorCode, Query};
use haulcraft_manual::{blocks, files, pages, read, root};

#[test]
fn every_page_with_rust_is_run_as_a_doctest() {
    let listed = read("crates/haulcraft-manual/src/lib.rs");
    // The Bevy guide needs Bevy, so its own crate runs it. The tutorial is one program.
    let ours =
        pages().into_iter().filter(|page| page != "docs/bevy.md" && page != "docs/tutorial.md");
    let missed = Vec::from_iter(
        ours.filter(|page| read(page).contains("```rust\n") && !listed.contains(page)),
    );
    assert_eq!(missed, [""; 0]);
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    for page in pages() {
        let text = read(&page);
        let prose = String::from_iter(text.split("```").step_by(2));
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let target = root().join(&page).parent().unwrap().join(link);
            assert!(link.starts_with("http") || target.exists(), "{page} links to {link}");
        }
        assert!(
            page == "README.md" || read("README.md").contains(&format!("({page})")),
            "{page} is not listed"
        );
    }
}

#[test]
fn every_kind_of_event_is_documented() {
    // The refusal of an unknown kind lists the known ones.
    let unknown = serde_json::from_str::<haulcraft::EventKind>(r#"{"event": "event"}"#);
    let refusal = unknown.unwrap_err().to_string();
    let kinds = Vec::from_iter(refusal.split('`').skip(3).step_by(2));
    let page = read("docs/events.md");
    assert!(kinds.len() > 50, "{refusal}");
    assert_eq!(
        Vec::from_iter(kinds.iter().filter(|kind| !page.contains(&format!("`{kind}`")))),
        [&""; 0]
    );
}

#[test]
fn every_error_code_verb_and_query_is_documented() {
    let missing = |words: Vec<&'static str>, text: String| {
        Vec::from_iter(words.into_iter().filter(|word| !text.contains(&format!("`{word}`"))))
    };
    let codes = ErrorCode::ALL.iter().map(|code| code.as_str()).collect();
    assert_eq!(missing(codes, read("docs/errors.md")), [""; 0]);
    let words = [Command::WORDS, Query::WORDS].concat();
    assert_eq!(missing(words, pages().iter().map(read).collect()), [""; 0]);
}

/// Each module of the library, and its height. A module may use only lower ones.
const LAYERS: &[(&str, u8)] = &[
    ("base", 0),
    ("grid", 0),
    ("tree", 0),
    ("content", 1),
    ("planner", 2),
    ("world", 2),
    ("inventory", 3),
    ("logistics", 4),
    ("crafting", 5),
    ("effects", 5),
    ("robots", 5),
    ("requests", 6),
    ("economy", 7),
    ("files", 8),
    ("save", 8),
    ("command", 9),
    ("replay", 10),
    ("replica", 10),
    ("scenario", 11),
];

#[test]
fn the_architecture_draws_the_layers_that_are_checked() {
    let drawn = blocks(&read("docs/architecture.md"), "mermaid").concat();
    let heights = |nodes: &str| {
        let names = nodes.split(" & ").map(|node| words(node).next().unwrap());
        Vec::from_iter(names.map(|name| LAYERS.iter().find(|layer| layer.0 == name).unwrap().1))
    };
    for (from, to) in drawn.lines().filter_map(|line| line.split_once("-->")) {
        assert!(heights(from).iter().min() > heights(to).iter().max(), "{from} points up");
    }
    for (module, _) in LAYERS {
        assert!(words(&drawn).any(|word| word == *module), "{module} is not drawn");
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn the_layers_arrows_point_down() {
    let height =
        |module: &str| LAYERS.iter().find(|(name, _)| *name == module).map(|layer| layer.1);
    let lib = read("crates/haulcraft/src/lib.rs");
    let exports =
        Vec::from_iter(lib.split("pub use ").skip(1).map(|list| Vec::from_iter(words(list))));
    let mut upward = Vec::new();
    for path in files("crates/haulcraft/src", ".rs") {
        let file = path.trim_start_matches("crates/haulcraft/src/");
        let Some((module, _)) = file.split_once('/') else { continue };
        let own = height(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let code = String::from_iter(
            read(&path).lines().filter(|line| !line.trim_start().starts_with("//")),
        );
        for rest in code.split("crate::").skip(1) {
            let list = rest.strip_prefix('{').and_then(|list| list.split('}').next());
            for name in
                list.map_or_else(|| words(rest).take(1), |list| words(list).take(usize::MAX))
            {
                let used =
                    exports.iter().find(|list| list.contains(&name)).map_or(name, |list| list[0]);
                if used != module && height(used) >= Some(own) {
                    upward.push(format!("{file} uses {name}"));
                }
            }
        }
    }
    assert_eq!(upward, [""; 0]);
}
