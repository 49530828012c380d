//! Content made in Rust, and objects made, changed and destroyed during play.

use haulcraft::ErrorCode::*;
use haulcraft::defs::{ContentDef, GroundDef, ItemDef, Spoils, WorldDef};
use haulcraft::{Actor, Container, ContainerId, Content, Economy, Fixed};

use crate::fixture::{at, kit, layout, on_ground, refused, slots, world};

fn with_kinds() -> Economy {
    let guard = Actor::new().health(30).wallet([("gold", 2)]);
    let content = kit()
        .container_kind("crate", slots(4).max_weight(10).holds("2 ore"))
        .actor_kind("guard", guard.container("belt", Container::new().kind("crate")));
    Economy::new(content.build().unwrap())
}

#[test]
fn builders_make_the_same_content_as_a_file() {
    let built = ContentDef::new()
        .item("Egg", ItemDef::new().stack(6).tags(["food"]).spoils(Spoils::new().seconds(5)))
        .item("box", ItemDef::new().size([2, 1]).container(4));
    let read = "[items]\negg = { stack = 6, tags = 'food', spoils = { seconds = 5 } }\n\
                box = { size = [2, 1], container = { slots = 4 } }";
    assert_eq!(
        built.build().unwrap().fingerprint(),
        Content::from_toml(read).unwrap().fingerprint()
    );
}

#[test]
fn validation_names_every_fault_by_its_path() {
    let def = ContentDef::new()
        .item("a", ItemDef::new().stack(0).weight(f64::NAN))
        .item("b", ItemDef::new().stack(2).container(slots(1).accepts("nothing")))
        .item("c", ItemDef::new().size([0, 2]).spoils(Spoils::new().seconds(1).into("dirt")))
        .item("d|e", ItemDef::new());
    let mut paths: Vec<_> = def.build().unwrap_err().iter().map(|fault| fault.path()).collect();
    paths.sort();
    let expected =
        "a.stack a.weight b.container.accepts[0] b.stack c.size c.spoils.into d|e".split(' ');
    assert_eq!(paths, expected.map(|path| format!("items.{path}")).collect::<Vec<_>>());
}

#[test]
fn names_ignore_case_normal_form_and_surrounding_spaces() {
    let content = ContentDef::new().item("Cr\u{e8}me", ItemDef::new().tags(" Dairy"));
    let mut economy = Economy::new(content.build().unwrap());
    let jar = economy.spawn_container(Container::named("Caf\u{e9}")).unwrap();
    economy.add(jar, " 2 CRE\u{300}ME ").unwrap();
    assert_eq!((economy.find(" CAFE\u{301} "), economy.total("#DAIRY")), (Ok(jar), Ok(2)));
    let twin = Container::named("caf\u{e9} ");
    assert_eq!(refused(&mut economy, |e| e.spawn_container(twin)), NameTaken);
}

#[test]
fn an_object_starts_from_its_kind_and_overrides_fields() {
    let mut economy = with_kinds();
    let id = economy.spawn_container(Container::new().kind("crate").grid([3, 2])).unwrap();
    let view = economy.container(id).unwrap();
    assert_eq!((view.slots(), view.max_weight()), (6, Some(Fixed::from(10))));

    let def = Actor::named("bo").kind("guard").wallet([("gems", 1)]).container("belt", 1);
    let guard = economy.spawn_actor(def).unwrap();
    let view = economy.actor(guard).unwrap();
    assert_eq!((view.health(), view.wallet().count()), (Some(Fixed::from(30)), 2));
    let belt = economy.find("bo.belt").unwrap();
    assert_eq!((economy.container(belt).unwrap().slots(), view.main()), (1, Ok(belt)));
    assert_eq!(layout(&economy, belt), "2 ore");
    let misspelt = Container::new().kind("crat");
    assert_eq!(refused(&mut economy, |e| e.spawn_container(misspelt)), UnknownKind);
}

#[test]
fn a_refused_creation_leaves_no_name_space_team_or_handle_used() {
    let mut economy = with_kinds();
    let def =
        Actor::named("bo").space("cave").team("red").container("bag", slots(1).holds("11 ore"));
    assert_eq!(refused(&mut economy, |e| e.spawn_actor(def)), NoSpace);
}

#[test]
fn configuring_changes_only_what_it_gives_and_keeps_the_contents() {
    let (mut economy, [bag]) = world([slots(3).max_weight(30).holds("5 ore")]);
    economy
        .configure_container(bag, Container::named("larder").accepts("#food").at([2, 0]))
        .unwrap();
    assert_eq!(refused(&mut economy, |e| e.add(bag, "ore")), NotAccepted);
    let view = economy.container(economy.find("larder").unwrap()).unwrap();
    assert_eq!((view.slots(), view.max_weight(), view.at()), (3, Some(Fixed::from(30)), at(2)));
    economy.destroy(bag).unwrap();
    assert_eq!(on_ground(&economy), ["5 ore at [2, 0]"]);
    assert_eq!(economy.find::<ContainerId>("larder").unwrap_err().code(), UnknownContainer);
}

#[test]
fn an_actor_finds_its_own_containers_first_then_those_that_its_team_sees() {
    let named = |name: &str| Container::named(name);
    let (mut economy, [_, ours, _, open]) = world([
        named("bag"),
        named("ours").team("red"),
        named("theirs").team("blue"),
        named("open"),
    ]);
    let actor = economy.spawn_actor(Actor::new().team("red").container("bag", 1)).unwrap();
    let view = economy.actor(actor).unwrap();
    let found = ["bag", "ours", "open", "theirs"].map(|name| view.container(name).ok());
    assert_eq!(found, [view.main().ok(), Some(ours), Some(open), None]);
}

#[test]
fn a_world_is_populated_whole_or_not_at_all() {
    let mut economy = with_kinds();
    let good = WorldDef::new().container("a", slots(1)).ground(GroundDef::new().items("ore"));
    let bad = good.clone().container("b", slots(1).holds("11 ore"));
    assert_eq!(economy.populate(&bad).unwrap_err().path(), "containers.b");
    assert_eq!(economy.containers().count(), 0);
    economy.populate(&good).unwrap();
    assert_eq!((economy.containers().count(), economy.total("ore")), (1, Ok(1)));
}
