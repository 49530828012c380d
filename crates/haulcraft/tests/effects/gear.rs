//! `on_equip`: effects that last while an item is worn.

use haulcraft::{ContainerId, Content};

use super::Game;

const CONTENT: &str = r#"
    items.ring = { stack = 1, equip = "finger", on_equip = "might" }
    items.charm = { stack = 1, equip = "neck", on_equip = "blessing", spoils.seconds = 50 }
    [effects]
    might = { kind = "buff", stat = "damage", add = 3, seconds = 1 }
    mend = { kind = "heal", amount = 5 }
    blessing = { kind = "composite", effects = ["mend", "might"] }
"#;

const WORLD: &str = r#"
    [actors.ann]
    health = 10
    max_health = 100
    containers = { pack.holds = ["2 ring", "charm"], worn.equip = ["finger", "finger", "neck"] }
"#;

fn wearing(items: &[&str]) -> Game {
    let mut game = Game::new(&format!("{CONTENT}{WORLD}"));
    for item in items {
        shift(&mut game, item, ["ann.pack", "ann.worn"]);
    }
    game
}

fn shift(game: &mut Game, item: &str, ends: [&str; 2]) {
    let [from, to] = ends.map(|name| game.find::<ContainerId>(name).unwrap());
    game.move_items(from, to, item).unwrap();
}

fn damage(game: &Game) -> f64 {
    game.stat(game.id("ann"), "damage", 1.0).unwrap().to_f64()
}

#[test]
fn each_worn_item_counts_once_and_outlasts_its_effects_seconds_and_a_dispel() {
    let mut game = wearing(&["ring", "ring"]);
    game.advance(600);
    let ann = game.id("ann");
    assert_eq!((game.dispel(ann, None).unwrap(), damage(&game)), (0, 7.0));
    shift(&mut game, "ring", ["ann.worn", "ann.pack"]);
    assert_eq!(damage(&game), 4.0);
}

#[test]
fn the_effect_ends_however_the_item_goes() {
    let mut game = wearing(&["ring", "charm"]);
    game.advance(50 * 60);
    assert_eq!(damage(&game), 4.0);
    let worn = game.find::<ContainerId>("ann.worn").unwrap();
    game.destroy(worn).unwrap();
    assert_eq!(damage(&game), 1.0);
}

#[test]
fn a_content_update_changes_what_lasts_and_does_not_heal_again() {
    let mut game = wearing(&["charm"]);
    game.set_content(Content::from_toml(&CONTENT.replace("add = 3", "add = 8")).unwrap()).unwrap();
    let health = game.actor(game.id("ann")).unwrap().health();
    assert_eq!((damage(&game), health), (9.0, Some(15.into())));
}
