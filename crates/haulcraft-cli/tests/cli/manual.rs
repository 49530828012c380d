//! The manual keeps up with the program.

use std::collections::BTreeSet;

use crate::sheets::{ITEMS, RECIPES};
use crate::{Folder, root};

const MANUAL: &str = include_str!("../../../../docs/cli.md");

fn section(command: &str) -> &'static str {
    let found = MANUAL.split("\n## ").find(|section| section.lines().next() == Some(command));
    found.unwrap_or_else(|| panic!("docs/cli.md has no section for `{command}`"))
}

fn flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with("--") && word.contains(char::is_alphabetic)).collect()
}

#[test]
fn every_command_has_a_section_with_just_its_flags() {
    let folder = Folder::with(&[]);
    let help = |command: &str| folder.run(&format!("{command} --help")).out;
    let subcommands = |help: &str| {
        let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = lines.map_while(|line| line.split_whitespace().next());
        Vec::from_iter(names.filter(|name| *name != "help").map(String::from))
    };
    let commands = subcommands(&help(""));
    assert!(commands.contains(&"run".into()));
    for command in commands {
        let mut text = help(&command);
        text.extend(subcommands(&text).iter().map(|inner| help(&format!("{command} {inner}"))));
        let real = &flags(&text) - &flags("--help");
        assert_eq!(flags(section(&command)), real, "{command}");
    }
}

#[test]
fn every_key_of_the_json_is_in_its_commands_section() {
    let folder = Folder::with(&[]);
    folder.run("new");
    for line in [
        "run economy.toml --events --record a.replay",
        "run economy.toml --seeds 2",
        "replay economy.toml a.replay",
        "plan economy.toml sword",
        "run economy.toml --vary recipes.ingot.seconds=1",
        "rates economy.toml sword",
        "costs economy.toml",
        "diff economy.toml economy.toml",
    ] {
        let section = section(line.split(' ').next().unwrap());
        for key in folder.run(&format!("{line} --json")).json().as_object().unwrap().keys() {
            assert!(section.contains(&format!("`{key}`")), "{line}: docs/cli.md lacks `{key}`");
        }
    }
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(root().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.trim().to_owned())).collect()
}

/// Has the files that the manual's commands name.
fn desk() -> Folder {
    let bun = r#"{ "type": "smelting", "ingredient": "dough", "result": "bun", "experience": 1 }"#;
    let ground = r#"{ "type": "mill:grinding" }"#;
    let folder = Folder::with(&[
        ("items.csv", ITEMS),
        ("recipes.csv", RECIPES),
        ("client.jar/data/minecraft/recipe/bun.json", bun),
        ("my_pack.zip/data/minecraft/recipe/flour.json", ground),
        ("my_pack.zip/data/minecraft/recipe/meal.json", ground),
        (
            "items.json",
            r#"[{ "name": "bun", "stackSize": 8 }, { "name": "dough", "stackSize": 8 }]"#,
        ),
        (
            "data.json",
            r#"{ "items": [{ "id": "ore" }], "recipes": [{ "id": "dig", "time": 1, "in": {}, "out": { "ore": 1 } }] }"#,
        ),
    ]);
    std::fs::create_dir(folder.path("examples")).unwrap();
    for example in root().join("examples").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(example.path(), folder.path("examples").join(example.file_name())).unwrap();
    }
    folder
}

#[test]
fn every_command_line_in_the_manual_succeeds() {
    let pages = ["balancing", "cli", "import", "multiplayer", "reports"]
        .map(|page| format!("docs/{page}.md"));
    for page in pages.iter().map(String::as_str).chain(["README.md"]) {
        let mut count = 0;
        for block in blocks(page, "sh") {
            let folder = desk();
            if !block.contains("haulcraft new") {
                let still = "items.ore = {}\ncontainers.chest.holds = 'ore'";
                std::fs::write(folder.path("game.toml"), still).unwrap();
            }
            for line in block.replace("cargo run --", "haulcraft").lines() {
                let Some((_, rest)) = line.split_once("haulcraft ") else { continue };
                let words = rest.split(['#', '>', ')']).next().unwrap();
                let ran = folder.run(&words.replace("examples/*", "examples/base"));
                assert_eq!(ran.status, 0, "{page}: {line}: {}", ran.err);
                count += 1;
            }
        }
        assert!(count > 0, "{page} has no command");
    }
}

#[test]
fn the_manuals_failed_step_and_import_report_are_real() {
    let game = r#"items.ore = {}
containers.chest.holds = "15 ore"

[script]
steps = [
  { do = "expect", container = "chest", holds = "3 ore" },
]"#;
    let ran = Folder::with(&[("game.toml", game)]).run("run game.toml");
    assert_eq!(ran.err.trim(), blocks("docs/cli.md", "text")[0]);

    let ran = desk().run("import minecraft client.jar my_pack.zip --items items.json -o a.toml");
    let report = ran.out.replace(" Wrote a.toml.", "\n") + &ran.err;
    assert_eq!(report.trim(), blocks("docs/import.md", "text")[0]);
}
