//! A two-party trade: goods and money change hands together, or not at all.
//!
//! Run it with `cargo run --example trade`.

use haulcraft::defs::{ContentDef, ItemDef};
use haulcraft::{Actor, ActorId, Container, Economy, Result, Transaction};

/// What one side gives.
struct Offer {
    from: ActorId,
    items: &'static [&'static str],
    gold: u64,
}

/// Both sides lay their goods on a table first, so that two full packs can still trade.
fn trade(tx: &mut Transaction<'_>, offers: [&Offer; 2]) -> Result<()> {
    for offer in offers {
        let actor = tx.actor(offer.from)?;
        let (pack, table) = (actor.main()?, actor.container("table")?);
        offer.items.iter().try_for_each(|items| tx.move_items(pack, table, items))?;
    }
    for [giver, taker] in [offers, [offers[1], offers[0]]] {
        let table = tx.actor(giver.from)?.container("table")?;
        let pack = tx.actor(taker.from)?.main()?;
        giver.items.iter().try_for_each(|items| tx.move_items(table, pack, items))?;
        tx.pay(giver.from, taker.from, "gold", giver.gold)?;
    }
    Ok(())
}

fn trader(name: &str, gold: u64, backpack: Container) -> Actor {
    Actor::named(name)
        .wallet([("gold", gold)])
        .container("backpack", backpack)
        .container("table", 9)
}

fn show(economy: &Economy) -> Result<()> {
    for actor in economy.actors() {
        print!("  {}: {} gold", economy.label(actor.id()), actor.balance("gold"));
        for (_, stack) in economy.container(actor.main()?)?.stacks() {
            print!(", {} {}", stack.count(), economy.content()[stack.item()].name());
        }
        println!();
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content = ContentDef::new()
        .item("pelt", ItemDef::new().stack(10))
        .item("sword", ItemDef::new().durability(100))
        .build()?;
    let mut economy = Economy::new(content);
    let hunter = economy.spawn_actor(trader("hunter", 30, Container::from(1).holds("8 pelt")))?;
    let smith = economy.spawn_actor(trader("smith", 0, Container::from(1).holds("sword")))?;
    let sword = Offer { from: smith, items: &["sword"], gold: 0 };
    show(&economy)?;

    // A dry run tells a UI whether to light up the button.
    let stingy = Offer { from: hunter, items: &["5 pelt"], gold: 20 };
    if let Err(refusal) = economy.dry_run(|tx| trade(tx, [&stingy, &sword])) {
        println!("5 pelts and 20 gold would not work: {refusal}");
    }

    // The goods have moved by the time the money is found short, and they move back.
    let rash = Offer { from: hunter, items: &["8 pelt"], gold: 50 };
    if let Err(refusal) = economy.transaction(|tx| trade(tx, [&rash, &sword])) {
        println!("8 pelts and 50 gold is refused: {refusal}");
    }
    show(&economy)?;

    let fair = Offer { gold: 20, ..rash };
    economy.transaction(|tx| trade(tx, [&fair, &sword]))?;
    println!("8 pelts and 20 gold is a deal.");
    assert_eq!(economy.container(economy.actor(hunter)?.main()?)?.count("sword")?, 1);
    assert_eq!(economy.actor(smith)?.balance("gold"), 20);
    Ok(show(&economy)?)
}
