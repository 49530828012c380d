use serde_json::json;

use crate::Folder;

#[test]
fn the_starter_passes_every_command_that_it_names() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("new").status, 0);
    for line in ["run FILE", "run FILE --seeds 20", "plan FILE 2 sword", "check FILE"] {
        let ran = folder.run(&line.replace("FILE", "economy.toml"));
        assert_eq!((ran.status, &*ran.err), (0, ""), "{line}");
    }
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::with(&[("mine.toml", "# mine")]);
    for line in ["new mine.toml", "new mine"] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.err.contains("exists already"), "{ran:?}");
    }
    assert_eq!(std::fs::read_to_string(folder.path("mine.toml")).unwrap(), "# mine");
    assert_eq!(folder.run("new mine.json").status, 2);
}

#[test]
fn the_schema_knows_content_and_the_verbs_of_a_script() {
    let schema = Folder::with(&[]).run("schema").json();
    assert!(schema["properties"]["recipes"].is_object());
    let step = &schema["definitions"]["Step"];
    let has = |key: &str, word| step["properties"][key]["enum"].as_array().unwrap().contains(&word);
    assert!(has("do", json!("craft")) && has("do", json!("expect")));
    assert!(has("error", json!("no_space")) && !has("do", json!("subscribe")));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let ran = Folder::with(&[]).run(&format!("completions {shell}"));
        assert!(ran.status == 0 && ran.out.contains("reload-every"), "{shell}");
    }
}
