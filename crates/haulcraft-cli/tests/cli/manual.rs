//! `docs/cli.md` keeps up with the program.

use std::collections::BTreeSet;

use crate::Folder;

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
    ] {
        let section = section(line.split(' ').next().unwrap());
        for key in folder.run(&format!("{line} --json")).json().as_object().unwrap().keys() {
            assert!(section.contains(&format!("`{key}`")), "{line}: docs/cli.md lacks `{key}`");
        }
    }
}
