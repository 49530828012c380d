//! The load report names each object that a change of content has broken.

use haulcraft::save::AdjustmentKind::{Durability, Ignored, Inert};
use haulcraft::{Economy, Save, Shortage};

use crate::game::played;
use crate::{assert_reports, content, reloaded};

#[test]
fn an_order_that_its_bench_can_no_longer_make_is_reported() {
    let recipe = |more| {
        format!("items.bar = {{}}\nrecipes.bar = {{ outputs = 'bar', seconds = 9, {more} }}")
    };
    let economy = played(&format!(
        "{}
        benches.anvil = {{ station = 'forge', output = {{}} }}
        script.steps = [{{ do = 'keep', bench = 'anvil', recipe = 'bar', count = 5 }}]",
        recipe("station = 'forge'")
    ));
    for (change, cause) in
        [("station = 'smithy'", "smithy"), ("level = 2", "level 2"), ("cost.gold = 1", "gold")]
    {
        let (_, report) = reloaded(&economy, content(&recipe(change)));
        assert_reports(&report, Ignored, "anvil's order for \"bar\" sleeps");
        assert_reports(&report, Ignored, cause);
    }
    let renamed = recipe("station = 'smithy'") + "\nrenames.stations.forge = 'smithy'";
    assert!(reloaded(&economy, content(&renamed)).1.iter().all(|line| line.kind() != Ignored));
}

const SWORDS: &str = "
    items.sword.durability = 100
    actors.ann.containers.backpack.holds = { item = 'sword', durability = 70 }
    containers.rack.holds = 'sword'";

#[test]
fn a_changed_full_durability_is_reported_wherever_the_item_is() {
    let economy = played(SWORDS);
    for (item, worn, whole) in [
        ("durability = 50", "50 of 50", "50 of 50"),
        ("durability = 200", "70 of 200", "200 of 200"),
        ("stack = 1", "none", "none"),
    ] {
        let (_, report) = reloaded(&economy, content(&format!("items.sword.{item}")));
        let line = |holder, was, now| {
            format!("{holder}'s sword had the durability {was} of 100, and now has {now}")
        };
        assert_reports(&report, Durability, &line("ann.backpack", 70, worn));
        assert_reports(&report, Durability, &line("rack", 100, whole));
    }
    assert!(
        reloaded(&economy, content("items = { sword.durability = 100, ore = {} }")).1.is_empty()
    );
}

#[test]
fn a_save_that_lacks_the_full_durability_still_tells_of_wear_that_is_lost() {
    let mut file: serde_json::Value =
        serde_json::from_str(&played(SWORDS).save().to_json()).unwrap();
    file.as_object_mut().unwrap().remove("durability").unwrap();
    let save = Save::read(file.to_string().as_bytes()).unwrap();
    let report = Economy::new(content("items.sword.durability = 50")).load(&save).unwrap();
    assert_eq!(
        report.to_string(),
        "ann.backpack's sword had the durability 70, and now has 50 of 50"
    );
}

#[test]
fn an_export_tells_of_a_changed_durability_too() {
    let mut economy = played(SWORDS);
    let export = economy.export([economy.find::<haulcraft::ContainerId>("rack").unwrap()]).unwrap();
    let imported = Economy::new(content("items.sword.durability = 50")).import(&export).unwrap();
    assert_reports(imported.report(), Durability, "rack's sword");
}

#[test]
fn each_object_whose_rules_name_what_is_gone_is_reported_by_name() {
    let economy = played(
        "items = { coal.tags = 'fuel', gear = {} }
        container_kinds.crate = {}
        recipes.gear.outputs = 'gear'
        containers = { bin.accepts = '#fuel', hopper.accepts = '#fuel' }
        actors.ann.containers = { belt.limits = '2 gear', box.kind = 'crate' }
        robots.tom.repair_with = 'gear'
        script.steps = [
          { do = 'set_modifier', of.actor = 'ann', name = 'deft', modifier = { recipe = 'gear', time = 0.5 } },
        ]",
    );
    let (_, report) = reloaded(&economy, content("items.coal = {}"));
    for words in [
        "bin's accepts",
        "hopper's accepts",
        "ann.belt's limits",
        "tom's repair_with",
        "ann's modifier deft",
    ] {
        assert_reports(&report, Ignored, words);
    }
    assert_reports(&report, Inert, "ann.box takes nothing in");
}

#[test]
fn a_want_for_what_is_gone_is_reported_and_does_not_read_as_met() {
    let economy = played("items = { coal = {}, ore = {} }\ncontainers.bin.wants = '5 coal'");
    let (next, report) = reloaded(&economy, content("items.ore = {}"));
    assert_reports(&report, Ignored, "bin's wants");
    let why = next.why_wanting(next.find("bin").unwrap()).unwrap();
    assert!(matches!(why, Shortage::UnknownItem { .. }), "{why}");
    assert_eq!(why.to_string(), "it wants coal, which the content lacks");
}
