//! `[renames]` reaches every name in a save, and changes nothing else.

use haulcraft::save::AdjustmentKind::{Refunded, Renamed};
use haulcraft::scenario::Scenario;
use haulcraft::{Economy, JobState};

use crate::game::played;
use crate::{assert_reports, content, reloaded};

/// Each word that begins with `old_` is a name that the content defines.
const GAME: &str = "
    items.old_blade = { durability = 10, tags = 'old_metal' }
    items.old_coal = {}
    items.old_pouch.container.slots = 2
    items.old_shell = {}
    items.sword.durability = 10
    effects.old_mend = { kind = 'regen', amount = 1, seconds = 100, cooldown = 50 }
    container_kinds.old_box.slots = 4
    robot_kinds.old_hauler = {}
    recipes.old_sword.station = 'old_forge'
    recipes.old_sword.seconds = 100
    recipes.old_sword.cooldown = 500
    recipes.old_sword.inputs = ['old_blade', '2  old_coal | # old_metal']
    recipes.old_sword.outputs = { item = 'sword', keeps = 'old_blade' }
    actors.ann = { health = 5, containers.backpack.holds = ['old_blade', '2 old_coal', 'old_pouch'] }
    containers.chest = { kind = 'old_box', accepts = '#old_metal', wants = '2 old_coal |sword' }
    containers.rack = { slot_accepts.0 = 'old_blade', limits = '3 #old_metal' }
    benches.anvil = { station = 'old_forge', input = {}, output = {} }
    robots.bot = { kind = 'old_hauler', item = 'old_shell', repair_with = 'old_coal' }
    pickups.vein = { at = [9, 9], items = '2 old_coal', effect = 'old_mend' }
    script.steps = [
      { do = 'craft', actor = 'ann', recipe = 'old_sword', station = 'old_forge', job = 'j' },
      { do = 'keep', bench = 'anvil', recipe = 'old_sword', count = 9 },
      { do = 'set_route', station = 'old_forge', item = 'old_coal', container = 'rack' },
      { do = 'apply', effect = 'old_mend', target = 'ann' },
      { do = 'wait', seconds = 5 },
    ]";

const RENAMES: &str = "
    renames.items = { old_blade = 'new_blade', old_coal = 'new_coal', old_pouch = 'new_pouch', old_shell = 'new_shell' }
    renames.tags.old_metal = 'new_metal'
    renames.recipes.old_sword = 'new_sword'
    renames.effects.old_mend = 'new_mend'
    renames.kinds = { old_box = 'new_box', old_hauler = 'new_hauler' }
    renames.stations.old_forge = 'new_forge'";

fn job_state(economy: &Economy, job: &str) -> JobState {
    economy.job(economy.find(job).unwrap()).unwrap().state()
}

#[test]
fn a_renamed_game_is_the_game_that_was_played_under_the_new_names() {
    let new = GAME.replace("old_", "new_") + RENAMES;
    let (next, report) = reloaded(&played(GAME), content(&new));
    assert!(report.len() == 10 && report.iter().all(|line| line.kind() == Renamed), "{report}");
    assert_eq!(job_state(&next, "j"), JobState::Running);
    assert!(!next.save().to_json().contains("old_"));
    assert_eq!(next.part_hashes()[..5], played(&new).part_hashes()[..5]);
}

#[test]
fn a_reload_keeps_the_hash_whatever_the_content_renames() {
    // The bench takes the old station tag on purpose, under content that renames it.
    let text = GAME.replace("old_", "new_") + RENAMES + "\nbenches.b.station = 'old_forge'";
    let economy = played(&text);
    let (next, report) = reloaded(&economy, content(&text));
    assert_eq!((next.hash(), report.len()), (economy.hash(), 0));
}

#[test]
fn jobs_of_unlike_recipes_that_are_renamed_into_one_are_refunded() {
    let items = "items = { ore = {}, bar = {} }";
    let economy = played(&format!(
        "{items}
        recipes.cheap = {{ seconds = 9, inputs = 'ore', outputs = 'bar' }}
        recipes.dear = {{ seconds = 9, inputs = '3 ore', outputs = 'bar' }}
        actors.ann.containers.backpack.holds = '4 ore'
        script.steps = [
          {{ do = 'craft', actor = 'ann', recipe = 'cheap', job = 'first' }},
          {{ do = 'craft', actor = 'ann', recipe = 'dear' }},
        ]"
    ));
    let merged = format!(
        "{items}
        recipes.dear = {{ seconds = 9, inputs = '3 ore', outputs = 'bar' }}
        renames.recipes.cheap = 'dear'"
    );
    let (next, report) = reloaded(&economy, content(&merged));
    assert_reports(&report, Refunded, "first");
    assert_eq!(crate::count(&next, "ann.backpack", "ore"), 4);
}

#[test]
fn a_tag_or_station_is_renamed_from_one_that_is_gone_to_one_that_is_there() {
    let game = "items.ore.tags = 'rock'\nrecipes.dig = { station = 'pit', outputs = 'ore' }";
    for (rename, words) in [
        ("tags.stone = 'rok'", "no item tag \"rok\""),
        ("tags.rock = 'rock'", "still defined"),
        ("stations.mine = 'pti'", "station tag \"pti\""),
        ("stations.pit = 'pit'", "still defined"),
    ] {
        let report = Scenario::from_toml(&format!("{game}\nrenames.{rename}")).unwrap_err();
        assert!(report.to_string().contains(words), "{report}");
    }
}
