//! Imported recipes at work in an economy.

use haulcraft::defs::ContentDef;
use haulcraft::{Actor, Craft, Economy, JobState, Reason};
use haulcraft_import::Minecraft;

use crate::fixture::shared;

#[test]
fn every_vanilla_recipe_is_crafted_from_exactly_its_inputs() {
    let Some(pack) = shared("minecraft") else { return };
    let import = Minecraft::new().pack(&pack).items(pack.join("items.json")).import().unwrap();
    let content = serde_json::from_str::<ContentDef>(&import.to_json()).unwrap().build().unwrap();
    let mut economy = Economy::new(content.clone());
    let player = economy.spawn_actor(Actor::new().container("backpack", 36)).unwrap();
    let backpack = economy.actor(player).unwrap().main().unwrap();
    let (mut consumed, mut crafted) = (0, 0);
    for recipe in content.recipes() {
        let mut expected = Vec::from_iter(recipe.outputs().iter().map(|o| (o.item(), o.count())));
        for line in recipe.inputs() {
            let item = line.items()[0];
            economy.add(backpack, (item, line.count())).unwrap();
            expected.extend(content[item].remainder().map(|left| (left, line.count())));
            consumed += line.count();
        }
        let request = Craft::of(recipe.name()).at(&recipe.stations()[0]);
        let job = economy.craft(player, request).unwrap();
        economy.advance(content.ticks(recipe.seconds().to_f64()).unwrap());
        assert_eq!(economy.job(job).unwrap().state(), JobState::Completed, "{}", recipe.name());
        for made in expected {
            economy.remove(backpack, made).unwrap();
            crafted += made.1;
        }
        assert!(economy.container(backpack).unwrap().is_empty(), "{}", recipe.name());
    }
    economy.audit().unwrap();
    let (ledger, items) = (economy.ledger(), || content.items().iter().map(|item| item.id()));
    assert_eq!(items().map(|item| ledger.left(item, Reason::Consumed)).sum::<u64>(), consumed);
    assert_eq!(items().map(|item| ledger.entered(item, Reason::Crafted)).sum::<u64>(), crafted);
    assert!(consumed > 1536 && items().all(|item| ledger.total(item) == 0));
}
