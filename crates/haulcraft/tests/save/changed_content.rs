//! A save under other content, and a hot reload.

use haulcraft::save::AdjustmentKind::{Inert, Overflow, Placeholder, Refunded, Renamed, Rescaled};
use haulcraft::{ActorId, Economy, ErrorCode, JobState, RobotId};

use crate::game::{GAME, played};
use crate::{assert_reports, content, count, edited, lying, reloaded, totals};

fn state(economy: &Economy, job: &str) -> JobState {
    economy.job(economy.find(job).unwrap()).unwrap().state()
}

#[test]
fn content_that_grows_changes_nothing_though_every_id_moves() {
    let mut economy = played(GAME);
    let more =
        [("[items]", "[items]\naaa = {}"), ("[recipes]", "[recipes]\naaa = { outputs = 'aaa' }")];
    let (mut next, report) = reloaded(&economy, edited(&more));
    assert!(report.is_empty(), "{report}");
    assert_ne!(next.content().item_id("ore").unwrap(), economy.content().item_id("ore").unwrap());
    for economy in [&mut economy, &mut next] {
        economy.advance(3600);
    }
    assert_eq!(totals(&next), totals(&economy));
    assert_eq!(count(&next, "rack", "sword"), 3);
}

#[test]
fn the_order_of_definitions_means_nothing() {
    let economy = played(GAME);
    let moved = edited(&[("rot = {}\n", ""), ("[items]\n", "[items]\nrot = {}\n")]);
    let (next, report) = reloaded(&economy, moved);
    assert_eq!((next.hash(), report.len()), (economy.hash(), 0));
}

#[test]
fn with_no_content_at_all_every_item_is_kept_and_the_game_comes_back() {
    let economy = played(GAME);
    let (mut bare, report) = reloaded(&economy, content(""));
    for kind in [Placeholder, Refunded, Inert] {
        assert_reports(&report, kind, "");
    }
    bare.advance(100_000);
    assert_eq!(totals(&bare), totals(&economy));
    let (mut back, _) = reloaded(&bare, edited(&[]));
    assert_eq!(totals(&back), totals(&economy));
    back.advance(3600);
    back.audit().unwrap();
    assert!(back.total("ingot").unwrap() > economy.total("ingot").unwrap());
    assert_eq!(lying(&back, "log"), 0);
}

const LARDER: &str = "
    items.rot = {}
    items.fish = { stack = 5, durability = 9, spoils = { seconds = 10, into = 'rot' } }
    containers.chest = { holds = { item = 'fish', count = 3, durability = 4, data = { a = 1 } } }
    script.steps = [{ do = 'wait', seconds = 4 }]";

#[test]
fn an_unknown_item_is_an_inert_placeholder_that_comes_back_to_life() {
    let (mut without, report) = reloaded(&played(LARDER), content("items.rot = {}"));
    assert_reports(&report, Placeholder, "fish");
    let chest = without.find("chest").unwrap();
    assert_eq!(without.add(chest, "fish").unwrap_err().code(), ErrorCode::UnknownItem);
    without.advance(60 * 60);

    let (mut back, report) = reloaded(&without, content(LARDER));
    assert!(report.is_empty(), "{report}");
    let fish = back.container(chest).unwrap().stack(0).unwrap();
    assert_eq!(
        (fish.count(), back.content().durability(&fish), fish.data().len()),
        (3, Some(4), 1)
    );
    assert_eq!(back.spoils_in(&fish), Some(6 * 60));
    back.advance(6 * 60);
    assert_eq!(count(&back, "chest", "rot"), 3);
}

#[test]
fn a_placeholder_in_escrow_or_on_the_ground_does_not_age_either() {
    let rest = "items.rot = {}\nitems.pie = {}";
    let text = format!(
        "{rest}
        items.fish.spoils = {{ seconds = 10, into = 'rot' }}
        recipes.pie = {{ seconds = 99, inputs = 'fish', outputs = 'pie' }}
        actors.ann.containers.backpack.holds = 'fish'
        ground = [{{ items = 'fish' }}]
        script.steps = [{{ do = 'craft', actor = 'ann', recipe = 'pie' }}]"
    );
    let (mut without, _) = reloaded(&played(&text), content(rest));
    without.advance(60 * 60);
    let (mut back, _) = reloaded(&without, content(&text));
    back.advance(599);
    assert_eq!(back.total("fish").unwrap(), 2);
    back.advance(1);
    assert_eq!(back.total("rot").unwrap(), 2);
}

#[test]
fn a_container_item_that_is_unknown_keeps_its_contents() {
    let text = "
        items = { gem = {}, pouch.container.slots = 3 }
        containers.chest.holds = 'pouch'
        script.steps = [{ do = 'add', to = 'chest/0', items = '2 gem' }]";
    let economy = played(text);
    let (without, _) = reloaded(&economy, content("items.gem = {}"));
    assert_eq!(count(&without, "chest/0", "gem"), 2);
    assert_eq!(reloaded(&without, content(text)).0.hash(), economy.hash());
}

#[test]
fn a_pile_that_has_become_containers_is_hauled_and_saved_at_every_step() {
    let economy = played(
        "items.sack = {}
        containers.chest = { role = 'storage', at = [10, 0] }
        robots.bot = {}
        ground = [{ items = '3 sack', at = [5, 0] }]",
    );
    let sacks = content("items.sack.container.slots = 2");
    let (mut economy, _) = reloaded(&economy, sacks.clone());
    for _ in 0..120 {
        economy.advance(30);
        economy = reloaded(&economy, sacks.clone()).0;
    }
    assert_eq!(count(&economy, "chest", "sack"), 3);
}

#[test]
fn what_no_longer_fits_falls_where_its_container_is() {
    let text = "
        items.ore.stack = 10
        container_kinds.box.slots = 4
        containers.chest = { kind = 'box', at = [3, 4], holds = '40 ore' }";
    for (old, new, kept) in [("slots = 4", "slots = 1", 10), ("stack = 10", "stack = 3", 12)] {
        let changed = content(&text.replace(old, new).replace(", holds = '40 ore'", ""));
        let (next, report) = reloaded(&played(text), changed);
        assert_reports(&report, Overflow, "chest");
        assert_eq!((count(&next, "chest", "ore"), lying(&next, "ore")), (kept, 40 - kept));
        assert!(next.ground().all(|stack| stack.at().to_array() == [3.0, 4.0, 0.0]));
    }
}

#[test]
fn a_shape_that_has_outgrown_its_grid_falls() {
    let (next, report) = reloaded(&played(GAME), edited(&[("size = [1, 3]", "size = [1, 4]")]));
    assert_reports(&report, Overflow, "1 sword no longer fit in locker");
    assert_eq!((count(&next, "locker", "sword"), lying(&next, "sword")), (0, 1));
}

#[test]
fn equipment_follows_its_slot_when_the_slots_are_reordered() {
    let text = "
        items.cap.equip = 'head'
        container_kinds.body.equip = ['head', 'hand']
        containers.doll = { kind = 'body', holds = 'cap' }";
    let (next, report) =
        reloaded(&played(text), content(&text.replace("'head', 'hand'", "'hand', 'head'")));
    assert!(report.is_empty(), "{report}");
    assert!(next.container(next.find("doll").unwrap()).unwrap().stack(1).is_some());
}

#[test]
fn a_job_of_a_changed_or_unknown_recipe_is_refunded() {
    let economy = played(GAME);
    for edit in [("\"2 ingot\"", "\"3 ingot\""), ("sword = { station", "blade = { station")] {
        let (next, report) = reloaded(&economy, edited(&[edit]));
        assert_reports(&report, Refunded, "swords");
        assert_eq!(
            (state(&next, "swords"), state(&next, "jam")),
            (JobState::Cancelled, JobState::Running)
        );
        assert_eq!(["ingot", "hammer"].map(|item| count(&next, "ann.backpack", item)), [4, 1]);
        assert_eq!(next.actor(next.find("ann").unwrap()).unwrap().balance("gold"), 35);
    }
}

#[test]
fn a_container_of_an_unknown_kind_takes_nothing_in_and_comes_back_whole() {
    let text = "
        items = { rod.size = [1, 2], gem = {} }
        container_kinds.case.grid = [2, 2]
        containers.case = { kind = 'case', holds = 'gem' }
        containers.flat = { kind = 'case', grid = [2, 1], holds = 'rod' }
        script.steps = [
          { do = 'add', to = 'case', items = { item = 'gem', data = { cut = 1 } } },
          { do = 'add', to = 'case', items = 'rod' },
        ]";
    let economy = played(text);
    let (mut without, report) =
        reloaded(&economy, content("items = { rod.size = [1, 2], gem = {} }"));
    assert_reports(&report, Inert, "case");
    let case = without.find("case").unwrap();
    assert_eq!(without.add(case, "gem").unwrap_err().code(), ErrorCode::NotAccepted);
    let (back, _) = reloaded(&without, content(text));
    assert_eq!(back.container(case).unwrap().turns(2), 1);
    assert_eq!(back.part_hashes(), economy.part_hashes());
}

#[test]
fn food_in_a_container_of_an_unknown_kind_keeps() {
    let economy = played(GAME);
    let left = |e: &Economy| {
        e.spoils_in(&e.container(e.find("fridge").unwrap()).unwrap().stack(0).unwrap())
    };
    let (mut without, _) = reloaded(&economy, edited(&[("fridge = {", "cooler = {")]));
    without.advance(100_000);
    let (back, _) = reloaded(&without, edited(&[]));
    assert_eq!((count(&back, "fridge", "berry"), left(&back)), (6, left(&economy)));
}

#[test]
fn a_robot_of_an_unknown_kind_stands_still_with_its_fuel_cargo_and_hat() {
    let economy = played(GAME);
    let r1: RobotId = economy.find("r1").unwrap();
    let kept = |economy: &Economy| {
        let robot = economy.robot(r1).unwrap();
        (
            robot.at(),
            robot.wearing(),
            Vec::from_iter(economy.container(robot.cargo()).unwrap().stacks()),
        )
    };
    let (mut without, report) =
        reloaded(&economy, edited(&[("robot_kinds.hauler", "robot_kinds.other")]));
    assert_reports(&report, Inert, "r1");
    without.advance(6000);
    let (mut back, _) = reloaded(&without, edited(&[]));
    assert_eq!(kept(&back), kept(&economy));
    assert_eq!(back.robot(r1).unwrap().fuel(), economy.robot(r1).unwrap().fuel());
    back.advance(60);
    assert_ne!(back.robot(r1).unwrap().at(), economy.robot(r1).unwrap().at());
}

#[test]
fn a_robot_keeps_what_it_has_charged_when_its_kind_goes_or_charges_otherwise() {
    let economy = played(GAME);
    let fuel = |economy: &Economy| {
        economy.robot(economy.find("d1").unwrap()).unwrap().fuel().unwrap().to_f64()
    };
    assert_eq!(fuel(&economy), 2.0 + 7.25 * 0.5);
    for change in [("robot_kinds.drone", "robot_kinds.other"), ("rate = 0.5 }", "rate = 2 }")] {
        let (changed, _) = reloaded(&economy, edited(&[change]));
        assert_eq!(fuel(&reloaded(&changed, edited(&[])).0), fuel(&economy));
    }
}

#[test]
fn a_bench_of_an_unknown_kind_makes_nothing_until_the_kind_returns() {
    let made = |economy: &Economy| count(economy, "furnace.output", "ingot");
    let economy = played(GAME);
    let (mut without, report) =
        reloaded(&economy, edited(&[("bench_kinds.furnace", "bench_kinds.kiln")]));
    assert_reports(&report, Inert, "furnace");
    without.advance(1800);
    assert_eq!(made(&without), made(&economy));
    let (mut back, _) = reloaded(&without, edited(&[]));
    back.advance(1800);
    assert!(made(&back) > made(&economy));
}

#[test]
fn a_pickup_and_an_actor_of_unknown_kinds_come_back_whole() {
    let economy = played(GAME);
    let gone = [("pickup_kinds.shrine", "pickup_kinds.a"), ("actor_kinds.hero", "actor_kinds.b")];
    let (without, report) = reloaded(&economy, edited(&gone));
    assert_reports(&report, Inert, "shrine");
    assert_reports(&report, Inert, "ann");
    let (back, _) = reloaded(&without, edited(&[]));
    assert!(!back.pickup(back.find("shrine").unwrap()).unwrap().is_inert());
    assert_eq!(back.part_hashes()[..4], economy.part_hashes()[..4]);
}

/// Each running clock of the game, in seconds.
fn clocks(economy: &Economy) -> Vec<f64> {
    let ann: ActorId = economy.find("ann").unwrap();
    let berries = economy.container(economy.find("fridge").unwrap()).unwrap().stack(0).unwrap();
    let mole = economy.robot(economy.find("mole").unwrap()).unwrap();
    let rate = economy.content().ticks_per_second();
    let ticks = [
        economy.cooldown_left(ann, "mend").unwrap(),
        economy.time_left(ann, "mend").unwrap(),
        economy.job(economy.find("jam").unwrap()).unwrap().ticks_left().unwrap(),
        economy.bench(economy.find("furnace").unwrap()).unwrap().burn_ticks_left(),
        economy.pickup(economy.find("shrine").unwrap()).unwrap().respawns_in().unwrap(),
        economy.spoils_in(&berries).unwrap(),
        mole.walk().unwrap().arrival(rate).unwrap() - economy.now(),
        economy.now(),
    ];
    let seconds = ticks.into_iter().map(|ticks| economy.content().seconds(ticks));
    seconds.chain([mole.fuel().unwrap().to_f64(), mole.at().to_array()[0]]).collect()
}

#[test]
fn another_tick_rate_keeps_every_time_in_seconds() {
    let economy = played(GAME);
    for rate in [20, 144] {
        let (mut next, report) = reloaded(
            &economy,
            edited(&[("[items]", &format!("ticks_per_second = {rate}\n[items]"))]),
        );
        assert_reports(&report, Rescaled, "from 60");
        assert_eq!(report.len(), 1, "{report}");
        for (index, (new, old)) in clocks(&next).into_iter().zip(clocks(&economy)).enumerate() {
            assert!((new - old).abs() <= 0.051, "clock {index} at {rate}: {new}, not {old}");
        }
        next.advance(rate * 60);
        next.audit().unwrap();
    }
}

#[test]
fn renames_carry_items_recipes_effects_and_kinds_over() {
    let renames = "[renames]
        items = { ore = 'rock', sword = 'blade' }
        recipes.sword = 'blade'
        effects.mend = 'cure'
        kinds.hauler = 'porter'
        [items]";
    let edits = [
        ("\nore =", "\nrock ="),
        ("2 ore", "2 rock"),
        ("\"ore\"", "\"rock\""),
        ("sword", "blade"),
        ("mend", "cure"),
        ("hauler", "porter"),
        ("[items]", renames),
    ];
    let mut economy = played(GAME);
    let (mut next, report) = reloaded(&economy, edited(&edits));
    assert!(report.len() == 4 && report.iter().all(|line| line.kind() == Renamed), "{report}");
    let ann = economy.find("ann").unwrap();
    assert_eq!(
        next.cooldown_left(ann, "cure").unwrap(),
        economy.cooldown_left(ann, "mend").unwrap()
    );
    for economy in [&mut economy, &mut next] {
        economy.advance(3600);
    }
    assert_eq!(count(&next, "rack", "blade"), 3);
    assert_eq!(next.total("rock").unwrap(), economy.total("ore").unwrap());
    assert!(reloaded(&next, edited(&edits)).1.is_empty());
}

#[test]
fn a_hot_reload_follows_the_same_rules_and_keeps_handles() {
    let mut economy = played(GAME);
    let changed =
        edited(&[("ore = { stack = 20", "ore = { stack = 2"), ("\"2 ingot\"", "\"ingot\"")]);
    let (loaded, report) = reloaded(&economy, changed.clone());
    let ann: ActorId = economy.find("ann").unwrap();
    assert_eq!(economy.set_content(changed).unwrap(), report);
    assert_reports(&report, Overflow, "ore");
    assert_eq!((economy.hash(), economy.find("ann").unwrap()), (loaded.hash(), ann));
}

#[test]
fn undrained_events_name_the_same_items_after_a_hot_reload() {
    let mut economy =
        haulcraft::Economy::new(super::content("items = { log = {}, ore = {}, tin = {} }"));
    let at = haulcraft::Position::default();
    ["log", "ore", "tin"].into_iter().for_each(|item| drop(economy.spawn(at, item)));
    economy
        .set_content(super::content(
            "items = { axe = {}, log = {}, iron = {} }\nrenames.items.ore = 'iron'",
        ))
        .unwrap();
    let events = Vec::from_iter(economy.drain_events());
    let items = events.iter().map(|event| economy.event_json(event)["stack"]["item"].clone());
    assert_eq!(Vec::from_iter(items.filter(|item| !item.is_null())), ["log", "iron", "tin"]);
}

#[test]
fn a_rule_that_names_a_lost_item_reads_the_same_on_every_load() {
    let mut economy = Economy::new(content("items = { ore = {}, gem = {} }"));
    let wanting = haulcraft::Container::new().holds("gem").wants(["2 gem", "2 ore"]);
    let chest = economy.spawn_container(wanting).unwrap();
    economy.set_content(content("items.ore = {}")).unwrap();
    for _ in 0..2 {
        assert_eq!(economy.container(chest).unwrap().wants().len(), 2);
        economy.load(&economy.save()).unwrap();
    }
}
