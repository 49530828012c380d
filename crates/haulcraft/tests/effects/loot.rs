use super::{Game, at, code};

const GAME: &str = r#"
    items = { coin.stack = 100000, ore.stack = 100000, ruby.stack = 100000, opal.stack = 100000, dud = {} }
    loot.gems.entries = [{ item = "ruby" }, { item = "opal", weight = 3 }, { item = "dud", weight = 0 }]
    loot.purse.always = { item = "2 coin", count = { min = 1, max = 1000 } }
    loot.chest = { rolls = 2, always = { item = "coin" }, entries = [
      { item = "ore", count = [1, 3], weight = 5 }, { loot = "gems", weight = 4 }, {},
    ] }
    effects.open = { kind = "give", loot = "purse" }
    pickups.a = { loot = "purse", trigger = "press", respawn = 0 }
    pickups.b = { effect = "open", trigger = "press", respawn = 0 }
    actors.ada.containers.pack = {}
    actors.bo.containers.pack = { slots = 1, holds = "dud" }
"#;

#[test]
fn weights_ranges_and_nested_tables_keep_their_odds() {
    let mut game = Game::new(GAME);
    let pack = game.find("ada.pack").unwrap();
    (0..2000).for_each(|_| _ = game.add_loot(pack, "chest").unwrap());
    assert_eq!((game.holds("ada", "coin"), game.holds("ada", "dud")), (2000, 0));
    for (item, expected, slack) in [("ore", 4000, 300), ("ruby", 400, 80), ("opal", 1200, 120)] {
        let count = game.holds("ada", item);
        assert!(count.abs_diff(expected) < slack, "{count} {item}");
    }
}

#[test]
fn a_refusal_undoes_the_roll() {
    for pickup in ["a", "b"] {
        let (mut refused, mut fresh) = (Game::new(GAME), Game::new(GAME));
        assert_eq!(refused.take("bo", pickup), "no_space");
        assert_eq!([refused.take("ada", pickup), fresh.take("ada", pickup)], ["ok"; 2]);
        assert_eq!(refused.holds("ada", "coin"), fresh.holds("ada", "coin"));
    }
}

#[test]
fn each_pickup_rolls_on_a_stream_of_its_own() {
    let gains = |pickup: &str, noise: &str| {
        let mut game = Game::new(GAME);
        [(); 4].map(|()| {
            game.take("ada", noise);
            game.cast("open", "ada");
            game.spawn_loot(at(9.0), "purse").unwrap();
            let before = game.holds("ada", "coin");
            game.take("ada", pickup);
            game.holds("ada", "coin") - before
        })
    };
    for (pickup, noise) in [("a", "b"), ("b", "a")] {
        let mut quiet = Game::new(GAME);
        (0..4).for_each(|_| _ = quiet.take("ada", pickup));
        let gains = gains(pickup, noise);
        assert_eq!(gains.iter().sum::<u64>(), quiet.holds("ada", "coin"));
        assert_ne!(gains, [gains[0]; 4]);
    }
}

#[test]
fn loot_spawns_onto_the_ground() {
    let mut game = Game::new(GAME);
    assert_eq!(game.spawn_loot(at(9.0), "Gems").unwrap().len(), 1);
    assert_eq!((game.lying(), code(game.spawn_loot(at(9.0), "gem"))), (1, "unknown_loot"));
}
