//! Requests in saves, under other content, and in exports.

use haulcraft::{Content, Economy, ErrorCode, JobState, ObjectId, Request, Save};

use super::{CONTENT, base, count, job, play, world};

fn under_way() -> Economy {
    play(
        &base(r#""4 iron_ore", "6 copper_ore""#),
        "request items = \"4 circuit\", to = \"out\", job = \"r\"\nwait 11",
    )
}

#[test]
fn a_save_on_any_tick_has_the_same_hash_and_future() {
    let mut economy = world(&base(r#""2 iron_ore", "3 copper_ore""#));
    let id = economy.request(Request::of("2 circuit").to("out")).unwrap();
    let mut reloaded = economy.clone();
    while !economy.job(id).unwrap().state().has_ended() {
        reloaded.load(&Save::read(reloaded.save().to_json().as_bytes()).unwrap()).unwrap();
        assert_eq!(reloaded.part_hashes(), economy.part_hashes(), "tick {}", economy.now());
        economy.advance(11);
        reloaded.advance(11);
    }
}

#[test]
fn a_blocked_request_knows_why_again_after_a_load() {
    let mut economy =
        play(&base(""), r#"request items = "gear", to = "out", wait = true, job = "r""#);
    economy.load(&economy.save()).unwrap();
    economy.advance(0);
    let error = economy.job(job(&economy, "r")).unwrap().error().unwrap().to_string();
    assert_eq!(error, "it lacks 2 iron_ore");
}

#[test]
fn under_changed_recipes_it_plans_again() {
    let mut economy = under_way();
    let cheaper =
        CONTENT.replace("recipes.cable", "recipes.draw").replace("\"3 cable\"", "\"2 cable\"");
    economy.set_content(Content::from_toml(&cheaper).unwrap()).unwrap();
    economy.advance(12_000);
    assert_eq!(count(&economy, "out", "circuit"), 4);
}

#[test]
fn it_follows_a_renamed_goal_and_fails_without_its_goal() {
    let chips = CONTENT.replace("circuit", "chip");
    let mut economy = under_way();
    let renamed = format!("{chips}\nrenames.items.circuit = \"chip\"");
    economy.set_content(Content::from_toml(&renamed).unwrap()).unwrap();
    economy.advance(12_000);
    assert_eq!(count(&economy, "out", "chip"), 4);

    let mut economy = under_way();
    let report = economy.set_content(Content::from_toml(&chips).unwrap()).unwrap();
    assert!(report.to_string().contains("r has failed"), "{report}");
    let view = economy.job(job(&economy, "r")).unwrap();
    assert_eq!((view.state(), view.reason()), (JobState::Failed, Some(ErrorCode::UnknownItem)));

    economy.spawn_container(haulcraft::Container::named("more").holds("chip")).unwrap();
    economy.set_content(Content::from_toml(CONTENT).unwrap()).unwrap();
    let placeholder = economy.request(Request::of("chip").to("out").wait());
    assert_eq!(placeholder.unwrap_err().code(), ErrorCode::UnknownItem);
}

#[test]
fn it_leaves_with_its_base_and_goes_on_where_that_arrives() {
    let mut economy = under_way();
    let mut all = Vec::<ObjectId>::from_iter(economy.benches().map(|it| it.id().into()));
    all.extend(economy.robots().map(|it| ObjectId::from(it.id())));
    all.extend(economy.ground().map(|it| ObjectId::from(it.id())));
    all.extend(
        economy.containers().filter(|it| it.owner().is_none()).map(|it| ObjectId::from(it.id())),
    );
    let export = economy.export(all).unwrap();
    assert_eq!(economy.jobs().count(), 0);
    let mut other = world("containers.first = {}");
    other.import(&export).unwrap();
    other.advance(12_000);
    assert_eq!(count(&other, "out", "circuit"), 4);
}

#[test]
fn it_stays_with_its_container_when_a_bench_leaves_and_plans_again() {
    let mut economy = under_way();
    let export = economy.export([economy.find::<haulcraft::BenchId>("f1").unwrap()]).unwrap();
    assert!(export.cuts().iter().any(|cut| cut.message() == "r is parted from f1: it plans again"));
    economy.add(economy.find("store").unwrap(), "9 iron_ore").unwrap();
    economy.add(economy.find("store").unwrap(), "9 copper_ore").unwrap();
    economy.advance(12_000);
    assert_eq!(count(&economy, "out", "circuit"), 4);
}

#[test]
fn a_request_behind_a_craft_that_was_just_loaded_gives_that_crafts_reason() {
    let mut economy = crate::world(
        "benches.asm = { speed = 0, input = { role = 'storage', holds = '4 iron' }, output = {} }
         containers.out = {}
         robots.a = {}",
    );
    economy.craft(None, haulcraft::Craft::of("gear").bench("asm")).unwrap();
    economy.advance(0);
    let mut loaded = economy.clone();
    loaded.load(&economy.save()).unwrap();
    for each in [&mut economy, &mut loaded] {
        each.request(haulcraft::Request::of("gear").to("out")).unwrap();
    }
    assert_eq!(economy.part_hashes(), loaded.part_hashes());
}
