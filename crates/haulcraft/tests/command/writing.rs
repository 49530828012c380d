use haulcraft::command::{Configure, Destroy, Move, ObjectRef};
use haulcraft::{Actor, Command, Container, Outcome};
use serde_json::{Value, json};

use crate::economy;

#[test]
fn a_built_command_is_written_as_a_script_step_and_read_back() {
    let commands: [(Command, Value); 5] = [
        (
            Move::new(["a", "b"], "c", "2 ore").partial(true).into(),
            json!({ "do": "move", "from": ["a", "b"], "to": "c", "items": ["2 ore"], "partial": true }),
        ),
        (
            Container::named("Box").slots(3).into(),
            json!({ "do": "create", "container": "box", "slots": 3 }),
        ),
        (Actor::new().level(2).into(), json!({ "do": "create", "actor": "", "level": 2 })),
        (
            Configure::actor("ada", Actor::new().level(3)).into(),
            json!({ "do": "configure", "actor": "ada", "level": 3 }),
        ),
        (
            Destroy::new(ObjectRef::Robot("bot".into())).into(),
            json!({ "do": "destroy", "robot": "bot" }),
        ),
    ];
    for (command, written) in commands {
        assert_eq!(json!(command), written);
        assert_eq!(Command::from_json(&command.to_json()).unwrap(), command);
        assert_eq!(serde_json::from_value::<Command>(written).unwrap(), command);
    }
}

#[test]
fn every_verb_refuses_a_key_that_it_does_not_have() {
    for word in Command::WORDS {
        let error =
            serde_json::from_value::<Command>(json!({ "do": word, "zzzzzz": 1 })).unwrap_err();
        let text = error.to_string();
        assert!(text.contains("zzzzzz") || text.contains("one of these keys"), "{word}: {text}");
    }
}

#[test]
fn destroy_names_one_object() {
    let both = json!({ "do": "destroy", "actor": "a", "robot": "b" });
    assert!(serde_json::from_value::<Command>(both).unwrap_err().to_string().contains("robot"));
}

#[test]
fn a_handle_of_another_kind_is_refused_on_reading() {
    let ada = economy().actors().next().unwrap().id();
    let error =
        serde_json::from_value::<Command>(json!({ "do": "sort", "container": ada })).unwrap_err();
    assert!(error.to_string().contains("is no container"), "{error}");
}

#[test]
fn an_outcome_is_always_a_table() {
    assert_eq!(json!(Outcome::Done), json!({ "outcome": "done" }));
    assert_eq!(json!(Outcome::Count(3)), json!({ "outcome": "count", "value": 3 }));
}
