use haulcraft::command::{Add, Destroy, MoveStack};
use haulcraft::{Container, ContainerId, ErrorCode, Outcome};
use serde_json::json;

use crate::{ask, economy, holds, refusal, run};

#[test]
fn a_list_of_items_is_judged_together() {
    let economy = &mut economy();
    let add = "do = 'add', to = 'near', items = ['log', 'sword']";
    assert_eq!(refusal(economy, add), ErrorCode::NoSpace);
    assert_eq!(run(economy, &format!("{add}, partial = true")), Outcome::Count(1));
    assert_eq!(holds(economy, "near"), json!({ "ore": 6, "log": 1 }));
}

#[test]
fn sources_are_drawn_on_in_order_and_one_named_twice_counts_once() {
    let economy = &mut economy();
    for verb in ["do = 'remove'", "do = 'move', to = 'bo.bag'"] {
        let twice = format!("{verb}, from = ['near', 'NEAR'], items = '7 ore'");
        assert_eq!(refusal(economy, &twice), ErrorCode::MissingItems);
    }
    run(economy, "do = 'move', from = ['near', 'far'], to = 'bo.bag', items = '7 #rock'");
    assert_eq!(
        [holds(economy, "near"), holds(economy, "far")],
        [json!({}), json!({ "ore": 5, "pouch": 1 })]
    );
}

#[test]
fn all_is_one_transaction_whose_steps_see_the_earlier_ones() {
    let economy = &mut economy();
    let steps = "{ do = 'add', to = 'near', items = 'pouch' }, \
        { do = 'add', to = 'near/1', items = '2 log' }, \
        { do = 'pay', from = 'ada', to = 'bo', currency = 'gold', amount = 6 }";
    let short = "{ do = 'debit', actor = 'ada', currency = 'gold', amount = 5 }";
    assert_eq!(
        refusal(economy, &format!("do = 'all', steps = [{steps}, {short}]")),
        ErrorCode::CannotAfford
    );
    let timed = format!("do = 'all', steps = [{steps}, {{ do = 'wait', seconds = 1 }}]");
    assert_eq!(refusal(economy, &timed), ErrorCode::Invalid);
    assert_eq!(economy.drain_events().len(), 0);

    let each = Outcome::Each(vec![Outcome::Count(1), Outcome::Count(2), Outcome::Done]);
    assert_eq!(run(economy, &format!("do = 'all', steps = [{steps}]")), each);
    assert_eq!(holds(economy, "near/1"), json!({ "log": 2 }));
}

#[test]
fn a_stack_is_named_by_path_by_slot_or_by_its_ground_handle() {
    let economy = &mut economy();
    assert_eq!(run(economy, "do = 'split', stack = 'near/0', count = 2"), Outcome::Slot(1));
    let merge = "do = 'merge', stack = { container = 'near', slot = 0 }, onto = 'near/1'";
    assert_eq!(run(economy, merge), Outcome::Count(4));
    let lying = ask(economy, "get = 'ground', radius = 5")[0]["id"].take();
    assert_eq!(
        run(economy, &format!("do = 'quick_transfer', stack = {lying}, to = 'near'")),
        Outcome::Count(3)
    );
    run(economy, "do = 'remove_stack', stack = 'near/1', count = 8");
    assert_eq!(holds(economy, "near"), json!({ "ore": 1 }));
    assert_eq!(refusal(economy, "do = 'split', stack = 'near', count = 1"), ErrorCode::Invalid);
    assert_eq!(refusal(economy, &format!("do = 'remove_stack', stack = {lying}")), ErrorCode::Gone);
}

#[test]
fn a_stack_moves_to_exactly_one_target() {
    let economy = &mut economy();
    let stack = || MoveStack::new("near/0").count(1);
    for target in [stack().to("far").slot(7), stack().at([9, 9]), stack().dropped_by("bo")] {
        economy.execute(&target.into()).unwrap();
    }
    assert_eq!(ask(economy, "get = 'container', container = 'far'")["stacks"][2]["slot"], 7);
    assert_eq!(ask(economy, "get = 'ground', at = [9, 9], radius = 0")[0]["count"], 1);
    assert_eq!(holds(economy, "near"), json!({ "ore": 3 }));
    for unclear in [stack(), stack().to("far").at([1, 1]), stack().at([1, 1]).slot(0)] {
        assert_eq!(economy.execute(&unclear.into()).unwrap_err().code(), ErrorCode::Invalid);
    }
}

#[test]
fn containers_are_rearranged_by_name() {
    let economy = &mut economy();
    run(economy, "do = 'swap', a = 'near', a_slot = 1, b = 'ada.bag', b_slot = 2");
    run(economy, "do = 'set_durability', stack = 'near/1', durability = 7");
    run(economy, "do = 'set_data', stack = 'near/1', data = { By = 'Ada' }");
    assert_eq!(
        refusal(economy, "do = 'resize', container = 'near', slots = 1"),
        ErrorCode::NoSpace
    );
    assert_eq!(run(economy, "do = 'take_all', from = 'near', to = 'bo.bag'"), Outcome::Count(7));
    run(economy, "do = 'sort', container = 'bo.bag'");
    let sword =
        json!({ "slot": 3, "item": "sword", "count": 1, "durability": 7, "data": { "By": "Ada" } });
    assert_eq!(ask(economy, "get = 'container', container = 'bo.bag'")["stacks"][3], sword);
    run(economy, "do = 'resize', container = 'bo.bag', slots = 3, overflow = 'drop'");
    assert_eq!(ask(economy, "get = 'ground'")[2]["item"], "sword");
}

#[test]
fn a_refused_command_leaves_no_new_space_behind() {
    let economy = &mut economy();
    let spawn = "do = 'spawn', space = 'moon', team = 'blue', items = ['ore', 'nothing']";
    assert_eq!(refusal(economy, spawn), ErrorCode::UnknownItem);
    let drop = "do = 'move_stack', stack = 'near/1', at = [0, 0], space = 'moon'";
    assert_eq!(refusal(economy, drop), ErrorCode::EmptySlot);
}

#[test]
fn an_actor_stays_in_its_space_unless_told_otherwise() {
    let economy = &mut economy();
    for (space, expected) in
        [(", space = 'cave'", json!("cave")), ("", json!("cave")), (", space = ''", json!(null))]
    {
        run(economy, &format!("do = 'move_actor', actor = 'ada', to = [3, 4]{space}"));
        assert_eq!(ask(economy, "get = 'actor', actor = 'ada'")["space"], expected);
    }
}

#[test]
fn what_is_created_can_be_used_by_its_handle_until_it_is_destroyed() {
    let economy = &mut economy();
    let id: ContainerId = economy.execute(&Container::new().slots(1).into()).unwrap().id().unwrap();
    let add = Add::new(id, "11 ore").into();
    assert_eq!(economy.execute(&add).unwrap_err().code(), ErrorCode::NoSpace);
    run(economy, &format!("do = 'configure', container = {}, slots = 2", id.to_bits()));
    assert_eq!(economy.execute(&add).unwrap().count(), Some(11));
    economy.execute(&Destroy::new(id).into()).unwrap();
    assert_eq!(economy.execute(&add).unwrap_err().code(), ErrorCode::StaleHandle);
    assert_eq!(refusal(economy, "do = 'create', container = 'Near'"), ErrorCode::NameTaken);
}

#[test]
fn vars_and_user_numbers_are_set_on_objects_and_the_economy() {
    let economy = &mut economy();
    run(economy, "do = 'set_var', key = 'Day', value = 3");
    run(economy, "do = 'set_var', key = 'locked', value = true, of = { container = 'near' }");
    run(economy, "do = 'set_user', of = { container = 'near' }, user = 9");
    let near = ask(economy, "get = 'object', of = { container = 'near' }");
    assert_eq!((&near["user"], &near["vars"]), (&json!(9), &json!({ "locked": true })));
    assert_eq!(ask(economy, "get = 'vars'"), json!({ "Day": 3 }));
    run(economy, "do = 'set_var', key = 'Day'");
    assert_eq!(ask(economy, "get = 'vars'"), json!({}));
}

#[test]
fn a_wait_takes_seconds_or_ticks() {
    let economy = &mut economy();
    run(economy, "do = 'wait', seconds = 0.5");
    run(economy, "do = 'wait', ticks = 3");
    assert_eq!(ask(economy, "get = 'time'")["tick"], 33);
    for unclear in ["", ", seconds = 1, ticks = 1", ", seconds = -1"] {
        assert_eq!(refusal(economy, &format!("do = 'wait'{unclear}")), ErrorCode::Invalid);
    }
}
