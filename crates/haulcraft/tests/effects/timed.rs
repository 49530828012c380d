use super::Game;

const GAME: &str = r#"
    [effects]
    regen = { kind = "regen", amount = 5, every = 1, seconds = 4 }
    longer = { kind = "regen", amount = 5, every = 1, seconds = 4, stacking = "extend" }
    more = { kind = "regen", amount = 5, every = 1, seconds = 4, stacking = "stack", max_stacks = 2 }
    ward = { kind = "shield", amount = 30, seconds = 10 }
    skin = { kind = "shield", amount = 30, seconds = 2 }
    hit = { kind = "damage", amount = 20 }
    haste = { kind = "buff", stat = "Speed", multiply = 1.5, seconds = 3 }
    mud = { kind = "buff", stat = "speed", add = -2 }
    aura = { kind = "cue", name = "c", decorators = { kind = "persistent_vfx", name = "aura", seconds = 2 } }
    feast = { kind = "composite", effects = ["regen", "haste"] }
    wash = { kind = "dispel", effects = "mud" }
    purge = { kind = "dispel" }
    fee = { kind = "currency", wallet.gold = -1 }
    botch = { kind = "composite", effects = ["hit", "regen", "hit", "purge", "skin", "fee"] }
    [actors]
    ada = { health = 10, max_health = 100 }
"#;

fn reapplied(effect: &str, times: u32) -> Game {
    let mut game = Game::new(GAME);
    game.cast(effect, "ada");
    game.wait(2.5);
    (0..times).for_each(|_| assert_eq!(game.cast(effect, "ada"), "ok"));
    game
}

#[test]
fn regen_heals_at_the_end_of_each_period_the_last_included() {
    let mut game = Game::new(GAME);
    game.cast("regen", "ada");
    let after = [59, 1, 179, 1, 6000].map(|ticks| (game.advance(ticks), game.health("ada")).1);
    assert_eq!(after, [10.0, 15.0, 25.0, 30.0, 30.0]);
    assert!(game.timed_effects(game.id("ada")).unwrap().is_empty());
}

#[test]
fn applying_again_refreshes_extends_or_stacks() {
    for (effect, times, left, health) in [
        ("regen", 1, 240, 40.0),
        ("longer", 1, 330, 50.0),
        ("more", 1, 240, 50.0),
        ("more", 2, 240, 60.0),
    ] {
        let mut game = reapplied(effect, times);
        assert_eq!(game.time_left(game.id("ada"), effect), Ok(left), "{effect}");
        game.wait(60.0);
        assert_eq!(game.health("ada"), health, "{effect} {times}");
    }
}

#[test]
fn regen_does_not_raise_the_dead() {
    let mut game = reapplied("regen", 0);
    game.cast("hit", "ada");
    game.wait(10.0);
    assert_eq!(game.health("ada"), 0.0);
}

#[test]
fn the_shield_that_ends_soonest_absorbs_first_and_the_rest_reaches_health() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    for effect in ["ward", "ward", "skin", "hit"] {
        game.cast(effect, "ada");
    }
    assert_eq!(game.shield(ada), Ok(40.into()));
    game.wait(2.0);
    assert_eq!(game.shield(ada), Ok(30.into()));
    assert_eq!(game.damage(ada, 33.0), Ok(3.into()));
    assert_eq!((game.health("ada"), game.timed_effects(ada).unwrap().len()), (7.0, 0));
}

#[test]
fn buffs_add_then_multiply_until_they_end_or_are_dispelled() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    let speed = |game: &Game| game.stat(ada, "SPEED", 10.0).unwrap().to_f64();
    for effect in ["haste", "mud"] {
        game.cast(effect, "ada");
    }
    assert_eq!((speed(&game), game.stat(ada, "armour", 1.0)), (12.0, Ok(1.into())));
    game.wait(3.0);
    assert_eq!((speed(&game), game.time_left(ada, "mud")), (8.0, Ok(u64::MAX)));
    for effect in ["feast", "wash"] {
        game.cast(effect, "ada");
    }
    assert_eq!(speed(&game), 15.0);
    assert_eq!(game.dispel(ada, Some("feast")), Ok(2));
    game.wait(9.0);
    assert_eq!((speed(&game), game.health("ada")), (10.0, 10.0));
}

#[test]
fn every_persistent_vfx_ends_once_however_it_goes() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    let ends = |game: &mut Game| game.cues().iter().filter(|cue| *cue == "end:aura").count();
    game.cast("aura", "ada");
    game.apply("aura", None, None).unwrap();
    game.wait(1.0);
    game.cast("aura", "ada");
    assert_eq!([1.0, 1.0, 9.0].map(|seconds| (game.wait(seconds), ends(&mut game)).1), [2, 1, 0]);
    for effect in ["aura", "purge", "aura"] {
        game.cast(effect, "ada");
    }
    game.destroy(ada).unwrap();
    assert_eq!([0.0, 9.0].map(|seconds| (game.wait(seconds), ends(&mut game)).1), [2, 0]);
}

#[test]
fn a_refusal_restores_timed_effects_that_were_changed_ended_or_started() {
    let (mut game, mut untouched) = (reapplied("regen", 0), reapplied("regen", 0));
    let ada = game.id("ada");
    for game in [&mut game, &mut untouched] {
        for effect in ["ward", "aura"] {
            game.cast(effect, "ada");
        }
    }
    assert_eq!(game.cast("botch", "ada"), "cannot_afford");
    let running = |game: &Game| format!("{:?}", game.timed_effects(ada));
    assert_eq!(running(&game), running(&untouched));
    game.wait(20.0);
    untouched.wait(20.0);
    assert_eq!(game.events(), untouched.events());
}
