use std::process::Stdio;

use serde_json::json;

use crate::Folder;

const WORLD: &str = "items.ore = { stack = 10 }\nground = { items = '2 ore' }\n\
    actors.Ada.containers.Bag = { slots = 1 }\ncontainers.chest.holds = '15 ore'\n";
const MOVE: &str = "{ do = 'move', from = 'chest', to = 'ada.bag', items = '4 ore' }";

fn folder(steps: &str) -> Folder {
    Folder::with(&[("a.toml", &format!("{WORLD}script.steps = [{steps}]"))])
}

#[test]
fn json_tells_what_is_where_and_how_each_step_went() {
    let refused = "{ do = 'add', to = 'ada.bag', items = '11 ore', error = 'no_space' }";
    let ran =
        folder(&format!("{refused}, {{ do = 'wait', seconds = 1.5 }}")).run("run a.toml --json");
    let mut result = ran.json();
    assert_eq!(result["hash"].take().as_str().unwrap().len(), 16);
    let message = "ada.bag has room for 10 ore, not 11";
    let expected = json!({
        "ok": true, "seconds": 1.5, "hash": null, "deliveries": 0, "robots": {},
        "containers": { "ada.bag": {}, "chest": { "ore": 15 } }, "ground": { "ore": 2 },
        "steps": [{ "ok": true, "error": "no_space", "message": message }, { "ok": true }],
    });
    assert_eq!((ran.status, result, &*ran.err), (0, expected, ""));
}

#[test]
fn text_is_a_timeline_and_then_tables() {
    let ran = folder(MOVE).run("run a.toml");
    let expected = "   0.00 s  move 4 ore from chest to ada.bag\n\n\
        ACTOR  AT\nada    [0, 0]\n\n\
        CONTAINER  SLOTS  HOLDS\nada.bag    1/1    4 ore\nchest      2/20   11 ore\n\n\
        GROUND  ITEMS\n[0, 0]  2 ore\n\nok: 1 step passed;";
    assert!(ran.out.starts_with(expected), "{}", ran.out);
}

#[test]
fn a_long_timeline_is_cut_short_unless_every_event_is_asked_for() {
    let folder = folder(&"{ do = 'spawn', items = 'ore' },".repeat(200));
    assert!(folder.run("run a.toml").out.contains("140 more lines"));
    assert_eq!(folder.run("run a.toml --events").out.matches("1 ore entered").count(), 200);
    let events = folder.run("run a.toml --events --json").json()["events"].take();
    let is_spawn = |event: &&serde_json::Value| event["item"] == "ore" && event["count"] == 1;
    assert_eq!(events.as_array().unwrap().iter().filter(is_spawn).count(), 200);
}

#[test]
fn a_failed_step_exits_1_with_its_line_what_was_expected_and_what_was_there() {
    let folder =
        folder(&format!("\n{{ do = 'expect', container = 'chest', holds = '3 ore' }}, {MOVE}"));
    for (flags, steps) in [("", 1), ("--keep-going", 2)] {
        let ran = folder.run(&format!("run a.toml --json {flags}"));
        assert!(
            ran.err.contains("a.toml:6") && ran.err.contains("expected 3 ore, found 15 ore"),
            "{ran:?}"
        );
        assert_eq!((ran.status, &ran.json()["ok"]), (1, &json!(false)));
        assert_eq!(ran.json()["steps"].as_array().unwrap().len(), steps);
    }
}

#[test]
fn bad_input_and_bad_usage_exit_2_with_nothing_on_standard_output() {
    let folder = folder(MOVE);
    for line in [
        "",
        "run",
        "run absent.toml",
        "run .",
        "run a.toml --content absent.toml",
        "run a.toml --step 0",
        "run a.toml --step nan",
        "run a.toml --reload-every=-1",
        "run a.toml --load absent.save",
        "run a.toml --load a.toml",
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.out.is_empty() && !ran.err.is_empty(), "{line}: {ran:?}");
    }
}

#[test]
fn a_save_has_the_form_of_its_extension_and_a_failed_run_leaves_it_alone() {
    for (name, is_json) in [("game.json", true), ("game.save", false)] {
        let folder = folder(MOVE);
        folder.run(&format!("run a.toml --save {name}"));
        let again = format!("run a.toml --json --load {name} --save {name}");
        assert_eq!(folder.run(&again).json()["containers"]["ada.bag"], json!({ "ore": 8 }));
        let saved = std::fs::read(folder.path(name)).unwrap();
        assert_eq!(saved.starts_with(b"{"), is_json);

        let full = folder.run(&again);
        assert!(full.status == 1 && full.err.contains("was not written"), "{full:?}");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), saved);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = folder(&"{ do = 'spawn', items = 'ore' },".repeat(50));
    for format in ["--events", "--json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&["run", "a.toml", format]);
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    let name = r"a\u001b[2j\u009b\u202e\rb";
    let text = format!(
        "items.\"{name}\" = {{}}\ncontainers.\"{name}\" = {{}}\nscript.steps = [\
        {{ do = 'add', to = \"{name}\", items = \"{name}\" }}, {{ do = 'expect', total = \"2 {name}\" }}]"
    );
    let folder = Folder::with(&[("a.toml", &text), ("raw.toml", "items.'\u{1b}[2J\u{9b}' = 1")]);
    for line in ["run a.toml", "run a.toml --events", "run a.toml --json", "check raw.toml"] {
        let ran = folder.run(line);
        let all = ran.out + &ran.err;
        assert!(all.to_lowercase().contains("[2j"), "{all}");
        assert!(!all.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{line}: {all:?}");
    }
    let containers = folder.run("run a.toml --json").json()["containers"].take();
    assert!(containers.get("a\u{1b}[2j\u{9b}\u{202e}\rb").is_some());
}
