//! A caller's mistakes are refused, and lose nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use haulcraft::ErrorCode::*;
use haulcraft::defs::ContentDef;
use haulcraft::seams::SeamError;
use haulcraft::{
    Actor, Amount, Container, ContainerView, Data, Economy, Overflow, Position, Result, Select,
    Stack, Target,
};

use crate::fixture::{BERRY_LIFE, at, layout, refused, slots, world};

#[test]
fn a_stale_handle_is_never_another_object() {
    let (mut economy, [old]) = world([slots(1)]);
    economy.destroy(old).unwrap();
    let new = economy.spawn_container(slots(1).holds("ore")).unwrap();
    assert_eq!(refused(&mut economy, |e| e.remove(old, "ore")), StaleHandle);
    assert_eq!(refused(&mut economy, |e| e.take_all(new, old)), StaleHandle);
    assert_eq!(refused(&mut economy, |e| e.destroy(old)), StaleHandle);
}

#[test]
fn handles_ids_and_spaces_that_only_another_economy_has_are_refused() {
    let (mut other, [_, foreign]) = world([slots(1), slots(1).holds("berry")]);
    let actor = other.spawn_actor(Actor::new()).unwrap();
    let cave = at(0).in_space(other.space("cave"));
    let lying = other.spawn(cave, "ore").unwrap()[0];
    let sword = other.content().item_id("sword").unwrap();
    let weapons = "#weapon".select(other.content()).unwrap();
    let berry = other.container(foreign).unwrap().stack(0).unwrap();

    let content = ContentDef::new().item("ore", Default::default()).build().unwrap();
    let economy = &mut Economy::new(content);
    let bag = economy.spawn_container(slots(2).holds("ore")).unwrap();
    assert_eq!(refused(economy, |e| e.swap(bag.slot(0), foreign.slot(0))), StaleHandle);
    assert_eq!(refused(economy, |e| e.credit(actor, "gold", 1)), StaleHandle);
    let dropped = Target::DroppedBy(actor);
    assert_eq!(refused(economy, |e| e.move_stack(bag.slot(0), dropped, None)), StaleHandle);
    assert_eq!(refused(economy, |e| e.quick_transfer(lying, bag)), Gone);
    assert_eq!(refused(economy, |e| e.add(bag, sword)), Invalid);
    assert_eq!(refused(economy, |e| e.remove(bag, &weapons)), Invalid);
    assert_eq!(refused(economy, |e| e.move_stack(bag.slot(0), cave, None)), Invalid);
    assert_eq!(economy.spoils_in(&berry), None);
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let (mut economy, [bag]) = world([slots(1).holds("ore")]);
    let economy = &mut economy;
    let actor = economy.spawn_actor(Actor::new().health(5)).unwrap();
    assert_eq!(refused(economy, |e| e.set_health(actor, f64::NAN)), Invalid);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(Position::new([bad, 0.0]).unwrap_err().code(), Invalid);
        for def in [slots(1).max_weight(bad), slots(1).spoil_rate(bad), slots(1).at([0.0, bad])] {
            assert_eq!(refused(economy, |e| e.spawn_container(def.clone())), Invalid);
            assert_eq!(refused(economy, |e| e.configure_container(bag, def)), Invalid);
        }
        assert_eq!(refused(economy, |e| e.spawn_actor(Actor::new().health(bad))), Invalid);
        assert_eq!(refused(economy, |e| e.add(bag, Amount::of("ore").data("x", bad))), Invalid);
        let data = Data::from([("x".into(), vec![bad].into())]);
        assert_eq!(refused(economy, |e| e.set_data(bag.slot(0), data)), Invalid);
        assert_eq!(refused(economy, |e| e.set_var(None, "x", bad)), Invalid);
    }
}

#[test]
fn wrong_slots_counts_and_names_each_have_their_code() {
    let (mut economy, [bag]) = world([slots(2).holds("ore")]);
    let economy = &mut economy;
    assert_eq!(refused(economy, |e| e.swap(bag.slot(0), bag.slot(u32::MAX))), UnknownSlot);
    assert_eq!(refused(economy, |e| e.remove_stack(bag.slot(1), None)), EmptySlot);
    assert_eq!(refused(economy, |e| e.resize(bag, u32::MAX, Overflow::Drop)), Invalid);
    assert_eq!(refused(economy, |e| e.add(bag, "-1 ore")), Invalid);
    assert_eq!(refused(economy, |e| e.add(bag, "#food")), Invalid);
    assert_eq!(refused(economy, |e| e.add_partial(bag, "oer")), UnknownItem);
    let huge = Container::new().grid([u32::MAX; 2]);
    assert_eq!(refused(economy, |e| e.spawn_container(huge)), Invalid);
}

#[test]
fn a_panic_inside_a_transaction_undoes_it() {
    let (mut economy, [bag]) = world([slots(2).holds("5 ore")]);
    let before = economy.hash();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        economy.transaction(|tx| -> Result<()> {
            tx.remove(bag, "3 ore")?;
            tx.dry_run(|tx| tx.add(bag, "pouch").map(|()| panic!("the host's own fault")))
        })
    }));
    assert!(outcome.is_err());
    assert_eq!((economy.hash(), layout(&economy, bag).as_str()), (before, "5 ore"));
}

#[test]
fn a_rule_that_panics_loses_nothing() {
    let (mut economy, [bag, chest]) = world([slots(1).holds("5 ore"), slots(2).holds("berry")]);
    economy.configure_container(chest, Container::new().rules("bad")).unwrap();
    economy.install_rule("bad", |_: ContainerView<'_>, _: &Stack| -> Result<u64, SeamError> {
        panic!("the host's own fault")
    });
    catch_unwind(AssertUnwindSafe(|| economy.move_items(bag, chest, "5 ore"))).unwrap_err();
    catch_unwind(AssertUnwindSafe(|| economy.advance(BERRY_LIFE))).unwrap_err();
    assert_eq!([layout(&economy, bag), layout(&economy, chest)], ["5 ore", "1 berry"]);
}

#[test]
fn a_rule_that_changes_its_answer_loses_nothing() {
    let (mut economy, [bag, chest]) = world([slots(1).holds("5 ore"), slots(1).rules("fickle")]);
    let asked = AtomicU64::new(0);
    economy.install_rule("fickle", move |_: ContainerView<'_>, _: &Stack| {
        Ok(asked.fetch_add(9, Ordering::Relaxed))
    });
    refused(&mut economy, |e| e.move_items(bag, chest, "5 ore"));
    assert_eq!(layout(&economy, bag), "5 ore");
}
