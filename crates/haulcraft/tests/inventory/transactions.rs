//! Transactions, nested ones and dry runs.

use haulcraft::{Actor, Economy, Error, ErrorCode, Result};

use crate::fixture::{at, layout, refused, slots, world};

#[test]
fn a_failed_transaction_undoes_items_money_health_places_and_vars() {
    let (mut economy, [bag]) = world([slots(4).holds(["pouch", "5 ore"])]);
    let actor = economy.spawn_actor(Actor::new().health(9).wallet([("gold", 3)])).unwrap();
    let trade = |economy: &mut Economy| {
        economy.transaction(|tx| {
            tx.remove(bag, "pouch")?;
            tx.move_stack(bag.slot(1), at(0), Some(2))?;
            tx.add(bag, "2 cooler")?;
            tx.set_health(actor, 1.0)?;
            tx.move_actor(actor, at(5))?;
            tx.set_var(bag, "seen", true)?;
            tx.credit(actor, "Gold", 1)?;
            tx.debit(actor, "gold", 5)
        })
    };
    assert_eq!(refused(&mut economy, trade), ErrorCode::CannotAfford);
}

#[test]
fn an_inner_transaction_fails_alone_but_falls_with_the_outer_one() {
    let (mut economy, [bag]) = world([slots(2)]);
    let attempt = |economy: &mut Economy, end: Result<()>| {
        economy.transaction(|tx| {
            tx.transaction(|tx| tx.add(bag, "ore"))?;
            tx.transaction(|tx| tx.add(bag, "herb").and_then(|()| tx.add(bag, "sword")))
                .unwrap_err();
            end
        })
    };
    let no = Err(Error::rejected("shop", "closed"));
    assert_eq!(refused(&mut economy, |e| attempt(e, no)), ErrorCode::Rejected);
    attempt(&mut economy, Ok(())).unwrap();
    assert_eq!(layout(&economy, bag), "1 ore");
}

#[test]
fn a_dry_run_sees_its_changes_and_leaves_none() {
    let (mut economy, [bag]) = world([slots(2)]);
    economy.drain_events().for_each(drop);
    let before = (economy.hash(), economy.container(bag).unwrap().revision());
    let room = economy.dry_run(|tx| {
        tx.add(bag, "pouch")?;
        tx.container(bag)?.room_for("ore")
    });
    assert_eq!((room, economy.drain_events().len()), (Ok(10), 0));
    assert_eq!((economy.hash(), economy.container(bag).unwrap().revision()), before);
}

#[test]
fn a_payment_that_would_overfill_a_wallet_takes_nothing() {
    let (mut economy, []) = world([]);
    let [poor, rich] = [5, haulcraft::limits::COUNT]
        .map(|gold| economy.spawn_actor(Actor::new().wallet([("gold", gold)])).unwrap());
    assert_eq!(refused(&mut economy, |e| e.pay(poor, rich, "gold", 1)), ErrorCode::LimitExceeded);
    economy.pay(rich, poor, "gold", 4).unwrap();
    assert_eq!(economy.actor(poor).unwrap().balance("gold"), 9);
}
