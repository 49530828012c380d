use serde_json::{Value, json};

use crate::{ask, economy, run};

#[test]
fn counts_and_room_are_plain_numbers() {
    let economy = &economy();
    assert_eq!(ask(economy, "get = 'count', container = 'near', item = '#rock'"), 6);
    assert_eq!(ask(economy, "get = 'room', container = 'near', item = 'ore'"), 14);
    assert_eq!(ask(economy, "get = 'total', item = 'ore'"), 22);
}

#[test]
fn an_answer_has_handles_that_lead_to_the_next() {
    let economy = &economy();
    let ada = ask(economy, "get = 'actor', actor = 'ADA'");
    assert_eq!((&ada["health"], &ada["wallet"]), (&json!(50.0), &json!({ "gold": 10 })));
    let bag = ask(economy, &format!("get = 'container', container = {}", ada["containers"]["bag"]));
    assert_eq!(bag["owner"], ada["id"]);
    let inside =
        ask(economy, &format!("get = 'object', of = {{ id = {} }}", bag["stacks"][1]["contents"]));
    assert_eq!((&inside["name"], &inside["kind"]), (&json!("ada.bag/1"), &json!("container")));
    assert_eq!(ask(economy, "get = 'actors'")[0], ada);
    assert!(ask(economy, "get = 'containers'").as_array().unwrap().contains(&bag));
}

#[test]
fn the_ground_around_a_place_comes_nearest_first_and_stays_in_its_space() {
    let economy = &economy();
    let items = |fields: &str| -> Value {
        let found = ask(economy, &format!("get = 'ground'{fields}"));
        found.as_array().unwrap().iter().map(|stack| stack["item"].clone()).collect()
    };
    assert_eq!(items(", at = [49, 0]"), json!(["log", "ore"]));
    assert_eq!(items(", radius = 1"), json!(["ore"]));
    assert_eq!([items(", space = 'cave'"), items(", space = 'moon'")], [json!([]), json!([])]);
}

#[test]
fn content_is_given_by_name() {
    let economy = &economy();
    let recipe = ask(economy, "get = 'recipe', recipe = 'sword'");
    assert_eq!(
        (&recipe["inputs"][0]["item"], &recipe["inputs"][0]["items"]),
        (&json!("#rock"), &json!(["ore"]))
    );
    assert_eq!(ask(economy, "get = 'recipes', using = 'ore', making = 'sword'"), json!([recipe]));
    for filter in ["using = 'log'", "making = 'ore'", "station = 'fire'"] {
        assert_eq!(ask(economy, &format!("get = 'recipes', {filter}")), json!([]));
    }
    assert_eq!(
        ask(economy, "get = 'items', tag = 'rock'"),
        json!([ask(economy, "get = 'item', item = 'ore'")])
    );
    assert_eq!(ask(economy, "get = 'content'")["definitions"]["items"]["ore"]["stack"], 10);
}

#[test]
fn the_ledger_and_the_hash_follow_changes() {
    let economy = &mut economy();
    run(economy, "do = 'remove', from = 'bo.bag', items = 'log'");
    let log = json!({ "total": 5, "entered": { "added": 6 }, "left": { "removed": 1 } });
    assert_eq!(ask(economy, "get = 'ledger'")["log"], log);
    assert_eq!(ask(economy, "get = 'hash'"), format!("{:016x}", economy.hash()));
    assert_eq!(ask(economy, "get = 'audit'"), json!([]));
}

#[test]
fn events_name_their_items_objects_and_spaces() {
    let economy = &mut economy();
    run(economy, "do = 'subscribe', topics = ['slots', 'actors', 'ledger']");
    run(economy, "do = 'add', to = 'near', items = 'sword'");
    run(economy, "do = 'move_actor', actor = 'bo', to = [1, 2], space = 'cave'");
    let events = Vec::from_iter(economy.drain_events());
    let texts = Vec::from_iter(events.iter().map(|event| economy.event_text(event)));
    assert_eq!(
        texts,
        ["1 sword entered: added", "near has 1 sword in slot 1", "bo moves to [1, 2]"]
    );
    let [entered, slot, moved] = [0, 1, 2].map(|index| economy.event_json(&events[index]));
    assert_eq!(entered["item"], "sword");
    assert_eq!(slot["stack"], json!({ "item": "sword", "count": 1, "durability": 100 }));
    assert_eq!(slot["label"], "near");
    assert_eq!((&moved["to"], &moved["space"]), (&json!([1.0, 2.0, 0.0]), &json!("cave")));
}
