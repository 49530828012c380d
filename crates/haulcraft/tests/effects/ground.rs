use haulcraft::seams::{Effect, EffectContext, Registry, SeamError};
use haulcraft::{Actor, Target};

use super::{Game, at, code};

const GAME: &str = r#"
    items = { log.stack = 20, heart.on_pickup = "heal", crumb.on_pickup = "snack" }
    effects.heal = { kind = "heal", amount = 10, cooldown = 1 }
    effects.snack = { kind = "heal", amount = 10, decorators = { kind = "conditional", health_below = 0.4, otherwise = "refuse" } }
    actors.ada = { health = 10, max_health = 100, containers.pack = { slots = 1, holds = "14 log" } }
"#;

fn magnetic() -> Game {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.configure_actor(ada, Actor::new().magnet(3)).unwrap();
    game
}

#[test]
fn picking_up_takes_what_fits_of_the_nearest_stack_in_the_same_space() {
    let mut game = Game::new(GAME);
    let (ada, cave) = (game.id("ada"), game.space("cave"));
    let elsewhere = game.spawn(at(0.0).in_space(cave), "log").unwrap()[0];
    assert_eq!(code(game.pick_up(ada, "log")), "gone");
    assert_eq!(code(game.pick_up_stack(ada, elsewhere)), "out_of_reach");
    let far = game.spawn(at(900_000.0), "20 log").unwrap()[0];
    let near = game.spawn(at(-500.0), "2 log").unwrap()[0];
    assert_eq!([game.pick_up(ada, "log"), game.pick_up(ada, "log")], [Ok(2), Ok(4)]);
    assert_eq!([near, far].map(|id| code(game.pick_up_stack(ada, id))), ["gone", "no_space"]);
    assert_eq!(game.lying(), 17);
}

#[test]
fn on_pickup_items_are_applied_one_by_one_until_a_refusal() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.spawn(at(0.0), "5 crumb").unwrap();
    assert_eq!(game.pick_up(ada, "crumb"), Ok(3));
    assert_eq!(code(game.pick_up(ada, "crumb")), "condition_failed");
    assert_eq!((game.health("ada"), game.lying(), game.total("crumb")), (40.0, 2, Ok(2)));
}

#[test]
fn a_magnet_pulls_when_either_moves_and_when_room_appears() {
    let mut game = magnetic();
    game.spawn(at(3.0), "2 log").unwrap();
    game.spawn(at(3.1), "10 log").unwrap();
    game.wait(0.0);
    assert_eq!(game.holds("ada", "log"), 16);
    game.walk("ada", 1.0);
    game.wait(0.0);
    assert_eq!(game.lying(), 6);
    let pack = game.find("ada.pack").unwrap();
    game.remove(pack, "20 log").unwrap();
    game.wait(0.0);
    assert_eq!((game.holds("ada", "log"), game.lying()), (6, 0));
}

#[test]
fn a_magnet_tries_again_when_a_cooldown_ends() {
    let mut game = magnetic();
    game.spawn(at(1.0), "3 heart").unwrap();
    game.wait(1.5);
    assert_eq!((game.health("ada"), game.lying()), (30.0, 1));
}

#[test]
fn a_dropped_stack_ignores_only_its_dropper_and_only_for_a_moment() {
    let mut game = magnetic();
    let (ada, pack) = (game.id("ada"), game.find::<haulcraft::ContainerId>("ada.pack").unwrap());
    game.move_stack(pack.slot(0), Target::DroppedBy(ada), Some(4)).unwrap();
    assert_eq!([119, 1].map(|ticks| (game.advance(ticks), game.lying()).1), [4, 0]);
    game.spawn_actor(Actor::named("bo").at([2, 0]).magnet(9).container("pack", 1)).unwrap();
    game.move_stack(pack.slot(0), Target::DroppedBy(ada), Some(4)).unwrap();
    game.wait(0.0);
    assert_eq!(game.holds("bo", "log"), 4);
}

#[test]
fn the_nearer_living_magnet_gets_a_new_stack() {
    let mut game = magnetic();
    let bo = Actor::named("bo").at([2, 0]).health(1).magnet(9).container("pack", 1);
    let bo = game.spawn_actor(bo).unwrap();
    game.spawn(at(1.5), "log").unwrap();
    game.wait(0.0);
    game.set_health(bo, 0.0).unwrap();
    game.spawn(at(1.5), "2 log").unwrap();
    game.wait(0.0);
    assert_eq!((game.holds("bo", "log"), game.holds("ada", "log")), (1, 16));
    game.destroy(bo).unwrap();
}

#[test]
fn an_item_that_drops_itself_cannot_keep_a_magnet_busy() {
    struct Split;
    impl Effect for Split {
        fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
            Ok(context.transaction().spawn(at(0.0), "2 slime").map(drop)?)
        }
    }
    let text = "items.slime.on_pickup = 's'\neffects.s.kind = 'split'
        actors.ada.magnet = 1\nground = { items = 'slime' }";
    let mut game = Game::with(text, Registry::new().effect("split", |_| Split));
    game.wait(1.0);
    assert!(game.lying() > 1 && game.lying() < 9, "{}", game.lying());
}
