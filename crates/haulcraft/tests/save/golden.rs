//! Saves that were written once, and must load for good. `docs/saves.md` tells how to add some.

use std::path::{Path, PathBuf};

use haulcraft::save::{Export, RULES_VERSION};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::seams::{
    CraftContext, CraftModifier, CraftVerdict, Factors, Navigator, SeamError, Trip, Way,
};
use haulcraft::{ContainerId, ContainerView, Economy, Item, Ref, Save, Stack, StockOrder};
use serde_json::json;

use crate::game::{GAME, command, played, wholes};
use crate::{count, edited, totals};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/save/golden").join(name)
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn loaded(mut economy: Economy, name: &str) -> Economy {
    let report = economy.load(&Save::read(&file(name)).unwrap()).unwrap();
    assert!(report.is_empty(), "{report}");
    economy
}

fn game(name: &str) -> Economy {
    loaded(Economy::new(edited(&[])), name)
}

struct Dummy;

impl CraftModifier for Dummy {
    fn factors(&self, _: CraftContext<'_>) -> Result<Factors, SeamError> {
        Ok(Factors::default())
    }
}

impl Navigator for Dummy {
    fn way(&self, _: &Trip<'_>) -> Result<Way, SeamError> {
        Err("it is dark".into())
    }
}

/// `corners.toml` played with a seam of each kind, and caught before its last commands settle.
fn corners() -> Economy {
    fn router(_: CraftContext<'_>, _: &Item) -> Result<Option<Ref<ContainerId>>, SeamError> {
        Ok(None)
    }
    let scenario = Scenario::from_toml(str::from_utf8(&file("corners.toml")).unwrap()).unwrap();
    let mut run = scenario.start(Options::new()).unwrap();
    let economy = run.economy_mut();
    economy.install_rule("any", |_: ContainerView<'_>, _: &Stack| Ok(u64::MAX));
    economy.install_router("none", router);
    economy
        .install_validator("few", |_: CraftContext<'_>| Ok(CraftVerdict::AtMost(9, "nine".into())));
    economy.install_modifier("plain", Dummy);
    economy.install_navigator("maze", Dummy);
    run.finish(|_, _| {});
    assert!(run.is_ok(), "{:?}", run.results().last());

    let mut economy = run.economy().clone();
    let lying = economy.ground().next().unwrap().id();
    for written in [
        json!({ "do": "set_user", "of": { "id": lying }, "user": u64::MAX }),
        json!({ "do": "configure", "actor": "ann", "magnet": 1.5 }),
        json!({ "do": "spawn", "at": [201, 0], "items": "ore" }),
        json!({ "do": "spawn", "at": [121, 0], "items": "ore" }),
        json!({ "do": "create", "robot": "new", "kind": "hauler", "at": [180, 0] }),
        json!({ "do": "set_cell", "space": "cave", "at": [1, 0], "blocked": true }),
        json!({ "do": "set_cell", "space": "mine", "at": [1, 0], "blocked": false }),
        json!({ "do": "set_cell", "space": "vault", "at": [1, 0], "blocked": false }),
    ] {
        economy.execute(&command(written)).unwrap();
    }
    economy
}

/// Whoever changes these hashes after a release raises the version of the rules too.
#[test]
fn the_golden_saves_give_the_pinned_hashes_now_and_after_two_minutes() {
    let saves = ["v1", "v2"].map(|version| {
        let corners = loaded(corners(), &format!("{version}-corners.json"));
        [game(&format!("{version}.json")), game(&format!("{version}.save")), corners]
    });
    let hashes = saves.map(|saves| {
        saves.map(|mut economy| {
            let at_once = economy.hash();
            economy.advance(120 * u64::from(economy.content().ticks_per_second()));
            format!("{at_once:016x} {:016x}", economy.hash())
        })
    });
    let pinned = [
        ("28cdff2210f36ebe 29c1efc2e8399e69", "14372136181ef201 3e66ccde5f805d94"),
        ("5382987834901f33 dce6592167f4a80a", "729615e982074c93 8d4c3e3c41dd8915"),
    ];
    let pinned = pinned.map(|(game, corners)| [game, game, corners].map(String::from));
    assert_eq!((RULES_VERSION, hashes), (2, pinned));
}

/// This and the tests below hold under any version of the rules.
#[test]
fn the_golden_saves_hold_what_they_were_made_with() {
    for economy in ["v1.json", "v1.save", "v2.json", "v2.save"].map(game) {
        assert_eq!(economy.now(), 435);
        assert_eq!([count(&economy, "rack", "sword"), count(&economy, "fridge", "berry")], [1, 6]);
        assert_eq!(["log", "potion", "crate_bot"].map(|item| totals(&economy)[item]), [32, 2, 1]);
        let kinds = (economy.actors().count(), economy.robots().count(), economy.pickups().count());
        assert_eq!(kinds, (3, 6, 2));
    }
}

#[test]
fn a_golden_save_of_the_present_version_is_written_back_as_it_was() {
    let tree = |json: &[u8]| serde_json::from_slice::<serde_json::Value>(json).unwrap();
    for (economy, name) in
        [(game("v2.json"), "v2.json"), (loaded(corners(), "v2-corners.json"), "v2-corners.json")]
    {
        assert_eq!(tree(economy.save().to_json().as_bytes()), tree(&file(name)));
    }
}

#[test]
fn the_golden_export_brings_what_it_was_made_with() {
    for name in ["v1-export.json", "v2-export.json"] {
        let (mut economy, export) = (Economy::new(edited(&[])), Export::read(&file(name)).unwrap());
        assert!(!export.cuts().is_empty());
        assert!(economy.import(&export).unwrap().report().is_empty());
        assert_eq!([count(&economy, "rack", "sword"), count(&economy, "fridge", "berry")], [1, 6]);
        assert_eq!((economy.actors().count(), economy.robots().count()), (3, 6));
    }
}

#[test]
fn a_base_that_was_saved_jammed_keeps_its_orders_and_its_own_wants_and_goes_on() {
    let scenario = Scenario::from_toml(str::from_utf8(&file("jammed.toml")).unwrap()).unwrap();
    let mut economy = loaded(Economy::new(scenario.content().clone()), "v1-jammed.json");
    let wants = |economy: &Economy| {
        let input = economy.container(economy.find("anvil.input").unwrap()).unwrap();
        Vec::from_iter(input.wants().iter().map(|want| want.count()))
    };
    assert_eq!((count(&economy, "anvil.output", "plate"), wants(&economy)), (0, vec![2, 1, 1]));
    economy.advance(600 * u64::from(economy.content().ticks_per_second()));
    assert_eq!(count(&economy, "anvil.output", "plate"), 3);
    economy.keep(economy.find("anvil").unwrap(), StockOrder::of("plate", 0)).unwrap();
    assert_eq!(wants(&economy), [2]);
}

#[test]
#[ignore = "it writes the golden saves of a new version"]
fn write() {
    let mut economy = played(GAME);
    let (save, anvil) = (economy.save(), economy.find::<haulcraft::BenchId>("anvil").unwrap());
    let leaving = wholes(&economy).into_iter().filter(|id| *id != anvil.into());
    let export = economy.export(leaving).unwrap();
    let version =
        &serde_json::from_str::<serde_json::Value>(&save.to_json()).unwrap()["haulcraft_save"];
    for (ending, bytes) in [
        (".json", save.to_json().into_bytes()),
        (".save", save.to_bytes()),
        ("-corners.json", corners().save().to_json().into_bytes()),
        ("-export.json", export.to_json().into_bytes()),
    ] {
        let path = path(&format!("v{version}{ending}"));
        if !path.exists() {
            std::fs::write(path, bytes).unwrap();
        }
    }
}
