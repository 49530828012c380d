use haulcraft::{Actor, Cause, CooldownKey, EventKind};

use super::{Game, at, code};

const GAME: &str = r#"
    [items]
    ore = {}
    sword.stack = 1
    tonic.on_use = "heal"
    salve.on_use = "salve"
    box = { on_use = "blade", stack = 1 }
    [effects]
    heal = { kind = "heal", amount = 10, cooldown = 5 }
    hit = { kind = "damage", amount = 80 }
    ping = { kind = "cue", name = "Ping", cooldown = 5 }
    glow = { kind = "heal", amount = 10, decorators = { kind = "vfx", name = "g", needs_health = false } }
    salve = { kind = "heal", amount = 10, cooldown = 5, decorators = [
      { kind = "vfx", name = "inner" },
      { kind = "conditional", health_below = 0.5, priority = 1 },
      { kind = "sound", name = "outer", priority = 2 },
    ] }
    rite = { kind = "cue", name = "rite", cooldown = 5, decorators = [
      { kind = "conditional", has_tag = "priest", otherwise = "refuse" },
      { kind = "sound", name = "bell", when = "before" },
    ] }
    luck = { kind = "currency", wallet.gold = 1, decorators = { kind = "conditional", chance = 0.25 } }
    coins = { kind = "currency", wallet.gold = 5 }
    fee = { kind = "currency", wallet.gold = -7 }
    blade = { kind = "give", items = "sword" }
    ward = { kind = "shield", amount = 9, seconds = 9 }
    cave = { kind = "teleport", to = [7, 8, 9], space = "cave" }
    hop = { kind = "teleport", to = [1, 0] }
    reward = { kind = "composite", effects = ["coins", "ward", "ping", "cave", "blade"], cooldown = 60 }
    twice = { kind = "composite", effects = ["heal", "heal"] }
    mixed = { kind = "composite", effects = ["heal", "coins"] }
    doom = { kind = "composite", effects = ["hit", "heal"] }
    red = { kind = "cue", name = "r", cooldown = 2, cooldown_group = "potions" }
    blue = { kind = "cue", name = "b", cooldown = 9, cooldown_group = "Potions" }
    [actors]
    statue = {}
    priest.tags = "Priest"
    bo = { health = 10, max_health = 100, containers.pack = { slots = 1, holds = "box" } }
    ada = { health = 50, max_health = 100, containers = { backpack.holds = ["2 salve", "ore"], belt.holds = "2 tonic" } }
"#;

#[test]
fn the_highest_priority_is_outermost_and_ties_wrap_those_before_them() {
    let mut game = Game::new(
        r#"effects.x = { kind = "cue", name = "core", decorators = [
          { kind = "sound", name = "a", priority = 1, when = "before" },
          { kind = "sound", name = "b", priority = 1, when = "before" },
          { kind = "vfx", name = "c", priority = 1 },
          { kind = "vfx", name = "d", priority = 1 },
          { kind = "debug_log", name = "e", priority = -1 },
        ] }"#,
    );
    game.apply("X", None, None).unwrap();
    assert_eq!(game.cues(), ["sound:b", "sound:a", "cue:core", "debug_log:e", "vfx:c", "vfx:d"]);
}

#[test]
fn health_is_checked_then_death_then_the_cooldown() {
    let mut game = Game::new(GAME);
    assert_eq!(game.cast("heal", "statue"), "not_damageable");
    assert_eq!(code(game.apply("heal", None, None)), "not_damageable");
    assert_eq!(game.cast("glow", "statue"), "ok");
    assert_eq!(game.cues(), ["vfx:g"]);
    assert_eq!([game.cast("heal", "ada"), game.cast("hit", "ada")], ["ok", "ok"]);
    assert_eq!(game.health("ada"), 0.0);
    assert_eq!([game.cast("heal", "ada"), game.cast("ping", "ada")], ["dead", "dead"]);
    let ada = game.id("ada");
    game.set_health(ada, 1.0).unwrap();
    assert_eq!(game.cast("heal", "ada"), "cooldown");
}

#[test]
fn a_cooldown_tells_the_time_left_and_is_over_on_its_last_tick() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.cast("heal", "ada");
    game.advance(299);
    let refusal = game.apply("heal", ada, None).unwrap_err();
    assert!(matches!(refusal.cause(), Cause::Cooldown { ticks_left: 1, .. }));
    game.advance(1);
    assert_eq!(game.actor(ada).unwrap().cooldowns().count(), 0);
    assert_eq!(game.cast("heal", "ada"), "ok");
}

#[test]
fn a_target_with_health_owns_the_cooldown_else_the_user_else_nobody() {
    let mut game = Game::new(GAME);
    let [ada, bo, statue] = ["ada", "bo", "statue"].map(|name| game.id(name));
    game.apply("heal", ada, bo).unwrap();
    game.apply("ping", ada, statue).unwrap();
    let left = |actor, effect| game.cooldown_left(actor, effect).unwrap();
    assert_eq!([left(ada, "heal"), left(bo, "heal")], [0, 300]);
    assert_eq!([left(ada, "ping"), left(statue, "ping")], [300, 0]);
    game.apply("ping", None, statue).unwrap();
    game.apply("ping", None, statue).unwrap();
    game.clear_cooldowns(ada).unwrap();
    assert_eq!([game.cast("ping", "ada"), game.cast("heal", "bo")], ["ok", "cooldown"]);
    game.clear_cooldowns(None).unwrap();
    assert_eq!([game.cast("ping", "ada"), game.cast("heal", "bo")], ["ok", "ok"]);
}

#[test]
fn a_group_shares_one_cooldown_which_the_host_can_set() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    assert_eq!([game.cast("red", "ada"), game.cast("blue", "ada")], ["ok", "cooldown"]);
    game.wait(2.0);
    assert_eq!(game.cast("blue", "ada"), "ok");
    game.set_cooldown(ada, &CooldownKey::Effect("red".into()), 7).unwrap();
    assert_eq!(game.cooldown_left(ada, "blue"), Ok(7));
    game.set_cooldown(ada, &CooldownKey::Group("potions".into()), 0).unwrap();
    assert_eq!(game.cast("red", "ada"), "ok");
    let set = |game: &mut Game, key, ticks| code(game.set_cooldown(ada, &key, ticks));
    assert_eq!(set(&mut game, CooldownKey::Group("potion".into()), 1), "unknown_effect");
    assert_eq!(set(&mut game, CooldownKey::Effect("red".into()), u64::MAX), "limit_exceeded");
}

#[test]
fn a_failed_condition_skips_but_the_item_and_cooldown_are_spent() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.use_item(ada, "salve", None).unwrap();
    assert_eq!(game.cues(), ["sound:outer"], "half health is not below a half");
    assert_eq!((game.health("ada"), game.holds("ada", "salve")), (50.0, 1));
    assert_eq!(code(game.use_item(ada, "salve", None)), "cooldown");
    let bo = game.id("bo");
    game.use_item(ada, "salve", bo).unwrap();
    assert_eq!(game.cues(), ["vfx:inner", "sound:outer"]);
    assert_eq!((game.health("bo"), game.holds("ada", "salve")), (20.0, 0));
}

#[test]
fn a_refusing_condition_undoes_outer_links_and_the_cooldown() {
    let mut game = Game::new(GAME);
    game.events();
    assert_eq!([game.cast("rite", "ada"), game.cast("rite", "ada")], ["condition_failed"; 2]);
    assert_eq!(game.events(), []);
    assert_eq!(game.cast("rite", "priest"), "ok");
}

#[test]
fn chance_keeps_its_odds_on_each_actors_own_stream() {
    let (mut alone, mut mingled) = (Game::new(GAME), Game::new(GAME));
    for _ in 0..2000 {
        alone.cast("luck", "ada");
        mingled.cast("luck", "bo");
        mingled.cast("luck", "ada");
    }
    assert!((430..570).contains(&alone.gold("ada")), "{}", alone.gold("ada"));
    assert_eq!(alone.gold("ada"), mingled.gold("ada"));
}

#[test]
fn a_core_that_cannot_be_carried_out_undoes_all_before_it() {
    let mut game = Game::new(GAME);
    let bo = game.id("bo");
    game.events();
    assert_eq!(game.cast("reward", "bo"), "no_space");
    assert_eq!((game.gold("bo"), game.actor(bo).unwrap().at()), (0, at(0.0)));
    assert_eq!((game.timed_effects(bo).unwrap().len(), game.events().len()), (0, 0));
    assert_eq!(game.cooldown_left(bo, "reward"), Ok(0));
    assert_eq!([game.cast("coins", "bo"), game.cast("fee", "bo")], ["ok", "cannot_afford"]);
    assert_eq!(game.cast("blade", "statue"), "unknown_container");
    assert_eq!(code(game.apply("coins", None, None)), "invalid");
}

#[test]
fn a_composite_runs_under_its_own_cooldown_and_needs_health_if_all_parts_do() {
    let mut game = Game::new(GAME);
    assert_eq!(["heal", "twice", "twice"].map(|effect| game.cast(effect, "bo")), ["ok"; 3]);
    assert_eq!(game.health("bo"), 60.0);
    assert_eq!(["twice", "mixed"].map(|e| game.cast(e, "statue")), ["not_damageable", "ok"]);
    assert_eq!(game.gold("statue"), 5);
}

#[test]
fn health_stays_in_range_and_the_dead_are_not_healed() {
    let mut game = Game::new(GAME);
    (0..4).for_each(|_| assert_eq!(game.cast("twice", "ada"), "ok"));
    game.events();
    assert_eq!(game.cast("doom", "bo"), "ok");
    assert_eq!((game.health("ada"), game.health("bo")), (100.0, 0.0));
    let changes = game.events().into_iter().filter_map(|event| match event {
        EventKind::HealthChanged { change, .. } => Some(change.to_f64()),
        _ => None,
    });
    assert_eq!(changes.collect::<Vec<_>>(), [-10.0]);
}

#[test]
fn using_finds_the_item_in_any_own_container_and_frees_its_slot_first() {
    let mut game = Game::new(GAME);
    let (ada, bo) = (game.id("ada"), game.id("bo"));
    game.use_item(ada, "tonic", None).unwrap();
    assert_eq!(game.total("tonic"), Ok(1));
    assert_eq!(code(game.use_item(ada, "ore", None)), "not_usable");
    assert_eq!(code(game.use_item(ada, "box", None)), "missing_items");
    game.use_item(bo, "box", None).unwrap();
    assert_eq!(game.holds("bo", "sword"), 1);
}

#[test]
fn a_teleport_keeps_the_space_unless_it_names_one_and_items_do_not_reach_across() {
    let mut game = Game::new(GAME);
    let (ada, bo) = (game.id("ada"), game.id("bo"));
    assert_eq!([game.cast("cave", "bo"), game.cast("hop", "bo")], ["ok"; 2]);
    let cave = game.space("cave");
    assert_eq!(game.actor(bo).unwrap().at(), at(1.0).in_space(cave));
    assert_eq!(code(game.use_item(ada, "tonic", bo)), "out_of_reach");
}

#[test]
fn a_stale_actor_is_an_error() {
    let mut game = Game::new(GAME);
    let (ada, gone) = (game.id("ada"), game.spawn_actor(Actor::new()).unwrap());
    game.destroy(gone).unwrap();
    let codes = [
        code(game.apply("ping", gone, ada)),
        code(game.apply("ping", ada, gone)),
        code(game.use_item(gone, "tonic", None)),
        code(game.use_item(ada, "tonic", gone)),
        code(game.dispel(gone, None)),
        code(game.damage(gone, 1.0)),
        code(game.cooldown_left(gone, "ping")),
        code(game.clear_cooldowns(gone)),
        code(game.pick_up(gone, "ore")),
    ];
    assert_eq!(codes, ["stale_handle"; 9]);
}
