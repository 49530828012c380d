//! Objects that leave one economy and enter another.

use haulcraft::save::{AdjustmentKind, Export};
use haulcraft::{
    Actor, ActorId, Bench, BenchId, Container, ContainerId, Economy, ErrorCode, EventKind, JobId,
    JobState, ObjectId, ObjectKind, Position, Reason, RobotId, RobotStatus, Save, SaveError, Topic,
};

use crate::game::{GAME, played, random_command, wholes};
use crate::{assert_reports, content, count, edited, lying, reloaded, totals};

fn actor(economy: &Economy, name: &str) -> ActorId {
    economy.find(name).unwrap()
}

#[track_caller]
fn assert_cut(export: &Export, words: &str) {
    assert!(export.cuts().iter().any(|cut| cut.message().contains(words)), "{:#?}", export.cuts());
}

#[test]
fn a_character_changes_server_with_all_that_is_hers() {
    let (mut here, mut there) = (played(GAME), Economy::new(edited(&[])));
    there.spawn_actor(Actor::named("native").container("backpack", 2).team("red")).unwrap();
    let (before, old) = (here.clone(), actor(&here, "cy"));
    let export = here.export([old]).unwrap();
    assert!(!here.exists(old) && export.cuts().is_empty());

    let imported = there.import(&Export::read(&export.to_bytes()).unwrap()).unwrap();
    let new = imported.handle(old).unwrap();
    assert_eq!((new, imported.handles().count()), (actor(&there, "cy"), export.objects().count()));
    let cy = there.actor(new).unwrap();
    assert_eq!(there.space_name(cy.at().space()).unwrap().as_str(), "cave");
    assert_eq!(there.team_name(cy.team()).unwrap().as_str(), "blue");
    assert_eq!(cy.health(), before.actor(old).unwrap().health());
    assert_eq!(
        there.cooldown_left(new, "mend").unwrap(),
        before.cooldown_left(old, "mend").unwrap()
    );
    assert_eq!(there.time_left(new, "mend").unwrap(), before.time_left(old, "mend").unwrap());

    there.resume_job(there.find("paused").unwrap()).unwrap();
    there.advance(10 * 60);
    assert_eq!(["log", "coal", "pouch"].map(|item| count(&there, "cy.backpack", item)), [1, 2, 1]);
}

#[test]
fn the_ledger_and_its_events_say_exported_and_imported() {
    let mut economy = played(GAME);
    economy.subscribe([Topic::Ledger]);
    let log = economy.content().item_id("log").unwrap();
    let export = economy.export([actor(&economy, "cy")]).unwrap();
    economy.import(&export).unwrap();
    let ledger = economy.ledger();
    assert_eq!((ledger.left(log, Reason::Exported), ledger.entered(log, Reason::Imported)), (3, 3));
    let logs = economy.drain_events().filter_map(|event| match *event.kind() {
        EventKind::Left { item, count, reason, .. }
        | EventKind::Entered { item, count, reason, .. } => {
            (item == log).then_some((count, reason))
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(logs), [(3, Reason::Exported), (3, Reason::Imported)]);
}

#[test]
fn a_whole_world_goes_on_the_same_under_an_earlier_or_a_later_clock() {
    let mut straight = played(GAME);
    straight.set_map(haulcraft::Space::MAIN, None).unwrap();
    straight.advance(0);
    let export = straight.clone().export(wholes(&straight)).unwrap();
    assert!(export.cuts().is_empty(), "{:?}", export.cuts());
    straight.advance(3600);
    for head_start in [0, 1_000_000] {
        let mut other = Economy::new(edited(&[]));
        other.advance(head_start);
        other.import(&Export::read(export.to_json().as_bytes()).unwrap()).unwrap();
        other.advance(3600);
        assert_eq!(totals(&other), totals(&straight));
        let health = |economy: &Economy| economy.actor(actor(economy, "ann")).unwrap().health();
        assert_eq!(health(&other), health(&straight));
        assert_eq!(count(&other, "hoard", "gem"), count(&straight, "hoard", "gem"));
    }
}

#[test]
fn no_time_passes_for_what_is_away() {
    let mut economy = played(GAME);
    let left = |e: &Economy| {
        e.spoils_in(&e.container(e.find("fridge").unwrap()).unwrap().stack(0).unwrap())
    };
    let before = left(&economy);
    let export = economy.export([economy.find::<ContainerId>("fridge").unwrap()]).unwrap();
    economy.advance(100_000);
    economy.import(&export).unwrap();
    assert_eq!(left(&economy), before);
}

#[test]
fn a_job_at_a_bench_that_stays_is_refunded_before_its_crafter_leaves() {
    let (mut here, mut there) = (played(GAME), Economy::new(edited(&[])));
    let export = here.export([actor(&here, "ann")]).unwrap();
    assert_cut(&export, "ann is parted from anvil: swords is cancelled");
    assert_cut(&export, "stuck is parted from tin");
    there.import(&export).unwrap();
    assert_eq!(["ingot", "hammer"].map(|item| count(&there, "ann.backpack", item)), [4, 1]);
    assert_eq!(there.job(there.find("jam").unwrap()).unwrap().state(), JobState::Running);
}

#[test]
fn a_carried_robot_goes_along_and_a_hold_is_cancelled() {
    let (mut here, mut there) = (played(GAME), Economy::new(edited(&[])));
    let export = here.export([actor(&here, "bob")]).unwrap();
    assert_cut(&export, "bob is parted from vein");
    assert!(here.find::<RobotId>("r3").is_err());
    there.import(&export).unwrap();
    let r3 = there.deploy(actor(&there, "bob"), "crate_bot", Position::default(), None).unwrap();
    assert_eq!(r3, there.find("r3").unwrap());
}

#[test]
fn a_robot_whose_goal_leaves_plans_again_and_finds_it_when_it_returns() {
    let mut economy = played(GAME);
    let mole: RobotId = economy.find("mole").unwrap();
    let export = economy.export([economy.find::<ContainerId>("hoard").unwrap()]).unwrap();
    assert_cut(&export, "mole is parted from hoard");
    economy.advance(3600);
    assert_eq!(
        (economy.robot(mole).unwrap().status(), lying(&economy, "gem")),
        (RobotStatus::Idle, 15)
    );
    economy.import(&export).unwrap();
    economy.advance(1800);
    assert!(count(&economy, "hoard", "gem") > 0);
}

#[test]
fn a_robot_that_arrives_in_mid_walk_does_not_pass_the_new_maps_walls() {
    let rules = "items.ore = {}\nrobot_kinds.hauler.speed = 1\n";
    let open = "containers.chest.role = 'storage'
        robots.bot.kind = 'hauler'
        ground = [{ at = [4, 0], items = 'ore' }]
        script.steps = [{ do = 'wait', seconds = 0.5 }]";
    let mut here = played(&format!("{rules}{open}"));
    let export = here.export(wholes(&here)).unwrap();
    for just_built in [false, true] {
        let mut there = played(&format!("{rules}map.rows = ['..@..', '..@..', '@....']"));
        if just_built {
            there.set_cell(Position::new([0, 2]).unwrap(), false).unwrap();
        }
        there.import(&export).unwrap();
        for _ in 0..200 {
            there.advance(6);
            let [x, y, _] = there.robots().next().unwrap().at().to_array();
            assert!((x - 2.0).abs() >= 0.5 || y >= 1.5, "in the wall at {x}, {y}");
        }
        assert_eq!(count(&there, "chest", "ore"), 1);
    }
}

#[test]
fn a_cut_handle_never_comes_to_mean_another_object() {
    let (mut here, mut there) = (Economy::new(edited(&[])), Economy::new(edited(&[])));
    let [chest, _] = [&mut here, &mut there].map(|e| e.spawn_container(Container::new()).unwrap());
    let bench = here.spawn_bench(Bench::new().input(chest)).unwrap();
    let export = here.export([bench]).unwrap();
    assert_eq!(
        Vec::from_iter(export.cuts().iter().map(|cut| (cut.from(), cut.to()))),
        [(bench.into(), chest.into())]
    );
    let bench: BenchId = there.import(&export).unwrap().handle(bench).unwrap();
    assert_eq!(there.bench(bench).unwrap().input(), None);
}

#[test]
fn an_import_follows_the_rules_for_changed_content() {
    let mut here = played(GAME);
    let mut there = Economy::new(content("ticks_per_second = 30\nitems.log = {}"));
    let imported = there.import(&here.export([actor(&here, "cy")]).unwrap()).unwrap();
    for kind in [AdjustmentKind::Placeholder, AdjustmentKind::Refunded, AdjustmentKind::Rescaled] {
        assert_reports(imported.report(), kind, "");
    }
    assert_eq!(["log", "pouch"].map(|item| count(&there, "cy.backpack", item)), [3, 1]);
}

#[test]
fn a_refused_export_or_import_changes_nothing() {
    let mut economy = played(GAME);
    let tin: ContainerId = economy.find("tin").unwrap();
    economy.destroy(tin).unwrap();
    economy.drain_events().for_each(drop);
    let (before, ann) = (economy.save().to_json(), ObjectId::from(actor(&economy, "ann")));
    let parts: [ObjectId; 3] = [
        economy.find::<ContainerId>("bob.backpack").unwrap().into(),
        economy.find::<RobotId>("r3").unwrap().into(),
        economy.find::<JobId>("swords").unwrap().into(),
    ];
    for part in parts {
        assert_eq!(economy.export([ann, part]).unwrap_err().code(), ErrorCode::WrongState);
    }
    assert_eq!(economy.export([ann, tin.into()]).unwrap_err().code(), ErrorCode::StaleHandle);
    let error = economy.import(&economy.clone().export([ann]).unwrap()).unwrap_err();
    assert!(matches!(&error, SaveError::NameTaken { name, .. } if *name == "ann"), "{error}");
    assert_eq!((economy.save().to_json(), economy.drain_events().len()), (before, 0));
}

#[test]
fn an_export_and_a_save_are_not_mistaken_for_each_other() {
    let mut economy = played(GAME);
    let export = economy.export([actor(&economy, "cy")]).unwrap();
    assert_eq!(Save::read(&export.to_bytes()).unwrap_err(), SaveError::AnExport);
    assert_eq!(Export::read(&economy.save().to_bytes()).unwrap_err(), SaveError::NotAnExport);
    assert!(!export.to_json().contains("weather") && !export.to_json().contains("furnace"));
}

#[test]
fn any_set_leaves_and_returns_at_any_moment_with_no_item_lost() {
    for seed in 0..4 {
        let (mut dice, mut economy) = (fastrand::Rng::with_seed(seed), played(GAME));
        for round in 0..12 {
            for _ in 0..6 {
                economy.execute(&random_command(&mut dice)).ok();
            }
            let before = totals(&economy);
            let chosen: Vec<_> = wholes(&economy).into_iter().filter(|_| dice.bool()).collect();
            let export = economy.export(chosen).unwrap_or_else(|e| panic!("{seed}, {round}: {e}"));
            assert!(export.objects().all(|id| !economy.exists(id)));
            let mut rest = economy.clone();
            rest.advance(600);
            rest.audit().unwrap();
            let imported =
                economy.import(&export).unwrap_or_else(|e| panic!("{seed}, {round}: {e}"));
            assert!(
                imported.handles().all(|(old, new)| !economy.exists(old) && economy.exists(new))
            );
            economy.audit().unwrap();
            assert_eq!(totals(&economy), before, "seed {seed}, round {round}");
        }
    }
}

#[test]
fn after_actors_and_goods_have_left_or_come_a_world_goes_on_as_its_save_does() {
    let goes_on_as_saved = |economy: &Economy, seed: u64, round: u32| {
        economy.audit().unwrap_or_else(|e| panic!("seed {seed}, round {round}: {e}"));
        let (mut running, (mut loaded, _)) =
            (economy.clone(), reloaded(economy, economy.content().clone()));
        running.advance(900);
        loaded.advance(900);
        assert_eq!(running.part_hashes(), loaded.part_hashes(), "seed {seed}, round {round}");
    };
    for seed in 0..6 {
        let (mut dice, mut economy) = (fastrand::Rng::with_seed(seed), played(GAME));
        for round in 0..8 {
            for _ in 0..6 {
                economy.execute(&random_command(&mut dice)).ok();
            }
            let (before, mut chosen) = (totals(&economy), wholes(&economy));
            chosen.retain(|id| {
                matches!(id.kind(), ObjectKind::Actor | ObjectKind::Container | ObjectKind::Ground)
                    && dice.bool()
            });
            let export = economy.export(chosen).unwrap();
            goes_on_as_saved(&economy, seed, round);
            economy.import(&export).unwrap();
            assert_eq!(totals(&economy), before, "seed {seed}, round {round}");
            goes_on_as_saved(&economy, seed, round);
        }
    }
}
