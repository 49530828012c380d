use haulcraft::command::{Authority, Verdict, WithinReach};
use haulcraft::seams::SeamError;
use haulcraft::{ActorId, Command, Economy, Error, ErrorCode};

use crate::{ask, economy, read};

/// Sends a command as Ada, with a reach of 2, to a copy of the economy.
pub fn send(economy: &Economy, fields: &str) -> Result<(), Error> {
    let mut copy = economy.clone();
    copy.install_authority("reach", WithinReach::new(2.0));
    let result = copy.execute_as(copy.find("ada").unwrap(), &read(fields));
    assert!(result.is_ok() || copy.hash() == economy.hash(), "{fields}");
    result.map(drop)
}

#[track_caller]
pub fn assert_allowed(economy: &Economy, commands: &[&str]) {
    for fields in commands {
        assert_eq!(send(economy, fields), Ok(()), "{fields}");
    }
}

#[track_caller]
pub fn assert_denied(economy: &Economy, commands: &[&str]) {
    for fields in commands {
        assert_eq!(
            send(economy, fields).map_err(|e| e.code()),
            Err(ErrorCode::NotAllowed),
            "{fields}"
        );
    }
}

#[test]
fn a_player_may_use_their_own_containers_and_those_within_reach() {
    let commands = [
        "do = 'move', from = 'near', to = 'ada.bag/1', items = 'ore'",
        "do = 'take_all', from = 'near', to = 'ada.bag'",
        "do = 'move_stack', stack = 'ada.bag/0', dropped_by = 'ada'",
        "do = 'move_stack', stack = 'ada.bag/0', at = [0, 2]",
        "do = 'all', steps = [{ do = 'sort', container = 'near' }]",
        "do = 'pay', from = 'ada', to = 'bo', currency = 'gold', amount = 1",
    ];
    assert_allowed(&economy(), &commands);
}

#[test]
fn no_verb_reaches_what_is_far_or_is_anothers() {
    let economy = &economy();
    for closed in ["far", "far/1", "below", "reds", "bo.bag", "bo.bag/1"] {
        let commands = [
            "do = 'move', from = ['near', 'X'], to = 'ada.bag', items = 'ore'",
            "do = 'move', from = 'near', to = 'X', items = 'ore'",
            "do = 'take_all', from = 'X', to = 'ada.bag'",
            "do = 'take_all', from = 'ada.bag', to = 'X'",
            "do = 'swap', a = 'X', a_slot = 0, b = 'near', b_slot = 0",
            "do = 'swap', a = 'near', a_slot = 0, b = 'X', b_slot = 0",
            "do = 'move_stack', stack = 'X/0', to = 'ada.bag'",
            "do = 'move_stack', stack = 'near/0', to = 'X'",
            "do = 'quick_transfer', stack = 'X/0', to = 'near'",
            "do = 'quick_transfer', stack = 'near/0', to = 'X'",
            "do = 'merge', stack = 'X/0', onto = 'near/0'",
            "do = 'merge', stack = 'near/0', onto = 'X/0'",
            "do = 'split', stack = 'X/0', count = 1",
            "do = 'all', steps = [{ do = 'sort', container = 'near' }, { do = 'sort', container = 'X' }]",
        ];
        commands.iter().for_each(|fields| assert_denied(economy, &[&fields.replace('X', closed)]));
    }
    let commands = [
        "do = 'move_stack', stack = 'near/0', dropped_by = 'bo'",
        "do = 'move_stack', stack = 'near/0', at = [3, 0]",
        "do = 'move_stack', stack = 'near/0', at = [0, 0], space = 'cave'",
        "do = 'pay', from = 'bo', to = 'ada', currency = 'gold', amount = 0",
    ];
    assert_denied(economy, &commands);
}

#[test]
fn a_ground_stack_must_be_within_reach() {
    let economy = &economy();
    let ground = ask(economy, "get = 'ground'");
    let take = |index: usize| {
        format!("do = 'quick_transfer', stack = {}, to = 'ada.bag'", ground[index]["id"])
    };
    assert_allowed(economy, &[&take(0)]);
    assert_denied(economy, &[&take(1)]);
}

#[test]
fn what_only_a_host_does_is_denied_even_on_ones_own_actor() {
    let commands = [
        "do = 'add', to = 'ada.bag', items = 'sword'",
        "do = 'all', steps = [{ do = 'add', to = 'ada.bag', items = 'sword' }]",
        "do = 'credit', actor = 'ada', currency = 'gold', amount = 1",
        "do = 'set_durability', stack = 'ada.bag/2', durability = 100",
        "do = 'move_actor', actor = 'ada', to = [1, 0]",
        "do = 'configure', actor = 'ada', level = 9",
        "do = 'destroy', container = 'near'",
        "do = 'wait', seconds = 1",
        "do = 'subscribe', topics = []",
    ];
    assert_denied(&economy(), &commands);
}

#[test]
fn a_denial_does_not_tell_whether_a_name_exists() {
    let sort =
        |name: &str| send(&economy(), &format!("do = 'sort', container = '{name}'")).unwrap_err();
    assert_eq!(sort("far"), sort("fat"));
}

#[test]
fn no_field_that_names_an_object_gives_a_hidden_name_away() {
    let economy = &crate::economy_with(
        "[items.kit]\n[recipes.kit]\ninputs = 'ore'\noutputs = 'kit'\n\
        [pickups.far]\nat = [9, 9]\nitems = 'ore'",
    );
    let craft = "do = 'craft', actor = 'ada', recipe = 'kit'";
    for fields in [
        &format!("{craft}, protect = ['ada.bag/2', 'X/0']"),
        &format!("{craft}, protect = {{ container = 'X', slot = 0 }}"),
        &format!("{craft}, pin = 'X/0'"),
        &format!("{craft}, from = 'X'"),
        &format!("{craft}, to = 'X'"),
        "do = 'release', actor = 'ada', pickup = 'X'",
        "do = 'all', steps = [{ do = 'sort', container = 'X' }, { do = 'spawn', items = 'ore' }]",
    ] {
        let denial = |name| send(economy, &fields.replace('X', name)).unwrap_err();
        assert_eq!(denial("far").code(), ErrorCode::NotAllowed, "{fields}");
        assert_eq!(denial("far"), denial("fat"), "{fields}");
    }
    assert_allowed(economy, &[&format!("{craft}, protect = 'ada.bag/2'")]);
}

struct Fixed(Option<Verdict>);

impl Authority for Fixed {
    fn judge(&self, _: &Economy, _: ActorId, _: &Command) -> Result<Verdict, SeamError> {
        self.0.clone().ok_or_else(|| "the database is down".into())
    }
}

#[test]
fn a_sender_needs_the_leave_of_every_authority_and_of_at_least_one() {
    let mut economy = economy();
    let (ada, sort) = (economy.find("ada").unwrap(), read("do = 'sort', container = 'far'"));
    let send = |economy: &mut Economy| economy.execute_as(ada, &sort).err().map(|e| e.code());
    assert_eq!(send(&mut economy), Some(ErrorCode::NotAllowed));

    let ban = economy.install_authority("ban", Fixed(Some(Verdict::Refuse("banned".into()))));
    economy.install_authority("open", Fixed(Some(Verdict::Allow)));
    assert_eq!(send(&mut economy), Some(ErrorCode::NotAllowed));
    assert!(economy.uninstall(ban));
    assert_eq!(send(&mut economy), None);

    economy.load(&economy.save()).unwrap();
    assert_eq!(send(&mut economy), None, "a load keeps the authorities");
    economy.install_authority("broken", Fixed(None));
    assert_eq!(send(&mut economy), Some(ErrorCode::SeamFailed));
    economy.destroy(ada).unwrap();
    assert_eq!(send(&mut economy), Some(ErrorCode::StaleHandle));
}

#[test]
fn benches_and_robots_must_be_within_reach_too() {
    let economy = &crate::economy_with(
        "[items.kit]\n[robot_kinds.bot]\nitem = 'kit'\nradius = 0.5\n\
        [robots]\nhere = { kind = 'bot', at = [0, 1] }\nthere = { kind = 'bot', at = [0, 9] }\n\
        [benches]\nhere = { station = 'forge' }\nthere = { station = 'forge', at = [0, 9] }",
    );
    let craft = "do = 'craft', actor = 'ada', recipe = 'sword'";
    let allowed =
        [&format!("{craft}, bench = 'here'"), "do = 'lift', robot = 'here', actor = 'ada'"];
    assert_allowed(economy, &allowed);
    let denied = [
        &format!("{craft}, bench = 'there'"),
        &format!("{craft}, station = 'forge'"),
        &format!("{craft}, bench = 'here', from = 'far'"),
        "do = 'lift', robot = 'there', actor = 'ada'",
        "do = 'take_all', from = 'here.cargo', to = 'ada.bag'",
        "do = 'deploy', actor = 'ada', item = 'kit', to = [0, 0], space = 'cave'",
        "do = 'pick_up', actor = 'ada', item = 'log'",
        "do = 'use', actor = 'bo', item = 'potion'",
        "do = 'apply', effect = 'heal', target = 'ada'",
    ];
    assert_denied(economy, &denied);
}

#[test]
fn only_whoever_carries_a_robot_may_set_it_down() {
    for (lifter, allowed) in [("ada", true), ("bo", false)] {
        let mut economy = economy();
        economy.execute(&read("do = 'create', robot = 'pup'")).unwrap();
        economy.execute(&read(&format!("do = 'lift', robot = 'pup', actor = '{lifter}'"))).unwrap();
        assert_eq!(send(&economy, "do = 'set_down', robot = 'pup', to = [0, 1]").is_ok(), allowed);
    }
}
