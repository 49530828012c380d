use allocation_counter::measure;

use super::{Game, code};

const GAME: &str = r#"
    items.tonic.on_use = "heal"
    actors.ada = { health = 1, max_health = 1000, containers.pack.holds = "50 tonic" }
    [effects.heal]
    kind = "heal"
    amount = 1
    cooldown = 1
    decorators = [
      { kind = "sound", name = "a", when = "before" },
      { kind = "vfx", name = "b" },
      { kind = "debug_log", name = "c" },
      { kind = "persistent_vfx", name = "d", seconds = 0.5 },
      { kind = "conditional", health_below = 0.9, chance = 1 },
    ]
"#;

#[test]
fn a_chain_with_every_decorator_allocates_nothing_once_the_queues_have_grown() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    for round in 0..20 {
        let counted = measure(|| match round % 2 {
            0 => game.apply("heal", ada, None).unwrap(),
            _ => game.use_item(ada, "tonic", None).unwrap(),
        });
        assert!(round < 2 || counted.count_total == 0, "round {round}: {counted:?}");
        game.wait(1.0);
        assert_eq!(game.cues().len(), 5);
    }
    assert_eq!(game.health("ada"), 21.0);
}

#[test]
fn asking_about_a_cooldown_and_being_refused_for_it_allocate_nothing() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.apply("heal", ada, None).unwrap();
    let counted = measure(|| {
        assert_eq!(game.cooldown_left(ada, "heal"), Ok(60));
        assert_eq!(code(game.apply("heal", ada, None)), "cooldown");
        assert_eq!(code(game.use_item(ada, "tonic", None)), "cooldown");
    });
    assert_eq!(counted.count_total, 0);
    assert!(measure(|| drop(game.apply("hael", ada, None))).count_total > 0, "the counter counts");
}
