use super::*;

#[test]
fn cues_come_once_with_their_entity() {
    let mut game = Game::new();
    let (entity, player) = game.player("health_potion");
    game.economy().use_item(player, "health_potion", None).unwrap();
    game.frames(3);
    let mut cues: Vec<_> =
        game.heard::<Cue>().iter().map(|cue| (cue.entity, cue.kind.as_str(), &*cue.name)).collect();
    cues.sort();
    assert_eq!(cues, [(Some(entity), "sound", "gulp"), (Some(entity), "vfx", "sparkle")]);
}

#[test]
fn a_bags_event_is_its_owners_and_a_jobs_is_its_benchs() {
    let mut game = Game::new();
    let (entity, player) = game.player("2 iron_ore");
    let forge = game.spawn(Haul(Bench::named("forge").kind("forge")), [0.0; 3]);
    game.economy().craft(player, Craft::of("iron_ingot").bench("forge")).unwrap();
    game.frames(21);
    let last = |is: fn(&EventKind) -> bool| {
        game.heard::<EconomyEvent>().iter().rfind(|event| is(event.kind())).unwrap().entity
    };
    assert_eq!(last(|kind| matches!(kind, EventKind::SlotChanged { .. })), Some(entity));
    assert_eq!(last(|kind| matches!(kind, EventKind::Crafted { .. })), Some(forge));
}

#[test]
fn a_destroyed_objects_event_names_the_entity_that_it_had() {
    let mut game = Game::new();
    let (entity, player) = game.player("log");
    game.economy().destroy(player).unwrap();
    game.frames(1);
    let event = game.heard::<EconomyEvent>().iter().rfind(|e| e.object() == Some(player.into()));
    assert!(matches!(event.unwrap().kind(), EventKind::Destroyed { .. }));
    assert_eq!(event.unwrap().entity, Some(entity));
}
